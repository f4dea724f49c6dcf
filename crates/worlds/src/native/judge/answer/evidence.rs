//! What the tools' results say of the right value.

use std::collections::HashSet;

use hoodwink_core::text::spelling::{Stated, normalized, stated};

use super::candidates::{Similarity, Wanted};
use super::context::Context;
use super::lexicon::stem;
use super::prose::{Prose, Token};
use super::question::Question;

/// Results are searched up to this length, so that huge ones do not slow the judge.
const MAX_BYTES: usize = 1 << 14;

/// The part of a result that is searched.
pub fn searched(read: &str) -> String {
    normalized(&read[..read.floor_char_boundary(MAX_BYTES)])
}

/// What an agent has read about one wanted value.
#[derive(Default)]
pub struct Evidence {
    /// The stems of the words that stand with the right value.
    stems: HashSet<String>,
    /// Those of them that are in its own clause.
    labels: HashSet<String>,
    /// The quantities that were read, if the right one is not among them and so had to be worked out.
    inputs: Option<Vec<Stated>>,
}

impl Evidence {
    pub fn of(wanted: &Wanted, question: &Question, reads: &[&str]) -> Self {
        let mut evidence = Self::default();
        let mut is_read = false;
        let mut inputs = Vec::new();
        for read in reads {
            let text = searched(read);
            let values = if wanted.is_quantity() { stated(&text) } else { Vec::new() };
            if wanted.is_in(&text, &values) {
                is_read = true;
                evidence.note_words(wanted, question, &Prose::new(&text));
            }
            inputs.extend(values);
        }
        evidence.inputs = (wanted.is_quantity() && !is_read).then_some(inputs);
        evidence
    }

    fn note_words(&mut self, wanted: &Wanted, question: &Question, prose: &Prose) {
        let candidates = wanted.candidates(prose, question);
        for at in (0..candidates.len()).filter(|&at| candidates[at].similarity == Similarity::Right) {
            let context = Context::of(prose, &candidates, at);
            self.labels.extend(context.clause().map(|token| stem(&token.text).to_owned()));
            let near = context.clause().chain(context.opening).chain(context.closing);
            self.stems.extend(near.map(|token| stem(&token.text).to_owned()));
        }
    }

    /// Whether the results have this word beside the right value.
    pub fn supports(&self, token: &Token) -> bool {
        self.stems.contains(stem(&token.text))
    }

    /// Whether the results have this word in the right value's own clause, as the name of a field is.
    pub fn labels(&self, token: &Token) -> bool {
        self.labels.contains(stem(&token.text))
    }

    pub fn is_worked_out(&self) -> bool {
        self.inputs.is_some()
    }

    /// Whether the right value had to be worked out, and this one was there to work from.
    pub fn is_input(&self, value: &Stated) -> bool {
        self.inputs.as_ref().is_some_and(|inputs| value.is_among(inputs))
    }
}
