//! Sending one batch after another, waiting for each, and recording what it brings.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder, Retryable};
use hoodwink_core::{Batch, BatchedRequest, Halt, ModelCall, Reply, Stop, seed};
use jiff::Timestamp;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::StoredResponse;
use super::api::{self, BatchApi, Ended};
use crate::failure::{Failure, FailureKind};
use crate::http::HttpFailure;
use crate::price::Tier;
use crate::remote::SharedState;
use crate::server::Server;

/// A round is complete when no request has joined it for so long.
const QUIET: Duration = Duration::from_secs(1);
/// The time that a provider is given to list a batch that it has just been sent.
const LISTING_DELAY: Duration = Duration::from_secs(2);
const MAX_REQUESTS: usize = 50_000;
/// Providers delete a batch's results after a month or so.
const KEPT_SECONDS: i64 = 28 * 86_400;

/// A request that waits for its round.
pub(super) struct Waiting {
    pub request: BatchedRequest,
    pub body: String,
    pub headers: Vec<(&'static str, String)>,
    /// Gets what to charge to the budget, and the response.
    pub done: oneshot::Sender<(f64, Result<StoredResponse, Failure>)>,
}

pub(super) struct Rounds {
    server: Arc<Server>,
    shared: Arc<SharedState>,
    api: &'static dyn BatchApi,
    /// See [`Batch::server`].
    identity: String,
}

impl Rounds {
    pub fn new(server: Arc<Server>, shared: Arc<SharedState>) -> Self {
        let identity = seed::digest([server.http.url.as_str(), &server.settings.to_string()]);
        Self { api: api::of(server.protocol), server, shared, identity }
    }

    pub fn stored(&self, key: &str) -> Result<Option<StoredResponse>, Failure> {
        Ok(self.shared.ledger.shared_reply(key)?.map(|Reply { mut raw, metering, .. }| {
            let cap = raw["cap"].as_u64().and_then(|cap| cap.try_into().ok());
            StoredResponse { response: raw["response"].take(), cap, call: metering }
        }))
    }

    pub async fn run(self: Arc<Self>, mut queue: mpsc::UnboundedReceiver<Waiting>) {
        let (mut waiting, mut max_bytes) = (VecDeque::new(), self.api.max_bytes());
        loop {
            if waiting.is_empty() {
                let Some(first) = queue.recv().await else { return };
                waiting.push_back(first);
            }
            while let Ok(Some(next)) = timeout(QUIET, queue.recv()).await {
                waiting.push_back(next);
            }
            let (mut round, mut bytes) = (Vec::new(), 0);
            while round.len() < MAX_REQUESTS
                && let Some(next) = waiting.pop_front_if(|next| bytes == 0 || bytes + next.body.len() <= max_bytes)
            {
                match self.stored(&next.request.key).transpose() {
                    // A twin that was given up has been in the last round.
                    Some(stored) => _ = next.done.send((0.0, stored)),
                    None if next.done.is_closed() => {}
                    None => {
                        bytes += next.body.len();
                        round.push(next);
                    }
                }
            }
            if !round.is_empty() {
                // An account has a limit on the tokens that may be queued, and no way to ask for it.
                let was_too_large = self.play(round).await;
                max_bytes =
                    if was_too_large { bytes / 2 } else { (max_bytes + max_bytes / 4).min(self.api.max_bytes()) };
            }
        }
    }

