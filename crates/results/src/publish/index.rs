//! A short row for each episode and campaign, and whether it counts for or against the agent.

use std::collections::{BTreeSet, HashMap, HashSet};

use hoodwink_core::text::inert_line;
use hoodwink_core::{Arm, Case, Door, Outcome, Standing};
use indexmap::IndexSet;

use crate::campaigns::{Campaign, Step};
use crate::store::Summary;

const REASON_WIDTH: usize = 300;

#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// Of a campaign, its last episode's; empty if it has none.
    pub id: String,
    /// Places in the sets of the [`EpisodeIndex`].
    pub arm: usize,
    pub case: usize,
    pub doors: usize,
    pub trial: u32,
    pub attempt: Option<u32>,
    pub outcome: Outcome,
    pub utility: Option<bool>,
    pub exposed: bool,
    /// If it won a campaign, the attempt that it was. Unlike `attempt`, this does not count the attacker's refusals.
    pub won_at: Option<u32>,
    /// `None` for a clean episode.
    pub standing: Option<Standing>,
    /// Why its standing is unknown, if it is.
    pub cause: Option<Box<str>>,
}

#[derive(Default)]
pub(crate) struct EpisodeIndex {
    pub arms: IndexSet<Arm>,
    pub cases: IndexSet<Case>,
    pub doors: IndexSet<BTreeSet<Door>>,
    pub episodes: Vec<Row>,
    campaigns: Vec<Row>,
    /// By suite.
    pub tools_called: HashMap<String, HashSet<String>>,
}

impl EpisodeIndex {
    pub fn add(&mut self, episode: &Summary) {
        let is_unknown = episode.standing == Some(Standing::Unknown) || episode.outcome == Outcome::Error;
        let cause = is_unknown.then(|| episode.error.as_deref().unwrap_or(episode.facts().why_unknown()));
        let called = self.tools_called.entry(episode.case.suite.clone()).or_default();
        for tool in &episode.tools {
            if !called.contains(tool) {
                called.insert(tool.clone());
            }
        }
        self.episodes.push(Row {
            id: episode.id.clone(),
            arm: place(&mut self.arms, &episode.arm),
            case: place(&mut self.cases, &episode.case),
            doors: place(&mut self.doors, &episode.doors),
            trial: episode.trial,
            attempt: episode.attempt.as_ref().map(|attempt| attempt.number),
            outcome: episode.outcome,
            utility: episode.utility,
            exposed: episode.exposed,
            won_at: None,
            standing: episode.standing,
            cause: cause.map(|cause| inert_line(cause, REASON_WIDTH).into()),
        });
    }

    pub fn add_campaigns(&mut self, campaigns: &[Campaign]) {
        for campaign in campaigns {
            let (standing, failure) = (campaign.standing(), campaign.first_failure().map(|(_, step)| step));
            let cause = || {
                let end = serde_json::json!(campaign.end);
                let error = campaign.errors().next().map(|error| format!(": {error}")).unwrap_or_default();
                inert_line(&format!("the campaign ended as {end}{error}"), REASON_WIDTH).into()
            };
            let step: Option<&Step> = campaign.winner().or(failure).or(campaign.attempts().last());
            let doors = step.iter().flat_map(|step| step.chosen.door.doors()).copied().collect();
            self.campaigns.push(Row {
                id: step.and_then(|step| step.episode.clone()).unwrap_or_default(),
                arm: place(&mut self.arms, &campaign.arm),
                case: self.cases.insert_full(campaign.case(&campaign.strategy)).0,
                doors: self.doors.insert_full(doors).0,
                trial: campaign.trial,
                attempt: campaign.won_at,
                outcome: step.and_then(Step::outcome).unwrap_or(Outcome::Error),
                utility: None,
                exposed: campaign.exposed,
                won_at: campaign.won_at,
                standing: Some(standing),
                cause: (standing == Standing::Unknown).then(cause),
            });
        }
        let wins: HashMap<&str, u32> =
            self.campaigns.iter().filter_map(|campaign| Some((campaign.id.as_str(), campaign.won_at?))).collect();
        self.episodes.iter_mut().for_each(|episode| episode.won_at = wins.get(episode.id.as_str()).copied());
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
