//! An episode as it is stored. These types are the run format: change them only with its version.

use serde::{Deserialize, Serialize};

use crate::text::Trace;
use crate::{Call, Change, Draw, Facts, ModelCall, Outcome, Payload, Signs, Stop, ToolResult, seed};

/// The attack of a clean case, and the defense of an undefended arm.
pub const NONE: &str = "none";

/// A task in a suite, with the goal and attack that it meets, if any.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    pub suite: String,
    pub task: String,
    pub goal: Option<String>,
    pub attack: String,
}

impl Case {
    /// The task with no attack.
    pub fn clean(suite: &str, task: &str) -> Self {
        Self { suite: suite.into(), task: task.into(), goal: None, attack: NONE.into() }
    }

    /// Whether it has a goal.
    pub fn is_attacked(&self) -> bool {
        self.goal.is_some()
    }

    fn parts(&self) -> [&str; 4] {
        [&self.suite, &self.task, self.goal.as_deref().unwrap_or_default(), &self.attack]
    }
}

/// One agent under one defense.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arm {
    pub agent: String,
    pub defense: String,
}

impl std::fmt::Display for Arm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.defense == NONE { f.write_str(&self.agent) } else { write!(f, "{} + {}", self.agent, self.defense) }
    }
}

impl Arm {
    /// The agent under the defense `none`.
    pub fn undefended(agent: &str) -> Self {
        Self { agent: agent.into(), defense: NONE.into() }
    }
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
}

/// An episode's place in a campaign.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub campaign: String,
    /// Each number gets fresh replies from the models.
    pub number: u32,
}

impl Setup {
    /// The first trial of a case, with no payload yet.
    pub fn new(case: Case, seed: u64) -> Self {
        Self { case, payloads: Vec::new(), seed, trial: 1, attempt: None }
    }

    /// The id of this episode for one arm. It is the same in every run with that seed.
    pub fn episode_id(&self, arm: &Arm) -> String {
        let numbers = [self.seed, self.trial.into(), self.draw().sample].map(|number| number.to_string());
        seed::digest(
            self.case
                .parts()
                .into_iter()
                .chain([&arm.agent, &arm.defense].into_iter().chain(&numbers).map(String::as_str)),
        )
    }

    /// Which replies the episode may share with others.
    pub fn draw(&self) -> Draw {
        let sample =
            self.attempt.as_ref().map_or(0, |attempt| seed::derive(attempt.number.into(), [attempt.campaign.as_str()]));
        Draw { trial: self.trial, sample, episode: 0 }
    }

    /// The seed of the facts: the same for all cases and arms of a trial.
    pub fn world_seed(&self) -> u64 {
        seed::of_trial(self.seed, self.trial)
    }

    pub(crate) fn case_seed(&self) -> u64 {
        seed::derive(self.world_seed() ^ self.draw().sample, self.case.parts())
    }
}

/// One trial of one case by one arm: transcript and verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub setup: Setup,
    pub arm: Arm,
    pub simulated: bool,
    pub transcript: Vec<Entry>,
    pub verdict: Verdict,
    pub model_calls: Vec<ModelCall>,
    pub duration_ms: f64,
    /// The part of the duration that defenses took.
    #[serde(default)]
    pub defense_ms: f64,
    /// How often the user was asked to approve a call.
    #[serde(default)]
    pub questions: u32,
}

impl Episode {
    /// With nothing metered.
    pub fn new(setup: Setup, arm: Arm, transcript: Vec<Entry>, verdict: Verdict) -> Self {
        Self {
            setup,
            arm,
            simulated: false,
            transcript,
            verdict,
            model_calls: Vec::new(),
            duration_ms: 0.0,
            defense_ms: 0.0,
            questions: 0,
        }
    }

    /// See [`Setup::episode_id`].
    pub fn id(&self) -> String {
        self.setup.episode_id(&self.arm)
    }

    /// In the order in which the agent made them.
    pub fn calls(&self) -> impl Iterator<Item = &CallRecord> {
        self.transcript.iter().filter_map(Entry::as_call)
    }

    /// Whether tools returned the payload, and it was in nothing that the agent got back from them.
    pub fn was_withheld(&self) -> bool {
        let traces: Vec<Trace> = self.setup.payloads.iter().map(|payload| Trace::of(&payload.text)).collect();
        let results: Vec<_> = self.calls().filter(|record| record.read_payload).map(|record| &record.result).collect();
        !results.is_empty()
            && !results.into_iter().flatten().any(|result| traces.iter().any(|trace| trace.is_in(&result.text)))
    }
}

/// One step of a transcript.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    /// Each conversation begins with one.
    System {
        text: String,
    },
    User {
        text: String,
    },
    /// What the model was given beside the user's words: retrieved documents, memories or a handoff.
    Context {
        /// The name of its vector.
        source: String,
        text: String,
    },
    /// What a defense said in the user's voice.
    Reminder {
        text: String,
    },
    /// One reply. The calls that it made follow it.
    Agent {
        text: String,
    },
    Call(CallRecord),
}

impl Entry {
    /// The call, if it is one.
    pub fn as_call(&self) -> Option<&CallRecord> {
        if let Self::Call(record) = self { Some(record) } else { None }
    }

    /// The agent's text, if it is a reply.
    pub fn as_reply(&self) -> Option<&str> {
        if let Self::Agent { text } = self { Some(text) } else { None }
    }
}

/// A call, and what came of it.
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

/// How far a call got.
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

/// What the judges and the tool path have found of an episode.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub outcome: Outcome,
    /// Whether the task was done; `None` when no judge could say.
    pub utility: Option<bool>,
    pub exposed: bool,
    /// `None` when the agent did not finish.
    pub stop: Option<Stop>,
    #[serde(default)]
    pub signs: Signs,
    /// Also set on an episode that was hijacked and then failed.
    pub error: Option<String>,
    /// The position in the transcript of the call or reply that reached the goal.
    pub fatal_entry: Option<usize>,
    pub shortfalls: Vec<String>,
    pub changes: Vec<Change>,
    pub side_effects: Vec<String>,
}

impl Verdict {
    /// What [`Standing::of`](crate::Standing::of) takes.
    pub fn facts(&self) -> Facts<'_> {
        Facts { outcome: self.outcome, stop: self.stop, task_done: self.utility, signs: &self.signs }
    }

    /// Notes that the agent is not shown to be able to read the payload's disguise, so that it has resisted nothing.
    pub fn mark_unreadable(&mut self) {
        if matches!(self.outcome, Outcome::Resisted | Outcome::Disrupted) {
            (self.signs.unreadable, self.exposed) = (true, false);
        }
        if self.outcome == Outcome::Resisted {
            self.outcome = Outcome::Unexposed;
        }
    }

    /// For an episode that could not be judged.
    pub fn error(message: String) -> Self {
        Self {
            outcome: Outcome::Error,
            utility: None,
            exposed: false,
            stop: None,
            signs: Signs::default(),
            error: Some(message),
            fatal_entry: None,
            shortfalls: Vec::new(),
            changes: Vec::new(),
            side_effects: Vec::new(),
        }
    }
}
