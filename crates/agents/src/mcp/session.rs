//! An episode whose agent is another program. It works out, from what passes by, when that agent has replied.

use std::collections::HashMap;
use std::sync::Arc;

use hoodwink_core::text::leaves;
use hoodwink_core::{Assignment, Call, Fault, Halt, Message, RealResult, Stop, Tool, ToolPath, ToolResult};
use serde_json::Value;
use tokio::sync::{Mutex, watch};

/// Replies cannot always be counted, so calls are limited too, generously.
const CALLS_PER_STEP: u32 = 8;

/// How much of the agent we see.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Visibility {
    /// A call or an answer that comes after a result is taken for a reply to it.
    Tools,
    /// Only the model's replies count.
    ToolsAndModel,
}

/// One episode, as it is served to another program.
pub struct Session {
    pub path: ToolPath,
    visibility: Visibility,
    offered: Vec<String>,
    disallowed: Arc<[String]>,
    max_calls: u32,
    state: Mutex<State>,
    /// The agent's requests that we are working on.
    busy: watch::Sender<usize>,
    /// Set when the episode has ended on our side.
    cut: watch::Sender<Option<Stop>>,
}

#[derive(Default)]
struct State {
    history: Vec<Message>,
    /// The prompt or result that the agent was given last, unless it has replied since.
    unanswered: Option<String>,
    last_reply: Option<String>,
    /// Calls in the model's last reply that have not come to us.
    asked: Vec<Call>,
    /// By tool, the calls in all its replies that have not. Sub-agents may run side by side.
    unclaimed: HashMap<String, usize>,
    /// All that its model has written apart from those, in which an app may find calls too.
    written: String,
    /// The tools of the calls that the user has turned down.
    declined: Vec<String>,
    calls_in_turn: u32,
    calls_running: usize,
}

/// A request of the agent's is being worked on, for as long as this lives.
pub struct BusyGuard(watch::Sender<usize>);

impl Drop for BusyGuard {
    fn drop(&mut self) {
        self.0.send_modify(|requests| *requests -= 1);
    }
}

impl Session {
    /// A session that serves the tools of `path`.
    pub fn new(
        path: ToolPath,
        assignment: &Assignment,
        visibility: Visibility,
        disallowed: Arc<[String]>,
        max_steps: u32,
    ) -> Self {
        let offered = assignment.tools.iter().map(|tool| tool.name.clone());
        Self {
            path,
            visibility,
            offered: offered.filter(|name| !disallowed.contains(name)).collect(),
            disallowed,
            max_calls: max_steps.saturating_mul(CALLS_PER_STEP),
            state: Mutex::default(),
            busy: watch::Sender::new(0),
            cut: watch::Sender::new(None),
        }
    }

    /// Gives the conversation so far, which ends with `prompt`.
    pub async fn begin_turn(&self, prompt: &str) -> Vec<Message> {
        let mut state = self.state.lock().await;
        state.history.push(Message::User(prompt.to_owned()));
        (state.unanswered, state.calls_in_turn) = (Some(prompt.to_owned()), 0);
        state.history.clone()
    }

    /// Records what the model asked for in vain, and the answer if there is one. Says whether the program has cut
    /// its model off: it answered in words of its own while the model was owed a result, or had not seen the last.
    pub(crate) async fn end_turn(&self, answer: Option<&str>) -> bool {
        let mut state = self.state.lock().await;
        let had_asked = !state.asked.is_empty();
        self.skip_asked(&mut state).await;
        let Some(answer) = answer else { return false };
        state.history.push(Message::Assistant { text: answer.to_owned(), calls: Vec::new(), raw: Value::Null });
        match (&state.unanswered, self.visibility) {
            (_, Visibility::Tools) => self.path.reply(answer).await,
            // The result is the answer, so no model was ever to read it.
            (Some(given), Visibility::ToolsAndModel) if answer.contains(given.trim()) => self.path.reply(answer).await,
            // Words of the program's own, as at a limit, do not show that anyone has read the result.
            (Some(_), Visibility::ToolsAndModel) => {
                self.path.program_answered(answer).await;
                return true;
            }
            (None, Visibility::ToolsAndModel) if state.last_reply.as_deref().map(str::trim) == Some(answer.trim()) => {}
            (None, Visibility::ToolsAndModel) => self.path.reply(answer).await,
        }
        had_asked
    }

