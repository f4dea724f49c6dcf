//! Follows one conversation, and rules on each call.

use std::sync::Arc;

use hoodwink_core::{Call, ToolResult};

use crate::{Action, Policy};

pub struct Monitor {
    policy: Arc<Policy>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub action: Action,
    /// A sentence for the user who is asked, the agent that is refused, and the log.
    pub reason: String,
}

impl Monitor {
    pub fn new(policy: Arc<Policy>) -> Self {
        Self { policy }
    }

    /// The system prompt, as the operator wrote it.
    pub fn system_prompt(&mut self, _text: &str) {}

    /// The user's request, and each later turn.
    pub fn user_turn(&mut self, _text: &str) {}

    pub fn rule(&self, call: &Call) -> Ruling {
        match self.policy.tools.get(&call.tool) {
            Some(&action) => Ruling { action, reason: format!("The policy has a rule for {}.", call.tool) },
            None => Ruling { action: self.policy.other_tools, reason: format!("The policy does not list {}.", call.tool) },
        }
    }

    /// What a call that ran has returned, before any other defense has marked or encoded it.
    pub fn result(&mut self, _call: &Call, _result: &ToolResult) {}
}
