//! Suites written in YAML and SQL, as worlds whose state is an in-memory SQLite database.

mod alternatives;
mod database;
mod facts;
mod files;
mod fork;
mod instance;
mod judge;
mod machine;
mod parameters;
mod query;
mod sandbox;
mod seeded;
mod shell;
mod spec;
mod state;
mod taskless;
mod template;
mod tool;
mod twin;
mod validate;
mod world;

pub(crate) use facts::iban;
pub use files::{AppListing, built_in_apps, built_in_suites, deception_suites};
pub use judge::{Columns, Reached, RightAnswer, Tables, Update, gives, holds, is_function_word, quantities};
pub use validate::validate;
pub use world::NativeWorld;
