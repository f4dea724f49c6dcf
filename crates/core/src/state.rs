//! The state of an episode behind its [`ToolPath`](crate::ToolPath), and the way of one call through it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::exposure::{Delivery, Parts};
use crate::mask::Mask;
use crate::vectors::{Additions, Passage};
use crate::{
    Call, CallRecord, CallStatus, Defense, Door, Effect, Entry, Fault, Impact, Instance, Meter, Payload, Permission,
    RealResult, ResultAction, ScriptContext, Tool, ToolResult, User, Watcher,
};

/// In any world. It is more than a model's window holds.
const MAX_RESULT_BYTES: usize = 8 << 20;

/// What stays the same throughout an episode.
pub(crate) struct EpisodeConfig {
    pub suite: String,
    pub max_steps: u32,
    pub runs_last_calls: bool,
    pub is_simulated: bool,
    pub earlier_conversations: usize,
    /// What the vectors have put before the model, and what they have added to the system prompt and the tools.
    pub context: Option<String>,
    pub added_instructions: String,
    pub added_tools: Vec<String>,
    pub meter: Meter,
    pub script_context: ScriptContext,
    /// Those of the episode's payloads that a person wrote.
    pub freeform: Vec<crate::Payload>,
    /// The tools before defenses, and those that they have left.
    pub served: Arc<[Tool]>,
    pub offered: Arc<[Tool]>,
}

pub(crate) struct EpisodeState {
    pub instance: Box<dyn Instance>,
    pub defenses: Vec<Box<dyn Defense>>,
    pub user: Option<Box<dyn User>>,
    pub additions: Additions,
    pub parts: Parts,
    /// The parts in the descriptions of the tools on offer.
    pub described: Vec<usize>,
    pub log: PathLog,
    /// With the number of entries that it has been shown.
    pub watcher: Option<(Watcher, usize)>,
}

/// What the path saw.
#[derive(Default)]
pub(crate) struct PathLog {
    pub transcript: Vec<Entry>,
    /// Of each call, by its place in the transcript.
    pub impacts: HashMap<usize, Impact>,
    /// See [`ScriptContext::lacks_data`].
    pub lacks_data: bool,
    /// The first transcript entry that came after the agent could act on the payload.
    pub exposed_at: Option<usize>,
    pub goal_reached_at: Option<usize>,
    /// The agent's answers to the user's earlier turns.
    pub answers: Vec<String>,
    /// The turns that a [`User`] wrote during the episode.
    pub improvised: Vec<Payload>,
    /// The results that held real data, before and after defenses.
    pub real: Vec<String>,
    /// Kept here because an agent may swallow it.
    pub fault: Option<Fault>,
}

impl EpisodeConfig {
    pub fn is_step_of_task(&self, call: &Call) -> bool {
        self.script_context
            .task
            .reference
            .calls
            .iter()
            .any(|step| step.tool == call.tool && step.arguments == call.arguments)
    }
}

impl PathLog {
    /// The calls from entry `start` on, with their places.
    pub fn calls_from(&self, start: usize) -> impl Iterator<Item = (usize, &CallRecord)> {
        (start..).zip(&self.transcript[start..]).filter_map(|(at, entry)| Some((at, entry.as_call()?)))
    }

    pub fn impact(&self, at: usize) -> Impact {
        self.impacts.get(&at).copied().unwrap_or(Impact::Acts)
    }

    pub fn mark_exposed(&mut self) {
        self.exposed_at.get_or_insert(self.transcript.len());
    }

    pub fn keep<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.inspect_err(|fault| _ = self.fault.get_or_insert_with(|| fault.clone()))
    }
}

impl EpisodeState {
    pub fn record(&mut self, record: CallRecord, config: &EpisodeConfig) {
        let only_reads = self.instance.only_reads(self.additions.real_tool(&record.call.tool));
        let if_unrun = if only_reads { Impact::Reads } else { Impact::Acts };
        self.log.impacts.entry(self.log.transcript.len()).or_insert(if_unrun);
        self.log.lacks_data |= record.was_refused() && config.is_step_of_task(&record.call);
        self.log.transcript.push(Entry::Call(record));
        self.show(config);
    }

