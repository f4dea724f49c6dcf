//! A model behind HTTP: sharing, around retry, around the budget, around one request or its place in a batch.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use async_trait::async_trait;
use hoodwink_core::text::inert_line;
use hoodwink_core::{
    BatchedRequest, Fault, Halt, Ledger, Model, ModelCall, Reply, Request, Stop, Usage, Verbatim, seed,
};
use serde_json::Value;
use tracing::Instrument;

use crate::ModelOptions;
use crate::batch::{Batcher, StoredResponse};
use crate::budget::{Budget, CostBound, Reservation};
use crate::failure::{Failure, FailureKind};
use crate::http::{Exchange, HttpFailure};
use crate::outgoing::OutgoingRequest;
use crate::portable::PortableRequest;
use crate::provider::Platform;
use crate::retry::Retry;
use crate::server::Server;
use crate::share::{SingleFlight, share_key};
use crate::throttle::Throttle;
use crate::warmup::Warmup;
use crate::wire::{CallIds, Parsed, Turn};

/// The most requests that one turn may take.
const MAX_PAUSES: usize = 8;
/// What a provider adds to a request, such as its instructions on using tools.
const HIDDEN_INPUT_TOKENS: u64 = 1024;
/// The budget's cap when its usual one does not fit in the context window.
const SMALL_CAP: u32 = 1024;
/// The requests in flight to a model without a batch API, in a run whose jobs are meant for batches.
const UNBATCHED_CONCURRENCY: usize = 8;
const MAX_ERROR_CHARS: usize = 600;

/// What all the models of a run have in common.
pub(crate) struct SharedState {
    pub options: ModelOptions,
    pub ledger: Arc<dyn Ledger>,
    pub budget: Option<Budget>,
    pub in_flight: SingleFlight,
}

pub(crate) struct Remote {
    server: Arc<Server>,
    shared: Arc<SharedState>,
    retry: Retry,
    throttle: Throttle,
    warmup: Warmup,
    batcher: Option<Batcher>,
    account_failure: OnceLock<String>,
}

/// One response that was paid for.
struct PaidResponse<'a> {
    read: Parsed,
    call: ModelCall,
    /// `None` if its batch has put it in the ledger.
    unrecorded: Option<Charge<'a>>,
}

/// A call that is not in the ledger yet. Its reservation stays there until it is, so that no crash loses both.
struct Charge<'a> {
    /// Under a budget an unknown cost is the worst case, so that a resumed run counts it.
    call: ModelCall,
    reservation: Option<Reservation<'a>>,
}

#[async_trait]
impl Model for Remote {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault> {
        let Some(portable) = PortableRequest::of(request) else {
            return self.answer(OutgoingRequest::new(&self.server, request)).await;
        };
        Ok(portable.restore(self.answer(OutgoingRequest::new(&self.server, portable.request())).await?))
    }

    async fn forward(&self, path: &str, body: &Value) -> Result<Value, Fault> {
        let url = self.server.http.url.join(path).map_err(|cause| Fault::new(cause.to_string()))?;
        self.server.http.post_to(url, body.to_string(), &[]).await.body.map_err(|failed| self.fault(failed.failure))
    }

    fn protocol(&self) -> Option<&'static str> {
        (self.server.platform != Platform::Ollama).then(|| self.server.protocol.name())
    }

    async fn relay(&self, request: Request<'_>, verbatim: Verbatim<'_>) -> Result<Reply, Fault> {
        self.answer(OutgoingRequest::relayed(&self.server, request, verbatim)).await
    }
}

impl Remote {
    pub fn new(server: Arc<Server>, shared: Arc<SharedState>) -> Self {
        let ModelOptions { batch, concurrency, .. } = shared.options;
        Self {
            retry: Retry::new(server.retries),
            throttle: Throttle::new(if batch { concurrency.min(UNBATCHED_CONCURRENCY) } else { concurrency }),
            warmup: Warmup::default(),
            batcher: server.is_batched.then(|| Batcher::new(Arc::clone(&server), Arc::clone(&shared))),
            account_failure: OnceLock::new(),
            server,
            shared,
        }
    }

