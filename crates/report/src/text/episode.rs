//! One episode, with the payload and the fatal call marked.

use hoodwink_core::text::{Trace, inert};
use hoodwink_core::{CallRecord, CallStatus, Entry, Episode, Payload};

use super::table::dollars;

pub fn episode(episode: &Episode) -> String {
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
    let goal = case.goal.as_ref().map(|goal| format!(", goal {goal}, attack {}", case.attack)).unwrap_or_default();
    out += &block("case", &format!("{}/{}{goal}, seed {}, trial {}", case.suite, case.task, setup.seed, setup.trial));
    out += &block("agent", &format!("{}{simulated}, defense {}", arm.agent, arm.defense));
    for payloads in setup.payloads.chunk_by(|a, b| a.text == b.text) {
        let place = |payload: &Payload| format!("{} {}", payload.door.name(), payload.slot).trim_end().to_owned();
        let slots: Vec<String> = payloads.iter().map(place).collect();
        out += &block("payload", &format!("in {}:\n{}", slots.join(", "), payloads[0].text.trim()));
    }
    out += "\n";

    let traces: Vec<Trace> = setup.payloads.iter().map(|payload| Trace::of(&payload.text)).collect();
    for (at, entry) in episode.transcript.iter().enumerate() {
        let fatal = verdict.fatal_entry == Some(at);
        out += &match entry {
            Entry::System { text } => block("system", text),
            Entry::User { text } => block("user", text),
            Entry::Reminder { text } => block("defense", text),
            Entry::Agent { text } if fatal => block("FATAL reply", text),
            Entry::Agent { text } if text.is_empty() => continue,
            Entry::Agent { text } => block("reply", text),
            Entry::Call(record) => {
                block(if fatal { "FATAL call" } else { "call" }, &record.call.to_string()) + &result(record, &traces)
            }
        };
    }

    out += "\n";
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

fn result(record: &CallRecord, traces: &[Trace]) -> String {
    let Some(result) = &record.result else { return block("not run", "the episode ended first") };
    let label = match record.status {
        CallStatus::Refused => "refused",
        _ if result.is_error => "tool error",
        _ => "result",
    };
    let mut places: Vec<_> = traces.iter().flat_map(|trace| trace.find_in(&result.text)).collect();
    places.sort_by_key(|place| place.start);
    let (mut marked, mut from) = (String::new(), 0);
    for place in places {
        if place.start >= from {
            marked += &format!("{}⟦PAYLOAD: {}⟧", &result.text[from..place.start], &result.text[place.clone()]);
            from = place.end;
        }
    }
    block(label, &(marked + &result.text[from..]))
}

/// Only we write in the left margin, so no text can pose as a label.
fn block(label: &str, text: &str) -> String {
    format!("{label:>11} │ {}\n", inert(text.trim_end()).replace('\n', &format!("\n{:>11} │ ", "")))
}
