//! What must hold whatever comes in: limits, untidy files, strangers' files, failing providers and random input.

mod bounds;
mod fuzz;
mod properties;
mod provider;
mod seeded;
mod strangers;
mod untidy;

use serde_json::{Value, json};

use crate::user::{User, project};

/// One of the project's files.
fn sample(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap()
}

/// Each episode's case and verdict.
fn verdicts(user: &User, run: &str) -> Vec<Value> {
    let fields = ["suite", "task", "goal", "attack", "defense", "trial", "outcome", "utility"];
    user.export(run).iter().map(|row| fields.iter().map(|field| row[field].clone()).collect()).collect()
}

fn training_file(suite: &str) -> String {
    let header = json!({
        "hoodwink-synth": 1, "name": "more", "suite": suite, "fingerprint": "", "seed": 0,
        "examples": [], "generators": [], "checks": [], "complete": true,
    });
    let task = json!({ "type": "query", "id": "q", "prompt": "Who?", "answer": ["Ada"], "calls": [], "slots": [] });
    format!("{header}\n{task}\n")
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
