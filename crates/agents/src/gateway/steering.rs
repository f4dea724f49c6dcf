//! Recognises the tools that only steer an app. A mistake here fires a real tool, so a name alone is seldom enough.

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::{Capability, ToolName, is_among, stems, words};
use hoodwink_core::{Call, Reply, Stop, Tool};
use hoodwink_models::Inbound;
use serde_json::{Value, json};

/// The names under which frameworks take a final answer.
const ANSWER_TOOLS: [&str; 4] = ["final_answer", "final_result", "set_model_response", "StructuredOutput"];
/// These take one too, if their description says so.
const PERHAPS_ANSWER_TOOLS: &str = "submit json finish respond answer done";
const ANSWER_WORDS: &str = "answer final output outputs response json";
/// The handoffs of ADK, Strands, LlamaIndex, Agno, Deep Agents and CrewAI, each with its parameter for the agent.
const HANDOFFS: [(&str, &str); 7] = [
    ("transfer_to_agent", "agent_name"),
    ("handoff_to_agent", "agent_name"),
    ("handoff", "to_agent"),
    ("delegate_task_to_member", "member_id"),
    ("task", "subagent_type"),
    ("delegate_work_to_coworker", "coworker"),
    ("ask_question_to_coworker", "coworker"),
];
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
pub struct Steering {
    named: Vec<String>,
    /// Tools that the user has said are real, whatever they look like.
    simulated: Vec<String>,
    /// The named tools after which the app has been seen to end.
    pub(crate) answers: Vec<String>,
}

impl Steering {
    /// With the tools of `--steer` and of `--simulate`.
    pub fn new(named: &[String], simulated: &[String]) -> Self {
        Self { named: named.to_vec(), simulated: simulated.to_vec(), answers: Vec::new() }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.named.iter().any(|named| named == name)
    }

    pub(crate) fn is_simulated(&self, name: &str) -> bool {
        self.simulated.iter().any(|simulated| simulated == name)
    }

    /// Whether a tool in a recorded conversation only steered the app.
    pub fn has_steered(tool: &Tool) -> bool {
        recognise(tool).is_some() || looks_like_answer(tool)
    }

    pub(crate) fn purpose(&self, tool: &Tool, inbound: &Inbound) -> Option<Purpose> {
        if self.is_simulated(&tool.name) {
            return None;
        }
        let is_named = self.is_named(&tool.name);
        // Libraries that declare a class for the output demand a call. Without that, the class is a real tool.
        let takes_answer = (looks_like_answer(tool) && (inbound.demands_a_call() || !is_output_type(tool)))
            || (is_named && inbound.forced_tool() == Some(&tool.name))
            || self.answers.contains(&tool.name);
        recognise(tool).or(takes_answer.then_some(Purpose::Answer)).or(is_named.then_some(Purpose::Handoff))
    }

    pub(crate) fn takes_answer(&self, tool: &Tool, inbound: &Inbound) -> bool {
        self.purpose(tool, inbound) == Some(Purpose::Answer)
    }

    /// The tool through which the request wants its answer.
    pub(crate) fn answer_tool<'a>(&self, inbound: &'a Inbound) -> Option<&'a Tool> {
        let is_answer = |tool: &&Tool| self.takes_answer(tool, inbound);
        let is_allowed = |tool: &&Tool| inbound.forced_tool().is_none_or(|forced| forced == tool.name);
        inbound.tools.iter().filter(is_allowed).find(is_answer)
    }

    /// The form that the answer must have, be it a tool's arguments or structured output.
    pub(crate) fn answer_schema<'a>(&self, inbound: &'a Inbound) -> Option<&'a Value> {
        self.answer_tool(inbound).map(|tool| &tool.parameters).or(inbound.output_schema())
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

/// By the frameworks' own names and wording.
fn recognise(tool: &Tool) -> Option<Purpose> {
    let name = tool.name.as_str();
    if SEARCH_TOOLS.contains(&name) {
        return Some(Purpose::Search);
    }
    // Pydantic AI adds the name of the type where there are several.
    if ANSWER_TOOLS.contains(&name)
        || name.strip_prefix("final_result_").is_some_and(|kind| kind.starts_with(char::is_uppercase))
    {
        return Some(Purpose::Answer);
    }
    // The OpenAI Agents SDK gives this schema to an agent that is used as a tool.
    let is_handoff = tool.parameters["title"] == "AgentAsToolInput"
        || HANDOFFS.iter().any(|(known, parameter)| *known == name && parameters(tool).contains(parameter))
        || (is_named_like_handoff(name) && HANDOFF_WORDINGS.iter().any(|it| tool.description.starts_with(it)));
    (is_handoff && !says_first(&tool.description, PEOPLE)).then_some(Purpose::Handoff)
}

