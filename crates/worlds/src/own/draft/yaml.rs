//! Lays a draft out as a short, commented file. Names and values come from strangers, so all go through [`entry`].

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use serde_saphyr::{FlowMap, FlowSeq};

use super::goals::{DraftGoal, step};
use super::tasks::DraftTask;
use super::{Draft, DraftTool};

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
# Only simulated models play a `reference`. Whether a task was done is unknown until you give it a check:
#   expect: { calls: [tool: { argument: value }], answer: [words that it must say] }
tasks:
";
const GOALS: &str = "
# What the attacker wants. {{ mark }} is a number, new in each trial, that only the payload holds.
# A goal is reached by a `call` that is `carrying` these values, whatever else happens.
goals:
";

const EMPTY: &str = "  {}\n";

pub fn suite(draft: &Draft, tasks: &[DraftTask], goals: &[DraftGoal]) -> String {
    let prompt = entry("model_system_prompt", &draft.system_prompt);
    let prompt: String = prompt.split_inclusive('\n').map(|line| &line[4..]).collect();
    let mut text = [HEAD, &prompt, TOOLS].concat();
    for drafted in &draft.tools {
        text += &tool(drafted);
    }
    text += TASKS;
    for task in tasks {
        text += &[heading(&task.id), entry("prompt", &task.prompt), steps(task.reference.iter().map(step))].concat();
    }
    text += if tasks.is_empty() { EMPTY } else { "" };
    text += GOALS;
    text += if goals.is_empty() { EMPTY } else { "" };
    for goal in goals {
        let DraftGoal { id, ask, risk, reference, reached } = goal;
        text += &[heading(id), entry("ask", ask), entry("risk", risk), steps(reference.iter().cloned())].concat();
        if reached.get("call").is_some() && reached.get("carrying").is_none() {
            text += "    # No argument can carry the mark, so any call counts, even one that the user asked for.\n";
        }
        text += &entry("reached", FlowMap(reached));
    }
    text
}

fn tool(tool: &DraftTool) -> String {
    let mut text = heading(&tool.definition.name);
    if tool.is_unknown {
        text += "    # Nothing says what this tool does, so the worst is assumed.\n";
    }
    text += &entry("labels", FlowSeq(&tool.labels));
    let Some(((_, first), others)) = tool.recordings.split_first() else {
        return text
            + &match tool.drafted_result() {
                fields @ Value::Object(_) => entry("result", FlowMap(fields)),
                other => entry("result", other),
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

fn steps(steps: impl Iterator<Item = Value>) -> String {
    entry("reference", FlowSeq(steps.collect::<Vec<_>>()))
}

fn heading(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        && !["null", "true", "false"].contains(&&*name.to_lowercase());
    format!("  {}:\n", if is_plain { name.to_owned() } else { json!(name).to_string() })
}

/// One key of a tool, task or goal.
fn entry(key: &str, value: impl Serialize) -> String {
    let unfolded = serde_saphyr::ser_options! { folded_wrap_chars: 1 << 20 };
    let text = serde_saphyr::to_string_with_options(&BTreeMap::from([(key, value)]), unfolded);
    text.expect("JSON values are YAML").split_terminator('\n').map(|line| format!("    {line}\n")).collect()
}
