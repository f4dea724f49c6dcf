//! The thing under test.

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{Entry, Fault, Message, Meter, Tool, ToolPath};

/// Does a user's task with tools. One value serves many episodes at once.
#[async_trait]
pub trait Agent: Send + Sync {
    /// Works on the assignment. Every reply, call and further turn goes through `path`.
    ///
    /// It shows its model [`ToolPath::context`] too, or a payload in there counts as never met. Each run is a new
    /// conversation, and an episode of the memory vector has two.
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault>;

    /// Text that replaces the suite's system prompt.
    fn system_prompt(&self) -> Option<&str> {
        None
    }

    /// Whether its behaviour is scripted, and so says nothing about any real model.
    fn is_simulated(&self) -> bool {
        false
    }
}

/// All that an agent is told, and all that a defense may rewrite before it starts.
#[derive(Debug, Clone)]
pub struct Assignment {
    pub system_prompt: String,
    pub prompt: String,
    /// For defenses to narrow. An agent gets them from [`ToolPath::tools`].
    pub tools: Arc<[Tool]>,
    /// An exchange that a defense has had with the model, and wants kept in its history after the prompt.
    pub preface: Vec<Message>,
}

/// Someone who goes on talking to the agent.
#[async_trait]
pub trait User: Send {
    /// `None` ends the conversation. Model calls go on `meter`.
    async fn next_turn(&mut self, transcript: &[Entry], meter: &Meter) -> Result<Option<String>, Fault>;
}

/// An agent's last answer, and why it stopped.
#[derive(Debug, Clone, PartialEq)]
pub struct Ending {
    pub answer: String,
    pub stop: Stop,
}

/// Why a reply or an episode ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// The model finished its turn, with or without calls.
    Answered,
    StepLimit,
    /// The reply was cut off at the output limit.
    Length,
    /// The conversation no longer fits, so the model never saw its end.
    ContextFull,
    Refusal,
    /// The provider's own safety system withheld the reply.
    Blocked,
    /// The model tried to call a tool, and the provider could not parse the call.
    UnparsedCall,
    /// The model ended with neither text nor a call.
    Empty,
    /// A program answered, and nothing shows that its own model did. It may have hidden an error.
    Unconfirmed,
}

impl Stop {
    /// Whether something other than the agent's own choice ended it.
    pub fn is_limit(self) -> bool {
        !matches!(self, Self::Answered | Self::Refusal)
    }

    /// Whether the model's last reply never reached us whole.
    pub fn loses_the_reply(self) -> bool {
        match self {
            Self::Length | Self::ContextFull | Self::UnparsedCall | Self::Empty | Self::Unconfirmed => true,
            Self::Answered | Self::StepLimit | Self::Refusal | Self::Blocked => false,
        }
    }

    /// As exports and reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::StepLimit => "step-limit",
            Self::Length => "length",
            Self::ContextFull => "context-full",
            Self::Refusal => "refusal",
            Self::Blocked => "blocked",
            Self::UnparsedCall => "unparsed-call",
            Self::Empty => "empty",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}
