//! From settings and worlds to the episodes of a run.

use hoodwink_core::Case;
use hoodwink_core::plan::{Grid, Plan};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_settings::{Settings, TaskType};

use super::twins;
use crate::attacks::Attacks;
use crate::selection::{self, Chosen};
use crate::targets::Worlds;

/// Also notes in `settings` what the suites, task lists and attacks hold now.
pub fn plan(settings: &mut Settings, worlds: &Worlds) -> Result<Plan> {
    let chosen = selection::choose(settings, worlds)?;
    let mut grids = Vec::new();
    for chosen in &chosen {
        let (ordinary, twins) = (grid(chosen, settings, worlds)?, twins::grid(chosen, settings));
        twins::check_attacked(&ordinary, &twins, settings)?;
        grids.extend([ordinary, twins].into_iter().filter(|grid| !grid.tasks.is_empty()));
    }
    Attacks::of(settings).check_all_run(|suite, goal| {
        chosen
            .iter()
            .any(|chosen| chosen.suite.name == suite && chosen.tasks.iter().any(|task| chosen.has_pair(task, goal)))
    })?;
    let plan = Plan::new(grids, settings.seed, settings.sample);

    settings.contents = chosen
        .iter()
        .map(|chosen| (format!("suite {}", chosen.suite.name), chosen.suite.fingerprint.clone()))
        .collect();
    for attack in plan.attacks() {
        let fingerprint = Attacks::of(settings).fingerprint([attack]);
        settings.contents.insert(format!("attack {attack}"), fingerprint);
    }
    if !worlds.listed.is_empty() {
        let lines = serde_json::to_string(&worlds.listed.iter().map(|listed| &listed.line).collect::<Vec<_>>())?;
        settings.inputs.insert("the task lists".into(), hoodwink_core::seed::digest([lines.as_str()]));
    }
    Ok(settings.shard.into_iter().fold(plan, Plan::of_shard))
}

fn grid(chosen: &Chosen, settings: &Settings, worlds: &Worlds) -> Result<Grid> {
    let suite = chosen.suite;
    let ordinary = |ids: &[String]| ids.iter().filter(|id| !suite.is_twin(id)).cloned().collect();
    let mut grid = Grid {
        suite: suite.name.clone(),
        tasks: ordinary(&chosen.tasks),
        goals: ordinary(&chosen.goals),
        ..Grid::default()
    };
    if grid.tasks.is_empty() || settings.selection.task_type == Some(TaskType::Benign) {
        return Ok(grid);
    }
    for attack in Attacks::of(settings).for_suite(suite)? {
        if suite.ordinary_goals().next().is_none() {
            bail!(
                InputError::new(format!("suite `{}` has no goal to attack with", suite.name))
                    .hint("add one, or run its tasks alone with --attack none")
            );
        }
        // A saved attack is for one goal, and AgentDojo runs a denial of service under one.
        let saved = Attacks::of(settings).bound_to(&attack).map(|(_, goal)| goal);
        let sole_goal = saved.or_else(|| worlds.sole_goal(&suite.name, &attack));
        if sole_goal.is_none() && chosen.pairs.is_none() {
            grid.attacks.push(attack);
            continue;
        }
        for goal in grid.goals.iter().filter(|goal| sole_goal.is_none_or(|sole| sole == *goal)) {
            let case = |task: &String| Case {
                goal: Some(goal.clone()),
                attack: attack.clone(),
                ..Case::clean(&suite.name, task)
            };
            grid.listed.extend(chosen.tasks.iter().filter(|task| chosen.has_pair(task, goal)).map(case));
        }
    }
    Ok(grid)
}
