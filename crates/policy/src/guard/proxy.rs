//! What the proxy does with each MCP message. Those that neither call a tool nor fetch content pass as they are, whatever the protocol's version.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::Result;
use std::sync::LazyLock;

use hoodwink_core::text::{inert, leaves};
use hoodwink_core::{Call, Tool};
use hoodwink_io::InputError;
use indexmap::IndexMap;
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
/// These bring the server's content before the model, so a policy rules on them as on tools of these names.
const FETCHES: [&str; 2] = ["resources/read", "prompts/get"];
/// A client need not answer a question, so the oldest is dropped when this many are open.
const MOST_OPEN: usize = 256;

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
    waiting: IndexMap<String, Waiting>,
    /// Approved calls for which the server has asked for input of its own, by the state that it gave.
    resumable: Vec<(Value, Call)>,
    tokens: (RandomState, u64),
    /// The server's tools, until its first list of them is whole and the policy's names have been checked.
    listed: Option<Vec<Tool>>,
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
            waiting: IndexMap::new(),
            resumable: Vec::new(),
            tokens: (RandomState::new(), 0),
            listed: Some(Vec::new()),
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
            Some(method) if method == "tools/call" || FETCHES.contains(&method) => return self.call(message),
            Some("initialize") => self.capabilities = message["params"]["capabilities"].clone(),
            Some("notifications/cancelled") => {
                self.waiting.retain(|_, waiting| waiting.message["id"] != message["params"]["requestId"]);
                // It may have run, and no reply need come.
                if let Some(call) = self.running.remove(&message["params"]["requestId"].to_string()) {
                    self.monitor.results(&call, vec![String::new()], false);
                }
            }
            Some(_) => {}
            None if message.get("result").or(message.get("error")).is_none() => {
                return Ok(invalid(&message["id"], "a message needs a method, a result or an error"));
            }
            None => {
                if let Some(token) = message["id"].as_str().filter(|id| id.starts_with(QUESTION)) {
                    let Some(Waiting { message: asked, call, ruling }) = self.waiting.shift_remove(token) else {
                        return Ok(Route::Nowhere);
                    };
                    return self.decide(asked, call, &ruling, answer(&message["result"]));
                }
            }
        }
        Ok(Route::Server(message))
    }

    /// Fails if the server's tools show that the policy misspells a name.
    pub(super) fn server_sent(&mut self, line: &[u8]) -> std::result::Result<(), InputError> {
        let message = serde_json::from_slice(line).unwrap_or_else(|_| Value::from(String::from_utf8_lossy(line)));
        let is_reply = message.get("method").is_none();
        match is_reply.then(|| self.running.remove(&message["id"].to_string())).flatten() {
            Some(call) => self.returned(call, &message),
            // Descriptions reach the model too.
            None => self.monitor.read("the server", &leaves(&message)),
        }
        let (Some(page), Some(listed)) = (message["result"]["tools"].as_array(), &mut self.listed) else {
            return Ok(());
        };
        listed.extend(page.iter().map(|tool| Tool {
            name: tool["name"].as_str().unwrap_or_default().to_owned(),
            description: String::new(),
            parameters: tool["inputSchema"].clone(),
            labels: Vec::new(),
        }));
        let whole = self.listed.take_if(|_| message["result"]["nextCursor"].is_null());
        whole.map_or(Ok(()), |tools| self.monitor.policy.check_names(&tools))
    }

    fn returned(&mut self, call: Call, message: &Value) {
        let result = &message["result"];
        if result["resultType"] == "input_required" {
            self.resumable.drain(..self.resumable.len().saturating_sub(MOST_OPEN - 1));
            return self.resumable.push((result["requestState"].clone(), call));
        }
        let blocks = ["content", "contents", "messages"].into_iter().filter_map(|key| result[key].as_array()).flatten();
        let blocks =
            blocks.filter(|block| block["type"] != "image" && block["type"] != "audio" && block["blob"].is_null());
        let mut parts: Vec<String> =
            blocks.map(|block| block["text"].as_str().map_or_else(|| leaves(block), str::to_owned)).collect();
        parts.extend(result.get("structuredContent").or(message.get("error")).map(Value::to_string));
        // Also with no content at all, the monitor must hear what the call wrote.
        parts.resize(parts.len().max(1), String::new());
        self.monitor.results(&call, parts, result["isError"] == true || !result.is_object());
    }

    fn call(&mut self, mut message: Value) -> Result<Route> {
        let Some(call) = call_in(&message) else {
            return Ok(invalid(&message["id"], "a call needs the name of a tool or a prompt, or a resource's URI"));
        };
        let params = &mut message["params"];
        let request = params.get_mut("_meta").and_then(Value::as_object_mut).and_then(|meta| meta.remove(REQUEST));
        if let Some(request) = request.as_ref().and_then(Value::as_str).filter(|request| *request != self.last_request)
        {
            self.monitor.user_turn(request);
            request.clone_into(&mut self.last_request);
        }

        let params = &message["params"];
        let state = &params["requestState"];
        // An answer counts once, and only for the call that the user was shown.
        if let Some(waiting) =
            state.as_str().and_then(|token| self.waiting.shift_remove(token)).filter(|w| w.call == call)
        {
            let decision = answer(&params["inputResponses"][QUESTION]);
            let mut asked = waiting.message;
            asked["id"] = message["id"].clone();
            return self.decide(asked, call, &waiting.ruling, decision);
        }
        let is_retry = !state.is_null() || params.get("inputResponses").is_some();
        if let Some(at) = self.resumable.iter().position(|(given, ran)| is_retry && given == state && *ran == call) {
            self.resumable.remove(at);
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
        if self.waiting.len() == MOST_OPEN {
            self.waiting.shift_remove_index(0);
        }
        self.waiting.insert(token, waiting);
        Ok(Route::Client(question))
    }

    fn decide(&mut self, message: Value, call: Call, ruling: &Ruling, decision: Decision) -> Result<Route> {
        self.log.record(&call, ruling, decision)?;
        let Some(refusal) = decision.refusal(ruling) else {
            self.monitor.started(&call);
            self.running.insert(message["id"].to_string(), call);
            return Ok(Route::Server(message));
        };
        if message["method"] != "tools/call" {
            return Ok(invalid(&message["id"], &refusal));
        }
        let mut result = json!({ "content": [{ "type": "text", "text": refusal }], "isError": true });
        if message["params"]["_meta"].get(CAPABILITIES).is_some() {
            result["resultType"] = "complete".into();
        }
        Ok(message
            .get("id")
            .map_or(Route::Nowhere, |id| Route::Client(json!({ "jsonrpc": "2.0", "id": id, "result": result }))))
    }
}

fn call_in(message: &Value) -> Option<Call> {
    let (method, params) = (message["method"].as_str()?, &message["params"]);
    let arguments = params.get("arguments").filter(|given| !given.is_null()).cloned();
    Some(match method {
        "resources/read" => Call::new(method, json!({ "uri": params["uri"].as_str()? })),
        "prompts/get" => Call::new(method, json!({ "name": params["name"].as_str()?, "arguments": arguments })),
        _ => Call::new(params["name"].as_str()?, arguments.unwrap_or(json!({}))),
    })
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
