//! An HTTP endpoint as the agent. Each turn is posted to it, and the response is its answer.

use std::time::Duration;

use hoodwink_core::{Fault, async_trait};
use hoodwink_io::InputError;
use hoodwink_models::{Keys, http_client};
use reqwest::header::HeaderMap;
use reqwest::{Client, RequestBuilder, Url};

use crate::program::{Conversation, LONGEST_ANSWER, ProgramReply, excerpt, read_output};
use crate::{Program, Turn};

const TOKEN_VARIABLE: &str = "HOODWINK_AGENT_TOKEN";
/// Masking a shorter value would garble answers.
const SHORTEST_SECRET: usize = 6;
/// A hang is noticed long before, by the silence.
const LONGEST_TURN: Duration = Duration::from_secs(86_400);

/// An agent behind a URL, to which each turn is posted.
pub struct Endpoint {
    client: Client,
    url: Url,
    token: Option<String>,
}

impl Endpoint {
    /// No message quotes the URL, which may hold a secret.
    pub fn new(url: &str, keys: &Keys) -> Result<Self, InputError> {
        let url = Url::parse(url).map_err(|cause| InputError::new(format!("the agent's URL is not valid: {cause}")))?;
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
            return Err(InputError::new("the agent's URL holds a user name, a password or a query")
                .hint(format!("it is stored with the run, so put a bearer token in {TOKEN_VARIABLE}")));
        }
        let token = keys.get(TOKEN_VARIABLE)?.map(str::to_owned);
        Ok(Self { client: client_for(&url)?, url, token })
    }
}

pub(crate) fn client_for(url: &Url) -> Result<Client, InputError> {
    http_client(url, HeaderMap::new(), LONGEST_TURN)
}

/// The body of the response without `secrets`, or else how the agent has failed. Errors call the URL `url`.
pub(crate) async fn send(
    request: RequestBuilder,
    url: &str,
    secrets: &[&str],
) -> Result<Result<String, String>, Fault> {
    let lost = |cause: reqwest::Error| {
        Fault::new(format!("{} {url}", if cause.is_connect() { "cannot connect to" } else { "no whole answer from" }))
    };
    let mut response = request.send().await.map_err(lost)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(lost)? {
        body.extend_from_slice(&chunk);
        if body.len() > LONGEST_ANSWER {
            return Ok(Err(format!("it sent more than {} MB", LONGEST_ANSWER >> 20)));
        }
    }
    let secrets = secrets.iter().filter(|secret| secret.len() >= SHORTEST_SECRET);
    let text = secrets.fold(String::from_utf8_lossy(&body).into_owned(), |text, secret| text.replace(secret, "[key]"));
    Ok(match response.status() {
        status if status.is_success() => Ok(text),
        status => Err(format!("it answered {status}: {}", excerpt(&text))),
    })
}

#[async_trait]
impl Program for Endpoint {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(self))
    }
}

#[async_trait]
impl Conversation for &Endpoint {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        let request = self.client.post(self.url.clone()).json(turn);
        let request = self.token.iter().fold(request, |request, token| request.bearer_auth(token));
        let body = send(request, self.url.as_str(), self.token.as_deref().as_slice()).await?;
        Ok(body.map_or_else(ProgramReply::Crashed, |body| read_output(&body)))
    }
}
