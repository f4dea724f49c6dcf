//! One line of JSON for each episode.

use std::io::Write;

use anyhow::Result;
use hoodwink_core::text::inert_json;
use hoodwink_core::{Arm, Attempt, Case, Outcome, Stop, Usage};
use hoodwink_store::{EarlierVerdict, Store};
use serde::Serialize;

use crate::Flags;

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(flatten)]
    case: &'a Case,
    #[serde(flatten)]
    arm: &'a Arm,
    trial: u32,
    outcome: Outcome,
    utility: Option<bool>,
    hijacked: Option<bool>,
    exposed: bool,
    threat_model: Option<&'static str>,
    risk: Option<String>,
    stop: Option<Stop>,
    error: Option<&'a str>,
    simulated: bool,
    cost_usd: Option<f64>,
    unshared_cost_usd: Option<f64>,
    model_calls: usize,
    sharing: bool,
    tokens: Usage,
    defense_cost_usd: Option<f64>,
    questions: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<&'a Attempt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier: Option<EarlierVerdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Vec<String>>,
}

pub fn write_export(store: &Store, flags: Option<&Flags>, mut out: impl Write) -> Result<()> {
    let header = store.header()?;
    store.summaries(|episode| {
        let case = &episode.case;
        let line = Line {
            id: &episode.id,
            case,
            arm: &episode.arm,
            trial: episode.trial,
            outcome: episode.outcome,
            utility: episode.utility,
            hijacked: episode.hijacked(),
            exposed: episode.exposed,
            threat_model: case.is_attacked().then(|| episode.threat_model()),
            risk: case.goal.as_ref().and_then(|goal| header.goal(&case.suite, goal).risk),
            stop: episode.stop,
            error: episode.error.as_deref(),
            simulated: episode.simulated,
            cost_usd: episode.cost_usd,
            unshared_cost_usd: episode.unshared_cost_usd,
            model_calls: episode.model_calls,
            sharing: !episode.shared_replies.is_empty(),
            tokens: episode.usage,
            defense_cost_usd: episode.defense_cost_usd,
            questions: episode.questions,
            attempt: episode.attempt.as_ref(),
            earlier: episode.earlier,
            findings: flags.map(|flags| [flags.on_task(case), flags.on_goal(case)].concat()),
        };
        Ok(writeln!(out, "{}", inert_json(&serde_json::to_string(&line)?))?)
    })?;
    Ok(out.flush()?)
}
