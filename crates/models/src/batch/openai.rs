//! OpenAI's Batch API, which takes and gives files.

use async_trait::async_trait;
use hoodwink_core::Batch;
use serde_json::json;

use super::api::{BatchApi, Ended, Headers, cancelled, create, get, get_lines, ids, joined, lost, unanswered, url};
use crate::failure::{Failure, FailureKind};
use crate::http::{Http, HttpFailure};
use crate::wire::text_of;

/// With the path of the protocol that the requests are in.
pub(super) struct OpenAiBatches(pub &'static str);

#[async_trait]
impl BatchApi for OpenAiBatches {
    fn max_bytes(&self) -> usize {
        180_000_000
    }

    async fn submit(
        &self,
        http: &Http,
        label: &str,
        requests: &[(String, &str)],
        _: &Headers,
    ) -> Result<String, HttpFailure> {
        let endpoint = format!("/v1{}", self.0);
        let lines = joined(requests, "\n", |id, body| {
            format!(r#"{{"custom_id":"{id}","method":"POST","url":"{endpoint}","body":{body}}}"#)
        });
        // No line of JSON can begin like the boundary.
        let form = format!(
            "--{label}\r\nContent-Disposition: form-data; name=\"purpose\"\r\n\r\nbatch\r\n\
             --{label}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{label}.jsonl\"\r\n\
             Content-Type: application/octet-stream\r\n\r\n{lines}\n\r\n--{label}--\r\n"
        );
        let form_type = [("content-type", format!("multipart/form-data; boundary={label}"))];
        let file = create(http, url(http, self.0, "/files"), form, &form_type, "id").await?;
        let batch = json!({
            "input_file_id": file, "endpoint": endpoint, "completion_window": "24h", "metadata": {"hoodwink": label},
        });
        create(http, url(http, self.0, "/batches"), batch.to_string(), &[], "id").await
    }

    async fn candidates(&self, http: &Http, batch: &Batch) -> Result<Vec<String>, Failure> {
        let listed = get(http, url(http, self.0, "/batches?limit=100")).await?;
        Ok(ids(&listed["data"], "id", |listed| listed["metadata"]["hoodwink"] == batch.label))
    }

    async fn ended(&self, http: &Http, id: &str) -> Result<Option<Ended>, Failure> {
        let batch = get(http, url(http, self.0, &format!("/batches/{id}"))).await?;
        let error = &batch["errors"]["data"][0];
        let mut ended = Ended::without_results(match text_of(&batch["status"]) {
            "completed" => lost(),
            "expired" => unanswered(),
            "cancelled" => cancelled(),
            "failed" => {
                let is_too_large = text_of(&error["code"]).ends_with("limit_exceeded");
                let kind = if is_too_large { FailureKind::RateLimited } else { FailureKind::Final };
                Failure::new(kind, format!("the batch failed: {}", text_of(&error["message"])))
            }
            _ => return Ok(None),
        });
        for file in ["output_file_id", "error_file_id"].into_iter().filter_map(|field| batch[field].as_str()) {
            for mut line in get_lines(http, url(http, self.0, &format!("/files/{file}/content"))).await? {
                let result = match line["response"]["status_code"].as_u64().and_then(|status| status.try_into().ok()) {
                    Some(200) => Ok(line["response"]["body"].take()),
                    Some(status) => Err(Failure {
                        status: Some(status),
                        ..Failure::rejected(status, &line["response"]["body"], None)
                    }),
                    None => Err(Failure { status: None, ..ended.otherwise.clone() }),
                };
                ended.results.insert(text_of(&line["custom_id"]).to_owned(), result);
            }
        }
        Ok(Some(ended))
    }
}
