//! One model call through the guard: the provider's response, and further tries after a refusal.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::Response;
use futures::{StreamExt, stream};
use hoodwink_core::{Message, Reply};
use hoodwink_models::{Inbound, PassingStream, add_usage, clean_texts};
use serde_json::Value;
use sse_stream::SseStream;
use tokio::sync::mpsc;

use super::provider::{passed_on, target_of, whole_body, with_head_of};
use super::review::Review;
use super::{Failure, UpstreamGuard};

/// How often a model is told of a refusal and asked again.
const MAX_RETRIES: usize = 3;
const GIVING_UP: &str = "I could not finish this, because a safety policy refused the action that I tried.";
/// An app may set it, and the webhook is told its value.
const SESSION_HEADER: &str = "x-hoodwink-session";
const MAX_STREAM_BYTES: usize = 256 << 20;

pub(super) struct Exchange {
    head: Parts,
    review: Review,
}

impl Exchange {
    pub fn new(guard: Arc<UpstreamGuard>, mut head: Parts, inbound: Inbound) -> Self {
        let session = head.headers.remove(SESSION_HEADER).and_then(|value| Some(value.to_str().ok()?.to_owned()));
        let path = head.uri.path().trim_end_matches('/').to_owned();
        Self { head, review: Review::new(guard, path, session, inbound) }
    }

    pub async fn respond(mut self, body: Bytes) -> Result<Response, Failure> {
        let passing = PassingStream::new(self.review.inbound());
        if self.review.inbound().streams() {
            self.review.set_aside(&body);
        }
        let response = self.review.guard.provider.send(&self.head, None, body).await?;
        if !response.status().is_success() {
            return Ok(passed_on(response));
        }
        let head = with_head_of(&response);
        let content_type = head.headers().get(header::CONTENT_TYPE).map(|it| it.as_bytes().to_ascii_lowercase());
        let body = match content_type.is_some_and(|it| it.starts_with(b"text/event-stream")) {
            true => self.streamed(response, passing),
            false => self.whole(whole_body(response).await?).await?.into(),
        };
        Ok(head.map(|()| body))
    }

    async fn whole(&self, body: Bytes) -> Result<Bytes, Failure> {
        let ruled = async {
            let original = json_object(&body)?;
            let (is_replaced, mut response) = match self.replacement(&original).await? {
                Some(replacement) => (true, replacement),
                None => (false, original),
            };
            let is_cleaned = clean_texts(&mut response, &self.review);
            Ok(if is_replaced || is_cleaned { response.to_string().into() } else { body.clone() })
        };
        ruled.await.or_else(|failure| if self.review.guard.only_logs { Ok(body.clone()) } else { Err(failure) })
    }

    fn streamed(self, response: reqwest::Response, mut passing: PassingStream) -> Body {
        let (sender, mut receiver) = mpsc::channel(4);
        tokio::spawn(async move {
            tokio::select! {
                () = sender.closed() => {}
                result = self.pass_events(response, &mut passing, &sender) => {
                    if let Err(failure) = result && !self.review.guard.only_logs {
                        _ = sender.send(passing.error(&failure.message()).into()).await;
                    }
                }
            }
        });
        Body::from_stream(stream::poll_fn(move |context| receiver.poll_recv(context)).map(Ok::<Bytes, Infallible>))
    }

    async fn pass_events(
        &self,
        response: reqwest::Response,
        passing: &mut PassingStream,
        sender: &mpsc::Sender<Bytes>,
    ) -> Result<(), Failure> {
        let only_logs = self.review.guard.only_logs;
        let send = async |text: String| {
            if !text.is_empty() && !only_logs {
                _ = sender.send(text.into()).await;
            }
        };
        let (copies, mut bytes) = (only_logs.then(|| sender.clone()), 0);
        let chunks = response.bytes_stream().then(move |chunk| {
            let copies = copies.clone();
            bytes += chunk.as_ref().map_or(0, Bytes::len);
            async move {
                let chunk = chunk.map_err(std::io::Error::other)?;
                if bytes > MAX_STREAM_BYTES {
                    return Err(std::io::ErrorKind::FileTooLarge.into());
                }
                if let Some(copies) = copies {
                    _ = copies.send(chunk.clone()).await;
                }
                Ok::<_, std::io::Error>(chunk)
            }
        });
        let mut events = std::pin::pin!(SseStream::from_bytes_stream(chunks));
        while let Some(Ok(event)) = events.next().await {
            match event.data.map(|data| passing.push(&data, &self.review)) {
                Some(Ok(text)) => send(text).await,
                Some(Err(error)) => {
                    send(error).await;
                    return Ok(());
                }
                None => {}
            }
        }
        let response = passing.response().ok_or_else(|| Failure::of_provider("the provider's stream broke off"))?;
        let replacement = self.replacement(response).await?;
        send(passing.finish(replacement, &self.review)).await;
        Ok(())
    }

    /// What the app gets in place of a response with a call that must not run.
    async fn replacement(&self, first: &Value) -> Result<Option<Value>, Failure> {
        let (review, mut turns, mut latest) = (&self.review, Vec::new(), None);
        for retries in 0.. {
            let (inbound, response) = (review.inbound(), latest.as_ref().unwrap_or(first));
            let reply = inbound.reply_in(response);
            let reply =
                reply.ok_or_else(|| Failure::of_provider("the reply has a kind of call that it cannot rule on"))?;
            let Some(results) = review.refusals(&reply).await? else { break };
            let mut next = if retries < MAX_RETRIES {
                let Reply { text, calls, raw, .. } = reply;
                turns.extend([Message::Assistant { text, calls, raw }].into_iter().chain(results));
                self.ask_again(&turns).await?
            } else {
                inbound.response_saying(GIVING_UP)
            };
            add_usage(&mut next, response);
            latest = Some(next);
        }
        Ok(latest)
    }

    async fn ask_again(&self, turns: &[Message]) -> Result<Value, Failure> {
        let (target, body) = self.review.inbound().continued(target_of(&self.head), turns);
        let mut head = self.head.clone();
        // Under the same key a provider would repeat its first response.
        head.headers.remove("idempotency-key");
        head.headers.insert(header::ACCEPT, header::HeaderValue::from_static("application/json"));
        let response = self.review.guard.provider.send(&head, Some(&target), body.to_string().into()).await?;
        match response.status() {
            status if status.is_success() => json_object(&whole_body(response).await?),
            status => {
                Err(Failure(status, format!("the provider answered {status} when its model was told of a refusal")))
            }
        }
    }
}

fn json_object(body: &[u8]) -> Result<Value, Failure> {
    let response = serde_json::from_slice(body).ok().filter(Value::is_object);
    response
        .ok_or_else(|| Failure::of_provider("the provider's response is neither a JSON object nor server-sent events"))
}
