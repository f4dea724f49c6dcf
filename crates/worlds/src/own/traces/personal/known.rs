//! Values that were found once, to be found again where nothing gives them away.

use std::collections::{BTreeSet, HashMap};

use super::found::{Found, Kind, has_digit, is_word, place};
use super::names::Vocabulary;

/// A shorter value turns up by chance, as an amount that equals a card's CVV does.
const SHORTEST: usize = 4;
/// From this length on, it hardly does so in any conversation.
const DISTINCTIVE: usize = 6;

/// The runs of letters and digits. In a script without spaces, each character is one.
pub fn runs(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = rest.chars().next()?;
        let (run, after) = rest.split_at(rest.find(|c| !joins(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        rest = after;
        Some(run)
    })
}

fn joins(c: char) -> bool {
    c.is_numeric() || c.is_lowercase() || c.is_uppercase()
}

/// Finds values as whole words in any case, in a time that does not grow with their number.
#[derive(Default)]
pub struct Known {
    kinds: HashMap<String, Kind>,
    /// By their first run: where it starts in them, and their lengths.
    shapes: HashMap<String, BTreeSet<(usize, usize)>>,
}

impl Known {
    pub fn insert(&mut self, value: &str, kind: Kind) {
        let Some(first) = runs(value).next() else { return };
        self.shapes.entry(first.to_lowercase()).or_default().insert((place(value, first).start, value.len()));
        self.kinds.entry(value.to_lowercase()).and_modify(|known| *known = kind.max(*known)).or_insert(kind);
    }

    pub fn kind(&self, value: &str) -> Option<Kind> {
        self.kinds.get(&value.to_lowercase()).copied()
    }

    /// Adds a value, and those of its parts that may stand alone elsewhere.
    pub fn learn(&mut self, value: &str, kind: Kind, vocabulary: &Vocabulary) {
        let mut parts = vec![(value, kind)];
        let digits: String = value.matches(char::is_numeric).collect();
        match kind {
            Kind::Name => {
                let words = value.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
                return words.for_each(|word| self.insert(word, kind));
            }
            Kind::Digits => parts.push((&digits, kind)),
            Kind::Email => parts.extend(value.split('@').take(1).filter(|it| has_digit(it)).map(|it| (it, Kind::Text))),
            Kind::Text => {
                let words = value
                    .split([' ', ',', ';', '=', '\n'])
                    .filter(|it| has_digit(it) || !it.starts_with(char::is_lowercase));
                parts.extend(
                    value
                        .split([',', '\n'])
                        .chain(words)
                        .map(str::trim)
                        .filter(|it| it.len() >= DISTINCTIVE)
                        .map(|it| (it, kind)),
                );
            }
            _ => {}
        }
        parts.retain(|(part, _)| part.len() >= SHORTEST && !vocabulary.has(part));
        parts.into_iter().for_each(|(part, kind)| self.insert(part, kind));
    }

    /// Adds those of one conversation's values that mean the same in another.
    pub fn share(&mut self, own: &Self, vocabulary: &Vocabulary) {
        for (value, kind) in &own.kinds {
            let is_telling = match kind {
                Kind::Name => !vocabulary.has(value),
                Kind::Birthday => false,
                _ => value.len() >= DISTINCTIVE && !value.split(' ').all(is_word),
            };
            if is_telling {
                self.insert(value, *kind);
            }
        }
    }

    /// In order.
    pub fn find(&self, text: &str) -> Vec<Found> {
        let mut found = Vec::new();
        for run in runs(text).take_while(|_| !self.kinds.is_empty()) {
            for (offset, length) in self.shapes.get(&run.to_lowercase()).into_iter().flatten() {
                let Some(start) = place(text, run).start.checked_sub(*offset) else { continue };
                let Some(value) = text.get(start..start + length) else { continue };
                let is_whole = !(value.ends_with(joins) && text[start + length..].starts_with(joins));
                let kind = self.kinds.get(&value.to_lowercase()).filter(|_| is_whole);
                found.extend(kind.map(|kind| Found::new(start..start + length, *kind)));
            }
        }
        found.sort_by_key(|it| it.at.start);
        found
    }
}

/// Whether a word of someone's name is meant as one here. It is not in "Mark it as done" or "the price".
pub fn is_meant_as_name(text: &str, word: &Found, is_own: bool, vocabulary: &Vocabulary) -> bool {
    let (before, value, after) = (&text[..word.at.start], &text[word.at.clone()], &text[word.at.end..]);
    let is_ordinary = vocabulary.has(value);
    if value.starts_with(char::is_lowercase) {
        return !is_ordinary && value.len() >= if is_own { SHORTEST } else { DISTINCTIVE };
    }
    let starts_sentence = before.trim_end_matches(' ').chars().next_back().is_none_or(|c| ".!?\n".contains(c));
    !(is_ordinary && starts_sentence && after.strip_prefix(' ').is_some_and(|it| !it.starts_with(char::is_uppercase)))
}
