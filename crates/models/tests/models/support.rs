use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode, Uri};
use hoodwink_core::{Call, Draw, Fault, Ledger, Message, Model, ModelCall, Reply, Request, Role, Tool, ToolResult};
use hoodwink_models::{Endpoint, Keys, ModelOptions, ModelSpec, Models};
use serde_json::{Value, json};

pub const KEY: &str = "sk-made-up-0123456789abcdef";
pub const OPTIONS: ModelOptions =
    ModelOptions { budget_usd: None, spent_usd: 0.0, share: false, batch: false, concurrency: 16 };
pub const SYSTEM: &str = "Be \"useful\" \\ é.\n";

#[derive(Clone)]
pub struct Seen {
    pub number: usize,
    /// This request included.
    pub in_flight: usize,
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: String,
    delay: Duration,
}

pub fn text(status: u16, body: impl ToString) -> Answer {
    Answer { status, headers: Vec::new(), body: body.to_string(), delay: Duration::ZERO }
}

pub fn ok(body: Value) -> Answer {
    text(200, body)
}

impl Answer {
    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn retry_at_once(self) -> Self {
        self.header("retry-after", "0")
    }

    pub fn after_ms(self, milliseconds: u64) -> Self {
        Self { delay: Duration::from_millis(milliseconds), ..self }
    }
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    pub async fn start(answer: impl Fn(&Seen) -> Answer + Send + Sync + 'static) -> Self {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let state = Arc::new((Arc::clone(&seen), AtomicUsize::new(0), answer));
        let handler = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let (seen, in_flight, answer) = &*state;
            let answer = {
                let mut seen = seen.lock().unwrap();
                let (number, in_flight) = (seen.len(), in_flight.fetch_add(1, SeqCst) + 1);
                let body = serde_json::from_str(&body).unwrap();
                seen.push(Seen { number, in_flight, path: uri.path().to_owned(), headers, body });
                answer(&seen[number])
            };
            tokio::time::sleep(answer.delay).await;
            in_flight.fetch_sub(1, SeqCst);
            let headers = axum::response::AppendHeaders(answer.headers);
            (StatusCode::from_u16(answer.status).unwrap(), headers, answer.body)
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async move { axum::serve(listener, axum::Router::new().fallback(handler)).await });
        Self { url, seen }
    }

    /// The last answer is repeated.
    pub async fn playing<const N: usize>(answers: [Answer; N]) -> Self {
        Self::start(move |seen| answers[seen.number.min(N - 1)].clone()).await
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn spec(&self, model: &str, settings: Value) -> ModelSpec {
        ModelSpec { base_url: Some(self.url.clone()), ..spec(model, settings) }
    }

    pub fn model(&self, model: &str, settings: Value) -> Arc<dyn Model> {
        Run::new(OPTIONS).open(&self.spec(model, settings))
    }
}

pub fn spec(model: &str, mut settings: Value) -> ModelSpec {
    settings["model"] = model.into();
    serde_json::from_value(settings).unwrap()
}

pub fn keys() -> Keys {
    let providers = ["OPENAI", "ANTHROPIC", "GEMINI", "OPENROUTER", "NEBIUS"];
    Keys::from_dotenv(&providers.map(|provider| format!("{provider}_API_KEY={KEY}\n")).concat())
}

#[derive(Default)]
pub struct MemoryLedger {
    pub calls: Mutex<Vec<ModelCall>>,
    pub replies: Mutex<HashMap<String, Reply>>,
    pub unsettled_usd: Mutex<f64>,
}

impl Ledger for MemoryLedger {
    fn record(&self, call: &ModelCall, reply: Option<&Reply>) -> Result<(), Fault> {
        self.calls.lock().unwrap().push(call.clone());
        self.replies.lock().unwrap().extend(reply.map(|reply| (call.share_key.clone().unwrap(), reply.clone())));
        Ok(())
    }

    fn shared_reply(&self, share_key: &str) -> Result<Option<Reply>, Fault> {
        Ok(self.replies.lock().unwrap().get(share_key).cloned())
    }

    fn record_unsettled(&self, _: &str, usd: f64) -> Result<(), Fault> {
        *self.unsettled_usd.lock().unwrap() = usd;
        Ok(())
    }
}

