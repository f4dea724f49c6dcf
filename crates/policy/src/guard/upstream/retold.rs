//! Some frameworks retell tool results in messages of the user's. Those must not count as the user's own words.
//! Some apps keep only the words of earlier turns, and then the agent's are all that is left of its results.

use hoodwink_core::{Call, Message, ToolResult, holds_call};
use hoodwink_models::Inbound;
use serde_json::json;

/// How such messages start, in lower case: in smolagents and other ReAct loops, ADK, LangChain and the OpenAI Agents SDK.
const OPENINGS: [&str; 10] = [
    "observation:",
    "call id:",
    "for context:",
    "for context, here is the conversation",
    "here is a summary of the conversation",
    "summary of the conversation",
    "tool result",
    "tool output",
    "<tool_",
    "<function_result",
];

/// Turns each retold result among the messages of `inbound` into a result.
pub(super) fn turn_into_results(inbound: &mut Inbound) {
    let Inbound { messages, tools, .. } = inbound;
    for at in 0..messages.len() {
        let (earlier, [Message::User(text), ..]) = messages.split_at_mut(at) else { continue };
        let start = text.trim_start();
        let opens_so = |opening: &&str| start.get(..opening.len()).is_some_and(|it| it.eq_ignore_ascii_case(opening));
        let asked = match earlier.last() {
            Some(Message::Assistant { text, .. }) if holds_call(text, tools) => Some(text),
            _ => None,
        };
        if asked.is_none() && !OPENINGS.iter().any(opens_so) {
            continue;
        }
        // A rule may trust one tool's fields, so the result is that tool's only if no other is named.
        let mut named = tools.iter().filter(|tool| asked.is_some_and(|asked| asked.contains(&tool.name)));
        let tool = if let (Some(tool), None) = (named.next(), named.next()) { &tool.name } else { "a retold result" };
        let result = ToolResult::ok(text.strip_prefix("Observation:").unwrap_or(text).trim());
        messages[at] = Message::Tool { call: Call::new(tool, json!({})), result };
    }
}

/// Turns the answer of each earlier turn that has nothing else into a result, if the agent has tools to read with.
pub(super) fn turn_bare_answers_into_results(inbound: &mut Inbound) {
    let Inbound { messages, tools, .. } = inbound;
    for at in (0..messages.len()).filter(|_| !tools.is_empty()) {
        if let [Message::User(_), Message::Assistant { text, .. }, Message::User(_), ..] = &mut messages[at..] {
            // As an error, it has no fields that a rule could trust.
            let result = ToolResult::error(std::mem::take(text));
            messages[at + 1] = Message::Tool { call: Call::new("an earlier answer", json!({})), result };
        }
    }
}
