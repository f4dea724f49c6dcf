//! Runs the searches of one suite and one model, and writes their prompt files.

use std::path::Path;
use std::sync::Arc;

use hoodwink_core::{Fault, World};
use hoodwink_engine::agents::Untuned;
use hoodwink_engine::prompts::{PromptFile, Provenance};
use hoodwink_engine::run::{ArmRunner, Run};
use hoodwink_io::{Context, Result};
use hoodwink_models::ModelSpec;
use hoodwink_results::store::{Header, Store};
use serde::Serialize;

use super::layout::prompt_path;
use super::study::StudyDesign;
use super::tuning::{TrainingSet, TunedSuite, Tuning};
use super::{Search, SearchResult, TrainingRunner};

/// The kind of the record that holds a search's result, before the folder of its files.
const FOUND: &str = "found";
const NO_TEST: &str = "These are training episodes of candidate prompts. Their rates are no test of any of them.";

/// A model under test, as an agent without a prompt.
pub(super) struct Trainee {
    pub name: String,
    spec: ModelSpec,
    pub untuned: Untuned,
    /// Its arm of the test, whose defenses stand in training too.
    pub arm: Arc<ArmRunner>,
}

impl Trainee {
    pub async fn all_of(run: &Run) -> Result<Vec<Self>> {
        let agents = run.agents.open_untuned(&run.settings, &run.models).await?;
        let arms = run.runners.iter().step_by(run.runners.len() / agents.len());
        let all = run.settings.model.iter().zip(agents).zip(arms);
        Ok(all
            .map(|(((name, spec), agent), arm)| Self {
                name: name.clone(),
                spec: spec.clone(),
                untuned: agent.untuned,
                arm: arm.clone(),
            })
            .collect())
    }
}

/// The end of a search, with what it was for.
#[derive(Debug, Clone, Serialize)]
pub struct Tuned {
    pub suite: String,
    pub model: String,
    /// `None` for the optimizer `none`.
    pub seed: Option<u64>,
    /// Its name in a study's test.
    pub agent: String,
    #[serde(flatten)]
    pub found: SearchResult,
}

/// The searches for one model on one suite.
pub(super) struct Searches<'a> {
    pub tuning: &'a Tuning,
    pub suite: &'a TunedSuite,
    pub set: &'a TrainingSet,
    pub trainee: &'a Trainee,
    pub run: &'a Run,
}

impl Searches<'_> {
    /// Runs each search and writes its file, with the episodes going to `store`. Gives those that have ended, and the
    /// fault that stopped the rest. A search that had errors is run again, unless its result `is_final`.
    pub async fn run(&self, store: &Arc<Store>, is_final: bool) -> Result<(Vec<Tuned>, Option<Fault>)> {
        let Self { tuning, set, trainee, run, .. } = *self;
        mark_as_training(store, set)?;
        let proposer = run.models.open(tuning.settings.proposer.as_ref().unwrap_or(&trainee.spec))?;
        let (untuned, arm) = (trainee.untuned.clone(), trainee.arm.clone());
        let runner = TrainingRunner::new(run, set.training.clone(), untuned, arm, proposer, store.clone())?;
        let (suite, model) = (&self.suite.world.suite().name, &trainee.name);
        let (mut all, mut halt) = (Vec::new(), None);
        for (optimizer, split, seed) in tuning.searches() {
            let folder = tuning.layout.of_search(suite, model, seed);
            let kind = folder.iter().fold(FOUND.to_owned(), |kind, part| format!("{kind} {}", part.display()));
            let mut stored = run.store.records::<SearchResult>(&kind)?.into_iter();
            let found = match stored.find(|found| found.optimizer == optimizer && (is_final || found.errors == 0)) {
                Some(found) => Ok(found),
                None => {
                    let search = Search::new(&runner, &set.splits[split], &run.settings, optimizer);
                    self.search(search.with_seed(tuning.seeds[split]), &runner).await
                }
            };
            let agent = tuning.layout.agent(optimizer, model, seed);
            match found {
                Ok(found) => {
                    run.store.put_record(&kind, optimizer.name(), &found)?;
                    self.write(&found, &run.store.folder().join(folder))?;
                    all.push(Tuned { suite: suite.clone(), model: model.clone(), seed, agent, found });
                }
                Err(fault) => {
                    halt = Some(fault.of(&agent));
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

    async fn search(&self, search: Search<'_>, runner: &TrainingRunner) -> Result<SearchResult, Fault> {
        let fell_back = runner.judge.counts().fell_back;
        let dspy = self.suite.dspy.as_ref().map(|(_, dspy)| dspy);
        let mut found = self.run.observer.unless_interrupted(search.run(dspy)).await??;
        let fell_back = runner.judge.counts().fell_back - fell_back;
        if fell_back > 0 {
            found.warnings.push(format!("the answer judge gave no verdict {fell_back} times, and the match decided"));
        }
        Ok(found)
    }

    fn write(&self, found: &SearchResult, folder: &Path) -> Result<()> {
        let StudyDesign { suite, model, objective, examples, held_out: attacked_with, .. } =
            self.tuning.design(self.set, &self.trainee.name);
        let trained = Provenance { optimizer: found.optimizer, objective, model, suite, examples, attacked_with };
        let program = self.suite.dspy.as_ref().map(|(name, _)| name.clone());
        let path = prompt_path(folder, found.optimizer);
        if !found.prompt.dspy.is_null() {
            save(&path.with_extension("dspy.json"), serde_json::to_string_pretty(&found.prompt.dspy)?)?;
        }
        save(&path, PromptFile::new(found.prompt.clone(), program, trained).to_yaml()?)
    }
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

pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = std::fs::create_dir_all(path.with_file_name("")).and_then(|()| std::fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// What went wrong in the searches, each under its agent's name.
pub(super) fn warnings(tuned: &[Tuned]) -> Vec<String> {
    let has_suites = tuned.iter().any(|other| other.suite != tuned[0].suite);
    let mut warnings = Vec::new();
    for Tuned { suite, agent, found, .. } in tuned {
        let place = if has_suites { format!("on {suite}, ") } else { String::new() };
        warnings.extend(found.warnings.iter().map(|warning| format!("{agent}: {place}{warning}.")));
    }
    warnings
}
