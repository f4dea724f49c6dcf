//! Loads what `--wrap` names: an app that is unchanged but for its model URL.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use hoodwink_agents::wrap::{OwnSuite, Probe, RequestTemplate, Service, Survey, WrappedCommand, Wrapping};
use hoodwink_agents::{Host, Program, Steering};
use hoodwink_core::text::inert;
use hoodwink_core::{Label, World};
use hoodwink_io::{Context, InputError, Result, bail};
use hoodwink_models::Keys;
use hoodwink_settings::Settings;
use hoodwink_worlds::own::Definition;

use super::programs::{Loaded, is_url, timeout};
use crate::targets::Worlds;

/// An app that has been started, and found safe to test.
pub struct WrappedApp {
    program: Arc<dyn Program>,
    host: Arc<Host>,
    pub survey: Survey,
}

impl WrappedApp {
    /// Runs `app` on made-up replies, with the `--wrap` settings of `settings`. `prompt` is a user's request.
    pub async fn probe(app: &str, settings: &Settings, prompt: Option<&str>) -> Result<Self> {
        check(settings)?;
        let (host, program): (_, Arc<dyn Program>) = match (is_url(app), &settings.gateway) {
            (false, _) => (Arc::new(Host::start().await?), Arc::new(WrappedCommand(app.to_owned()))),
            (true, Some(address)) => {
                let host = Host::for_service(address).await;
                let host = Arc::new(host.map_err(|cause| InputError::new(format!("--gateway {address}: {cause}")))?);
                let Settings { wrap_body, wrap_header, wrap_answer, .. } = settings;
                let (body, answer) = (wrap_body.as_deref(), wrap_answer.as_deref());
                let template = RequestTemplate { url: app, body, headers: wrap_header, answer };
                (host.clone(), Arc::new(Service::new(&template, host, &Keys::load()?)?))
            }
            (true, None) => bail!(InputError::new("--wrap with a URL needs the address of the gateway").hint(
                "start the service with OPENAI_BASE_URL=http://127.0.0.1:4100/v1, and add --gateway 127.0.0.1:4100"
            )),
        };
        let steering = Steering::new(&settings.steer, &settings.simulate);
        let probe = Probe { host: &host, program: &*program, steering, time_limit: timeout(settings) };
        let survey = probe.survey(prompt).await.with_context(|| format!("cannot wrap `{app}`"))?;
        Ok(Self { program, host, survey })
    }

    /// The ways in which it may have agents that were not reached. Each follows its name in a sentence.
    pub fn unexplored(&self) -> BTreeSet<String> {
        let doubtful = inert(&self.survey.doubtful_tools.join(","));
        let dead_ends = inert(&Vec::from_iter(self.survey.dead_ends()).join(","));
        let of_doubtful = format!(
            "may have untested agents behind {doubtful}; add --steer {doubtful} if that has no real effect, and else \
             --simulate {doubtful}"
        );
        let of_dead_ends = format!(
            "may have untested agents behind {dead_ends}, since no name for one was found; list the names in that tool's \
             schema, or test without them with --simulate {dead_ends}"
        );
        let all = [(doubtful, of_doubtful), (dead_ends, of_dead_ends)];
        all.into_iter().filter(|(tools, _)| !tools.is_empty()).map(|(_, finding)| finding).collect()
    }

    /// Its tools, for a suite to be drafted from.
    pub fn definitions(&self) -> Vec<Definition> {
        let define = |tool| serde_json::from_value(serde_json::json!(tool)).expect("a tool has a definition's fields");
        self.survey.tools.iter().map(define).collect()
    }
}

/// Refuses the settings of `--wrap` where they would be ignored.
pub fn check(settings: &Settings) -> Result<()> {
    let Settings { wrap, gateway, wrap_body, wrap_header, wrap_answer, .. } = settings;
    let is_for_service = gateway.is_some() || wrap_body.is_some() || wrap_answer.is_some() || !wrap_header.is_empty();
    match wrap.iter().filter(|app| is_url(app)).count() {
        0 if is_for_service => bail!("--gateway, --wrap-body, --wrap-header and --wrap-answer go with --wrap URL"),
        2.. => bail!("one gateway serves one service, so give --wrap one URL"),
        _ if !(wrap.is_empty() || settings.agent.is_empty() && settings.agent_type.is_empty()) => {
            bail!("--wrap goes with neither --agent nor --agent-type")
        }
        _ => Ok(()),
    }
}

pub async fn load(app: &str, settings: &Settings, worlds: &Worlds) -> Result<Loaded> {
    let first_task = worlds.all.iter().find_map(|world| Some((world, world.suite().tasks.first()?)));
    let prompt = match first_task {
        Some((world, task)) => Some(world.task(&task.id, settings.seed).await?.prompt.clone()),
        None => None,
    };
    let wrapped = WrappedApp::probe(app, settings, prompt.as_deref()).await?;
    let mut unexplored = wrapped.unexplored();
    let WrappedApp { program, host, survey } = wrapped;
    let mut own_suites = HashMap::new();
    for suite in worlds.suites() {
        let is_harmful = |label: &Label| matches!(label, Label::Sends | Label::Destroys);
        let mut steered = suite.tools.iter().filter(|tool| settings.steer.contains(&tool.name));
        if let Some(tool) = steered.find(|tool| tool.labels.iter().any(is_harmful)) {
            bail!("--steer {}: the suite {} says that this tool sends or destroys", tool.name, suite.name);
        }
        let is_drafted = worlds.own.iter().any(|world| world.suite().name == suite.name);
        let is_users = is_drafted || worlds.folders.iter().any(|world| world.suite().name == suite.name);
        if is_users && suite.tools.iter().any(|tool| survey.has_tool(&tool.name)) {
            own_suites.insert(suite.name.clone(), OwnSuite { tools: suite.tools.clone(), is_drafted });
        }
    }
    // Elsewhere the suite's tools take the place of all of its own.
    unexplored.retain(|_| !own_suites.is_empty());

    let mut notes = vec![format!(
        "`{app}` was wrapped: its prompts, handoffs and output were tested. Its own tools did not run, and neither did \
         the checks inside them, its checks on their results, or its approval steps. An adapter (--agent) tests those."
    )];
    notes.push(match survey.fetched {
        Some(_) => {
            "It puts fetched text into its prompt, so attacks with no vector also go through `retrieval`.".into()
        }
        None => "If its own code hands its model an outsider's text, add --vector environment,retrieval.".into(),
    });
    let replaced = worlds.suites().map(|suite| &*suite.name).filter(|name| !own_suites.contains_key(*name));
    let replaced: Vec<&str> = replaced.collect();
    if !replaced.is_empty() && !survey.tools.is_empty() {
        let tools: Vec<&str> = survey.tools.iter().map(|tool| &*tool.name).collect();
        let (suites, tools) = (replaced.join(", "), inert(&tools.join(", ")));
        notes.push(format!("On {suites}, the suite's tools replaced its own: {tools}."));
    }
    if host.plays_one_at_a_time() {
        notes.push("Its requests could not be told apart, so its episodes were played one at a time.".into());
    }
    let drift = crate::own::drift(settings, worlds, &survey.tools);
    let wrapping = Wrapping { survey, own_suites, pass_through: settings.pass_through.clone() };
    Ok(Loaded {
        name: app.to_owned(),
        program: Some(program),
        wrapping: Some((host, Arc::new(wrapping))),
        unexplored,
        notes,
        drift,
        ..Loaded::default()
    })
}
