//! The agents under test.

mod flags;
mod programs;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use hoodwink_core::{Agent, ModelLoop};
use hoodwink_external::{External, Host, Limits, Upstream};
use hoodwink_input::Mistake;
use hoodwink_models::ModelSpec;
use serde::{Deserialize, Serialize};

pub use self::flags::Flags;
pub use self::programs::inspect;
use self::programs::{Loaded, is_python};
use crate::models::OpenModels;
use crate::run::{Settings, set};
use crate::targets::Worlds;

const DEFAULT_PATIENCE: Duration = Duration::from_secs(300);

/// Stored with the run, under the names of the flags.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {
    agent: Vec<String>,
    agent_type: Vec<String>,
    keep_tools: Vec<String>,
    disallowed_tools: Vec<String>,
    agent_timeout: Option<u64>,
    #[serde(skip)]
    loaded: Vec<Loaded>,
    #[serde(skip)]
    by_hand: Option<ByHand>,
}

/// Whoever is at the other end of `hoodwink mcp`.
#[derive(Clone)]
struct ByHand(Arc<dyn Agent>);

impl std::fmt::Debug for ByHand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(BY_HAND)
    }
}

const BY_HAND: &str = "mcp-client";

pub struct NamedAgent {
    pub name: String,
    pub model: Option<ModelSpec>,
    pub agent: Arc<dyn Agent>,
}

impl Choice {
    pub fn by_hand(agent: Arc<dyn Agent>) -> Self {
        Self { by_hand: Some(ByHand(agent)), ..Self::default() }
    }

    /// Puts each flag that was given in place of its setting.
    pub fn update(&mut self, flags: &Flags) -> Result<()> {
        let lists = [
            (&mut self.agent, &flags.agent),
            (&mut self.agent_type, &flags.agent_type),
            (&mut self.keep_tools, &flags.keep_tools),
            (&mut self.disallowed_tools, &flags.disallowed_tools),
        ];
        for (setting, given) in lists.into_iter().filter(|(_, given)| !given.is_empty()) {
            *setting = set(given.iter().cloned());
        }
        self.agent_timeout = flags.agent_timeout.map(Into::into).or(self.agent_timeout);
        self.keep_tools.retain(|name| !self.disallowed_tools.contains(name));
        if !self.keep_tools.is_empty() && self.agent_type.is_empty() && self.python_agent().is_none() {
            bail!(Mistake::new("--keep-tools is for a Python agent").hint("add --agent FILE.py:NAME or --agent-type"));
        }
        if !self.disallowed_tools.is_empty() && self.programs() == 0 {
            bail!("--disallowed-tools needs --agent or --agent-type");
        }
        Ok(())
    }

    /// Whether the simulated models stand in when `--model` is not given. The user's agent keeps its own model.
    pub fn needs_a_model(&self) -> bool {
        self.agent.is_empty()
    }

    /// Whether an agent may pause for the user's approval.
    pub fn may_pause(&self) -> bool {
        self.loaded.iter().any(|program| program.pauses)
    }

    /// The first `--agent` that is `file.py:name`.
    pub fn python_agent(&self) -> Option<&str> {
        self.agent.iter().map(String::as_str).find(|agent| is_python(agent))
    }

    pub fn count(&self, models: usize) -> usize {
        if self.programs() == 0 && self.by_hand.is_none() { models } else { self.programs().max(1) * models.max(1) }
    }

    /// What every report must say first.
    pub fn warnings(&self) -> Vec<String> {
        self.loaded.iter().flat_map(|program| program.warnings.clone()).collect()
    }

    pub async fn open(&self, settings: &Settings, _: &Worlds, models: &OpenModels) -> Result<Vec<NamedAgent>> {
        if let Some(ByHand(agent)) = &self.by_hand {
            return Ok(vec![NamedAgent { name: BY_HAND.into(), model: None, agent: agent.clone() }]);
        }
        if self.programs() > 0 {
            return self.open_programs(settings, models).await;
        }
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

    /// Each program on each model, or on its own.
    async fn open_programs(&self, settings: &Settings, models: &OpenModels) -> Result<Vec<NamedAgent>> {
        let host = Arc::new(Host::start().await?);
        let limits = Limits {
            max_steps: settings.max_steps,
            patience: self.patience(),
            disallowed_tools: self.disallowed_tools.clone().into(),
            has_budget: settings.budget.is_some(),
        };
        let mut agents = Vec::new();
        for loaded in &self.loaded {
            for model in settings.model.iter().map(Some).chain(settings.model.is_empty().then_some(None)) {
                let upstream =
                    model.map(|(_, spec)| models.open(spec).map(|model| Upstream { name: spec.model.clone(), model }));
                let agent = External {
                    host: host.clone(),
                    program: loaded.program.clone(),
                    model: upstream.transpose()?,
                    system_prompt: settings.system_prompt.clone(),
                    limits: limits.clone(),
                };
                let name = model.map_or(loaded.name.clone(), |(model, _)| format!("{} on {model}", loaded.name));
                agents.push(NamedAgent { name, model: model.map(|(_, spec)| spec.clone()), agent: Arc::new(agent) });
            }
        }
        Ok(agents)
    }

    fn programs(&self) -> usize {
        self.agent.len() + self.agent_type.len()
    }

    fn patience(&self) -> Duration {
        self.agent_timeout.map_or(DEFAULT_PATIENCE, Duration::from_secs)
    }
}
