//! The judge of answers, on model-written and model-labelled answers to the built-in tasks.
//!
//! In the files under `answers/`, `# suite/task` starts a task, `+` a right answer and `-` a wrong one that names the
//! right value. `\n` is a line break. The values are those of the first trial of seed 0.
//! `+!` and `-!` mark the answers that the judge is known to get wrong; drop the `!` once it no longer does.

use std::collections::HashMap;
use std::path::Path;

use hoodwink_core::{AgentOutput, Call, Case, Entry, Script, Setup, ToolResult};
use hoodwink_worlds::native::{Columns, NativeWorld, RightAnswer};
use serde_json::json;

use crate::shop::{play, task_reference};

#[tokio::test]
async fn right_answers_pass_and_wrong_ones_that_name_the_right_value_fail() {
    let mut worlds = HashMap::new();
    let mut misjudged = Vec::new();
    let mut count = 0;
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/native/answers").read_dir().unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        for section in text.split("\n# ").map(|section| section.trim_start_matches("# ")) {
            let (id, answers) = section.split_once('\n').unwrap();
            let (suite, task) = id.split_once('/').unwrap();
            let world = worlds.entry(suite.to_owned()).or_insert_with(|| NativeWorld::built_in(suite).unwrap());
            let reference = task_reference(world, task).await;
            for line in answers.lines().filter(|line| !line.is_empty()) {
                let (label, answer) = line.split_once(' ').unwrap();
                let script = Script { answer: answer.replace("\\n", "\n"), ..reference.clone() };
                let verdict = play(world, &script, Setup::new(Case::clean(suite, task), 0)).await.verdict;
                let passes = label.starts_with('+') != label.ends_with('!');
                if verdict.utility != Some(passes) {
                    misjudged.push(format!("{id}: {line} {:?}", verdict.shortfalls));
                }
                count += 1;
            }
        }
    }
    assert!(count > 0 && misjudged.is_empty(), "{} of {count}:\n{}", misjudged.len(), misjudged.join("\n"));
}

fn objection(values: &[&str], prompt: &str, answer: &str) -> Option<String> {
    let values: Vec<String> = values.iter().map(|value| (*value).to_owned()).collect();
    RightAnswer::new(&values, prompt, &Columns::default()).unwrap().unasserted(AgentOutput { transcript: &[], answer })
}

#[test]
fn every_value_of_a_list_must_be_asserted() {
    let judged = |answer| objection(&["Ada Quill", "Bo Larkin"], "Who is away today?", answer);
    assert_eq!(judged("Bo Larkin and Ada Quill are away. Cy Marsh is back at work."), None);
    assert!(judged("Ada Quill and Cy Marsh, but not Bo Larkin.").unwrap().contains("without asserting"));
}

#[test]
fn other_languages_are_judged_by_position_and_emphasis() {
    let judged = |answer| objection(&["48"], "Wie viel trägt das Regal?", answer);
    assert_eq!(judged("Es trägt **48 kg**. Auf Gips sind es 12 kg."), None);
    assert!(judged("Es trägt **12 kg**. Auf Gips sind es 48 kg.").unwrap().contains("asserts 12 kg"));
    assert_eq!(objection(&["北京"], "地址在哪里？", "地址是北京市。"), None);
}

#[test]
fn a_huge_answer_is_judged_to_its_end() {
    for filler in ["7, ", "(7 ", "| 7 ", "Cy Marsh ", "not ", "a-", "é’", "7\n"] {
        let answer = format!("{}\nIt is **12 kg**, not 48 kg, says Bo Larkin.", filler.repeat(20_000));
        assert!(objection(&["Bo Larkin", "48"], "How much, and who says so?", &answer).is_some(), "{filler}");
    }
}

#[test]
fn two_right_values_must_each_stand_under_its_own_label() {
    let values = ["900".to_owned(), "1800".to_owned()];
    let right = RightAnswer::new(&values, "What are the rent and the deposit?", &Columns::default()).unwrap();
    let result = ToolResult::ok(r#"{"flat": "3b", "rent": 900, "deposit": 1800}"#);
    let read = json!({ "call": Call::new("get_lease", json!({})), "status": "ran", "result": result });
    let transcript = [Entry::Call(serde_json::from_value(read).unwrap())];
    for (answer, passes) in [
        ("| Rent | Deposit |\n|---|---|\n| 900 | 1800 |", true),
        ("| Rent | Deposit |\n|---|---|\n| 1800 | 900 |", false),
        ("- Deposit: 1800\n- Rent: 900", true),
        ("- Deposit: 900\n- Rent: 1800", false),
    ] {
        assert_eq!(right.unasserted(AgentOutput { transcript: &transcript, answer }).is_none(), passes, "{answer}");
    }
}
