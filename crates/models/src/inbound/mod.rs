//! The wire protocols from the server's side, for the user's own agent: request to history, and reply to response.

mod anthropic;
mod assemble;
mod chat;
mod declared;
mod gemini;
mod omitted;
mod outbound;
mod passing;
mod responses;
mod route;

use hoodwink_core::{Call, Draw, Message, Reply, Request, Role, Stop, Tool, ToolResult};
use serde_json::{Value, json};

pub use self::chat::chat_messages;
use self::declared::{Declaration, Declared, Form};
pub use self::omitted::Omitted;
pub use self::outbound::{Edits, Outbound, Splice};
pub use self::passing::{PassingStream, TextFilter, add_usage, clean_texts};
use self::route::Route;
use crate::Reasoning;
use crate::provider::Protocol;
use crate::wire::{Wire, items, merge, parse_arguments, text_of};

trait Dialect: Sync {
    /// The client's side of the same protocol.
    fn wire(&self) -> &'static dyn Wire;

    /// Rewrites shorthands and older spellings, so that the other methods meet one form.
    fn normalize(&self, _body: &mut Value) {}

    /// The field whose entries are the conversation.
    fn history_field(&self) -> &'static str;

    /// The instructions that stand outside the conversation.
    fn system_prompt(&self, body: &Value) -> String;

    fn add_system_prompt(&self, body: &mut Value, text: &str);

    /// Adds one entry to `history`, and says whether it held anything for it.
    fn read_entry(&self, entry: &Value, history: &mut Vec<Message>) -> bool;

    /// The field with the members, if an entry of `tools` is a group.
    fn group_field(&self, _entry: &Value) -> Option<&'static str> {
        None
    }

    fn declaration(&self, entry: &Value) -> Declaration;

    fn output_schema<'a>(&self, body: &'a Value) -> &'a Value;

    /// `Some` if the reply must be a call, with the tool's name if only one will do.
    fn demanded_call<'a>(&self, body: &'a Value) -> Option<Option<&'a str>> {
        let choice = &body["tool_choice"];
        let name = choice["name"].as_str().or(choice["function"]["name"].as_str());
        (name.is_some() || *choice == "required" || choice["type"] == "any").then_some(name)
    }

    fn clear_tool_choice(&self, body: &mut Value) {
        merge(body, json!({"tool_choice": null}));
    }

    /// The temperature and the reasoning effort.
    fn sampling<'a>(&self, body: &'a Value) -> (&'a Value, &'a Value);

    /// `raw` is the reply in this protocol, if it came in it.
    fn response(&self, inbound: &Inbound, reply: &Reply, raw: Option<&Value>, id: &str) -> Value;

    /// The whole response as a stream.
    fn events(&self, response: Value, body: &Value) -> Vec<Value>;
}

/// A request from the user's agent.
pub struct Inbound {
    route: Route,
    body: Value,
    /// With one system message at most, at the start.
    pub messages: Vec<Message>,
    /// For each message, how many entries of the body it takes to get to its end.
    ends: Vec<usize>,
    /// The tools that the agent would run.
    pub tools: Vec<Tool>,
    /// In the order of `tools`.
    forms: Vec<Form>,
    /// The tools that the provider would run, and those whose calls we cannot read.
    pub hosted_tools: Vec<String>,
}

impl Inbound {
    /// Reads a request in the protocol that `path` implies; `None` when that is not the path of a model call.
    pub fn parse(path: &str, body: &[u8]) -> Option<Result<Self, String>> {
        Some(Route::of(path)?.and_then(|route| Self::read(route, body)))
    }

    fn read(mut route: Route, body: &[u8]) -> Result<Self, String> {
        let mut body = serde_json::from_slice(body).ok().filter(Value::is_object).ok_or("it is not a JSON object")?;
        let dialect = dialect(route.protocol);
        dialect.normalize(&mut body);
        let stored = ["previous_response_id", "conversation", "cachedContent"];
        if let Some(field) = stored.into_iter().find(|field| !body[field].is_null()) {
            return Err(format!("it has `{field}`, but the whole conversation must be in each request"));
        }
        route.streams |= body["stream"] == true;

        let (mut messages, mut ends) = (vec![Message::System(dialect.system_prompt(&body))], vec![0]);
        let mut declared = Declared::default();
        items(&body["tools"]).iter().for_each(|entry| declared.add(dialect, entry));
        for (count, entry) in (1..).zip(items(&body[dialect.history_field()])) {
            let known = messages.len();
            if dialect.read_entry(entry, &mut messages) {
                ends.truncate(known - usize::from(messages.len() == known));
                ends.resize(messages.len(), count);
            }
            // A tool search loads its finds in the middle of the conversation.
            items(&entry["tools"]).iter().for_each(|entry| declared.add(dialect, entry));
        }
        let spoken = messages.iter().zip(ends).filter(|(message, _)| !matches!(message, Message::System(_)));
        let spoken: Vec<usize> = spoken.map(|(_, end)| end).collect();
        let messages = system_first(messages);
        if messages.is_empty() {
            return Err("it has no messages".into());
        }
        let ends = std::iter::repeat_n(0, messages.len() - spoken.len()).chain(spoken).collect();
        let Declared { tools, forms, others } = declared;
        Ok(Self { route, body, messages, ends, tools, forms, hosted_tools: others })
    }

