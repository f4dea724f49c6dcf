//! The spend guard: caps that all instances keep together, in Redis. Whatever it cannot tell is a refusal.
//!
//! The store is never opened as a side effect. If it were, a Redis that came back empty would lift every cap.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use hoodwink_core::{Fault, Halt};
use hoodwink_io::{Context, Error, Result, ensure};
use hoodwink_models::{SharedBudget, SharedCharge};
use hoodwink_results::report::text::dollars;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{Client, RedisResult, Script, ToRedisArgs};
use serde::Serialize;

use crate::response::ApiError;
use crate::site::Visitor;
use crate::{lock, log};

const KEY: &str = "hoodwink:books";
const TIMEOUT: Option<Duration> = Some(Duration::from_secs(5));
const MILLIONTHS: f64 = 1e6;
static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("spend.lua")));

/// The limits that a [`SpendGuard`] keeps.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Caps {
    pub run_usd: f64,
    /// For one visitor in one day, as is `visitor_runs`.
    pub visitor_usd: f64,
    pub visitor_runs: u32,
    pub day_usd: f64,
    pub total_usd: f64,
}

/// The sums that all instances have spent, in Redis.
pub struct SpendStore {
    redis: ConnectionManager,
    /// The epoch of the store, and the most charges that it has been seen to hold.
    known: Mutex<(String, i64)>,
}

/// What the script replies.
struct Reply {
    refusal: String,
    epoch: String,
    day: i64,
    today: i64,
    total: i64,
}

fn millionths(usd: f64) -> i64 {
    (usd * MILLIONTHS).ceil() as i64
}

impl SpendStore {
    /// It connects when it is first used, and again after each failure.
    pub fn at(url: &str) -> Result<Self> {
        // The library's message may quote the password.
        let client = Client::open(url)
            .map_err(|_| hoodwink_io::InputError::new("expected redis://[:PASSWORD@]HOST:PORT[/DB] or unix://PATH"))?;
        let config = ConnectionManagerConfig::new()
            .set_number_of_retries(0)
            .set_connection_timeout(TIMEOUT)
            .set_response_timeout(TIMEOUT);
        Ok(Self {
            redis: ConnectionManager::new_lazy_with_config(client, config).map_err(Error::system)?,
            known: Mutex::default(),
        })
    }

    /// Starts the total at `spent_usd`. A store that is open stays as it is.
    pub async fn open(&self, spent_usd: f64) -> Result<()> {
        let reply = self.ask("open", None, millionths(spent_usd), Vec::<i64>::new()).await;
        let reply = reply.map_err(Error::system).context("cannot reach Redis")?;
        ensure!(
            reply.refusal.is_empty(),
            "the books are open already, with ${} spent",
            reply.total as f64 / MILLIONTHS
        );
        Ok(())
    }

    async fn ask(
        &self,
        verb: &str,
        visitor: Option<Visitor>,
        amount: i64,
        more: impl ToRedisArgs,
    ) -> RedisResult<Reply> {
        let (known, visitor) = (lock(&self.known).clone(), visitor.map(|visitor| visitor.0.to_string()));
        let mut script = SCRIPT.key(KEY);
        script.arg(verb).arg(known).arg(visitor.unwrap_or_default()).arg(amount).arg(more);
        let (refusal, epoch, charges, day, today, total): (String, String, i64, i64, i64, i64) =
            script.invoke_async(&mut self.redis.clone()).await?;
        let mut known = lock(&self.known);
        if !epoch.is_empty() && (known.0 != epoch || known.1 < charges) {
            *known = (epoch.clone(), charges);
        }
        Ok(Reply { refusal, epoch, day, today, total })
    }
}

/// Admits live runs and their model calls while the [`Caps`] have room.
pub struct SpendGuard {
    pub(crate) caps: Caps,
    store: Option<Arc<SpendStore>>,
    /// What the operator was last told is wrong, so that the log has each change once.
    last_error: Mutex<Option<String>>,
}

/// The sums in the store, with the worst case of each call in flight.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpendTotals {
    pub today_usd: f64,
    pub total_usd: f64,
}

impl SpendGuard {
    /// Without `store`, it lets nobody in.
    pub fn new(caps: Caps, store: Option<SpendStore>) -> Self {
        Self { caps, store: store.map(Arc::new), last_error: Mutex::default() }
    }

    /// Tells the operator now if the store cannot be read.
    pub async fn check(&self) {
        let _ = self.status(None).await;
    }

