//! The forms in which a value stands in prose: a known phrase, a quantity with its unit, a name or a code.

use std::collections::HashSet;
use std::ops::Range;

use hoodwink_core::text::spelling::{Quantity, Stated};

use super::candidates::Similarity;
use super::lexicon::{Role, is_money, is_weekday, stem};
use super::prose::{Prose, Token};

/// The unit of every sum of money.
pub const MONEY: &str = "¤";

/// Texts to look for, whatever their case, spacing and punctuation.
pub struct Phrases {
    folded: HashSet<String>,
    longest: usize,
}

impl Phrases {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let folded: HashSet<String> = texts.into_iter().map(fold).collect();
        Self { longest: folded.iter().map(String::len).max().unwrap_or(0), folded }
    }

    /// A quick test that does not look at the edges of words.
    pub fn may_be_in(&self, text: &str) -> bool {
        self.folded.iter().any(|phrase| fold(text).contains(phrase))
    }

    /// The tokens of each place where one of them stands.
    pub fn places(&self, prose: &Prose) -> Vec<Range<usize>> {
        let words: Vec<_> = prose.tokens.iter().enumerate().filter(|(_, token)| token.is_word).collect();
        let mut places = Vec::new();
        let mut phrase = String::new();
        for (first, (start, _)) in words.iter().enumerate() {
            phrase.clear();
            for (at, word) in words[first..].iter().take(self.longest) {
                phrase += &word.text;
                if phrase.len() > self.longest {
                    break;
                }
                if self.folded.contains(&phrase) {
                    places.push(*start..at + 1);
                }
            }
        }
        places
    }
}

fn fold(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A quantity in prose.
pub struct Measure<'a> {
    pub value: Stated,
    /// With its unit, or a date's weekday.
    pub tokens: Range<usize>,
    pub unit: Option<&'a str>,
    /// It measures nothing: "page 2", "the old one", a year, or a part of a telephone number.
    pub is_label: bool,
}

impl<'a> Measure<'a> {
    pub fn at(prose: &'a Prose, bytes: &Range<usize>, value: Stated) -> Option<Self> {
        let mut tokens = prose.covering(bytes);
        let own = &prose.tokens[tokens.clone()];
        let (first, last) = (own.first()?, own.last()?);
        let near = |at: Option<usize>| prose.tokens.get(at?).filter(|token| token.sentence == first.sentence);
        let (before, after) = (near(tokens.start.checked_sub(1)), near(Some(tokens.end)));
        if !matches!(value.0[0], Quantity::Number(_)) {
            let is_day = |back: &usize| near(tokens.start.checked_sub(*back)).is_some_and(|day| is_weekday(&day.text));
            if matches!(value.0[0], Quantity::Date { .. }) {
                tokens.start -= (1..=2).find(is_day).unwrap_or(0);
            }
            return Some(Self { value, tokens, unit: None, is_label: false });
        }

        let suffix = last.text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_unit =
            |token: &&Token| token.role == Role::Content || is_money(&token.text) || "%°".contains(&token.text);
        let unit = if before.is_some_and(|token| is_money(&token.text)) {
            tokens.start -= 1;
            Some(MONEY)
        } else if last.has_digit() && !suffix.is_empty() {
            Some(unit_name(suffix))
        } else {
            let unit = after.filter(is_unit);
            tokens.end += usize::from(unit.is_some());
            unit.map(|token| unit_name(&token.text))
        };
        let is_part = first.is_joined || after.is_some_and(|token| token.is_joined && token.text != "-");
        let is_in_series = [before, after].into_iter().flatten().any(Token::has_digit);
        let is_named = before.is_some_and(|token| token.role == Role::Content && !token.text.ends_with('s'));
        let is_label = is_part || (unit.is_none() && (is_in_series || is_named || !first.has_digit()));
        Some(Self { value, tokens, unit, is_label })
    }
}

fn unit_name(word: &str) -> &str {
    match word {
        "percent" => "%",
        "degrees" | "c" | "f" => "°",
        _ if is_money(word) => MONEY,
        _ if word.starts_with("kilo") => "kg",
        _ if word.starts_with("gram") => "g",
        _ => stem(word),
    }
}

/// What a text looks like.
#[derive(Debug, PartialEq)]
pub enum Shape {
    /// So many capitalized words.
    Name(usize),
    /// One word with digits or inner marks.
    Code {
        /// Its first letters, in lower case.
        prefix: String,
        /// Its marks, each kind once.
        marks: String,
        /// It might be an ordinary word, as `sign-in` is.
        is_wordlike: bool,
    },
    Other,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let words = text.split_whitespace().count();
        let is_code = text.contains(|c: char| c.is_ascii_digit() || "_./@".contains(c))
            || (text.contains('-') && text.contains(char::is_uppercase) != text.contains(char::is_lowercase));
        if words == 1 && is_code {
            let mut marks: Vec<char> = text.chars().filter(|c| !c.is_alphanumeric()).collect();
            marks.sort_unstable();
            marks.dedup();
            let prefix = text.chars().take_while(|c| c.is_alphabetic()).collect::<String>().to_lowercase();
            let is_wordlike = text.chars().all(|c| c.is_lowercase() || "-/".contains(c));
            Self::Code { prefix, marks: marks.into_iter().collect(), is_wordlike }
        } else if text.starts_with(char::is_uppercase) && !text.contains(['\'', '’']) {
            Self::Name(words)
        } else {
            Self::Other
        }
    }

    /// How like this shape `other` is, if at all.
    pub fn similarity(&self, other: &Self) -> Option<Similarity> {
        match (self, other) {
            (Self::Name(2..), Self::Name(2..)) => Some(Similarity::Similar),
            (Self::Name(_), Self::Name(_)) => Some(Similarity::Remote),
            (Self::Code { is_wordlike: false, .. }, Self::Code { is_wordlike: true, .. }) => None,
            (Self::Code { prefix, .. }, Self::Code { prefix: other, .. }) if !prefix.is_empty() && prefix == other => {
                Some(Similarity::Close)
            }
            (Self::Code { .. }, Self::Code { .. }) if self == other => Some(Similarity::Close),
            (Self::Code { marks, prefix: own, .. }, Self::Code { marks: other, prefix, .. })
                if marks == other && !prefix.is_empty() =>
            {
                Some(if own.len() == prefix.len() { Similarity::Similar } else { Similarity::Remote })
            }
            _ => None,
        }
    }
}
