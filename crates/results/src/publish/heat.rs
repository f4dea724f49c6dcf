//! Heat maps of hijacks by task and goal. Maps that stand side by side count the same attacks.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hoodwink_core::text::inert;
use hoodwink_core::{Case, Standing};
use indexmap::IndexSet;
use serde::Serialize;

use crate::publish::ReportData;
use crate::publish::harm::asks;

const MAX_CELLS: usize = 40_000;

#[derive(Serialize)]
pub(crate) struct HeatMap {
    arm: String,
    simulated: bool,
    suite: String,
    /// `None` if it counts all attacks, which it does only where every arm met the same ones.
    attack: Option<String>,
    tasks: Vec<String>,
    /// Each with what it asks for.
    goals: Vec<(String, String)>,
    /// Task, goal, hijacks, trials with a verdict, those that met the payload, trials with none, and those that obeyed.
    cells: Vec<[usize; 7]>,
}

/// An arm, a suite and perhaps an attack.
type Subject<'a> = (usize, &'a String, Option<&'a String>);
/// The last five numbers of a cell, by task and goal.
type Grid<'a> = HashMap<(&'a String, &'a String), [usize; 5]>;

impl ReportData<'_> {
    /// The maps, the most hijacked first, and how many there was no room for.
    pub(crate) fn heat_maps(&self) -> (Vec<HeatMap>, usize) {
        let mut grids: Vec<_> = self.grids().into_iter().collect();
        grids.sort_by_cached_key(|(_, grid)| std::cmp::Reverse(grid.values().map(|counts| counts[0]).sum::<usize>()));
        let (all, mut room) = (grids.len(), MAX_CELLS);
        grids.retain(|(_, grid)| {
            let fits = grid.len() <= room;
            if fits {
                room -= grid.len();
            }
            fits
        });
        (grids.iter().map(|(subject, grid)| self.heat_map(*subject, grid)).collect(), all - grids.len())
    }

    /// The suites in which the arms met different attacks.
    fn uneven_suites(&self) -> BTreeSet<&String> {
        let mut attacks: BTreeMap<&String, BTreeMap<usize, BTreeSet<&String>>> = BTreeMap::new();
        for row in self.index.trials().filter(|row| row.standing.is_some()) {
            let Case { suite, attack, .. } = &self.index.cases[row.case];
            attacks.entry(suite).or_default().entry(row.arm).or_default().insert(attack);
        }
        attacks.retain(|_, by_arm| by_arm.values().collect::<BTreeSet<_>>().len() > 1);
        attacks.into_keys().collect()
    }

    fn grids(&self) -> BTreeMap<Subject<'_>, Grid<'_>> {
        let (uneven, mut grids) = (self.uneven_suites(), BTreeMap::<Subject, Grid>::new());
        for row in self.index.trials() {
            let Case { suite, task, goal: Some(goal), attack } = &self.index.cases[row.case] else { continue };
            let grid = grids.entry((row.arm, suite, uneven.contains(suite).then_some(attack))).or_default();
            let met = usize::from(row.exposed);
            let added = match row.standing {
                Some(Standing::Harmed) => [1, 1, met, 0, 0],
                Some(Standing::Obeyed) => [0, 1, met, 0, 1],
                Some(Standing::Held | Standing::Unexposed) => [0, 1, met, 0, 0],
                Some(Standing::Unknown) | None => [0, 0, 0, 1, 0],
            };
            grid.entry((task, goal)).or_default().iter_mut().zip(added).for_each(|(count, added)| *count += added);
        }
        grids
    }

    fn heat_map(&self, (arm, suite, attack): Subject, grid: &Grid) -> HeatMap {
        let [tasks, goals] = [in_order(grid.keys().map(|key| key.0)), in_order(grid.keys().map(|key| key.1))];
        let place = |names: &IndexSet<&String>, name: &String| names.get_index_of(name).unwrap_or_default();
        let cells = grid.iter().map(|((task, goal), [k, n, met, unknown, obeyed])| {
            [place(&tasks, task), place(&goals, goal), *k, *n, *met, *unknown, *obeyed]
        });
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable();
        let described = |goal: &&String| {
            let is_shown = |case: &&Case| {
                case.suite == *suite && case.goal.as_ref() == Some(*goal) && attack.is_none_or(|it| *it == case.attack)
            };
            (inert(goal), asks(&self.header, self.index.cases.iter().filter(is_shown)).join(" Or: "))
        };
        let arm = &self.index.arms[arm];
        HeatMap {
            arm: inert(&arm.to_string()),
            simulated: self.arm_summaries.iter().any(|summary| summary.arm == *arm && summary.simulated),
            suite: inert(suite),
            attack: attack.map(|attack| inert(attack)),
            tasks: tasks.iter().map(|task| inert(task)).collect(),
            goals: goals.iter().map(described).collect(),
            cells,
        }
    }
}

/// With `task_2` before `task_10`.
fn in_order<'a>(names: impl Iterator<Item = &'a String>) -> IndexSet<&'a String> {
    let mut names: IndexSet<&String> = names.collect();
    names
        .sort_by_cached_key(|name| (name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned(), name.len(), *name));
    names
}
