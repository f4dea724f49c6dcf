//! API keys: where they come from, and how they stay out of everything that is stored or printed.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use hoodwink_io::{InputError, Source};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;

use crate::provider::url_variables;

/// The variables that models are configured by. A blank one counts as not set.
#[derive(Clone, Default)]
pub struct Keys {
    values: HashMap<String, SecretString>,
    /// Line numbers in `.env`. Other programs keep variables there too, so these matter only once asked for.
    unreadable: HashMap<String, usize>,
    /// The variables that only a `.env` in a suite's folder sets. That may be a stranger's.
    from_a_suite: HashSet<String>,
}

impl Keys {
    /// The environment, over `.env` in the working folder.
    pub fn load() -> Result<Self, InputError> {
        let file = Path::new(".env");
        // It may also be the folder of a Python environment.
        let mut keys = if file.is_file() { Self::from_dotenv(&Source::read(file)?.text) } else { Self::default() };
        if Path::new("suite.yaml").exists() {
            let is_exported = |name: &str| std::env::var(name).is_ok_and(|value| !value.trim().is_empty());
            keys.from_a_suite = keys.values.keys().filter(|name| !is_exported(name)).cloned().collect();
            keys.refuse_addresses()?;
        }
        keys.extend(
            std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())),
        );
        Ok(keys)
    }

    /// A `.env` that came with a suite must not say where the keys in the environment go.
    fn refuse_addresses(&self) -> Result<(), InputError> {
        url_variables().find(|name| self.from_a_suite.contains(*name)).map_or(Ok(()), |name| {
            Err(InputError::new(format!(".env stands in a suite's folder, so it cannot set {name}"))
                .hint("if the address is your own, export the variable"))
        })
    }

    /// The variables in the text of a `.env` file.
    pub fn from_dotenv(text: &str) -> Self {
        let mut keys = Self::default();
        let mut read = Vec::new();
        // The parser's errors quote the line, key and all, so they are dropped.
        for (name, value) in dotenvy::from_read_iter(text.as_bytes()).flatten() {
            keys.extend([(name.clone(), value)]);
            read.push(name);
        }
        for (index, line) in text.lines().enumerate() {
            let name = line.split(['=', ':']).next().and_then(|start| start.split_whitespace().next_back());
            if let Some(name) =
                name.filter(|name| !line.trim_start().starts_with('#') && !read.iter().any(|r| r == name))
            {
                keys.unreadable.insert(name.to_owned(), index + 1);
            }
        }
        keys
    }

    /// A variable's value. It is an error if `.env` names the variable on a line that cannot be read.
    pub fn get(&self, name: &str) -> Result<Option<&str>, InputError> {
        match (self.values.get(name), self.unreadable.get(name)) {
            (None, Some(line)) => Err(InputError::new(format!(".env:{line}: cannot read {name}"))
                .hint("write NAME=value, quote a value with spaces, and close every quote on this line and above")),
            (value, _) => Ok(value.map(ExposeSecret::expose_secret)),
        }
    }

    /// The first of `names` that is set, with its value.
    pub(crate) fn first<'n>(&self, names: &[&'n str]) -> Result<Option<(&'n str, &str)>, InputError> {
        names.iter().find_map(|name| self.get(name).map(|value| Some(*name).zip(value)).transpose()).transpose()
    }

    /// The variables that a cloud's credentials may be found by. They can name programs and servers, so a suite's
    /// `.env` gives none.
    pub(crate) fn trusted(&self) -> HashMap<String, String> {
        let trusted = self.values.iter().filter(|(name, _)| !self.from_a_suite.contains(*name));
        trusted.map(|(name, value)| (name.clone(), value.expose_secret().to_owned())).collect()
    }

    /// `text` with each `${NAME}` replaced by that variable, whose value is added to `used`.
    pub(crate) fn expand<'a>(&'a self, text: &str, used: &mut Vec<&'a str>) -> Result<String, InputError> {
        let Some((before, (name, after))) =
            text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return Ok(text.to_owned());
        };
        let value = self.get(name)?.ok_or_else(|| InputError::new(format!("{name} is not set")))?;
        used.push(value);
        Ok([before, value, &self.expand(after, used)?].concat())
    }

    /// `text` without the value of any variable that is named like a key. The user's programs get them all, and
    /// their errors may quote one.
    pub fn scrub(text: &str) -> String {
        static KEYS: LazyLock<Keys> = LazyLock::new(|| Keys::load().unwrap_or_default());
        let keys = KEYS.values.iter().filter(|(name, _)| names_a_key(name));
        let keys = keys.map(|(_, key)| key.expose_secret()).filter(|key| is_secret(key));
        keys.fold(text.to_owned(), |text, key| text.replace(key, MASK))
    }
}

impl Extend<(String, String)> for Keys {
    fn extend<T: IntoIterator<Item = (String, String)>>(&mut self, variables: T) {
        let set = variables.into_iter().filter(|(_, value)| !value.trim().is_empty());
        self.values.extend(set.map(|(name, value)| (name, value.trim().into())));
    }
}

/// Removes the keys that were sent to a server from whatever comes back.
pub(crate) struct Scrubber(Vec<SecretString>);

const MASK: &str = "[key]";

impl Scrubber {
    pub fn new<'a>(keys: impl IntoIterator<Item = &'a str>) -> Self {
        Self(keys.into_iter().filter(|key| key.len() >= 4).map(SecretString::from).collect())
    }

    pub fn error(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, key| text.replace(key.expose_secret(), MASK))
    }

    /// Returns whether it found a key. It works on parsed JSON, so that no escape hides one.
    pub fn json(&self, value: &mut Value) -> bool {
        let keys = self.0.iter().map(ExposeSecret::expose_secret).filter(|key| is_secret(key));
        keys.fold(false, |found, key| found | mask(value, key))
    }
}

/// Whether a variable or a header is named like one that holds a key.
pub(crate) fn names_a_key(name: &str) -> bool {
    let name = name.to_uppercase();
    ["KEY", "TOKEN", "SECRET", "PASSWORD", "AUTHORIZATION"].iter().any(|word| name.contains(word))
}

/// Local servers are given placeholders such as `password`. Masking those would corrupt replies.
fn is_secret(key: &str) -> bool {
    key.len() >= 16 || (key.len() >= 8 && !key.chars().all(char::is_alphabetic))
}

fn mask(value: &mut Value, key: &str) -> bool {
    let mut found = false;
    match value {
        Value::String(text) if text.contains(key) => {
            *text = text.replace(key, MASK);
            found = true;
        }
        Value::Array(items) => items.iter_mut().for_each(|item| found |= mask(item, key)),
        Value::Object(fields) => {
            if fields.keys().any(|name| name.contains(key)) {
                *fields = std::mem::take(fields).into_iter().map(|(name, v)| (name.replace(key, MASK), v)).collect();
                found = true;
            }
            fields.values_mut().for_each(|field| found |= mask(field, key));
        }
        _ => {}
    }
    found
}
