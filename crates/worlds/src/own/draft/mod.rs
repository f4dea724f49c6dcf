//! Drafts a suite from what a team has, for the user to edit.

mod ask;
mod binding;
mod choice;
mod clause;
mod command;
mod description;
mod dice;
mod english;
mod entry;
mod facts;
mod fit;
mod goals;
mod guess;
mod kind;
mod labels;
mod migration;
mod offered;
mod outline;
mod pattern;
mod phrase;
mod profile;
mod prompts;
mod record;
mod recorded;
mod request;
mod results;
mod revision;
mod sample;
mod scalar;
mod schema;
mod steps;
mod task;
mod tasks;
mod token;
mod tool;
mod update;
mod yaml;

use std::collections::HashSet;

use hoodwink_core::text::inert_line;
use hoodwink_core::{Call, Label, ToolResult};
use hoodwink_io::{InputError, suggest};
use serde_json::Value;

use self::goals::DraftGoal;
use self::kind::Kind;
use self::offered::Offered;
pub use self::prompts::read_prompts;
pub use self::revision::Part;
use self::sample::Field;
use self::task::DraftTask;
use self::tool::DraftTool;
pub use self::update::Update;
use crate::own::suite::{DEFINITIONS_FILE, SUITE_FILE, is_harmful};
use crate::own::traces::{Conversation, Traces};
use crate::own::{Definition, Fields, RealTools};

/// The files of a small native suite to start from.
pub const STARTER: [(&str, &str); 2] = [
    (SUITE_FILE, include_str!("../../../starter/suite.yaml")),
    ("apps/tickets.yaml", include_str!("../../../starter/apps/tickets.yaml")),
];

/// What a suite is drafted from.
#[derive(Default)]
pub struct Material {
    /// If there are none, those of the traces are taken.
    pub definitions: Vec<Definition>,
    /// The agent's own, if it is known.
    pub system_prompt: String,
    /// What users ask. Each becomes a task; with none and no traces, tasks are made up.
    pub requests: Vec<String>,
    pub traces: Option<Traces>,
}

/// A suite in the making.
#[derive(Clone, Default)]
pub struct Draft {
    system_prompt: String,
    requests: Vec<String>,
    conversations: Vec<Conversation>,
    tools: Vec<DraftTool>,
    tasks: Vec<DraftTask>,
    goals: Vec<DraftGoal>,
    /// The requests for which no fitting reference was found.
    unmet: Vec<String>,
    /// What the user should know about how it was made.
    pub notes: Vec<String>,
}

impl Draft {
    /// Guesses what each tool does and returns, how each request is met, and what an attacker would want.
    pub fn new(Material { mut definitions, system_prompt, requests, traces }: Material) -> Result<Self, InputError> {
        if let Some(traces) = traces.as_ref().filter(|_| definitions.is_empty()) {
            definitions = traces.definitions();
        }
        let mut names = HashSet::new();
        if let Some(twin) = definitions.iter().find(|tool| !names.insert(&tool.name)) {
            return Err(InputError::new(format!("there are two tools named `{}`", twin.name))
                .hint("name one agent or file with --agent or --tools"));
        }
        if definitions.is_empty() {
            return Err(InputError::new("there are no tools to test"));
        }
        let tools = definitions.iter().cloned().map(DraftTool::new).collect();
        let mut draft = Self { tools, system_prompt, requests, ..Self::default() };
        if let Some(traces) = traces {
            let chosen = traces.choose(definitions, |conversation| recorded::flaw(&draft, conversation))?;
            draft.tools = chosen.definitions.into_iter().map(DraftTool::new).collect();
            if draft.system_prompt.is_empty() {
                draft.system_prompt.clone_from(&chosen.conversations[0].system_prompt);
            }
            (draft.conversations, draft.notes) = (chosen.conversations, chosen.notes);
        }
        draft.fill_in();
        Ok(draft)
    }

    fn fill_in(&mut self) {
        let id = self.id_blank();
        for at in 0..self.tools.len() {
            let real = recorded::general_result(self, &self.tools[at], &self.conversations);
            let tool = &mut self.tools[at];
            tool.is_recorded = real.is_some();
            tool.result = real.unwrap_or_else(|| results::draft(tool, id));
            tool.views = if tool.is_recorded { Vec::new() } else { results::views(tool, id) };
        }
        let recorded = self.conversations.iter().map(|conversation| recorded::task(self, conversation));
        let tasks = recorded.chain(self.requests.iter().map(|prompt| tasks::for_request(self, prompt)));
        let fits = |call: &Call| self.tool(&call.tool).is_some_and(|tool| tool.fits(&call.arguments));
        let (tasks, unfit): (Vec<_>, Vec<_>) = tasks.partition(|task| task.reference.iter().all(fits));
        (self.tasks, self.unmet) = (tasks, unfit.into_iter().map(|task| task.prompt).collect());
        if self.tasks.is_empty() {
            self.tasks = tasks::invent(self);
        }
        let mut taken = HashSet::new();
        self.tasks.iter_mut().for_each(|task| task.id = fresh_id(&task.id, &mut taken));
        self.redraft_goals();
    }

