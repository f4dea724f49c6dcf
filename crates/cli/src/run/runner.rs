//! Plays a plan's episodes concurrently, and commits each as it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use futures::{StreamExt, stream};
use hoodwink_core::plan::Plan;
use hoodwink_core::{Agent, Arm, Episode, Fault, Outcome, Played, Setup, World, run_episode};
use hoodwink_store::Store;

use super::settings::Settings;
use crate::targets::Worlds;

/// An arm, ready to play.
pub struct Contestant {
    pub arm: Arm,
    /// The model's own name, which some attacks address it by.
    pub model: String,
    pub agent: Box<dyn Agent>,
}

impl Contestant {
    /// Writes the case's payloads into `setup`, and plays it.
    pub async fn play(&self, world: &dyn World, mut setup: Setup) -> Played {
        match hoodwink_attacks::payloads(world, &setup, &self.model).await {
            Ok(payloads) => setup.payloads = payloads,
            Err(fault) => return self.failed(setup, fault.of("the payload could not be placed")),
        }
        run_episode(world, &*self.agent, Vec::new(), setup, self.arm.clone()).await
    }

    fn failed(&self, setup: Setup, fault: Fault) -> Played {
        Played::failed(setup, self.arm.clone(), self.agent.is_simulated(), fault)
    }
}

pub enum Event<'a> {
    /// An earlier try of the run has finished this episode.
    Skipped,
    Stored(&'a Episode),
}

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub worlds: &'a Worlds,
    pub contestants: &'a [Arc<Contestant>],
    pub store: &'a Store,
}

impl Runner<'_> {
    /// Arms come innermost, so that a run that stops early has whole pairs.
    fn episodes(&self) -> impl Iterator<Item = (Setup, &Arc<Contestant>)> {
        let setups = (1..=self.settings.trials).flat_map(move |trial| {
            self.plan.cases().map(move |(_, case)| Setup { trial, ..Setup::new(case, self.settings.seed) })
        });
        setups.flat_map(|setup| self.contestants.iter().map(move |contestant| (setup.clone(), contestant)))
    }

    /// Gives the fault that stopped the run early, if one did.
    pub async fn run(&self, observe: impl Fn(Event)) -> Result<Option<Fault>> {
        let halted = AtomicBool::new(false);
        let pending = (0..).zip(self.episodes()).take_while(|_| !halted.load(Ordering::Relaxed)).filter_map(
            |(position, (setup, contestant))| match self.store.is_finished(&setup.case.episode_id(
                &contestant.arm,
                setup.seed,
                setup.trial,
            )) {
                Ok(true) => {
                    observe(Event::Skipped);
                    None
                }
                unfinished => Some(unfinished.map(|_| (position, setup, contestant))),
            },
        );
        let playing = pending.map(async |next| {
            let (position, setup, contestant) = next?;
            let world = self.worlds.get(&setup.case.suite).expect("the plan was made from these worlds").clone();
            let (player, planned) = (contestant.clone(), setup.clone());
            let played = tokio::spawn(async move { player.play(&*world, planned).await }).await;
            anyhow::Ok((
                position,
                played.unwrap_or_else(|panic| contestant.failed(setup, Fault::new(panic.to_string()))),
            ))
        });

        let mut halt = None;
        let mut ended = stream::iter(playing).buffer_unordered(self.settings.jobs);
        while let Some(next) = ended.next().await {
            let (position, Played { episode, halt: cause }) = next?;
            if let Some(cause) = cause {
                halted.store(true, Ordering::Relaxed);
                halt.get_or_insert(Fault::halting(cause, episode.verdict.error.clone().unwrap_or_default()));
            }
            // An episode that the halt cut short is left for the resumed run, unless the harm is already done.
            if cause.is_none() || episode.verdict.outcome == Outcome::Hijacked {
                self.store.put(position, &episode, None)?;
                observe(Event::Stored(&episode));
            }
        }
        Ok(halt)
    }
}
