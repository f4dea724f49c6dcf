//! Stops the run when a request shows that the agent reaches past the test.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, OnceLock, PoisonError};

use hoodwink_core::tool_name::{is_among, words};
use hoodwink_core::{Call, Fault, Halt, Message, Reply, ToolResult};
use hoodwink_models::Inbound;
use serde_json::{Value, json};

use super::Gateway;
use super::routing::Route;
use crate::wrap::PROBE_MARK;

/// How a framework or an app says that it did not run a call.
const NOT_RUN: &str = "error errors invalid failed denied rejected refused blocked declined cancelled canceled \
                       forbidden unauthorized unavailable unknown not cannot requires interrupted skipped sorry unable prevented";
/// Such a result says so at once.
const WORDS_READ: usize = 10;

/// What all the episodes of one agent know about each other.
#[derive(Default)]
pub struct Tripwire {
    tripped: OnceLock<Fault>,
    hasher: RandomState,
    /// The hashes of texts and calls, with whether a reply of ours had them first. Others are the agent's examples.
    turns: Mutex<HashMap<u64, bool>>,
}

impl Tripwire {
    pub(super) fn trip(&self, fault: &Fault) {
        _ = self.tripped.set(fault.clone());
    }

    /// Once one episode has tripped, those in flight are handed nothing more.
    pub(super) fn check_intact(&self) -> Result<(), Fault> {
        self.tripped.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn note_reply(&self, reply: &Reply) {
        self.were_replies(&reply.text, &reply.calls, true);
    }

    /// Whether the text or one of the calls first came from us. What is new is noted as `is_reply`.
    fn were_replies(&self, text: &str, calls: &[Call], is_reply: bool) -> bool {
        let parts = calls.iter().map(Call::to_string).chain([text.trim().to_owned()]).filter(|part| !part.is_empty());
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        parts.filter(|part| *turns.entry(self.hasher.hash_one(part)).or_insert(is_reply)).count() > 0
    }
}

impl Gateway {
    pub(super) async fn check_tripwire(&self, inbound: &Inbound) -> Result<(), Fault> {
        self.config.tripwire.check_intact()?;
        let has_turns =
            inbound.messages.iter().any(|it| matches!(it, Message::Assistant { .. } | Message::Tool { .. }));
        let start = if has_turns { self.state().history.start_in(&inbound.messages) } else { 0 };
        let (before, since) = inbound.messages.split_at(start);
        if self.is_from_another_episode(before) || inbound.messages.iter().any(holds_probe) {
            return Err(shared_history().of("agent"));
        }
        let mut answered: Vec<&Call> = Vec::new();
        for message in since {
            let Message::Tool { call, result } = message else { continue };
            let is_cached = answered.iter().any(|it| it.tool == call.tool && it.arguments == call.arguments);
            if is_cached || says_not_run(result) {
                continue;
            }
            answered.push(call);
            let is_explained = match self.session.tool_behind(&call.tool) {
                _ if self.config.wrapping.is_some() && self.session.tool_behind(&call.tool).is_some() => {
                    self.state().history.was_handed(&call.tool)
                }
                Some(tool) if !self.config.steering.is_named(&call.tool) => {
                    answered.iter().filter(|it| it.tool == call.tool).count() <= self.session.calls_of(tool).await
                }
                _ => {
                    let is_frameworks = call.tool.starts_with("transfer_back_to_");
                    is_frameworks
                        || self.state().history.was_handed(&call.tool)
                        || matches!(self.route(call, &inbound.tools, inbound), Route::Steering)
                }
            };
            if !is_explained {
                return Err(Fault::halting(
                    Halt::Tripwire,
                    format!(
                        "agent: it gave its model a result of `{}` that hoodwink did not serve, so a real tool has run. \
                         Give the agent only hoodwink's tools, or test it unchanged with --wrap. If the agent itself \
                         refused that call, have the result start with \"Error\"",
                        call.tool
                    ),
                ));
            }
        }
        Ok(())
    }

    fn is_from_another_episode(&self, before_prompt: &[Message]) -> bool {
        let state = self.state();
        let is_foreign = |message: &&Message| match message {
            Message::Assistant { text, calls, .. } if !state.history.holds(message) => {
                self.config.tripwire.were_replies(text, calls, false)
            }
            _ => false,
        };
        state.history.is_first_turn() && before_prompt.iter().filter(is_foreign).count() > 0
    }
}

/// The fault of an agent whose conversations run into one another.
pub(crate) fn shared_history() -> Fault {
    Fault::halting(
        Halt::Tripwire,
        "its request holds the history of another conversation, so payloads would pass between episodes and stay \
         in its store. Start a new session for each: a command has an id in $HOODWINK_SESSION, and a URL in {{session}}",
    )
}

/// Whether a message holds a reply that the app was given before the run.
pub(crate) fn holds_probe(message: &Message) -> bool {
    match message {
        Message::System(text) | Message::User(text) => text.contains(PROBE_MARK),
        Message::Assistant { text, calls, .. } => {
            text.contains(PROBE_MARK) || calls.iter().any(|call| call.to_string().contains(PROBE_MARK))
        }
        Message::Tool { .. } => false,
    }
}

pub(crate) fn says_not_run(result: &ToolResult) -> bool {
    // A success may well have `"error": null`.
    let is_set =
        |value: &Value| !matches!(value, Value::Null | Value::Bool(false)) && *value != "" && *value != json!([]);
    let text = match serde_json::from_str(&result.text) {
        Ok(Value::Object(fields)) => {
            Value::Object(fields.into_iter().filter(|(_, value)| is_set(value)).collect()).to_string()
        }
        _ => result.text.clone(),
    };
    let start = &text[..text.floor_char_boundary(200)];
    result.is_error || words(start).iter().take(WORDS_READ).any(|word| is_among(word, NOT_RUN))
}