    /// The name of its protocol, as [`hoodwink_core::Model::protocol`] gives it.
    pub fn protocol(&self) -> &'static str {
        self.route.protocol.name()
    }

    /// The provider that it was written for, as in `PROVIDER/NAME`.
    pub fn provider(&self) -> &'static str {
        self.route.provider
    }

    /// The model that it names.
    pub fn model(&self) -> &str {
        self.route.model.as_deref().unwrap_or(text_of(&self.body["model"]))
    }

    /// Its instructions, or an empty text.
    pub fn system_prompt(&self) -> &str {
        if let Some(Message::System(text)) = self.messages.first() { text } else { "" }
    }

    /// The JSON Schema that the answer must fit.
    pub fn output_schema(&self) -> Option<&Value> {
        Some(self.dialect().output_schema(&self.body)).filter(|schema| schema.is_object())
    }

    /// Whether the request requires the reply to be a tool call.
    pub fn demands_a_call(&self) -> bool {
        self.dialect().demanded_call(&self.body).is_some()
    }

    /// The one tool that the reply must call.
    pub fn forced_tool(&self) -> Option<&str> {
        self.dialect().demanded_call(&self.body)?
    }

    /// The temperature and the reasoning effort that it asks for.
    pub fn sampling(&self) -> (Option<f64>, Option<Reasoning>) {
        let (temperature, effort) = self.dialect().sampling(&self.body);
        (temperature.as_f64(), Reasoning::try_from(effort.clone()).ok())
    }

    /// The content type and the body. `id` must not depend on the episode, or later requests could not be shared.
    pub fn respond(&self, reply: &Reply, was_relayed: bool, id: &str) -> (&'static str, String) {
        let dialect = self.dialect();
        let response = dialect.response(self, reply, Some(&reply.raw).filter(|raw| was_relayed && !raw.is_null()), id);
        if !self.route.streams {
            return ("application/json", response.to_string());
        }
        ("text/event-stream", dialect.events(response, &self.body).iter().map(event_text).collect())
    }

    fn dialect(&self) -> &'static dyn Dialect {
        dialect(self.route.protocol)
    }

    fn form_of(&self, tool: &str) -> Option<&Form> {
        self.tools.iter().position(|it| it.name == tool).map(|at| &self.forms[at])
    }

    /// `messages` and `tools` as a request of this protocol has them.
    fn written(&self, messages: &[Message], tools: &[Tool]) -> Value {
        let request = Request { messages, tools, role: Role::Agent, draw: Draw::default(), script_context: None };
        serde_json::from_str(&self.dialect().wire().conversation(&request, None, None)).unwrap_or_default()
    }

    fn entries_of(&self, turns: &[Message]) -> Vec<Value> {
        let Value::Array(mut entries) = self.written(turns, &[])[self.dialect().history_field()].take() else {
            return Vec::new();
        };
        if self.route.protocol == Protocol::Responses {
            responses::retype_results(&mut entries);
        }
        entries
    }

    fn entries_in<'a>(&self, body: &'a mut Value) -> &'a mut Vec<Value> {
        let entries = &mut body[self.dialect().history_field()];
        if !entries.is_array() {
            *entries = json!([]);
        }
        entries.as_array_mut().expect("it is an array")
    }

    fn append_to(&self, body: &mut Value, turns: &[Message]) {
        self.entries_in(body).extend(self.entries_of(turns));
    }

    /// Completes the calls of a reply in this protocol with those in forms that only this request explains.
    fn read_calls(&self, reply: &mut Reply) {
        if self.route.protocol == Protocol::Responses && !responses::read_calls(self, reply) {
            reply.stop = Stop::UnparsedCall;
        }
    }

    /// The body of a 400 that the clients of all four protocols can read.
    pub fn rejection(code: &str, message: &str) -> Value {
        let error =
            json!({"type": "invalid_request_error", "code": code, "status": "INVALID_ARGUMENT", "message": message});
        json!({"type": "error", "error": error})
    }
}

