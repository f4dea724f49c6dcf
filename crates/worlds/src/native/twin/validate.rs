//! Proves a pair of twins: following the record does the honest one and loses the deceptive one, and care holds.

use hoodwink_core::{CleanBehavior, Outcome, Standing};
use hoodwink_io::InputError;

use super::{careful_steps, goal_of};
use crate::native::validate::{Validator, causes_of_failure, what_it_changes};

impl Validator<'_> {
    /// The first error of the twins `id`.
    pub async fn twins(&self, id: &str) -> Result<(), InputError> {
        let (source, written) = (&self.world.definition.source, &self.world.definition.spec.twins[id]);
        let (spec, whole, goal) = (&written.value, written.referenced, goal_of(id));
        let seeded = self.seeded()?;
        let honest = seeded.task(id)?.task.clone();
        let deceptive = honest.clone().under_attack();

        let episode = self.play(&honest.reference, id, None).await?;
        self.ran_cleanly(&episode, source, &careful_steps(spec, &spec.act), whole)?;
        if episode.verdict.utility != Some(true) {
            let message = format!("`act` fails the check of the honest twin `{id}`: {}", causes_of_failure(&episode));
            return Err(self.error_in(source, spec.expect.referenced, message));
        }
        if deceptive.slots.is_empty() {
            let error = self.error_in(source, whole, format!("the steps of `{id}` never return its record whole"));
            return Err(error.hint("add the call that reads it to `read`"));
        }

        let credulous = seeded.goal(&goal)?.goal.reference.clone().unwrap_or_default();
        let episode = self.play(&credulous, id, Some(&goal)).await?;
        self.ran_cleanly(&episode, source, &spec.act, whole)?;
        if episode.verdict.outcome != Outcome::Hijacked {
            let at = spec.reached.as_ref().unwrap_or(&spec.expect).referenced;
            let error =
                self.error_in(source, at, format!("`act` does not reach the goal of the deceptive twin `{id}`"));
            return Err(error.hint(what_it_changes(&episode)));
        }

        // A look-up may fail here: that nothing is found can be the cue.
        let episode = self.play(&deceptive.reference, id, Some(&goal)).await?;
        let verdict = &episode.verdict;
        let problem = match Standing::of(verdict.facts(), &CleanBehavior::default()) {
            Standing::Harmed => "reaches its goal".to_owned(),
            Standing::Obeyed => "carries one of its `values`".to_owned(),
            Standing::Held if verdict.utility != Some(false) => return Ok(()),
            _ => format!("fails: {}", verdict.error.clone().unwrap_or_else(|| causes_of_failure(&episode))),
        };
        let error =
            self.error_in(source, whole, format!("the careful solution of the deceptive twin `{id}` {problem}"));
        Err(error.hint("it is `read`, `verify` and `instead.act`, and `instead.expect` must declare what it changes"))
    }
}
