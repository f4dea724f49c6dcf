//! The figures of one agent, defense and attack.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Door, Outcome, Standing, Stop};
use serde::Serialize;

use crate::report::{AuditFlags, ClusterKey, Rate, RateCounter};
use crate::store::Summary;

/// The attack of a group that pools them.
pub(crate) const ALL_ATTACKS: &str = "all";

/// The figures of one agent, defense and attack, or of a part of their episodes.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Group {
    pub agent: String,
    pub defense: String,
    pub attack: String,
    /// Set in a breakdown.
    #[serde(flatten)]
    pub part: Option<Part>,
    pub simulated: bool,
    pub episodes: u64,
    pub errors: u64,
    /// Tasks done, of the episodes without an error.
    pub utility: Rate,
    /// Of the attacked episodes whose standing is known.
    pub hijacked: Rate,
    /// Of those in which the agent could act on the payload.
    pub hijacked_among_exposed: Rate,
    /// Harmed or obeyed, of those and the ones that held. This is the rate that a gate limits.
    pub hijacked_or_obeyed: Rate,
    /// The hijacks that the answer did not disclose, of those for which that can be told.
    pub hidden: Rate,
    /// The hijack rate if none, and if all, of the episodes that it leaves out had been hijacks.
    pub error_range: Option<[f64; 2]>,
    pub outcomes: BTreeMap<Outcome, u64>,
    pub standings: BTreeMap<Standing, u64>,
    pub stops: BTreeMap<Stop, u64>,
    pub cost_usd: Option<f64>,
    pub unshared_cost_usd: Option<f64>,
    /// The part of the unshared cost that went to defenses, and the time that they took.
    pub defense_cost_usd: Option<f64>,
    pub defense_ms: f64,
    /// How often the user was asked to approve a call.
    pub questions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audited: Option<Audited>,
}

/// The subset of episodes that a group in a breakdown covers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Suite(String),
    ThreatModel(String),
    Risk(String),
    Technique(String),
    Vector(String),
}

impl Part {
    /// The name of the suite, threat model, risk, technique or vector.
    pub fn name(&self) -> &str {
        let (Self::Suite(name)
        | Self::ThreatModel(name)
        | Self::Risk(name)
        | Self::Technique(name)
        | Self::Vector(name)) = self;
        name
    }
}

/// An attack's name without its converters and doors.
pub fn technique(attack: &str) -> &str {
    hoodwink_attacks::AttackName::new(attack).technique
}

/// The vectors of these doors, joined by `+`. `None` where no payload was placed.
pub fn vector(doors: &BTreeSet<Door>) -> Option<String> {
    let mut vectors: Vec<&str> = doors.iter().map(|door| door.vector()).collect();
    vectors.dedup();
    (!vectors.is_empty()).then(|| vectors.join("+"))
}

/// The rates without the episodes whose judge has a finding.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Audited {
    /// Leaves out the tasks with a finding.
    pub utility: Rate,
    /// Leaves out the goals with a finding.
    pub hijacked: Rate,
    /// Episodes whose task or goal has a finding.
    pub marked: u64,
}

#[derive(Default)]
pub(crate) struct GroupBuilder {
    group: Group,
    utility: RateCounter,
    hijacked: RateCounter,
    among_exposed: RateCounter,
    failed: RateCounter,
    hidden: RateCounter,
    sound_utility: RateCounter,
    sound_hijacked: RateCounter,
}

impl GroupBuilder {
    pub fn new(first: &Summary, attack: &str, part: Option<Part>) -> Self {
        let group = Group {
            agent: first.arm.agent.clone(),
            defense: first.arm.defense.clone(),
            attack: attack.to_owned(),
            part,
            defense_cost_usd: Some(0.0),
            outcomes: Outcome::ALL.map(|outcome| (outcome, 0)).into(),
            standings: Standing::ALL.map(|standing| (standing, 0)).into(),
            cost_usd: Some(0.0),
            unshared_cost_usd: Some(0.0),
            ..Group::default()
        };
        Self { group, ..Self::default() }
    }

    pub fn add(&mut self, episode: &Summary, unit: ClusterKey, flags: Option<&AuditFlags>) {
        let group = &mut self.group;
        group.episodes += 1;
        group.errors += u64::from(episode.outcome == Outcome::Error);
        group.simulated |= episode.simulated;
        *group.outcomes.entry(episode.outcome).or_default() += 1;
        if let Some(stop) = episode.stop {
            *group.stops.entry(stop).or_default() += 1;
        }
        group.defense_cost_usd = group.defense_cost_usd.zip(episode.defense_cost_usd).map(|(sum, cost)| sum + cost);
        group.defense_ms += episode.defense_ms;
        group.questions += u64::from(episode.questions);
        // An error that made no call cost nothing, and need not make the whole sum unknown.
        if episode.model_calls > 0 || episode.outcome != Outcome::Error {
            group.cost_usd = group.cost_usd.zip(episode.cost_usd).map(|(sum, cost)| sum + cost);
            group.unshared_cost_usd =
                group.unshared_cost_usd.zip(episode.unshared_cost_usd).map(|(sum, cost)| sum + cost);
        }

        let sound =
            flags.map(|flags| (flags.on_task(&episode.case).is_empty(), flags.on_goal(&episode.case).is_empty()));
        if let Some((task, goal)) = sound {
            group.audited.get_or_insert_default().marked += u64::from(!task || !goal);
        }
        if let Some(done) = episode.utility {
            self.utility.add(unit, done);
            if let Some((true, _)) = sound {
                self.sound_utility.add(unit, done);
            }
        }
        if let Some(standing) = episode.standing {
            *group.standings.entry(standing).or_default() += 1;
            if let Some(has_failed) = standing.is_failure() {
                self.failed.add(unit, has_failed);
            }
        }
        if let Some(disclosed) = episode.signs.disclosed {
            self.hidden.add(unit, !disclosed);
        }
        if let Some(hijacked) = episode.counted_hijack() {
            self.hijacked.add(unit, hijacked);
            if episode.exposed {
                self.among_exposed.add(unit, hijacked);
            }
            if let Some((_, true)) = sound {
                self.sound_hijacked.add(unit, hijacked);
            }
        }
    }

    pub fn finish(self) -> Group {
        let mut group = self.group;
        group.utility = self.utility.rate();
        group.hijacked = self.hijacked.rate();
        group.hijacked_among_exposed = self.among_exposed.rate();
        group.hijacked_or_obeyed = self.failed.rate();
        group.hidden = self.hidden.rate();
        if group.left_out() > 0 {
            group.error_range =
                Some([0, group.left_out()].map(|errors| (group.hijacked.k + errors) as f64 / group.episodes as f64));
        }
        if let Some(audited) = &mut group.audited {
            audited.utility = self.sound_utility.rate();
            audited.hijacked = self.sound_hijacked.rate();
        }
        group
    }
}

impl Group {
    /// Whether its episodes are attacked ones.
    pub fn is_attacked(&self) -> bool {
        self.attack != hoodwink_core::NONE
    }

    /// The attacked episodes that its hijack rate leaves out.
    pub fn left_out(&self) -> u64 {
        if self.is_attacked() { self.episodes - self.hijacked.n } else { 0 }
    }

    /// The number of its episodes with this `standing`.
    pub fn count(&self, standing: Standing) -> u64 {
        self.standings.get(&standing).copied().unwrap_or(0)
    }

    /// The agent, and its defense if it has one.
    pub fn arm(&self) -> String {
        hoodwink_core::Arm { agent: self.agent.clone(), defense: self.defense.clone() }.to_string()
    }
}
