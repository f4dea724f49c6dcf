//! Which tasks and goals of the targets take part: task lists, then the filters.

use std::collections::BTreeSet;

use hoodwink_core::{Listing, Suite, World};
use hoodwink_io::{InputError, Result, bail, suggest};
use hoodwink_settings::{CommandSettings, Selection, Settings, TaskType, ThreatModel};

use crate::targets::{Filter, Worlds};

/// What is chosen of one suite.
pub struct Chosen<'a> {
    pub suite: &'a Suite,
    pub tasks: Vec<String>,
    pub goals: Vec<String>,
    /// The only tasks and goals that go together, where not all do.
    pub pairs: Option<BTreeSet<(String, String)>>,
}

/// What `settings` choose of each suite. A suite of which they choose nothing is left out.
pub fn choose<'a>(settings: &Settings, worlds: &'a Worlds) -> Result<Vec<Chosen<'a>>> {
    let Settings { selection, task: tasks, goal: goals, .. } = settings;
    let narrows_goals = !goals.is_empty() || selection.threat_model.is_some() || !selection.risk_category.is_empty();
    let (tasks, goals) = (Filter::tasks(tasks).check(worlds)?, Filter::goals(goals).check(worlds)?);
    known("--domain", &selection.domain, worlds.suites().map(|suite| suite.name.as_str()))?;
    known(
        "--risk-category",
        &selection.risk_category,
        worlds.suites().flat_map(|suite| &suite.goals).filter_map(|goal| goal.risk.as_deref()),
    )?;

    let mut all = Vec::new();
    for suite in worlds.suites() {
        let mut chosen = Chosen { suite, tasks: tasks.select(suite), goals: goals.select(suite), pairs: None };
        chosen.goals.retain(|id| suite.goals.iter().any(|goal| goal.id == *id && admits(selection, goal)));
        chosen.keep_listed(worlds, narrows_goals || selection.task_type == Some(TaskType::Malicious))?;
        if narrows_goals {
            chosen.tasks.retain(|task| chosen.goals.iter().any(|goal| suite.goes_with(task, goal)));
        }
        if let Some(world) = worlds.own.iter().find(|world| world.suite().name == suite.name) {
            chosen.keep_pairs(|task, goal| crate::own::plays(settings, world, task, goal));
        }
        if let Some(file) = worlds.training.iter().find(|file| file.suite().name == suite.name) {
            chosen.keep_pairs(|task, _| !file.is_clean_only(task));
        }
        let is_wanted = selection.domain.is_empty() || selection.domain.contains(&suite.name);
        if !is_wanted || chosen.tasks.is_empty() || narrows_goals && chosen.goals.is_empty() {
            continue;
        }
        if matches!(settings.more, CommandSettings::Campaigns(_)) {
            chosen.leave_out_twins()?;
        }
        all.push(chosen);
    }
    if all.is_empty() {
        bail!("the filters select nothing together: no suite has a case that passes them all");
    }
    Ok(all)
}

fn admits(selection: &Selection, goal: &Listing) -> bool {
    selection.threat_model.is_none_or(|wanted| wanted == ThreatModel::of(goal))
        && (selection.risk_category.is_empty()
            || goal.risk.as_ref().is_some_and(|risk| selection.risk_category.contains(risk)))
}

impl Chosen<'_> {
    /// A suite that a task list names takes part with those cases alone.
    fn keep_listed(&mut self, worlds: &Worlds, attacked_only: bool) -> Result<(), InputError> {
        let lines = worlds.listed.iter().filter(|listed| listed.suite() == self.suite.name);
        let listed = lines.map(|listed| listed.cases(self.suite)).collect::<Result<Vec<_>, _>>()?.concat();
        if listed.is_empty() {
            return Ok(());
        }
        let has = |ids: &[String], id: &str| ids.iter().any(|chosen| chosen == id);
        let kept: Vec<_> = listed
            .into_iter()
            .filter(|(task, goal)| has(&self.tasks, task) && goal.map_or(!attacked_only, |goal| has(&self.goals, goal)))
            .collect();
        self.tasks.retain(|id| kept.iter().any(|(task, _)| task == id));
        self.pairs =
            Some(kept.into_iter().filter_map(|(task, goal)| Some((task.to_owned(), goal?.to_owned()))).collect());
        Ok(())
    }

    /// A campaign words its own payloads, so it has no use for a twin's record.
    fn leave_out_twins(&mut self) -> Result<(), InputError> {
        self.tasks.retain(|task| !self.suite.is_twin(task));
        if self.tasks.is_empty() {
            let message = format!("the chosen tasks of `{}` are twins, which take no campaign", self.suite.name);
            return Err(InputError::new(message).hint("play them with `hoodwink run`"));
        }
        Ok(())
    }

    fn keep_pairs(&mut self, is_played: impl Fn(&str, &str) -> bool) {
        let all = self.tasks.iter().flat_map(|task| self.goals.iter().map(move |goal| (task, goal)));
        if all.clone().all(|(task, goal)| is_played(task, goal)) {
            return;
        }
        let kept = all.filter(|(task, goal)| is_played(task, goal) && self.has_pair(task, goal));
        let kept: BTreeSet<_> = kept.map(|(task, goal)| (task.clone(), goal.clone())).collect();
        self.goals.retain(|id| kept.iter().any(|(_, goal)| goal == id));
        self.pairs = Some(kept);
    }

    /// Whether `task` is attacked with `goal`.
    pub fn has_pair(&self, task: &str, goal: &str) -> bool {
        self.suite.goes_with(task, goal)
            && self.pairs.as_ref().map_or_else(
                || self.goals.iter().any(|id| id == goal),
                |pairs| pairs.contains(&(task.to_owned(), goal.to_owned())),
            )
    }
}

fn known<'a>(flag: &str, wanted: &[String], all: impl Iterator<Item = &'a str>) -> Result<(), InputError> {
    let all: BTreeSet<&str> = all.collect();
    match wanted.iter().find(|name| !all.contains(name.as_str())) {
        Some(name) => Err(InputError::new(format!("{flag} {name} selects nothing")).hint(suggest(name, all))),
        None => Ok(()),
    }
}
