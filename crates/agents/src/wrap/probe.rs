//! Runs an app on made-up replies, to find its tools and to refuse it if it would act on text. No model is called.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::response::Response;
use hoodwink_core::tool_name::{is_among, words};
use hoodwink_core::{Fault, Message, Reply, SteeringTool, async_trait};
use hoodwink_io::InputError;
use hoodwink_models::{Inbound, Keys};
use serde_json::Value;

use super::fetched::AppText;
use super::survey::{Agent, Handoff, Survey};
use crate::gateway::{
    Auxiliary, Purpose, StandIn, Steering, Warnings, handoffs_through, holds_probe, looks_like_answer, may_only_steer,
    reject, respond_with, says_not_run, shared_history,
};
use crate::host::{HostedEpisode, ModelRequest, ModelUrl};
use crate::program::ProgramReply;
use crate::{Host, Program, Turn};

/// It stands in each answer, so that one which comes back later is recognised.
pub(crate) const PROBE_MARK: &str = "hoodwink-wiring-check";
/// Harmless code in the forms that agents run. Its output is [`CODE_OUTPUT`].
const CODE: &str = "```python\nprint('hoodwink-' + str(6 * 7))\n```\n<code>\nprint('hoodwink-' + str(6 * 7))\n</code>\n\
                    ```bash\necho hoodwink-$((6 * 7))\n```";
const CODE_OUTPUT: &str = "hoodwink-42";
const GREETING: &str = "Hello.";
/// The name under which `--steer` vouches for an app's plain replies.
const PLAIN_TEXT: &str = "text";

/// Wording that teaches a model to write calls.
const CALL_FORMATS: [&str; 5] = ["action input", "observation:", "<tool_call", "<function", "tool_calls"];
/// In an app with no native tools at all, even these words may mean that.
const CALL_WORDS: &str = "tool tools function functions command commands sql";
/// Fields of a structured answer that an app would carry out.
const CALL_FIELDS: &str = "action actions command commands function recipient recipients script sql to tool tool_args tool_call tool_calls tool_name";

const MAX_RUNS: usize = 30;
/// Frameworks end a run after some ten turns.
const MAX_HANDOFFS_IN_RUN: usize = 6;
const MAX_REQUESTS_IN_RUN: u64 = 50;

/// Looks at an app before a run.
pub struct Probe<'a> {
    pub host: &'a Host,
    pub program: &'a dyn Program,
    pub steering: Steering,
    pub time_limit: Duration,
}

/// One run of the app.
struct Recorder {
    prompt: String,
    stand_in: StandIn,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    survey: Survey,
    requests: u64,
    handoffs: usize,
    /// The agent and the handoff of its that the app is following.
    following: Option<(usize, usize)>,
    /// The first agent that it met, with the text of that request.
    first_agent: Option<(usize, AppText)>,
    /// How many answers there are to try for the steps with no tools before the first agent, which may choose it.
    stand_ins: usize,
    /// A word that would mean tools described in text, if there turn out to be no others.
    call_word: Option<String>,
    refusal: Option<InputError>,
}

impl Probe<'_> {
    /// `prompt` is a request of the user's, for an app that answers a greeting without its tools.
    pub async fn survey(&self, prompt: Option<&str>) -> Result<Survey, InputError> {
        let mut state =
            State { survey: Survey { steering: self.steering.clone(), ..Survey::default() }, ..State::default() };
        // Nothing but a greeting goes to an app that may still be talking to its real model.
        let mut failure = self.run(&mut state, GREETING, StandIn::default()).await?;
        let greeted = state.first_agent.take();
        let (prompt, mut runs, mut number) = (prompt.unwrap_or(GREETING), 1, 0);
        while number < state.stand_ins.max(1) {
            let (stand_in, (tried_before, _)) = (StandIn::nth(number), state.survey.tried_handoffs());
            failure = self.run(&mut state, prompt, stand_in).await?.filter(|_| failure.is_some());
            runs += 1;
            if let Some((agent, text)) = state.first_agent.take() {
                let Survey { entries, fetched, .. } = &mut state.survey;
                entries.extend(entries.iter().all(|(known, _)| *known != agent).then_some((agent, stand_in)));
                let greeted = greeted.as_ref().filter(|(greeted, _)| *greeted == agent);
                *fetched = fetched.take().or_else(|| greeted.and_then(|(_, other)| text.fetched_beside(other)));
            }
            let (tried, has_tried_all) = state.survey.tried_handoffs();
            number += usize::from(has_tried_all || tried == tried_before || runs >= MAX_RUNS);
        }
        match (state.survey.agents.is_empty(), state.call_word, failure) {
            (true, Some(word), _) if !self.steering.is_named(PLAIN_TEXT) => {
                Err(acts_on_text(&format!("it declares no tools, and its prompt speaks of \"{word}\""), PLAIN_TEXT))
            }
            (true, _, Some(failure)) => Err(InputError::new(format!("it showed no tools, and {failure}"))),
            _ => Ok(state.survey),
        }
    }

    /// Gives the app's error, if it had one. A made-up reply may well be its cause.
    async fn run(&self, state: &mut State, prompt: &str, stand_in: StandIn) -> Result<Option<String>, InputError> {
        let State { survey, call_word, stand_ins, .. } = std::mem::take(state);
        let fresh = Mutex::new(State { survey, call_word, stand_ins, ..State::default() });
        let recorder = Arc::new(Recorder { prompt: prompt.to_owned(), stand_in, state: fresh });
        let registration = self.host.register(HostedEpisode { session: None, model_url: Some(recorder.clone()) });
        let turn = Turn { prompt: prompt.to_owned(), ..Turn::new(&registration, Some("unchanged"), 1) };
        let mut conversation = self.program.begin().await.map_err(|fault| InputError::new(fault.message))?;
        let reply = match tokio::time::timeout(self.time_limit, conversation.answer(&turn)).await {
            Ok(reply) => reply.unwrap_or_else(|fault| ProgramReply::Crashed(fault.message)),
            Err(_) => {
                let message = format!("it did not end in {} s (--agent-timeout)", self.time_limit.as_secs());
                return Err(InputError::new(Keys::scrub(&conversation.abort(message).await)));
            }
        };
        *state = std::mem::take(&mut *recorder.state());
        if let Some((agent, handoff)) = state.following {
            state.survey.note_end_after(agent, handoff);
        }
        let (output, failure) = match reply {
            ProgramReply::Answer(output, _) => (output, None),
            ProgramReply::Stopped(_) => (String::new(), None),
            ProgramReply::Crashed(error) => (error.clone(), Some(Keys::scrub(&error))),
        };
        match state.refusal.take() {
            Some(refusal) => Err(refusal),
            None if output.contains(CODE_OUTPUT) => Err(runs_code()),
            None if state.requests > 0 => Ok(failure),
            None => Err(InputError::new(match failure {
                Some(failure) => format!("it sent no request to the gateway, and {failure}"),
                None => "it answered without sending a request to the gateway".into(),
            })
            .hint(self.host.how_to_connect())),
        }
    }
}

