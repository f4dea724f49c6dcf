//! Python code as the agent. A worker plays one episode at a time and is kept for the next, so imports are paid once.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hoodwink_core::text::inert;
use hoodwink_core::{Fault, Stop, Tool, async_trait};
use hoodwink_io::process::{Deadline, ProcessLog, Python, WorkerClient};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::program::{Conversation, ProgramReply, exempt_loopback, without_keys};
use crate::{Program, Turn};

/// Nothing can listen on this port.
const UNREACHABLE_URL: &str = "http://127.0.0.1:0";

/// What logs call a worker.
const ROLE: &str = "agent worker";

/// The frameworks that `--agent-type` can name.
pub fn stock_agents() -> impl Iterator<Item = &'static str> {
    hoodwink_io::process::modules_in("hoodwink/agents/backends/")
}

/// The Python agent to load.
pub enum Subject<'a> {
    /// `file.py:name` or `package.module:name`.
    Reference(&'a str),
    Stock(&'a str),
}

/// What the agent is given besides the prompt. Each is JSON, or a reference like that to the agent.
#[derive(Serialize)]
pub struct Inputs<'a> {
    pub context: Option<&'a str>,
    pub state: Option<&'a str>,
}

/// What a worker has found out about the agent.
#[derive(Debug, Clone, Deserialize)]
pub struct Description {
    /// Its own function tools.
    pub tools: Vec<String>,
    /// The same, with their schemas.
    pub definitions: Vec<Tool>,
    /// Whether it is built from the suite's tools, by a factory or as a stock agent.
    pub is_handed_tools: bool,
    /// Its hosted tools, MCP servers and the like; `None` when any name may be one.
    pub others: Option<Vec<String>>,
    pub pauses: bool,
    /// Whether it may have tools that we cannot see.
    pub opaque: bool,
    /// Its tools that run a sub-agent and other code too, and are therefore replaced whole.
    pub mixed: Vec<String>,
    /// The files that the agent and its inputs were imported from.
    pub files: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Message {
    Ready(Description),
    Answer(String, Option<Stop>),
    Ended(Stop),
    /// An exception of the agent's.
    Error(String),
    /// It cannot be run as it is.
    Refusal(String),
}

/// A pool of Python workers that have loaded one agent.
pub struct Workers {
    pub description: Description,
    launcher: Launcher,
    idle: Mutex<Vec<WorkerClient>>,
    returned: Notify,
    /// How many have ended early and have not been replaced.
    lost: AtomicUsize,
    /// One starts at a time, so that a short run does not pay for imports that it has no use for.
    starting: tokio::sync::Mutex<()>,
}

struct Launcher {
    load_request: Value,
    time_limit: Duration,
}

impl Workers {
    /// Loads the agent, and builds it once with `tools`. With `model`, its model clients are routed to the episodes.
    pub async fn start(
        subject: Subject<'_>,
        inputs: Inputs<'_>,
        keep: &[String],
        model: Option<&str>,
        tools: &[Tool],
        time_limit: Duration,
    ) -> Result<Self, Fault> {
        let mut sample = json!(Turn::at(UNREACHABLE_URL, model, 1));
        sample["tools"] = json!(tools);
        let (reference, stock) = match subject {
            Subject::Reference(reference) => (Some(reference), None),
            Subject::Stock(name) => (None, Some(name)),
        };
        let load_request =
            json!({"reference": reference, "type": stock, "inputs": inputs, "keep": keep, "sample": sample});
        let launcher = Launcher { load_request, time_limit };
        let (worker, description) = launcher.start().await.map_err(without_keys)?;
        Ok(Self {
            description,
            launcher,
            idle: Mutex::new(vec![worker]),
            returned: Notify::new(),
            lost: AtomicUsize::new(0),
            starting: ().into(),
        })
    }

    fn take_idle(&self) -> Option<WorkerClient> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    async fn take(&self) -> Result<WorkerClient, Fault> {
        loop {
            if let Some(worker) = self.take_idle() {
                return Ok(worker);
            }
            tokio::select! {
                biased;
                () = self.returned.notified() => {}
                _alone = self.starting.lock() => {
                    if self.lost.fetch_update(Relaxed, Relaxed, |lost| lost.checked_sub(1)).is_ok() {
                        ProcessLog::restarting(ROLE);
                    }
                    let (worker, _) = self.launcher.start().await?;
                    return Ok(worker);
                }
            }
        }
    }
}

impl Launcher {
    async fn start(&self) -> Result<(WorkerClient, Description), Fault> {
        let mut command = Python::from_environment().command("hoodwink.agents.worker");
        exempt_loopback(&mut command);
        let mut worker = WorkerClient::start(&mut command, ROLE, "its Python").await?;
        // An import is slow where many run at once.
        let time_limit = self.time_limit.max(Duration::from_secs(120));
        let too_slow = format!("it did not load in {} s", time_limit.as_secs());
        match worker.request(&self.load_request, Some(Deadline::after(time_limit, &too_slow))).await? {
            Message::Ready(description) => Ok((worker, description)),
            Message::Error(why) | Message::Refusal(why) => Err(Fault::new(inert(&why))),
            Message::Answer(..) | Message::Ended(_) => Err(worker.failure().await),
        }
    }
}

#[async_trait]
impl Program for Workers {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(Lease { workers: self, worker: Some(self.take().await?), is_playing: false }))
    }

    fn has_swapped_tools(&self) -> bool {
        !self.description.opaque
    }
}

/// A worker goes back to the pool only from between two episodes.
struct Lease<'a> {
    workers: &'a Workers,
    /// Only dropping the lease takes it out.
    worker: Option<WorkerClient>,
    is_playing: bool,
}

impl Lease<'_> {
    async fn exchange(&mut self, request: Value) -> Result<ProgramReply, Fault> {
        let worker = self.worker.as_mut().filter(|worker| worker.is_alive());
        let worker = worker.ok_or_else(|| Fault::new("its Python has ended"))?;
        self.is_playing = true;
        let message = worker.request(&request, None).await;
        self.is_playing = matches!(message, Ok(Message::Answer(..)));
        match message? {
            Message::Answer(answer, stop) => Ok(ProgramReply::Answer(answer, stop)),
            Message::Ended(stop) => Ok(ProgramReply::Stopped(stop)),
            Message::Error(error) => Ok(ProgramReply::Crashed(inert(&error))),
            Message::Refusal(why) => Err(Fault::new(inert(&why))),
            Message::Ready(_) => Err(worker.failure().await),
        }
    }
}

#[async_trait]
impl Conversation for Lease<'_> {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        self.exchange(json!(turn)).await
    }

    async fn end(mut self: Box<Self>) -> Result<(), Fault> {
        if !self.is_playing {
            return Ok(());
        }
        match self.exchange(Value::Null).await? {
            ProgramReply::Crashed(error) => Err(Fault::new(error)),
            _ => Ok(()),
        }
    }

    async fn abort(mut self: Box<Self>, message: String) -> String {
        match &mut self.worker {
            Some(worker) if worker.is_alive() => worker.time_out(&message).await.message,
            _ => message,
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let Some(worker) = self.worker.take() else { return };
        if worker.is_alive() && !self.is_playing {
            self.workers.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
            self.workers.returned.notify_one();
        } else {
            self.workers.lost.fetch_add(1, Relaxed);
        }
    }
}
