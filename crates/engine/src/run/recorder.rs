//! The one function that plays an episode and stores it. Runs, campaigns and optimizers all come through here.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::{
    Agent, Assignment, Ending, Episode, Fault, Outcome, Payload, Played, Standing, ToolPath, async_trait,
};
use hoodwink_io::Result;
use hoodwink_results::store::{PackedEpisode, Store, Summary};

use super::arm::halt_of;
use super::first_errors::FirstErrors;
use super::{ArmRunner, EpisodeSpec};
use crate::{Event, Observer};

/// Plays episodes into one store.
pub struct Recorder {
    store: Arc<Store>,
    observer: Observer,
    /// The ids of the stored errors in which the agent had obeyed.
    obeyed: HashSet<String>,
    first_errors: FirstErrors,
    uncommitted: Mutex<Vec<PackedEpisode>>,
}

/// An episode that a [`Recorder`] has played.
pub struct Recorded {
    pub episode: Episode,
    /// `None` if it was not stored.
    pub summary: Option<Arc<Summary>>,
    /// Set when its error means that the run must stop.
    pub halt: Option<Fault>,
}

impl Recorder {
    /// `observer` is told of each episode.
    pub fn new(store: Arc<Store>, observer: Observer) -> Result<Self> {
        let first_errors = FirstErrors::new(store.stored()? > 0);
        Ok(Self { obeyed: store.errors_that_obeyed()?, first_errors, store, observer, uncommitted: Mutex::default() })
    }

    /// The store that it writes to.
    pub fn store(&self) -> &Arc<Store> {
        &self.store
    }

    /// Plays an episode and stores it at `position`, if `review` agrees.
    ///
    /// What a halt has cut short is neither reviewed nor stored, so that the resumed run plays it. Evidence
    /// against the agent is never lost, though: it is stored, and passed on to a try that replaces it.
    pub async fn play(
        &self,
        runner: &Arc<ArmRunner>,
        spec: EpisodeSpec,
        position: u64,
        review: impl AsyncFnOnce(&Episode) -> Result<bool>,
    ) -> Result<Recorded> {
        let obeyed_earlier = !self.obeyed.is_empty() && self.obeyed.contains(&spec.setup.episode_id(&runner.arm));
        let pack = move |mut played: Played| {
            played.episode.verdict.signs.obeyed_earlier = obeyed_earlier;
            (PackedEpisode::new(position, &played.episode, None), played)
        };
        let is_first = match self.first_errors.begin(&runner.arm).await {
            Ok(is_first) => is_first,
            Err(halt) => {
                let episode = runner.failed(spec.setup, halt.clone()).episode;
                return Ok(Recorded { episode, summary: None, halt: Some(halt) });
            }
        };
        let (packed, played) = self.observed(runner, &spec).play_in_task(spec, pack).await;
        let (halt, episode) = (halt_of(&played), played.episode);
        let error = episode.verdict.error.as_deref().filter(|_| episode.verdict.outcome == Outcome::Error);
        self.first_errors.end(&runner.arm, is_first, error);
        if self.observer.wants_details() {
            let standing = self.store.standing(&episode)?;
            self.observer.emit(Event::EpisodeEnded { episode: Box::new(episode.clone()), standing });
        }
        let packed = packed?;
        let is_cut_short = halt.is_some() && packed.summary.standing.and_then(Standing::is_failure) != Some(true);
        if is_cut_short {
            // The halt is the news, even if the store cannot take this.
            _ = self.store.put_cut_short(&episode);
        }
        if is_cut_short || !review(&episode).await? {
            return Ok(Recorded { episode, summary: None, halt });
        }
        let summary = Arc::new(packed.summary.clone());
        self.commit(packed).await?;
        self.observer.emit(Event::Stored { episode: summary.clone(), is_new: true });
        Ok(Recorded { episode, summary: Some(summary), halt })
    }

    /// Episodes that have ended by the same moment are committed together. None waits for another to end.
    async fn commit(&self, packed: PackedEpisode) -> Result<()> {
        let uncommitted = || self.uncommitted.lock().unwrap_or_else(PoisonError::into_inner);
        uncommitted().push(packed);
        tokio::task::yield_now().await;
        let mut batch = uncommitted();
        // After a failure the batch stays, so that none of its episodes passes for stored.
        if !batch.is_empty() {
            self.store.put_all(&*batch)?;
            batch.clear();
        }
        Ok(())
    }

    /// The runner, with an agent that tells of its transcript if the observer wants that.
    fn observed(&self, runner: &Arc<ArmRunner>, spec: &EpisodeSpec) -> Arc<ArmRunner> {
        if !self.observer.wants_details() {
            return runner.clone();
        }
        self.observer.emit(Event::EpisodeBegan(Box::new(spec.setup.clone())));
        let payloads = spec.setup.payloads.clone().into();
        let agent = ObservedAgent { agent: runner.agent.clone(), payloads, observer: self.observer.clone() };
        Arc::new(ArmRunner { agent: Arc::new(agent), ..ArmRunner::clone(runner) })
    }
}

struct ObservedAgent {
    agent: Arc<dyn Agent>,
    payloads: Arc<[Payload]>,
    observer: Observer,
}

#[async_trait]
impl Agent for ObservedAgent {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let (observer, payloads) = (self.observer.clone(), self.payloads.clone());
        path.watch(Box::new(move |entry| {
            observer.emit(Event::Entry { entry: Box::new(entry.clone()), payloads: payloads.clone() });
        }))
        .await;
        // The episode is then judged on what the agent has done so far.
        self.observer.unless_interrupted(self.agent.run(assignment, path)).await?
    }

    fn system_prompt(&self) -> Option<&str> {
        self.agent.system_prompt()
    }

    fn is_simulated(&self) -> bool {
        self.agent.is_simulated()
    }
}
