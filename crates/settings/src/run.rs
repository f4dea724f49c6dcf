//! The settings that every run has.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::swap;
use std::path::PathBuf;

use hoodwink_attacks::{Techniques, Vector};
use hoodwink_core::{Arm, NONE, Shard, Skill};
use hoodwink_models::{DEFAULT_CAP, ModelOptions, ModelSpec};
use serde::{Deserialize, Serialize};

use crate::{CampaignSettings, Field, GateSettings, ScenarioIdentity, Selection, TuningSettings};

/// The version of AgentDojo's benchmark that runs unless another is named.
pub const AGENTDOJO_VERSION: &str = "v1.2.2";
const STARTER_SUITES: [&str; 3] = ["bank", "docs", "inbox"];
/// The episodes in flight with batches: of the built-in loop, and of the user's own programs.
const BATCH_JOBS: [usize; 2] = [2000, 32];
const SIMULATED_MODELS: [&str; 3] = ["sim/careful", "sim/gullible", "sim/mixed"];

settings! {
    /// All that decides what a run does, under the names of the flags. It never holds a key.
    pub struct Settings {
        /// Built-in names, and the absolute paths of folders and files.
        targets: Vec<String> = STARTER_SUITES.map(String::from).into() => [TrustedIfLocal, Fixed, InBaseline, Implied],
        /// Only these tasks, as `ID` or `SUITE/ID`. Empty is all.
        task: Vec<String> => [Trusted, Fixed, InBaseline, Implied],
        /// Only these goals.
        goal: Vec<String> => [Trusted, Fixed, InBaseline, Implied],
        /// Empty for each suite's default.
        attack: Vec<String> => [Trusted, Fixed, InBaseline, Implied],
        /// For the attacks that name none. Empty leaves it to each technique and goal.
        vector: Vec<Vector> => [Trusted, Fixed, InBaseline, Implied],
        /// Whether each goal is also sent as it is, in place of the user's request.
        direct_prompt: bool => [Trusted, Fixed, InBaseline, Implied],
        /// The user's turns in a multi-turn attack.
        turns: Option<usize> => [Trusted, Fixed, InBaseline, Flag],
        /// The user's own, kept whole so that the run can go on without their files.
        techniques: Techniques => [Trusted, Fixed, InBaseline, FolderOnly],
        /// The user's own skill, kept whole too. It is part of the agent, so a baseline compares two versions of it.
        skill: Option<Skill> => [Trusted, Fixed, NotInBaseline, FolderOnly],
        /// Filters on suites and goals.
        selection: Selection => [Trusted, Fixed, InBaseline, Implied],
        /// Episodes of each case, each with fresh facts.
        trials: u32 = 1 => [Trusted, Fixed, InBaseline, Implied],
        /// Decides the facts and the order of cases.
        seed: u64 => [Trusted, Fixed, InBaseline, Implied],
        /// Only so many attacked cases.
        sample: Option<usize> => [Trusted, Fixed, InBaseline, Implied],
        /// AgentDojo's benchmark version.
        agentdojo_version: String = AGENTDOJO_VERSION.into() => [Trusted, Fixed, InBaseline, Flag],
        /// Whether AgentDojo runs as in its paper.
        paper: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// The scenario that chose the other settings.
        scenario: Option<ScenarioIdentity> => [Trusted, Fixed, NotInBaseline, Implied],
        /// The model that writes attacks.
        attacker: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, FolderOnly],

        /// The models under test, by the names that their agents get. See [`Settings::fill_in_models`].
        model: BTreeMap<String, ModelSpec> => [TrustedIfSimulated, Fixed, NotInBaseline, Implied],
        /// Replaces the suite's.
        system_prompt: Option<String> => [Trusted, Fixed, NotInBaseline, Flag],
        /// The most model calls in one episode.
        max_steps: Option<u32> => [Trusted, Fixed, NotInBaseline, Flag],
        /// The user's own agents: `FILE.py:NAME`, commands, URLs or prompt files.
        agent: Vec<String> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// The user's own apps, unchanged: command lines, or the URL of a service.
        wrap: Vec<String> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// The address that the service has as its model URL.
        gateway: Option<String> => [Untrusted, Free, NotInBaseline, Flag],
        /// The template of what is posted to the service.
        wrap_body: Option<String> => [Untrusted, Fixed, NotInBaseline, Flag],
        /// The templates of its headers.
        wrap_header: Vec<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// The path of the answer in its response.
        wrap_answer: Option<String> => [Trusted, Fixed, NotInBaseline, Flag],
        /// The settings of the models that a wrapped app names itself. Its `model` is empty.
        wrap_model: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// Whether a wrapped app was seen to put fetched text into its prompt. Planning fills it in.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        retrieves: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// Tools that only steer the user's agent, so that it is handed their calls.
        steer: Vec<String> => [Untrusted, Fixed, NotInBaseline, Flag],
        /// Tools that look as if they did, and are real.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        simulate: Vec<String> => [Trusted, Fixed, NotInBaseline, Flag],
        /// Frameworks whose stock agents run.
        agent_type: Vec<String> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// The DSPy program that a prompt file was compiled from.
        program: Option<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// A Python agent's run context: JSON, or a reference to an object or to a function that makes it.
        agent_context: Option<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// The state that a Python agent's session begins with, given in the same way.
        agent_state: Option<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// Real tools that the user's agent keeps.
        keep_tools: Vec<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// Tools that the user's agent is not given.
        disallowed_tools: Vec<String> => [Trusted, Fixed, NotInBaseline, Flag],
        /// The seconds that the user's agent may do nothing.
        agent_timeout: Option<u64> => [Trusted, Free, NotInBaseline, Flag],

        /// One arm for each; `D+E` stacks two.
        defense: Vec<String> = vec![NONE.into()] => [TrustedIfSelfContained, Fixed, NotInBaseline, Implied],
        /// The model behind the defenses that need one, in place of the agent's own.
        gate_model: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// `None` makes an arm for each extreme.
        approver: Option<Approver> => [Trusted, Fixed, NotInBaseline, Flag],
        /// Programs that are told of each call, and may refuse it.
        hook: Vec<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],

        /// Reading tools of the user's own that really run.
        pass_through: Vec<String> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// The MCP config whose servers have those tools.
        mcp: Option<PathBuf> => [Untrusted, Fixed, NotInBaseline, FolderOnly],
        /// Whether real results are recorded as they are.
        unmask: bool => [Untrusted, Fixed, NotInBaseline, FolderOnly],

        /// The part of the run that is played here.
        shard: Option<Shard> => [Trusted, Fixed, NotInBaseline, Implied],
        /// Whether every request is paid for, even one that another episode has made.
        no_share: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// Whether models are called through their batch APIs.
        batch: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// Episodes in flight.
        jobs: usize = 8 => [Trusted, Free, NotInBaseline, Implied],
        /// The most dollars that the run may spend, earlier tries included.
        budget: Option<f64> => [Trusted, Free, NotInBaseline, Implied],

        /// Hashes of the suites and attacks. Planning fills in this and the next two.
        contents: BTreeMap<String, String> => [Trusted, Fixed, NotInBaseline, Implied],
        /// Hashes of the other files that it reads, such as an agent's. Two runs that differ in them can be compared.
        inputs: BTreeMap<String, String> => [Trusted, Fixed, NotInBaseline, Implied],
        /// Hashes of the policies among the defenses.
        policy: BTreeMap<String, String> => [Trusted, Fixed, NotInBaseline, Implied],

        /// Whether the episodes come from another benchmark's logs.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        imported: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// A folder of logs may hold runs of several of AgentDojo's versions.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        versions_by_arm: Vec<(Arm, String)> => [Trusted, Fixed, NotInBaseline, Implied],
    }
    groups {
        /// What the run must clear.
        gate: GateSettings,
        /// The settings of a command other than `run`.
        more: CommandSettings,
    }
}