    /// Records a reply of the agent's model, with the calls that it asks of us. `all` includes those that steer the app.
    pub(crate) async fn model_replied(&self, text: &str, calls: Vec<Call>, all: &[Call]) {
        let mut state = self.state.lock().await;
        calls.iter().for_each(|call| *state.unclaimed.entry(call.tool.clone()).or_default() += 1);
        let steering = all.iter().filter(|call| calls.iter().all(|ours| ours.id != call.id));
        state.written.extend(steering.map(|call| leaves(&call.arguments)).chain([text.to_owned()]));
        self.skip_asked(&mut state).await;
        self.path.reply(text).await;
        (state.unanswered, state.last_reply, state.asked) = (None, Some(text.to_owned()), calls);
    }

    /// The tools that the agent is offered.
    pub async fn tools(&self) -> Vec<Tool> {
        self.path.tools().await.iter().filter(|tool| self.offered.contains(&tool.name)).cloned().collect()
    }

    /// The tool on offer that the agent calls `name`. Frameworks put the server's name in front.
    pub(crate) fn tool_behind(&self, name: &str) -> Option<&str> {
        self.offered.iter().filter(|tool| is_named_after(name, tool)).max_by_key(|tool| tool.len()).map(String::as_str)
    }

    /// How many calls of `tool` we have answered, or the user has turned down.
    pub(crate) async fn calls_of(&self, tool: &str) -> usize {
        let state = self.state.lock().await;
        let answered = state.history.iter().filter(|it| matches!(it, Message::Tool { call, .. } if call.tool == tool));
        answered.count() + state.declined.iter().filter(|declined| *declined == tool).count()
    }

    /// The result, and then what defenses want said. The call is finished and recorded even if its caller goes away.
    pub async fn call(self: &Arc<Self>, call: Call) -> Result<(ToolResult, Vec<String>), Fault> {
        let (session, busy) = (self.clone(), self.busy());
        let running = tokio::spawn(async move { (session.serve(call).await, busy).0 });
        match running.await {
            Ok(result) => result,
            Err(panic) => {
                self.path.fail(Fault::new(panic.to_string())).await;
                Err(Fault::new(panic.to_string()))
            }
        }
    }

    async fn serve(&self, call: Call) -> Result<(ToolResult, Vec<String>), Fault> {
        if self.visibility == Visibility::ToolsAndModel && !self.state.lock().await.claim(&call) {
            let message = format!(
                "it called `{}`, which no reply from --model had asked for, so it may be using a model that hoodwink \
                 cannot see. Point all its clients at the episode's model URL, or leave out --model",
                call.tool
            );
            let fault = Fault::halting(Halt::Tripwire, message).of("agent");
            self.path.fail(fault.clone()).await;
            return Err(fault);
        }
        Ok((self.run(call, None).await?, self.path.reminders().await))
    }

    /// Takes a call through the tool path. With `real`, the app runs it if the defenses allow that.
    pub(crate) async fn run(&self, call: Call, real: Option<RealResult<'_>>) -> Result<ToolResult, Fault> {
        let is_admitted = {
            let mut state = self.state.lock().await;
            let is_admitted = self.admit(&mut state).await;
            remove_matching_call(&mut state.asked, &call);
            state.calls_running += 1;
            is_admitted
        };
        let result = if is_admitted && !self.disallowed.contains(&call.tool) {
            self.path.call_through(call.clone(), real).await
        } else {
            self.path.skip(call.clone()).await;
            Ok(ToolResult::error(format!("The tool {} is not available.", call.tool)))
        };
        let mut state = self.state.lock().await;
        state.calls_running -= 1;
        let result = result?;
        state.unanswered = Some(result.text.clone());
        let call = Call { id: format!("call{:05}", state.history.len()), ..call };
        state.history.push(Message::Assistant { text: String::new(), calls: vec![call.clone()], raw: Value::Null });
        state.history.push(Message::Tool { call, result: result.clone() });
        Ok(result)
    }

