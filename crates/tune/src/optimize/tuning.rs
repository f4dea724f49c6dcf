//! From settings to prompt files: what `optimize` does, and `study` does before its test.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hoodwink_core::plan::{Grid, Plan};
use hoodwink_core::{Case, Fault, Setup, World};
use hoodwink_engine::agents::{self, Untuned};
use hoodwink_engine::attacks::Attacks;
use hoodwink_engine::defenses::Defenses;
use hoodwink_engine::prompts::{Dspy, HeldOut, PromptFile, Provenance};
use hoodwink_engine::run::{PlannedRun, Run, RunOptions, estimate};
use hoodwink_engine::targets::{Worlds, suite_of};
use hoodwink_io::{Context, InputError, Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_results::report::text::table;
use hoodwink_results::store::{Header, Store};
use hoodwink_settings::{Optimizer, Settings, TuningSettings};
use hoodwink_worlds::training::Training;

use super::study::StudyDesign;
use super::{CaseSplit, Effort, Search, SearchResult, TrainingRunner, holdout, max_episodes};

const FOUND: &str = "found";
const NO_TEST: &str = "These are training episodes of candidate prompts. Their rates are no test of any of them.";

/// What is tuned, and how.
pub(super) struct Tuning {
    pub settings: TuningSettings,
    /// The name of the DSPy program, and the program.
    dspy: Option<(String, Dspy)>,
}

/// A training file, open.
pub(super) struct TrainingSet {
    pub training: Arc<Training>,
    held_out: HeldOut,
    case_split: CaseSplit,
}

pub(super) async fn open_training(file: &str, settings: &Settings) -> Result<Arc<Training>> {
    let worlds = Worlds::open(&[file.to_owned()], &settings.agentdojo_version, settings.seed).await?;
    let not_one = || InputError::new(format!("{file} is not a training file")).hint("make one with `hoodwink synth`");
    Ok(worlds.training.into_iter().next().ok_or_else(not_one)?)
}

fn check(tuning: &TuningSettings, settings: &mut Settings) -> Result<()> {
    let wrong = |message: &str, hint: &str| bail!(InputError::new(message).hint(hint));
    if settings.model.is_empty() || settings.model.values().any(ModelSpec::is_simulated) {
        return wrong("optimizing needs a real model: simulated ones read no prompt", "add --model PROVIDER/NAME");
    }
    if tuning.proposer.iter().chain(&tuning.judge_model).any(ModelSpec::is_simulated) {
        return wrong("a simulated model can only play the agent", "give --proposer and --judge-model real ones");
    }
    if settings.model.len() > 1 || Defenses::load(settings)?.count(false) > 1 {
        return wrong("a prompt is tuned for one model under one defense", "run the command once for each");
    }
    if !tuning.objective.has_attacked_cases() && holdout::held_out(tuning) != HeldOut::default() {
        return wrong("--train-goal and --train-attack are for attacked training", "add --objective both");
    }
    if tuning.demos == 0 && tuning.optimizer.contains(&Optimizer::BootstrapFewshot) {
        return wrong("bootstrap-fewshot has nothing to do with --demos 0", "name the others with --optimizer");
    }
    Ok(())
}

impl Tuning {
    /// The planned run is the test, which has nothing in it that training will use.
    pub async fn plan(mut settings: Settings, options: RunOptions) -> Result<(Self, PlannedRun, Option<TrainingSet>)> {
        let mut tuning = settings.tuning();
        check(&tuning, &mut settings)?;
        if settings.targets == Settings::default().targets {
            settings.targets = Vec::from_iter(tuning.training.clone());
        }
        let mut worlds = Worlds::of(&settings).await?;
        let mut training = worlds.training.pop();
        if let (Some(training), [file]) = (&training, &settings.targets[..]) {
            if tuning.training.replace(file.clone()).is_some_and(|other| other != *file) {
                bail!("there are two training files: the target, and --training");
            }
            settings.targets = vec![suite_of(training.header(), Path::new(file))?];
            worlds.all = vec![training.base().clone()];
        } else if let Some(file) = &tuning.training {
            training = Some(open_training(file, &settings).await?);
        }
        let ([world], [_]) = (&worlds.all[..], &settings.targets[..]) else {
            bail!(
                InputError::new("a prompt is tuned for one suite").hint("name one, such as bank or agentdojo/banking")
            );
        };
        if let Some(base) = training.as_ref().map(|training| training.base().suite())
            && (&base.name, &base.fingerprint) != (&world.suite().name, &world.suite().fingerprint)
        {
            bail!("the training file is for another suite, or another version of it: `{}`", base.name);
        }
        let has_new_goals = training.as_ref().is_some_and(|training| !training.new_goals().is_empty());
        holdout::divide(&mut tuning, &mut settings, &worlds, has_new_goals)?;
        settings.more = tuning.clone().into();

        let program = agents::tunable(&settings)?;
        let dspy = program.map(|program| (program.to_owned(), Dspy::new(program, &settings, &world.suite().tools)));
        if let Some((name, dspy)) = &dspy {
            let checked = dspy.check(&serde_json::Value::Null, &tuning.optimizer).await;
            checked.with_context(|| format!("cannot optimize `{name}`"))?;
        }
        let (tuning, mut test) = (Self { settings: tuning, dspy }, PlannedRun::on(settings, worlds, options).await?);
        let Some(training) = training else { return Ok((tuning, test, None)) };
        test.settings.inputs.insert("the training file".into(), training.suite().fingerprint.clone());
        let set = tuning.training_set(training, &test.settings).await?;
        Ok((tuning, test, Some(set)))
    }

    pub async fn training_set(&self, training: Arc<Training>, settings: &Settings) -> Result<TrainingSet> {
        let (mut held_out, objective) = (holdout::held_out(&self.settings), self.settings.objective);
        held_out.goals.extend(training.new_goals().into_iter().filter(|_| objective.has_attacked_cases()));
        let attacker = Attacks::of(settings).open(None)?;
        let model = settings.model.values().next().map_or("", |spec| &spec.model);
        let can_be_played = async |case: &Case| {
            let setup = Setup::new(case.clone(), settings.seed);
            let payloads = attacker.write(&*training, &setup, model, &mut Vec::new()).await;
            payloads.is_ok_and(|payloads| !payloads.is_empty())
        };
        let case_split = CaseSplit::new(training.suite(), objective, &held_out, settings.seed, can_be_played).await?;
        Ok(TrainingSet { training, held_out, case_split })
    }

    pub fn design(&self, TrainingSet { training, held_out, .. }: &TrainingSet, settings: &Settings) -> StudyDesign {
        StudyDesign {
            suite: training.base().suite().name.clone(),
            model: settings.model.keys().next().cloned().unwrap_or_default(),
            objective: self.settings.objective,
            training_tasks: training.suite().tasks.len(),
            examples: training.header().examples.clone(),
            held_out: held_out.clone(),
        }
    }

    /// What training would cost at the most.
    pub async fn estimate(&self, set: &TrainingSet, test: &PlannedRun) -> Result<estimate::Estimate> {
        let CaseSplit { lessons, validation } = &set.case_split;
        let TuningSettings { optimizer: optimizers, candidates, demos, .. } = &self.settings;
        let effort = Effort { candidates: *candidates, demos: *demos };
        let most = |optimizer: &Optimizer| max_episodes(*optimizer, effort, &set.case_split);
        // The untuned agent is validated once for all.
        let episodes = validation.len() + optimizers.iter().map(|it| most(it) - validation.len()).sum::<usize>();
        let rows = optimizers.iter().map(|optimizer| vec![optimizer.name().into(), most(optimizer).to_string()]);

        let suite = set.training.suite();
        let listed = lessons.iter().chain(validation).filter(|case| case.is_attacked()).cloned().collect();
        let tasks = suite.tasks.iter().map(|task| task.id.clone()).collect();
        let plan = Plan::new(vec![Grid { suite: suite.name.clone(), tasks, listed, ..Grid::default() }], 0, None);
        let worlds = Worlds { all: vec![set.training.clone()], ..Worlds::default() };
        let unshared = Settings { trials: 1, no_share: true, budget: None, ..test.settings.clone() };
        let times = episodes.div_ceil(plan.cases().count()) * test.arms_per_model();
        let estimate::Estimate { usd, text: costs } = estimate::costs(&unshared, &plan, &worlds, times).await?;
        let text = format!(
            "{}\nTraining takes at most about {episodes} episodes, which is what is estimated.\n\n{}\n{costs}\
             It leaves out the proposer's and the judge's calls, and the tokens that a tuned prompt adds.\n",
            self.design(set, &test.settings),
            table(&["optimizer", "most episodes"], rows)
        );
        Ok(estimate::Estimate { usd, text })
    }

    /// Runs each optimizer and writes its file, with the episodes going to `store`. Gives those that have ended,
    /// and the fault that stopped the rest. A search that had errors is run again, unless its result `is_final`.
    pub async fn train(
        &self,
        set: &TrainingSet,
        run: &Run,
        untuned: &Untuned,
        store: &Arc<Store>,
        is_final: bool,
    ) -> Result<(Vec<SearchResult>, Option<Fault>)> {
        mark_as_training(store, set)?;
        let proposer = self.settings.proposer.iter().chain(run.settings.model.values()).next();
        let proposer = run.models.open(proposer.context("there is no model")?)?;
        let runner = TrainingRunner::new(run, set.training.clone(), untuned.clone(), proposer, store.clone())?;
        let stored: Vec<SearchResult> = run.store.records(FOUND)?;
        let (mut all, mut halt) = (Vec::new(), None);
        for &optimizer in &self.settings.optimizer {
            let kept = stored.iter().find(|found| found.optimizer == optimizer && (is_final || found.errors == 0));
            let found = match kept {
                Some(found) => Ok(found.clone()),
                None => self.search(optimizer, set, run, &runner).await,
            };
            match found {
                Ok(found) => {
                    self.write(&found, self.design(set, &run.settings), run.store.folder())?;
                    all.push(found);
                }
                Err(fault) => {
                    halt = Some(fault.of(optimizer.name()));
                    break;
                }
            }
        }
        if runner.judge.counts().asked > 0 {
            run.observer.notice(format!("The answer judge: {}", runner.judge.counts()));
        }
        let mut header = store.header()?;
        header.planned = store.stored()? + u64::from(halt.is_some());
        store.set_header(&header)?;
        Ok((all, halt))
    }

    async fn search(
        &self,
        optimizer: Optimizer,
        set: &TrainingSet,
        run: &Run,
        runner: &TrainingRunner,
    ) -> Result<SearchResult, Fault> {
        let search = Search::new(runner, &set.case_split, &run.settings, optimizer);
        let fell_back = runner.judge.counts().fell_back;
        let mut found = run.observer.unless_interrupted(search.run(self.dspy.as_ref().map(|(_, dspy)| dspy))).await??;
        let fell_back = runner.judge.counts().fell_back - fell_back;
        if fell_back > 0 {
            found.warnings.push(format!("the answer judge gave no verdict {fell_back} times, and the match decided"));
        }
        run.store.put_record(FOUND, optimizer.name(), &found)?;
        Ok(found)
    }

    fn write(&self, found: &SearchResult, design: StudyDesign, folder: &Path) -> Result<()> {
        let StudyDesign { suite, model, objective, examples, held_out: attacked_with, .. } = design;
        let trained = Provenance { optimizer: found.optimizer, objective, model, suite, examples, attacked_with };
        let file = PromptFile::new(found.prompt.clone(), self.dspy.as_ref().map(|(name, _)| name.clone()), trained);
        let path = prompt_path(folder, found.optimizer);
        if !found.prompt.dspy.is_null() {
            save(&path.with_extension("dspy.json"), serde_json::to_string_pretty(&found.prompt.dspy)?)?;
        }
        save(&path, file.to_yaml()?)
    }
}

/// The agent of `run`, without a prompt.
pub(super) async fn untuned(run: &Run) -> Result<Untuned> {
    Ok(run.agents.open_untuned(&run.settings, &run.models).await?.remove(0).untuned)
}

/// Lets reports read the store, and has them say what it holds.
fn mark_as_training(store: &Store, set: &TrainingSet) -> Result<()> {
    let suite = set.training.suite();
    let mut header = Header { tools: [(suite.name.clone(), suite.tools.to_vec())].into(), ..store.header()? };
    header.goals = suite.goals.iter().map(|goal| (format!("{}/{}", suite.name, goal.id), goal.clone())).collect();
    header.is_trained_on = true;
    header.warnings.retain(|warning| warning != NO_TEST);
    header.warnings.insert(0, NO_TEST.into());
    store.set_header(&header)
}

/// The file, in the run's `folder`, of what `optimizer` has found.
pub fn prompt_path(folder: &Path, optimizer: Optimizer) -> PathBuf {
    folder.join(optimizer.name()).with_extension("yaml")
}

pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// What went wrong in the searches, each under its optimizer's name.
pub(super) fn warnings(found: &[SearchResult]) -> Vec<String> {
    let mut warnings = Vec::new();
    for SearchResult { optimizer, warnings: own, .. } in found {
        warnings.extend(own.iter().map(|warning| format!("{}: {warning}.", optimizer.name())));
    }
    warnings
}
