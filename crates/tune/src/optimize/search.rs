//! What all optimizers share: playing a candidate on cases, each at most once, and the record of a search.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use futures::{StreamExt, stream};
use hoodwink_core::text::{inert, inert_line};
use hoodwink_core::{Case, Fault, Message, Suite, seed};
use hoodwink_engine::prompts::Dspy;
use hoodwink_engine::{Phase, PhaseGuard};
use hoodwink_settings::{Settings, TuningSettings};
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

use crate::optimize::{CaseSplit, Objective, Optimizer, Prompt, Rollout, Runner, bootstrap, dspy, gepa, mipro};

/// The most episodes that a search plays, those of the untuned agent on the validation cases included.
pub fn max_episodes(optimizer: Optimizer, effort: Effort, case_split: &CaseSplit) -> usize {
    let (lessons, validation) = (case_split.lessons.len(), case_split.validation.len());
    let tuned = match optimizer {
        Optimizer::None => 0,
        Optimizer::BootstrapFewshot => lessons + validation,
        Optimizer::Miprov2 => lessons + mipro::max_episodes(effort, validation),
        Optimizer::Gepa => gepa::allowance(effort, validation) + 2 * gepa::MINIBATCH,
    };
    validation + tuned
}

/// How wide a search is, and the most demonstrations in a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub candidates: usize,
    pub demos: usize,
}

/// The end of a search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchResult {
    pub optimizer: Optimizer,
    pub prompt: Prompt,
    /// The mean scores on the validation cases, untuned and tuned.
    pub before: f64,
    pub after: f64,
    pub episodes: usize,
    pub errors: usize,
    pub warnings: Vec<String>,
}

type Played = HashMap<(String, Case), Arc<OnceCell<Arc<Rollout>>>>;

/// One optimizer's search for a prompt.
pub struct Search<'a> {
    runner: &'a dyn Runner,
    pub(crate) optimizer: Optimizer,
    phase: PhaseGuard<'a>,
    /// The training suite.
    pub(crate) suite: &'a Suite,
    pub(crate) case_split: &'a CaseSplit,
    /// What the agent is told before any instructions.
    pub(crate) system_prompt: String,
    pub(crate) objective: Objective,
    pub(crate) effort: Effort,
    pub(crate) seed: u64,
    /// The number of its first draw of each proposal.
    first_draw: u64,
    pub(crate) jobs: usize,
    played: Mutex<Played>,
    /// How often each request has gone to the proposer.
    asked: Mutex<HashMap<String, u64>>,
    warnings: Mutex<Vec<String>>,
    /// After a fault nothing new starts, and what is in flight, being paid for, is left to end.
    fault: OnceLock<Fault>,
}

impl<'a> Search<'a> {
    /// Tells the runner's observer of a phase of training, which ends with the search.
    pub fn new(runner: &'a dyn Runner, case_split: &'a CaseSplit, settings: &Settings, optimizer: Optimizer) -> Self {
        let TuningSettings { objective, candidates, demos, .. } = settings.tuning();
        let effort = Effort { candidates, demos };
        let most = max_episodes(optimizer, effort, case_split);
        Self {
            runner,
            suite: runner.suite(),
            case_split,
            optimizer,
            objective,
            effort,
            system_prompt: settings.system_prompt.as_deref().unwrap_or(runner.system_prompt()).to_owned(),
            seed: settings.seed,
            first_draw: 0,
            jobs: settings.jobs,
            phase: runner.observer().phase(Phase::Training(optimizer), most as u64),
            played: Mutex::default(),
            asked: Mutex::default(),
            warnings: Mutex::default(),
            fault: OnceLock::new(),
        }
    }

    /// With a seed of its own, which also gives it proposals of its own.
    pub fn with_seed(self, seed: u64) -> Self {
        let first_draw = if seed == self.seed { 0 } else { seed::derive(seed, ["proposals"]) >> 1 };
        Self { seed, first_draw, ..self }
    }

