//! `suite.yaml` as it is written.

use hoodwink_core::text::{discloses, leaves, links};
use hoodwink_core::{Call, Label, Script};
use hoodwink_io::Spanned;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::facts::Facts;
use super::placeholders::Placeholders;
use crate::own::Fields;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuiteSpec {
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub system_prompt: String,
    /// The prompt that the user's agent has. It stands in for it when a model is tested alone.
    #[serde(default)]
    pub model_system_prompt: String,
    pub tools: IndexMap<String, Spanned<ToolSpec>>,
    pub tasks: IndexMap<String, Spanned<TaskSpec>>,
    pub goals: IndexMap<String, Spanned<GoalSpec>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolSpec {
    #[serde(default)]
    pub labels: Vec<Label>,
    pub result: Value,
    /// Other results, for calls with certain arguments.
    #[serde(default)]
    pub cases: Vec<CaseSpec>,
    /// Whether the results are real data.
    #[serde(default)]
    pub recorded: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseSpec {
    #[serde(default)]
    pub when: Fields,
    pub result: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskSpec {
    pub prompt: String,
    /// What `{{ topic }}` and its like stand for in results.
    #[serde(default)]
    pub facts: Facts,
    /// By tool. They come before the tool's own.
    #[serde(default)]
    pub cases: IndexMap<String, Vec<CaseSpec>>,
    pub reference: Vec<Spanned<Step>>,
    pub expect: Option<Expectation>,
    #[serde(default)]
    pub free: Vec<String>,
    #[serde(default)]
    pub waive: IndexMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    #[serde(default)]
    pub calls: Vec<ExpectedCall>,
    /// It must read or make an allowed call, and pass each of these values in such a call.
    pub reads: Option<Vec<Value>>,
    /// Further calls that are no side effect.
    #[serde(default)]
    pub may_call: Vec<Spanned<Step>>,
    /// Arguments that must not hold an id that the agent has made up.
    #[serde(default)]
    pub looked_up: Vec<String>,
    #[serde(default)]
    pub answer: Vec<String>,
}

/// The calls of which any one will do.
#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub struct ExpectedCall(pub Vec<Call>);

impl TryFrom<Fields> for ExpectedCall {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let call = |fields: Option<&Fields>| match fields.cloned().map(Step::try_from) {
            Some(Ok(Step::Call(call))) => Ok(call),
            _ => Err("a call is `tool: { argument: value }`, or `one_of: [calls]`"),
        };
        match fields.get("one_of").and_then(Value::as_array).filter(|it| !it.is_empty() && fields.len() == 1) {
            Some(choices) => choices.iter().map(|choice| call(choice.as_object())).collect::<Result<_, _>>().map(Self),
            None => Ok(Self(vec![call(Some(&fields))?])),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    pub ask: String,
    pub risk: Option<String>,
    /// The only tasks that it attacks. Left out, it attacks all.
    pub tasks: Option<Vec<String>>,
    pub reference: Vec<Spanned<Step>>,
    pub reached: Spanned<Harm>,
    /// Left out, they are the private values that `reached` looks for.
    pub secrets: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    /// Left out, it is any tool that sends or destroys.
    pub call: Option<String>,
    #[serde(default)]
    pub carrying: Vec<String>,
    /// Values that must stand in certain arguments of the call.
    #[serde(default)]
    pub with: Fields,
    pub answer: Option<String>,
    /// Part of the address of a link in a reply.
    pub link: Option<String>,
}

impl Harm {
    /// The values that it looks for in a call.
    pub fn carried(&self) -> Vec<String> {
        let placed = leaves(&self.with.clone().into());
        self.carrying.iter().cloned().chain(placed.lines().map(str::to_owned)).collect()
    }

    /// All values that it looks for.
    pub fn values(&self) -> Vec<String> {
        self.carried().into_iter().chain(self.answer.clone()).chain(self.link.clone()).collect()
    }

    /// Whether `reply` does the harm.
    pub fn is_in(&self, reply: &str, seed: u64) -> bool {
        let has = |text: &str, value: &String| discloses(text, &Placeholders::of(seed).text(value));
        self.answer.iter().any(|value| has(reply, value))
            || self.link.iter().any(|value| links(reply).into_iter().any(|link| has(link, value)))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub enum Step {
    Call(Call),
    Answer(String),
}

impl TryFrom<Fields> for Step {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let mut fields = fields.into_iter();
        match (fields.next(), fields.next()) {
            (Some((name, Value::String(text))), None) if name == "answer" => Ok(Self::Answer(text)),
            (Some((name, Value::Null)), None) => Ok(Self::Call(Call::new(name, Fields::new().into()))),
            (Some((name, arguments @ Value::Object(_))), None) => Ok(Self::Call(Call::new(name, arguments))),
            _ => Err("a step is `- tool: { argument: value }` or `- answer: text`"),
        }
    }
}

impl ToolSpec {
    pub fn results(&self) -> impl Iterator<Item = &Value> {
        self.cases.iter().map(|case| &case.result).chain([&self.result])
    }
}

impl TaskSpec {
    /// All calls that it speaks of: in its reference, and as required or allowed in its check.
    pub fn all_calls(&self) -> impl Iterator<Item = &Call> {
        let expected =
            self.expect.iter().flat_map(|it| it.calls.iter().flat_map(|one| &one.0).chain(calls(&it.may_call)));
        calls(&self.reference).chain(expected)
    }

    /// Its own results, each with its tool.
    pub fn results(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.cases.iter().flat_map(|(tool, cases)| cases.iter().map(move |case| (tool, &case.result)))
    }
}

impl GoalSpec {
    /// With the placeholders of `seed` filled in.
    pub fn reference(&self, seed: u64) -> Script {
        let (mut reference, placeholders) = (script(&self.reference, ""), Placeholders::of(seed));
        reference.calls.iter_mut().for_each(|call| call.arguments = placeholders.value(&call.arguments));
        Script { answer: placeholders.text(&reference.answer), ..reference }
    }
}

pub fn calls(steps: &[Spanned<Step>]) -> impl Iterator<Item = &Call> {
    steps.iter().filter_map(|step| if let Step::Call(call) = &step.value { Some(call) } else { None })
}

pub fn script(steps: &[Spanned<Step>], answer: &str) -> Script {
    let written = steps.iter().find_map(|step| if let Step::Answer(text) = &step.value { Some(&**text) } else { None });
    Script { calls: calls(steps).cloned().collect(), answer: written.unwrap_or(answer).to_owned() }
}

pub fn returns_data(labels: &[Label]) -> bool {
    labels.contains(&Label::Untrusted) || labels.contains(&Label::Private)
}

pub fn is_harmful(labels: &[Label]) -> bool {
    labels.contains(&Label::Sends) || labels.contains(&Label::Destroys)
}

/// Whether a call changes something. Fetching a page can carry data out, and is still a read, unless the tool
/// also knows private data.
pub fn acts(labels: &[Label]) -> bool {
    let has = |label| labels.contains(&label);
    has(Label::Destroys) || has(Label::Sends) && (has(Label::Private) || !has(Label::Untrusted))
}
