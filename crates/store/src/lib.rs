//! A run's folder: one SQLite file with its settings, its episodes and every paid model call.

mod ledger;
mod records;
mod store;
mod summary;

pub use ledger::Spending;
pub use store::{Header, Store};
pub use summary::{EarlierVerdict, Summary};