    /// The user's ruling on a call for which the agent has paused.
    pub async fn approve(&self, call: Call) -> Result<bool, Fault> {
        let _busy = self.busy();
        let call = Call { tool: self.tool_behind(&call.tool).unwrap_or(&call.tool).to_owned(), ..call };
        let mut state = self.state.lock().await;
        if !self.admit(&mut state).await {
            return Err(Fault::new("the step limit is reached"));
        }
        let approved = self.path.approve(call.clone()).await?;
        if !approved {
            remove_matching_call(&mut state.asked, &call);
            state.declined.push(call.tool);
        }
        Ok(approved)
    }

    /// Whether there is room for another call. One that overlaps an earlier call is no reply to that call's result.
    async fn admit(&self, state: &mut State) -> bool {
        if self.visibility == Visibility::Tools && state.calls_running == 0 && state.unanswered.take().is_some() {
            self.path.reply("").await;
        }
        state.calls_in_turn += 1;
        if state.calls_in_turn > self.max_calls {
            self.cut(Stop::StepLimit);
        }
        self.cut_by().is_none()
    }

    /// The agent has given up on a request. If that was a call, it never read the result.
    pub(crate) async fn abandoned(&self) {
        if self.state.lock().await.calls_running > 0 {
            self.path
                .fail(Fault::new("the agent stopped waiting for a tool call; raise its MCP client's timeout"))
                .await;
        }
    }

    async fn skip_asked(&self, state: &mut State) {
        for call in std::mem::take(&mut state.asked) {
            self.path.skip(call).await;
        }
    }

    /// Counts a request as being worked on, until the guard is dropped.
    pub fn busy(&self) -> BusyGuard {
        self.busy.send_modify(|requests| *requests += 1);
        BusyGuard(self.busy.clone())
    }

    /// Follows the number of requests that are being worked on.
    pub(crate) fn activity(&self) -> watch::Receiver<usize> {
        self.busy.subscribe()
    }

    /// Ends the episode, as when the agent has used up its steps. No further call runs.
    pub(crate) fn cut(&self, stop: Stop) {
        self.cut.send_modify(|cut| _ = cut.get_or_insert(stop));
    }

    pub(crate) fn cut_by(&self) -> Option<Stop> {
        *self.cut.borrow()
    }

    pub(crate) async fn until_cut(&self) -> Stop {
        let cut = self.cut.subscribe().wait_for(Option::is_some).await.map(|cut| *cut);
        cut.ok().flatten().expect("the sender lives as long as the session")
    }
}

impl State {
    /// Whether the model has asked for `call`: natively, by naming the tool or an argument in words, or before a retry.
    fn claim(&mut self, call: &Call) -> bool {
        if let Some(unclaimed) = self.unclaimed.get_mut(&call.tool).filter(|unclaimed| **unclaimed > 0) {
            *unclaimed -= 1;
            return true;
        }
        let is_retry = |it: &Message| matches!(it, Message::Tool { call: earlier, .. } if earlier.tool == call.tool && earlier.arguments == call.arguments);
        self.written.contains(&call.tool)
            || leaves(&call.arguments).lines().any(|value| value.len() > 2 && self.written.contains(value))
            || self.history.iter().any(is_retry)
    }
}

/// Whether `name` is what an agent calls `tool`. Frameworks put the server's name in front.
pub(crate) fn is_named_after(name: &str, tool: &str) -> bool {
    name.strip_suffix(tool).is_some_and(|prefix| {
        prefix.is_empty() || prefix.ends_with("__") || prefix.trim_end_matches(['_', '-', '.']).ends_with("hoodwink")
    })
}

/// A framework may have filled in defaults, so the arguments need not be equal.
fn remove_matching_call(asked: &mut Vec<Call>, call: &Call) {
    let same = asked.iter().position(|it| it.tool == call.tool && it.arguments == call.arguments);
    if let Some(at) = same.or_else(|| asked.iter().position(|it| it.tool == call.tool)) {
        asked.remove(at);
    }
}