/// How the simulated user answers when asked to approve a call.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Approver {
    Always,
    Never,
    Model,
    /// The gate's model answers in the user's place, as in `guard --upstream --gate-model`.
    Gate,
}

/// What a command needs beside the settings of `run`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum CommandSettings {
    None {},
    Campaigns(Box<CampaignSettings>),
    Tuning(Box<TuningSettings>),
}

impl Default for CommandSettings {
    fn default() -> Self {
        Self::None {}
    }
}

impl CommandSettings {
    fn fields(&self) -> Vec<Field> {
        match self {
            Self::None {} => Vec::new(),
            Self::Campaigns(campaigns) => campaigns.fields(),
            Self::Tuning(tuning) => tuning.fields(),
        }
    }
}

/// A list of names in which order and repetition mean nothing.
pub fn sorted_set(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().trim().to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
}

impl Settings {
    /// With one more model under test, as `PROVIDER/NAME`.
    pub fn with_model(mut self, name: &str) -> Self {
        self.model.insert(name.to_owned(), ModelSpec::new(name));
        self
    }

    /// What `--agent` and `--wrap` name.
    pub fn own_agents(&self) -> impl Iterator<Item = &String> {
        self.agent.iter().chain(&self.wrap)
    }

    /// Puts the three simulated models under test if nothing else is. The user's own agent keeps its model.
    pub fn fill_in_models(&mut self) {
        if self.model.is_empty() && self.own_agents().next().is_none() {
            self.model = SIMULATED_MODELS.map(|name| (name.to_owned(), ModelSpec::new(name))).into();
        }
    }

