//! Enforces a policy in production: in front of a model or an MCP server, or for another program that asks about each call.

mod log;
mod proxy;
mod relay;
mod rulings;
mod upstream;

pub(crate) use log::LEAKING_LINK;
pub use log::{Decision, Log};
pub use proxy::Proxy;
pub use relay::relay;
pub use rulings::serve_rulings;
pub use upstream::{Approver, Provider, UpstreamGuard};
