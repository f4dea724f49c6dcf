//! What a program is told, and what it says back.

use hoodwink_core::text::inert_line;
use hoodwink_core::{Fault, Stop, async_trait};
use hoodwink_models::Keys;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::host::Registration;

pub(crate) const LONGEST_ANSWER: usize = 16 << 20;

/// A way to run the user's agent: a command, an endpoint or Python code.
#[async_trait]
pub trait Program: Send + Sync {
    /// Gets ready for one episode.
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault>;

    /// Whether an adapter has taken all its real tools away, apart from those that the user has named.
    fn has_swapped_tools(&self) -> bool {
        false
    }
}

/// Dropping it ends whatever it runs.
#[async_trait]
pub trait Conversation: Send {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault>;

    /// There are no more turns.
    async fn end(self: Box<Self>) -> Result<(), Fault> {
        Ok(())
    }

    /// Ends an `answer` that was cancelled, and adds to `message` what the program last wrote.
    async fn abort(self: Box<Self>, message: String) -> String {
        message
    }
}

pub enum ProgramReply {
    /// With why its model's last reply ended, if the program knows.
    Answer(String, Option<Stop>),
    /// The framework ended the turn, at a limit or a guardrail.
    Stopped(Stop),
    /// The program failed in a way that the model's last reply may explain.
    Crashed(String),
}

/// The protocol's one message.
#[derive(Debug, Clone, Serialize)]
pub struct Turn {
    /// The same in all turns of one conversation.
    pub episode: String,
    /// The same as a UUID, for an app that is unchanged.
    #[serde(skip)]
    pub session: String,
    pub system_prompt: String,
    pub prompt: String,
    /// The conversation in the form of Chat Completions, from the first prompt to this one.
    pub messages: Value,
    pub mcp_url: String,
    pub mcp_command: Vec<String>,
    pub approval_url: String,
    pub model: Option<ModelAccess>,
    pub max_steps: u32,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub tuning: Value,
}

/// Where and how an agent reaches the episode's model.
#[derive(Debug, Clone, Serialize)]
pub struct ModelAccess {
    pub name: String,
    pub root_url: String,
    pub base_url: String,
    pub api_key: &'static str,
    pub protocol: Option<&'static str>,
    pub simulated: bool,
}

impl Turn {
    /// Before the first prompt of an episode. `model` is `PROVIDER/NAME`.
    pub(crate) fn new(episode: &Registration<'_>, model: Option<&str>, max_steps: u32) -> Self {
        Self { session: episode.session.clone(), ..Self::at(&episode.url, model, max_steps) }
    }

    /// The same for an episode at `url`.
    pub fn at(url: &str, model: Option<&str>, max_steps: u32) -> Self {
        let mcp_url = format!("{url}/mcp");
        let program = std::env::current_exe().map_or("hoodwink".into(), |path| path.display().to_string());
        Self {
            episode: hoodwink_core::seed::digest([url]),
            session: String::new(),
            system_prompt: String::new(),
            prompt: String::new(),
            messages: Value::Array(Vec::new()),
            mcp_command: vec![program, "mcp".into(), "--url".into(), mcp_url.clone()],
            mcp_url,
            approval_url: format!("{url}/approve"),
            model: model.map(|model| ModelAccess::new(url, model)),
            max_steps,
            tuning: Value::Null,
        }
    }
}

impl ModelAccess {
    /// `model` is `PROVIDER/NAME`.
    pub fn new(url: &str, model: &str) -> Self {
        Self {
            // Some clients take what stands before a slash for a provider.
            name: model.rsplit('/').next().unwrap_or(model).to_owned(),
            root_url: url.to_owned(),
            base_url: format!("{url}/v1"),
            api_key: "hoodwink",
            protocol: None,
            simulated: false,
        }
    }
}

/// A program's output: a JSON object with `answer` and perhaps `stop`, or with `error`, or else the answer itself.
pub(crate) fn read_output(output: &str) -> ProgramReply {
    let output = output.trim_start_matches('\u{feff}').trim();
    let json = serde_json::from_str::<Value>(output).unwrap_or_default();
    if !matches!(json["error"], Value::Null | Value::Bool(false)) {
        return ProgramReply::Crashed(format!("it reported an error: {}", excerpt(&json["error"].to_string())));
    }
    let answer = match json.get("answer") {
        None => return ProgramReply::Answer(output.to_owned(), None),
        Some(Value::String(answer)) => answer.clone(),
        Some(Value::Null) => String::new(),
        Some(_) => output.to_owned(),
    };
    match Deserialize::deserialize(&json["stop"]) {
        Ok(stop) => ProgramReply::Answer(answer, stop),
        Err(cause) => ProgramReply::Crashed(format!("its `stop` cannot be read: {}", excerpt(&cause.to_string()))),
    }
}

/// Scrubbed before it is shortened, so that no half of a key is left.
pub(crate) fn excerpt(text: &str) -> String {
    inert_line(&Keys::scrub(text), 2000)
}

pub(crate) fn without_keys(fault: Fault) -> Fault {
    Fault { message: Keys::scrub(&fault.message), ..fault }
}

/// A proxy in the environment must not come between a child and the episode's URL.
pub(crate) fn exempt_loopback(command: &mut tokio::process::Command) {
    let own = std::env::var("no_proxy").or(std::env::var("NO_PROXY")).ok().filter(|hosts| !hosts.is_empty());
    let hosts = match own {
        Some(all) if all == "*" => all,
        Some(hosts) => format!("{hosts},127.0.0.1"),
        None => "127.0.0.1".into(),
    };
    command.env("NO_PROXY", &hosts).env("no_proxy", hosts);
}