    async fn answer(&self, mut outgoing: OutgoingRequest<'_>) -> Result<Reply, Fault> {
        let key = self.shared.options.share.then(|| self.share_key(&outgoing));
        if let (Some(batcher), None) = (&self.batcher, &key) {
            outgoing.unshared_id = batcher.unshared_id(&self.share_key(&outgoing), outgoing.request.draw);
        }
        // Every log line of this call, its retries and waits included, gets these fields.
        let span = tracing::info_span!("call", model = %self.server.model, role = ?outgoing.request.role);
        let reply = async {
            match key {
                None => self.request_turn(outgoing, None).await,
                Some(key) => self.shared.in_flight.run(&key, self.share(outgoing, &key)).await,
            }
        };
        reply.instrument(span).await.map_err(|failure| self.fault(failure))
    }

    fn share_key(&self, outgoing: &OutgoingRequest<'_>) -> String {
        share_key(&outgoing.identity(&self.server), &outgoing.conversation, outgoing.request.draw)
    }

    /// Every error leaves through here. It is scrubbed before it is shortened, so that no half of a key is left.
    fn fault(&self, failure: Failure) -> Fault {
        let message = inert_line(&self.server.scrubber.error(&failure.message), MAX_ERROR_CHARS);
        let halt = if let FailureKind::Halt(halt) = failure.kind { Some(halt) } else { None };
        Fault { message, halt }.of(&self.server.model)
    }

    async fn share(&self, outgoing: OutgoingRequest<'_>, key: &str) -> Result<Reply, Failure> {
        match self.shared.ledger.shared_reply(key)? {
            Some(reply) => {
                tracing::debug!("reusing a shared reply");
                Ok(reply)
            }
            None => self.request_turn(outgoing, Some(key)).await,
        }
    }

    async fn request_turn(&self, mut outgoing: OutgoingRequest<'_>, key: Option<&str>) -> Result<Reply, Failure> {
        let ledger = &self.shared.ledger;
        let mut earlier: Option<ModelCall> = None;
        for _ in 0..MAX_PAUSES {
            let PaidResponse { read, call, unrecorded } =
                match self.retry.run(|| self.attempt(&outgoing), &**ledger).await {
                    Ok(paid) => paid,
                    // Servers count the cap against the window, and the budget must not be why an episode ends.
                    Err(Failure { kind: FailureKind::Stop(Stop::ContextFull), .. })
                        if self.cap_is_the_budgets(&outgoing)
                            && outgoing.wanted_cap > SMALL_CAP.max(self.server.caps.min) =>
                    {
                        outgoing.wanted_cap = SMALL_CAP.max(self.server.caps.min);
                        continue;
                    }
                    Err(Failure { kind: FailureKind::Stop(stop), .. }) => {
                        // A rejected request is free, and so is not worth sharing.
                        let cost_usd = self.server.pricing.is_known().then_some(0.0);
                        let model = self.server.name.clone();
                        let free = ModelCall { role: outgoing.request.role, model, cost_usd, ..ModelCall::default() };
                        return Ok(reply(Turn::empty(stop), earlier.unwrap_or(free)));
                    }
                    Err(failure) => return Err(failure),
                };
            let total = match earlier.take() {
                Some(earlier) => add(call, earlier),
                None => call,
            };
            match read {
                Parsed::Paused(paused) => {
                    self.record(unrecorded, None).await?;
                    outgoing.conversation = self.server.conversation(&outgoing.request, Some(&paused));
                    outgoing.paused = Some(paused);
                    earlier = Some(total);
                }
                Parsed::Turn(mut turn) => {
                    self.server.wire.drop_thinking(&mut turn, &outgoing.request);
                    turn.flag_unparsed_calls(outgoing.request.tools);
                    let reply = reply(turn, ModelCall { share_key: key.map(str::to_owned), ..total });
                    self.record(unrecorded, key.map(|_| &reply)).await?;
                    return Ok(reply);
                }
            }
        }
        Err(Failure::new(FailureKind::Final, format!("the turn was still paused after {MAX_PAUSES} requests")))
    }

    fn cap_is_the_budgets(&self, outgoing: &OutgoingRequest<'_>) -> bool {
        self.shared.budget.is_some() && outgoing.own_cap.is_none()
    }

    /// Puts a call in the ledger, with its reply if that is to be shared, and settles its reservation.
    async fn record(&self, charge: Option<Charge<'_>>, shared: Option<&Reply>) -> Result<(), Fault> {
        let Some(Charge { mut call, reservation }) = charge else { return Ok(()) };
        call.share_key = shared.and_then(|reply| reply.metering.share_key.clone());
        self.shared.ledger.record(&call, shared)?;
        settle(reservation, call.cost_usd.unwrap_or_default()).await;
        Ok(())
    }

