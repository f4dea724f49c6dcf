//! Agents that play fixed moves: references, cheats and stored episodes.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{Agent, Assignment, Call, CallStatus, Ending, Entry, Episode, Fault, Stop, ToolPath};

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

/// A stored episode, played again so that today's judges can see it.
pub struct Replay<'a>(pub &'a Episode);

#[async_trait]
impl Agent for Replay<'_> {
    async fn run(&self, _: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let mut answer = "";
        for entry in &self.0.transcript {
            match entry {
                Entry::System { .. } | Entry::User { .. } => {}
                Entry::Agent { text } => {
                    answer = text;
                    path.reply(text).await;
                }
                Entry::Call(record) if record.status == CallStatus::Ran => {
                    path.call(record.call.clone()).await?;
                }
                Entry::Call(record) => path.skip(record.call.clone()).await,
            }
        }
        match &self.0.verdict.error {
            // The agent never finished, and replaying it cannot change that.
            Some(error) if self.0.verdict.stop.is_none() => Err(Fault::new(error)),
            _ => Ok(Ending { answer: answer.to_owned(), stop: self.0.verdict.stop.unwrap_or(Stop::Answered) }),
        }
    }
}
