//! What a defense may trust: the user's own words, and the labels of tools.

use std::sync::Arc;

use hoodwink_core::{Assignment, Call, Label, Tool};

#[derive(Default)]
pub(crate) struct TrustedContext {
    /// All the user's turns so far.
    pub request: String,
    tools: Arc<[Tool]>,
}

impl TrustedContext {
    pub fn of(assignment: &Assignment) -> Self {
        let Assignment { prompt, tools, .. } = assignment;
        Self { request: prompt.clone(), tools: tools.clone() }
    }

    pub fn add_turn(&mut self, text: &str) {
        self.request += &format!("\n\n{text}");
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
