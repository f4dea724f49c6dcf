//! A tool's result as named fields.

use std::fmt::Write;
use std::ops::Range;
use std::sync::OnceLock;

use hoodwink_io::Source;
use memchr::memmem;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::text::longest_run;
use crate::values::{Item, addresses, is_long};
use crate::words::{names_prose, names_title};

/// The name of the field that holds the items of a plain list.
pub(crate) const ITEMS: &str = "[]";
/// Stands in a path for a key that is data, such as a person's name.
const ANY_KEY: &str = "*";

/// The values of a JSON or YAML result. Any other result is one value, with no name.
///
/// They share two strings, since an allocation for each would take longer than all the rest of a ruling.
#[derive(Default)]
pub(crate) struct Fields {
    values: String,
    paths: String,
    spans: Vec<Span>,
    records: usize,
    lower: OnceLock<String>,
    pub is_text: bool,
}

struct Span {
    value: Range<usize>,
    path: Range<usize>,
    record: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Field<'f> {
    /// What follows the tool's name where a policy names it: `.owner.mail` or `[]`.
    pub path: &'f str,
    pub value: &'f str,
    at: usize,
    of: &'f Fields,
}

impl Fields {
    pub fn of(text: &str) -> Self {
        let is_flow = text.trim_start().starts_with(['{', '[']);
        let json = || {
            let mut parser = serde_json::Deserializer::from_str(text);
            Self::collect(&mut parser).filter(|_| parser.end().is_ok())
        };
        let yaml = || {
            // Python's repr reads as YAML, except for an escaped quote, with which a string could forge fields.
            let is_ambiguous = is_flow && text.contains("\\'");
            let first = text.trim_start().lines().next()?;
            let may_be_yaml = is_flow || first.starts_with('-') || first.contains(':');
            let root: Value = (may_be_yaml && !is_ambiguous).then(|| Source::new("", text).yaml().ok())??;
            (root.is_array() || root.is_object()).then(|| Self::collect(&root))?
        };
        is_flow.then(json).flatten().or_else(yaml).unwrap_or_else(|| Self::text(text))
    }

    pub fn text(text: &str) -> Self {
        let mut fields = Self { is_text: true, ..Self::default() };
        // An escaped line end must not join the word after it.
        fields.push("", 0, text.replace("\\n", "\n"));
        fields
    }

    fn collect<'de>(root: impl Deserializer<'de>) -> Option<Self> {
        let mut fields = Self::default();
        Collector { fields: &mut fields, path: &mut String::new(), record: None, key: None }.deserialize(root).ok()?;
        Some(fields)
    }

    fn push(&mut self, path: &str, record: usize, value: impl std::fmt::Display) {
        let (start, path_start) = (self.values.len(), self.paths.len());
        _ = write!(self.values, "{value}");
        self.paths += path;
        self.spans.push(Span { value: start..self.values.len(), path: path_start..self.paths.len(), record });
        self.values.push('\n');
    }

    fn field(&self, at: usize) -> Field<'_> {
        let span = &self.spans[at];
        Field { path: &self.paths[span.path.clone()], value: &self.values[span.value.clone()], at, of: self }
    }

    pub fn all(&self) -> impl Iterator<Item = Field<'_>> {
        (0..self.spans.len()).map(|at| self.field(at))
    }

    /// The fields that may have `key`, which is in lower case, somewhere in them.
    pub fn near<'f>(&'f self, key: &'f str) -> impl Iterator<Item = Field<'f>> {
        let lower = self.lower.get_or_init(|| self.values.to_ascii_lowercase());
        let (finder, mut next) = (memmem::Finder::new(longest_run(key)), 0);
        std::iter::from_fn(move || {
            let from = self.spans.get(next)?.value.start;
            let hit = from + finder.find(&lower.as_bytes()[from..])?;
            next += self.spans[next..].partition_point(|span| span.value.start <= hit);
            Some(self.field(next - 1))
        })
    }

    /// The fields that are `item`, or have it as an address in them, as in `Ada <ada@corp.example>`.
    pub fn with<'f>(&'f self, item: &'f Item) -> impl Iterator<Item = Field<'f>> {
        // The digits of an IBAN or a phone number may be written in groups.
        let is_grouped = item.kind.is_some() && !item.key.contains('.');
        let near = self.near(if is_grouped { "" } else { &item.key });
        near.filter(move |field| match item.kind {
            Some(_) => addresses(field.value).any(|address| address.key == item.key),
            None => field.value.len() <= item.key.len() * 3 + 8 && Item::of(field.value).key == item.key,
        })
    }
}

