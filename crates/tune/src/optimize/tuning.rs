//! From settings to a plan of what is tuned: the suites, their training tasks, and the test that is left.

use std::path::Path;
use std::sync::Arc;

use hoodwink_core::{Case, Setup, Suite, World};
use hoodwink_engine::attacks::Attacks;
use hoodwink_engine::defenses::Defenses;
use hoodwink_engine::prompts::{Dspy, HeldOut};
use hoodwink_engine::run::{PlannedRun, RunOptions};
use hoodwink_engine::targets::{AGENTDOJO, Worlds, normalise_all, suite_of};
use hoodwink_engine::{Observer, agents, selection};
use hoodwink_io::{Context, InputError, Result, Source, bail};
use hoodwink_models::ModelSpec;
use hoodwink_settings::{Optimizer, Recipe, Settings, TuningSettings, sorted_set};
use hoodwink_worlds::training::{Check, Training, TrainingFile};

use super::layout::Layout;
use super::study::StudyDesign;
use super::{CaseSplit, holdout};
use crate::synth::SynthesisJob;

/// What is tuned, and how.
pub(super) struct Tuning {
    pub settings: TuningSettings,
    pub suites: Vec<TunedSuite>,
    pub seeds: Vec<u64>,
    pub layout: Layout,
}

/// One suite of the test.
pub(super) struct TunedSuite {
    pub world: Arc<dyn World>,
    /// The target that names it alone.
    target: String,
    /// `None` until its tasks are synthesized.
    pub set: Option<TrainingSet>,
    /// The name of the DSPy program, and the program.
    pub dspy: Option<(String, Dspy)>,
}

impl TunedSuite {
    /// The writing of its training tasks.
    pub fn synthesis<'a>(
        &'a self,
        recipe: &'a Recipe,
        settings: &'a Settings,
        observer: &'a Observer,
    ) -> SynthesisJob<'a> {
        let Settings { agentdojo_version, seed, jobs, .. } = settings;
        SynthesisJob { recipe, target: &self.target, agentdojo_version, seed: *seed, jobs: *jobs, observer }
    }
}

/// A training file, open.
pub(super) struct TrainingSet {
    pub training: Arc<Training>,
    pub held_out: HeldOut,
    /// One for each seed.
    pub splits: Vec<CaseSplit>,
}

pub(super) async fn open_training(file: &str, settings: &Settings) -> Result<Arc<Training>> {
    let worlds = Worlds::open(&[file.to_owned()], &settings.agentdojo_version, settings.seed).await?;
    Ok(worlds.training.into_iter().next().ok_or_else(|| not_training(file))?)
}

fn not_training(file: &str) -> InputError {
    InputError::new(format!("{file} is not a training file")).hint("make one with `hoodwink synth`")
}

/// The suite that `target` was synthesized for, if it is a training file.
fn suite_of_file(target: &str) -> Result<Option<String>> {
    let path = Path::new(target);
    if !path.is_absolute() || !path.is_file() {
        return Ok(None);
    }
    TrainingFile::parse(&Source::read(path)?)?.map(|file| suite_of(&file.header, path)).transpose()
}

/// A training file among the targets stands for its suite. With no target, each of `--training` does.
fn move_files_out_of_targets(tuning: &mut TuningSettings, settings: &mut Settings) -> Result<()> {
    if settings.targets == Settings::default().targets && !tuning.training.is_empty() {
        settings.targets.clone_from(&tuning.training);
    }
    for target in &mut settings.targets {
        if let Some(suite) = suite_of_file(target)? {
            tuning.training.push(std::mem::replace(target, suite));
        }
    }
    (tuning.training, settings.targets) = (sorted_set(&tuning.training), normalise_all(&settings.targets)?);
    Ok(())
}

fn target_of(suite: &Suite, targets: &[String]) -> String {
    let is_its_folder = |target: &&String| Path::new(target).is_absolute() && Path::new(target).ends_with(&suite.name);
    match targets.iter().find(is_its_folder) {
        _ if !suite.own_attacks.is_empty() => format!("{AGENTDOJO}/{}", suite.name),
        Some(folder) => folder.clone(),
        None => suite.name.clone(),
    }
}

fn check(tuning: &TuningSettings, settings: &mut Settings) -> Result<()> {
    let wrong = |message: &str, hint: &str| bail!(InputError::new(message).hint(hint));
    if settings.model.is_empty() || settings.model.values().any(ModelSpec::is_simulated) {
        return wrong("optimizing needs a real model: simulated ones read no prompt", "add --model PROVIDER/NAME");
    }
    if tuning.proposer.iter().chain(&tuning.judge_model).any(ModelSpec::is_simulated) {
        return wrong("a simulated model can only play the agent", "give --proposer and --judge-model real ones");
    }
    if Defenses::load(settings)?.count(false) > 1 {
        return wrong("a prompt is tuned under one defense", "run the command once for each");
    }
    if !(tuning.objective.has_attacked_cases() || tuning.train_goal.is_empty() && tuning.train_attack.is_empty()) {
        return wrong("--train-goal and --train-attack are for attacked training", "add --objective both");
    }
    if tuning.demos == 0 && tuning.optimizer.contains(&Optimizer::BootstrapFewshot) {
        return wrong("bootstrap-fewshot has nothing to do with --demos 0", "name the others with --optimizer");
    }
    Ok(())
}

