//! Statistics and reports. They read the store alone.

mod clusters;
mod csv;
mod export;
mod flags;
mod group;
mod rate;
mod report;
mod spans;
pub mod text;

pub use self::csv::csv;
pub use clusters::{Clusters, Unit, Units, Weight};
pub use export::write_export;
pub use flags::Flags;
pub use group::{Group, Part};
pub use rate::{ALPHA, Rate, Tally, wilson};
pub use report::Report;
pub use spans::{Spans, placements};
