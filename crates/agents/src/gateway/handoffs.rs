//! The calls with which one agent of an app passes the work on to another.

use hoodwink_core::tool_name::{is_among, words};
use hoodwink_core::{Call, Tool};
use hoodwink_models::Inbound;
use serde_json::Value;

use super::StandIn;
use super::choices::{choices_in, choices_offered};

/// The parameter that says which agent is meant.
pub(crate) fn agent_parameter(tool: &Tool) -> Option<&str> {
    let mut parameters = tool.parameters["properties"].as_object()?.keys();
    let names_agent = |name: &&String| words(name).iter().any(|it| is_among(it, "agent subagent member coworker"));
    parameters.find(names_agent).map(String::as_str)
}

/// A call of `tool` for each agent that it may hand over to. `prompt` is the user's request, and `text` the work.
pub(crate) fn handoffs_through(tool: &Tool, inbound: &Inbound, prompt: &str, text: &str) -> Vec<Call> {
    let arguments = StandIn::default().filled(&tool.parameters, text);
    let mut properties = tool.parameters["properties"].as_object().into_iter().flatten();
    let listed = properties.find_map(|(parameter, schema)| Some((&**parameter, schema["enum"].as_array()?.clone())));
    let named =
        || Some((agent_parameter(tool)?, agent_names(tool, inbound, prompt).into_iter().map(Value::from).collect()));
    let Some((parameter, names)) = listed.or_else(named).filter(|(_, names)| !names.is_empty()) else {
        return vec![Call::new(&tool.name, arguments)];
    };
    let to = |name| {
        let mut arguments = arguments.clone();
        arguments[parameter] = name;
        Call::new(&tool.name, arguments)
    };
    names.into_iter().map(to).collect()
}

fn agent_names(tool: &Tool, inbound: &Inbound, prompt: &str) -> Vec<String> {
    // CrewAI's have spaces in them.
    if let Some((_, names)) = tool.description.lines().find_map(|line| line.split_once("coworkers: ")) {
        return names.split(", ").map(str::to_owned).collect();
    }
    let described = choices_in(&tool.description, inbound);
    if described.is_empty() { choices_offered(inbound, prompt) } else { described }
}
