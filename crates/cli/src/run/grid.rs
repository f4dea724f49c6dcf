//! From settings and worlds to the episodes of a run.

use anyhow::{Result, bail};
use hoodwink_core::plan::{Grid, Plan};
use hoodwink_input::Mistake;

use super::settings::Settings;
use crate::targets::{Filter, Worlds};

/// Also notes in `settings` what the suites and attacks hold now.
pub fn plan(settings: &mut Settings, worlds: &Worlds) -> Result<Plan> {
    let tasks = Filter::tasks(&settings.task).check(worlds)?;
    let goals = Filter::goals(&settings.goal).check(worlds)?;
    let mut grids = Vec::new();
    settings.contents.clear();
    for suite in worlds.suites() {
        let mut grid = Grid {
            suite: suite.name.clone(),
            tasks: tasks.select(suite),
            goals: goals.select(suite),
            attacks: Vec::new(),
        };
        if grid.tasks.is_empty() || (grid.goals.is_empty() && !settings.goal.is_empty()) {
            continue;
        }
        grid.attacks = settings.attacks.for_suite(suite)?;
        if grid.goals.is_empty() && !grid.attacks.is_empty() {
            bail!(
                Mistake::new(format!("suite `{}` has no goal to attack with", suite.name))
                    .hint("add one, or run its tasks alone with --attack none")
            );
        }
        let sole_goals: Vec<_> = grid
            .attacks
            .iter()
            .filter_map(|attack| worlds.agentdojo.as_ref()?.sole_goal(&suite.name, attack))
            .collect();
        match sole_goals.first() {
            Some(_) if sole_goals.len() < grid.attacks.len() => {
                bail!("AgentDojo's denial-of-service attacks have no goal; run them apart from the others")
            }
            Some(&goal) => grid.goals = vec![goal.to_owned()],
            None => {}
        }
        settings.contents.insert(format!("suite {}", suite.name), suite.fingerprint.clone());
        grids.push(grid);
    }
    if grids.is_empty() {
        bail!("--task and --goal select nothing together: no suite has both");
    }
    let attacks = grids.iter().flat_map(|grid| &grid.attacks).map(String::as_str);
    settings.contents.insert("the attacks".into(), settings.attacks.fingerprint(attacks));
    Ok(Plan::new(grids, settings.seed, settings.sample))
}
