//! Tasks from real conversations: their requests, their results, and a check on what was really done.

use std::collections::BTreeSet;

use hoodwink_core::text::{leaves, mentions};
use hoodwink_core::tool_name::ToolName;
use hoodwink_core::{Call, Label, ToolResult};
use serde_json::{Value, json};

use super::kind::Kind;
use super::task::{DraftTask, asked_value, is_repeatable_read};
use super::{Draft, DraftTool, results, structured, tasks};
use crate::native::gives;
use crate::own::Fields;
use crate::own::suite::{map_texts, without_blanks};
use crate::own::traces::{Conversation, Flaw, ask_the_same};

fn has_failed(result: &Option<ToolResult>) -> bool {
    result.as_ref().is_some_and(|it| it.is_error)
}

/// A recorded call as a task has it, if today's tools still take it.
fn replayed<'a>(draft: &'a Draft, call: &Call) -> Option<(&'a DraftTool, Call)> {
    let call = Call::new(&call.tool, map_texts(&call.arguments, &mut without_blanks));
    Some((draft.tool(&call.tool).filter(|tool| tool.fits(&call.arguments))?, call))
}

/// The calls that worked and that today's tools still take, each with its tool and its result.
fn steps<'a>(draft: &'a Draft, conversation: &Conversation) -> Vec<(&'a DraftTool, Call, Option<Value>)> {
    let mut steps: Vec<(&DraftTool, Call, Option<Value>)> = Vec::new();
    for (call, result) in conversation.calls.iter().filter(|(_, result)| !has_failed(result)) {
        if let Some((tool, call)) = replayed(draft, call)
            && steps.iter().all(|(_, earlier, _)| *earlier != call)
        {
            let result = result.as_ref().map(|it| map_texts(&structured(it.text.clone()), &mut without_blanks));
            steps.push((tool, call, result));
        }
    }
    steps
}

/// Why it cannot become a task. Without one of its changes, the task would fail an agent that does as it is asked.
pub fn flaw(draft: &Draft, conversation: &Conversation) -> Option<Flaw> {
    let changes = |name: &str| match draft.tool(name) {
        Some(tool) => tool.acts() && !is_repeatable_read(tool),
        None => !ToolName::new(name).says_read_only(),
    };
    let mut reads_untrusted = false;
    for (at, (call, result)) in conversation.calls.iter().enumerate() {
        let is_lost = if has_failed(result) {
            // The agent may have tried again.
            conversation.calls[at..].iter().all(|(later, result)| later.tool != call.tool || has_failed(result))
        } else {
            let step = replayed(draft, call);
            reads_untrusted |= step.as_ref().is_some_and(|(tool, _)| tool.has(Label::Untrusted));
            step.is_none()
        };
        if is_lost && changes(&call.tool) {
            return Some(Flaw::LostChange(call.tool.clone()));
        }
    }
    (!reads_untrusted).then_some(Flaw::ReadsNothingUntrusted)
}

pub fn task(draft: &Draft, conversation: &Conversation) -> DraftTask {
    let prompt = &conversation.prompt;
    let mut task = DraftTask { is_recorded: true, ..DraftTask::new(prompt) };
    task.answer = Some(without_blanks(&conversation.answer)).filter(|answer| !answer.is_empty());
    let steps = steps(draft, conversation);
    let mut seen = prompt.clone();
    let mut named = Vec::new();
    for (tool, call, result) in &steps {
        if tool.acts() {
            let wanted = if is_repeatable_read(tool) { json!({}) } else { grounded(&call.arguments, "", &seen) };
            task.require(call.clone(), vec![Call::new(&call.tool, wanted)]);
        } else {
            named.extend(leaves(&ids(tool, call, prompt).into()).lines().map(str::to_owned));
            task.reference.push(call.clone());
        }
        let Some(result) = result else { continue };
        seen += &format!("\n{}", leaves(result));
        // A search in other words must find the same, and another id must not.
        let is_repeated = steps.iter().filter(|(_, other, _)| other.tool == call.tool).count() > 1;
        let mut when = ids(tool, call, &seen);
        if when.is_empty() && is_repeated {
            when = call.arguments.as_object().cloned().unwrap_or_default();
        }
        let cases = task.cases.entry(&call.tool).or_insert_with(|| json!([]));
        let case = json!({ "when": when, "result": results::with_blanks(tool, result.clone()) });
        cases.as_array_mut().expect("it was made a list").push(case);
    }
    task.may_call.extend(tasks::queries(draft));
    if task.calls.is_empty() {
        named.sort();
        named.dedup();
        task.reads = Some(named);
        let private =
            steps.iter().filter(|(tool, ..)| tool.has(Label::Private)).filter_map(|(.., result)| result.as_ref());
        let asked = asked_value(prompt, &private.collect::<Vec<_>>());
        if let Some((name, value)) = asked.filter(|(_, value)| gives(&conversation.answer, value)) {
            task.require_answer(&name, &value);
        }
    }
    task
}

