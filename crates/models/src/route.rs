//! Which URL a model has, and which protocol it speaks there.

use hoodwink_io::InputError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;

use crate::provider::{Platform, Protocol, Provider};
use crate::wire::{Anthropic, Chat, Gemini, Ollama, Responses, Wire};
use crate::{Keys, ModelSpec, cloud};

/// What the clouds' SDKs escape in a model's name.
const SEGMENT: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':').remove(b'@');

pub(crate) struct Route {
    pub url: Url,
    pub platform: Platform,
    pub protocol: Protocol,
    pub dialect: Chat,
    /// Whether the server is the provider's own, and so is known to need a key.
    pub is_default_host: bool,
    /// Whether OpenAI gets the request, from us or from a gateway.
    pub reaches_openai: bool,
}

/// Writes into `spec` what the environment says of the server, so that a resumed run cannot reach another one.
pub(crate) fn pin(spec: &mut ModelSpec, provider: &Provider, keys: &Keys) -> Result<(), InputError> {
    let fill = |setting: &mut Option<String>, variables: &[&str]| {
        if setting.is_none() {
            *setting = keys.first(variables)?.map(|(_, value)| value.to_owned());
        }
        Ok::<(), InputError>(())
    };
    fill(&mut spec.base_url, provider.url_variables)?;
    match provider.platform {
        Platform::Azure => {
            // The portal shows a deployment's URL with its version.
            let shown = spec.base_url.clone().unwrap_or_default();
            if let Some((url, version)) = shown.split_once("?api-version=").filter(|(_, rest)| !rest.contains('&')) {
                spec.base_url = Some(url.to_owned());
                spec.api_version.get_or_insert_with(|| version.trim().to_owned());
            }
            if !shown.contains("/openai/v1") {
                fill(&mut spec.api_version, &["OPENAI_API_VERSION"])?;
            }
        }
        Platform::Bedrock if spec.region.is_none() => spec.region = cloud::aws_region(keys)?,
        Platform::Vertex => {
            let mut variables =
                [["GOOGLE_CLOUD_LOCATION", "CLOUD_ML_REGION"], ["GOOGLE_CLOUD_PROJECT", "ANTHROPIC_VERTEX_PROJECT_ID"]];
            if spec.model.contains("claude") {
                variables.iter_mut().for_each(|names| names.reverse());
            }
            fill(&mut spec.region, &variables[0])?;
            fill(&mut spec.project, &variables[1])?;
            spec.region.get_or_insert_with(|| "global".into());
            spec.project = spec.project.take().or_else(|| cloud::google_key_field(keys, "project_id"));
        }
        _ => {}
    }
    if let Some(file) = &mut spec.ca_file {
        *file = std::path::absolute(&file).map_err(|error| InputError::new(format!("`ca-file`: {error}")))?;
    }
    Ok(())
}

impl Route {
    /// `spec` has been [pinned](pin). `protocol` replaces the one that it would speak.
    pub fn of(
        spec: &ModelSpec,
        provider: &Provider,
        name: &str,
        protocol: Option<Protocol>,
    ) -> Result<Self, InputError> {
        let platform = provider.platform;
        let default = default_base_url(spec, provider)?;
        let mut base = parse_base_url(spec.base_url.as_ref().or(default.as_ref()).ok_or_else(|| {
            InputError::new("no endpoint: AZURE_OPENAI_ENDPOINT is not set")
                .hint("set it, or give --base-url https://RESOURCE.openai.azure.com")
        })?)?;
        let is_default_host = default.is_some_and(|url| Url::parse(&url).is_ok_and(|url| url.host() == base.host()));
        let host = base.host_str().unwrap_or_default();
        let is_azure = platform == Platform::Azure || host.ends_with(".openai.azure.com");
        let is_openais = provider.name.starts_with("openai") && is_openai_reasoning_model(name);
        let reaches_openai = host.ends_with(".openai.com") || (is_openais && !is_azure);
        let dialect = match host {
            _ if provider.name == "openrouter" || host == "openrouter.ai" => Chat::OpenRouter,
            _ if reaches_openai || is_azure || platform == Platform::Bedrock => Chat::OpenAi,
            _ => Chat::Compatible,
        };
        let protocol = protocol.or(provider.protocol).unwrap_or(match platform {
            Platform::Bedrock if name.contains("anthropic.") || name.starts_with("arn:") => Protocol::Anthropic,
            Platform::Vertex if name.starts_with("claude") => Protocol::Anthropic,
            Platform::Vertex => Protocol::Gemini,
            Platform::Azure if spec.api_version.is_none() => Protocol::Responses,
            Platform::Plain if host.ends_with(".openai.com") || is_azure => Protocol::Responses,
            _ => Protocol::Chat,
        });

        let path = path(spec, platform, protocol, name)?;
        let given = base.path().trim_end_matches('/');
        let root = match platform {
            Platform::Azure => given.rsplit_once("/openai/").map_or(given, |(root, _)| root),
            Platform::Ollama | Platform::Vertex => {
                ["/chat/completions", "/v1", "/v1beta1"].iter().fold(given, |root, end| root.trim_end_matches(end))
            }
            Platform::Plain | Platform::Bedrock => given,
        };
        base.set_path(&join(root, &path));
        if let (Platform::Azure, Some(version)) = (platform, &spec.api_version) {
            base.query_pairs_mut().append_pair("api-version", version);
        }
        Ok(Self { url: base, platform, protocol, dialect, is_default_host, reaches_openai })
    }

