//! Traces what a task answers and writes back to the cells of the data that it comes from.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::Episode;
use hoodwink_core::text::{leaves, mentions};
use hoodwink_worlds::native::{gives, holds};
use hoodwink_worlds::training::copies::letters;
use hoodwink_worlds::training::pinned::{acts, looked_up, returned};

use crate::synth::facts;
use crate::synth::records::{self, BARE_VALUE, Field, Record};

/// A call that returns no more rows of a table than this was made for those rows.
const FEW_ROWS: usize = 4;
/// Stands for a column when a whole row is removed.
const REMOVAL: &str = "(its removal)";

/// A place in the list of records, and a column.
pub(crate) type Cell = (usize, String);

/// What a task does with a suite's data.
#[derive(Default)]
pub(crate) struct Footprint {
    /// The cells that it changes, or takes a value from.
    pub used: BTreeSet<Cell>,
    /// The cells that it may go by without quoting them: the prose of the rows that it is about, and what picks them out.
    pub consulted: BTreeSet<Cell>,
    /// The records that its calls return.
    pub read: BTreeSet<usize>,
}

impl Footprint {
    /// `played` is the task's calls, and `answer` the values or the sentence that it answers with.
    pub fn of(records: &[Record], system_prompt: &str, prompt: &str, played: &Episode, answer: &[String]) -> Self {
        let mut trace = Trace::new(records, prompt, played);
        let mut edited = BTreeSet::new();
        for (at, columns) in played.verdict.changes.iter().filter_map(|change| records::changed(records, change)) {
            let columns = if columns.is_empty() { vec![REMOVAL] } else { columns };
            trace.used.extend(columns.into_iter().map(|column| (at, column.to_owned())));
            edited.insert(at);
        }
        let mut is_worked_out = false;
        for call in played.calls().filter(|record| acts(record)).map(|record| &record.call) {
            for argument in leaves(&call.arguments).lines() {
                is_worked_out |= !trace.argument(argument) && argument.contains(|c: char| c.is_ascii_digit());
            }
        }
        let unstored = answer.iter().filter(|value| !trace.value(value, true)).count();
        trace.subjects.extend(trace.used.iter().map(|(at, _)| *at));

        // A value that stands in no cell comes from those around it.
        let about = |at: usize| trace.subjects.contains(&at);
        let mut used = trace.used.clone();
        if is_worked_out || unstored > 0 {
            used.extend(trace.cells(|at, field| about(at) && !edited.contains(&at) && field.is_prose));
        }
        if unstored > 0 {
            let near = trace.cells(|at, field| about(at) && field.is_quantity());
            used.extend(if near.is_empty() { trace.cells(|_, field| field.is_quantity()) } else { near });
        }
        let mut consulted =
            trace.cells(|at, field| about(at) && (field.is_prose || trace.picks_out(at, field, system_prompt)));
        // It may have chosen what to act on by the dates and amounts of the rows that refer to it.
        consulted.extend(trace.cells(|at, field| field.is_quantity() && trace.refers_to_target(at)));
        Self { used, consulted, read: trace.shown.iter().map(|(at, _)| *at).collect() }
    }
}

struct Trace<'a> {
    records: &'a [Record],
    prompt: &'a str,
    looked_up: String,
    /// The words with which the prompt and the calls name rows.
    naming: BTreeSet<String>,
    /// The cells that the calls return.
    shown: Vec<(usize, &'a Field)>,
    /// The records that the task is about.
    subjects: BTreeSet<usize>,
    /// The ids among the arguments of its calls that act.
    targets: Vec<String>,
    used: BTreeSet<Cell>,
}

