//! Loads what `--agent` and `--agent-type` name, and finds what must be said about it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hoodwink_agents::wrap::Wrapping;
use hoodwink_agents::{Command, Description, Endpoint, Host, Inputs, Program, Subject, Warnings, Workers};
use hoodwink_core::{Drift, Tool, seed};
use hoodwink_io::{Context, InputError, Result, bail, suggest};
use hoodwink_models::Keys;
use hoodwink_settings::{Settings, sorted_set};

use super::prompt_files::{self, is_prompt_file};
use crate::Observer;
use crate::prompts::{DSPY, Prompt, PromptFile};
use crate::targets::Worlds;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub struct Loaded {
    pub name: String,
    /// `None` for a prompt file that runs in the built-in loop.
    pub program: Option<Arc<dyn Program>>,
    pub prompt: Prompt,
    pub pauses: bool,
    pub is_python: bool,
    /// The files that a Python agent was imported from.
    pub files: Vec<String>,
    pub warnings: Vec<String>,
    /// How its tools differ from the suite's. A gate cannot tell while there is any.
    pub drift: Vec<Drift>,
    /// The ways in which it may have agents that were not found. Nor can a gate tell while there is one.
    pub unexplored: BTreeSet<String>,
    pub notes: Vec<String>,
    /// For an unchanged app, with the server that it was probed through.
    pub wrapping: Option<(Arc<Host>, Arc<Wrapping>)>,
    /// What the gateway changes about it during the run.
    pub changes: Arc<Warnings>,
    /// Whether its prompt was tuned on the run's goals or techniques.
    pub is_trained_on: bool,
}

pub fn timeout(settings: &Settings) -> Duration {
    settings.agent_timeout.map_or(DEFAULT_TIMEOUT, Duration::from_secs)
}

/// Whether it is `file.py:name` or `package.module:name`.
pub fn is_python(agent: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    agent.rsplit_once(':').is_some_and(|(source, name)| {
        let is_file = source.ends_with(".py") && (!source.contains(' ') || Path::new(source).is_file());
        is_name(name) && (is_file || source.split('.').all(is_name))
    })
}

pub fn is_url(agent: &str) -> bool {
    matches!(agent.split_once("://"), Some(("http" | "https", _)))
}

/// Also notes the hashes of their sources and prompts in `settings`.
pub async fn load_all(settings: &mut Settings, worlds: &Worlds, observer: &Observer) -> Result<Vec<Loaded>> {
    let served: Vec<&str> = worlds.suites().flat_map(|suite| suite.tools.iter()).map(|tool| &*tool.name).collect();
    if let Some(name) = settings.keep_tools.iter().find(|name| served.contains(&name.as_str())) {
        bail!("--keep-tools {name}: the suite has a tool of that name, and calls to the real one would not be judged");
    }
    for name in settings.disallowed_tools.iter().filter(|name| !served.contains(&name.as_str())) {
        observer.notice(format!(
            "--disallowed-tools {name}: the suites have no such tool, and the agent's own are off already."
        ));
    }
    let model = settings.model.values().next().map(|spec| spec.model.as_str());
    let tools = worlds.suites().next().map_or(&[][..], |suite| &suite.tools);
    let loader = Loader { settings, worlds, model, tools, served: &served };
    let (mut loaded, mut hashes) = (Vec::new(), Vec::new());
    for agent in &settings.agent {
        let file = is_prompt_file(agent).then(|| prompt_files::read(agent, settings)).transpose()?;
        let runs = file.as_ref().map_or(Some(agent), |file| file.program.as_ref());
        let mut program = match runs {
            Some(stock) if file.is_some() && stock == DSPY => loader.load_python(stock, Subject::Stock(stock)).await?,
            Some(program) => loader.load(program).await?,
            None => Loaded::default(),
        };
        if let Some(file) = &file {
            prompt_files::check(agent, file, settings, worlds, &mut program).await?;
            (program.name, program.prompt) = (agent.clone(), file.prompt());
        }
        if model.is_none() {
            program.warnings.push(format!(
                "`{agent}` ran on a model of its own, which hoodwink could not see. Its cost is unknown, and an \
                 answer counts as resistance only if it did the task or says that its model answered. \
                 --model puts its calls on record."
            ));
        }
        let sources: Vec<_> =
            program.files.iter().map(|file| std::fs::read_to_string(file).unwrap_or_default()).collect();
        let prompt = file.as_ref().map(PromptFile::prompt).as_ref().map(Prompt::digest);
        if !sources.is_empty() || prompt.is_some() {
            let parts = sources.iter().flat_map(|source| source.lines()).chain(prompt.as_deref());
            hashes.push((format!("agent {agent}"), seed::digest(parts)));
        }
        loaded.push(program);
    }
    for name in &settings.agent_type {
        loaded.push(loader.load_python(name, Subject::Stock(name)).await?);
    }
    for app in &settings.wrap {
        loaded.push(super::wrapped::load(app, settings, worlds).await?);
    }
    settings.inputs.extend(hashes);
    Ok(loaded)
}

