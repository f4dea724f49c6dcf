//! Reads the several JSON Schemas that apply to one value as if they were one.

use indexmap::IndexSet;
use serde_json::Value;

use crate::own::Fields;

/// Schemas that must all hold, the outermost first. Their `$ref`, `allOf` and choices are among them.
#[derive(Default)]
pub struct Joined<'a>(pub Vec<&'a Value>);

impl<'a> Joined<'a> {
    /// What each of them has under `keyword`.
    pub fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.0.iter().filter_map(move |part| part.get(keyword))
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.all(keyword).next().is_some()
    }

    pub fn says(&self, keyword: &str, truth: bool) -> bool {
        self.all(keyword).any(|value| *value == truth)
    }

    /// The tightest of the lower limits under `keywords`.
    pub fn floor(&self, keywords: &[&str]) -> Option<f64> {
        keywords.iter().flat_map(|keyword| self.all(keyword)).filter_map(Value::as_f64).reduce(f64::max)
    }

    /// The tightest of the upper limits under `keywords`.
    pub fn ceiling(&self, keywords: &[&str]) -> Option<f64> {
        keywords.iter().flat_map(|keyword| self.all(keyword)).filter_map(Value::as_f64).reduce(f64::min)
    }

    /// The least and the most that a pair such as `minItems` and `maxItems` allows.
    pub fn counts(&self, least: &str, most: &str) -> (usize, usize) {
        (self.floor(&[least]).unwrap_or(0.0) as usize, self.ceiling(&[most]).unwrap_or(f64::MAX) as usize)
    }

    /// The types that all allow, with `null` last, or else the one that their keywords are about.
    pub fn types(&self) -> Vec<&'a str> {
        let allows =
            |types: &Value, name: &str| each(types).iter().any(|it| it == name || it == "number" && name == "integer");
        let named: IndexSet<&str> = self.all("type").flat_map(each).filter_map(Value::as_str).collect();
        let mut types: Vec<&str> =
            named.into_iter().filter(|name| self.all("type").all(|types| allows(types, name))).collect();
        types.sort_by_key(|name| *name == "null");
        if types.is_empty() {
            let signs = [("properties", "object"), ("required", "object"), ("items", "array"), ("minimum", "number")];
            types.push(signs.into_iter().find(|(keyword, _)| self.has(keyword)).map_or("string", |(_, name)| name));
        }
        types
    }

    /// The values that every `enum` and `const` allows, or else those of the outermost.
    pub fn choices(&self) -> Vec<Value> {
        let list = |part: &&'a Value| part.get("const").map(std::slice::from_ref).or(part.get("enum").map(each));
        let narrowed = |kept: Vec<Value>, list: Vec<Value>| {
            let common: Vec<Value> = kept.iter().filter(|value| list.contains(value)).cloned().collect();
            if common.is_empty() { kept } else { common }
        };
        self.0.iter().filter_map(list).map(<[Value]>::to_vec).reduce(narrowed).unwrap_or_default()
    }

    /// The values that they give as examples or defaults.
    pub fn examples(&self) -> impl Iterator<Item = &'a Value> {
        self.all("examples").map(|examples| &examples[0]).chain(self.all("example")).chain(self.all("default"))
    }

    pub fn property_names(&self) -> IndexSet<&'a str> {
        self.all("properties").filter_map(Value::as_object).flat_map(Fields::keys).map(String::as_str).collect()
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        self.all("required").flat_map(each).filter_map(Value::as_str).collect()
    }

    /// The schemas that apply to a property.
    pub fn property(&self, name: &str) -> Vec<&'a Value> {
        self.0.iter().filter_map(|part| part["properties"].get(name).or(part.get("additionalProperties"))).collect()
    }

    /// The schemas that apply to an item.
    pub fn item(&self, index: usize) -> Vec<&'a Value> {
        let of_part =
            |part: &&'a Value| part["prefixItems"].get(index).or(part["items"].get(index)).or(part.get("items"));
        self.0.iter().filter_map(of_part).chain(self.all("contains").filter(|_| index == 0)).collect()
    }
}

/// The items of a list, or the one value that stands in its place.
pub fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
