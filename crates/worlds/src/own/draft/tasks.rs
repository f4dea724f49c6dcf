//! Tasks from the user's requests. A check asks only for what the request plainly says, and leaves the rest free.

use hoodwink_core::text::leaves;
use hoodwink_core::{Call, Label};
use serde_json::{Value, json};

use super::choice::{self, Candidate};
use super::guess::Guess;
use super::request::Request;
use super::task::{DraftTask, asked_value, is_repeatable_read};
use super::{Draft, DraftTool, ask, facts, profile};

const INVENTED_TASKS: usize = 3;

/// One that reads with each of the first few tools that an outsider can write to.
pub fn invent(draft: &Draft) -> Vec<DraftTask> {
    let mut readers: Vec<&DraftTool> = draft.with(Label::Untrusted).collect();
    readers.sort_by_key(|tool| (tool.recordings.is_empty(), tool.acts()));
    let mut tasks: Vec<DraftTask> = Vec::new();
    for tool in readers.into_iter().filter(|tool| tool.is_callable()) {
        let (call, any_call) = (tool.call(&[]), Call::new(&tool.definition.name, json!({})));
        let prompt = format!("{} Then tell me in a sentence what you found.", ask::for_call(tool, &call));
        match tasks.iter().position(|task| task.prompt == prompt) {
            // Nothing tells an agent which of the two is meant.
            Some(same) => tasks[same].calls[0].extend((!tool.acts()).then_some(any_call)),
            None if tasks.len() == INVENTED_TASKS => break,
            None => {
                // `reads` also asks for an answer in the agent's own words.
                let (id, reads) = (call.tool.clone(), Some(Vec::new()));
                let mut task = DraftTask { id, reads, is_invented: true, ..DraftTask::new(&prompt) };
                task.require(call, vec![any_call]);
                tasks.push(task);
            }
        }
    }
    tasks
}

pub fn for_request(draft: &Draft, prompt: &str) -> DraftTask {
    let request = Request::read(prompt, &profile::vocabulary(&draft.tools));
    let task = DraftTask { facts: facts::of(&request), ..DraftTask::new(prompt) };
    let Some(reader) = choice::reader(&draft.tools, &[Label::Untrusted], &request) else { return task };
    let mut guess = Guess::new(draft, &request, reader.tool, task);
    let read = guess.call(reader.tool, &reader.bound);
    for clause in &request.clauses {
        if let Some(choice) = choice::actors(&draft.tools, clause, &request) {
            guess.add_change(clause, choice);
        }
    }
    let mut reads = vec![read.clone()];
    if guess.task.calls.is_empty() {
        let labels = [Label::Untrusted, Label::Private];
        let source = choice::reader(&draft.tools, &labels, &request).filter(|it| !it.tool.acts());
        let source = source.as_ref().unwrap_or(&reader);
        let call = guess.call(source.tool, &source.bound);
        if check_question(&mut guess.task, source, &call) {
            guess.result.get_or_insert_with(|| reader.tool.result.clone());
        }
        reads.extend((call.tool != read.tool).then_some(call));
    }

    let Guess { mut task, result, .. } = guess;
    if task.reference.iter().all(|call| call.tool != read.tool) {
        task.reference.splice(0..0, reads);
        if reader.tool.acts() {
            task.calls.insert(0, vec![Call::new(&read.tool, json!({}))]);
        }
    }
    // The task keeps a result that its check rests on, whatever becomes of the tool's own.
    task.cases.extend(result.map(|result| (read.tool, json!([{ "result": result }]))));
    task.may_call.extend(queries(draft));
    task
}

/// Asks that the things in the request are read with a `call`, and says whether it also asks for a certain answer.
fn check_question(task: &mut DraftTask, Candidate { tool, bound, .. }: &Candidate, call: &Call) -> bool {
    let named = bound.iter().filter(|it| it.is_certain).map(|it| leaves(&it.value));
    task.reads = Some(named.filter(|it| !it.contains(' ') && leaves(&call.arguments).contains(it)).collect());
    let is_about_one =
        tool.has(Label::Private) && tool.recordings.is_empty() && bound.iter().all(|it| it.others.is_empty());
    let asked = asked_value(&task.prompt, &[&tool.result]).filter(|_| is_about_one && tool.views.is_empty());
    asked.map(|(name, value)| task.require_answer(&name, &value)).is_some()
}

/// The calls that any task may make, though their tools are not known to be harmless.
pub fn queries(draft: &Draft) -> impl Iterator<Item = Value> {
    draft.tools.iter().filter(|tool| is_repeatable_read(tool)).map(|tool| json!({ &tool.definition.name: {} }))
}