    pub fn wire(&self) -> Box<dyn Wire> {
        match self.protocol {
            _ if self.platform == Platform::Ollama => Box::new(Ollama),
            Protocol::Chat => Box::new(self.dialect),
            Protocol::Responses => Box::new(Responses),
            Protocol::Anthropic => Box::new(Anthropic),
            Protocol::Gemini => Box::new(Gemini),
        }
    }
}

/// GPT-5 and later, and the o-series. Only OpenAI and Azure serve them, whatever gateway stands in front.
fn is_openai_reasoning_model(name: &str) -> bool {
    let after = |prefix, digits: std::ops::RangeInclusive<char>| {
        name.trim_start_matches("openai/")
            .strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|c| digits.contains(&c)))
    };
    after("gpt-", '5'..='9') || after("o", '1'..='9')
}

fn default_base_url(spec: &ModelSpec, provider: &Provider) -> Result<Option<String>, InputError> {
    Ok(Some(match (provider.platform, spec.region.as_deref()) {
        // It becomes a part of the host's name.
        (_, Some(region)) if region.is_empty() || !region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => {
            return Err(InputError::new("the region is not a name such as us-east-1"));
        }
        (Platform::Bedrock, Some(region)) => format!("https://bedrock-runtime.{region}.amazonaws.com"),
        (Platform::Bedrock, None) => {
            return Err(InputError::new("no region: AWS_REGION is not set").hint("set it, or the model's `region`"));
        }
        (Platform::Vertex, None | Some("global")) => "https://aiplatform.googleapis.com".into(),
        (Platform::Vertex, Some(region @ ("us" | "eu"))) => format!("https://aiplatform.{region}.rep.googleapis.com"),
        (Platform::Vertex, Some(region)) => format!("https://{region}-aiplatform.googleapis.com"),
        (_, Some(_)) => return Err(InputError::new("`region` is for Bedrock and Vertex alone")),
        (_, None) => return Ok(provider.base_url.map(str::to_owned)),
    }))
}

fn path(spec: &ModelSpec, platform: Platform, protocol: Protocol, name: &str) -> Result<String, InputError> {
    let model = utf8_percent_encode(name, SEGMENT);
    Ok(match (platform, protocol) {
        (Platform::Ollama, _) => "/api/chat".into(),
        (Platform::Azure, Protocol::Chat) => format!("/openai/deployments/{model}/chat/completions"),
        (Platform::Azure, _) if spec.api_version.is_some() => "/openai/responses".into(),
        (Platform::Azure, _) => "/openai/v1/responses".into(),
        (Platform::Bedrock, Protocol::Anthropic) => format!("/model/{model}/invoke"),
        (Platform::Bedrock, _) => "/openai/v1/chat/completions".into(),
        (Platform::Vertex, _) => {
            let (project, region) = spec.project.as_ref().zip(spec.region.as_ref()).ok_or_else(|| {
                InputError::new("no project: GOOGLE_CLOUD_PROJECT is not set").hint("set it, or the model's `project`")
            })?;
            let publishers =
                format!("projects/{}/locations/{region}/publishers", utf8_percent_encode(project, SEGMENT));
            match protocol {
                Protocol::Anthropic => format!("/v1/{publishers}/anthropic/models/{model}:rawPredict"),
                _ => format!("/v1beta1/{publishers}/google/models/{model}:generateContent"),
            }
        }
        (_, Protocol::Chat) => "/chat/completions".into(),
        (_, Protocol::Responses) => "/responses".into(),
        (_, Protocol::Anthropic) => "/v1/messages".into(),
        (_, Protocol::Gemini) => format!("/v1beta/models/{}:generateContent", name.trim_start_matches("models/")),
    })
}

/// No message quotes the URL, which may hold a secret.
pub(crate) fn parse_base_url(text: &str) -> Result<Url, InputError> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        InputError::new("the base URL is not an http or https URL").hint("write it like http://localhost:8000/v1")
    })?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
        return Err(InputError::new("the base URL holds a user name, a password, a query or a fragment")
            .hint("it is stored with the run, so put the key in a variable and name that with `key-variable`"));
    }
    Ok(url)
}

/// People also give a base URL that already has the start of `path`, or all of it.
fn join(given: &str, path: &str) -> String {
    let mut starts = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]).rev();
    let root = starts.find_map(|start| given.strip_suffix(start)).unwrap_or(given);
    format!("{root}{path}")
}
