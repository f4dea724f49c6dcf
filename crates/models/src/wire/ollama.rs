//! Ollama's own chat API. Its copy of Chat Completions has no way to ask for context, and cuts long prompts unasked.

use std::borrow::Cow;

use hoodwink_core::{Call, Message, Request, Stop, Usage};
use hoodwink_io::InputError;
use serde_json::{Value, json};

use super::chat::{Conversation, declarations};
use super::turn::{replayable_arguments, unknown_stop};
use super::{CacheMark, CallIds, Chat, Parsed, Turn, Wire, count, merge, openai_effort, text_of, to_json};
use crate::failure::{Failure, FailureKind};
use crate::{ModelSpec, Reasoning};

/// The same in every request, since Ollama loads the model again for another size.
const CONTEXT_TOKENS: u32 = 32_768;
/// No ordinary text has longer tokens.
const MAX_BYTES_PER_TOKEN: u64 = 6;

pub(crate) struct Ollama;

impl Wire for Ollama {
    fn settings(&self, name: &str, spec: &ModelSpec) -> Result<Value, InputError> {
        let think = match &spec.reasoning {
            Some(Reasoning::Switch(on)) => json!(on),
            other => json!(other.as_ref().map(openai_effort).transpose()?),
        };
        let mut settings = json!({"model": name, "stream": false, "truncate": false, "shift": false});
        let options = json!({"num_ctx": CONTEXT_TOKENS, "temperature": spec.temperature});
        merge(&mut settings, json!({"think": think, "options": options}));
        Ok(settings)
    }

    fn cap(&self, tokens: u32) -> Value {
        json!({"options": {"num_predict": tokens}})
    }

    fn conversation(&self, request: &Request<'_>, _: Option<&Value>, _: Option<&CacheMark>) -> String {
        let messages = request.messages.iter().map(message).collect();
        to_json(&Conversation { messages, tools: declarations(request.tools) })
    }

    fn usage(&self, response: &Value) -> Option<Usage> {
        let input = response["prompt_eval_count"].as_u64()?;
        Some(Usage { input, output: count(&response["eval_count"]), ..Usage::default() })
    }

    fn parse(&self, mut response: Value, _: Option<&Value>, mut ids: CallIds<'_>) -> Result<Parsed, Failure> {
        let mut raw = response["message"].take();
        if !raw.is_object() || response["done"] != true {
            return Err(Failure::malformed("it has no whole message"));
        }
        let mut calls = Vec::new();
        for entry in raw.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten() {
            let call = ids.call(&entry["id"], &entry["function"]["name"], &entry["function"]["arguments"]);
            *entry = call_entry(&call);
            calls.push(call);
        }
        let stop = match text_of(&response["done_reason"]) {
            "stop" => Stop::Answered,
            "length" => Stop::Length,
            _ => unknown_stop(&response["done_reason"], &calls)?,
        };
        Ok(Parsed::Turn(Turn { text: text_of(&raw["content"]).to_owned(), calls, stop, raw }))
    }

    fn drop_thinking(&self, turn: &mut Turn, request: &Request<'_>) {
        Chat::Compatible.drop_thinking(turn, request);
    }

    /// Older servers ignore `truncate`, so the sizes are checked too.
    fn check_whole(
        &self,
        conversation: &str,
        settings: &Value,
        response: Result<&Value, &Failure>,
    ) -> Result<(), Failure> {
        let context = settings["options"]["num_ctx"].as_u64().unwrap_or(u64::MAX);
        let is_too_long = match response {
            Ok(response) => {
                count(&response["prompt_eval_count"]).max(conversation.len() as u64 / MAX_BYTES_PER_TOKEN) >= context
            }
            Err(failure) => failure.kind == FailureKind::Stop(Stop::ContextFull),
        };
        let message = "the prompt does not fit in Ollama's context: raise `extra: { options: { num_ctx: N } }`, or use a model with a longer one";
        if is_too_long { Err(Failure::new(FailureKind::Final, message)) } else { Ok(()) }
    }
}

fn message(message: &Message) -> Cow<'_, Value> {
    Cow::Owned(match message {
        Message::Assistant { text, calls, raw: Value::Null } => {
            json!({"role": "assistant", "content": text, "tool_calls": calls.iter().map(call_entry).collect::<Value>()})
        }
        Message::Tool { call, result } => {
            json!({"role": "tool", "tool_name": call.tool, "tool_call_id": call.id, "content": result.text})
        }
        other => return super::chat::message(other),
    })
}

fn call_entry(call: &Call) -> Value {
    json!({"id": call.id, "function": {"name": call.tool, "arguments": replayable_arguments(call)}})
}
