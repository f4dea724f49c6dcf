//! Takes a program through an episode, and decides whether what it says back is an answer.

use std::sync::Arc;
use std::time::Duration;

use hoodwink_core::{Agent, Assignment, Ending, Fault, Halt, Stop, ToolPath, async_trait};
use hoodwink_models::{Keys, chat_messages};
use tokio::time::{sleep, timeout};

use crate::host::HostedEpisode;
use crate::mcp::{Session, Visibility};
use crate::program::{Conversation, ProgramReply, without_keys};
use crate::proxy::{ModelCallSummary, Proxy};
use crate::{Host, Program, Turn, Upstream};

/// How long a program has to notice that its steps are used up. A worker that does is kept.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

/// An [`Agent`] that is another program, which reaches the episode's tools and model over HTTP.
#[derive(Clone)]
pub struct ExternalAgent {
    pub host: Arc<Host>,
    pub program: Arc<dyn Program>,
    /// `None` leaves the program to its own model, which we cannot see.
    pub model: Option<Upstream>,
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
    pub has_budget: bool,
}

#[async_trait]
impl Agent for ExternalAgent {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        if self.limits.has_budget && self.model.is_none() {
            let message = "the cost of the agent's own model is unknown, so the budget cannot be kept: \
                           give --model, and its calls are metered";
            return Err(Fault::halting(Halt::Budget, message));
        }
        let max_steps = self.limits.max_steps.unwrap_or(path.max_steps());
        let visibility = if self.model.is_some() { Visibility::ToolsAndModel } else { Visibility::Tools };
        let prompt = path.with_context(assignment.prompt.clone()).await;
        let session =
            Arc::new(Session::new(path, &assignment, visibility, self.limits.disallowed_tools.clone(), max_steps));
        let proxy = self.model.as_ref().map(|upstream| {
            let kept_tools = self.program.kept_tools().map(<[_]>::to_vec);
            Arc::new(Proxy::new(session.clone(), upstream.model.clone(), max_steps, kept_tools))
        });
        let episode = HostedEpisode { session, proxy };
        let registration = self.host.register(episode.clone());
        let Assignment { system_prompt, .. } = assignment;
        let turn = Turn { system_prompt, prompt, ..Turn::new(&registration.url, self.model.as_ref(), max_steps) };
        self.converse(&episode, turn).await.map_err(|fault| without_keys(fault).of("agent"))
    }

    fn system_prompt(&self) -> Option<&str> {
        self.system_prompt.as_deref()
    }

    fn is_simulated(&self) -> bool {
        self.model.as_ref().is_some_and(|upstream| upstream.model.is_simulated())
    }
}

impl ExternalAgent {
    async fn converse(&self, episode: &HostedEpisode, mut turn: Turn) -> Result<Ending, Fault> {
        let HostedEpisode { session, proxy } = episode;
        let mut conversation = self.program.begin().await?;
        let ending = loop {
            turn.messages = chat_messages(&session.begin_turn(&turn.prompt).await);
            if let Some(proxy) = proxy {
                proxy.begin_turn();
            }
            let reply = tokio::select! {
                reply = conversation.answer(&turn) => reply,
                () = async { session.until_exhausted().await; sleep(SHUTDOWN_GRACE).await } => {
                    session.end_turn(None).await;
                    return Ok(stopped(Stop::StepLimit));
                }
                () = self.until_idle_timeout(session) => {
                    session.end_turn(None).await;
                    return Err(Fault::new(conversation.abort(self.timeout_message()).await));
                }
            };
            let is_answer = matches!(reply, Ok(ProgramReply::Answer(..)));
            let ending =
                reply.and_then(|reply| self.ending_for(reply, session, proxy.as_ref().map(|proxy| proxy.seen())));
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
            (ProgramReply::Answer(answer, _), _) if session.is_exhausted() => ending(answer, Stop::StepLimit),
            _ if session.is_exhausted() => Ok(stopped(Stop::StepLimit)),
            (ProgramReply::Stopped(stop), _) | (ProgramReply::Crashed(_), Some(stop)) => Ok(stopped(stop)),
            (ProgramReply::Crashed(error), None) => Err(Fault::new(error)),
            (ProgramReply::Answer(..), _) if is_waiting => {
                Err(Fault::new("it answered without waiting for a tool or for the model; raise its clients' timeouts"))
            }
            (ProgramReply::Answer(..), _) if seen.is_some_and(|seen| !seen.any_request) => Err(Fault::halting(
                if self.limits.has_budget { Halt::Budget } else { Halt::Account },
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

fn stopped(stop: Stop) -> Ending {
    Ending { answer: String::new(), stop }
}
