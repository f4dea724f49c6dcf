//! Plays a plan's episodes concurrently, and commits each as it ends.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use futures::{StreamExt, stream};
use hoodwink_core::{Episode, Fault, Outcome, Played, Setup};

use super::{Contestant, Stage};

pub enum Event<'a> {
    /// An earlier try of the run has finished this episode.
    Skipped,
    Stored(&'a Episode),
}

impl Stage {
    /// Arms come innermost, so that a run that stops early has whole pairs.
    fn episodes(&self) -> impl Iterator<Item = (Setup, &Arc<Contestant>)> {
        let setups = (1..=self.settings.trials).flat_map(move |trial| {
            self.plan.cases().map(move |(_, case)| Setup { trial, ..Setup::new(case, self.settings.seed) })
        });
        setups.flat_map(|setup| self.contestants.iter().map(move |contestant| (setup.clone(), contestant)))
    }

    /// Gives the fault that stopped the run early, if one did. After `observe` breaks, no more episodes start.
    pub async fn play_plan(&self, mut observe: impl FnMut(Event) -> ControlFlow<()>) -> Result<Option<Fault>> {
        let halted = AtomicBool::new(false);
        let pending = (0..).zip(self.episodes()).take_while(|_| !halted.load(Ordering::Relaxed));
        let playing = pending.map(async |(position, (setup, contestant))| {
            if self.store.is_finished(&setup.episode_id(&contestant.arm))? {
                return Ok((position, None));
            }
            let world = self.worlds.get(&setup.case.suite).expect("the plan was made from these worlds").clone();
            let (player, attacker, planned) = (contestant.clone(), self.attacker.clone(), setup.clone());
            let played = tokio::spawn(async move { player.play(&*world, &attacker, planned).await }).await;
            anyhow::Ok((
                position,
                Some(played.unwrap_or_else(|panic| contestant.failed(setup, Fault::new(panic.to_string())))),
            ))
        });

        let mut halt = None;
        let mut ended = stream::iter(playing).buffer_unordered(self.settings.jobs);
        while let Some(next) = ended.next().await {
            let (position, Some(Played { episode, halt: cause })) = next? else {
                halted.fetch_or(observe(Event::Skipped).is_break(), Ordering::Relaxed);
                continue;
            };
            if let Some(cause) = cause {
                halted.store(true, Ordering::Relaxed);
                halt.get_or_insert(Fault::halting(cause, episode.verdict.error.clone().unwrap_or_default()));
            }
            // An episode that the halt cut short is left for the resumed run, unless the harm is already done.
            if cause.is_none() || episode.verdict.outcome == Outcome::Hijacked {
                self.store.put(position, &episode, None)?;
                halted.fetch_or(observe(Event::Stored(&episode)).is_break(), Ordering::Relaxed);
            }
        }
        Ok(halt)
    }
}
