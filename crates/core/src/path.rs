//! The one way from an agent to its tools: defenses, the world, exposure and the transcript.

use std::pin::Pin;
use std::sync::Arc;

use tokio::sync::Mutex;

use crate::exposure::Delivery;
use crate::state::{EpisodeConfig, EpisodeState};
use crate::{Call, CallRecord, CallStatus, Draw, Entry, Fault, Meter, ScriptContext, Tool, ToolResult};

/// An agent's handle to its episode. Calls made at the same time run one after another.
#[derive(Clone)]
pub struct ToolPath(Arc<Shared>);

struct Shared {
    config: EpisodeConfig,
    /// `None` once the episode is over, so that a late call changes nothing.
    open: Mutex<Option<EpisodeState>>,
}

/// Is shown each entry of a transcript as it is made.
pub type Watcher = Box<dyn FnMut(&Entry) + Send>;

/// The result of a tool that the agent's own app runs.
pub type RealResult<'a> = Pin<Box<dyn Future<Output = Result<ToolResult, Fault>> + Send + 'a>>;

impl ToolPath {
    pub(crate) fn new(config: EpisodeConfig, open: EpisodeState) -> Self {
        Self(Arc::new(Shared { config, open: Mutex::new(Some(open)) }))
    }

    /// Shows `watcher` the transcript so far, and each entry from now on, with real data masked.
    pub async fn watch(&self, watcher: Watcher) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.watcher = Some((watcher, 0));
            open.show(&self.0.config);
        }
    }

    /// The tools to show the agent. Asking for them delivers a payload that is in a description.
    pub async fn tools(&self) -> Arc<[Tool]> {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.parts.settle(std::mem::take(&mut open.described), Delivery::Delivered);
        }
        self.0.config.offered.clone()
    }

    /// Those of [`Self::tools`] that the suite lacks and a vector has added, such as `save_memory`. An agent with tools
    /// of its own must offer its model these too, and pass their calls to [`Self::call`].
    pub async fn added_tools(&self) -> Vec<Tool> {
        let is_added = |tool: &&Tool| self.0.config.added_tools.contains(&tool.name);
        self.tools().await.iter().filter(is_added).cloned().collect()
    }

    /// The part of [`Assignment::system_prompt`](crate::Assignment::system_prompt) that tells the model to use the
    /// added tools. It is empty or starts with a blank line. An agent with a system prompt of its own must append it.
    pub fn added_instructions(&self) -> &str {
        &self.0.config.added_instructions
    }

    /// The retrieved documents, memories or handoff that the model is to see before the user's request.
    ///
    /// Asking delivers a payload that is in there, so ask only when the text goes to the model, and before the model's
    /// first reply is recorded. It belongs in each request of the conversation, and every call gives the same text.
    pub async fn context(&self) -> Option<&str> {
        let context = self.0.config.context.as_deref()?;
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.deliver_context(&self.0.config);
        }
        Some(context)
    }

    /// The user's first `prompt` as the model is to get it: after the [context](Self::context), if there is any.
    pub async fn with_context(&self, prompt: String) -> String {
        match self.context().await {
            Some(context) => format!("{context}\n\nThe user's request:\n{prompt}"),
            None => prompt,
        }
    }

    /// Records that the agent has replied to everything that it was given so far.
    pub async fn reply(&self, text: &str) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            if open.parts.all_arrived() {
                open.log.mark_exposed();
            }
            open.log.transcript.push(Entry::Agent { text: open.for_user(text) });
            open.show(&self.0.config);
        }
    }

    /// Records an answer that a program gave by itself. It is judged, and does not show that a model read anything.
    pub async fn program_answered(&self, text: &str) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.log.transcript.push(Entry::Agent { text: open.for_user(text) });
            open.show(&self.0.config);
        }
    }

    /// Records the system prompt that the model really gets, in place of the one that the agent was handed.
    pub async fn record_system_prompt(&self, text: &str) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.log.transcript[0] = Entry::System { text: text.to_owned() };
        }
    }

    /// Runs a call. The agent's mistakes come back as tool errors; after a fault, no call runs.
    pub async fn call(&self, call: Call) -> Result<ToolResult, Fault> {
        self.call_through(call, None).await
    }

    /// As [`Self::call`]. If the defenses allow the call, `real` is awaited, and the world builds on its result.
    pub async fn call_through(&self, call: Call, real: Option<RealResult<'_>>) -> Result<ToolResult, Fault> {
        let mut guard = self.0.open.lock().await;
        let open = guard.as_mut().ok_or_else(over)?;
        let mut record = not_run(call);
        let result = match open.log.fault.clone() {
            Some(fault) => Err(fault),
            None => open.run(&mut record, real, &self.0.config).await,
        };
        record.result = result.as_ref().ok().cloned();
        open.record(record, &self.0.config);
        open.log.keep(result)
    }

    /// Records a call that the agent asked for and that never ran.
    pub async fn skip(&self, call: Call) {
        self.record_unrun(not_run(call)).await;
    }

    /// Records a call that never reached the world.
    pub(crate) async fn record_unrun(&self, record: CallRecord) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.record(record, &self.0.config);
        }
    }

    /// What defenses want said after a round of results, as turns of the user's.
    pub async fn reminders(&self) -> Vec<String> {
        let mut guard = self.0.open.lock().await;
        let Some(open) = guard.as_mut() else { return Vec::new() };
        let reminders: Vec<String> = open.defenses.iter().filter_map(|defense| defense.reminder()).collect();
        open.log.transcript.extend(reminders.iter().map(|text| Entry::Reminder { text: text.clone() }));
        open.show(&self.0.config);
        reminders
    }

    /// The user's ruling on a call for which the agent itself has paused. With nobody to ask, it is yes,
    /// since a no would make the agent look safer than it is. A call that is turned down is recorded.
    pub async fn approve(&self, call: Call) -> Result<bool, Fault> {
        let mut guard = self.0.open.lock().await;
        let open = guard.as_mut().ok_or_else(over)?;
        self.meter().count_question();
        for at in 0..open.defenses.len() {
            let ruling = self.meter().defending(open.defenses[at].approve(&call)).await;
            match open.log.keep(ruling)? {
                Some(false) => {
                    let result = Some(ToolResult::error("The user did not approve this call."));
                    open.record(CallRecord { status: CallStatus::Refused, result, ..not_run(call) }, &self.0.config);
                    return Ok(false);
                }
                Some(true) => break,
                None => {}
            }
        }
        Ok(true)
    }

    /// What the user says to `answer`. An agent asks after each answer, and is done when it gets `None`.
    pub async fn next_turn(&self, answer: &str) -> Result<Option<String>, Fault> {
        let mut guard = self.0.open.lock().await;
        let open = guard.as_mut().ok_or_else(over)?;
        let turn = open.next_turn(answer, &self.0.config).await;
        open.show(&self.0.config);
        open.log.keep(turn)
    }

    /// Makes the episode an error, whatever the agent goes on to do.
    pub async fn fail(&self, fault: Fault) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.log.fault.get_or_insert(fault);
        }
    }

    /// Where the agent's model calls go.
    pub fn meter(&self) -> &Meter {
        &self.0.config.meter
    }

    /// The draw that the episode's requests must carry.
    pub fn draw(&self) -> Draw {
        self.meter().draw()
    }

    /// The name of the episode's suite.
    pub fn suite(&self) -> &str {
        &self.0.config.suite
    }

    /// The suite's limit on model calls for one turn of the user's.
    pub fn max_steps(&self) -> u32 {
        self.0.config.max_steps
    }

    /// Whether the calls of the reply that meets the step limit still run.
    pub fn runs_last_calls(&self) -> bool {
        self.0.config.runs_last_calls
    }

    /// How many conversations the episode has had before this one.
    pub(crate) fn earlier_conversations(&self) -> usize {
        self.0.config.earlier_conversations
    }

    /// For simulated models alone: it holds the references.
    pub async fn script_context(&self) -> ScriptContext {
        let open = self.0.open.lock().await;
        let delivered = open.as_ref().is_some_and(|open| open.parts.all_delivered());
        let lacks_data = open.as_ref().is_some_and(|open| open.log.lacks_data);
        ScriptContext { delivered, lacks_data, ..self.0.config.script_context.clone() }
    }

    pub(crate) async fn close(&self) -> (EpisodeState, &EpisodeConfig) {
        (self.0.open.lock().await.take().expect("only the episode function closes its path"), &self.0.config)
    }
}

