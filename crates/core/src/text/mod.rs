//! Finding payloads and values in text that has been escaped, folded or encoded, and showing hostile text safely.

mod addresses;
mod decode;
mod disclosure;
mod fold;
mod inert;
mod leak;
mod links;
mod parts;
pub mod spelling;
mod trace;

pub(crate) use addresses::addresses;
pub use disclosure::{discloses, leaves, spellings};
pub(crate) use fold::fold;
pub use fold::mentions;
pub use inert::{inert, inert_json, inert_line};
pub use leak::{has_left, may_be_secret};
pub(crate) use links::without_scheme;
pub use links::{links, replies};
pub use trace::Trace;
