//! A DSPy program, in the Python worker that checks and compiles it.

use hoodwink_agents::Turn;
use hoodwink_core::text::inert;
use hoodwink_core::{Fault, Tool};
use hoodwink_io::process::{Python, WorkerClient};
use hoodwink_settings::{Optimizer, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

/// The stock agent's name, as `--agent-type` and a prompt file give it.
pub const DSPY: &str = "dspy";
/// Nothing can listen on this port.
const NOWHERE: &str = "http://127.0.0.1:0";

/// A DSPy program.
pub struct Dspy {
    /// How to load it, as for `hoodwink.agents.worker`.
    subject: Value,
}

/// The worker's last line.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ending {
    /// The compiled state; null if it is the program's own.
    Done(Value),
    Error(String),
}

impl Dspy {
    /// `program` is `FILE.py:NAME` or [`DSPY`].
    pub fn new(program: &str, settings: &Settings, tools: &[Tool]) -> Self {
        let model = settings.model.values().next().map(|spec| spec.model.as_str());
        let mut sample = json!(Turn::at(NOWHERE, model, 1));
        sample["tools"] = json!(tools);
        let (stock, reference) = if program == DSPY { (Some(program), None) } else { (None, Some(program)) };
        Self {
            subject: json!({ "reference": reference, "type": stock, "keep": settings.keep_tools, "sample": sample }),
        }
    }

    /// Whether the program is DSPy's, takes `state`, and has what `optimizers` need. It costs nothing.
    pub async fn check(&self, state: &Value, optimizers: &[Optimizer]) -> Result<(), Fault> {
        let mut worker = self.start(json!({ "check": { "state": state, "optimizers": optimizers } })).await?;
        let line = worker.receive().await;
        Self::end(worker, line).await.map(drop)
    }

    /// Starts a worker on this program, and sends it `request`.
    pub async fn start(&self, mut request: Value) -> Result<WorkerClient, Fault> {
        request["subject"] = self.subject.clone();
        let mut command = Python::from_environment().command("hoodwink.tuning.worker");
        // A resumed search must take the same turns, and GEPA draws from sets of names.
        command.env("PYTHONHASHSEED", "0");
        let mut worker = WorkerClient::start(&mut command, "DSPy worker", "DSPy's Python").await?;
        worker.send(&request).await;
        Ok(worker)
    }

    /// The state that a worker's last line holds, or why it has none.
    pub async fn end(mut worker: WorkerClient, last_line: Option<String>) -> Result<Value, Fault> {
        match worker.decode(last_line).await? {
            Ending::Done(state) => Ok(state),
            Ending::Error(why) => Err(Fault::new(inert(&why))),
        }
    }
}
