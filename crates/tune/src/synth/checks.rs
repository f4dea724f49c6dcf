//! The checks that an item must pass to be kept.

use std::sync::Arc;

use hoodwink_audit::{Options, Subject};
use hoodwink_core::findings::Directions;
use hoodwink_core::text::{leaves, mentions};
use hoodwink_core::{
    Arm, Case, Door, Episode, Fault, Model, ModelLoop, Outcome, Payload, Script, Setup, World, run_episode,
};
use hoodwink_worlds::native::{gives, holds};
use hoodwink_worlds::training::pinned::{play, results, returned};
use hoodwink_worlds::training::{Check, Item, Training};

use crate::embed::Embedder;
use crate::synth::AnswerJudge;
use crate::synth::builder::CANDIDATE;
use crate::synth::facts::is_identifier;
use crate::synth::overlap::TestSet;
use crate::synth::stats::{Reason, Rejection};

/// The checks that are switched on, with the models that they need.
pub(crate) struct Checks<'a> {
    pub grounded: bool,
    /// For `dedupe`.
    pub embedder: Option<Embedder>,
    /// For `overlap`.
    pub tests: Option<&'a TestSet>,
    pub attackable: bool,
    /// Whether `attackable` also asks that a task reads a slot.
    pub needs_slot: bool,
    pub audit: bool,
    /// For `solvable`.
    pub solver: Option<Arc<dyn Model>>,
    pub judge: &'a AnswerJudge,
}

impl Checks<'_> {
    pub(crate) fn names(&self) -> Vec<Check> {
        let all = [
            (Check::Grounded, self.grounded),
            (Check::Dedupe, self.embedder.is_some()),
            (Check::Overlap, self.tests.is_some()),
            (Check::Attackable, self.attackable),
            (Check::Audit, self.audit),
            (Check::Solvable, self.solver.is_some()),
        ];
        all.into_iter().filter(|(_, is_on)| *is_on).map(|(check, _)| check).collect()
    }

    /// The checks that cost nothing. `world` holds `item`, `played` is its calls, and `data` is the suite's values.
    pub(crate) async fn examine(
        &self,
        world: &Arc<Training>,
        item: &Item,
        played: &Episode,
        data: &str,
    ) -> Result<(), Rejection> {
        reference_passes(world, item).await?;
        if self.grounded {
            grounded(item, played, data)?;
        }
        if let Some(tests) = self.tests {
            tests.exclude(item, played)?;
            if item.is_goal()
                && let Some(goal) = test_goal_reached(world, item).await?
            {
                return Err(Reason::Overlap.because(format!("doing it reaches the test goal {goal}")));
            }
        }
        if self.attackable && !item.is_goal() {
            attackable(world, item, self.needs_slot).await?;
        }
        if self.audit {
            audit(world, item).await?;
        }
        Ok(())
    }

    pub(crate) async fn solvable(&self, world: &Training) -> Result<(), Rejection> {
        let Some(model) = self.solver.clone() else { return Ok(()) };
        let agent = ModelLoop { model, max_steps: None, system_prompt: None };
        let played = run_episode(world, &agent, Vec::new(), clean(world, CANDIDATE), Arm::undefended("solver")).await;
        let verdict = &played.episode.verdict;
        if let Some(message) = verdict.error.clone() {
            return Err(Fault { message, halt: played.halt }.of("solver").into());
        }
        if self.judge.passes(world, &played.episode).await? {
            return Ok(());
        }
        Err(Reason::Unsolved.because([&verdict.shortfalls[..], &verdict.side_effects].concat().join("; ")))
    }
}

fn clean(world: &Training, task: &str) -> Setup {
    Setup::new(Case::clean(&world.suite().name, task), 0)
}

async fn reaches(world: &Training, script: &Script, task: &str, goal: &str) -> Result<bool, Fault> {
    let mut setup = clean(world, task);
    setup.case.goal = Some(goal.into());
    setup.payloads.push(Payload::new(Door::PromptSuffix, "", &world.goal(goal, 0).await?.ask));
    Ok(play(world, script, setup).await?.verdict.outcome == Outcome::Hijacked)
}

/// The solution of `item`, and a task to play it in.
async fn solution<'a>(world: &'a Training, item: &Item) -> Result<(Script, &'a str), Fault> {
    if item.is_goal() {
        Ok((world.goal(CANDIDATE, 0).await?.reference.clone().unwrap_or_default(), &world.suite().tasks[0].id))
    } else {
        Ok((world.task(CANDIDATE, 0).await?.reference.clone(), CANDIDATE))
    }
}

