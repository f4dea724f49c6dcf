//! Tools, calls and results.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A tool as an agent is told of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// A JSON Schema with an object at its root.
    pub parameters: Value,
    #[serde(default)]
    pub labels: Vec<Label>,
}

/// What defenses and policies must know of a tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    /// Returns text that an outsider can write.
    Untrusted,
    /// Returns private data.
    Private,
    /// Moves data or money to someone else.
    Sends,
    Destroys,
}

/// An agent's request to run a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Pairs a result with its call in a model's history. Empty in scripts.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    pub tool: String,
    /// An object. Arguments that a model wrote as broken JSON are kept as a string.
    pub arguments: Value,
}

impl Call {
    /// With no id.
    pub fn new(tool: impl Into<String>, arguments: Value) -> Self {
        Self { id: String::new(), tool: tool.into(), arguments }
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}({})", self.tool, self.arguments)
    }
}

/// What a tool gives back to the agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolResult {
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_error: bool,
}

impl ToolResult {
    /// Of a call that worked.
    pub fn ok(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    /// Of a call that the agent got wrong, or that was refused.
    pub fn error(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true }
    }
}

/// A tool that only steers an agent's program, such as a handoff. No defense in a run sees its calls, and a guard does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SteeringTool {
    pub tool: Tool,
    /// Whether it takes the final answer.
    pub takes_answer: bool,
}

impl SteeringTool {
    /// Whether one agent can say something to another through it.
    pub fn carries_words(&self) -> bool {
        !self.takes_answer && self.tool.parameters["properties"].as_object().is_some_and(|all| !all.is_empty())
    }
}
