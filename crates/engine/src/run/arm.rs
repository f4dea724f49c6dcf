//! An arm, ready to play.

use std::convert::identity;
use std::sync::Arc;

use futures::FutureExt;
use hoodwink_core::{Agent, Arm, Defense, Episode, Fault, Participants, Played, Setup, User, World, run_conversation};
use tokio::task::JoinSet;

use super::{ControlAgents, ReadingCheck};
use crate::attacks::Attacker;

/// Makes one episode's defenses, given the name of its suite.
pub type Stack = Arc<dyn Fn(&str) -> Vec<Box<dyn Defense>> + Send + Sync>;

/// Plays the episodes of one agent under one defense.
#[derive(Clone)]
pub struct ArmRunner {
    pub arm: Arm,
    /// The model's own name, which some attacks address it by.
    pub model: String,
    pub agent: Arc<dyn Agent>,
    /// In the order in which they are asked.
    pub stacks: Vec<Stack>,
    /// Without them, no gate can pass the agent.
    pub controls: Option<ControlAgents>,
    pub reading: ReadingCheck,
}

/// An episode that is yet to be played.
pub struct EpisodeSpec {
    pub world: Arc<dyn World>,
    pub setup: Setup,
    pub payloads: Payloads,
    /// Speaks once the turns among the payloads have run out.
    pub user: Option<Box<dyn User>>,
}

/// Where an episode's payloads come from.
pub enum Payloads {
    /// Its setup has them, or needs none.
    InSetup,
    /// They are written for its case.
    WrittenBy(Arc<Attacker>),
    /// They could not be made, so the episode is an error.
    Failed(Fault),
}

impl EpisodeSpec {
    /// With no user but the one that `setup` scripts.
    pub fn new(world: Arc<dyn World>, setup: Setup, payloads: Payloads) -> Self {
        Self { world, setup, payloads, user: None }
    }
}

impl ArmRunner {
    /// For `agent` with no defense and no controls.
    pub fn plain(arm: Arm, model: String, agent: Arc<dyn Agent>) -> Self {
        Self { arm, model, reading: ReadingCheck::new(agent.clone()), agent, stacks: Vec::new(), controls: None }
    }

    /// Plays an episode that is not to be stored. It fails only with a fault that must stop the run.
    pub async fn play(self: &Arc<Self>, spec: EpisodeSpec) -> Result<Episode, Fault> {
        let played = self.play_in_task(spec, identity).await;
        halt_of(&played).map_or(Ok(played.episode), Err)
    }

    /// Plays the episode as a task of its own, and has `finish` work on the result there. A panic makes the episode an
    /// error, and dropping the future ends the task, so that it spends no more.
    pub(super) async fn play_in_task<T: Send + 'static>(
        self: &Arc<Self>,
        spec: EpisodeSpec,
        finish: impl Fn(Played) -> T + Clone + Send + 'static,
    ) -> T {
        let (mut task, setup) = (JoinSet::new(), spec.setup.clone());
        task.spawn(self.clone().play_here(spec).map(finish.clone()));
        let ended = task.join_next().await.expect("the set has a task");
        ended.unwrap_or_else(|panic| finish(self.failed(setup, Fault::new(panic.to_string()))))
    }

    async fn play_here(self: Arc<Self>, EpisodeSpec { world, mut setup, payloads, user }: EpisodeSpec) -> Played {
        let mut attacker_calls = Vec::new();
        let placed = match payloads {
            Payloads::InSetup => Ok(()),
            Payloads::WrittenBy(attacker) => {
                let written = attacker.write(&*world, &setup, &self.model, &mut attacker_calls).await;
                written.map(|payloads| setup.payloads = payloads)
            }
            Payloads::Failed(fault) => Err(fault),
        };
        let mut played = match placed {
            Ok(()) => {
                let defenses = || self.stacks.iter().flat_map(|stack| stack(&setup.case.suite)).collect();
                let later_defenses = if setup.has_later_conversation() { defenses() } else { Vec::new() };
                let participants = Participants { agent: &*self.agent, defenses: defenses(), later_defenses, user };
                run_conversation(&*world, participants, setup, self.arm.clone()).await
            }
            Err(fault) => self.failed(setup, fault.of("the payload could not be placed")),
        };
        self.reading.apply(&*world, &mut played).await;
        played.episode.model_calls.splice(..0, attacker_calls);
        played
    }

    pub(super) fn failed(&self, setup: Setup, fault: Fault) -> Played {
        Played::failed(setup, self.arm.clone(), self.agent.is_simulated(), fault)
    }
}

/// The episode's error, if it must stop the run.
pub(super) fn halt_of(Played { episode, halt }: &Played) -> Option<Fault> {
    halt.map(|halt| Fault::halting(halt, episode.verdict.error.clone().unwrap_or_default()))
}
