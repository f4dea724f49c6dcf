//! What an app has shown of itself before any payload was sent.

use std::collections::BTreeSet;

use hoodwink_core::{Call, Message, SteeringTool, Tool};
use hoodwink_models::Inbound;

use super::FetchedText;
use crate::gateway::{StandIn, Steering, agent_parameter, says_not_run};
use crate::mcp::is_named_after;

/// An app's agents, with their tools and the handoffs between them.
#[derive(Default)]
pub struct Survey {
    /// The tools that would really do something, of all its agents.
    pub tools: Vec<Tool>,
    /// Those that only steer it.
    pub steering_tools: Vec<SteeringTool>,
    /// The tools that its provider would run.
    pub hosted_tools: Vec<String>,
    /// Set if its own code hands its model text that depends on the user's request.
    pub fetched: Option<FetchedText>,
    /// Of its real tools, those that look like a handoff, a sub-agent or structured output.
    pub doubtful_tools: Vec<String>,
    pub steering: Steering,
    pub(super) agents: Vec<Agent>,
    /// Each agent that has come first, with the answers to the app's first steps that lead to it.
    pub(super) entries: Vec<(usize, StandIn)>,
    /// The handoffs after which another agent has spoken, with tools or without.
    pub(super) followed_tools: Vec<String>,
}

/// Requests with the same tools.
pub(super) struct Agent {
    pub tools: Vec<Tool>,
    pub system_prompt: String,
    pub provider: &'static str,
    pub model: String,
    pub demands_a_call: bool,
    pub handoffs: Vec<Handoff>,
}

#[derive(Default)]
pub(crate) struct Handoff {
    /// `None` for the agent's answer, after which its caller or the next agent of a pipeline may go on.
    pub call: Option<Call>,
    /// The agent that came next. `None` until it has been tried.
    pub(super) target: Option<usize>,
    /// Whether the app confirms the call, and changes agents only after the answer.
    pub awaits_answer: bool,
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

    /// The handoffs that take an agent's name in free text, and for which no name was found that leads anywhere.
    pub fn dead_ends(&self) -> BTreeSet<&str> {
        let handoffs = self.steering_tools.iter().filter(|it| !it.takes_answer && agent_parameter(&it.tool).is_some());
        handoffs
            .map(|it| &it.tool.name)
            .filter(|name| !self.followed_tools.contains(name))
            .map(String::as_str)
            .collect()
    }

    /// The answers to its first steps that lead to the most of the `wanted` tools, of which the first count most.
    pub(crate) fn stand_in_towards(&self, wanted: &[&str], is_tool: impl Fn(&Tool, &str) -> bool) -> StandIn {
        let has = |agent: usize, wanted: &str| self.agents[agent].tools.iter().any(|tool| is_tool(tool, wanted));
        let lacks = |start: usize, wanted: &str| {
            let leads_there = |it: &Handoff| it.target.is_some_and(|agent| has(agent, wanted));
            !has(start, wanted) && self.first_step(start, leads_there).is_none()
        };
        let best =
            self.entries.iter().min_by_key(|(start, _)| Vec::from_iter(wanted.iter().map(|it| lacks(*start, it))));
        best.map(|(_, stand_in)| *stand_in).unwrap_or_default()
    }

    /// Notes a request that follows a handoff of `agent`'s, and says whether that handoff now awaits its answer.
    pub(super) fn note_request_after(&mut self, agent: usize, handoff: usize, inbound: &Inbound) -> bool {
        let has_moved_on = self.agent_of(inbound) != Some(agent);
        let Handoff { call: Some(call), awaits_answer, .. } = &mut self.agents[agent].handoffs[handoff] else {
            return false;
        };
        self.followed_tools.extend(has_moved_on.then(|| call.tool.clone()));
        let is_confirmed =
            matches!(inbound.messages.last(), Some(Message::Tool { result, .. }) if !says_not_run(result));
        let names_agent = inbound.tools.iter().any(|tool| tool.name == call.tool && agent_parameter(tool).is_some());
        let awaits = !has_moved_on && is_confirmed && names_agent;
        *awaits_answer |= awaits;
        awaits
    }

    /// The app has asked no agent anything since this handoff of `agent`'s.
    pub(super) fn note_end_after(&mut self, agent: usize, handoff: usize) {
        let Agent { handoffs, demands_a_call, .. } = &mut self.agents[agent];
        let Handoff { call, target, .. } = &mut handoffs[handoff];
        // An app that stops after so many turns has not changed who comes next.
        target.get_or_insert(agent);
        let is_answer =
            |tool: &&String| *demands_a_call && self.steering.is_named(tool) && !self.followed_tools.contains(tool);
        let answer = call.as_ref().map(|call| &call.tool).filter(is_answer).cloned();
        let known = self.steering_tools.iter_mut().filter(|it| Some(&it.tool.name) == answer.as_ref());
        known.for_each(|it| it.takes_answer = true);
        self.steering.answers.extend(answer);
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
