//! `hoodwink.yaml`: named models, and any flag. Flags on the command line win.
//!
//! Its settings are turned into flags and parsed with the rest, so no flag is declared twice.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, Command, Parser};
use hoodwink_input::{Mistake, Source, Spanned, suggest};
use hoodwink_models::ModelSpec;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

const DEFAULT_FILE: &str = "hoodwink.yaml";
/// The command whose flags may stand at the top level. Any command's may stand under its name.
const MAIN_COMMAND: &str = "run";

#[derive(Default, Deserialize)]
pub struct Config {
    #[serde(default)]
    pub models: IndexMap<String, ModelSpec>,
}

impl Config {
    pub fn parse_with_flags<Cli: Parser>() -> Result<(Cli, Self), Mistake> {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let matches = Cli::command().get_matches_from(&words);
        let named = matches.get_one::<PathBuf>("config").map(PathBuf::as_path);
        let Some(file) = named.or(Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists())) else {
            return Ok((Cli::parse_from(words), Self::default()));
        };
        let source = Source::read(file)?;
        // Someone may have put a key in the file, so its lines are never shown.
        let config = add_flags(&source, Cli::command(), &matches, &mut words).map_err(Mistake::without_excerpt)?;
        Ok((Cli::parse_from(words), config))
    }
}

fn add_flags(
    source: &Source,
    mut cli: Command,
    matches: &ArgMatches,
    words: &mut Vec<OsString>,
) -> Result<Config, Mistake> {
    let Some(entries) = source.yaml::<Option<IndexMap<String, Spanned<Value>>>>()? else {
        return Ok(Config::default());
    };
    let (running, given) = matches.subcommand().expect("a command is required");
    // A resumed run has its settings in its folder.
    let resumes = given.try_get_one::<PathBuf>("resume").is_ok_and(|folder| folder.is_some());
    cli.build();

    for (key, entry) in entries.iter().filter(|(key, _)| *key != "models") {
        let mistake = |message: String| source.mistake_at(entry.referenced, message);
        let (command, settings) = match (cli.find_subcommand(key), &entry.value) {
            (Some(command), Value::Object(settings)) => (command, settings.iter().collect()),
            _ => (cli.find_subcommand(MAIN_COMMAND).expect("it is a command"), vec![(key, &entry.value)]),
        };
        for (name, value) in settings {
            let wanted = name.to_lowercase().replace('_', "-");
            let is_named = |flag: &&clap::Arg| [wanted.as_str(), wanted.trim_end_matches('s')].contains(&name_of(flag));
            let flags = || command.get_arguments().filter(|flag| !matches!(name_of(flag), "help" | "config"));
            let flag = flags().find(is_named).ok_or_else(|| {
                let hint = if wanted.contains("key") {
                    "keys belong in the environment or in .env".into()
                } else {
                    suggest(&wanted, flags().map(name_of))
                };
                mistake(format!("`{}` has no setting `{name}`", command.get_name())).hint(hint)
            })?;
            if command.get_name() != running
                || resumes
                || given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
            {
                continue;
            }
            words.extend(
                words_for(flag, value)
                    .ok_or_else(|| mistake(format!("`{name}` cannot be written this way")).hint(hint_for(flag)))?,
            );
            if let Err(error) = cli.clone().try_get_matches_from(&*words) {
                let complaint = error.to_string();
                return Err(mistake(complaint.lines().next().unwrap_or_default().trim_start_matches("error: ").into()));
            }
        }
    }
    source.yaml()
}

fn name_of(flag: &clap::Arg) -> &str {
    flag.get_long().unwrap_or(flag.get_id().as_str().trim_end_matches('s'))
}

fn is_switch(flag: &clap::Arg) -> bool {
    matches!(flag.get_action(), ArgAction::SetTrue)
}

fn hint_for(flag: &clap::Arg) -> &'static str {
    if is_switch(flag) { "write true or false" } else { "write a value, or a list of values" }
}

fn words_for(flag: &clap::Arg, value: &Value) -> Option<Vec<OsString>> {
    if is_switch(flag) {
        return Some(if value.as_bool()? { vec![format!("--{}", name_of(flag)).into()] } else { Vec::new() });
    }
    let word = |item: &Value| {
        let text = match item {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => return None,
        };
        Some(flag.get_long().map_or_else(|| text.clone(), |long| format!("--{long}={text}")).into())
    };
    match value {
        Value::Null => Some(Vec::new()),
        Value::Array(items) => items.iter().map(word).collect(),
        single => Some(vec![word(single)?]),
    }
}
