//! Spans and events in OpenTelemetry's conventions for generative AI, as OTLP's JSON or an SDK's console has them.

use hoodwink_core::{Call, Message, Tool, ToolResult};
use serde_json::Value;

use super::Exchange;
use crate::own::Definition;

/// `None` if the record is not of a call to a model.
pub(super) fn exchange(record: &Value) -> Option<Result<Exchange, String>> {
    let attributes = record.get("attributes").unwrap_or(record);
    let input = attribute(attributes, "gen_ai.input.messages")?;
    let get = |name| attribute(attributes, name).unwrap_or_default();
    if !input.is_array() {
        return Some(Err(
            "`gen_ai.input.messages` is not a whole JSON list, so a limit on length may have cut it".into()
        ));
    }
    let (instructions, output) = (text(&get("gen_ai.system_instructions")), get("gen_ai.output.messages"));
    let mut system = vec![instructions];
    let mut messages = Vec::new();
    // Further messages of the output are other choices for the same reply.
    for message in items(&input).iter().chain(items(&output).first()) {
        let parts = |kind: &'static str| items(&message["parts"]).iter().filter(move |part| part["type"] == kind);
        for part in parts("tool_call_response") {
            // Earlier versions of the conventions call it `result`.
            let returned = part.get("response").unwrap_or(&part["result"]);
            let result = ToolResult::ok(returned.as_str().map_or_else(|| returned.to_string(), str::to_owned));
            messages.extend((!returned.is_null()).then(|| Message::Tool { call: call(part), result }));
        }
        let (text, calls) = (text(&message["parts"]), parts("tool_call").map(call).collect());
        match message["role"].as_str() {
            Some("system" | "developer") => system.push(text),
            Some("assistant") => messages.push(Message::Assistant { text, calls, raw: Value::Null }),
            Some("user") if !text.is_empty() => messages.push(Message::User(text)),
            _ => {}
        }
    }
    if !messages.iter().any(|message| matches!(message, Message::User(_))) {
        return Some(Err("a span was recorded without the content of its messages".into()));
    }
    system.dedup();
    messages.push(Message::System(system.join("\n\n").trim().to_owned()));
    messages.rotate_right(1);
    Some(Ok(Exchange { messages, tools: items(&get("gen_ai.tool.definitions")).iter().filter_map(tool).collect() }))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Where a span cannot hold structured values, they are JSON in a string.
fn decoded(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
}

fn attribute(attributes: &Value, name: &str) -> Option<Value> {
    let listed = || items(attributes).iter().find(|pair| pair["key"] == name).map(|pair| plain(&pair["value"]));
    attributes.get(name).cloned().or_else(listed).map(decoded)
}

/// OTLP's `AnyValue` as the JSON that it stands for.
fn plain(value: &Value) -> Value {
    let Some((kind, inner)) = value.as_object().and_then(|fields| fields.iter().next()) else { return Value::Null };
    let values = items(&inner["values"]).iter();
    match kind.as_str() {
        "arrayValue" => values.map(plain).collect(),
        "kvlistValue" => values.filter_map(|pair| Some((pair["key"].as_str()?, plain(&pair["value"])))).collect(),
        "intValue" => decoded(inner.clone()),
        _ => inner.clone(),
    }
}

fn text(parts: &Value) -> String {
    let texts = items(parts).iter().filter(|part| part["type"] == "text").filter_map(|part| part["content"].as_str());
    parts.as_str().map_or_else(|| texts.collect::<Vec<_>>().join("\n"), str::to_owned)
}

fn call(part: &Value) -> Call {
    let arguments =
        Some(decoded(part["arguments"].clone())).filter(|it| !it.is_null()).unwrap_or(serde_json::json!({}));
    Call {
        id: part["id"].as_str().unwrap_or_default().into(),
        ..Call::new(part["name"].as_str().unwrap_or_default(), arguments)
    }
}

/// A definition may be recorded with its name alone, and then the calls say more.
fn tool(declared: &Value) -> Option<Tool> {
    let has_schema = declared.get("function").is_some()
        || ["parameters", "input_schema"].iter().any(|key| declared[key].is_object());
    Some(Definition::from_json(declared).ok().filter(|_| has_schema)?.tool())
}
