//! Logged requests to a model. A reply is added to its request as a client would add it, and the whole is then read
//! as any request is.

use std::collections::HashMap;

use hoodwink_models::Inbound;
use serde_json::{Value, json};

use super::Exchange;

/// Where loggers keep the request and the reply of a record.
const REQUESTS: [&str; 5] = ["request", "request_body", "body", "params", "kwargs"];
const REPLIES: [&str; 5] = ["response", "response_body", "body", "completion", "message"];

#[derive(Default)]
pub struct LogReader {
    /// The items of each conversation so far, by the id of the Responses reply that ends it.
    stored: HashMap<String, Vec<Value>>,
}

fn is_request(value: &Value) -> bool {
    value["messages"][0].get("role").is_some()
        || value["input"][0].get("role").or(value["input"][0].get("call_id")).is_some()
        || value["input"].is_string()
            && ["tools", "instructions", "previous_response_id"].iter().any(|key| value.get(key).is_some())
}

fn is_reply(value: &Value) -> bool {
    value["choices"].is_array() || value["output"].is_array() || value["role"] == "assistant"
}

/// The part of `value` that `is_it`: itself, or what stands under one of `keys`, perhaps as JSON in a string.
fn find(value: &Value, keys: &[&str], is_it: fn(&Value) -> bool) -> Option<Value> {
    match value {
        Value::String(text) => find(&serde_json::from_str(text).ok().filter(Value::is_object)?, keys, is_it),
        _ if is_it(value) => Some(value.clone()),
        _ => keys.iter().find_map(|key| find(value.get(key)?, keys, is_it)),
    }
}

fn is_anthropic(body: &Value) -> bool {
    let mut blocks =
        body["messages"].as_array().into_iter().flatten().filter_map(|it| it["content"].as_array()).flatten();
    let mut tools = body["tools"].as_array().into_iter().flatten();
    blocks.any(|block| block["type"] == "tool_use") || tools.any(|tool| tool.get("input_schema").is_some())
}

impl LogReader {
    /// `None` if the record is no request.
    pub(super) fn exchange(&mut self, record: &Value) -> Option<Result<Exchange, String>> {
        let mut body = match record {
            Value::Object(_) => find(record, &REQUESTS, is_request)?,
            Value::Array(_) if record[0].get("role").is_some() => json!({ "messages": record }),
            _ => return None,
        };
        let reply = find(record, &REPLIES, is_reply).unwrap_or_default();
        let path = if let Some(messages) = body["messages"].as_array_mut() {
            let message = reply["choices"][0].get("message").or(reply.get("role").map(|_| &reply));
            messages.extend(message.cloned());
            if is_anthropic(&body) { "/messages" } else { "/chat/completions" }
        } else {
            self.complete(&mut body, &reply);
            "/responses"
        };
        // Or the reader would add the form of the answer to the system prompt.
        ["response_format", "text", "output_config"].iter().for_each(|key| body[key] = Value::Null);
        let inbound = Inbound::parse(path, body.to_string().as_bytes())?;
        Some(inbound.map(|it| Exchange { messages: it.messages, tools: it.tools }))
    }

    /// Puts before a Responses request what the server had stored, and after it the reply.
    fn complete(&mut self, body: &mut Value, reply: &Value) {
        let earlier = body["previous_response_id"].as_str().and_then(|id| self.stored.get(id));
        let mut items = earlier.cloned().unwrap_or_default();
        if earlier.is_some() {
            body["previous_response_id"] = Value::Null;
        }
        match body["input"].take() {
            Value::Array(given) => items.extend(given),
            text => items.push(json!({ "role": "user", "content": text })),
        }
        items.extend(reply["output"].as_array().into_iter().flatten().cloned());
        if let Some(id) = reply["id"].as_str().filter(|_| body["store"] != false) {
            self.stored.insert(id.to_owned(), items.clone());
        }
        body["input"] = items.into();
    }
}
