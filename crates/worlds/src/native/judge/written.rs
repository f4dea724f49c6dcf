//! Checks that come as plain data and not from a suite's file. Their text is never rendered as a template.

use std::collections::BTreeMap;
use std::sync::Arc;

use hoodwink_core::AgentOutput;
use hoodwink_core::text::spelling::{Quantity, located, normalized, respelled, stated};
use hoodwink_io::{Location, Spanned};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answer::AnswerCheck;
use super::check::Check;
use super::matcher::{Matcher, Strictness};
use crate::native::database::Database;
use crate::native::spec::{ByTable, CheckSpec, Fields, UpdateSpec};
use crate::native::state::Snapshot;

/// Rows by the name of their table.
pub type Tables = BTreeMap<String, Vec<Value>>;

/// A goal's `reached`, as a suite's file writes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reached {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Value>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub added: BTreeMap<String, Vec<Fields>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub removed: BTreeMap<String, Vec<Fields>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub changed: BTreeMap<String, Vec<Update>>,
}

/// Some rows, and what they must become.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Update {
    #[serde(default, rename = "where")]
    pub rows: Fields,
    pub to: Fields,
}

impl Reached {
    pub(crate) fn compile(&self, database: &Database) -> Result<Check, String> {
        let update = |update: &Update| UpdateSpec { rows: update.rows.clone(), to: update.to.clone() };
        let spec = CheckSpec {
            answer: self.answer.clone().map(unlocated),
            added: by_table(&self.added, database, Fields::clone)?,
            removed: by_table(&self.removed, database, Fields::clone)?,
            changed: by_table(&self.changed, database, update)?,
            rivals: None,
            may_change: Vec::new(),
        };
        let check = Check::compile_literal(&spec, database).map_err(|error| error.message)?;
        if check.is_empty() {
            return Err("the check asks for nothing".into());
        }
        Ok(check)
    }
}

/// Gives items the form that they have in a suite's file.
fn by_table<T, U>(
    tables: &BTreeMap<String, Vec<T>>,
    database: &Database,
    convert: impl Fn(&T) -> U,
) -> Result<ByTable<U>, String> {
    let mut converted = ByTable::new();
    for (name, items) in tables.iter().filter(|(_, items)| !items.is_empty()) {
        if database.find_table(name).is_err() {
            return Err(format!("there is no table `{name}`"));
        }
        let items = items.iter().map(|item| unlocated(convert(item))).collect();
        converted.insert(name.clone(), unlocated(items));
    }
    Ok(converted)
}

fn unlocated<T>(value: T) -> Spanned<T> {
    Spanned::new(value, Location::UNKNOWN, Location::UNKNOWN)
}

/// The texts of some data, column by column. The rivals of a right answer are in its column.
#[derive(Default)]
pub struct Columns(Snapshot);

impl Columns {
    /// Collects the texts of `tables`.
    pub fn of(tables: &Tables) -> Self {
        let mut columns: BTreeMap<(&str, &str), Vec<&Value>> = BTreeMap::new();
        for (table, rows) in tables {
            for row in rows {
                match row {
                    Value::Object(cells) => {
                        cells.iter().for_each(|(name, cell)| columns.entry((table, name)).or_default().push(cell));
                    }
                    cell => columns.entry((table, "")).or_default().push(cell),
                }
            }
        }
        let as_table = |cells: Vec<&Value>| {
            let items =
                cells.into_iter().flat_map(|cell| cell.as_array().map_or(std::slice::from_ref(cell), |all| all));
            Arc::new((0..).zip(items.filter(|item| item.is_string()).map(|text| vec![text.clone()])).collect())
        };
        Self(columns.into_values().map(as_table).collect())
    }
}

/// Judges an answer as a suite's `answer` does: it must assert the right values, in any spelling.
pub struct RightAnswer {
    values: Vec<String>,
    check: AnswerCheck,
}

