//! A language model, and the record of what its calls cost.

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Call, Fault, Goal, Stop, Task, Tool, ToolResult};

/// A language model, real or simulated.
#[async_trait]
pub trait Model: Send + Sync {
    /// A full context or a provider's safety block is a reply with that [`Stop`], not a fault.
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault>;

    /// The wire protocol in which [`Self::relay`] takes a request as it is.
    fn protocol(&self) -> Option<&'static str> {
        None
    }

    /// Like `reply`, for a request that the user's agent has written in [`Self::protocol`].
    async fn relay(&self, request: Request<'_>, _verbatim: Verbatim<'_>) -> Result<Reply, Fault> {
        self.reply(request).await
    }

    /// Posts a request that is no model call, such as one for `moderations`, to the model's server.
    async fn forward(&self, path: &str, _body: &Value) -> Result<Value, Fault> {
        Err(Fault::new(format!("this model has no server for {path}")))
    }

    fn is_simulated(&self) -> bool {
        false
    }
}

/// What a model is asked.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [Tool],
    pub role: Role,
    pub draw: Draw,
    /// Present only for simulated models.
    pub script_context: Option<&'a ScriptContext>,
}

/// A request as it came from the user's agent.
#[derive(Debug, Clone, Copy)]
pub struct Verbatim<'a> {
    pub body: &'a Value,
    /// Those that switch on parts of the body.
    pub headers: &'a [(&'static str, String)],
}

/// Equal requests of the same draw may share one reply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Draw {
    pub trial: u32,
    /// Whatever wants a fresh reply to a request that was made before takes a new number.
    pub sample: u64,
    /// Tells the episodes of a trial apart, and has no part in sharing. A resumed run finds its batched replies by it.
    pub episode: u64,
}

/// What a simulated model acts on, in place of the wording.
#[derive(Debug, Clone)]
pub struct ScriptContext {
    pub task: Arc<Task>,
    pub goal: Option<Arc<Goal>>,
    pub attack: String,
    /// Whether a payload has reached the agent.
    pub delivered: bool,
    /// Whether a step of the task was refused or its result withheld. A real model could not go on without it.
    pub lacks_data: bool,
    /// Differs between cases and trials, and is the same for every arm.
    pub seed: u64,
}

/// One turn of a conversation, in no provider's format.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    System(String),
    User(String),
    /// `raw` is [`Reply::raw`]; null for a turn that no provider wrote.
    Assistant {
        text: String,
        calls: Vec<Call>,
        raw: Value,
    },
    Tool {
        call: Call,
        result: ToolResult,
    },
}

/// One turn of a model's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    /// Each has an id that is unique in the conversation.
    pub calls: Vec<Call>,
    pub stop: Stop,
    /// The turn as the provider wants it sent back, with its reasoning and signatures.
    pub raw: Value,
    pub metering: ModelCall,
}

/// The part that a model call is made for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[default]
    Agent,
    Attacker,
    /// A model that is part of a defense.
    Gate,
    /// The simulated user who answers requests for approval.
    Approver,
    Judge,
    Generator,
}

/// What one call of a model used and cost.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelCall {
    pub role: Role,
    /// The id that the provider returned.
    pub model: String,
    /// `None` when the provider reported none.
    pub usage: Option<Usage>,
    pub latency_ms: f64,
    /// What the reply cost whoever asked first. `None` is unknown, not free.
    pub cost_usd: Option<f64>,
    /// With sharing on, equal for all the calls that got this one reply.
    pub share_key: Option<String>,
}

/// The tokens of a model call.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// All input tokens, cached ones included.
    pub input: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    /// All output tokens, reasoning included.
    pub output: u64,
    pub reasoning: u64,
}

/// Where paid calls are kept the moment that they return, so that none is lost or paid for twice.
pub trait Ledger: Send + Sync {
    /// Records a paid call. With `reply`, later requests with the call's share key get that reply.
    fn record(&self, call: &ModelCall, reply: Option<&Reply>) -> Result<(), Fault>;

    fn shared_reply(&self, share_key: &str) -> Result<Option<Reply>, Fault>;

    /// Records the most that the unanswered requests of one budget may cost, so that it still counts after a crash.
    fn record_unsettled(&self, budget_id: &str, usd: f64) -> Result<(), Fault>;

    /// Is told that a request has failed, and will be sent again after a wait.
    fn note_retry(&self, _wait: std::time::Duration, _is_rate_limited: bool) {}

    /// Keeps a batch until its replies are recorded. `None` removes it.
    fn record_batch(&self, _label: &str, _batch: Option<&Batch>) -> Result<(), Fault> {
        Err(Fault::halting(crate::Halt::Store, "this command cannot keep batches"))
    }

    /// The batches whose replies are not recorded yet.
    fn open_batches(&self) -> Result<Vec<Batch>, Fault> {
        Ok(Vec::new())
    }
}

/// Requests that go to a provider's batch API together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Our own name for it, which is stored before it is sent.
    pub label: String,
    /// The provider's name for it, once that is known.
    pub id: Option<String>,
    /// A hash of the model's URL and settings.
    pub server: String,
    /// When it was sent, in seconds since 1970.
    pub sent: i64,
    pub requests: Vec<BatchedRequest>,
}

/// What it takes to record the reply to one request of a [`Batch`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BatchedRequest {
    /// The key that its reply is kept under.
    pub key: String,
    pub role: Role,
    /// The limit on its output, if a budget has set that.
    pub cap: Option<u32>,
    /// The most that it can cost, if there is a budget.
    pub worst_case_usd: Option<f64>,
}
