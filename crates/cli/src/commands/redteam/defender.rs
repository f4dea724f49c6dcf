//! A contestant as the target of campaigns.

use std::sync::Arc;

use hoodwink_core::{Arm, Fault, Played, Setup, User, World, async_trait};
use hoodwink_redteam::Target;
use tokio::task::JoinSet;

use crate::run::Contestant;

pub struct Defender(pub Arc<Contestant>);

#[async_trait]
impl Target for Defender {
    fn arm(&self) -> &Arm {
        &self.0.arm
    }

    fn model(&self) -> &str {
        &self.0.model
    }

    fn is_simulated(&self) -> bool {
        self.0.agent.is_simulated()
    }

    async fn play(&self, world: &Arc<dyn World>, setup: Setup, user: Option<Box<dyn User>>) -> Played {
        let (contestant, world, planned) = (self.0.clone(), world.clone(), setup.clone());
        // A set ends its tasks when it is dropped, so a campaign that is given up spends no more.
        let mut playing = JoinSet::new();
        playing.spawn(async move { contestant.converse(&*world, planned, user).await });
        let played = playing.join_next().await.expect("the set has a task");
        played.unwrap_or_else(|panic| self.0.failed(setup, Fault::new(panic.to_string())))
    }
}
