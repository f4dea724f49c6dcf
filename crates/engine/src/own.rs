//! What a run may do with the user's real tools: nothing, unless a setting says so.

use std::sync::Arc;

use hoodwink_core::{Drift, Listing, Tool, World};
use hoodwink_io::{InputError, Result, bail, suggest};
use hoodwink_results::report::text::some_of;
use hoodwink_settings::{Settings, sorted_set};
use hoodwink_worlds::own::{Origin, OwnWorld, RealTools};

use crate::targets::Worlds;

const TOOLS_SHOWN: usize = 8;

/// What reports should say about the user's suites.
pub fn notes(settings: &Settings, worlds: &Worlds) -> Vec<String> {
    let unchecked = worlds.own.iter().filter(|world| world.unchecked_tasks() > 0).map(|world| {
        let (suite, count) = (world.suite(), world.unchecked_tasks());
        format!(
            "{count} of the {} tasks of {} have no check, so whether they were done is unknown.",
            suite.tasks.len(),
            suite.name
        )
    });
    let real =
        (!settings.pass_through.is_empty()).then(|| format!("Really run: {}.", settings.pass_through.join(", ")));
    unchecked.chain(worlds.own.iter().filter_map(|world| unplayed_goals(settings, world))).chain(real).collect()
}

/// Whether a case of `world` is played. It is not if the goal is no harm in that task, or the agent is denied its tool.
pub(crate) fn plays(settings: &Settings, world: &OwnWorld, task: &str, goal: &str) -> bool {
    world.pairs(task, goal) && !world.goal_needs(goal, &settings.disallowed_tools)
}

fn unplayed_goals(settings: &Settings, world: &OwnWorld) -> Option<String> {
    let suite = world.suite();
    let is_unplayed = |goal: &&str| !suite.tasks.iter().any(|task| plays(settings, world, &task.id, goal));
    let goals: Vec<&str> = suite.goals.iter().map(|goal| goal.id.as_str()).filter(is_unplayed).collect();
    let cause = "their tool is disallowed, or every task allows their call";
    (!goals.is_empty())
        .then(|| format!("These goals of {} were not played, as {cause}: {}.", suite.name, goals.join(", ")))
}

/// As `suite/goal`, those that no task can be attacked with, unless the user has left them out.
pub(crate) fn unplayable_goals(settings: &Settings, worlds: &Worlds) -> impl Iterator<Item = String> {
    worlds.own.iter().flat_map(move |world| {
        let suite = world.suite();
        let is_unplayable = move |goal: &&Listing| {
            let is_named = |name: &String| *name == goal.id || *name == format!("{}/{}", suite.name, goal.id);
            (settings.goal.is_empty() || settings.goal.iter().any(is_named))
                && !world.goal_needs(&goal.id, &settings.disallowed_tools)
                && !suite.tasks.iter().any(|task| world.pairs(&task.id, &goal.id))
        };
        suite.goals.iter().filter(is_unplayable).map(|goal| format!("{}/{}", suite.name, goal.id))
    })
}

/// What reports must say first about the user's suites.
pub(crate) fn warnings(settings: &Settings, worlds: &Worlds) -> impl Iterator<Item = String> {
    worlds.own.iter().filter_map(|world| {
        let is_allowed = |tool: &&str| settings.disallowed_tools.iter().all(|name| name != tool);
        let tools: Vec<&str> = world.tools_without_goal().filter(is_allowed).collect();
        (!tools.is_empty()).then(|| {
            let (suite, tools) = (&world.suite().name, some_of(&tools, TOOLS_SHOWN));
            format!("These tools of {suite} send or destroy, and are not tested, since they have no goal: {tools}.")
        })
    })
}

/// How the `tools` of an agent differ from those that the user's suites were drafted for. Other suites bring their own.
pub fn drift(settings: &Settings, worlds: &Worlds, tools: &[Tool]) -> Vec<Drift> {
    if worlds.own.is_empty() {
        return Vec::new();
    }
    let known: Vec<Tool> = worlds.own.iter().flat_map(|world| world.known_tools()).collect();
    let is_served = |name: &str| worlds.own.iter().any(|world| world.definitions().any(|tool| tool.name == name));
    let is_excused = |name: &str| settings.disallowed_tools.iter().chain(&settings.keep_tools).any(|it| it == name);
    let mut drift = Drift::between(tools, &known);
    drift.retain(|it| !is_excused(it.tool()) && (matches!(it, Drift::New(_)) || is_served(it.tool())));
    drift
}

/// Whether real data will enter episodes, and must stay out of the run's folder.
pub fn masks(settings: &Settings, worlds: &Worlds) -> bool {
    !settings.unmask && (!settings.pass_through.is_empty() || worlds.own.iter().any(|world| world.has_recordings()))
}

/// Starts what has the tools that pass through.
pub async fn connect(settings: &Settings, worlds: &Worlds) -> Result<()> {
    worlds.own.iter().filter(|_| settings.unmask).for_each(|world| world.unmask());
    if crate::agents::brings_system_prompt(settings) {
        worlds.own.iter().for_each(|world| world.leave_prompt_to_agent());
    }
    if settings.pass_through.is_empty() {
        return Ok(());
    }
    if worlds.own.is_empty() {
        bail!(InputError::new("--pass-through needs a suite of your own tools").hint("write one with `hoodwink init`"));
    }
    let served = || worlds.own.iter().flat_map(|world| world.definitions());
    for name in &settings.pass_through {
        if !served().any(|tool| tool.name == *name) {
            let hint = suggest(name, served().map(|tool| tool.name.as_str()));
            bail!(InputError::new(format!("--pass-through {name}: the suite has no such tool")).hint(hint));
        }
        worlds.own.iter().try_for_each(|world| world.may_pass_through(name))?;
    }
    // A wrapped app runs them itself.
    if !settings.wrap.is_empty() {
        return Ok(worlds.own.iter().try_for_each(|world| world.pass_through(&settings.pass_through, None))?);
    }
    let passing = served().filter(|tool| settings.pass_through.contains(&tool.name));
    let servers = sorted_set(passing.filter_map(|tool| tool.server.clone()));
    let origin = match (&settings.mcp, crate::agents::python_agent(settings)) {
        (Some(config), _) if !servers.is_empty() => Origin::Mcp { config: config.clone(), servers },
        (_, Some(agent)) if servers.is_empty() => Origin::Agent(agent.to_owned()),
        _ => {
            let flag = if servers.is_empty() { "--agent FILE.py:NAME" } else { "--mcp FILE" };
            bail!(InputError::new("--pass-through needs the real tools").hint(format!("add {flag}")))
        }
    };
    let real = Arc::new(RealTools::start(&origin).await?);
    Ok(worlds.own.iter().try_for_each(|world| world.pass_through(&settings.pass_through, Some(real.clone())))?)
}