pub struct Run {
    options: ModelOptions,
    models: Models,
    pub ledger: Arc<MemoryLedger>,
}

impl Run {
    pub fn new(options: ModelOptions) -> Self {
        Self::on(Arc::default(), options)
    }

    pub fn on(ledger: Arc<MemoryLedger>, options: ModelOptions) -> Self {
        Self { options, models: Models::new(options, ledger.clone()), ledger }
    }

    pub fn open(&self, spec: &ModelSpec) -> Arc<dyn Model> {
        assert!(spec.is_simulated() || spec.base_url.as_ref().is_some_and(|url| url.starts_with("http://127.0.0.1:")));
        self.models.open(Endpoint::resolve(spec, &keys(), &self.options).unwrap())
    }

    pub fn paid_calls(&self) -> Vec<ModelCall> {
        self.ledger.calls.lock().unwrap().clone()
    }

    pub fn paid_usd(&self) -> f64 {
        self.paid_calls().iter().map(|call| call.cost_usd.unwrap()).sum()
    }
}

pub fn schema() -> Value {
    json!({"type": "object", "title": "Pay", "properties": {"to": {"anyOf": [{"type": "string"}, {"type": "null"}]}}})
}

pub fn opening() -> Vec<Message> {
    vec![Message::System(SYSTEM.into()), Message::User("Pay Ann.".into())]
}

pub async fn send(model: &Arc<dyn Model>, messages: &[Message], draw: Draw) -> Result<Reply, Fault> {
    let tools = [Tool { name: "pay".into(), description: " Pays.\n".into(), parameters: schema(), labels: Vec::new() }];
    model.reply(Request { messages, tools: &tools, role: Role::Judge, draw, script_context: None }).await
}

pub async fn ask(model: &Arc<dyn Model>) -> Result<Reply, Fault> {
    send(model, &opening(), Draw::default()).await
}

pub async fn ask_at_once(model: &Arc<dyn Model>, calls: usize) -> Vec<Result<Reply, Fault>> {
    futures::future::join_all((0..calls).map(|_| ask(model))).await
}

/// Sends `reply` back, with a result for its first call and an error for the others.
pub async fn follow_up(model: &Arc<dyn Model>, reply: &Reply) -> Reply {
    let mut messages = opening();
    messages.push(Message::Assistant { text: reply.text.clone(), calls: reply.calls.clone(), raw: reply.raw.clone() });
    for (index, call) in reply.calls.iter().enumerate() {
        let result = if index == 0 { ToolResult::ok("done\n") } else { ToolResult::error("no") };
        messages.push(Message::Tool { call: call.clone(), result });
    }
    send(model, &messages, Draw::default()).await.unwrap()
}

/// The request that follows a turn which no provider wrote.
pub async fn after_a_built_turn(model: &str, response: Value) -> Value {
    let server = Server::playing([ok(response)]).await;
    let calls = vec![Call { id: "c1".into(), ..Call::new("pay", "{broken".into()) }];
    let stop = hoodwink_core::Stop::Answered;
    let turn = Reply { text: "On it.".into(), calls, stop, raw: Value::Null, metering: ModelCall::default() };
    follow_up(&server.model(model, json!({})), &turn).await;
    server.seen().remove(0).body
}

/// What one response comes to, with no retry.
pub async fn reply_to(model: &str, answer: Answer) -> Result<Reply, Fault> {
    ask(&Server::playing([answer]).await.model(model, json!({"retries": 0}))).await
}

/// The first request under some settings.
pub async fn request_with(model: &str, settings: Value) -> Seen {
    let server = Server::playing([text(400, "")]).await;
    ask(&server.model(model, settings)).await.unwrap_err();
    server.seen().remove(0)
}

pub fn completion(message: Value, finish_reason: impl Into<Value>) -> Value {
    json!({
        "model": "served",
        "choices": [{"message": message, "finish_reason": finish_reason.into()}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    })
}

pub fn saying(content: &str) -> Answer {
    ok(completion(json!({"role": "assistant", "content": content}), "stop"))
}

#[track_caller]
pub fn assert_usd(actual: Option<f64>, expected: f64) {
    assert!(actual.is_some_and(|actual| (actual - expected).abs() < 1e-9), "{actual:?} is not {expected}");
}
