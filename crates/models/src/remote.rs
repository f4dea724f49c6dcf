//! A model behind HTTP: sharing, around retry, around throttle and budget, around one request.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use async_trait::async_trait;
use hoodwink_core::text::inert_line;
use hoodwink_core::{Fault, Halt, Ledger, Model, ModelCall, Reply, Request, Stop, Usage, Verbatim};
use serde_json::Value;
use tracing::Instrument;

use crate::ModelOptions;
use crate::budget::{Budget, CostBound, Reservation};
use crate::endpoint::Server;
use crate::failure::{Failure, FailureKind};
use crate::http::{Exchange, HttpFailure};
use crate::outgoing::OutgoingRequest;
use crate::retry::Retry;
use crate::share::{SingleFlight, share_key};
use crate::throttle::Throttle;
use crate::tool_names::RenamedRequest;
use crate::wire::{self, CallIds, Parsed, Turn, merge};

/// The most requests that one turn may take.
const MAX_PAUSES: usize = 8;
/// What a provider adds to a request, such as its instructions on using tools.
const HIDDEN_INPUT_TOKENS: u64 = 1024;
/// The budget's cap when its usual one does not fit in the context window.
const SMALL_CAP: u32 = 1024;
const MAX_ERROR_CHARS: usize = 600;

/// What all the models of a run have in common.
pub(crate) struct SharedState {
    pub options: ModelOptions,
    pub ledger: Arc<dyn Ledger>,
    pub budget: Option<Budget>,
    pub in_flight: SingleFlight,
}

pub(crate) struct Remote {
    server: Server,
    shared: Arc<SharedState>,
    retry: Retry,
    throttle: Throttle,
    account_failure: OnceLock<String>,
}

/// One response that was paid for and is not in the ledger yet.
struct PaidResponse {
    read: Parsed,
    call: ModelCall,
    /// As the ledger gets it: under a budget an unknown cost is the worst case, so that a resumed run counts it.
    charged: ModelCall,
}

#[async_trait]
impl Model for Remote {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault> {
        let Some(renamed) = RenamedRequest::of(request) else {
            return self.answer(OutgoingRequest::new(&self.server, request)).await;
        };
        Ok(renamed.restore(self.answer(OutgoingRequest::new(&self.server, renamed.request())).await?))
    }

    async fn forward(&self, path: &str, body: &Value) -> Result<Value, Fault> {
        let url = self.server.http.url.join(path).map_err(|cause| Fault::new(cause.to_string()))?;
        self.server.http.post_to(url, body.to_string(), &[]).await.body.map_err(|failed| self.fault(failed.failure))
    }

    fn protocol(&self) -> Option<&'static str> {
        Some(self.server.protocol.name())
    }

    async fn relay(&self, request: Request<'_>, verbatim: Verbatim<'_>) -> Result<Reply, Fault> {
        self.answer(OutgoingRequest::relayed(&self.server, request, verbatim)).await
    }
}

impl Remote {
    pub fn new(server: Server, shared: Arc<SharedState>) -> Self {
        Self {
            retry: Retry::new(server.retries),
            throttle: Throttle::new(shared.options.concurrency),
            account_failure: OnceLock::new(),
            server,
            shared,
        }
    }

