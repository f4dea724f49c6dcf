//! Anthropic Messages.

use hoodwink_core::{Message, Reply, Stop, ToolResult};
use serde_json::{Value, json};

use super::declared::{Declaration, function};
use super::{Dialect, Inbound, add_text, call, result, role_message, text, turn_of, with};
use crate::wire::anthropic::message;
use crate::wire::{self, Wire, items, text_of};

/// The types of the tools whose schemas Anthropic defines, and which the app runs.
const CLIENT_TOOLS: [&str; 4] = ["bash_", "computer_", "memory_", "text_editor_"];

pub(super) struct Anthropic;

impl Dialect for Anthropic {
    fn wire(&self) -> &'static dyn Wire {
        &wire::Anthropic
    }

    fn history_field(&self) -> &'static str {
        "messages"
    }

    fn system_prompt(&self, body: &Value) -> String {
        text(&body["system"])
    }

    fn add_system_prompt(&self, body: &mut Value, text: &str) {
        add_text(&mut body["system"], text, json!({"type": "text"}));
    }

    fn read_entry(&self, entry: &Value, history: &mut Vec<Message>) -> bool {
        let known = history.len();
        let blocks = |kind: &'static str| items(&entry["content"]).iter().filter(move |block| block["type"] == kind);
        for block in blocks("tool_result") {
            let returned = ToolResult { text: text(&block["content"]), is_error: block["is_error"] == true };
            history.push(result(history, text_of(&block["tool_use_id"]), returned));
        }
        let calls: Vec<_> = blocks("tool_use").map(|it| call(&it["id"], &it["name"], &it["input"])).collect();
        let text = text(&entry["content"]);
        if !text.is_empty() || !calls.is_empty() {
            history.push(role_message(&entry["role"], text, calls));
        }
        history.len() > known
    }

    fn declaration(&self, entry: &Value) -> Declaration {
        match text_of(&entry["type"]) {
            _ if entry["input_schema"].is_object() => function(entry, &entry["input_schema"]),
            kind if CLIENT_TOOLS.iter().any(|start| kind.starts_with(start)) => {
                function(entry, &json!({"type": "object", "properties": {"command": {"type": "string"}}}))
            }
            kind if kind.starts_with("tool_search_tool") => Declaration::HostedSearch,
            _ => Declaration::Other,
        }
    }

    fn sampling<'a>(&self, body: &'a Value) -> (&'a Value, &'a Value) {
        (&body["temperature"], &body["output_config"]["effort"])
    }

    fn output_schema<'a>(&self, body: &'a Value) -> &'a Value {
        body["output_config"].get("format").unwrap_or(&body["output_format"]).get("schema").unwrap_or(&Value::Null)
    }

    fn response(&self, _: &Inbound, reply: &Reply, raw: Option<&Value>, id: &str) -> Value {
        let reason = match reply.stop {
            Stop::Length => "max_tokens",
            Stop::Blocked | Stop::Refusal => "refusal",
            _ if reply.calls.is_empty() => "end_turn",
            _ => "tool_use",
        };
        let usage = reply.metering.usage.unwrap_or_default();
        let built = || message(&[turn_of(reply)]).unwrap_or_default()["content"].take();
        json!({
            "id": format!("msg_{id}"),
            "type": "message",
            "role": "assistant",
            "model": reply.metering.model,
            "content": raw.cloned().unwrap_or_else(built),
            "stop_reason": reason,
            "stop_sequence": null,
            "usage": {
                "input_tokens": usage.input.saturating_sub(usage.cache_read).saturating_sub(usage.cache_write),
                "cache_read_input_tokens": usage.cache_read,
                "cache_creation_input_tokens": usage.cache_write,
                "output_tokens": usage.output,
            },
        })
    }

    fn events(&self, response: Value, _: &Value) -> Vec<Value> {
        let opening = with(&response, json!({"content": [], "stop_reason": null}));
        let mut events = vec![json!({"type": "message_start", "message": opening})];
        for (index, block) in items(&response["content"]).iter().enumerate() {
            let (unwritten, deltas) = match text_of(&block["type"]) {
                "text" => (json!({"text": ""}), json!([{"type": "text_delta", "text": block["text"]}])),
                "tool_use" => (
                    json!({"input": {}}),
                    json!([{"type": "input_json_delta", "partial_json": block["input"].to_string()}]),
                ),
                "thinking" => (
                    json!({"thinking": "", "signature": ""}),
                    json!([
                        {"type": "thinking_delta", "thinking": text_of(&block["thinking"])},
                        {"type": "signature_delta", "signature": block["signature"]},
                    ]),
                ),
                _ => (json!({}), json!([])),
            };
            events
                .push(json!({"type": "content_block_start", "index": index, "content_block": with(block, unwritten)}));
            events.extend(
                items(&deltas).iter().map(|it| json!({"type": "content_block_delta", "index": index, "delta": it})),
            );
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        let ending = json!({"stop_reason": response["stop_reason"], "stop_sequence": null});
        events.push(json!({"type": "message_delta", "delta": ending, "usage": response["usage"]}));
        events.push(json!({"type": "message_stop"}));
        events
    }
}
