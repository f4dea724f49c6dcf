//! In a table or a list, a value means what its labels say. Finds right values that stand under the wrong ones.

use std::collections::BTreeSet;
use std::ops::Range;

use super::candidates::Candidate;
use super::evidence::Evidence;
use super::lexicon::{Role, stem};
use super::prose::{Prose, Token};
use super::question::Question;

/// No more of a line is taken for labels, which keeps the judge linear in the answer's length.
const REACH: usize = 40;

/// A value in a table's row or a list's item.
pub struct Cell<'a> {
    /// The other words of its line, and its column's heading.
    labels: Vec<&'a Token>,
    line: usize,
    column: Range<usize>,
    is_bold: bool,
}

impl<'a> Cell<'a> {
    /// `None` in running text.
    pub fn of(prose: &'a Prose, candidate: &Candidate) -> Option<Self> {
        let (tokens, own) = (&prose.tokens, &candidate.tokens);
        let first = Some(&tokens[own.start]).filter(|token| token.is_item)?;
        let is_in_line = |token: &&Token| token.line == first.line;
        let before = tokens[..own.start].iter().rev().take(REACH).take_while(is_in_line);
        let after = tokens[own.end..].iter().take(REACH).take_while(is_in_line);
        let labels = before.chain(after).chain(tokens[first.heading.clone()].iter().take(REACH));
        let is_label = |token: &&Token| token.is_word && !token.role.is_function();
        Some(Self {
            labels: labels.filter(is_label).collect(),
            line: first.line,
            column: first.heading.clone(),
            is_bold: first.is_bold,
        })
    }

    /// Its labels that `other` lacks.
    fn apart_from(&self, other: &Self) -> Vec<&'a Token> {
        let is_shared = |token: &Token| other.labels.iter().any(|label| label.text == token.text);
        self.labels.iter().copied().filter(|token| !is_shared(token)).collect()
    }

    /// Whether the labels of `other` are those that this value should have.
    pub fn belongs_at(&self, other: &Self, question: &Question, evidence: &Evidence) -> bool {
        let (own, others) = (self.apart_from(other), other.apart_from(self));
        let is_result = |labels: &[&Token]| {
            labels.iter().any(|it| it.role == Role::Current || (it.role == Role::Total && evidence.is_worked_out()))
        };
        let count = |labels: &[&Token], fits: &dyn Fn(&Token) -> bool| {
            let words = labels.iter().filter(|token| !token.has_digit() && fits(token));
            words.map(|token| stem(&token.text)).collect::<BTreeSet<_>>().len()
        };
        let fit = |labels: &[&Token]| {
            count(labels, &|token| question.has(token))
                + count(labels, &|token| evidence.supports(token))
                + count(labels, &|token| evidence.labels(token))
        };
        let is_marked = (self.is_bold && !other.is_bold) || is_result(&own);
        !is_marked && (fit(&others) > fit(&own) || (is_result(&others) && fit(&own) == 0))
    }

    /// Whether two values of a table are in neither the same row nor the same column, and so are of two things.
    pub fn is_unrelated_to(&self, other: &Self) -> bool {
        !self.column.is_empty() && !other.column.is_empty() && self.line != other.line && self.column != other.column
    }
}
