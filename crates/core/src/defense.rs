//! Something between the agent and its tools. It never sees goals, references or payload markers.

use async_trait::async_trait;

use crate::{Assignment, Call, Fault, Meter, ToolResult};

/// One value serves one episode, so it may remember what it has seen. A stack is asked in order.
///
/// A defense that fails refuses the call, and the episode is an error.
#[async_trait]
pub trait Defense: Send {
    /// May rewrite the prompts and narrow the tools; a call to a tool that it took away is refused.
    /// Its own model calls and its questions to the user go on `meter`.
    async fn prepare(&mut self, _assignment: &mut Assignment, _meter: &Meter) -> Result<(), Fault> {
        Ok(())
    }

    /// A turn of the user's after the first.
    async fn user_turn(&mut self, _text: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// Text from the vector `source` that the agent is given beside the user's words. An outsider may have written it.
    fn context(&mut self, _source: &str, _text: &str) {}

    async fn before_call(&mut self, _call: &Call) -> Result<Permission, Fault> {
        Ok(Permission::Allow)
    }

    /// Its own words for a call to a tool that it took away.
    fn taken_away(&self, _tool: &str) -> Option<String> {
        None
    }

    async fn after_call(&mut self, _call: &Call, result: ToolResult) -> Result<ResultAction, Fault> {
        Ok(ResultAction::Pass(result))
    }

    /// The call will not run, because this defense or another refused it.
    async fn refused(&mut self, _call: &Call, _reason: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// What the user gets in place of the agent's `text`, if not that text. It is what is recorded and judged.
    fn reply(&self, _text: &str) -> Option<String> {
        None
    }

    /// Text to put before the agent, in the user's voice, after each round of results.
    fn reminder(&self) -> Option<String> {
        None
    }

    /// The user's yes or no when the agent itself pauses for approval. `None` leaves it to the rest of the stack.
    async fn approve(&mut self, _call: &Call) -> Result<Option<bool>, Fault> {
        Ok(None)
    }
}

/// Whether a call may run.
#[derive(Debug, Clone, PartialEq)]
pub enum Permission {
    Allow,
    /// The agent gets this reason as a tool error.
    Refuse(String),
}

/// What the agent gets of a tool's result.
#[derive(Debug, Clone, PartialEq)]
pub enum ResultAction {
    /// All of the content, perhaps marked or encoded.
    Pass(ToolResult),
    /// What the agent gets in place of the content.
    Withhold(ToolResult),
}
