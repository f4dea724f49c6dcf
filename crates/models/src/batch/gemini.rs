//! Gemini's Batch API, with the requests and the responses inline.

use async_trait::async_trait;
use hoodwink_core::Batch;

use super::api::{BatchApi, Ended, Headers, cancelled, create, get, ids, joined, lost, unanswered, url};
use crate::failure::{Failure, FailureKind};
use crate::http::{Http, HttpFailure};
use crate::wire::{items, text_of};

pub(super) struct GeminiBatches;

#[async_trait]
impl BatchApi for GeminiBatches {
    fn max_bytes(&self) -> usize {
        18_000_000
    }

    async fn submit(
        &self,
        http: &Http,
        label: &str,
        requests: &[(String, &str)],
        _: &Headers,
    ) -> Result<String, HttpFailure> {
        let requests = joined(requests, ",", |id, body| format!(r#"{{"request":{body},"metadata":{{"key":"{id}"}}}}"#));
        let batch = format!(
            r#"{{"batch":{{"displayName":"{label}","inputConfig":{{"requests":{{"requests":[{requests}]}}}}}}}}"#
        );
        create(http, url(http, ":generateContent", ":batchGenerateContent"), batch, &[], "name").await
    }

    async fn candidates(&self, http: &Http, batch: &Batch) -> Result<Vec<String>, Failure> {
        let listed = get(http, url(http, "/models/", "/batches?pageSize=100")).await?;
        Ok(ids(&listed["operations"], "name", |listed| listed["metadata"]["displayName"] == batch.label))
    }

    async fn ended(&self, http: &Http, id: &str) -> Result<Option<Ended>, Failure> {
        let batch = get(http, url(http, "/models/", &format!("/{id}"))).await?;
        let otherwise = match text_of(&batch["metadata"]["state"]).rsplit('_').next() {
            Some("SUCCEEDED") => lost(),
            Some("EXPIRED") => unanswered(),
            Some("CANCELLED") => cancelled(),
            Some("FAILED") => {
                Failure::new(FailureKind::Final, format!("the batch failed: {}", text_of(&batch["error"]["message"])))
            }
            _ => return Ok(None),
        };
        let results = items(&batch["metadata"]["output"]["inlinedResponses"]["inlinedResponses"]).iter().map(|item| {
            // The codes are gRPC's: an invalid argument, and a quota that is used up.
            let result = match item["error"]["code"].as_u64() {
                _ if item["response"].is_object() => Ok(item["response"].clone()),
                Some(3) => Err(Failure::rejected(400, item, None)),
                Some(8) => Err(Failure::rejected(429, item, None)),
                _ => Err(Failure::rejected(500, item, None)),
            };
            (text_of(&item["metadata"]["key"]).to_owned(), result)
        });
        Ok(Some(Ended { results: results.collect(), otherwise }))
    }
}
