//! A model's batch API, in rounds: the requests that are waiting go together, and those that follow wait for the next.
//!
//! A batch is in the ledger from before it is sent until its responses are. Those are stored by a key that a resumed
//! run comes to again, so that it plays its episodes up to where they were and pays for nothing twice.

mod anthropic;
mod api;
mod gemini;
mod openai;
mod rounds;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hoodwink_core::{BatchedRequest, Draw, ModelCall, seed};
use serde_json::Value;
use tokio::sync::{OnceCell, mpsc, oneshot};
use tokio::task::JoinSet;

use self::rounds::{Rounds, Waiting};
use crate::failure::{Failure, FailureKind};
use crate::remote::SharedState;
use crate::server::Server;

pub(crate) struct Batcher {
    rounds: Arc<Rounds>,
    earlier: OnceCell<Result<(), Failure>>,
    /// The way to the task that sends the rounds, which ends with its set.
    queue: OnceLock<(mpsc::UnboundedSender<Waiting>, JoinSet<()>)>,
    /// How often each request has been made without sharing.
    repeats: Mutex<HashMap<u64, u32>>,
}

/// A response that a batch has brought, and that is in the ledger.
pub(crate) struct StoredResponse {
    pub response: Value,
    /// The output limit that the budget had set.
    pub cap: Option<u32>,
    pub call: ModelCall,
}

impl Batcher {
    pub fn new(server: Arc<Server>, shared: Arc<SharedState>) -> Self {
        let rounds = Arc::new(Rounds::new(server, shared));
        Self { rounds, earlier: OnceCell::new(), queue: OnceLock::new(), repeats: Mutex::default() }
    }

    /// Tells a request from equal ones of other episodes, and from earlier ones of its own.
    pub fn unshared_id(&self, share_key: &str, draw: Draw) -> String {
        let mut repeats = self.repeats.lock().unwrap_or_else(PoisonError::into_inner);
        let count = repeats.entry(seed::derive(draw.episode, [share_key])).or_default();
        *count += 1;
        format!("{} {count}", draw.episode)
    }

    /// Waits for the batches that an earlier start of the run has sent, and records their responses.
    pub async fn collect_earlier(&self) -> Result<(), Failure> {
        self.earlier.get_or_init(|| self.rounds.collect_earlier()).await.clone()
    }

    pub fn stored(&self, key: &str) -> Result<Option<StoredResponse>, Failure> {
        self.rounds.stored(key)
    }

    /// Sends a request with the next round. Also gives what to charge to the budget.
    pub async fn send(
        &self,
        request: BatchedRequest,
        body: String,
        headers: &[(&'static str, String)],
    ) -> (f64, Result<StoredResponse, Failure>) {
        let (queue, _) = self.queue.get_or_init(|| {
            let ((queue, waiting), mut task) = (mpsc::unbounded_channel(), JoinSet::new());
            task.spawn(Arc::clone(&self.rounds).run(waiting));
            (queue, task)
        });
        let (worst_case, (done, outcome)) = (request.worst_case_usd.unwrap_or_default(), oneshot::channel());
        _ = queue.send(Waiting { request, body, headers: headers.to_vec(), done });
        outcome.await.unwrap_or_else(|_| (worst_case, Err(Failure::new(FailureKind::Final, "its batch was lost"))))
    }
}
