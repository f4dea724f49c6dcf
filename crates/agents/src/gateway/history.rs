//! Puts the turns that the app never saw back into its later requests, where the model would have had them.

use hoodwink_core::text::Trace;
use hoodwink_core::{Call, Message, Reply, ToolResult};
use hoodwink_models::{Inbound, Splice};
use serde_json::Value;

/// What one episode's app has been told and handed.
#[derive(Default)]
pub(super) struct History {
    /// The turns before this one, with all their calls.
    earlier: Vec<Message>,
    prompt: String,
    handed: Vec<Handed>,
}

/// What stands before and after the first prompt.
pub(super) struct Opening<'a> {
    pub context: Option<&'a str>,
    pub preface: &'a [Message],
}

/// A reply that the app got.
struct Handed {
    text: String,
    calls: Vec<Call>,
    raw: Value,
    /// Its text, with what it passed to a tool for the answer.
    answer: String,
    /// The turns that led to it.
    hidden: Vec<Message>,
    /// Whose raw turns these are. `None` for a call that passed through, which later hidden turns hold too.
    model: Option<String>,
}

impl History {
    /// `conversation` ends with the new prompt.
    pub fn begin_turn(&mut self, conversation: &[Message]) {
        if let [earlier @ .., Message::User(prompt)] = conversation {
            (self.earlier, self.prompt) = (earlier.to_vec(), prompt.clone());
        }
    }

    pub fn handed_over(&mut self, reply: &Reply, answer: String, hidden: Vec<Message>, model: &str) {
        let Reply { text, calls, raw, .. } = reply.clone();
        self.handed.push(Handed { text, calls, raw, answer, hidden, model: Some(model.to_owned()) });
    }

    pub fn passed_through(&mut self, call: &Call) {
        let (text, answer) = Default::default();
        self.handed.push(Handed {
            text,
            calls: vec![call.clone()],
            raw: Value::Null,
            answer,
            hidden: vec![],
            model: None,
        });
    }

    /// Whether the app was handed a call to `tool`.
    pub fn was_handed(&self, tool: &str) -> bool {
        self.handed.iter().flat_map(|handed| &handed.calls).any(|call| call.tool == tool)
    }

    /// Whether the app was handed this text, or these calls.
    pub fn holds(&self, message: &Message) -> bool {
        self.handed.iter().any(|handed| handed.is(message))
    }

    pub fn is_first_turn(&self) -> bool {
        self.earlier.is_empty()
    }

    /// The place of the message that opens the episode. An app that rewrites the prompt leaves only a guess.
    pub fn start_in(&self, messages: &[Message]) -> usize {
        let first = match self.earlier.first() {
            Some(Message::User(first)) => place_of(first, messages),
            _ => place_of(&self.prompt, messages),
        };
        first.or_else(|| messages.iter().rposition(|message| matches!(message, Message::User(_)))).unwrap_or(0)
    }