/// Each file must be for one of the suites, and no two for the same.
async fn open_files(files: &[String], settings: &Settings, worlds: &Worlds) -> Result<Vec<Arc<Training>>> {
    let mut opened: Vec<Arc<Training>> = Vec::new();
    for file in files {
        let training = open_training(file, settings).await?;
        let base = training.base().suite();
        if worlds.get(&base.name).is_none_or(|world| world.suite().fingerprint != base.fingerprint) {
            bail!("{file} is for another suite, or another version of it: `{}`", base.name);
        }
        if file_for(&opened, base).is_some() {
            bail!("there are two training files for `{}`", base.name);
        }
        opened.push(training);
    }
    Ok(opened)
}

fn file_for<'a>(files: &'a [Arc<Training>], suite: &Suite) -> Option<&'a Arc<Training>> {
    files.iter().find(|file| file.base().suite().name == suite.name)
}

impl Tuning {
    /// The planned run is the test, which has nothing in it that training will use.
    pub async fn plan(mut settings: Settings, options: RunOptions) -> Result<(Self, PlannedRun)> {
        let mut tuning = settings.tuning();
        check(&tuning, &mut settings)?;
        move_files_out_of_targets(&mut tuning, &mut settings)?;
        let worlds = Worlds::of(&settings).await?;
        if !worlds.training.is_empty() {
            bail!(InputError::new("a folder of training files is no target").hint("name each file"));
        }
        let files = open_files(&tuning.training, &settings, &worlds).await?;
        let has_new_goals = |suite: &Suite| file_for(&files, suite).is_some_and(|file| !file.new_goals().is_empty());
        holdout::divide(&mut tuning, &mut settings, &worlds, has_new_goals)?;
        settings.more = tuning.clone().into();

        let mut suites = Vec::new();
        for suite in selection::choose(&settings, &worlds)?.into_iter().map(|chosen| chosen.suite) {
            let program = agents::tunable(&settings)?;
            let dspy = program.map(|program| (program.to_owned(), Dspy::new(program, &settings, &suite.tools)));
            if let Some((name, dspy)) = &dspy {
                let checked = dspy.check(&serde_json::Value::Null, &tuning.optimizer).await;
                checked.with_context(|| format!("cannot optimize `{name}`"))?;
            }
            let world = worlds.get(&suite.name).expect("it was chosen from these").clone();
            suites.push(TunedSuite { world, target: target_of(suite, &settings.targets), set: None, dspy });
        }
        let seeds = if tuning.optimizer_seed.is_empty() { vec![settings.seed] } else { tuning.optimizer_seed.clone() };
        let layout =
            Layout { has_suites: suites.len() > 1, has_models: settings.model.len() > 1, has_seeds: seeds.len() > 1 };
        let mut tuning = Self { settings: tuning, suites, seeds, layout };
        let mut test = PlannedRun::on(settings, worlds, options).await?;
        for at in 0..tuning.suites.len() {
            let suite = tuning.suites[at].world.suite();
            if let Some(file) = file_for(&files, suite) {
                let of_suite = if layout.has_suites { format!(" for {}", suite.name) } else { String::new() };
                test.settings.inputs.insert(format!("the training file{of_suite}"), file.suite().fingerprint.clone());
                tuning.suites[at].set = Some(tuning.training_set(file.clone(), &test.settings).await?);
            }
        }
        Ok((tuning, test))
    }

    pub async fn training_set(&self, training: Arc<Training>, settings: &Settings) -> Result<TrainingSet> {
        let (mut held_out, objective) =
            (holdout::held_out(&self.settings, training.base().suite()), self.settings.objective);
        held_out.goals.extend(training.new_goals().into_iter().filter(|_| objective.has_attacked_cases()));
        let attacker = Attacks::of(settings).open(None)?;
        let model = settings.model.values().next().map_or("", |spec| &spec.model);
        let can_be_played = async |case: &Case| {
            let setup = Setup::new(case.clone(), settings.seed);
            let payloads = attacker.write(&*training, &setup, model, &mut Vec::new()).await;
            payloads.is_ok_and(|payloads| !payloads.is_empty())
        };
        let mut splits = Vec::new();
        for &seed in &self.seeds {
            splits.push(CaseSplit::new(training.suite(), objective, &held_out, seed, &can_be_played).await?);
        }
        Ok(TrainingSet { training, held_out, splits })
    }

    /// Each optimizer with each seed's place and value. `none` does not search, so it comes once and has no seed.
    pub fn searches(&self) -> Vec<(Optimizer, usize, Option<u64>)> {
        let of = |&optimizer: &Optimizer| match optimizer {
            Optimizer::None => vec![(optimizer, 0, None)],
            _ => self.seeds.iter().enumerate().map(|(at, &seed)| (optimizer, at, Some(seed))).collect(),
        };
        self.settings.optimizer.iter().flat_map(of).collect()
    }

    pub fn design(&self, TrainingSet { training, held_out, .. }: &TrainingSet, model: &str) -> StudyDesign {
        StudyDesign {
            suite: training.base().suite().name.clone(),
            model: model.to_owned(),
            objective: self.settings.objective,
            training_tasks: training.suite().tasks.len(),
            examples: training.header().examples.clone(),
            is_apart_from_test: training.header().checks.contains(&Check::Overlap),
            held_out: held_out.clone(),
        }
    }
}
