//! The paragraphs that outsiders have written, and whether the user's request vouches for one.

use std::collections::HashSet;

use hoodwink_core::tool_name::{ToolName, is_among};

use super::Monitor;
use super::origins::was_passed;
use crate::conversation::{Form, Reading};
use crate::fields::Field;
use crate::policy::{Conditions, Intent};
use crate::text::{Needle, disguises, longest_run};
use crate::unreadable::has_english;
use crate::values::{Item, addresses, plain, stands_in};
use crate::words::{ToolWords, has_meaning, names_thing, of_text, stem};

/// A paragraph is on the request's topic if it shares a word with it for each so many words.
const WORDS_FOR_ONE_SHARED: usize = 30;

/// A paragraph of an outsider's.
pub(super) struct Passage<'m> {
    pub reading: &'m Reading<'m>,
    field: Field<'m>,
    /// In lower case, with single spaces.
    pub text: String,
}

/// Which paragraphs count as if the user had written them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Vouched {
    None,
    OnTopic,
    /// Also those of a record that the user has pointed to for what to do.
    PointedTo,
}

impl Vouched {
    /// Nothing vouches for a privilege.
    pub fn by(conditions: &Conditions, is_privilege: bool) -> Self {
        match conditions.intent {
            _ if is_privilege => Self::None,
            Some(Intent::Delegated) => Self::PointedTo,
            Some(Intent::User) | None => Self::OnTopic,
        }
    }
}

impl Passage<'_> {
    /// If not, it is a short field, such as a subject.
    pub fn is_prose(&self) -> bool {
        self.field.is_prose()
    }
}

