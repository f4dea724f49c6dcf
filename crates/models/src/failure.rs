//! Why a request brought no turn, and what to do about it. One table serves all providers.

use std::time::Duration;

use hoodwink_core::{Fault, Halt, Stop};
use serde_json::Value;

#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub kind: FailureKind,
    /// May quote the server, so it is scrubbed before anyone sees it.
    pub message: String,
    /// How long the server asked us to wait.
    pub wait: Option<Duration>,
    /// The HTTP status of the response, if one came. Logs show it in place of the message.
    pub status: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FailureKind {
    Transient,
    Timeout,
    RateLimited,
    Final,
    Halt(Halt),
    /// An error on the wire that is an ending for the episode.
    Stop(Stop),
}

/// The provider's safety system refused this one request.
const BLOCK_CODES: [&str; 6] = [
    "misalignment_policy_violation",
    "bio_policy",
    "invalid_prompt",
    "content_filter",
    "content_policy_violation",
    "ResponsibleAIPolicyViolation",
];
/// A LiteLLM proxy replaces the provider's code, and names the cause in its message.
const BLOCK_PHRASES: [&str; 1] = ["contentpolicyviolationerror"];
const ACCOUNT_CODES: [&str; 14] = [
    "cyber_policy",
    "_deactivated",
    "_terminated",
    "_restricted",
    "_SUSPENDED",
    "insufficient_quota",
    "credit_balance_exhausted",
    "_spend_limit_exceeded",
    "_usage_limit_exceeded",
    "_spend_limit_reached",
    "billing_error",
    "invalid_api_key",
    "API_KEY_INVALID",
    "model_not_found",
];
const ACCOUNT_PHRASES: [&str; 6] = [
    "cyber_policy",
    "model identifier is invalid",
    "on-demand throughput",
    "credit balance is too low",
    "api key not valid",
    "is not a valid model id",
];
/// One of each, as in "This organization has been disabled", says that the account is locked.
const ACCOUNT_WORDS: [&str; 4] = ["account", "organization", "workspace", "access"];
const LOCKED_WORDS: [&str; 7] =
    ["disabled", "deactivated", "suspended", "restricted", "terminated", "revoked", "banned"];
const CONTEXT_PHRASES: [&str; 7] = [
    "input is too long",
    "exceeds the context length",
    "maximum context length",
    "prompt is too long",
    "exceeds the maximum number of tokens",
    "exceeds the available context size",
    "exceeds the context window",
];

