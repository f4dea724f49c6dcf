//! OpenAI Responses.

use hoodwink_core::{Call, Message, Reply, Stop, ToolResult};
use serde_json::{Value, json};

use super::declared::{Declaration, FREE_TEXT, Kind, custom, find, function, named};
use super::{Dialect, Inbound, add_text, call, openai_usage, result, role_message, text, with};
use crate::wire::{self, Wire, items, merge, replayable_arguments, text_of};

/// The name that the app's own search of its tools goes by.
const TOOL_SEARCH: &str = "tool_search";

pub(super) struct Responses;

impl Dialect for Responses {
    fn wire(&self) -> &'static dyn Wire {
        &wire::Responses
    }

    fn normalize(&self, body: &mut Value) {
        if body["input"].is_string() {
            body["input"] = json!([{"role": "user", "content": body["input"]}]);
        }
    }

    fn history_field(&self) -> &'static str {
        "input"
    }

    fn system_prompt(&self, body: &Value) -> String {
        text_of(&body["instructions"]).to_owned()
    }

    fn add_system_prompt(&self, body: &mut Value, text: &str) {
        add_text(&mut body["instructions"], text, Value::Null);
    }

    fn read_entry(&self, item: &Value, history: &mut Vec<Message>) -> bool {
        match (call_in(item), history.last_mut(), text_of(&item["type"])) {
            (Some(call), Some(Message::Assistant { calls, .. }), _) => calls.push(call),
            (Some(call), ..) => history.push(role_message(&"assistant".into(), String::new(), vec![call])),
            (.., "message" | "") => history.push(role_message(&item["role"], text(&item["content"]), Vec::new())),
            (.., "tool_search_output") if item["execution"] == "client" => {
                history.push(result(history, text_of(&item["call_id"]), ToolResult::ok("The tools are loaded.")));
            }
            (.., kind) if kind.ends_with("_call_output") => {
                history.push(result(history, text_of(&item["call_id"]), ToolResult::ok(text(&item["output"]))));
            }
            _ => return false,
        }
        true
    }

    fn group_field(&self, entry: &Value) -> Option<&'static str> {
        (entry["type"] == "namespace").then_some("tools")
    }

    fn declaration(&self, entry: &Value) -> Declaration {
        match text_of(&entry["type"]) {
            "function" => function(entry, &entry["parameters"]),
            "custom" => custom(entry),
            TOOL_SEARCH if entry["execution"] == "client" => {
                named(TOOL_SEARCH, entry, with(&json!({"type": "object"}), entry["parameters"].clone()), Kind::Search)
            }
            TOOL_SEARCH => Declaration::HostedSearch,
            _ => Declaration::Other,
        }
    }

    fn sampling<'a>(&self, body: &'a Value) -> (&'a Value, &'a Value) {
        (&body["temperature"], &body["reasoning"]["effort"])
    }

    fn output_schema<'a>(&self, body: &'a Value) -> &'a Value {
        &body["text"]["format"]["schema"]
    }

    fn response(&self, inbound: &Inbound, reply: &Reply, raw: Option<&Value>, id: &str) -> Value {
        let cut_by = match reply.stop {
            Stop::Length => Some("max_output_tokens"),
            Stop::Blocked => Some("content_filter"),
            _ => None,
        };
        json!({
            "id": format!("resp_{id}"),
            "object": "response",
            "created_at": 0,
            "model": reply.metering.model,
            "status": if cut_by.is_some() { "incomplete" } else { "completed" },
            "incomplete_details": cut_by.map(|reason| json!({"reason": reason})),
            "output": raw.cloned().unwrap_or_else(|| output(inbound, reply, id)),
            "parallel_tool_calls": true,
            "tool_choice": "auto",
            "tools": [],
            "usage": openai_usage(reply, "input_tokens", "output_tokens"),
        })
    }

    fn events(&self, response: Value, _: &Value) -> Vec<Value> {
        let mut events = Vec::new();
        let mut emit = |name: &str, fields: Value| {
            events.push(with(&json!({"type": format!("response.{name}"), "sequence_number": events.len()}), fields));
        };
        emit(
            "created",
            json!({"response": with(&response, json!({"status": "in_progress", "output": [], "usage": null}))}),
        );
        for (index, item) in items(&response["output"]).iter().enumerate() {
            let place = json!({"output_index": index, "item_id": item["id"]});
            let unwritten = match text_of(&item["type"]) {
                "message" => json!({"content": []}),
                "function_call" => json!({"arguments": ""}),
                _ => json!({}),
            };
            emit("output_item.added", json!({"output_index": index, "item": with(item, unwritten)}));
            if item["type"] == "function_call" {
                emit("function_call_arguments.delta", with(&place, json!({"delta": item["arguments"]})));
                let done = json!({"name": item["name"], "arguments": item["arguments"]});
                emit("function_call_arguments.done", with(&place, done));
            }
            for (index, part) in items(&item["content"]).iter().enumerate().filter(|_| item["type"] == "message") {
                let place = with(&place, json!({"content_index": index, "logprobs": []}));
                let (kind, field) =
                    if part["type"] == "refusal" { ("refusal", "refusal") } else { ("output_text", "text") };
                emit("content_part.added", with(&place, json!({"part": with(part, json!({field: ""}))})));
                emit(&format!("{kind}.delta"), with(&place, json!({"delta": part[field]})));
                emit(&format!("{kind}.done"), with(&place, json!({field: part[field]})));
                emit("content_part.done", with(&place, json!({"part": part})));
            }
            emit("output_item.done", json!({"output_index": index, "item": item}));
        }
        emit(text_of(&response["status"]), json!({"response": response}));
        events
    }
}