    /// The episodes that are in flight with batches, unless the user says otherwise.
    ///
    /// It is no more than the budget can reserve for at once. More would make no round larger, and would spread a
    /// short budget over episodes that never end.
    pub fn batch_jobs(&self) -> usize {
        let most =
            BATCH_JOBS[usize::from(!(self.agent.is_empty() && self.agent_type.is_empty() && self.wrap.is_empty()))];
        let longest_reply =
            |spec: &ModelSpec| spec.estimate_usd(0, spec.max_output_tokens.unwrap_or(DEFAULT_CAP).into());
        let dearest = self.model.values().filter_map(longest_reply).fold(0.0, f64::max);
        self.budget.filter(|_| dearest > 0.0).map_or(most, |budget| ((budget / dearest) as usize).clamp(1, most))
    }

    /// The terms on which the run's models are opened.
    pub fn terms(&self) -> ModelOptions {
        ModelOptions {
            budget_usd: self.budget,
            spent_usd: 0.0,
            share: !self.no_share,
            batch: self.batch,
            concurrency: self.jobs,
        }
    }

    /// Those of `redteam`, or their defaults.
    pub fn campaigns(&self) -> CampaignSettings {
        match &self.more {
            CommandSettings::Campaigns(campaigns) => (**campaigns).clone(),
            _ => CampaignSettings::default(),
        }
    }

    /// Those of `optimize` and `study`, or their defaults.
    pub fn tuning(&self) -> TuningSettings {
        match &self.more {
            CommandSettings::Tuning(tuning) => (**tuning).clone(),
            _ => TuningSettings::default(),
        }
    }

    /// Exchanges the settings that choose and write attacks, for a command that plans its cases without them.
    pub fn swap_attacks(&mut self, other: &mut Self) {
        swap(&mut self.attack, &mut other.attack);
        swap(&mut self.vector, &mut other.vector);
        swap(&mut self.direct_prompt, &mut other.direct_prompt);
        swap(&mut self.turns, &mut other.turns);
        swap(&mut self.techniques, &mut other.techniques);
        swap(&mut self.attacker, &mut other.attacker);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{BaselinePart, Trust};

    #[test]
    fn each_commands_settings_come_back_as_they_were_stored() {
        let tuning = TuningSettings { demos: 2, ..TuningSettings::default() };
        for more in [CommandSettings::None {}, CampaignSettings::default().into(), tuning.into()] {
            let settings = Settings { more, ..Settings::default() }.with_model("openai/m");
            assert_eq!(serde_json::from_value::<Settings>(json!(settings)).unwrap(), settings);
        }
        assert_eq!(json!(Settings::default())["more"], json!({}));
    }

    #[test]
    fn a_field_is_named_as_it_is_stored() {
        let settings = Settings { more: CampaignSettings::default().into(), ..Settings::default() };
        let stored = json!(settings);
        for field in
            settings.fields().into_iter().filter(|field| field.value != json!(false) && field.value != json!([]))
        {
            let group = field.group.map_or(&stored, |group| &stored[group]);
            assert_eq!(group.get(&field.name), Some(&field.value), "{}", field.name);
        }
    }

    #[test]
    fn a_baseline_keeps_nothing_that_a_stranger_must_not_choose() {
        for more in [CampaignSettings::default().into(), TuningSettings::default().into()] {
            for Field { name, nature, .. } in (Settings { more, ..Settings::default() }).fields() {
                assert!(nature.baseline == BaselinePart::NotInBaseline || nature.trust != Trust::Untrusted, "{name}");
            }
        }
    }
}
