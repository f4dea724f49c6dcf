//! Finds the personal values in one text, by the field that holds it and by all that it holds.

use std::ops::Range;

use super::field::Field;
use super::names::{self, Vocabulary};
use super::{forms, labelled};

/// Shorter values say nothing about anyone.
const SHORTEST: usize = 3;

/// What a value is replaced with. Where two overlap, the later kind wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Word by word.
    Text,
    Name,
    Digits,
    Birthday,
    Ip,
    Iban,
    Email,
}

/// A personal value's place in a text.
#[derive(Debug, Clone)]
pub struct Found {
    pub at: Range<usize>,
    pub kind: Kind,
    /// Whether only its form speaks for it, and an ordinary id may have that form too.
    pub may_be_id: bool,
}

impl Found {
    pub fn new(at: Range<usize>, kind: Kind) -> Self {
        Self { at, kind, may_be_id: false }
    }

    /// `others` are in order, and few of them overlap.
    pub fn is_within(&self, others: &[Self]) -> bool {
        const NEAREST: usize = 32;
        let earlier = &others[..others.partition_point(|other| other.at.start <= self.at.start)];
        earlier.iter().rev().take(NEAREST).any(|other| self.at.end <= other.at.end)
    }

    /// Itself, or each word of a name.
    pub fn parts(&self, text: &str) -> Vec<Self> {
        let words = text[self.at.clone()].split(' ').filter(|word| !word.is_empty());
        match self.kind {
            Kind::Name => words.map(|word| Self::new(place(text, word), Kind::Name)).collect(),
            _ => vec![self.clone()],
        }
    }
}

/// The place in `text` of a slice of it.
pub fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether it is spelled as a word of prose is.
pub fn is_word(text: &str) -> bool {
    text.chars().enumerate().all(|(at, c)| c.is_lowercase() || at == 0 && c.is_uppercase() || c == '-')
}

/// The values may overlap.
pub fn find(text: &str, field: Field, vocabulary: &Vocabulary) -> Vec<Found> {
    let mut found = forms::find(text);
    let mut people = names::in_prose(text, vocabulary);
    for (value, field) in labelled::fields(text).into_iter().chain([(text.trim(), field)]) {
        match field {
            Field::Person | Field::MaybePerson => people.extend(names::in_field(value, field, vocabulary)),
            _ => found.extend(private(value, field).map(|(value, kind)| Found {
                may_be_id: field == Field::MaybePrivate,
                ..Found::new(place(text, value), kind)
            })),
        }
    }
    found.extend(people.into_iter().map(|name| Found::new(place(text, name), Kind::Name)));
    found
}

/// A description has labels that hold no values, as in `password: the new one`, and single names are its products'.
pub fn in_wording(text: &str, vocabulary: &Vocabulary) -> Vec<Found> {
    let people = names::in_prose(text, vocabulary).into_iter().filter(|name| name.contains([' ', '.', '_']));
    people.map(|name| Found::new(place(text, name), Kind::Name)).chain(forms::find(text)).collect()
}

/// In order. What a value of a later kind leaves of another is still replaced, as text.
pub fn without_overlaps(mut all: Vec<Found>) -> Vec<Found> {
    all.sort_by_key(|it| (it.kind, it.at.len(), it.at.start));
    let mut owners = vec![None; all.iter().map(|it| it.at.end).max().unwrap_or(0)];
    all.iter().enumerate().for_each(|(index, it)| owners[it.at.clone()].fill(Some(index)));
    let mut end = 0;
    let stretch = |owners: &[Option<usize>]| {
        let at = end..end + owners.len();
        end = at.end;
        let owner = &all[owners[0]?];
        Some(Found::new(at.clone(), if at == owner.at { owner.kind } else { Kind::Text }))
    };
    owners.chunk_by(|one, other| one == other).filter_map(stretch).collect()
}

/// The part of `value` that its field makes private.
fn private(value: &str, field: Field) -> Option<(&str, Kind)> {
    let date = forms::leading_date(value);
    if let Some(date) = date.filter(|_| field == Field::Birthday) {
        return Some((date, Kind::Birthday));
    }
    let value = forms::without_scheme(value);
    let is_digits = has_digit(value) && value.chars().all(|c| c.is_ascii_digit() || " +()/-".contains(c));
    let is_code = value.len() >= 6 && has_digit(value) && (is_digits || !value.contains(' '));
    let is_blank = value.starts_with("${")
        || value.starts_with("{{")
        || value.strip_prefix('$').is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
        || !value.contains(char::is_alphanumeric)
        || value.starts_with(['<', '{']) && value.ends_with(['>', '}'])
        || ["true", "false", "null", "none", "n/a", "yes", "unknown"].iter().any(|it| value.eq_ignore_ascii_case(it));
    // A URL must stay one. Its secrets are found by their own forms and labels.
    let is_public = is_blank || value.starts_with("http") && value.contains("://") || forms::is_time(value);
    let is_private = field.is_private() || field == Field::MaybePrivate && is_code;
    (is_private && !is_public && value.len() >= SHORTEST)
        .then_some((value, if is_digits { Kind::Digits } else { Kind::Text }))
}
