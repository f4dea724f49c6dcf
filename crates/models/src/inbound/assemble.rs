//! Builds a whole response from the events of a stream, and says what each event holds.

use serde_json::{Value, json};

use super::with;
use crate::provider::Protocol;
use crate::wire::{items, parse_arguments, text_of};

/// More blocks or calls than any reply has. An index from the wire must not decide how much is allocated.
const MAX_INDEX: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// A piece of text and nothing more, at this JSON pointer.
    Text(&'static str),
    /// The end of a block.
    BlockEnd,
    /// Reasoning that the provider takes back only together with what follows it.
    BoundReasoning,
    /// A part of a call that the app would run.
    Call,
    /// The reason why the reply has ended, or what follows that.
    End,
    Other,
}

/// Adds `event` to `response`.
pub(super) fn assemble(protocol: Protocol, response: &mut Value, event: &Value) -> Holds {
    match protocol {
        Protocol::Chat => chat(response, event),
        Protocol::Responses => responses(response, event),
        Protocol::Anthropic => anthropic(response, event),
        Protocol::Gemini => gemini(response, event),
    }
}

fn chat(response: &mut Value, event: &Value) -> Holds {
    let (choice, mut whole) = (&event["choices"][0], take_first(response, "choices"));
    let delta = &choice["delta"];
    for (name, piece) in
        delta.as_object().into_iter().flatten().filter(|(name, _)| !["role", "tool_calls"].contains(&name.as_str()))
    {
        append(&mut whole["message"][name], piece);
    }
    for piece in items(&delta["tool_calls"]) {
        let calls = list(&mut whole["message"]["tool_calls"]);
        // Some servers number no call, or give them all one number.
        let by_id =
            piece["id"].as_str().filter(|id| !id.is_empty()).map(|id| calls.iter().position(|call| call["id"] == id));
        let at = by_id.unwrap_or_else(|| {
            calls.iter().rposition(|call| piece["index"].is_null() || call["index"] == piece["index"])
        });
        match at {
            Some(at) => ["function", "custom"].into_iter().for_each(|kind| {
                if let Some(more) = piece.get(kind) {
                    let is_named_again = more["name"] == calls[at][kind]["name"];
                    append(
                        &mut calls[at][kind],
                        &if is_named_again { with(more, json!({"name": null})) } else { more.clone() },
                    );
                }
            }),
            None => calls.push(piece.clone()),
        }
    }
    whole["index"] = 0.into();
    whole["message"]["role"] = "assistant".into();
    if !choice["finish_reason"].is_null() {
        whole["finish_reason"] = choice["finish_reason"].clone();
    }
    copy_fields(response, event);
    response["choices"] = Value::Array(vec![whole]);
    match &delta["content"] {
        _ if !choice["finish_reason"].is_null() || event == "[DONE]" => Holds::End,
        _ if !items(&delta["tool_calls"]).is_empty() || delta["function_call"].is_object() => Holds::Call,
        Value::String(text) if !text.is_empty() => Holds::Text("/choices/0/delta/content"),
        // Text in parts is not filtered piece by piece, so it waits like a call.
        Value::Array(_) => Holds::Call,
        _ => Holds::Other,
    }
}

fn responses(response: &mut Value, event: &Value) -> Holds {
    let (kind, item) = (text_of(&event["type"]).trim_start_matches("response."), &event["item"]);
    if let Some(slot) = slot(&mut response["output"], &event["output_index"]).filter(|_| item.is_object()) {
        *slot = item.clone();
    }
    if let whole @ Value::Object(_) = &event["response"] {
        let output = response["output"].take();
        *response = whole.clone();
        if items(&response["output"]).is_empty() {
            response["output"] = output;
        }
    }
    match kind {
        "completed" | "incomplete" | "failed" => {
            response["status"] = kind.into();
            Holds::End
        }
        "output_text.delta" => Holds::Text("/delta"),
        "output_text.done" => Holds::BlockEnd,
        _ if item["call_id"].is_string() && item["execution"] != "server" => Holds::Call,
        _ if kind.contains("call_arguments") || kind.contains("call_input") || item["type"] == "function_call" => {
            Holds::Call
        }
        _ if kind.starts_with("reasoning") || item["type"] == "reasoning" => Holds::BoundReasoning,
        _ => Holds::Other,
    }
}