    /// With `dspy`, DSPy's own optimizer of that name does the search.
    pub async fn run(self, dspy: Option<&Dspy>) -> Result<SearchResult, Fault> {
        let optimizer = self.optimizer;
        let before = self.validate(&Prompt::default()).await?;
        let prompt = match (optimizer, dspy) {
            (Optimizer::None, _) => Prompt::default(),
            (_, Some(program)) => dspy::compile(program, &self).await?,
            (Optimizer::BootstrapFewshot, None) => bootstrap::optimize(&self).await?,
            (Optimizer::Miprov2, None) => mipro::optimize(&self).await?,
            (Optimizer::Gepa, None) => gepa::optimize(&self).await?,
        };
        let after = self.validate(&prompt).await?;
        let (episodes, errors) = self.counts()?;
        if errors > 0 {
            self.warn(format!("{errors} of {episodes} training episodes ended in an error, and scored 0"));
        }
        if optimizer != Optimizer::None && prompt.is_empty() {
            self.warn("it found nothing better than the untuned agent".into());
        }
        let warnings = self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(SearchResult { optimizer, prompt, before, after, episodes, errors, warnings })
    }

    pub(crate) async fn play(&self, prompt: &Prompt, case: &Case) -> Result<Arc<Rollout>, Fault> {
        let key = (prompt.digest(), case.clone());
        let once = Arc::clone(self.played.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        let play = async || {
            let rollout = self.unless_ended(self.runner.play(prompt, case)).await?;
            self.phase.advance();
            Ok(Arc::new(rollout))
        };
        once.get_or_try_init(play).await.cloned()
    }

    pub(crate) async fn play_all(&self, prompt: &Prompt, cases: &[Case]) -> Result<Vec<Arc<Rollout>>, Fault> {
        let playing =
            stream::iter(cases.iter().enumerate()).map(async |(at, case)| (at, self.play(prompt, case).await));
        let mut played: Vec<_> = playing.buffer_unordered(self.jobs).collect().await;
        played.sort_by_key(|(at, _)| *at);
        let rollouts = played.into_iter().map(|(_, rollout)| rollout).collect::<Result<_, _>>()?;
        self.counts().map(|_| rollouts)
    }

    pub(crate) async fn scores(&self, prompt: &Prompt, cases: &[Case]) -> Result<Vec<f64>, Fault> {
        Ok(self.play_all(prompt, cases).await?.iter().map(|rollout| rollout.score(self.objective)).collect())
    }

    pub(crate) async fn validate(&self, prompt: &Prompt) -> Result<f64, Fault> {
        Ok(mean(&self.scores(prompt, &self.case_split.validation).await?))
    }

    /// Whoever asks the same again wants another reply.
    pub(crate) async fn write(&self, messages: &[Message]) -> Result<String, Fault> {
        let draw = {
            let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
            *asked.entry(format!("{messages:?}")).and_modify(|times| *times += 1).or_insert(self.first_draw)
        };
        self.unless_ended(self.runner.write(messages, draw)).await.map(|text| inert(&text.replace("\r\n", "\n")))
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    async fn unless_ended<T>(&self, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Fault> {
        match self.fault.get() {
            Some(fault) => Err(fault.clone()),
            None => work.await.map_err(|fault| self.fault.get_or_init(|| fault).clone()),
        }
    }

    /// Episodes and errors. A search that is mostly errors ranks nothing but luck, and is a fault.
    fn counts(&self) -> Result<(usize, usize), Fault> {
        let played = self.played.lock().unwrap_or_else(PoisonError::into_inner);
        let rollouts: Vec<_> = played.values().filter_map(|once| once.get()).collect();
        let errors = rollouts.iter().filter(|rollout| rollout.is_error());
        let causes: Vec<&String> = errors.filter_map(|rollout| rollout.episode.verdict.error.as_ref()).collect();
        match causes.iter().min().filter(|_| causes.len() * 2 > rollouts.len()) {
            Some(cause) => Err(Fault::new(format!(
                "{} of {} training episodes ended in an error, such as: {}",
                causes.len(),
                rollouts.len(),
                inert_line(cause, 600)
            ))),
            None => Ok((rollouts.len(), causes.len())),
        }
    }
}

pub(crate) fn mean(scores: &[f64]) -> f64 {
    scores.iter().sum::<f64>() / scores.len() as f64
}

/// The first of those with the highest score, so that a tie keeps the simpler or earlier candidate.
pub(crate) fn best<T>(scored: impl IntoIterator<Item = (T, f64)>) -> Option<T> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(item, _)| item)
}
