//! Which credentials a server gets, and in which headers.

use hoodwink_io::InputError;
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};

use crate::cloud::CloudSigner;
use crate::keys::{Scrubber, names_a_key};
use crate::network::Network;
use crate::provider::{Platform, Protocol, Provider};
use crate::route::Route;
use crate::wire::Anthropic;
use crate::{Keys, ModelSpec};

/// All that a request proves itself with.
#[derive(Default)]
pub(crate) struct Credentials {
    pub headers: HeaderMap,
    /// For a cloud, when there is no key.
    pub signer: Option<CloudSigner>,
    /// The variable of a key that is set, and is not sent because the connection is not private.
    pub withheld: Option<String>,
}

impl Credentials {
    /// With the scrubber of the keys among them.
    pub fn find(
        spec: &ModelSpec,
        provider: &Provider,
        route: &Route,
        network: &Network,
        keys: &Keys,
    ) -> Result<(Self, Scrubber), InputError> {
        let json = HeaderValue::from_static("application/json");
        let headers = HeaderMap::from_iter([(CONTENT_TYPE, json.clone()), (ACCEPT, json)]);
        let mut found = Self { headers, ..Self::default() };
        let mut secrets = Vec::new();
        let is_cloud = matches!(route.platform, Platform::Azure | Platform::Bedrock | Platform::Vertex);
        let has_own_key = spec
            .headers
            .keys()
            .any(|name| ["authorization", "api-key", "x-api-key", "x-goog-api-key"].contains(&&*name.to_lowercase()));
        let may_send = spec.key_variable.is_some() || network.is_private(&route.url);
        match find_key(spec, provider, keys, route.is_default_host && !is_cloud && !has_own_key)? {
            _ if has_own_key && spec.key_variable.is_none() => {}
            Some((variable, key)) if may_send => {
                let (header, scheme) = key_header(route, variable);
                found.set(header, variable, &format!("{scheme}{key}"))?;
                secrets.push(key);
            }
            Some((variable, key)) => {
                found.withheld = Some(variable.to_owned());
                secrets.push(key);
            }
            None if is_cloud && may_send => found.signer = Some(CloudSigner::new(route.platform, spec, network, keys)?),
            None if is_cloud => {
                return Err(InputError::new("a cloud's credentials do not go over plain HTTP").hint("use https"));
            }
            None => {}
        }
        found.set_account_headers(spec, route, keys)?;
        for (name, written) in &spec.headers {
            let mut used = Vec::new();
            let value = keys.expand(written, &mut used)?;
            if names_a_key(name) && used.is_empty() {
                return Err(InputError::new(format!(
                    "the header {name} seems to hold a key, and settings are stored with the run"
                ))
                .hint("put it in a variable, and write ${NAME} in its place"));
            }
            found.set(name, &format!("the header {name}"), &value)?;
            secrets.extend(used.into_iter().filter(|_| names_a_key(name) || names_a_key(written)));
        }
        Ok((found, Scrubber::new(secrets)))
    }

    fn set_account_headers(&mut self, spec: &ModelSpec, route: &Route, keys: &Keys) -> Result<(), InputError> {
        match (route.platform, route.protocol, spec.api_version.as_deref()) {
            (Platform::Plain, Protocol::Anthropic, version) => {
                self.set("anthropic-version", "`api-version`", version.unwrap_or(Anthropic::VERSION))?;
            }
            (Platform::Azure, ..) | (_, Protocol::Anthropic, _) | (.., None) => {}
            _ => return Err(InputError::new("`api-version` is for Claude and Azure alone")),
        }
        if route.url.host_str().is_some_and(|host| host.ends_with(".openai.com")) {
            for (header, variable) in
                [("openai-organization", "OPENAI_ORG_ID"), ("openai-project", "OPENAI_PROJECT_ID")]
            {
                if let Some(value) = keys.get(variable)? {
                    self.set(header, variable, value)?;
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, header: &str, origin: &str, value: &str) -> Result<(), InputError> {
        let name =
            HeaderName::try_from(header).map_err(|_| InputError::new("a name under `headers` is not a header's"))?;
        let mut value = HeaderValue::from_str(value).ok().filter(|_| value.is_ascii()).ok_or_else(|| {
            InputError::new(format!("{origin} holds a line break or another character that a header cannot carry"))
        })?;
        value.set_sensitive(true);
        self.headers.insert(name, value);
        Ok(())
    }
}

/// The variable and its value.
fn find_key<'a>(
    spec: &'a ModelSpec,
    provider: &Provider,
    keys: &'a Keys,
    is_needed: bool,
) -> Result<Option<(&'a str, &'a str)>, InputError> {
    let chosen = spec.key_variable.as_deref();
    // Anything else may well be the key itself, and must not be printed.
    let is_name = |name: &str| {
        let is_one_case = name == name.to_uppercase() || !name.contains(|c: char| c.is_ascii_digit());
        !name.is_empty() && is_one_case && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if chosen.is_some_and(|name| !is_name(name)) {
        return Err(InputError::new("`key-variable` is not the name of a variable")
            .hint("give a name such as MY_API_KEY, and put the key in the environment or in .env"));
    }
    let variables = if chosen.is_some() { chosen.as_slice() } else { provider.key_variables };
    match (keys.first(variables)?, variables.first()) {
        (None, Some(first)) if is_needed || chosen.is_some() => {
            Err(InputError::new(format!("no key: {} is not set", variables.join(" or ")))
                .hint(format!("export it, or write {first}=... in a file named .env in this folder")))
        }
        (key, _) => Ok(key),
    }
}

/// The header that carries the key in `variable`, and what stands before the key there.
fn key_header(route: &Route, variable: &str) -> (&'static str, &'static str) {
    match (route.platform, route.protocol) {
        (Platform::Azure, _) if !variable.ends_with("TOKEN") => ("api-key", ""),
        (Platform::Plain, Protocol::Gemini) => ("x-goog-api-key", ""),
        (Platform::Plain, Protocol::Anthropic) if variable != "ANTHROPIC_AUTH_TOKEN" => ("x-api-key", ""),
        _ => ("authorization", "Bearer "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(model: &str, base_url: &str, key_variable: Option<&str>) -> Result<Credentials, InputError> {
        let keys = Keys::from_dotenv("OPENAI_API_KEY=made-up");
        let (base_url, key_variable) = (Some(base_url.into()), key_variable.map(Into::into));
        let spec = ModelSpec { base_url, key_variable, ..ModelSpec::new(model) };
        let (provider, name) = Provider::of(model)?;
        let route = Route::of(&spec, provider, name, None)?;
        Ok(Credentials::find(&spec, provider, &route, &Network::default(), &keys)?.0)
    }

    #[test]
    fn a_key_goes_over_plain_http_to_another_machine_only_if_it_is_named() {
        let is_sent = |url, variable| find("openai/m", url, variable).unwrap().headers.contains_key("authorization");
        assert!(!is_sent("http://gpu.invalid/v1", None));
        assert!(is_sent("http://gpu.invalid/v1", Some("OPENAI_API_KEY")));
        assert!(is_sent("https://gpu.invalid/v1", None) && is_sent("http://localhost:1/v1", None));
        assert!(find("azure/d", "http://gpu.invalid", None).is_err_and(|error| error.message.contains("plain HTTP")));
    }
}
