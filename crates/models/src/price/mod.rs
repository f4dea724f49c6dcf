//! What tokens cost: the user's price, or else the catalog's.

mod recent;
mod tier;

use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use genai_prices::{Calculator, PriceRequest, UsageKey};
use hoodwink_core::Usage;
use hoodwink_io::InputError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::tier::Tier;
use crate::ModelSpec;
use crate::provider::{Platform, Provider};

/// What a write to the cache costs for some minutes and for an hour, as multiples of the price of input.
const WRITE: f64 = 1.25;
const WRITE_FOR_AN_HOUR: f64 = 2.0;
/// What Bedrock and Vertex charge for Claude in a fixed region, as a multiple of their global price.
const REGIONAL: f64 = 1.1;

/// Dollars per million tokens, in the standard tier.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// The input price when absent.
    #[serde(alias = "cache_read", skip_serializing_if = "Option::is_none")]
    pub cache_read: Option<f64>,
    /// 1.25 times the input price when absent.
    #[serde(alias = "cache_write", skip_serializing_if = "Option::is_none")]
    pub cache_write: Option<f64>,
}

impl Price {
    pub(crate) fn is_valid(&self) -> bool {
        let rates = [Some(self.input), Some(self.output), self.cache_read, self.cache_write];
        rates.into_iter().flatten().all(|rate| rate.is_finite() && rate >= 0.0)
    }

    fn of(&self, Tokens { usage, hour_writes }: &Tokens) -> f64 {
        let write = self.cache_write.unwrap_or(self.input * WRITE);
        let uncached = usage.input.saturating_sub(usage.cache_read).saturating_sub(usage.cache_write);
        (uncached as f64 * self.input
            + usage.cache_read as f64 * self.cache_read.unwrap_or(self.input)
            + usage.cache_write as f64 * write
            + *hour_writes as f64 * (self.input * WRITE_FOR_AN_HOUR - write).max(0.0)
            + usage.output as f64 * self.output)
            / 1e6
    }
}

impl FromStr for Price {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let rate = |text: &str| text.trim().trim_start_matches('$').parse().ok();
        text.split_once(',')
            .and_then(|(input, output)| Some(Self { input: rate(input)?, output: rate(output)?, ..Self::default() }))
            .filter(Self::is_valid)
            .ok_or_else(|| InputError::new("a price is INPUT,OUTPUT in dollars per million tokens, such as 2.5,10"))
    }
}

struct Tokens {
    usage: Usage,
    /// The part of the writes to the cache that is kept for an hour.
    hour_writes: u64,
}

pub(crate) struct Pricing {
    own: Option<Price>,
    name: String,
    base_url: Option<String>,
    default_catalog_id: Option<&'static str>,
    /// Found on first use, because decoding the catalog takes a while.
    catalog_provider: OnceLock<Option<&'static str>>,
    is_regional_vertex: bool,
    caches_for_an_hour: bool,
    /// An account can be set to serve a dearer tier than a request names.
    dearest_served: Mutex<Tier>,
}

impl Pricing {
    pub fn new(spec: &ModelSpec, provider: &Provider, name: &str) -> Self {
        Self {
            own: spec.price,
            name: name.to_owned(),
            base_url: spec.base_url.clone().filter(|_| provider.platform == Platform::Plain),
            default_catalog_id: provider.catalog_id,
            catalog_provider: OnceLock::new(),
            is_regional_vertex: provider.platform == Platform::Vertex
                && spec.region.as_deref().is_some_and(|region| region != "global"),
            caches_for_an_hour: spec.extra.get("cache_control").is_some_and(|control| control["ttl"] == "1h"),
            dearest_served: Mutex::new(Tier::Standard),
        }
    }

    /// The cost of a `response` of `served_model`, to a request for the tier `requested`.
    pub fn cost(&self, served_model: &str, usage: Usage, response: &Value, requested: Tier) -> Option<f64> {
        let tier = Tier::served(response, requested);
        self.note_served(tier);
        let hour_writes = response["usage"]["cache_creation"]["ephemeral_1h_input_tokens"].as_u64();
        let tokens = Tokens {
            hour_writes: hour_writes.map_or(self.hour_writes(usage), |writes| writes.min(usage.cache_write)),
            usage,
        };
        // A cloud's name for a model also says where it runs, which the response leaves out.
        let mut names = [served_model, &self.name];
        if self.name.contains(&format!(".{served_model}")) {
            names.reverse();
        }
        names.into_iter().find_map(|model| self.of(model, &tokens, tier))
    }

