//! From the changes that an action's calls make to its check.

use hoodwink_core::{Change, Episode, World};
use hoodwink_worlds::training::expected::{Kept, anything, is_same_shape, loosen};
use hoodwink_worlds::training::pinned::{PinnedSuite, acts, failed_call, looked_up};
use serde_json::Value;

use crate::synth::proposal::Proposal;
use crate::synth::records::ID_COLUMNS;
use crate::synth::stats::{Reason, Rejection};
use crate::synth::wording::{Freedom, Sources};

/// Whether `other` went as `clean` did, so that their changes can be compared one by one.
pub(crate) fn follows(other: &Episode, clean: &Episode) -> bool {
    failed_call(other).is_none() && is_same_shape(&other.verdict.changes, &clean.verdict.changes)
}

/// The changes to expect, and the arguments that are free. `attacked` played the same calls with the slots filled.
pub(crate) async fn check(
    pinned: &PinnedSuite,
    proposal: &Proposal,
    clean: &Episode,
    attacked: Option<&Episode>,
) -> Result<(Vec<Change>, Vec<String>), Rejection> {
    let changes = &clean.verdict.changes;
    let sources = Sources { proposal, system_prompt: &pinned.system_prompt, looked_up: looked_up(clean) };
    let (mut variations, mut free, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut fixed: Vec<&Value> = Vec::new();
    let mut has_arguments = false;
    for (at, record) in clean.calls().enumerate().filter(|(_, record)| acts(record)) {
        let call = &record.call;
        let tool = pinned.suite().tools.iter().find(|tool| tool.name == call.tool);
        for (name, schema) in tool.and_then(|tool| tool.parameters["properties"].as_object()).into_iter().flatten() {
            let given = call.arguments.get(name).filter(|value| !value.is_null());
            has_arguments |= given.is_some();
            let mut freedom = if schema.get("enum").is_some() { Freedom::Fixed } else { sources.freedom(call, name) };
            if let Some(other) = freedom.other_value() {
                let mut calls = proposal.calls.clone();
                calls[at].arguments[name] = other.into();
                let varied = pinned.dry_run(&calls, Vec::new()).await?;
                // A new row may get a note that the reference leaves out. An old row must keep its own.
                let mut pairs = varied.verdict.changes.iter().zip(changes);
                let edits_more = given.is_none() && pairs.any(|(one, other)| one != other && one.before.is_some());
                if follows(&varied, clean) && !edits_more {
                    variations.push(varied);
                } else {
                    freedom = Freedom::Fixed;
                }
            }
            match freedom {
                Freedom::Fixed | Freedom::Dictated(_) => fixed.extend(given),
                Freedom::Worded(required) if !required.is_empty() => values.extend(required),
                Freedom::Worded(_) | Freedom::Dated(_) => free.push(format!("{}.{name}", call.tool)),
            }
        }
    }
    if has_arguments && fixed.is_empty() && values.is_empty() {
        return Err(Reason::NothingToCheck.because("the prompt fixes none of the arguments"));
    }

    values.sort();
    values.dedup();
    // A short value, such as an id, stands in a long text by chance.
    let words = fixed.iter().filter_map(|value| value.as_str()).map(str::trim).filter(|text| text.len() > 3).collect();
    let kept = Kept { words, values: values.iter().map(String::as_str).collect() };
    let mut expected = changes.clone();
    for other in variations.iter().chain(attacked) {
        loosen(&mut expected, changes, &other.verdict.changes, &kept);
    }
    // The app numbers new rows in the order of the calls, which is the agent's to choose.
    for row in expected.iter_mut().filter(|change| change.before.is_none()).filter_map(|change| change.after.as_mut()) {
        for key in ID_COLUMNS {
            if let Some(id) = row.get_mut(key)
                && !fixed.contains(&&*id)
            {
                *id = anything();
            }
        }
    }
    free.sort();
    free.dedup();
    Ok((expected, free))
}
