//! The user's own tools as a world, the drafting of its suite, and the user's hooks around every call.
//!
//! A suite never names a program. Only [`RealTools`] reaches real tools, and only a flag makes one.

mod definition;
mod discover;
mod draft;
mod hooks;
mod openapi;
mod real;
mod suite;
mod traces;
mod worker;

pub use definition::{Definition, ToolList, read_definitions};
pub use discover::{Discovered, discover};
pub use draft::{Draft, Material, Part, STARTER, Update, read_prompts};
pub use hooks::Hooks;
pub use real::{Origin, RealTools};
pub use suite::{DEFINITIONS_FILE, OwnWorld};
pub use traces::Traces;

type Fields = serde_json::Map<String, serde_json::Value>;
