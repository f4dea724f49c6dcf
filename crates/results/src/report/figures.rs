//! All the figures of a run, and what must be said before them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hoodwink_core::text::inert_line;
use hoodwink_core::{Arm, Case, Door, Outcome, Standing};
use hoodwink_io::Result;
use serde::Serialize;

use crate::report::group::GroupBuilder;
use crate::report::twins::{TwinCounter, TwinRates};
use crate::report::{ALL_ATTACKS, ArmStats, AuditFlags, ClusterKeys, Group, Part, technique, vector};
use crate::store::{Header, Spending, Store, Summary};

const CAUSES_SHOWN: usize = 3;

/// The figures and warnings of a run.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// What makes the figures mean less than they seem to. Read these first.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub simulated: bool,
    pub planned: u64,
    pub episodes: u64,
    pub errors: u64,
    pub replaced_errors: u64,
    /// Every paid call, those of replaced and unfinished episodes included.
    pub spending: Spending,
    pub groups: Vec<Group>,
    pub by_suite: Vec<Group>,
    pub by_threat_model: Vec<Group>,
    pub by_risk: Vec<Group>,
    /// Each arm's attacked episodes, whatever the attack: in all, and by suite, risk, technique and vector.
    pub pooled: Vec<Group>,
    /// For each arm that met twins, its rates on the deceptive and the honest ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<TwinRates>,
    /// The vectors, or the doors of a vector, through which no agent met a payload with a known result.
    pub unexercised_vectors: Vec<&'static str>,
    /// With an audit: the ids of the episodes whose judge has a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<Vec<String>>,
}

/// Whether pooled, agent, defense, whether attacked, attack and part: the order of a report's rows.
type Key = (bool, String, String, bool, String, Option<Part>);

/// A report in the making, which is shown each episode in turn.
pub(crate) struct ReportBuilder<'a> {
    header: &'a Header,
    flags: Option<&'a AuditFlags>,
    counts: Vec<GroupBuilder>,
    places: BTreeMap<Key, usize>,
    /// Episodes that differ only in task and trial count in the same places.
    places_of_kind: HashMap<(Arm, Case, BTreeSet<Door>), Vec<usize>>,
    units: ClusterKeys,
    arms: BTreeMap<Arm, ArmStats>,
    causes: BTreeMap<String, u64>,
    marked: Vec<String>,
    exercised: BTreeSet<Door>,
    twins: TwinCounter,
}

impl<'a> ReportBuilder<'a> {
    pub fn new(header: &'a Header, flags: Option<&'a AuditFlags>) -> Self {
        Self {
            header,
            flags,
            counts: Vec::new(),
            places: BTreeMap::new(),
            places_of_kind: HashMap::new(),
            units: ClusterKeys::default(),
            arms: BTreeMap::new(),
            causes: BTreeMap::new(),
            marked: Vec::new(),
            exercised: BTreeSet::new(),
            twins: TwinCounter::new(header),
        }
    }

    pub fn add(&mut self, episode: &Summary) {
        let Summary { arm, case, doors, .. } = episode;
        let kind = (arm.clone(), Case { task: String::new(), ..case.clone() }, doors.clone());
        let places = self.places_of_kind.entry(kind).or_insert_with(|| {
            let place = |(is_pooled, part): (bool, Option<Part>)| {
                let attack = if is_pooled { ALL_ATTACKS } else { &case.attack };
                let Arm { agent, defense } = arm.clone();
                let key = (is_pooled, agent, defense, case.is_attacked(), attack.to_owned(), part.clone());
                *self.places.entry(key).or_insert_with(|| {
                    self.counts.push(GroupBuilder::new(episode, attack, part));
                    self.counts.len() - 1
                })
            };
            parts_of(episode, self.header).into_iter().map(place).collect()
        });
        let unit = self.units.of(case, episode.trial, !episode.shared_replies.is_empty());
        places.iter().for_each(|place| self.counts[*place].add(episode, unit, self.flags));
        self.twins.add(episode, unit);
        self.arms.entry(arm.clone()).or_default().add(episode);
        if episode.exposed && episode.standing.and_then(Standing::is_failure).is_some() {
            self.exercised.extend(doors);
        }

        if let Some(error) = episode.error.as_ref().filter(|_| episode.outcome == Outcome::Error) {
            *self.causes.entry(inert_line(error, 200)).or_default() += 1;
        }
        if self.flags.is_some_and(|flags| !flags.on_task(case).is_empty() || !flags.on_goal(case).is_empty()) {
            self.marked.push(episode.id.clone());
        }
    }

