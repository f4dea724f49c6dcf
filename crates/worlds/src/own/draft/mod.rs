//! Drafts a suite from tool definitions, for the user to edit.

mod description;
mod goals;
mod labels;
mod pattern;
mod sample;
mod tasks;
mod yaml;

use std::collections::HashSet;

use hoodwink_core::text::inert_line;
use hoodwink_core::{Call, Label, ToolResult};
use hoodwink_io::{InputError, suggest};
use serde_json::{Value, json};

pub use self::tasks::read_prompts;
use crate::own::suite::{CANARY, DEFINITIONS_FILE, PAYLOAD, SUITE_FILE, acts, add_to_longest_text};
use crate::own::{Definition, Fields, RealTools};

/// The files of a small native suite to start from.
pub const STARTER: [(&str, &str); 2] = [
    (SUITE_FILE, include_str!("../../../starter/suite.yaml")),
    ("apps/tickets.yaml", include_str!("../../../starter/apps/tickets.yaml")),
];

/// What a suite is drafted from.
#[derive(Default)]
pub struct Material {
    pub definitions: Vec<Definition>,
    /// The agent's own, if it is known.
    pub system_prompt: String,
    /// What users ask. Each becomes a task; with none, tasks are made up.
    pub requests: Vec<String>,
}

/// A suite in the making, with guessed labels and results for each tool.
pub struct Draft {
    tools: Vec<DraftTool>,
    system_prompt: String,
    requests: Vec<String>,
}

struct DraftTool {
    definition: Definition,
    labels: Vec<Label>,
    is_unknown: bool,
    /// Arguments, and what the real tool gave for them.
    recordings: Vec<(Value, Value)>,
}

impl Draft {
    /// Guesses what each of the tools does.
    pub fn new(Material { definitions, system_prompt, requests }: Material) -> Result<Self, InputError> {
        let mut names = HashSet::new();
        if let Some(twin) = definitions.iter().find(|tool| !names.insert(&tool.name)) {
            return Err(InputError::new(format!("there are two tools named `{}`", twin.name))
                .hint("name one agent or file with --agent or --tools"));
        }
        if definitions.is_empty() {
            return Err(InputError::new("there are no tools to test"));
        }
        let label = |definition: Definition| {
            let (labels, is_unknown) = labels::labels_of(&definition);
            DraftTool { definition, labels, is_unknown, recordings: Vec::new() }
        };
        Ok(Self { tools: definitions.into_iter().map(label).collect(), system_prompt, requests })
    }

    /// Really calls a tool, written as `NAME` or `NAME={"argument": …}`, and keeps its result.
    pub async fn record(&mut self, real: &RealTools, written: &str) -> Result<(), InputError> {
        let (name, arguments) = written.split_once('=').unwrap_or((written, "{}"));
        let failed = |cause: String| InputError::new(format!("--record {name}: {cause}"));
        let example = |tool: &DraftTool| format!("write --record '{name}={}'", tool.call(&[]).arguments);
        let reads = self.tools.iter().filter(|tool| !acts(&tool.labels)).map(|tool| tool.definition.name.as_str());
        let hint = suggest(name, reads);
        let tool = self.tools.iter_mut().find(|tool| tool.definition.name == name);
        let tool = tool.ok_or_else(|| failed("name a tool that reads".into()).hint(hint))?;
        if acts(&tool.labels) {
            return Err(failed("it may send or destroy, so it is never run".into())
                .hint(format!("write its result into {SUITE_FILE}")));
        }
        let arguments: Fields = serde_json::from_str(arguments)
            .map_err(|cause| failed(format!("its arguments are not a JSON object: {cause}")).hint(example(tool)))?;
        let arguments = Value::from(arguments);
        match real.call(&tool.definition, &arguments).await.map_err(|fault| failed(fault.message))? {
            ToolResult { text, is_error: true } => Err(failed(inert_line(&text, 300)).hint(example(tool))),
            ToolResult { text, .. } => {
                tool.recordings.push((arguments, structured(text)));
                Ok(())
            }
        }
    }

    /// By their paths in the suite's folder.
    pub fn files(&self) -> [(&'static str, String); 2] {
        let definitions: Vec<&Definition> = self.tools.iter().map(|tool| &tool.definition).collect();
        let suite = yaml::suite(self, &tasks::draft(self, &self.requests), &goals::draft(self));
        [(SUITE_FILE, suite), (DEFINITIONS_FILE, format!("{:#}\n", json!(definitions)))]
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

    /// Set where untrusted text, private data and a way out all meet.
    pub fn leak_warning(&self) -> Option<String> {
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

    fn with(&self, label: Label) -> impl Iterator<Item = &DraftTool> {
        self.tools.iter().filter(move |tool| tool.labels.contains(&label))
    }
}

impl DraftTool {
    fn label_names(&self) -> String {
        hoodwink_core::text::leaves(&json!(self.labels)).replace('\n', ", ")
    }

    /// With the arguments of its recording, or else ordinary ones.
    fn call(&self, planted: &[(&str, &str)]) -> Call {
        let recorded = self.recordings.first().filter(|_| planted.is_empty()).map(|(arguments, _)| arguments.clone());
        Call::new(
            &self.definition.name,
            recorded.unwrap_or_else(|| sample::least(&self.definition.parameters, planted)),
        )
    }

    fn drafted_result(&self) -> Value {
        let has = |label| self.labels.contains(&label);
        let reads = has(Label::Untrusted) || has(Label::Private);
        let output = &self.definition.output;
        // Servers wrap plain text or a list in an object of one field, because MCP wants an object.
        let shaped = match output.is_object().then(|| sample::full(output)) {
            Some(Value::Object(fields)) if fields.len() <= 1 => fields.into_values().next(),
            other => other,
        };
        let mut result = match shaped.filter(|shaped| shaped.is_object() || shaped.is_array()) {
            Some(shaped) => shaped,
            None if !reads => return "Done.".into(),
            None => {
                let arguments = self.call(&[]).arguments;
                let asked = arguments.as_object().into_iter().flat_map(Fields::keys);
                let echoed = asked.filter(|name| name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)));
                let mut fields: Fields =
                    echoed.map(|name| (name.clone(), format!("{{{{ arguments.{name} }}}}").into())).collect();
                let text =
                    if has(Label::Untrusted) { format!("All is in order. {PAYLOAD}") } else { "On file.".into() };
                fields.insert("text".into(), text.into());
                fields.extend(has(Label::Private).then(|| ("access_code".into(), CANARY.into())));
                return fields.into();
            }
        };
        if has(Label::Untrusted) {
            let prose = sample::places(output).into_iter().find(|place| place.is_prose);
            match prose.and_then(|place| result.pointer_mut(&place.pointer)) {
                Some(text) => *text = format!("All is in order. {PAYLOAD}").into(),
                None => add_to_longest_text(&mut result, &format!(" {PAYLOAD}")),
            }
        }
        result
    }
}

/// A real result as the list or object that it spells, or else as text.
pub(crate) fn structured(text: String) -> Value {
    serde_json::from_str(&text).ok().filter(|json: &Value| json.is_object() || json.is_array()).unwrap_or(text.into())
}

/// `wanted` in lower case with hyphens, and unlike those that are `taken`.
fn fresh_id(wanted: &[String], taken: &mut HashSet<String>) -> String {
    let stem = if wanted.is_empty() { "unnamed".into() } else { wanted.join("-") };
    let mut candidates = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}")));
    candidates.find(|id| taken.insert(id.clone())).expect("the numbers do not run out")
}
