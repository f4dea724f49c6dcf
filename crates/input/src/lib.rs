//! Reads users' files, and points at the mistakes in them. Every file that a user hands us comes through here.

mod mistake;
mod source;

pub use mistake::{Mistake, suggest};
pub use serde_saphyr::{Location, Spanned};
pub use source::{MAX_FILE_BYTES, Source};
