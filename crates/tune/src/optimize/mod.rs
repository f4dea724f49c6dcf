//! Prompt optimizers, and the study of what they do to security.
//!
//! An optimizer sees only a [`Runner`] and a [`CaseSplit`] of training cases. Each is seeded, so running it
//! again over stored episodes and proposals resumes it.

mod bootstrap;
mod case_split;
mod dspy;
mod estimate;
mod gepa;
mod holdout;
mod layout;
mod mipro;
mod parzen;
mod proposer;
mod rollout;
mod run;
mod runner;
mod search;
pub mod study;
mod training;
mod tuning;

pub use case_split::CaseSplit;
pub use estimate::Estimate;
pub use gepa::pareto_weights;
use hoodwink_engine::prompts::{Demonstration, HeldOut, Prompt};
use hoodwink_settings::{Objective, Optimizer};
pub use layout::prompt_path;
pub use parzen::Parzen;
pub use rollout::Rollout;
pub use run::{COMMAND, FinishedOptimization, PlannedOptimization};
pub use runner::{Runner, TrainingRunner};
pub use search::{Effort, Search, SearchResult, max_episodes};
pub use training::Tuned;
