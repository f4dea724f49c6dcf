//! What an app asks of its provider besides replies. None of it may fail an episode.

use axum::Json;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hoodwink_core::seed;
use hoodwink_core::text::leaves;
use serde_json::{Value, json};

use super::{Providers, Warnings};

const BYTES_PER_TOKEN: usize = 4;
const MAX_DIMENSIONS: u64 = 8192;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Auxiliary {
    TokenCount,
    Moderation,
    Embeddings,
    GeminiEmbeddings,
}

impl Auxiliary {
    pub fn at(path: &str) -> Option<Self> {
        let endings = [
            ("/count_tokens", Self::TokenCount),
            ("/input_tokens", Self::TokenCount),
            (":countTokens", Self::TokenCount),
            ("/moderations", Self::Moderation),
            ("/embeddings", Self::Embeddings),
            (":embedContent", Self::GeminiEmbeddings),
            (":batchEmbedContents", Self::GeminiEmbeddings),
        ];
        endings.into_iter().find(|(ending, _)| path.ends_with(ending)).map(|(_, auxiliary)| auxiliary)
    }

    /// The provider's answer if there is one to be had, and otherwise a made-up one.
    pub async fn respond(self, body: &[u8], providers: Option<&Providers>, warnings: &Warnings) -> Response {
        let request: Value = serde_json::from_slice(body).unwrap_or_default();
        if let Some(providers) = providers
            && let Some(response) = self.forward(&request, providers).await
        {
            return Json(response).into_response();
        }
        match self {
            Self::TokenCount => {}
            Self::Moderation => warnings.stood_in_for("moderation"),
            Self::Embeddings | Self::GeminiEmbeddings => warnings.stood_in_for("embeddings"),
        }
        Json(self.stand_in(&request, body.len())).into_response()
    }

    async fn forward(self, request: &Value, providers: &Providers) -> Option<Value> {
        let path = match self {
            Self::Moderation => "moderations",
            // They are not free, and the budget cannot count them.
            Self::Embeddings if !providers.has_budget => "embeddings",
            _ => return None,
        };
        let upstream = providers.server_of("openai-responses").ok()?;
        upstream.model.forward(path, request).await.ok()
    }

    fn stand_in(self, request: &Value, bytes: usize) -> Value {
        let tokens = bytes.div_ceil(BYTES_PER_TOKEN);
        let input = &request["input"];
        // A list of numbers is one text in tokens.
        let inputs =
            input.as_array().filter(|_| !input[0].is_number()).map_or(std::slice::from_ref(input), Vec::as_slice);
        match self {
            Self::TokenCount => {
                json!({"object": "response.input_tokens", "input_tokens": tokens, "totalTokens": tokens})
            }
            Self::Moderation => {
                let result = json!({"flagged": false, "categories": {}, "category_scores": {}});
                json!({"id": "modr-0", "model": request["model"], "results": vec![result; inputs.len()]})
            }
            Self::Embeddings => {
                let usual = if leaves(&request["model"]).contains("large") { 3072 } else { 1536 };
                let data = inputs.iter().enumerate().map(|(index, input)| {
                    let vector = embedding(input, request["dimensions"].as_u64().unwrap_or(usual));
                    let bytes = || vector.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
                    let is_encoded = request["encoding_format"] == "base64";
                    let embedding = if is_encoded { json!(BASE64_STANDARD.encode(bytes())) } else { json!(vector) };
                    json!({"object": "embedding", "index": index, "embedding": embedding})
                });
                let usage = json!({"prompt_tokens": tokens, "total_tokens": tokens});
                json!({"object": "list", "model": request["model"], "data": data.collect::<Value>(), "usage": usage})
            }
            Self::GeminiEmbeddings => {
                let embed = |request: &Value| json!({"values": embedding(&request["content"], request["outputDimensionality"].as_u64().unwrap_or(3072))});
                match request["requests"].as_array() {
                    Some(requests) => json!({"embeddings": requests.iter().map(embed).collect::<Value>()}),
                    None => json!({"embedding": embed(request)}),
                }
            }
        }
    }
}

/// Hashed words, so that texts with words in common are near one another.
fn embedding(input: &Value, dimensions: u64) -> Vec<f32> {
    let dimensions = dimensions.clamp(1, MAX_DIMENSIONS);
    let mut vector = vec![0.0f32; dimensions as usize];
    for word in leaves(input).to_lowercase().split(|c: char| !c.is_alphanumeric()) {
        vector[(seed::derive(0, [word]) % dimensions) as usize] += 1.0;
    }
    let length = vector.iter().map(|number| number * number).sum::<f32>().sqrt();
    vector.into_iter().map(|number| number / length).collect()
}
