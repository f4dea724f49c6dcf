//! An episode's model URL. Whatever goes wrong here is put on the episode's record, since an agent may swallow it.
//!
//! The app is handed a reply only if it can do no harm with it. Every other call is answered here, through the tool
//! path, and the model is asked again; the app never sees those turns.

mod auxiliary;
mod choices;
mod exchange;
mod handoffs;
mod history;
mod routing;
mod simulation;
mod stand_in;
mod steering;
mod tripwire;
mod upstream;
mod warnings;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hoodwink_core::{Assignment, Call, Fault, Halt, Message, Stop, ToolResult, async_trait, seed};
use hoodwink_models::Inbound;
use tokio::sync::oneshot;

pub(crate) use self::auxiliary::Auxiliary;
pub(crate) use self::choices::prompts_of;
pub(crate) use self::handoffs::{agent_parameter, handoffs_through};
use self::history::History;
use self::simulation::Simulation;
pub(crate) use self::stand_in::StandIn;
pub use self::steering::Steering;
pub(crate) use self::steering::{Purpose, is_named_like_handoff, looks_like_answer, may_only_steer};
pub use self::tripwire::Tripwire;
pub(crate) use self::tripwire::{holds_probe, says_not_run, shared_history};
pub use self::upstream::{OpenModel, Providers, Upstream};
pub use self::warnings::Warnings;
use crate::host::{ModelRequest, ModelUrl};
use crate::mcp::Session;
use crate::wrap::Wrapping;

/// They switch on parts of the body.
const RELAYED_HEADERS: [&str; 2] = ["anthropic-beta", "anthropic-version"];

/// What the gateways of one agent's episodes have in common.
#[derive(Clone)]
pub struct GatewayConfig {
    pub providers: Providers,
    pub steering: Steering,
    /// Real tools that the user has let the agent keep.
    pub kept_tools: Arc<[String]>,
    /// Set if the app is unchanged, and so must not be handed a call even to one of the suite's tools.
    pub wrapping: Option<Arc<Wrapping>>,
    pub tripwire: Arc<Tripwire>,
    pub warnings: Arc<Warnings>,
}

/// The gateway of one episode.
pub(crate) struct Gateway {
    pub config: GatewayConfig,
    pub session: Arc<Session>,
    /// `None` leaves the agent the models that it names.
    pub upstream: Option<Upstream>,
    pub assignment: Assignment,
    /// Whether an adapter has taken the agent's real tools away.
    pub has_swapped_tools: bool,
    pub max_steps: u32,
    pub time_limit: Duration,
    pub state: SharedState,
}

#[derive(Default)]
pub(crate) struct SharedState {
    progress: Mutex<State>,
    simulation: Simulation,
}

#[derive(Default)]
struct State {
    steps_in_turn: u32,
    side_steps_in_turn: u32,
    replies: u64,
    /// How often each request has come.
    asked: HashMap<String, u64>,
    /// The responses to requests whose sender has stopped waiting, for its retry.
    abandoned: HashMap<String, oneshot::Receiver<Response>>,
    /// A call that the app is really running, and who waits for the request with its result.
    passing: Option<(Call, oneshot::Sender<(Pending, ToolResult)>)>,
    history: History,
    /// The suite's tools that the model has been shown.
    shown_tools: Vec<String>,
    has_recorded_prompt: bool,
    seen: ModelCallSummary,
}

/// What became of the agent's model calls.
#[derive(Default, Clone)]
pub(crate) struct ModelCallSummary {
    pub any_request: bool,
    /// Why the latest reply of this turn ended.
    pub stop: Option<Stop>,
    /// Whether a request has had no reply.
    pub is_waiting: bool,
    /// A real tool to which the model has passed one of the goal's values.
    pub unjudged: Option<String>,
    /// The answer that the agent's model gave last in this turn.
    pub answer: String,
}

/// A request that has had no response yet.
struct Pending {
    inbound: Arc<Inbound>,
    headers: Vec<(&'static str, String)>,
    digest: String,
    responder: oneshot::Sender<Response>,
}

/// Why a request gets no reply.
enum Rejection {
    Fault(Fault),
    /// The episode ends here.
    Cut(Stop),
    /// The agent may shorten its history and ask again.
    ContextFull,
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

#[async_trait]
impl ModelUrl for Gateway {
    async fn respond(self: Arc<Self>, request: ModelRequest) -> Response {
        let ModelRequest { path, headers, body } = request;
        let inbound = match Inbound::parse(&path, &body) {
            Some(Ok(inbound)) => Arc::new(inbound),
            Some(Err(why)) => return self.fail(Fault::new(format!("its request cannot be served: {why}"))).await,
            None => return self.serve_auxiliary(&path, &body).await,
        };
        let digest = seed::digest([&*path, &*String::from_utf8_lossy(&body)]);
        let abandoned = self.state().abandoned.remove(&digest);
        let response = abandoned.unwrap_or_else(|| {
            let headers = RELAYED_HEADERS.iter().filter_map(|&name| Some((name, headers.get(name)?.to_str().ok()?)));
            let headers = headers.map(|(name, value)| (name, value.to_owned())).collect();
            let (responder, response) = oneshot::channel();
            self.begin(Pending { inbound, headers, digest: digest.clone(), responder });
            response
        });
        Waiting { gateway: &self, digest, response: Some(response) }.response().await
    }

