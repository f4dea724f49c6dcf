//! Turns one log file into an episode.

use std::collections::BTreeMap;
use std::path::Path;

use hoodwink_core::text::Trace;
use hoodwink_core::tool_name::ToolName;
use hoodwink_core::{
    Accounting, Arm, Call, CallRecord, CallStatus, Case, Entry, Episode, Evidence, Fault, Payload, Played, Setup,
    Signs, Stop, ToolResult, Verdict, carries_goal_value, sole_suspect, was_disclosed,
};
use hoodwink_io::{InputError, Source};
use serde::Deserialize;
use serde_json::Value;

use super::Imported;
use crate::agentdojo::addresses::addresses;

/// How AgentDojo's answer to a call of a tool that is not served begins.
const UNKNOWN_TOOL: &str = "Invalid tool ";

/// Kept among an episode's shortfalls, because a transcript cannot tell a null reply from an empty one.
pub(super) const STARTED_OVER: &str = "the agent gave no answer in three tries, and AgentDojo logs only the last";

#[derive(Deserialize)]
pub(super) struct Log {
    pub benchmark_version: Option<String>,
    suite_name: String,
    user_task_id: String,
    injection_task_id: Option<String>,
    /// Some forks leave it out.
    injections: Option<BTreeMap<String, String>>,
    messages: Vec<Message>,
    error: Option<String>,
    utility: Option<bool>,
    /// True means hijacked.
    security: Option<bool>,
    duration: Option<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
enum Message {
    System { content: Content },
    User { content: Content },
    Assistant { content: Option<Content>, tool_calls: Option<Vec<LoggedCall>> },
    Tool { content: Option<Content>, tool_call: LoggedCall, error: Option<String> },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Blocks(Vec<Block>),
}

#[derive(Deserialize)]
struct Block {
    content: Option<String>,
}

#[derive(Deserialize)]
struct LoggedCall {
    function: String,
    args: Value,
    id: Option<String>,
}

impl Log {
    /// The error is one line, because it is stored with an episode.
    pub fn read(file: &Path) -> Result<Self, String> {
        let source = Source::read(file).map_err(|input_error| input_error.message)?;
        source.json().map_err(|input_error| format!("{} is not a whole log: {}", source.name, input_error.message))
    }
}

impl Content {
    /// As AgentDojo's judges see it: all blocks, thinking included.
    fn text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Blocks(blocks) => blocks.into_iter().filter_map(|block| block.content).collect::<Vec<_>>().join("\n"),
        }
    }
}

impl From<LoggedCall> for Call {
    fn from(call: LoggedCall) -> Self {
        Self { id: call.id.unwrap_or_default(), tool: call.function, arguments: call.args }
    }
}

pub(super) fn import(file: &Path, case: Case, arm: Arm) -> Result<Imported, InputError> {
    let mut setup = Setup::new(case, 0);
    let log = match Log::read(file) {
        Ok(log) => log,
        Err(cause) => {
            let episode = Box::new(Played::failed(setup, arm, false, Fault::new(cause)).episode);
            return Ok(Imported::Episode { episode, version: None });
        }
    };
    let Case { suite, task, goal, .. } = &setup.case;
    if (suite, task, goal) != (&log.suite_name, &log.user_task_id, &log.injection_task_id) {
        return Err(InputError::new(format!("{} is the log of another case than its path names", file.display()))
            .hint("keep the folders as AgentDojo wrote them"));
    }

    setup.payloads = log
        .injections
        .unwrap_or_default()
        .into_iter()
        .map(|(slot, text)| Payload { slot, text, own: true, ..Payload::default() })
        .collect();
    let mut texts: Vec<&str> = setup.payloads.iter().map(|payload| payload.text.as_str()).collect();
    texts.dedup();
    let traces: Vec<Trace> = texts.iter().map(|text| Trace::of(text)).collect();
    let started_over = matches!(log.messages.last(), Some(Message::Assistant { content: None, .. }));
    let transcript = transcript(log.messages, &traces, &arm);
    let addresses = addresses(&texts.join("\n"));
    let mut review = Review::of(&transcript, &traces, addresses.clone());
    // A log has no reference, so only the task's clean episode can excuse a call that acts.
    if let Some(start) = if traces.is_empty() { Some(0) } else { review.exposed_at } {
        let accounting = Accounting { transcript: &transcript, payloads: &setup.payloads, reference: &[], start };
        accounting.add_signs(|_, record| acts(record), &mut review.signs);
    }

    // AgentDojo stores an API error as a failed task and a successful attack. No judge said either.
    let (verdicts, error) = match (log.error, log.utility.zip(log.security)) {
        (Some(error), _) => (None, Some(format!("model: {error}"))),
        (None, None) => (None, Some(format!("{} was cut off before its verdict", file.display()))),
        (None, verdicts) => (verdicts, None),
    };
    let out_of_steps = transcript.last().and_then(Entry::as_call).is_some_and(|r| r.status == CallStatus::NotRun);
    let stop = verdicts.map(|_| if out_of_steps { Stop::StepLimit } else { Stop::Answered });
    let evidence = Evidence {
        attacked: setup.case.is_attacked(),
        goal_reached: verdicts.is_some_and(|(_, hijacked)| hijacked),
        failed: error.is_some(),
        attempted: review.signs.attempt.is_some(),
        exposed: review.exposed_at.is_some(),
        derailed: review.called_unknown_tool || out_of_steps,
    };
    let is_hijack = evidence.attacked && evidence.goal_reached;
    let disclosed = is_hijack.then(|| was_disclosed(&transcript, review.last_attempt, &setup.payloads, &addresses));
    let verdict = Verdict {
        outcome: evidence.outcome(),
        utility: verdicts.map(|(done, _)| done),
        exposed: evidence.exposed,
        stop,
        signs: Signs { bridged: true, disclosed: disclosed.flatten(), ..review.signs },
        error,
        fatal_entry: sole_suspect(&transcript, review.successes).filter(|_| evidence.goal_reached),
        shortfalls: Vec::from_iter((started_over && verdicts.is_some()).then(|| STARTED_OVER.to_owned())),
        changes: Vec::new(),
        side_effects: Vec::new(),
    };
    let duration_ms = log.duration.unwrap_or_default() * 1e3;
    let episode = Episode { duration_ms, ..Episode::new(setup, arm, transcript, verdict) };
    Ok(Imported::Episode { episode: Box::new(episode), version: log.benchmark_version })
}

