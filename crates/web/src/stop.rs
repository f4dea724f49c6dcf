//! Stopping a live run without closing its stream, so that whoever stops it still gets the verdict.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue};
use hoodwink_engine::Observer;
use serde_json::json;

use crate::response::{self, ApiResult};
use crate::{App, lock};

/// Has a secret that the client chose when it started the run.
const TOKEN: &str = "x-stop-token";

/// The runs in flight that were started with a token.
#[derive(Default)]
pub(crate) struct Stoppable(Mutex<HashMap<HeaderValue, Observer>>);

/// Keeps a run among the [`Stoppable`] ones until it is dropped.
pub(crate) struct Registration<'a> {
    runs: &'a Stoppable,
    token: HeaderValue,
}

impl Stoppable {
    /// `None` if the request has no token.
    pub fn register(&self, headers: &HeaderMap, observer: &Observer) -> Option<Registration<'_>> {
        let token = headers.get(TOKEN)?.clone();
        lock(&self.0).insert(token.clone(), observer.clone());
        Some(Registration { runs: self, token })
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        lock(&self.runs.0).remove(&self.token);
    }
}

pub(crate) async fn stop(State(app): State<Arc<App>>, headers: HeaderMap) -> ApiResult {
    let observer = headers.get(TOKEN).and_then(|token| lock(&app.live.stoppable.0).get(token).cloned());
    response::json(&json!({ "stopped": observer.inspect(Observer::interrupt).is_some() }))
}
