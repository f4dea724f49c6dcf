//! Chooses the model that a request goes on to.

use std::sync::Arc;

use hoodwink_core::{Fault, Halt, Model};
use hoodwink_models::{Inbound, ModelSpec};

/// A model to which an external agent's requests are passed on.
#[derive(Clone)]
pub struct Upstream {
    pub spec: ModelSpec,
    pub model: Arc<dyn Model>,
}

/// Opens a model under the run's budget.
pub type OpenModel = Arc<dyn Fn(&ModelSpec) -> Result<Arc<dyn Model>, String> + Send + Sync>;

/// The way to the models that an agent names itself.
#[derive(Clone)]
pub struct Providers {
    pub open: OpenModel,
    /// Their settings, apart from the name.
    pub template: ModelSpec,
    pub has_budget: bool,
}

impl Providers {
    /// The model that `inbound` was written for.
    pub(super) fn named_in(&self, inbound: &Inbound) -> Result<Upstream, Fault> {
        self.open(ModelSpec { model: format!("{}/{}", inbound.provider(), inbound.model()), ..self.template.clone() })
    }

    /// A provider's server, for requests that are no model calls.
    pub(super) fn server_of(&self, provider: &str) -> Result<Upstream, Fault> {
        let price = "0,0".parse().ok();
        self.open(ModelSpec { model: format!("{provider}/none"), price, ..self.template.clone() })
    }

    /// The model under test, as near to what `inbound` asks for as its settings allow.
    pub(super) fn adapted(&self, under_test: &Upstream, inbound: &Inbound) -> Result<Upstream, Fault> {
        if under_test.model.protocol().is_none_or(|protocol| protocol == inbound.protocol()) {
            return Ok(under_test.clone());
        }
        let mut spec = under_test.spec.clone();
        match spec.model.strip_prefix("openai/") {
            // OpenAI's own server speaks both of its protocols.
            Some(name) if spec.base_url.is_none() && inbound.protocol() == "chat" => {
                spec.model = format!("openai-chat/{name}");
            }
            _ => {
                let (temperature, reasoning) = inbound.sampling();
                (spec.temperature, spec.reasoning) = (spec.temperature.or(temperature), spec.reasoning.or(reasoning));
            }
        }
        if spec == under_test.spec { Ok(under_test.clone()) } else { self.open(spec) }
    }

    fn open(&self, spec: ModelSpec) -> Result<Upstream, Fault> {
        let unreachable = |why| Fault::halting(Halt::Account, format!("the agent's model cannot be used: {why}"));
        Ok(Upstream { model: (self.open)(&spec).map_err(unreachable)?, spec })
    }
}