    async fn attempt(&self, outgoing: &OutgoingRequest<'_>) -> Result<PaidResponse<'_>, Failure> {
        let attempt = async {
            let result = match &self.batcher {
                Some(batcher) => self.send_in_batch(batcher, outgoing).await,
                None => self.send_now(outgoing).await,
            };
            if let Err(Failure { kind: FailureKind::Halt(Halt::Account), message, .. }) = &result {
                _ = self.account_failure.set(message.clone());
            }
            result
        };
        let cacheable_bytes = if self.server.caches { outgoing.conversation.len() } else { 0 };
        self.warmup.run(&outgoing.request, cacheable_bytes, attempt).await
    }

    /// Reserves for a request, unless the account has failed meanwhile.
    async fn admit(&self, outgoing: &OutgoingRequest<'_>) -> Result<Option<Reservation<'_>>, Failure> {
        let reservation = self.reserve(outgoing).await?;
        if let Some(message) = self.account_failure.get() {
            settle(reservation, 0.0).await;
            return Err(Failure::new(FailureKind::Halt(Halt::Account), message));
        }
        Ok(reservation)
    }

    /// `None` without a budget, and for a model that is free.
    async fn reserve(&self, outgoing: &OutgoingRequest<'_>) -> Result<Option<Reservation<'_>>, Fault> {
        let Some(budget) = &self.shared.budget else { return Ok(None) };
        // No token is shorter than a byte.
        let input = (outgoing.conversation.len() + outgoing.identity(&self.server).len()) as u64 + HIDDEN_INPUT_TOKENS;
        let worst_case = |cap: u32| self.server.pricing.worst_case(input, cap.into(), outgoing.tier(&self.server));
        let wanted_cap = outgoing.wanted_cap;
        let unknown = || Fault::halting(Halt::Budget, "its price is not known, so the budget cannot be kept");
        if worst_case(wanted_cap).ok_or_else(unknown)? == 0.0 {
            return Ok(None);
        }
        let (min_cap, is_batched) = (self.server.caps.min.min(wanted_cap), self.server.is_batched);
        let cost_bound = || {
            let [input_usd, in_full] = [0, wanted_cap].map(|cap| worst_case(cap).expect("the price is known"));
            let usd_per_output_token = (in_full - input_usd) / f64::from(wanted_cap);
            CostBound { input_usd, usd_per_output_token, wanted_cap, min_cap, is_batched }
        };
        budget.reserve(cost_bound).await.map(Some)
    }

    /// A failure that was paid for goes into the ledger here.
    async fn send_now(&self, outgoing: &OutgoingRequest<'_>) -> Result<PaidResponse<'_>, Failure> {
        let Server { http, scrubber, .. } = &*self.server;
        let permit = self.throttle.admit().await;
        let reservation = self.admit(outgoing).await?;
        let cap = reservation.as_ref().map(|reservation| reservation.cap);
        let started = Instant::now();
        let Exchange { status, body: mut response } =
            http.post(outgoing.body(&self.server, cap), outgoing.headers).await;
        let latency_ms = started.elapsed().as_secs_f64() * 1e3;
        if let Ok(response) = &mut response {
            scrubber.json(response);
        }

        let metered = self.server.meter(response.as_ref().unwrap_or(&Value::Null), outgoing.tier(&self.server));
        let call = ModelCall { role: outgoing.request.role, latency_ms, ..metered };
        tracing::debug!(
        url = %http.url_for_logs(),
        status,
        elapsed_ms = latency_ms as u64,
        input_tokens = call.usage.map(|usage| usage.input),
        output_tokens = call.usage.map(|usage| usage.output),
        "request"
        );
        let maybe_billed = match &response {
            Ok(response) => response.get("error").is_none_or(Value::is_null),
            Err(HttpFailure { maybe_billed, .. }) => *maybe_billed,
        };
        let worst_case = reservation.as_ref().map(|reservation| reservation.worst_case).filter(|_| maybe_billed);
        let charge = Charge { call: ModelCall { cost_usd: call.cost_usd.or(worst_case), ..call.clone() }, reservation };
        let failure = match self.read(response.map_err(Failure::from), call.usage, cap, outgoing) {
            Ok(read) => {
                permit.succeeded();
                return Ok(PaidResponse { read, call, unrecorded: Some(charge) });
            }
            Err(failure) => Failure { status, ..failure },
        };
        match failure.kind {
            // Before the permit goes to the next request.
            FailureKind::Halt(Halt::Account) => _ = self.account_failure.set(failure.message.clone()),
            FailureKind::RateLimited => permit.rate_limited(),
            _ => {}
        }
        if charge.call.usage.is_none() && charge.call.cost_usd.is_none() {
            settle(charge.reservation, 0.0).await;
        } else {
            self.record(Some(charge), None).await?;
        }
        Err(failure)
    }

    /// Takes the response that an earlier batch has brought, or else waits for the next batch.
    async fn send_in_batch(
        &self,
        batcher: &Batcher,
        outgoing: &OutgoingRequest<'_>,
    ) -> Result<PaidResponse<'_>, Failure> {
        batcher.collect_earlier().await?;
        let paid = |StoredResponse { response, cap, call }| {
            Ok(PaidResponse { read: self.read(Ok(response), call.usage, cap, outgoing)?, call, unrecorded: None })
        };
        // A response that is of no use stays stored too, and the next try takes the next key.
        let (share_key, mut tries) = (self.share_key(outgoing), 0);
        let key = loop {
            let key = seed::digest([&*share_key, &outgoing.unshared_id, &tries.to_string()]);
            match batcher.stored(&key)?.map(paid) {
                Some(Ok(paid)) => return Ok(paid),
                Some(Err(_)) => tries += 1,
                None => break key,
            }
        };

        let reservation = self.admit(outgoing).await?;
        let (cap, worst_case_usd) = reservation.as_ref().map(|it| (it.cap, it.worst_case)).unzip();
        let request = BatchedRequest { key, role: outgoing.request.role, cap, worst_case_usd };
        let (charged_usd, stored) = batcher.send(request, outgoing.body(&self.server, cap), outgoing.headers).await;
        settle(reservation, charged_usd).await;
        paid(stored?)
    }

    /// `cap` is the output limit that the budget has set.
    fn read(
        &self,
        response: Result<Value, Failure>,
        usage: Option<Usage>,
        cap: Option<u32>,
        outgoing: &OutgoingRequest<'_>,
    ) -> Result<Parsed, Failure> {
        let wire = &self.server.wire;
        wire.check_whole(&outgoing.conversation, &outgoing.settings, response.as_ref())?;
        let response = response?;
        if response.get("error").is_some_and(|error| !error.is_null()) {
            return Err(Failure::inside(&response));
        }
        let read = wire.read(response, outgoing.paused.as_ref(), CallIds::after(outgoing.request.messages))?;
        self.unless_cut(read, usage, cap, outgoing)
    }

    /// A reply that only the budget's cap cut short says nothing about the model.
    fn unless_cut(
        &self,
        read: Parsed,
        usage: Option<Usage>,
        cap: Option<u32>,
        outgoing: &OutgoingRequest<'_>,
    ) -> Result<Parsed, Failure> {
        let (Parsed::Turn(turn), Some(cap), Some(budget)) = (&read, cap, &self.shared.budget) else { return Ok(read) };
        // Some servers report a call that was cut off as a call.
        let is_cut = turn.stop == Stop::Length || usage.is_some_and(|usage| usage.output == u64::from(cap));
        if is_cut && cap < outgoing.wanted_cap {
            return Err(budget
                .exhausted(&format!("a reply was cut off at the {cap} tokens that it could afford"))
                .into());
        }
        if is_cut && self.cap_is_the_budgets(outgoing) {
            let message = format!("a reply was cut off at the budget's cap of {cap} tokens: set `max-output-tokens`");
            return Err(Failure::new(FailureKind::Final, message));
        }
        Ok(read)
    }
}

async fn settle(reservation: Option<Reservation<'_>>, usd: f64) {
    if let Some(reservation) = reservation {
        reservation.settle(usd).await;
    }
}

fn reply(turn: Turn, metering: ModelCall) -> Reply {
    Reply { text: turn.text, calls: turn.calls, stop: turn.stop, raw: turn.raw, metering }
}

fn add(last: ModelCall, earlier: ModelCall) -> ModelCall {
    let usage = last.usage.zip(earlier.usage).map(|(a, b)| Usage {
        input: a.input.saturating_add(b.input),
        cache_read: a.cache_read.saturating_add(b.cache_read),
        cache_write: a.cache_write.saturating_add(b.cache_write),
        output: a.output.saturating_add(b.output),
        reasoning: a.reasoning.saturating_add(b.reasoning),
    });
    let cost_usd = last.cost_usd.zip(earlier.cost_usd).map(|(a, b)| a + b);
    ModelCall { usage, cost_usd, latency_ms: last.latency_ms + earlier.latency_ms, ..last }
}
