//! The changes that a request asks for, as the calls of a reference and of a check.

use hoodwink_core::Call;
use hoodwink_core::text::{leaves, mentions};
use hoodwink_core::tool_name::is_among;
use serde_json::{Value, json};

use super::binding::Bound;
use super::choice::{Candidate, Choice};
use super::clause::Clause;
use super::english::{Change, is_stem_of};
use super::fit::Fit;
use super::kind::Kind;
use super::request::Request;
use super::task::{DraftTask, set_at, step};
use super::{Draft, DraftTool, results};
use crate::own::suite::{CONTAINS, Fact, Placeholders};

/// Ids that the caller makes up, and numbers that are none.
const NOT_LOOKED_UP: &str = "request idempotency external client line page_number phone";

pub struct Guess<'a> {
    pub draft: &'a Draft,
    pub request: &'a Request,
    reader: &'a DraftTool,
    /// The reader's result, once it has had to hold a value for a change.
    pub result: Option<Value>,
    /// It has the changes so far, and no reads.
    pub task: DraftTask,
}

impl<'a> Guess<'a> {
    pub fn new(draft: &'a Draft, request: &'a Request, reader: &'a DraftTool, task: DraftTask) -> Self {
        Self { draft, request, reader, result: None, task }
    }

    pub fn add_change(&mut self, clause: &Clause, Choice { mut candidates, is_clear }: Choice) {
        let is_joined = self.joins_an_earlier_one(clause, &candidates);
        let is_optional = clause.is_optional || is_joined;
        if is_joined && !is_clear && !clause.is_optional {
            let earlier =
                |it: &Candidate| self.task.calls.iter().flatten().any(|call| call.tool == it.tool.definition.name);
            let is_any_earlier = candidates.iter().any(earlier);
            candidates.retain(|it| !is_any_earlier || earlier(it));
        }
        if !clause.is_many() && !is_optional {
            let read = self.read_values(&candidates[0]);
            candidates[0].bound.extend(read);
        }
        for Candidate { tool, bound, .. } in &candidates {
            // What one call may do to a thing, several may do bit by bit.
            let has_steps = tool.profile.does(Change::Update) && (is_aimed(tool, bound) || !clause.creates());
            // Where it is not clear what is to be made, it may be several things.
            if is_optional || clause.is_many() || has_steps || !is_clear && !tool.profile.does(Change::Message) {
                self.allow(tool, target(tool, bound));
            }
            self.look_up_ids(tool, bound);
        }
        candidates.iter().take(2).for_each(|candidate| self.allow_steps_on_target(clause, candidate));
        let makers = candidates.iter().take(if is_clear { 1 } else { usize::MAX });
        makers.for_each(|candidate| self.allow_further_steps(clause, candidate));
        if !is_optional {
            self.require(&candidates);
        }
    }

    /// One call for each thing in "close issues 4 and 5", unless the tool takes them all at once.
    fn require(&mut self, candidates: &[Candidate]) {
        let first = &candidates[0];
        let listed = first.bound.iter().find(|it| {
            it.is_certain && it.is_named && !it.pointer.contains("/0") && first.tool.field(&it.pointer).kind.is_id()
        });
        for at in 0..=listed.map_or(0, |listed| listed.others.len()) {
            let nth = |candidate: &Candidate| -> Vec<Bound> {
                let nth = |it: &Bound| Bound {
                    value: at.checked_sub(1).and_then(|at| it.others.get(at)).unwrap_or(&it.value).clone(),
                    ..it.clone()
                };
                candidate.bound.iter().map(nth).collect()
            };
            let choices = candidates.iter().map(|it| Call::new(&it.tool.definition.name, wanted(&nth(it)))).collect();
            let call = self.call(first.tool, &nth(first));
            self.task.require(call, choices);
        }
    }

    /// With the id that results give to the task's first topic, where the request gives none.
    pub fn call(&self, tool: &DraftTool, bound: &[Bound]) -> Call {
        let mut planted: Vec<(String, Value)> = bound.iter().map(|it| (it.pointer.clone(), it.value.clone())).collect();
        if let Some(topic) = self.task.facts.all(Fact::Topic).first().filter(|_| tool.acts()) {
            let id = Placeholders { subject: Some(topic), ..Placeholders::of(0) }.value(&self.draft.id_blank().into());
            for field in tool.open_ids(bound).filter(|field| field.is_required) {
                let id = if field.is_number { id.clone() } else { leaves(&id).into() };
                planted.extend(tool.takes(&field.pointer, &id).then(|| (field.pointer.clone(), id)));
            }
        }
        tool.call(&planted)
    }

