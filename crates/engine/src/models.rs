//! A run's models, in all roles.

use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::{Batch, Fault, Ledger, Model, ModelCall, Reply};
use hoodwink_io::Result;
use hoodwink_models::{Endpoint, Keys, ModelOptions, ModelSpec, Models, SharedBudget};
use hoodwink_results::store::Store;

use crate::{Event, Observer};

/// They have one budget, and each is opened once, since it tracks its server's rate limit.
#[derive(Clone)]
pub struct OpenModels(Arc<Opener>);

struct Opener {
    models: Models,
    terms: ModelOptions,
    keys: Keys,
    opened: Mutex<Vec<(ModelSpec, Arc<dyn Model>)>>,
}

impl OpenModels {
    /// Their calls go into `store`, and what it holds already counts against the budget.
    pub fn new(terms: ModelOptions, store: &Arc<Store>, observer: &Observer) -> Result<Self> {
        Self::with_shared_budget(terms, store, observer, None)
    }

    pub(crate) fn with_shared_budget(
        terms: ModelOptions,
        store: &Arc<Store>,
        observer: &Observer,
        shared_budget: Option<Arc<dyn SharedBudget>>,
    ) -> Result<Self> {
        let terms = ModelOptions { spent_usd: store.spending()?.usd + store.unsettled_usd()?, ..terms };
        let ledger = Arc::new(ObservedLedger { store: store.clone(), observer: observer.clone() });
        let models = Models::with_shared_budget(terms, ledger, shared_budget);
        Ok(Self(Arc::new(Opener { models, terms, keys: Keys::load()?, opened: Mutex::default() })))
    }

    /// The model that `spec` describes.
    pub fn open(&self, spec: &ModelSpec) -> Result<Arc<dyn Model>> {
        let Opener { models, terms, keys, opened } = &*self.0;
        let mut opened = opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, model)) = opened.iter().find(|(known, _)| known == spec) {
            return Ok(model.clone());
        }
        let model = models.open(Endpoint::resolve(spec, keys, terms)?);
        opened.push((spec.clone(), model.clone()));
        Ok(model)
    }

    /// As [`OpenModels::open`], for a role that may be empty.
    pub fn open_optional(&self, spec: Option<&ModelSpec>) -> Result<Option<Arc<dyn Model>>> {
        spec.map(|spec| self.open(spec)).transpose()
    }
}

struct ObservedLedger {
    store: Arc<Store>,
    observer: Observer,
}

impl Ledger for ObservedLedger {
    fn record(&self, call: &ModelCall, reply: Option<&Reply>) -> Result<(), Fault> {
        self.observer.emit_detail(|| Event::Paid(Box::new(call.clone())));
        self.store.record(call, reply)
    }

    fn shared_reply(&self, share_key: &str) -> Result<Option<Reply>, Fault> {
        self.store.shared_reply(share_key)
    }

    fn record_unsettled(&self, budget_id: &str, usd: f64) -> Result<(), Fault> {
        self.store.record_unsettled(budget_id, usd)
    }

    fn record_batch(&self, label: &str, batch: Option<&Batch>) -> Result<(), Fault> {
        self.store.record_batch(label, batch)?;
        if let Some(Batch { id: Some(id), requests, .. }) = batch {
            let count = requests.len();
            self.observer.notice(format!(
                "Waiting for {count} replies in {id}. A stopped run collects them when it is resumed."
            ));
        }
        Ok(())
    }

    fn open_batches(&self) -> Result<Vec<Batch>, Fault> {
        self.store.open_batches()
    }

    fn note_retry(&self, wait: std::time::Duration, is_rate_limited: bool) {
        self.observer.emit_detail(|| Event::Retrying { wait, is_rate_limited });
    }
}