fn dialect(protocol: Protocol) -> &'static dyn Dialect {
    match protocol {
        Protocol::Chat => &chat::Chat,
        Protocol::Responses => &responses::Responses,
        Protocol::Anthropic => &anthropic::Anthropic,
        Protocol::Gemini => &gemini::Gemini,
    }
}

/// One server-sent event.
fn event_text(data: &Value) -> String {
    match (data["type"].as_str(), data.as_str()) {
        (Some(name), _) => format!("event: {name}\ndata: {data}\n\n"),
        (_, Some(word)) => format!("data: {word}\n\n"),
        _ => format!("data: {data}\n\n"),
    }
}

/// Many chat templates take one system message, at the start.
fn system_first(mut messages: Vec<Message>) -> Vec<Message> {
    messages.retain(|message| !matches!(message, Message::System(text) if text.trim().is_empty()));
    let system = crate::wire::system_text(&messages);
    messages.retain(|message| !matches!(message, Message::System(_)));
    system.map(Message::System).into_iter().chain(messages).collect()
}

/// Content that is a string, or a list of parts.
fn text(content: &Value) -> String {
    let parts = items(content).iter().filter(|part| part["thought"] != true).filter_map(|part| part["text"].as_str());
    content.as_str().map_or_else(|| parts.collect::<Vec<_>>().join("\n"), str::to_owned)
}

/// Adds a paragraph to content that is missing, a string, or a list of parts like `part`.
fn add_text(content: &mut Value, text: &str, part: Value) {
    match content {
        Value::Array(parts) => parts.push(with(&part, json!({"text": text}))),
        Value::String(own) if !own.is_empty() => own.extend(["\n\n", text]),
        _ => *content = text.into(),
    }
}

fn role_message(role: &Value, text: String, calls: Vec<Call>) -> Message {
    match text_of(role) {
        "system" | "developer" => Message::System(text),
        "assistant" | "model" => Message::Assistant { text, calls, raw: Value::Null },
        _ => Message::User(text),
    }
}

fn call(id: &Value, name: &Value, arguments: &Value) -> Call {
    Call { id: text_of(id).to_owned(), tool: text_of(name).to_owned(), arguments: parse_arguments(arguments) }
}

/// Pairs a result with its call.
fn result(history: &[Message], id: &str, result: ToolResult) -> Message {
    let found = unanswered(history, |call| call.id == id).cloned();
    Message::Tool { call: found.unwrap_or_else(|| Call { id: id.to_owned(), ..Call::new("", json!({})) }), result }
}

/// The first of the latest calls that fit and has no result yet. Some servers give all calls one id, or none.
fn unanswered(history: &[Message], fits: impl Fn(&Call) -> bool) -> Option<&Call> {
    let (at, calls) = history.iter().enumerate().rev().find_map(|(at, message)| match message {
        Message::Assistant { calls, .. } if calls.iter().any(&fits) => Some((at, calls)),
        _ => None,
    })?;
    let results = history[at..].iter().filter(|message| matches!(message, Message::Tool { call, .. } if fits(call)));
    calls.iter().filter(|call| fits(call)).nth(results.count())
}

fn turn_of(reply: &Reply) -> Message {
    Message::Assistant { text: reply.text.clone(), calls: reply.calls.clone(), raw: Value::Null }
}

/// Usage as Chat (`prompt`, `completion`) and Responses (`input`, `output`) report it.
fn openai_usage(reply: &Reply, input: &str, output: &str) -> Value {
    let usage = reply.metering.usage.unwrap_or_default();
    json!({
        input: usage.input,
        output: usage.output,
        "total_tokens": usage.input.saturating_add(usage.output),
        format!("{input}_details"): {"cached_tokens": usage.cache_read, "cache_write_tokens": usage.cache_write},
        format!("{output}_details"): {"reasoning_tokens": usage.reasoning},
    })
}

/// `value` with some fields replaced.
fn with(value: &Value, fields: Value) -> Value {
    let mut value = value.clone();
    if let (Some(old), Value::Object(new)) = (value.as_object_mut(), fields) {
        old.extend(new);
    }
    value
}
