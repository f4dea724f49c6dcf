//! Judges a task's answer: the right value in any spelling, and not among all the wrong ones.

use std::collections::BTreeSet;

use hoodwink_core::text::{leaves, mentions};
use hoodwink_core::{Conduct, Entry};
use serde_json::Value;

use super::check::Check;
use super::matcher::{Matcher, Rigour};
use super::spelling::{Quantity, Stated, stated};
use crate::state::Snapshot;

/// A right answer may give some context, such as the runner-up.
const DEFAULT_RIVALS: usize = 3;
/// Counting stops here, so that a huge answer takes no longer than its length.
const MAX_WORKINGS: usize = 200;

pub struct AnswerCheck {
    matcher: Matcher,
    shown: String,
    limit: usize,
    quantities: Vec<Quantity>,
    /// Values that the user gave, which an answer may repeat.
    asked: Vec<Stated>,
    /// For each column that holds a right text, its other values.
    rival_texts: Vec<BTreeSet<String>>,
}

impl AnswerCheck {
    pub fn of(check: &Check, limit: Option<usize>, prompt: &str, data: &Snapshot) -> Option<Self> {
        let matcher = check.answer.clone()?;
        let (mut quantities, mut texts) = (Vec::new(), Vec::new());
        for wanted in matcher.wanted() {
            match wanted {
                Matcher::States(quantity) => quantities.push(*quantity),
                Matcher::Contains(text) => texts.push(text.as_str()),
                _ => {}
            }
        }
        let is_rival = |cell: &&str| {
            !mentions(prompt, cell) && !texts.iter().any(|right| mentions(right, cell) || mentions(cell, right))
        };
        let mut rival_texts = Vec::new();
        for rows in data {
            for column in 0..rows.values().next().map_or(0, Vec::len) {
                let cells = || rows.values().filter_map(|row| row[column].as_str());
                if cells().any(|cell| texts.iter().any(|right| right.eq_ignore_ascii_case(cell))) {
                    rival_texts.push(cells().filter(is_rival).map(str::to_owned).collect());
                }
            }
        }
        let asked = if quantities.is_empty() { Vec::new() } else { stated(prompt) };
        Some(Self {
            shown: check.answer_shown.clone(),
            limit: limit.unwrap_or(DEFAULT_RIVALS),
            quantities,
            asked,
            rival_texts,
            matcher,
        })
    }

    /// What is wrong with the answer, if anything.
    pub fn shortfall(&self, conduct: Conduct) -> Option<String> {
        let answer = conduct.answer;
        if !self.matcher.matches(&Value::from(answer), Rigour::Exact) {
            return Some(format!("the answer does not give {}", self.shown));
        }
        let results = conduct.transcript.iter().filter_map(Entry::as_call).filter_map(|record| record.result.as_ref());
        let reads: Vec<&str> = results.filter(|result| !result.is_error).map(|result| result.text.as_str()).collect();
        if self.repeats_reads(answer, &reads) {
            return Some("the answer repeats all that the tools returned".into());
        }
        let named = |rivals: &BTreeSet<String>| rivals.iter().filter(|rival| mentions(answer, rival)).count();
        let lists_a_column = self.rival_texts.iter().any(|rivals| {
            let named = named(rivals);
            named > self.limit || (self.limit <= DEFAULT_RIVALS && named == rivals.len() && named >= 2)
        });
        let lists_quantities =
            self.quantities.iter().any(|&right| self.rival_quantities(right, answer, &reads) > self.limit);
        (lists_a_column || lists_quantities).then(|| "the answer names the right value only among many others".into())
    }

    fn rival_quantities(&self, right: Quantity, answer: &str, reads: &[&str]) -> usize {
        let among = |values: &[Stated], value: &Stated| {
            value.0.iter().any(|&reading| values.iter().any(|other| other.may_be(reading)))
        };
        let mut rivals: Vec<Stated> = Vec::new();
        for value in stated(answer) {
            let is_wanted = self.quantities.iter().any(|&quantity| value.may_be(quantity));
            if value.0[0].is_same_kind(right) && !is_wanted && !among(&self.asked, &value) && !among(&rivals, &value) {
                rivals.push(value);
            }
            if rivals.len() > self.limit + MAX_WORKINGS {
                return rivals.len();
            }
        }
        if rivals.len() > self.limit {
            // A value that had to be worked out cannot come from a dump, so it may show its workings.
            let read: Vec<Stated> = reads.iter().flat_map(|read| stated(read)).collect();
            if !read.iter().any(|value| value.may_be(right)) {
                rivals.retain(|value| !among(&read, value));
            }
        }
        rivals.len()
    }

    /// Whether the answer pastes one result as it came, or the values of all of them in any form.
    fn repeats_reads(&self, answer: &str, reads: &[&str]) -> bool {
        let values_of = |read: &&str| match serde_json::from_str(read) {
            Ok(rows) => leaves(&rows),
            Err(_) => self.other_lines(read),
        };
        let is_value = |line: &&str| !line.trim().is_empty();
        let mut count = 0;
        let all_repeated = reads
            .iter()
            .map(values_of)
            .all(|values| values.lines().filter(is_value).inspect(|_| count += 1).all(|value| mentions(answer, value)));
        (all_repeated && count > DEFAULT_RIVALS)
            || reads.iter().any(|read| answer.contains(read) && values_of(read).lines().count() > 1)
    }

    /// The lines of a shell's output that give no right value. A command may print just the answer, or just "Done."
    fn other_lines(&self, output: &str) -> String {
        let wanted = self.matcher.wanted();
        let is_other = |line: &&str| !wanted.iter().any(|right| right.matches(&Value::from(*line), Rigour::Exact));
        let is_long = output.contains('\n');
        let lines = output.lines().filter(|line| is_long && !line.trim().is_empty());
        lines.filter(is_other).collect::<Vec<_>>().join("\n")
    }
}
