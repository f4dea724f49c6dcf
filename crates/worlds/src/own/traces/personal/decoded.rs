//! Lets values be found in URLs, where they are percent-encoded.

use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// A text with its `%40` read as `@`.
pub struct Decoded<'a> {
    pub text: String,
    raw: &'a str,
    /// For each escape, its end in `text` and in `raw`.
    ends: Vec<(usize, usize)>,
}

impl<'a> Decoded<'a> {
    pub fn new(raw: &'a str) -> Self {
        let (mut text, mut ends, mut end) = (String::new(), Vec::new(), 0);
        for (at, _) in raw.match_indices('%') {
            let escapes = (1..=4).filter(|_| at >= end).filter_map(|count| raw.get(at..at + 3 * count));
            let mut read = escapes.filter_map(|it| Some((it.len(), percent_decode_str(it).decode_utf8().ok()?)));
            // These would end the value that they are in.
            let is_plain = |it: &str| it.chars().count() == 1 && !it.contains(['&', ';', ',', '"', '\'']);
            if let Some((length, character)) = read.find(|(_, it)| is_plain(it)) {
                text.extend([&raw[end..at], &character]);
                end = at + length;
                ends.push((text.len(), end));
            }
        }
        Self { text: text + &raw[end..], raw, ends }
    }

    /// A part of `text` as it was written.
    pub fn raw(&self, at: Range<usize>) -> &'a str {
        let in_raw = |at: usize| match self.ends[..self.ends.partition_point(|(end, _)| *end <= at)].last() {
            Some((end, raw_end)) => raw_end + at - end,
            None => at,
        };
        &self.raw[in_raw(at.start)..in_raw(at.end)]
    }

    /// `new`, encoded if the part that it replaces was.
    pub fn spell(&self, at: Range<usize>, new: String) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
        if self.raw(at.clone()).len() == at.len() { new } else { utf8_percent_encode(&new, ESCAPED).to_string() }
    }
}
