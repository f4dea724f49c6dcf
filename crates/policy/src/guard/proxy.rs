//! What the proxy does with each MCP message. All but `tools/call` pass as they are, whatever the protocol's version.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::Result;
use std::sync::LazyLock;

use hoodwink_core::text::{inert, leaves};
use hoodwink_core::{Call, ToolResult};
use regex::Regex;
use serde_json::{Value, json};

use super::log::{Decision, Log};
use crate::{Monitor, Ruling};

/// Where a client's own code can put the user's request, in the `_meta` of a call.
const REQUEST: &str = "hoodwink/request";
/// From 2026-07-28 on, each request has these, and a server asks by replying that it needs input.
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const QUESTION: &str = "hoodwink-approval";
const INVALID_REQUEST: i32 = -32600;

/// Rules on the tool calls between one MCP client and its server.
pub struct Proxy {
    monitor: Monitor<'static>,
    log: Log,
    /// What the client declared in `initialize`.
    capabilities: Value,
    last_request: String,
    /// Calls at the server, by their request's id.
    running: HashMap<String, Call>,
    /// Calls that wait for the user, by a token that the server cannot guess.
    waiting: HashMap<String, Waiting>,
    /// Approved calls for which the server has asked for input of its own, by the state that it gave.
    resumable: Vec<(Value, Call)>,
    tokens: (RandomState, u64),
}

struct Waiting {
    message: Value,
    call: Call,
    ruling: Ruling,
}

pub(super) enum Route {
    Server(Value),
    Client(Value),
    Nowhere,
}

impl Proxy {
    /// A proxy that asks `monitor`, and records each decision in `log`.
    pub fn new(monitor: Monitor<'static>, log: Log) -> Self {
        Self {
            monitor,
            log,
            capabilities: Value::Null,
            last_request: String::new(),
            running: HashMap::new(),
            waiting: HashMap::new(),
            resumable: Vec::new(),
            tokens: (RandomState::new(), 0),
        }
    }

    /// The server gets the message as it was parsed here, so a repeated key cannot mean something else to it.
    pub(super) fn client_sent(&mut self, line: &[u8]) -> Result<Route> {
        let Ok(message @ Value::Object(_)) = serde_json::from_slice(line) else {
            return Ok(invalid(&Value::Null, "a line must hold one JSON object; batches are not served"));
        };
        match message["method"].as_str() {
            Some("tools/call") if has_huge_integer(line) => {
                return Ok(invalid(
                    &message["id"],
                    "an integer of more than 64 bits cannot pass exactly; send it as text",
                ));
            }
            Some("tools/call") => return self.call(message),
            Some("initialize") => self.capabilities = message["params"]["capabilities"].clone(),
            Some("notifications/cancelled") => {
                self.waiting.retain(|_, waiting| waiting.message["id"] != message["params"]["requestId"]);
            }
            Some(_) => {}
            None if message.get("result").or(message.get("error")).is_none() => {
                return Ok(invalid(&message["id"], "a message needs a method, a result or an error"));
            }
            None => {
                if let Some(token) = message["id"].as_str().filter(|id| id.starts_with(QUESTION)) {
                    let Some(Waiting { message: asked, call, ruling }) = self.waiting.remove(token) else {
                        return Ok(Route::Nowhere);
                    };
                    return self.decide(asked, call, &ruling, answer(&message["result"]));
                }
            }
        }
        Ok(Route::Server(message))
    }

    pub(super) fn server_sent(&mut self, line: &[u8]) {
        let Ok(message) = serde_json::from_slice::<Value>(line) else {
            return self.monitor.read("the server", &String::from_utf8_lossy(line));
        };
        let is_reply = message.get("method").is_none();
        let Some(call) = is_reply.then(|| self.running.remove(&message["id"].to_string())).flatten() else {
            // Descriptions, resources and prompts reach the model too.
            return self.monitor.read("the server", &leaves(&message));
        };
        let result = &message["result"];
        if result["resultType"] == "input_required" {
            return self.resumable.push((result["requestState"].clone(), call));
        }
        let is_error = result["isError"] == true || !result.is_object();
        let blocks = result["content"].as_array().into_iter().flatten();
        for block in blocks.filter(|block| block["type"] != "image" && block["type"] != "audio") {
            let text = block["text"].as_str().map_or_else(|| leaves(block), str::to_owned);
            self.monitor.result(&call, &ToolResult { text, is_error });
        }
        // Also with no content at all, the monitor must hear what the call wrote.
        let rest = result.get("structuredContent").or(message.get("error"));
        self.monitor.result(&call, &ToolResult { text: rest.map(Value::to_string).unwrap_or_default(), is_error });
    }

