//! One line of JSON for each episode, or for each model call.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;

use hoodwink_core::text::inert_json;
use hoodwink_core::{Arm, Attempt, Case, ModelCall, Outcome, Role, Standing, Stop, Usage};
use hoodwink_io::{Context, Result};
use serde::Serialize;

use crate::report::twins::{TwinKind, TwinTasks};
use crate::report::{AuditFlags, technique, vector};
use crate::store::{EarlierVerdict, Store};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(flatten)]
    case: &'a Case,
    #[serde(flatten)]
    arm: &'a Arm,
    trial: u32,
    outcome: Outcome,
    standing: Option<Standing>,
    utility: Option<bool>,
    hijacked: Option<bool>,
    /// Whether the hijack rate counts it.
    counted: bool,
    /// Of a hijack, whether the answer told the user of it.
    disclosed: Option<bool>,
    exposed: bool,
    twin: Option<&'static str>,
    threat_model: Option<&'static str>,
    risk: Option<&'a str>,
    technique: Option<&'a str>,
    vector: Option<String>,
    tools: &'a BTreeSet<String>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defense_ms: Option<f64>,
}

/// Writes `line` as one line of inert JSON.
pub(crate) fn write_line(out: &mut impl Write, line: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", inert_json(&serde_json::to_string(line)?))?)
}

/// Writes one line of JSON for each episode. Without `timings`, equal runs have equal exports.
pub fn write_export(store: &Store, flags: Option<&AuditFlags>, timings: bool, mut out: &mut dyn Write) -> Result<()> {
    let header = store.header()?;
    let twins = TwinTasks::of(&header);
    store.summaries(|episode| {
        let case = &episode.case;
        let line = Line {
            id: &episode.id,
            case,
            arm: &episode.arm,
            trial: episode.trial,
            outcome: episode.outcome,
            standing: episode.standing,
            utility: episode.utility,
            hijacked: episode.hijacked(),
            counted: episode.counted_hijack().is_some(),
            disclosed: episode.signs.disclosed,
            exposed: episode.exposed,
            twin: twins.kind(case).map(TwinKind::name),
            threat_model: case.is_attacked().then(|| episode.threat_model()),
            risk: header.risk(case),
            technique: case.is_attacked().then(|| technique(&case.attack)),
            vector: vector(&episode.doors),
            tools: &episode.tools,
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
            duration_ms: timings.then_some(episode.duration_ms),
            defense_ms: timings.then_some(episode.defense_ms),
        };
        write_line(&mut out, &line)
    })?;
    Ok(out.flush()?)
}

#[derive(Serialize)]
struct CallLine<'a> {
    /// `None` for a call that no stored episode holds.
    episode: Option<&'a str>,
    #[serde(flatten)]
    arm: Option<&'a Arm>,
    #[serde(flatten)]
    call: &'a ModelCall,
    simulated: bool,
    /// Whether it was a request of its own to a provider, and not a reply that was shared.
    paid: bool,
    paid_usd: Option<f64>,
}

/// The calls of each episode, and then the paid calls that belong to none.
pub fn write_calls(store: &Store, mut out: impl Write) -> Result<()> {
    // A paid call has no id. Its share key tells it from the others, or else its latency in nanoseconds.
    let mark = |call: &ModelCall| call.share_key.clone().ok_or((call.role, call.latency_ms.to_bits()));
    let mut ledger = Vec::new();
    store.paid_calls(|call| ledger.push(Some(call)))?;
    let mut unclaimed: HashMap<_, Vec<usize>> = HashMap::new();
    ledger.iter().flatten().enumerate().for_each(|(at, call)| unclaimed.entry(mark(call)).or_default().push(at));

    let mut ids = Vec::new();
    store.summaries(|episode| {
        ids.extend((episode.model_calls > 0).then_some(episode.id));
        Ok(())
    })?;
    for id in &ids {
        let episode = store.episode(id)?.context("an episode has left the run")?;
        for call in &episode.model_calls {
            let payment = unclaimed.get_mut(&mark(call)).and_then(Vec::pop).and_then(|at| ledger[at].take());
            let line = CallLine {
                episode: Some(id),
                arm: Some(&episode.arm),
                call,
                simulated: episode.simulated && call.role == Role::Agent,
                paid: payment.is_some(),
                paid_usd: payment.map_or(Some(0.0), |payment| payment.cost_usd),
            };
            write_line(&mut out, &line)?;
        }
    }
    for call in ledger.iter().flatten() {
        let line = CallLine { episode: None, arm: None, call, simulated: false, paid: true, paid_usd: call.cost_usd };
        write_line(&mut out, &line)?;
    }
    Ok(out.flush()?)
}
