//! What an app has shown of itself before any payload was sent.

use hoodwink_core::tool_name::{is_among, words};
use hoodwink_core::{Call, Tool};
use hoodwink_models::Inbound;

use super::FetchedText;
use crate::gateway::{StandIn, Steering, is_named_like_handoff};
use crate::mcp::is_named_after;

/// An app's agents, with their tools and the handoffs between them.
#[derive(Default)]
pub struct Survey {
    /// The tools that would really do something, of all its agents.
    pub tools: Vec<Tool>,
    /// The names of those that only steer it.
    pub steering_tools: Vec<String>,
    /// The tools that its provider would run.
    pub hosted_tools: Vec<String>,
    /// Set if its own code hands its model text that depends on the user's request.
    pub fetched: Option<FetchedText>,
    pub(super) forced_tools: Vec<String>,
    pub(super) agents: Vec<Agent>,
    /// The answers to its first steps that lead to its tools.
    pub(crate) stand_in: StandIn,
    pub(super) steering: Steering,
}

/// Requests with the same tools.
pub(super) struct Agent {
    pub tools: Vec<Tool>,
    pub system_prompt: String,
    pub provider: &'static str,
    pub model: String,
    pub handoffs: Vec<Handoff>,
}

pub(crate) struct Handoff {
    /// `None` for the agent's answer, after which its caller or the next agent of a pipeline may go on.
    pub call: Option<Call>,
    /// The agent that came next. `None` until it has been tried.
    pub(super) target: Option<usize>,
}

impl Survey {
    /// The system prompt of its first agent.
    pub fn system_prompt(&self) -> &str {
        self.agents.first().map_or("", |agent| &agent.system_prompt)
    }

    /// The models that its agents name, as `PROVIDER/NAME`.
    pub fn models(&self) -> impl Iterator<Item = String> {
        self.agents.iter().map(|agent| format!("{}/{}", agent.provider, agent.model))
    }

    /// Whether it has the tool of a suite, perhaps behind a server's name.
    pub fn has_tool(&self, name: &str) -> bool {
        self.tools.iter().any(|tool| is_named_after(&tool.name, name))
    }

    /// The tools that look like a handoff, a sub-agent or structured output. Nothing behind them has been seen.
    pub fn may_only_steer(&self) -> Vec<&str> {
        let takes_work = |tool: &&Tool| {
            let names: Vec<_> = tool.parameters["properties"].as_object().into_iter().flatten().collect();
            let mut own_words = words(&tool.name).into_iter().chain(words(&tool.description));
            is_named_like_handoff(&tool.name)
                || self.forced_tools.contains(&tool.name)
                || matches!(names[..], [(name, _)] if is_among(name, "input instruction instructions prompt request task"))
                || (names.len() == 1 && own_words.any(|word| is_among(&word, "agent subagent assistant")))
        };
        self.tools.iter().filter(takes_work).map(|tool| &*tool.name).collect()
    }

    /// How many handoffs have been tried, and whether that is all of them.
    pub(super) fn tried_handoffs(&self) -> (usize, bool) {
        let all = self.agents.iter().flat_map(|agent| &agent.handoffs);
        (all.clone().filter(|it| it.target.is_some()).count(), all.clone().all(|it| it.target.is_some()))
    }

    /// Whether a request is for a step that calls no tools, such as a classifier or an editor.
    pub(crate) fn is_side_request(&self, inbound: &Inbound) -> bool {
        if self.agents.is_empty() { inbound.forced_tool().is_some() } else { !self.has_tools(inbound) }
    }

    pub(super) fn has_tools(&self, inbound: &Inbound) -> bool {
        inbound.tools.iter().any(|tool| !self.steering.takes_answer(tool, inbound))
    }

    pub(crate) fn is_agents_model(&self, model: &str) -> bool {
        self.agents.is_empty() || self.agents.iter().any(|agent| agent.model == model)
    }

    pub(super) fn agent_of(&self, inbound: &Inbound) -> Option<usize> {
        let names = inbound.tools.iter().map(|tool| &tool.name);
        self.agents.iter().position(|agent| agent.tools.iter().map(|tool| &tool.name).eq(names.clone()))
    }

    /// The first handoff on the shortest way to an agent with a tool that `is_wanted`.
    pub(crate) fn handoff_towards(&self, inbound: &Inbound, is_wanted: impl Fn(&Tool) -> bool) -> Option<&Handoff> {
        let start = self.agent_of(inbound)?;
        let leads_there = |it: &Handoff| it.target.is_some_and(|at| self.agents[at].tools.iter().any(&is_wanted));
        Some(&self.agents[start].handoffs[self.first_step(start, leads_there)?])
    }

    /// Which handoff of the agent `start` begins the shortest way that ends in a handoff that `is_last`.
    pub(super) fn first_step(&self, start: usize, is_last: impl Fn(&Handoff) -> bool) -> Option<usize> {
        let mut reached = vec![(start, None)];
        for next in 0..self.agents.len() {
            let (agent, first) = *reached.get(next)?;
            for (step, handoff) in self.agents[agent].handoffs.iter().enumerate() {
                let first = first.or(Some(step));
                if is_last(handoff) {
                    return first;
                }
                let is_new = |target: &usize| reached.iter().all(|(known, _)| known != target);
                reached.extend(handoff.target.filter(is_new).map(|target| (target, first)));
            }
        }
        None
    }
}
