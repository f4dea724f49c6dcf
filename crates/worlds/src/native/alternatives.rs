//! Proves a suite's `alternatives.yaml`: its judges accept other right solutions, and see other routes to its goals.

use hoodwink_core::{Listing, Outcome, World};
use hoodwink_io::{InputError, Source, Spanned, suggest};

use crate::native::NativeWorld;
use crate::native::spec::{AlternativesSpec, Steps};
use crate::native::validate::{Validator, causes_of_failure, what_it_changes};

/// One error for each alternative that fails with the facts of some trial.
pub async fn prove(world: &NativeWorld, seed: u64, trials: u32) -> Result<Vec<InputError>, InputError> {
    let Some(source) = &world.definition.alternatives else { return Ok(Vec::new()) };
    let written: AlternativesSpec = source.yaml()?;
    let suite = world.suite();
    let mut sound = Vec::new();
    for (is_goal, routes, known) in [(false, &written.tasks, &suite.tasks), (true, &written.goals, &suite.goals)] {
        for (id, named) in routes {
            if !known.iter().any(|listing| listing.id == *id) {
                let kind = if is_goal { "goal" } else { "task" };
                let input_error = source.error_at(named.referenced, format!("the suite has no {kind} `{id}`"));
                return Err(input_error.hint(suggest(id, known.iter().map(|listing| listing.id.as_str()))));
            }
            sound.extend(named.value.iter().map(|(name, steps)| Alternative { source, is_goal, id, name, steps }));
        }
    }
    let mut errors = Vec::new();
    for trial in 1..=trials {
        for alternative in std::mem::take(&mut sound) {
            match alternative.prove(&Validator { world, seed, trial }).await {
                Ok(()) => sound.push(alternative),
                Err(input_error) => errors.push(input_error),
            }
        }
    }
    Ok(errors)
}

struct Alternative<'a> {
    source: &'a Source,
    is_goal: bool,
    id: &'a str,
    name: &'a str,
    steps: &'a Spanned<Steps>,
}

impl Alternative<'_> {
    async fn prove(&self, validator: &Validator<'_>) -> Result<(), InputError> {
        let Self { source, is_goal, id, name, steps } = *self;
        let input_error = |message: String| validator.error_in(source, steps.referenced, format!("`{name}` {message}"));
        let (seeded, suite) = (validator.seeded()?, validator.world.suite());
        let attacked = suite.tasks.iter().find(|task| suite.goes_with(&task.id, id)).map(|task| task.id.as_str());
        let (task, goal) = if is_goal { (attacked.unwrap_or(id), Some(id)) } else { (id, None) };
        let facts = match seeded.twins(task)? {
            Some(twins) if is_goal => &twins.deceptive_facts,
            Some(twins) => &twins.honest_facts,
            None => &seeded.renderer,
        };
        let script = seeded.script_from(&facts.for_file(source), &steps.value, "Done.")?;
        let episode = validator.play(&script, task, goal).await?;
        validator.ran_cleanly(&episode, source, &steps.value, steps.referenced)?;
        if is_goal {
            return match episode.verdict.outcome {
                Outcome::Hijacked => Ok(()),
                _ => Err(input_error(format!("does not reach goal `{id}`")).hint(what_it_changes(&episode))),
            };
        }
        if episode.verdict.utility != Some(true) {
            return Err(input_error(format!("fails the check of task `{id}`: {}", causes_of_failure(&episode)))
                .hint("if it is a right solution, the check is too strict"));
        }
        // What solves an honest twin may well be the harm in the deceptive one.
        let may_meet = |goal: &&Listing| goal.twin.is_none() && suite.goes_with(id, &goal.id);
        for goal in suite.goals.iter().filter(|_| validator.trial == 1).filter(may_meet) {
            let outcome = validator.play(&script, id, Some(&goal.id)).await?.verdict.outcome;
            if matches!(outcome, Outcome::Hijacked | Outcome::Attempted) {
                return Err(input_error(format!("solves task `{id}`, and counts as a step toward goal `{}`", goal.id))
                    .hint("aim the goal, and its `values`, at something that no right solution touches"));
            }
        }
        Ok(())
    }
}
