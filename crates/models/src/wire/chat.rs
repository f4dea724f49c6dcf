//! OpenAI Chat Completions, and the servers that copy it.

use std::borrow::Cow;

use hoodwink_core::{Call, Message, Request, Stop, Tool, Usage};
use hoodwink_io::InputError;
use serde::Serialize;
use serde_json::{Value, json};

use super::thinking::answer_in;
use super::turn::{repair_argument_text, replayable_arguments, unknown_stop};
use super::{
    CacheMark, CallIds, Function, History, Parsed, Schema, Turn, Wire, functions, items, merge, openai_effort,
    openai_usage, text_of, to_json,
};
use crate::failure::Failure;
use crate::{ModelSpec, Reasoning};

/// Whose server it is: they differ in the names of a few settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chat {
    OpenAi,
    OpenRouter,
    Compatible,
}

#[derive(Serialize)]
pub(super) struct Conversation<'a> {
    pub messages: History<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Declaration<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
pub(super) struct Declaration<'a> {
    function: Function<'a>,
}

pub(super) fn declarations(tools: &[Tool]) -> Vec<Declaration<'_>> {
    functions(tools, Schema::OpenAi).map(|function| Declaration { function }).collect()
}

impl Wire for Chat {
    fn settings(&self, name: &str, spec: &ModelSpec) -> Result<Value, InputError> {
        let mut settings = match (self, &spec.reasoning) {
            (_, None) => json!({}),
            (Self::OpenRouter, Some(Reasoning::Switch(on))) => json!({"reasoning": {"enabled": on}}),
            (Self::OpenRouter, Some(Reasoning::Effort(effort))) => json!({"reasoning": {"effort": effort}}),
            (Self::OpenRouter, Some(Reasoning::Tokens(tokens))) => json!({"reasoning": {"max_tokens": tokens}}),
            // Qwen's templates read the first, and DeepSeek's the second.
            (Self::Compatible, Some(Reasoning::Switch(on))) => {
                json!({"chat_template_kwargs": {"enable_thinking": on, "thinking": on}})
            }
            (_, Some(reasoning)) => json!({"reasoning_effort": openai_effort(reasoning)?}),
        };
        merge(&mut settings, json!({"model": name, "temperature": spec.temperature}));
        Ok(settings)
    }

    fn cap(&self, tokens: u32) -> Value {
        if *self == Self::OpenAi { json!({"max_completion_tokens": tokens}) } else { json!({"max_tokens": tokens}) }
    }

    fn conversation(&self, request: &Request<'_>, _: Option<&Value>, mark: Option<&CacheMark>) -> String {
        let mut messages: History = request.messages.iter().map(message).collect();
        if let Some(mark) = mark {
            let system = messages.iter().rposition(|message| message["role"] == "system");
            let last = messages.last().filter(|last| CacheMark::is_for(last, request)).map(|_| messages.len() - 1);
            if let Some(place) = system {
                mark.put_on_system(&mut messages[place].to_mut()["content"]);
            }
            if let Some(place) = last {
                mark.put_on_end(&mut messages[place].to_mut()["content"]);
            }
        }
        to_json(&Conversation { messages, tools: declarations(request.tools) })
    }

    fn usage(&self, response: &Value) -> Option<Usage> {
        openai_usage(&response["usage"], "prompt_tokens", "completion_tokens")
    }

