//! A run's report, for a terminal and as HTML, Markdown, JUnit and SARIF.

mod answer;
mod arm_summary;
mod browse;
mod campaigns;
mod charts;
mod commands;
mod harm;
mod heat;
mod html;
mod index;
mod junit;
mod link;
mod location;
mod markdown;
mod owasp;
mod report_data;
mod sarif;
mod scope;
mod table;
mod tables;
mod terminal;
mod view;
mod words;

pub use campaigns::{write_attempts, write_campaigns};
pub use commands::PLAYABLE;
pub use html::MAX_TRANSCRIPTS;
pub use report_data::{AuditFile, ReportData, ReportOptions};
pub use view::{Command, EntryView, EpisodeView};

/// The colours, the plain elements and the transcript, for the report and the web UI alike.
pub const STYLE: &str = include_str!("../../assets/base.css");
/// Draws an [`EpisodeView`].
pub const SCRIPT: &str = include_str!("../../assets/episode.js");
