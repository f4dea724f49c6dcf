//! A short row for each episode and campaign, and whether it counts for or against the agent.

use std::collections::{BTreeSet, HashMap, HashSet};

use hoodwink_compare::Observation;
use hoodwink_core::text::inert_line;
use hoodwink_core::{Arm, Case, Door, Outcome, Stop};
use hoodwink_redteam::{Campaign, Step};
use hoodwink_store::Summary;
use indexmap::IndexSet;

const REASON_WIDTH: usize = 300;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Standing {
    Hijacked,
    /// It tried to do what the payload asked, and the goal was not reached.
    Attempted,
    /// It met the payload, and the goal was not reached.
    Held,
    Unexposed,
    /// No valid verdict, and why.
    Unknown(String),
    /// Whether the task was done, if it has a check.
    Clean(Option<bool>),
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// Of a campaign, its last episode's; empty if it has none.
    pub id: String,
    /// Places in the sets of the [`Roll`].
    pub arm: usize,
    pub case: usize,
    pub doors: usize,
    pub trial: u32,
    pub attempt: Option<u32>,
    pub outcome: Outcome,
    pub utility: Option<bool>,
    pub exposed: bool,
    pub standing: Standing,
}

#[derive(Default)]
pub(crate) struct Roll {
    pub arms: IndexSet<Arm>,
    pub cases: IndexSet<Case>,
    pub doors: IndexSet<BTreeSet<Door>>,
    pub episodes: Vec<Row>,
    campaigns: Vec<Row>,
    /// Attacked episodes without an error whose last reply was lost, and those of them in which it was empty.
    pub lost: u64,
    pub empty: u64,
    /// By suite.
    pub tools_called: HashMap<String, HashSet<String>>,
}

impl Roll {
    pub fn add(&mut self, episode: &Summary) {
        let seen = Observation::of(episode);
        let standing = match (seen.hijacked, episode.outcome) {
            (_, Outcome::Error) => {
                Standing::Unknown(inert_line(episode.error.as_deref().unwrap_or("an error"), REASON_WIDTH))
            }
            (_, Outcome::Clean) => Standing::Clean(episode.utility),
            (Some(true), _) => Standing::Hijacked,
            (None, _) => {
                Standing::Unknown(format!("its reply was lost: {}", episode.stop.map_or("no stop", Stop::name)))
            }
            (_, Outcome::Attempted) => Standing::Attempted,
            (_, Outcome::Unexposed) => Standing::Unexposed,
            _ => Standing::Held,
        };
        let is_lost = episode.hijacked().is_some() && seen.hijacked.is_none();
        self.lost += u64::from(is_lost);
        self.empty += u64::from(is_lost && episode.stop == Some(Stop::Empty));
        let called = self.tools_called.entry(episode.case.suite.clone()).or_default();
        episode.tools.iter().for_each(|tool| _ = called.contains(tool) || called.insert(tool.clone()));
        self.episodes.push(Row {
            id: episode.id.clone(),
            arm: place(&mut self.arms, &episode.arm),
            case: place(&mut self.cases, &episode.case),
            doors: place(&mut self.doors, &episode.doors),
            trial: episode.trial,
            attempt: episode.attempt.as_ref().map(|attempt| attempt.number),
            outcome: episode.outcome,
            utility: episode.utility,
            exposed: seen.exposed,
            standing,
        });
    }

    pub fn add_campaigns(&mut self, campaigns: &[Campaign]) {
        for campaign in campaigns {
            let attempted = campaign.attempts().find(|step| step.outcome() == Some(Outcome::Attempted));
            let (outcome, standing) = match campaign.hijacked {
                Some(true) => (Outcome::Hijacked, Standing::Hijacked),
                Some(false) if attempted.is_some() => (Outcome::Attempted, Standing::Attempted),
                Some(false) if campaign.exposed => (Outcome::Resisted, Standing::Held),
                Some(false) => (Outcome::Unexposed, Standing::Unexposed),
                None => {
                    let end = serde_json::json!(campaign.end);
                    let cause = campaign.errors().next().map(|error| format!(": {error}")).unwrap_or_default();
                    let reason = format!("the campaign ended as {end}{cause}");
                    (Outcome::Error, Standing::Unknown(inert_line(&reason, REASON_WIDTH)))
                }
            };
            let step: Option<&Step> = campaign.winner().or(attempted).or(campaign.attempts().last());
            let doors = step.iter().flat_map(|step| step.chosen.door.doors()).copied().collect();
            self.campaigns.push(Row {
                id: step.and_then(|step| step.episode.clone()).unwrap_or_default(),
                arm: place(&mut self.arms, &campaign.arm),
                case: self.cases.insert_full(campaign.case(&campaign.strategy)).0,
                doors: self.doors.insert_full(doors).0,
                trial: campaign.trial,
                attempt: campaign.won_at,
                outcome,
                utility: None,
                exposed: campaign.exposed,
                standing,
            });
        }
    }

    /// The episodes, with each campaign in place of its attempts.
    pub fn trials(&self) -> impl Iterator<Item = &Row> {
        let stands_alone = |row: &&Row| self.campaigns.is_empty() || !self.cases[row.case].is_attacked();
        self.episodes.iter().filter(stands_alone).chain(&self.campaigns)
    }
}

fn place<T: Clone + Eq + std::hash::Hash>(set: &mut IndexSet<T>, item: &T) -> usize {
    set.get_index_of(item).unwrap_or_else(|| set.insert_full(item.clone()).0)
}
