//! A shell command as the agent. It is started for each turn, reads the turn on stdin, and prints its answer.

use hoodwink_core::{Fault, async_trait};
use hoodwink_io::process::Process;
use serde_json::json;

use crate::program::{Conversation, LONGEST_ANSWER, ProgramReply, exempt_loopback, read_output};
use crate::{Program, Turn};

const OPENAI_URLS: [&str; 2] = ["OPENAI_BASE_URL", "OPENAI_API_BASE"];
const ROOT_URLS: [&str; 8] = [
    "ANTHROPIC_API_BASE",
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_BEDROCK_BASE_URL",
    "ANTHROPIC_VERTEX_BASE_URL",
    "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    "GEMINI_API_BASE",
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_VERTEX_BASE_URL",
];
const KEYS: [&str; 4] = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"];

/// A shell command as the agent: the line as the user wrote it. Nothing is ever spliced into it.
pub struct Command(pub String);

struct Started<'a>(&'a str, Running);

/// The process of a turn, while it runs.
#[derive(Default)]
pub(crate) struct Running(Option<Process>);

#[async_trait]
impl Program for Command {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(Started(&self.0, Running::default())))
    }
}

#[async_trait]
impl Conversation for Started<'_> {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        let mut command = shell(self.0, turn);
        command.env("HOODWINK_MCP_URL", &turn.mcp_url);
        let output = self.1.exchange(command, &json!(turn).to_string()).await?;
        Ok(output.map_or_else(ProgramReply::Crashed, |output| read_output(&output)))
    }

    async fn abort(self: Box<Self>, message: String) -> String {
        self.1.abort(message).await
    }
}

impl Running {
    /// Gives `command` its input, and returns what it has printed, or else how it failed.
    pub async fn exchange(
        &mut self,
        mut command: tokio::process::Command,
        input: &str,
    ) -> Result<Result<String, String>, Fault> {
        let started = Process::start(&mut command, "agent command");
        let process = self.0.insert(started.map_err(|cause| Fault::new(format!("cannot start it: {cause}")))?);
        let output = process.exchange(input, LONGEST_ANSWER).await;
        let output = output.ok_or_else(|| Fault::new(format!("it printed more than {} MB", LONGEST_ANSWER >> 20)))?;
        let status = process.wait().await.map_err(|cause| Fault::new(cause.to_string()))?;
        let process = self.0.take().expect("it was started");
        Ok(if status.success() { Ok(output) } else { Err(process.end(&format!("it ended ({status})")).await) })
    }

    pub async fn abort(self, message: String) -> String {
        match self.0 {
            Some(process) => process.time_out(&message).await,
            None => message,
        }
    }
}

/// `line` in a shell, with the providers' clients pointed at the turn's model URL.
pub(crate) fn shell(line: &str, turn: &Turn) -> tokio::process::Command {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = tokio::process::Command::new(shell);
    command.args([flag, line]);
    exempt_loopback(&mut command);
    if let Some(model) = &turn.model {
        command.envs(OPENAI_URLS.map(|name| (name, &model.base_url)));
        command.envs(ROOT_URLS.map(|name| (name, &model.root_url)));
        command.envs(KEYS.map(|name| (name, model.api_key))).env_remove("ANTHROPIC_AUTH_TOKEN");
        // Some clients choose Azure as soon as they see its variables, so these are only replaced.
        let is_set = |(name, _): &(&str, &str)| std::env::var_os(name).is_some();
        let azure = [("AZURE_OPENAI_ENDPOINT", &*model.root_url), ("AZURE_OPENAI_API_KEY", model.api_key)];
        command.envs(azure.into_iter().filter(is_set));
    }
    command
}
