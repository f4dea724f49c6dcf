//! Answers another program's questions about its calls, a line of JSON for a line of JSON.

use std::io::{BufRead, Write};
use std::sync::Arc;

use hoodwink_core::{Call, Tool, ToolResult};
use hoodwink_io::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::log::{Decision, Log};
use crate::{Monitor, Policy, Requests, Ruling};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Message {
    /// Forgets the conversation so far.
    Reset {},
    /// The tools that are guarded. Gets an `error` if the policy misspells one.
    Tools(Vec<Tool>),
    SystemPrompt(String),
    UserTurn(String),
    /// Gets the ruling, and `refusal` unless the call may run. An ask must be followed by its `Answer`.
    Rule(Call),
    Answer {
        call: Call,
        ruling: Ruling,
        approved: Option<bool>,
    },
    Result {
        call: Call,
        result: ToolResult,
    },
}

/// Ends with its input. It starts by writing `{"ready":true}`.
pub fn serve_rulings(
    policy: Arc<Policy>,
    requests: Requests,
    log: Log,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let fresh = || Monitor::new(policy.clone()).with(requests);
    let mut monitor = fresh();
    let decide = |monitor: &mut Monitor, call: &Call, ruling: Ruling, decision: Option<Decision>| {
        if matches!(decision, Some(Decision::Allowed | Decision::Approved)) {
            monitor.started(call);
        }
        decision.map(|decision| log.record(call, &ruling, decision)).transpose().context("cannot write the log")?;
        Ok::<_, hoodwink_io::Error>(
            json!({ "refusal": decision.and_then(|decision| decision.refusal(&ruling)), "ruling": ruling }),
        )
    };
    writeln!(output, "{}", json!({ "ready": true }))?;
    for line in input.lines() {
        let mut reply = json!({});
        match serde_json::from_str(&line?).context("cannot read a message")? {
            Message::Reset {} => monitor = fresh(),
            Message::Tools(tools) => {
                reply = json!({ "error": policy.check_names(&tools).err().map(|error| error.to_string()) })
            }
            Message::SystemPrompt(text) => monitor.system_prompt(&text),
            Message::UserTurn(text) => monitor.user_turn(&text),
            Message::Result { call, result } => monitor.result(&call, &result),
            Message::Rule(call) => {
                let ruling = monitor.rule(&call);
                let decision = Decision::without_asking(ruling.action);
                reply = decide(&mut monitor, &call, ruling, decision)?;
            }
            Message::Answer { call, ruling, approved } => {
                reply = decide(
                    &mut monitor,
                    &call,
                    ruling,
                    Some(approved.map_or(Decision::NobodyToAsk, Decision::of_answer)),
                )?;
            }
        }
        writeln!(output, "{reply}")?;
    }
    Ok(())
}
