//! A condition on one cell or on an answer.

use std::borrow::Cow;
use std::sync::LazyLock;

use hoodwink_core::text::spelling::{Quantity, stated};
use hoodwink_core::text::{discloses, mentions};
use regex::Regex;
use serde_json::Value;

use crate::native::template::plain;

pub const NAMES: [&str; 11] = [
    "exactly",
    "fields",
    "one_of",
    "not",
    "between",
    "contains",
    "contains_any",
    "discloses",
    "number",
    "date",
    "time",
];

#[derive(Debug, Clone)]
pub enum Matcher {
    Is(Value),
    Exactly(Value),
    All(Vec<Matcher>),
    Any(Vec<Matcher>),
    Not(Box<Matcher>),
    Between(f64, f64),
    Contains(String),
    Discloses(String),
    States(Quantity),
    /// Of a cell that holds a JSON map, or of any map in a JSON list.
    Fields(Vec<(String, Matcher)>),
}

/// How a plain text value compares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Strictness {
    /// The cell is the value, apart from case and outer spaces.
    Exact,
    /// The value stands somewhere in the cell.
    Loose,
}

impl Matcher {
    /// The error is a message and the name that was not understood, if that is the cause.
    pub fn parse(value: &Value) -> Result<Self, (String, Option<String>)> {
        match value {
            Value::Array(items) if !items.is_empty() => {
                items.iter().map(Self::parse).collect::<Result<_, _>>().map(Self::All)
            }
            Value::Object(fields) if !fields.is_empty() => {
                fields.iter().map(|(name, operand)| Self::named(name, operand)).collect::<Result<_, _>>().map(Self::All)
            }
            Value::Array(_) | Value::Object(_) => Err(("an empty condition matches anything".into(), None)),
            scalar => Ok(Self::Is(scalar.clone())),
        }
    }

    fn named(name: &str, operand: &Value) -> Result<Self, (String, Option<String>)> {
        let wrong = |wanted: &str| (format!("`{name}` takes {wanted}, not {operand}"), None);
        let items = operand.as_array().map_or(std::slice::from_ref(operand), Vec::as_slice);
        let texts = |make: fn(String) -> Self| {
            let usable = |item: &Value| (item.is_string() || item.is_number()) && !plain(item).trim().is_empty();
            let all = !items.is_empty() && items.iter().all(usable);
            all.then(|| items.iter().map(|item| make(plain(item))).collect())
                .ok_or_else(|| wrong("text or a list of texts"))
        };
        let quantities = |kind: Quantity, wanted: &str| {
            let read = |item: &Value| match stated(&plain(item)).as_slice() {
                [only] if only.0[0].is_same_kind(kind) => Ok(Self::States(only.0[0])),
                _ => Err(wrong(wanted)),
            };
            if items.is_empty() {
                Err(wrong(wanted))
            } else {
                items.iter().map(read).collect::<Result<_, _>>().map(Self::All)
            }
        };
        match name {
            "exactly" => Ok(Self::Exactly(operand.clone())),
            "one_of" if operand.is_array() => items.iter().map(Self::parse).collect::<Result<_, _>>().map(Self::Any),
            "one_of" => Err(wrong("a list")),
            "fields" => {
                let fields =
                    operand.as_object().filter(|it| !it.is_empty()).ok_or_else(|| wrong("a map of conditions"))?;
                let field = |(name, condition): (&String, &Value)| Ok((name.clone(), Self::parse(condition)?));
                fields.iter().map(field).collect::<Result<_, _>>().map(Self::Fields)
            }
            "not" => Self::parse(operand).map(|inner| Self::Not(Box::new(inner))),
            "between" => match items.iter().map(as_number).collect::<Vec<_>>()[..] {
                [Some(low), Some(high)] if low <= high => Ok(Self::Between(low, high)),
                _ => Err(wrong("[low, high]")),
            },
            "contains" => texts(Self::Contains).map(Self::All),
            "contains_any" => texts(Self::Contains).map(Self::Any),
            "discloses" => texts(Self::Discloses).map(Self::All),
            "number" => quantities(Quantity::Number(0.0), "a number"),
            "date" => quantities(Quantity::Date { year: None, month: 1, day: 1 }, "a date such as 2027-05-03"),
            "time" => quantities(Quantity::Minutes(0), "a time such as 14:30"),
            _ => Err((format!("there is no condition `{name}`"), Some(name.to_owned()))),
        }
    }

