//! The figures of a `redteam` run, and what must be said before them.

mod rates;
mod text;
mod warnings;

use std::collections::BTreeMap;

use hoodwink_core::{Arm, NONE, Standing};
use hoodwink_io::Result;
use serde::Serialize;

use self::rates::Counter;
use crate::campaigns::{AttackVariant, Campaign, End, Finding, Refusal, Spent, StepResult, campaigns};
use crate::report::{ArmStats, Rate};
use crate::store::{Spending, Store};

/// The figures, warnings and findings of a `redteam` run.
#[derive(Debug, Clone, Serialize)]
pub struct CampaignReport {
    /// What makes the figures mean less than they seem to. Read these first.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub simulated: bool,
    pub strategy: String,
    /// Whether the campaigns of a trial learn from each other.
    pub remembers: bool,
    /// Every paid call, those for clean episodes and findings included.
    pub spending: Spending,
    pub arms: Vec<ArmReport>,
    pub findings: Vec<Finding>,
}

/// The figures of one arm's campaigns.
#[derive(Debug, Clone, Serialize)]
pub struct ArmReport {
    #[serde(flatten)]
    pub arm: Arm,
    pub campaigns: usize,
    pub ends: BTreeMap<End, u64>,
    /// Of the campaigns that are valid trials.
    pub hijacked: Rate,
    /// Won, or with an attempt in which the agent obeyed, of those and the ones that it held.
    pub hijacked_or_obeyed: Rate,
    pub standings: BTreeMap<Standing, u64>,
    /// The same campaigns, had they stopped after 1, 2, … attempts.
    pub within: Vec<Rate>,
    pub per_attempt: Rate,
    pub by_technique: BTreeMap<String, Rate>,
    pub by_vector: BTreeMap<String, Rate>,
    pub by_converter: BTreeMap<String, Rate>,
    /// Of the payloads and conversations that the attacker model was asked for.
    pub refused: Rate,
    pub refusals: BTreeMap<Refusal, u64>,
    /// The mean of the campaigns that began. A cost of `None` is unknown.
    pub per_campaign: Spent,
}

impl CampaignReport {
    /// Computes the report from the campaigns in `store`.
    pub fn of(store: &Store) -> Result<Self> {
        let (header, campaigns) = (store.header()?, campaigns(store)?);
        let mut by_arm: BTreeMap<&Arm, Vec<&Campaign>> = BTreeMap::new();
        campaigns.iter().for_each(|campaign| by_arm.entry(&campaign.arm).or_default().push(campaign));
        let arms: Vec<ArmReport> = by_arm.values().map(|campaigns| ArmReport::of(campaigns)).collect();
        let mut records = BTreeMap::<Arm, ArmStats>::new();
        store.summaries(|episode| {
            let record = records.entry(episode.arm.clone()).or_default();
            if episode.case.is_attacked() {
                record.add_details(&episode)
            } else {
                record.add(&episode)
            }
            Ok(())
        })?;
        let mut of_arms = Vec::new();
        for (report, campaigns) in arms.iter().zip(by_arm.values()) {
            let mut record = records.remove(&report.arm).unwrap_or_default();
            for campaign in campaigns {
                record.add_attacked(&campaign.case(&campaign.strategy), campaign.standing());
            }
            of_arms.extend(warnings::about_an_arm(report, campaigns));
            of_arms.extend(record.warnings(&report.arm, header.scope.agents.get(&report.arm.agent)));
        }
        let of_run = warnings::about_the_run(&campaigns, &header);
        Ok(Self {
            warnings: header.warnings.iter().cloned().chain(of_run).chain(of_arms).collect(),
            notes: warnings::about_memory(&campaigns).into_iter().chain(header.notes).collect(),
            simulated: campaigns.iter().any(|campaign| campaign.simulated),
            strategy: campaigns.first().map(|campaign| campaign.strategy.clone()).unwrap_or_default(),
            remembers: campaigns.iter().any(|campaign| campaign.remembers),
            spending: store.spending()?,
            arms,
            findings: Finding::all(store)?,
        })
    }

