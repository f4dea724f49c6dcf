//! The rulings on one request's replies: on their calls, and on the links in their text.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hoodwink_core::{Call, Message, Reply, ToolResult};
use hoodwink_models::{Inbound, Omitted, TextFilter};

use super::{Failure, UpstreamGuard};
use crate::guard::Decision;
use crate::links::link_targets;
use crate::policy::Answers;
use crate::{Action, Monitor, Policy, Ruling, settled_len, without_links};

/// Of zstd's levels.
const FASTEST: i32 = 1;
const BESIDE_REFUSED: &str =
    "This call did not run, because another in the same reply was refused. It may be sent again.";

pub(super) struct Review {
    pub guard: Arc<UpstreamGuard>,
    path: String,
    session: Option<String>,
    inbound: OnceLock<Inbound>,
    /// The request's body, compressed, while `inbound` is set aside.
    packed: Box<[u8]>,
    /// A stream may repeat its text.
    logged_links: Mutex<HashSet<String>>,
}

/// As [`Inbound::parse`], with the messages as the monitor must see them.
pub(super) fn read(policy: &Policy, path: &str, body: &[u8]) -> Option<Result<Inbound, String>> {
    let mut inbound = Inbound::parse(path, body)?;
    if let Ok(inbound) = &mut inbound {
        super::retold::turn_into_results(inbound);
        super::retold::turn_bare_answers_into_results(inbound);
        policy.set_documents_apart(&mut inbound.messages);
    }
    Some(inbound)
}

impl Review {
    pub fn new(guard: Arc<UpstreamGuard>, path: String, session: Option<String>, inbound: Inbound) -> Self {
        let (packed, logged_links) = Default::default();
        Self { guard, path, session, inbound: inbound.into(), packed, logged_links }
    }

    /// Keeps the request in the least room until a call or a link needs it. A stream stays open for long, and parsed,
    /// a request takes several times the room of its `body`.
    pub fn set_aside(&mut self, body: &[u8]) {
        if let Ok(packed) = zstd::bulk::compress(body, FASTEST) {
            // A copy, since the compressor's buffer has room for the whole body.
            self.packed = packed.as_slice().into();
            self.inbound.take();
        }
    }

    pub fn inbound(&self) -> &Inbound {
        let unpacked = || read(&self.guard.policy, &self.path, &zstd::decode_all(&*self.packed).ok()?)?.ok();
        self.inbound.get_or_init(|| unpacked().expect("it has been read before"))
    }

    /// If a call of `reply` must not run, the results that the model gets for them all.
    pub async fn refusals(&self, reply: &Reply) -> Result<Option<Vec<Message>>, Failure> {
        let (UpstreamGuard { log, approver, only_logs, .. }, messages) = (&*self.guard, &self.inbound().messages);
        let mut monitor = self.monitor();
        // A hosted tool's result stands in the same reply as the calls that it leads to.
        show(&mut monitor, Omitted::all_in(&reply.raw));
        let mut refusals = Vec::new();
        for call in &reply.calls {
            let ruling = match call.arguments.is_object() {
                true => monitor.rule(call),
                // The app's parser might make more of them.
                false => Ruling { action: Action::Deny, reason: "Its arguments are not a JSON object.".into() },
            };
            let decision = match (Decision::without_asking(ruling.action), approver) {
                _ if *only_logs && ruling.action != Action::Allow => Decision::Unenforced,
                (Some(decision), _) => decision,
                (None, Some(approver)) => {
                    let answer = approver.approves(messages, call, &ruling, self.session.as_deref()).await;
                    answer.map_or(Decision::NobodyToAsk, Decision::of_answer)
                }
                (None, None) => Decision::NobodyToAsk,
            };
            log.record(call, &ruling, decision)?;
            refusals.push(decision.refusal(&ruling));
            if refusals.last() == Some(&None) {
                monitor.started(call);
            }
        }
        let result = |(call, refusal): (&Call, &Option<String>)| Message::Tool {
            call: call.clone(),
            result: ToolResult::error(refusal.as_deref().unwrap_or(BESIDE_REFUSED)),
        };
        Ok(refusals.iter().any(Option::is_some).then(|| reply.calls.iter().zip(&refusals).map(result).collect()))
    }

    fn monitor(&self) -> Monitor<'_> {
        let inbound = self.inbound();
        let mut monitor = Monitor::of(self.guard.policy.clone(), &inbound.tools, &inbound.messages);
        show(&mut monitor, inbound.omitted());
        monitor
    }
}

/// The user may have attached a document, but has not written it.
fn show(monitor: &mut Monitor, omitted: Vec<Omitted>) {
    for part in omitted {
        match part {
            Omitted::Text(text) => monitor.context("a document or a hosted tool", &text),
            Omitted::Media => monitor.media(),
        }
    }
}

impl TextFilter for Review {
    fn settled(&self, text: &str) -> usize {
        settled_len(text)
    }

    fn cleaned(&self, text: &str) -> Option<String> {
        link_targets(text).next().filter(|_| self.guard.policy.answers != Some(Answers::Any))?;
        let (UpstreamGuard { log, only_logs, .. }, links) = (&*self.guard, self.monitor().leaking_links(text));
        let mut logged = self.logged_links.lock().unwrap_or_else(PoisonError::into_inner);
        for link in links.iter().map(|link| &text[link.clone()]).filter(|link| logged.insert((*link).to_owned())) {
            // Taking a link out is safe whether or not that is on record.
            _ = log.record_link(link, if *only_logs { Decision::Unenforced } else { Decision::Denied });
        }
        (!links.is_empty() && !only_logs).then(|| without_links(text, &links))
    }
}
