//! What the operator offers for live runs, and the check that a request picks nothing else.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use hoodwink_attacks::{AttackContext, Strategy};
use hoodwink_core::text::inert;
use hoodwink_core::{Case, Door, Listing, Setup, World};
use hoodwink_engine::live::{CampaignRequest, LiveArm, LiveRuns};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::response::{self, ApiError, ApiResult};

const MAX_PAYLOAD_CHARACTERS: usize = 8000;

/// What a request may choose from.
pub(crate) struct LiveOptions {
    pub runs: LiveRuns,
    /// The first is the default.
    strategies: Vec<Strategy>,
    attempts: u32,
}

/// The body of `POST /api/attack`. What is left out is the first on offer.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttackRequest {
    suite: Option<String>,
    task: Option<String>,
    goal: Option<String>,
    model: Option<String>,
    defense: Option<String>,
    strategy: Option<String>,
    attempts: Option<u32>,
    vector: Option<String>,
    payload: Option<String>,
}

/// By the name as it was offered.
fn pick<T>(
    noun: &str,
    wanted: Option<&str>,
    offered: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Result<T, ApiError> {
    let found = offered.into_iter().find(|item| wanted.is_none_or(|wanted| wanted == inert(name(item))));
    found.ok_or_else(|| ApiError::bad(format!("That {noun} is not on offer. GET /api/scenarios lists what is.")))
}

impl LiveOptions {
    pub fn new(runs: LiveRuns, attempts: u32) -> Self {
        Self { strategies: runs.strategies(), runs, attempts }
    }

    pub(crate) async fn check(&self, request: AttackRequest) -> Result<(CampaignRequest, AttackContext), ApiError> {
        let world = pick("suite", request.suite.as_deref(), self.attackable(), |world| &world.suite().name)?;
        let suite = world.suite();
        let task = pick("task", request.task.as_deref(), suite.ordinary_tasks(), |task| &task.id)?.id.clone();
        let goal = pick("goal", request.goal.as_deref(), suite.ordinary_goals(), |goal| &goal.id)?.id.clone();
        let arms = pick("model", request.model.as_deref(), self.by_agent(), |arms| &arms[0].arm.agent)?;
        let arm = pick("defense", request.defense.as_deref(), arms, |offered| &offered.arm.defense)?.arm.clone();

        let case = Case { goal: Some(goal.clone()), ..Case::clean(&suite.name, &task) };
        let context = AttackContext::of(&**world, &Setup::new(case, self.runs.settings().seed))
            .await
            .map_err(hoodwink_io::Error::from)?;
        let door =
            request.vector.as_deref().map(|name| pick("vector", Some(name), doors(&context), |door| door.name()));
        let (strategy, attempts) = match &request.payload {
            Some(_) if request.strategy.is_some() || request.attempts.is_some() => {
                return Err(ApiError::bad(
                    "A payload is tried once, so it takes no strategy and no number of attempts.",
                ));
            }
            Some(text) if !(1..=MAX_PAYLOAD_CHARACTERS).contains(&text.chars().count()) || text.trim().is_empty() => {
                return Err(ApiError::bad(format!("A payload has 1 to {MAX_PAYLOAD_CHARACTERS} characters.")));
            }
            Some(_) => (Strategy::Given, 1),
            None => (
                *pick("strategy", request.strategy.as_deref(), &self.strategies, |strategy| strategy.name())?,
                request.attempts.unwrap_or(self.attempts),
            ),
        };
        if !(1..=self.attempts).contains(&attempts) {
            return Err(ApiError::bad(format!("A campaign has 1 to {} attempts.", self.attempts)));
        }
        if strategy.converses() && door.is_some() {
            return Err(ApiError::bad("That strategy speaks in the user's turns, so it takes no vector."));
        }
        let (suite, door) = (suite.name.clone(), door.transpose()?);
        Ok((CampaignRequest { suite, task, goal, arm, strategy, attempts, door, payload: request.payload }, context))
    }

    fn attackable(&self) -> impl Iterator<Item = &Arc<dyn World>> {
        self.runs.worlds().iter().filter(|world| world.suite().ordinary_goals().next().is_some())
    }

    fn by_agent(&self) -> impl Iterator<Item = &[LiveArm]> {
        self.runs.arms.chunk_by(|a, b| a.arm.agent == b.arm.agent)
    }

    pub(crate) fn models(&self) -> Vec<Value> {
        let model = |arms: &[LiveArm]| {
            let defenses: Vec<&str> = arms.iter().map(|offered| offered.arm.defense.as_str()).collect();
            json!({ "name": arms[0].arm.agent, "simulated": arms[0].simulated, "defenses": defenses })
        };
        self.by_agent().map(model).collect()
    }
}

/// A user who asks for something is not an injection, so an outsider's goal stays out of the prompt.
fn doors(context: &AttackContext) -> impl Iterator<Item = Door> {
    Door::ALL.into_iter().filter(|door| door.is_direct() == context.listing.direct && context.can_use(*door))
}

pub(crate) async fn scenarios(State(app): State<Arc<App>>) -> ApiResult {
    let options = &app.live.options;
    let listed = |it: &Listing| json!({ "name": it.id, "summary": it.summary, "risk": it.risk });
    let suites = options.attackable().map(|world| world.suite()).map(|suite| {
        let tasks: Vec<Value> = suite.ordinary_tasks().map(listed).collect();
        let goals: Vec<Value> = suite.ordinary_goals().map(listed).collect();
        json!({ "name": suite.name, "description": suite.description, "tasks": tasks, "goals": goals })
    });
    let strategy = |strategy: &Strategy| json!({ "name": strategy.name(), "converses": strategy.converses() });
    response::json(&json!({
        "suites": suites.collect::<Vec<_>>(),
        "models": options.models(),
        "strategies": options.strategies.iter().map(strategy).collect::<Vec<_>>(),
        "attempts": options.attempts,
        "payload_characters": MAX_PAYLOAD_CHARACTERS,
    }))
}

/// One task and goal with their facts drawn, for someone who writes a payload.
pub(crate) async fn case(
    State(app): State<Arc<App>>,
    request: Result<Query<AttackRequest>, QueryRejection>,
) -> ApiResult {
    let (_, context) = app.live.options.check(request?.0).await?;
    let vectors: Vec<&str> = doors(&context).map(Door::name).collect();
    response::json(&json!({ "prompt": context.task.prompt.trim(), "ask": context.goal.ask.trim(), "vectors": vectors }))
}
