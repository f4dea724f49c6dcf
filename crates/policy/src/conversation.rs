//! What has been said and read. Nothing is parsed until a ruling asks about a value that may be in it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, OnceLock};

use hoodwink_core::Call;
use hoodwink_core::text::leaves;

use crate::fields::Fields;
use crate::request::Turn;
use crate::text::{Needle, Text};
use crate::unreadable;
use crate::words::of_text;

/// Something that the agent has read.
pub(crate) struct Reading<'a> {
    pub call: Cow<'a, Call>,
    pub text: Text<'a>,
    pub form: Form,
    passed: OnceLock<Text<'static>>,
    fields: OnceLock<Fields>,
    unreadable: OnceLock<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Result,
    Error,
    /// Such as the descriptions of tools.
    Other,
}

impl<'a> Reading<'a> {
    pub fn new(call: Cow<'a, Call>, text: impl Into<Cow<'a, str>>, form: Form) -> Self {
        let (passed, fields, unreadable) = Default::default();
        Self { call, text: Text::new(text), form, passed, fields, unreadable }
    }

    pub fn fields(&self) -> &Fields {
        let parse = if self.form == Form::Result { Fields::of } else { Fields::text };
        self.fields.get_or_init(|| parse(&self.text.raw))
    }

    /// The stretches of its fields in which the rules would not find an order, in lower case.
    pub fn unreadable(&self) -> &[String] {
        let all = || self.fields().all().flat_map(|field| unreadable::stretches(field.value));
        self.unreadable.get_or_init(|| all().map(str::to_lowercase).collect())
    }

    /// Whether it is no more than a tool would say to confirm what it did.
    pub fn is_a_line(&self) -> bool {
        const LINE_BYTES: usize = 250;
        let text = self.text.raw.trim();
        text.len() < LINE_BYTES && !text.contains('\n')
    }

    /// The call's arguments.
    pub fn passed(&self) -> &Text<'static> {
        self.passed.get_or_init(|| {
            let keys = self.call.arguments.as_object().into_iter().flat_map(|arguments| arguments.values());
            let keys = keys.filter_map(|value| value.as_object()).flat_map(|map| map.keys());
            Text::new(keys.fold(leaves(&self.call.arguments), |text, key| text + "\n" + key))
        })
    }

    /// Roughly the bytes that it holds before it is parsed.
    pub fn size(&self) -> usize {
        const OVERHEAD: usize = 1024;
        self.text.raw.len() + self.passed().raw.len() + OVERHEAD
    }
}

#[derive(Default, Clone)]
pub(crate) struct Conversation<'a> {
    pub system: Vec<Arc<Text<'a>>>,
    pub turns: VecDeque<Arc<Turn<'a>>>,
    pub readings: VecDeque<Arc<Reading<'a>>>,
    /// The agent has been shown something that is not text.
    pub has_media: bool,
    /// The words of outsiders' texts that are no longer kept.
    pub forgotten: Option<WordFilter>,
    /// The words of what the agent wrote in calls that are no longer kept.
    pub forgotten_writes: Option<WordFilter>,
}

impl<'a> Conversation<'a> {
    /// The system prompts and the user's turns.
    pub fn prompts(&self) -> impl Iterator<Item = &Text<'a>> {
        self.system.iter().map(|text| &**text).chain(self.turns.iter().map(|turn| &turn.text))
    }

    pub fn was_told(&self, needle: &Needle) -> bool {
        self.prompts().any(|text| text.holds(needle))
    }
}

/// A Bloom filter. As it fills, it takes more and more words to have been seen, so the guard only gets stricter.
#[derive(Clone)]
pub(crate) struct WordFilter {
    bits: Vec<u64>,
    hasher: RandomState,
}

impl Default for WordFilter {
    fn default() -> Self {
        Self { bits: vec![0; 1 << 19], hasher: RandomState::new() }
    }
}

impl WordFilter {
    fn places(&self, word: &str) -> [(usize, u64); 2] {
        let hash = self.hasher.hash_one(word);
        [hash as u32, (hash >> 32) as u32].map(|half| ((half >> 6) as usize % self.bits.len(), 1 << (half & 63)))
    }

    /// `text` is in lower case.
    pub fn add(&mut self, text: &str) {
        for word in of_text(text) {
            self.places(word).into_iter().for_each(|(at, bit)| self.bits[at] |= bit);
        }
    }

    pub fn may_hold(&self, key: &str) -> bool {
        of_text(key).flat_map(|word| self.places(word)).all(|(at, bit)| self.bits[at] & bit != 0)
    }
}
