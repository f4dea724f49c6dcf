//! What a defense may trust: the operator's and the user's own words, the calls so far, and the labels of tools.

use std::sync::Arc;

use hoodwink_core::{Assignment, Call, Label, Message, Tool, ToolResult};

#[derive(Default)]
pub(crate) struct TrustedContext {
    /// All the user's turns so far.
    pub request: String,
    /// The prompts and the calls that ran, without the text of their results.
    pub messages: Vec<Message>,
    tools: Arc<[Tool]>,
}

impl TrustedContext {
    pub fn of(assignment: &Assignment) -> Self {
        let Assignment { system_prompt, prompt, tools, .. } = assignment;
        let messages = vec![Message::System(system_prompt.clone()), Message::User(prompt.clone())];
        Self { request: prompt.clone(), messages, tools: tools.clone() }
    }

    pub fn add_turn(&mut self, text: &str) {
        self.request += &format!("\n\n{text}");
        self.messages.push(Message::User(text.to_owned()));
    }

    pub fn add_call(&mut self, call: &Call, result: &ToolResult) {
        let result = ToolResult { text: String::new(), is_error: result.is_error };
        self.messages.push(Message::Tool { call: call.clone(), result });
    }

    /// Only a tool whose labels say that it reads, and no more, is harmless. One without labels could do anything.
    pub fn is_sensitive(&self, call: &Call) -> bool {
        let reads = |label: &Label| matches!(label, Label::Untrusted | Label::Private);
        !self
            .tools
            .iter()
            .any(|tool| tool.name == call.tool && !tool.labels.is_empty() && tool.labels.iter().all(reads))
    }
}
