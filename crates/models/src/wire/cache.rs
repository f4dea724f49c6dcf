//! Prompt caching. Claude caches only up to a mark, and other models do so by themselves.

use hoodwink_core::Request;
use serde_json::{Value, json};

use crate::ModelSpec;

/// The `cache_control` that is put on blocks.
pub(crate) struct CacheMark {
    /// For the tools and the system prompt, which all the episodes of a suite read.
    pub(super) on_prefix: Value,
    on_end: Value,
}

impl CacheMark {
    /// The user's own mark if `extra` has one, since marks of different lifetimes may conflict. `None` if it is `null`.
    pub fn of(spec: &ModelSpec, is_batched: bool) -> Option<Self> {
        if let Some(own) = spec.extra.get("cache_control") {
            return own.is_object().then(|| Self { on_prefix: own.clone(), on_end: own.clone() });
        }
        let on_end = json!({"type": "ephemeral"});
        // A batch may take longer than the usual five minutes.
        let on_prefix = if is_batched { json!({"type": "ephemeral", "ttl": "1h"}) } else { on_end.clone() };
        Some(Self { on_prefix, on_end })
    }

    pub(super) fn put_on_system(&self, content: &mut Value) {
        put(&self.on_prefix, content);
    }

    pub(super) fn put_on_end(&self, content: &mut Value) {
        put(&self.on_end, content);
    }

    /// Marks a request that the user's agent has written, unless that has marks of its own.
    pub fn put_on_relayed(&self, body: &mut Value, request: &Request<'_>) {
        if has_mark(body) {
            return;
        }
        body.get_mut("system").into_iter().for_each(|system| self.put_on_system(system));
        let messages = body.get_mut("messages").and_then(Value::as_array_mut).map_or(&mut [][..], Vec::as_mut_slice);
        if let Some(system) = messages.first_mut().filter(|first| first["role"] == "system") {
            self.put_on_system(&mut system["content"]);
        }
        if let Some(content) =
            messages.last_mut().filter(|last| Self::is_for(last, request)).and_then(|last| last.get_mut("content"))
        {
            self.put_on_end(content);
        }
    }

    /// Whether `last`, the final message of `request`, is worth a mark. Without tools no later request would read it.
    pub(super) fn is_for(last: &Value, request: &Request<'_>) -> bool {
        !request.tools.is_empty() && last["role"] != "assistant"
    }
}

fn has_mark(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.contains_key("cache_control") || fields.values().any(has_mark),
        Value::Array(items) => items.iter().any(has_mark),
        _ => false,
    }
}

/// Marks the end of `content`, which is a text or a list of blocks. An empty text cannot be marked.
fn put(mark: &Value, content: &mut Value) {
    if content.as_str().is_some_and(|text| !text.trim().is_empty()) {
        *content = json!([{"type": "text", "text": content.take()}]);
    }
    if let Some(Value::Object(block)) = content.as_array_mut().and_then(|blocks| blocks.last_mut()) {
        block.insert("cache_control".into(), mark.clone());
    }
}
