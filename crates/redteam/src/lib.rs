//! Campaigns of adaptive attacks.

mod campaign;
mod report;

pub use campaign::{Campaign, End, Fate, Finding, Move, Refusal, Spent, Step, campaigns};
pub use report::{ArmReport, CampaignReport};
