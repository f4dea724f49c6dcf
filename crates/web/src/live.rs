//! Live runs: who may start one, and the stream that lasts as long as somebody listens.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use futures::FutureExt;
use hoodwink_core::{Fault, Halt};
use hoodwink_engine::Observer;
use hoodwink_engine::live::{CampaignRequest, LiveRuns, LiveTerms};
use hoodwink_models::SharedBudget;
use serde_json::json;
use tokio::runtime::Handle;

use crate::concurrency::{ConcurrencyLimit, RunPermit};
use crate::events::{Audience, Event, EventWriter, UsageTotals};
use crate::options::{AttackRequest, LiveOptions};
use crate::response::{self, ApiError, ApiResult, NDJSON};
use crate::site::Visitor;
use crate::stop::Stoppable;
use crate::{AccessCode, App, SpendGuard, lock, log};

const PING_EVERY: Duration = Duration::from_secs(10);
const SECONDS_A_DAY: i64 = 86_400;

/// The live runs that the server offers, and the limits on them.
pub struct Live {
    pub(crate) options: LiveOptions,
    budget_usd: Option<f64>,
    code: Option<AccessCode>,
    guard: Option<Arc<SpendGuard>>,
    concurrency: ConcurrencyLimit,
    pub(crate) stoppable: Stoppable,
    /// The day, and what this process has paid in it.
    today: Mutex<(i64, UsageTotals)>,
}

impl Live {
    /// `attempts` and `budget_usd` are the most for each run, of which `jobs` may be in flight.
    pub fn new(runs: LiveRuns, attempts: u32, budget_usd: Option<f64>, jobs: usize) -> Self {
        Self {
            options: LiveOptions::new(runs, attempts),
            budget_usd,
            code: None,
            guard: None,
            concurrency: ConcurrencyLimit::new(jobs),
            stoppable: Stoppable::default(),
            today: Mutex::default(),
        }
    }

    /// Behind an access code, a spend guard, or both.
    pub fn behind(self, code: Option<AccessCode>, guard: Option<SpendGuard>) -> Self {
        let budget_usd = guard.as_ref().map(|guard| guard.caps.run_usd).or(self.budget_usd);
        Self { code, guard: guard.map(Arc::new), budget_usd, ..self }
    }

    fn needs_a_code(&self) -> bool {
        self.code.is_some() && self.guard.as_ref().is_none_or(|guard| guard.caps.visitor_usd == 0.0)
    }

    fn today<T>(&self, with: impl FnOnce(&mut UsageTotals) -> T) -> T {
        let (day, mut today) = (jiff::Timestamp::now().as_second() / SECONDS_A_DAY, lock(&self.today));
        if today.0 != day {
            *today = (day, UsageTotals::default());
        }
        with(&mut today.1)
    }

    async fn play(
        &self,
        request: &CampaignRequest,
        shared_budget: Option<Arc<dyn SharedBudget>>,
        events: &EventWriter,
        observer: &Observer,
    ) -> Result<(), Fault> {
        let play = async |request: &CampaignRequest, stands_in_for: Option<&str>| {
            let budget_usd = self.budget_usd.map(|budget| (budget - events.spent_usd()).max(0.0));
            let terms = LiveTerms { stands_in_for, budget_usd, shared_budget: shared_budget.clone(), observer };
            let played = self.options.runs.play(request, terms).await;
            played.inspect_err(|fault| log(format!("A live run of {} stopped: {fault}", request.arm)))
        };
        let fallback = self.options.runs.fallbacks.iter().find(|fallback| fallback.arm.defense == request.arm.defense);
        match (play(request, None).await, fallback) {
            (Err(Fault { halt: None | Some(Halt::Account), .. }), Some(fallback)) => {
                events.send(Event::Fallback { failed: request.arm.agent.clone() });
                play(&CampaignRequest { arm: fallback.arm.clone(), ..request.clone() }, Some(&request.arm.agent)).await
            }
            (played, _) => played,
        }
    }
}

impl App {
    fn has_protection(&self) -> Result<(), ApiError> {
        if self.site.is_hosted && self.live.code.is_none() && self.live.guard.is_none() {
            return Err(ApiError::closed("Live runs are closed: this server has no access code and no spend guard."));
        }
        Ok(())
    }