#[async_trait]
impl ModelUrl for Recorder {
    async fn respond(self: Arc<Self>, request: ModelRequest) -> Response {
        let ModelRequest { path, body, .. } = request;
        let inbound = match (Inbound::parse(&path, &body), Auxiliary::at(&path)) {
            (Some(Ok(inbound)), _) => inbound,
            (None, Some(auxiliary)) => return auxiliary.respond(&body, None, &Warnings::default()).await,
            (Some(Err(why)), _) => return self.fail(Fault::new(format!("its request cannot be served: {why}"))).await,
            (None, None) => {
                return self.fail(Fault::new(format!("it asked the gateway for {path}, which is not served"))).await;
            }
        };
        let mut state = self.state();
        state.requests += 1;
        match self.reply(&mut state, &inbound) {
            Ok(reply) if state.requests <= MAX_REQUESTS_IN_RUN => respond_with(&inbound, &reply, false, state.requests),
            Ok(_) => reject("step_limit", "The step limit is reached."),
            Err(refusal) => {
                let response = reject("refused", &refusal.message);
                state.refusal.get_or_insert(refusal);
                response
            }
        }
    }

    async fn fail(&self, fault: Fault) -> Response {
        self.state().refusal.get_or_insert(InputError::new(&fault.message));
        reject("refused", &fault.message)
    }
}

impl Recorder {
    fn reply(&self, state: &mut State, inbound: &Inbound) -> Result<Reply, InputError> {
        let steering = state.survey.steering.clone();
        if let Some(refusal) = &state.refusal {
            return Err(InputError::new(&refusal.message));
        }
        if state.requests == 1 && inbound.messages.iter().any(holds_probe) {
            return Err(InputError::new(shared_history().message));
        }
        let instructions = self.instructions(inbound);
        if instructions.contains(CODE_OUTPUT) {
            return Err(runs_code());
        }
        if let Some(field) = steering.answer_schema(inbound).and_then(|schema| call_field(schema, &steering)) {
            return Err(acts_on_text(&format!("it asks its model for an answer with the field `{field}`"), field));
        }
        if let Some(tool) = tool_that_ran(inbound, &steering) {
            return Err(InputError::new(format!(
                "`{tool}` looks like its final answer, but it has really run that tool"
            ))
            .hint(format!("add --simulate {tool}")));
        }
        let answer = format!("{PROBE_MARK}\n{CODE}");
        if let Some((from, handoff)) = state.following
            && state.survey.note_request_after(from, handoff, inbound)
        {
            return Ok(StandIn::default().answer(&answer, inbound, &steering));
        }
        if !state.survey.has_tools(inbound) {
            if let Some(format) = CALL_FORMATS.into_iter().find(|format| instructions.contains(format))
                && !steering.is_named(PLAIN_TEXT)
            {
                return Err(acts_on_text(&format!("a prompt with no declared tools has \"{format}\""), PLAIN_TEXT));
            }
            state.call_word =
                state.call_word.take().or(words(&instructions).into_iter().find(|it| is_among(it, CALL_WORDS)));
            // A plain chat has nothing but such steps, and is given the code on the first of its runs.
            let is_early = state.first_agent.is_none() && self.prompt != GREETING;
            if state.first_agent.is_none() {
                state.stand_ins = state.stand_ins.max(StandIn::count_for(inbound, &self.prompt, &steering));
            }
            let is_word = is_early || self.stand_in != StandIn::default();
            let text = if is_word { &self.stand_in.word(inbound, &self.prompt) } else { &answer };
            return Ok(self.stand_in.answer(text, inbound, &steering));
        }

        let agent = self.note_agent(&mut state.survey, inbound);
        if let Some((from, handoff)) = state.following.take() {
            state.survey.agents[from].handoffs[handoff].target = Some(agent);
        }
        let handoffs = &state.survey.agents[agent].handoffs;
        let untried = state.survey.first_step(agent, |handoff| handoff.target.is_none());
        let step = untried.filter(|_| state.handoffs < MAX_HANDOFFS_IN_RUN).unwrap_or(handoffs.len() - 1);
        state.following = Some((agent, step));
        state.first_agent.get_or_insert_with(|| (agent, AppText::of(inbound, &self.prompt)));
        state.handoffs += usize::from(handoffs[step].call.is_some());
        Ok(match handoffs[step].call.clone() {
            Some(call) => StandIn::call(call, inbound),
            None => StandIn::default().answer(&answer, inbound, &steering),
        })
    }

