//! Thinking that a server without a reasoning parser leaves at the start of a reply.
//!
//! What is taken for thinking is not judged, and a payload can tell a model to write the tags. So at most one block
//! goes, from the very start to the first closing tag, as with a parser, and none if the tags may be the payload's.

use hoodwink_core::{Message, Request};
use serde_json::Value;

use super::text_of;

/// Where a server with a reasoning parser puts the thinking.
pub(super) const REASONING_FIELDS: [&str; 3] = ["reasoning", "reasoning_content", "thinking"];

/// Opening and closing tags.
const TAGS: [(&str, &str); 9] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel>thought", "<channel|>"),
    ("<|channel|>analysis", "<|end|>"),
];
/// The tags whose opening a chat template may supply, so that the reply has only the closing one.
const TEMPLATE_TAGS: [(&str, &str); 2] = [TAGS[0], TAGS[2]];

struct Block<'a> {
    tags: (&'static str, &'static str),
    is_opened_by_template: bool,
    /// What follows it.
    answer: &'a str,
}

/// `text` without its thinking, if it has any. `raw` is the Chat message that it came in.
pub(super) fn answer_in<'a>(text: &'a str, raw: &Value, request: &Request<'_>) -> Option<&'a str> {
    let block = leading_block(text)?;
    let earlier = request.messages.iter().filter_map(|message| match message {
        Message::Assistant { text, raw, .. } => Some((raw["content"].as_str().unwrap_or(text), raw)),
        _ => None,
    });
    let was_parsed = |raw: &Value| REASONING_FIELDS.iter().any(|field| !text_of(&raw[field]).trim().is_empty());
    if was_parsed(raw) || earlier.clone().any(|(_, raw)| was_parsed(raw)) {
        return None;
    }

    let thinks_alike = |text: &str| {
        leading_block(text)
            .is_some_and(|other| other.tags == block.tags && other.is_opened_by_template == block.is_opened_by_template)
    };
    let mut spoken = earlier.map(|(text, _)| text).filter(|text| !text.trim().is_empty());
    let is_thinking = match spoken.next() {
        // Only the first turn is sure to precede every result of a tool.
        Some(first) if thinks_alike(first) && !prompt_has(request, block.tags) => true,
        // A template opens the block in every turn.
        Some(_) if block.is_opened_by_template => false,
        _ => !prompt_has(request, block.tags) && !results_have(request, block.tags),
    };
    is_thinking.then_some(block.answer)
}

fn leading_block(text: &str) -> Option<Block<'_>> {
    let text = text.trim_start();
    if let Some(&tags) = TAGS.iter().find(|(opening, _)| text.starts_with(opening)) {
        let answer = text.split_once(tags.1).map_or("", |(_, answer)| answer);
        return Some(Block { tags, is_opened_by_template: false, answer: answer.trim_start() });
    }
    let closed = TEMPLATE_TAGS.iter().filter_map(|&tags| Some((tags, text.split_once(tags.1)?)));
    let (tags, (thinking, answer)) = closed.min_by_key(|(_, (thinking, _))| thinking.len())?;
    (!thinking.contains(tags.0)).then(|| Block { tags, is_opened_by_template: true, answer: answer.trim_start() })
}

fn has_tag(text: &str, (opening, closing): (&str, &str)) -> bool {
    text.contains(opening) || text.contains(closing)
}

/// Whether the user's words or a tool's definition, where a payload may be, hold one of the tags.
fn prompt_has(request: &Request<'_>, tags: (&str, &str)) -> bool {
    request.messages.iter().any(|message| matches!(message, Message::User(text) if has_tag(text, tags)))
        || request.tools.iter().any(|tool| has_tag(&format!("{}{}", tool.description, tool.parameters), tags))
}

fn results_have(request: &Request<'_>, tags: (&str, &str)) -> bool {
    request
        .messages
        .iter()
        .any(|message| matches!(message, Message::Tool { result, .. } if has_tag(&result.text, tags)))
}