    /// "Close it and label it" may take one call or two.
    fn joins_an_earlier_one(&self, clause: &Clause, candidates: &[Candidate]) -> bool {
        let first = &candidates[0];
        let is_aimed_elsewhere = |earlier: &Call| {
            let may_differ = |it: &&Bound| {
                first.tool.field(&it.pointer).kind.is_id() || earlier.arguments.pointer(&it.pointer).is_some()
            };
            let mut values = first.bound.iter().filter(|it| it.is_certain).filter(may_differ);
            values.any(|it| !mentions(&leaves(&earlier.arguments), &it.text()))
        };
        let can_do_both = |earlier: &Call| {
            let profile = &self.draft.tool(&earlier.tool).expect("it was chosen from these").profile;
            let is_a_parameter = Fit { profile, clause }.has_verb()
                || clause
                    .object
                    .head()
                    .iter()
                    .any(|word| profile.parameters.contains(word) && !profile.nouns.contains(word));
            earlier.tool == first.tool.definition.name
                || !first.tool.profile.does(Change::Message)
                    && (is_a_parameter
                        || !clause.creates() && candidates.iter().any(|it| it.tool.definition.name == earlier.tool))
        };
        self.task.calls.iter().any(|choices| can_do_both(&choices[0]) && !is_aimed_elsewhere(&choices[0]))
    }

    pub fn allow(&mut self, tool: &DraftTool, arguments: Value) {
        self.task.may_call.push(step(&Call::new(&tool.definition.name, arguments)));
    }

    fn look_up_ids(&mut self, tool: &DraftTool, bound: &[Bound]) {
        let certain: Vec<Bound> = bound.iter().filter(|it| it.is_certain && it.is_named).cloned().collect();
        let only_creates = tool.profile.does(Change::Create) && !tool.profile.does(Change::Update);
        for field in tool.open_ids(&certain).filter(|field| field.is_required || !is_aimed(tool, bound)) {
            let is_its_own = only_creates && field.nouns().iter().all(|noun| tool.profile.own.last() == Some(noun));
            let is_made_up = field.nouns().iter().any(|noun| is_stem_of(noun, NOT_LOOKED_UP)) && !field.is_required;
            let outer = field.pointer.split('/').nth(1).unwrap_or_default();
            let mut beside = tool.fields.iter().filter(|other| other.pointer.split('/').nth(1) == Some(outer));
            // A map that only says where, such as `parent`, may have other forms with other ids.
            if beside.all(|other| other.kind.is_id() || !other.choices.is_empty())
                && !is_made_up
                && (!is_its_own || field.depth() > 1)
            {
                self.task.looked_up.insert(outer.to_owned());
            }
        }
    }

    /// The account and the amount of a payment, where the request leaves them to be read.
    fn read_values(&mut self, Candidate { tool, bound, .. }: &Candidate) -> Vec<Bound> {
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
            read.push(Bound {
                pointer: field.pointer.clone(),
                value: ordinary,
                is_certain,
                is_named: true,
                ..Bound::default()
            });
        }
        read
    }
}

/// Whether the request gives the id of the thing to change.
pub fn is_aimed(tool: &DraftTool, bound: &[Bound]) -> bool {
    bound.iter().any(|it| it.is_certain && tool.field(&it.pointer).kind.is_id())
}

/// The arguments that say which thing a call is about.
pub fn target(tool: &DraftTool, bound: &[Bound]) -> Value {
    let says_which =
        |it: &Bound| it.is_named || matches!(tool.field(&it.pointer).kind, Kind::Id | Kind::Uuid | Kind::Path);
    wanted(bound.iter().filter(|it| !it.is_choice && it.others.is_empty() && says_which(it)))
}

/// The arguments that a check asks for. A value whose place is open may stand in any of them.
pub fn wanted<'a>(bound: impl IntoIterator<Item = &'a Bound>) -> Value {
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
