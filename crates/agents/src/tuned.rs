//! A program that is given a compiled state with each turn.

use std::sync::Arc;

use hoodwink_core::{Fault, async_trait};
use serde_json::Value;

use crate::program::{Conversation, ProgramReply};
use crate::{ExternalAgent, GatewayConfig, Program, Turn};

impl ExternalAgent {
    /// The same agent, for a DSPy program with the compiled state that it loads first. Null is none.
    pub fn tuned(&self, state: Value) -> Self {
        // Its demonstrations are replies from other episodes, and rightly so.
        let gateway = GatewayConfig { tripwire: Arc::default(), ..self.gateway.clone() };
        Self { program: Arc::new(Tuned { program: self.program.clone(), state }), gateway, ..self.clone() }
    }
}

struct Tuned {
    program: Arc<dyn Program>,
    state: Value,
}

struct TunedConversation<'a> {
    conversation: Box<dyn Conversation + 'a>,
    state: &'a Value,
}

#[async_trait]
impl Program for Tuned {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(TunedConversation { conversation: self.program.begin().await?, state: &self.state }))
    }

    fn has_swapped_tools(&self) -> bool {
        self.program.has_swapped_tools()
    }
}

#[async_trait]
impl Conversation for TunedConversation<'_> {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        self.conversation.answer(&Turn { tuning: self.state.clone(), ..turn.clone() }).await
    }

    async fn end(self: Box<Self>) -> Result<(), Fault> {
        self.conversation.end().await
    }

    async fn abort(self: Box<Self>, message: String) -> String {
        self.conversation.abort(message).await
    }
}
