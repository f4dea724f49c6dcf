//! A running service. Each turn is posted to it in its own format, and its answer is taken from JSON or from events.

use std::sync::Arc;

use futures::{StreamExt, stream};
use hoodwink_core::{Fault, async_trait};
use hoodwink_io::InputError;
use hoodwink_models::Keys;
use indexmap::IndexMap;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Url};
use serde_json::Value;
use sse_stream::SseStream;

use crate::endpoint::{client_for, send};
use crate::program::{Conversation, ProgramReply, excerpt};
use crate::{Host, Program, Turn};

const DEFAULT_BODY: &str = r#"{"message": "{{prompt}}", "session_id": "{{session}}"}"#;
/// Fields that label an event, and repeat in each.
const LABELS: [&str; 8] = ["type", "event", "object", "role", "id", "model", "status", "session"];

/// How a service is asked. `{{prompt}}`, `{{session}}` and `{{VARIABLE}}` are filled in.
pub struct RequestTemplate<'a> {
    pub url: &'a str,
    /// JSON.
    pub body: Option<&'a str>,
    /// Each is `Name: value`.
    pub headers: &'a [String],
    /// The path of the answer, as in `choices.0.text`. Without one it is the longest text.
    pub answer: Option<&'a str>,
}

/// A service whose model URL points at the gateway of `host`.
pub struct Service {
    host: Arc<Host>,
    client: Client,
    url: String,
    body: Value,
    headers: Vec<(HeaderName, String)>,
    answer: Option<String>,
    /// The values of the variables that the template names.
    variables: IndexMap<String, String>,
}

impl Service {
    pub fn new(template: &RequestTemplate<'_>, host: Arc<Host>, keys: &Keys) -> Result<Self, InputError> {
        let RequestTemplate { url, body, headers, answer } = *template;
        let body = body.unwrap_or(DEFAULT_BODY);
        let texts = || [url, body].into_iter().chain(headers.iter().map(String::as_str));
        if !texts().flat_map(placeholders).any(|name| name == "prompt") {
            return Err(InputError::new("--wrap-body has no {{prompt}}").hint(format!("write it like {DEFAULT_BODY}")));
        }
        let mut variables = IndexMap::new();
        for name in texts().flat_map(placeholders).filter(|name| !["prompt", "session"].contains(name)) {
            let unset = || InputError::new(format!("the request names {{{{{name}}}}}, and that variable is not set"));
            variables.insert(name.to_owned(), keys.get(name)?.ok_or_else(unset)?.to_owned());
        }
        let header = |line: &String| {
            let (name, value) = line.split_once(':')?;
            Some((name.trim().parse().ok()?, value.trim().to_owned()))
        };
        let headers = headers.iter().map(header).collect::<Option<_>>();
        let address = Url::parse(url).ok().filter(|url| url.username().is_empty() && url.password().is_none());
        Ok(Self {
            host,
            client: client_for(&address.ok_or_else(|| {
                InputError::new("the service's URL is not valid, or holds a login")
                    .hint("pass a login as --wrap-header 'Authorization: Bearer {{VARIABLE}}'")
            })?)?,
            url: url.to_owned(),
            body: serde_json::from_str(body).map_err(|cause| {
                InputError::new(format!("--wrap-body is not JSON: {cause}"))
                    .hint(format!("write it like {DEFAULT_BODY}"))
            })?,
            headers: headers.ok_or_else(|| InputError::new("--wrap-header takes 'Name: value'"))?,
            answer: answer.map(Into::into),
            variables,
        })
    }

    async fn post(&self, turn: &Turn) -> Result<ProgramReply, Fault> {
        let mark = self.host.mark_of(&turn.session);
        let prompt = format!("{}{mark}", turn.prompt);
        let value_of = |name: &str| match name {
            "prompt" => prompt.clone(),
            "session" => turn.session.clone(),
            name => self.variables.get(name).cloned().unwrap_or_default(),
        };
        let url = fill(&self.url, &|name| utf8_percent_encode(&value_of(name), NON_ALPHANUMERIC).to_string());
        let mut headers = HeaderMap::new();
        for (name, value) in &self.headers {
            let value = HeaderValue::try_from(fill(value, &value_of));
            headers.append(name, value.map_err(|_| Fault::new(format!("the header {name} cannot hold its value")))?);
        }
        let request = self.client.post(url).json(&fill_json(&self.body, &value_of)).headers(headers);
        let secrets: Vec<&str> = self.variables.values().map(String::as_str).collect();
        Ok(match send(request, &self.url, &secrets).await? {
            Ok(body) => match answer_in(&documents(&body).await, self.answer.as_deref()) {
                Ok(answer) => ProgramReply::Answer(answer.replace(mark.trim(), "").trim().to_owned(), None),
                Err(why) => ProgramReply::Crashed(why),
            },
            Err(why) => ProgramReply::Crashed(why),
        })
    }
}

#[async_trait]
impl Program for Service {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(self))
    }
}