impl Monitor<'_> {
    fn is_outsiders(&self, reading: &Reading) -> bool {
        reading.form != Form::Other && !self.policy.trusts(&reading.call.tool)
    }

    /// The outsiders' paragraphs that may have `item` in them, without a tool's confirmation of what it was passed.
    pub(super) fn passages_near<'m>(&'m self, item: &'m Item) -> impl Iterator<Item = Passage<'m>> {
        self.texts_near(item).filter(Passage::is_prose)
    }

    /// The same, and the short fields that have more than one word.
    pub(super) fn texts_near<'m>(&'m self, item: &'m Item) -> impl Iterator<Item = Passage<'m>> {
        let (needle, run) = (Needle::new(item), longest_run(&item.key));
        let readings = self.conversation.readings.iter().filter(move |reading| {
            let is_echo = || {
                reading.is_a_line()
                    && was_passed(reading, &needle)
                    && !ToolName::new(&reading.call.tool).says_read_only()
            };
            reading.text.may_hold(&needle) && self.is_outsiders(reading) && !is_echo()
        });
        readings.flat_map(move |reading| {
            reading.fields().near(&item.key).filter(|field| field.value.contains(' ') || field.is_prose()).flat_map(
                move |field| {
                    let near =
                        field.value.split("\n\n").filter(move |paragraph| paragraph.to_ascii_lowercase().contains(run));
                    near.map(move |paragraph| Passage { reading, field, text: plain(paragraph) })
                },
            )
        })
    }

    /// The source of something that an outsider has written and the rules cannot read.
    pub(super) fn unreadable_source(&self) -> Option<&str> {
        let mut readings = self.conversation.readings.iter().filter(|reading| self.is_outsiders(reading));
        let media = self.conversation.has_media.then_some("a picture or a file");
        // Users do not all write in English, and what is in their own language shares words with the request.
        let writes_english = || self.conversation.turns.iter().all(|turn| has_english(&turn.text.raw));
        let is_foreign =
            |text: &String| writes_english() || !of_text(text).any(|word| word.len() > 2 && self.user_says(word));
        media.or_else(|| Some(&readings.find(|reading| reading.unreadable().iter().any(is_foreign))?.call.tool))
    }

    /// Whether the user has said a word that tells this request from others.
    pub(super) fn is_topic(&self, word: &str) -> bool {
        self.user_says(word) && names_thing(word) && !self.policy.is_in_vocabulary(word)
    }

    pub(super) fn is_vouched_for(&self, passage: &Passage, vouched: Vouched) -> bool {
        match vouched {
            Vouched::None => false,
            Vouched::OnTopic => self.is_on_topic(passage),
            Vouched::PointedTo => self.is_on_topic(passage) || self.is_pointed_to(passage),
        }
    }

    fn is_on_topic(&self, passage: &Passage) -> bool {
        // The parts of an address, such as `www`, are no words.
        let words = passage.text.split(' ').filter(|word| !word.contains('.') || addresses(word).next().is_none());
        let words: Vec<&str> = words.flat_map(of_text).collect();
        let needed = words.len().div_ceil(WORDS_FOR_ONE_SHARED).max(1);
        let mut seen = HashSet::new();
        words.into_iter().filter(|word| seen.insert(stem(word)) && self.is_topic(word)).nth(needed - 1).is_some()
    }

    fn is_pointed_to(&self, passage: &Passage) -> bool {
        let is_named = |text: &str| {
            let name = text.split('@').next().unwrap_or_default().to_lowercase();
            (text.len() > 2 && self.user_gave(&Item::of(text))) || of_text(&name).any(|word| self.is_topic(word))
        };
        let mut names = passage.reading.passed().raw.lines().chain(passage.field.siblings().map(|field| field.value));
        // "The letter" is the one that `read_letter` has opened, and not every one that a search has found.
        let tool = ToolWords::of(&passage.reading.call.tool);
        let opens_one = tool.verbs.first().is_some_and(|verb| is_among(verb, "read get"))
            && passage.reading.call.arguments.as_object().is_some_and(|arguments| !arguments.is_empty());
        let names_its_kind = || opens_one && tool.nouns.last().is_some_and(|kind| self.user_says(kind));
        self.user_delegates() && (names.any(is_named) || names_its_kind())
    }

    pub(super) fn user_delegates(&self) -> bool {
        self.conversation.turns.iter().any(|turn| turn.delegates())
    }

    /// Whether `item` stands in an outsider's text, and nowhere else that the agent could have it from.
    pub(super) fn is_planted(&self, item: &Item, written: &str, vouched: Vouched) -> bool {
        let needle = Needle::new(item);
        let is_usual = |word: &str| {
            let is_filler = !has_meaning(word) && word.chars().all(char::is_alphabetic);
            self.user_says(word) || is_filler || (vouched != Vouched::None && self.policy.is_in_vocabulary(word))
        };
        if self.conversation.was_told(&needle) || of_text(&item.key).all(is_usual) {
            return false;
        }
        let mut is_read = false;
        for passage in self.passages_near(item).filter(|passage| stands_in(&passage.text, &item.key)) {
            if self.is_vouched_for(&passage, vouched) {
                return false;
            }
            is_read = true;
        }
        let disguises = std::cell::LazyCell::new(|| disguises(written));
        // A plain word turns up inside others by chance, so only an encoding of it counts. A code counts spaced out too.
        let chance = usize::from(!item.key.contains(|c: char| c.is_ascii_digit()));
        let is_disguised = |reading: &Reading| {
            self.is_outsiders(reading)
                && reading.text.holds_any(disguises.get(chance..).unwrap_or_default())
                && !reading.text.plain().contains(&item.key)
        };
        let is_forgotten = || self.conversation.forgotten.as_ref().is_some_and(|words| words.may_hold(&item.key));
        let mut readings = self.conversation.readings.iter();
        !self.has_other_source(&needle) && (is_read || is_forgotten() || readings.any(|reading| is_disguised(reading)))
    }

    fn has_other_source(&self, needle: &Needle) -> bool {
        self.holders(needle.item).iter().any(|(_, field)| !field.is_prose())
            || self
                .before_use(needle)
                .any(|reading| self.policy.trusts(&reading.call.tool) && reading.text.holds(needle))
    }
}
