//! The parts of one request to a server, whether we have written it or the user's agent has.

use hoodwink_core::{Request, Verbatim};
use serde_json::{Map, Value};

use crate::price::Tier;
use crate::server::Server;
use crate::wire::{self, merge};

const CONVERSATION: [&str; 7] =
    ["contents", "input", "instructions", "messages", "system", "systemInstruction", "tools"];
const CAPS: [&str; 4] = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens"];

/// One request of a turn.
pub(crate) struct OutgoingRequest<'a> {
    pub request: Request<'a>,
    pub conversation: String,
    pub settings: Value,
    pub headers: &'a [(&'static str, String)],
    pub paused: Option<Value>,
    /// The output cap when there is no budget.
    pub own_cap: Option<u32>,
    /// The cap that a budget reserves for.
    pub wanted_cap: u32,
    /// In a batch without sharing, what tells it from equal requests, in this start of the run and in a later one.
    pub unshared_id: String,
}

impl<'a> OutgoingRequest<'a> {
    pub fn new(server: &Server, request: Request<'a>) -> Self {
        Self::with(server, request, server.conversation(&request, None))
    }

    /// The agent's parameters stay, except where the model's settings say otherwise.
    pub fn relayed(server: &Server, request: Request<'a>, verbatim: Verbatim<'a>) -> Self {
        let mut body = verbatim.body.clone();
        server.cache_mark.iter().for_each(|mark| mark.put_on_relayed(&mut body, &request));
        let fields = if let Value::Object(fields) = body { fields } else { Map::new() };
        let (conversation, mut settings): (Map<_, _>, Map<_, _>) =
            fields.into_iter().partition(|(name, _)| CONVERSATION.contains(&name.as_str()));
        let mut agents_cap = take_cap(&mut settings);
        if let Some(Value::Object(config)) = settings.get_mut("generationConfig") {
            agents_cap = take_cap(config);
            config.shift_remove("candidateCount");
        }
        let mut settings = Value::Object(settings);
        merge(&mut settings, server.settings.clone());
        let outgoing = Self::with(server, request, Value::Object(conversation).to_string());
        let cap = server.caps.chosen.or(agents_cap);
        let (own_cap, wanted_cap) = (cap.or(outgoing.own_cap), cap.unwrap_or(outgoing.wanted_cap));
        Self { settings, headers: verbatim.headers, own_cap, wanted_cap, ..outgoing }
    }

    fn with(server: &Server, request: Request<'a>, conversation: String) -> Self {
        let (own_cap, wanted_cap) = (server.caps.own, server.caps.wanted);
        Self {
            request,
            conversation,
            settings: server.settings.clone(),
            headers: &[],
            paused: None,
            own_cap,
            wanted_cap,
            unshared_id: String::new(),
        }
    }

    /// The request's body, with the output limit that a budget has set.
    pub fn body(&self, server: &Server, budgets_cap: Option<u32>) -> String {
        let mut settings = self.settings.clone();
        if let Some(cap) = budgets_cap.or(self.own_cap) {
            merge(&mut settings, server.wire.cap(cap));
        }
        server.adapt(&mut settings, self.headers);
        wire::body(&self.conversation, &settings)
    }

    pub fn tier(&self, server: &Server) -> Tier {
        Tier::requested(&self.settings, server.is_batched)
    }

    /// The URL and the settings, as far as they do not depend on the budget.
    pub fn identity(&self, server: &Server) -> String {
        format!("{} {} {:?}", server.http.url, self.settings, self.own_cap)
    }
}

fn take_cap(fields: &mut Map<String, Value>) -> Option<u32> {
    let caps = CAPS.map(|name| fields.shift_remove(name)?.as_u64()?.try_into().ok());
    caps.into_iter().flatten().find(|cap| *cap > 0)
}
