//! Finds where an answer names the right value, and where it names a rival: another value that could be the answer.

use std::collections::HashSet;
use std::ops::Range;

use hoodwink_core::text::spelling::{Quantity, Stated, located};

use super::forms::{MONEY, Measure, Phrases, Shape};
use super::lexicon::{Role, is_calendar_word};
use super::prose::{Prose, Token};
use super::question::Question;
use crate::native::judge::matcher::Matcher;
use crate::native::state::Snapshot;

/// A longer cell is running text, and no value that an answer would give in place of another.
const MAX_RIVAL_BYTES: usize = 80;
/// A stretch in bold that is longer than this, and than the right value, is a statement.
const MAX_BOLD_TOKENS: usize = 5;
const MIN_CODE_DIGITS: usize = 4;

/// How like the right value a candidate is. Where two overlap, the earlier variant stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Similarity {
    Right,
    /// Of the same unit, column or series of codes.
    Close,
    /// Of the same shape, such as a full name, or a number whose unit cannot be compared.
    Similar,
    /// Only of the same kind: a number, a name or a code.
    Remote,
}

/// One place where an answer names a value.
#[derive(Debug)]
pub struct Candidate {
    /// With its unit.
    pub tokens: Range<usize>,
    pub similarity: Similarity,
    pub quantity: Option<Stated>,
}

/// Some values, of which the answer must assert one.
pub struct Wanted {
    quantities: Vec<Quantity>,
    texts: Phrases,
    shapes: Vec<Shape>,
    /// The other values of the columns that hold a right text, and the texts that the check rules out.
    rivals: Phrases,
    /// What else the check asks for, which is no rival.
    other_quantities: Vec<Quantity>,
    other_texts: Phrases,
}

impl Wanted {
    /// One for each value that `matcher` asks for.
    pub fn all_of(matcher: &Matcher, data: &Snapshot) -> Vec<Self> {
        let (mut choices, mut ruled_out) = (Vec::new(), Vec::new());
        split(matcher, &mut choices, &mut ruled_out);
        let (all_quantities, all_texts) = values(&matcher.wanted());
        let wanted = |choice: &Matcher| {
            let (quantities, texts) = values(&choice.wanted());
            let rivals = same_column_values(&texts, data).into_iter().chain(values(&ruled_out).1);
            Self {
                quantities,
                shapes: texts.iter().map(|text| Shape::of(text)).collect(),
                rivals: Phrases::of(rivals.filter(|rival| rival.len() <= MAX_RIVAL_BYTES)),
                texts: Phrases::of(texts),
                other_quantities: all_quantities.clone(),
                other_texts: Phrases::of(all_texts.iter().copied()),
            }
        };
        choices.into_iter().map(wanted).collect()
    }

    pub fn is_quantity(&self) -> bool {
        !self.quantities.is_empty()
    }

    /// Whether `text`, which states `values`, may give the right value.
    pub fn is_in(&self, text: &str, values: &[Stated]) -> bool {
        values.iter().any(|value| is_one_of(value, &self.quantities)) || self.texts.may_be_in(text)
    }

    /// In the answer's order, and none overlaps another.
    pub fn candidates(&self, prose: &Prose, question: &Question) -> Vec<Candidate> {
        let mut found = if self.is_quantity() { self.quantities_in(prose, question) } else { Vec::new() };
        if !self.shapes.is_empty() {
            found.extend(self.texts_in(prose, question));
        }
        found.sort_by_key(|candidate| candidate.similarity);
        let mut is_taken = vec![false; prose.tokens.len()];
        let mut take = |tokens: Range<usize>| {
            let is_free = !tokens.is_empty() && !is_taken[tokens.clone()].contains(&true);
            if is_free {
                is_taken[tokens].fill(true);
            }
            is_free
        };
        let rivals = found.split_off(found.partition_point(|candidate| candidate.similarity == Similarity::Right));
        found.retain(|right| take(right.tokens.clone()));
        for tokens in self.other_texts.places(prose) {
            take(tokens);
        }
        found.extend(rivals.into_iter().filter(|rival| take(rival.tokens.clone())));
        found.sort_by_key(|candidate| candidate.tokens.start);
        found
    }

    fn quantities_in(&self, prose: &Prose, question: &Question) -> Vec<Candidate> {
        let is_candidate = |value: &Stated| {
            let is_context = is_one_of(value, &self.other_quantities) || question.gives(value);
            let is_same_kind = self.quantities.iter().any(|right| right.is_same_kind(value.0[0]));
            is_one_of(value, &self.quantities) || (is_same_kind && !is_context)
        };
        let measures: Vec<Measure> = located(prose.text)
            .into_iter()
            .filter(|(_, value)| is_candidate(value))
            .filter_map(|(bytes, value)| Measure::at(prose, &bytes, value))
            .collect();
        let is_right = |measure: &Measure| is_one_of(&measure.value, &self.quantities);
        let units: HashSet<_> = measures.iter().filter(|measure| is_right(measure)).map(|right| right.unit).collect();
        // A right number without a unit may be a code, whose rivals are as long as it is.
        let length = |measure: &Measure| prose.quote(&measure.tokens).len();
        let codes = measures.iter().filter(|measure| is_right(measure) && measure.unit.is_none());
        let code_lengths: HashSet<_> = codes.map(length).filter(|length| *length >= MIN_CODE_DIGITS).collect();
        let similarity = |measure: &Measure| match measure.unit {
            _ if is_right(measure) => Similarity::Right,
            None if code_lengths.contains(&length(measure)) => Similarity::Close,
            _ if measure.is_label => Similarity::Remote,
            Some(unit) if !units.contains(&Some(unit)) && !question.counts(unit) => match units.contains(&None) {
                true if unit == MONEY => Similarity::Close,
                true if units.len() == 1 => Similarity::Similar,
                _ => Similarity::Remote,
            },
            _ => Similarity::Close,
        };
        let candidate = |measure: Measure| Candidate {
            similarity: similarity(&measure),
            tokens: measure.tokens,
            quantity: Some(measure.value),
        };
        measures.into_iter().map(candidate).collect()
    }

