//! A whole run of optimizers, with no test.

use std::sync::Arc;

use hoodwink_core::Fault;
use hoodwink_engine::{PlannedRun, RunOptions};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_results::store::Store;
use hoodwink_settings::Settings;

use super::study::StudyDesign;
use super::training::{self, Searches, Trainee};
use super::tuning::Tuning;
use super::{Estimate, Tuned};

/// What headers call such a run.
pub const COMMAND: &str = "optimize";

/// Searches that have been planned, with nothing written and nothing paid.
pub struct PlannedOptimization {
    tuning: Tuning,
    test: PlannedRun,
}

/// What the searches have found. Each one's prompt file is in the run's folder.
pub struct FinishedOptimization {
    /// With the goals and attacks that training has left for a test.
    pub settings: Settings,
    pub store: Arc<Store>,
    pub design: StudyDesign,
    pub found: Vec<Tuned>,
    pub warnings: Vec<String>,
    /// What stopped the rest.
    pub halt: Option<Fault>,
}

impl PlannedOptimization {
    /// [`Settings::tuning`] says what is tuned, and for what.
    pub async fn new(settings: Settings, options: RunOptions) -> Result<Self> {
        if settings.gate.decides() || !settings.task.is_empty() || settings.sample.is_some() || settings.trials > 1 {
            bail!(
                InputError::new("`optimize` runs no test, so it takes no --task, --sample, --trials or gate")
                    .hint("give them to `hoodwink study`, or to `hoodwink run` with the prompt file")
            );
        }
        let (tuning, test) = Tuning::plan(settings, options).await?;
        if tuning.suites.len() > 1 && !tuning.settings.training.is_empty() || tuning.layout.has_models {
            bail!(
                InputError::new("`optimize` tunes a prompt for one suite and one model")
                    .hint("name one of each, or use `hoodwink study`")
            );
        }
        if tuning.suites[0].set.is_none() {
            bail!(
                InputError::new("there are no training tasks")
                    .hint("add --training FILE, which `hoodwink synth` writes")
            );
        }
        Ok(Self { tuning, test })
    }

    /// What they are likely to cost. No model is called.
    pub async fn estimate(&self) -> Result<Estimate> {
        Estimate::of(&self.tuning, &self.test, false).await
    }

    /// Runs the searches that have no sound result yet.
    pub async fn run(self) -> Result<FinishedOptimization> {
        let Self { tuning, test } = self;
        let run = test.start_as(COMMAND, 1).await?;
        let (suite, trainee) = (&tuning.suites[0], &Trainee::all_of(&run).await?.remove(0));
        let set = suite.set.as_ref().expect("it was planned with one");
        let (found, halt) = Searches { tuning: &tuning, suite, set, trainee, run: &run }.run(&run.store, false).await?;
        let (design, warnings) = (tuning.design(set, &trainee.name), training::warnings(&found));
        Ok(FinishedOptimization { settings: run.settings, store: run.store, design, found, warnings, halt })
    }
}

impl FinishedOptimization {
    /// Whether every search ended, with no error.
    pub fn is_complete(&self) -> bool {
        self.halt.is_none() && self.found.iter().all(|tuned| tuned.found.errors == 0)
    }
}
