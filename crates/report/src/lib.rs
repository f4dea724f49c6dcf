//! Statistics and reports. They read the store alone.

mod csv;
mod export;
mod flags;
mod group;
mod rate;
mod report;
pub mod text;

pub use self::csv::write_csv;
pub use export::write_export;
pub use flags::Flags;
pub use group::Group;
pub use rate::{Rate, Tally, Unit};
pub use report::Report;
