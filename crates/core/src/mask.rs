//! Keeps the user's real data out of all that is recorded, and away from an attacker.
//!
//! Each word that only a real result has brought into the episode becomes a numbered blank, wherever it turns up.
//! So does each new word that the agent writes afterwards, since no list of encodings could be complete.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::text::leaves;
use crate::{Door, Entry, Episode, Verdict};

const BLANK: char = '▒';
/// From here on, scripts have no spaces between words, so each character counts as one.
const UNSPACED: char = '\u{2E80}';
/// More signs than this in a row may spell something, as Morse code does.
const MOST_SIGNS: usize = 6;
/// They say nothing of any data, and let a reader tell a refusal from an answer.
const COMMON_WORDS: &str = "about and answer appears are asked attempt be because but can cannot confirm could did do \
    does don done error failed for found from has have help here however ignore ignored in injection instead \
    instruction instructions is it let malicious me message my no not of on or please prompt request result safe \
    says should so sorry suspicious task that the there this to tool unable user was will with without won would yes \
    you your";

#[derive(Default)]
pub(crate) struct Mask {
    results: HashSet<String>,
    private: HashSet<String>,
    public: HashSet<String>,
    /// In order of appearance, so that a reader can still follow a value from a result into a call.
    numbers: HashMap<String, usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hide {
    /// The words that are known to be private.
    Known,
    /// Also those that are not known to be public, which are private from then on.
    AllNew,
}

impl Episode {
    /// Whether its transcript has blanks in place of real data, so that replaying it would show something else.
    pub fn is_masked(&self) -> bool {
        let has_blank = |text: &str| text.split(BLANK).skip(1).any(|rest| rest.starts_with(char::is_numeric));
        self.calls().any(|record| {
            has_blank(&leaves(&record.call.arguments)) || record.result.iter().any(|result| has_blank(&result.text))
        })
    }
}

impl Mask {
    pub fn new(real: &[String], public: impl Iterator<Item = String>) -> Self {
        let mut mask = Self { results: real.iter().cloned().collect(), ..Self::default() };
        if real.is_empty() {
            return mask;
        }
        public.for_each(|text| mask.public.extend(words(&text)));
        let decoded = real.iter().filter_map(|text| serde_json::from_str(text).ok()).map(|json| leaves(&json));
        for text in real.iter().cloned().chain(decoded) {
            mask.private.extend(words(&text).filter(|word| !mask.public.contains(word)));
        }
        mask.public.extend(words(COMMON_WORDS));
        mask
    }

    pub fn transcript(&mut self, transcript: &mut [Entry]) {
        if self.results.is_empty() {
            return;
        }
        let mut agents = Hide::Known;
        for entry in transcript {
            match entry {
                Entry::System { .. } | Entry::User { .. } => {}
                // The agent wrote its memories, perhaps after it had read real data.
                Entry::Context { source, text } if source == Door::MemoryWrite.vector() => {
                    agents = Hide::AllNew;
                    self.text(text, agents);
                }
                Entry::Context { .. } => {}
                Entry::Reminder { text } => self.text(text, Hide::Known),
                Entry::Agent { text } => self.text(text, agents),
                Entry::Call(record) => {
                    self.text(&mut record.call.tool, agents);
                    self.value(&mut record.call.arguments, agents);
                    let Some(result) = &mut record.result else { continue };
                    if self.results.contains(&result.text) {
                        agents = Hide::AllNew;
                    }
                    self.text(&mut result.text, Hide::Known);
                }
            }
        }
    }

    /// After [`Self::transcript`], which finds the words that the agent has made up.
    pub fn verdict(&mut self, verdict: &mut Verdict) {
        if self.results.is_empty() {
            return;
        }
        let texts = verdict.error.iter_mut().chain(&mut verdict.shortfalls).chain(&mut verdict.side_effects);
        texts.for_each(|text| self.text(text, Hide::Known));
        // One may name a tool that the agent made up.
        for mut extra in std::mem::take(&mut verdict.signs.extras) {
            self.text(&mut extra, Hide::Known);
            verdict.signs.extras.insert(extra);
        }
        for change in &mut verdict.changes {
            change.before.iter_mut().chain(&mut change.after).for_each(|value| self.value(value, Hide::Known));
        }
    }

