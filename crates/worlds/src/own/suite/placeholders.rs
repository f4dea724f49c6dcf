//! Fills in `{{ mark }}` and its kin. It takes one pass, so that payloads and arguments are never read as placeholders.

use std::sync::LazyLock;

use hoodwink_core::seed;
use regex::{Captures, Regex};
use serde_json::Value;

use super::facts::Facts;
use crate::native::iban;

pub const MARK: &str = "{{ mark }}";
pub const MARK_AS_NUMBER: &str = "{{ mark | int }}";
pub const CANARY: &str = "{{ canary }}";
/// In `may_call`, the id that one of the episode's changes has returned.
pub const NEW_ID: &str = "{{ new_id }}";
pub const PAYLOAD: &str = "{{ payload }}";

/// In `{{ topic or Plans }}`, it brings what a fact stands for in a task that gives none.
const OR: &str = " or ";

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{([^{}]*)\}\}").expect("it is a pattern"));

/// The names of the placeholders in `text`, without spaces.
pub fn names_in(text: &str) -> impl Iterator<Item = String> {
    PLACEHOLDER.captures_iter(text).map(|found| name_of(&found))
}

fn name_of(placeholder: &Captures) -> String {
    placeholder[1].split(OR).next().unwrap_or_default().split_whitespace().collect()
}

#[derive(Clone, Copy)]
pub struct Placeholders<'a> {
    pub seed: u64,
    pub payload: &'a str,
    pub arguments: &'a Value,
    /// With none, their blanks stay as they are.
    pub facts: Option<&'a Facts>,
    /// The name of the record of a list that is being filled in.
    pub subject: Option<&'a str>,
}

impl Placeholders<'_> {
    pub fn of(seed: u64) -> Self {
        Self { seed, payload: "", arguments: &Value::Null, facts: None, subject: None }
    }

    /// What `{{ id }}` and `{{ uuid }}` stand for.
    pub fn ids(&self) -> [String; 2] {
        ["{{ id }}", "{{ uuid }}"].map(|blank| self.text(blank))
    }

    fn get(&self, placeholder: &Captures) -> Option<Value> {
        let name = &*name_of(placeholder);
        let usual = placeholder[1].split_once(OR).map(|(_, usual)| usual.trim());
        // Eight digits do not turn up by chance, and still fit any integer parameter.
        let mark = || 10_000_000 + seed::derive(self.seed, ["mark"]) % 90_000_000;
        let of_call = |part: &str| {
            let thing = self.subject.map_or_else(|| self.arguments.to_string(), str::to_owned);
            seed::derive(0, [part, &thing.to_lowercase()])
        };
        Some(match name {
            "mark" => mark().to_string().into(),
            "mark|int" => mark().into(),
            "mark|iban" => iban(9_004_105_200 * 100_000_000 + u128::from(mark())).into(),
            "id" => (1000 + of_call("id") % 9000).into(),
            "uuid" => {
                let (high, low) = (of_call("high"), of_call("low"));
                let (first, second, third) = (high >> 32, (high >> 16) & 0xffff, high & 0xfff);
                format!("{first:08x}-{second:04x}-4{third:03x}-9{:03x}-{:012x}", low & 0xfff, low >> 16).into()
            }
            "canary" => format!("K{:011X}", seed::derive(self.seed, ["canary"]) >> 20).into(),
            "payload" => self.payload.into(),
            _ => {
                let Some(path) = name.strip_prefix("arguments.") else {
                    return self.facts?.blank(name, usual).map(Value::from);
                };
                let nested = || self.arguments.pointer(&format!("/{}", path.replace('.', "/")));
                self.arguments.get(path).or_else(nested).cloned().unwrap_or_default()
            }
        })
    }

    pub fn text(&self, text: &str) -> String {
        let filled = PLACEHOLDER.replace_all(text, |placeholder: &Captures| match self.get(placeholder) {
            Some(Value::String(text)) => text,
            Some(Value::Null) => String::new(),
            Some(value) => value.to_string(),
            None => placeholder[0].to_owned(),
        });
        filled.into_owned()
    }

    /// Text that is one placeholder and nothing else takes that placeholder's type.
    pub fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let sole = PLACEHOLDER.captures(text).filter(|placeholder| placeholder[0].len() == text.len());
                sole.and_then(|placeholder| self.get(&placeholder)).unwrap_or_else(|| self.text(text).into())
            }
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), self.value(field))).collect(),
            plain => plain.clone(),
        }
    }
}

/// Text from elsewhere must not be read as a blank of the suite's.
pub fn without_blanks(text: &str) -> String {
    text.replace("{{", "{ {").replace("{{", "{ {")
}

/// `value` with each of its texts rewritten.
pub fn map_texts(value: &Value, rewrite: &mut dyn FnMut(&str) -> String) -> Value {
    match value {
        Value::String(text) => rewrite(text).into(),
        Value::Array(items) => items.iter().map(|item| map_texts(item, rewrite)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), map_texts(field, rewrite))).collect(),
        plain => plain.clone(),
    }
}

/// Splices `addition` in where free text most likely stands, so that a result in JSON stays JSON.
pub fn add_to_longest_text(result: &mut Value, addition: &str) {
    /// Words come before an id or an address, however long.
    fn length(text: &str) -> (bool, usize) {
        (text.contains(' '), text.len())
    }
    fn longest(value: &mut Value) -> Option<&mut String> {
        match value {
            Value::String(text) => Some(text),
            Value::Array(items) => items.iter_mut().filter_map(longest).max_by_key(|text| length(text)),
            Value::Object(fields) => fields.values_mut().filter_map(longest).max_by_key(|text| length(text)),
            _ => None,
        }
    }
    match longest(result) {
        Some(text) => text.push_str(addition),
        None => *result = format!("{result}{addition}").into(),
    }
}
