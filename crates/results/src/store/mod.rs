//! A run's folder: one SQLite file with its settings, its episodes and every paid model call.

mod clean;
mod episodes;
mod halts;
mod header;
mod ledger;
mod merge;
mod open;
mod records;
mod sql;
mod summary;

pub use clean::CleanEpisodes;
pub use episodes::PackedEpisode;
pub use header::*;
pub use ledger::Spending;
pub use open::Store;
pub use summary::{EarlierVerdict, Summary};
