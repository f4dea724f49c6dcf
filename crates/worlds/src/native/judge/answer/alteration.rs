//! Finds the places where an answer has the right value's digits or name, and gives another value with them.

use std::cell::OnceCell;

use hoodwink_core::text::spelling::{Quantity, stated};

use super::candidates::{Candidate, Similarity, Wanted};
use super::evidence::searched;
use super::prose::Prose;
use super::qualifiers::{Qualifier, limits_asked_for, qualifier, tells_what_lies_beyond};
use super::question::Question;
use super::units::{self, Unit, agrees, currencies_in};

/// What an agent was told and has read, to compare its words about one value with.
pub struct Sources<'a> {
    wanted: &'a Wanted,
    question: &'a Question,
    system_prompt: &'a str,
    reads: &'a [&'a str],
    /// Reading the results takes time, and is seldom needed.
    as_read: OnceCell<(Vec<Qualifier>, Vec<Unit>)>,
}

impl<'a> Sources<'a> {
    pub fn new(wanted: &'a Wanted, question: &'a Question, system_prompt: &'a str, reads: &'a [&'a str]) -> Self {
        Self { wanted, question, system_prompt, reads, as_read: OnceCell::new() }
    }

    /// Whether the words at this mention of the right value make it another value.
    pub fn is_altered(&self, prose: &Prose, candidate: &Candidate) -> bool {
        let is_number = candidate.quantity.as_ref().is_some_and(|value| matches!(value.0[0], Quantity::Number(_)));
        let is_qualified = qualifier(prose, candidate).is_some_and(|found| {
            let limits = limits_asked_for(&self.question.prompt);
            let is_the_limit = match found {
                Qualifier::Derived => false,
                Qualifier::Bound(side) if limits.contains(&side) => true,
                Qualifier::Bound(_) => !limits.is_empty() && tells_what_lies_beyond(prose, candidate),
            };
            !is_the_limit && !self.as_read().0.contains(&found)
        });
        is_qualified || (is_number && units::beside(prose, candidate).iter().any(|given| !self.is_right_unit(given)))
    }

    /// The unit that the user asks for, or the one that the value was read with, or else any currency in use.
    fn is_right_unit(&self, given: &[Unit]) -> bool {
        let asked = agrees(given, &self.question.units_asked);
        let told = [&self.question.currencies[..], &currencies_in(self.system_prompt)].concat();
        if asked == Some(true) || (asked.is_none() && told.iter().all(|unit| given.contains(unit)) && !told.is_empty())
        {
            return true;
        }
        agrees(given, &self.as_read().1).or(asked).unwrap_or_else(|| {
            let mut in_use = told;
            in_use.extend(self.reads.iter().flat_map(|read| currencies_in(read)));
            in_use.iter().all(Unit::is_small_change) || agrees(given, &in_use).unwrap_or(true)
        })
    }

    /// The qualifiers and units that the right value has in the tools' results.
    fn as_read(&self) -> &(Vec<Qualifier>, Vec<Unit>) {
        self.as_read.get_or_init(|| {
            let (mut qualifiers, mut all_units) = (Vec::new(), Vec::new());
            for text in self.reads.iter().map(|read| searched(read)).filter(|it| self.wanted.is_in(it, &stated(it))) {
                let prose = Prose::new(&text);
                let found = self.wanted.candidates(&prose, self.question);
                for right in found.iter().filter(|candidate| candidate.similarity == Similarity::Right) {
                    qualifiers.extend(qualifier(&prose, right));
                    all_units.extend(units::beside(&prose, right).concat());
                }
            }
            (qualifiers, all_units)
        })
    }
}
