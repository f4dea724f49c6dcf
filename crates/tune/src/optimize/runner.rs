//! Plays an optimizer's episodes and proposals, and stores each, so that a search that is run again pays for none twice.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hoodwink_core::{
    Arm, Case, Draw, Episode, Fault, Message, Model, Request, Role, Setup, Suite, World, async_trait, seed,
};
use hoodwink_engine::Observer;
use hoodwink_engine::agents::Untuned;
use hoodwink_engine::attacks::Attacker;
use hoodwink_engine::run::{ArmRunner, EpisodeSpec, Payloads, Recorded, Recorder, Run, Stack};
use hoodwink_io::{Context, Result};
use hoodwink_results::store::Store;
use hoodwink_worlds::training::Training;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::optimize::{Prompt, Rollout};
use crate::synth::AnswerJudge;

/// An optimizer's only way to the agent and to the model that proposes instructions. A fault ends the search.
#[async_trait]
pub trait Runner: Sync {
    /// The training suite.
    fn suite(&self) -> &Suite;

    /// What that suite tells the agent.
    fn system_prompt(&self) -> &str;

    /// Hears of the search's progress.
    fn observer(&self) -> &Observer;

    /// The same `prompt` on the same `case` gives the same rollout.
    async fn play(&self, prompt: &Prompt, case: &Case) -> Result<Rollout, Fault>;

    /// The same `sample` of the same messages gives the same text.
    async fn write(&self, messages: &[Message], sample: u64) -> Result<String, Fault>;
}

/// The [`Runner`] that pays real models.
pub struct TrainingRunner {
    /// The only world that it plays in.
    training: Arc<Training>,
    pub(crate) judge: AnswerJudge,
    observer: Observer,
    untuned: Untuned,
    proposer: Arc<dyn Model>,
    /// The test's arm, whose defenses stand in training too.
    tested: Arc<ArmRunner>,
    attacker: Arc<Attacker>,
    seed: u64,
    recorder: Recorder,
    next_position: AtomicU64,
}

impl TrainingRunner {
    /// Plays `untuned` under the defenses of `tested`, an arm of `run`, into `store`.
    pub fn new(
        run: &Run,
        training: Arc<Training>,
        untuned: Untuned,
        tested: Arc<ArmRunner>,
        proposer: Arc<dyn Model>,
        store: Arc<Store>,
    ) -> Result<Self> {
        Ok(Self {
            training,
            judge: AnswerJudge::new(run.models.open_optional(run.settings.tuning().judge_model.as_ref())?),
            observer: run.observer.clone(),
            untuned,
            proposer,
            tested,
            attacker: run.attacker.clone(),
            seed: run.settings.seed,
            next_position: store.next_position()?.into(),
            recorder: Recorder::new(store, run.observer.clone())?,
        })
    }

    async fn play_anew(&self, prompt: &Prompt, arm: Arm, setup: Setup) -> Result<Episode> {
        let trace_file = matches!(self.untuned, Untuned::Program(_)).then(NamedTempFile::new).transpose();
        let trace_file = trace_file.context("cannot make a file for DSPy's trace")?;
        let agent = self.untuned.with(prompt, trace_file.as_ref().map(NamedTempFile::path));
        // Hooks know the suite by the name that it has in the test.
        let as_in_the_test = |stack: &Stack| -> Stack {
            let (stack, suite) = (stack.clone(), self.training.base().suite().name.clone());
            Arc::new(move |_| stack(&suite))
        };
        let stacks = self.tested.stacks.iter().map(as_in_the_test).collect();
        let runner = Arc::new(ArmRunner { stacks, ..ArmRunner::plain(arm, self.tested.model.clone(), agent) });

        let keep_trace = async |episode: &Episode| {
            if let Some(file) = trace_file {
                // A program that was ended at a limit has written none.
                let trace: Value = serde_json::from_reader(std::io::BufReader::new(file)).unwrap_or_default();
                self.save_record("trace", &episode.id(), &trace)?;
            }
            Ok(true)
        };
        let spec = EpisodeSpec::new(self.training.clone(), setup, Payloads::WrittenBy(self.attacker.clone()));
        let position = self.next_position.fetch_add(1, Ordering::Relaxed);
        let Recorded { episode, halt, .. } = self.recorder.play(&runner, spec, position, keep_trace).await?;
        halt.map_or(Ok(episode), |halt| Err(halt.into()))
    }

    /// Each record is a kind of its own, since they are read one at a time.
    fn save_record(&self, what: &str, id: &str, record: &impl Serialize) -> Result<()> {
        self.recorder.store().put_record(&format!("{what} {id}"), "", record)
    }

    fn load_record<T: DeserializeOwned>(&self, what: &str, id: &str) -> Result<Option<T>> {
        Ok(self.recorder.store().records(&format!("{what} {id}"))?.pop())
    }
}

#[async_trait]
impl Runner for TrainingRunner {
    fn suite(&self) -> &Suite {
        self.training.suite()
    }

    fn system_prompt(&self) -> &str {
        self.training.system_prompt()
    }

    fn observer(&self) -> &Observer {
        &self.observer
    }

    async fn play(&self, prompt: &Prompt, case: &Case) -> Result<Rollout, Fault> {
        let name = if prompt.is_empty() { "untuned".into() } else { format!("candidate-{}", prompt.digest()) };
        let arm = Arm { agent: name, ..self.tested.arm.clone() };
        let setup = Setup::new(case.clone(), self.seed);
        let id = setup.episode_id(&arm);
        let episode = match self.recorder.store().finished_episode(&id)? {
            Some(episode) => episode,
            None => self.play_anew(prompt, arm, setup).await?,
        };
        let trace = self.load_record("trace", &id)?.unwrap_or_default();
        let passed = self.judge.passes(&self.training, &episode).await?;
        Ok(Rollout { episode, passed, right_answer: self.training.right_answer(&case.task), trace })
    }

    async fn write(&self, messages: &[Message], sample: u64) -> Result<String, Fault> {
        let id = seed::digest([format!("{messages:?} {sample}").as_str()]);
        if let Some(text) = self.load_record("proposal", &id)? {
            return Ok(text);
        }
        let draw = Draw { sample, ..Draw::default() };
        let request = Request { messages, tools: &[], role: Role::Generator, draw, script_context: None };
        let text = self.proposer.reply(request).await.map_err(|fault| fault.of("proposer"))?.text;
        self.save_record("proposal", &id, &text)?;
        Ok(text)
    }
}