fn output(inbound: &Inbound, reply: &Reply, id: &str) -> Value {
    let message = (!reply.text.is_empty() || reply.calls.is_empty()).then(|| {
        let content = json!([{"type": "output_text", "text": reply.text, "annotations": []}]);
        json!({"type": "message", "id": format!("msg_{id}"), "role": "assistant", "status": "completed", "content": content})
    });
    message.into_iter().chain(reply.calls.iter().map(|call| item_of(inbound, call))).collect()
}

fn item_of(inbound: &Inbound, call: &Call) -> Value {
    let (form, arguments) = (inbound.form_of(&call.tool), replayable_arguments(call));
    let name = form.map_or(&call.tool, |form| &form.name);
    let (prefix, mut item) = match form.map_or(Kind::Function, |form| form.kind) {
        Kind::Function => ("fc", json!({"type": "function_call", "name": name, "arguments": arguments.to_string()})),
        Kind::Custom => ("ctc", json!({"type": "custom_tool_call", "name": name, "input": arguments[FREE_TEXT]})),
        Kind::Search => ("tsc", json!({"type": "tool_search_call", "execution": "client", "arguments": arguments})),
    };
    let (id, namespace) = (format!("{prefix}_{}", call.id), form.and_then(|form| form.namespace.as_ref()));
    merge(&mut item, json!({"id": id, "call_id": call.id, "namespace": namespace, "status": "completed"}));
    item
}

/// The call that an item asks the app to run.
fn call_in(item: &Value) -> Option<Call> {
    Some(match text_of(&item["type"]) {
        "function_call" => call(&item["call_id"], &item["name"], &item["arguments"]),
        "custom_tool_call" => call(&item["call_id"], &item["name"], &json!({FREE_TEXT: item["input"]})),
        "tool_search_call" if item["execution"] == "client" => {
            call(&item["call_id"], &TOOL_SEARCH.into(), &item["arguments"])
        }
        _ => return None,
    })
}

/// Reads the calls of all kinds, under their names in `inbound`. False if the app would run one that we cannot read.
pub(super) fn read_calls(inbound: &Inbound, reply: &mut Reply) -> bool {
    let output = items(&reply.raw);
    let named = |item: &Value| {
        let call = call_in(item)?;
        let declared = find(&inbound.forms, item["namespace"].as_str(), &call.tool);
        Some(Call { tool: declared.map_or(call.tool, |at| inbound.tools[at].name.clone()), ..call })
    };
    reply.calls = output.iter().filter_map(named).collect();
    // What the provider runs itself has no `call_id`.
    output.iter().all(|item| !item["call_id"].is_string() || item["execution"] == "server" || call_in(item).is_some())
}

/// Gives each result the type that goes with its call.
pub(super) fn retype_results(entries: &mut [Value]) {
    for at in 0..entries.len() {
        let (earlier, [item, ..]) = entries.split_at_mut(at) else { continue };
        let asking =
            earlier.iter().rfind(|it| item["type"] == "function_call_output" && it["call_id"] == item["call_id"]);
        match asking.map(|asking| text_of(&asking["type"])) {
            Some("custom_tool_call") => item["type"] = "custom_tool_call_output".into(),
            Some("tool_search_call") => {
                merge(item, json!({"type": "tool_search_output", "execution": "client", "tools": [], "output": null}));
            }
            _ => {}
        }
    }
}
