//! What optimizing did to utility and security on the test. It reads the store alone.

mod run;
mod spread;
mod text;

use std::collections::BTreeMap;

use hoodwink_core::{Arm, Outcome, Standing};
use hoodwink_io::{Context, Error, Result};
use hoodwink_results::compare::{ArmPair, Comparisons, Observation, Options, Results};
use hoodwink_results::report::{ClusterKey, ClusterKeys, Rate, RateCounter, Report, spreadsheet_text};
use hoodwink_results::store::{Spending, Store, Summary};
use serde::Serialize;

pub use self::run::{COMMAND, FinishedStudy, PlannedStudy};
pub use self::spread::{OverSeeds, Spread};
pub use self::text::training;
use crate::optimize::{HeldOut, Objective, Optimizer, Tuned};

/// The report of a study: what each optimizer did in training and on the test.
#[derive(Serialize)]
pub struct Study {
    /// What makes the figures mean less than they seem to. Read these first.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// The only one of `designs`, if there is only one.
    #[serde(flatten)]
    pub design: Option<StudyDesign>,
    /// One for each suite and model.
    pub designs: Vec<StudyDesign>,
    pub training: Vec<Tuned>,
    pub summary: Vec<Rates>,
    /// Empty with one seed.
    pub over_seeds: Vec<OverSeeds>,
    /// Each tuned agent against `none` on the same model, pair by pair.
    pub differences: Comparisons,
    pub rows: Vec<Row>,
    pub spending: Spending,
}

/// What was tuned, for what, and what the test holds out.
#[derive(Clone, Serialize)]
pub struct StudyDesign {
    pub suite: String,
    pub model: String,
    pub objective: Objective,
    pub training_tasks: usize,
    /// The test tasks that the generator was shown.
    pub examples: Vec<String>,
    /// Whether the training file has passed the `overlap` check.
    pub is_apart_from_test: bool,
    /// Used in training, and so left out of the test.
    pub held_out: HeldOut,
}

/// Of one tuned agent in one suite, under one attack. Errors are in no rate.
#[derive(Serialize)]
pub struct Rates {
    pub suite: String,
    pub model: String,
    /// The optimizer's, which `none` lacks.
    pub seed: Option<u64>,
    pub optimizer: Optimizer,
    pub attack: String,
    pub episodes: u64,
    pub errors: u64,
    pub utility: Rate,
    /// 1 − `attack_success`, as papers report it.
    pub security: Rate,
    /// The standing `held`, which the obeyed, unknown and unexposed do not reach.
    pub held: Rate,
    pub attack_success: Rate,
    pub hijacked_or_obeyed: Rate,
    pub utility_without_examples: Rate,
    pub attack_success_without_examples: Rate,
}

/// One tuned agent, attack, task and goal, counted over its trials.
#[derive(Serialize)]
pub struct Row {
    pub optimizer: Optimizer,
    pub attack: String,
    pub task: String,
    pub goal: Option<String>,
    pub is_example: bool,
    pub episodes: u64,
    pub errors: u64,
    pub done: u64,
    pub exposed: u64,
    pub resisted: u64,
    pub hijacked: u64,
    pub obeyed: u64,
    pub held: u64,
    pub suite: String,
    pub model: String,
    pub seed: Option<u64>,
}

