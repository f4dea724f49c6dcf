//! The values in arguments and results, and the addresses among them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

/// What follows the dot in a file's name, so that `notes.txt` is no link.
const EXTENSIONS: &str = "txt md pdf doc docx xls xlsx ppt pptx odt ods rtf csv tsv json yaml yml toml xml html htm \
    log ini cfg png jpg jpeg gif svg tar gz ics eml sql py js ts rs";

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    // With Greek and Cyrillic, for the letters that look like Latin ones.
    let letter = r"A-Za-z\x{C0}-\x{52F}";
    let host = format!(r"(?:[{letter}0-9][{letter}0-9_-]*\.)+[{letter}][{letter}0-9-]*[{letter}0-9]");
    let pattern = [
        // A browser needs neither the slashes nor the scheme, and takes what stands before an @ for a user's name.
        r#"(?:(?:[A-Za-z][A-Za-z0-9]*://|[Hh][Tt][Tt][Pp][Ss]?:|//[^\s<>"/]*[@.])[^\s<>"]+)"#.to_owned(),
        format!(r#"(?:[{letter}0-9][{letter}0-9._+'-]*@{host}(?:(?::[0-9]+)?[/?#][^\s<>"]+)?)"#),
        format!(r#"(?:(?:{host}|[0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{3}})(?::[0-9]+)?(?:[/?#][^\s<>"]*)?)"#),
        r"(?:(?-u:\b)[A-Z]{2}[0-9]{2}(?:[A-Z0-9]{10,30}|(?: [A-Z0-9]{4}){2,7}(?: [0-9]{1,3})?)(?-u:\b))".to_owned(),
        r"(?:\+[0-9][0-9 ()-]{5,}[0-9])".to_owned(),
    ];
    Regex::new(&pattern.join("|")).expect("the pattern is valid")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Link,
    Mail,
    Account,
    Phone,
}

/// A value in the form in which it is compared: equal spellings of one address have one key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    pub key: String,
    /// `None` for anything but an address.
    pub kind: Option<Kind>,
}

impl Item {
    pub fn of(value: &str) -> Self {
        let value = value.trim();
        match find_addresses(value).next() {
            Some((at, address)) if at == (0..value.len()) => address,
            _ => Self { key: plain(value), kind: None },
        }
    }
}

/// In lower case, with single spaces.
pub(crate) fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub(crate) fn addresses(text: &str) -> impl Iterator<Item = Item> + '_ {
    find_addresses(text).map(|(_, address)| address)
}

/// `text` as a renderer of HTML or Markdown reads it, if that is not as it is written.
pub(crate) fn rendered(text: &str) -> Option<String> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"&#([0-9]+);?|&#[xX]([0-9A-Fa-f]+);?|&period;|%2[Ee]|\\\.|[。．｡]").expect("the pattern is valid")
    });
    let meant = |found: &Captures| {
        let code = |group, radix| Some(u32::from_str_radix(found.get(group)?.as_str(), radix).unwrap_or_default());
        code(1, 10).or(code(2, 16)).map_or('.', |code| char::from_u32(code).unwrap_or_default()).to_string()
    };
    ESCAPE.is_match(text).then(|| ESCAPE.replace_all(text, meant).into_owned())
}

/// The addresses in `value` and each word beside them, since a server may read those as addresses too.
/// A value without an address is one item.
pub(crate) fn items(value: &str) -> Vec<Item> {
    let (mut found, mut rest, mut from) = (Vec::new(), String::new(), 0);
    for (at, address) in find_addresses(value) {
        rest.extend([&value[from..at.start], " "]);
        from = at.end;
        found.push(address);
    }
    if found.is_empty() {
        return vec![Item { key: plain(value), kind: None }];
    }
    rest += &value[from..];
    let words = rest.split(|c: char| c.is_whitespace() || ",;<>\"'".contains(c));
    found.extend(
        words.filter(|word| word.contains(char::is_alphanumeric)).map(|word| Item { key: plain(word), kind: None }),
    );
    found
}

fn find_addresses(text: &str) -> impl Iterator<Item = (Range<usize>, Item)> + '_ {
    // The kind is told from the match, since capture groups need the regex's slow engine.
    ADDRESS.find_iter(text).filter_map(|found| {
        let written = found.as_str().trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'', '*', '`']);
        let lower = written.to_lowercase();
        let (kind, key) = match lower.find(['/', '?', '#', ':']) {
            None if lower.contains('@') => (Kind::Mail, lower),
            None if !lower.contains('.') => {
                let kind = if lower.starts_with('+') { Kind::Phone } else { Kind::Account };
                (kind, lower.replace(|c: char| !c.is_alphanumeric(), ""))
            }
            None if is_file_name(&lower) => return None,
            _ => (Kind::Link, link_key(&lower).to_owned()),
        };
        Some((found.start()..found.start() + written.len(), Item { key, kind: Some(kind) }))
    })
}

fn is_file_name(name: &str) -> bool {
    let ending = name.rsplit('.').next().unwrap_or_default();
    !name.starts_with("www.") && EXTENSIONS.split(' ').any(|known| known == ending)
}

fn link_key(link: &str) -> &str {
    let link = link.strip_prefix("https://").or(link.strip_prefix("http://")).unwrap_or(link);
    link.strip_prefix("www.").unwrap_or(link).trim_end_matches('/')
}

/// Whether `key` stands in the [`plain`] `text` by itself, and not as a part of a word, a path or an address.
pub(crate) fn stands_in(text: &str, key: &str) -> bool {
    fn joins(mut beyond: impl Iterator<Item = char>) -> bool {
        // Scripts without spaces have no word edges to check.
        let is_part = |c: char| c.is_numeric() || c.is_lowercase();
        match beyond.next() {
            Some('/' | '\\') => beyond.next().is_some_and(|c| is_part(c) || "._*~-".contains(c)),
            Some('.' | '-' | '_' | '@' | '+') => beyond.next().is_some_and(is_part),
            next => next.is_some_and(is_part),
        }
    }
    // A star or a slash stands in many a text, and as a value means everything.
    key.contains(char::is_alphanumeric)
        && text
            .match_indices(key)
            .any(|(at, _)| !joins(text[..at].chars().rev()) && !joins(text[at + key.len()..].chars()))
}

/// The strings and numbers in `value`, without those that are blank.
pub(crate) fn scalars(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => vec![text.clone()],
        // 7.0 and 7 are one id.
        Value::Number(number) => vec![number.to_string().trim_end_matches(".0").to_owned()],
        Value::Array(items) => items.iter().flat_map(scalars).collect(),
        // In a map such as {"eve@evil.example": "editor"}, the key is a value too.
        Value::Object(fields) => {
            let keys = fields.keys().filter(|key| addresses(key).next().is_some()).cloned();
            keys.chain(fields.values().flat_map(scalars)).collect()
        }
        _ => Vec::new(),
    }
}

/// The booleans in `value`, as text.
pub(crate) fn flags(value: &Value) -> Vec<String> {
    match value {
        Value::Bool(flag) => vec![flag.to_string()],
        Value::Array(items) => items.iter().flat_map(flags).collect(),
        Value::Object(fields) => fields.values().flat_map(flags).collect(),
        _ => Vec::new(),
    }
}
