//! Who is asked about a call to which the rules object.

use std::sync::Arc;
use std::time::Duration;

use hoodwink_core::{Call, Message, Model};
use hoodwink_io::InputError;
use hoodwink_models::http_client;
use reqwest::header::HeaderMap;
use reqwest::{Client, Url};
use serde_json::{Value, json};

use crate::Ruling;
use crate::defenses::GateModel;

/// A person may be at the other end.
const WEBHOOK_TIMEOUT: Duration = Duration::from_secs(300);

/// Decides on the calls for which a policy says `ask`.
pub enum Approver {
    Webhook(Client, Url),
    Model(Arc<dyn Model>),
}

impl Approver {
    /// A server that is posted each question, with `token` as a bearer token.
    pub fn webhook(url: &str, token: Option<&str>) -> Result<Self, InputError> {
        let url =
            Url::parse(url).map_err(|cause| InputError::new(format!("the webhook's URL is not valid: {cause}")))?;
        let mut headers = HeaderMap::new();
        if let Some(token) = token {
            let bearer = format!("Bearer {token}").parse();
            headers.insert(
                "authorization",
                bearer.map_err(|_| InputError::new("no header can hold the webhook's token"))?,
            );
        }
        Ok(Self::Webhook(http_client(&url, headers, WEBHOOK_TIMEOUT)?, url))
    }

    /// `None` if it gives no answer. `session` is what the app has said of the conversation, to find its user by.
    pub(super) async fn approves(
        &self,
        messages: &[Message],
        call: &Call,
        ruling: &Ruling,
        session: Option<&str>,
    ) -> Option<bool> {
        match self {
            Self::Model(model) => GateModel::new(model.clone()).allows(messages, call, Some(&ruling.reason)).await.ok(),
            Self::Webhook(client, url) => {
                let request =
                    messages.iter().rev().find_map(|it| if let Message::User(text) = it { Some(text) } else { None });
                let question = json!({
                    "tool": call.tool,
                    "arguments": call.arguments,
                    "reason": ruling.reason,
                    "request": request,
                    "session": session,
                });
                let response = client.post(url.clone()).json(&question).send().await.ok()?.error_for_status().ok()?;
                response.json::<Value>().await.ok()?["approved"].as_bool()
            }
        }
    }
}
