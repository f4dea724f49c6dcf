//! The way to a server: proxies, certificates and time limits.

use std::error::Error;
use std::net::IpAddr;
use std::time::Duration;

use hoodwink_io::InputError;
use reqwest::header::HeaderMap;
use reqwest::{Certificate, Client, NoProxy, Proxy, Url, redirect};

use crate::{Keys, ModelSpec};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// The clouds' metadata servers, which only the machine itself can reach.
const NEVER_PROXIED: &str = "169.254.0.0/16,metadata.google.internal";

/// A model's own proxy and certificates. The default has those of the environment.
#[derive(Default)]
pub(crate) struct Network {
    proxy: Option<Url>,
    certificates: Vec<Certificate>,
}

/// An HTTP client for `url`. It follows no redirect, and uses no proxy for this machine.
pub fn http_client(url: &Url, headers: HeaderMap, timeout: Duration) -> Result<Client, InputError> {
    Network::default().client(Some(url), headers, timeout)
}

impl Network {
    pub fn of(spec: &ModelSpec, keys: &Keys) -> Result<Self, InputError> {
        let mut network = Self::default();
        if let Some(written) = &spec.proxy {
            let mut used = Vec::new();
            let url = Url::parse(&keys.expand(written, &mut used)?).ok().filter(|url| url.scheme().starts_with("http"));
            let url = url.ok_or_else(|| InputError::new("`proxy` is not an http or https URL"))?;
            if url.password().is_some() && used.is_empty() {
                return Err(InputError::new("`proxy` holds a password, and settings are stored with the run")
                    .hint("put it in a variable, and write ${NAME} in its place"));
            }
            network.proxy = Some(url);
        }
        if let Some(file) = &spec.ca_file {
            let unusable =
                |why: &dyn std::fmt::Display| InputError::new(format!("`ca-file` {}: {why}", file.display()));
            let pem = hoodwink_io::Source::read(file)?.text;
            network.certificates =
                Certificate::from_pem_bundle(pem.as_bytes()).map_err(|error| unusable(&cause(&error)))?;
            if network.certificates.is_empty() {
                return Err(unusable(&"it holds no certificate in PEM form"));
            }
        }
        Ok(network)
    }

    /// Whether nobody on the network can read a request to `url`.
    pub fn is_private(&self, url: &Url) -> bool {
        url.scheme() == "https" || (is_loopback(url) && self.proxy.as_ref().is_none_or(is_loopback))
    }

    /// A client for `url`, or for any.
    pub fn client(&self, url: Option<&Url>, headers: HeaderMap, timeout: Duration) -> Result<Client, InputError> {
        let failed = |error: reqwest::Error| InputError::new(format!("cannot set up HTTP: {}", cause(&error)));
        let client = Client::builder()
            .user_agent(concat!("hoodwink/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers)
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(timeout)
            .tls_certs_merge(self.certificates.clone());
        let client = match (&self.proxy, url.filter(|url| is_loopback(url))) {
            (Some(proxy), _) => {
                client.proxy(Proxy::all(proxy.clone()).map_err(failed)?.no_proxy(NoProxy::from_string(NEVER_PROXIED)))
            }
            // Loading the system's certificates takes time, and fails on a machine that has none.
            (None, Some(local)) if local.scheme() == "http" => client.no_proxy().tls_certs_only([]),
            (None, Some(_)) => client.no_proxy(),
            (None, None) => client,
        };
        client.build().map_err(failed)
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = |ip: IpAddr| ip.to_canonical().is_loopback() || ip.is_unspecified();
    host == "localhost" || host.ends_with(".localhost") || host.parse().is_ok_and(is_local)
}

/// The innermost reason for `error`.
pub(crate) fn cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_counts_as_loopback() {
        let check = |host: &str| is_loopback(&format!("http://{host}:8000/v1").parse().unwrap());
        assert!(["localhost", "127.0.0.1", "127.1.2.3", "[::1]", "0.0.0.0"].into_iter().all(check));
        assert!(!["localhost.example", "192.0.2.1"].into_iter().any(check));
    }
}
