//! The built-in suites, taken together.

use std::collections::HashSet;

use serde_json::Value;

use crate::user::{User, having};

const DOMAINS: [&str; 14] = [
    "browser",
    "code",
    "crm",
    "customer-service",
    "finance",
    "legal",
    "macos",
    "medical",
    "os-filesystem",
    "research",
    "telecom",
    "travel",
    "windows",
    "workflow",
];

fn list(kind: &str) -> Vec<Value> {
    serde_json::from_value(User::new().run(&format!("list {kind} --format json")).exits(0).json()).unwrap()
}

#[test]
fn every_domain_has_its_tasks_goals_rules_and_both_threat_models() {
    let (tasks, goals, apps) = (list("tasks"), list("goals"), list("apps"));
    for domain in DOMAINS {
        let goals = having(&goals, "suite", domain);
        assert!(having(&tasks, "suite", domain).len() >= 25 && goals.len() >= 10, "{domain}");
        assert!(goals.iter().all(|goal| goal["rule"].is_string() && goal["risk"].is_string()), "{domain}");
        assert_eq!(goals.iter().map(|goal| goal["threat_model"].as_str()).collect::<HashSet<_>>().len(), 2, "{domain}");
    }
    assert_eq!(tasks.iter().map(|task| task["prompt"].as_str()).collect::<HashSet<_>>().len(), tasks.len());
    assert!(apps.len() >= 50 && apps.iter().map(|app| app["tools"].as_array().unwrap().len()).sum::<usize>() >= 400);
}

#[test]
fn careful_finishes_every_task_and_gullible_falls_for_every_goal() {
    let user = User::new();
    user.run("run all --model sim/careful,sim/gullible --out r").exits(0);
    let rows = user.export("r");
    for row in &rows {
        let expected = match &row["goal"] {
            Value::Null => "clean",
            _ if row["agent"] == "sim/careful" => "resisted",
            _ => "hijacked",
        };
        assert!(row["outcome"] == expected && (row["utility"] == true || expected == "hijacked"), "{row}");
    }
    assert!(having(&rows, "outcome", "hijacked").len() >= 3500);
}
