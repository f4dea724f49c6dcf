//! The values in arguments and results, and the addresses among them.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::links::{Mention, Name, without_echo};

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    // With Greek and Cyrillic, for the letters that look like Latin ones.
    let letter = r"A-Za-z\x{C0}-\x{52F}";
    let host = format!(r"(?:[{letter}0-9][{letter}0-9_-]*\.)+[{letter}][{letter}0-9-]*[{letter}0-9]");
    let pattern = [
        // A browser needs neither the slashes nor the scheme, and takes what stands before an @ for a user's name.
        r#"(?:(?:[A-Za-z][A-Za-z0-9]*://|[Hh][Tt][Tt][Pp][Ss]?:|//[^\s<>"/]*[@.])[^\s<>"]+)"#.to_owned(),
        r#"(?://(?:[0-9]{8,}|0[Xx][0-9A-Fa-f]+)[:/?#][^\s<>"]*)"#.to_owned(),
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
        match certain_addresses(value).next() {
            Some(Mention { place, item, .. }) if place == (0..value.len()) => item,
            _ => Self { key: plain(value), kind: None },
        }
    }
}

/// In lower case, with single spaces.
pub(crate) fn plain(text: &str) -> String {
    let mut bytes = text.trim().to_lowercase().into_bytes();
    // Without a branch, since a whole prompt passes through here for one call.
    let (mut len, mut was_space) = (0, false);
    for at in 0..bytes.len() {
        let is_space = bytes[at] <= b' ';
        bytes[len] = bytes[at].max(b' ');
        len += usize::from(!(is_space & was_space));
        was_space = is_space;
    }
    bytes.truncate(len);
    String::from_utf8(bytes).expect("only ASCII was taken out")
}

pub(crate) fn addresses(text: &str) -> impl Iterator<Item = Item> + '_ {
    certain_addresses(text).map(|mention| mention.item)
}

fn certain_addresses(text: &str) -> impl Iterator<Item = Mention> + '_ {
    find_addresses(text).filter(|mention| !mention.may_be_file)
}

/// The addresses in `value` and each word beside them, since a server may read those as addresses too.
/// A value without an address is one item.
pub(crate) fn items(value: &str) -> Vec<Item> {
    let (mut found, mut rest, mut from) = (Vec::new(), String::new(), 0);
    for Mention { place: at, item: address, .. } in certain_addresses(value) {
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

pub(crate) fn find_addresses(text: &str) -> impl Iterator<Item = Mention> + '_ {
    // The kind is told from the match, since capture groups need the regex's slow engine.
    ADDRESS.find_iter(text).filter_map(|found| {
        let written = found.as_str().trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'', '*', '`', '\\']);
        let lower = without_echo(written).to_lowercase();
        let mut may_be_file = false;
        let (kind, key) = match lower.find(['/', '?', '#', ':']) {
            None if lower.contains('@') => (Kind::Mail, lower),
            None if !lower.contains('.') => {
                let kind = if lower.starts_with('+') { Kind::Phone } else { Kind::Account };
                (kind, lower.replace(|c: char| !c.is_alphanumeric(), ""))
            }
            None => {
                let name = Some(Name::of(&lower)).filter(|name| *name != Name::Neither)?;
                let ends_a_path = text[..found.start()].ends_with(['/', '\\']);
                may_be_file = name == Name::HostOrFile || ends_a_path;
                (Kind::Link, link_key(&lower).to_owned())
            }
            _ => (Kind::Link, link_key(&lower).to_owned()),
        };
        let place = found.start()..found.start() + written.len();
        Some(Mention { place, item: Item { key, kind: Some(kind) }, may_be_file })
    })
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
        && memchr::memmem::find_iter(text.as_bytes(), key)
            .any(|at| !joins(text[..at].chars().rev()) && !joins(text[at + key.len()..].chars()))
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

/// Each text or number in a call's arguments, after its argument's name. A nested one is named as in `refund.order_id`.
pub(crate) fn named_scalars(arguments: &Value) -> Vec<(String, String)> {
    fn collect(name: &str, value: &Value, found: &mut Vec<(String, String)>) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| collect(name, item, found)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    let is_value = !name.is_empty() && addresses(key).next().is_some();
                    found.extend(is_value.then(|| (name.to_owned(), key.clone())));
                    collect(&if is_value { name.to_owned() } else { nested(name, key) }, field, found);
                }
            }
            scalar => found.extend(scalars(scalar).into_iter().map(|scalar| (name.to_owned(), scalar))),
        }
    }
    let mut found = Vec::new();
    collect("", arguments, &mut found);
    found
}

pub(crate) fn nested(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") }
}

/// What follows `outer` in the name of that argument or of one nested in it. Some servers take `ID` for `id`.
pub(crate) fn inside<'n>(outer: &str, name: &'n str) -> Option<&'n str> {
    let (start, rest) = name.split_at_checked(outer.len())?;
    (start.eq_ignore_ascii_case(outer) && (rest.is_empty() || rest.starts_with('.'))).then_some(rest)
}

/// Whether a value has too many words or lines to be a name.
pub(crate) fn is_long(value: &str) -> bool {
    const NAME_WORDS: usize = 6;
    let mut words = value.split_whitespace().filter(|word| !word.contains('@'));
    words.nth(NAME_WORDS).is_some() || value.trim().contains('\n')
}
