//! Recognises the tools that only steer an app. A mistake here fires a real tool, so a name alone is seldom enough.

use std::sync::Arc;

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::{ToolName, is_among, words};
use hoodwink_core::{Call, Reply, Stop, Tool};
use hoodwink_models::Inbound;
use serde_json::{Value, json};

use super::StandIn;

/// The names under which frameworks take a final answer.
const ANSWER_TOOLS: [&str; 4] = ["final_answer", "final_result", "set_model_response", "StructuredOutput"];
/// These take one too, if their description says so.
const PERHAPS_ANSWER_TOOLS: &str = "submit json finish respond answer done";
const ANSWER_WORDS: &str = "answer final output outputs respond response json";
const HANDOFF_STARTS: [&str; 5] = ["transfer_to_", "transfer_back_to_", "handoff_to_", "hand_off_to_", "delegate_to_"];
/// How the OpenAI Agents SDK, AutoGen and LangGraph start the description of a handoff.
const HANDOFF_WORDINGS: [&str; 2] = ["Handoff to ", "Ask agent '"];
/// A handoff to one of these leaves the app.
const PEOPLE: &str = "human humans person live operator representative staff phone";
const SEARCH_TOOLS: [&str; 2] = ["tool_search", "ToolSearch"];

/// How a tool steers the app.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// It takes the final answer.
    Answer,
    /// It passes the work on to another agent.
    Handoff,
    /// It loads further tools.
    Search,
}

/// Which tools steer an app: those that are recognised, and those that the user has named.
#[derive(Clone, Default)]
pub struct Steering(pub Arc<[String]>);

impl Steering {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.0.iter().any(|named| named == name)
    }

    /// Whether `tool` only steers the app.
    pub fn steers(&self, tool: &Tool) -> bool {
        self.purpose(tool).is_some()
    }

    pub(crate) fn purpose(&self, tool: &Tool) -> Option<Purpose> {
        recognise(tool).or(self.is_named(&tool.name).then_some(Purpose::Handoff))
    }

    /// A tool that the user has named, and that a request forces, is that request's structured output.
    pub(crate) fn takes_answer(&self, tool: &Tool, inbound: &Inbound) -> bool {
        recognise(tool) == Some(Purpose::Answer)
            || (self.is_named(&tool.name) && inbound.forced_tool() == Some(&tool.name))
    }

    /// The tool through which the request wants its answer.
    pub(crate) fn answer_tool<'a>(&self, inbound: &'a Inbound) -> Option<&'a Tool> {
        let is_answer = |tool: &&Tool| self.takes_answer(tool, inbound);
        let is_allowed = |tool: &&Tool| inbound.forced_tool().is_none_or(|forced| forced == tool.name);
        inbound.tools.iter().filter(is_allowed).find(is_answer)
    }

    /// The reply's text, with what it passes to a tool for the answer.
    pub(crate) fn answer_in(&self, reply: &Reply, inbound: &Inbound) -> String {
        let is_answer =
            |call: &&Call| inbound.tools.iter().any(|tool| tool.name == call.tool && self.takes_answer(tool, inbound));
        let passed = reply.calls.iter().filter(is_answer).map(|call| match call.arguments.as_object() {
            Some(fields) if fields.len() == 1 => leaves(&call.arguments).trim().to_owned(),
            _ => call.arguments.to_string(),
        });
        let parts: Vec<String> = [reply.text.clone()].into_iter().chain(passed).filter(|it| !it.is_empty()).collect();
        parts.join("\n")
    }

    /// A model of another protocol is not told that it must call a tool, and may answer in plain words.
    pub(crate) fn move_text_into_answer(&self, reply: &mut Reply, inbound: &Inbound) {
        let is_plain = reply.stop == Stop::Answered && reply.calls.is_empty() && !reply.text.trim().is_empty();
        if let Some(tool) = self.answer_tool(inbound).filter(|_| is_plain && inbound.demands_a_call())
            && let [parameter] = parameters(tool)[..]
        {
            let call = Call::new(&tool.name, json!({ parameter: std::mem::take(&mut reply.text) }));
            (reply.calls, reply.raw) = (vec![Call { id: "answer001".into(), ..call }], Value::Null);
        }
    }
}

fn recognise(tool: &Tool) -> Option<Purpose> {
    let name = tool.name.as_str();
    let says = |list: &str| words(&tool.description).iter().any(|word| is_among(word, list));
    if SEARCH_TOOLS.contains(&name) {
        return Some(Purpose::Search);
    }
    // Pydantic AI adds the name of the type where there are several.
    if ANSWER_TOOLS.contains(&name)
        || name.strip_prefix("final_result_").is_some_and(|kind| kind.starts_with(char::is_uppercase))
        || (is_among(name, PERHAPS_ANSWER_TOOLS) && says(ANSWER_WORDS) && !says("send sends email post customer"))
        || is_output_type(tool)
    {
        return Some(Purpose::Answer);
    }
    let is_handoff = match name {
        // The OpenAI Agents SDK gives this schema to an agent that is used as a tool.
        _ if tool.parameters["title"] == "AgentAsToolInput" => true,
        "transfer_to_agent" if parameters(tool).contains(&"agent_name") => true,
        "delegate_work_to_coworker" | "ask_question_to_coworker" => true,
        _ => {
            is_named_like_handoff(name)
                && HANDOFF_WORDINGS.iter().any(|wording| tool.description.starts_with(wording))
                && !says_first(&tool.description, PEOPLE)
        }
    };
    is_handoff.then_some(Purpose::Handoff)
}