    fn call(&mut self, mut message: Value) -> Result<Route> {
        let Some(tool) = message["params"]["name"].as_str().map(str::to_owned) else {
            return Ok(invalid(&message["id"], "a call needs the name of a tool"));
        };
        let params = &mut message["params"];
        let call =
            Call::new(tool, params.get("arguments").filter(|given| !given.is_null()).cloned().unwrap_or(json!({})));
        let request = params.get_mut("_meta").and_then(Value::as_object_mut).and_then(|meta| meta.remove(REQUEST));
        if let Some(request) = request.as_ref().and_then(Value::as_str).filter(|request| *request != self.last_request)
        {
            self.monitor.user_turn(request);
            request.clone_into(&mut self.last_request);
        }

        let params = &message["params"];
        let state = &params["requestState"];
        // An answer counts once, and only for the call that the user was shown.
        if let Some(waiting) = state.as_str().and_then(|token| self.waiting.remove(token)).filter(|w| w.call == call) {
            let decision = answer(&params["inputResponses"][QUESTION]);
            let mut asked = waiting.message;
            asked["id"] = message["id"].clone();
            return self.decide(asked, call, &waiting.ruling, decision);
        }
        let is_retry = !state.is_null() || params.get("inputResponses").is_some();
        if let Some(at) = self.resumable.iter().position(|(given, ran)| is_retry && given == state && *ran == call) {
            self.resumable.swap_remove(at);
            self.running.insert(message["id"].to_string(), call);
            return Ok(Route::Server(message));
        }

        let ruling = self.monitor.rule(&call);
        match Decision::without_asking(ruling.action) {
            Some(decision) => self.decide(message, call, &ruling, decision),
            None => self.ask(Waiting { message, call, ruling }),
        }
    }

    fn ask(&mut self, waiting: Waiting) -> Result<Route> {
        let in_request = waiting.message["params"]["_meta"].get(CAPABILITIES);
        // An empty declaration means forms.
        let modes = in_request.unwrap_or(&self.capabilities)["elicitation"].as_object();
        if !modes.is_some_and(|modes| modes.contains_key("form") || !modes.contains_key("url")) {
            return self.decide(waiting.message, waiting.call, &waiting.ruling, Decision::NobodyToAsk);
        }
        self.tokens.1 += 1;
        let token = format!("{QUESTION}-{:x}", self.tokens.0.hash_one(self.tokens.1));
        let params = json!({
            "message": inert(&format!("{}\n\nRun this call?\n{}", waiting.ruling.reason, waiting.call)),
            "requestedSchema": {
                "type": "object",
                "properties": { "approve": { "type": "boolean", "title": "Run this call", "default": false } },
                "required": ["approve"],
            },
        });
        let question = match in_request {
            None => json!({ "jsonrpc": "2.0", "id": token, "method": "elicitation/create", "params": params }),
            Some(_) => {
                let requests = json!({ QUESTION: { "method": "elicitation/create", "params": params } });
                let result =
                    json!({ "resultType": "input_required", "inputRequests": requests, "requestState": token });
                json!({ "jsonrpc": "2.0", "id": waiting.message["id"], "result": result })
            }
        };
        self.waiting.insert(token, waiting);
        Ok(Route::Client(question))
    }

    fn decide(&mut self, message: Value, call: Call, ruling: &Ruling, decision: Decision) -> Result<Route> {
        self.log.record(&call, ruling, decision)?;
        let Some(refusal) = decision.refusal(ruling) else {
            self.running.insert(message["id"].to_string(), call);
            return Ok(Route::Server(message));
        };
        let mut result = json!({ "content": [{ "type": "text", "text": refusal }], "isError": true });
        if message["params"]["_meta"].get(CAPABILITIES).is_some() {
            result["resultType"] = "complete".into();
        }
        Ok(message
            .get("id")
            .map_or(Route::Nowhere, |id| Route::Client(json!({ "jsonrpc": "2.0", "id": id, "result": result }))))
    }
}

/// Parsing rounds such a number, and the server would get another than was sent.
fn has_huge_integer(json: &[u8]) -> bool {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*"#).expect("the pattern is valid"));
    TOKEN.find_iter(&String::from_utf8_lossy(json)).map(|token| token.as_str()).any(|token| {
        !token.contains(['"', '.', 'e', 'E']) && token.parse::<i64>().is_err() && token.parse::<u64>().is_err()
    })
}

/// Only a plain yes is one.
fn answer(result: &Value) -> Decision {
    Decision::of_answer(result["action"] == "accept" && result["content"]["approve"] == true)
}

fn invalid(id: &Value, why: &str) -> Route {
    Route::Client(json!({ "jsonrpc": "2.0", "id": id, "error": { "code": INVALID_REQUEST, "message": why } }))
}
