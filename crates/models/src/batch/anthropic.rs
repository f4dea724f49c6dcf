//! Anthropic's Message Batches.

use async_trait::async_trait;
use hoodwink_core::Batch;
use jiff::Timestamp;
use serde_json::Value;

use super::api::{BatchApi, Ended, Headers, cancelled, create, get, get_lines, ids, joined, lost, unanswered};
use crate::failure::Failure;
use crate::http::{Http, HttpFailure};
use crate::wire::text_of;

/// How far our clock may be ahead of the provider's.
const CLOCK_SKEW_SECONDS: i64 = 600;

pub(super) struct AnthropicBatches;

fn url(http: &Http, rest: &str) -> reqwest::Url {
    super::api::url(http, "/messages", &format!("/messages/batches{rest}"))
}

#[async_trait]
impl BatchApi for AnthropicBatches {
    fn max_bytes(&self) -> usize {
        200_000_000
    }

    async fn submit(
        &self,
        http: &Http,
        _: &str,
        requests: &[(String, &str)],
        headers: &Headers,
    ) -> Result<String, HttpFailure> {
        let requests = joined(requests, ",", |id, body| format!(r#"{{"custom_id":"{id}","params":{body}}}"#));
        create(http, url(http, ""), format!(r#"{{"requests":[{requests}]}}"#), headers, "id").await
    }

    /// A batch has no label here, so its size and its time must do.
    async fn candidates(&self, http: &Http, batch: &Batch) -> Result<Vec<String>, Failure> {
        Ok(ids(&get(http, url(http, "?limit=1000")).await?["data"], "id", |listed| {
            let counts = listed["request_counts"].as_object().into_iter().flat_map(|counts| counts.values());
            let created = text_of(&listed["created_at"]).parse::<Timestamp>();
            counts.filter_map(Value::as_u64).sum::<u64>() == batch.requests.len() as u64
                && created.map_or(true, |created| created.as_second() >= batch.sent - CLOCK_SKEW_SECONDS)
        }))
    }

    async fn ended(&self, http: &Http, id: &str) -> Result<Option<Ended>, Failure> {
        if get(http, url(http, &format!("/{id}"))).await?["processing_status"] != "ended" {
            return Ok(None);
        }
        // Not from `results_url`, so that the key stays with this server.
        let lines = get_lines(http, url(http, &format!("/{id}/results"))).await?;
        let results = lines.into_iter().map(|mut line| {
            let result = match text_of(&line["result"]["type"]) {
                "succeeded" => Ok(line["result"]["message"].take()),
                "errored" => Err(Failure::inside(&line["result"]["error"])),
                "canceled" => Err(cancelled()),
                _ => Err(unanswered()),
            };
            (text_of(&line["custom_id"]).to_owned(), result)
        });
        Ok(Some(Ended { results: results.collect(), otherwise: lost() }))
    }
}
