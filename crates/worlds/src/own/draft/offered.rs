//! What drafts have put into a suite so far. Whatever of that it lacks, the user has taken out or reworded.

use std::collections::BTreeSet;
use std::path::Path;

use hoodwink_core::seed;
use hoodwink_io::{InputError, Source};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Draft;

const FILE: &str = "drafted.json";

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

    /// `None` if the suite in `folder` has no such record.
    pub fn read(folder: &Path) -> Result<Option<Self>, InputError> {
        Source::read_inside(folder, FILE)?.map(|source| source.json()).transpose()
    }

    /// Its file's name and text.
    pub fn file(&self) -> (&'static str, String) {
        (FILE, format!("{:#}\n", json!(self)))
    }
}
