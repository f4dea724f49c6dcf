//! What a model reads in a conversation besides plain text and calls: documents, pictures, and hosted tools' results.

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::is_among;
use serde_json::Value;

use super::Inbound;
use super::gemini::field;
use crate::wire::{items, text_of};

/// The types of the parts that the model has written itself, or that declare tools.
const OWN: &str = "tool_use function_call custom_tool_call tool_search_call tool_search_output additional_tools \
    server_tool_use mcp_tool_use thinking redacted_thinking reasoning refusal item_reference";
const MEDIA: &str = "image image_url input_image input_audio file input_file computer_screenshot";

/// Content that a [`Message`](hoodwink_core::Message) has no place for.
#[derive(Debug, PartialEq)]
pub enum Omitted {
    Text(String),
    /// A picture, a sound or a file.
    Media,
}

impl Inbound {
    /// What [`messages`](Self::messages) leave out of the conversation.
    pub fn omitted(&self) -> Vec<Omitted> {
        Omitted::all_in(&self.body[self.dialect().history_field()])
    }
}

impl Omitted {
    /// Those in an entry of a conversation or in a list of entries, in any protocol. An unknown kind of part is one.
    pub fn all_in(content: &Value) -> Vec<Self> {
        let kind = text_of(&content["type"]);
        let has = |names: &str| names.split(' ').any(|name| !field(content, name).is_null());
        match content {
            Value::Array(parts) => {
                let of =
                    |part: &Value| part.as_str().map_or_else(|| Self::all_in(part), |it| vec![Self::Text(it.into())]);
                parts.iter().flat_map(of).collect()
            }
            Value::Object(_)
                if content["role"].is_string() || kind == "tool_result" || kind.ends_with("_call_output") =>
            {
                // Text is read only from a list of parts, so all of an object is left out.
                let inner = |inner: &Value| match inner {
                    Value::Object(_) if !is_media(inner) => vec![Self::Text(leaves(inner))],
                    _ => Self::all_in(inner),
                };
                ["content", "parts", "output"].iter().flat_map(|name| inner(&content[name])).collect()
            }
            Value::Object(_) if content["text"].is_string() || is_among(kind, OWN) || has("functionCall") => Vec::new(),
            Value::Object(_) if has("functionResponse") => Self::all_in(&field(content, "functionResponse")["parts"]),
            Value::Object(_) if !items(&content["parts"]).is_empty() => Self::all_in(&content["parts"]),
            Value::Object(_) if is_media(content) => vec![Self::Media],
            Value::Object(_) => vec![Self::Text(leaves(content))],
            _ => Vec::new(),
        }
    }
}

fn is_media(part: &Value) -> bool {
    is_among(text_of(&part["type"]), MEDIA)
        || is_among(text_of(&part["source"]["type"]), "base64 url file")
        || ["inlineData", "fileData"].iter().any(|name| field(part, name).is_object())
}
