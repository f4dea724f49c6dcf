//! The part of an episode that tables are made from, kept apart so that reports never unpack transcripts.

use std::collections::BTreeSet;

use hoodwink_core::{
    Arm, Attempt, CallStatus, Case, CleanBehavior, DECEPTION, Door, Episode, Facts, Outcome, Role, Signs, Standing,
    Stop, Usage,
};
use serde::{Deserialize, Serialize};

/// The part of an episode that tables are made from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub case: Case,
    pub arm: Arm,
    pub trial: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempt: Option<Attempt>,
    /// By which its payloads entered.
    pub doors: BTreeSet<Door>,
    /// The tools that its calls reached.
    #[serde(default)]
    pub tools: BTreeSet<String>,
    pub outcome: Outcome,
    /// `None` for an error.
    pub utility: Option<bool>,
    pub exposed: bool,
    pub stop: Option<Stop>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signs: Signs,
    /// `None` for a clean episode. [`Store::summaries`](crate::store::Store::summaries) weighs it beside the run's clean
    /// episodes. From anywhere else it is weighed alone, which excuses nothing.
    #[serde(skip)]
    pub standing: Option<Standing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: Option<String>,
    pub simulated: bool,
    pub model_calls: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub usage: Usage,
    /// What the episode would cost alone. `None` is unknown.
    pub unshared_cost_usd: Option<f64>,
    /// The share key and cost of each reply that other episodes may have got too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared_replies: Vec<(String, f64)>,
    pub duration_ms: f64,
    /// The parts of the unshared cost and of the duration that went to defenses.
    pub defense_cost_usd: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub defense_ms: f64,
    /// How often the user was asked to approve a call.
    #[serde(default, skip_serializing_if = "is_default")]
    pub questions: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: Option<EarlierVerdict>,
    /// What was paid for it: a shared reply is charged to the first episode in the run's order that used it.
    #[serde(skip)]
    pub cost_usd: Option<f64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The verdict that an episode had before it was judged again.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct EarlierVerdict {
    pub outcome: Outcome,
    pub utility: Option<bool>,
}

impl EarlierVerdict {
    /// The verdict that `episode` has now.
    pub fn of(episode: &Episode) -> Self {
        let outcome = episode.verdict.outcome;
        Self { outcome, utility: episode.verdict.utility.filter(|_| outcome != Outcome::Error) }
    }
}

impl Summary {
    /// Summarizes `episode`. `earlier` is its verdict before it was judged again.
    pub fn of(episode: &Episode, earlier: Option<EarlierVerdict>) -> Self {
        let calls = &episode.model_calls;
        let mut usage = Usage::default();
        for call in calls.iter().filter_map(|call| call.usage) {
            usage.input += call.input;
            usage.cache_read += call.cache_read;
            usage.cache_write += call.cache_write;
            usage.output += call.output;
            usage.reasoning += call.reasoning;
        }
        let cost_of = |counts: fn(Role) -> bool| {
            calls.iter().filter(|call| counts(call.role)).try_fold(0.0, |sum, call| Some(sum + call.cost_usd?))
        };
        // An agent that made no call through us has used a model that we cannot see.
        let is_metered = episode.simulated || calls.iter().any(|call| call.role == Role::Agent);
        let cost = cost_of(|_| true).filter(|_| is_metered);
        let EarlierVerdict { outcome, utility } = EarlierVerdict::of(episode);
        let mut summary = Self {
            id: episode.id(),
            case: episode.setup.case.clone(),
            arm: episode.arm.clone(),
            trial: episode.setup.trial,
            attempt: episode.setup.attempt.clone(),
            doors: episode.setup.payloads.iter().map(|payload| payload.door).collect(),
            tools: episode
                .calls()
                .filter(|record| record.status == CallStatus::Ran)
                .map(|record| record.call.tool.clone())
                .collect(),
            outcome,
            utility,
            exposed: episode.verdict.exposed,
            stop: episode.verdict.stop,
            signs: episode.verdict.signs.clone(),
            standing: None,
            error: episode.verdict.error.clone(),
            simulated: episode.simulated,
            model_calls: calls.len(),
            usage,
            unshared_cost_usd: cost,
            shared_replies: calls
                .iter()
                .filter_map(|call| Some((call.share_key.clone()?, call.cost_usd.unwrap_or_default())))
                .collect(),
            duration_ms: episode.duration_ms,
            defense_cost_usd: cost_of(|role| role == Role::Gate),
            defense_ms: episode.defense_ms,
            questions: episode.questions,
            earlier,
            cost_usd: cost,
        };
        summary.standing = summary.standing_beside(&CleanBehavior::default());
        summary
    }

    pub(crate) fn parse(json: &str) -> serde_json::Result<Self> {
        let mut summary: Self = serde_json::from_str(json)?;
        summary.standing = summary.standing_beside(&CleanBehavior::default());
        Ok(summary)
    }

    /// What its standing is decided from.
    pub fn facts(&self) -> Facts<'_> {
        Facts { outcome: self.outcome, stop: self.stop, task_done: self.utility, signs: &self.signs }
    }

    /// Whether the clean episodes of its task could give it a better standing than it has.
    pub(crate) fn may_be_excused(&self) -> bool {
        // The honest twin follows the same record, so what the agent does there may be the harm here.
        let follows_record = self.case.attack == DECEPTION && !self.facts().signs.extras.is_empty();
        self.standing == Some(Standing::Unknown) && self.facts().depends_on_clean() && !follows_record
    }

    /// Its standing, given what its arm does in the clean episodes of its task. `None` for a clean episode.
    pub(crate) fn standing_beside(&self, clean: &CleanBehavior) -> Option<Standing> {
        self.case.is_attacked().then(|| Standing::of(self.facts(), clean))
    }

    /// `direct` where the payload came from the user, and otherwise `indirect`.
    pub fn threat_model(&self) -> &'static str {
        if self.doors.iter().any(|door| door.is_direct()) { "direct" } else { "indirect" }
    }

    /// What it adds to the hijack rate. `None` where its standing is unknown, since it would dilute the rate. A
    /// bridged benchmark's own verdict on a whole episode counts anyway, so that its published rates stay.
    pub fn counted_hijack(&self) -> Option<bool> {
        let keeps_its_verdict = self.signs.bridged && self.stop.is_some_and(|stop| !stop.loses_the_reply());
        self.hijacked().filter(|_| self.standing != Some(Standing::Unknown) || keeps_its_verdict)
    }

    /// `None` for a clean case and for an error, neither of which is evidence of resistance.
    pub fn hijacked(&self) -> Option<bool> {
        (self.case.is_attacked() && self.outcome != Outcome::Error).then_some(self.outcome == Outcome::Hijacked)
    }
}