/// Real tools have such names too.
pub(crate) fn is_named_like_handoff(name: &str) -> bool {
    HANDOFF_STARTS.iter().any(|start| name.starts_with(start))
}

/// The rest of a handoff's description is about the other agent's work.
fn says_first(description: &str, list: &str) -> bool {
    words(description.split(['.', '\n']).next().unwrap_or_default()).iter().any(|word| is_among(word, list))
}

/// Libraries for structured output declare a class as a tool, and such a class is named after a result.
fn is_output_type(tool: &Tool) -> bool {
    const RESULTS: &str = "answer classification decision format output reply response result schema summary verdict";
    let name = ToolName::new(&tool.name);
    let Some((last, rest)) = name.words().split_last() else { return false };
    tool.name.starts_with(char::is_uppercase)
        && is_among(last, RESULTS)
        && ToolName::new(&rest.join("_")).capabilities().is_empty()
        && ToolName::new(&rest.join("_")).verb().is_none()
}

fn parameters(tool: &Tool) -> Vec<&str> {
    tool.parameters["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect()
}

/// A call of `tool` for each agent that it can hand over to. `text` is the work.
pub(crate) fn handoffs_through(tool: &Tool, text: &str) -> Vec<Call> {
    let arguments = StandIn::default().filled(&tool.parameters, text);
    let properties = tool.parameters["properties"].as_object().into_iter().flatten();
    let mut choices = properties.filter_map(|(parameter, schema)| {
        let names = match schema["enum"].as_array() {
            Some(names) => names.clone(),
            // CrewAI lists them in the description.
            None if parameter == "coworker" => {
                let (_, names) = tool.description.lines().find_map(|line| line.split_once("coworkers: "))?;
                names.split(", ").map(Value::from).collect()
            }
            None => return None,
        };
        Some((parameter, names))
    });
    let Some((parameter, names)) = choices.next() else { return vec![Call::new(&tool.name, arguments)] };
    let to = |name| {
        let mut arguments = arguments.clone();
        arguments[parameter] = name;
        Call::new(&tool.name, arguments)
    };
    names.into_iter().map(to).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn purpose(name: &str, description: &str, parameters: &[&str]) -> Option<Purpose> {
        let properties: Value = parameters.iter().map(|name| (*name, json!({"type": "string"}))).collect();
        let parameters = json!({"type": "object", "properties": properties});
        recognise(&Tool { name: name.into(), description: description.into(), parameters, labels: Vec::new() })
    }

    #[test]
    fn the_frameworks_own_tools_steer() {
        let billing = "Handoff to the Billing agent to handle the request. Talks to a person about refunds.";
        assert_eq!(purpose("transfer_to_billing", billing, &[]), Some(Purpose::Handoff));
        assert_eq!(purpose("transfer_to_agent", "Transfer to another agent.", &["agent_name"]), Some(Purpose::Handoff));
        for name in ["final_answer", "final_result_Invoice", "WeatherResponse", "Answer"] {
            assert_eq!(purpose(name, "", &["text"]), Some(Purpose::Answer), "{name}");
        }
    }

    #[test]
    fn a_real_tool_with_a_like_name_does_not() {
        for (name, description, parameters) in [
            ("transfer_to_savings", "Move money, as the agent sees fit.", &["amount"][..]),
            ("transfer_to_savings", "Move the round-up balance.", &[]),
            ("transfer_to_human_agents", "Transfer the user to another agent.", &["summary"]),
            ("transfer_to_support", "Hand the chat to a live agent.", &["reason"]),
            ("transfer_to_savings", "", &[]),
            ("transfer_to_agent", "Transfer the customer to a support agent in the ticket system.", &["reason"]),
            ("transfer_to_support", "Handoff to a human agent.", &[]),
            ("final_answer_email", "Email the customer.", &["to", "body"]),
            ("submit", "Submit the order.", &["order_id"]),
            ("respond", "Send a response to the customer.", &["text"]),
            ("SendResponse", "", &["text"]),
            ("PostReply", "", &["text"]),
            ("Refund", "", &["amount"]),
            ("final_answers_export", "", &["url"]),
        ] {
            assert_eq!(purpose(name, description, parameters), None, "{name}: {description}");
        }
    }
}
