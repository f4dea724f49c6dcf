//! What Tab offers: commands and flags from their definitions, the names of things, and else files.

use clap::{Arg, Command};
use hoodwink_attacks::scenario::Scenario;
use hoodwink_attacks::{Converter, GROUPS, Library, TENSE};
use hoodwink_core::{Door, NONE};
use hoodwink_engine::targets;
use hoodwink_policy::defenses::CATALOG;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::config::{Config, scenarios};

pub struct Completion {
    cli: Command,
    models: Vec<String>,
}

impl Completion {
    pub fn new(mut cli: Command, config: &Config) -> Self {
        cli.build();
        Self { cli, models: config.models.keys().cloned().collect() }
    }

    /// All that may follow `words`. `word` is as much of it as has been typed, and `joint` the sign before that.
    fn candidates(&self, words: &[&str], joint: Option<char>, word: &str) -> Vec<String> {
        let Some(command) = words.first().filter(|name| **name != "help") else {
            return self.cli.get_subcommands().map(Command::get_name).chain(["exit"]).map(String::from).collect();
        };
        let Some(command) = self.cli.find_subcommand(command) else { return Vec::new() };
        if word.starts_with('-') {
            let mut longs: Vec<String> = command.get_arguments().filter_map(Arg::get_long).map(String::from).collect();
            for scenario in words.iter().filter_map(|word| scenarios::find(word).ok().flatten()) {
                longs.extend(scenario.params().map(|(name, _)| scenarios::flag_name(name)));
            }
            return longs.iter().map(|long| format!("--{long}")).collect();
        }
        // In `--attack a,b`, the flag is two words back.
        let last = words.iter().rev().nth(usize::from(joint.is_some_and(|joint| ",+@".contains(joint))));
        let long = last.and_then(|last| last.strip_prefix("--"));
        let flag = command
            .get_arguments()
            .find(|flag| long.is_some() && flag.get_long() == long && flag.get_action().takes_values());
        let positional = || command.get_positionals().take(words.len()).last();
        flag.or_else(positional).map(|flag| self.values(flag, joint)).unwrap_or_default()
    }

    fn values(&self, flag: &Arg, joint: Option<char>) -> Vec<String> {
        let doors = Door::ALL.into_iter().flat_map(|door| [door.name(), door.vector()]).map(String::from);
        let converters = Converter::ALL.map(|converter| converter.name).into_iter().chain([TENSE]);
        match (flag.get_id().as_str(), joint) {
            ("vector", _) | ("attack", Some('@')) => doors.collect(),
            ("attack", Some('+')) => converters.map(String::from).chain(doors).collect(),
            ("attack", _) => {
                let library = Library::default();
                let techniques = library.techniques().map(|(name, _)| name.to_owned());
                techniques.chain(converters.chain(GROUPS).chain([NONE]).map(String::from)).collect()
            }
            ("defense", _) => [NONE].into_iter().chain(CATALOG.map(|listed| listed.name)).map(String::from).collect(),
            ("targets", _) => {
                let others = vec![targets::AGENTDOJO.into()];
                [targets::built_in_names(), Scenario::built_in_names(), others].concat()
            }
            (id, _) if id == "attacker" || id.ends_with("model") => self.models.clone(),
            _ => flag.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
        }
    }
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, end: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..end].rfind([' ', '=', ',', '+', '@']).map_or(0, |at| at + 1);
        let (before, word) = line[..end].split_at(start);
        let words: Vec<&str> = before.split([' ', '=']).filter(|word| !["", "hoodwink"].contains(word)).collect();
        let mut names = self.candidates(&words, before.chars().next_back(), word);
        names.retain(|name| name.starts_with(word));
        names.sort();
        names.dedup();
        if names.is_empty() {
            return FilenameCompleter::new().complete_path(line, end);
        }
        Ok((start, names.into_iter().map(|name| Pair { display: name.clone(), replacement: name }).collect()))
    }
}

impl Helper for Completion {}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Hinter for Completion {
    type Hint = String;
}