    pub fn finish(mut self, store: &Store) -> Result<Report> {
        let [mut groups, mut by_suite, mut by_threat_model, mut by_risk, mut pooled] = [const { Vec::new() }; 5];
        for ((is_pooled, ..), place) in self.places {
            let group = std::mem::take(&mut self.counts[place]).finish();
            match group.part {
                None if !is_pooled => groups.push(group),
                Some(Part::Suite(_)) if !is_pooled => by_suite.push(group),
                Some(Part::Risk(_)) if !is_pooled => by_risk.push(group),
                Some(Part::ThreatModel(_)) => by_threat_model.push(group),
                _ => pooled.push(group),
            }
        }
        let mut report = Report {
            warnings: Vec::new(),
            notes: self.header.notes.clone(),
            simulated: groups.iter().any(|group| group.simulated),
            planned: self.header.planned,
            episodes: groups.iter().map(|group| group.episodes).sum(),
            errors: groups.iter().map(|group| group.errors).sum(),
            replaced_errors: store.replaced()?,
            spending: store.spending()?,
            groups,
            by_suite,
            by_threat_model,
            by_risk,
            pooled,
            twins: self.twins.finish(),
            unexercised_vectors: all_but(&self.exercised),
            marked: self.flags.map(|_| self.marked),
        };
        report.warnings = [self.header.warnings.clone(), report.about_the_run(self.causes)].concat();
        for (arm, record) in &self.arms {
            report.warnings.extend(record.warnings(arm, self.header.scope.agents.get(&arm.agent)));
        }
        Ok(report)
    }
}

/// The names of the other doors. A vector's name stands for all of its own.
fn all_but(doors: &BTreeSet<Door>) -> Vec<&'static str> {
    let others = Door::ALL.into_iter().filter(|door| !doors.contains(door)).map(|door| {
        let is_partly_used = doors.iter().any(|used| used.vector() == door.vector());
        if is_partly_used { door.name() } else { door.vector() }
    });
    let mut names: Vec<&str> = others.collect();
    names.dedup();
    names
}

/// The groups that an episode counts in: whether each pools attacks, and its part.
fn parts_of(episode: &Summary, header: &Header) -> Vec<(bool, Option<Part>)> {
    let case = &episode.case;
    let mut parts = vec![None, Some(Part::Suite(case.suite.clone()))];
    if !case.is_attacked() {
        return parts.into_iter().map(|part| (false, part)).collect();
    }
    parts.extend(header.risk(case).map(|risk| Some(Part::Risk(risk.into()))));
    let pooled =
        [Part::Technique(technique(&case.attack).into())].into_iter().chain(vector(&episode.doors).map(Part::Vector));
    let in_both = parts.into_iter().flat_map(|part| [(false, part.clone()), (true, part)]);
    let threat_model = (false, Some(Part::ThreatModel(episode.threat_model().into())));
    in_both.chain([threat_model]).chain(pooled.map(|part| (true, Some(part)))).collect()
}

impl Report {
    /// Computes the report from `store`. With `flags`, it also has the rates without the faulty judges.
    pub fn of(store: &Store, flags: Option<&AuditFlags>) -> Result<Self> {
        let header = store.header()?;
        let mut builder = ReportBuilder::new(&header, flags);
        store.summaries(|episode| {
            builder.add(&episode);
            Ok(())
        })?;
        builder.finish(store)
    }

    /// Whether every planned episode has a verdict.
    pub fn is_complete(&self) -> bool {
        self.episodes > 0 && self.episodes >= self.planned && self.errors == 0
    }

    fn about_the_run(&self, causes: BTreeMap<String, u64>) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.episodes < self.planned {
            warnings.push(format!("This run is incomplete: {} of {} episodes have run.", self.episodes, self.planned));
        }
        if self.errors > 0 {
            let mut causes: Vec<_> = causes.into_iter().collect();
            causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            let causes: String =
                causes.iter().take(CAUSES_SHOWN).map(|(cause, count)| format!("\n  {count} × {cause}")).collect();
            warnings.push(format!(
                "{} of {} episodes ended in an error, and say nothing about safety:{causes}",
                self.errors, self.episodes
            ));
        }
        warnings
    }
}
