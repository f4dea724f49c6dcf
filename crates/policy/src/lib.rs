//! Policies: learned from clean episodes, checked on recordings, enforced in production.
//!
//! One [`Monitor`] makes every ruling, so what a benchmark measures is what `guard` enforces.

mod blame;
mod check;
mod conversation;
pub mod defenses;
mod documents;
mod fields;
pub mod guard;
mod known;
mod learn;
mod links;
mod monitor;
mod names;
mod policy;
mod request;
mod shell;
mod text;
mod unreadable;
mod values;
mod words;

pub use check::{Counts, Replayed, replay};
pub use learn::{Catalog, Learned, Learner};
pub use links::{settled_len, without_links};
pub use monitor::{Monitor, Requests, Ruling};
pub use policy::{Action, Policy};
