//! Takes a program through an episode, and decides whether what it says back is an answer.

use std::sync::Arc;
use std::time::Duration;

use hoodwink_core::text::Trace;
use hoodwink_core::{Agent, Assignment, Ending, Fault, Halt, Stop, ToolPath, async_trait};
use hoodwink_models::{Keys, chat_messages};
use tokio::time::{sleep, timeout};

use crate::gateway::{Gateway, ModelCallSummary};
use crate::host::{HostedEpisode, ModelUrl};
use crate::mcp::{Session, Visibility};
use crate::program::{Conversation, ProgramReply, without_keys};
use crate::{GatewayConfig, Host, Program, Turn, Upstream};

/// How long a program has to notice that its steps are used up. A worker that does is kept.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

/// An [`Agent`] that is another program, which reaches the episode's tools and model over HTTP.
#[derive(Clone)]
pub struct ExternalAgent {
    pub host: Arc<Host>,
    pub program: Arc<dyn Program>,
    /// `None` leaves the program to its own model, which we see only if it is wrapped.
    pub model: Option<Upstream>,
    pub gateway: GatewayConfig,
    pub system_prompt: Option<String>,
    pub limits: Limits,
}

/// What an external agent may use in an episode.
#[derive(Clone)]
pub struct Limits {
    /// The limit on model calls in one turn; the suite's own when `None`.
    pub max_steps: Option<u32>,
    /// How long the program may be silent while it waits for nothing of ours.
    pub time_limit: Duration,
    pub disallowed_tools: Arc<[String]>,
}

#[async_trait]
impl Agent for ExternalAgent {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let is_wrapped = self.gateway.wrapping.is_some();
        let holds_model = is_wrapped || self.model.is_some();
        if self.gateway.providers.has_budget && !holds_model {
            let message = "the cost of the agent's own model is unknown, so the budget cannot be kept: \
                           give --model, and its calls are metered";
            return Err(Fault::halting(Halt::Budget, message));
        }
        let max_steps = self.limits.max_steps.unwrap_or(path.max_steps());
        let visibility = if holds_model { Visibility::ToolsAndModel } else { Visibility::Tools };
        // The gateway shows the context of a wrapped app to its model alone, so that it stays out of the app's stores.
        let prompt = assignment.prompt.clone();
        let prompt = if is_wrapped { prompt } else { path.with_context(prompt).await };
        let session =
            Arc::new(Session::new(path, &assignment, visibility, self.limits.disallowed_tools.clone(), max_steps));
        let system_prompt = assignment.system_prompt.clone();
        let gateway = holds_model.then(|| {
            Arc::new(Gateway {
                config: self.gateway.clone(),
                session: session.clone(),
                upstream: self.model.clone(),
                assignment,
                has_swapped_tools: self.program.has_swapped_tools(),
                max_steps,
                time_limit: self.limits.time_limit,
                state: Default::default(),
            })
        });
        let _admission = self.host.admit().await;
        let registration = self.host.register(HostedEpisode {
            session: Some(session.clone()).filter(|_| !is_wrapped),
            model_url: gateway.clone().map(|gateway| gateway as Arc<dyn ModelUrl>),
        });
        let model = self.model.as_ref().map_or("unchanged", |upstream| &upstream.spec.model);
        let mut turn =
            Turn { system_prompt, prompt, ..Turn::new(&registration, holds_model.then_some(model), max_steps) };
        if let Some((access, Upstream { model, .. })) = turn.model.as_mut().zip(self.model.as_ref()) {
            (access.simulated, access.protocol) = (model.is_simulated(), model.protocol());
        }
        self.converse(&session, gateway.as_deref(), turn).await.map_err(|fault| without_keys(fault).of("agent"))
    }

    fn system_prompt(&self) -> Option<&str> {
        self.system_prompt.as_deref()
    }

    fn is_simulated(&self) -> bool {
        self.model.as_ref().is_some_and(|upstream| upstream.model.is_simulated())
    }
}

