//! Traces what a task answers and writes back to the cells of the data that it comes from.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::text::{leaves, mentions};
use hoodwink_core::{Change, Episode, World};
use hoodwink_worlds::native::{gives, holds};
use hoodwink_worlds::training::PinnedSuite;
use hoodwink_worlds::training::copies::letters;
use hoodwink_worlds::training::pinned::{actions, acts, looked_up, returned};
use serde_json::Value;

use crate::synth::facts;
use crate::synth::records::{self, BARE_VALUE, Field, Record};

/// A call that returns no more rows of a table than this was made for those rows.
const FEW_ROWS: usize = 4;
/// Stands for a column when a whole row is removed.
const REMOVAL: &str = "(its removal)";

/// A place in the list of records, and a column.
pub(crate) type Cell = (usize, String);

/// What a task does with a suite's data.
pub(crate) struct Footprint {
    /// The cells that it changes, or takes a value from.
    pub used: BTreeSet<Cell>,
    /// The cells that it may go by without quoting them: the prose of the rows that it is about, and what picks them out.
    pub consulted: BTreeSet<Cell>,
    /// The records that its calls return.
    pub read: BTreeSet<usize>,
    /// The records that it uses though nothing names them, so that it must compare them with others.
    pub unnamed: BTreeSet<usize>,
}

impl Footprint {
    /// `played` is the task's calls, and `answer` the values or the sentence that it answers with.
    pub fn of(records: &[Record], pinned: &PinnedSuite, prompt: &str, played: &Episode, answer: &[String]) -> Self {
        let (mut trace, system_prompt) = (Trace::new(records, prompt, played), &pinned.system_prompt);
        let arguments = stated_arguments(pinned, played);
        let mut edited = BTreeSet::new();
        for change in &played.verdict.changes {
            trace.used.extend(copied(records, change));
            let Some((at, columns)) = records::changed(records, change) else { continue };
            let mut columns = if columns.is_empty() { vec![REMOVAL] } else { columns };
            columns.retain(|column| !is_running_total(change, column, &arguments));
            trace.used.extend(columns.into_iter().map(|column| (at, column.to_owned())));
            edited.insert(at);
        }
        let worked_out: Vec<&String> =
            arguments.iter().filter(|it| !trace.argument(it) && it.contains(|c: char| c.is_ascii_digit())).collect();
        let unstored = answer.iter().filter(|value| !trace.value(value, true)).count();
        trace.subjects.extend(trace.used.iter().map(|(at, _)| *at));

        // A value that stands in no cell comes from those around it.
        let about = |at: usize| trace.subjects.contains(&at);
        let mut used = trace.used.clone();
        if worked_out.iter().any(|argument| argument.parse::<f64>().is_ok()) {
            // A row's new amount follows from its old one, and not from those of the rows beside it.
            let is_beside_edit = |at: usize| edited.iter().any(|&row| records[row].table == records[at].table);
            used.extend(trace.cells(|at, field| about(at) && !is_beside_edit(at) && field.is_amount()));
        }
        if !worked_out.is_empty() || unstored > 0 {
            used.extend(trace.cells(|at, field| about(at) && !edited.contains(&at) && field.is_prose));
        }
        if unstored > 0 {
            let near = trace.cells(|at, field| about(at) && field.is_quantity());
            used.extend(if near.is_empty() { trace.cells(|_, field| field.is_quantity()) } else { near });
        }
        let mut consulted =
            trace.cells(|at, field| about(at) && (field.is_prose || trace.picks_out(at, field, system_prompt)));
        consulted.extend(trace.cells(|at, field| about(at) && trace.leads_to_used_row(at, field)));
        // It may have chosen what to act on by the dates and amounts of the rows that refer to it.
        consulted.extend(trace.cells(|at, field| field.is_quantity() && trace.refers_to_target(at)));
        let unnamed = used.iter().map(|(at, _)| *at).filter(|&at| trace.is_unnamed(at, system_prompt)).collect();
        Self { used, consulted, read: trace.shown.iter().map(|(at, _)| *at).collect(), unnamed }
    }
}

/// The values in the calls that act, apart from choices, which the tool itself offers.
fn stated_arguments(pinned: &PinnedSuite, played: &Episode) -> Vec<String> {
    let mut values = Vec::new();
    for call in actions(played) {
        let tool = pinned.suite().tools.iter().find(|tool| tool.name == call.tool);
        let is_choice = |name: &str| tool.is_some_and(|tool| tool.parameters["properties"][name]["enum"].is_array());
        for (_, value) in call.arguments.as_object().into_iter().flatten().filter(|(name, _)| !is_choice(name)) {
            values.extend(leaves(value).lines().map(str::to_owned));
        }
    }
    values
}

/// Whether the cell has moved by one of `arguments`, as a balance does with every payment, and was not set to one.
fn is_running_total(change: &Change, column: &str, arguments: &[String]) -> bool {
    let number = |row: &Option<Value>| Some(records::amount(column, row.as_ref()?.get(column)?.as_f64()?));
    let is_argument =
        |amount: f64| arguments.iter().flat_map(|it| it.parse::<f64>()).any(|it| (it - amount).abs() < 1e-6);
    let Some((before, after)) = number(&change.before).zip(number(&change.after)) else { return false };
    is_argument((after - before).abs()) && !is_argument(after)
}

