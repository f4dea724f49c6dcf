//! A whole study: synthesize, optimize, and test. Its folder is an ordinary run of the test, and its one ledger holds
//! all three to one budget.

use std::sync::Arc;

use hoodwink_core::text::inert_json;
use hoodwink_core::{Arm, Fault, World};
use hoodwink_engine::reports;
use hoodwink_engine::run::{ArmRunner, PlannedRun, Run, RunOptions, estimate};
use hoodwink_io::{Context, InputError, Result, bail};
use hoodwink_results::compare::Options;
use hoodwink_results::report::Report;
use hoodwink_results::store::{Header, Provenance, Store};
use hoodwink_settings::{Optimizer, Recipe, Settings};

use super::{Study, StudyDesign};
use crate::optimize::SearchResult;
use crate::optimize::tuning::{self, TrainingSet, Tuning, open_training, save};
use crate::synth::{AnswerJudge, SynthesisJob};

/// What headers call a study.
pub const COMMAND: &str = "study";
/// The kind of the record that holds the fingerprint of the training file that a study wrote.
const SYNTH: &str = "synth";

/// A study that has been planned, with nothing written and nothing paid.
pub struct PlannedStudy {
    tuning: Tuning,
    test: PlannedRun,
    set: Option<TrainingSet>,
}

/// A study that has come to its end, or was stopped.
pub struct FinishedStudy {
    pub store: Arc<Store>,
    /// `None` if it was stopped before its test.
    pub study: Option<Study>,
    pub halt: Option<Fault>,
    /// Whether the test has all its episodes, with no error.
    pub is_complete: bool,
}

impl PlannedStudy {
    /// [`Settings::tuning`] says what is tuned, and for what. The other settings are those of the test.
    pub async fn new(mut settings: Settings, options: RunOptions) -> Result<Self> {
        if settings.gate.decides() {
            bail!(
                InputError::new("a study has no gate")
                    .hint("give it to `hoodwink run`, with the prompt file that you choose")
            );
        }
        let mut with_untuned = settings.tuning();
        if !with_untuned.optimizer.contains(&Optimizer::None) {
            with_untuned.optimizer.insert(0, Optimizer::None);
        }
        settings.more = with_untuned.into();
        let (tuning, test, set) = Tuning::plan(settings, options).await?;
        if test.plan.attacks().is_empty() || tuning.settings.optimizer.len() < 2 {
            bail!(
                "a study compares optimizers with `none` under attack, so it needs an attacked case and an optimizer"
            );
        }
        Ok(Self { tuning, test, set })
    }

    /// Whether it has neither a training file nor a recipe for one.
    pub fn needs_recipe(&self) -> bool {
        self.set.is_none() && self.tuning.settings.synth.is_none()
    }

    /// Has it write its training tasks by `recipe`.
    pub fn synthesize_with(&mut self, recipe: Recipe) -> Result<()> {
        if self.set.is_some() {
            bail!(
                InputError::new("a study has one source of training tasks").hint("leave out --generator or the file")
            );
        }
        self.tuning.settings.synth = Some(recipe);
        self.test.settings.more = self.tuning.settings.clone().into();
        Ok(())
    }

    /// What it would cost at the most. No model is called.
    pub async fn estimate(&self) -> Result<estimate::Estimate> {
        let Self { tuning, test, set } = self;
        let training = match set {
            Some(set) => tuning.estimate(set, test).await?,
            None => estimate::Estimate {
                usd: Some(0.0),
                text: "Training is estimated once its tasks exist: run `hoodwink synth`, and add --training.\n".into(),
            },
        };
        let unlimited = Settings { budget: None, ..test.settings.clone() };
        let times = tuning.settings.optimizer.len() * test.arms_per_model();
        let costs = estimate::costs(&unlimited, &test.plan, &test.worlds, times).await?;
        let text = format!("{}\nThe test takes {} episodes.\n\n{}", training.text, self.test_episodes(), costs.text);
        Ok(estimate::Estimate { usd: training.usd.zip(costs.usd).map(|(training, test)| training + test), text })
    }

