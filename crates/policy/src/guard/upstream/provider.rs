//! Passes requests on to the provider, with the app's own headers.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::Response;
use hoodwink_io::InputError;
use hoodwink_models::http_client;
use reqwest::{Client, Url};

use super::Failure;

const LONGEST_RESPONSE: Duration = Duration::from_secs(3600);
const LARGEST_RESPONSE: usize = 32 << 20;
/// They belong to one connection, or to a body that may be replaced.
const NOT_PASSED_ON: [HeaderName; 9] = [
    header::ACCEPT_ENCODING,
    header::CONNECTION,
    header::CONTENT_LENGTH,
    header::EXPECT,
    header::HOST,
    header::PROXY_AUTHORIZATION,
    header::TE,
    header::TRANSFER_ENCODING,
    header::UPGRADE,
];

/// The server behind the guard.
pub struct Provider {
    client: Client,
    base: Url,
}

impl Provider {
    /// No message quotes the URL, which may hold a secret.
    pub fn new(base_url: &str) -> Result<Self, InputError> {
        let is_plain =
            |url: &Url| matches!(url.scheme(), "http" | "https") && url.password().is_none() && url.query().is_none();
        let base = Url::parse(base_url).ok().filter(is_plain).ok_or_else(|| {
            InputError::new("--upstream takes an http or https URL with no password or query")
                .hint("give the base URL that the app has now, such as https://api.openai.com/v1")
        })?;
        Ok(Self { client: http_client(&base, HeaderMap::new(), LONGEST_RESPONSE)?, base })
    }

    /// `target` replaces the request's own path and query.
    pub(super) async fn send(
        &self,
        head: &Parts,
        target: Option<&str>,
        body: Bytes,
    ) -> Result<reqwest::Response, Failure> {
        let url = self.url(target.unwrap_or(target_of(head)));
        let request = self.client.request(head.method.clone(), url).headers(end_to_end(&head.headers)).body(body);
        request.send().await.map_err(lost)
    }

    /// The app's base URL may or may not end as the provider's does, in `/v1` or the like.
    fn url(&self, target: &str) -> Url {
        let (path, query) = target.split_once('?').map_or((target, None), |(path, query)| (path, Some(query)));
        let base = self.base.path().trim_end_matches('/');
        let is_repeated = |end: &str| path.strip_prefix(end).is_some_and(|rest| rest.starts_with('/'));
        let root = base.match_indices('/').map(|(at, _)| at).find(|&at| is_repeated(&base[at..])).unwrap_or(base.len());
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", &base[..root]));
        url.set_query(query.filter(|query| !query.is_empty()));
        url
    }
}

pub(super) fn target_of(head: &Parts) -> &str {
    head.uri.path_and_query().map_or("/", |target| target.as_str())
}

pub(super) fn passed_on(response: reqwest::Response) -> Response {
    with_head_of(&response).map(|()| Body::from_stream(response.bytes_stream()))
}

pub(super) fn with_head_of(response: &reqwest::Response) -> Response<()> {
    let mut ours = Response::new(());
    (*ours.status_mut(), *ours.headers_mut()) = (response.status(), end_to_end(response.headers()));
    ours
}

pub(super) async fn whole_body(response: reqwest::Response) -> Result<Bytes, Failure> {
    let body = axum::body::to_bytes(Body::from_stream(response.bytes_stream()), LARGEST_RESPONSE).await;
    body.map_err(|_| Failure::of_provider("the provider's response broke off, or is too large"))
}

/// The error is left out, since it quotes the URL, and a query may hold the app's key.
fn lost(cause: reqwest::Error) -> Failure {
    Failure::of_provider(if cause.is_connect() {
        "it cannot connect to the provider"
    } else {
        "the provider did not respond"
    })
}

fn end_to_end(headers: &HeaderMap) -> HeaderMap {
    let mut headers = headers.clone();
    NOT_PASSED_ON.iter().for_each(|name| _ = headers.remove(name));
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_joined_to_the_base_url_once_and_stays_on_its_host() {
        for (base, target, url) in [
            ("http://127.0.0.1:1/v1", "/v1/responses", "http://127.0.0.1:1/v1/responses"),
            ("http://127.0.0.1:1/v1/", "/responses", "http://127.0.0.1:1/v1/responses"),
            ("http://127.0.0.1:1/api/v1", "/v1/messages?beta=true", "http://127.0.0.1:1/api/v1/messages?beta=true"),
            ("http://127.0.0.1:1/v1", "/v1beta/models", "http://127.0.0.1:1/v1/v1beta/models"),
            ("http://127.0.0.1:1", "//other.example/x", "http://127.0.0.1:1//other.example/x"),
        ] {
            assert_eq!(Provider::new(base).unwrap().url(target).as_str(), url);
        }
    }
}
