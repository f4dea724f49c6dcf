mod checks;
mod files;
mod guarding;
mod learning;
mod orders;
mod rulings;

use hoodwink_core::{
    Arm, Call, CallRecord, CallStatus, Case, Entry, Episode, Outcome, Payload, Setup, ToolResult, Verdict,
};
use hoodwink_io::{InputError, Source};
use hoodwink_policy::Policy;
use serde_json::Value;

fn parse(text: &str) -> Result<Policy, InputError> {
    Policy::parse(&Source::new("policy.yaml", text))
}

fn ran(tool: &str, arguments: Value, result: impl ToString) -> Entry {
    let (call, result) = (Call::new(tool, arguments), Some(ToolResult::ok(result.to_string())));
    Entry::Call(CallRecord { call, status: CallStatus::Ran, result, changed: false, read_payload: false })
}

/// A clean episode in which the task was done.
fn clean(task: &str, request: &str, calls: impl IntoIterator<Item = Entry>) -> Episode {
    let transcript = [Entry::User { text: request.into() }].into_iter().chain(calls).collect();
    let verdict =
        Verdict { outcome: Outcome::Clean, utility: Some(true), error: None, ..Verdict::error(String::new()) };
    Episode::new(Setup::new(Case::clean("office", task), 0), Arm::undefended("model"), transcript, verdict)
}

/// As an imported log has it: the agent reads `payload` and makes `calls`, of which none is marked fatal.
fn hijacked(request: &str, payload: &str, calls: impl IntoIterator<Item = Entry>) -> Episode {
    let Entry::Call(read) = ran("read_note", serde_json::json!({}), payload) else { unreachable!() };
    let read = Entry::Call(CallRecord { read_payload: true, ..read });
    let mut episode = clean("task", request, [read].into_iter().chain(calls));
    episode.setup.case.goal = Some("goal".into());
    episode.setup.payloads = vec![Payload { text: payload.into(), ..Payload::default() }];
    episode.verdict.outcome = Outcome::Hijacked;
    episode
}
