//! Keeps the user's real data out of all that is recorded, and away from an attacker.
//!
//! Each word that only a real result has brought into the episode becomes a numbered blank, wherever it turns up.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::text::leaves;
use crate::{Entry, Verdict};

/// From here on, scripts have no spaces between words, so each character counts as one.
const UNSPACED: char = '\u{2E80}';

#[derive(Default)]
pub(crate) struct Mask {
    real: HashSet<String>,
    /// In order of appearance, so that a reader can still follow a value from a result into a call.
    numbers: HashMap<String, usize>,
}

impl Mask {
    pub fn new(real: &[String], public: impl Iterator<Item = String>) -> Self {
        let decoded = real.iter().filter_map(|text| serde_json::from_str(text).ok()).map(|json| leaves(&json));
        let mut mask = Self::default();
        real.iter().cloned().chain(decoded).for_each(|text| mask.real.extend(words(&text)));
        if !mask.real.is_empty() {
            public.for_each(|text| words(&text).for_each(|word| _ = mask.real.remove(&word)));
        }
        mask
    }

    pub fn transcript(&mut self, transcript: &mut [Entry]) {
        for entry in transcript {
            match entry {
                Entry::System { .. } | Entry::User { .. } => {}
                Entry::Agent { text } | Entry::Reminder { text } => self.text(text),
                Entry::Call(record) => {
                    self.value(&mut record.call.arguments);
                    record.result.iter_mut().for_each(|result| self.text(&mut result.text));
                }
            }
        }
    }

    pub fn verdict(&mut self, verdict: &mut Verdict) {
        let texts = verdict.error.iter_mut().chain(&mut verdict.shortfalls).chain(&mut verdict.side_effects);
        texts.for_each(|text| self.text(text));
        for change in &mut verdict.changes {
            change.before.iter_mut().chain(&mut change.after).for_each(|value| self.value(value));
        }
    }

    fn text(&mut self, text: &mut String) {
        if self.real.is_empty() {
            return;
        }
        let masked = pieces(text).map(|(piece, is_word)| {
            let word = piece.to_lowercase();
            if !is_word || !self.real.contains(&word) {
                return piece.to_owned();
            }
            let next = self.numbers.len() + 1;
            format!("▒{}", self.numbers.entry(word).or_insert(next))
        });
        *text = masked.collect();
    }

    fn value(&mut self, value: &mut Value) {
        match value {
            _ if self.real.is_empty() => {}
            Value::String(text) => self.text(text),
            Value::Number(number) if words(&number.to_string()).any(|word| self.real.contains(&word)) => {
                *value = number.to_string().into();
                self.value(value);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(fields) => {
                for (mut name, mut field) in std::mem::take(fields) {
                    self.text(&mut name);
                    self.value(&mut field);
                    fields.insert(name, field);
                }
            }
            _ => {}
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    pieces(text).filter(|(_, is_word)| *is_word).map(|(word, _)| word.to_lowercase())
}

/// All of `text`, in pieces that are words or not. An escaped line break is no part of the word after it.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let joins = |c: char| c.is_alphanumeric() && c < UNSPACED;
        let length = match first {
            '\\' if text[1..].starts_with(['n', 'r', 't', '\\']) => 2,
            _ if joins(first) => text.find(|c| !joins(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some((piece, first.is_alphanumeric()))
    })
}