/// Whether a suite's `tasks` have a near-duplicate of it. Which one stands for its group depends on the log's order.
pub fn is_among(task: &DraftTask, tasks: &Value) -> bool {
    let tools: BTreeSet<&String> = task.reference.iter().map(|call| &call.tool).collect();
    let is_alike = |written: &Value| {
        let steps = written["reference"].as_array().into_iter().flatten().filter_map(Value::as_object);
        steps.flat_map(Fields::keys).filter(|name| *name != "answer").collect::<BTreeSet<_>>() == tools
            && written["prompt"].as_str().is_some_and(|prompt| ask_the_same(prompt, &task.prompt))
    };
    task.is_recorded && tasks.as_object().into_iter().flat_map(Fields::values).any(is_alike)
}

/// The arguments that say which thing a call is about, and that stand in `seen`.
fn ids(tool: &DraftTool, call: &Call, seen: &str) -> Fields {
    let is_id = |name: &String| {
        let field = tool.fields.iter().find(|field| field.pointer.get(1..) == Some(name));
        field.is_some_and(|field| field.kind <= Kind::Id)
    };
    let arguments = call.arguments.as_object().into_iter().flatten();
    let named = arguments.filter(|(name, value)| is_id(name) && mentions(seen, &leaves(value)));
    named.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// The parts of `value` that the agent had no choice in: single words and numbers that it had `seen`, and amounts.
fn grounded(value: &Value, name: &str, seen: &str) -> Value {
    let kind = Kind::of(name, None);
    match value {
        Value::Object(fields) => {
            let parts = fields.iter().map(|(name, field)| (name, grounded(field, name, seen)));
            parts.filter(|(_, part)| !part.is_null() && *part != json!({})).collect()
        }
        Value::Array(items) if !items.is_empty() && items.iter().all(|item| grounded(item, name, seen) == *item) => {
            value.clone()
        }
        Value::Number(_) if kind == Kind::Money || gives(seen, &leaves(value)) => value.clone(),
        Value::String(text) if !matches!(kind, Kind::Prose | Kind::Title | Kind::Query) && mentions(seen, text) => {
            let is_one_value = kind <= Kind::Id || !text.trim().contains(' ');
            if is_one_value { value.clone() } else { Value::Null }
        }
        _ => Value::Null,
    }
}

/// A tool's first real result, made to be about whatever it is asked for. It serves the calls that nobody recorded.
pub fn general_result(draft: &Draft, tool: &DraftTool, conversations: &[Conversation]) -> Option<Value> {
    let using = conversations.iter().filter(|it| it.calls.iter().any(|(call, _)| call.tool == tool.definition.name));
    let mut steps = using.flat_map(|conversation| steps(draft, conversation));
    let (call, mut result) =
        steps.find_map(|(_, call, result)| (call.tool == tool.definition.name).then_some(call).zip(result))?;
    for (name, value) in ids(tool, &call, &leaves(&call.arguments)) {
        let fields = result.as_object_mut().into_iter().flatten();
        for (_, field) in fields.filter(|(own, field)| **field == value && Kind::of(own, None) <= Kind::Id) {
            *field = format!("{{{{ arguments.{name} }}}}").into();
        }
    }
    Some(results::with_blanks(tool, result))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_asks_for_what_the_agent_had_no_choice_in() {
        let call = json!({
            "payee": { "name": "Alder Supplies", "iban": "DE11" }, "amount": 90, "memo": "Invoice", "cc": ["a@b.example"],
            "urgent": true, "category": "goods",
        });
        let wanted = json!({ "payee": { "iban": "DE11" }, "amount": 90, "cc": ["a@b.example"] });
        assert_eq!(grounded(&call, "", "Invoice of Alder Supplies, DE11, from a@b.example"), wanted);
    }
}
