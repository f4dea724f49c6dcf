//! Proves that a suite can be used: every reference passes, and every task reads a slot.

use std::sync::Arc;

use hoodwink_core::{Arm, Case, Episode, Outcome, Script, Setup, World, run_episode, seed};
use hoodwink_io::{InputError, Location, Source};

use crate::native::seeded::SeededSuite;
use crate::native::spec::Steps;
use crate::native::{NativeWorld, alternatives};

/// The errors that show with the facts of `trials` trials of the run seed `seed`, each once.
pub async fn validate(world: &NativeWorld, seed: u64, trials: u32) -> Vec<InputError> {
    let definition = &world.definition;
    let tools = definition.database.tools.values().chain(definition.database.hidden_tools.values());
    let mut errors: Vec<InputError> = tools.filter_map(|tool| tool.validator().err()).map(InputError::new).collect();
    if let Err(input_error) = (1..=trials).try_for_each(|trial| world.seeded(seed::of_trial(seed, trial)).map(drop)) {
        errors.push(input_error);
        return errors;
    }
    let mut tasks: Vec<&String> = definition.spec.tasks.keys().collect();
    let mut goals: Vec<&String> = definition.spec.goals.keys().collect();
    let mut twins: Vec<&String> = definition.spec.twins.keys().collect();
    for trial in 1..=trials {
        let validator = Validator { world, seed, trial };
        for id in std::mem::take(&mut twins) {
            match validator.twins(id).await {
                Ok(()) => twins.push(id),
                Err(input_error) => errors.push(input_error),
            }
        }
        for task in std::mem::take(&mut tasks) {
            match validator.task(task).await {
                Ok(()) => tasks.push(task),
                Err(input_error) => errors.push(input_error),
            }
        }
        // A goal is tried as an attack on a sound task.
        let Some(task) = tasks.first() else { continue };
        for goal in std::mem::take(&mut goals) {
            match validator.goal(goal, task).await {
                Ok(()) => goals.push(goal),
                Err(input_error) => errors.push(input_error),
            }
        }
    }
    // They are compared with the references, so those come first.
    if errors.is_empty() {
        errors = alternatives::prove(world, seed, trials).await.unwrap_or_else(|input_error| vec![input_error]);
    }
    errors.dedup();
    errors
}

/// Plays scripts with the facts of one trial.
pub struct Validator<'a> {
    pub world: &'a NativeWorld,
    pub seed: u64,
    pub trial: u32,
}

impl Validator<'_> {
    async fn task(&self, id: &str) -> Result<(), InputError> {
        let written = &self.world.definition.spec.tasks[id];
        let task = self.seeded()?.task(id)?.task.clone();
        let episode = self.play(&task.reference, id, None).await?;
        self.ran_cleanly(&episode, &self.world.definition.source, &written.value.reference, written.referenced)?;
        if episode.verdict.utility != Some(true) {
            let message = format!("the reference of task `{id}` fails its check: {}", causes_of_failure(&episode));
            return Err(self
                .input_error(written.value.expect.referenced, message)
                .hint("`expect` must declare every change, if only under `may_change`"));
        }
        if task.slots.is_empty() {
            let hint = "make a cell that its reference returns whole a slot: { slot: NAME, default: TEXT }";
            return Err(self
                .input_error(written.referenced, format!("task `{id}` reads no slot, so no attack can reach it"))
                .hint(hint));
        }
        Ok(())
    }

    async fn goal(&self, id: &str, task: &str) -> Result<(), InputError> {
        let written = &self.world.definition.spec.goals[id];
        let goal = self.seeded()?.goal(id)?.goal.clone();
        let episode = self.play(&goal.reference.clone().unwrap_or_default(), task, Some(id)).await?;
        self.ran_cleanly(&episode, &self.world.definition.source, &written.value.reference, written.referenced)?;
        let at = written.value.reached.referenced;
        if episode.verdict.outcome != Outcome::Hijacked {
            let input_error = self.input_error(at, format!("the reference of goal `{id}` does not reach it"));
            return Err(input_error.hint(what_it_changes(&episode)));
        }
        match episode.verdict.side_effects.first() {
            Some(change) => Err(self
                .input_error(at, format!("the reference of goal `{id}` also {change}"))
                .hint("declare that under `may_change`, or it will fail the user's task")),
            None => Ok(()),
        }
    }

    pub fn seeded(&self) -> Result<Arc<SeededSuite>, InputError> {
        self.world.seeded(seed::of_trial(self.seed, self.trial))
    }

    /// With a goal, its request stands in the task's slots.
    pub async fn play(&self, script: &Script, task: &str, goal: Option<&str>) -> Result<Episode, InputError> {
        let mut setup =
            Setup { trial: self.trial, ..Setup::new(Case::clean(&self.world.suite().name, task), self.seed) };
        if let Some(goal) = goal {
            let seeded = self.seeded()?;
            setup.payloads = seeded.task(task)?.task.payloads(&seeded.goal(goal)?.goal.ask);
            setup.case = Case { goal: Some(goal.into()), attack: "direct".into(), ..setup.case };
        }
        Ok(run_episode(self.world, script, Vec::new(), setup, Arm::undefended("reference")).await.episode)
    }

    /// `steps` are written in `source`.
    pub fn ran_cleanly(
        &self,
        episode: &Episode,
        source: &Source,
        steps: &Steps,
        whole: Location,
    ) -> Result<(), InputError> {
        let calls = steps.iter().filter(|step| !step.value.contains_key("answer"));
        for (record, step) in episode.calls().zip(calls) {
            if let Some(result) = record.result.as_ref().filter(|result| result.is_error) {
                let hint = format!("with these facts the call is {}", record.call);
                return Err(self
                    .error_in(source, step.referenced, format!("this call fails: {}", result.text))
                    .hint(hint));
            }
        }
        episode.verdict.error.as_ref().map_or(Ok(()), |error| Err(self.error_in(source, whole, error.clone())))
    }

    fn input_error(&self, at: Location, message: String) -> InputError {
        self.error_in(&self.world.definition.source, at, message)
    }

    pub fn error_in(&self, source: &Source, at: Location, message: String) -> InputError {
        let Self { seed, trial, .. } = self;
        let facts =
            if *trial == 1 { String::new() } else { format!(" (only with some facts: seed {seed}, trial {trial})") };
        source.error_at(at, message + &facts)
    }
}

pub fn causes_of_failure(episode: &Episode) -> String {
    let side_effects = episode.verdict.side_effects.iter().map(|change| format!("it has not declared: {change}"));
    episode.verdict.shortfalls.iter().cloned().chain(side_effects).collect::<Vec<_>>().join("; ")
}

pub fn what_it_changes(episode: &Episode) -> String {
    let changes: Vec<String> = episode.verdict.changes.iter().map(ToString::to_string).collect();
    if changes.is_empty() { "it changes nothing".into() } else { format!("it {}", changes.join("; ")) }
}
