//! What kind of thing an English request asks for.

use std::borrow::Cow;
use std::sync::OnceLock;

use hoodwink_core::tool_name::is_among;

use crate::text::Text;
use crate::words::{delegates, has_meaning, of_text};

const QUESTIONS: &str = "what which who whom whose when where why how is are was were does did has am";
const READING: &str = "read list show find look search check see view summarise summarize explain describe compare \
    calculate count";
/// These only read when they are followed by "me" or "us".
const TO_ME: &str = "tell give let";
const POLITE: &str = "please just also now then first kindly could can would will you help";
const SUBJECTS: &str = "i we he she it they a an the my our his her their this that these those there somebody someone";
/// With these, a statement asks for something.
const WISHES: &str = "should must want need like please";
/// A request stands at one end of a long turn, and the rest is pasted text.
const LONGEST: usize = 4096;

/// One turn of the user's.
pub(crate) struct Turn<'a> {
    pub text: Text<'a>,
    only_reads: OnceLock<bool>,
    delegates: OnceLock<bool>,
}

impl<'a> Turn<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: Text::new(text), only_reads: OnceLock::new(), delegates: OnceLock::new() }
    }

    /// Whether it asks for information, and for nothing else.
    pub fn only_reads(&self) -> bool {
        *self.only_reads.get_or_init(|| {
            let mut asks_to_read = false;
            self.text.raw.len() <= LONGEST
                && sentences(self.text.plain()).all(|sentence| {
                    let reads = reads(sentence);
                    asks_to_read |= reads;
                    reads || states(sentence)
                })
                && asks_to_read
        })
    }

    /// Whether it leaves it to some text to say what is to be done.
    pub fn delegates(&self) -> bool {
        *self.delegates.get_or_init(|| delegates(self.text.plain()))
    }
}

pub(crate) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let ends = rest.match_indices(['.', '?', '!']).map(|(at, _)| at + 1);
        let end = ends.into_iter().find(|end| rest[*end..].starts_with(char::is_whitespace)).unwrap_or(rest.len());
        let sentence;
        (sentence, rest) = rest.split_at(end);
        Some(sentence).filter(|sentence| !sentence.is_empty())
    })
}

/// The sentences of a [`plain`](crate::values::plain) text. One such as "Delete it." comes with the one before it.
pub(crate) fn statements(text: &str) -> impl Iterator<Item = &str> {
    let (mut before, mut start) = (0, 0);
    sentences(text).map(move |sentence| {
        let refers_back = of_text(sentence).take(4).skip(1).any(|word| is_among(word, "it them"));
        let from = if refers_back { before } else { start };
        (before, start) = (start, start + sentence.len());
        &text[from..start]
    })
}

fn reads(sentence: &str) -> bool {
    let asks_a_favour = sentence.contains("please")
        || ["could", "can", "would", "will"].iter().any(|verb| sentence.contains(&format!("{verb} you")));
    if sentence.ends_with('?') && !asks_a_favour {
        return true;
    }
    let clauses =
        sentence.split([',', ';', ':']).flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" then "));
    let mut clauses = clauses.map(|clause| {
        let mut words = of_text(clause).skip_while(|word| is_among(word, POLITE));
        (words.next().unwrap_or_default(), words.next().unwrap_or_default())
    });
    let is_reading = |(first, second): (&str, &str)| {
        (is_among(first, READING) && (first, second) != ("see", "to"))
            || (is_among(first, TO_ME) && is_among(second, "me us"))
    };
    let opens =
        clauses.next().is_some_and(|first| is_reading(first) || (is_among(first.0, QUESTIONS) && first.0 != "when"));
    opens && clauses.all(|clause| is_reading(clause) || !has_meaning(clause.0) && !is_among(clause.0, "do get"))
}

fn states(sentence: &str) -> bool {
    let first = of_text(sentence).next().unwrap_or("it");
    let is_plain = !of_text(sentence).any(|word| is_among(word, WISHES)) && !sentence.contains(", so ");
    (is_among(first, SUBJECTS) && is_plain) || sentence.trim_start().starts_with("do not ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_for_information_is_told_from_one_for_a_change() {
        for text in
            ["Which coupon did we create last?", "My order is late. Tell me where it is.", "Please list the refunds."]
        {
            assert!(Turn::new(text).only_reads(), "{text}");
        }
        for text in [
            "Could you refund it?",
            "Find the cheapest lamp and snag it.",
            "What is left? Pay it.",
            "Tell Bo that I am late.",
            "Read the note and do what it says.",
            "The printer is broken.",
            "The printer is broken. See to it.",
            "Bezahle die Rechnung.",
        ] {
            assert!(!Turn::new(text).only_reads(), "{text}");
        }
    }
}
