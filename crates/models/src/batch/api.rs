//! What the providers' batch APIs have in common.

use std::collections::HashMap;

use async_trait::async_trait;
use hoodwink_core::{Batch, Halt};
use reqwest::Url;
use serde_json::Value;

use super::anthropic::AnthropicBatches;
use super::gemini::GeminiBatches;
use super::openai::OpenAiBatches;
use crate::failure::{Failure, FailureKind};
use crate::http::{GATEWAY_GAVE_UP, Http, HttpFailure, json_object};
use crate::provider::Protocol;

const MAX_RESULT_BYTES: usize = 1 << 30;

pub(super) type Headers = [(&'static str, String)];

#[async_trait]
pub(super) trait BatchApi: Send + Sync {
    /// The most that the bodies of one batch may add up to, with room for what is around them.
    fn max_bytes(&self) -> usize;

    /// Sends requests, each an id and a body, and gives the batch's id.
    async fn submit(
        &self,
        http: &Http,
        label: &str,
        requests: &[(String, &str)],
        headers: &Headers,
    ) -> Result<String, HttpFailure>;

    /// The ids of the recent batches that may be `batch`, whose own id never reached us.
    async fn candidates(&self, http: &Http, batch: &Batch) -> Result<Vec<String>, Failure>;

    /// `None` while the batch is running.
    async fn ended(&self, http: &Http, id: &str) -> Result<Option<Ended>, Failure>;
}

/// A batch that has ended.
pub(super) struct Ended {
    /// By the ids that we gave the requests.
    pub results: HashMap<String, Result<Value, Failure>>,
    /// Why a request has no result.
    pub otherwise: Failure,
}

impl Ended {
    pub fn without_results(why: Failure) -> Self {
        Self { results: HashMap::new(), otherwise: why }
    }

    /// Whether a request has no response, and may have been billed all the same.
    pub fn has_lost(&self, id: &str) -> bool {
        let failure = self.results.get(id).map_or(Some(&self.otherwise), |result| result.as_ref().err());
        failure.and_then(|failure| failure.status).is_some_and(|status| GATEWAY_GAVE_UP.contains(&status))
    }
}

pub(super) fn of(protocol: Protocol) -> &'static dyn BatchApi {
    match protocol {
        Protocol::Chat => &OpenAiBatches("/chat/completions"),
        Protocol::Responses => &OpenAiBatches("/responses"),
        Protocol::Anthropic => &AnthropicBatches,
        Protocol::Gemini => &GeminiBatches,
    }
}

pub(super) fn unanswered() -> Failure {
    Failure::new(FailureKind::Transient, "the batch ended before it came to this request")
}

/// For a request that a finished batch does not list. It counts like a reply that a gateway has lost.
pub(super) fn lost() -> Failure {
    Failure { status: Some(502), ..Failure::new(FailureKind::Transient, "the batch has no result for this request") }
}

/// Whoever cancels a batch does not want it sent again.
pub(super) fn cancelled() -> Failure {
    Failure::new(FailureKind::Halt(Halt::Account), "the batch was cancelled")
}

/// The model's URL, with `path` in place of the last `from` and all that follows it. `path` may have a query.
pub(super) fn url(http: &Http, from: &str, path: &str) -> Url {
    let (mut url, own) = (http.url.clone(), http.url.path());
    let (path, query) = path.split_once('?').map_or((path, None), |(path, query)| (path, Some(query)));
    url.set_path(&[own.rsplit_once(from).map_or(own, |(root, _)| root), path].concat());
    url.set_query(query);
    url
}

/// Posts `body`, and gives the text in one `field` of the response.
pub(super) async fn create(
    http: &Http,
    url: Url,
    body: String,
    headers: &Headers,
    field: &str,
) -> Result<String, HttpFailure> {
    let created = json_object(&http.send(url, Some(body), headers, MAX_RESULT_BYTES).await?.1)?;
    let malformed = || HttpFailure { failure: Failure::malformed(&format!("it has no {field}")), maybe_billed: true };
    created[field].as_str().map(str::to_owned).ok_or_else(malformed)
}

pub(super) async fn get(http: &Http, url: Url) -> Result<Value, Failure> {
    Ok(json_object(&http.send(url, None, &[], MAX_RESULT_BYTES).await?.1)?)
}

/// Gets a file of JSON Lines. The request of a line that cannot be read has no result.
pub(super) async fn get_lines(http: &Http, url: Url) -> Result<Vec<Value>, Failure> {
    let (_, bytes) = http.send(url, None, &[], MAX_RESULT_BYTES).await?;
    let lines = bytes.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    Ok(lines.filter_map(|line| json_object(line).ok()).collect())
}

/// The `field` of each of the listed `batches` that `may_be_ours`.
pub(super) fn ids(batches: &Value, field: &str, may_be_ours: impl Fn(&Value) -> bool) -> Vec<String> {
    let ours = crate::wire::items(batches).iter().filter(|batch| may_be_ours(batch));
    ours.filter_map(|batch| Some(batch[field].as_str()?.to_owned())).collect()
}

/// Each request as `write` puts its id and its body, with `separator` between them.
pub(super) fn joined(requests: &[(String, &str)], separator: &str, write: impl Fn(&str, &str) -> String) -> String {
    requests.iter().map(|(id, body)| write(id, body)).collect::<Vec<_>>().join(separator)
}
