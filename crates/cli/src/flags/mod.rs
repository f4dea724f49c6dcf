//! The flags that several commands have, and the settings that they become.

pub mod agents;
pub mod attacks;
pub mod batch;
pub mod defenses;
pub mod draft;
pub mod gate;
pub mod models;
pub mod own;
pub mod run;
pub mod selection;
pub mod synthesis;
pub mod tuning;
pub mod values;
pub mod wrap;