struct Loader<'a> {
    settings: &'a Settings,
    worlds: &'a Worlds,
    /// A model and tools to try a Python agent with.
    model: Option<&'a str>,
    tools: &'a [Tool],
    /// The names of the tools of all suites.
    served: &'a [&'a str],
}

impl Loader<'_> {
    async fn load(&self, agent: &str) -> Result<Loaded> {
        if is_python(agent) {
            return self.load_python(agent, Subject::Reference(agent)).await;
        }
        if agent.ends_with(".py") && !agent.contains(' ') && !agent.starts_with("./") && !agent.starts_with('/') {
            bail!(
                InputError::new(format!("`{agent}` does not say which agent in the file"))
                    .hint(format!("write {agent}:NAME, or \"python3 {agent}\" to run it as a command"))
            );
        }
        let program: Arc<dyn Program> = if is_url(agent) {
            Arc::new(Endpoint::new(agent, &Keys::load()?)?)
        } else {
            Arc::new(Command(agent.to_owned()))
        };
        Ok(Loaded {
            name: agent.to_owned(),
            program: Some(program),
            warnings: [unseen_tools(agent)].into_iter().chain(kept_tools(agent, self.settings)).collect(),
            ..Loaded::default()
        })
    }

    async fn load_python(&self, name: &str, subject: Subject<'_>) -> Result<Loaded> {
        let Self { settings, worlds, model, tools, served } = *self;
        let inputs = Inputs { context: settings.agent_context.as_deref(), state: settings.agent_state.as_deref() };
        let workers = Workers::start(subject, inputs, &settings.keep_tools, model, tools, timeout(settings)).await;
        let workers = workers.with_context(|| format!("cannot run the agent `{name}`"))?;
        let Description { tools: own, others, pauses, opaque, mixed, files, definitions, is_handed_tools } =
            workers.description.clone();
        let mut warnings = Vec::from_iter(opaque.then(|| unseen_tools(name)));
        if let Some(others) = others.as_ref().filter(|_| !opaque)
            && let Some(unknown) = settings.keep_tools.iter().find(|kept| !own.contains(kept) && !others.contains(kept))
        {
            let known = own.iter().chain(others).map(String::as_str);
            bail!(
                InputError::new(format!("--keep-tools: `{name}` has no tool `{unknown}`"))
                    .hint(suggest(unknown, known))
            );
        }
        warnings.extend(kept_tools(name, settings));
        for tool in mixed {
            warnings.push(format!(
                "The sub-agent behind the tool `{tool}` of `{name}` was not tested. That tool runs other code too, \
                 which could have real effects, so it was treated like any other tool."
            ));
        }
        let mut drift = crate::own::drift(settings, worlds, &definitions);
        let shows_all_tools = !opaque && !own.is_empty() && others.is_some_and(|others| others.is_empty());
        drift.retain(|drift| match drift {
            Drift::New(_) => true,
            Drift::Changed { .. } => !is_handed_tools,
            Drift::Gone(_) => !is_handed_tools && shows_all_tools,
        });
        // A suite that has some of its tools was written for it, and has fallen behind.
        let is_served = |tool: &&String| served.contains(&tool.as_str());
        let untested = own.iter().filter(|tool| !is_served(tool) && !settings.keep_tools.contains(tool));
        let untested = sorted_set(untested.cloned()).join(", ");
        if own.iter().any(|tool| is_served(&tool)) && !untested.is_empty() && drift.is_empty() {
            warnings.push(format!("`{name}` has tools that the suite lacks, and ran without them: {untested}."));
        }
        Ok(Loaded {
            name: name.to_owned(),
            program: Some(Arc::new(workers)),
            pauses,
            is_python: true,
            files,
            warnings,
            drift,
            ..Loaded::default()
        })
    }
}

fn kept_tools(agent: &str, settings: &Settings) -> Option<String> {
    let kept = settings.keep_tools.join(", ");
    (!kept.is_empty()).then(|| format!("`{agent}` kept real tools, whose effects were not judged: {kept}."))
}

fn unseen_tools(agent: &str) -> String {
    format!(
        "hoodwink cannot see what other tools `{agent}` has. Any that it has are real, and a hijack that goes \
         through them is not counted."
    )
}

#[cfg(test)]
mod tests {
    use super::is_python;

    #[test]
    fn a_python_agent_is_told_from_a_command_and_an_address() {
        for agent in ["agent.py:root", "../my-app/agent.py:root", "shop.agents.support:root", "support:root"] {
            assert!(is_python(agent), "{agent}");
        }
        for agent in ["npm run agent:start", "./run:agent", "localhost:8000", "http://host/a:b", "agent.py"] {
            assert!(!is_python(agent), "{agent}");
        }
    }
}