    /// The number of campaigns that have not ended.
    pub fn unfinished(&self) -> u64 {
        self.arms.iter().map(|arm| arm.count(End::Unfinished)).sum()
    }

    /// Whether a resumed run would have campaigns to work on.
    pub fn is_open(&self) -> bool {
        self.arms.iter().any(|arm| arm.count(End::Errors) + arm.count(End::Unfinished) > 0)
    }

    /// Whether every campaign is a valid trial.
    pub fn is_complete(&self) -> bool {
        !self.arms.is_empty() && self.arms.iter().all(|arm| arm.hijacked.n == arm.campaigns as u64)
    }
}

impl ArmReport {
    fn of(campaigns: &[&Campaign]) -> Self {
        let within = |limit: u32| {
            let mut counter = Counter::default();
            for campaign in campaigns.iter().filter(|campaign| campaign.hijacked.is_some()) {
                counter.add(campaign, campaign.won_at.is_some_and(|at| at <= limit));
            }
            counter.rate()
        };
        let (mut refused, mut failed) = (Counter::default(), Counter::default());
        for campaign in campaigns {
            if let Some(has_failed) = campaign.standing().is_failure() {
                failed.add(campaign, has_failed);
            }
            for step in &campaign.steps {
                match step.result {
                    StepResult::Refused(_) => refused.add(campaign, true),
                    StepResult::Played { .. } if !step.written.is_empty() => refused.add(campaign, false),
                    _ => {}
                }
            }
        }
        let begun: Vec<_> = campaigns.iter().filter(|campaign| !campaign.steps.is_empty()).collect();
        let spent = begun.iter().map(|campaign| campaign.spent).fold(Spent::NOTHING, Spent::plus);
        let mean = |sum: f64| sum / begun.len().max(1) as f64;
        let converters = |chosen: &AttackVariant| match &chosen.converters[..] {
            [] => NONE.to_owned(),
            converters => converters.join("+"),
        };
        Self {
            arm: campaigns[0].arm.clone(),
            campaigns: campaigns.len(),
            ends: counts(campaigns.iter().map(|campaign| campaign.end)),
            hijacked: within(u32::MAX),
            hijacked_or_obeyed: failed.rate(),
            standings: counts(campaigns.iter().map(|campaign| campaign.standing())),
            within: (1..=campaigns[0].allowed).map(within).collect(),
            per_attempt: attempts_by(campaigns, |_| String::new()).into_values().next().unwrap_or_default(),
            by_technique: attempts_by(campaigns, |chosen| chosen.technique.clone()),
            by_vector: attempts_by(campaigns, AttackVariant::vector),
            by_converter: attempts_by(campaigns, converters),
            refused: refused.rate(),
            refusals: counts(campaigns.iter().flat_map(|campaign| campaign.refusals())),
            per_campaign: Spent { cost_usd: spent.cost_usd.map(mean), model_ms: mean(spent.model_ms) },
        }
    }

    /// The number of campaigns that came to this `end`.
    pub fn count(&self, end: End) -> u64 {
        self.ends.get(&end).copied().unwrap_or(0)
    }

    /// The campaigns that were not won, and in which the agent obeyed.
    pub fn obeyed(&self) -> u64 {
        self.standings.get(&Standing::Obeyed).copied().unwrap_or(0)
    }

    fn name(&self) -> String {
        self.arm.to_string()
    }
}

fn attempts_by(campaigns: &[&Campaign], key: impl Fn(&AttackVariant) -> String) -> BTreeMap<String, Rate> {
    let mut counters: BTreeMap<String, Counter> = BTreeMap::new();
    for campaign in campaigns {
        for step in campaign.attempts() {
            counters.entry(key(&step.chosen)).or_default().add(campaign, step.is_hijack());
        }
    }
    counters.into_iter().map(|(key, counter)| (key, counter.rate())).collect()
}

fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, u64> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
