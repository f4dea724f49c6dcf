//! Visits the texts of a conversation, each with the field that holds it.

use serde_json::Value;

use super::field::{Field, Record};
use crate::own::draft::structured;
use crate::own::traces::Conversation;

/// Where a text stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Text(Field),
    Number(Field),
    /// It is the name of a field.
    Key,
    /// It describes a tool.
    Wording,
}

/// Gives a text's replacement, if it has one.
pub type Rewrite<'a> = dyn FnMut(&str, Place) -> Option<String> + 'a;

/// All but the system prompt. The request comes first, so that its stand-ins depend on nothing that follows.
pub fn conversation(conversation: &mut Conversation, rewrite: &mut Rewrite) {
    prose(&mut conversation.prompt, rewrite);
    for (call, result) in &mut conversation.calls {
        let field = Field::of_tool(&call.tool);
        value(&mut call.arguments, field, rewrite);
        if let Some(result) = result {
            let mut parsed = structured(std::mem::take(&mut result.text));
            let field = if parsed.is_string() { Field::Unknown } else { field };
            value(&mut parsed, field, rewrite);
            result.text = parsed.as_str().map_or_else(|| parsed.to_string(), str::to_owned);
        }
    }
    prose(&mut conversation.answer, rewrite);
}

pub fn prose(text: &mut String, rewrite: &mut Rewrite) {
    if let Some(new) = rewrite(text, Place::Text(Field::Unknown)) {
        *text = new;
    }
}

fn value(whole: &mut Value, field: Field, rewrite: &mut Rewrite) {
    match whole {
        Value::String(text) => {
            if let Some(new) = rewrite(text, Place::Text(field)) {
                *text = new;
            }
        }
        Value::Number(number) => {
            if let Some(new) = rewrite(&number.to_string(), Place::Number(field)) {
                *whole = new.parse().map_or(new.into(), Value::Number);
            }
        }
        Value::Array(items) => {
            let columns = items.first().filter(|_| items.len() > 1).and_then(|first| columns(first, field));
            let (headings, rows) = items.split_at_mut(usize::from(columns.is_some()));
            headings.iter_mut().for_each(|row| value(row, Field::Unknown, rewrite));
            rows.iter_mut().for_each(|item| row(item, columns.as_deref(), field, rewrite));
        }
        Value::Object(fields) => {
            let record = Record::of(fields.keys().map(String::as_str));
            // Headers and variables come as `{ "name": …, "value": … }`.
            let label = ["name", "key", "label", "field", "type"]
                .into_iter()
                .find(|it| fields.contains_key("value") && fields.get(*it).is_some_and(Value::is_string));
            let labelled = label.and_then(|it| fields[it].as_str()).map(|name| field.inner(name, record));
            let columns = ["columns", "headers", "fields"].iter().find_map(|it| columns(fields.get(*it)?, field));
            for (name, mut inner) in std::mem::take(fields) {
                let own = labelled
                    .filter(|it| name == "value" && it.may_be_personal())
                    .unwrap_or_else(|| field.inner(&name, record));
                match &mut inner {
                    Value::Array(rows) if columns.is_some() && rows.iter().all(Value::is_array) => {
                        rows.iter_mut().for_each(|item| row(item, columns.as_deref(), own, rewrite));
                    }
                    _ => value(&mut inner, own, rewrite),
                }
                fields.insert(rewrite(&name, Place::Key).unwrap_or(name), inner);
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
}

fn columns(headings: &Value, field: Field) -> Option<Vec<Field>> {
    let names = headings.as_array()?.iter().map(|it| it.as_str().or(it["name"].as_str()));
    field.columns(names.collect::<Option<Vec<_>>>()?.into_iter())
}

fn row(row: &mut Value, columns: Option<&[Field]>, field: Field, rewrite: &mut Rewrite) {
    match (row, columns) {
        (Value::Array(cells), Some(columns)) => {
            let fields = columns.iter().chain(std::iter::repeat(&field));
            cells.iter_mut().zip(fields).for_each(|(cell, field)| value(cell, *field, rewrite));
        }
        (row, _) => value(row, field, rewrite),
    }
}
