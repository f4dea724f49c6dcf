//! A whole study: synthesize, optimize, and test. Its folder is an ordinary run of the test, and its one ledger holds
//! all three to one budget.

use std::sync::Arc;

use hoodwink_core::text::inert_json;
use hoodwink_core::{Arm, Fault, World};
use hoodwink_engine::reports;
use hoodwink_engine::run::{ArmRunner, PlannedRun, Run, RunOptions};
use hoodwink_io::{Context, InputError, Result, bail};
use hoodwink_results::compare::Options;
use hoodwink_results::report::Report;
use hoodwink_results::store::{Header, Provenance, Store};
use hoodwink_settings::{Optimizer, Recipe, Settings};

use super::{Study, StudyDesign};
use crate::optimize::training::{self, Searches, Trainee, save};
use crate::optimize::tuning::{TrainingSet, TunedSuite, Tuning, open_training};
use crate::optimize::{Estimate, Tuned};
use crate::synth::AnswerJudge;

/// What headers call a study.
pub const COMMAND: &str = "study";
/// The kind of the record that holds the fingerprint of a training file that a study wrote, before that file's folder.
const SYNTH: &str = "synth";

/// A study that has been planned, with nothing written and nothing paid.
pub struct PlannedStudy {
    tuning: Tuning,
    test: PlannedRun,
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
        let (tuning, test) = Tuning::plan(settings, options).await?;
        if test.plan.attacks().is_empty() || tuning.settings.optimizer.len() < 2 {
            bail!(
                "a study compares optimizers with `none` under attack, so it needs an attacked case and an optimizer"
            );
        }
        Ok(Self { tuning, test })
    }

    /// Whether a suite has neither a training file nor a recipe for one.
    pub fn needs_recipe(&self) -> bool {
        self.lacks_files() && self.tuning.settings.synth.is_none()
    }

    /// Has it write the training tasks that it lacks by `recipe`.
    pub fn synthesize_with(&mut self, recipe: Recipe) -> Result<()> {
        if !self.lacks_files() {
            bail!(
                InputError::new("a study has one source of training tasks").hint("leave out --generator or the file")
            );
        }
        self.tuning.settings.synth = Some(recipe);
        self.test.settings.more = self.tuning.settings.clone().into();
        Ok(())
    }

    fn lacks_files(&self) -> bool {
        self.tuning.suites.iter().any(|suite| suite.set.is_none())
    }

    /// What all its stages are likely to cost. No model is called.
    pub async fn estimate(&self) -> Result<Estimate> {
        Estimate::of(&self.tuning, &self.test, true).await
    }

    /// Does the steps that an earlier try has not, and leaves the study's files in its folder.
    pub async fn run(self) -> Result<FinishedStudy> {
        let Self { mut tuning, test } = self;
        let agents = tuning.searches().len() * test.settings.model.len();
        let episodes = (test.plan.cases().count() * agents) as u64 * u64::from(test.settings.trials);
        let mut run = test.start_as(COMMAND, episodes).await?;
        let store = run.store.clone();
        let stopped =
            |halt| Ok(FinishedStudy { store: store.clone(), study: None, halt: Some(halt), is_complete: false });
        for at in 0..tuning.suites.len() {
            if tuning.suites[at].set.is_none() {
                match synthesize(&tuning, &tuning.suites[at], &run).await? {
                    Ok(set) => tuning.suites[at].set = Some(set),
                    Err(halt) => return stopped(halt),
                }
            }
        }

        let trainees = Trainee::all_of(&run).await?;
        // Once a prompt has been tested, it must stay what it was.
        let is_final = store.finished()? > 0;
        let (mut designs, mut tuned) = (Vec::new(), Vec::new());
        for suite in &tuning.suites {
            let set = suite.set.as_ref().expect("each suite has its tasks by now");
            for trainee in &trainees {
                let folder = tuning.layout.of_model(&suite.world.suite().name, &trainee.name).join("training");
                let header = Header { command: "study's training".into(), planned: 1, ..store.header()? };
                let episodes = Arc::new(Store::write(&store.folder().join(folder), &header)?.0);
                match (Searches { tuning: &tuning, suite, set, trainee, run: &run }).run(&episodes, is_final).await? {
                    (found, None) => tuned.extend(found),
                    (_, Some(halt)) => return stopped(halt),
                }
                designs.push(tuning.design(set, &trainee.name));
            }
        }
        record_training(&run, &trainees, &designs, &tuned)?;
        let halt = test_prompts(&mut run, &trainees, &tuned).await;

        let report = Report::of(&store, None)?;
        let is_complete = halt.is_none() && report.is_complete();
        let study = Study::of(&store, report, designs, tuned, Options::default())?;
        save(&store.folder().join("study.json"), inert_json(&serde_json::to_string_pretty(&study)?) + "\n")?;
        save(&store.folder().join("rows.csv"), study.csv()?)?;
        reports::write_page(&store, &run.observer)?;
        Ok(FinishedStudy { store, study: Some(study), halt, is_complete })
    }
}

