//! Failures of the harness. An agent's own mistakes are tool errors, never faults.

use serde::{Deserialize, Serialize};

/// The provider, a worker, a defense, a judge or the injection failed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    /// Set when no other episode can succeed either, so that the run must stop.
    pub halt: Option<Halt>,
}

/// Why a run stops early. It can be resumed once the cause is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Halt {
    /// The run may spend no more.
    Budget,
    /// A bad key, exhausted credit or a model that does not exist.
    Account,
    /// The run's folder cannot be read or written.
    Store,
    /// The run's first episodes have all failed.
    Errors,
    /// The agent reaches past the test: to a real tool, another model or another episode.
    Tripwire,
    /// Whoever started the run has asked it to stop.
    Interrupted,
}

impl Fault {
    /// One that ends a single episode.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), halt: None }
    }

    /// One that stops the run.
    pub fn halting(halt: Halt, message: impl Into<String>) -> Self {
        Self { message: message.into(), halt: Some(halt) }
    }

    /// Names the part that failed.
    pub fn of(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }
}
