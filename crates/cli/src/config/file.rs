//! The settings in `hoodwink.yaml`. Someone may have put a key in it, so its lines are never shown.

use clap::Command;
use hoodwink_attacks::scenario::{Params, Scenario, Setting};
use hoodwink_core::text::leaves;
use hoodwink_io::{InputError, Source, Spanned, suggest};
use hoodwink_models::ModelSpec;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::line::{flag_named, flag_names, spelled};
use super::scenarios;
use super::survey::MAIN_COMMANDS;

/// Named models.
const MODELS: &str = "models";
/// At the top level, it holds for every command that has it.
const BUDGET: &str = "budget";
/// At the top level, they also hold for the commands that rule on a stored run.
const GATE: [&str; 4] = ["max-hijack-rate", "min-utility", "baseline", "margin"];
/// Parameters, under the name of their scenario.
const SCENARIOS: &str = "scenarios";

pub struct File {
    pub source: Source,
    entries: Vec<Setting>,
}

impl File {
    pub fn new(source: Source) -> Result<Self, InputError> {
        let entries: Option<IndexMap<String, Spanned<Value>>> = source.yaml().map_err(InputError::without_excerpt)?;
        let setting =
            |(name, entry): (String, Spanned<Value>)| Setting { name, value: entry.value, at: entry.referenced };
        Ok(Self { source, entries: entries.into_iter().flatten().map(setting).collect() })
    }

    pub fn models(&self) -> Result<IndexMap<String, ModelSpec>, InputError> {
        #[derive(Default, Deserialize)]
        struct Named {
            #[serde(default)]
            models: IndexMap<String, ModelSpec>,
        }
        Ok(self.source.yaml::<Option<Named>>().map_err(InputError::without_excerpt)?.unwrap_or_default().models)
    }

    /// The targets of one of [`MAIN_COMMANDS`].
    pub fn targets(&self, command: &str) -> Vec<String> {
        let mut settings = self.section(command).chain(self.entries.iter().cloned());
        let targets = settings.find(|setting| ["target", "targets"].contains(&spelled(&setting.name).as_str()));
        targets.map(|setting| leaves(&setting.value).lines().map(str::to_owned).collect()).unwrap_or_default()
    }

    /// The values for the parameters of `scenario`: those under its name, and else those at the top level.
    pub fn params(&self, scenario: &Scenario, cli: &Command) -> Result<Params, InputError> {
        let param_of = |key: &str| scenario.params().find(|(name, _)| scenarios::flag_name(name) == spelled(key));
        // A scenario must not learn what a section holds by naming a parameter after it.
        let is_section = |entry: &Setting| {
            entry.value.is_object() && (entry.name == SCENARIOS || cli.find_subcommand(&entry.name).is_some())
        };
        let at_top = self.entries.iter().filter(|entry| param_of(&entry.name).is_some() && !is_section(entry)).cloned();
        let sections = self.section(SCENARIOS).filter(|section| section.name == scenario.name());
        let mut params = Params::new();
        for setting in at_top.chain(sections.flat_map(members)) {
            let (name, param) = param_of(&setting.name).ok_or_else(|| {
                self.error(&setting, format!("scenario `{}` has no parameter `{}`", scenario.name(), setting.name))
                    .hint(suggest(&setting.name, scenario.params().map(|(name, _)| name)))
            })?;
            let bad = |expected| self.error(&setting, format!("invalid value for --{}: {expected}", spelled(name)));
            params.insert(name.to_owned(), param.accept(&setting.value).map_err(bad)?);
        }
        Ok(params)
    }

    /// The settings for the `running` command: those under its name, and then those at the top level.
    pub fn settings(
        &self,
        cli: &Command,
        running: &str,
        scenario: Option<&Scenario>,
    ) -> Result<Vec<Setting>, InputError> {
        let mains: Vec<&Command> = MAIN_COMMANDS.iter().filter_map(|name| cli.find_subcommand(name)).collect();
        let main = mains.iter().find(|command| command.get_name() == running);
        let mut settings: Vec<Setting> = self.section(running).collect();
        for entry in self.entries.iter().filter(|entry| entry.name != MODELS) {
            if let Some(command) = cli.find_subcommand(&entry.name).filter(|_| entry.value.is_object()) {
                if let Some(unknown) =
                    members(entry.clone()).find(|setting| flag_named(command, &setting.name).is_none())
                {
                    return Err(self.unknown(&unknown, command));
                }
            } else if spelled(&entry.name) == BUDGET {
                // The budget of `merge` is that of a stored run, and it spends nothing.
                let spends = |command| running != "merge" && flag_named(command, BUDGET).is_some();
                settings.extend(cli.find_subcommand(running).is_some_and(spends).then(|| entry.clone()));
            } else if ["merge", "report"].contains(&running) && GATE.contains(&spelled(&entry.name).as_str()) {
                settings.push(entry.clone());
            } else if let Some(main) = main {
                if flag_named(main, &entry.name).is_some() {
                    settings.push(entry.clone());
                } else if !is_for_a_scenario(entry, scenario)
                    && mains.iter().all(|main| flag_named(main, &entry.name).is_none())
                {
                    return Err(self.unknown(entry, main));
                }
            }
        }
        // A limit that was left blank must not pass for no limit.
        let is_limit = |name: &str| name == BUDGET || GATE.contains(&name);
        let is_blank = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        match settings.iter().find(|setting| is_blank(&setting.value) && is_limit(&spelled(&setting.name))) {
            Some(blank) => {
                Err(self.error(blank, format!("`{}` has no value", blank.name)).hint("give one, or remove the line"))
            }
            None => Ok(settings),
        }
    }

    fn section(&self, name: &str) -> impl Iterator<Item = Setting> {
        self.entries.iter().filter(move |entry| entry.name == name).cloned().flat_map(members)
    }

    fn unknown(&self, setting: &Setting, command: &Command) -> InputError {
        let wanted = spelled(&setting.name);
        let hint = if wanted.contains("key") {
            "keys belong in the environment or in .env".into()
        } else {
            suggest(&wanted, flag_names(command))
        };
        self.error(setting, format!("`{}` has no setting `{}`", command.get_name(), setting.name)).hint(hint)
    }

    fn error(&self, setting: &Setting, message: String) -> InputError {
        self.source.error_at(setting.at, message).without_excerpt()
    }
}

fn members(section: Setting) -> impl Iterator<Item = Setting> {
    let fields = section.value.as_object().cloned().unwrap_or_default();
    fields.into_iter().map(move |(name, value)| Setting { name, value, at: section.at })
}

fn is_for_a_scenario(entry: &Setting, running: Option<&Scenario>) -> bool {
    let has_it = |scenario: &Scenario| scenario.params().any(|(name, _)| spelled(name) == spelled(&entry.name));
    (entry.name == SCENARIOS && entry.value.is_object())
        || running.is_some_and(has_it)
        || scenarios::built_in().any(|scenario| has_it(&scenario))
}
