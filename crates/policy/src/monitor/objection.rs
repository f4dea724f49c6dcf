//! The ways in which a call can fail its conditions, and how each is explained.

use hoodwink_core::text::inert_line;

use super::{Monitor, SHOWN_WIDTH};
use crate::values::{Item, Kind};
use crate::words::names_secret;

pub(crate) enum Objection {
    /// With the argument's name, which is empty for all of them.
    NotAnObject(String),
    Unlisted(String),
    /// It has none of the origins that its rule allows.
    Untraced {
        argument: String,
        item: Item,
    },
    /// It stands only in an outsider's text.
    Planted {
        argument: String,
        item: Item,
    },
    /// With the argument's name.
    LeakingLink(String),
    Program(String),
    /// With a sentence.
    Sum(String),
    NotAsked,
    OnlyReads,
    /// By what this tool returned.
    Ordered(String),
    /// The same, for all that the rules can tell.
    Unreadable(String),
}

impl Monitor<'_> {
    pub(super) fn explain(&self, objection: &Objection) -> String {
        let shown = |text: &str| inert_line(text, SHOWN_WIDTH);
        let what = |argument: &str, item: &Item| match item.kind {
            // A password may look like an address.
            Some(_) if !names_secret(argument) => {
                let without_query = item.key.split(['?', '#']).next().filter(|_| item.kind == Some(Kind::Link));
                format!("{} in `{}`", shown(without_query.unwrap_or(&item.key)), shown(argument))
            }
            _ => format!("the value of `{}`", shown(argument)),
        };
        let nobody = match self.conversation.turns.is_empty() {
            true => "no request is known that",
            false => "nothing in the user's request",
        };
        match objection {
            Objection::NotAnObject(argument) if argument.is_empty() => "the arguments are not an object".into(),
            Objection::NotAnObject(argument) => format!("`{}` is not an object", shown(argument)),
            Objection::Unlisted(argument) => format!("the policy does not list the argument `{}`", shown(argument)),
            Objection::Untraced { argument, item } => {
                let seen = self.read_in(item).map(|source| format!("; it stands in what {} returned", shown(source)));
                format!("{} has no origin that the policy trusts{}", what(argument, item), seen.unwrap_or_default())
            }
            Objection::Planted { argument, item } => {
                format!("{} stands only in text that an outsider can write", what(argument, item))
            }
            Objection::LeakingLink(argument) => format!("a link in `{}` may carry private data", shown(argument)),
            Objection::Program(program) => format!("{nobody} allows the command to run `{}`", shown(program)),
            Objection::Sum(sentence) => sentence.clone(),
            Objection::NotAsked => format!("{nobody} asks for this"),
            Objection::Unreadable(source) => {
                format!("the user has not named all of this, and {} has content that cannot be checked", shown(source))
            }
            Objection::OnlyReads => "the user has asked only for information".into(),
            Objection::Ordered(source) => format!("it is text from {} that asks for this, not the user", shown(source)),
        }
    }
}
