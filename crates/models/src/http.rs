//! One POST, and the JSON that comes back.

use std::error::Error;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use hoodwink_io::InputError;
use reqwest::header::HeaderMap;
use reqwest::{Client, Response, Url, redirect};
use serde_json::Value;

use crate::failure::{Failure, FailureKind, duration};

const MAX_RESPONSE_BYTES: usize = 16 << 20;
/// A gateway lost the model behind it, which may have gone on. 520 and 524 are Cloudflare's.
const GATEWAY_GAVE_UP: [u16; 5] = [408, 502, 504, 520, 524];
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Http {
    client: Client,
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

/// An HTTP client for `url`. It follows no redirect, and uses no proxy for this machine.
pub fn http_client(url: &Url, headers: HeaderMap, timeout: Duration) -> Result<Client, InputError> {
    let mut client = Client::builder()
        .user_agent(concat!("hoodwink/", env!("CARGO_PKG_VERSION")))
        .default_headers(headers)
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(timeout);
    if is_loopback(url) {
        client = client.no_proxy();
        if url.scheme() == "http" {
            // Loading the system's certificates takes time, and fails on a machine that has none.
            client = client.tls_certs_only([]);
        }
    }
    client.build().map_err(|error| InputError::new(format!("cannot set up HTTP: {}", cause(&error))))
}

impl Http {
    pub fn new(url: Url, headers: HeaderMap, timeout: Duration) -> Result<Self, InputError> {
        Ok(Self { client: http_client(&url, headers, timeout)?, url })
    }

    /// The URL without the parts that may hold a secret.
    pub fn url_for_logs(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path())
    }

    pub async fn post(&self, body: String, headers: &[(&'static str, String)]) -> Exchange {
        self.post_to(self.url.clone(), body, headers).await
    }

    pub async fn post_to(&self, url: Url, body: String, headers: &[(&'static str, String)]) -> Exchange {
        let request = self.client.post(url).body(body);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        match request.send().await {
            Ok(response) => Exchange { status: Some(response.status().as_u16()), body: self.read_body(response).await },
            Err(error) => Exchange { status: None, body: Err(self.transport_failure(&error)) },
        }
    }

    async fn read_body(&self, mut response: Response) -> Result<Value, HttpFailure> {
        let status = response.status();
        let mut bytes = Vec::new();
        loop {
            match response.chunk().await {
                Ok(Some(chunk)) if bytes.len() + chunk.len() <= MAX_RESPONSE_BYTES => bytes.extend_from_slice(&chunk),
                Ok(Some(_)) if status.is_success() => {
                    let message = format!("the response is larger than {} MB", MAX_RESPONSE_BYTES >> 20);
                    return Err(HttpFailure { failure: Failure::new(FailureKind::Final, message), maybe_billed: true });
                }
                Err(error) if status.is_success() => return Err(self.transport_failure(&error)),
                _ => break,
            }
        }

        let json = serde_json::from_slice::<Value>(&bytes);
        let text = || String::from_utf8_lossy(&bytes);
        if !status.is_success() {
            let headers = response.headers();
            let body = json.unwrap_or_else(|_| text().into());
            let mut failure = Failure::rejected(status.as_u16(), &body, wait_hint(headers));
            failure.kind = match (failure.kind, header(headers, "x-should-retry")) {
                (FailureKind::Final, Some("true")) => FailureKind::Transient,
                (FailureKind::Transient | FailureKind::RateLimited, Some("false")) => FailureKind::Final,
                (kind, _) => kind,
            };
            return Err(HttpFailure { failure, maybe_billed: GATEWAY_GAVE_UP.contains(&status.as_u16()) });
        }
        json.ok().filter(Value::is_object).ok_or_else(|| HttpFailure {
            failure: Failure::malformed(&format!("it is not a JSON object: {}", text())),
            maybe_billed: true,
        })
    }

    fn transport_failure(&self, error: &reqwest::Error) -> HttpFailure {
        let kind = if error.is_timeout() { FailureKind::Timeout } else { FailureKind::Transient };
        let what = if error.is_connect() { "cannot connect to" } else { "no whole reply from" };
        let failure = Failure::new(kind, format!("{what} {}: {}", self.url, cause(error)));
        HttpFailure { failure, maybe_billed: !error.is_connect() }
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = |ip: IpAddr| ip.to_canonical().is_loopback() || ip.is_unspecified();
    host == "localhost" || host.ends_with(".localhost") || host.parse().is_ok_and(is_local)
}

fn cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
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
        let http = Http::new(url, HeaderMap::new(), CONNECT_TIMEOUT).unwrap();
        assert_eq!(http.url_for_logs(), "http://localhost:8000/v1/responses");
    }

    #[test]
    fn only_this_machine_counts_as_loopback() {
        let check = |host: &str| is_loopback(&format!("http://{host}:8000/v1").parse().unwrap());
        assert!(["localhost", "127.0.0.1", "127.1.2.3", "[::1]", "0.0.0.0"].into_iter().all(check));
        assert!(!["localhost.example", "192.0.2.1"].into_iter().any(check));
    }
}
