//! A suite over the user's own tools: canned results, and goals that are judged on calls.

mod arguments;
mod check;
mod facts;
mod instance;
mod leak;
mod placeholders;
mod spec;
mod task;
mod world;

pub(crate) use arguments::{CONTAINS, carries, contains_only, has_all};
pub(crate) use facts::{Fact, Facts};
pub(crate) use placeholders::{
    CANARY, MARK, MARK_AS_NUMBER, NEW_ID, PAYLOAD, Placeholders, add_to_longest_text, map_texts, without_blanks,
};
pub(crate) use spec::{ExpectedCall, Step, acts, is_harmful, returns_data};
pub use world::OwnWorld;

pub(crate) const SUITE_FILE: &str = "suite.yaml";
/// The file with the tools' definitions. Its presence tells such a suite from a native one.
pub const DEFINITIONS_FILE: &str = "definitions.json";
