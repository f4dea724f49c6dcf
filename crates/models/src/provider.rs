//! The providers that a model name can start with.

use hoodwink_io::{InputError, suggest};

pub(crate) const SIMULATED: &str = "sim";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    Chat,
    Responses,
    Anthropic,
    Gemini,
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Chat => "chat",
            Self::Responses => "responses",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
        }
    }
}

/// Where a provider's URLs and credentials differ from those of the protocol's own maker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Platform {
    Plain,
    Ollama,
    Azure,
    Bedrock,
    Vertex,
}

pub(crate) struct Provider {
    pub name: &'static str,
    pub platform: Platform,
    /// `None` if it depends on the URL or the model.
    pub protocol: Option<Protocol>,
    /// `None` if it depends on the account or the region.
    pub base_url: Option<&'static str>,
    /// Of these and of the key variables, the first that is set wins.
    pub url_variables: &'static [&'static str],
    pub key_variables: &'static [&'static str],
    /// Its id in the genai-prices catalog.
    pub catalog_id: Option<&'static str>,
    pub has_batch_api: bool,
}

const COMPATIBLE: Provider = Provider {
    name: "",
    platform: Platform::Plain,
    protocol: Some(Protocol::Chat),
    base_url: None,
    url_variables: &[],
    key_variables: &[],
    catalog_id: None,
    has_batch_api: false,
};

const OPENAI: Provider = Provider {
    name: "openai",
    platform: Platform::Plain,
    protocol: None,
    base_url: Some("https://api.openai.com/v1"),
    url_variables: &["OPENAI_BASE_URL"],
    key_variables: &["OPENAI_API_KEY"],
    catalog_id: Some("openai"),
    has_batch_api: true,
};

static PROVIDERS: [Provider; 11] = [
    OPENAI,
    Provider { name: "openai-chat", protocol: Some(Protocol::Chat), ..OPENAI },
    Provider { name: "openai-responses", protocol: Some(Protocol::Responses), ..OPENAI },
    Provider {
        name: "anthropic",
        protocol: Some(Protocol::Anthropic),
        base_url: Some("https://api.anthropic.com"),
        url_variables: &["ANTHROPIC_BASE_URL"],
        key_variables: &["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
        catalog_id: Some("anthropic"),
        ..OPENAI
    },
    Provider {
        name: "gemini",
        protocol: Some(Protocol::Gemini),
        base_url: Some("https://generativelanguage.googleapis.com"),
        url_variables: &["GOOGLE_GEMINI_BASE_URL"],
        key_variables: &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
        catalog_id: Some("google"),
        ..OPENAI
    },
    Provider {
        name: "azure",
        platform: Platform::Azure,
        protocol: None,
        url_variables: &["AZURE_OPENAI_ENDPOINT"],
        key_variables: &["AZURE_OPENAI_AD_TOKEN", "AZURE_OPENAI_API_KEY"],
        catalog_id: Some("azure"),
        ..COMPATIBLE
    },
    Provider {
        name: "bedrock",
        platform: Platform::Bedrock,
        protocol: None,
        url_variables: &["ANTHROPIC_BEDROCK_BASE_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
        key_variables: &["AWS_BEARER_TOKEN_BEDROCK"],
        catalog_id: Some("aws"),
        ..COMPATIBLE
    },
    Provider {
        name: "vertex",
        platform: Platform::Vertex,
        protocol: None,
        url_variables: &["GOOGLE_VERTEX_BASE_URL", "ANTHROPIC_VERTEX_BASE_URL"],
        catalog_id: Some("google"),
        ..COMPATIBLE
    },
    Provider { name: "ollama", platform: Platform::Ollama, base_url: Some("http://localhost:11434"), ..COMPATIBLE },
    Provider {
        name: "openrouter",
        base_url: Some("https://openrouter.ai/api/v1"),
        key_variables: &["OPENROUTER_API_KEY"],
        catalog_id: Some("openrouter"),
        ..COMPATIBLE
    },
    Provider {
        name: "nebius",
        base_url: Some("https://api.tokenfactory.nebius.com/v1"),
        key_variables: &["NEBIUS_API_KEY"],
        ..COMPATIBLE
    },
];

/// The variables that give a provider's address.
pub(crate) fn url_variables() -> impl Iterator<Item = &'static str> {
    PROVIDERS.iter().flat_map(|provider| provider.url_variables).copied()
}

impl Provider {
    /// Splits `PROVIDER/NAME`.
    pub fn of(model: &str) -> Result<(&'static Self, &str), InputError> {
        let Some((provider, name)) = model.split_once('/').filter(|(_, name)| !name.trim().is_empty()) else {
            return Err(InputError::new(format!("`{model}` is not a model name"))
                .hint("write PROVIDER/NAME, such as openai/gpt-6-luna, ollama/qwen3 or sim/mixed"));
        };
        match PROVIDERS.iter().find(|known| known.name == provider) {
            Some(provider) => Ok((provider, name)),
            None => Err(InputError::new(format!("unknown provider `{provider}` in `{model}`")).hint(format!(
                "{}\n    for a compatible server, write openai/{model} and give its base URL",
                suggest(provider, PROVIDERS.iter().map(|known| known.name).chain([SIMULATED]))
            ))),
        }
    }
}
