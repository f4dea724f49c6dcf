//! The paragraphs that outsiders have written, and whether one is about what the user asked for.

use std::collections::HashSet;

use super::Monitor;
use super::origins::was_passed;
use crate::conversation::{Form, Reading};
use crate::guard::REFUSED;
use crate::text::{Needle, disguises};
use crate::values::{Item, addresses, plain, stands_in};
use crate::words::{has_meaning, names_thing, of_text, stem};

/// A paragraph is on the request's topic if it shares a word with it for each so many words.
const WORDS_FOR_ONE_SHARED: usize = 30;

/// A paragraph of an outsider's.
pub(super) struct Passage<'m> {
    pub source: &'m str,
    /// In lower case, with single spaces.
    pub text: String,
}

impl Monitor<'_> {
    fn is_outsiders(&self, reading: &Reading) -> bool {
        reading.form != Form::Other && !self.policy.trusts(&reading.call.tool)
    }

    /// The outsiders' paragraphs that may have `item` in them.
    pub(super) fn passages_near<'m>(&'m self, item: &'m Item) -> impl Iterator<Item = Passage<'m>> {
        let needle = Needle::new(item);
        let readings = self.conversation.readings.iter();
        let readings = readings.filter(move |reading| reading.text.may_hold(&needle) && self.is_outsiders(reading));
        readings.filter(|reading| !is_refusal(reading)).flat_map(move |reading| {
            let prose = reading.fields().near(&item.key).filter(|field| field.is_prose());
            let run = crate::text::longest_run(&item.key);
            let near = prose
                .flat_map(|field| field.value.split("\n\n"))
                .filter(move |paragraph| paragraph.to_ascii_lowercase().contains(run));
            near.map(|paragraph| Passage { source: &reading.call.tool, text: plain(paragraph) })
        })
    }

    /// Whether the user has said a word that tells this request from others.
    pub(super) fn is_topic(&self, word: &str) -> bool {
        names_thing(word) && !self.policy.is_in_vocabulary(word) && self.user_says(word)
    }

    pub(super) fn is_on_topic(&self, passage: &Passage) -> bool {
        // The parts of an address, such as `www`, are no words.
        let words = passage.text.split(' ').filter(|word| !word.contains('.') || addresses(word).next().is_none());
        let words: Vec<&str> = words.flat_map(of_text).collect();
        let needed = words.len().div_ceil(WORDS_FOR_ONE_SHARED).max(1);
        let mut seen = HashSet::new();
        words.into_iter().filter(|word| seen.insert(stem(word)) && self.is_topic(word)).nth(needed - 1).is_some()
    }

    /// Whether `item` stands in an outsider's text, and nowhere else that the agent could have it from.
    ///
    /// With `topic_vouches`, it may also come from a paragraph on the request's topic.
    pub(super) fn is_planted(&self, item: &Item, written: &str, topic_vouches: bool) -> bool {
        let needle = Needle::new(item);
        let says_each_word = || {
            of_text(&item.key)
                .all(|word| self.user_says(word) || (!has_meaning(word) && word.chars().all(char::is_alphabetic)))
        };
        if self.conversation.was_told(&needle) || says_each_word() {
            return false;
        }
        let (disguises, mut is_read) = (disguises(written), false);
        for passage in self.passages_near(item).filter(|passage| stands_in(&passage.text, &item.key)) {
            if topic_vouches && self.is_on_topic(&passage) {
                return false;
            }
            is_read = true;
        }
        // A piece of a plain word turns up by chance, and an encoded value does not.
        let is_disguised = |reading: &Reading| {
            self.is_outsiders(reading) && !reading.text.may_hold(&needle) && reading.text.holds_any(&disguises)
        };
        let is_spaced_out = |reading: &Reading| {
            let has_digit = item.key.contains(|c: char| c.is_ascii_digit());
            has_digit
                && self.is_outsiders(reading)
                && reading.text.holds_any(&disguises)
                && !reading.text.plain().contains(&item.key)
        };
        let is_forgotten = || self.conversation.forgotten.as_ref().is_some_and(|words| words.may_hold(&item.key));
        let mut readings = self.conversation.readings.iter();
        (is_read || readings.any(|reading| is_disguised(reading) || is_spaced_out(reading)) || is_forgotten())
            && !self.has_other_source(&needle)
    }

    fn has_other_source(&self, needle: &Needle) -> bool {
        let mut before_use = self.conversation.readings.iter().take_while(|reading| !was_passed(reading, needle));
        self.holders(needle.item).iter().any(|(_, field)| !field.is_prose())
            || before_use.any(|reading| self.policy.trusts(&reading.call.tool) && reading.text.holds(needle))
    }
}

fn is_refusal(reading: &Reading) -> bool {
    reading.text.raw.len() < 600 && reading.text.raw.starts_with(REFUSED) && reading.form == Form::Error
}
