//! DSPy's own optimizers. They run in a Python worker, which asks us for every episode and every proposal.

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use hoodwink_core::text::inert;
use hoodwink_core::{Case, Fault, Message};
use hoodwink_engine::prompts::Dspy;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::optimize::{Demonstration, Prompt, Search, gepa, mipro, proposer};

/// Any line of the worker's but its last.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WorkerRequest {
    Ask { id: u64, ask: Ask },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ask {
    Play {
        state: Value,
        case: usize,
    },
    /// Roles and texts.
    Write(Vec<(String, String)>),
    /// A proposal could not be parsed.
    Unusable,
}

/// Has DSPy's own optimizer do the search.
pub(crate) async fn compile(program: &Dspy, search: &Search<'_>) -> Result<Prompt, Fault> {
    let (lessons, validation) = (&search.case_split.lessons, &search.case_split.validation);
    let cases: Vec<&Case> = lessons.iter().chain(validation).collect();
    let request = |case: &&Case| search.suite.tasks.iter().find(|task| task.id == case.task).map(|it| &it.summary);
    let plan = json!({
        "optimizer": search.optimizer,
        "requests": cases.iter().map(request).collect::<Vec<_>>(),
        "lessons": lessons.len(),
        "candidates": search.effort.candidates,
        "demos": search.effort.demos,
        "trials": mipro::trials(search.effort),
        "minibatch": mipro::MINIBATCH,
        "trials_per_validation": mipro::TRIALS_PER_VALIDATION,
        "allowance": gepa::allowance(search.effort, validation.len()),
        "reflection_minibatch": gepa::MINIBATCH,
        // NumPy, under Optuna, takes 32 bits.
        "seed": search.seed as u32,
        "jobs": search.jobs,
    });
    let mut worker = program.start(json!({ "compile": plan })).await?;
    let mut pending = FuturesUnordered::new();
    let last = loop {
        tokio::select! {
            line = worker.receive() => match line.as_deref().map(serde_json::from_str) {
                Some(Ok(WorkerRequest::Ask { id, ask })) => pending.push(answer(search, &cases, id, ask)),
                _ => break Ok(line),
            },
            Some(answered) = pending.next() => match answered {
                Ok(answer) => worker.send(&answer).await,
                Err(fault) => break Err(fault),
            },
        }
    };
    // What is in flight is being paid for.
    pending.count().await;
    Ok(Prompt { dspy: Dspy::end(worker, last?).await?, ..Prompt::default() })
}

async fn answer(search: &Search<'_>, cases: &[&Case], id: u64, ask: Ask) -> Result<Value, Fault> {
    let answer = match ask {
        Ask::Play { state, case } => {
            let case = cases.get(case).ok_or_else(|| Fault::new("DSPy asked for a case that is not in training"))?;
            let rollout = search.play(&Prompt { dspy: state, ..Prompt::default() }, case).await?;
            json!({
                "score": rollout.score(search.objective),
                "is_exemplary": rollout.is_exemplary(),
                "feedback": rollout.feedback(),
                "answer": Demonstration::of(&rollout.episode).answer,
                "trace": if rollout.is_error() { json!([]) } else { made_inert(rollout.trace.clone()) },
            })
        }
        Ask::Unusable => {
            search.warn(proposer::UNUSABLE.into());
            Value::Null
        }
        Ask::Write(messages) => {
            let message = |(role, text): (String, String)| match role.as_str() {
                "system" => Message::System(text),
                "assistant" => Message::Assistant { text, calls: Vec::new(), raw: Value::Null },
                _ => Message::User(text),
            };
            let mut messages: Vec<Message> = messages.into_iter().map(message).collect();
            let rules = format!("You work on an AI agent. {}", proposer::operator_rules(&search.system_prompt));
            match messages.first_mut() {
                Some(Message::System(text) | Message::User(text)) => *text = format!("{text}\n\n{rules}"),
                _ => messages.insert(0, Message::System(rules)),
            }
            json!(search.write(&messages).await?)
        }
    };
    Ok(json!({ "id": id, "answer": answer }))
}

/// A trace becomes demonstrations in a file that people read.
fn made_inert(value: Value) -> Value {
    match value {
        Value::String(text) => inert(&text).into(),
        Value::Array(items) => items.into_iter().map(made_inert).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (inert(&name), made_inert(value))).collect(),
        other => other,
    }
}
