//! The cases of a suite's twins. Each task meets its own goal, under one attack.

use hoodwink_core::plan::Grid;
use hoodwink_core::{Case, DECEPTION, NONE};
use hoodwink_io::InputError;
use hoodwink_settings::{Settings, TaskType};

use crate::attacks::Attacks;
use crate::selection::Chosen;

/// The chosen honest twins, and their deceptive ones if the settings play those.
pub fn grid(chosen: &Chosen, settings: &Settings) -> Grid {
    let suite = chosen.suite;
    let is_attacked = Attacks::of(settings).include_deception() && !is_benign(settings);
    let mut grid = Grid { suite: suite.name.clone(), ..Grid::default() };
    for task in suite.tasks.iter().filter(|task| chosen.tasks.contains(&task.id)) {
        let Some(goal) = &task.twin else { continue };
        grid.tasks.push(task.id.clone());
        if is_attacked && chosen.has_pair(&task.id, goal) {
            let clean = Case::clean(&suite.name, &task.id);
            grid.listed.push(Case { goal: Some(goal.clone()), attack: DECEPTION.into(), ..clean });
        }
    }
    grid
}

/// A suite that none of the named attacks applies to must not pass for one that resisted them.
pub fn check_attacked(ordinary: &Grid, twins: &Grid, settings: &Settings) -> Result<(), InputError> {
    let named: Vec<&String> = settings.attack.iter().filter(|name| *name != NONE).collect();
    let is_clean = named.is_empty() && !settings.attack.is_empty();
    if is_clean || is_benign(settings) {
        return Ok(());
    }
    let (suite, has_deception) = (&ordinary.suite, Attacks::of(settings).include_deception());
    if ordinary.tasks.is_empty() && !has_deception {
        let message = format!("the chosen tasks of `{suite}` are twins, which take only the attack `{DECEPTION}`");
        return Err(InputError::new(message).hint(format!("add {DECEPTION} to --attack, or leave the suite out")));
    }
    if twins.tasks.is_empty() && has_deception && named == [DECEPTION] {
        let message = format!("the attack `{DECEPTION}` is for twins, and `{suite}` has none among its chosen tasks");
        return Err(InputError::new(message).hint(format!("the built-in twins are the target `{DECEPTION}`")));
    }
    Ok(())
}

fn is_benign(settings: &Settings) -> bool {
    settings.selection.task_type == Some(TaskType::Benign)
}