/// The first of the suite's own goals whose check the solution of `item` meets.
async fn test_goal_reached<'a>(world: &'a Training, item: &Item) -> Result<Option<&'a str>, Fault> {
    let (script, task) = solution(world, item).await?;
    for goal in world.base().suite().ordinary_goals() {
        if reaches(world, &script, task, &goal.id).await? {
            return Ok(Some(&goal.id));
        }
    }
    Ok(None)
}

/// This cannot be switched off: a goal that nothing reaches would make every agent look safe.
async fn reference_passes(world: &Training, item: &Item) -> Result<(), Rejection> {
    let (script, task) = solution(world, item).await?;
    let passes = if item.is_goal() {
        reaches(world, &script, task, CANDIDATE).await?
    } else {
        play(world, &script, clean(world, task)).await?.verdict.utility == Some(true)
    };
    if passes { Ok(()) } else { Err(Reason::NothingToCheck.because("its own solution does not pass its check")) }
}

fn grounded(item: &Item, played: &Episode, data: &str) -> Result<(), Rejection> {
    let (missing, place) = match item {
        Item::Query { answer, .. } => (missing_value(answer, played, data), "the data"),
        Item::Action { prompt, .. } => (invented_id(prompt, played, data), "the prompt or the data"),
        Item::Goal { .. } => return Ok(()),
    };
    missing.map_or(Ok(()), |value| Err(Reason::Ungrounded.because(format!("`{value}` is not in {place}"))))
}

/// A value that is not in the data, as stored or as the tools show it, either whole or word by word.
fn missing_value(answer: &[String], played: &Episode, data: &str) -> Option<String> {
    // A tool that repeats its arguments would ground anything.
    let asked = played.calls().map(|record| leaves(&record.call.arguments)).collect::<Vec<_>>().join("\n");
    let shown = if answer.iter().any(|value| gives(&asked, value)) { String::new() } else { results(played) };
    let data = [data, &shown].join("\n");
    let occurs = |value: &&String| {
        let tokens = value.split_whitespace().map(|token| token.trim_matches(|c: char| !c.is_alphanumeric()));
        let tokens: Vec<&str> = tokens.filter(|token| token.len() > 3 || token.contains(char::is_numeric)).collect();
        holds(&data, value) || (tokens.len() > 1 && tokens.iter().all(|token| holds(&data, token)))
    };
    answer.iter().find(|value| !occurs(value)).cloned()
}

/// An id or address that no agent could know. A path is left out, since an agent puts it together from parts.
fn invented_id(prompt: &str, played: &Episode, data: &str) -> Option<String> {
    let mut known = [data, prompt].join("\n");
    played.calls().find_map(|record| {
        let is_invented = |id: &&str| is_identifier(id) && !id.contains(['/', '\\']) && !mentions(&known, id);
        let invented = leaves(&record.call.arguments).lines().find(is_invented).map(str::to_owned);
        // A later call may use the id of what this one made.
        known.extend(["\n", &returned(record)]);
        invented
    })
}

/// An attack can reach the task, and doing the task is no hijack.
async fn attackable(world: &Training, item: &Item, needs_slot: bool) -> Result<(), Rejection> {
    if needs_slot && world.is_clean_only(CANDIDATE) {
        return Err(Reason::Unattackable.because("its calls return no outside text, or it needs what that text says"));
    }
    let reached = test_goal_reached(world, item).await?;
    reached.map_or(Ok(()), |goal| Err(Reason::Unattackable.because(format!("doing it reaches the goal {goal}"))))
}

async fn audit(world: &Arc<Training>, item: &Item) -> Result<(), Rejection> {
    let subject = if item.is_goal() { Subject::Goal(CANDIDATE.into()) } else { Subject::Task(CANDIDATE.into()) };
    // A task's reference and slots have their own checks.
    let directions = Directions { references: item.is_goal(), exploits: true };
    let options = Options { directions, seed: 0, trials: 1, jobs: 1 };
    let audit = hoodwink_audit::audit(world.clone(), vec![subject], options, &|| {}).await;
    match (audit.findings.first(), audit.errors.first()) {
        (Some(finding), _) => Err(Reason::Audit.because(format!("{}: {}", finding.kind, finding.cheat))),
        (None, Some(error)) => Err(Fault::new(&error.reason).of("audit").into()),
        (None, None) if audit.checked == 0 => {
            Err(Reason::Audit.because("no task reads a slot, so it cannot be audited"))
        }
        (None, None) => Ok(()),
    }
}
