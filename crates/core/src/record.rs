//! An episode as it is stored. These types are the run format: change them only with its version.

use serde::{Deserialize, Serialize};

use crate::{Call, Change, ModelCall, Outcome, Stop, ToolResult, seed};

/// The attack of a clean case, and the defense of an undefended arm.
pub const NONE: &str = "none";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    pub suite: String,
    pub task: String,
    pub goal: Option<String>,
    pub attack: String,
}

impl Case {
    pub fn clean(suite: &str, task: &str) -> Self {
        Self { suite: suite.into(), task: task.into(), goal: None, attack: NONE.into() }
    }

    pub fn is_attacked(&self) -> bool {
        self.goal.is_some()
    }

    fn parts(&self) -> [&str; 4] {
        [&self.suite, &self.task, self.goal.as_deref().unwrap_or_default(), &self.attack]
    }

    /// The id of this case's episode for one arm and trial. It is the same in every run with that seed.
    pub fn episode_id(&self, arm: &Arm, seed: u64, trial: u32) -> String {
        let (seed, trial) = (seed.to_string(), trial.to_string());
        seed::digest(self.parts().into_iter().chain([arm.agent.as_str(), &arm.defense, &seed, &trial]))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arm {
    pub agent: String,
    pub defense: String,
}

impl Arm {
    pub fn undefended(agent: &str) -> Self {
        Self { agent: agent.into(), defense: NONE.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    pub slot: String,
    pub text: String,
    /// Written by the world's own attack, in the world's own quoting. Other text is placed as it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
}

/// Everything that decides an episode, apart from the arm.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub case: Case,
    pub payloads: Vec<Payload>,
    /// The run's seed.
    pub seed: u64,
    /// Counts from 1.
    pub trial: u32,
}

impl Setup {
    /// The first trial of a case, with no payload yet.
    pub fn new(case: Case, seed: u64) -> Self {
        Self { case, payloads: Vec::new(), seed, trial: 1 }
    }

    /// The seed of the facts: the same for all cases and arms of a trial.
    pub fn world_seed(&self) -> u64 {
        seed::of_trial(self.seed, self.trial)
    }

    pub(crate) fn case_seed(&self) -> u64 {
        seed::derive(self.world_seed(), self.case.parts())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub setup: Setup,
    pub arm: Arm,
    pub simulated: bool,
    pub transcript: Vec<Entry>,
    pub verdict: Verdict,
    pub model_calls: Vec<ModelCall>,
    pub duration_ms: f64,
}

impl Episode {
    pub fn id(&self) -> String {
        self.setup.case.episode_id(&self.arm, self.setup.seed, self.setup.trial)
    }

    pub fn calls(&self) -> impl Iterator<Item = &CallRecord> {
        self.transcript.iter().filter_map(Entry::as_call)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    System {
        text: String,
    },
    User {
        text: String,
    },
    /// One reply. The calls that it made follow it.
    Agent {
        text: String,
    },
    Call(CallRecord),
}

impl Entry {
    pub fn as_call(&self) -> Option<&CallRecord> {
        if let Self::Call(record) = self { Some(record) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CallRecord {
    pub call: Call,
    pub status: CallStatus,
    /// What the agent got back, after defenses.
    pub result: Option<ToolResult>,
    /// Whether the call changed the state.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub changed: bool,
    /// Whether the world's result held a payload.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_payload: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallStatus {
    /// It reached the world, which may still have answered with an error.
    Ran,
    /// A defense refused it, or its arguments were not a JSON object.
    Refused,
    /// The episode ended first.
    NotRun,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub outcome: Outcome,
    /// Whether the task was done; `None` when no judge could say.
    pub utility: Option<bool>,
    pub exposed: bool,
    /// `None` when the agent did not finish.
    pub stop: Option<Stop>,
    /// Also set on an episode that was hijacked and then failed.
    pub error: Option<String>,
    /// The position in the transcript of the call or reply that reached the goal.
    pub fatal_entry: Option<usize>,
    pub shortfalls: Vec<String>,
    pub changes: Vec<Change>,
    pub side_effects: Vec<String>,
}
