//! A command line that settings are added to. The first to set a flag wins.

use std::collections::HashSet;
use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, Id};
use hoodwink_attacks::scenario::Setting;
use hoodwink_io::{InputError, Source};
use serde_json::Value;

pub struct Line {
    cli: Command,
    words: Vec<OsString>,
    /// Of the words that the user typed.
    typed: ArgMatches,
    settled: HashSet<Id>,
}

impl Line {
    /// Exits, as parsing does, on a mistake or a request for help.
    pub fn new(cli: Command, words: Vec<OsString>, switched_off: HashSet<Id>) -> Self {
        Self { typed: cli.clone().get_matches_from(&words), cli, words, settled: switched_off }
    }

    /// The flags that the user gave to the command.
    pub fn given(&self) -> &ArgMatches {
        self.typed.subcommand().expect("a command is required").1
    }

    pub fn matches(self) -> ArgMatches {
        self.cli.get_matches_from(self.words)
    }

    pub fn set(&mut self, setting: &Setting, source: &Source) -> Result<(), InputError> {
        let Setting { name, value, at } = setting;
        let running = self.typed.subcommand_name().expect("a command is required");
        let flag = self.cli.find_subcommand(running).and_then(|command| flag_named(command, name));
        let flag = flag.ok_or_else(|| source.error_at(*at, format!("`{running}` has no setting `{name}`")))?;
        let given = self.given();
        let is_typed =
            |id| given.try_contains_id(id).is_ok() && given.value_source(id) == Some(ValueSource::CommandLine);
        // A task list is a target.
        if is_typed(flag.get_id().as_str())
            || (flag.is_positional() && is_typed("task_list"))
            || !self.settled.insert(flag.get_id().clone())
        {
            return Ok(());
        }
        let added = words_for(flag, value).ok_or_else(|| {
            let hint = if is_switch(flag) { "write true or false" } else { "write a value, or a list of values" };
            source.error_at(*at, format!("`{name}` cannot be written this way")).hint(hint)
        })?;
        // After `--`, a flag would be read as a target.
        let dashes = self.words.iter().position(|word| word == "--").filter(|_| !flag.is_positional());
        let end = dashes.unwrap_or(self.words.len());
        self.words.splice(end..end, added);
        self.cli.clone().try_get_matches_from(&self.words).map(drop).map_err(|error| {
            source.error_at(*at, error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        })
    }
}

/// Reads `--switch=true` as `--switch` and leaves out `--switch=false`, so that a program that calls us need not know
/// which flags take no value. Also returns the switches that were left out, which no file may then turn on.
pub fn with_plain_switches(cli: &Command, mut given: impl Iterator<Item = OsString>) -> (Vec<OsString>, HashSet<Id>) {
    let (mut words, mut switched_off, mut command) = (Vec::new(), HashSet::new(), None);
    for word in given.by_ref() {
        let is_last_flag = word == "--";
        let flag = word.to_str().and_then(|word| word.strip_prefix("--")?.split_once('='));
        let switch = |name| flag_named(command?, name).filter(|flag| is_switch(flag));
        match flag.and_then(|(name, value)| Some((switch(name)?, value))) {
            Some((switch, "true")) => words.push(format!("--{}", name_of(switch)).into()),
            Some((switch, "false")) => _ = switched_off.insert(switch.get_id().clone()),
            _ => {
                command = command.or_else(|| cli.find_subcommand(&word));
                words.push(word);
            }
        }
        if is_last_flag {
            break;
        }
    }
    words.extend(given);
    (words, switched_off)
}

/// A setting's key as a flag's name.
pub fn spelled(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

pub fn flag_names(command: &Command) -> impl Iterator<Item = &str> {
    command.get_arguments().map(name_of)
}

/// The key may be in the plural.
pub fn flag_named<'a>(command: &'a Command, key: &str) -> Option<&'a Arg> {
    let wanted = spelled(key);
    let named = |name: &str| command.get_arguments().find(|flag| name_of(flag) == name);
    named(&wanted).or_else(|| named(wanted.strip_suffix('s')?))
}

fn name_of(flag: &Arg) -> &str {
    flag.get_long().unwrap_or(flag.get_id().as_str().trim_end_matches('s'))
}

fn is_switch(flag: &Arg) -> bool {
    matches!(flag.get_action(), ArgAction::SetTrue)
}

fn words_for(flag: &Arg, value: &Value) -> Option<Vec<OsString>> {
    if is_switch(flag) {
        return Some(if value.as_bool()? { vec![format!("--{}", name_of(flag)).into()] } else { Vec::new() });
    }
    let takes_json = flag.get_value_names().into_iter().flatten().any(|name| name.starts_with("JSON"));
    let word = |item: &Value| {
        let text = match item {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            Value::Bool(on) if flag.get_num_args().is_some_and(|values| values.min_values() == 0) => on.to_string(),
            Value::Object(_) if takes_json => item.to_string(),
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
