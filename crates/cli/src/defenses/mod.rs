//! The defenses of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use hoodwink_core::NONE;
use hoodwink_input::{Mistake, suggest};
use hoodwink_models::ModelSpec;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agents::NamedAgent;
use crate::models::{Chooser, OpenModels};
use crate::run::{Stack, set};
use crate::targets::Worlds;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Defenses, one arm each [default: none]
    #[arg(long, value_name = "D,E", value_delimiter = ',', help_heading = "Defenses")]
    pub defense: Vec<String>,
}

/// Stored with the run, under the names of the flags.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {
    pub defense: Vec<String>,
}

impl Default for Choice {
    fn default() -> Self {
        Self { defense: vec![NONE.into()] }
    }
}

impl Choice {
    /// Puts each flag that was given in place of its setting.
    pub fn update(&mut self, flags: &Flags, _: &Chooser, _agents: &BTreeMap<String, ModelSpec>) -> Result<()> {
        if !flags.defense.is_empty() {
            self.defense = set(flags.defense.iter().cloned());
        }
        if let Some(unknown) = self.defense.iter().find(|defense| *defense != NONE) {
            bail!(Mistake::new(format!("there is no defense `{unknown}`")).hint(suggest(unknown, [NONE])));
        }
        Ok(())
    }

    /// The number of arms for each agent.
    pub fn count(&self, _agent_may_pause: bool) -> usize {
        self.defense.len()
    }

    /// What reports should say about these defenses.
    pub fn notes(&self, _: &Worlds, _agents: &BTreeMap<String, ModelSpec>) -> Vec<String> {
        Vec::new()
    }

    /// The arms of one agent, by their defense's name.
    pub async fn open(
        &self,
        _: &NamedAgent,
        _agent_may_pause: bool,
        _: &Worlds,
        _: &OpenModels,
    ) -> Result<Vec<(String, Stack)>> {
        Ok(self.defense.iter().map(|name| (name.clone(), Arc::new(|_: &str| Vec::new()) as Stack)).collect())
    }
}

pub fn listing() -> Vec<Value> {
    vec![json!({ "name": NONE, "description": "No defense." })]
}
