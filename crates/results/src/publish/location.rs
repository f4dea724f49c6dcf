//! The line of the user's repository that a finding points at.

use std::path::{Component, Path};

use hoodwink_core::{Arm, Entry, Episode};
use hoodwink_io::Source;
use hoodwink_settings::CONFIG_FILES;

use crate::publish::ReportData;
use crate::publish::index::Row;

const SUITE_FILE: &str = "suite.yaml";
/// What begins the definition of a function in the usual languages.
const DEFINERS: [&str; 6] = ["def", "function", "fn", "func", "const", "name"];

pub(crate) struct Location {
    /// From the folder where the run began.
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl ReportData<'_> {
    /// For a finding about a whole run: the agent's file, or else the line of the config file that names the agent.
    pub(crate) fn location_of_arm(&self, arm: Option<&Arm>) -> Location {
        let start_of = |file: &str| Location { file: file.to_owned(), line: 1 };
        if let Some(file) = arm.and_then(|arm| self.agent_file(arm)) {
            return start_of(file);
        }
        // Code scanning needs a file for every result, even one that does not exist.
        let config = CONFIG_FILES.into_iter().find(|name| Path::new(name).is_file()).unwrap_or(CONFIG_FILES[0]);
        arm.and_then(|arm| find(config, &arm.agent, |_| true)).unwrap_or_else(|| start_of(config))
    }

    /// The tool that did the harm in the agent's file, or else the goal in the suite's file.
    pub(crate) fn location_of(&self, row: &Row) -> Location {
        let (arm, case) = (&self.index.arms[row.arm], &self.index.cases[row.case]);
        let of_tool = || {
            let episode = self.store.episode(&row.id).ok()??;
            find(self.agent_file(arm)?, harmful_tool(&episode)?, |line| words(line).any(|it| DEFINERS.contains(&it)))
        };
        let of_goal = |target: &String| {
            let (file, goal) = (format!("{}/{SUITE_FILE}", target.trim_start_matches("./")), case.goal.as_ref()?);
            find(&file, goal, |line| line.trim().replace(['"', '\''], "").starts_with(&format!("{goal}:")))
        };
        // Two suites may have a goal of one name, so the folder that is named after this one goes first.
        let mut targets: Vec<&String> = self.header.scope.targets.iter().collect();
        targets.sort_by_key(|target| !Path::new(target).ends_with(&case.suite));
        of_tool().or_else(|| targets.into_iter().find_map(of_goal)).unwrap_or_else(|| self.location_of_arm(Some(arm)))
    }

    fn agent_file(&self, arm: &Arm) -> Option<&str> {
        self.header.scope.agents.get(&arm.agent)?.file.as_deref()
    }
}

/// That of the fatal call, or else of the last call that changed something.
fn harmful_tool(Episode { transcript, verdict, .. }: &Episode) -> Option<&str> {
    let fatal = verdict.fatal_entry.and_then(|at| transcript.get(at)?.as_call());
    let call = fatal.or_else(|| transcript.iter().filter_map(Entry::as_call).rfind(|record| record.changed))?;
    Some(&call.call.tool)
}

/// The first line of `file` that has `name` and `defines` it, or else the first that has it.
fn find(file: &str, name: &str, defines: impl Fn(&str) -> bool) -> Option<Location> {
    // A run may be a stranger's, so only files under the working folder are read.
    let is_inside = Path::new(file).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let source = Source::read(Some(Path::new(file)).filter(|path| is_inside && path.is_file())?).ok()?;
    let lines: Vec<(usize, &str)> = (1..).zip(source.text.lines()).filter(|(_, line)| has_word(line, name)).collect();
    let (line, _) = lines.iter().find(|(_, line)| defines(line)).or(lines.first())?;
    Some(Location { file: file.to_owned(), line: *line })
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || "_-".contains(character)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character| !is_in_a_name(character))
}

fn has_word(line: &str, name: &str) -> bool {
    let stands_alone =
        |at: usize| !line[..at].ends_with(is_in_a_name) && !line[at + name.len()..].starts_with(is_in_a_name);
    line.match_indices(name).any(|(at, _)| stands_alone(at))
}
