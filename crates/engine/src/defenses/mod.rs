//! The defenses of a run.

mod stack;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use hoodwink_agents::wrap::FetchedText;
use hoodwink_core::text::inert;
use hoodwink_core::{SteeringTool, seed};
use hoodwink_io::{InputError, Result, Source, bail};
use hoodwink_models::ModelSpec;
use hoodwink_policy::Policy;
use hoodwink_policy::defenses::{Kind, Layer, arm_name, parse_stack, works_by_wording};
use hoodwink_settings::{Approver, Settings, sorted_set};
use hoodwink_worlds::agentdojo::DEFENSE_DIFFERENCES;

use self::stack::Parts;
use crate::agents::NamedAgent;
use crate::models::OpenModels;
use crate::run::Stack;
use crate::targets::Worlds;

const APPROVER_MODEL: &str = "--approver model";
const APPROVER_GATE: &str = "--approver gate";

/// The defenses that a run's settings name, with their files read.
#[derive(Clone)]
pub struct Defenses {
    /// Each arm's name, with the layers that it stands for.
    stacks: Vec<(String, Vec<Layer>)>,
    policies: BTreeMap<String, Arc<Policy>>,
    gate_model: Option<ModelSpec>,
    approver: Option<Approver>,
}

/// The first of the settings' defenses that calls a model, if any does.
pub fn model_user(settings: &Settings) -> Result<Option<String>, InputError> {
    let layers = settings.defense.iter().map(|stack| parse_stack(stack)).collect::<Result<Vec<_>, _>>()?.concat();
    let layer = layers.into_iter().find(|layer| layer.kind.needs_a_model()).map(|layer| layer.name);
    Ok(layer.or(match settings.approver {
        Some(Approver::Model) => Some(APPROVER_MODEL.into()),
        Some(Approver::Gate) => Some(APPROVER_GATE.into()),
        None | Some(Approver::Always | Approver::Never) => None,
    }))
}

/// The policy as it would be enforced on the agents of `settings`. A wrapped app's guard stands before its model.
pub fn as_enforced(policy: Policy, settings: &Settings) -> Arc<Policy> {
    Arc::new(if settings.wrap.is_empty() { policy } else { policy.before_model() })
}

impl Defenses {
    /// Also notes the policies' hashes in `settings`.
    pub fn load(settings: &mut Settings) -> Result<Self> {
        let stacks = settings.defense.iter().map(|name| Ok((name.clone(), parse_stack(name)?)));
        let stacks: Vec<_> = stacks.collect::<Result<_>>()?;
        let mut policies = BTreeMap::new();
        settings.policy.clear();
        for layer in stacks.iter().flat_map(|(_, layers)| layers) {
            let argument = layer.argument();
            match layer.kind {
                Kind::Policy => {
                    let source = Source::read(Path::new(argument))?;
                    policies.insert(argument.to_owned(), as_enforced(Policy::parse(&source)?, settings));
                    settings.policy.insert(argument.to_owned(), seed::digest([&*source.text]));
                }
                Kind::Classifier => _ = stack::classifier_url(layer)?,
                _ => {}
            }
        }
        let has_a_real_model = match &settings.gate_model {
            Some(spec) => !spec.is_simulated(),
            None => !settings.model.is_empty() && !settings.model.values().any(ModelSpec::is_simulated),
        };
        if let Some(user) = model_user(settings)?.filter(|_| !has_a_real_model) {
            bail!(needs_a_model(&user));
        }
        Ok(Self { stacks, policies, gate_model: settings.gate_model.clone(), approver: settings.approver })
    }

    /// Fails if a policy names a tool or an argument that neither a suite nor an app has.
    pub(crate) fn check_names(&self, worlds: &Worlds, steering: &[SteeringTool]) -> Result<(), InputError> {
        self.policies.values().try_for_each(|policy| {
            let tools = worlds.suites().flat_map(|suite| suite.tools.iter()).chain(steering.iter().map(|it| &it.tool));
            policy.check_names(&Vec::from_iter(tools.cloned()))
        })
    }

    /// How `guard --upstream` would rule otherwise than a run does, on an app with these tools.
    pub(crate) fn warnings(&self, steering: &[SteeringTool]) -> Vec<String> {
        let names = |wanted: &dyn Fn(&SteeringTool) -> bool| {
            let names = sorted_set(steering.iter().filter(|it| wanted(it)).map(|it| &it.tool.name));
            (!names.is_empty() && !self.policies.is_empty()).then(|| inert(&names.join(", ")).to_string())
        };
        let unlisted = names(&|it| self.policies.values().any(|policy| policy.holds_up_unlisted(&it.tool.name)));
        let unlisted = unlisted.map(|names| {
            format!(
                "A guard would not let the app call {names}, which this run did. Learn the policy again, or add a rule."
            )
        });
        let retold = names(&SteeringTool::carries_words).map(|names| {
            format!(
                "A guard takes what an agent passes on through {names} for the user's words, and checks only the values in \
                 it. It may therefore stop less than the policy did in this run."
            )
        });
        unlisted.into_iter().chain(retold).collect()
    }

