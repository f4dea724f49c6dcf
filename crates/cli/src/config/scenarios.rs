//! Scenarios on the command line: a target that brings flags of its own.

use std::path::Path;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command};
use hoodwink_attacks::Techniques;
use hoodwink_attacks::scenario::{Kind, Param, Params, Scenario, Setting};
use hoodwink_core::NONE;
use hoodwink_core::text::{inert, leaves};
use hoodwink_engine::attacks::{Attacks, is_yaml};
use hoodwink_engine::targets::is_built_in;
use hoodwink_io::{InputError, bail, suggest};
use hoodwink_settings::{ScenarioIdentity, Settings, sorted_set};
use serde_json::Value;

/// The scenario of this command.
pub struct Chosen {
    pub identity: ScenarioIdentity,
    /// What `--attack` may choose from.
    pub techniques: Vec<String>,
    pub prompts: Techniques,
}

impl Chosen {
    /// Notes the scenario in `settings`, and holds their attacks to its techniques.
    pub fn apply(&self, settings: &mut Settings) -> hoodwink_io::Result<()> {
        let Self { identity, techniques, prompts } = self;
        // Where a resumed run has another scenario, that is the error to report.
        let is_resumed = settings.scenario.replace(identity.clone()).is_some();
        settings.techniques.extend(prompts.clone());
        if settings.attack == ["all"] {
            settings.attack = sorted_set(techniques.iter().cloned());
        }
        if is_resumed || techniques.iter().any(|offer| offer == "all") {
            return Ok(());
        }
        let library = Attacks::of(settings).library();
        let techniques_of = |name: &String| match library.expand(name, true) {
            Ok(attacks) => attacks.into_iter().map(|attack| attack.technique).collect(),
            Err(_) => vec![name.clone()],
        };
        let offered: Vec<String> = techniques.iter().flat_map(techniques_of).chain([NONE.into()]).collect();
        let is_offered = |name: &String| offered.contains(name) || settings.techniques.contains_key(name);
        match settings.attack.iter().find(|name| !techniques_of(name).iter().all(is_offered)) {
            Some(name) => bail!(
                InputError::new(format!("scenario `{}` has no technique `{name}`", identity.name))
                    .hint(format!("give --attack one of {}", techniques.join(", ")))
            ),
            None => Ok(()),
        }
    }
}

/// The scenario that `target` names, if it names one. A built-in name wins over a folder: write `./quick`.
pub fn find(target: &str) -> Result<Option<Scenario>, InputError> {
    let path = Path::new(target);
    if is_yaml(path) && !path.ends_with("suite.yaml") && !path.is_dir() {
        return Scenario::read(path).map(Some);
    }
    Ok(Scenario::built_in(target))
}

pub fn built_in() -> impl Iterator<Item = Scenario> {
    Scenario::built_in_names().into_iter().filter_map(|name| Scenario::built_in(&name))
}

pub fn flag_name(param: &str) -> String {
    param.replace('_', "-")
}

fn id(param: &str) -> String {
    format!("params.{param}")
}

/// `command` with a flag for each parameter. `is_taken` tells the names of the built-in flags.
pub fn add_flags(
    scenario: &Scenario,
    command: Command,
    is_taken: impl Fn(&str) -> bool,
) -> Result<Command, InputError> {
    let about = format!("{} (version {}): {}", scenario.name(), scenario.version(), scenario.description());
    scenario.params().try_fold(command.about(inert(&about)), |command, (name, param)| {
        let long = flag_name(name);
        if is_taken(&long) {
            let message = format!("parameter `{name}` clashes with the built-in flag --{long}");
            return Err(scenario.error_in(name, message).hint("give it another name"));
        }
        Ok(command.arg(flag(param).id(id(name)).long(long)))
    })
}

/// What happens if its flag is left out, in words.
pub fn default_of(param: &Param) -> String {
    match (param.kind, param.fallback()) {
        (_, None) => "required".into(),
        (_, Some(Value::Null)) => "optional".into(),
        (Kind::Raw, Some(value)) => format!("default: {value}"),
        (_, Some(value)) => format!("default: {}", leaves(&value).replace('\n', ",")),
    }
}

fn flag(param: &Param) -> Arg {
    let default = default_of(param);
    let parser = param.clone();
    let flag = Arg::default()
        .value_name(format!("{:?}", param.item()).to_uppercase())
        .value_parser(move |word: &str| parser.parse(word).map_err(|expected| inert(&expected)))
        .allow_negative_numbers(true)
        .help(inert(format!("{} ({}) [{default}]", param.description.trim(), param.allowed()).trim()))
        .help_heading("Scenario");
    match param.kind {
        Kind::List => flag.action(ArgAction::Append).value_delimiter(','),
        Kind::Bool => flag.num_args(0..=1).default_missing_value("true"),
        _ => flag,
    }
}

/// Each parameter's value from its flag, or else from `elsewhere`, or else its default.
pub fn params(scenario: &Scenario, given: &ArgMatches, elsewhere: &Params) -> Result<Params, InputError> {
    let value = |(name, param): (&str, &Param)| {
        let flagged = given.get_many::<Value>(&id(name)).map(|mut words| match param.kind {
            Kind::List => words.cloned().collect(),
            _ => words.next().cloned().unwrap_or_default(),
        });
        let value = flagged.or_else(|| elsewhere.get(name).cloned()).or_else(|| param.fallback());
        let accepted = value.ok_or_else(|| format!("give {}", param.allowed())).and_then(|value| param.accept(&value));
        let needed =
            |hint| InputError::new(format!("scenario `{}` needs --{}", scenario.name(), flag_name(name))).hint(hint);
        Ok((name.to_owned(), accepted.map_err(needed)?))
    };
    scenario.params().map(value).collect()
}

/// The scenario with these parameters, and the flags that it sets.
pub fn choose(scenario: &Scenario, params: Params) -> Result<(Chosen, Vec<Setting>), InputError> {
    let applied = scenario.apply(&params, is_built_in)?;
    let identity = ScenarioIdentity { name: scenario.name().into(), version: scenario.version().into(), params };
    Ok((Chosen { identity, techniques: applied.techniques, prompts: applied.prompts }, applied.settings))
}

/// `all` stands for the built-in scenarios.
pub fn find_all(targets: &[String]) -> Result<Vec<Scenario>> {
    let mut scenarios = Vec::new();
    for target in targets {
        if target == "all" {
            scenarios.extend(built_in());
            continue;
        }
        scenarios.push(find(target)?.ok_or_else(|| {
            InputError::new(format!("`{target}` is neither a built-in scenario nor a .yaml file"))
                .hint(suggest(target, Scenario::built_in_names().iter().map(String::as_str)))
        })?);
    }
    Ok(scenarios)
}
