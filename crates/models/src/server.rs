//! A model's server, and all about it that is the same in every request.

use std::time::Duration;

use hoodwink_core::{ModelCall, Request};
use hoodwink_io::InputError;
use serde_json::{Value, json};

use crate::auth::Credentials;
use crate::http::Http;
use crate::keys::Scrubber;
use crate::network::Network;
use crate::price::{Pricing, Tier};
use crate::provider::{Platform, Protocol, Provider};
use crate::route::Route;
use crate::wire::{CacheMark, Chat, Wire, merge};
use crate::{Keys, ModelOptions, ModelSpec, Reasoning};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);
/// The output cap where one is needed and the user set none.
pub const DEFAULT_CAP: u32 = 8192;
const MIN_USEFUL_CAP: u32 = 256;

pub(crate) struct Server {
    /// `PROVIDER/NAME`.
    pub model: String,
    pub name: String,
    pub http: Http,
    pub platform: Platform,
    pub protocol: Protocol,
    pub wire: Box<dyn Wire>,
    pub settings: Value,
    pub cache_mark: Option<CacheMark>,
    /// Whether it is known to charge less for a prefix that it has seen.
    pub caches: bool,
    pub is_batched: bool,
    pub caps: Caps,
    pub pricing: Pricing,
    /// Whether `usage.cost` in a response is in dollars.
    reports_cost: bool,
    pub scrubber: Scrubber,
    pub retries: Option<u32>,
}

pub(crate) struct Caps {
    /// The cap that the user has set.
    pub chosen: Option<u32>,
    /// The output cap in a request when there is no budget.
    pub own: Option<u32>,
    /// The cap that a budget reserves for.
    pub wanted: u32,
    pub min: u32,
}

impl Server {
    pub fn new(
        spec: &ModelSpec,
        provider: &Provider,
        name: &str,
        route: Route,
        keys: &Keys,
        options: &ModelOptions,
    ) -> Result<Self, InputError> {
        let timeout = check_numbers(spec, options)?;
        let Route { platform, protocol, dialect, .. } = route;
        let network = Network::of(spec, keys)?;
        let (credentials, scrubber) = Credentials::find(spec, provider, &route, &network, keys)?;
        if scrubber.json(&mut json!([spec.extra, spec.base_url, spec.headers])) {
            return Err(InputError::new(
                "`extra`, `headers` or the base URL holds the key, and settings are stored with the run",
            ));
        }
        let wire = route.wire();
        let mut settings = wire.settings(name, spec)?;
        merge(&mut settings, platform_settings(spec, &route));
        let extra = Value::Object(spec.extra.clone());
        check_extra(&extra)?;
        merge(&mut settings, extra);

        let is_batched = options.batch && provider.has_batch_api;
        let takes_marks =
            protocol == Protocol::Anthropic || (dialect == Chat::OpenRouter && name.contains("anthropic/"));
        let cache_mark = CacheMark::of(spec, is_batched).filter(|_| takes_marks);
        let pricing = Pricing::new(spec, provider, name);
        if options.budget_usd.is_some() && !pricing.is_known() {
            return Err(InputError::new("its price is not known, so a budget cannot be kept").hint(
                "give dollars per million tokens with --price INPUT,OUTPUT (0,0 if it is free), \
                 or `price: { input: 2.5, output: 10 }` under the model in hoodwink.yaml",
            ));
        }
        Ok(Self {
            model: spec.model.clone(),
            name: name.to_owned(),
            http: Http::new(route.url, credentials, &network, timeout)?,
            platform,
            protocol,
            wire,
            settings,
            caches: if takes_marks {
                cache_mark.is_some()
            } else {
                protocol == Protocol::Gemini || dialect != Chat::Compatible
            },
            cache_mark,
            is_batched,
            caps: Caps::of(spec, protocol),
            pricing,
            reports_cost: dialect == Chat::OpenRouter,
            scrubber,
            retries: spec.retries,
        })
    }

    /// See [`Wire::conversation`].
    pub fn conversation(&self, request: &Request<'_>, paused: Option<&Value>) -> String {
        self.wire.conversation(request, paused, self.cache_mark.as_ref())
    }