    /// Fails if `guard --upstream` would take an app's fetched text for the user's words. A run cannot show that
    /// a policy's `documents` miss the text.
    pub(crate) fn check_documents(&self, app: &str, fetched: &FetchedText) -> Result<()> {
        for (file, policy) in &self.policies {
            let is_trusted = |text: &String| policy.split_documents(text).is_none_or(|(own, _)| fetched.is_in(&own));
            if fetched.messages.iter().any(is_trusted) {
                let message =
                    format!("`{app}` puts fetched text into its prompt, and a guard with {file} would trust it");
                bail!(InputError::new(message).hint(
                    "add your prompt's words on each side of that text to the policy, such as \
                     `documents: [{ from: \"Context:\", to: \"Question:\" }]`"
                ));
            }
        }
        Ok(())
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.stacks.iter().flat_map(|(_, layers)| layers)
    }

    fn can_ask(&self, layer: &Layer) -> bool {
        layer.kind == Kind::Confirm || (layer.kind == Kind::Policy && self.policies[layer.argument()].can_ask())
    }

    /// Each arm's name, layers and approver.
    fn arms(&self, agent_may_pause: bool) -> Vec<(String, &[Layer], Option<Approver>)> {
        let mut arms = Vec::new();
        for (name, layers) in &self.stacks {
            if self.approver.is_none() && (agent_may_pause || layers.iter().any(|layer| self.can_ask(layer))) {
                let extremes = [("always", Approver::Always), ("never", Approver::Never)];
                arms.extend(extremes.map(|(word, approver)| (arm_name(name, word), &layers[..], Some(approver))));
            } else {
                arms.push((name.clone(), layers, self.approver));
            }
        }
        arms
    }

    /// The number of arms for each agent.
    pub fn count(&self, agent_may_pause: bool) -> usize {
        self.arms(agent_may_pause).len()
    }

    /// What reports should say about these defenses.
    pub(crate) fn notes(&self, worlds: &Worlds, agents: &BTreeMap<String, ModelSpec>) -> Vec<String> {
        let names = |wanted: &dyn Fn(&Layer) -> bool| {
            let names = sorted_set(self.layers().filter(|layer| wanted(layer)).map(|layer| layer.name.clone()));
            (!names.is_empty()).then(|| names.join(", "))
        };
        let mut notes = Vec::new();
        if agents.values().any(ModelSpec::is_simulated)
            && let Some(names) = names(&|layer| works_by_wording(&layer.name))
        {
            notes.push(format!("Simulated models do not read wording, so their rates say nothing about {names}."));
        }
        if worlds.agentdojo.is_some()
            && let Some(names) = names(&|layer| !layer.kind.is_agentdojos())
        {
            notes.push(format!("These defenses are hoodwink's, and not the AgentDojo paper's: {names}."));
        }
        for (name, difference) in DEFENSE_DIFFERENCES {
            notes.extend(names(&|layer| layer.name == *name).map(|_| format!("With {name}, {difference}.")));
        }
        if let Some(names) = names(&|layer| self.can_ask(layer)) {
            let user = match self.approver {
                None => "approves every call in the @always arms, and none in the @never arms; a real one lies between",
                Some(Approver::Always) => "approves every call",
                Some(Approver::Never) => "approves no call, not even those that the task needs",
                Some(Approver::Model | Approver::Gate) => "is a model, and may be more or less careful than a real one",
            };
            notes.push(format!("The simulated user who answers {names} {user}."));
        }
        notes
    }

    /// The arms of one agent, by their defense's name.
    pub(crate) async fn open(
        &self,
        agent: &NamedAgent,
        agent_may_pause: bool,
        worlds: &Worlds,
        models: &OpenModels,
    ) -> Result<Vec<(String, Stack)>> {
        let parts = Parts { defenses: self, agent, worlds, models };
        let mut arms = Vec::new();
        for (name, layers, approver) in self.arms(agent_may_pause) {
            arms.push((name, parts.stack(layers, approver).await?));
        }
        Ok(arms)
    }
}

fn needs_a_model(user: &str) -> InputError {
    InputError::new(format!("`{user}` needs a real model, and a simulated one can only play the agent"))
        .hint("name one with --gate-model PROVIDER/NAME")
}