    async fn answer(&self, outgoing: OutgoingRequest<'_>) -> Result<Reply, Fault> {
        let key = || share_key(&outgoing.identity(&self.server), &outgoing.conversation, outgoing.request.draw);
        let key = self.shared.options.share.then(key);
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
            let PaidResponse { read, call, charged } = match self.retry.run(|| self.attempt(&outgoing), &**ledger).await
            {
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
                    let cost_usd = self.server.pricing.worst_case(1, 1).map(|_| 0.0);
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
                    ledger.record(&charged, None)?;
                    outgoing.conversation = self.server.conversation(&outgoing.request, Some(&paused));
                    outgoing.paused = Some(paused);
                    earlier = Some(total);
                }
                Parsed::Turn(mut turn) => {
                    self.server.wire.drop_thinking(&mut turn, &outgoing.request);
                    turn.flag_unparsed_calls(outgoing.request.tools);
                    let share_key = key.map(str::to_owned);
                    let reply = reply(turn, ModelCall { share_key: share_key.clone(), ..total });
                    ledger.record(&ModelCall { share_key, ..charged }, key.map(|_| &reply))?;
                    return Ok(reply);
                }
            }
        }
        Err(Failure::new(FailureKind::Final, format!("the turn was still paused after {MAX_PAUSES} requests")))
    }

    fn cap_is_the_budgets(&self, outgoing: &OutgoingRequest<'_>) -> bool {
        self.shared.budget.is_some() && outgoing.own_cap.is_none()
    }

    async fn attempt(&self, outgoing: &OutgoingRequest<'_>) -> Result<PaidResponse, Failure> {
        let permit = self.throttle.admit().await;
        let reservation = self.reserve(outgoing).await?;
        if let Some(message) = self.account_failure.get() {
            settle(reservation, 0.0).await;
            return Err(Failure::new(FailureKind::Halt(Halt::Account), message));
        }
        let (result, charge) = self.send(outgoing, reservation.as_ref()).await;
        match &result {
            Ok(_) => permit.succeeded(),
            Err(Failure { kind: FailureKind::RateLimited, .. }) => permit.rate_limited(),
            Err(Failure { kind: FailureKind::Halt(Halt::Account), message, .. }) => {
                _ = self.account_failure.set(message.clone())
            }
            Err(_) => {}
        }
        settle(reservation, charge).await;
        result
    }

    /// `None` without a budget, and for a model that is free.
    async fn reserve(&self, outgoing: &OutgoingRequest<'_>) -> Result<Option<Reservation<'_>>, Fault> {
        let Some(budget) = &self.shared.budget else { return Ok(None) };
        // No token is shorter than a byte.
        let input = (outgoing.conversation.len() + outgoing.identity(&self.server).len()) as u64 + HIDDEN_INPUT_TOKENS;
        let worst_case = |cap: u32| {
            let unknown = || Fault::halting(Halt::Budget, "its price is not known, so the budget cannot be kept");
            self.server.pricing.worst_case(input, cap.into()).ok_or_else(unknown)
        };
        let wanted_cap = outgoing.wanted_cap;
        let (input_usd, in_full) = (worst_case(0)?, worst_case(wanted_cap)?);
        if in_full == 0.0 {
            return Ok(None);
        }
        let usd_per_output_token = (in_full - input_usd) / f64::from(wanted_cap);
        let cost_bound =
            CostBound { input_usd, usd_per_output_token, wanted_cap, min_cap: self.server.caps.min.min(wanted_cap) };
        budget.reserve(cost_bound).await.map(Some)
    }

    /// Also returns what to charge to the budget. A failure that was paid for goes into the ledger here.
    async fn send(
        &self,
        outgoing: &OutgoingRequest<'_>,
        reservation: Option<&Reservation<'_>>,
    ) -> (Result<PaidResponse, Failure>, f64) {
        let Server { wire, http, scrubber, .. } = &self.server;
        let mut settings = outgoing.settings.clone();
        if let Some(cap) = reservation.map(|reservation| reservation.cap).or(outgoing.own_cap) {
            merge(&mut settings, wire.cap(cap));
        }
        let started = Instant::now();
        let Exchange { status, body: mut response } =
            http.post(wire::body(&outgoing.conversation, &settings), outgoing.headers).await;
        let latency_ms = started.elapsed().as_secs_f64() * 1e3;
        if let Ok(response) = &mut response {
            scrubber.json(response);
        }

        let call = ModelCall { role: outgoing.request.role, latency_ms, ..self.meter(response.as_ref().ok()) };
        tracing::debug!(
        url = %http.url_for_logs(),
        status,
        elapsed_ms = latency_ms as u64,
        input_tokens = call.usage.map(|usage| usage.input),
        output_tokens = call.usage.map(|usage| usage.output),
        "request"
        );
        let maybe_billed = matches!(response, Err(HttpFailure { maybe_billed: true, .. }));
        let read = response.map_err(|http_failure| http_failure.failure).and_then(|response| {
            if response.get("error").is_some_and(|error| !error.is_null()) {
                return Err(Failure::inside(&response));
            }
            wire.read(response, outgoing.paused.as_ref(), CallIds::after(outgoing.request.messages))
        });
        let worst_case = reservation.map(|reservation| reservation.worst_case).filter(|_| read.is_ok() || maybe_billed);
        let charged = ModelCall { cost_usd: call.cost_usd.or(worst_case), ..call.clone() };
        let charge = charged.cost_usd.unwrap_or_default();

        let result = match read.and_then(|read| self.unless_cut(read, call.usage, outgoing, reservation)) {
            Ok(read) => Ok(PaidResponse { read, call, charged }),
            Err(failure) if charged.usage.is_none() && charged.cost_usd.is_none() => Err(failure),
            Err(failure) => match self.shared.ledger.record(&charged, None) {
                Ok(()) => Err(failure),
                Err(fault) => Err(fault.into()),
            },
        };
        (result.map_err(|failure| Failure { status, ..failure }), charge)
    }

    fn meter(&self, response: Option<&Value>) -> ModelCall {
        let Server { wire, pricing, name, reports_cost, .. } = &self.server;
        let response = response.unwrap_or(&Value::Null);
        let model = response["model"].as_str().or(response["modelVersion"].as_str()).unwrap_or(name);
        // No request is empty: servers that do not count send zeros.
        let usage = wire.usage(response).filter(|usage| usage.input > 0);
        let billed = reported_cost(&response["usage"]).filter(|_| *reports_cost);
        let cost_usd = pricing.cost(model, usage.as_ref(), billed);
        ModelCall { model: model.to_owned(), usage, cost_usd, ..ModelCall::default() }
    }

    /// A reply that only the budget's cap cut short says nothing about the model.
    fn unless_cut(
        &self,
        read: Parsed,
        usage: Option<Usage>,
        outgoing: &OutgoingRequest<'_>,
        reservation: Option<&Reservation<'_>>,
    ) -> Result<Parsed, Failure> {
        let (Parsed::Turn(turn), Some(&Reservation { cap, .. }), Some(budget)) =
            (&read, reservation, &self.shared.budget)
        else {
            return Ok(read);
        };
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

/// OpenRouter's bill. With the user's own key for the provider, `cost` is only OpenRouter's fee.
fn reported_cost(usage: &Value) -> Option<f64> {
    let amount = |value: &Value| value.as_f64().filter(|usd| *usd >= 0.0);
    let upstream =
        if usage["is_byok"] == true { amount(&usage["cost_details"]["upstream_inference_cost"])? } else { 0.0 };
    Some(amount(&usage["cost"])? + upstream)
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
