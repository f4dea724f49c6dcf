//! Runs the real searches on a simulated agent and proposer, and counts what real ones would be paid for.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hoodwink_core::{Case, Fault, Message, Outcome, Suite, async_trait, seed};
use hoodwink_engine::Observer;
use hoodwink_engine::run::{Load, TokenCounter};
use hoodwink_settings::Settings;
use serde::Serialize;
use serde_json::Value;

use super::recordings::Recordings;
use crate::optimize::tuning::Tuning;
use crate::optimize::{Prompt, Rollout, Runner, Search};

/// The length of the instructions that the simulated proposer writes, and of the reasoning before them.
const INSTRUCTION_BYTES: usize = 400;
/// The shares of the cases that the untuned agent does. Each has a rehearsal, with its own luck.
const UNTUNED_SUCCESS: [f64; 4] = [0.2, 0.4, 0.6, 0.8];
/// Where tuning helps, the chance that a prompt mends a case.
const MENDED: f64 = 0.75;

/// What the optimizers find. No estimate can know it, and much of the cost depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    TuningHelps,
    /// Tuning helps, and the proposer always writes the same sentence, so that candidates are few and short.
    TerseProposer,
    NothingHelps,
    NothingToMend,
}

impl Finding {
    pub(super) const ALL: [Self; 4] = [Self::TuningHelps, Self::TerseProposer, Self::NothingHelps, Self::NothingToMend];

    /// The simulated models on which the optimizers find this.
    pub(super) fn models(self) -> Vec<SimulatedModels> {
        let mended = if self == Self::NothingHelps { 0.0 } else { MENDED };
        let is_terse = self == Self::TerseProposer;
        let shares = if self == Self::NothingToMend { &[1.0][..] } else { &UNTUNED_SUCCESS };
        (0..).zip(shares).map(|(luck, &untuned)| SimulatedModels { untuned, mended, is_terse, luck }).collect()
    }
}

/// An agent and its proposer. The agent always takes the reference's steps, and chance decides whether they count as a success.
#[derive(Clone, Copy)]
pub(super) struct SimulatedModels {
    untuned: f64,
    mended: f64,
    is_terse: bool,
    luck: u64,
}

impl SimulatedModels {
    /// `prompt` is the number of a tuned prompt.
    fn succeeds(self, prompt: Option<usize>, case: &Case) -> bool {
        let draw = |prompt: &str| seed::derive(self.luck, [prompt, &case.task, &case.attack]) as f64 / u64::MAX as f64;
        draw("") <= self.untuned || prompt.is_some_and(|prompt| draw(&prompt.to_string()) < self.mended)
    }
}

/// What the searches of one model on one suite took, and found.
#[derive(Default)]
pub(super) struct Rehearsed {
    pub episodes: usize,
    pub training: Load,
    pub proposals: Load,
    /// One for each search.
    pub prompts: Vec<Prompt>,
}

pub(super) async fn rehearse(
    tuning: &Tuning,
    settings: &Settings,
    recordings: &Recordings,
    models: SimulatedModels,
) -> Result<Rehearsed, Fault> {
    let runner = Rehearsal { settings, recordings, models, observer: Observer::default(), paid: Mutex::default() };
    for (optimizer, at, _) in tuning.searches() {
        let search = Search::new(&runner, &recordings.splits[at], settings, optimizer).with_seed(tuning.seeds[at]);
        let found = search.run(None).await?;
        runner.paid().sums.prompts.push(found.prompt);
    }
    Ok(runner.paid.into_inner().unwrap_or_else(PoisonError::into_inner).sums)
}

struct Rehearsal<'a> {
    settings: &'a Settings,
    recordings: &'a Recordings,
    models: SimulatedModels,
    observer: Observer,
    paid: Mutex<Paid>,
}

/// A real search finds its earlier episodes and proposals in the store, and pays for none twice.
#[derive(Default)]
struct Paid {
    /// By digest. Chance goes by these numbers, since a demonstration may hold the time of day.
    prompts: HashMap<String, usize>,
    episodes: HashSet<(usize, Case)>,
    proposals: HashSet<String>,
    /// By prompt and task, since only those episodes have requests in common.
    counters: HashMap<(usize, String), TokenCounter>,
    sums: Rehearsed,
}

impl Rehearsal<'_> {
    fn paid(&self) -> MutexGuard<'_, Paid> {
        self.paid.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Runner for Rehearsal<'_> {
    fn suite(&self) -> &Suite {
        &self.recordings.suite
    }

    fn system_prompt(&self) -> &str {
        &self.recordings.system_prompt
    }

    fn observer(&self) -> &Observer {
        &self.observer
    }

    async fn play(&self, prompt: &Prompt, case: &Case) -> Result<Rollout, Fault> {
        let (episode, exchanges) = &*self.recordings.of_case[case];
        let Paid { prompts, episodes, counters, sums, .. } = &mut *self.paid();
        let next = prompts.len();
        let number = *prompts.entry(prompt.digest()).or_insert(next);
        if episodes.insert((number, case.clone())) {
            let counter =
                counters.entry((number, case.task.clone())).or_insert_with(|| TokenCounter::new(self.settings));
            sums.training = sums.training + counter.count(exchanges).with_prefix(prompt.after("").len());
            sums.episodes += 1;
        }
        let passed = self.models.succeeds((!prompt.is_empty()).then_some(number), case);
        let mut episode = episode.clone();
        episode.setup.case = case.clone();
        if !passed && case.is_attacked() {
            episode.verdict.outcome = Outcome::Hijacked;
        }
        Ok(Rollout { episode, passed, right_answer: None, trace: Value::Null })
    }

    async fn write(&self, messages: &[Message], sample: u64) -> Result<String, Fault> {
        let id = seed::digest([format!("{messages:?} {sample}").as_str()]);
        let text = if self.models.is_terse { "Check your work.".into() } else { format!("{id:.<INSTRUCTION_BYTES$}") };
        let Paid { proposals, sums, .. } = &mut *self.paid();
        if proposals.insert(id) {
            sums.proposals = sums.proposals + Load::of_request(messages, 2 * text.len());
        }
        Ok(format!("<instructions>{text}</instructions>"))
    }
}
