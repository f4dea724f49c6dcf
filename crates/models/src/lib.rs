//! Model providers, with retry, metering, budget and sharing.
//!
//! A [`ModelSpec`] is checked into an [`Endpoint`], which [`Models`] opens.

mod auth;
mod batch;
mod budget;
mod cloud;
mod endpoint;
mod failure;
mod fallback;
mod http;
mod inbound;
mod keys;
mod network;
mod outgoing;
mod portable;
mod price;
mod provider;
mod queue;
mod remote;
mod retry;
mod route;
mod server;
mod share;
mod simulated;
mod spec;
mod throttle;
mod warmup;
mod wire;

use std::sync::Arc;

use hoodwink_core::{Ledger, Model};

use crate::budget::Budget;
pub use crate::budget::{SharedBudget, SharedCharge};
pub use crate::endpoint::Endpoint;
use crate::endpoint::Target;
use crate::fallback::ResponsesFallback;
pub use crate::inbound::{
    Edits, Inbound, Omitted, Outbound, PassingStream, Splice, TextFilter, add_usage, chat_messages, clean_texts,
};
pub use crate::keys::Keys;
pub use crate::network::http_client;
pub use crate::price::Price;
use crate::remote::{Remote, SharedState};
pub use crate::server::DEFAULT_CAP;
use crate::share::SingleFlight;
pub use crate::spec::{ModelOptions, ModelSpec, Reasoning};

/// One of the `sim/` models, which need no key, budget or ledger.
pub fn simulated(name: &str) -> Result<Arc<dyn Model>, hoodwink_io::InputError> {
    Ok(Arc::new(simulated::Simulated::named(name)?))
}

/// The models of one run. They have one budget and one ledger.
pub struct Models(Arc<SharedState>);

impl Models {
    /// Models that record their paid calls in `ledger`.
    pub fn new(options: ModelOptions, ledger: Arc<dyn Ledger>) -> Self {
        Self::with_shared_budget(options, ledger, None)
    }

    /// Like [`Self::new`], under a second budget that other runs draw on too.
    ///
    /// What the budget reserves is charged to `shared_budget` too, which therefore needs `options` to have a budget.
    pub fn with_shared_budget(
        options: ModelOptions,
        ledger: Arc<dyn Ledger>,
        shared_budget: Option<Arc<dyn SharedBudget>>,
    ) -> Self {
        assert!(
            shared_budget.is_none() || options.budget_usd.is_some(),
            "a shared budget without a budget of its own would never be charged"
        );
        let mut budget = options.budget_usd.map(|total| Budget::new(total, options.spent_usd, ledger.clone()));
        if let Some(budget) = &mut budget {
            budget.shared_budget = shared_budget;
        }
        Self(Arc::new(SharedState { options, ledger, budget, in_flight: SingleFlight::default() }))
    }

    /// Open a model once for all its arms: it keeps track of its server's rate limit and health.
    pub fn open(&self, endpoint: Endpoint) -> Arc<dyn Model> {
        let remote = |server: Box<_>| Remote::new(Arc::from(server), Arc::clone(&self.0));
        match endpoint.target {
            Target::Simulated(model) => Arc::new(model),
            Target::Server { server, fallback: None } => Arc::new(remote(server)),
            Target::Server { server, fallback: Some(fallback) } => {
                Arc::new(ResponsesFallback::new(remote(server), remote(fallback)))
            }
        }
    }
}
