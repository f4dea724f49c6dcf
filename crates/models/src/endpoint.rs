//! Every check that can be made before the first request.

use hoodwink_io::InputError;

use crate::provider::{Platform, Protocol, Provider};
use crate::route::{Route, parse_base_url, pin};
use crate::server::Server;
use crate::simulated::Simulated;
use crate::{Keys, ModelOptions, ModelSpec};

/// A model that is ready to be opened.
pub struct Endpoint {
    spec: ModelSpec,
    pub(crate) target: Target,
}

pub(crate) enum Target {
    Simulated(Simulated),
    Server {
        server: Box<Server>,
        /// The same server on Responses, where we have chosen Chat Completions for it and the user has not.
        fallback: Option<Box<Server>>,
    },
}

impl Endpoint {
    /// Checks `spec`, and finds its URL and key. No request is made.
    pub fn resolve(spec: &ModelSpec, keys: &Keys, options: &ModelOptions) -> Result<Self, InputError> {
        let mut spec = spec.clone();
        if spec.is_simulated() {
            spec.base_url.as_deref().map(parse_base_url).transpose()?;
            return Ok(Self { target: Target::Simulated(Simulated::named(&spec.model)?), spec });
        }
        let model = spec.model.clone();
        let (provider, name) = Provider::of(&model)?;
        let mut servers = || {
            pin(&mut spec, provider, keys)?;
            let open = |protocol| {
                let route = Route::of(&spec, provider, name, protocol)?;
                Server::new(&spec, provider, name, route, keys, options).map(Box::new)
            };
            let server = open(None)?;
            let may_switch = provider.protocol.is_none()
                && provider.platform != Platform::Bedrock
                && server.protocol == Protocol::Chat;
            // Some settings, such as a number of reasoning tokens, have no form on Responses.
            let fallback = may_switch.then(|| open(Some(Protocol::Responses)).ok()).flatten();
            Ok(Target::Server { server, fallback })
        };
        let target = servers().map_err(|mut error: InputError| {
            error.message = format!("{model}: {}", error.message);
            error
        })?;
        Ok(Self { spec, target })
    }

    /// Checks `spec` for an estimate, which needs no key. Gives the same settings as [`Self::spec`].
    pub fn check(spec: &ModelSpec, keys: &Keys) -> Result<ModelSpec, InputError> {
        let provider = Provider::of(&spec.model).map_or(&[][..], |(provider, _)| provider.key_variables);
        let mut keys = keys.clone();
        let variables = provider.iter().copied().chain(spec.key_variable.as_deref());
        let unset: Vec<_> = variables.filter(|name| !keys.get(name).is_ok_and(|key| key.is_some())).collect();
        keys.extend(unset.into_iter().map(|name| (name.to_owned(), "-".to_owned())));
        Ok(Self::resolve(spec, &keys, &ModelOptions::default())?.spec)
    }

    /// The settings to store: they name the base URL even when it came from the environment, so that a resumed
    /// run cannot reach another server.
    pub fn spec(&self) -> &ModelSpec {
        &self.spec
    }

    /// Where requests go; `None` for a simulated model.
    pub fn url(&self) -> Option<&str> {
        match &self.target {
            Target::Simulated(_) => None,
            Target::Server { server, .. } => Some(server.http.url.as_str()),
        }
    }
}