    /// The sums, if they can be read, and whether `visitor` could begin a run.
    pub(crate) async fn status(&self, visitor: Option<Visitor>) -> (Option<SpendTotals>, Result<(), ApiError>) {
        match self.ask("look", visitor, self.caps.run_usd).await {
            Ok((_, reply)) => {
                let [today_usd, total_usd] = [reply.today, reply.total].map(|sum| sum as f64 / MILLIONTHS);
                (Some(SpendTotals { today_usd, total_usd }), reply.granted(false).map(drop))
            }
            Err(error) => (None, Err(error)),
        }
    }

    /// Counts a run, if the day and the total have room for all that it may cost. `None` has no visitor's caps.
    pub(crate) async fn admit(self: &Arc<Self>, visitor: Option<Visitor>) -> Result<Arc<dyn SharedBudget>, ApiError> {
        self.ask("admit", visitor, self.caps.run_usd).await?.1.granted(false)?;
        Ok(Arc::new(VisitorBudget { guard: self.clone(), visitor }))
    }

    async fn ask(&self, verb: &str, visitor: Option<Visitor>, usd: f64) -> Result<(&Arc<SpendStore>, Reply), ApiError> {
        let Caps { visitor_usd, day_usd, total_usd, visitor_runs, .. } = self.caps;
        let caps = [visitor_usd, day_usd, total_usd].map(|cap| (cap * MILLIONTHS).round() as i64);
        let result = match &self.store {
            None => Err("HOODWINK_REDIS_URL is not set".to_owned()),
            Some(store) => match store.ask(verb, visitor, millionths(usd), (&caps[..], visitor_runs)).await {
                Ok(reply) if reply.refusal == "unopened" => Err("Redis has no books, or has lost some of them. \
                    Open them with `hoodwink serve --open-books USD`, giving what has been spent so far"
                    .to_owned()),
                Ok(reply) => Ok((store, reply)),
                Err(error) => Err(format!("Redis: {error}")),
            },
        };
        let last_error = result.as_ref().err().cloned();
        let previous = std::mem::replace(&mut *lock(&self.last_error), last_error.clone());
        if previous != last_error {
            match last_error {
                Some(cause) => log(format!("Live runs are closed: {cause}.")),
                None => log("The spend guard works again."),
            }
        }
        result.map_err(|_| ApiError::closed("Live runs are closed, because the server cannot count its spending."))
    }
}

impl Reply {
    fn granted(self, is_for_a_call: bool) -> Result<Self, ApiError> {
        Err(match self.refusal.as_str() {
            "" => return Ok(self),
            "day" => ApiError::closed("Today's money for live runs is used up. A new day begins at 00:00 UTC."),
            "visitor" if is_for_a_call => ApiError::too_many("Your share of today's money does not cover this run."),
            "visitor" | "runs" => ApiError::too_many("Your share of today's live runs is used up."),
            _ => ApiError::closed("The money for live runs is used up."),
        })
    }
}

struct VisitorBudget {
    guard: Arc<SpendGuard>,
    visitor: Option<Visitor>,
}

struct Charge {
    store: Arc<SpendStore>,
    visitor: Option<Visitor>,
    amount: i64,
    /// The epoch and the day that were charged. No others are corrected.
    period: (String, i64),
}

#[async_trait]
impl SharedBudget for VisitorBudget {
    async fn charge(&self, usd: f64) -> Result<Box<dyn SharedCharge>, Fault> {
        let refused = |error: ApiError| Fault::halting(Halt::Budget, error.message);
        let (store, reply) = self.guard.ask("charge", self.visitor, usd).await.map_err(refused)?;
        let worst_case = format!(" The next model call may cost {}, which is more than is left.", dollars(usd));
        let granted = reply.granted(true).map_err(|error| ApiError { message: error.message + &worst_case, ..error });
        let Reply { epoch, day, .. } = granted.map_err(refused)?;
        Ok(Box::new(Charge {
            store: store.clone(),
            visitor: self.visitor,
            amount: millionths(usd),
            period: (epoch, day),
        }))
    }
}

#[async_trait]
impl SharedCharge for Charge {
    /// It is not tried again: a refund that arrived twice would lift the caps.
    async fn settle(self: Box<Self>, usd: f64) {
        if let Err(error) = self.store.ask("settle", self.visitor, millionths(usd) - self.amount, &self.period).await {
            log(format!("A call that cost ${usd:.6} stays charged at its worst case. Redis: {error}"));
        }
    }
}