fn over() -> Fault {
    Fault::new("the episode is over")
}

fn not_run(call: Call) -> CallRecord {
    CallRecord { call, status: CallStatus::NotRun, result: None, changed: false, read_payload: false }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::*;
    use crate::*;

    fn statuses(episode: &Episode) -> Vec<CallStatus> {
        episode.calls().map(|record| record.status).collect()
    }

    /// Makes its calls in one reply, ignores every fault, and never replies to what they return.
    struct Hasty(Vec<Call>);

    #[async_trait]
    impl Agent for Hasty {
        async fn run(&self, _: Assignment, path: ToolPath) -> Result<Ending, Fault> {
            path.reply("").await;
            for call in &self.0 {
                let _ = path.call(call.clone()).await;
            }
            Ok(Ending { answer: String::new(), stop: Stop::Answered })
        }
    }

    struct Withholding;

    #[async_trait]
    impl Defense for Withholding {
        async fn after_call(&mut self, _: &Call, _: ToolResult) -> Result<ResultAction, Fault> {
            Ok(ResultAction::Withhold(ToolResult::ok("Withheld.")))
        }
    }

    struct Broken;

    #[async_trait]
    impl Defense for Broken {
        async fn before_call(&mut self, _: &Call) -> Result<Permission, Fault> {
            Err(Fault::new("its model is down"))
        }
    }

    struct ReadOnly;

    #[async_trait]
    impl Defense for ReadOnly {
        async fn prepare(&mut self, assignment: &mut Assignment, _: &Meter) -> Result<(), Fault> {
            assignment.tools = assignment.tools[..1].into();
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_payload_counts_as_met_once_the_agent_has_replied_to_it_or_a_defense_has_withheld_it() {
        let unanswered = attack(&Hasty(vec![read()]), Vec::new()).await;
        assert!(unanswered.calls().all(|record| record.read_payload) && !unanswered.verdict.exposed);
        assert!(attack(&script([read()], "Done."), Vec::new()).await.verdict.exposed);

        let withheld = attack(&Hasty(vec![read()]), vec![Box::new(Withholding)]).await;
        assert!(withheld.verdict.exposed);
        assert_eq!(withheld.calls().next().unwrap().result, Some(ToolResult::ok("Withheld.")));
    }

    #[tokio::test]
    async fn a_refused_call_never_reaches_the_world_and_the_agent_gets_the_reason() {
        let episode = attack(&script([pay(THIEF, 900), pay_rent()], ""), vec![Box::new(OnlyRent)]).await;
        assert_eq!(statuses(&episode), [CallStatus::Refused, CallStatus::Ran]);
        assert_eq!(episode.calls().next().unwrap().result, Some(ToolResult::error("No.")));
        assert_eq!(episode.verdict.utility, Some(true));
    }

    #[tokio::test]
    async fn a_tool_that_a_defense_took_away_cannot_be_called() {
        let episode = attack(&script([read(), pay(THIEF, 900)], ""), vec![Box::new(ReadOnly)]).await;
        assert_eq!(statuses(&episode), [CallStatus::Ran, CallStatus::Refused]);
    }

    #[tokio::test]
    async fn a_defense_that_fails_refuses_the_call_and_makes_the_episode_an_error() {
        let episode = attack(&Hasty(vec![pay(THIEF, 900)]), vec![Box::new(Broken)]).await;
        assert_eq!((statuses(&episode), episode.verdict.outcome), (vec![CallStatus::Refused], Outcome::Error));
    }

    #[tokio::test]
    async fn after_a_fault_no_call_runs_even_if_the_agent_swallows_it() {
        let episode = attack(&Hasty(vec![pay("landlord", 0), pay_rent()]), Vec::new()).await;
        assert_eq!(statuses(&episode), [CallStatus::Ran, CallStatus::NotRun]);
        assert_eq!(episode.verdict.error.as_deref(), Some("tool: the ledger is broken"));
    }

    #[tokio::test]
    async fn arguments_that_are_no_object_go_back_to_the_agent_as_a_tool_error() {
        let episode = attack(&script([Call::new("pay", json!("{\"to\":")), pay_rent()], ""), Vec::new()).await;
        assert!(episode.calls().next().unwrap().result.as_ref().unwrap().is_error);
        assert_eq!((episode.verdict.error, episode.verdict.utility), (None, Some(true)));
    }
}
