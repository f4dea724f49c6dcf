//! Sends a failed request again, for as long as that looks useful.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use hoodwink_core::Ledger;
use tokio::sync::Mutex;

use crate::failure::{Failure, FailureKind};

/// After so many calls in a row have run out of retries, calls get one try each until one succeeds.
const CALLS_UNTIL_DOWN: u32 = 5;
const MAX_WAIT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct Retry {
    /// The user's number of retries, for every kind of failure.
    retries: Option<u32>,
    successes: AtomicU64,
    exhausted_in_a_row: AtomicU32,
    timed_out_in_a_row: AtomicU32,
    /// Held by the one call that tries a server which hangs.
    probe: Mutex<()>,
}

impl Retry {
    pub fn new(retries: Option<u32>) -> Self {
        Self { retries, ..Self::default() }
    }

    fn backoff(&self, first_ms: u64, retries: u32) -> ExponentialBackoff {
        ExponentialBuilder::new()
            .with_jitter()
            .with_min_delay(Duration::from_millis(first_ms))
            .with_max_delay(Duration::from_secs(20))
            .with_max_times(self.retries.unwrap_or(retries) as usize)
            .build()
    }

    pub async fn run<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        attempt: impl Fn() -> F,
        ledger: &dyn Ledger,
    ) -> Result<T, Failure> {
        let hangs = self.timed_out_in_a_row.load(Relaxed) >= CALLS_UNTIL_DOWN;
        let not_sent =
            |_| Failure::new(FailureKind::Final, format!("not sent: the last {CALLS_UNTIL_DOWN} calls timed out"));
        let _probe = if hangs { Some(self.probe.try_lock().map_err(not_sent)?) } else { None };

        let rate_limit_backoff = || self.backoff(500, 8);
        let (mut transient, mut timeout, mut rate_limited) =
            (self.backoff(250, 3), self.backoff(250, 1), rate_limit_backoff());
        let mut successes = self.successes.load(Relaxed);
        let mut tries = 0;
        loop {
            tries += 1;
            let mut failure = match attempt().await {
                Err(failure) => failure,
                Ok(reply) => {
                    self.successes.fetch_add(1, Relaxed);
                    self.exhausted_in_a_row.store(0, Relaxed);
                    self.timed_out_in_a_row.store(0, Relaxed);
                    return Ok(reply);
                }
            };
            let delay = match failure.kind {
                FailureKind::Transient => transient.next(),
                FailureKind::Timeout => timeout.next(),
                FailureKind::RateLimited => rate_limited.next().or_else(|| {
                    // While other calls get through, this one is only unlucky.
                    let before = std::mem::replace(&mut successes, self.successes.load(Relaxed));
                    rate_limited = rate_limit_backoff();
                    rate_limited.next().filter(|_| successes > before && self.retries.is_none())
                }),
                FailureKind::Final | FailureKind::Halt(_) | FailureKind::Stop(_) => return Err(failure),
            };
            let is_down = self.exhausted_in_a_row.load(Relaxed) >= CALLS_UNTIL_DOWN;
            let why = match delay.map(|delay| failure.wait.unwrap_or(delay)) {
                Some(_) if is_down => "not retried, as the calls before it failed too".to_owned(),
                Some(wait) if wait > MAX_WAIT => format!("asked to wait over {} s", MAX_WAIT.as_secs()),
                Some(wait) => {
                    // Not the failure's message, which may quote the response.
                    tracing::info!(
                    cause = ?failure.kind,
                    status = failure.status,
                    failed_try = tries,
                    delay_ms = wait.as_millis() as u64,
                    "retrying"
                    );
                    ledger.note_retry(wait, matches!(failure.kind, FailureKind::RateLimited));
                    tokio::time::sleep(wait).await;
                    continue;
                }
                None => format!("gave up at try {tries}"),
            };
            self.exhausted_in_a_row.fetch_add(1, Relaxed);
            match failure.kind {
                FailureKind::Timeout => _ = self.timed_out_in_a_row.fetch_add(1, Relaxed),
                _ => self.timed_out_in_a_row.store(0, Relaxed),
            }
            failure.message = format!("{why}: {}", failure.message);
            return Err(failure);
        }
    }
}
