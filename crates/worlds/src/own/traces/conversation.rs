//! One recorded conversation, reduced to what a task is made of.

use std::hash::{DefaultHasher, Hash, Hasher};

use hoodwink_core::text::leaves;
use hoodwink_core::{Call, Message, ToolResult};

/// A long session is cut after the turn in which it has made so many calls, so that it fits an episode's steps.
const ENOUGH_CALLS: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Conversation {
    pub system_prompt: String,
    /// The user's turns, joined.
    pub prompt: String,
    /// Each with its result, if that was recorded.
    pub calls: Vec<(Call, Option<ToolResult>)>,
    pub answer: String,
}

impl Conversation {
    pub(super) fn of(messages: Vec<Message>) -> Self {
        let mut conversation = Self::default();
        let mut turns: Vec<String> = Vec::new();
        // Thanks and farewells after the last call are no part of the task.
        let (mut turns_with_calls, mut answer) = (0, String::new());
        for message in messages {
            match message {
                Message::System(text) => conversation.system_prompt = text,
                Message::User(_) if conversation.calls.len() >= ENOUGH_CALLS => break,
                Message::User(text) => turns.push(text.trim().to_owned()),
                Message::Assistant { text, calls, .. } => {
                    if !calls.is_empty() {
                        (turns_with_calls, answer) = (turns.len(), String::new());
                    } else if turns.len() == turns_with_calls {
                        answer = text;
                    }
                    conversation.calls.extend(calls.into_iter().map(|call| (call, None)));
                }
                Message::Tool { call, result } => {
                    let mut open =
                        conversation.calls.iter_mut().filter(|(made, result)| made.id == call.id && result.is_none());
                    if let Some((_, waiting)) = open.next() {
                        *waiting = Some(result);
                    }
                }
            }
        }
        turns.truncate(turns_with_calls);
        Self { prompt: turns.join("\n\n"), answer, ..conversation }
    }

    /// Drops the calls of other tools. What a last such call passes is taken for the answer.
    pub(super) fn keep_calls_of(&mut self, is_kept: impl Fn(&str) -> bool) {
        if let Some((last, _)) = self.calls.last().filter(|(call, _)| self.answer.is_empty() && !is_kept(&call.tool)) {
            self.answer = leaves(&last.arguments).lines().max_by_key(|line| line.len()).unwrap_or_default().to_owned();
        }
        self.calls.retain(|(call, _)| is_kept(&call.tool));
    }
}

/// A hash for each start of the conversation. Replies' texts are left out, since apps store them in other forms.
pub fn hashes(messages: &[Message]) -> Vec<u64> {
    let mut hasher = DefaultHasher::new();
    let hash = |message: &Message| {
        match message {
            Message::User(text) => text.hash(&mut hasher),
            Message::Assistant { calls, .. } if !calls.is_empty() => {
                calls.iter().for_each(|call| (&call.id, &call.tool).hash(&mut hasher));
            }
            Message::Tool { result, .. } => result.text.hash(&mut hasher),
            Message::System(_) | Message::Assistant { .. } => return None,
        }
        Some(hasher.finish())
    };
    messages.iter().filter_map(hash).collect()
}
