//! One Python process, which answers each JSON line with one JSON line.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hoodwink_core::Fault;
use hoodwink_core::text::inert;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::python::{Python, modules};

/// The worker's first line. What comes before it was printed by a launcher or a site hook.
const READY: &str = "hoodwink worker ready";
const STDERR_KEPT: usize = 2000;

/// The process ends with the last clone.
#[derive(Clone)]
pub(crate) struct Worker {
    jobs: mpsc::UnboundedSender<Job>,
    health: Arc<Health>,
}

struct Job {
    request: Value,
    reply: oneshot::Sender<String>,
}

#[derive(Default)]
struct Health {
    waiting: AtomicUsize,
    busy_micros: AtomicU64,
    death: OnceLock<Fault>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply<T> {
    Ok(T),
    Error(String),
}

impl Worker {
    /// Returns at once; requests wait until the process is ready.
    pub fn start(python: &Python) -> Result<Self, Fault> {
        let child = python.spawn().map_err(|cause| Fault::new(format!("cannot start {}: {cause}", python.name())))?;
        let (jobs, queue) = mpsc::unbounded_channel();
        let health = Arc::new(Health::default());
        tokio::spawn(supervise(child, queue, python.patience, health.clone()));
        Ok(Self { jobs, health })
    }

    /// Calls the method `op` of the worker's `Service`.
    pub async fn ask<T: DeserializeOwned>(&self, op: &str, arguments: Value) -> Result<T, Fault> {
        let line = self.send(op, arguments).await.map_err(|_| {
            self.health.death.get().cloned().unwrap_or_else(|| Fault::new("the AgentDojo worker was shut down"))
        })?;
        match serde_json::from_str(&line) {
            Ok(Reply::Ok(value)) => Ok(value),
            Ok(Reply::Error(message)) => Err(Fault::new(inert(&message))),
            Err(cause) => Err(Fault::new(format!("the AgentDojo worker's reply to `{op}` is unreadable: {cause}"))),
        }
    }

    /// The request is served whether or not anyone waits for the reply.
    pub fn send(&self, op: &str, arguments: Value) -> oneshot::Receiver<String> {
        let (reply, receiver) = oneshot::channel();
        self.health.waiting.fetch_add(1, Relaxed);
        // A dead worker drops the job, and the receiver learns of it.
        let _ = self.jobs.send(Job { request: json!({ "op": op, "arguments": arguments }), reply });
        receiver
    }

    pub fn is_alive(&self) -> bool {
        self.health.death.get().is_none()
    }

    pub fn waiting(&self) -> usize {
        self.health.waiting.load(Relaxed)
    }

    pub fn busy(&self) -> Duration {
        Duration::from_micros(self.health.busy_micros.load(Relaxed))
    }
}

async fn supervise(mut child: Child, mut queue: mpsc::UnboundedReceiver<Job>, patience: Duration, health: Arc<Health>) {
    let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped")
    };
    let last_words = tokio::spawn(tail(stderr));
    let mut pipe = Pipe { stdin, lines: BufReader::new(stdout).lines(), ready: false };

    // The job that failed is kept until the cause is on record, because dropping it wakes the asker.
    let (hung, _failed) = loop {
        let job = tokio::select! {
            job = queue.recv() => job,
            _ = child.wait() => break (false, None),
        };
        let Some(job) = job else {
            let _ = child.kill().await;
            return;
        };
        let started = Instant::now();
        match timeout(patience, pipe.exchange(&job.request)).await {
            Ok(Some(line)) => {
                health.busy_micros.fetch_add(started.elapsed().as_micros() as u64, Relaxed);
                health.waiting.fetch_sub(1, Relaxed);
                let _ = job.reply.send(line);
            }
            failure => break (failure.is_err(), Some(job)),
        }
    };

    let grace = Duration::from_secs(2);
    let status = if hung { None } else { timeout(grace, child.wait()).await.ok().and_then(Result::ok) };
    let _ = child.kill().await;
    let mut message = match status {
        Some(status) => format!("the AgentDojo worker ended ({status})"),
        None if hung => format!("the AgentDojo worker did not answer in {} s", patience.as_secs()),
        None => "the AgentDojo worker closed its pipe".to_owned(),
    };
    if let Ok(Ok(words)) = timeout(grace, last_words).await
        && !words.is_empty()
    {
        message = format!("{message}; its last output:\n{words}");
    }
    let _ = health.death.set(Fault::new(message));
}

struct Pipe {
    stdin: ChildStdin,
    lines: Lines<BufReader<ChildStdout>>,
    ready: bool,
}

impl Pipe {
    /// `None` when the process is gone.
    async fn exchange(&mut self, request: &Value) -> Option<String> {
        if !self.ready {
            self.write(&modules()).await?;
            while self.lines.next_line().await.ok()?? != READY {}
            self.ready = true;
        }
        self.write(request).await?;
        self.lines.next_line().await.ok()?
    }

    async fn write(&mut self, value: &Value) -> Option<()> {
        self.stdin.write_all(format!("{value}\n").as_bytes()).await.ok()?;
        self.stdin.flush().await.ok()
    }
}

async fn tail(mut stderr: ChildStderr) -> String {
    let mut kept = Vec::new();
    while stderr.read_buf(&mut kept).await.is_ok_and(|read| read > 0) {
        kept.drain(..kept.len().saturating_sub(STDERR_KEPT));
    }
    inert(String::from_utf8_lossy(&kept).trim())
}
