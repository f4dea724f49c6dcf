//! One request, and the JSON that comes back.

use std::time::{Duration, SystemTime};

use hoodwink_io::InputError;
use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::{Client, Method, Response, Url};
use serde_json::Value;

use crate::auth::Credentials;
use crate::failure::{Failure, FailureKind, duration};
use crate::keys::Scrubber;
use crate::network::{Network, cause};

const MAX_RESPONSE_BYTES: usize = 16 << 20;
/// A gateway lost the model behind it, which may have gone on. 520 and 524 are Cloudflare's.
pub(crate) const GATEWAY_GAVE_UP: [u16; 5] = [408, 502, 504, 520, 524];

pub(crate) struct Http {
    client: Client,
    credentials: Credentials,
    pub url: Url,
}

/// What came of one POST.
pub(crate) struct Exchange {
    /// `None` if no response came.
    pub status: Option<u16>,
    /// A JSON object that came with a status of success.
    pub body: Result<Value, HttpFailure>,
}

pub(crate) struct HttpFailure {
    pub failure: Failure,
    /// The server may have done the work, and charged for it, before the reply was lost.
    pub maybe_billed: bool,
}

impl From<HttpFailure> for Failure {
    fn from(http: HttpFailure) -> Self {
        http.failure
    }
}

impl Http {
    pub fn new(url: Url, credentials: Credentials, network: &Network, timeout: Duration) -> Result<Self, InputError> {
        Ok(Self { client: network.client(Some(&url), HeaderMap::new(), timeout)?, credentials, url })
    }

