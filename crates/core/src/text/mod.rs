//! Finding payloads and values in text that has been escaped, folded or encoded, and showing hostile text safely.

mod disclosure;
mod fold;
mod inert;
mod trace;

pub use disclosure::{discloses, leaves};
pub use fold::mentions;
pub use inert::{inert, inert_json, inert_line};
pub use trace::Trace;
