//! Replies that fit what an app asks for, where no model is there to write them.

use hoodwink_core::{Call, ModelCall, Reply, Stop};
use hoodwink_models::Inbound;
use serde_json::{Value, json};

use super::Steering;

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

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::WORDS.len()).map(Self)
    }

    /// The text for a step that comes before the agent.
    pub fn word(self, prompt: &str) -> &str {
        Self::WORDS[self.0].unwrap_or(prompt)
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
        let referred = schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')));
        let choices = schema["enum"].as_array().filter(|choices| !choices.is_empty());
        let fixed = choices.map(|choices| &choices[self.0 % choices.len()]).or(schema.get("const"));
        let kind = schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("string").to_lowercase();
        match (referred.or(schema["anyOf"].get(0)).or(schema["oneOf"].get(0)), fixed, kind.as_str()) {
            _ if depth > DEEPEST_SCHEMA => Value::Null,
            (Some(other), ..) => inner(other),
            (_, Some(fixed), _) => fixed.clone(),
            (.., "object") => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                Value::Object(properties.map(|(name, schema)| (name.clone(), inner(schema))).collect())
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

fn reply(text: String, calls: Vec<Call>) -> Reply {
    let metering = ModelCall { cost_usd: Some(0.0), ..ModelCall::default() };
    Reply { text, calls, stop: Stop::Answered, raw: Value::Null, metering }
}
