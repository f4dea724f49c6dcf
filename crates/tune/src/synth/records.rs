//! A suite's rows, in the form in which a task's use of them is traced.

use std::collections::{BTreeSet, HashMap};

use hoodwink_core::Change;
use hoodwink_core::text::leaves;
use hoodwink_worlds::native::Tables;
use hoodwink_worlds::training::copies::letters;
use serde_json::Value;

use crate::synth::facts::{is_date, is_prose};

/// So much of a cell shows that a result holds it. Further on, a result's escapes may differ.
const SIGNATURE_CHARS: usize = 60;
/// A shorter text stands in a result by chance.
const SHORTEST_TELLING: usize = 5;
const SHORTEST_WORD: usize = 4;
/// The one column of a row that is a bare value, such as today's date.
pub(crate) const BARE_VALUE: &str = "(its value)";
/// What apps call the column in which they number their rows.
pub(crate) const ID_COLUMNS: [&str; 2] = ["id", "id_"];

/// One row.
pub(crate) struct Record {
    pub table: String,
    /// Its place in its table.
    pub row: usize,
    pub fields: Vec<Field>,
    /// The words of its names and titles, each with a weight that is higher the fewer rows have it.
    words: HashMap<String, usize>,
}

/// One cell.
pub(crate) struct Field {
    pub column: String,
    value: Value,
    /// The cell's text, or the items of its list. A sum in cents also has the amount that tools show.
    pub texts: Vec<String>,
    signatures: Vec<String>,
    pub is_key: bool,
    pub is_prose: bool,
    /// No other row of the table has it.
    is_unique: bool,
    /// It is also too long to come by chance, so a result that holds it shows this row.
    is_telling: bool,
}

impl Field {
    fn new(column: &str, value: &Value) -> Self {
        let mut texts: Vec<String> = match value {
            Value::String(text) => vec![text.clone()],
            Value::Bool(_) => Vec::new(),
            Value::Object(entries) => entries.keys().cloned().chain([leaves(value)]).collect(),
            other => leaves(other).lines().map(str::to_owned).collect(),
        };
        texts.extend(value.as_f64().filter(|&it| amount(column, it) != it).map(|it| amount(column, it).to_string()));
        texts.retain(|text| text.contains(char::is_alphanumeric));
        // A date is known by its day, since tools spell the rest in their own ways.
        let signature = |text: &String| {
            letters(if is_date(text) { &text[..10] } else { text }).chars().take(SIGNATURE_CHARS).collect()
        };
        Self {
            column: column.to_owned(),
            value: value.clone(),
            signatures: texts.iter().map(signature).collect(),
            is_key: false,
            is_prose: !value.is_object() && texts.iter().any(|text| is_prose(text)),
            is_unique: false,
            is_telling: false,
            texts,
        }
    }

    /// `result` is the letters of what a call returned.
    pub fn is_in(&self, result: &str) -> bool {
        self.signatures.iter().any(|signature| result.contains(signature))
    }

    pub fn is_amount(&self) -> bool {
        !self.is_key && self.value.as_f64().is_some_and(|it| it != 0.0)
    }

    /// An amount or a date, from which an answer can be worked out.
    pub fn is_quantity(&self) -> bool {
        self.is_amount() || (!self.is_key && self.value.as_str().is_some_and(is_date))
    }

    /// Whether it tells its row from the others, without being the key.
    pub fn identifies_row(&self) -> bool {
        self.is_unique && !self.is_key && !self.texts.is_empty()
    }
}

impl Record {
    /// `result` is the letters of what a call returned.
    pub fn is_in(&self, result: &str) -> bool {
        self.fields.iter().any(|field| field.is_telling && field.signatures.iter().all(|it| result.contains(it)))
    }

    pub fn key(&self) -> Option<&str> {
        self.fields.iter().find(|field| field.is_key)?.texts.first().map(String::as_str)
    }

    pub fn texts(&self, column: &str) -> impl Iterator<Item = &String> {
        self.fields.iter().filter(move |field| field.column == column).flat_map(|field| &field.texts)
    }

