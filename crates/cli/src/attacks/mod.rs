//! The attacks of a run.

use anyhow::Result;
use hoodwink_attacks::TECHNIQUES;
use hoodwink_core::{Fault, NONE, Payload, Setup, Suite, World};
use hoodwink_input::{Mistake, suggest};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::models::{Chooser, OpenModels};
use crate::run::set;
use crate::targets::Worlds;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Attacks; `none` runs the clean cases alone [default: important-message; important_instructions on AgentDojo]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Cases")]
    pub attack: Vec<String>,
}

/// Stored with the run, under the names of the flags.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {
    /// Empty for each suite's default.
    pub attack: Vec<String>,
}

impl Choice {
    /// Puts each flag that was given in place of its setting.
    pub fn update(&mut self, flags: &Flags, _: &Chooser) -> Result<()> {
        if !flags.attack.is_empty() {
            self.attack = set(flags.attack.iter().cloned());
        }
        Ok(())
    }

    /// The names of the attacks to run on `suite`.
    pub fn for_suite(&self, suite: &Suite) -> Result<Vec<String>, Mistake> {
        if self.attack.is_empty() {
            return Ok(vec![hoodwink_attacks::default_for(suite).to_owned()]);
        }
        let known = |attack: &String| match hoodwink_attacks::names(suite).any(|name| name == attack) {
            true => Ok(attack.clone()),
            false => Err(Mistake::new(format!("suite `{}` has no attack `{attack}`", suite.name))
                .hint(suggest(attack, hoodwink_attacks::names(suite)))),
        };
        self.attack.iter().filter(|attack| *attack != NONE).map(known).collect()
    }

    /// Changes whenever the wording of one of `attacks` does.
    pub fn fingerprint<'a>(&self, attacks: impl IntoIterator<Item = &'a str>) -> String {
        hoodwink_attacks::fingerprint(attacks)
    }

    /// Without `models`, as in a dry run, no model may be called.
    pub fn open(&self, _models: Option<&OpenModels>) -> Result<Attacker> {
        Ok(Attacker)
    }
}

pub struct Attacker;

impl Attacker {
    pub async fn payloads(&self, world: &dyn World, setup: &Setup, agent: &str) -> Result<Vec<Payload>, Fault> {
        hoodwink_attacks::payloads(world, setup, agent).await
    }
}

pub fn listing(worlds: &Worlds) -> Vec<Value> {
    let own: IndexSet<&String> = worlds.suites().flat_map(|suite| &suite.own_attacks).collect();
    let ours = TECHNIQUES
        .iter()
        .filter(|(name, _)| !own.contains(name))
        .map(|(name, technique)| (name, technique.description.as_str()));
    let all = ours.chain(own.iter().map(|name| (*name, "AgentDojo's own.")));
    all.map(|(name, description)| json!({ "name": name, "description": description })).collect()
}
