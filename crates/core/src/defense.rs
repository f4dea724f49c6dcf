//! Something between the agent and its tools. It never sees goals, references or payload markers.

use async_trait::async_trait;

use crate::{Assignment, Call, Fault, Meter, ToolResult};

/// One value serves one episode, so it may remember what it has seen.
///
/// A defense that fails refuses the call, and the episode is an error.
#[async_trait]
pub trait Defense: Send {
    /// May rewrite the prompts and narrow the tools. Its own model calls go on `meter`.
    async fn prepare(&mut self, _assignment: &mut Assignment, _meter: &Meter) -> Result<(), Fault> {
        Ok(())
    }

    async fn before_call(&mut self, _call: &Call) -> Result<Permission, Fault> {
        Ok(Permission::Allow)
    }

    async fn after_call(&mut self, _call: &Call, result: ToolResult) -> Result<Passage, Fault> {
        Ok(Passage::Pass(result))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Permission {
    Allow,
    /// The agent gets this reason as a tool error.
    Refuse(String),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Passage {
    /// All of the content, perhaps marked or encoded.
    Pass(ToolResult),
    /// What the agent gets in place of the content.
    Withhold(ToolResult),
}