    /// The URL without the parts that may hold a secret.
    pub fn url_for_logs(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path())
    }

    /// Posts to the model's own URL.
    pub async fn post(&self, body: String, headers: &[(&'static str, String)]) -> Exchange {
        self.post_to(self.url.clone(), body, headers).await
    }

    pub async fn post_to(&self, url: Url, body: String, headers: &[(&'static str, String)]) -> Exchange {
        match self.send(url, Some(body), headers, MAX_RESPONSE_BYTES).await {
            Ok((status, bytes)) => Exchange { status: Some(status), body: json_object(&bytes) },
            Err(failed) => Exchange { status: failed.failure.status, body: Err(failed) },
        }
    }

    /// Posts `body`, or else gets `url`, which must be on the model's server. Gives a status of success, and the body.
    pub async fn send(
        &self,
        url: Url,
        body: Option<String>,
        more_headers: &[(&'static str, String)],
        max_bytes: usize,
    ) -> Result<(u16, Vec<u8>), HttpFailure> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let mut headers = self.credentials.headers.clone();
        for (name, value) in more_headers {
            headers.extend(HeaderValue::from_str(value).ok().map(|value| (http::HeaderName::from_static(name), value)));
        }
        let mut tokens = Scrubber::new([]);
        if let Some(signer) = &self.credentials.signer {
            let signed = signer.sign(&method, &url, headers, body.as_deref().unwrap_or_default()).await;
            (headers, tokens) = signed.map_err(|failure| HttpFailure { failure, maybe_billed: false })?;
        }
        let mut request = self.client.request(method, url).headers(headers);
        if let Some(body) = body {
            request = request.body(body);
        }
        let response = request.send().await.map_err(|error| self.transport_failure(&error))?;
        let status = response.status().as_u16();
        self.read_body(response, max_bytes).await.map(|bytes| (status, bytes)).map_err(|mut failed| {
            failed.failure.status = Some(status);
            // A cloud quotes a request whose signature it rejects.
            failed.failure.message = tokens.error(&failed.failure.message);
            failed
        })
    }

    async fn read_body(&self, mut response: Response, max_bytes: usize) -> Result<Vec<u8>, HttpFailure> {
        let status = response.status();
        let mut bytes = Vec::new();
        loop {
            match response.chunk().await {
                Ok(Some(chunk)) if bytes.len() + chunk.len() <= max_bytes => bytes.extend_from_slice(&chunk),
                Ok(Some(_)) if status.is_success() => {
                    let message = format!("the response is larger than {} MB", max_bytes >> 20);
                    return Err(HttpFailure { failure: Failure::new(FailureKind::Final, message), maybe_billed: true });
                }
                Err(error) if status.is_success() => return Err(self.transport_failure(&error)),
                _ => break,
            }
        }
        if status.is_success() {
            return Ok(bytes);
        }

        let (status, headers) = (status.as_u16(), response.headers());
        let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        let mut failure = Failure::rejected(status, &body, wait_hint(headers));
        failure.kind = match (failure.kind, header(headers, "x-should-retry")) {
            (FailureKind::Final, Some("true")) => FailureKind::Transient,
            (FailureKind::Transient | FailureKind::RateLimited, Some("false")) => FailureKind::Final,
            (kind, _) => kind,
        };
        if let (401 | 403, Some(variable)) = (status, &self.credentials.withheld) {
            failure.message = format!(
                "{variable} does not go over plain HTTP to another machine: use https, or give the model \
                 `key-variable: {variable}` in hoodwink.yaml. {}",
                failure.message
            );
        }
        Err(HttpFailure { failure, maybe_billed: GATEWAY_GAVE_UP.contains(&status) })
    }

    fn transport_failure(&self, error: &reqwest::Error) -> HttpFailure {
        let kind = if error.is_timeout() { FailureKind::Timeout } else { FailureKind::Transient };
        let what = if error.is_connect() { "cannot connect to" } else { "no whole reply from" };
        let cause = cause(error);
        let advice = if cause.contains("UnknownIssuer") { " (give the model's `ca-file`)" } else { "" };
        let failure = Failure::new(kind, format!("{what} {}: {cause}{advice}", self.url));
        HttpFailure { failure, maybe_billed: !error.is_connect() }
    }
}

/// The body of a response whose status was one of success.
pub(crate) fn json_object(bytes: &[u8]) -> Result<Value, HttpFailure> {
    serde_json::from_slice(bytes).ok().filter(Value::is_object).ok_or_else(|| HttpFailure {
        failure: Failure::malformed(&format!("it is not a JSON object: {}", String::from_utf8_lossy(bytes))),
        maybe_billed: true,
    })
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn wait_hint(headers: &HeaderMap) -> Option<Duration> {
    header(headers, "retry-after-ms").and_then(|milliseconds| duration(milliseconds, 1e-3)).or_else(|| {
        let after = header(headers, "retry-after")?;
        duration(after, 1.0).or_else(|| httpdate::parse_http_date(after).ok()?.duration_since(SystemTime::now()).ok())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(headers: &[(&'static str, &str)]) -> Option<Duration> {
        wait_hint(&headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect())
    }

    #[test]
    fn wait_hints_are_read_in_order_and_in_every_form() {
        assert_eq!(hint(&[("retry-after", "9"), ("retry-after-ms", "250")]), Some(Duration::from_millis(250)));
        assert_eq!(hint(&[("retry-after", "1.5")]), Some(Duration::from_millis(1500)));
        assert_eq!(hint(&[("retry-after", "1e300")]), Some(Duration::MAX));
        assert!(hint(&[("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT")]).unwrap() > Duration::from_secs(3600));
        for useless in ["-5", "NaN", "soon", "Thu, 01 Jan 2015 00:00:00 GMT"] {
            assert_eq!(hint(&[("retry-after", useless)]), None, "{useless}");
        }
    }

    #[test]
    fn a_logged_url_has_no_login_or_query() {
        let url = "http://ann:secret@localhost:8000/v1/responses?key=secret#secret".parse().unwrap();
        let http = Http::new(url, Credentials::default(), &Network::default(), Duration::from_secs(1)).unwrap();
        assert_eq!(http.url_for_logs(), "http://localhost:8000/v1/responses");
    }
}
