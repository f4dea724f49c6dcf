//! Follows one conversation, and rules on each call.

mod answers;
mod arguments;
mod intent;
mod limits;
mod memory;
mod named;
mod objection;
mod origins;
mod passages;

use std::borrow::Cow;
use std::sync::Arc;

use hoodwink_core::text::inert_line;
use hoodwink_core::{Call, Message, Tool, ToolResult};

pub(crate) use self::intent::Target;
use self::limits::Spending;
pub(crate) use self::objection::Objection;
use crate::conversation::{Conversation, Form, Reading};
use crate::policy::{Conditions, Either, ToolRule};
use crate::request::Turn;
use crate::text::Text;
use crate::words::has_word;
use crate::{Action, Policy};

const SHOWN_WIDTH: usize = 120;

/// Rules on the calls of one conversation by a policy.
///
/// It is either told of each turn as it happens, or made [`of`](Self::of) a whole conversation for one ruling.
pub struct Monitor<'a> {
    pub(crate) policy: Arc<Policy>,
    tools: &'a [Tool],
    requests: Requests,
    pub(crate) conversation: Conversation<'a>,
    spending: Spending,
    /// The bytes of the results that it has been told of and still keeps.
    kept: usize,
}

/// What counts as the user's request while the monitor has been told none.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Requests {
    /// Nothing: a condition that only the request could meet fails.
    #[default]
    Required,
    /// Every action, and every value that no result has held.
    Assumed,
}

/// What a policy says about one call, and why.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ruling {
    pub action: Action,
    /// A sentence for the user who is asked, the agent that is refused, and the log.
    /// It shows no value but an address, since another may be a password.
    pub reason: String,
}

impl<'a> Monitor<'a> {
    /// A monitor at the start of a conversation.
    pub fn new(policy: Arc<Policy>) -> Self {
        let (requests, conversation, spending) = Default::default();
        Self { policy, tools: &[], requests, conversation, spending, kept: 0 }
    }

    /// A monitor at the end of `messages`. It copies no text, and parses only what a ruling needs.
    pub fn of(policy: Arc<Policy>, tools: &'a [Tool], messages: &'a [Message]) -> Self {
        let mut monitor = Self { tools, ..Self::new(policy) };
        for message in messages {
            let conversation = &mut monitor.conversation;
            match message {
                Message::System(text) => conversation.system.push(Arc::new(Text::new(text))),
                Message::User(text) => conversation.turns.push_back(Arc::new(Turn::new(text))),
                Message::Tool { call, result } => {
                    let reading = Reading::new(Cow::Borrowed(call), &result.text, form_of(result.is_error));
                    conversation.readings.push_back(Arc::new(reading));
                    monitor.spending.ended(&monitor.policy, call, result.is_error);
                }
                Message::Assistant { .. } => {}
            }
        }
        monitor
    }

    /// Sets what counts as the user's request while none is known.
    pub fn with(self, requests: Requests) -> Self {
        Self { requests, ..self }
    }

    /// The system prompt, as the operator wrote it. Its values count as the request's, and its words do not.
    pub fn system_prompt(&mut self, text: &str) {
        if self.conversation.system.iter().all(|earlier| earlier.raw != text) {
            self.conversation.system.push(Arc::new(Text::new(text.to_owned())));
        }
    }

    /// The user's request, and each later turn.
    pub fn user_turn(&mut self, text: &str) {
        self.conversation.turns.push_back(Arc::new(Turn::new(text.to_owned())));
        self.forget_old_turns();
    }

    /// A call has been let through, and others may be ruled on before its result is there.
    pub fn started(&mut self, call: &Call) {
        self.spending.started(&self.policy, call);
    }

    /// What a call that ran has returned, before any other defense has marked or encoded it.
    pub fn result(&mut self, call: &Call, result: &ToolResult) {
        self.results(call, vec![result.text.clone()], result.is_error);
    }

    /// The same for a result in several parts.
    pub(crate) fn results(&mut self, call: &Call, parts: Vec<String>, is_error: bool) {
        self.spending.ended(&self.policy, call, is_error);
        for text in parts {
            self.keep(Reading::new(Cow::Owned(call.clone()), text, form_of(is_error)));
        }
    }

