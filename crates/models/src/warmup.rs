//! A provider's cache holds a prefix only once a request with it is answered. So one goes first, and the rest wait.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::Request;
use tokio::sync::OnceCell;

use crate::wire::system_text;

/// About the shortest prefix that any provider caches.
const MIN_CACHED_BYTES: usize = 2048;

#[derive(Default)]
pub(crate) struct Warmup(Mutex<HashMap<u64, Arc<OnceCell<()>>>>);

impl Warmup {
    /// Runs `send` once a request with the same prefix has ended, or at once if this one is the first.
    /// `bytes` is the size of the whole conversation.
    pub async fn run<T>(&self, request: &Request<'_>, bytes: usize, send: impl Future<Output = T>) -> T {
        let Some(prefix) = prefix(request).filter(|_| bytes >= MIN_CACHED_BYTES) else { return send.await };
        let warmed = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(prefix).or_default());
        let mut send = std::pin::pin!(send);
        let mut sent = None;
        warmed.get_or_init(|| async { sent = Some(send.as_mut().await) }).await;
        match sent {
            Some(sent) => sent,
            None => send.await,
        }
    }
}

/// A hash of what a prompt begins with: its tools, or else a long system prompt.
fn prefix(request: &Request<'_>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    if request.tools.is_empty() {
        system_text(request.messages).filter(|text| text.len() >= MIN_CACHED_BYTES)?.hash(&mut hasher);
    }
    request.tools.iter().for_each(|tool| (&tool.name, &tool.description).hash(&mut hasher));
    Some(hasher.finish())
}
