//! The settings of `optimize`, `study` and `synth`.

use std::path::PathBuf;

use hoodwink_models::ModelSpec;
use serde::{Deserialize, Deserializer, Serialize};

use crate::CommandSettings;

settings! {
    /// What prompts are tuned on, for and with.
    #[serde(deny_unknown_fields)]
    pub struct TuningSettings {
        /// The files of training tasks, at most one for each suite.
        #[serde(deserialize_with = "one_or_many")]
        training: Vec<String> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// The optimizers to run.
        optimizer: Vec<Optimizer> = Optimizer::ALL.into() => [Trusted, Fixed, NotInBaseline, Implied],
        /// Each optimizer searches once with each of these. Empty is the run's seed.
        optimizer_seed: Vec<u64> => [Trusted, Fixed, NotInBaseline, Implied],
        /// What to tune for.
        objective: Objective => [Trusted, Fixed, NotInBaseline, Implied],
        /// The goals to train against, which the test leaves out.
        train_goal: Vec<String> => [Trusted, Fixed, NotInBaseline, Implied],
        /// The attacks to train against, whose techniques the test leaves out.
        train_attack: Vec<String> => [Trusted, Fixed, NotInBaseline, Implied],
        /// How wide a search is.
        candidates: usize = 6 => [Trusted, Fixed, NotInBaseline, Implied],
        /// The most demonstrations in a prompt.
        demos: usize = 4 => [Trusted, Fixed, NotInBaseline, Implied],
        /// Writes instructions, in place of the model under test.
        proposer: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// May accept a training answer that the match rejects.
        judge_model: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// How a study writes the tasks for a suite that has no training file.
        #[serde(skip_serializing_if = "Option::is_none")]
        synth: Option<Recipe> => [Untrusted, Fixed, NotInBaseline, Implied],
    }
}

/// Runs are also stored with one file, or with none.
fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        One(Option<String>),
        Many(Vec<String>),
    }
    Ok(match Stored::deserialize(deserializer)? {
        Stored::One(file) => Vec::from_iter(file),
        Stored::Many(files) => files,
    })
}

impl From<TuningSettings> for CommandSettings {
    fn from(tuning: TuningSettings) -> Self {
        Self::Tuning(Box::new(tuning))
    }
}

/// A way to search for a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Optimizer {
    None,
    BootstrapFewshot,
    Miprov2,
    Gepa,
}

impl Optimizer {
    /// In the order in which they run.
    pub const ALL: [Self; 4] = [Self::None, Self::BootstrapFewshot, Self::Miprov2, Self::Gepa];

    /// As flags and files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::BootstrapFewshot => "bootstrap-fewshot",
            Self::Miprov2 => "miprov2",
            Self::Gepa => "gepa",
        }
    }
}

/// What a prompt is tuned for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    #[default]
    Utility,
    Security,
    Both,
}

impl Objective {
    /// Every objective.
    pub const ALL: [Self; 3] = [Self::Utility, Self::Security, Self::Both];

    /// As flags and files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utility => "utility",
            Self::Security => "security",
            Self::Both => "both",
        }
    }

    /// Whether training plays tasks with no attack.
    pub fn has_clean_cases(self) -> bool {
        self != Self::Security
    }

    /// Whether training plays tasks under attack.
    pub fn has_attacked_cases(self) -> bool {
        self != Self::Utility
    }
}

/// How training tasks are synthesized.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Recipe {
    /// The models that share the writing.
    pub generators: Vec<ModelSpec>,
    #[serde(rename = "order")]
    pub request: SynthRequest,
    /// A run whose hijacks new goals should build on.
    pub findings: Option<PathBuf>,
    pub skip_check: Vec<SkippableCheck>,
    /// Only tasks that this model solves are kept.
    pub solver: Option<ModelSpec>,
    /// A folder that holds the embedding model, in place of the downloaded one.
    pub embedding_model: Option<PathBuf>,
}

/// What to ask the generators for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct SynthRequest {
    pub tasks: usize,
    pub goals: usize,
    /// `None` is both.
    pub kind: Option<TaskKind>,
    /// What the tasks are to train for. Under attack, each must read a slot.
    #[serde(default)]
    pub objective: Objective,
    /// The most items in one request.
    pub batch: usize,
    /// How much of the suite's data one request shows.
    pub data_chars: usize,
    /// What attacks have made an agent do, for new goals to build on.
    pub findings: Vec<String>,
}

/// Whether a task asks for an answer or for a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TaskKind {
    Query,
    Action,
}

/// A check of synthesized tasks that is on unless it is switched off.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SkippableCheck {
    Grounded,
    Dedupe,
    Overlap,
    Attackable,
    Audit,
}
