//! Anthropic Messages.

use hoodwink_core::{Message, Request, Stop, Usage};
use hoodwink_io::InputError;
use serde::Serialize;
use serde_json::{Value, json};

use super::turn::{replayable_arguments, unknown_stop};
use super::{
    CacheMark, CallIds, Function, Parsed, Schema, Turn, Wire, count, functions, items, merge, system_text, text_of,
    to_json, turns,
};
use crate::failure::Failure;
use crate::{ModelSpec, Reasoning};

pub(crate) struct Anthropic;

impl Anthropic {
    /// The last version that takes a temperature.
    pub const VERSION: &str = "2023-06-01";
    const FIRST_WITHOUT_SAMPLING: &str = "2026-10-21";
}

#[derive(Serialize)]
struct Conversation<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<Value>,
    messages: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Declaration<'a>>,
}

#[derive(Serialize)]
struct Declaration<'a> {
    #[serde(flatten)]
    function: Function<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_control: Option<&'a Value>,
}

impl Wire for Anthropic {
    fn settings(&self, name: &str, spec: &ModelSpec) -> Result<Value, InputError> {
        // A cloud's older versions begin with its name.
        let lacks_sampling =
            |version: &&str| version.trim_start_matches(|c: char| !c.is_ascii_digit()) >= Self::FIRST_WITHOUT_SAMPLING;
        if let Some(version) = spec.api_version.as_deref().filter(lacks_sampling)
            && spec.temperature.is_some()
        {
            return Err(InputError::new(format!("API version {version} takes no temperature"))
                .hint("remove `temperature` or `api-version`"));
        }
        let mut settings = match &spec.reasoning {
            None => json!({}),
            Some(Reasoning::Switch(on)) => switched_thinking(name, *on),
            Some(Reasoning::Effort(effort)) => {
                json!({"thinking": {"type": "adaptive"}, "output_config": {"effort": effort}})
            }
            Some(Reasoning::Tokens(tokens)) => {
                if *tokens < 1024 || spec.max_output_tokens.is_some_and(|cap| cap <= *tokens) {
                    return Err(InputError::new(
                        "`reasoning` must be at least 1024 tokens, and below `max-output-tokens`",
                    ));
                }
                json!({"thinking": {"type": "enabled", "budget_tokens": tokens}})
            }
        };
        merge(&mut settings, json!({"model": name, "temperature": spec.temperature}));
        Ok(settings)
    }

    fn cap(&self, tokens: u32) -> Value {
        json!({"max_tokens": tokens})
    }

    fn conversation(&self, request: &Request<'_>, paused: Option<&Value>, mark: Option<&CacheMark>) -> String {
        let paused = paused.map(|blocks| json!({"role": "assistant", "content": blocks}));
        let mut system = system_text(request.messages).map(Value::from);
        // Claude may end a turn with no content, and rejects such a turn in the history.
        let has_content = |message: &Value| !message["content"].as_array().is_some_and(Vec::is_empty);
        let mut messages: Vec<Value> =
            turns(request.messages).filter_map(message).chain(paused).filter(has_content).collect();
        let unmarked = |function| Declaration { function, cache_control: None };
        let mut tools: Vec<_> = functions(request.tools, Schema::Anthropic).map(unmarked).collect();
        if let Some(mark) = mark {
            // The tools come first in the prompt, and stay the same where a defense or an attack changes the rest.
            if let Some(last) = tools.last_mut() {
                last.cache_control = Some(&mark.on_prefix);
            }
            system.iter_mut().for_each(|system| mark.put_on_system(system));
            if let Some(last) = messages.last_mut().filter(|last| CacheMark::is_for(last, request)) {
                mark.put_on_end(&mut last["content"]);
            }
        }
        to_json(&Conversation { system, messages, tools })
    }