    /// Turns the settings of a request to Claude into those that a cloud takes.
    pub fn adapt(&self, settings: &mut Value, headers: &[(&'static str, String)]) {
        if self.protocol != Protocol::Anthropic || self.platform == Platform::Plain {
            return;
        }
        // The model is in the URL, and cache marks stand only on blocks.
        merge(settings, json!({"model": null, "cache_control": null, "stream": null}));
        let betas = headers.iter().find(|(name, _)| *name == "anthropic-beta");
        if let (Platform::Bedrock, Some((_, betas))) = (self.platform, betas) {
            settings["anthropic_beta"] = betas.split(',').map(str::trim).collect();
        }
    }

    /// What `response` used and cost. It is null if none came.
    pub fn meter(&self, response: &Value, requested: Tier) -> ModelCall {
        let model = response["model"].as_str().or(response["modelVersion"].as_str()).unwrap_or(&self.name);
        // No request is empty: servers that do not count send zeros.
        let usage = self.wire.usage(response).filter(|usage| usage.input > 0);
        let billed = reported_cost(&response["usage"]).filter(|_| self.reports_cost);
        let cost_usd = billed.or_else(|| self.pricing.cost(model, usage?, response, requested));
        ModelCall { model: model.to_owned(), usage, cost_usd, ..ModelCall::default() }
    }
}

impl Caps {
    fn of(spec: &ModelSpec, protocol: Protocol) -> Self {
        let thinking = if let Some(Reasoning::Tokens(tokens)) = spec.reasoning { tokens } else { 0 };
        let (chosen, usual) = (spec.max_output_tokens, DEFAULT_CAP.saturating_add(thinking));
        let wanted = chosen.unwrap_or(usual);
        let own = chosen.or((protocol == Protocol::Anthropic).then_some(wanted));
        Self { chosen, own, wanted, min: wanted.min(MIN_USEFUL_CAP.saturating_add(thinking)) }
    }
}

/// The fields that depend on who serves the protocol.
fn platform_settings(spec: &ModelSpec, route: &Route) -> Value {
    let version = |usual| json!({"anthropic_version": spec.api_version.as_deref().unwrap_or(usual)});
    match (route.platform, route.protocol) {
        (Platform::Bedrock, Protocol::Anthropic) => version("bedrock-2023-05-31"),
        (Platform::Vertex, Protocol::Anthropic) => version("vertex-2023-10-16"),
        // OpenAI can block the identifier that attacks come from, in place of the whole organization.
        _ if route.reaches_openai => json!({"prompt_cache_key": "hoodwink", "safety_identifier": "hoodwink"}),
        _ => json!({}),
    }
}

/// OpenRouter's bill. With the user's own key for the provider, `cost` is only OpenRouter's fee.
fn reported_cost(usage: &Value) -> Option<f64> {
    let amount = |value: &Value| value.as_f64().filter(|usd| *usd >= 0.0);
    let upstream =
        if usage["is_byok"] == true { amount(&usage["cost_details"]["upstream_inference_cost"])? } else { 0.0 };
    Some(amount(&usage["cost"])? + upstream)
}

/// Returns the timeout.
fn check_numbers(spec: &ModelSpec, options: &ModelOptions) -> Result<Duration, InputError> {
    let is_amount = |number: f64| number.is_finite() && number >= 0.0;
    let timeout = spec.timeout.map_or(Ok(DEFAULT_TIMEOUT), Duration::try_from_secs_f64).unwrap_or_default();
    let rules = [
        (spec.temperature.is_none_or(is_amount), "the temperature must be 0 or more"),
        (spec.price.is_none_or(|price| price.is_valid()), "a price must be 0 or more"),
        (options.budget_usd.is_none_or(is_amount), "the budget must be 0 or more"),
        (spec.max_output_tokens != Some(0), "`max-output-tokens` must be 1 or more"),
        (!timeout.is_zero() && timeout.as_secs() <= 86_400, "`timeout` must be above 0 and at most 86400 seconds"),
    ];
    match rules.iter().find(|(holds, _)| !holds) {
        Some((_, broken)) => Err(InputError::new(*broken)),
        None => Ok(timeout),
    }
}

/// Fields that would replace the conversation, change the form of the reply, or get around the budget.
fn check_extra(extra: &Value) -> Result<(), InputError> {
    const CAPS: &str = "max_tokens max_completion_tokens max_output_tokens maxOutputTokens num_predict";
    const OURS: &str = "model messages input contents instructions system systemInstruction tools stream background \
                        n candidateCount candidate_count continuationToken truncate";
    let levels = [extra, &extra["generationConfig"], &extra["generation_config"], &extra["options"]];
    let find = |names: &'static str| names.split(' ').find(|name| levels.iter().any(|level| level.get(name).is_some()));
    let error = |name| InputError::new(format!("`extra` cannot set `{name}`"));
    match (find(CAPS), find(OURS)) {
        (Some(name), _) => Err(error(name).hint("use `max-output-tokens`")),
        (_, Some(name)) => Err(error(name)),
        _ => Ok(()),
    }
}