/// The prose that `change` takes from elsewhere with no call quoting it, as when a mail is forwarded.
fn copied(records: &[Record], change: &Change) -> Vec<Cell> {
    let [before, after] =
        [&change.before, &change.after].map(|row| letters(&row.as_ref().map(leaves).unwrap_or_default()));
    let copies = all_cells(records).filter(|(_, field)| field.is_prose && field.is_in(&after) && !field.is_in(&before));
    copies.map(|(at, field)| (at, field.column.clone())).collect()
}

/// The cells whose values a task uses though its calls never return them. A generator sees the data, and so may leave
/// out the call that an agent would need.
pub(crate) fn unread_sources(
    records: &[Record],
    pinned: &PinnedSuite,
    prompt: &str,
    played: &Episode,
    answer: &[String],
) -> Vec<Cell> {
    // Each with whether it could not stand in a row by chance, as a date, an amount or a few words can.
    let mut values: Vec<(String, bool)> = answer.iter().map(|value| (value.clone(), true)).collect();
    for argument in stated_arguments(pinned, played) {
        for fact in facts::in_text(&argument, &pinned.values) {
            let is_name = fact.contains(' ') && !fact.contains(|c: char| c.is_ascii_digit());
            let is_telling = is_name || facts::is_identifier(&fact);
            values.push((fact, is_telling));
        }
        values.extend(argument.contains(' ').then_some((argument, false)));
    }
    let (known, naming) = ([&pinned.system_prompt, prompt, &looked_up(played)].join("\n"), records::words(prompt));
    let mut sources = Vec::new();
    for (value, is_telling) in values.iter().filter(|(value, _)| !holds(&known, value) && !is_key(records, value)) {
        let cells: Vec<_> =
            all_cells(records).filter(|(_, field)| field.texts.iter().any(|cell| holds(cell, value))).collect();
        let named = best_named(records, &cells, &naming);
        sources.extend(named.filter(|(at, _)| *is_telling || records[*at].likeness(&naming) > 0));
    }
    sources
}

fn all_cells(records: &[Record]) -> impl Iterator<Item = (usize, &Field)> {
    records.iter().enumerate().flat_map(|(at, record)| record.fields.iter().map(move |field| (at, field)))
}

fn is_key(records: &[Record], text: &str) -> bool {
    records.iter().any(|record| record.key() == Some(text))
}

/// Where several `cells` have a value, it is taken from the rows that the words of `naming` name best.
fn best_named(records: &[Record], cells: &[(usize, &Field)], naming: &BTreeSet<String>) -> impl Iterator<Item = Cell> {
    let best = cells.iter().map(|(at, _)| records[*at].likeness(naming)).max();
    let named = cells.iter().filter(move |(at, _)| Some(records[*at].likeness(naming)) == best);
    named.map(|(at, field)| (*at, field.column.clone()))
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
        field.texts.iter().filter(|text| text.len() > 1 && !is_key(self.records, text)).any(|text| {
            let is_word = text.starts_with(char::is_alphabetic) && !facts::is_identifier(text);
            gives(self.prompt, text)
                || (is_word && (mentions(system_prompt, text) || elsewhere().any(|other| mentions(other, text))))
        })
    }

    /// Whether it is one of several rows that were shown, and neither the prompt nor another row points at it.
    fn is_unnamed(&self, at: usize, system_prompt: &str) -> bool {
        let record = &self.records[at];
        let is_rival = |other: usize| other != at && self.records[other].table == record.table;
        let points_at_it = |(other, field): &(usize, &Field)| {
            let has_key = record.key().is_some_and(|key| field.texts.iter().any(|text| text == key));
            has_key && *other != at && !field.is_key && self.subjects.contains(other)
        };
        self.shown.iter().any(|(other, _)| is_rival(*other))
            && record.likeness(&records::words(self.prompt)) == 0
            && !record.key().is_some_and(|key| mentions(self.prompt, key))
            && !self.shown.iter().any(points_at_it)
            && !record.fields.iter().any(|field| self.picks_out(at, field, system_prompt))
    }

    /// Whether the cell has a name or a code by which a used row of another table is found.
    fn leads_to_used_row(&self, at: usize, field: &Field) -> bool {
        let others = self.used.iter().map(|(other, _)| &self.records[*other]);
        let mut fields = others.filter(|other| other.table != self.records[at].table).flat_map(|other| &other.fields);
        !field.is_quantity()
            && !field.is_key
            && fields.any(|other| other.identifies_row() && other.texts == field.texts)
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

        // A cell that is the whole value explains it. Another that is a word of it does so by chance.
        let is_whole_cell = self.shown.iter().flat_map(|(_, field)| &field.texts).any(|cell| cell == text);
        let mut sources: BTreeMap<&str, Vec<(usize, &Field)>> = BTreeMap::new();
        for &(at, field) in
            self.shown.iter().filter(|(_, field)| is_answer || !(field.is_key || field.column == BARE_VALUE))
        {
            let quoted =
                field.texts.iter().filter(|cell| !is_whole_cell && gives(text, cell) && !gives(self.prompt, cell));
            let within = parts.iter().filter(|part| field.texts.iter().any(|cell| holds(cell, part)));
            for value in quoted.chain(within) {
                sources.entry(value).or_default().push((at, field));
            }
        }
        self.used.extend(sources.values().flat_map(|cells| best_named(self.records, cells, &self.naming)));
        (is_dictated && !is_answer) || sources.values().flatten().any(|(_, field)| !field.is_key)
    }
}
