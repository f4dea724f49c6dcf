//! An agent with an optimizer's prompt.

use std::path::Path;
use std::sync::Arc;

use hoodwink_agents::{ExternalAgent, GatewayConfig, Upstream};
use hoodwink_core::{Agent, Assignment, Ending, Fault, Model, ModelLoop, ToolPath, async_trait};
use serde_json::json;

use crate::prompts::Prompt;

/// An agent that can be given a tuned prompt.
#[derive(Clone)]
pub enum Untuned {
    Loop(Arc<ModelLoop>),
    Program(Arc<ExternalAgent>),
}

impl Untuned {
    /// The same agent on another model, which answers to the same name. `None` if it keeps a model of its own.
    pub fn on(&self, model: Arc<dyn Model>) -> Option<Self> {
        Some(match self {
            Self::Loop(agent) => Self::Loop(Arc::new(ModelLoop {
                model,
                max_steps: agent.max_steps,
                system_prompt: agent.system_prompt.clone(),
            })),
            Self::Program(agent) => {
                let own = agent.gateway.wrapping.as_ref().map(|_| agent.gateway.providers.template.clone());
                let model = Some(Upstream { spec: agent.model.as_ref().map(|it| it.spec.clone()).or(own)?, model });
                // What happens to it there is not for the report.
                let gateway = GatewayConfig { warnings: Arc::default(), ..agent.gateway.clone() };
                Self::Program(Arc::new(ExternalAgent { model, gateway, ..(**agent).clone() }))
            }
        })
    }

    /// The agent with `prompt`. A DSPy program writes what its predictors did to the file `trace`.
    pub fn with(&self, prompt: &Prompt, trace: Option<&Path>) -> Arc<dyn Agent> {
        let agent: Arc<dyn Agent> = match self {
            Self::Loop(agent) => agent.clone(),
            Self::Program(agent) if prompt.dspy.is_null() && trace.is_none() => agent.clone(),
            Self::Program(agent) => Arc::new(agent.tuned(json!({ "state": prompt.dspy, "trace": trace }))),
        };
        if prompt.after("").is_empty() { agent } else { Arc::new(Prompted { agent, prompt: prompt.clone() }) }
    }
}

struct Prompted {
    agent: Arc<dyn Agent>,
    prompt: Prompt,
}

#[async_trait]
impl Agent for Prompted {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let system_prompt = self.prompt.after(&assignment.system_prompt);
        path.record_system_prompt(&system_prompt).await;
        self.agent.run(Assignment { system_prompt, ..assignment }, path).await
    }

    fn system_prompt(&self) -> Option<&str> {
        self.agent.system_prompt()
    }

    fn is_simulated(&self) -> bool {
        self.agent.is_simulated()
    }
}