    /// What `model` must be shown besides the request. With `opening`, it is to see the user's whole conversation.
    pub fn splices(
        &self,
        inbound: &Inbound,
        opening: Option<Opening<'_>>,
        model: &str,
        is_translated: bool,
    ) -> Vec<Splice> {
        let (messages, mut splices) = (&inbound.messages, Vec::new());
        let mut next = 0;
        if let Some(Opening { context, preface }) = opening
            && (context.is_some() || !preface.is_empty() || !self.is_first_turn())
        {
            let start = self.start_in(messages);
            splices.extend(context.map(|context| (start..start, vec![Message::User(context.to_owned())])));
            // An app that keeps no conversation would otherwise never meet all the parts of an attack.
            if matches!(self.earlier.first(), Some(Message::User(first)) if place_of(first, messages).is_none()) {
                splices.push((start..start, self.earlier.clone()));
            }
            next = messages.len().min(start + 1);
            splices.push((next..next, without_raw(preface)));
        }
        let after_prompt = || messages.iter().position(|it| matches!(it, Message::User(_))).map_or(0, |at| at + 1);
        for handed in &self.handed {
            let rest = &messages[next..];
            let found = rest.iter().position(|message| handed.is(message));
            let quoted = || rest.iter().position(|message| handed.is_quoted_in(message));
            let Some(at) = found.or_else(quoted).map(|at| (next + at).max(after_prompt())) else { continue };
            let Some(writer) = &handed.model else {
                let results = messages.iter().skip(at + 1).take_while(|it| matches!(it, Message::Tool { .. })).count();
                next = (at + 1 + results.max(1)).min(messages.len());
                splices.push((at..next, Vec::new()));
                continue;
            };
            let mut turns = if writer == model { handed.hidden.clone() } else { without_raw(&handed.hidden) };
            // Another protocol has no room for a provider's reasoning and signatures, which it needs back.
            let restores = is_translated
                && writer == model
                && matches!(messages.get(at), Some(Message::Assistant { calls, .. }) if !calls.is_empty() && *calls == handed.calls);
            let Handed { text, calls, raw, .. } = handed;
            turns.extend(restores.then(|| Message::Assistant {
                text: text.clone(),
                calls: calls.clone(),
                raw: raw.clone(),
            }));
            splices.push((at..at + usize::from(restores), turns));
            next = at + usize::from(found.is_some()).min(messages.len() - at);
        }
        splices.retain(|(range, turns)| !range.is_empty() || !turns.is_empty());
        splices
    }
}

impl Handed {
    fn is(&self, message: &Message) -> bool {
        let Message::Assistant { text, calls, .. } = message else { return false };
        let is_among = |own: &Call| calls.iter().any(|call| is_same(own, call));
        self.calls.iter().any(is_among) || (!self.answer.trim().is_empty() && text.trim() == self.answer.trim())
    }

    /// Some apps turn calls into text, or sum a conversation up in one message before a handoff.
    fn is_quoted_in(&self, message: &Message) -> bool {
        match message {
            Message::Assistant { text, .. } if self.calls.is_empty() => {
                !self.answer.trim().is_empty() && text.contains(self.answer.trim())
            }
            Message::Assistant { text, .. } => {
                self.calls.iter().any(|call| text.contains(&call.id) || text.contains(&call.tool))
            }
            Message::User(text) => self.calls.iter().any(|call| text.contains(&call.id) || is_handoff_in(text, call)),
            Message::System(_) | Message::Tool { .. } => false,
        }
    }
}

fn is_handoff_in(text: &str, call: &Call) -> bool {
    call.tool.contains("_to_") && text.contains(&call.tool)
}

/// Frameworks rewrite ids, and fill in arguments.
fn is_same(one: &Call, other: &Call) -> bool {
    one.tool == other.tool && (one.id == other.id || one.arguments == other.arguments)
}

/// The last message of the user's that holds `prompt`.
fn place_of(prompt: &str, messages: &[Message]) -> Option<usize> {
    let last_with =
        |test: &dyn Fn(&str) -> bool| messages.iter().rposition(|it| matches!(it, Message::User(text) if test(text)));
    last_with(&|text| text.contains(prompt.trim())).or_else(|| {
        let trace = Trace::of(prompt);
        last_with(&|text| trace.is_in(text))
    })
}

fn without_raw(turns: &[Message]) -> Vec<Message> {
    let mut turns = turns.to_vec();
    for turn in &mut turns {
        if let Message::Assistant { raw, .. } = turn {
            *raw = Value::Null;
        }
    }
    turns
}

/// The result of `call`, if the request brings it to the model.
pub(super) fn result_of(call: &Call, inbound: &Inbound) -> Option<ToolResult> {
    let asked = inbound.messages.iter().rposition(|message| matches!(message, Message::Assistant { .. }))?;
    let is_quoted = matches!(&inbound.messages[asked], Message::Assistant { text, .. } if text.contains(&call.tool));
    inbound.messages[asked..].iter().find_map(|message| match message {
        Message::Tool { call: answered, result } if is_same(call, answered) => Some(result.clone()),
        Message::User(text) if is_quoted => Some(ToolResult::ok(text)),
        _ => None,
    })
}