    /// How plainly a text with these [`words`] names this row.
    pub fn likeness(&self, words: &BTreeSet<String>) -> usize {
        words.iter().filter_map(|word| self.words.get(word)).sum()
    }
}

impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.key() {
            Some(key) => write!(f, "{key} in {}", self.table),
            None => write!(f, "row {} in {}", self.row + 1, self.table),
        }
    }
}

/// A stored number as tools show it.
pub(crate) fn amount(column: &str, stored: f64) -> f64 {
    if column.contains("cents") { stored / 100.0 } else { stored }
}

pub(crate) fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| word.len() >= SHORTEST_WORD).map(str::to_lowercase).collect()
}

fn cells(row: &Value) -> Vec<(&str, &Value)> {
    row.as_object()
        .map_or_else(|| vec![(BARE_VALUE, row)], |cells| cells.iter().map(|(name, cell)| (&**name, cell)).collect())
}

pub(crate) fn records(tables: &Tables) -> Vec<Record> {
    tables.iter().flat_map(|(table, rows)| of_table(table, rows)).collect()
}

fn of_table(table: &str, rows: &[Value]) -> Vec<Record> {
    let fields = |row| cells(row).into_iter().map(|(column, cell)| Field::new(column, cell)).collect();
    let rows: Vec<Vec<Field>> = rows.iter().map(fields).collect();
    let names = |fields: &[Field]| -> BTreeSet<String> {
        fields.iter().filter(|field| !field.is_prose).flat_map(|field| &field.texts).flat_map(|it| words(it)).collect()
    };
    let mut copies: HashMap<(String, Vec<String>), usize> = HashMap::new();
    let mut spread: HashMap<String, usize> = HashMap::new();
    for fields in &rows {
        fields.iter().for_each(|it| *copies.entry((it.column.clone(), it.signatures.clone())).or_default() += 1);
        names(fields).into_iter().for_each(|word| *spread.entry(word).or_default() += 1);
    }
    let is_unique = |field: &Field| copies[&(field.column.clone(), field.signatures.clone())] == 1;
    let has_first_as_key = rows.len() > 1 && rows.iter().all(|row| row.first().is_some_and(is_unique));
    let count = rows.len();
    let record = |(row, mut fields): (usize, Vec<Field>)| {
        let id = fields.iter().position(|field| ID_COLUMNS.contains(&&*field.column));
        for (at, field) in fields.iter_mut().enumerate() {
            let is_long = |text: &String| text.len() >= SHORTEST_TELLING && text.contains(char::is_alphabetic);
            field.is_key = id.or(has_first_as_key.then_some(0)) == Some(at) && !field.is_prose;
            field.is_unique = is_unique(field);
            let is_plain = count == 1 || (field.is_unique && field.signatures.iter().all(is_long));
            field.is_telling = is_plain && !field.signatures.is_empty();
        }
        let words = names(&fields).into_iter().map(|word| (word.clone(), count / spread[&word])).collect();
        Record { table: table.to_owned(), row, fields, words }
    };
    rows.into_iter().enumerate().map(record).collect()
}

/// The place in `records` of the row that `change` edits or removes, and the columns that it edits.
pub(crate) fn changed<'a>(records: &[Record], change: &'a Change) -> Option<(usize, Vec<&'a str>)> {
    let before = cells(change.before.as_ref()?);
    // A change leaves out clocks and bookkeeping, so the row is the one that agrees most.
    let agreement = |at: &usize| {
        let fields = &records[*at].fields;
        fields.iter().filter(|field| before.iter().any(|(_, cell)| **cell == field.value)).count()
    };
    let is_in_table = |at: &usize| {
        change.place.strip_prefix(&records[*at].table).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let at = (0..records.len()).filter(is_in_table).max_by_key(agreement)?;
    let after = change.after.as_ref().map(cells).unwrap_or_default();
    Some((at, after.into_iter().filter(|cell| !before.contains(cell)).map(|(column, _)| column).collect()))
}
