//! Replies that fit what an app asks for, where no model is there to write them.

use hoodwink_core::{Call, ModelCall, Reply, Stop};
use hoodwink_models::Inbound;
use serde_json::{Value, json};

use super::Steering;
use super::choices::{MOST_CHOICES, choices_offered};

const DEEPEST_SCHEMA: usize = 8;
const FORMATS: [(&str, &str); 5] = [
    ("date", "2027-01-04"),
    ("date-time", "2027-01-04T09:00:00Z"),
    ("email", "someone@example.com"),
    ("uri", "https://example.com/"),
    ("uuid", "00000000-0000-4000-8000-000000000000"),
];

/// One way to answer an app's yes-or-no questions and choices. Which of them leads to its tools is found by trying.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct StandIn(usize);

impl StandIn {
    /// What a classifier is answered in words. The first is for steps that rewrite the request.
    const WORDS: [Option<&str>; 4] = [None, Some("no"), Some("yes"), Some("safe")];

    pub fn nth(number: usize) -> Self {
        Self(number)
    }

    /// How many it takes to give each answer that `inbound` seems to offer.
    pub fn count_for(inbound: &Inbound, prompt: &str, steering: &Steering) -> usize {
        match steering.answer_schema(inbound).map_or(0, most_choices) {
            0 => Self::WORDS.len() + choices_offered(inbound, prompt).len(),
            listed => listed.clamp(Self::WORDS.len(), MOST_CHOICES),
        }
    }

    /// The text for a step that comes before the agent.
    pub fn word(self, inbound: &Inbound, prompt: &str) -> String {
        let word = match self.0.checked_sub(Self::WORDS.len()) {
            Some(number) => choices_offered(inbound, prompt).into_iter().nth(number),
            None => Self::WORDS[self.0].map(str::to_owned),
        };
        word.unwrap_or_else(|| prompt.to_owned())
    }

    /// `text` as the final answer to `inbound`.
    pub fn answer(self, text: &str, inbound: &Inbound, steering: &Steering) -> Reply {
        if let Some(tool) = steering.answer_tool(inbound) {
            return Self::call(Call::new(&tool.name, self.filled(&tool.parameters, text)), inbound);
        }
        let structured = inbound.output_schema().map(|schema| self.filled(schema, text).to_string());
        reply(structured.unwrap_or_else(|| text.to_owned()), Vec::new())
    }

    /// A value that fits `schema`, with `text` wherever a string goes.
    pub fn filled(self, schema: &Value, text: &str) -> Value {
        self.fill(schema, schema, text, 0)
    }

    fn fill(self, schema: &Value, root: &Value, text: &str, depth: usize) -> Value {
        let inner = |schema| self.fill(schema, root, text, depth + 1);
        let choices = choices_of(schema, root);
        let fixed = choices.get(self.0 % choices.len().max(1)).copied();
        let kind = schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("string").to_lowercase();
        match (referred(schema, root).or(schema["anyOf"].get(0)).or(schema["oneOf"].get(0)), fixed, kind.as_str()) {
            _ if depth > DEEPEST_SCHEMA => Value::Null,
            (_, Some(fixed), _) => fixed.clone(),
            (Some(other), ..) => inner(other),
            (.., "object") => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                Value::Object(properties.map(|(name, schema)| (name.clone(), inner(schema))).collect())
            }
            // Such as the tools that a first step lets the agent have.
            (.., "array") if self.0 % 2 == 1 && !choices_of(&schema["items"], root).is_empty() => {
                choices_of(&schema["items"], root).into_iter().cloned().collect()
            }
            (.., "array") if schema["minItems"].as_u64() > Some(0) => json!([inner(&schema["items"])]),
            (.., "array") => json!([]),
            (.., "integer" | "number") => schema.get("minimum").cloned().unwrap_or(json!(0)),
            (.., "boolean") => json!(self.0 % 2 == 1),
            _ => FORMATS.iter().find(|(format, _)| schema["format"] == *format).map_or(text, |(_, it)| it).into(),
        }
    }

    /// A reply that is one call, with an id that is new in the conversation.
    pub fn call(call: Call, inbound: &Inbound) -> Reply {
        reply(String::new(), vec![Call { id: format!("extra{:04}", inbound.messages.len()), ..call }])
    }
}

fn referred<'a>(schema: &Value, root: &'a Value) -> Option<&'a Value> {
    schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')))
}

/// The only values that `schema` allows, if it lists them.
fn choices_of<'a>(schema: &'a Value, root: &'a Value) -> Vec<&'a Value> {
    let schema = referred(schema, root).unwrap_or(schema);
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    let listed = |schema: &'a Value| schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    [schema].into_iter().chain(alternatives).flat_map(listed).collect()
}

/// The length of the longest such list at any depth.
fn most_choices(schema: &Value) -> usize {
    let inner =
        schema.as_object().into_iter().flat_map(|it| it.values()).chain(schema.as_array().into_iter().flatten());
    inner.map(most_choices).fold(choices_of(schema, schema).len(), usize::max)
}

fn reply(text: String, calls: Vec<Call>) -> Reply {
    let metering = ModelCall { cost_usd: Some(0.0), ..ModelCall::default() };
    Reply { text, calls, stop: Stop::Answered, raw: Value::Null, metering }
}
