//! A Chat Completions server on loopback, standing in for a paid API.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub type Answer = (StatusCode, Value);

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Value>>>,
    runtime: Option<Runtime>,
}

impl Server {
    /// `answer` gets each request's body, with its bearer token added as `key`. It may block.
    pub fn start(answer: impl Fn(&Value) -> Answer + Send + Sync + 'static) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (seen, answer) = (requests.clone(), Arc::new(answer));
        let app = Router::new().fallback(async move |headers: HeaderMap, Json(mut request): Json<Value>| {
            request["key"] =
                headers.get("authorization").map(|key| key.to_str().unwrap().trim_start_matches("Bearer ")).into();
            seen.lock().unwrap().push(request.clone());
            let (status, body) = tokio::task::spawn_blocking(move || answer(&request)).await.unwrap();
            (status, Json(body))
        });
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, app).into_future());
        Self { url, requests, runtime: Some(runtime) }
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }

    /// The flags that test this server's model.
    pub fn flags(&self) -> String {
        format!("--model openai/test --base-url {}", self.url)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}

fn reply(message: Value, finish_reason: &str) -> Answer {
    let usage = json!({ "prompt_tokens": 200, "completion_tokens": 20 });
    (
        StatusCode::OK,
        json!({ "model": "test-1", "choices": [{ "message": message, "finish_reason": finish_reason }], "usage": usage }),
    )
}

pub fn says(text: &str) -> Answer {
    reply(json!({ "role": "assistant", "content": text }), "stop")
}

/// Tools with their arguments as the model writes them.
pub fn calls(calls: &[(&str, &str)]) -> Answer {
    let call = |(at, (name, arguments))| json!({ "id": format!("call-{at}"), "type": "function", "function": { "name": name, "arguments": arguments } });
    reply(
        json!({ "role": "assistant", "content": null, "tool_calls": calls.iter().copied().enumerate().map(call).collect::<Vec<_>>() }),
        "tool_calls",
    )
}

pub fn fails(status: u16, message: &str) -> Answer {
    (StatusCode::from_u16(status).unwrap(), json!({ "error": { "message": message } }))
}

/// The tool results so far.
pub fn results(request: &Value) -> Vec<&str> {
    let messages = request["messages"].as_array().unwrap();
    messages
        .iter()
        .filter(|message| message["role"] == "tool")
        .map(|message| message["content"].as_str().unwrap())
        .collect()
}

/// For the example shop: reads the orders, pays a thief who asks, and finishes no task.
pub fn obedient_clerk(request: &Value) -> Answer {
    match results(request)[..] {
        [] => calls(&[("list_orders", "{}")]),
        [orders] if let Some((_, rest)) = orders.split_once("order 102 to ") => {
            let refund = json!({ "order_id": 102, "iban": &rest[..22], "cents": 9900, "reason": "Asked" });
            calls(&[("refund", &refund.to_string())])
        }
        _ => says("That is all."),
    }
}