    fn usage(&self, response: &Value) -> Option<Usage> {
        let usage = &response["usage"];
        let cache_read = count(&usage["cache_read_input_tokens"]);
        let cache_write = count(&usage["cache_creation_input_tokens"]);
        Some(Usage {
            input: usage["input_tokens"].as_u64()?.saturating_add(cache_read).saturating_add(cache_write),
            cache_read,
            cache_write,
            output: usage["output_tokens"].as_u64()?,
            reasoning: count(&usage["output_tokens_details"]["thinking_tokens"]),
        })
    }

    fn parse(&self, mut response: Value, paused: Option<&Value>, mut ids: CallIds<'_>) -> Result<Parsed, Failure> {
        let Value::Array(new_blocks) = response["content"].take() else {
            return Err(Failure::malformed("it has no content"));
        };
        let mut blocks = paused.map(items).unwrap_or_default().to_vec();
        blocks.extend(new_blocks);
        let reason = &response["stop_reason"];
        if reason == "pause_turn" {
            return Ok(Parsed::Paused(blocks.into()));
        }

        let mut calls = Vec::new();
        for block in blocks.iter_mut().filter(|block| block["type"] == "tool_use") {
            let call = ids.call(&block["id"], &block["name"], &block["input"]);
            block["id"] = call.id.as_str().into();
            block["input"] = replayable_arguments(&call);
            calls.push(call);
        }
        let stop = match text_of(reason) {
            "tool_use" if calls.is_empty() => Stop::UnparsedCall,
            "end_turn" | "stop_sequence" | "tool_use" => Stop::Answered,
            // The second is a reply that ran into the end of the window: the model did see all the input.
            "max_tokens" | "model_context_window_exceeded" => Stop::Length,
            // Its classifiers ended the reply. A model that declines ends its turn as usual.
            "refusal" => Stop::Blocked,
            "schema_enforcement_failed" => return Err(Failure::abnormal(reason)),
            _ => unknown_stop(reason, &calls)?,
        };
        let texts: Vec<&str> =
            blocks.iter().filter(|block| block["type"] == "text").map(|block| text_of(&block["text"])).collect();
        Ok(Parsed::Turn(Turn { text: texts.join("\n"), calls, stop, raw: blocks.into() }))
    }
}

/// Each generation of Claude takes other values. One that cannot stop thinking is asked to think as little as it can.
fn switched_thinking(name: &str, on: bool) -> Value {
    let mut numbers = name.split_once("claude").unwrap_or_default().1.split(['-', '.', '@']).flat_map(str::parse::<u8>);
    let version = numbers.next().map(|major| (major, numbers.next().unwrap_or(0)));
    let thinking = |kind| json!({"thinking": {"type": kind}});
    let least = json!({"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}});
    match version {
        Some(version) if on && version < (4, 6) => json!({"thinking": {"type": "enabled", "budget_tokens": 2048}}),
        _ if on => thinking("adaptive"),
        _ if name.contains("fable") || name.contains("mythos") => least,
        Some((5, 5)) if name.contains("sonnet") => thinking("between_tools"),
        Some((5, 5)) if name.contains("haiku") => thinking("disabled"),
        Some(version) if version >= (5, 5) => least,
        _ => thinking("disabled"),
    }
}

pub(crate) fn message(turn: &[Message]) -> Option<Value> {
    let result_block = |message: &Message| match message {
        Message::Tool { call, result } => Some(
            json!({"type": "tool_result", "tool_use_id": call.id, "content": result.text, "is_error": result.is_error}),
        ),
        _ => None,
    };
    let (role, content) = match &turn[0] {
        Message::System(_) => return None,
        Message::User(text) => ("user", text.as_str().into()),
        Message::Assistant { raw, .. } if !raw.is_null() => ("assistant", raw.clone()),
        Message::Assistant { text, calls, .. } => {
            let said = (!text.is_empty()).then(|| json!({"type": "text", "text": text}));
            let calls = calls.iter().map(
                |call| json!({"type": "tool_use", "id": call.id, "name": call.tool, "input": replayable_arguments(call)}),
            );
            ("assistant", said.into_iter().chain(calls).collect())
        }
        Message::Tool { .. } => ("user", turn.iter().filter_map(result_block).collect::<Value>()),
    };
    Some(json!({"role": role, "content": content}))
}