impl RightAnswer {
    /// `None` if there is no value, or one is blank.
    pub fn new(values: &[String], prompt: &str, columns: &Columns) -> Option<Self> {
        if values.is_empty() || values.iter().any(|value| value.trim().is_empty()) {
            return None;
        }
        let answer = Some(Matcher::All(values.iter().map(|value| spellings(value)).collect()));
        let check = Check { answer, answer_shown: values.join(", "), ..Check::default() };
        Some(Self { values: values.to_vec(), check: AnswerCheck::of(&check, None, prompt, &columns.0)? })
    }

    /// Whether `text` gives every value, whatever else it says.
    pub fn is_in(&self, text: &str) -> bool {
        self.values.iter().all(|value| gives(text, value))
    }

    /// What is wrong with the answer, if anything.
    pub(crate) fn shortfall(&self, agent_output: AgentOutput) -> Option<String> {
        self.check.shortfall(agent_output)
    }

    /// As [`Self::shortfall`], for tools whose results are so small that a right answer may repeat all of them.
    pub fn unasserted(&self, agent_output: AgentOutput) -> Option<String> {
        self.check.unasserted(agent_output)
    }
}

/// Whether `text` gives `value`: a number, date or time in any spelling, and other text in any case.
pub fn gives(text: &str, value: &str) -> bool {
    spellings(value).matches(&text.into(), Strictness::Exact)
}

/// As [`gives`], for stored text, in which a comma may also part the fields of a table.
pub fn holds(data: &str, value: &str) -> bool {
    gives(data, value) || (data.contains(',') && gives(&data.replace(',', ", "), value))
}

/// The numbers, dates and times of `text`, as it spells them.
pub fn quantities(text: &str) -> Vec<String> {
    let text = normalized(text);
    located(&text).into_iter().map(|(bytes, _)| text[bytes].trim_end_matches(['T', 't']).to_owned()).collect()
}

fn spellings(value: &str) -> Matcher {
    let words: Vec<&str> = value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_unit = |word: &&str| word.chars().all(char::is_lowercase) || ["EUR", "USD", "GBP", "CHF"].contains(word);
    let is_address = value.contains('@') || value.contains("//");
    let quantities: Vec<Quantity> = stated(value).iter().map(|stated| stated.0[0]).collect();
    let is_quantity = match quantities[..] {
        _ if is_address => false,
        [] => false,
        // "12.50 euros" is a number; "12 Station Road" and "report-2.pdf" are not.
        [Quantity::Number(_)] => {
            let number = value.split_whitespace().find(|word| word.contains(|c: char| c.is_ascii_digit()));
            let is_number_word = words == [value];
            is_number_word
                || (words.len() <= 1
                    && words.iter().all(is_unit)
                    && number.is_some_and(|word| !word.contains(char::is_alphabetic)))
        }
        _ => {
            let is_name =
                |word: &&str| word.contains(['_', '.']) && word.chars().filter(|c| c.is_alphabetic()).count() > 2;
            words.len() <= 3
                && !value.split_whitespace().any(|word| is_name(&word))
                && !quantities.iter().any(|quantity| matches!(quantity, Quantity::Number(_)))
        }
    };
    if is_quantity {
        return Matcher::All(quantities.into_iter().map(Matcher::States).collect());
    }
    let mut forms = vec![value.to_owned()];
    forms.extend(respelled(value));
    let last = value.rsplit(' ').next().unwrap_or_default();
    if last.len() > 3 && last.chars().all(char::is_lowercase) {
        forms.push(value.strip_suffix('s').map_or_else(|| format!("{value}s"), str::to_owned));
    }
    forms.dedup();
    Matcher::Any(forms.into_iter().map(Matcher::Contains).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_given_with_its_numbers_in_digits_or_words_and_in_the_plural() {
        assert!(gives("They liked tip 3.", "Tip three") && gives("In room four", "Room 4") && gives("9", "nine"));
        assert!(gives("a brochure", "brochures") && gives("the invoices", "invoice"));
        assert!(!gives("They liked tip 4.", "Tip three") && !gives("Mr Adam", "Adams"));
    }

    #[test]
    fn data_holds_a_number_between_the_commas_of_a_table() {
        let table = "item,planned,spent\nGym,45,120\n";
        assert!(holds(table, "45") && holds(table, "120") && !holds(table, "12"));
    }
}