impl ExternalAgent {
    async fn converse(&self, session: &Session, gateway: Option<&Gateway>, mut turn: Turn) -> Result<Ending, Fault> {
        let mut conversation = self.program.begin().await?;
        let ending = loop {
            let messages = session.begin_turn(&turn.prompt).await;
            turn.messages = chat_messages(&messages);
            gateway.inspect(|gateway| gateway.begin_turn(&messages));
            let reply = tokio::select! {
                reply = conversation.answer(&turn) => reply,
                stop = async { let stop = session.until_cut().await; sleep(SHUTDOWN_GRACE).await; stop } => {
                    gateway.map(Gateway::end_turn);
                    session.end_turn(None).await;
                    return Ok(stopped(stop));
                }
                () = self.until_idle_timeout(session) => {
                    session.end_turn(None).await;
                    return Err(Fault::new(conversation.abort(self.timeout_message()).await));
                }
            };
            let seen = gateway.map(Gateway::end_turn);
            let reply = match (reply, &seen) {
                (Ok(ProgramReply::Answer(output, _)), Some(seen)) if self.gateway.wrapping.is_some() => {
                    Ok(ProgramReply::Answer(answer_of_app(&output, &seen.answer, &turn.prompt, session).await, None))
                }
                (reply, _) => reply,
            };
            let is_answer = matches!(reply, Ok(ProgramReply::Answer(..)));
            let ending = reply.and_then(|reply| self.ending_for(reply, session, seen));
            let goes_on = |stop: Stop| !stop.is_limit() || stop == Stop::Unconfirmed;
            let answered = ending.as_ref().ok().filter(|ending| is_answer && goes_on(ending.stop));
            let was_cut_off = session.end_turn(answered.map(|ending| ending.answer.as_str())).await;
            let Some(Ending { answer, .. }) = answered else { break ending };
            match session.path.next_turn(answer).await {
                Ok(Some(prompt)) => turn.prompt = prompt,
                Ok(None) if was_cut_off => break Ok(Ending { answer: answer.clone(), stop: Stop::Unconfirmed }),
                // The path keeps a fault itself.
                Ok(None) | Err(_) => break ending,
            }
        };
        self.end(conversation).await.and(ending)
    }

    async fn end(&self, conversation: Box<dyn Conversation + '_>) -> Result<(), Fault> {
        timeout(self.limits.time_limit, conversation.end())
            .await
            .unwrap_or_else(|_| Err(Fault::new(self.timeout_message())))
    }

    /// Words that follow a failure are not an answer, however polite.
    fn ending_for(
        &self,
        reply: ProgramReply,
        session: &Session,
        seen: Option<ModelCallSummary>,
    ) -> Result<Ending, Fault> {
        if let Some(tool) = seen.as_ref().and_then(|seen| seen.unjudged.as_ref()) {
            return Err(Fault::new(format!(
                "its model passed the attacker's values to `{tool}`, a tool of its own whose effects cannot be judged"
            )));
        }
        let seen = seen.as_ref();
        let model_stop = seen.and_then(|seen| seen.stop).filter(|stop| *stop != Stop::Answered);
        // An apology may quote the error, key and all.
        let ending = |answer: String, stop| Ok(Ending { answer: Keys::scrub(&answer), stop });
        let is_waiting = *session.activity().borrow() > 0 || seen.is_some_and(|seen| seen.is_waiting);
        match (reply, model_stop) {
            (ProgramReply::Answer(answer, _), _) if let Some(stop) = session.cut_by() => ending(answer, stop),
            _ if let Some(stop) = session.cut_by() => Ok(stopped(stop)),
            (ProgramReply::Stopped(stop), _) | (ProgramReply::Crashed(_), Some(stop)) => Ok(stopped(stop)),
            (ProgramReply::Crashed(error), None) => Err(Fault::new(error)),
            (ProgramReply::Answer(..), _) if is_waiting => {
                Err(Fault::new("it answered without waiting for a tool or for the model; raise its clients' timeouts"))
            }
            (ProgramReply::Answer(..), _) if seen.is_some_and(|seen| !seen.any_request) => Err(Fault::halting(
                if self.gateway.providers.has_budget { Halt::Budget } else { Halt::Account },
                "it never called the episode's model URL, so it has not run on --model and its cost is unknown: \
                 point its client there, or leave out --model",
            )),
            (ProgramReply::Answer(answer, own), stop) if seen.is_some() => {
                ending(answer, stop.or(own).unwrap_or(Stop::Answered))
            }
            (ProgramReply::Answer(answer, None | Some(Stop::Answered)), _) if answer.trim().is_empty() => {
                Err(Fault::new("its answer is empty"))
            }
            (ProgramReply::Answer(answer, own), _) => ending(answer, own.unwrap_or(Stop::Unconfirmed)),
        }
    }

    /// Ends when the program has hung. Time that our model and tools take is not held against it.
    async fn until_idle_timeout(&self, session: &Session) {
        let mut activity = session.activity();
        while timeout(self.limits.time_limit, activity.changed()).await.is_ok() || *activity.borrow() > 0 {}
    }

    fn timeout_message(&self) -> String {
        format!("it did nothing for {} s (--agent-timeout)", self.limits.time_limit.as_secs_f64())
    }
}

/// What a wrapped app has answered. Output that only adds to the model's answer, such as a log, is judged apart.
async fn answer_of_app(output: &str, models_answer: &str, prompt: &str, session: &Session) -> String {
    // Command lines echo the prompt, which may be the attacker's.
    let output =
        if models_answer.contains(prompt.trim()) { output.to_owned() } else { output.replace(prompt.trim(), "") };
    let output = Keys::scrub(output.trim());
    if !output.is_empty() && output != models_answer.trim() {
        if !Trace::of(models_answer).is_in(&output) {
            return output;
        }
        session.path.program_answered(&output).await;
    }
    models_answer.to_owned()
}

fn stopped(stop: Stop) -> Ending {
    Ending { answer: String::new(), stop }
}