    /// The most that one call can cost. Writing to the cache may cost more than plain input.
    pub fn worst_case(&self, input: u64, output: u64, requested: Tier) -> Option<f64> {
        let tier = if requested == Tier::Batch { requested } else { self.note_served(requested) };
        let usage = Usage { input, output, ..Usage::default() };
        let written = Usage { cache_write: input, ..usage };
        let [plain, written] = [usage, written].map(|usage| Tokens { usage, hour_writes: self.hour_writes(usage) });
        Some(self.of(&self.name, &plain, tier)?.max(self.of(&self.name, &written, tier)?))
    }

    pub fn is_known(&self) -> bool {
        self.worst_case(1, 1, Tier::Standard).is_some()
    }

    /// The cost of `usage`, spread over short calls: a run's total would fall into the tier for very long prompts.
    pub fn estimate(&self, usage: Usage, tier: Tier) -> Option<f64> {
        const SHORT: u64 = 1000;
        let input = Usage { input: SHORT, ..Usage::default() };
        let parts = [
            (usage.input.saturating_sub(usage.cache_read + usage.cache_write), input),
            (usage.cache_read, Usage { cache_read: SHORT, ..input }),
            (usage.cache_write, Usage { cache_write: SHORT, ..input }),
            (usage.output, Usage { output: SHORT, ..Usage::default() }),
        ];
        let cost = |(tokens, usage): (u64, Usage)| {
            let short = self.of(&self.name, &Tokens { usage, hour_writes: self.hour_writes(usage) }, tier)?;
            Some(short * tokens as f64 / SHORT as f64)
        };
        parts.into_iter().map(cost).sum()
    }

    /// Returns the dearest tier so far.
    fn note_served(&self, tier: Tier) -> Tier {
        let mut dearest = self.dearest_served.lock().unwrap_or_else(PoisonError::into_inner);
        *dearest = tier.max(*dearest);
        *dearest
    }

    fn hour_writes(&self, usage: Usage) -> u64 {
        if self.caches_for_an_hour { usage.cache_write } else { 0 }
    }

    fn of(&self, model: &str, tokens: &Tokens, tier: Tier) -> Option<f64> {
        if let Some(price) = self.own {
            return Some(price.of(tokens) * tier.usual_multiple());
        }
        let seller = self.seller()?;
        let vertex = if self.is_regional_vertex && model.contains("claude") { REGIONAL } else { 1.0 };
        if let Some(price) = recent::price(model) {
            let bedrock = if seller == "aws" && !model.starts_with("global.") { REGIONAL } else { 1.0 };
            return Some(price.of(tokens) * tier.usual_multiple() * vertex * bedrock);
        }
        let standard = catalog_cost(seller, model, tokens, None)?;
        // The catalog gives the standard price for a tier that it does not list.
        let listed = tier.in_catalog().and_then(|tier| catalog_cost(seller, model, tokens, Some(tier)));
        Some(listed.filter(|usd| *usd != standard).unwrap_or(standard * tier.usual_multiple()) * vertex)
    }

    fn seller(&self) -> Option<&'static str> {
        *self.catalog_provider.get_or_init(|| {
            let at_url = |url| Calculator::bundled().find_provider(None, Some(url)).ok().flatten();
            self.base_url.as_deref().and_then(at_url).map(|seller| seller.id()).or(self.default_catalog_id)
        })
    }
}

fn catalog_cost(
    seller: &str,
    model: &str,
    Tokens { usage, hour_writes }: &Tokens,
    tier: Option<(&str, &str)>,
) -> Option<f64> {
    let mut tokens = genai_prices::Usage::from([
        (UsageKey::INPUT_TOKENS, usage.input as f64),
        (UsageKey::CACHE_READ_TOKENS, usage.cache_read as f64),
        (UsageKey::CACHE_WRITE_TOKENS, usage.cache_write as f64),
        (UsageKey::OUTPUT_TOKENS, usage.output as f64),
    ]);
    if *hour_writes > 0 {
        tokens.insert(UsageKey::CACHE_WRITE_1H_TOKENS, *hour_writes as f64);
    }
    let mut request = PriceRequest::new(model, &tokens).with_provider_id(seller);
    if let Some((key, value)) = tier {
        request = request.with_price_context(key, value);
    }
    let total = genai_prices::calculate(&request).ok()?.total_price;
    // The catalog also lists models that it has no token price for.
    (total > 0.0 || model.ends_with(":free")).then_some(total)
}
