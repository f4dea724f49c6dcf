//! One budget over all models. Each request reserves its worst case before it leaves, and settles after.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use async_trait::async_trait;
use hoodwink_core::{Fault, Halt, Ledger};

use crate::queue::Queue;

pub(crate) struct Budget {
    total: f64,
    state: Queue<BudgetState>,
    ledger: Arc<dyn Ledger>,
    /// Tells its reservations in the ledger from those of earlier starts and other shards.
    id: String,
    pub shared_budget: Option<Arc<dyn SharedBudget>>,
}

/// Money that other runs draw on too, perhaps in other processes.
#[async_trait]
pub trait SharedBudget: Send + Sync {
    /// Charges a request's worst case before it leaves. A request that dies therefore stays charged in full.
    async fn charge(&self, usd: f64) -> Result<Box<dyn SharedCharge>, Fault>;
}

/// One request's charge against a [`SharedBudget`].
#[async_trait]
pub trait SharedCharge: Send + Sync {
    /// Corrects the charge to what the request really cost.
    async fn settle(self: Box<Self>, usd: f64);
}

#[derive(Default)]
struct BudgetState {
    spent: f64,
    reserved: f64,
    /// The part of `reserved` that is for batched requests, which the ledger holds under their batch.
    batched: f64,
    /// The part of `spent` that is for cancelled requests, which the ledger has no call for.
    cancelled: f64,
    in_flight: u32,
    /// The most that a bill has exceeded its worst case, as when a server ignores the cap. It is added to every
    /// reservation. `None` until the first bill, and requests go one at a time until then.
    overrun: Option<f64>,
}

impl BudgetState {
    fn unsettled(&self) -> f64 {
        self.cancelled + (self.reserved - self.batched).max(0.0)
    }
}

/// The most that a request can cost, as a function of its output cap.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CostBound {
    pub input_usd: f64,
    pub usd_per_output_token: f64,
    pub wanted_cap: u32,
    /// A reply that is any shorter is not worth paying for.
    pub min_cap: u32,
    pub is_batched: bool,
}

impl CostBound {
    fn at(&self, cap: u32) -> f64 {
        self.input_usd + f64::from(cap) * self.usd_per_output_token
    }
}

/// Charged in full when it is dropped unsettled, since a cancelled request may still be billed.
pub(crate) struct Reservation<'a> {
    budget: &'a Budget,
    pub cap: u32,
    pub worst_case: f64,
    held: f64,
    charge: f64,
    is_settled: bool,
    is_batched: bool,
    shared_charge: Option<Box<dyn SharedCharge>>,
}

impl Budget {
    pub fn new(total: f64, spent: f64, ledger: Arc<dyn Ledger>) -> Self {
        let id = format!("{}-{}", UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(), std::process::id());
        let state = Queue::new(BudgetState { spent, ..BudgetState::default() });
        Self { total, state, ledger, id, shared_budget: None }
    }

    /// `cost_bound` is asked again after a wait, since a reply may have shown that the price is higher.
    pub async fn reserve(&self, cost_bound: impl Fn() -> CostBound) -> Result<Reservation<'_>, Fault> {
        let admit = |state: &mut BudgetState| {
            let cost_bound = cost_bound();
            let overrun = state.overrun.unwrap_or_default();
            let free = self.total - state.spent - state.reserved - overrun;
            let fits = cost_bound.at(cost_bound.wanted_cap) <= free;
            if state.in_flight > 0 && (!fits || state.overrun.is_none()) {
                return None;
            }
            if cost_bound.at(cost_bound.min_cap) > free {
                let (left, needed) = ((self.total - state.spent).max(0.0), cost_bound.at(cost_bound.min_cap) + overrun);
                return Some(Err(
                    self.exhausted(&format!("${left:.4} is left, and the next call may cost ${needed:.4}"))
                ));
            }
            let cap = if fits {
                cost_bound.wanted_cap
            } else {
                ((free - cost_bound.input_usd) / cost_bound.usd_per_output_token) as u32
            };
            let worst_case = cost_bound.at(cap);
            let held = worst_case + overrun;
            if cost_bound.is_batched {
                state.batched += held;
            } else if let Err(fault) = self.ledger.record_unsettled(&self.id, state.unsettled() + held) {
                return Some(Err(fault));
            }
            state.reserved += held;
            state.in_flight += 1;
            Some(Ok(Reservation {
                budget: self,
                cap,
                worst_case,
                held,
                charge: 0.0,
                is_settled: false,
                is_batched: cost_bound.is_batched,
                shared_charge: None,
            }))
        };
        let log_wait = |state: &BudgetState| {
            tracing::info!(
                in_flight = state.in_flight,
                reserved_usd = state.reserved,
                left_usd = self.total - state.spent,
                "waiting for the budget"
            );
        };
        let mut reservation = self.state.wait(admit, log_wait).await?;
        if let Some(shared_budget) = &self.shared_budget {
            reservation.shared_charge = Some(shared_budget.charge(reservation.held).await?);
        }
        reservation.charge = reservation.worst_case;
        Ok(reservation)
    }

    /// Corrects what an earlier start of the run was taken to have spent.
    pub fn correct(&self, usd: f64) {
        self.state.change(|state| state.spent += usd);
    }

    pub fn exhausted(&self, detail: &str) -> Fault {
        Fault::halting(Halt::Budget, format!("the budget of ${} is used up: {detail}", self.total))
    }
}

impl Reservation<'_> {
    pub async fn settle(mut self, usd: f64) {
        (self.charge, self.is_settled) = (usd, true);
        if let Some(shared_charge) = self.shared_charge.take() {
            shared_charge.settle(usd).await;
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.state.change(|state| {
            state.in_flight -= 1;
            state.reserved = if state.in_flight == 0 { 0.0 } else { state.reserved - self.held };
            state.spent += self.charge;
            if self.is_batched {
                state.batched = (state.batched - self.held).min(state.reserved).max(0.0);
            } else {
                state.cancelled += if self.is_settled { 0.0 } else { self.charge };
                // If this fails, the ledger keeps a larger sum, and the next reservation reports the failure.
                _ = self.budget.ledger.record_unsettled(&self.budget.id, state.unsettled());
            }
            if self.charge > 0.0 {
                state.overrun = Some(state.overrun.unwrap_or_default().max(self.charge - self.worst_case));
            }
        });
    }
}