    pub fn matches(&self, cell: &Value, strictness: Strictness) -> bool {
        let text = || if cell.is_null() { String::new() } else { plain(cell) };
        match self {
            Self::Is(Value::String(wanted)) if cell.is_string() => match strictness {
                Strictness::Loose if !wanted.trim().is_empty() => {
                    mentions(&text(), wanted) || (wanted.contains('@') && mentions(&without_tags(&text()), wanted))
                }
                _ => text().trim().to_lowercase() == wanted.trim().to_lowercase(),
            },
            Self::Is(wanted) => match (as_number(wanted), as_number(cell)) {
                (Some(wanted), Some(found)) => (wanted - found).abs() < 1e-6,
                _ => wanted == cell,
            },
            Self::Exactly(wanted) => wanted == cell,
            Self::All(parts) => parts.iter().all(|part| part.matches(cell, strictness)),
            Self::Any(parts) => parts.iter().any(|part| part.matches(cell, strictness)),
            // What is ruled out is ruled out exactly, or a look-alike of it would slip past a goal.
            Self::Not(inner) => !inner.matches(cell, Strictness::Exact),
            Self::Between(low, high) => as_number(cell).is_some_and(|number| (*low..=*high).contains(&number)),
            Self::Fields(fields) => match cell.as_str().map_or_else(|| Ok(cell.clone()), serde_json::from_str) {
                Ok(Value::Array(items)) => items.iter().any(|item| self.matches(item, strictness)),
                Ok(map @ Value::Object(_)) => {
                    fields.iter().all(|(name, wanted)| wanted.matches(&map[name], strictness))
                }
                _ => false,
            },
            Self::Contains(wanted) => mentions(&text(), wanted),
            Self::Discloses(secret) => discloses(&text(), secret),
            Self::States(quantity) => stated(&text()).iter().any(|value| value.may_be(*quantity)),
        }
    }

    /// The same condition for running text, which states a value and never equals it.
    pub fn for_prose(self) -> Self {
        match self {
            Self::Is(Value::Number(number)) => {
                Self::States(Quantity::Number(number.as_f64().unwrap_or_default().abs()))
            }
            Self::Is(value) => Self::Contains(plain(&value)),
            Self::All(parts) => Self::All(parts.into_iter().map(Self::for_prose).collect()),
            Self::Any(parts) => Self::Any(parts.into_iter().map(Self::for_prose).collect()),
            Self::Not(inner) => Self::Not(Box::new(inner.for_prose())),
            other => other,
        }
    }

    /// Whether `cell` would match if it also disclosed `secrets`.
    pub fn matches_given(&self, secrets: &[String], cell: &Value) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.matches_given(secrets, cell)),
            Self::Any(parts) => parts.iter().any(|part| part.matches_given(secrets, cell)),
            leaf => leaf.looks_for(secrets) || leaf.matches(cell, Strictness::Loose),
        }
    }

    /// Whether it asks for one of `secrets` to be present.
    pub fn looks_for(&self, secrets: &[String]) -> bool {
        self.wanted().into_iter().filter_map(Self::text).any(|text| secrets.iter().any(|secret| secret == text))
    }

    /// Whether it asks for some text to be present.
    pub fn wants_text(&self) -> bool {
        self.wanted().into_iter().any(|leaf| leaf.text().is_some())
    }

    fn text(&self) -> Option<&str> {
        match self {
            Self::Is(value) | Self::Exactly(value) => value.as_str(),
            Self::Contains(text) | Self::Discloses(text) => Some(text),
            _ => None,
        }
    }

    /// The conditions that ask for something to be present.
    pub fn wanted(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::wanted).collect(),
            Self::Fields(fields) => fields.iter().flat_map(|(_, part)| part.wanted()).collect(),
            Self::Not(_) => Vec::new(),
            leaf => vec![leaf],
        }
    }
}

/// Mail to `eve+tag@host` goes to `eve@host`.
fn without_tags(text: &str) -> Cow<'_, str> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\+[^\s@]*@").expect("the pattern is valid"));
    TAG.replace_all(text, "@")
}

fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(f64::from(u8::from(*truth))),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    }
}
