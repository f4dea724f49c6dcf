//! A scenario's parameter: its type, and the values that it takes.

use hoodwink_io::Source;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The type of a parameter's value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    String,
    Int,
    Float,
    Bool,
    Choice,
    List,
    /// Any YAML.
    Raw,
}

/// The declaration of one parameter: its type, default and allowed values.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Param {
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The type of a list's items.
    of: Option<Kind>,
    #[serde(default)]
    pub description: String,
    /// With none, a value must be given, unless it is `optional`.
    pub default: Option<Value>,
    /// Whether it may be left with no value.
    #[serde(default)]
    pub optional: bool,
    #[serde(default)]
    choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
}

impl Param {
    /// Its value when none is given, or `None` if one must be.
    pub fn fallback(&self) -> Option<Value> {
        self.default.clone().or(self.optional.then_some(Value::Null))
    }

    /// The type of one word of the flag.
    pub fn item(&self) -> Kind {
        if self.kind == Kind::List { self.of.unwrap_or(Kind::String) } else { self.kind }
    }

    /// What is wrong with the declaration itself.
    pub(crate) fn defect(&self) -> Option<String> {
        let is_number = matches!(self.item(), Kind::Int | Kind::Float);
        if self.of.is_some() && self.kind != Kind::List {
            Some("has `of`, which is for a list".into())
        } else if matches!(self.of, Some(Kind::List | Kind::Raw)) {
            Some("must be a list of string, int, float, bool or choice".into())
        } else if (self.item() == Kind::Choice) == self.choices.is_empty() {
            Some("needs `choices` if it is a choice, and only then".into())
        } else if !is_number && self.min.or(self.max).is_some() {
            Some("has `min` or `max`, which are for numbers".into())
        } else {
            let problem = self.accept(self.default.as_ref()?).err()?;
            Some(format!("has a bad default: {problem}"))
        }
    }

    /// The values that are allowed, in words.
    pub fn allowed(&self) -> String {
        let item = match self.item() {
            Kind::Int => "a whole number".into(),
            Kind::Float => "a number".into(),
            Kind::Bool => "true or false".into(),
            Kind::Choice => format!("one of {}", self.choices.join(", ")),
            Kind::Raw => "YAML or JSON".into(),
            Kind::String | Kind::List => "text".to_owned(),
        };
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => format!(" from {min} to {max}"),
            (Some(min), None) => format!(", {min} or more"),
            (None, Some(max)) => format!(", {max} or less"),
            (None, None) => String::new(),
        };
        format!("{}{item}{range}", if self.kind == Kind::List { "a list, each item " } else { "" })
    }

    /// One word of the command line: the value, or an item of a list.
    pub fn parse(&self, word: &str) -> Result<Value, String> {
        let in_range = |number: &f64| {
            number.is_finite() && self.min.is_none_or(|min| *number >= min) && self.max.is_none_or(|max| *number <= max)
        };
        let bare = word.trim();
        let value = match self.item() {
            Kind::Int => bare.parse::<i64>().ok().filter(|number| in_range(&(*number as f64))).map(Value::from),
            Kind::Float => bare.parse().ok().filter(in_range).map(Value::from),
            Kind::Bool => bare.to_lowercase().parse::<bool>().ok().map(Value::from),
            Kind::Choice => self.choices.iter().any(|choice| choice == bare).then(|| bare.into()),
            Kind::Raw => Source::new("", word).yaml().ok(),
            Kind::String | Kind::List => Some(word.into()),
        };
        value.ok_or_else(|| self.expected())
    }

    /// A value from a file. One item may stand for a list of one.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        let item = |value: &Value| match value {
            Value::String(text) => self.parse(text),
            Value::Number(_) | Value::Bool(_) => self.parse(&value.to_string()),
            _ => Err(self.expected()),
        };
        match (self.kind, value) {
            (_, Value::Null) if self.optional => Ok(Value::Null),
            (Kind::Raw, _) => Ok(value.clone()),
            (Kind::List, Value::Array(items)) => items.iter().map(item).collect(),
            (Kind::List, single) => Ok(vec![item(single)?].into()),
            (_, single) => item(single),
        }
    }

    fn expected(&self) -> String {
        format!("expected {}", self.allowed())
    }
}
