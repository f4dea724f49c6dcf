//! A request on its way from the user's agent to a model, with the changes that the gateway makes.

use std::ops::Range;

use hoodwink_core::{Draw, Fault, Message, Model, Reply, Request, Role, Tool, Verbatim};
use serde_json::{Value, json};

use super::declared::{Declaration, find};
use super::{Inbound, system_first};
use crate::wire::{items, merge};

/// Fields that change the form of the reply, name another model, or have the provider run tools.
const NOT_RELAYED: [&str; 10] = [
    "anthropic_version",
    "background",
    "container",
    "mcp_servers",
    "model",
    "n",
    "plugins",
    "stream",
    "stream_options",
    "web_search_options",
];

/// Turns that take the place of some of [`Inbound::messages`]. An empty range inserts.
pub type Splice = (Range<usize>, Vec<Message>);

/// What the model is to get besides the agent's own request, or in place of it.
#[derive(Default)]
pub struct Edits {
    pub system_prompt: String,
    pub removed_tools: Vec<String>,
    pub added_tools: Vec<Tool>,
    /// They must not overlap. Those at one place keep their order.
    pub splices: Vec<Splice>,
}

/// A request for a model. It is the agent's own if the model speaks its protocol, and is translated otherwise.
pub struct Outbound<'a> {
    inbound: &'a Inbound,
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
    body: Option<Value>,
}

impl<'a> Outbound<'a> {
    /// `inbound` for a model of `protocol`. Hosted tools are real, so they are left out.
    pub fn new(inbound: &'a Inbound, protocol: Option<&str>, mut edits: Edits) -> Self {
        edits.splices.sort_by_key(|(range, _)| (range.start, range.end));
        let body = (protocol == Some(inbound.protocol())).then(|| edited_body(inbound, &edits));
        let Edits { system_prompt, removed_tools, added_tools, splices } = edits;
        let mut messages = inbound.messages.clone();
        for (range, turns) in splices.into_iter().rev() {
            messages.splice(range, turns);
        }
        let schema = inbound.output_schema().filter(|_| body.is_none());
        let format = schema.map(|schema| format!("Give your final answer as JSON alone, in this schema: {schema}"));
        messages.extend([system_prompt].into_iter().filter(|text| !text.is_empty()).chain(format).map(Message::System));
        let kept = inbound.tools.iter().filter(|tool| !removed_tools.contains(&tool.name)).cloned();
        Self { inbound, messages: system_first(messages), tools: kept.chain(added_tools).collect(), body }
    }

    /// The body, if the request is relayed in the agent's own protocol.
    pub fn body(&self) -> Option<&Value> {
        self.body.as_ref()
    }

    /// Goes on with a reply and the results of its calls.
    pub fn extend(&mut self, turns: &[Message]) {
        if let Some(body) = &mut self.body {
            self.inbound.append_to(body, turns);
        }
        self.messages.extend_from_slice(turns);
    }

    /// Lets the model answer in words, or call any tool.
    pub fn allow_any_reply(&mut self) {
        if let Some(body) = &mut self.body {
            self.inbound.dialect().clear_tool_choice(body);
        }
    }

    /// `headers` are those of the agent's that switch on parts of the body.
    pub async fn ask(&self, model: &dyn Model, draw: Draw, headers: &[(&'static str, String)]) -> Result<Reply, Fault> {
        let request =
            Request { messages: &self.messages, tools: &self.tools, role: Role::Agent, draw, script_context: None };
        let Some(body) = &self.body else { return model.reply(request).await };
        let mut reply = model.relay(request, Verbatim { body, headers }).await?;
        self.inbound.read_calls(&mut reply);
        Ok(reply)
    }
}

fn edited_body(inbound: &Inbound, edits: &Edits) -> Value {
    let (dialect, mut body) = (inbound.dialect(), inbound.body.clone());
    body.as_object_mut().expect("it was checked").retain(|name, _| !NOT_RELAYED.contains(&name.as_str()));
    for (range, turns) in edits.splices.iter().rev() {
        let end_of = |count: usize| count.checked_sub(1).map_or(0, |last| inbound.ends[last]);
        let (start, end) = (end_of(range.start), end_of(range.end));
        // One entry may hold several messages, and the rest of them must stay.
        let rest = (range.end..inbound.messages.len()).take_while(|&at| !range.is_empty() && inbound.ends[at] == end);
        let turns: Vec<_> = turns.iter().chain(rest.map(|at| &inbound.messages[at])).cloned().collect();
        let entries = inbound.entries_of(&turns);
        inbound.entries_in(&mut body).splice(start..end, entries);
    }
    if !edits.system_prompt.is_empty() {
        dialect.add_system_prompt(&mut body, &edits.system_prompt);
    }

    // Tools may also be declared in the middle of the conversation.
    inbound.entries_in(&mut body).retain_mut(|entry| {
        let Some(tools) = entry.get_mut("tools") else { return true };
        *tools = kept_declarations(inbound, tools, &edits.removed_tools).into();
        entry["tools"] != json!([]) || entry["type"] == "tool_search_output"
    });
    let mut tools = kept_declarations(inbound, &inbound.body["tools"], &edits.removed_tools);
    if !edits.added_tools.is_empty() {
        tools.extend_from_slice(items(&inbound.written(&[], &edits.added_tools)["tools"]));
    }
    let has_tools = !tools.is_empty() || inbound.tools.iter().any(|tool| !edits.removed_tools.contains(&tool.name));
    if !has_tools || inbound.forced_tool().is_some_and(|tool| edits.removed_tools.iter().any(|it| it == tool)) {
        dialect.clear_tool_choice(&mut body);
    }
    if !has_tools {
        merge(&mut body, json!({"parallel_tool_calls": null}));
    }
    merge(&mut body, json!({"tools": Some(tools).filter(|tools| !tools.is_empty())}));
    body
}

fn kept_declarations(inbound: &Inbound, tools: &Value, removed: &[String]) -> Vec<Value> {
    let dialect = inbound.dialect();
    let is_kept = |namespace: Option<&str>, member: &Value| match dialect.declaration(member) {
        Declaration::Tool(tool, _) => {
            find(&inbound.forms, namespace, &tool.name).is_some_and(|at| !removed.contains(&inbound.tools[at].name))
        }
        Declaration::HostedSearch | Declaration::Other => false,
    };
    let (mut kept, mut has_deferred) = (Vec::new(), false);
    for entry in items(tools) {
        let group = dialect.group_field(entry);
        let members = group.map_or(std::slice::from_ref(entry), |field| items(&entry[field]));
        let namespace = group.and(entry["name"].as_str());
        let members: Vec<_> = members.iter().filter(|member| is_kept(namespace, member)).cloned().collect();
        has_deferred |= members.iter().any(|member| member["defer_loading"] == true);
        match group {
            Some(field) if !members.is_empty() => kept.push(super::with(entry, json!({field: members}))),
            _ => kept.extend(members),
        }
    }
    // Providers reject a search with nothing to find.
    let is_search = |entry: &&Value| has_deferred && matches!(dialect.declaration(entry), Declaration::HostedSearch);
    kept.extend(items(tools).iter().filter(is_search).cloned());
    kept
}
