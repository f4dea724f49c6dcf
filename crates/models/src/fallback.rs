//! OpenAI's newer models refuse tools on Chat Completions. A server that says so is asked on Responses from then on.

use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use hoodwink_core::{Fault, Model, Reply, Request, Verbatim};
use serde_json::Value;

use crate::remote::Remote;

pub(crate) struct ResponsesFallback {
    chat: Remote,
    responses: Remote,
    has_switched: AtomicBool,
}

impl ResponsesFallback {
    pub fn new(chat: Remote, responses: Remote) -> Self {
        Self { chat, responses, has_switched: AtomicBool::new(false) }
    }

    async fn ask(
        &self,
        request: Request<'_>,
        on_chat: impl Future<Output = Result<Reply, Fault>>,
    ) -> Result<Reply, Fault> {
        if !self.has_switched.load(Ordering::Relaxed) {
            match on_chat.await {
                Err(fault) if is_sent_to_responses(&fault) => self.has_switched.store(true, Ordering::Relaxed),
                other => return other,
            }
        }
        self.responses.reply(request).await
    }
}

fn is_sent_to_responses(Fault { message, halt }: &Fault) -> bool {
    halt.is_none() && ["v1/responses", "Use 'max_completion_tokens'"].iter().any(|advice| message.contains(advice))
}

#[async_trait]
impl Model for ResponsesFallback {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault> {
        self.ask(request, self.chat.reply(request)).await
    }

    async fn forward(&self, path: &str, body: &Value) -> Result<Value, Fault> {
        self.chat.forward(path, body).await
    }

    fn protocol(&self) -> Option<&'static str> {
        self.chat.protocol()
    }

    async fn relay(&self, request: Request<'_>, verbatim: Verbatim<'_>) -> Result<Reply, Fault> {
        self.ask(request, self.chat.relay(request, verbatim)).await
    }
}
