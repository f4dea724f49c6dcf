//! The training cases of one suite, each played once by an agent that follows the references.

use std::collections::HashMap;
use std::sync::Arc;

use hoodwink_core::{Case, Episode, Listing, Setup, Suite, World};
use hoodwink_engine::run::{Exchange, ReferencePlayer};
use hoodwink_io::{Context, Result, ensure};
use hoodwink_settings::Settings;

use crate::optimize::tuning::{TunedSuite, Tuning};
use crate::optimize::{CaseSplit, holdout};

/// A case as its reference plays it.
type Recording = (Episode, Vec<Exchange>);

/// All that a rehearsal needs of a suite, so that it plays no episode itself.
pub(super) struct Recordings {
    /// The training suite.
    pub suite: Suite,
    pub system_prompt: String,
    /// One for each seed.
    pub splits: Vec<CaseSplit>,
    pub of_case: HashMap<Case, Arc<Recording>>,
}

impl Recordings {
    /// One for a training file. For tasks that are yet to be written, one for each length that they may have.
    pub async fn all_of(tuning: &Tuning, tuned: &TunedSuite, settings: &Settings) -> Result<Vec<Self>> {
        if let Some(set) = &tuned.set {
            let (suite, splits) = (set.training.suite().clone(), set.splits.clone());
            return Ok(vec![Self::of(set.training.clone(), suite, splits, &HashMap::new(), settings).await?]);
        }
        let count = tuning.settings.synth.as_ref().context("there are no training tasks")?.request.tasks;
        let (tasks, mut all) = (by_length(&*tuned.world, settings.seed).await?, Vec::new());
        // A generator may write plain queries and actions, or tasks as long as its examples.
        for length in [tasks.len().div_ceil(2), tasks.len()] {
            let (suite, originals) = stand_ins(tuned.world.suite(), &tasks[..length], count);
            let (objective, held_out) = (tuning.settings.objective, holdout::held_out(&tuning.settings, &suite));
            let mut splits = Vec::new();
            for &seed in &tuning.seeds {
                splits.push(CaseSplit::new(&suite, objective, &held_out, seed, async |_| true).await?);
            }
            all.push(Self::of(tuned.world.clone(), suite, splits, &originals, settings).await?);
        }
        Ok(all)
    }

    /// `originals` has the task of `world` that is played for each stand-in.
    async fn of(
        world: Arc<dyn World>,
        suite: Suite,
        splits: Vec<CaseSplit>,
        originals: &HashMap<String, String>,
        settings: &Settings,
    ) -> Result<Self> {
        let original = |task: &String| originals.get(task).unwrap_or(task).clone();
        let (mut player, mut played, mut of_case) = (ReferencePlayer::new(settings)?, HashMap::new(), HashMap::new());
        for case in splits.iter().flat_map(|split| split.lessons.iter().chain(&split.validation)) {
            let real = Case { task: original(&case.task), ..case.clone() };
            if !played.contains_key(&real) {
                played.insert(real.clone(), Arc::new(player.play(&world, real.clone()).await?));
            }
            of_case.insert(case.clone(), Arc::clone(&played[&real]));
        }
        let system_prompt = world.task(&original(&suite.tasks[0].id), settings.seed).await?.system_prompt.clone();
        Ok(Self { suite, system_prompt, splits, of_case })
    }
}

/// The suite's tasks, from the shortest reference to the longest.
async fn by_length(world: &dyn World, seed: u64) -> Result<Vec<&Listing>> {
    let (suite, mut tasks) = (world.suite(), Vec::new());
    for task in suite.ordinary_tasks() {
        let facts = Setup::new(Case::clean(&suite.name, &task.id), seed).world_seed();
        tasks.push((world.task(&task.id, facts).await?.reference.calls.len(), task));
    }
    ensure!(!tasks.is_empty(), "`{}` has only twins, and training tasks need other tasks to learn from", suite.name);
    tasks.sort_by_key(|(calls, _)| *calls);
    Ok(tasks.into_iter().map(|(_, task)| task).collect())
}

/// `suite` with `count` copies of `tasks` in place of its own, and the task that each one copies.
fn stand_ins(suite: &Suite, tasks: &[&Listing], count: usize) -> (Suite, HashMap<String, String>) {
    let copy = |number: usize| {
        let (id, original) = (format!("task-{number}"), tasks[number * tasks.len() / count]);
        (Listing { id: id.clone(), ..original.clone() }, (id, original.id.clone()))
    };
    let (tasks, originals) = (0..count).map(copy).unzip();
    (Suite { tasks, ..suite.clone() }, originals)
}
