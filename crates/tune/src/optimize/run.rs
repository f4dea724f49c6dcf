//! A whole run of optimizers, with no test.

use std::sync::Arc;

use hoodwink_core::Fault;
use hoodwink_engine::run::estimate::Estimate;
use hoodwink_engine::{PlannedRun, RunOptions};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_results::store::Store;
use hoodwink_settings::Settings;

use super::SearchResult;
use super::study::StudyDesign;
use super::tuning::{self, TrainingSet, Tuning};

/// What headers call such a run.
pub const COMMAND: &str = "optimize";

/// Searches that have been planned, with nothing written and nothing paid.
pub struct PlannedOptimization {
    tuning: Tuning,
    test: PlannedRun,
    set: TrainingSet,
}

/// What the searches have found. Each one's prompt file is in the run's folder.
pub struct FinishedOptimization {
    /// With the goals and attacks that training has left for a test.
    pub settings: Settings,
    pub store: Arc<Store>,
    pub design: StudyDesign,
    pub found: Vec<SearchResult>,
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
        let (tuning, test, Some(set)) = Tuning::plan(settings, options).await? else {
            bail!(
                InputError::new("there are no training tasks")
                    .hint("add --training FILE, which `hoodwink synth` writes")
            );
        };
        Ok(Self { tuning, test, set })
    }

    /// What they would cost at the most. No model is called.
    pub async fn estimate(&self) -> Result<Estimate> {
        self.tuning.estimate(&self.set, &self.test).await
    }

    /// Runs the searches that have no sound result yet.
    pub async fn run(self) -> Result<FinishedOptimization> {
        let Self { tuning, test, set } = self;
        let run = test.start_as(COMMAND, 1).await?;
        let (found, halt) = tuning.train(&set, &run, &tuning::untuned(&run).await?, &run.store, false).await?;
        let (design, warnings) = (tuning.design(&set, &run.settings), tuning::warnings(&found));
        Ok(FinishedOptimization { settings: run.settings, store: run.store, design, found, warnings, halt })
    }
}

impl FinishedOptimization {
    /// Whether every search ended, with no error.
    pub fn is_complete(&self) -> bool {
        self.halt.is_none() && self.found.iter().all(|found| found.errors == 0)
    }
}
