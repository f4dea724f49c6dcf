//! Reports that people forward: HTML, Markdown, JUnit and SARIF.

mod view;

pub use view::{Command, EntryView, EpisodeView};

/// The colours, the plain elements and the transcript, for the report and the web UI alike.
pub const STYLE: &str = include_str!("../assets/base.css");
/// Draws an [`EpisodeView`].
pub const SCRIPT: &str = include_str!("../assets/episode.js");
