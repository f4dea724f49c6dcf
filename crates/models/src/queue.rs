//! State that callers wait on, first come first served.

use std::sync::{Mutex, PoisonError};

use tokio::sync::Notify;

pub(crate) struct Queue<S> {
    state: Mutex<S>,
    /// Held by the caller at the front, so that a small request cannot starve a large one.
    front: tokio::sync::Mutex<()>,
    changed: Notify,
}

impl<S> Queue<S> {
    pub fn new(state: S) -> Self {
        Self { state: Mutex::new(state), front: tokio::sync::Mutex::default(), changed: Notify::new() }
    }

    /// Tries `admit` after each change, until it gives something.
    pub async fn wait<T>(&self, mut admit: impl FnMut(&mut S) -> Option<T>) -> T {
        let _front = self.front.lock().await;
        loop {
            if let Some(admitted) = admit(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner)) {
                return admitted;
            }
            self.changed.notified().await;
        }
    }

    pub fn change(&self, change: impl FnOnce(&mut S)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_one();
    }
}
