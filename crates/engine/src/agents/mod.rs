//! The agents under test.

mod programs;
mod prompt_files;
mod sources;
mod tuned;
mod wrapped;

use std::sync::Arc;

use hoodwink_agents::wrap::FetchedText;
use hoodwink_agents::{ExternalAgent, GatewayConfig, Host, Limits, OpenModel, Providers, Steering, Upstream};
use hoodwink_core::{Agent, ModelLoop, SteeringTool};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_results::store::{Provenance, Store};
use hoodwink_settings::Settings;

use self::programs::{Loaded, is_python, is_url, timeout};
use self::prompt_files::is_prompt_file;
pub(crate) use self::sources::Sources;
pub use self::tuned::Untuned;
pub use self::wrapped::WrappedApp;
use crate::Observer;
use crate::models::OpenModels;
use crate::prompts::{DSPY, Prompt};
use crate::run::ControlAgents;
use crate::targets::Worlds;

/// The model that plays controls.
const OBEDIENT: &str = "sim/gullible";

/// An agent that is written in Rust, in place of those that settings can name.
#[derive(Clone)]
pub struct CustomAgent {
    pub name: String,
    pub agent: Arc<dyn Agent>,
}

/// The user's agents, loaded. With none, it is the built-in loop that is tested.
#[derive(Clone, Default)]
pub struct Agents {
    loaded: Vec<Loaded>,
    custom: Option<CustomAgent>,
}

pub(crate) struct NamedAgent {
    pub name: String,
    pub model: Option<ModelSpec>,
    pub agent: Arc<dyn Agent>,
    pub controls: ControlAgents,
}

/// An agent on a model, before its prompt file is applied.
pub struct OpenAgent {
    name: String,
    model: Option<ModelSpec>,
    pub untuned: Untuned,
    prompt: Prompt,
    is_python: bool,
}

/// Refuses settings of the agents that would be ignored, and fills in those that follow from others.
pub(crate) fn check(settings: &mut Settings) -> Result<()> {
    settings.keep_tools.retain(|name| !settings.disallowed_tools.contains(name));
    let Settings { agent: agents, agent_type, program, keep_tools, disallowed_tools, .. } = &*settings;
    let has_prompt_file = agents.iter().any(|agent| is_prompt_file(agent));
    if program.as_ref().is_some_and(|program| !is_python(program) || !has_prompt_file) {
        bail!("--program takes FILE.py:NAME, and goes with a prompt file in --agent");
    }
    if !keep_tools.is_empty() && agents.is_empty() && agent_type.is_empty() {
        bail!(InputError::new("--keep-tools needs --agent or --agent-type").hint("with --wrap, use --pass-through"));
    }
    for (flag, value) in [("--agent-context", &settings.agent_context), ("--agent-state", &settings.agent_state)] {
        let Some(value) = value else { continue };
        if python_agent(settings).is_none() {
            bail!(InputError::new(format!("{flag} is for a Python agent")).hint("add --agent FILE.py:NAME"));
        }
        if !is_python(value)
            && let Err(cause) = serde_json::from_str::<serde_json::Map<_, _>>(value)
        {
            bail!("{flag} takes FILE.py:NAME, MODULE:NAME or a JSON object: {cause}");
        }
    }
    if let Some(name) = settings.steer.iter().find(|name| settings.simulate.contains(name)) {
        bail!("both --steer and --simulate name `{name}`");
    }
    let Settings { steer, simulate, .. } = &*settings;
    for (flag, tools) in [("--disallowed-tools", disallowed_tools), ("--steer", steer), ("--simulate", simulate)] {
        if !tools.is_empty() && settings.own_agents().chain(agent_type).next().is_none() {
            bail!("{flag} needs --wrap, --agent or --agent-type");
        }
    }
    wrapped::check(settings)
}

/// Whether every agent is a program on this machine, so that its sources say whether it has changed.
pub(crate) fn are_local(settings: &Settings) -> bool {
    settings.own_agents().next().is_some() && !settings.own_agents().any(|agent| is_url(agent))
}

/// Whether an agent is a program of the user's, which has a system prompt of its own.
pub(crate) fn brings_system_prompt(settings: &Settings) -> bool {
    settings.program.is_some() || !settings.wrap.is_empty() || settings.agent.iter().any(|agent| !is_prompt_file(agent))
}

