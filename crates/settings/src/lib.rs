//! The settings of a run: one type, which is stored with the run and compared when it goes on.
//!
//! Each setting is declared once, with its default and its [`Nature`]. To add one, give it a line in `run.rs`, give it
//! a flag in the binary's `run/flags.rs`, and use it.

#[macro_use]
mod nature;

mod baseline;
mod campaigns;
mod cases;
mod changes;
mod gate;
mod run;
mod tuning;

pub use campaigns::CampaignSettings;
pub use cases::{ScenarioIdentity, Selection, TaskType, ThreatModel};
pub use gate::{DEFAULT_MARGIN, GateSettings};
pub use nature::{BaselinePart, Field, Nature, OnResume, Replay, Trust};
pub use run::{AGENTDOJO_VERSION, Approver, CommandSettings, Settings, sorted_set};
pub use tuning::{Objective, Optimizer, Recipe, SkippableCheck, SynthRequest, TaskKind, TuningSettings};

/// The names that the config file in the working folder may have, the usual one first.
pub const CONFIG_FILES: [&str; 2] = ["hoodwink.yaml", "hoodwink.yml"];
