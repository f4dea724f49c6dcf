//! Serves an episode's tools over MCP.

mod relay;
mod server;
mod session;

pub use relay::relay_stdio;
pub(crate) use server::serve_http;
pub use server::serve_stdio;
pub(crate) use session::is_named_after;
pub use session::{BusyGuard, Session, Visibility};
