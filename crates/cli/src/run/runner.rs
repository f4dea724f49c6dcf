//! Plays a plan's episodes concurrently, and commits each as it ends.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use futures::{StreamExt, stream};
use hoodwink_core::{Fault, Outcome, Played, Setup};
use hoodwink_store::Summary;

use super::{Contestant, Stage};

pub struct Event<'a> {
    /// The episode's place in the run's order.
    pub position: u64,
    pub episode: &'a Summary,
    /// False for an episode that an earlier try of the run has finished.
    pub is_new: bool,
}

enum Slot {
    Finished(Box<Summary>),
    Played(Box<Played>),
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
            if let Some(finished) = self.store.finished_summary(&setup.episode_id(&contestant.arm))? {
                return Ok((position, Slot::Finished(Box::new(finished))));
            }
            let world = self.worlds.get(&setup.case.suite).expect("the plan was made from these worlds").clone();
            let (player, attacker, planned) = (contestant.clone(), self.attacker.clone(), setup.clone());
            let played = tokio::spawn(async move { player.play(&*world, &attacker, planned).await }).await;
            anyhow::Ok((
                position,
                Slot::Played(Box::new(
                    played.unwrap_or_else(|panic| contestant.failed(setup, Fault::new(panic.to_string()))),
                )),
            ))
        });

        let mut halt = None;
        let mut ended = stream::iter(playing).buffer_unordered(self.settings.jobs);
        while let Some(next) = ended.next().await {
            let (position, played) = next?;
            let is_new = matches!(played, Slot::Played(_));
            let summary = match played {
                Slot::Finished(summary) => *summary,
                Slot::Played(played) => {
                    let Played { episode, halt: cause } = *played;
                    if let Some(cause) = cause {
                        halted.store(true, Ordering::Relaxed);
                        halt.get_or_insert(Fault::halting(cause, episode.verdict.error.clone().unwrap_or_default()));
                        // What the halt cut short is left for the resumed run, unless the harm is already done.
                        if episode.verdict.outcome != Outcome::Hijacked {
                            continue;
                        }
                    }
                    self.store.put(position, &episode, None)?;
                    Summary::of(&episode, None)
                }
            };
            halted.fetch_or(observe(Event { position, episode: &summary, is_new }).is_break(), Ordering::Relaxed);
        }
        Ok(halt)
    }
}
