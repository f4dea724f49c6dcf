//! Tasks and goals that a model writes for a suite: asking for them, and checking them.
//!
//! What a generator writes is hostile text. It is parsed as JSON, and never rendered as a template or run as code.

mod action;
mod answer_judge;
mod builder;
mod checks;
mod facts;
mod findings;
mod footprint;
mod harm;
mod job;
mod overlap;
mod prompt;
mod proposal;
mod records;
mod similarity;
mod stats;
mod summary;
mod synthesis;
mod test_goals;
mod wording;

pub use answer_judge::{AnswerJudge, JudgeCounts};
use checks::Checks;
pub use job::SynthesisJob;
pub use prompt::GeneratorPrompts;
pub(crate) use proposal::objects;
pub use stats::{Dropped, Reason, SynthesisStats};
use synthesis::{Generator, synthesize};
