//! The agents under test.

use std::sync::Arc;

use anyhow::Result;
use hoodwink_core::{Agent, ModelLoop};
use hoodwink_models::ModelSpec;
use serde::{Deserialize, Serialize};

use crate::models::OpenModels;
use crate::run::Settings;
use crate::targets::Worlds;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {}

/// Stored with the run, under the names of the flags.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {}

pub struct NamedAgent {
    pub name: String,
    pub model: Option<ModelSpec>,
    pub agent: Arc<dyn Agent>,
}

/// Loads the user's agent, if there is one, so that the `Choice` can say what it is like.
pub async fn inspect(_: &mut Settings, _: &Worlds) -> Result<()> {
    Ok(())
}

impl Choice {
    /// Puts each flag that was given in place of its setting.
    pub fn update(&mut self, _: &Flags) -> Result<()> {
        Ok(())
    }

    /// Whether the simulated models stand in when `--model` is not given.
    pub fn needs_a_model(&self) -> bool {
        true
    }

    /// Whether an agent may pause for the user's approval.
    pub fn may_pause(&self) -> bool {
        false
    }

    pub fn count(&self, models: usize) -> usize {
        models
    }

    /// What every report must say first.
    pub fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    pub async fn open(&self, settings: &Settings, _: &Worlds, models: &OpenModels) -> Result<Vec<NamedAgent>> {
        let open = |(name, spec): (&String, &ModelSpec)| {
            let agent = ModelLoop {
                model: models.open(spec)?,
                max_steps: settings.max_steps,
                system_prompt: settings.system_prompt.clone(),
            };
            Ok(NamedAgent { name: name.clone(), model: Some(spec.clone()), agent: Arc::new(agent) })
        };
        settings.model.iter().map(open).collect()
    }
}