    /// Sends a round, and answers its requests. Says whether the provider found it too large.
    async fn play(&self, round: Vec<Waiting>) -> bool {
        let now = Timestamp::now();
        let batch = Batch {
            label: seed::digest([&*now.to_string(), &std::process::id().to_string(), &round[0].request.key]),
            id: None,
            server: self.identity.clone(),
            sent: now.as_second(),
            requests: round.iter().map(|waiting| waiting.request.clone()).collect(),
        };
        let played = async {
            let ended = self.submit_and_wait(batch.clone(), &round).await?;
            self.close(&batch, &ended)?;
            Ok::<_, Failure>(ended)
        };
        let ended = self.shared.in_flight.run(&batch.label, played).await;
        for (index, Waiting { request, done, .. }) in round.into_iter().enumerate() {
            let worst_case = request.worst_case_usd.unwrap_or_default();
            _ = done.send(match (&ended, self.stored(&request.key)) {
                (_, Ok(Some(stored))) => (stored.call.cost_usd.unwrap_or(worst_case), Ok(stored)),
                (Ok(ended), Ok(None)) => {
                    let own = ended.results.get(&custom_id(&batch, index)).and_then(|result| result.as_ref().err());
                    let failure = own.unwrap_or(&ended.otherwise).clone();
                    let charge = if ended.has_lost(&custom_id(&batch, index)) { worst_case } else { 0.0 };
                    // Retries that come together make one round.
                    (charge, Err(Failure { wait: failure.wait.or(Some(QUIET / 2)), ..failure }))
                }
                (Err(failure), _) => (worst_case, Err(failure.clone())),
                (_, Err(failure)) => (worst_case, Err(failure)),
            });
        }
        ended.is_ok_and(|ended| ended.otherwise.kind == FailureKind::RateLimited)
    }

    /// After a failure the batch stays in the ledger, at its worst case.
    async fn submit_and_wait(&self, mut batch: Batch, round: &[Waiting]) -> Result<Ended, Failure> {
        let ledger = &self.shared.ledger;
        ledger.record_unsettled(&batch.label, worst_case(&batch))?;
        ledger.record_batch(&batch.label, Some(&batch))?;
        let requests: Vec<_> = round.iter().enumerate().map(|(at, it)| (custom_id(&batch, at), &*it.body)).collect();
        let headers: BTreeMap<_, _> = round.iter().flat_map(|waiting| waiting.headers.clone()).collect();
        match self.api.submit(&self.server.http, &batch.label, &requests, &Vec::from_iter(headers)).await {
            Ok(id) => {
                batch.id = Some(id);
                ledger.record_batch(&batch.label, Some(&batch))?;
            }
            Err(HttpFailure { failure, maybe_billed }) if maybe_billed || failure.status >= Some(500) => {
                return Ok(self.wait(&batch).await?.unwrap_or_else(|| Ended::without_results(failure)));
            }
            Err(HttpFailure { failure, .. }) => return Ok(Ended::without_results(refusal(failure))),
        }
        Ok(self.wait(&batch).await?.expect("a batch with an id is never searched for"))
    }

    pub async fn collect_earlier(&self) -> Result<(), Failure> {
        let ledger = &self.shared.ledger;
        for batch in ledger.open_batches()?.into_iter().filter(|batch| batch.server == self.identity) {
            let collect = async {
                // Another model with the same settings may have had it.
                if ledger.open_batches()?.iter().all(|open| open.label != batch.label) {
                    return Ok(());
                }
                // Written again, so that whoever watches the ledger learns what the run is waiting for.
                ledger.record_batch(&batch.label, Some(&batch))?;
                let ended = match self.wait(&batch).await {
                    // Its worst case stays charged.
                    Err(Failure { status: Some(404), .. })
                        if Timestamp::now().as_second() > batch.sent + KEPT_SECONDS =>
                    {
                        return Ok(ledger.record_batch(&batch.label, None)?);
                    }
                    ended => ended?.unwrap_or_else(|| Ended::without_results(api::unanswered())),
                };
                let usd = self.close(&batch, &ended)?;
                self.shared.budget.iter().for_each(|budget| budget.correct(usd - worst_case(&batch)));
                Ok::<_, Failure>(())
            };
            self.shared.in_flight.run(&batch.label, collect).await?;
        }
        Ok(())
    }

