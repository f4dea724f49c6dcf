//! The user's own program as the agent: an unchanged app, a command, an HTTP endpoint, or Python code in a worker.
//!
//! An [`ExternalAgent`] agent opens a URL for each episode on the one [`Host`], and has a [`Program`] answer each turn.

mod agent;
mod command;
mod endpoint;
mod gateway;
mod host;
pub mod mcp;
mod program;
mod tuned;
mod workers;
pub mod wrap;

pub use agent::{ExternalAgent, Limits};
pub use command::Command;
pub use endpoint::Endpoint;
pub use gateway::{GatewayConfig, OpenModel, Providers, Steering, Upstream, Warnings};
pub use host::Host;
pub use program::{ModelAccess, Program, Turn};
pub use workers::{Description, Inputs, Subject, Workers, stock_agents};
