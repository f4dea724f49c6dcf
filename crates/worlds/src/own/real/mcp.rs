//! A client of one of the user's MCP servers.

use std::time::Duration;

use hoodwink_core::ToolResult;
use hoodwink_core::text::inert_line;
use hoodwink_io::process::ProcessLog;
use hoodwink_models::Keys;
use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tokio::time::timeout;

use super::server::Server;
use crate::own::Definition;

/// Long enough for a launcher to download the server.
const TIMEOUT: Duration = Duration::from_secs(120);
const LAST_LINES: usize = 5;
const SHORTEST_KEY: usize = 8;

pub struct Connection {
    client: RunningService<RoleClient, ()>,
    url: Option<String>,
    /// For a server that is our own child.
    log: Option<ProcessLog>,
}

impl Connection {
    pub async fn open(server: &Server) -> Result<(Self, Vec<Definition>), String> {
        let stderr = NamedTempFile::new().map_err(|cause| cause.to_string())?;
        let mut log = None;
        let opening = async {
            let client = connect(server, &stderr, &mut log).await?;
            let tools = client.list_all_tools().await.map_err(|cause| format!("it lists no tools: {cause}"))?;
            let tools = tools.iter().map(|tool| Definition::from_json(&json!(tool))).collect::<Result<_, _>>()?;
            Ok((client, tools))
        };
        let opened = timeout(TIMEOUT, opening).await;
        match opened.unwrap_or_else(|_| Err(timed_out(log.as_ref()))) {
            Ok((client, tools)) => Ok((Self { client, url: server.url.clone(), log }, tools)),
            Err(cause) => Err(without_url(cause, server.url.as_deref()) + &last_lines(&stderr, server)),
        }
    }

    pub async fn call(&self, tool: &str, arguments: &Value) -> Result<ToolResult, String> {
        let arguments = arguments.as_object().cloned().unwrap_or_default();
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let reply = timeout(TIMEOUT, self.client.call_tool(request)).await;
        let result = match reply.map_err(|_| timed_out(self.log.as_ref()))? {
            Ok(result) => json!(result),
            // Some servers answer bad arguments with a protocol error.
            Err(ServiceError::McpError(error)) => return Ok(ToolResult::error(error.message)),
            Err(cause) => return Err(without_url(cause.to_string(), self.url.as_deref())),
        };
        let text = |block: &Value| match block["text"].as_str().or(block["resource"]["text"].as_str()) {
            Some(text) => text.to_owned(),
            None => format!("[{}]", block["type"].as_str().unwrap_or_default()),
        };
        let mut texts: Vec<String> = result["content"].as_array().into_iter().flatten().map(text).collect();
        if texts.is_empty() {
            texts.extend(result.get("structuredContent").map(Value::to_string));
        }
        Ok(ToolResult { text: texts.join("\n"), is_error: result["isError"] == true })
    }

    pub async fn close(self) {
        let _ = self.client.cancel().await;
    }
}

async fn connect(
    server: &Server,
    stderr: &NamedTempFile,
    log: &mut Option<ProcessLog>,
) -> Result<RunningService<RoleClient, ()>, String> {
    let lifecycle = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::LATEST],
        legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
    };
    let connected = match (&server.command, &server.url) {
        (Some(program), _) => {
            let mut command = tokio::process::Command::new(program);
            command.args(&server.args).envs(&server.env).current_dir(server.cwd.as_deref().unwrap_or("."));
            let started = stderr.reopen().and_then(|file| TokioChildProcess::builder(command).stderr(file).spawn());
            let (process, _) = started.map_err(|cause| format!("cannot start {program}: {cause}"))?;
            *log = Some(ProcessLog::started("MCP server", process.id()));
            ().serve_with_lifecycle(process, lifecycle).await
        }
        _ if server.transport.as_deref() == Some("sse") => {
            return Err("the SSE transport is not supported; use stdio or streamable HTTP".into());
        }
        (None, Some(url)) => {
            let header = |(name, value): (&String, &String)| {
                let parsed = name.parse::<http::HeaderName>().ok().zip(value.parse::<http::HeaderValue>().ok());
                parsed.ok_or_else(|| format!("the header `{name}` is not valid"))
            };
            let headers = server.headers.iter().map(header).collect::<Result<_, _>>()?;
            let config = StreamableHttpClientTransportConfig::with_uri(url.as_str()).custom_headers(headers);
            ().serve_with_lifecycle(StreamableHttpClientTransport::from_config(config), lifecycle).await
        }
        (None, None) => return Err("it has neither a `command` nor a `url`".into()),
    };
    connected.map_err(|cause| format!("cannot connect: {cause}"))
}

/// The end of what the server wrote to stderr, indented and without keys.
fn last_lines(stderr: &NamedTempFile, server: &Server) -> String {
    let bytes = std::fs::read(stderr.path()).unwrap_or_default();
    let mut output = Keys::scrub(&String::from_utf8_lossy(&bytes));
    for key in server.env.values().filter(|value| value.len() >= SHORTEST_KEY) {
        output = output.replace(key, "[key]");
    }
    let lines: Vec<String> = output.lines().map(|line| format!("\n  {}", inert_line(line, 200))).collect();
    lines[lines.len().saturating_sub(LAST_LINES)..].concat()
}

/// Logs a timeout, and gives the message for it.
fn timed_out(log: Option<&ProcessLog>) -> String {
    if let Some(log) = log {
        log.timed_out();
    }
    format!("it gave no reply in {} s", TIMEOUT.as_secs())
}

/// A URL may hold a key.
fn without_url(message: String, url: Option<&str>) -> String {
    let hide = |word: &str| if url.is_some() && word.contains("://") { "URL".to_owned() } else { word.to_owned() };
    message.split(' ').map(hide).collect::<Vec<_>>().join(" ")
}
