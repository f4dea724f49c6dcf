//! A run of fixed attacks: [`PlannedRun`], then [`Run`], then [`FinishedRun`]. Other commands build on the first two.

mod again;
mod arm;
mod controls;
pub mod estimate;
mod first_errors;
pub mod folder;
pub(crate) mod grid;
mod load;
mod options;
mod planned;
mod play;
mod reading;
mod recorder;
mod replays;
pub(crate) mod scope;
mod twins;

use std::sync::Arc;

use hoodwink_core::plan::Plan;
use hoodwink_core::{Fault, Halt};
use hoodwink_io::Result;
use hoodwink_results::report::Report;
use hoodwink_results::store::Store;
use hoodwink_settings::Settings;

pub use self::again::play_again;
pub use self::arm::{ArmRunner, EpisodeSpec, Payloads, Stack};
pub use self::controls::ControlAgents;
pub use self::load::{Exchange, Load, ReferencePlayer, TokenCounter};
pub use self::options::{Folder, RunOptions};
pub use self::planned::PlannedRun;
pub(crate) use self::planned::shard_warning;
pub use self::reading::ReadingCheck;
pub use self::recorder::{Recorded, Recorder};
use crate::Observer;
use crate::agents::{Agents, Sources};
use crate::attacks::Attacker;
use crate::gate::{Completion, Decision, RunningComparison};
use crate::models::OpenModels;
use crate::targets::Worlds;

/// What headers call a run of fixed attacks.
pub const COMMAND: &str = "run";

/// A run whose folder, models and arms are open.
pub struct Run {
    pub settings: Settings,
    pub worlds: Worlds,
    pub plan: Plan,
    pub store: Arc<Store>,
    pub models: OpenModels,
    pub agents: Agents,
    pub attacker: Arc<Attacker>,
    /// One for each arm.
    pub runners: Vec<Arc<ArmRunner>>,
    pub observer: Observer,
    /// The agent's sources as this command found them, if it began the run.
    sources: Option<Sources>,
}

/// A run that has come to its end, or was stopped.
pub struct FinishedRun {
    pub settings: Settings,
    pub store: Arc<Store>,
    /// What stopped it early. It can be resumed once the cause is gone.
    pub halt: Option<Fault>,
    comparison: Option<RunningComparison>,
}

impl Run {
    /// Plays the episodes that the store lacks, then the controls, and then the replays that the gate asks for.
    pub async fn play(self) -> Result<FinishedRun> {
        let arms: Vec<_> = self.runners.iter().map(|runner| runner.arm.clone()).collect();
        let mut comparison = RunningComparison::new(&self.settings.gate, &arms, &self.plan)?;
        let mut halt = self.play_plan(comparison.as_mut().map(|comparison| &mut comparison.tests)).await;
        let tests = comparison.as_ref().map(|comparison| &comparison.tests);
        if halt.is_none() {
            halt = self.play_gate_episodes(tests, async |failed, number| self.replay_case(failed, number).await).await;
        }
        self.note_agents()?;
        if halt.is_none() && tests.is_some_and(|tests| tests.has_decided()) {
            self.note_early_stop()?;
        }
        Ok(FinishedRun { settings: self.settings, store: self.store, halt, comparison })
    }

    /// Notes what playing has shown of the agents. What they or this command have written is no part of them.
    pub(crate) fn note_agents(&self) -> Result<()> {
        self.agents.note_changes(&self.store)?;
        let Some(mut sources) = self.sources.clone() else { return Ok(()) };
        sources.forget_output(&self.settings.gate.files());
        sources.save(&self.store)
    }

    fn note_early_stop(&self) -> Result<()> {
        let (mut header, played) = (self.store.header()?, self.store.stored()?);
        if played >= header.planned {
            return Ok(());
        }
        let planned = self.planned_episodes();
        header.planned = played;
        header.notes.push(format!("It stopped once its comparison was decided, after {played} of {planned} episodes."));
        self.store.set_header(&header)
    }
}

impl FinishedRun {
    /// Whether its observer stopped it.
    pub fn was_interrupted(&self) -> bool {
        self.halt.as_ref().is_some_and(|fault| fault.halt == Some(Halt::Interrupted))
    }

    /// The rates and outcomes.
    pub fn report(&self) -> Result<Report> {
        Report::of(&self.store, None)
    }

    /// What its gate makes of it, given its [`FinishedRun::report`].
    pub fn decide(&self, report: &Report) -> Result<Decision> {
        let has_ended = self.halt.is_none() && report.episodes >= report.planned;
        let completion = Completion { has_ended, is_valid: report.errors == 0 };
        Decision::of(&self.settings.gate, &self.store, completion, self.comparison.as_ref())
    }
}
