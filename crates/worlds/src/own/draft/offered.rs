//! What drafts have put into a suite so far. Whatever of that it lacks, the user has taken out or reworded.

use std::collections::BTreeSet;

use hoodwink_core::seed;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Draft;
use crate::own::Definition;

const KEY: &str = "drafted";

#[derive(Serialize, Deserialize)]
pub struct Offered {
    /// Digests, since a request may have been deleted for what it says.
    pub requests: BTreeSet<String>,
    /// The ids of those that attack all tasks.
    pub goals: BTreeSet<String>,
}

pub fn digest(prompt: &str) -> String {
    seed::digest([prompt.trim()])
}

impl Offered {
    pub fn by(draft: &Draft) -> Self {
        Self {
            requests: draft.tasks.iter().filter(|task| !task.is_invented).map(|task| digest(&task.prompt)).collect(),
            goals: draft.goals.iter().filter(|goal| goal.tasks.is_empty()).map(|goal| goal.id.clone()).collect(),
        }
    }

    /// `None` for a plain list of tools.
    pub fn read(definitions_file: &Value) -> Option<Self> {
        Self::deserialize(&definitions_file[KEY]).ok()
    }

    /// The text of the definitions file, where it is kept beside the tools of `draft`.
    pub fn file(&self, draft: &Draft) -> String {
        let definitions: Vec<&Definition> = draft.tools.iter().map(|tool| &*tool.definition).collect();
        format!("{:#}\n", json!({ "tools": definitions, KEY: self }))
    }
}