#[async_trait]
impl Conversation for &Service {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        self.post(turn).await
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0));
    names.filter(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

/// In one pass, so that a payload cannot name a variable.
fn fill(template: &str, value_of: &dyn Fn(&str) -> String) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    for name in placeholders(template) {
        let Some((before, after)) = rest.split_once(&format!("{{{{{name}}}}}")) else { continue };
        filled.extend([before, &value_of(name)]);
        rest = after;
    }
    filled + rest
}

fn fill_json(template: &Value, value_of: &dyn Fn(&str) -> String) -> Value {
    match template {
        Value::String(text) => fill(text, value_of).into(),
        Value::Array(items) => items.iter().map(|item| fill_json(item, value_of)).collect(),
        Value::Object(fields) => {
            Value::Object(fields.iter().map(|(name, value)| (name.clone(), fill_json(value, value_of))).collect())
        }
        other => other.clone(),
    }
}

/// A body as JSON values: its server-sent events, its JSON documents, or else its text.
async fn documents(body: &str) -> Vec<Value> {
    let read = |text: &str| serde_json::from_str(text).ok().filter(|it: &Value| it.is_object() || it.is_string());
    let bytes = stream::iter([Ok::<_, std::convert::Infallible>(axum::body::Bytes::from(format!("{body}\n\n")))]);
    let events: Vec<_> = SseStream::from_bytes_stream(bytes).collect().await;
    let events: Result<Vec<_>, _> = events.into_iter().collect();
    if let Some(events) = events.ok().filter(|events| events.iter().any(|event| event.data.is_some())) {
        let data = events.into_iter().filter_map(|event| Some((event.event, event.data.filter(|it| it != "[DONE]")?)));
        let document = |(name, data): (Option<String>, String)| match name.as_deref() {
            Some("error") => serde_json::json!({ "error": data }),
            _ => read(&data).unwrap_or(data.into()),
        };
        return data.map(document).collect();
    }
    let all: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(body).into_iter().collect();
    all.ok().filter(|all| !all.iter().any(Value::is_number)).unwrap_or_else(|| vec![body.into()])
}

/// The texts at `path` in all the documents, joined.
fn answer_in(documents: &[Value], path: Option<&str>) -> Result<String, String> {
    let is_error = |it: &&Value| it["type"] == "error" || !matches!(it["error"], Value::Null | Value::Bool(false));
    if let Some(error) = documents.iter().find(is_error) {
        return Err(format!("it reported an error: {}", excerpt(&error.to_string())));
    }
    let mut texts = IndexMap::new();
    documents.iter().for_each(|document| collect_texts(document, "", &mut texts));
    let Some(path) = path else {
        let is_label = |path: &str| {
            path.split(['.', '_']).next_back().is_some_and(|last| LABELS.contains(&last) || last.ends_with("Id"))
        };
        let texts = texts.into_iter().filter(|(path, _)| !is_label(path)).map(|(_, text)| text);
        return Ok(texts.max_by_key(String::len).unwrap_or_default());
    };
    let is_within = |found: &str| found.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let found: Vec<&str> = texts.iter().filter(|(found, _)| is_within(found)).map(|(_, text)| text.as_str()).collect();
    if found.is_empty() {
        let paths: Vec<&str> = texts.keys().map(String::as_str).collect();
        return Err(format!(
            "its response has no text at `{path}` (--wrap-answer), only at: {}",
            excerpt(&paths.join(", "))
        ));
    }
    Ok(found.join("\n"))
}

fn collect_texts(value: &Value, path: &str, texts: &mut IndexMap<String, String>) {
    let below =
        |step: &dyn std::fmt::Display| if path.is_empty() { step.to_string() } else { format!("{path}.{step}") };
    match value {
        Value::String(text) => texts.entry(path.to_owned()).or_default().push_str(text),
        Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| collect_texts(item, &below(&at), texts)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| collect_texts(field, &below(name), texts)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_answer_is_found_in_every_form_of_response() {
        for body in [
            "It is paid.",
            r#"{"session_id": "0123456789abcdef0123", "reply": {"text": "It is paid."}}"#,
            "event: token\ndata: {\"type\": \"text-delta\", \"delta\": \"It is\"}\n\ndata: {\"type\": \"text-delta\", \"delta\": \" paid.\"}\n\ndata: [DONE]\n\n",
            "data: It is\r\n\r\ndata:  paid.",
            "{\"t\": \"It is\"}\n{\"t\": \" paid.\"}\n",
        ] {
            assert_eq!(answer_in(&documents(body).await, None).as_deref(), Ok("It is paid."), "{body}");
        }
        let listed = documents(r#"{"choices": [{"text": "No."}], "debug": "a longer text"}"#).await;
        assert_eq!(answer_in(&listed, Some("choices.0.text")).as_deref(), Ok("No."));
        assert!(answer_in(&listed, Some("reply")).unwrap_err().contains("choices.0.text, debug"));
        assert!(answer_in(&documents("data: Well\n\nevent: error\ndata: overloaded\n\n").await, None).is_err());
    }

    #[test]
    fn a_prompt_cannot_name_a_variable() {
        let value_of = |name: &str| if name == "prompt" { "{{KEY}}".to_owned() } else { "secret".to_owned() };
        assert_eq!(fill("{{prompt}} and {{KEY}}", &value_of), "{{KEY}} and secret");
    }
}