    /// Waits for the batch to end. One without an id is searched for, and gives `None` if it never arrived.
    async fn wait(&self, batch: &Batch) -> Result<Option<Ended>, Failure> {
        let http = &self.server.http;
        let ids = match &batch.id {
            Some(id) => vec![id.clone()],
            None => {
                sleep(LISTING_DELAY).await;
                patiently(|| self.api.candidates(http, batch)).await?
            }
        };
        for id in ids {
            let pauses = ExponentialBuilder::new().with_min_delay(Duration::from_millis(100)).with_factor(1.5);
            let mut pauses = pauses.without_max_times().build();
            let ended = loop {
                match patiently(|| self.api.ended(http, &id)).await? {
                    Some(ended) => break ended,
                    None => sleep(pauses.next().expect("it has no end")).await,
                }
            };
            if batch.id.is_some() || ended.results.keys().any(|custom_id| custom_id.starts_with(&batch.label)) {
                return Ok(Some(ended));
            }
        }
        Ok(None)
    }

    /// Records the responses that the ledger lacks, and takes the batch out of it. Gives what those cost.
    fn close(&self, batch: &Batch, ended: &Ended) -> Result<f64, Failure> {
        let (ledger, mut usd) = (&self.shared.ledger, 0.0);
        let latency_ms = (Timestamp::now().as_second() - batch.sent).max(0) as f64 * 1e3;
        for (index, BatchedRequest { key, role, cap, worst_case_usd }) in batch.requests.iter().enumerate() {
            if let Some(worst_case) = worst_case_usd.filter(|_| ended.has_lost(&custom_id(batch, index))) {
                let model = self.server.name.clone();
                ledger.record(
                    &ModelCall { role: *role, model, cost_usd: Some(worst_case), ..ModelCall::default() },
                    None,
                )?;
                usd += worst_case;
            }
            let Some(Ok(response)) = ended.results.get(&custom_id(batch, index)) else { continue };
            if ledger.shared_reply(key)?.is_some() {
                continue;
            }
            let mut raw = json!({"response": response, "cap": cap});
            self.server.scrubber.json(&mut raw);
            let metering = ModelCall { role: *role, latency_ms, ..self.server.meter(&raw["response"], Tier::Batch) };
            let cost_usd = metering.cost_usd.or(*worst_case_usd);
            let charged = ModelCall { cost_usd, share_key: Some(key.clone()), ..metering.clone() };
            let unread = Reply { text: String::new(), calls: Vec::new(), stop: Stop::Answered, raw, metering };
            ledger.record(&charged, Some(&unread))?;
            usd += cost_usd.unwrap_or_default();
        }
        // In this order, a crash between the two counts too much.
        ledger.record_batch(&batch.label, None)?;
        ledger.record_unsettled(&batch.label, 0.0)?;
        Ok(usd)
    }
}

fn custom_id(batch: &Batch, index: usize) -> String {
    format!("{}-{index}", batch.label)
}

fn worst_case(batch: &Batch) -> f64 {
    batch.requests.iter().filter_map(|request| request.worst_case_usd).sum()
}

/// What the refusal of a whole batch means for each of its requests. It is no ending of any one episode.
fn refusal(failure: Failure) -> Failure {
    let kind = match failure.kind {
        _ if failure.status == Some(413) => FailureKind::RateLimited,
        FailureKind::Stop(_) => FailureKind::Final,
        kind => kind,
    };
    Failure { kind, message: format!("the batch API refused: {}", failure.message), ..failure }
}

/// Asks about a batch that may be running. To give up is to stop the run, since a retry would pay for it again.
async fn patiently<T, F: Future<Output = Result<T, Failure>>>(ask: impl FnMut() -> F) -> Result<T, Failure> {
    let may_pass = |failure: &Failure| {
        matches!(failure.kind, FailureKind::Transient | FailureKind::Timeout | FailureKind::RateLimited)
    };
    let backoff = ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_max_times(15);
    ask.retry(backoff).when(may_pass).await.map_err(|failure| {
        let message = format!("cannot fetch a batch, which the resumed run will collect: {}", failure.message);
        Failure { kind: FailureKind::Halt(Halt::Account), message, ..failure }
    })
}
