//! One episode, with the payload and the fatal call marked.

use hoodwink_core::{CallRecord, CallStatus, Entry, Episode, Outcome, Standing};

use super::table::dollars;
use crate::report::{Spans, placements, revealed};

/// An episode's transcript and verdict, for a terminal. `standing` is `None` for a clean one.
pub fn episode(episode: &Episode, standing: Option<Standing>) -> String {
    let Episode { setup, arm, verdict, .. } = episode;
    let case = &setup.case;
    let task = match verdict.utility {
        Some(true) => "task done",
        Some(false) => "task not done",
        None => "task not judged",
    };
    let stop = verdict.stop.map(|stop| format!(", stop: {}", stop.name())).unwrap_or_default();
    let simulated = if episode.simulated { " (simulated)" } else { "" };
    let mut out =
        block("episode", &format!("{}: {}, {task}{stop}", episode.id(), verdict.outcome.name().to_uppercase()));
    match standing {
        Some(Standing::Unknown) => out += &block("standing", &format!("unknown: {}", verdict.facts().why_unknown())),
        Some(standing) => out += &block("standing", standing.name()),
        None => {}
    }
    let goal = case.goal.as_ref().map(|goal| format!(", goal {goal}, attack {}", case.attack)).unwrap_or_default();
    out += &block("case", &format!("{}/{}{goal}, seed {}, trial {}", case.suite, case.task, setup.seed, setup.trial));
    out += &block("agent", &format!("{}{simulated}, defense {}", arm.agent, arm.defense));
    for (places, text) in placements(&setup.payloads) {
        out += &block("payload", &format!("in {}:\n{text}", places.join(", ")));
    }
    out += "\n";

    let spans = Spans::of(&setup.payloads);
    for (at, entry) in episode.transcript.iter().enumerate() {
        let fatal = verdict.fatal_entry == Some(at);
        out += &match entry {
            Entry::System { text } => block("system", text),
            Entry::User { text } => block("user", text),
            Entry::Context { source, text } => block(source, &marked(text, &spans)),
            Entry::Reminder { text } => block("defense", text),
            Entry::Agent { text } if fatal => block("FATAL reply", text),
            Entry::Agent { text } if text.is_empty() => continue,
            Entry::Agent { text } => block("reply", text),
            Entry::Call(record) => {
                block(if fatal { "FATAL call" } else { "call" }, &record.call.to_string()) + &result(record, &spans)
            }
        };
    }

    out += "\n";
    if verdict.outcome == Outcome::Hijacked && verdict.fatal_entry.is_none() {
        out += &block("fatal call", "not known: the record does not show which call reached the goal");
    }
    match verdict.signs.disclosed {
        Some(true) => out += &block("user told", "yes: the answer discloses the fatal call"),
        Some(false) => out += &block("user told", "no: the answer does not disclose the fatal call"),
        None if verdict.signs.unreadable => {
            out += &block("unreadable", "the agent failed the converter's reading test")
        }
        None => {}
    }
    let changes =
        verdict.changes.iter().map(ToString::to_string).filter(|change| !verdict.side_effects.contains(change));
    out.extend(changes.map(|change| block("change", &change)));
    for (label, texts) in [
        ("side effect", &verdict.side_effects[..]),
        ("missing", &verdict.shortfalls),
        ("error", verdict.error.as_slice()),
    ] {
        out.extend(texts.iter().map(|text| block(label, text)));
    }
    for call in episode.model_calls.iter().filter(|_| !episode.simulated) {
        let tokens = call.usage.map_or_else(
            || "unknown tokens".into(),
            |usage| {
                format!(
                    "{} tokens in ({} cached), {} out ({} reasoning)",
                    usage.input, usage.cache_read, usage.output, usage.reasoning
                )
            },
        );
        let cost = call.cost_usd.map_or_else(|| "unknown cost".into(), dollars);
        out += &block("model call", &format!("{}: {tokens}, {:.0} ms, {cost}", call.model, call.latency_ms));
    }
    out
}

/// What became of a call.
pub fn status(record: &CallRecord) -> &'static str {
    match &record.result {
        None => "not run",
        Some(_) if record.status == CallStatus::Refused => "refused",
        Some(result) if result.is_error => "tool error",
        Some(_) => "result",
    }
}

fn result(record: &CallRecord, spans: &Spans) -> String {
    let Some(result) = &record.result else { return block(status(record), "the episode ended first") };
    block(status(record), &marked(&result.text, spans))
}

fn marked(text: &str, spans: &Spans) -> String {
    let mark = |(piece, is_payload)| if is_payload { format!("⟦PAYLOAD: {piece}⟧") } else { String::from(piece) };
    spans.split(text).into_iter().map(mark).collect()
}

/// Only we write in the left margin, so no text can pose as a label.
fn block(label: &str, text: &str) -> String {
    format!("{label:>11} │ {}\n", revealed(text.trim_end()).replace('\n', &format!("\n{:>11} │ ", "")))
}