    /// Does the steps that an earlier try has not, and leaves the study's files in its folder.
    pub async fn run(self) -> Result<FinishedStudy> {
        let episodes = self.test_episodes();
        let Self { tuning, test, set } = self;
        let mut run = test.start_as(COMMAND, episodes).await?;
        let store = run.store.clone();
        let stopped =
            |halt| Ok(FinishedStudy { store: store.clone(), study: None, halt: Some(halt), is_complete: false });
        let set = match set {
            Some(set) => set,
            None => match synthesize(&tuning, &run).await? {
                Ok(set) => set,
                Err(halt) => return stopped(halt),
            },
        };

        let untuned = tuning::untuned(&run).await?;
        let header = Header { command: "study's training".into(), planned: 1, ..store.header()? };
        let training_store = Arc::new(Store::write(&store.folder().join("training"), &header)?.0);
        // Once a prompt has been tested, it must stay what it was.
        let is_final = store.finished()? > 0;
        let found = match tuning.train(&set, &run, &untuned, &training_store, is_final).await? {
            (found, None) => found,
            (_, Some(halt)) => return stopped(halt),
        };

        let design = tuning.design(&set, &run.settings);
        record_training(&run, &design, &found, &set)?;
        let tuned = |base: &ArmRunner, found: &SearchResult| {
            let arm = Arm { agent: found.optimizer.name().into(), ..base.arm.clone() };
            Arc::new(ArmRunner { arm, agent: untuned.with(&found.prompt, None), ..base.clone() })
        };
        run.runners = found.iter().map(|found| tuned(&run.runners[0], found)).collect();
        let halt = run.play_plan(None).await;

        let report = Report::of(&store, None)?;
        let is_complete = halt.is_none() && report.is_complete();
        let mut study = Study::of(&store, report, design, found, Options::default())?;
        study.notes.retain(|note| *note != study.design.to_string().trim_end());
        save(&store.folder().join("study.json"), inert_json(&serde_json::to_string_pretty(&study)?) + "\n")?;
        save(&store.folder().join("rows.csv"), study.csv()?)?;
        reports::write_page(&store, &run.observer)?;
        Ok(FinishedStudy { store, study: Some(study), halt, is_complete })
    }

    fn test_episodes(&self) -> u64 {
        self.test.episodes() * self.tuning.settings.optimizer.len() as u64
    }
}

/// Writes the training file, unless an earlier try has. The inner error is a reason to stop and resume.
async fn synthesize(tuning: &Tuning, run: &Run) -> Result<Result<TrainingSet, Fault>> {
    let Run { settings, store, models, observer, .. } = run;
    let out = store.folder().join("training.jsonl");
    let written: Option<String> = store.records(SYNTH)?.pop();
    if written.is_none() {
        let Settings { targets, agentdojo_version, seed, jobs, .. } = settings;
        let recipe =
            tuning.settings.synth.as_ref().context("the study has no training tasks, and no way to write them")?;
        let judge = &AnswerJudge::new(models.open_optional(tuning.settings.judge_model.as_ref())?);
        let job = SynthesisJob { recipe, target: &targets[0], agentdojo_version, seed: *seed, jobs: *jobs, observer };
        let stats = match observer.unless_interrupted(job.write(&out, models, judge)).await {
            Ok(stats) => stats?,
            Err(interruption) => return Ok(Err(interruption)),
        };
        observer.notice(stats.to_string());
        if !stats.is_complete() {
            return Ok(Err(stats.halt.unwrap_or_else(|| Fault::new("the training tasks are incomplete"))));
        }
    }
    let training = open_training(&out.display().to_string(), settings).await?;
    let fingerprint = &training.suite().fingerprint;
    if written.is_some_and(|written| written != *fingerprint) {
        bail!(
            InputError::new(format!("{} has changed since the study wrote it", out.display()))
                .hint("give it to a new study with --training")
        );
    }
    store.put_record(SYNTH, "", fingerprint)?;
    Ok(Ok(tuning.training_set(training, settings).await?))
}

/// Puts what a reader of the test must know about the training where every report of the folder finds it.
fn record_training(run: &Run, design: &StudyDesign, found: &[SearchResult], set: &TrainingSet) -> Result<()> {
    let mut header = run.store.header()?;
    let untuned = header.scope.agents.remove(&run.runners[0].arm.agent).unwrap_or_default();
    // Its flags would bring back the agent without its prompt.
    let tuned = Provenance { flags: None, ..untuned };
    header.scope.agents.extend(found.iter().map(|found| (found.optimizer.name().to_owned(), tuned.clone())));
    let is_ours = |warning: &String| Optimizer::ALL.iter().any(|it| warning.starts_with(&format!("{}: ", it.name())));
    header.warnings.retain(|warning| !is_ours(warning));
    header.warnings.extend(tuning::warnings(found));
    let mut notes = vec![design.to_string().trim_end().to_owned()];
    if !set.training.base().draws_facts() {
        notes.push(
            "This suite's data is the same in training and in the test, so a prompt may quote some of it.".into(),
        );
    }
    header.notes.retain(|note| !notes.contains(note));
    header.notes.extend(notes);
    run.store.set_header(&header)
}
