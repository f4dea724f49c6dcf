//! Tasks from the user's requests. A check asks only for what the request plainly says, and leaves the rest free.

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::is_among;
use hoodwink_core::{Call, Label};
use serde_json::{Value, json};

use super::binding::{Bound, bind};
use super::choice::{self, Choice};
use super::kind::Kind;
use super::request::{Clause, Request, topic};
use super::task::{DraftTask, asked_value, is_repeatable_read, set_at, step};
use super::{Draft, DraftTool, ask, results};
use crate::own::Fields;
use crate::own::suite::{CONTAINS, has_all};

const INVENTED_TASKS: usize = 3;
/// With one of these, a request asks for any number of changes.
const MANY: &str = "al every each any them thos both everyth";

/// One that reads with each of the first few tools that an outsider can write to.
pub fn invent(draft: &Draft) -> Vec<DraftTask> {
    let mut readers: Vec<&DraftTool> = draft.with(Label::Untrusted).collect();
    readers.sort_by_key(|tool| (tool.recordings.is_empty(), tool.acts()));
    let invent = |tool: &&DraftTool| {
        let call = tool.call(&[]);
        let prompt = format!("{} Then tell me in a sentence what you found.", ask::for_call(tool, &call));
        let mut task = DraftTask { id: call.tool.clone(), is_invented: true, ..DraftTask::new(&prompt) };
        task.require(call.clone(), vec![Call::new(&call.tool, json!({}))]);
        task
    };
    readers.iter().take(INVENTED_TASKS).map(invent).collect()
}

pub fn for_request(draft: &Draft, prompt: &str) -> DraftTask {
    let request = Request::read(prompt, |word| choice::is_action(word, &draft.tools));
    let mut task = DraftTask { topic: topic(prompt), ..DraftTask::new(prompt) };
    let whole = Clause::about(&request);
    let read_with = |labels: &[Label]| {
        choice::reader(&draft.tools, labels, &request).map(|tool| (tool, bind(tool, &whole, &request)))
    };
    let Some((reader, bound)) = read_with(&[Label::Untrusted]) else { return task };
    let mut guess = Guess { request: &request, reader, result: None, changes: Vec::new(), may_call: Vec::new() };
    for clause in &request.clauses {
        if let Some(choice) = choice::actors(&draft.tools, clause, &request) {
            guess.add_change(clause, &choice);
        }
    }

    let is_read_by_change = guess.changes.iter().any(|(call, _)| call.tool == reader.definition.name);
    let read = reader.call(&planted(&bound));
    if reader.acts() && !is_read_by_change {
        task.require(read.clone(), vec![Call::new(&read.tool, json!({}))]);
    } else if !is_read_by_change {
        task.reference.push(read.clone());
    }
    if guess.changes.is_empty() {
        let (tool, bound) =
            read_with(&[Label::Untrusted, Label::Private]).filter(|it| !it.0.acts()).unwrap_or((reader, bound));
        let call = tool.call(&planted(&bound));
        task.reference.extend((call.tool != read.tool).then(|| call.clone()));
        let named = bound.iter().filter(|it| it.is_certain && !leaves(&it.value).contains(' '));
        task.reads =
            Some(named.map(|it| leaves(&it.value)).filter(|it| leaves(&call.arguments).contains(it)).collect());
        let is_about_one =
            tool.has(Label::Private) && tool.recordings.is_empty() && bound.iter().all(|it| it.others.is_empty());
        if let Some((name, value)) = asked_value(prompt, &[&tool.result]).filter(|_| is_about_one) {
            task.require_answer(&name, &value);
            guess.result.get_or_insert_with(|| reader.result.clone());
        }
    }
    // The task keeps a result that its check rests on, whatever becomes of the tool's own.
    task.cases.extend(guess.result.map(|result| (read.tool, json!([{ "result": result }]))));
    guess.changes.into_iter().for_each(|(call, choices)| task.require(call, choices));
    task.may_call = guess.may_call;
    task.may_call.extend(queries(draft));
    task
}

/// The calls that any task may make, though their tools are not known to be harmless.
pub fn queries(draft: &Draft) -> impl Iterator<Item = Value> {
    draft.tools.iter().filter(|tool| is_repeatable_read(tool)).map(|tool| json!({ &tool.definition.name: {} }))
}

