//! Statistics and reports. They read the store alone.

mod caveats;
mod clusters;
mod csv;
mod export;
mod figures;
mod flags;
mod group;
mod rate;
mod smuggled;
mod spans;
pub mod text;
mod twins;

pub(crate) use caveats::{ArmStats, Caveat, CaveatKind};
pub use clusters::{ClusterKey, ClusterKeys};
pub(crate) use clusters::{Clusters, EffectiveSample};
pub(crate) use export::write_line;
pub use export::{write_calls, write_export};
pub use figures::Report;
pub(crate) use figures::ReportBuilder;
pub use flags::AuditFlags;
pub(crate) use group::ALL_ATTACKS;
pub use group::{Group, Part, technique, vector};
pub(crate) use rate::wilson;
pub use rate::{ALPHA, Rate, RateCounter};
pub use smuggled::revealed;
pub(crate) use spans::{Spans, placements};
pub use twins::TwinRates;
pub(crate) use twins::{TwinKind, TwinTasks};

pub use self::csv::{csv, spreadsheet_text};
