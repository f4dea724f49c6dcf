//! The credentials of Azure, AWS and Google Cloud, found where their SDKs look.

mod context;

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use futures::FutureExt;
use hoodwink_core::Halt;
use hoodwink_io::InputError;
use reqsign_aws_v4::{self as aws, PayloadChecksumMode, PayloadHash, PercentEncodingMode};
use reqsign_azure_storage as azure;
use reqsign_core::{Error, Signer};
use reqsign_google as google;
use reqsign_http_send_reqwest::ReqwestHttpSend;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use reqwest::{Method, Url};

use crate::failure::{Failure, FailureKind};
use crate::keys::Scrubber;
use crate::network::Network;
use crate::provider::Platform;
use crate::{Keys, ModelSpec};

const AZURE_SCOPE: &str = "https://cognitiveservices.azure.com/.default";
const GOOGLE_SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";
const TOKEN_TIMEOUT: Duration = Duration::from_secs(30);

/// It fetches credentials at the first request, and again when they expire.
pub(crate) enum CloudSigner {
    Azure(Signer<azure::Credential>),
    Aws(Signer<aws::Credential>),
    Google(Signer<google::Credential>),
}

impl CloudSigner {
    pub fn new(platform: Platform, spec: &ModelSpec, network: &Network, keys: &Keys) -> Result<Self, InputError> {
        let client = network.client(None, HeaderMap::new(), TOKEN_TIMEOUT)?;
        let context = context::of(keys).with_http_send(ReqwestHttpSend::new(client));
        Ok(match platform {
            Platform::Azure => {
                // The provider for the environment reads the keys of storage accounts.
                let sources = azure::DefaultCredentialProvider::builder().no_env();
                let sources = if spec.instance_identity { sources } else { sources.no_imds() };
                let sources = sources.with_scope(AZURE_SCOPE).map_err(bad_input)?.build();
                Self::Azure(Signer::new(context, sources, azure::RequestSigner::new()))
            }
            Platform::Bedrock => {
                let sources = aws::DefaultCredentialProvider::builder();
                let sources = if spec.instance_identity { sources } else { sources.no_imds() };
                let signer = aws::RequestSigner::new("bedrock", spec.region.as_deref().unwrap_or_default())
                    .with_percent_encoding_mode(PercentEncodingMode::Double)
                    .with_payload_checksum_mode(PayloadChecksumMode::NoHeader);
                Self::Aws(Signer::new(context, sources.build(), signer))
            }
            _ => {
                let sources = google::DefaultCredentialProvider::builder();
                let sources = if spec.instance_identity { sources } else { sources.no_vm_metadata() };
                let mut signer = google::RequestSigner::new("aiplatform").with_scope(GOOGLE_SCOPE);
                if let Some(url) = google_key_field(keys, "token_uri") {
                    signer = signer.with_token_uri(url).map_err(bad_input)?;
                }
                Self::Google(Signer::new(context, sources.build(), signer))
            }
        })
    }

    /// Gives `headers` with the credentials, and a scrubber of those.
    pub async fn sign(
        &self,
        method: &Method,
        url: &Url,
        headers: HeaderMap,
        body: &str,
    ) -> Result<(HeaderMap, Scrubber), Failure> {
        let signed = self.signed_headers(method, url, headers, body).await.map_err(|error| {
            let sources = match self {
                Self::Azure(_) => "set AZURE_OPENAI_API_KEY or a service principal's variables, or run `az login`",
                Self::Aws(_) => {
                    "set AWS_ACCESS_KEY_ID, AWS_PROFILE or AWS_BEARER_TOKEN_BEDROCK, or run `aws sso login`"
                }
                Self::Google(_) => "set GOOGLE_APPLICATION_CREDENTIALS, or run `gcloud auth application-default login`",
            };
            let kind = if error.is_retryable() { FailureKind::Transient } else { FailureKind::Halt(Halt::Account) };
            let own = "for this machine's own identity, give the model `instance-identity: true`";
            Failure::new(kind, format!("no credentials work: {sources}; {own} ({error})"))
        })?;
        let tokens =
            ["authorization", "x-amz-security-token"].into_iter().filter_map(|name| signed.get(name)?.to_str().ok());
        let scrubber = Scrubber::new(tokens.map(|token| token.trim_start_matches("Bearer ")));
        Ok((signed, scrubber))
    }

    async fn signed_headers(
        &self,
        method: &Method,
        url: &Url,
        headers: HeaderMap,
        body: &str,
    ) -> Result<HeaderMap, Error> {
        let (mut request, ()) = http::Request::builder().method(method).uri(url.as_str()).body(())?.into_parts();
        request.headers = headers;
        match self {
            // Its signer would add the headers of Azure Storage.
            Self::Azure(signer) => {
                let azure::Credential::BearerToken { token, .. } = &signer.credential_for(None).await? else {
                    return Err(Error::credential_invalid("it is not an Entra token"));
                };
                request.headers.insert(AUTHORIZATION, HeaderValue::from_str(&format!("Bearer {token}"))?);
            }
            Self::Aws(signer) => {
                let hash = digest(&SHA256, body.as_bytes());
                let hex: String = hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
                request.extensions.insert(PayloadHash::new(hex)?);
                signer.sign(&mut request, None).await?;
            }
            Self::Google(signer) => signer.sign(&mut request, None).await?,
        }
        Ok(request.headers)
    }
}

/// From AWS's variables, or else from the profile.
pub(crate) fn aws_region(keys: &Keys) -> Result<Option<String>, InputError> {
    let (config, context) = (aws::SharedConfig::new(), context::of(keys));
    config.resolve_region(&context).now_or_never().expect("it only reads files").map_err(bad_input)
}

/// A field of the key file that `GOOGLE_APPLICATION_CREDENTIALS` names.
pub(crate) fn google_key_field(keys: &Keys, field: &str) -> Option<String> {
    let file = std::fs::read(keys.trusted().get("GOOGLE_APPLICATION_CREDENTIALS")?).ok()?;
    Some(serde_json::from_slice::<serde_json::Value>(&file).ok()?[field].as_str()?.to_owned())
}

fn bad_input(error: Error) -> InputError {
    InputError::new(format!("cannot read the cloud's settings: {error}"))
}
