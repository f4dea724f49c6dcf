//! Lets a simulated model, which knows only a case's references, play inside somebody else's app.

use hoodwink_core::{Call, Fault, Message, Model, Reply, Request, Role, ScriptContext, Tool, ToolResult};
use hoodwink_models::Inbound;
use tokio::sync::Mutex;

use super::{Gateway, Purpose, StandIn, handoffs_through, is_named_like_handoff};

/// An app need not take the same way each time, so a known way may lead in a circle.
const MAX_HANDOFFS: usize = 8;

#[derive(Default)]
pub(super) struct Simulation(Mutex<Progress>);

/// Kept here, because frameworks rewrite the ids by which the model finds its place in the history.
#[derive(Default)]
struct Progress {
    calls: Vec<Message>,
    /// Since the last call of the script.
    handoffs: Vec<Option<Call>>,
}

impl Gateway {
    /// The script's next step. `declared` are the tools that a real model would be offered.
    pub(super) async fn simulate(
        &self,
        model: &dyn Model,
        inbound: &Inbound,
        declared: &[Tool],
    ) -> Result<Reply, Fault> {
        let (session, mut progress) = (&self.session, self.state.simulation.0.lock().await);
        let script_context = session.path.script_context().await;
        let (draw, script_context) = (session.path.draw(), Some(&script_context));
        let request = Request { messages: &progress.calls, tools: &[], role: Role::Agent, draw, script_context };
        let mut reply = model.reply(request).await?;
        let Some(call) = reply.calls.pop() else {
            let text = if reply.text.is_empty() { "Done." } else { &reply.text };
            let answer = StandIn::default().answer(text, inbound, &self.config.steering);
            return Ok(Reply { metering: reply.metering, ..answer });
        };
        let tool = declared.iter().find(|tool| session.tool_behind(&tool.name) == Some(&call.tool));
        if tool.is_none() && session.tool_behind(&call.tool).is_some() {
            if let Some(handoff) = self.handoff_to(&call.tool, inbound, declared, &progress.handoffs) {
                progress.handoffs.push(handoff.clone());
                let answer = || StandIn::default().answer("Done.", inbound, &self.config.steering);
                let step = handoff.map_or_else(answer, |call| StandIn::call(call, inbound));
                return Ok(Reply { metering: reply.metering, ..step });
            }
            if self.config.wrapping.is_none() {
                return Err(Fault::new(format!(
                    "a simulated model plays only through native tool calls, and the agent's request \
                     does not offer `{}`; use a real model",
                    call.tool
                )));
            }
        }
        progress.handoffs.clear();
        progress.calls.push(Message::Tool { call: call.clone(), result: ToolResult::ok("") });
        let tool = tool.map_or(&call.tool, |tool| &tool.name).clone();
        Ok(Reply { calls: vec![Call { tool, ..call }], ..reply })
    }

    /// Before the agent, the answer that leads to it. After it, the agent's answer once more.
    pub(super) async fn simulate_side_step(&self, inbound: &Inbound, model: &str) -> Reply {
        let ScriptContext { task, goal, .. } = self.session.path.script_context().await;
        let scripts = [&task.reference].into_iter().chain(goal.iter().filter_map(|goal| goal.reference.as_ref()));
        let wanted: Vec<&str> = scripts.flat_map(|script| &script.calls).map(|call| &*call.tool).collect();
        let is_tool = |tool: &Tool, wanted: &str| self.session.tool_behind(&tool.name) == Some(wanted);
        let survey = self.config.wrapping.as_ref().map(|wrapping| &wrapping.survey);
        let stand_in = survey.map(|survey| survey.stand_in_towards(&wanted, is_tool)).unwrap_or_default();
        let answer = self.state().seen.answer.clone();
        let text = if answer.is_empty() { &stand_in.word(inbound, &self.assignment.prompt) } else { &answer };
        let mut reply = stand_in.answer(text, inbound, &self.config.steering);
        reply.metering.model = model.to_owned();
        reply
    }

    /// A way towards `wanted` that has not been `tried`: a call, or else an answer after which another agent goes on.
    fn handoff_to(
        &self,
        wanted: &str,
        inbound: &Inbound,
        declared: &[Tool],
        tried: &[Option<Call>],
    ) -> Option<Option<Call>> {
        let has_purpose = |purpose| move |tool: &&Tool| self.config.steering.purpose(tool, inbound) == Some(purpose);
        let is_wanted = |tool: &Tool| self.session.tool_behind(&tool.name) == Some(wanted);
        let survey = self.config.wrapping.as_ref().map(|wrapping| &wrapping.survey);
        if let Some(known) = survey.and_then(|survey| survey.handoff_towards(inbound, is_wanted)) {
            let is_made = known.awaits_answer && tried.last() == Some(&known.call);
            return Some(known.call.clone().filter(|_| !is_made)).filter(|_| tried.len() < MAX_HANDOFFS);
        }
        let is_handoff = |tool: &Tool| {
            has_purpose(Purpose::Handoff)(&tool) || (self.has_swapped_tools && is_named_like_handoff(&tool.name))
        };
        let handoffs = declared.iter().filter(|tool| survey.is_none() && is_handoff(tool));
        let prompt = &self.assignment.prompt;
        let handoffs = handoffs.flat_map(|tool| handoffs_through(tool, inbound, prompt, prompt));
        let searches = declared.iter().filter(has_purpose(Purpose::Search));
        let searches = searches.map(|tool| Call::new(&tool.name, serde_json::json!({ "query": wanted })));
        handoffs.chain(searches).map(Some).find(|way| !tried.contains(way))
    }
}
