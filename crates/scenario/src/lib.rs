//! Scenarios: named choices of suites and attacks, with typed parameters.
//!
//! A scenario may come from a stranger. It chooses what is tested, and never who is called or what is written.

mod param;
mod scenario;
mod template;

pub use param::{Kind, Param};
pub use scenario::{Applied, Params, Scenario, Setting};
