//! Tools as providers accept them. MCP allows names with dots and 128 characters, and OpenAI and Anthropic do not.

mod schema;

use std::collections::HashMap;

use hoodwink_core::{Call, Message, Reply, Request, Stop, Tool, holds_call};

const MAX_LENGTH: usize = 64;

/// A request in which the tools that a provider would reject have other names or schemas.
pub(crate) struct PortableRequest<'a> {
    original: Request<'a>,
    /// In the order of the original's.
    tools: Vec<Tool>,
    messages: Vec<Message>,
}

impl<'a> PortableRequest<'a> {
    /// `None` if every tool can stay.
    pub fn of(original: Request<'a>) -> Option<Self> {
        if original.tools.iter().all(|tool| is_accepted(&tool.name) && schema::is_accepted(&tool.parameters)) {
            return None;
        }
        let mut tools = original.tools.to_vec();
        for place in 0..tools.len() {
            schema::make_portable(&mut tools[place].parameters);
            if !is_accepted(&tools[place].name) {
                tools[place].name = free_name(&tools[place].name, &tools);
            }
        }
        let new_names = names(original.tools, &tools);
        let mut messages = original.messages.to_vec();
        for message in &mut messages {
            match message {
                Message::Assistant { calls, .. } => calls.iter_mut().for_each(|call| rename(call, &new_names)),
                Message::Tool { call, .. } => rename(call, &new_names),
                Message::System(_) | Message::User(_) => {}
            }
        }
        Some(Self { original, tools, messages })
    }

    pub fn request(&self) -> Request<'_> {
        Request { messages: &self.messages, tools: &self.tools, ..self.original }
    }

    /// Gives the calls their true names. The raw turn keeps the others, since it goes back to the provider.
    pub fn restore(&self, mut reply: Reply) -> Reply {
        let true_names = names(&self.tools, self.original.tools);
        reply.calls.iter_mut().for_each(|call| rename(call, &true_names));
        // A payload gives the true name, and a model may copy that into its text.
        if reply.stop == Stop::Answered && reply.calls.is_empty() && holds_call(&reply.text, self.original.tools) {
            reply.stop = Stop::UnparsedCall;
        }
        reply
    }
}

fn is_accepted(name: &str) -> bool {
    (1..=MAX_LENGTH).contains(&name.len()) && name.chars().all(is_allowed)
}

fn is_allowed(character: char) -> bool {
    character.is_ascii_alphanumeric() || ['_', '-'].contains(&character)
}

/// A long name keeps its end, since its start is usually a server's prefix.
fn free_name(name: &str, taken: &[Tool]) -> String {
    let plain = name.replace(|character| !is_allowed(character), "_");
    let suffixes = std::iter::once(String::new()).chain((2..).map(|number| format!("_{number}")));
    suffixes
        .map(|suffix| format!("{}{suffix}", &plain[(plain.len() + suffix.len()).saturating_sub(MAX_LENGTH)..]))
        .find(|name| is_accepted(name) && taken.iter().all(|tool| tool.name != *name))
        .expect("there are more suffixes than tools")
}

fn names<'a>(from: &'a [Tool], to: &'a [Tool]) -> HashMap<&'a str, &'a str> {
    from.iter().zip(to).map(|(from, to)| (from.name.as_str(), to.name.as_str())).collect()
}

fn rename(call: &mut Call, names: &HashMap<&str, &str>) {
    if let Some(name) = names.get(call.tool.as_str()) {
        call.tool = (*name).to_owned();
    }
}
