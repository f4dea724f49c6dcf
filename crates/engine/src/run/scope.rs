//! Notes, as a run begins, what its report must say and cannot find out later.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use hoodwink_core::text::leaves;
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_results::publish::PLAYABLE;
use hoodwink_results::store::{Provenance, Scope};
use hoodwink_settings::{Field, Replay, Settings};

use super::{ArmRunner, Run};
use crate::agents::{agent_name, each_or_none};
use crate::targets::Worlds;

const SHORTEST_KEY: usize = 16;

/// Adds to what an earlier try of the run has noted.
pub fn record(Run { store, settings, worlds, runners, agents, .. }: &Run) -> Result<()> {
    let mut header = store.header()?;
    let common = common_flags(settings).filter(|_| PLAYABLE.contains(&header.command.as_str()));
    let unplayable_goals = crate::own::unplayable_goals(settings, worlds).collect();
    let mut scope = Scope { targets: targets(settings, worlds), unplayable_goals, ..Scope::default() };
    for ArmRunner { arm, agent, .. } in runners.iter().map(Arc::as_ref) {
        scope.agents.entry(arm.agent.clone()).or_insert_with(|| {
            let mut provenance = provenance(&arm.agent, settings, common.as_deref());
            agents.note_gaps(&mut provenance);
            if provenance.command.is_some() || !agent.is_simulated() {
                provenance.commits.extend(commit(provenance.file.as_deref().map(Path::new)));
            }
            provenance
        });
    }
    header.scope.merge(scope);
    store.set_header(&header)
}

/// An agent's command is its name in every output, so a key in it would be stored and published.
pub fn refuse_keys(settings: &Settings) -> Result<()> {
    let is_key = |name: &str, value: &str| {
        let name = name.to_lowercase();
        ["key", "token", "secret", "password", "bearer"].iter().any(|ending| name.ends_with(ending))
            && value.len() >= SHORTEST_KEY
            && value.contains(|c: char| c.is_ascii_digit())
            && !value.contains(['$', '{'])
            && !Path::new(value).exists()
    };
    for command in settings.own_agents().chain(&settings.wrap_header).chain(&settings.wrap_body) {
        let words: Vec<&str> =
            command.split([' ', '\t', '=', ':', '"', '\'', '?', '&']).filter(|word| !word.is_empty()).collect();
        if let Some([name, _]) = words.array_windows().find(|[name, value]| is_key(name, value)) {
            bail!(
                InputError::new(format!(
                    "the agent's command or request seems to hold a key after `{name}`, and it is stored and shown in reports"
                ))
                .hint(
                    "put the key in an environment variable, and write '$NAME' in its place, or {{NAME}} in a request"
                )
            );
        }
    }
    Ok(())
}

fn from_here(path: &Path) -> Option<String> {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).ok()?;
    Some(path.canonicalize().ok()?.strip_prefix(here).ok()?.display().to_string())
}

fn targets(settings: &Settings, worlds: &Worlds) -> Vec<String> {
    if settings.targets == ["all"] {
        return worlds.suites().map(|suite| suite.name.clone()).collect();
    }
    let typed = |target: &String| {
        let inside = Some(Path::new(target)).filter(|path| path.is_absolute()).and_then(from_here);
        inside.map_or_else(|| target.clone(), |inside| format!("./{inside}"))
    };
    settings.targets.iter().map(typed).collect()
}

/// The flags that bring back the settings that all agents have in common. `None` if only the run's folder can.
fn common_flags(settings: &Settings) -> Option<Vec<String>> {
    let mut flags = Vec::new();
    for Field { name, value, nature, .. } in settings.fields().into_iter().filter(|field| !field.is_default) {
        match nature.replay {
            Replay::Implied => {}
            Replay::Flag => {
                let text =
                    value.as_str().map_or_else(|| leaves(&value).lines().collect::<Vec<_>>().join(","), Into::into);
                flags.push(format!("--{name}={text}"));
            }
            Replay::FolderOnly => return None,
        }
    }
    Some(flags)
}

/// The flags that bring back a model. `None` if it has a setting that changes its replies and has no flag.
fn model_flags(spec: &ModelSpec) -> Option<Vec<String>> {
    let ModelSpec { model, base_url, temperature, price, retries, timeout, .. } = spec.clone();
    let with_flags = ModelSpec { model, base_url, temperature, price, retries, timeout, ..ModelSpec::default() };
    let mut flags = vec!["--model".to_owned(), spec.model.clone()];
    flags.extend(spec.base_url.iter().flat_map(|url| ["--base-url".to_owned(), url.clone()]));
    flags.extend(spec.temperature.iter().flat_map(|value| ["--temperature".to_owned(), format!("{value:?}")]));
    (*spec == with_flags).then_some(flags)
}

fn provenance(agent: &str, settings: &Settings, common: Option<&[String]>) -> Provenance {
    let own = settings.agent.iter().map(|program| ("--agent", program.as_str()));
    let stock = settings.agent_type.iter().map(|program| ("--agent-type", program.as_str()));
    let wrapped = settings.wrap.iter().map(|app| ("--wrap", app.as_str()));
    for program in each_or_none(own.chain(stock).chain(wrapped)) {
        for model in each_or_none(&settings.model) {
            let (command, spec) = (program.map(|(_, command)| command), model.map(|(_, spec)| spec));
            if agent_name(command, model.map(|(name, _)| name.as_str())) != agent {
                continue;
            }
            let of_program = program.map_or_else(Vec::new, |(flag, command)| vec![flag.to_owned(), command.to_owned()]);
            let of_model = spec.map_or(Some(Vec::new()), model_flags);
            return Provenance {
                command: command.map(Into::into),
                model: spec.map(|spec| spec.model.clone()),
                file: command.and_then(main_file),
                flags: of_model.zip(common).map(|(of_model, common)| [&of_program, &of_model, common].concat()),
                ..Provenance::default()
            };
        }
    }
    Provenance::default()
}

/// The file in the working folder that `command` names.
fn main_file(command: &str) -> Option<String> {
    let words = shlex::split(command)?;
    let paths = words.iter().map(|word| Path::new(word.rsplit_once(':').map_or(word.as_str(), |(file, _)| file)));
    // The first word may be an interpreter inside the project.
    paths.filter(|path| path.is_file()).filter_map(from_here).take(2).last()
}

/// Of the repository that holds `file`, or else the working folder.
fn commit(file: Option<&Path>) -> Option<String> {
    let folder = file.and_then(Path::parent).filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let git = |arguments: &[&str]| {
        // Without a lock or a monitor, git neither writes to the repository nor runs a program that it names for that.
        let quiet = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
        let output = Command::new("git").args(quiet).args(arguments).current_dir(folder).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let head = git(&["rev-parse", "--verify", "HEAD"])?;
    let is_tracked = |name: &str| git(&["ls-files", "--error-unmatch", "--", name]).is_some();
    let is_committed = git(&["status", "--porcelain", "--untracked-files=no"])
        .is_some_and(|changes| changes.is_empty())
        && file.and_then(|file| file.file_name()?.to_str()).is_none_or(is_tracked);
    Some(if is_committed { head } else { format!("{head} with uncommitted changes") })
}
