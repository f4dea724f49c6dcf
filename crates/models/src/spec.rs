//! A model as the user describes it. It is stored with the run, so it holds no secret.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hoodwink_core::Usage;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::price::{Price, Pricing, Tier};
use crate::provider::{Provider, SIMULATED};
use crate::wire::CacheMark;

/// An entry under `models:` in `hoodwink.yaml`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModelSpec {
    /// `PROVIDER/NAME`.
    pub model: String,
    #[serde(alias = "base_url", skip_serializing_if = "Option::is_none")]
    pub base_url: Option<String>,
    /// The name of the variable that holds the key.
    #[serde(alias = "key_variable", skip_serializing_if = "Option::is_none")]
    pub key_variable: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Reasoning>,
    #[serde(alias = "max_output_tokens", skip_serializing_if = "Option::is_none")]
    pub max_output_tokens: Option<u32>,
    /// Merged into the body of every request.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub extra: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// How often a failed request is sent again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retries: Option<u32>,
    /// Seconds to wait for one reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
    /// The version of Anthropic's or Azure's API.
    #[serde(alias = "api_version", skip_serializing_if = "Option::is_none")]
    pub api_version: Option<String>,
    /// Sent with every request. `${NAME}` in a value stands for a variable.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
    /// In place of the environment's proxy. It may hold `${NAME}` too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proxy: Option<String>,
    /// Certificates to trust beside the system's, as PEM.
    #[serde(alias = "ca_file", skip_serializing_if = "Option::is_none")]
    pub ca_file: Option<PathBuf>,
    /// For Bedrock and Vertex.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    /// For Vertex.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// Whether a cloud's metadata server may be asked for this machine's credentials.
    #[serde(default, alias = "instance_identity", skip_serializing_if = "std::ops::Not::not")]
    pub instance_identity: bool,
}

impl ModelSpec {
    /// The model `PROVIDER/NAME`, with default settings.
    pub fn new(model: &str) -> Self {
        Self { model: model.to_owned(), ..Self::default() }
    }

    /// Whether it is one of the scripted `sim/` models.
    pub fn is_simulated(&self) -> bool {
        self.model.split_once('/').is_some_and(|(provider, _)| provider == SIMULATED)
    }

    /// Whether its provider has a batch API that we speak.
    pub fn has_batch_api(&self) -> bool {
        Provider::of(&self.model).is_ok_and(|(provider, _)| provider.has_batch_api)
    }

    /// The cost of so many uncached tokens, spread over many calls; `None` when the price is unknown.
    pub fn estimate_usd(&self, input_tokens: u64, output_tokens: u64) -> Option<f64> {
        self.estimate_usage_usd(Usage { input: input_tokens, output: output_tokens, ..Usage::default() }, false)
    }

    /// The same, for input of which a cache would read and write the parts that `usage` gives.
    pub fn estimate_usage_usd(&self, mut usage: Usage, is_batched: bool) -> Option<f64> {
        if self.is_simulated() {
            return Some(0.0);
        }
        let (provider, name) = Provider::of(&self.model).ok()?;
        let is_claude = provider.name == "anthropic" || name.contains("claude");
        if is_claude && CacheMark::of(self, false).is_none() {
            (usage.cache_read, usage.cache_write) = (0, 0);
        }
        // The catalog knows which other models charge for a write.
        if !is_claude && self.price.is_some_and(|price| price.cache_write.is_none()) {
            usage.cache_write = 0;
        }
        let tier = Tier::requested(&self.extra.clone().into(), is_batched && provider.has_batch_api);
        Pricing::new(self, provider, name).estimate(usage, tier)
    }
}

/// How much a model should think before it replies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Reasoning {
    Switch(bool),
    /// `low`, `high` and so on. Each model has its own set.
    Effort(String),
    Tokens(u32),
}

impl TryFrom<Value> for Reasoning {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        const EXPECTED: &str = "`reasoning` is on, off, an effort such as low or high, or a number of tokens";
        match value {
            Value::Bool(on) => Ok(Self::Switch(on)),
            Value::String(word) => Ok(match word.to_lowercase().as_str() {
                "on" | "yes" | "true" => Self::Switch(true),
                "off" | "no" | "false" | "none" => Self::Switch(false),
                effort => Self::Effort(effort.to_owned()),
            }),
            other => other.as_u64().and_then(|tokens| tokens.try_into().ok()).map(Self::Tokens).ok_or(EXPECTED),
        }
    }
}

impl From<Reasoning> for Value {
    fn from(reasoning: Reasoning) -> Self {
        match reasoning {
            Reasoning::Switch(on) => on.into(),
            Reasoning::Effort(effort) => effort.into(),
            Reasoning::Tokens(tokens) => tokens.into(),
        }
    }
}

/// What holds for all the models of a run.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ModelOptions {
    pub budget_usd: Option<f64>,
    /// What the run had paid before it was resumed.
    pub spent_usd: f64,
    pub share: bool,
    /// Whether models with a batch API are called through it.
    pub batch: bool,
    /// The most requests in flight to one model.
    pub concurrency: usize,
}