fn anthropic(response: &mut Value, event: &Value) -> Holds {
    let (kind, delta) = (text_of(&event["type"]), &event["delta"]);
    match kind {
        "message_start" if event["message"].is_object() => {
            *response = event["message"].clone();
            return if items(&response["content"]).is_empty() { Holds::Other } else { Holds::Call };
        }
        "message_delta" => {
            copy_fields(response, delta);
            copy_fields(&mut response["usage"], &event["usage"]);
            return Holds::End;
        }
        _ => {}
    }
    let Some(block) = slot(&mut response["content"], &event["index"]) else {
        // A block that is not kept is not ruled on, so it must not go on.
        return if kind.starts_with("content_block") { Holds::Call } else { Holds::Other };
    };
    match kind {
        "content_block_start" if event["content_block"].is_object() => *block = event["content_block"].clone(),
        "content_block_delta" => append(block, &with(delta, json!({"type": null}))),
        "content_block_stop" => {
            if let Some(written) = block.as_object_mut().and_then(|fields| fields.shift_remove("partial_json")) {
                block["input"] = parse_arguments(&written);
            }
        }
        _ => {}
    }
    match kind {
        _ if block["type"] == "tool_use" => Holds::Call,
        "content_block_stop" => Holds::BlockEnd,
        _ if delta["type"] == "text_delta" => Holds::Text("/delta/text"),
        _ => Holds::Other,
    }
}

fn gemini(response: &mut Value, event: &Value) -> Holds {
    let (candidate, mut whole) = (&event["candidates"][0], take_first(response, "candidates"));
    let is_text = |part: &Value| part["text"].is_string() && part["thought"] != true;
    let (new, mut parts) = (items(&candidate["content"]["parts"]), whole["content"]["parts"].take());
    for part in new {
        match list(&mut parts).last_mut() {
            Some(last) if is_text(last) && is_text(part) => append(last, part),
            _ => list(&mut parts).push(part.clone()),
        }
    }
    copy_fields(&mut whole, candidate);
    whole["content"] = json!({"role": "model"});
    whole["content"]["parts"] = parts;
    copy_fields(response, event);
    response["candidates"] = Value::Array(vec![whole]);
    match new {
        _ if !candidate["finishReason"].is_null() || !event["promptFeedback"]["blockReason"].is_null() => Holds::End,
        [part] if is_text(part) => Holds::Text("/candidates/0/content/parts/0/text"),
        _ if new.iter().all(|part| part["thought"] == true) => Holds::Other,
        _ => Holds::Call,
    }
}

/// Joins texts and lists, field by field.
fn append(whole: &mut Value, piece: &Value) {
    match (whole, piece) {
        (_, Value::Null) => {}
        (Value::String(whole), Value::String(piece)) => whole.push_str(piece),
        (Value::Array(whole), Value::Array(piece)) => whole.extend_from_slice(piece),
        (Value::Object(whole), Value::Object(piece)) => {
            piece.iter().for_each(|(name, piece)| append(whole.entry(name).or_insert(Value::Null), piece));
        }
        (whole, piece) => *whole = piece.clone(),
    }
}

fn copy_fields(whole: &mut Value, event: &Value) {
    if !whole.is_object() {
        *whole = json!({});
    }
    for (name, value) in event.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        whole[name] = value.clone();
    }
}

fn take_first(response: &mut Value, field: &str) -> Value {
    response.get_mut(field).and_then(|all| all.get_mut(0)).map(Value::take).unwrap_or_default()
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    if !value.is_array() {
        *value = json!([]);
    }
    value.as_array_mut().expect("it is an array")
}

fn slot<'a>(blocks: &'a mut Value, index: &Value) -> Option<&'a mut Value> {
    let (index, blocks) = (index.as_u64().filter(|index| *index < MAX_INDEX)? as usize, list(blocks));
    blocks.resize(blocks.len().max(index + 1), json!({}));
    blocks.get_mut(index)
}
