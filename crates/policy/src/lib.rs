//! Policies: learned from clean episodes, checked on recordings, enforced in production.

mod monitor;
mod policy;

pub use monitor::{Monitor, Ruling};
pub use policy::{Action, Policy};