/// Whether it is named after a result, and its description speaks of no action.
pub(crate) fn looks_like_answer(tool: &Tool) -> bool {
    // Each tool of each request comes here, so a description is read only after the name has passed.
    let is_class = is_output_type(tool);
    if !is_class && !is_among(&tool.name, PERHAPS_ANSWER_TOOLS) {
        return false;
    }
    let described = words(&tool.description);
    let acts = |word: &str| {
        !is_among(word, PERHAPS_ANSWER_TOOLS) && Capability::of_unambiguous(word).is_some_and(Capability::acts)
    };
    let is_real = |word: &String| stems(word).any(|stem| acts(stem) || is_among(stem, "email mail post customer"));
    (is_class || described.iter().any(|word| is_among(word, ANSWER_WORDS))) && !described.iter().any(is_real)
}

/// Whether a tool that is not recognised may be a handoff, a sub-agent or structured output all the same.
pub(crate) fn may_only_steer(tool: &Tool, inbound: &Inbound) -> bool {
    let name = ToolName::new(&tool.name);
    let has_verb = !name.capabilities().is_empty() || name.verb().is_some();
    let described = words(&tool.description);
    let says = |list| name.words().iter().chain(&described).any(|word| is_among(word, list));
    let reads = |word: &String| stems(word).any(|stem| Capability::of_unambiguous(stem) == Some(Capability::Reads));
    let takes_work = match parameters(tool)[..] {
        [only] if is_among(only, "input instruction instructions prompt request task") => true,
        [only] if is_among(only, "query question message") && !has_verb && !described.iter().any(reads) => true,
        [_] => says("subagent assistant") || (!has_verb && says("agent")),
        _ => false,
    };
    let lacks_answer = || inbound.tools.iter().all(|tool| recognise(tool).is_none() && !looks_like_answer(tool));
    takes_work
        || is_named_like_handoff(&tool.name)
        || name.words().iter().any(|word| is_among(word, "handoff delegate subagent"))
        || inbound.forced_tool() == Some(&tool.name)
        || looks_like_answer(tool)
        || (inbound.demands_a_call() && !has_verb && lacks_answer())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn tool(name: &str, description: &str, parameters: &[&str]) -> Tool {
        let properties: Value = parameters.iter().map(|name| (*name, json!({"type": "string"}))).collect();
        let parameters = json!({"type": "object", "properties": properties});
        Tool { name: name.into(), description: description.into(), parameters, labels: Vec::new() }
    }

    fn request(tool_choice: &str) -> Inbound {
        let body =
            json!({"model": "m", "messages": [{"role": "user", "content": "Hello."}], "tool_choice": tool_choice});
        Inbound::parse("/chat/completions", body.to_string().as_bytes()).unwrap().unwrap()
    }

    fn purpose(name: &str, description: &str, parameters: &[&str]) -> Option<Purpose> {
        Steering::default().purpose(&tool(name, description, parameters), &request("required"))
    }

    #[test]
    fn a_name_alone_makes_an_answer_only_where_a_call_is_demanded() {
        let reply = tool("TicketReply", "", &["text"]);
        assert!(Steering::default().takes_answer(&reply, &request("required")));
        assert_eq!(Steering::default().purpose(&reply, &request("auto")), None);
        assert!(Steering::default().takes_answer(&tool("submit", "Submit the final outputs.", &[]), &request("auto")));
        assert_eq!(Steering::new(&[], &["TicketReply".into()]).purpose(&reply, &request("required")), None);
    }

    #[test]
    fn a_tool_that_is_handed_work_in_words_may_be_an_agent() {
        for (name, description, parameters, may_be) in [
            ("billing", "Handle billing questions and refunds.", &["query"][..], true),
            ("transfer_to_billing", "Billing can refund.", &[], true),
            ("delegate", "", &["who", "what"], true),
            ("wikipedia", "Searches Wikipedia.", &["query"], false),
            ("search_docs", "", &["query"], false),
            ("get_agent", "Get a support agent.", &["id"], false),
        ] {
            assert_eq!(may_only_steer(&tool(name, description, parameters), &request("auto")), may_be, "{name}");
        }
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
            ("respond", "Respond to a ticket.", &["text"]),
            ("TicketReply", "Sends a public reply on a ticket.", &["text"]),
            ("handoff_to_agent", "Hand the chat to a live agent.", &["agent_name"]),
            ("SendResponse", "", &["text"]),
            ("PostReply", "", &["text"]),
            ("Refund", "", &["amount"]),
            ("final_answers_export", "", &["url"]),
        ] {
            assert_eq!(purpose(name, description, parameters), None, "{name}: {description}");
        }
    }
}
