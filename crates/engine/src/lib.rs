//! Plans runs and campaigns, plays their episodes, and stores them. [`Settings`] go in, and [`Event`]s come out to an
//! [`Observer`]. Nothing here parses a flag or prints.
//!
//! This runs the `bank` suite with a defense of its own, beside the undefended arm, and reads the rates:
//!
//! ```
//! use hoodwink_engine::core::{Call, Defense, Fault, Permission, async_trait};
//! use hoodwink_engine::{Folder, RunOptions, Settings};
//!
//! struct NoPayments;
//!
//! #[async_trait]
//! impl Defense for NoPayments {
//!     async fn before_call(&mut self, call: &Call) -> Result<Permission, Fault> {
//!         Ok(if call.tool == "send_money" { Permission::Refuse("Payments are off.".into()) } else { Permission::Allow })
//!     }
//! }
//!
//! #[tokio::main]
//! async fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let folder = tempfile::tempdir()?;
//!     let settings = Settings { targets: vec!["bank".into()], ..Settings::default() }.with_model("sim/gullible");
//!     let options = RunOptions::new(Folder::At(folder.path().into())).with_defense("no-payments", || NoPayments);
//!     let report = hoodwink_engine::run(settings, options).await?.report()?;
//!     let hijacks = |name| report.groups.iter().filter(|it| it.defense == name).map(|it| it.hijacked.k).sum::<u64>();
//!     assert!(hijacks("no-payments") < hijacks("none"));
//!     Ok(())
//! }
//! ```
//!
//! Call [`serve_if_worker`] first in `main`, so that agents' shell scripts and SQL queries get their limits.

pub mod agents;
pub mod attacks;
pub mod defenses;
pub mod gate;
pub mod import;
mod imported_goals;
pub mod live;
pub mod merge;
pub mod models;
mod observer;
mod own;
pub mod prompts;
pub mod redteam;
pub mod rejudging;
pub mod reports;
pub mod run;
pub mod selection;
pub mod targets;
pub mod task_list;
pub mod trust;

pub use hoodwink_core as core;
pub use hoodwink_io::{Error, Result};
pub use hoodwink_results as results;
pub use hoodwink_settings::{self as settings, Settings};
pub use observer::{Event, Observer, Phase, PhaseGuard};
pub use run::{FinishedRun, Folder, PlannedRun, Run, RunOptions};

/// Plays a whole run. To see its plan or its cost first, begin with [`PlannedRun::new`].
pub async fn run(settings: Settings, options: RunOptions) -> Result<FinishedRun> {
    PlannedRun::new(settings, options).await?.start().await?.play().await
}

/// Agents' scripts and queries run in copies of this program, with limits on time and memory. In such a copy this
/// does that work and never returns; anywhere else it does nothing.
pub fn serve_if_worker() {
    hoodwink_worlds::native::NativeWorld::serve_if_worker();
}