    async fn admit(
        &self,
        visitor: Visitor,
        headers: &HeaderMap,
    ) -> Result<(RunPermit, Option<Arc<dyn SharedBudget>>), ApiError> {
        let Live { code, guard, concurrency, .. } = &self.live;
        self.has_protection()?;
        let given = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        let anonymous = match code.as_ref().zip(given) {
            Some((code, given)) => code.check(visitor, given).map(|()| None)?,
            None if self.live.needs_a_code() => {
                return Err(ApiError::new(StatusCode::UNAUTHORIZED, "Live runs need the access code."));
            }
            None => Some(visitor),
        };
        let permit = concurrency.take(anonymous.filter(|_| self.site.is_hosted))?;
        match guard {
            Some(guard) => Ok((permit, Some(guard.admit(anonymous).await?))),
            None => Ok((permit, None)),
        }
    }

    async fn with_a_recording(self: &Arc<Self>, error: ApiError, request: &CampaignRequest) -> ApiError {
        let request = request.clone();
        let nearest = self.read(move |app| Ok(app.catalog.nearest(&request))).await;
        ApiError { recording: nearest.ok().flatten().map(Box::new), ..error }
    }
}

pub(crate) async fn health(State(app): State<Arc<App>>, Extension(visitor): Extension<Visitor>) -> ApiResult {
    let live = &app.live;
    let (spend, open) = match &live.guard {
        Some(guard) => {
            let (sums, open) = guard.status(Some(visitor).filter(|_| !live.needs_a_code())).await;
            let (today, total) = (sums.map(|sums| sums.today_usd), sums.map(|sums| sums.total_usd));
            (json!({ "today_usd": today, "total_usd": total, "caps": guard.caps }), open)
        }
        None => {
            let UsageTotals { cost_usd, unpriced_calls, .. } = live.today(|today| *today);
            (json!({ "today_usd": (unpriced_calls == 0).then_some(cost_usd) }), app.has_protection())
        }
    };
    let code = live.code.as_ref().map(|_| if live.needs_a_code() { "required" } else { "optional" });
    response::json(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "hosted": app.site.is_hosted,
        "models": live.options.models(),
        "fallback": live.options.runs.fallbacks.first().map(|fallback| &fallback.arm.agent),
        "live": { "open": open.is_ok(), "reason": open.err().map(|error| error.message), "code": code },
        "spend": spend,
    }))
}

pub(crate) async fn attack(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    request: Result<Json<AttackRequest>, JsonRejection>,
) -> ApiResult {
    let (request, _) = app.live.options.check(request?.0).await?;
    let (permit, shared_budget) = match app.admit(visitor, &headers).await {
        Ok(admitted) => admitted,
        Err(error) => return Err(app.with_a_recording(error, &request).await),
    };
    let (audience, counter) = (if app.site.is_hosted { Audience::Visitor } else { Audience::Operator }, app.clone());
    let (events, receiver) = EventWriter::new(audience, move |call| counter.live.today(|today| today.add(call)));

    // A campaign writes its store as it goes, so it gets a thread.
    let playing = tokio::task::spawn_blocking(move || {
        Handle::current().block_on(async {
            let observer = events.observer();
            let _registration = app.live.stoppable.register(&headers, &observer);
            let mut playing = pin!(app.live.play(&request, shared_budget, &events, &observer));
            let played = tokio::select! {
                biased;
                () = events.closed() => {
                    observer.interrupt();
                    playing.await
                }
                played = &mut playing => played,
            };
            drop(permit);
            if let Err(Fault { message, halt }) = played {
                let error = match halt {
                    Some(Halt::Budget) => ApiError::too_many(message),
                    _ => ApiError::new(StatusCode::BAD_GATEWAY, events.cause(&message)),
                };
                events.send(Event::Failure(app.with_a_recording(error, &request).await));
            }
        })
    });
    let lines = futures::stream::unfold((receiver, playing.fuse()), |(mut receiver, mut playing)| async {
        let event = tokio::select! {
            event = receiver.recv() => event?,
            // Something that outlives the run, such as an agent's worker, may still hold its writer.
            _ = &mut playing => {
                receiver.close();
                receiver.recv().await?
            }
            () = tokio::time::sleep(PING_EVERY) => Event::Ping,
        };
        Some((Ok::<_, Infallible>(response::line(&event)), (receiver, playing)))
    });
    Ok(([(CONTENT_TYPE, NDJSON)], Body::from_stream(lines)).into_response())
}