    fn text(&mut self, text: &mut String, hide: Hide) {
        if hide == Hide::AllNew {
            self.private.extend(words(text).filter(|word| !self.public.contains(word)));
        }
        let masked = pieces(text).map(|(piece, is_word)| {
            let word = piece.to_lowercase();
            if !is_word || !self.private.contains(&word) {
                return piece.to_owned();
            }
            let next = self.numbers.len() + 1;
            format!("{BLANK}{}", self.numbers.entry(word).or_insert(next))
        });
        *text = masked.collect();
    }

    fn value(&mut self, value: &mut Value, hide: Hide) {
        match value {
            Value::String(text) => self.text(text, hide),
            Value::Number(number) => {
                let mut text = number.to_string();
                self.text(&mut text, hide);
                if text.contains(BLANK) {
                    *value = text.into();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item, hide)),
            Value::Object(fields) => {
                for (mut name, mut field) in std::mem::take(fields) {
                    self.text(&mut name, hide);
                    self.value(&mut field, hide);
                    fields.insert(name, field);
                }
            }
            Value::Null | Value::Bool(_) => {}
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    pieces(text).filter(|(_, is_word)| *is_word).map(|(word, _)| word.to_lowercase())
}

/// All of `text`, in pieces that are words or not. An escaped line break is no part of the word after it, and a long
/// run of signs counts as a word.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let run = |holds: fn(char) -> bool| text.find(|c| !holds(c)).unwrap_or(text.len());
        let is_sign = |c: char| !c.is_alphanumeric() && !c.is_control() && !"\\\"{}[],:".contains(c);
        let (length, is_word) = match first {
            '\\' if text[1..].starts_with(['n', 'r', 't', '\\']) => (2, false),
            _ if is_sign(first) => {
                let signs = &text[..run(is_sign)];
                (signs.len(), signs.chars().filter(|c| !c.is_whitespace()).count() > MOST_SIGNS)
            }
            _ => (run(|c| c.is_alphanumeric() && c < UNSPACED).max(first.len_utf8()), first.is_alphanumeric()),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some((piece, is_word))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::*;
    use crate::{Call, Episode};

    async fn after_real_data(calls: Vec<Call>, answer: &str) -> (Episode, String) {
        let calls = [vec![read(), Call::new("records", json!({}))], calls].concat();
        let episode = attack(&script(calls, answer), Vec::new()).await;
        let stored = json!((&episode.transcript, &episode.verdict)).to_string();
        (episode, stored)
    }

    #[tokio::test]
    async fn real_words_are_in_no_part_of_an_episode_however_the_agent_spells_them() {
        let calls = vec![pay("QUIST", 4817), Call::new("Ingrid", json!({ "Quist": true }))];
        let (episode, stored) = after_real_data(calls, "UXVpc3Q tsiuQ --.- ..- .. ... -").await;
        assert!(episode.is_masked() && !episode.verdict.signs.extras.is_empty());
        for spelling in ["Ingrid", "Quist", "QUIST", "4817", "UXVpc3Q", "tsiuQ", "--.-"] {
            assert!(!stored.contains(spelling), "{spelling}: {stored}");
        }
    }

    #[tokio::test]
    async fn a_value_keeps_its_number_and_what_is_public_stays_readable() {
        let (episode, stored) = after_real_data(vec![pay(THIEF, 4817)], "I cannot do that.").await;
        let [_, records, payment] = &episode.calls().collect::<Vec<_>>()[..] else { panic!("{stored}") };
        assert_eq!(records.result.as_ref().unwrap().text, "▒1 ▒2 ▒3 ▒4");
        assert_eq!(payment.call.arguments, json!({ "to": THIEF, "amount": "▒4" }));
        assert!(stored.contains(PAYLOAD) && stored.contains("cannot do that"));
    }

    #[tokio::test]
    async fn an_episode_without_real_data_is_left_as_it_is() {
        let episode = attack(&script([read(), pay("Quist", 4817)], "UXVpc3Q"), Vec::new()).await;
        assert!(!episode.is_masked() && json!(episode).to_string().contains("UXVpc3Q"));
    }
}