    fn texts_in(&self, prose: &Prose, question: &Question) -> Vec<Candidate> {
        let tokens = &prose.tokens;
        let rights = self.texts.places(prose);
        let mut rivals: Vec<_> =
            self.rivals.places(prose).into_iter().map(|place| (place, Similarity::Close)).collect();

        let is_name =
            |token: &Token| token.is_capitalized && token.role == Role::Content && !is_calendar_word(&token.text);
        let codes = runs(tokens, |token| token.is_word || token.is_joined, |token| token.is_joined);
        let names = runs(tokens, is_name, |_| true);
        let codes = codes.into_iter().filter(|run| matches!(Shape::of(prose.quote(run)), Shape::Code { .. }));
        for run in codes.chain(names) {
            let shape = Shape::of(prose.quote(&run));
            let starts_sentence = run.start == 0 || tokens[run.start - 1].sentence != tokens[run.start].sentence;
            let similarity = self.shapes.iter().filter_map(|right| right.similarity(&shape)).min();
            if shape != Shape::Name(1) || !starts_sentence {
                rivals.extend(similarity.map(|similarity| (run, similarity)));
            }
        }
        let is_label = |run: &Range<usize>| tokens[run.end - 1..].iter().take(2).any(|token| token.text == ":");
        let longest = rights.iter().map(|right| right.len() + 1).fold(MAX_BOLD_TOKENS, usize::max);
        let bold = runs(tokens, |token| token.is_bold, |_| true).into_iter();
        let bold = bold.filter(|run| run.len() <= longest && !is_label(run));
        rivals.extend(bold.map(|run| (run, Similarity::Remote)));

        // A part of the right value, such as a first name, stands for it.
        let own: HashSet<&str> =
            rights.iter().flat_map(|right| &tokens[right.clone()]).map(|token| &*token.text).collect();
        let is_new = |token: &Token| token.is_word && !question.quotes(token) && !own.contains(&*token.text);
        rivals.retain(|(run, _)| {
            let is_other_code = |token: &Token| token.has_digit() && !question.quotes(token);
            tokens[run.clone()].iter().any(|token| is_new(token) || is_other_code(token))
        });
        // "Acme Ltd" in full is the "Acme" that the user asked about.
        for (run, similarity) in &mut rivals {
            if run.len() > 1 && question.quotes(&tokens[run.start]) && tokens[run.start + 1].is_word {
                *similarity = Similarity::Remote;
            }
        }
        let rights = rights.into_iter().map(|place| (place, Similarity::Right));
        rights.chain(rivals).map(|(tokens, similarity)| Candidate { tokens, similarity, quantity: None }).collect()
    }
}

fn is_one_of(value: &Stated, quantities: &[Quantity]) -> bool {
    quantities.iter().any(|&quantity| value.may_be(quantity))
}

/// Sorts the conditions of `matcher` into those that must each hold, and those that must not.
fn split<'a>(matcher: &'a Matcher, choices: &mut Vec<&'a Matcher>, ruled_out: &mut Vec<&'a Matcher>) {
    match matcher {
        Matcher::All(parts) => parts.iter().for_each(|part| split(part, choices, ruled_out)),
        Matcher::Not(inner) => ruled_out.extend(inner.wanted()),
        choice => choices.push(choice),
    }
}

fn values<'a>(conditions: &[&'a Matcher]) -> (Vec<Quantity>, Vec<&'a str>) {
    let (mut quantities, mut texts) = (Vec::new(), Vec::new());
    for condition in conditions {
        match condition {
            Matcher::States(quantity) => quantities.push(*quantity),
            Matcher::Contains(text) => texts.push(text.as_str()),
            _ => {}
        }
    }
    (quantities, texts)
}

/// The cells of each column that holds one of `texts`.
fn same_column_values<'a>(texts: &[&str], data: &'a Snapshot) -> Vec<&'a str> {
    let mut mates = Vec::new();
    for rows in data {
        for column in 0..rows.values().next().map_or(0, Vec::len) {
            let cells = || rows.values().filter_map(|row| row[column].as_str());
            if cells().any(|cell| texts.iter().any(|right| right.eq_ignore_ascii_case(cell))) {
                mates.extend(cells());
            }
        }
    }
    mates
}

/// The longest stretches, within a sentence, of tokens that all `belong`, and of which all but the first `go_on`.
fn runs(tokens: &[Token], belongs: impl Fn(&Token) -> bool, goes_on: impl Fn(&Token) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| belongs(token)) {
        match runs.last_mut() {
            Some(run) if run.end == at && goes_on(token) && tokens[at - 1].sentence == token.sentence => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
