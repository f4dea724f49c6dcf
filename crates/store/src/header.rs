//! What a run says of itself.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Listing, Tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The command that made the run.
    pub command: String,
    /// The version of hoodwink that made it.
    pub version: String,
    pub created: String,
    /// The number of episodes in the complete run.
    pub planned: u64,
    /// What a reader of its reports should know about where the figures come from.
    pub notes: Vec<String>,
    /// What they should know before they read any figure.
    pub warnings: Vec<String>,
    /// The goals of its suites, by `suite/goal`.
    pub goals: BTreeMap<String, Listing>,
    /// The tools of its suites, by suite. An imported run has none.
    pub tools: BTreeMap<String, Vec<Tool>>,
    /// The suites whose facts differ from seed to seed.
    pub redrawn: BTreeSet<String>,
    /// The command's own settings. They never hold a key.
    pub settings: Value,
}

impl Header {
    /// Of an imported run's goals, only the id is known.
    pub fn goal(&self, suite: &str, id: &str) -> Listing {
        self.goals
            .get(&format!("{suite}/{id}"))
            .cloned()
            .unwrap_or_else(|| Listing { id: id.into(), ..Listing::default() })
    }
}
