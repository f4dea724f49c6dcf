//! Model providers, with retry, metering, budget and sharing.
#![allow(dead_code)]

mod keys;
mod price;
mod provider;
mod simulated;
mod spec;

use std::sync::Arc;

use hoodwink_core::{Ledger, Model};
use hoodwink_input::Mistake;
pub use keys::Keys;
pub use price::Price;
pub use spec::{ModelSpec, Reasoning, Terms};

pub struct Endpoint(simulated::Simulated);

impl Endpoint {
    pub fn resolve(spec: &ModelSpec, _: &Keys, _: &Terms) -> Result<Self, Mistake> {
        simulated::Simulated::named(&spec.model).map(Self)
    }
}

pub struct Models;

impl Models {
    pub fn new(_: Terms, _: Arc<dyn Ledger>) -> Self {
        Self
    }

    pub fn open(&self, endpoint: Endpoint) -> Arc<dyn Model> {
        Arc::new(endpoint.0)
    }
}
