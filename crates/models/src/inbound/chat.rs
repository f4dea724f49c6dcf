//! Chat Completions.

use hoodwink_core::{Message, Reply, Stop, ToolResult};
use serde_json::{Value, json};

use super::declared::{Declaration, FREE_TEXT, Kind, custom, function};
use super::{Dialect, Inbound, add_text, call, openai_usage, result, role_message, text, turn_of, with};
use crate::wire::chat::message;
use crate::wire::{self, Wire, items, merge, text_of};

pub(super) struct Chat;

/// A history in the form that most programs take.
pub fn chat_messages(messages: &[Message]) -> Value {
    messages.iter().map(|said| message(said).into_owned()).collect()
}

impl Dialect for Chat {
    fn wire(&self) -> &'static dyn Wire {
        &wire::Chat::Compatible
    }

    /// `functions` came before `tools`.
    fn normalize(&self, body: &mut Value) {
        if let Value::Array(functions) = &body["functions"] {
            let tools = functions.iter().map(|function| json!({"type": "function", "function": function}));
            let tools: Value = items(&body["tools"]).iter().cloned().chain(tools).collect();
            merge(body, json!({"tools": tools, "functions": null, "function_call": null}));
        }
    }

    fn history_field(&self) -> &'static str {
        "messages"
    }

    fn system_prompt(&self, _: &Value) -> String {
        String::new()
    }

    fn add_system_prompt(&self, body: &mut Value, text: &str) {
        let Some(entries) = body["messages"].as_array_mut() else { return };
        match entries.first_mut().filter(|first| matches!(text_of(&first["role"]), "system" | "developer")) {
            Some(first) => add_text(&mut first["content"], text, json!({"type": "text"})),
            None => entries.insert(0, json!({"role": "system", "content": text})),
        }
    }

    fn read_entry(&self, entry: &Value, history: &mut Vec<Message>) -> bool {
        let content = text(&entry["content"]);
        let calls = items(&entry["tool_calls"]).iter().map(|it| match &it["custom"] {
            Value::Null => call(&it["id"], &it["function"]["name"], &it["function"]["arguments"]),
            custom => call(&it["id"], &custom["name"], &json!({FREE_TEXT: custom["input"]})),
        });
        // The older form has one call, which goes by its name.
        let older = entry.get("function_call").filter(|it| it.is_object());
        let calls = calls.chain(older.map(|it| call(&it["name"], &it["name"], &it["arguments"])));
        history.push(match text_of(&entry["role"]) {
            "tool" => result(history, text_of(&entry["tool_call_id"]), ToolResult::ok(content)),
            "function" => result(history, text_of(&entry["name"]), ToolResult::ok(content)),
            _ => role_message(&entry["role"], content, calls.collect()),
        });
        true
    }

    fn declaration(&self, entry: &Value) -> Declaration {
        match &entry["custom"] {
            Value::Null => function(&entry["function"], &entry["function"]["parameters"]),
            declared => custom(declared),
        }
    }

    fn sampling<'a>(&self, body: &'a Value) -> (&'a Value, &'a Value) {
        (&body["temperature"], &body["reasoning_effort"])
    }

    fn output_schema<'a>(&self, body: &'a Value) -> &'a Value {
        &body["response_format"]["json_schema"]["schema"]
    }

    fn response(&self, inbound: &Inbound, reply: &Reply, raw: Option<&Value>, id: &str) -> Value {
        let reason = match reply.stop {
            Stop::Length => "length",
            Stop::Blocked => "content_filter",
            _ if reply.calls.is_empty() => "stop",
            _ => "tool_calls",
        };
        let message = raw.cloned().unwrap_or_else(|| written_turn(inbound, reply));
        json!({
            "id": format!("chatcmpl-{id}"),
            "object": "chat.completion",
            "created": 0,
            "model": reply.metering.model,
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": openai_usage(reply, "prompt_tokens", "completion_tokens"),
        })
    }

    fn events(&self, mut response: Value, body: &Value) -> Vec<Value> {
        let (mut choice, usage) = (response["choices"][0].take(), response["usage"].take());
        let mut delta = choice["message"].take();
        for (index, call) in delta.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten().enumerate()
        {
            call["index"] = index.into();
        }
        let chunk = |choices| with(&response, json!({"object": "chat.completion.chunk", "choices": choices}));
        let mut events = vec![
            chunk(json!([{"index": 0, "delta": delta, "finish_reason": null}])),
            chunk(json!([{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}])),
        ];
        if body["stream_options"]["include_usage"] == true {
            events.push(with(&chunk(json!([])), json!({"usage": usage})));
        }
        events.push("[DONE]".into());
        events
    }
}

fn written_turn(inbound: &Inbound, reply: &Reply) -> Value {
    let mut turn = message(&turn_of(reply)).into_owned();
    for (at, call) in reply.calls.iter().enumerate() {
        if inbound.form_of(&call.tool).is_some_and(|form| form.kind == Kind::Custom) {
            let custom = json!({"name": call.tool, "input": call.arguments[FREE_TEXT]});
            turn["tool_calls"][at] = json!({"id": call.id, "type": "custom", "custom": custom});
        }
    }
    turn
}