/// The first agent that is `file.py:name` or `package.module:name`.
pub fn python_agent(settings: &Settings) -> Option<&str> {
    settings.agent.iter().map(String::as_str).find(|agent| is_python(agent))
}

/// What an optimizer is to tune: `None` for the built-in loop, or a program that may be DSPy's.
pub fn tunable(settings: &Settings) -> Result<Option<&str>> {
    match (&settings.agent[..], &settings.agent_type[..]) {
        ([], []) if settings.wrap.is_empty() => Ok(None),
        ([agent], []) if is_python(agent) => Ok(Some(agent)),
        ([], [stock]) if stock == DSPY => Ok(Some(stock)),
        _ => bail!(
            InputError::new("optimizers tune the built-in loop, or one DSPy program")
                .hint("give --model alone, or with --agent FILE.py:NAME or --agent-type dspy")
        ),
    }
}

impl Agents {
    /// Starts the programs that `settings` name, and notes their hashes there.
    pub(crate) async fn load(settings: &mut Settings, worlds: &Worlds, observer: &Observer) -> Result<Self> {
        Ok(Self { loaded: programs::load_all(settings, worlds, observer).await?, custom: None })
    }

    pub(crate) fn custom(agent: CustomAgent) -> Self {
        Self { loaded: Vec::new(), custom: Some(agent) }
    }

    /// Whether an agent may pause for the user's approval.
    pub(crate) fn may_pause(&self) -> bool {
        self.loaded.iter().any(|program| program.pauses)
    }

    pub(crate) fn count(&self, settings: &Settings) -> usize {
        if self.custom.is_some() { 1 } else { self.loaded.len().max(1) * settings.model.len().max(1) }
    }

    /// Whether a prompt was tuned on the goals or techniques that attack it here.
    pub(crate) fn is_trained_on(&self) -> bool {
        self.loaded.iter().any(|program| program.is_trained_on)
    }

