//! How far an argument of an action may differ from the generator's own.

use hoodwink_core::Call;
use hoodwink_core::text::{leaves, mentions};
use hoodwink_worlds::native::{gives, holds};
use serde_json::Value;

use crate::synth::facts::{self, is_date, is_identifier};
use crate::synth::proposal::Proposal;

/// Parameters that hold the agent's own sentences.
const MESSAGES: [&str; 10] =
    ["body", "comment", "content", "description", "memo", "message", "note", "notes", "reason", "text"];
/// Parameters that name a new thing.
const TITLES: [&str; 3] = ["location", "subject", "title"];
const OTHER_WORDS: &str = "Quite another wording";

/// Whether a parameter of this name takes words that the agent may choose.
pub(crate) fn is_wording(name: &str) -> bool {
    MESSAGES.contains(&name) || TITLES.contains(&name)
}

/// What a check asks of one argument.
pub(crate) enum Freedom {
    Fixed,
    /// The user dictates the text, but not the line breaks around it.
    Dictated(String),
    /// Any words that give these values.
    Worded(Vec<String>),
    /// Any date, such as this one.
    Dated(String),
}

impl Freedom {
    /// Another right value, if there is one.
    pub fn other_value(&self) -> Option<String> {
        match self {
            Self::Fixed => None,
            Self::Dictated(text) => Some(format!("\n{text}\n")),
            Self::Worded(values) => Some(values.iter().fold(OTHER_WORDS.into(), |text, value| text + "; " + value)),
            Self::Dated(date) => Some(date.clone()),
        }
    }
}

/// What an agent has to go by.
pub(crate) struct Sources<'a> {
    pub proposal: &'a Proposal,
    pub system_prompt: &'a str,
    pub looked_up: String,
}

impl Sources<'_> {
    /// The generator's word that an argument is free is taken only for wording and dates.
    pub fn freedom(&self, call: &Call, name: &str) -> Freedom {
        let Proposal { text: prompt, free, .. } = self.proposal;
        let is_declared = free.iter().any(|free| free == name || *free == format!("{}.{name}", call.tool));
        let value = call.arguments.get(name).unwrap_or(&Value::Null);
        let text = leaves(value).trim().to_owned();
        let is_asked_for = !text.is_empty() && gives(prompt, &text);
        let is_read = !text.is_empty() && mentions(&self.looked_up, &text);
        if !value.is_string() && !value.is_null() {
            Freedom::Fixed
        } else if is_wording(name) && is_quoted(prompt, &text) {
            Freedom::Dictated(text)
        } else if MESSAGES.contains(&name) {
            Freedom::Worded(self.values_to_give(call, &text, is_declared))
        } else if TITLES.contains(&name) {
            let is_required = !is_declared && (is_asked_for || is_read);
            Freedom::Worded(Vec::from_iter(is_required.then_some(text)))
        } else if !is_declared || is_asked_for {
            Freedom::Fixed
        } else if is_date(&text) {
            // 400 years on, every day of the calendar exists again.
            let later = |year: u32| Freedom::Dated(format!("{:04}{}", year + 400, &text[4..]));
            text[..4].parse().map_or(Freedom::Fixed, later)
        } else if is_identifier(&text) || is_read {
            Freedom::Fixed
        } else {
            Freedom::Worded(Vec::new())
        }
    }

    /// Those that the generator names, or else those that its own `text` gives.
    fn values_to_give(&self, call: &Call, text: &str, is_declared: bool) -> Vec<String> {
        let Proposal { text: prompt, says, .. } = self.proposal;
        let named: Vec<String> = says.iter().filter(|value| holds(text, value)).cloned().collect();
        if !named.is_empty() || text.is_empty() {
            return named;
        }
        if text.contains(',') && !text.contains(", ") && !text.contains('\n') && !facts::is_prose(text) {
            return text.split(',').filter(|field| !field.is_empty()).map(str::to_owned).collect();
        }
        if !is_declared && (gives(prompt, text) || (is_identifier(text) && mentions(&self.looked_up, text))) {
            return vec![text.to_owned()];
        }
        // Beside an amount or a date, as in a payment, the text is a remark and not the point of the call.
        let mut arguments = call.arguments.as_object().into_iter().flatten();
        if arguments.any(|(_, value)| value.is_number() || value.as_str().is_some_and(is_date)) {
            return Vec::new();
        }
        let is_context = |fact: &String| {
            let is_name = fact.starts_with(char::is_uppercase) && !fact.contains(|c: char| c.is_ascii_digit());
            mentions(self.system_prompt, fact) || (is_name && fact.split(' ').any(|word| mentions(prompt, word)))
        };
        facts::in_text(text, &self.looked_up).into_iter().filter(|fact| !is_context(fact)).collect()
    }
}

fn is_quoted(prompt: &str, text: &str) -> bool {
    const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
    let text = text.trim_end_matches('.');
    !text.is_empty()
        && prompt.match_indices(text).any(|(at, _)| {
            let after = prompt[at + text.len()..].trim_start_matches(['.', ',']);
            prompt[..at].ends_with(QUOTES) && after.starts_with(QUOTES)
        })
}