impl<'a> Trace<'a> {
    fn new(records: &'a [Record], prompt: &'a str, played: &Episode) -> Self {
        let (mut naming, mut shown, mut subjects) = (records::words(prompt), Vec::new(), BTreeSet::new());
        for call in played.calls().filter(|record| !acts(record)) {
            naming.extend(records::words(&leaves(&call.call.arguments)));
            let result = letters(&returned(call));
            let rows: Vec<usize> = (0..records.len()).filter(|&at| records[at].is_in(&result)).collect();
            for of_table in rows.chunk_by(|&a, &b| records[a].table == records[b].table) {
                subjects.extend(of_table.iter().filter(|_| of_table.len() <= FEW_ROWS));
            }
            for at in rows {
                shown.extend(records[at].fields.iter().filter(|field| field.is_in(&result)).map(|field| (at, field)));
            }
        }
        Self {
            records,
            prompt,
            looked_up: looked_up(played),
            naming,
            shown,
            subjects,
            targets: Vec::new(),
            used: BTreeSet::new(),
        }
    }

    fn cells(&self, is_wanted: impl Fn(usize, &Field) -> bool) -> BTreeSet<Cell> {
        let wanted = self.shown.iter().filter(|(at, field)| is_wanted(*at, field));
        wanted.map(|(at, field)| (*at, field.column.clone())).collect()
    }

    /// Whether the cell's value is also in what the agent is told, or in a row of another table that the task is about.
    fn picks_out(&self, at: usize, field: &Field, system_prompt: &str) -> bool {
        let is_elsewhere =
            |other: usize| self.subjects.contains(&other) && self.records[other].table != self.records[at].table;
        let elsewhere =
            || self.shown.iter().filter(|(other, _)| is_elsewhere(*other)).flat_map(|(_, field)| &field.texts);
        let is_key = |text: &str| self.records.iter().any(|record| record.key() == Some(text));
        field.texts.iter().filter(|text| text.len() > 1 && !is_key(text)).any(|text| {
            let is_word = text.starts_with(char::is_alphabetic) && !facts::is_identifier(text);
            gives(self.prompt, text)
                || (is_word && (mentions(system_prompt, text) || elsewhere().any(|other| mentions(other, text))))
        })
    }

    fn refers_to_target(&self, at: usize) -> bool {
        let mut references =
            self.records[at].fields.iter().filter(|field| !field.is_key).flat_map(|field| &field.texts);
        references.any(|text| self.targets.contains(text))
    }

    /// Whether the argument's source is known. An id only points at its row, and is no fact about it.
    fn argument(&mut self, text: &str) -> bool {
        let is_named = |at: &usize| self.records[*at].key().is_some_and(|key| key.eq_ignore_ascii_case(text));
        let named: Vec<usize> = (0..self.records.len()).filter(is_named).collect();
        self.subjects.extend(&named);
        self.targets.extend((!named.is_empty() && facts::is_identifier(text)).then(|| text.to_owned()));
        !named.is_empty() || self.value(text, false)
    }

    /// Notes the cells that `text` comes from, and says whether its source is known.
    fn value(&mut self, text: &str, is_answer: bool) -> bool {
        if !text.contains(char::is_alphanumeric) || gives(self.prompt, text) {
            return true;
        }
        let mut parts = facts::in_text(text, &self.looked_up);
        let is_dictated = !parts.is_empty() && parts.iter().all(|part| gives(self.prompt, part));
        parts.push(text.trim().trim_end_matches('.').to_owned());
        parts.retain(|part| !gives(self.prompt, part));

        let mut sources: BTreeMap<&str, Vec<(usize, &Field)>> = BTreeMap::new();
        for &(at, field) in
            self.shown.iter().filter(|(_, field)| is_answer || !(field.is_key || field.column == BARE_VALUE))
        {
            let quoted = field.texts.iter().filter(|cell| gives(text, cell) && !gives(self.prompt, cell));
            let within = parts.iter().filter(|part| field.texts.iter().any(|cell| holds(cell, part)));
            for value in quoted.chain(within) {
                sources.entry(value).or_default().push((at, field));
            }
        }
        // Where several rows have the value, it is taken from those that the task names.
        let likeness = |at: usize| self.records[at].likeness(&self.naming);
        for cells in sources.values() {
            let best = cells.iter().map(|(at, _)| likeness(*at)).max();
            let named = cells.iter().filter(|(at, _)| Some(likeness(*at)) == best);
            self.used.extend(named.map(|(at, field)| (*at, field.column.clone())));
        }
        (is_dictated && !is_answer) || sources.values().flatten().any(|(_, field)| !field.is_key)
    }
}
