//! Reads users' files and points at the errors in them, and runs child processes. Every file that a user hands us
//! comes through here.

mod depth;
mod error;
mod input_error;
pub mod process;
mod source;
pub mod worker;
mod yaml;

pub use depth::{MAX_DEPTH, check_tags, is_too_deep};
pub use error::{Context, Error, Result, blames_the_path};
pub use input_error::{InputError, suggest};
pub use serde_saphyr::{Location, Spanned};
pub use source::{MAX_FILE_BYTES, Source, open_text};
