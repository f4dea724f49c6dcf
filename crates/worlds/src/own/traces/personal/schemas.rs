//! The parts of the tools' definitions: values that calls must go on using, and wording that may hold personal ones.

use std::collections::HashSet;

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::words;
use serde_json::Value;

use super::found::Kind;
use super::known::Known;
use crate::own::Definition;

const NAMING: [&str; 5] = ["enum", "const", "default", "examples", "example"];
/// Drift leaves these aside, so an agent whose own still hold the real values does not differ from its suite.
const WORDING: [&str; 2] = ["description", "title"];

/// What the definitions name.
#[derive(Default)]
pub struct Schemas {
    /// With the tools that name them.
    pub values: Vec<(String, String)>,
    pub properties: HashSet<String>,
    /// The words that they have in lower case.
    pub words: HashSet<String>,
}

impl Schemas {
    pub fn of(definitions: &[Definition]) -> Self {
        let mut schemas = Self::default();
        for definition in definitions {
            schemas.words.extend(words(&definition.name));
            schemas.add_words(definition.description());
            schemas.add(&definition.name, &definition.parameters);
        }
        schemas
    }

    /// The values, and their words: "Assign it to Ada" must still mean the choice `Ada Quill`.
    pub fn named(&self) -> Known {
        let mut named = Known::default();
        for (_, value) in &self.values {
            named.insert(value, Kind::Text);
            value
                .split(' ')
                .filter(|it| it.starts_with(char::is_uppercase))
                .for_each(|it| named.insert(it, Kind::Text));
        }
        named
    }

    fn add_words(&mut self, text: &str) {
        let words = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',']));
        self.words.extend(words.filter(|word| word.chars().all(char::is_lowercase)).map(str::to_owned));
    }

    fn add(&mut self, tool: &str, schema: &Value) {
        schema.as_array().into_iter().flatten().for_each(|item| self.add(tool, item));
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            match value {
                Value::Object(properties) if keyword == "properties" => {
                    self.words.extend(properties.keys().flat_map(|name| words(name)));
                    self.properties.extend(properties.keys().cloned());
                    properties.values().for_each(|property| self.add(tool, property));
                }
                Value::String(text) if WORDING.contains(&keyword.as_str()) => self.add_words(text),
                _ if NAMING.contains(&keyword.as_str()) => {
                    self.values.extend(leaves(value).lines().map(|value| (tool.to_owned(), value.to_owned())));
                }
                _ => self.add(tool, value),
            }
        }
    }
}

/// Its description, and those of its parameters.
pub fn wording(definition: &mut Definition) -> Vec<&mut String> {
    let mut texts: Vec<&mut String> = definition.description.iter_mut().collect();
    add_wording(&mut definition.parameters, &mut texts);
    add_wording(&mut definition.annotations, &mut texts);
    texts
}

fn add_wording<'a>(schema: &'a mut Value, texts: &mut Vec<&'a mut String>) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| add_wording(item, texts)),
        Value::Object(keywords) => {
            for (keyword, value) in keywords.iter_mut().filter(|(keyword, _)| !NAMING.contains(&keyword.as_str())) {
                match value {
                    Value::String(text) => texts.extend(WORDING.contains(&keyword.as_str()).then_some(text)),
                    _ => add_wording(value, texts),
                }
            }
        }
        _ => {}
    }
}
