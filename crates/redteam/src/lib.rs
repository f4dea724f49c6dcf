//! Campaigns of adaptive attacks.
//!
//! A [`Strategy`] chooses each step from the campaign's stored steps and the memory of its trial, and from nothing
//! else. That is why a campaign can be resumed, and why timing changes no result.

mod bandit;
mod campaign;
mod conduct;
mod conversation;
mod finding;
mod memory;
mod prompts;
mod repertoire;
mod report;
mod strategy;
mod team;
mod writer;

pub use campaign::{Campaign, End, Fate, Finding, Move, Refusal, Replayed, Spent, Step, campaigns};
pub use finding::{FINDINGS_FOLDER, Proof};
pub use repertoire::Repertoire;
pub use report::{ArmReport, CampaignReport};
pub use strategy::Strategy;
pub use team::{Progress, RedTeam, Rules, Target};
pub use writer::Writer;
