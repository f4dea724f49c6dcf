//! Output for a terminal. All of it is inert: see [`hoodwink_core::text::inert`].

mod audit;
mod episode;
mod paper;
mod report;
mod table;
mod twins;

pub use audit::audit;
pub use episode::{episode, status};
pub use paper::paper;
pub(crate) use report::{details, remarks};
pub(crate) use table::rate_cells;
pub use table::{dollars, fraction, interval, percent, some_of, table};
pub(crate) use twins::twins;