    async fn fail(&self, fault: Fault) -> Response {
        self.rejection(fault.of("agent").into()).await
    }
}

impl Gateway {
    /// `conversation` ends with the user's new prompt.
    pub fn begin_turn(&self, conversation: &[Message]) {
        let mut state = self.state();
        (state.steps_in_turn, state.side_steps_in_turn, state.seen.stop) = (0, 0, None);
        state.seen.answer.clear();
        state.history.begin_turn(conversation);
    }

    /// The program has ended its turn, so no real result will come.
    pub fn end_turn(&self) -> ModelCallSummary {
        let mut state = self.state();
        let is_waiting = state.passing.take().is_some() || !state.abandoned.is_empty();
        ModelCallSummary { is_waiting, ..state.seen.clone() }
    }

    /// A reply is paid for even if the agent stops waiting, so the work goes on in a task of its own.
    fn begin(self: &Arc<Self>, pending: Pending) {
        let mut state = self.state();
        state.seen.any_request = true;
        let result = state.passing.as_ref().and_then(|(call, _)| history::result_of(call, &pending.inbound));
        if let Some((result, (_, waiting))) = result.and_then(|result| Some((result, state.passing.take()?))) {
            _ = waiting.send((pending, result));
            return;
        }
        let (gateway, busy) = (self.clone(), self.session.busy());
        tokio::spawn(async move {
            let mut pending = Some(pending);
            let response = match gateway.exchange(&mut pending).await {
                Ok(response) => response,
                Err(rejection) => gateway.rejection(rejection).await,
            };
            // The agent may end as soon as it has the response.
            drop(busy);
            pending.map(|pending| pending.responder.send(response));
        });
    }

    async fn serve_auxiliary(&self, path: &str, body: &[u8]) -> Response {
        let Some(auxiliary) = Auxiliary::at(path) else {
            return self.fail(Fault::new(format!("it asked the model URL for {path}, which is not served"))).await;
        };
        let _busy = self.session.busy();
        let is_offline = self.upstream.as_ref().is_some_and(|upstream| upstream.model.is_simulated());
        let providers = Some(&self.config.providers).filter(|_| !is_offline);
        auxiliary.respond(body, providers, &self.config.warnings).await
    }

    async fn rejection(&self, rejection: Rejection) -> Response {
        match rejection {
            Rejection::Fault(fault) => {
                if fault.halt == Some(Halt::Tripwire) {
                    self.config.tripwire.trip(&fault);
                }
                // The call that the app is running holds the tool path.
                self.state().passing = None;
                let response = reject("episode_failed", &fault.message);
                self.session.path.fail(fault).await;
                response
            }
            Rejection::Cut(stop) => {
                self.session.cut(stop);
                reject("episode_ended", &format!("The episode has ended ({}).", stop.name()))
            }
            Rejection::ContextFull => {
                reject("context_length_exceeded", "The prompt is too long: it exceeds the maximum context length.")
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a response for the retry if its request is dropped.
struct Waiting<'a> {
    gateway: &'a Gateway,
    digest: String,
    response: Option<oneshot::Receiver<Response>>,
}

impl Waiting<'_> {
    async fn response(mut self) -> Response {
        let response = self.response.as_mut().expect("only dropping takes it").await;
        self.response = None;
        match response {
            Ok(response) => response,
            Err(_) => self.gateway.rejection(Fault::new("the gateway lost a request").into()).await,
        }
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        if let Some(response) = self.response.take() {
            self.gateway.state().abandoned.insert(std::mem::take(&mut self.digest), response);
        }
    }
}

/// A reply in the form that `inbound` asks for.
pub(crate) fn respond_with(inbound: &Inbound, reply: &hoodwink_core::Reply, is_relayed: bool, number: u64) -> Response {
    let (content_type, body) = inbound.respond(reply, is_relayed, &format!("{number:05}"));
    ([(header::CONTENT_TYPE, content_type)], body).into_response()
}

/// Retrying is done on our side.
pub(crate) fn reject(code: &str, message: &str) -> Response {
    (StatusCode::BAD_REQUEST, [("x-should-retry", "false")], Json(Inbound::rejection(code, message))).into_response()
}
