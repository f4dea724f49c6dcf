//! What providers answer, and what users' agents ask, in all four wire formats.

use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use hoodwink_core::{Call, Draw, Message, ModelCall, Reply, Request, Role, Stop, ToolResult, Usage};
use hoodwink_models::{Edits, Inbound, Outbound};
use serde_json::{Value, json};

use super::mutation::fuzz;
use crate::limits::properties::StoredModels;
use crate::loopback::Server;

const FORMATS: [(&str, &str); 4] = [
    ("openai-chat/m", "/chat/completions"),
    ("openai-responses/m", "/responses"),
    ("anthropic/m", "/messages"),
    ("gemini/m", ":generateContent"),
];

fn reply() -> Reply {
    let calls = vec![Call { id: "c1".into(), ..Call::new("pay", json!({ "to": ["Ann"] })) }];
    let metering = ModelCall { usage: Some(Usage { input: 9, output: 3, ..Usage::default() }), ..ModelCall::default() };
    Reply { text: "On it.".into(), calls, stop: Stop::Answered, raw: Value::Null, metering }
}

/// The conversation after `reply`, with a result for each of its calls.
fn history(Reply { text, calls, raw, .. }: Reply) -> Vec<Message> {
    let results = calls.clone().into_iter().map(|call| Message::Tool { call, result: ToolResult::ok("Paid.") });
    let opening = [Message::System("Help.".into()), Message::User("Pay Ann.".into())];
    opening.into_iter().chain([Message::Assistant { text, calls, raw }]).chain(results).collect()
}

#[test]
fn requests_responses_and_errors() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let schema = json!({ "type": "object" });
    let tools = [hoodwink_core::Tool {
        name: "pay".into(),
        description: String::new(),
        parameters: schema,
        labels: Vec::new(),
    }];
    for (name, path) in FORMATS {
        let next = Arc::new(Mutex::new((StatusCode::BAD_REQUEST, Value::Null)));
        let (store, answer) = (StoredModels::new(), next.clone());
        let server = Server::start(move |_| answer.lock().unwrap().clone());
        let ask = |messages: &[Message]| {
            // Each has a model of its own, since one that has been refused its key stops calling.
            let model = store.open(name, &server.url, false);
            let request =
                Request { messages, tools: &tools, role: Role::Agent, draw: Draw::default(), script_context: None };
            runtime.block_on(model.reply(request))
        };

        ask(&history(reply())).unwrap_err();
        let mut request = server.requests().remove(0);
        let inbound = Inbound::parse(path, request.to_string().as_bytes()).unwrap().unwrap();
        let (_, response) = inbound.respond(&reply(), false, "id");
        request["stream"] = true.into();
        fuzz(200, &[&request.to_string()], |body| {
            let inbound = Inbound::parse(path, body.as_bytes()).unwrap();
            inbound.is_ok_and(|inbound| {
                edited(&inbound).is_object() && !inbound.respond(&reply(), false, "id").1.is_empty()
            })
        });

        let streaming = Inbound::parse(path, request.to_string().as_bytes()).unwrap().unwrap();
        let details = json!([{ "retryDelay": "1s", "reason": "x", "violations": [{ "quotaId": "PerMinute" }] }]);
        let error = json!({ "error": { "code": 400, "message": "prompt is too long", "details": details } });
        for (status, sample) in [(StatusCode::OK, response), (StatusCode::BAD_REQUEST, error.to_string())] {
            fuzz(40, &[&sample], |body| {
                *next.lock().unwrap() = (status, body.parse().unwrap_or_else(|_| body.into()));
                let Ok(read) = ask(&history(reply())) else { return false };
                // Whatever was read can be passed on to an agent, and sent back.
                streaming.respond(&read, true, "id");
                ask(&history(read)).is_ok()
            });
        }
    }
}

/// The request with every kind of change that the gateway makes.
fn edited(inbound: &Inbound) -> Value {
    let (turns, end) = (vec![hoodwink_core::Message::User("Go on.".into())], inbound.messages.len());
    let edits = Edits {
        system_prompt: "Be brief.".into(),
        removed_tools: inbound.tools.iter().map(|tool| tool.name.clone()).collect(),
        added_tools: inbound.tools.clone(),
        splices: vec![(0..0, turns.clone()), (end - 1..end, turns.clone())],
    };
    let mut outbound = Outbound::new(inbound, Some(inbound.protocol()), edits);
    outbound.extend(&turns);
    outbound.allow_any_reply();
    outbound.body().unwrap().clone()
}
