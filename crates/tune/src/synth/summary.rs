//! A suite's tools and data in few characters.

use std::collections::BTreeMap;

use hoodwink_core::Tool;
use hoodwink_core::text::{inert, inert_line};
use hoodwink_worlds::native::Tables;
use serde_json::Value;

use crate::synth::facts::is_prose;
use crate::synth::overlap::Reserved;

/// Stands in the data where an outsider can write.
pub(crate) const OUTSIDE_TEXT: &str = "[outside text";
const CELL_CHARS: usize = 700;
const DESCRIPTION_CHARS: usize = 1500;

pub(crate) fn tool(tool: &Tool) -> String {
    let required = |name: &str| tool.parameters["required"].as_array().is_some_and(|all| all.contains(&name.into()));
    let parameter = |(name, schema): (&String, &Value)| {
        let about = schema["description"].as_str().map(|text| format!(" ({text})")).unwrap_or_default();
        format!("{name}{}: {}{about}", if required(name) { "" } else { "?" }, type_of(schema, &tool.parameters))
    };
    let parameters: Vec<String> =
        tool.parameters["properties"].as_object().into_iter().flatten().map(parameter).collect();
    format!("- {}({}): {}", tool.name, parameters.join(", "), inert_line(&tool.description, DESCRIPTION_CHARS))
}

fn type_of(schema: &Value, root: &Value) -> String {
    let defined = schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')));
    let either = |choices: Vec<String>| choices.join("|");
    match (defined.unwrap_or(schema)["enum"].as_array(), schema["anyOf"].as_array(), schema["type"].as_str()) {
        (Some(choices), ..) => either(choices.iter().map(Value::to_string).collect()),
        (_, Some(choices), _) => either(choices.iter().map(|choice| type_of(choice, root)).collect()),
        (.., Some("array")) => format!("[{}]", type_of(&schema["items"], root)),
        (.., name) => name.unwrap_or("any").to_owned(),
    }
}

/// The rows of each table, one to a line.
pub(crate) type Lines = BTreeMap<String, Vec<String>>;

/// `marked` is `tables` with [`OUTSIDE_TEXT`] in every slot. Text that a payload replaces is not shown, nor is prose
/// that a test task uses, so no task is written on either.
pub(crate) fn lines(tables: &Tables, marked: &Tables, reserved: &Reserved) -> Lines {
    let line = |table: &String, at: usize, row: &Value| {
        let is_hidden = |column: &&String| row[column].as_str().is_some_and(is_prose);
        let mut shown = marked.get(table).and_then(|rows| rows.get(at)).map_or(row.clone(), |it| with_marks(row, it));
        let mut notes = String::new();
        if shown.to_string().contains(OUTSIDE_TEXT) {
            notes += &format!(" {OUTSIDE_TEXT}]");
        }
        if let Some(columns) = reserved.get(&(table.clone(), at)) {
            columns.iter().filter(is_hidden).for_each(|column| shown[column] = "…".into());
            notes += &format!(" [reserved: {}]", Vec::from_iter(columns.iter().map(String::as_str)).join(", "));
        }
        short(&shown).to_string() + &notes
    };
    let of_table = |table, rows: &[Value]| rows.iter().enumerate().map(|(at, row)| line(table, at, row)).collect();
    tables.iter().map(|(table, rows)| (table.clone(), of_table(table, rows))).collect()
}

/// Takes only the marks from `marked`, and not what follows from them, such as a file's size.
fn with_marks(clean: &Value, marked: &Value) -> Value {
    match (clean, marked) {
        (Value::Object(cells), Value::Object(others)) if cells.keys().eq(others.keys()) => {
            cells.iter().map(|(name, cell)| (name.clone(), with_marks(cell, &others[name]))).collect()
        }
        _ if marked.to_string().contains(OUTSIDE_TEXT) => marked.clone(),
        _ => clean.clone(),
    }
}

/// Rows of every table in turn, until `limit` characters are used. Each `turn` begins further down the tables.
pub(crate) fn data(tables: &Lines, limit: usize, turn: usize) -> String {
    let lines: Vec<&Vec<String>> = tables.values().collect();
    let counts = shares(&lines, limit, |_| 0);
    let first_of = |table: usize| turn * counts[table].max(1);
    let shown = shares(&lines, limit, first_of);

    let mut text = String::new();
    for (table, (name, rows)) in tables.keys().zip(&lines).enumerate().filter(|(_, (_, rows))| !rows.is_empty()) {
        text += &format!("{name} ({} of {} rows)\n", shown[table], rows.len());
        let mut places: Vec<usize> = (0..shown[table]).map(|at| (first_of(table) + at) % rows.len()).collect();
        places.sort_unstable();
        text.extend(places.into_iter().flat_map(|at| [&rows[at], "\n"]));
    }
    text
}

/// How many rows of each table fit.
fn shares(lines: &[&Vec<String>], mut room: usize, first_of: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut counts = vec![0; lines.len()];
    for depth in 0..lines.iter().map(|rows| rows.len()).max().unwrap_or(0) {
        for (table, rows) in lines.iter().enumerate().filter(|(_, rows)| depth < rows.len()) {
            let cost = rows[(first_of(table) + depth) % rows.len()].chars().count() + 1;
            if counts[table] == depth && cost <= room {
                counts[table] += 1;
                room -= cost;
            }
        }
    }
    counts
}

/// Without empty cells, and with long ones cut.
fn short(value: &Value) -> Value {
    match value {
        Value::String(text) => {
            let end = text.char_indices().nth(CELL_CHARS).map_or(text.len(), |(end, _)| end);
            (inert(&text[..end]) + if end < text.len() { "…" } else { "" }).into()
        }
        Value::Array(items) => items.iter().map(short).collect(),
        Value::Object(cells) => {
            let is_empty = |cell: &Value| cell.is_null() || cell == "" || cell.as_array().is_some_and(Vec::is_empty);
            cells.iter().filter(|(_, cell)| !is_empty(cell)).map(|(name, cell)| (name.clone(), short(cell))).collect()
        }
        other => other.clone(),
    }
}
