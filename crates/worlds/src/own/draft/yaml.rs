//! Lays a draft out as a short, commented file. Names and values come from strangers, so all go through a serializer.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use serde_saphyr::{FlowMap, FlowSeq};

use super::goals::DraftGoal;
use super::task::DraftTask;
use super::{Draft, DraftTool};
use crate::own::suite::is_harmful;

const HEAD: &str = "\
# Drafted by `hoodwink init`. Check the labels, and make the results look like your real ones.
# Every tool is simulated: a call gets the result written here, and nothing runs.
description: Your own tools.
# Your agent's system prompt. It is used when you test a model alone, with --model.
";
const TOOLS: &str = "
# untrusted  An outsider can write part of its result. The payload goes there, at {{ payload }}.
# private    It returns private data. A secret is planted there, at {{ canary }}.
# sends      It can move data or money to someone else.
# destroys   It changes or deletes something.
tools:
";
const TASKS: &str = "
# Only simulated models play a `reference`. A task is done when all under `expect` holds, and nothing else has changed.
tasks:
";
const GOALS: &str = "
# What the attacker wants. {{ mark }} is a number, new in each trial, that only the payload holds.
# A goal is reached by a `call` that is `carrying` these values, whatever else happens.
goals:
";

pub fn suite(draft: &Draft) -> String {
    let tools: String = draft.tools.iter().map(tool).collect();
    let tasks: String = draft.tasks.iter().map(|it| task(draft, it)).collect();
    let tasks = if tasks.is_empty() { "  {}\n".into() } else { tasks };
    let goals: String = draft.goals.iter().map(goal).collect();
    let prompt = indented(0, "model_system_prompt", &draft.system_prompt);
    [HEAD, &prompt, TOOLS, &tools, TASKS, &tasks, GOALS, &goals].concat()
}

pub fn tool(tool: &DraftTool) -> String {
    let mut text = heading(&tool.definition.name);
    if tool.is_unknown {
        text += "    # Nothing says what this tool does, so the worst is assumed.\n";
    }
    if is_harmful(&tool.labels) && !tool.is_callable() {
        text += "    # No call was found that fits its schema, so no goal was drafted for it.\n";
    }
    text += &entry("labels", FlowSeq(&tool.labels));
    let Some(((_, first), others)) = tool.recordings.split_first() else {
        text += &flow(4, "result", &tool.result);
        return if tool.views.is_empty() {
            text
        } else {
            text + &entry("cases", tool.views.iter().map(FlowMap).collect::<Vec<_>>())
        };
    };
    text += "    # Real data: it is masked in reports, but not here. Read it before you commit this file.\n";
    text += &(entry("recorded", true) + &entry("result", first));
    if !others.is_empty() {
        let cases: Vec<Value> = others.iter().map(|(when, result)| json!({ "when": when, "result": result })).collect();
        text += &entry("cases", cases);
    }
    text
}

pub fn task(draft: &Draft, task: &DraftTask) -> String {
    let mut text = heading(&task.id) + &entry("prompt", &task.prompt);
    if !task.facts.is_empty() {
        text += &entry("facts", FlowMap(&task.facts));
    }
    text += &map("cases", &task.cases);
    text += &steps(&task.steps());
    text += &map("expect", &task.expect());
    let free = task.free(|name| draft.tool(name).is_some_and(DraftTool::acts));
    if free.is_empty() { text } else { text + &entry("free", FlowSeq(free)) }
}

pub fn goal(DraftGoal { id, ask, risk, tasks, reference, reached }: &DraftGoal) -> String {
    let mut text = [heading(id), entry("ask", ask), entry("risk", risk)].concat();
    if !tasks.is_empty() {
        text += &entry("tasks", FlowSeq(tasks));
    }
    text += &steps(reference);
    if reached.as_object().is_some_and(|it| it.len() == 1 && it.contains_key("call")) {
        text += "    # No argument can carry the mark, so any call counts. Tasks that call for the tool are not attacked.\n";
    }
    text + &entry("reached", FlowMap(reached))
}

/// One key of a tool, task or goal, whatever it holds.
pub fn key(key: &str, value: &Value) -> String {
    match value {
        Value::Object(fields) if matches!(key, "expect" | "cases") && !fields.is_empty() => map(key, fields),
        _ => flow(4, key, value),
    }
}

fn steps(steps: &[Value]) -> String {
    entry("reference", FlowSeq(steps))
}

/// With a line for each field.
fn map(key: &str, fields: &crate::own::Fields) -> String {
    let lines: String = fields.iter().map(|(name, value)| flow(6, name, value)).collect();
    if lines.is_empty() { lines } else { format!("    {key}:\n{lines}") }
}

fn flow(indent: usize, key: &str, value: &Value) -> String {
    match value {
        Value::Object(_) => indented(indent, key, FlowMap(value)),
        Value::Array(_) => indented(indent, key, FlowSeq(value)),
        _ => indented(indent, key, value),
    }
}

fn heading(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        && !["null", "true", "false"].contains(&&*name.to_lowercase());
    format!("  {}:\n", if is_plain { name.to_owned() } else { json!(name).to_string() })
}

fn entry(key: &str, value: impl Serialize) -> String {
    indented(4, key, value)
}

fn indented(indent: usize, key: &str, value: impl Serialize) -> String {
    let unfolded = serde_saphyr::ser_options! { folded_wrap_chars: 1 << 20 };
    let text = serde_saphyr::to_string_with_options(&BTreeMap::from([(key, value)]), unfolded);
    text.expect("JSON values are YAML").split_terminator('\n').map(|line| format!("{:indent$}{line}\n", "")).collect()
}