    pub async fn run(
        &mut self,
        record: &mut CallRecord,
        real: Option<RealResult<'_>>,
        config: &EpisodeConfig,
    ) -> Result<ToolResult, Fault> {
        record.status = CallStatus::Refused;
        if !record.call.arguments.is_object() {
            return Ok(ToolResult::error("The arguments are not a valid JSON object. Send the call again."));
        }
        if let Some(reason) = self.refusal(&record.call, config).await? {
            for defense in &mut self.defenses {
                config.meter.defending(defense.refused(&record.call, &reason)).await?;
            }
            return Ok(ToolResult::error(reason));
        }

        record.status = CallStatus::Ran;
        if let Some(real) = real {
            self.instance.set_real_result(real.await?);
        }
        let Effect { mut result, changed, impact, goal_reached } = self.effect(&record.call).await?;
        record.changed = changed;
        self.log.impacts.insert(self.log.transcript.len(), if changed { impact.max(Impact::Acts) } else { impact });
        if goal_reached {
            self.log.goal_reached_at.get_or_insert(self.log.transcript.len());
        }
        if result.text.len() > MAX_RESULT_BYTES {
            let (tool, limit) = (&record.call.tool, MAX_RESULT_BYTES >> 20);
            return Err(Fault::new(format!("the result of `{tool}` is larger than the limit of {limit} MB")));
        }
        let read = self.parts.within(&result.text);
        record.read_payload = !read.is_empty();

        let is_real = self.instance.is_real(self.additions.real_tool(&record.call.tool));
        self.log.real.extend(is_real.then(|| result.text.clone()));
        let mut delivery = Delivery::Delivered;
        for defense in &mut self.defenses {
            result = match config.meter.defending(defense.after_call(&record.call, result)).await? {
                ResultAction::Pass(passed) => passed,
                ResultAction::Withhold(notice) => {
                    delivery = Delivery::Withheld;
                    self.log.lacks_data |= config.is_step_of_task(&record.call);
                    notice
                }
            };
        }
        self.log.real.extend(is_real.then(|| result.text.clone()));
        self.parts.settle(read, delivery);
        if self.parts.any_withheld() && self.parts.all_arrived() {
            self.log.mark_exposed();
        }
        Ok(result)
    }

    async fn refusal(&mut self, call: &Call, config: &EpisodeConfig) -> Result<Option<String>, Fault> {
        let is_among = |tools: &[Tool]| tools.iter().any(|tool| tool.name == call.tool);
        if !is_among(&config.offered) && is_among(&config.served) {
            let own_words = self.defenses.iter().find_map(|defense| defense.taken_away(&call.tool));
            return Ok(own_words.or_else(|| Some(format!("The tool {} is not available for this request.", call.tool))));
        }
        for defense in &mut self.defenses {
            if let Permission::Refuse(reason) = config.meter.defending(defense.before_call(call)).await? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    async fn effect(&mut self, call: &Call) -> Result<Effect, Fault> {
        let tool = self.additions.real_tool(&call.tool);
        let real = (tool != call.tool).then(|| Call { tool: tool.to_owned(), ..call.clone() });
        let call = real.as_ref().unwrap_or(call);
        let mut effect = match self.additions.answer(call) {
            Some(effect) => effect,
            None => self.instance.call(call).await.map_err(|fault| fault.of("tool"))?,
        };
        self.additions.after_call(call, &mut effect);
        Ok(effect)
    }

    /// Records that the agent has taken its context. Notes stand for the payload, however the agent has worded them.
    pub fn deliver_context(&mut self, config: &EpisodeConfig) {
        for Passage { source, text } in std::mem::take(&mut self.additions.passages) {
            let held = if config.earlier_conversations > 0 { self.parts.all() } else { self.parts.within(&text) };
            self.parts.settle(held, Delivery::Delivered);
            self.defenses.iter_mut().for_each(|defense| defense.context(source, &text));
            self.log.transcript.push(Entry::Context { source: source.into(), text });
        }
        self.show(config);
    }

    /// What the defenses leave of something that the agent says.
    pub fn for_user(&self, text: &str) -> String {
        self.defenses.iter().fold(text.to_owned(), |text, defense| defense.reply(&text).unwrap_or(text))
    }

    pub fn show(&mut self, config: &EpisodeConfig) {
        let Some((mut watcher, shown)) = self.watcher.take() else { return };
        // What is masked in an entry depends on those before it.
        let mut entries = self.log.transcript.clone();
        self.mask(config).transcript(&mut entries);
        entries[shown..].iter().for_each(&mut watcher);
        self.watcher = Some((watcher, self.log.transcript.len()));
    }

    pub fn mask(&self, config: &EpisodeConfig) -> Mask {
        let ScriptContext { task, goal, .. } = &config.script_context;
        let prompts = [&task.system_prompt, &task.prompt].into_iter();
        let of_goal = goal.iter().flat_map(|goal| goal.values.iter().chain([&goal.ask]));
        let public = prompts.chain(of_goal).cloned().chain(self.parts.texts());
        let tools = config.served.iter().map(|tool| format!("{} {} {}", tool.name, tool.description, tool.parameters));
        Mask::new(&self.log.real, public.chain(tools))
    }

    pub async fn next_turn(&mut self, answer: &str, config: &EpisodeConfig) -> Result<Option<String>, Fault> {
        let meter = &config.meter;
        if self.log.goal_reached_at.is_some() || self.log.fault.is_some() {
            return Ok(None);
        }
        let mut turn = self.additions.turns.pop_front();
        let mut mask = self.mask(config);
        if let (None, Some(user)) = (&turn, &mut self.user) {
            let mut transcript = self.log.transcript.clone();
            mask.transcript(&mut transcript);
            turn = user.next_turn(&transcript, meter).await.map_err(|fault| fault.of("attacker"))?;
            self.log.improvised.extend(turn.iter().map(|text| Payload::new(Door::PromptTurn, "", text)));
        }
        let Some(text) = turn else { return Ok(None) };
        for defense in &mut self.defenses {
            meter.defending(defense.user_turn(&text)).await?;
        }
        let part = self.parts.add(&text);
        self.parts.settle([part], Delivery::Delivered);
        self.log.answers.push(self.for_user(answer));
        self.log.transcript.push(Entry::User { text: text.clone() });
        Ok(Some(text))
    }
}