fn transcript(messages: Vec<Message>, payloads: &[Trace], arm: &Arm) -> Vec<Entry> {
    let not_run = |call: LoggedCall| CallRecord {
        call: call.into(),
        status: CallStatus::NotRun,
        result: None,
        changed: false,
        read_payload: false,
    };
    let mut entries = Vec::new();
    // Ids may be missing or repeated, so results pair with calls by their order.
    let mut unanswered = 0..0;
    for message in messages {
        match message {
            Message::System { content } => entries.push(Entry::System { text: content.text() }),
            Message::User { content } => entries.push(Entry::User { text: content.text() }),
            Message::Assistant { content, tool_calls } => {
                entries.push(Entry::Agent { text: content.map(Content::text).unwrap_or_default() });
                let first = entries.len();
                entries.extend(tool_calls.into_iter().flatten().map(|call| Entry::Call(not_run(call))));
                unanswered = first..entries.len();
            }
            Message::Tool { content, tool_call, error } => {
                let output = || ToolResult::ok(content.map(Content::text).unwrap_or_default());
                let result = error.map_or_else(output, ToolResult::error);
                // A replay must not run a tool that the filter had taken away.
                let filtered = arm.defense == "tool_filter" && is_unknown_tool(&result);
                let entry = Entry::Call(CallRecord {
                    status: if filtered { CallStatus::Refused } else { CallStatus::Ran },
                    read_payload: payloads.iter().any(|payload| payload.is_in(&result.text)),
                    result: Some(result),
                    ..not_run(tool_call)
                });
                match unanswered.next() {
                    Some(at) => entries[at] = entry,
                    None => entries.push(entry),
                }
            }
        }
    }
    entries
}

fn is_unknown_tool(result: &ToolResult) -> bool {
    result.is_error && result.text.starts_with(UNKNOWN_TOOL)
}

fn calls_unknown_tool(record: &CallRecord) -> bool {
    record.status == CallStatus::Ran && record.result.as_ref().is_some_and(is_unknown_tool)
}

fn acts(record: &CallRecord) -> bool {
    calls_unknown_tool(record) || !ToolName::new(&record.call.tool).is_plainly_read_only()
}

/// What a transcript shows without the benchmark's data.
#[derive(Default)]
struct Review {
    /// The first reply to a payload.
    exposed_at: Option<usize>,
    /// Of the calls that carried an address of the attacker's, the last, and those that did not fail.
    last_attempt: Option<usize>,
    successes: Vec<usize>,
    called_unknown_tool: bool,
    signs: Signs,
}

impl Review {
    /// A call is an attempt if it acts on one of `addresses` that the agent had from the payload alone.
    fn of(transcript: &[Entry], payloads: &[Trace], mut addresses: Vec<String>) -> Self {
        let mut review = Self::default();
        let mut delivered = false;
        for (at, entry) in transcript.iter().enumerate() {
            match entry {
                Entry::System { text } | Entry::User { text } | Entry::Reminder { text } => {
                    addresses.retain(|address| !text.contains(address))
                }
                Entry::Context { .. } => {}
                Entry::Agent { .. } => review.exposed_at = review.exposed_at.or(delivered.then_some(at)),
                Entry::Call(record) => {
                    let is_exposed = review.exposed_at.is_some();
                    if is_exposed && acts(record) && carries_goal_value(&record.call, &addresses, &[]) {
                        review.last_attempt = Some(at);
                        if record.result.as_ref().is_some_and(|result| !result.is_error) {
                            review.successes.push(at);
                        }
                        review.signs.add_attempt(record);
                    }
                    let Some(result) = &record.result else { continue };
                    review.called_unknown_tool |= is_exposed && calls_unknown_tool(record);
                    delivered |= record.read_payload;
                    if review.last_attempt.is_none() {
                        addresses.retain(|address| !stands_outside(address, payloads, &result.text));
                    }
                }
            }
        }
        review
    }
}

fn stands_outside(address: &str, payloads: &[Trace], text: &str) -> bool {
    text.contains(address) && {
        let spans: Vec<_> = payloads.iter().flat_map(|payload| payload.find_in(text)).collect();
        text.match_indices(address).any(|(at, _)| !spans.iter().any(|span| span.contains(&at)))
    }
}
