//! The wire protocols: history to request, and response to turn. Nothing here does I/O.

pub(crate) mod anthropic;
mod cache;
pub(crate) mod chat;
mod gemini;
mod ollama;
mod responses;
mod thinking;
mod turn;

use std::borrow::Cow;

use hoodwink_core::{Message, Request, Tool, Usage};
use hoodwink_io::{InputError, MAX_DEPTH, is_too_deep};
use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) use self::anthropic::Anthropic;
pub(crate) use self::cache::CacheMark;
pub(crate) use self::chat::Chat;
pub(crate) use self::gemini::Gemini;
pub(crate) use self::ollama::Ollama;
pub(crate) use self::responses::Responses;
pub(crate) use self::turn::{CallIds, Parsed, Turn, parse_arguments, replayable_arguments};
use crate::failure::{Failure, FailureKind};
use crate::{ModelSpec, Reasoning};

const MAX_CALLS: usize = 1_000;

pub(crate) trait Wire: Send + Sync {
    /// The fields that are the same in every request: only what the user set.
    fn settings(&self, name: &str, spec: &ModelSpec) -> Result<Value, InputError>;

    /// The field that limits output.
    fn cap(&self, tokens: u32) -> Value;

    /// The history and the tools, as a JSON object. `paused` is a [`Parsed::Paused`] to go on from.
    fn conversation(&self, request: &Request<'_>, paused: Option<&Value>, mark: Option<&CacheMark>) -> String;

    fn usage(&self, response: &Value) -> Option<Usage>;

    fn parse(&self, response: Value, paused: Option<&Value>, ids: CallIds<'_>) -> Result<Parsed, Failure>;

    /// Takes out of the turn's text any thinking that the server left there. The raw turn keeps it.
    fn drop_thinking(&self, _turn: &mut Turn, _request: &Request<'_>) {}

    /// For a server that cuts a prompt which is too long: fails if it may have done so.
    fn check_whole(
        &self,
        _conversation: &str,
        _settings: &Value,
        _response: Result<&Value, &Failure>,
    ) -> Result<(), Failure> {
        Ok(())
    }

    /// Parses a response that keeps to the limits.
    fn read(&self, response: Value, paused: Option<&Value>, ids: CallIds<'_>) -> Result<Parsed, Failure> {
        let refused = |why: String| Err(Failure::new(FailureKind::Final, why));
        let too_deep = || refused(format!("the reply is nested deeper than the limit of {MAX_DEPTH} levels"));
        if is_too_deep(&response) {
            return too_deep();
        }
        match self.parse(response, paused, ids)? {
            Parsed::Turn(turn) if turn.calls.len() > MAX_CALLS => {
                refused(format!("the reply has more than the limit of {MAX_CALLS} tool calls"))
            }
            Parsed::Turn(turn) if turn.calls.iter().any(|call| is_too_deep(&call.arguments)) => too_deep(),
            read => Ok(read),
        }
    }
}

/// One request body from a conversation and settings, without serializing the conversation again.
pub(crate) fn body(conversation: &str, settings: &Value) -> String {
    let settings = settings.to_string();
    if settings == "{}" {
        return conversation.to_owned();
    }
    [&settings[..settings.len() - 1], ",", &conversation[1..]].concat()
}

/// Objects are merged field by field, and a null removes a field.
pub(crate) fn merge(target: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else {
        *target = patch;
        return;
    };
    let mut fields = if let Value::Object(fields) = target.take() { fields } else { Map::new() };
    for (name, value) in patch {
        if value.is_null() {
            fields.shift_remove(&name);
        } else {
            merge(fields.entry(name).or_insert(Value::Null), value);
        }
    }
    *target = fields.into();
}

/// A declared tool. Schemas are most of a request, so they are not copied.
#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    description: &'a str,
    #[serde(flatten)]
    schema: Schema<'a>,
}

/// Each protocol has its own name for a tool's schema.
#[derive(Serialize)]
enum Schema<'a> {
    #[serde(rename = "parameters")]
    OpenAi(&'a Value),
    #[serde(rename = "input_schema")]
    Anthropic(&'a Value),
    #[serde(rename = "parametersJsonSchema")]
    Gemini(&'a Value),
}

fn functions<'a>(tools: &'a [Tool], schema: fn(&'a Value) -> Schema<'a>) -> impl Iterator<Item = Function<'a>> {
    tools.iter().map(move |tool| Function {
        name: &tool.name,
        description: &tool.description,
        schema: schema(&tool.parameters),
    })
}

/// A provider's own turn is borrowed; ours are built.
type History<'a> = Vec<Cow<'a, Value>>;

fn to_json(conversation: &impl Serialize) -> String {
    serde_json::to_string(conversation).expect("text and JSON values always serialize")
}

pub(crate) fn system_text(messages: &[Message]) -> Option<String> {
    let texts: Vec<&str> = messages
        .iter()
        .filter_map(|m| if let Message::System(text) = m { Some(text.as_str()) } else { None })
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

/// The history in groups: all the results of one turn together, and every other message alone.
fn turns(messages: &[Message]) -> impl Iterator<Item = &[Message]> {
    messages.chunk_by(|a, b| matches!((a, b), (Message::Tool { .. }, Message::Tool { .. })))
}

pub(crate) fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default()
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Usage as Chat (`prompt`, `completion`) and Responses (`input`, `output`) report it.
fn openai_usage(usage: &Value, input: &str, output: &str) -> Option<Usage> {
    let input_details = &usage[format!("{input}_details")];
    let input = usage[input].as_u64()?;
    Some(Usage {
        input,
        cache_read: count(&input_details["cached_tokens"]),
        cache_write: count(&input_details["cache_write_tokens"]),
        // Some compatible servers count reasoning in the total alone.
        output: usage[output].as_u64()?.max(count(&usage["total_tokens"]).saturating_sub(input)),
        reasoning: count(&usage[format!("{output}_details")]["reasoning_tokens"]),
    })
}

fn openai_effort(reasoning: &Reasoning) -> Result<&str, InputError> {
    match reasoning {
        Reasoning::Switch(on) => Ok(if *on { "medium" } else { "none" }),
        Reasoning::Effort(effort) => Ok(effort),
        Reasoning::Tokens(_) => Err(InputError::new("this provider takes no number of tokens for `reasoning`")
            .hint("write on, off or an effort such as low or high")),
    }
}
