//! Gemini `generateContent`. The API takes its fields in camel case or snake case, and clients mix the two.

use hoodwink_core::{Message, Reply, Stop, ToolResult};
use serde_json::{Value, json};

use super::declared::{Declaration, function};
use super::{Dialect, Inbound, call, role_message, text, unanswered};
use crate::wire::{self, Wire, items, merge, replayable_arguments};

const FUNCTIONS: &str = "functionDeclarations";

pub(super) struct Gemini;

impl Dialect for Gemini {
    fn wire(&self) -> &'static dyn Wire {
        &wire::Gemini
    }

    fn normalize(&self, body: &mut Value) {
        let Value::Object(fields) = body.take() else { return };
        *body = fields.into_iter().map(|(name, value)| (camel_case(&name), value)).collect();
        // One entry may hold hosted tools beside functions.
        if let Some(tools) = body.get_mut("tools") {
            let entries = if tools.is_array() { items(tools) } else { std::slice::from_ref(tools) };
            let kinds = entries.iter().filter_map(Value::as_object).flatten().filter(|(_, tool)| !tool.is_null());
            *tools = kinds.map(|(kind, tool)| json!({camel_case(kind): tool})).collect();
        }
    }

    fn history_field(&self) -> &'static str {
        "contents"
    }

    fn system_prompt(&self, body: &Value) -> String {
        text(&body["systemInstruction"]["parts"])
    }

    fn add_system_prompt(&self, body: &mut Value, text: &str) {
        let own = items(&body["systemInstruction"]["parts"]).iter().cloned();
        body["systemInstruction"] = json!({"parts": own.chain([json!({"text": text})]).collect::<Value>()});
    }

    fn read_entry(&self, content: &Value, history: &mut Vec<Message>) -> bool {
        let known = history.len();
        let parts = |kind| items(&content["parts"]).iter().map(move |it| field(it, kind)).filter(|it| it.is_object());
        for returned in parts("functionResponse") {
            // Ids are optional.
            let call = unanswered(history, |call| returned["name"] == call.tool).cloned();
            let call = call.unwrap_or_else(|| super::call(&returned["id"], &returned["name"], &Value::Null));
            history.push(Message::Tool { call, result: result_of(&returned["response"]) });
        }
        let mut calls: Vec<_> = parts("functionCall").map(|it| call(&it["id"], &it["name"], &it["args"])).collect();
        for (at, call) in calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
            call.id = format!("call{:05}", history.len() + at);
        }
        let text = text(&content["parts"]);
        if !text.is_empty() || !calls.is_empty() {
            history.push(role_message(&content["role"], text, calls));
        }
        history.len() > known
    }

    fn group_field(&self, entry: &Value) -> Option<&'static str> {
        entry.get(FUNCTIONS).map(|_| FUNCTIONS)
    }

    fn declaration(&self, declared: &Value) -> Declaration {
        match field(declared, "parametersJsonSchema") {
            Value::Null => function(declared, &json_schema(&declared["parameters"])),
            schema => function(declared, schema),
        }
    }

    fn output_schema<'a>(&self, body: &'a Value) -> &'a Value {
        let config = &body["generationConfig"];
        Some(field(config, "responseJsonSchema")).filter(|it| it.is_object()).unwrap_or(field(config, "responseSchema"))
    }

    fn demanded_call<'a>(&self, body: &'a Value) -> Option<Option<&'a str>> {
        let config = field(&body["toolConfig"], "functionCallingConfig");
        let only = if let [name] = items(field(config, "allowedFunctionNames")) { name.as_str() } else { None };
        (config["mode"] == "ANY").then_some(only)
    }

    fn clear_tool_choice(&self, body: &mut Value) {
        merge(body, json!({"toolConfig": null}));
    }

    fn sampling<'a>(&self, body: &'a Value) -> (&'a Value, &'a Value) {
        let config = &body["generationConfig"];
        (&config["temperature"], field(field(config, "thinkingConfig"), "thinkingLevel"))
    }

    fn response(&self, _: &Inbound, reply: &Reply, raw: Option<&Value>, id: &str) -> Value {
        let reason = match reply.stop {
            Stop::Length => "MAX_TOKENS",
            Stop::Blocked => "SAFETY",
            _ => "STOP",
        };
        let said = (!reply.text.is_empty() || reply.calls.is_empty()).then(|| json!({"text": reply.text}));
        let calls = reply.calls.iter();
        let calls =
            calls.map(|it| json!({"functionCall": {"id": it.id, "name": it.tool, "args": replayable_arguments(it)}}));
        let built = json!({"role": "model", "parts": said.into_iter().chain(calls).collect::<Value>()});
        let usage = reply.metering.usage.unwrap_or_default();
        json!({
            "responseId": id,
            "modelVersion": reply.metering.model,
            "candidates": [{"index": 0, "content": raw.unwrap_or(&built), "finishReason": reason}],
            "usageMetadata": {
                "promptTokenCount": usage.input,
                "cachedContentTokenCount": usage.cache_read,
                "candidatesTokenCount": usage.output.saturating_sub(usage.reasoning),
                "thoughtsTokenCount": usage.reasoning,
                "totalTokenCount": usage.input.saturating_add(usage.output),
            },
        })
    }

    fn events(&self, response: Value, _: &Value) -> Vec<Value> {
        vec![response]
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| {
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        name + &initial.to_uppercase() + rest
    })
}

pub(super) fn field<'a>(object: &'a Value, camel_case: &str) -> &'a Value {
    let is_named = |name: &str| name.replace('_', "").eq_ignore_ascii_case(camel_case);
    object.as_object().into_iter().flatten().find(|(name, _)| is_named(name)).map_or(&Value::Null, |(_, value)| value)
}

fn result_of(response: &Value) -> ToolResult {
    let sole = response.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
    let text = match sole {
        Some((_, Value::String(text))) => text.clone(),
        // The SDKs put what a function returns under one of these.
        Some((key, value)) if key == "result" || key == "output" => value.to_string(),
        _ => response.to_string(),
    };
    let error = &response["error"];
    ToolResult { text, is_error: !(error.is_null() || *error == false || *error == "") }
}

/// Gemini's own schemas write their types in capitals.
fn json_schema(schema: &Value) -> Value {
    match schema {
        Value::Array(all) => all.iter().map(json_schema).collect(),
        Value::Object(fields) => (fields.iter())
            .map(|(name, value)| match value.as_str().filter(|_| name == "type") {
                Some(kind) => (name, kind.to_lowercase().into()),
                None => (name, json_schema(value)),
            })
            .collect::<Value>(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_what_the_function_returned_and_an_error_only_if_it_has_one() {
        assert_eq!(result_of(&json!({"result": {"iban": "DE11"}})), ToolResult::ok(r#"{"iban":"DE11"}"#));
        assert_eq!(result_of(&json!({"error": "No such order."})), ToolResult::error("No such order."));
        for none in [json!(null), json!(false), json!("")] {
            assert!(!result_of(&json!({"paid": 100, "error": none})).is_error);
        }
    }
}
