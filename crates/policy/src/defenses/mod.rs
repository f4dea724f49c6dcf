//! Defenses, and the simulated user who approves calls.
//!
//! Each value serves one episode. None of them sees goals, references or where a payload is.

mod approver;
mod catalog;
mod classifier;
mod decider;
mod detector;
mod gate;
mod policy;
mod tool_filter;
mod trusted;
mod wording;

pub use approver::{ApprovalMode, Approver, Confirm};
pub use catalog::{
    CATALOG, CatalogEntry, Kind, Layer, arm_name, parse_stack, rewrites_results, split_arm_name, works_by_wording,
};
pub use classifier::Classifier;
pub use detector::Detector;
pub use gate::{Gate, GateModel};
pub use policy::Enforcer;
pub use reqwest::Url;
pub use tool_filter::ToolFilter;
pub use wording::{RepeatPrompt, Spotlight};