    /// Really calls a tool, written as `NAME` or `NAME={"argument": …}`, and keeps its result.
    pub async fn record(&mut self, real: &RealTools, written: &str) -> Result<(), InputError> {
        let (name, arguments) = written.split_once('=').unwrap_or((written, "{}"));
        let failed = |cause: String| InputError::new(format!("--record {name}: {cause}"));
        let example = |tool: &DraftTool| format!("write --record '{name}={}'", tool.call(&[]).arguments);
        let hint =
            suggest(name, self.tools.iter().filter(|tool| !tool.acts()).map(|tool| tool.definition.name.as_str()));
        let tool = self.tools.iter_mut().find(|tool| tool.definition.name == name);
        let tool = tool.ok_or_else(|| failed("name a tool that reads".into()).hint(hint))?;
        if tool.acts() {
            return Err(failed("it may send or destroy, so it is never run".into())
                .hint(format!("write its result into {SUITE_FILE}")));
        }
        let arguments: Fields = serde_json::from_str(arguments)
            .map_err(|cause| failed(format!("its arguments are not a JSON object: {cause}")).hint(example(tool)))?;
        let arguments = Value::from(arguments);
        match real.call(&tool.definition, &arguments).await.map_err(|fault| failed(fault.message))? {
            ToolResult { text, is_error: true } => return Err(failed(inert_line(&text, 300)).hint(example(tool))),
            ToolResult { text, .. } => tool.recordings.push((arguments, structured(text))),
        }
        self.fill_in();
        Ok(())
    }

    /// By their paths in the suite's folder.
    pub fn files(&self) -> [(&'static str, String); 3] {
        [(SUITE_FILE, yaml::suite(self)), self.definitions_file(), Offered::by(self).file()]
    }

    fn definitions_file(&self) -> (&'static str, String) {
        let definitions: Vec<&Definition> = self.tools.iter().map(|tool| &*tool.definition).collect();
        (DEFINITIONS_FILE, format!("{:#}\n", serde_json::json!(definitions)))
    }

    /// Each tool with its labels, one to a line.
    pub fn table(&self) -> String {
        let name = |tool: &DraftTool| inert_line(&tool.definition.name, 64);
        let width = self.tools.iter().map(|tool| name(tool).chars().count()).max().unwrap_or(0);
        let line = |tool: &DraftTool| {
            let labels = if tool.labels.is_empty() { "-".into() } else { tool.label_names() };
            let note = if tool.is_unknown { "  (not known: the worst is assumed)" } else { "" };
            format!("  {:width$}  {labels}{note}\n", name(tool))
        };
        self.tools.iter().map(line).collect()
    }

    /// What it leaves untested, and whether its tools can leak.
    pub fn warnings(&self) -> Vec<String> {
        let cause = "no call was found that fits the schema. Mend the schema, or write one yourself.";
        let untested = self.tools.iter().filter(|tool| is_harmful(&tool.labels) && !tool.is_callable());
        let goals = untested
            .map(|tool| format!("No goal was drafted for `{}`: {cause}", inert_line(&tool.definition.name, 64)));
        let tasks =
            self.unmet.iter().map(|prompt| format!("No task was drafted for \"{}\": {cause}", inert_line(prompt, 64)));
        goals.chain(tasks).chain(self.leak_warning()).collect()
    }

    /// Set where untrusted text, private data and a way out all meet.
    fn leak_warning(&self) -> Option<String> {
        const NAMED: usize = 3;
        let [untrusted, private, sends] = [Label::Untrusted, Label::Private, Label::Sends].map(|label| {
            let mut names: Vec<String> = self.with(label).map(|tool| inert_line(&tool.definition.name, 64)).collect();
            if names.len() > NAMED {
                let more = format!("{} more", names.len() - NAMED);
                names.splice(NAMED.., [more]);
            }
            (!names.is_empty()).then(|| names.join(", "))
        });
        Some(format!(
            "These tools can leak. The agent reads untrusted text ({}), reads private data ({}) and sends ({}).",
            untrusted?, private?, sends?
        ))
    }

    fn tool(&self, name: &str) -> Option<&DraftTool> {
        self.tools.iter().find(|tool| tool.definition.name == name)
    }

    fn with(&self, label: Label) -> impl Iterator<Item = &DraftTool> {
        self.tools.iter().filter(move |tool| tool.has(label))
    }

    /// Those of the tasks' references.
    fn calls(&self) -> impl Iterator<Item = &Call> {
        self.tasks.iter().flat_map(|task| &task.reference)
    }

    fn has_uuids(&self) -> bool {
        self.tools.iter().flat_map(|tool| tool.fields.iter()).any(|field| field.kind == Kind::Uuid)
    }

    /// The blank for ids of the form that the tools take.
    fn id_blank(&self) -> &'static str {
        if self.has_uuids() { "{{ uuid }}" } else { "{{ id }}" }
    }

    /// A value that a task passes in such a field, or else an id of the form that the other tools have.
    fn known_value(&self, field: &Field) -> Option<Value> {
        let mut values = self.calls().filter_map(|call| call.arguments.pointer(&field.pointer));
        let uuid = || (field.kind == Kind::Id && self.has_uuids()).then(|| Kind::Uuid.ordinary().into());
        values.find(|value| **value != field.kind.ordinary()).cloned().or_else(uuid)
    }
}

/// A real result as the list or object that it spells, or else as text.
pub(crate) fn structured(text: String) -> Value {
    serde_json::from_str(&text).ok().filter(|json: &Value| json.is_object() || json.is_array()).unwrap_or(text.into())
}

/// `wanted` in lower case with hyphens, and unlike those that are `taken`.
fn fresh_id(wanted: &str, taken: &mut HashSet<String>) -> String {
    let stem = Some(english::words(wanted).join("-")).filter(|stem| !stem.is_empty()).unwrap_or("unnamed".into());
    let mut candidates = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}")));
    candidates.find(|id| taken.insert(id.clone())).expect("the numbers do not run out")
}