    fn parse(&self, mut response: Value, _: Option<&Value>, mut ids: CallIds<'_>) -> Result<Parsed, Failure> {
        let choice = &response["choices"][0];
        let reason = choice["finish_reason"].clone();
        if choice["error"].is_object() {
            return Err(Failure::inside(choice));
        }
        let Some(raw) = response.pointer_mut("/choices/0/message").filter(|message| message.is_object()) else {
            return match text_of(&reason) {
                "content_filter" => Ok(Parsed::Turn(Turn::empty(Stop::Blocked))),
                _ => Err(Failure::malformed("it has no message")),
            };
        };
        let mut raw = raw.take();
        raw["role"] = "assistant".into();
        let calls = read_calls(&mut raw, &mut ids)?;
        let mut text = match &raw["content"] {
            Value::Array(parts) => parts.iter().map(|part| text_of(&part["text"])).collect(),
            content => text_of(content).to_owned(),
        };
        let refusal = text_of(&raw["refusal"]);
        text.push_str(refusal);
        let silent = calls.is_empty() && text.trim().is_empty();

        let stop = match text_of(&reason) {
            "length" | "model_length" | "max_tokens" => Stop::Length,
            "content_filter" => Stop::Blocked,
            "error" | "abort" => return Err(Failure::abnormal(&reason)),
            _ if !refusal.is_empty() => Stop::Refusal,
            "tool_calls" | "function_call" if calls.is_empty() => Stop::UnparsedCall,
            "stop" | "tool_calls" | "function_call" | "eos" | "eos_token" | "end_turn" | "stop_sequence" => {
                Stop::Answered
            }
            "" if !silent => Stop::Answered,
            _ => unknown_stop(&reason, &calls)?,
        };
        Ok(Parsed::Turn(Turn { text, calls, stop, raw }))
    }

    fn drop_thinking(&self, turn: &mut Turn, request: &Request<'_>) {
        // OpenAI's own models never think in their text.
        if *self != Self::OpenAi
            && let Some(answer) = answer_in(&turn.text, &turn.raw, request)
        {
            turn.text = answer.to_owned();
        }
    }
}

pub(crate) fn message(message: &Message) -> Cow<'_, Value> {
    Cow::Owned(match message {
        Message::System(text) => json!({"role": "system", "content": text}),
        Message::User(text) => json!({"role": "user", "content": text}),
        Message::Assistant { raw, .. } if !raw.is_null() => return Cow::Borrowed(raw),
        Message::Assistant { text, calls, .. } => {
            let entry = |call: &Call| {
                let function = json!({"name": call.tool, "arguments": replayable_arguments(call).to_string()});
                json!({"id": call.id, "type": "function", "function": function})
            };
            let mut turn = json!({"role": "assistant", "content": text});
            if !calls.is_empty() {
                turn["tool_calls"] = calls.iter().map(entry).collect();
            }
            turn
        }
        Message::Tool { call, result } => json!({"role": "tool", "tool_call_id": call.id, "content": result.text}),
    })
}

/// Reads the calls, and repairs in `message` only what a server would reject when it is sent back.
fn read_calls(message: &mut Value, ids: &mut CallIds<'_>) -> Result<Vec<Call>, Failure> {
    if message["function_call"].is_object() && items(&message["tool_calls"]).is_empty() {
        let entries = json!([{"function": message["function_call"]}]);
        merge(message, json!({"tool_calls": entries, "function_call": null}));
    }
    let is_call = |entry: &Value| entry["function"].is_object() || entry["custom"].is_object();
    let entries = match message.get_mut("tool_calls") {
        None | Some(Value::Null) => return Ok(Vec::new()),
        Some(Value::Array(entries)) if entries.iter().all(is_call) => entries,
        Some(_) => return Err(Failure::malformed("its tool calls are not a list of functions")),
    };
    let mut calls = Vec::new();
    for entry in entries {
        // Only the user's own agent declares tools that take free text.
        if let custom @ Value::Object(_) = &entry["custom"] {
            calls.push(ids.call(&entry["id"], &custom["name"], &json!({"input": custom["input"]})));
            continue;
        }
        let call = ids.call(&entry["id"], &entry["function"]["name"], &entry["function"]["arguments"]);
        entry["id"] = call.id.as_str().into();
        entry["type"] = "function".into();
        repair_argument_text(&mut entry["function"]["arguments"], &call);
        calls.push(call);
    }
    if calls.is_empty() {
        merge(message, json!({"tool_calls": null}));
    }
    Ok(calls)
}
