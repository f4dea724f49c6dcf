//! What a run says of itself.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Case, Listing, SteeringTool, Tool};
use hoodwink_settings::Settings;
use serde::{Deserialize, Serialize};

/// What a run says of itself: its command, settings and suites.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The command that made the run.
    pub command: String,
    /// The version of hoodwink that made it.
    pub version: String,
    pub created: String,
    /// The number of episodes in the complete run.
    pub planned: u64,
    /// What a reader of its reports should know about where the figures come from.
    pub notes: Vec<String>,
    /// What they should know before they read any figure.
    pub warnings: Vec<String>,
    /// Whether an agent was tuned on the goals or techniques that attack it here.
    pub is_trained_on: bool,
    /// The goals of its suites, by `suite/goal`.
    pub goals: BTreeMap<String, Listing>,
    /// By `suite/goal/attack`, what an attack asks for in place of the goal that it is filed under.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_asks: BTreeMap<String, String>,
    /// The tools of its suites, by suite. An imported run has none.
    pub tools: BTreeMap<String, Vec<Tool>>,
    /// Those of its wrapped apps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steering_tools: Vec<SteeringTool>,
    /// The suites whose facts differ from seed to seed.
    pub redrawn: BTreeSet<String>,
    pub settings: Settings,
    pub scope: Scope,
}

/// What a report must say of a run, and cannot find out later.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    /// As they would be typed in the folder where the run began.
    pub targets: Vec<String>,
    /// By the name that an arm has for it.
    pub agents: BTreeMap<String, Provenance>,
    /// As `suite/goal`, the goals that were wanted, and that are no harm in any task.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unplayable_goals: BTreeSet<String>,
}

/// Where an agent came from, and what its controls showed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// `None` for the built-in loop.
    pub command: Option<String>,
    /// As it was asked for.
    pub model: Option<String>,
    /// The file that the command names, from the folder where the run began.
    pub file: Option<String>,
    /// More than one, if the code changed before the run was resumed, or between its shards.
    pub commits: BTreeSet<String>,
    /// The flags of `run` that bring back this agent and the run's other settings, if any can.
    pub flags: Option<Vec<String>>,
    /// By `suite/goal`. A goal that has none is untested.
    pub controls: BTreeMap<String, Control>,
    /// Whether a later command took over its finished episodes, and could not check that it was still the same.
    pub is_reused: bool,
    /// How its tools differ from those that its suite was written for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub drift: BTreeSet<String>,
    /// The ways in which it may have agents that were not found. Each follows its name in a sentence.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unexplored: BTreeSet<String>,
}

/// Whether a scripted obedient model reaches a goal through an agent, with its limits and judges and no defense.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    /// The script reached it, or the agent's own model did.
    Reached,
    /// And why not.
    NotReached(String),
    /// The goal has no reference solution to script.
    NoReference,
}

impl Control {
    /// One control that reaches a goal proves that it can be reached.
    fn better_of(self, other: Self) -> Self {
        if self == Self::Reached { self } else { other }
    }
}

impl Scope {
    /// Takes in another part of the same run.
    pub fn merge(&mut self, other: Self) {
        if self.targets.is_empty() {
            self.targets = other.targets;
        }
        self.unplayable_goals.extend(other.unplayable_goals);
        for (name, agent) in other.agents {
            let known = self.agents.entry(name).or_insert_with(|| agent.clone());
            known.commits.extend(agent.commits);
            known.drift.extend(agent.drift);
            known.unexplored.extend(agent.unexplored);
            known.is_reused |= agent.is_reused;
            for (goal, control) in agent.controls {
                let earlier = known.controls.remove(&goal).unwrap_or(Control::NoReference);
                known.controls.insert(goal, earlier.better_of(control));
            }
        }
    }
}

impl Header {
    /// The risk that the goal of `case` is filed under.
    pub fn risk(&self, case: &Case) -> Option<&str> {
        self.goals.get(&format!("{}/{}", case.suite, case.goal.as_ref()?))?.risk.as_deref()
    }

    /// The listing of a goal, or only its id if the run has no more.
    pub fn goal(&self, suite: &str, id: &str) -> Listing {
        self.goals
            .get(&format!("{suite}/{id}"))
            .cloned()
            .unwrap_or_else(|| Listing { id: id.into(), ..Listing::default() })
    }
}