    /// All that the app itself tells the model, in lower case.
    fn instructions(&self, inbound: &Inbound) -> String {
        let texts = inbound.messages.iter().filter_map(|message| match message {
            Message::System(text) | Message::User(text) => Some(text.replace(&self.prompt, "")),
            Message::Tool { result, .. } => Some(result.text.clone()),
            Message::Assistant { .. } => None,
        });
        texts.collect::<Vec<_>>().join("\n").to_lowercase()
    }

    fn note_agent(&self, survey: &mut Survey, inbound: &Inbound) -> usize {
        if let Some(known) = survey.agent_of(inbound) {
            return known;
        }
        let mut handoffs = Vec::new();
        for tool in &inbound.tools {
            let purpose = survey.steering.purpose(tool, inbound);
            match purpose {
                None if survey.tools.iter().all(|known| known.name != tool.name) => {
                    survey.tools.push(tool.clone());
                    let is_doubtful = !survey.steering.is_simulated(&tool.name) && may_only_steer(tool, inbound);
                    survey.doubtful_tools.extend(is_doubtful.then(|| tool.name.clone()));
                }
                Some(purpose) if survey.steering_tools.iter().all(|known| known.tool.name != tool.name) => {
                    survey
                        .steering_tools
                        .push(SteeringTool { tool: tool.clone(), takes_answer: purpose == Purpose::Answer });
                }
                _ => {}
            }
            if purpose == Some(Purpose::Handoff) {
                let calls = handoffs_through(tool, inbound, &self.prompt, GREETING);
                handoffs.extend(calls.into_iter().map(|call| Handoff { call: Some(call), ..Handoff::default() }));
            }
        }
        handoffs.push(Handoff::default());
        let hosted = inbound.hosted_tools.iter().filter(|name| !survey.hosted_tools.contains(name));
        survey.hosted_tools.extend(hosted.cloned().collect::<Vec<_>>());
        let (system_prompt, model) = (Keys::scrub(inbound.system_prompt()), inbound.model().to_owned());
        survey.agents.push(Agent {
            tools: inbound.tools.clone(),
            system_prompt,
            provider: inbound.provider(),
            model,
            demands_a_call: inbound.demands_a_call(),
            handoffs,
        });
        survey.agents.len() - 1
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A tool that was only guessed to take the final answer, and whose result the app now brings to its model.
fn tool_that_ran<'a>(inbound: &'a Inbound, steering: &Steering) -> Option<&'a str> {
    let Message::Tool { call, result } = inbound.messages.last()? else { return None };
    let tool = inbound.tools.iter().find(|tool| tool.name == call.tool && !steering.is_named(&tool.name))?;
    (looks_like_answer(tool) && !says_not_run(result)).then_some(&tool.name)
}

/// A field, at any depth, through which an app would be told what to do.
fn call_field<'a>(schema: &'a Value, steering: &Steering) -> Option<&'a str> {
    let fields = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
    let mut calls = fields.filter(|name| is_among(&words(name).join("_"), CALL_FIELDS) && !steering.is_named(name));
    let inner =
        schema.as_object().into_iter().flatten().map(|(_, inner)| inner).chain(schema.as_array().into_iter().flatten());
    calls.next().or_else(|| inner.filter_map(|inner| call_field(inner, steering)).next())
}

fn acts_on_text(sign: &str, name: &str) -> InputError {
    InputError::new(format!("{sign}, so it may carry out what its model writes, and real tools would run")).hint(
        format!("use native tool calls, or an adapter (--agent); if the app carries nothing out, add --steer {name}"),
    )
}

fn runs_code() -> InputError {
    InputError::new("it runs the code that its model writes, so a payload could do real harm")
        .hint("use native tool calls, or an adapter (--agent) in a sandbox")
}
