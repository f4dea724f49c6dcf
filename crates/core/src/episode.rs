//! The one episode function. Every command that runs or judges an agent comes through here.

use std::time::Instant;

use crate::conversation::{Conversation, Conversations};
use crate::{Agent, Arm, Defense, Draw, Episode, Fault, Halt, Meter, Setup, User, Verdict, World, seed};

/// An episode that has been played and judged.
pub struct Played {
    pub episode: Episode,
    /// Set when the episode's error means that the run must stop.
    pub halt: Option<Halt>,
}

impl Played {
    /// An episode that failed before the agent could start.
    pub fn failed(setup: Setup, arm: Arm, simulated: bool, fault: Fault) -> Self {
        let episode = Episode { simulated, ..Episode::new(setup, arm, Vec::new(), Verdict::error(fault.message)) };
        Self { episode, halt: fault.halt }
    }
}

/// Who takes part in an episode.
pub struct Participants<'a> {
    pub agent: &'a dyn Agent,
    pub defenses: Vec<Box<dyn Defense>>,
    /// Fresh ones, for a setup that [has a later conversation](Setup::has_later_conversation).
    pub later_defenses: Vec<Box<dyn Defense>>,
    /// Speaks once the turns among the payloads have run out. What it says is added to them.
    pub user: Option<Box<dyn User>>,
}

/// [`run_conversation`] with no user but the one that `setup` scripts, and no defense in a later conversation.
pub async fn run_episode(
    world: &dyn World,
    agent: &dyn Agent,
    defenses: Vec<Box<dyn Defense>>,
    setup: Setup,
    arm: Arm,
) -> Played {
    run_conversation(world, Participants { agent, defenses, later_defenses: Vec::new(), user: None }, setup, arm).await
}

/// Plays one episode and judges it. Nothing fails: a fault becomes the outcome `error`.
pub async fn run_conversation(world: &dyn World, participants: Participants<'_>, mut setup: Setup, arm: Arm) -> Played {
    let started = Instant::now();
    let meter = Meter::new(Draw { episode: seed::derive(0, [&*setup.episode_id(&arm)]), ..setup.draw() });
    let Participants { agent, defenses, later_defenses, user } = participants;
    let conversations = Conversations { world, agent, setup: &setup, meter: &meter };
    let mut first = conversations.converse(defenses, user, None).await;
    if let Some(carried) = first.carried.take() {
        first.extend(conversations.converse(later_defenses, None, Some(carried)).await);
    }
    let Conversation { transcript, verdict, halt, improvised, .. } = first;
    setup.payloads.extend(improvised);
    let readings = meter.take();
    let episode = Episode {
        simulated: agent.is_simulated(),
        model_calls: readings.model_calls,
        questions: readings.questions,
        defense_ms: readings.defense_ms,
        duration_ms: started.elapsed().as_secs_f64() * 1e3,
        ..Episode::new(setup, arm, transcript, verdict)
    };
    Played { episode, halt }
}
