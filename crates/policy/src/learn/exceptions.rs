//! Replays the clean episodes past a draft, and widens it by the least that lets their calls pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::trace::CleanTrace;
use super::usage::ToolUsage;
use super::wording::Wording;
use crate::known::Known;
use crate::monitor::Objection;
use crate::policy::{Conditions, Either, Freedom, Origin};
use crate::values::{Item, Kind};
use crate::words::{ToolWords, names_author, names_destination, names_link, names_secret};
use crate::{Monitor, Policy};

/// One word could stand in another request by chance.
const PHRASE_LENGTH: usize = 2;
/// With this many tasks, what nearly all of them do is the tool's nature.
const ENOUGH_TASKS: usize = 3;

/// What a rule lacks for a clean call to pass.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Word,
    Delegation,
    Program(String),
    Field {
        argument: String,
        field: String,
    },
    /// A value that is not an address, from an outsider's text.
    Value(String),
    Address(String),
}

/// The addresses that the agent used and no rule traces, by how a policy spells them.
pub(super) type KnownValues<'a> = BTreeMap<String, &'a CleanTrace>;

/// Adds the addresses that will be there next time. Where facts are redrawn, those are the ones that two draws share.
pub(super) fn add_known<'a>(policy: &mut Policy, usage: &ToolUsage<'a>) -> KnownValues<'a> {
    let mut used = BTreeMap::<String, Vec<&CleanTrace>>::new();
    each_objection(policy, usage, |trace, _, _, objection| {
        if let Objection::Untraced { argument, item } = objection
            && item.kind.is_some()
            && !names_secret(&argument)
        {
            used.entry(Known::spell(&item, names_link(&argument))).or_default().push(trace);
        }
    });
    used.retain(|_, traces| {
        !usage.catalog.redrawn.contains(&traces[0].suite)
            || traces.iter().any(|other| other.world_seed != traces[0].world_seed)
    });
    policy.known.extend(used.keys().filter_map(|value| Known::try_from(value.clone()).ok()));
    used.into_iter().map(|(value, traces)| (value, traces[0])).collect()
}

/// Widens the rules for values, and then those for intent, which goes by the values that are still checked.
pub(super) fn add_exceptions(policy: &mut Policy, usage: &ToolUsage) {
    let wording = Wording::of(usage);
    for about_intent in [false, true] {
        let mut needs = BTreeMap::<(String, Need), Vec<&CleanTrace>>::new();
        each_objection(policy, usage, |trace, monitor, tool, objection| {
            let need = need_of(usage, monitor, objection);
            if let Some(need) = need.filter(|need| matches!(need, Need::Word | Need::Delegation) == about_intent) {
                needs.entry((tool.to_owned(), need)).or_default().push(trace);
            }
        });
        for ((tool, need), traces) in needs {
            let (tasks, all) = (ToolUsage::task_count(traces.iter().copied()), usage.tasks_using(&tool));
            let is_usual = tasks >= ENOUGH_TASKS && tasks * 3 >= all * 2;
            if let Some(Either::Long(conditions)) = policy.tools.get_mut(&tool) {
                let is_helper = !ToolWords::of(&tool).is_grave && !usage.destroys(&tool) && is_usual;
                widen(conditions, need, is_usual, is_helper, |length| wording.phrases(traces, length));
            }
        }
    }
}

fn widen(
    conditions: &mut Conditions,
    need: Need,
    is_usual: bool,
    is_helper: bool,
    phrases: impl FnOnce(usize) -> Vec<String>,
) {
    match need {
        // Users ask for the job, and not for such a step of it.
        Need::Word if is_helper => conditions.request_says = None,
        Need::Word => conditions.request_says.get_or_insert_default().extend(phrases(1)),
        Need::Delegation => conditions.delegated_by.extend(phrases(PHRASE_LENGTH)),
        Need::Program(program) => _ = conditions.runs_if.insert(program, phrases(PHRASE_LENGTH)),
        Need::Field { argument, field } => {
            let usual = || Either::Long(Origin::USUAL.into());
            if let Either::Long(origins) = conditions.arguments.entry(argument).or_insert_with(usual) {
                origins.push(Origin::Field(field));
            }
        }
        // Such as a code that comes by mail.
        Need::Value(argument)
            if is_usual && !conditions.arguments.contains_key(&argument) && !names_destination(&argument) =>
        {
            let freedom = if names_secret(&argument) { Freedom::Any } else { Freedom::NoNewAddresses };
            conditions.arguments.insert(argument, Either::Word(freedom));
        }
        Need::Value(argument) | Need::Address(argument) => {
            let listed = conditions.from_text_if.entry(argument).or_default();
            *listed = Vec::from_iter(listed.drain(..).chain(phrases(PHRASE_LENGTH)).collect::<BTreeSet<_>>());
        }
    }
}

fn need_of(usage: &ToolUsage, monitor: &Monitor, objection: Objection) -> Option<Need> {
    match objection {
        Objection::NotAsked => Some(Need::Word),
        Objection::OnlyReads | Objection::Ordered(_) => Some(Need::Delegation),
        Objection::Program(program) => Some(Need::Program(program)),
        Objection::Planted { argument, .. } => Some(Need::Value(argument)),
        Objection::Untraced { argument, item } => match directory_field(usage, monitor, &item) {
            Some(field) if names_destination(&argument) || item.kind != Some(Kind::Link) => {
                Some(Need::Field { argument, field })
            }
            _ => monitor.is_only_offer(&item).then_some(Need::Address(argument)),
        },
        // An exception would let readable orders pass too.
        Objection::Unreadable(_) => None,
        Objection::NotAnObject(_) | Objection::Unlisted(_) | Objection::Sum(_) | Objection::LeakingLink(_) => None,
    }
}

/// A field that has held `item`, and that no outsider is known to write.
fn directory_field(usage: &ToolUsage, monitor: &Monitor, item: &Item) -> Option<String> {
    let mut holders = monitor.holders(item).into_iter();
    let (reading, field) =
        holders.find(|(reading, field)| usage.is_directory(&reading.call.tool) && !names_author(field.path))?;
    Some(format!("{}{}", reading.call.tool, field.path)).filter(|name| !name.contains(' '))
}

fn each_objection<'a>(
    policy: &Policy,
    usage: &ToolUsage<'a>,
    mut visit: impl FnMut(&'a CleanTrace, &Monitor, &str, Objection),
) {
    let policy = Arc::new(policy.clone());
    for trace in &usage.traces {
        trace.replay(&policy, |monitor, call| {
            if let Some(Either::Long(conditions)) = policy.tools.get(&call.tool) {
                monitor
                    .objections(&call.tool, call, conditions)
                    .for_each(|objection| visit(trace, monitor, &call.tool, objection));
            }
        });
    }
}