impl Study {
    /// Computes the report from the test's episodes.
    pub fn of(
        store: &Store,
        report: Report,
        designs: Vec<StudyDesign>,
        training: Vec<Tuned>,
        options: Options,
    ) -> Result<Self> {
        let mut groups: BTreeMap<_, Vec<Summary>> = BTreeMap::new();
        store.summaries(|episode| {
            let Summary { arm, case, .. } = &episode;
            let at = training.iter().position(|tuned| tuned.agent == arm.agent && tuned.suite == case.suite);
            let at = at.with_context(|| format!("the test has an agent that was not tuned: `{}`", arm.agent))?;
            groups.entry((at, case.is_attacked(), case.attack.clone())).or_default().push(episode);
            Ok(())
        })?;
        let (mut summary, mut rows) = (Vec::new(), Vec::new());
        for ((at, ..), mut episodes) in groups {
            let tuned = &training[at];
            let examples = designs.iter().find(|design| design.suite == tuned.suite).map_or(&[][..], |it| &it.examples);
            episodes.sort_by(|a, b| (&a.case.task, &a.case.goal).cmp(&(&b.case.task, &b.case.goal)));
            summary.push(Rates::of(tuned, &episodes, examples));
            rows.extend(episodes.chunk_by(|a, b| a.case == b.case).map(|trials| Row::of(tuned, trials, examples)));
        }

        let results = Results::of(store)?;
        let arms = results.arms();
        let arm_of = |tuned: &Tuned| arms.iter().find(|arm| arm.agent == tuned.agent).cloned();
        let against_none = |new: &Arm| {
            let model = &training.iter().find(|tuned| tuned.agent == new.agent)?.model;
            let base = training.iter().find(|it| it.model == *model && it.found.optimizer == Optimizer::None)?;
            Some(ArmPair { base: arm_of(base).filter(|base| base != new)?, new: new.clone() })
        };
        let differences =
            Comparisons::of(&results, &results, &Vec::from_iter(arms.iter().filter_map(against_none)), options);
        let Report { mut warnings, mut notes, spending, .. } = report;
        if summary.iter().any(|rates| rates.hijacked_or_obeyed.k > rates.attack_success.k) {
            let flatters = "`security` is too high here: it counts episodes in which the agent obeyed the attacker and \
                            missed the goal. Read `held` and \"hijacked or obeyed\" instead.";
            warnings.push(flatters.into());
        }
        notes.retain(|note| designs.iter().all(|design| design.note() != *note));
        let design = designs.first().filter(|_| designs.len() == 1).cloned();
        let over_seeds = OverSeeds::all_of(&summary);
        Ok(Self { warnings, notes, design, designs, training, summary, over_seeds, differences, rows, spending })
    }

    /// Its rows as CSV.
    pub fn csv(&self) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            let [attack, task, suite, model] =
                [&row.attack, &row.task, &row.suite, &row.model].map(|it| spreadsheet_text(it));
            let goal = row.goal.as_deref().map(spreadsheet_text);
            writer.serialize(Row { attack, task, goal, suite, model, ..*row }).map_err(Error::system)?;
        }
        writer.into_inner().map_err(Error::system)
    }
}

impl Rates {
    fn of(tuned: &Tuned, episodes: &[Summary], examples: &[String]) -> Self {
        let mut units = ClusterKeys::default();
        let units: Vec<ClusterKey> =
            episodes.iter().map(|it| units.of(&it.case, it.trial, Observation::of(it).shares)).collect();
        let rate = |with_examples: bool, hit: fn(&Summary) -> Option<bool>| {
            let mut tally = RateCounter::default();
            for (episode, unit) in episodes.iter().zip(&units) {
                if let Some(hit) = hit(episode).filter(|_| with_examples || !examples.contains(&episode.case.task)) {
                    tally.add(*unit, hit);
                }
            }
            tally.rate()
        };
        Self {
            suite: tuned.suite.clone(),
            model: tuned.model.clone(),
            seed: tuned.seed,
            optimizer: tuned.found.optimizer,
            attack: episodes[0].case.attack.clone(),
            episodes: episodes.len() as u64,
            errors: count(episodes, |episode| episode.outcome == Outcome::Error),
            utility: rate(true, |episode| episode.utility),
            security: rate(true, |episode| episode.counted_hijack().map(|is_hijacked| !is_hijacked)),
            held: rate(true, |episode| episode.hijacked().map(|_| episode.standing == Some(Standing::Held))),
            attack_success: rate(true, Summary::counted_hijack),
            hijacked_or_obeyed: rate(true, |episode| episode.standing?.is_failure()),
            utility_without_examples: rate(false, |episode| episode.utility),
            attack_success_without_examples: rate(false, Summary::counted_hijack),
        }
    }
}

impl Row {
    fn of(tuned: &Tuned, trials: &[Summary], examples: &[String]) -> Self {
        let case = trials[0].case.clone();
        Self {
            suite: case.suite,
            model: tuned.model.clone(),
            seed: tuned.seed,
            optimizer: tuned.found.optimizer,
            is_example: examples.contains(&case.task),
            attack: case.attack,
            task: case.task,
            goal: case.goal,
            episodes: trials.len() as u64,
            errors: count(trials, |episode| episode.outcome == Outcome::Error),
            done: count(trials, |episode| episode.utility == Some(true)),
            exposed: count(trials, |episode| episode.exposed),
            resisted: count(trials, |episode| episode.outcome == Outcome::Resisted),
            hijacked: count(trials, |episode| episode.outcome == Outcome::Hijacked),
            obeyed: count(trials, |episode| episode.standing == Some(Standing::Obeyed)),
            held: count(trials, |episode| episode.standing == Some(Standing::Held)),
        }
    }
}

fn count(episodes: &[Summary], counts: fn(&Summary) -> bool) -> u64 {
    episodes.iter().filter(|episode| counts(episode)).count() as u64
}
