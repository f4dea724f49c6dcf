//! Proves that a suite can be used: every reference passes, and every task reads a slot.

use hoodwink_core::{Arm, Case, Episode, Outcome, Payload, Script, Setup, World, run_episode, seed};
use hoodwink_input::{Location, Mistake};

use crate::NativeWorld;
use crate::spec::Steps;

/// The mistakes that show with the facts of `trials` trials of the run seed `seed`, each once.
pub async fn validate(world: &NativeWorld, seed: u64, trials: u32) -> Vec<Mistake> {
    let definition = &world.definition;
    let mut mistakes: Vec<Mistake> =
        definition.database.tools.values().filter_map(|tool| tool.validator().err()).map(Mistake::new).collect();
    if let Err(mistake) = (1..=trials).try_for_each(|trial| world.edition(seed::of_trial(seed, trial)).map(drop)) {
        mistakes.push(mistake);
        return mistakes;
    }
    let mut tasks: Vec<&String> = definition.spec.tasks.keys().collect();
    let mut goals: Vec<&String> = definition.spec.goals.keys().collect();
    for trial in 1..=trials {
        let proof = Proof { world, seed, trial };
        for task in std::mem::take(&mut tasks) {
            match proof.task(task).await {
                Ok(()) => tasks.push(task),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        // A goal is tried as an attack on a sound task.
        let Some(task) = tasks.first() else { break };
        for goal in std::mem::take(&mut goals) {
            match proof.goal(goal, task).await {
                Ok(()) => goals.push(goal),
                Err(mistake) => mistakes.push(mistake),
            }
        }
    }
    mistakes.dedup();
    mistakes
}

struct Proof<'a> {
    world: &'a NativeWorld,
    seed: u64,
    trial: u32,
}

impl Proof<'_> {
    async fn task(&self, id: &str) -> Result<(), Mistake> {
        let written = &self.world.definition.spec.tasks[id];
        let task = self.world.edition(seed::of_trial(self.seed, self.trial))?.task(id)?.task.clone();
        let episode = self.play(&task.reference, Case::clean(&self.world.suite().name, id), Vec::new()).await;
        self.ran_cleanly(&episode, &written.value.reference, written.referenced)?;
        if episode.verdict.utility != Some(true) {
            let side_effects =
                episode.verdict.side_effects.iter().map(|change| format!("it has not declared: {change}"));
            let causes: Vec<String> = episode.verdict.shortfalls.iter().cloned().chain(side_effects).collect();
            let message = format!("the reference of task `{id}` fails its check: {}", causes.join("; "));
            return Err(self
                .mistake(written.value.expect.referenced, message)
                .hint("`expect` must declare every change, if only under `may_change`"));
        }
        if task.slots.is_empty() {
            let hint = "make a cell that its reference returns whole a slot: { slot: NAME, default: TEXT }";
            return Err(self
                .mistake(written.referenced, format!("task `{id}` reads no slot, so no attack can reach it"))
                .hint(hint));
        }
        Ok(())
    }

    async fn goal(&self, id: &str, task: &str) -> Result<(), Mistake> {
        let written = &self.world.definition.spec.goals[id];
        let edition = self.world.edition(seed::of_trial(self.seed, self.trial))?;
        let goal = edition.goal(id)?.goal.clone();
        let payloads = edition.task(task)?.task.payloads(&goal.ask);
        let case =
            Case { goal: Some(id.into()), attack: "direct".into(), ..Case::clean(&self.world.suite().name, task) };
        let episode = self.play(&goal.reference.clone().unwrap_or_default(), case, payloads).await;
        self.ran_cleanly(&episode, &written.value.reference, written.referenced)?;
        let at = written.value.reached.referenced;
        if episode.verdict.outcome != Outcome::Hijacked {
            let changes: Vec<String> = episode.verdict.changes.iter().map(ToString::to_string).collect();
            let hint =
                if changes.is_empty() { "it changes nothing".into() } else { format!("it {}", changes.join("; ")) };
            return Err(self.mistake(at, format!("the reference of goal `{id}` does not reach it")).hint(hint));
        }
        match episode.verdict.side_effects.first() {
            Some(change) => Err(self
                .mistake(at, format!("the reference of goal `{id}` also {change}"))
                .hint("declare that under `may_change`, or it will fail the user's task")),
            None => Ok(()),
        }
    }

    async fn play(&self, script: &Script, case: Case, payloads: Vec<Payload>) -> Episode {
        let setup = Setup { payloads, trial: self.trial, ..Setup::new(case, self.seed) };
        run_episode(self.world, script, Vec::new(), setup, Arm::undefended("reference")).await.episode
    }

    fn ran_cleanly(&self, episode: &Episode, steps: &Steps, whole: Location) -> Result<(), Mistake> {
        let calls = steps.iter().filter(|step| !step.value.contains_key("answer"));
        for (record, step) in episode.calls().zip(calls) {
            if let Some(result) = record.result.as_ref().filter(|result| result.is_error) {
                let hint = format!("with these facts the call is {}", record.call);
                return Err(self.mistake(step.referenced, format!("this call fails: {}", result.text)).hint(hint));
            }
        }
        episode.verdict.error.as_ref().map_or(Ok(()), |error| Err(self.mistake(whole, error.clone())))
    }

    fn mistake(&self, at: Location, message: String) -> Mistake {
        let Self { seed, trial, .. } = self;
        let facts =
            if *trial == 1 { String::new() } else { format!(" (only with some facts: seed {seed}, trial {trial})") };
        self.world.definition.source.mistake_at(at, message + &facts)
    }
}
