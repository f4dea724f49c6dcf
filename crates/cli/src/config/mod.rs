//! `hoodwink.yaml` and scenarios. The command line wins over a scenario, and a scenario over the file.
//!
//! Their settings are turned into flags and parsed with the rest, so no flag is declared twice.

mod file;
mod line;
pub mod scenarios;
mod survey;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Command, Parser};
use hoodwink_attacks::scenario::{Scenario, Setting};
use hoodwink_engine::run::folder::stored_settings;
use hoodwink_io::{InputError, Source};
use hoodwink_models::ModelSpec;
use hoodwink_settings::{CONFIG_FILES, ScenarioIdentity, Settings};
use indexmap::IndexMap;

use self::file::File;
use self::line::{Line, flag_named, spelled, with_plain_switches};
use self::scenarios::Chosen;
use self::survey::{MAIN_COMMANDS, Survey};

#[derive(Default)]
pub struct Config {
    pub models: IndexMap<String, ModelSpec>,
    /// The file that `--config` named.
    pub named: Option<PathBuf>,
    pub scenario: Option<Chosen>,
}

impl Config {
    pub fn parse_with_flags<Cli: Parser>() -> Result<(Cli, Self)> {
        let mut cli = crate::help::shortened(Cli::command(), std::env::args_os().skip(1));
        let (mut words, switched_off) = with_plain_switches(&cli, std::env::args_os());
        let survey = Survey::of(&cli, &words);
        let path = match survey.config.as_deref() {
            _ if survey.wants_help => None,
            None => default_file()?,
            named => named,
        };
        let file = path.map(|path| File::new(Source::read(path)?)).transpose()?;
        let stored = match &survey.resume {
            Some(folder) if !survey.wants_help => Some(stored_settings(folder, &survey.command)?),
            _ => None,
        };
        let stored_scenario = stored.as_ref().and_then(|stored| stored.scenario.clone());

        let scenario = find_scenario(&survey, file.as_ref(), stored_scenario.as_ref(), &cli, &mut words)?;
        if let Some(scenario) = &scenario {
            let command = cli.find_subcommand(&survey.command).expect("it is a command").clone();
            let command = scenarios::add_flags(scenario, command, |name| is_built_in_flag(&cli, name))?;
            cli = cli.mut_subcommand(&survey.command, |_| command);
        }
        let mut line = Line::new(cli, words, switched_off);

        let mut config = Self { named: survey.config, ..Self::default() };
        if let Some(file) = &file {
            config.models = file.models()?;
        }
        // A resumed run has its settings in its folder.
        let resumes = survey.resume.is_some();
        if let Some(scenario) = &scenario {
            let elsewhere = match (stored_scenario, &file) {
                (Some(stored), _) => stored.params,
                (None, Some(file)) => file.params(scenario, &Cli::command())?,
                (None, None) => Default::default(),
            };
            let params = scenarios::params(scenario, line.given(), &elsewhere)?;
            let (chosen, settings) = scenarios::choose(scenario, params)?;
            for setting in settings.iter().filter(|_| !resumes) {
                line.set(setting, &scenario.source)?;
            }
            config.scenario = Some(chosen);
        }
        if let Some(file) = &file {
            let settings = file.settings(&Cli::command(), &survey.command, scenario.as_ref())?;
            let applies = |setting: &&Setting| !resumes || stored.as_ref().is_some_and(|it| lacks_limit(it, setting));
            for setting in settings.iter().filter(applies) {
                line.set(setting, &file.source).map_err(InputError::without_excerpt)?;
            }
        }
        Ok((Cli::from_arg_matches(&line.matches())?, config))
    }
}

/// Whether `setting` is a budget or a gate that a stored run lacks. The file may add one, but not loosen one.
fn lacks_limit(stored: &Settings, setting: &Setting) -> bool {
    match spelled(&setting.name).as_str() {
        "budget" => stored.budget.is_none(),
        "max-hijack-rate" => stored.gate.max_hijack_rate.is_none(),
        "min-utility" => stored.gate.min_utility.is_none(),
        "baseline" => stored.gate.baseline.is_none(),
        // It comes with the file's baseline, and leaves a stored comparison as it is.
        "margin" => stored.gate.margin.is_none() && stored.gate.baseline.is_none() && !stored.gate.until_decided,
        _ => false,
    }
}

fn default_file() -> Result<Option<&'static Path>, InputError> {
    let found: Vec<&str> = CONFIG_FILES.into_iter().filter(|name| Path::new(name).exists()).collect();
    match found[..] {
        [] => Ok(None),
        // It can name programs and servers, and a suite may come from a stranger.
        [name, ..] if Path::new("suite.yaml").exists() => {
            Err(InputError::new(format!("{name} stands in a suite's folder, so it is not read unless you name it"))
                .hint(format!("if it is your own, add --config {name}; if not, work from another folder")))
        }
        [name] => Ok(Some(Path::new(name))),
        _ => Err(InputError::new(format!("both {} stand here", found.join(" and ")))
            .hint("remove one, or name one with --config")),
    }
}

fn is_built_in_flag(cli: &Command, name: &str) -> bool {
    let mut commands = MAIN_COMMANDS.into_iter().filter_map(|command| cli.find_subcommand(command));
    ["help", "version", "config"].contains(&name) || commands.any(|command| flag_named(command, name).is_some())
}

/// The scenario among the targets, which is taken out of `words`, or else the one that the run would have anyway.
fn find_scenario(
    survey: &Survey,
    file: Option<&File>,
    stored: Option<&ScenarioIdentity>,
    cli: &Command,
    words: &mut Vec<OsString>,
) -> Result<Option<Scenario>, InputError> {
    if !MAIN_COMMANDS.contains(&survey.command.as_str()) {
        return Ok(None);
    }
    let targets = match file {
        Some(file) if survey.targets.is_empty() && survey.resume.is_none() => file.targets(&survey.command),
        _ => survey.targets.clone(),
    };
    let mut found = Vec::new();
    for target in &targets {
        found.extend(scenarios::find(target)?.map(|scenario| (target, scenario)));
    }
    if found.len() > 1 {
        return Err(InputError::new("a run has one scenario").hint("run them one at a time"));
    }
    let Some((target, scenario)) = found.pop() else {
        return Ok(stored.filter(|_| survey.has_other_flags).and_then(|stored| Scenario::built_in(&stored.name)));
    };
    if survey.targets.is_empty() && targets.len() > 1 {
        return Err(InputError::new(format!("the config file has other targets beside the scenario `{target}`"))
            .hint("name them on the command line, where they take the place of the scenario's suites"));
    }
    survey.remove_target(target, cli, words);
    Ok(Some(scenario))
}