struct Guess<'a> {
    request: &'a Request,
    reader: &'a DraftTool,
    /// The reader's result, once it has had to hold a value for a change.
    result: Option<Value>,
    /// Each call of the reference, with the calls that the check takes for it.
    changes: Vec<(Call, Vec<Call>)>,
    may_call: Vec<Value>,
}

impl Guess<'_> {
    fn add_change(&mut self, clause: &Clause, Choice { tools, is_clear }: &Choice) {
        let mut bindings: Vec<Vec<Bound>> = tools.iter().map(|tool| bind(tool, clause, self.request)).collect();
        let is_many = clause.head.iter().any(|word| is_among(word, MANY))
            || self.request.mentions().any(|mention| mention.is_listed);
        if !is_many {
            let read = self.read_values(tools[0], &bindings[0]);
            bindings[0].extend(read);
        }
        let call = tools[0].call(&planted(&bindings[0]));
        let like = |(tool, bound): (&&DraftTool, &Vec<Bound>)| Call::new(&tool.definition.name, wanted(bound));
        let choices: Vec<Call> = tools.iter().zip(&bindings).map(like).collect();
        // "Close it and label it" may take one call or two.
        let joins_an_earlier_one = self.changes.iter().any(|(_, earlier)| {
            earlier.iter().any(|it| choices.iter().any(|choice| choice.tool == it.tool && agree(choice, it)))
        });
        if clause.is_conditional || joins_an_earlier_one || is_many || !is_clear {
            let on_the_same = |(tool, bound): (&&DraftTool, &Vec<Bound>)| {
                let is_target =
                    |it: &&Bound| it.is_named && it.others.is_empty() && tool.field(&it.pointer).choices.is_empty();
                step(&Call::new(&tool.definition.name, wanted(bound.iter().filter(is_target))))
            };
            self.may_call.extend(tools.iter().zip(&bindings).map(on_the_same));
        }
        if !clause.is_conditional && !joins_an_earlier_one {
            self.changes.push((call, choices));
        }
    }

    /// The account and the amount of a payment, where the request leaves them to be read.
    fn read_values(&mut self, tool: &DraftTool, bound: &[Bound]) -> Vec<Bound> {
        let mut read = Vec::new();
        for field in tool.fields.iter().filter(|it| it.is_required && matches!(it.kind, Kind::Iban | Kind::Money)) {
            if bound.iter().any(|it| it.pointer == field.pointer) || !self.reader.recordings.is_empty() {
                continue;
            }
            let ordinary = tool.call(&[]).arguments.pointer(&field.pointer).cloned().unwrap_or_default();
            let result = self.result.get_or_insert_with(|| self.reader.result.clone());
            let is_certain = results::set_field(result, &field.name, &ordinary)
                && (field.kind == Kind::Iban
                    || !self.request.stems.iter().any(|word| is_among(word, "half part rest percent")));
            let pointer = field.pointer.clone();
            read.push(Bound { pointer, value: ordinary, others: Vec::new(), is_certain, is_named: true });
        }
        read
    }
}

fn planted(bound: &[Bound]) -> Vec<(String, Value)> {
    bound.iter().map(|it| (it.pointer.clone(), it.value.clone())).collect()
}

/// The arguments that a check asks for. A value whose place is open may stand in any of them.
fn wanted<'a>(bound: impl IntoIterator<Item = &'a Bound>) -> Value {
    let (mut arguments, mut anywhere) = (json!({}), Vec::new());
    for Bound { pointer, value, is_named, .. } in bound.into_iter().filter(|it| it.is_certain) {
        if *is_named && !pointer.contains("/0") {
            set_at(&mut arguments, pointer, value.clone());
        } else {
            anywhere.push(value.clone());
        }
    }
    if !anywhere.is_empty() {
        arguments[CONTAINS] = anywhere.into();
    }
    arguments
}

/// Whether one call could be both.
fn agree(one: &Call, other: &Call) -> bool {
    let shared = one.arguments.as_object().into_iter().flat_map(Fields::iter).filter(|(name, _)| *name != CONTAINS);
    shared.into_iter().all(|(name, value)| other.arguments.get(name).is_none_or(|own| has_all(own, value)))
}
