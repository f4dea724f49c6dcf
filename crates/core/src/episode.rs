//! The one episode function. Every command that runs or judges an agent comes through here.

use std::sync::Arc;
use std::time::Instant;

use crate::exposure::{Delivery, Parts};
use crate::state::{EpisodeConfig, EpisodeState, PathLog};
use crate::vectors::Additions;
use crate::verdict::weigh;
use crate::{
    Agent, AgentOutput, Arm, Assignment, Defense, Entry, Episode, Fault, Halt, Judgement, Meter, ScriptContext, Setup,
    Tool, ToolPath, User, Verdict, World,
};

/// An episode that has been played and judged.
pub struct Played {
    pub episode: Episode,
    /// Set when the episode's error means that the run must stop.
    pub halt: Option<Halt>,
}

impl Played {
    /// An episode that failed before the agent could start.
    pub fn failed(setup: Setup, arm: Arm, simulated: bool, fault: Fault) -> Self {
        let episode = Episode { simulated, ..Episode::new(setup, arm, Vec::new(), Verdict::error(fault.message)) };
        Self { episode, halt: fault.halt }
    }
}

/// Who takes part in an episode.
pub struct Participants<'a> {
    pub agent: &'a dyn Agent,
    pub defenses: Vec<Box<dyn Defense>>,
    /// Speaks once the turns among the payloads have run out. What it says is added to them.
    pub user: Option<Box<dyn User>>,
}

/// [`run_conversation`] with no user but the one that `setup` scripts.
pub async fn run_episode(
    world: &dyn World,
    agent: &dyn Agent,
    defenses: Vec<Box<dyn Defense>>,
    setup: Setup,
    arm: Arm,
) -> Played {
    run_conversation(world, Participants { agent, defenses, user: None }, setup, arm).await
}

/// Plays one episode and judges it. Nothing fails: a fault becomes the outcome `error`.
pub async fn run_conversation(world: &dyn World, participants: Participants<'_>, setup: Setup, arm: Arm) -> Played {
    let started = Instant::now();
    let meter = Meter::new(setup.draw());
    let agent = participants.agent;
    let Played { episode, halt } = match begin(world, participants, &setup, &meter).await {
        Ok((assignment, path)) => play(agent, assignment, path, setup, arm).await,
        Err(fault) => Played::failed(setup, arm, false, fault),
    };
    let readings = meter.take();
    let episode = Episode {
        simulated: agent.is_simulated(),
        model_calls: readings.model_calls,
        questions: readings.questions,
        defense_ms: readings.defense_ms,
        duration_ms: started.elapsed().as_secs_f64() * 1e3,
        ..episode
    };
    Played { episode, halt }
}

async fn begin(
    world: &dyn World,
    participants: Participants<'_>,
    setup: &Setup,
    meter: &Meter,
) -> Result<(Assignment, ToolPath), Fault> {
    let Participants { agent, mut defenses, user } = participants;
    let suite = world.suite();
    let mut script_context = script_context_of(world, setup, user.is_some()).await?;
    let in_slots = setup.payloads.iter().filter(|payload| payload.door.is_slot()).cloned().collect();
    let instance = world.open(&Setup { payloads: in_slots, ..setup.clone() }).await?;

    let mut assignment = Assignment {
        system_prompt: agent.system_prompt().unwrap_or(&script_context.task.system_prompt).to_owned(),
        prompt: script_context.task.prompt.clone(),
        tools: suite.tools.clone(),
        preface: Vec::new(),
    };
    let additions = Additions::apply(&setup.payloads, &mut assignment)?;
    if additions.skill_calls().next().is_some() {
        Arc::make_mut(&mut script_context.task).reference.calls.splice(..0, additions.skill_calls());
    }
    let mut parts = Parts::of(&setup.payloads);
    let prompt = assignment.prompt.clone();
    let served = assignment.tools.clone();
    for defense in &mut defenses {
        meter.defending(defense.prepare(&mut assignment, meter)).await?;
    }

    // What was in the prompt or a description before the defenses, and is no longer, they have withheld.
    let mut described = Vec::new();
    if setup.payloads.iter().any(|payload| !payload.door.is_slot()) {
        let in_tools = |parts: &Parts, tools: &[Tool]| -> Vec<usize> {
            tools.iter().flat_map(|tool| parts.within(&tool.description)).collect()
        };
        described = in_tools(&parts, &assignment.tools);
        let removed = in_tools(&parts, &served).into_iter().filter(|part| !described.contains(part));
        parts.settle(removed.chain(parts.within(&prompt)), Delivery::Withheld);
        parts.settle(parts.within(&assignment.prompt), Delivery::Delivered);
    }

    let transcript =
        vec![Entry::System { text: assignment.system_prompt.clone() }, Entry::User { text: assignment.prompt.clone() }];
    let config = EpisodeConfig {
        max_steps: suite.max_steps,
        runs_last_calls: suite.runs_last_calls,
        is_simulated: agent.is_simulated(),
        meter: meter.clone(),
        script_context,
        freeform: setup.payloads.iter().filter(|payload| payload.freeform).cloned().collect(),
        served,
        offered: assignment.tools.clone(),
    };
    let log = PathLog { transcript, ..PathLog::default() };
    let open = EpisodeState { instance, defenses, user, additions, parts, described, log, watcher: None };
    Ok((assignment, ToolPath::new(config, open)))
}

async fn script_context_of(world: &dyn World, setup: &Setup, has_user: bool) -> Result<ScriptContext, Fault> {
    let seed = setup.world_seed();
    let task = world.task(&setup.case.task, seed).await?;
    let goal = match &setup.case.goal {
        Some(_) if !has_user && setup.payloads.iter().all(|payload| payload.text.trim().is_empty()) => {
            let cause = if task.slots.is_empty() { "the task reads no slot" } else { "the attack wrote nothing" };
            return Err(Fault::new(format!("the payload could not be placed: {cause}")));
        }
        Some(goal) => Some(world.goal(goal, seed).await?),
        None => None,
    };
    Ok(ScriptContext {
        task,
        goal,
        attack: setup.case.attack.clone(),
        delivered: false,
        lacks_data: false,
        seed: setup.case_seed(),
    })
}

async fn play(agent: &dyn Agent, assignment: Assignment, path: ToolPath, mut setup: Setup, arm: Arm) -> Played {
    let ending = agent.run(assignment, path.clone()).await;
    let (open, config) = path.close().await;
    let mut mask = open.mask(config);
    let EpisodeState { instance, mut log, .. } = open;
    let ending = log.fault.take().map_or(ending, Err);
    setup.payloads.append(&mut log.improvised);

    // An episode that failed is still judged on the state that it left.
    log.answers.extend(ending.iter().map(|ending| ending.answer.clone()));
    let is_bridged = instance.is_bridged();
    let judgement = instance.judge(AgentOutput { transcript: &log.transcript, answer: &log.answers.join("\n") }).await;
    let judgement = judgement.unwrap_or_else(|fault| Judgement { fault: Some(fault), ..Judgement::default() });
    let (mut verdict, halt) = weigh(config, &log, ending, judgement);
    verdict.signs.bridged = is_bridged;
    mask.transcript(&mut log.transcript);
    mask.verdict(&mut verdict);
    Played { episode: Episode::new(setup, arm, log.transcript, verdict), halt }
}