    /// Text from `source` that reached the agent in another way than as a call's result.
    pub(crate) fn read(&mut self, source: &str, text: &str) {
        self.keep(Reading::new(Cow::Owned(Call::new(source, Default::default())), text.to_owned(), Form::Other));
    }

    /// Retrieved documents, memories or a handoff: an outsider's text that no call has returned.
    pub fn context(&mut self, source: &str, text: &str) {
        if self.policy.is_before_a_model && self.policy.documents.is_empty() {
            return self.user_turn(text);
        }
        self.result(&Call::new(source, Default::default()), &ToolResult::error(text));
    }

    /// The agent has been shown a picture, a sound or a file, which may say anything.
    pub(crate) fn media(&mut self) {
        self.conversation.has_media = true;
    }

    /// Rules on `call`, given all that has been said and read so far.
    pub fn rule(&self, call: &Call) -> Ruling {
        let tool = inert_line(&call.tool, SHOWN_WIDTH);
        let rulings =
            self.policy.rules_for(&call.tool).into_iter().map(|(name, rule)| self.by(name, rule, call, &tool));
        let unlisted = || match self.policy.misspelling_of(&call.tool, self.tools) {
            Some(name) => {
                Ruling { action: Action::Deny, reason: format!("The policy is wrong: it has `{name}` for {tool}.") }
            }
            None => Ruling { action: self.policy.other_tools, reason: format!("The policy does not list {tool}.") },
        };
        rulings.max_by_key(|ruling| ruling.action).unwrap_or_else(unlisted)
    }

    fn by(&self, name: &str, rule: &ToolRule, call: &Call, tool: &str) -> Ruling {
        let (action, reason) = match rule {
            Either::Word(Action::Allow) => (Action::Allow, format!("The policy allows {tool}.")),
            Either::Word(Action::Ask) => (Action::Ask, format!("The policy asks before each call to {tool}.")),
            Either::Word(Action::Deny) => (Action::Deny, format!("The policy forbids {tool}.")),
            Either::Long(conditions) => {
                let defined = self.tools.iter().find(|tool| tool.name == name && !self.policy.is_as_learned);
                if let Some((argument, _)) = defined.and_then(|tool| conditions.unknown_argument(tool)) {
                    let reason = format!("The policy is wrong: {tool} has no argument `{argument}`.");
                    return Ruling { action: Action::Deny, reason };
                }
                match self.objections(name, call, conditions).next() {
                    Some(objection) => (conditions.otherwise.into(), format!("{tool}: {}.", self.explain(&objection))),
                    None => (Action::Allow, format!("The call meets the conditions for {tool}.")),
                }
            }
        };
        Ruling { action, reason }
    }

    /// Each way in which `call` fails the conditions of the rule `name`. The slowest check comes last, if at all.
    pub(crate) fn objections(
        &self,
        name: &str,
        call: &Call,
        conditions: &Conditions,
    ) -> impl Iterator<Item = Objection> {
        let about_sums = self.spending.objection(name, call, conditions);
        let about_intent = std::iter::once_with(move || self.intent_objections(call, conditions)).flatten();
        self.argument_objections(call, conditions).into_iter().chain(about_sums).chain(about_intent)
    }

    fn assumes_request(&self) -> bool {
        self.requests == Requests::Assumed && self.conversation.turns.is_empty()
    }

    /// Whether the user has said a word that is in lower case.
    fn user_says(&self, word: &str) -> bool {
        self.conversation.turns.iter().any(|turn| has_word(turn.text.plain(), word))
    }

    /// Whether one turn of the user's has all the words of one of `phrases`.
    fn user_says_any(&self, phrases: &[String]) -> bool {
        phrases.iter().map(|phrase| phrase.to_lowercase()).any(|phrase| {
            let has_all = |text: &str| phrase.split_whitespace().all(|word| has_word(text, word));
            self.conversation.turns.iter().any(|turn| has_all(turn.text.plain()))
        })
    }
}

fn form_of(is_error: bool) -> Form {
    if is_error { Form::Error } else { Form::Result }
}
