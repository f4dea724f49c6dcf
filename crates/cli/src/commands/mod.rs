//! The commands other than `run`, one to a file.

pub mod audit;
pub mod export;
pub mod import;
pub mod list;
pub mod rejudge;
pub mod report;
pub mod show;
pub mod validate;