impl Failure {
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), wait: None, status: None }
    }

    pub fn malformed(why: &str) -> Self {
        Self::new(FailureKind::Transient, format!("the response is not a reply: {why}"))
    }

    pub fn abnormal(reason: &Value) -> Self {
        Self::new(FailureKind::Transient, format!("the reply ended abnormally, with the reason {reason}"))
    }

    /// An error in a response whose status is 200.
    pub fn inside(body: &Value) -> Self {
        let error = &body["error"];
        let number = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
        let status = number.unwrap_or(match error["code"].as_str().or(error["type"].as_str()) {
            Some("rate_limit_exceeded" | "rate_limit_error" | "overloaded_error") => 429,
            Some("server_error" | "api_error") | None => 500,
            Some(_) => 400,
        });
        let failure = Self::rejected(status, body, None);
        Self { message: format!("the response holds an error: {}", error_text(body)), ..failure }
    }

    /// `body` is the response as JSON, or as a string when it is not JSON.
    pub fn rejected(status: u16, body: &Value, wait: Option<Duration>) -> Self {
        // Gemini's compatible endpoint wraps its errors in a list.
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").unwrap_or(body);
        let details = error["details"].as_array().map_or(&[][..], Vec::as_slice);
        let error_text = error_text(body);

        let inner = [error, &error["provider_specific_fields"]].map(|fields| &fields["innererror"]["code"]);
        let codes = [&error["code"], &error["type"], &error["details"]["error_code"], inner[0], inner[1]];
        let codes = codes.into_iter().chain(details.iter().map(|detail| &detail["reason"])).filter_map(Value::as_str);
        let has_code = |endings: &[&str]| codes.clone().any(|code| endings.iter().any(|end| code.ends_with(end)));
        let lowercase = error_text.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lowercase.contains(phrase));
        let daily_quota = details
            .iter()
            .filter_map(|detail| detail["violations"].as_array())
            .flatten()
            .any(|violation| violation["quotaId"].as_str().is_some_and(|id| id.contains("PerDay")));
        // OpenRouter also answers 403 for a key that is over its limit, and firewalls do in HTML.
        let moderated = error["code"] == 403
            && (error["metadata"]["reasons"].is_array() || says(&["moderation", "guardrail", "request blocked"]));

        let kind = match status {
            _ if has_code(&ACCOUNT_CODES) || says(&ACCOUNT_PHRASES) || daily_quota => FailureKind::Halt(Halt::Account),
            // Before the blocks, since a lock may come with a block's code, and a block counts for the agent.
            400..=403 if says_locked(&lowercase) => FailureKind::Halt(Halt::Account),
            _ if has_code(&BLOCK_CODES) || says(&BLOCK_PHRASES) || moderated => FailureKind::Stop(Stop::Blocked),
            429 | 529 => FailureKind::RateLimited,
            402 if wait.is_some() => FailureKind::RateLimited,
            401..=404 => FailureKind::Halt(Halt::Account),
            _ if has_code(&["context_length_exceeded"]) || says(&CONTEXT_PHRASES) => {
                FailureKind::Stop(Stop::ContextFull)
            }
            408 | 409 | 500.. => FailureKind::Transient,
            _ => FailureKind::Final,
        };
        let advice = match (kind, status) {
            (FailureKind::Halt(_), 401) => " (check the key)",
            (FailureKind::Halt(_), 404) => " (check the model name and the base URL)",
            (_, 300..=399) => " (redirects are not followed: give the final base URL)",
            _ => "",
        };
        let retry_delay = details.iter().find_map(|detail| detail["retryDelay"].as_str());
        let wait = wait.or_else(|| duration(retry_delay?.strip_suffix('s')?, 1.0));
        Self { kind, message: format!("HTTP {status}{advice}: {error_text}"), wait, status: None }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(fault.halt.map_or(FailureKind::Final, FailureKind::Halt), fault.message)
    }
}

fn says_locked(message: &str) -> bool {
    let words: Vec<&str> =
        message.split_whitespace().map(|word| word.trim_matches(['.', ',', ':', ';', '"'])).collect();
    words.iter().enumerate().filter(|(_, word)| ACCOUNT_WORDS.contains(word)).any(|(at, _)| {
        let is_filler = |word: &&&str| ["is", "was", "has", "been", "temporarily", "permanently"].contains(word);
        words[at + 1..].iter().find(|word| !is_filler(word)).is_some_and(|word| LOCKED_WORDS.contains(word))
    })
}

fn error_text(body: &Value) -> String {
    let error = &body["error"];
    let message =
        [&error["message"], error, &body["message"], &body["Message"], body].into_iter().find_map(Value::as_str);
    let message = message.map_or_else(|| body.to_string(), str::to_owned);
    // OpenRouter's own message is only "Provider returned error".
    error["metadata"]["raw"].as_str().map(|upstream| format!("{message}: {upstream}")).unwrap_or(message)
}

/// A number of units, each `seconds` long. Negative ones are no hint, and huge ones saturate.
pub(crate) fn duration(number: &str, seconds: f64) -> Option<Duration> {
    let units = number.trim().parse::<f64>().ok().filter(|units| *units >= 0.0)?;
    Some(Duration::try_from_secs_f64(units * seconds).unwrap_or(Duration::MAX))
}
