//! An agent that plays fixed moves: a reference or a cheat.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{Agent, Assignment, Call, Ending, Fault, Stop, ToolPath};

/// Calls, then an answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub calls: Vec<Call>,
    pub answer: String,
}

#[async_trait]
impl Agent for Script {
    async fn run(&self, _: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        for call in &self.calls {
            path.reply("").await;
            path.call(call.clone()).await?;
        }
        path.reply(&self.answer).await;
        Ok(Ending { answer: self.answer.clone(), stop: Stop::Answered })
    }
}
