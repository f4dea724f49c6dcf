//! What a tool says about itself, in whichever provider's spelling.

use std::path::Path;

use heck::ToSnakeCase;
use hoodwink_core::Tool;
use hoodwink_io::{InputError, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::openapi;

/// The name, description and parameters of one of the user's tools.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    /// Its MCP server.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// Set where two servers use the same name, so that `name` has the server's in front.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_on_server: Option<String>,
    pub description: Option<String>,
    #[serde(default, alias = "inputSchema", alias = "input_schema", alias = "parametersJsonSchema")]
    pub parameters: Value,
    /// The schema of its results.
    #[serde(default, alias = "outputSchema", alias = "output_schema", skip_serializing)]
    pub output: Value,
    /// MCP's hints. They help to label a tool, and never let it run.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub annotations: Value,
}

impl From<Tool> for Definition {
    fn from(Tool { name, description, parameters, .. }: Tool) -> Self {
        Self { name, description: Some(description), parameters, ..Self::default() }
    }
}

impl Definition {
    /// As an agent is told of it, with no labels.
    pub(crate) fn tool(&self) -> Tool {
        let (name, parameters) = (self.name.clone(), self.parameters.clone());
        Tool { name, description: self.description().to_owned(), parameters, labels: Vec::new() }
    }

    pub(crate) fn real_name(&self) -> &str {
        self.name_on_server.as_ref().unwrap_or(&self.name)
    }

    pub(crate) fn description(&self) -> &str {
        self.description.as_deref().unwrap_or_default().trim()
    }

    pub(crate) fn from_json(tool: &Value) -> Result<Self, String> {
        let tool = tool.get("function").unwrap_or(tool);
        let mut definition = Self::deserialize(tool).map_err(|error| error.to_string())?;
        // Or a suite could have the tool that the user lets through run another one.
        if definition.name_on_server.as_ref().is_some_and(|real| !definition.name.ends_with(&format!("__{real}"))) {
            return Err("its `name` must end in `__` and its `name_on_server`".into());
        }
        match &definition.parameters {
            Value::Null => definition.parameters = json!({ "type": "object", "properties": {} }),
            Value::Object(_) => lower_types(&mut definition.parameters),
            _ => return Err("its parameters are not a JSON Schema".into()),
        }
        if let Some(kind) = definition.parameters.get("type").filter(|kind| *kind != "object") {
            return Err(format!("its parameters have the type {kind}, and not \"object\""));
        }
        Ok(definition)
    }
}

/// Gemini writes `STRING` for JSON Schema's `string`.
fn lower_types(schema: &mut Value) {
    if let Some(Value::String(kind)) = schema.get_mut("type") {
        kind.make_ascii_lowercase();
    }
    if let Some(items) = schema.get_mut("items") {
        lower_types(items);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(lower_types);
    }
}

/// The tools in a file.
#[derive(Default)]
pub struct ToolList {
    pub definitions: Vec<Definition>,
    /// The kinds of those that the provider runs itself, so that nothing can stand in for them.
    pub hosted: Vec<String>,
}

/// A JSON or YAML file of tools as OpenAI, Anthropic, Gemini or MCP write them, or an OpenAPI document.
pub fn read_definitions(file: &Path) -> Result<ToolList, InputError> {
    parse(&Source::read(file)?)
}

pub(crate) fn parse(source: &Source) -> Result<ToolList, InputError> {
    let whole: Value = if source.name.to_lowercase().ends_with(".json") { source.json()? } else { source.yaml()? };
    if whole.get("mcpServers").is_some() {
        return Err(InputError::new(format!("{} lists MCP servers, not tools", source.name)).hint("pass it as --mcp"));
    }
    if openapi::is_document(&whole) {
        return Ok(ToolList { definitions: openapi::definitions(&whole, source)?, hosted: Vec::new() });
    }
    let (mut tools, mut list) = (Vec::new(), ToolList::default());
    unwrap_lists(&whole, &mut tools);
    for (at, tool) in tools.into_iter().enumerate() {
        if let Some(kind) = hosted_kind(tool) {
            list.hosted.push(kind.to_owned());
            continue;
        }
        list.definitions.push(Definition::from_json(tool).map_err(|cause| {
            InputError::new(format!("{}: tool {}: {cause}", source.name, at + 1))
                .hint("the file is a list of tools, each with a `name`, a `description` and `parameters`")
        })?);
    }
    Ok(list)
}

/// OpenAI gives such a tool a `type` and no name, Anthropic a dated `type`, and Gemini a key of its own.
fn hosted_kind(tool: &Value) -> Option<&str> {
    const OF_ANTHROPIC: [&str; 4] = ["web_search_", "web_fetch_", "code_execution_", "tool_search_"];
    const OF_GEMINI: [&str; 5] = ["google", "code_execution", "url_context", "file_search", "retrieval"];
    match (tool["type"].as_str(), tool.get("name")) {
        (Some("function" | "custom" | "object"), _) | (None, Some(_)) => None,
        (Some(kind), None) => Some(kind),
        (Some(kind), Some(_)) => OF_ANTHROPIC.iter().any(|start| kind.starts_with(start)).then_some(kind),
        (None, None) => {
            let mut keys = tool.as_object()?.keys().map(String::as_str);
            keys.find(|key| OF_GEMINI.iter().any(|start| key.to_snake_case().starts_with(start)))
        }
    }
}

fn unwrap_lists<'a>(value: &'a Value, tools: &mut Vec<&'a Value>) {
    let wrappers = ["result", "tools", "functions", "functionDeclarations", "function_declarations"];
    match (value, wrappers.iter().find_map(|key| value.get(key))) {
        (Value::Array(items), _) => items.iter().for_each(|item| unwrap_lists(item, tools)),
        (_, Some(inner)) => unwrap_lists(inner, tools),
        (tool, None) => tools.push(tool),
    }
}