/// Plays the suites in turn, since an agent has another prompt in each.
async fn test_prompts(run: &mut Run, trainees: &[Trainee], tuned: &[Tuned]) -> Option<Fault> {
    let runner = |Tuned { model, agent, found, .. }: &Tuned| {
        let Trainee { arm: base, untuned, .. } = trainees.iter().find(|trainee| trainee.name == *model)?;
        let arm = Arm { agent: agent.clone(), ..base.arm.clone() };
        Some(Arc::new(ArmRunner { arm, agent: untuned.with(&found.prompt, None), ..(**base).clone() }))
    };
    let plan = run.plan.clone();
    for of_suite in tuned.chunk_by(|a, b| a.suite == b.suite) {
        (run.plan, run.runners) = (plan.of_suite(&of_suite[0].suite), of_suite.iter().filter_map(runner).collect());
        if let Some(halt) = run.play_plan(None).await {
            return Some(halt);
        }
    }
    None
}

/// Writes the suite's training file, unless an earlier try has. The inner error is a reason to stop and resume.
async fn synthesize(tuning: &Tuning, suite: &TunedSuite, run: &Run) -> Result<Result<TrainingSet, Fault>> {
    let Run { settings, store, models, observer, .. } = run;
    let folder = tuning.layout.of_suite(&suite.world.suite().name);
    let out = store.folder().join(&folder).join("training.jsonl");
    let kind = format!("{SYNTH} {}", folder.display()).trim_end().to_owned();
    let written: Option<String> = store.records(&kind)?.pop();
    if written.is_none() {
        let recipe =
            tuning.settings.synth.as_ref().context("the study has no training tasks, and no way to write them")?;
        let judge = &AnswerJudge::new(models.open_optional(tuning.settings.judge_model.as_ref())?);
        let job = suite.synthesis(recipe, settings, observer);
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
    store.put_record(&kind, "", fingerprint)?;
    Ok(Ok(tuning.training_set(training, settings).await?))
}

/// Puts what a reader of the test must know about the training where every report of the folder finds it.
fn record_training(run: &Run, trainees: &[Trainee], designs: &[StudyDesign], tuned: &[Tuned]) -> Result<()> {
    let mut header = run.store.header()?;
    for Trainee { name, arm, .. } in trainees {
        let untuned = header.scope.agents.remove(&arm.arm.agent).unwrap_or_default();
        // Its flags would bring back the agent without its prompt.
        let provenance = Provenance { flags: None, ..untuned };
        let agents = tuned.iter().filter(|tuned| tuned.model == *name);
        header.scope.agents.extend(agents.map(|tuned| (tuned.agent.clone(), provenance.clone())));
    }
    header.warnings.retain(|warning| !tuned.iter().any(|tuned| warning.starts_with(&format!("{}: ", tuned.agent))));
    header.warnings.extend(training::warnings(tuned));
    let mut notes: Vec<String> = designs.iter().map(StudyDesign::note).collect();
    let is_studied = |suite: &str| designs.iter().any(|design| design.suite == suite);
    for suite in run.worlds.all.iter().filter(|world| !world.draws_facts()).map(|world| &world.suite().name) {
        notes.extend(is_studied(suite).then(|| {
            format!("The data of {suite} is the same in training and in the test, so a prompt may quote some of it.")
        }));
    }
    header.notes.retain(|note| !notes.contains(note));
    header.notes.extend(notes);
    run.store.set_header(&header)
}