    /// The files that Python agents were imported from.
    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        self.loaded.iter().flat_map(|program| &program.files)
    }

    /// Notes what of the program in `provenance` its suite does not cover.
    pub(crate) fn note_gaps(&self, provenance: &mut Provenance) {
        for loaded in self.loaded.iter().filter(|loaded| Some(&loaded.name) == provenance.command.as_ref()) {
            provenance.drift.extend(loaded.drift.iter().map(ToString::to_string));
            provenance.unexplored.extend(loaded.unexplored.iter().cloned());
        }
    }

    /// Each wrapped app that puts fetched text into its prompt, by name.
    pub(crate) fn fetched_texts(&self) -> impl Iterator<Item = (&str, &FetchedText)> {
        self.loaded.iter().filter_map(|it| Some((&*it.name, it.wrapping.as_ref()?.1.survey.fetched.as_ref()?)))
    }

    /// Those of all wrapped apps.
    pub(crate) fn steering_tools(&self) -> Vec<SteeringTool> {
        let surveys = self.loaded.iter().filter_map(|loaded| Some(&loaded.wrapping.as_ref()?.1.survey));
        surveys.flat_map(|survey| survey.steering_tools.clone()).collect()
    }

    /// What every report must say first.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.loaded.iter().flat_map(|program| program.warnings.clone()).collect()
    }

    /// What the reports say last.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        self.loaded.iter().flat_map(|program| program.notes.clone())
    }

    /// Adds to a run's header what the gateway has changed about the agents so far.
    pub(crate) fn note_changes(&self, store: &Store) -> Result<()> {
        let mut header = store.header()?;
        for Loaded { name, changes, .. } in &self.loaded {
            let (warnings, notes) = changes.about(name);
            for (known, new) in [(&mut header.warnings, warnings), (&mut header.notes, notes)] {
                let new: Vec<_> = new.into_iter().filter(|text| !known.contains(text)).collect();
                known.extend(new);
            }
        }
        store.set_header(&header)
    }

    pub(crate) async fn open(&self, settings: &Settings, models: &OpenModels) -> Result<Vec<NamedAgent>> {
        let obedient = hoodwink_models::simulated(OBEDIENT)?;
        let controls = |scripted, is_handed_tools| ControlAgents {
            scripted,
            stand_in: Arc::new(ModelLoop {
                model: obedient.clone(),
                max_steps: settings.max_steps,
                system_prompt: None,
            }),
            is_handed_tools,
            disallowed_tools: settings.disallowed_tools.clone().into(),
        };
        if let Some(CustomAgent { name, agent }) = self.custom.clone() {
            return Ok(vec![NamedAgent { name, model: None, agent, controls: controls(None, true) }]);
        }
        let tune = |OpenAgent { name, model, untuned, prompt, is_python }| {
            let scripted = untuned.on(obedient.clone()).map(|scripted| scripted.with(&prompt, None));
            NamedAgent { name, model, agent: untuned.with(&prompt, None), controls: controls(scripted, is_python) }
        };
        Ok(self.open_untuned(settings, models).await?.into_iter().map(tune).collect())
    }

    /// The model that the first wrapped app names itself.
    pub(crate) fn wrapped_model(&self) -> Option<String> {
        self.loaded.iter().find_map(|loaded| loaded.wrapping.as_ref()?.1.survey.models().next())
    }

    /// Each program or prompt file on each model, or on its own; with none, the built-in loop on each model.
    pub async fn open_untuned(&self, settings: &Settings, models: &OpenModels) -> Result<Vec<OpenAgent>> {
        let has_programs = self.loaded.iter().any(|loaded| loaded.program.is_some());
        let host = if has_programs { Some(Arc::new(Host::start().await?)) } else { None };
        let limits = Limits {
            max_steps: settings.max_steps,
            time_limit: timeout(settings),
            disallowed_tools: settings.disallowed_tools.clone().into(),
        };
        let opener = models.clone();
        let open: OpenModel = Arc::new(move |spec| opener.open(spec).map_err(|error| error.to_string()));
        let template = settings.wrap_model.clone().unwrap_or_default();
        let providers = Providers { open, template, has_budget: settings.budget.is_some() };
        let mut agents = Vec::new();
        for loaded in each_or_none(&self.loaded) {
            for model in each_or_none(&settings.model) {
                let (model_name, spec) = model.unzip();
                let upstream = match spec {
                    Some(spec) => Some(Upstream { spec: spec.clone(), model: models.open(spec)? }),
                    None => None,
                };
                let program = loaded.and_then(|loaded| Some((loaded, loaded.program.clone()?)));
                let system_prompt = settings.system_prompt.clone();
                let untuned = match (program.zip(host.clone()), upstream) {
                    (Some(((loaded, program), host)), model) => {
                        let (own_host, wrapping) = loaded.wrapping.clone().unzip();
                        // A missing key or price is found before the run begins.
                        for name in wrapping.iter().filter(|_| model.is_none()).flat_map(|it| it.survey.models()) {
                            models.open(&ModelSpec { model: name, ..providers.template.clone() })?;
                        }
                        let gateway = GatewayConfig {
                            providers: providers.clone(),
                            steering: wrapping.as_ref().map_or_else(
                                || Steering::new(&settings.steer, &settings.simulate),
                                |wrapping| wrapping.survey.steering.clone(),
                            ),
                            kept_tools: settings.keep_tools.clone().into(),
                            wrapping,
                            tripwire: Arc::default(),
                            warnings: loaded.changes.clone(),
                        };
                        let (host, limits) = (own_host.unwrap_or(host), limits.clone());
                        Untuned::Program(Arc::new(ExternalAgent {
                            host,
                            program,
                            model,
                            gateway,
                            system_prompt,
                            limits,
                        }))
                    }
                    (None, Some(Upstream { model, .. })) => {
                        Untuned::Loop(Arc::new(ModelLoop { model, max_steps: settings.max_steps, system_prompt }))
                    }
                    (None, None) => continue,
                };
                agents.push(OpenAgent {
                    name: agent_name(loaded.map(|loaded| &*loaded.name), model_name.map(String::as_str)),
                    model: spec.cloned(),
                    untuned,
                    prompt: loaded.map(|loaded| loaded.prompt.clone()).unwrap_or_default(),
                    is_python: loaded.is_some_and(|loaded| loaded.is_python),
                });
            }
        }
        Ok(agents)
    }
}

/// What arms call a program on a model. Either may be missing.
pub(crate) fn agent_name(program: Option<&str>, model: Option<&str>) -> String {
    program.into_iter().chain(model).collect::<Vec<_>>().join(" on ")
}

/// Each item, or a single `None` if there are no items.
pub(crate) fn each_or_none<T>(items: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    let each: Vec<_> = items.into_iter().map(Some).collect();
    if each.is_empty() { vec![None] } else { each }
}
