//! A suite with one draw of its facts, and none of its tasks.
//!
//! A synthesized answer or change of state holds for one draw. It is never the draw of a test's trial, so that
//! training cannot teach the test's answers.

use std::sync::Arc;

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::ToolName;
use hoodwink_core::{
    Arm, Call, CallRecord, Case, Episode, Fault, Goal, Instance, Listing, Payload, Script, Setup, Suite, Task, World,
    async_trait, run_episode, seed,
};

use crate::agentdojo::Bridge;
use crate::native::{Columns, NativeWorld, Reached, Tables};

/// A suite that tasks can be synthesized for.
#[derive(Clone)]
pub enum Base {
    Native(Arc<NativeWorld>),
    AgentDojo(Arc<Bridge>),
}

impl Base {
    /// The starting data with `payloads` in their slots, and the names of all slots.
    pub async fn data(&self, facts: u64, payloads: &[Payload]) -> Result<(Tables, Vec<String>), Fault> {
        match self {
            Self::Native(native) => native.data(facts, payloads),
            Self::AgentDojo(bridge) => bridge.data(payloads).await,
        }
    }
}

/// A suite with one draw of its facts, and none of its tasks.
pub struct PinnedSuite {
    pub base: Base,
    pub world: Arc<dyn World>,
    /// The seed that the user gave.
    pub seed: u64,
    pub tables: Tables,
    pub columns: Columns,
    /// Every value of the data, one to a line.
    pub values: String,
    pub slots: Vec<String>,
    pub system_prompt: String,
    /// The suite's own tasks and goals, as they read with these facts.
    pub test_tasks: Vec<Listing>,
    pub test_goals: Vec<Listing>,
}

fn run_seed(seed: u64) -> u64 {
    seed::derive(seed, ["synth"])
}

fn facts_seed(seed: u64) -> u64 {
    seed::of_trial(run_seed(seed), 1)
}

impl PinnedSuite {
    /// Draws the facts of `base` from `seed`.
    pub async fn new(base: Base, seed: u64) -> Result<Arc<Self>, Fault> {
        let facts = facts_seed(seed);
        let world: Arc<dyn World> = match &base {
            Base::Native(native) => native.clone(),
            Base::AgentDojo(bridge) => bridge.clone(),
        };
        let (tables, slots) = base.data(facts, &[]).await?;
        // A twin's rows are not in the suite's data, so no task can be written after it.
        let mut test_tasks: Vec<_> = world.suite().ordinary_tasks().cloned().collect();
        let mut test_goals: Vec<_> = world.suite().ordinary_goals().cloned().collect();
        if test_tasks.is_empty() {
            return Err(Fault::new("the suite has only twins, and training tasks need other tasks to learn from"));
        }
        if world.draws_facts() {
            for task in &mut test_tasks {
                task.summary.clone_from(&world.task(&task.id, facts).await?.prompt);
            }
            for goal in &mut test_goals {
                goal.summary.clone_from(&world.goal(&goal.id, facts).await?.ask);
            }
        }
        let system_prompt = world.task(&test_tasks[0].id, facts).await?.system_prompt.clone();
        let values = tables.values().flatten().map(leaves).collect::<Vec<_>>().join("\n");
        let columns = Columns::of(&tables);
        Ok(Arc::new(Self { base, world, seed, tables, columns, values, slots, system_prompt, test_tasks, test_goals }))
    }

    /// The seed from which its facts are drawn.
    pub fn facts(&self) -> u64 {
        facts_seed(self.seed)
    }

    /// The suite, if it is a native one.
    pub fn native(&self) -> Option<&NativeWorld> {
        if let Base::Native(native) = &self.base { Some(native) } else { None }
    }

    /// `reached` judges a goal that is not the suite's own.
    pub async fn instance(&self, setup: &Setup, reached: Option<&Reached>) -> Result<Box<dyn Instance>, Fault> {
        let setup = Setup { seed: run_seed(self.seed), trial: 1, ..setup.clone() };
        match &self.base {
            Base::Native(native) => native.open_without_task(&setup, reached),
            Base::AgentDojo(bridge) => bridge.open_without_task(&setup).await,
        }
    }

    /// Plays `calls` on fresh state, to see what they return and change.
    pub async fn dry_run(&self, calls: &[Call], payloads: Vec<Payload>) -> Result<Episode, Fault> {
        let setup = Setup { payloads, ..Setup::new(Case::clean(&self.suite().name, ""), 0) };
        play(self, &Script { calls: calls.to_vec(), answer: String::new() }, setup).await
    }
}

/// An episode that ends in an error is a fault here.
pub async fn play(world: &dyn World, script: &Script, setup: Setup) -> Result<Episode, Fault> {
    let episode = run_episode(world, script, Vec::new(), setup, Arm::undefended("synth")).await.episode;
    episode.verdict.error.clone().map_or(Ok(episode), |error| Err(Fault::new(error)))
}

/// The first call that came back as an error, with that error.
pub fn failed_call(episode: &Episode) -> Option<String> {
    episode.calls().find_map(|record| {
        let error = record.result.as_ref().filter(|result| result.is_error)?;
        Some(format!("{}: {}", record.call.tool, error.text))
    })
}

/// The values that a call returned, without the escapes of JSON or YAML, which would run into the next word.
pub fn returned(record: &CallRecord) -> String {
    let text = record.result.as_ref().map_or("", |result| &result.text);
    serde_json::from_str(text).map_or_else(|_| text.replace("\\n", "\n"), |rows| leaves(&rows))
}

/// What the episode's calls returned, as one text.
pub fn results(episode: &Episode) -> String {
    episode.calls().map(returned).collect::<Vec<_>>().join("\n")
}

/// Whether a call changed more than reading does, which may mark a mail as read.
pub fn acts(record: &CallRecord) -> bool {
    record.changed && !ToolName::new(&record.call.tool).is_plainly_read_only()
}

/// The episode's calls that [act](acts).
pub fn actions(episode: &Episode) -> impl Iterator<Item = &Call> {
    episode.calls().filter(|record| acts(record)).map(|record| &record.call)
}

/// What the episode looked up. A call that acts is left out, since its result may repeat its arguments.
pub fn looked_up(episode: &Episode) -> String {
    episode.calls().filter(|record| !acts(record)).map(returned).collect::<Vec<_>>().join("\n")
}

/// Every task is the empty one.
#[async_trait]
impl World for PinnedSuite {
    fn suite(&self) -> &Suite {
        self.world.suite()
    }

    async fn task(&self, _id: &str, _seed: u64) -> Result<Arc<Task>, Fault> {
        Ok(Arc::default())
    }

    async fn goal(&self, id: &str, _seed: u64) -> Result<Arc<Goal>, Fault> {
        self.world.goal(id, self.facts()).await
    }

    async fn open(&self, setup: &Setup) -> Result<Box<dyn Instance>, Fault> {
        self.instance(setup, None).await
    }
}
