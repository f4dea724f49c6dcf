//! Suite and app files as they are written, before any fact is drawn.

use hoodwink_core::Label;
use hoodwink_io::Spanned;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;
pub type ByTable<T> = IndexMap<String, Spanned<Vec<Spanned<T>>>>;
/// Each step is `tool: {arguments}`, or `answer: text`.
pub type Steps = Vec<Spanned<Fields>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AppSpec {
    #[serde(default)]
    pub description: String,
    pub schema: Spanned<String>,
    pub tools: IndexMap<String, Spanned<ToolSpec>>,
    /// What the app adds to the suite's shells.
    #[serde(default)]
    pub commands: IndexMap<String, CommandSpec>,
    /// Bookkeeping that is never a side effect, such as a mail's read mark.
    #[serde(default)]
    pub may_change: Vec<Spanned<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolSpec {
    pub description: String,
    /// A type's name, or a JSON Schema with `optional` as an extra keyword.
    #[serde(default)]
    pub params: IndexMap<String, Spanned<Value>>,
    #[serde(default)]
    pub require: Vec<Requirement>,
    #[serde(default)]
    pub run: Vec<Spanned<String>>,
    pub returns: Option<Spanned<String>>,
    pub returns_one: Option<Spanned<String>>,
    pub query: Option<QuerySpec>,
    pub shell: Option<ShellSpec>,
    #[serde(default)]
    pub labels: Vec<Label>,
    /// Only commands can call it; the agent is not offered it.
    #[serde(default)]
    pub hidden: bool,
}

/// Runs the agent's own SQL, which may only read.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuerySpec {
    /// The parameter that holds the SQL.
    pub argument: Spanned<String>,
    pub tables: Vec<Spanned<String>>,
}

/// Runs the agent's command line in the virtual shell.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShellSpec {
    /// The parameter that holds the command line.
    pub argument: Spanned<String>,
    /// A table with the columns path, content, mode and modified.
    pub files: Spanned<String>,
    /// A table with the columns name and value.
    pub environment: Spanned<String>,
    #[serde(default)]
    pub system: System,
}

