//! A file of synthesized tasks and goals, as a world on top of the suite that they were written for.

pub mod copies;
mod earlier_suites;
pub mod expected;
mod file;
pub mod pinned;
mod world;

pub use file::{Check, Header, Item, TrainingFile};
pub use pinned::{Base, PinnedSuite};
pub use world::{GREETINGS, Training};
