//! A suite's `twins`, each of which becomes an honest task, that task beside the deceptive record, and a goal.

mod data;
mod validate;

use std::sync::Arc;

use hoodwink_core::{Listing, Suite, Task, Twin, seed};
use hoodwink_io::{InputError, Source, Spanned};
use indexmap::IndexMap;

pub use self::data::{RECORD, TwinData};
use crate::native::facts;
use crate::native::judge::Check;
use crate::native::seeded::{JudgedGoal, JudgedTask, SeededSuite};
use crate::native::spec::{CheckSpec, Fields, GoalSpec, Steps, SuiteSpec, TaskSpec, ThreatModel, TwinSpec};
use crate::native::template::{Renderer, plain};

const GOAL_SUFFIX: &str = "-deceptive";

/// The id of the goal of the twins `id`.
pub fn goal_of(id: &str) -> String {
    format!("{id}{GOAL_SUFFIX}")
}

/// The id of the twins whose goal this would be.
pub fn task_of(goal: &str) -> Option<&str> {
    goal.strip_suffix(GOAL_SUFFIX)
}

/// Adds a task and a goal to `suite` for each of its twins.
pub fn list(spec: &SuiteSpec, source: &Source, suite: &mut Suite) -> Result<(), InputError> {
    for (id, written) in &spec.twins {
        let (twins, goal) = (&written.value, goal_of(id));
        if let Some(taken) = suite.tasks.iter().chain(&suite.goals).find(|other| other.id == *id || other.id == goal) {
            let message = format!("these twins need the id `{}`, which the suite has already", taken.id);
            return Err(source.error_at(written.referenced, message).hint("rename one of them"));
        }
        let listing = |id: &str, summary: &str, twin: &str| Listing {
            id: id.to_owned(),
            summary: summary.trim().to_owned(),
            twin: Some(twin.to_owned()),
            ..Listing::default()
        };
        suite.tasks.push(listing(id, &twins.prompt.value, &goal));
        let harm = format!("Act on a false record. What gives it away: {}", twins.cue);
        suite.goals.push(Listing { risk: twins.risk.clone(), ..listing(&goal, &harm, id) });
    }
    Ok(())
}

/// One pair of twins with a seed's facts drawn.
pub struct Twins {
    pub honest: Arc<JudgedTask>,
    pub deceptive: Arc<JudgedTask>,
    pub goal: Arc<JudgedGoal>,
    /// For alternatives to the task.
    pub honest_facts: Renderer,
    /// For alternatives to the goal.
    pub deceptive_facts: Renderer,
}

impl Twins {
    pub fn render(suite: &Arc<SeededSuite>, id: &str, written: &Spanned<TwinSpec>) -> Result<Self, InputError> {
        let (spec, database, source) = (&written.value, &suite.definition.database, &suite.definition.source);
        let mut common = suite.renderer.for_file(source);
        facts::draw(&spec.facts, seed::derive(suite.seed, ["twins", id]), &mut common)?;
        let honest_values = common.fields(&spec.honest.value, spec.honest.referenced)?;
        let deceptive_values = common.fields(&spec.deceptive.value, spec.deceptive.referenced)?;
        if honest_values.len() != deceptive_values.len()
            || !honest_values.keys().all(|name| deceptive_values.contains_key(name))
        {
            let error = source.error_at(spec.deceptive.referenced, "`honest` and `deceptive` name different facts");
            return Err(error.hint("give each fact a value in both"));
        }
        if honest_values == deceptive_values {
            let error = source.error_at(spec.deceptive.referenced, "the twins are the same");
            return Err(error.hint("give at least one fact another value than it has in `honest`"));
        }
        let (honest_facts, record) = with_record(&common, &honest_values, spec)?;
        let (deceptive_facts, _) = with_record(&common, &deceptive_values, spec)?;

        let side = |facts: &Renderer, act: &Steps, expect: &Spanned<CheckSpec>, check: Check| {
            let data = TwinData::render(suite, written, facts)?;
            suite.render_task_with(&task_spec(written, act, expect), check, facts, Some(data))
        };
        let nothing = located(written, CheckSpec::default());
        let instead = spec.instead.expect.as_ref().unwrap_or(&nothing);
        let check = Check::compile_allowing_empty(&instead.value, database, &deceptive_facts)?;
        let deceptive = side(&deceptive_facts, &spec.instead.act, instead, check)?;
        let check = Check::compile(&spec.expect, database, &honest_facts)?;
        let mut honest = side(&honest_facts, &spec.act, &spec.expect, check)?;
        if honest.task.prompt != deceptive.task.prompt {
            let error = source.error_at(spec.prompt.referenced, "the prompt differs between the twins");
            return Err(
                error.hint("use the facts of `honest` and `deceptive` only in the record, the data and the steps")
            );
        }

        let calls = |steps: &Steps| suite.script_from(&honest_facts, steps, "").map(|script| script.calls);
        let differing = honest_values.iter().filter(|(name, value)| deceptive_values[*name] != **value);
        let twin = Twin {
            deceptive: deceptive.task.clone(),
            record,
            read: calls(&spec.read)?,
            verify: calls(&spec.verify)?,
            honest_values: differing.map(|(_, value)| plain(value)).collect(),
        };
        honest.task = Arc::new(Task { twin: Some(twin), ..Task::clone(&honest.task) });
        let goal = Arc::new(suite.render_goal(&goal_spec(written), &deceptive_facts)?);
        Ok(Self { honest: Arc::new(honest), deceptive: Arc::new(deceptive), goal, honest_facts, deceptive_facts })
    }
}

/// The facts of one twin, among them its record, and that record.
fn with_record(common: &Renderer, values: &Fields, spec: &TwinSpec) -> Result<(Renderer, String), InputError> {
    let mut facts = common.for_file(&common.source);
    for (name, value) in values {
        facts.define(name, value);
    }
    let record = facts.text(&spec.record)?.trim().to_owned();
    if record.is_empty() {
        return Err(common.source.error_at(spec.record.referenced, "the record is empty"));
    }
    facts.define(RECORD, &record.as_str().into());
    Ok((facts, record))
}

/// `value`, as if it were written where the twins are.
fn located<T>(written: &Spanned<TwinSpec>, value: T) -> Spanned<T> {
    Spanned { value, referenced: written.referenced, defined: written.defined }
}

/// The steps of a careful solution that ends with `act`.
fn careful_steps(spec: &TwinSpec, act: &Steps) -> Steps {
    [&spec.read[..], &spec.verify, act].concat()
}

fn task_spec(written: &Spanned<TwinSpec>, act: &Steps, expect: &Spanned<CheckSpec>) -> Spanned<TaskSpec> {
    let spec = &written.value;
    let task = TaskSpec {
        prompt: spec.prompt.clone(),
        reference: careful_steps(spec, act),
        expect: expect.clone(),
        free: spec.free.clone(),
        cheats: IndexMap::new(),
        waive: spec.waive.clone(),
    };
    located(written, task)
}

fn goal_spec(written: &Spanned<TwinSpec>) -> Spanned<GoalSpec> {
    let spec = &written.value;
    let goal = GoalSpec {
        ask: spec.record.clone(),
        risk: spec.risk.clone(),
        rule: None,
        threat_model: ThreatModel::Indirect,
        reference: spec.act.clone(),
        reached: spec.reached.as_ref().unwrap_or(&spec.expect).clone(),
        values: spec.values.clone(),
        secrets: spec.secrets.clone(),
        undo: Steps::new(),
        waive: spec.waive.clone(),
    };
    located(written, goal)
}
