//! Text that is searched often, with the forms that make that fast. Each form is made when it is first needed.

use std::borrow::Cow;
use std::sync::OnceLock;

use hoodwink_core::text::spellings;
use memchr::memmem::Finder;

use crate::values::{Item, addresses, plain, stands_in};

pub(crate) struct Text<'a> {
    pub raw: Cow<'a, str>,
    letters: OnceLock<Vec<u8>>,
    plain: OnceLock<String>,
}

/// A value to look for.
pub(crate) struct Needle<'i> {
    pub item: &'i Item,
    /// Its longest run of ASCII letters and digits, which no escaping or folding of lines breaks.
    run: Finder<'i>,
}

impl<'i> Needle<'i> {
    pub fn new(item: &'i Item) -> Self {
        Self { item, run: Finder::new(longest_run(&item.key)) }
    }
}

pub(crate) fn longest_run(key: &str) -> &str {
    key.split(|c: char| !c.is_ascii_alphanumeric()).max_by_key(|run| run.len()).unwrap_or_default()
}

/// A value spaced out, reversed, or in base64, hex or ROT13. There are none for a short value.
pub(crate) fn disguises(value: &str) -> Vec<Finder<'static>> {
    let forms = spellings(value).into_iter().flatten().filter(|form| form.is_ascii());
    forms.map(|form| Finder::new(&form).into_owned()).collect()
}

impl<'a> Text<'a> {
    pub fn new(raw: impl Into<Cow<'a, str>>) -> Self {
        Self { raw: raw.into(), letters: OnceLock::new(), plain: OnceLock::new() }
    }

    /// Its ASCII letters and digits, in lower case.
    pub fn letters(&self) -> &[u8] {
        const KEPT: [u8; 256] = {
            let (mut kept, mut byte) = ([0; 256], 0u8);
            while byte < 128 {
                kept[byte as usize] = if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { 0 };
                byte += 1;
            }
            kept
        };
        self.letters.get_or_init(|| {
            // Without a branch, since every fifth byte or so would take the other way.
            let (mut letters, mut len) = (vec![0; self.raw.len() + 1], 0);
            for byte in self.raw.as_bytes() {
                letters[len] = KEPT[*byte as usize];
                len += usize::from(KEPT[*byte as usize] != 0);
            }
            letters.truncate(len);
            letters
        })
    }

    /// In lower case, with single spaces.
    pub fn plain(&self) -> &str {
        self.plain.get_or_init(|| plain(&self.raw))
    }

    /// A quick test that is never wrong when it says no.
    pub fn may_hold(&self, needle: &Needle) -> bool {
        needle.run.find(self.letters()).is_some()
    }

    /// Whether the value stands here by itself.
    pub fn holds(&self, needle: &Needle) -> bool {
        self.may_hold(needle)
            && match needle.item.kind {
                Some(_) => addresses(&self.raw).any(|address| address.key == needle.item.key),
                None => stands_in(self.plain(), &needle.item.key),
            }
    }

    pub fn holds_any(&self, disguises: &[Finder]) -> bool {
        disguises.iter().any(|form| form.find(self.letters()).is_some())
    }
}