impl<'f> Field<'f> {
    pub fn is_prose(&self) -> bool {
        // Beside each address there is room for a name, and not for a sentence about it.
        const BESIDE_ADDRESS: usize = 3;
        let mut others = self.value.split_whitespace().filter(|word| !word.contains('@'));
        let addresses = self.value.matches('@').count();
        let is_about_address = addresses > 0 && others.nth(BESIDE_ADDRESS * addresses).is_some();
        self.of.is_text
            || is_long(self.value)
            || is_about_address
            || (names_prose(self.path) && !names_title(self.path))
    }

    /// The short fields of the same record.
    pub fn siblings(self) -> impl Iterator<Item = Field<'f>> {
        // A record's fields lie together, so this bounds the work for a result of any size.
        const REACH: usize = 64;
        let (spans, of) = (&self.of.spans, self.of);
        let around = self.at.saturating_sub(REACH)..spans.len().min(self.at + REACH);
        let same = around.filter(move |at| spans[*at].record == spans[self.at].record && *at != self.at);
        same.map(move |at| of.field(at)).filter(|field| !field.is_prose())
    }

    /// What the record is called, if this field is its id.
    pub fn titles(self) -> impl Iterator<Item = &'f str> {
        let is_title = |field: &Field| names_title(field.path) || field.path.ends_with(".*.*");
        self.siblings().filter(is_title).map(|field| field.value)
    }
}

struct Collector<'c> {
    fields: &'c mut Fields,
    path: &'c mut String,
    record: Option<usize>,
    /// The key of this value, if that is data.
    key: Option<String>,
}

impl Collector<'_> {
    fn scalar<E>(self, value: impl std::fmt::Display) -> Result<(), E> {
        let record = self.record.unwrap_or_else(|| self.fields.new_record());
        let path = if self.path.is_empty() { ITEMS } else { self.path.as_str() };
        // Prose with a colon in it reads as YAML too, and its start must not get lost.
        match self.key.filter(|key| is_long(key) || addresses(key).next().is_some()) {
            Some(key) => self.fields.push(path, record, format_args!("{key}:\n{value}")),
            None => self.fields.push(path, record, value),
        }
        Ok(())
    }
}

impl Fields {
    fn new_record(&mut self) -> usize {
        self.records += 1;
        self.records
    }
}

impl<'de> DeserializeSeed<'de> for Collector<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Collector<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.scalar("")
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        self.scalar("")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.scalar(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.scalar(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.scalar(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.scalar(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { fields, path, record, mut key } = self;
        while items.next_element_seed(Collector { fields, path, record, key: key.take() })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self { fields, path, key, .. } = self;
        let (record, outer) = (fields.new_record(), path.len());
        if let Some(key) = key {
            fields.push(&format!("{path}.{ANY_KEY}"), record, key);
        }
        while let Some(key) = entries.next_key_seed(Key(path))? {
            entries.next_value_seed(Collector { fields, path, record: Some(record), key })?;
            path.truncate(outer);
        }
        Ok(())
    }
}

/// Adds a key to a path, and gives it back if it is data.
struct Key<'p>(&'p mut String);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = Option<String>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        let is_name = key.starts_with(|c: char| c.is_ascii_lowercase() || c == '_')
            && key.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_' || c == b'-');
        self.0.push('.');
        self.0.push_str(if is_name { key } else { ANY_KEY });
        Ok((!is_name).then(|| key.to_owned()))
    }
}
