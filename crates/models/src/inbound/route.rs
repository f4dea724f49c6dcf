//! What the path of a request says: its protocol, its provider, and with some providers its model.

use crate::provider::Protocol;

/// The endings of the paths of model calls, and whether each asks for a stream.
const MODEL_CALLS: [(&str, Protocol, bool); 8] = [
    ("/chat/completions", Protocol::Chat, false),
    ("/responses", Protocol::Responses, false),
    ("/messages", Protocol::Anthropic, false),
    (":generateContent", Protocol::Gemini, false),
    (":streamGenerateContent", Protocol::Gemini, true),
    (":rawPredict", Protocol::Anthropic, false),
    (":streamRawPredict", Protocol::Anthropic, true),
    ("/invoke", Protocol::Anthropic, false),
];

/// Model calls in forms that we do not read.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("/converse", "Bedrock's Converse API"),
    ("/converse-stream", "Bedrock's Converse API"),
    ("/invoke-with-response-stream", "Bedrock's streaming API"),
    ("/interactions", "Gemini's Interactions API"),
    ("/completions", "the Completions API"),
    ("/api/chat", "Ollama's own API"),
];

/// What stands before a model's name in a path.
const BEFORE_MODEL: [&str; 3] = ["/models/", "/model/", "/deployments/"];

#[derive(Clone)]
pub(super) struct Route {
    pub protocol: Protocol,
    pub streams: bool,
    /// As in `PROVIDER/NAME`.
    pub provider: &'static str,
    pub model: Option<String>,
}

impl Route {
    /// `None` when `path` is not that of a model call.
    pub fn of(path: &str) -> Option<Result<Self, String>> {
        let Some((ending, protocol, streams)) = MODEL_CALLS.into_iter().find(|(ending, ..)| path.ends_with(ending))
        else {
            let (_, api) = UNSUPPORTED.into_iter().find(|(ending, _)| path.ends_with(ending))?;
            return Some(Err(format!(
                "it uses {api}, and hoodwink reads only Chat Completions, Responses, Messages and generateContent"
            )));
        };
        let provider = match protocol {
            _ if ending == "/invoke" => "bedrock",
            _ if path.contains("/publishers/") => "vertex",
            _ if path.contains("/openai/deployments/") => "azure",
            Protocol::Chat => "openai-chat",
            Protocol::Responses => "openai-responses",
            Protocol::Anthropic => "anthropic",
            Protocol::Gemini => "gemini",
        };
        let start = &path[..path.len() - ending.len()];
        let model = BEFORE_MODEL.into_iter().find_map(|before| start.rsplit_once(before));
        let model = model.map(|(_, name)| percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned());
        Some(Ok(Self { protocol, streams, provider, model }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clouds_path_names_the_provider_and_the_model() {
        for (path, named) in [
            ("/v1beta/models/gemini-3:streamGenerateContent", "gemini/gemini-3"),
            ("/v1/projects/p/locations/l/publishers/google/models/gemini-3:generateContent", "vertex/gemini-3"),
            ("/v1/projects/p/locations/l/publishers/anthropic/models/claude@1:rawPredict", "vertex/claude@1"),
            ("/model/anthropic.claude-v1%3A0/invoke", "bedrock/anthropic.claude-v1:0"),
            ("/openai/deployments/support/chat/completions", "azure/support"),
        ] {
            let route = Route::of(path).unwrap().unwrap();
            assert_eq!(format!("{}/{}", route.provider, route.model.unwrap()), named);
        }
        for path in ["/model/m/converse", "/v1beta/interactions", "/v1/completions"] {
            assert!(Route::of(path).unwrap().is_err(), "{path}");
        }
    }
}