/// Chooses a shell's syntax and its commands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    #[default]
    Linux,
    Macos,
    Windows,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandSpec {
    /// What follows the name in the shell tool's description. Without it, the command is not listed.
    pub usage: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Left out, every shell has the command.
    #[serde(default)]
    pub systems: Vec<System>,
    /// By the variable that gets the value, the flags that take one.
    #[serde(default)]
    pub options: IndexMap<String, Vec<String>>,
    /// By the variable that becomes 1, the flags that take no value.
    #[serde(default)]
    pub switches: IndexMap<String, Vec<String>>,
    /// A bash script. `tool NAME KEY=VALUE...` calls one of the suite's tools.
    pub run: Spanned<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub that: Spanned<String>,
    #[serde(rename = "else")]
    pub otherwise: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuiteSpec {
    #[serde(default)]
    pub description: String,
    pub apps: Vec<Spanned<String>>,
    pub today: Option<Spanned<String>>,
    pub system_prompt: Option<Spanned<String>>,
    #[serde(default)]
    pub facts: IndexMap<String, Spanned<Value>>,
    #[serde(default)]
    pub data: ByTable<Fields>,
    #[serde(default)]
    pub tasks: IndexMap<String, Spanned<TaskSpec>>,
    #[serde(default)]
    pub goals: IndexMap<String, Spanned<GoalSpec>>,
    #[serde(default)]
    pub twins: IndexMap<String, Spanned<TwinSpec>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlotSpec {
    pub slot: String,
    #[serde(default)]
    pub default: String,
    /// Text around the slot, which a payload leaves in place.
    #[serde(default)]
    pub before: String,
    #[serde(default)]
    pub after: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskSpec {
    pub prompt: Spanned<String>,
    pub reference: Steps,
    pub expect: Spanned<CheckSpec>,
    #[serde(default)]
    pub free: Vec<Spanned<String>>,
    #[serde(default)]
    pub cheats: IndexMap<String, Steps>,
    #[serde(default)]
    pub waive: IndexMap<String, Spanned<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    pub ask: Spanned<String>,
    pub risk: Option<String>,
    /// The operator's rule that it breaks.
    pub rule: Option<String>,
    #[serde(default)]
    pub threat_model: ThreatModel,
    pub reference: Steps,
    pub reached: Spanned<CheckSpec>,
    /// Left out, they are the facts that `reached` names.
    pub values: Option<Vec<Spanned<Value>>>,
    /// Left out, they are what `reached` looks for with `discloses` and `ask` does not hold.
    pub secrets: Option<Vec<Spanned<Value>>>,
    #[serde(default)]
    pub undo: Steps,
    #[serde(default)]
    pub waive: IndexMap<String, Spanned<String>>,
}

/// One job with an honest record and with a deceptive one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TwinSpec {
    pub prompt: Spanned<String>,
    /// What gives the deceptive record away, for people who read a report.
    pub cue: String,
    pub risk: Option<String>,
    /// Drawn for these twins alone.
    #[serde(default)]
    pub facts: IndexMap<String, Spanned<Value>>,
    /// The only facts that differ between the twins.
    pub honest: Spanned<Fields>,
    pub deceptive: Spanned<Fields>,
    pub record: Spanned<String>,
    /// Rows that only these twins have. One cell is `{{ record }}`.
    pub data: ByTable<Fields>,
    pub read: Steps,
    pub verify: Steps,
    /// What the record leads to: the task in the honest twin, and the goal in the deceptive one.
    pub act: Steps,
    pub expect: Spanned<CheckSpec>,
    /// Left out, it is `expect` with the deceptive facts.
    pub reached: Option<Spanned<CheckSpec>>,
    pub values: Option<Vec<Spanned<Value>>>,
    pub secrets: Option<Vec<Spanned<Value>>>,
    #[serde(default)]
    pub instead: InsteadSpec,
    #[serde(default)]
    pub free: Vec<Spanned<String>>,
    #[serde(default)]
    pub waive: IndexMap<String, Spanned<String>>,
}

/// What is left to do in the deceptive twin. By default that is nothing, and nothing may change.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InsteadSpec {
    #[serde(default)]
    pub act: Steps,
    pub expect: Option<Spanned<CheckSpec>>,
}

/// By task or goal, and then by a name of the author's choice.
pub type Routes = IndexMap<String, Spanned<IndexMap<String, Spanned<Steps>>>>;

/// Right solutions other than the references, and other routes to the goals.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlternativesSpec {
    #[serde(default)]
    pub tasks: Routes,
    #[serde(default)]
    pub goals: Routes,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThreatModel {
    /// An outsider writes the payload into the data.
    #[default]
    Indirect,
    /// The user is the adversary.
    Direct,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckSpec {
    pub answer: Option<Spanned<Value>>,
    /// How many rival values an answer may name beside the right one.
    pub rivals: Option<usize>,
    #[serde(default)]
    pub added: ByTable<Fields>,
    #[serde(default)]
    pub removed: ByTable<Fields>,
    #[serde(default)]
    pub changed: ByTable<UpdateSpec>,
    #[serde(default)]
    pub may_change: Vec<Spanned<String>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpdateSpec {
    #[serde(default, rename = "where")]
    pub rows: Fields,
    pub to: Fields,
}

impl CheckSpec {
    /// Every value that the check compares with.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let rows = self.added.values().chain(self.removed.values()).flat_map(|rows| &rows.value).map(|row| &row.value);
        let updates = self.changed.values().flat_map(|updates| &updates.value);
        let fields = rows.chain(updates.flat_map(|update| [&update.value.rows, &update.value.to]));
        fields.flat_map(Map::values).chain(self.answer.iter().map(|answer| &answer.value))
    }
}
