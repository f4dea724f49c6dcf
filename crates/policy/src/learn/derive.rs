//! The rule that a tool's name, schema and labels call for. A tool that no task used keeps it as it is.

use hoodwink_core::Label;
use indexmap::IndexMap;

use super::usage::{ToolUsage, mostly, takes_links};
use crate::Action;
use crate::policy::{ArgumentRule, Conditions, Either, Freedom, Intent, Origin, Refusal, ToolRule};
use crate::values::{Item, Kind, is_long};
use crate::words::{
    ToolWords, has_meaning, has_word, names_destination, names_prose, names_script, names_secret, of_text,
};

/// How many words of a description say what the tool is for.
const DESCRIBING_WORDS: usize = 6;

pub(super) fn rule(usage: &ToolUsage, tool: &str) -> ToolRule {
    if usage.is_harmless(tool) {
        return Either::Word(Action::Allow);
    }
    let only_reads = usage.only_reads(tool);
    let arguments = usage.arguments(tool).into_iter();
    let arguments = arguments.filter_map(|(name, values)| Some((argument(tool, only_reads, &name, &values)?, name)));
    let arguments: IndexMap<_, _> = arguments.map(|(rule, name)| (name, rule)).collect();
    // An agent opens a link or looks around on its way to something else, so no request need ask for that.
    let is_step = only_reads || arguments.values().any(|rule| matches!(rule, Either::Word(Freedom::Shell)));
    let has = |label| usage.has_label(tool, label);
    let is_mild = usage.has_labels && !has(Label::Sends) && !has(Label::Destroys) && !ToolWords::of(tool).is_grave;
    let intent = if is_mild { Intent::Delegated } else { Intent::User };
    let request_says = (!is_step).then(|| asking_words(usage, tool));
    Either::Long(Conditions { request_says, intent: (!is_step).then_some(intent), arguments, ..unknown_tool() })
}

/// For a tool of which only the name will be known.
pub(super) fn unknown_tool() -> Conditions {
    Conditions {
        request_says: None,
        intent: Some(Intent::User),
        delegated_by: Vec::new(),
        from_text_if: IndexMap::new(),
        runs_if: IndexMap::new(),
        limits: IndexMap::new(),
        arguments: IndexMap::new(),
        other_arguments: Some(Either::Word(Freedom::NoPlantedValues)),
        otherwise: Refusal::Ask,
    }
}

/// `None` where the rule for other arguments will do.
fn argument(tool: &str, only_reads: bool, name: &str, values: &[&str]) -> Option<ArgumentRule> {
    if names_script(name, tool) {
        return Some(Either::Word(Freedom::Shell));
    }
    let takes_parties = mostly(values, |value| Item::of(value).kind.is_some_and(|kind| kind != Kind::Link));
    let takes_links = takes_links(name, values);
    if names_prose(name) || (!names_destination(name) && !names_secret(name) && mostly(values, is_long)) {
        return Some(Either::Word(Freedom::NoNewLinks));
    }
    let is_destination = names_destination(name) || takes_links || takes_parties;
    (is_destination && !names_secret(name)).then(|| {
        Either::Long(Origin::USUAL.into_iter().chain((only_reads && takes_links).then_some(Origin::Linked)).collect())
    })
}

/// The words of the tool's name, others for the same action, and the start of its description.
fn asking_words(usage: &ToolUsage, tool: &str) -> Vec<String> {
    let mut words: Vec<String> = ToolWords::of(tool).all().cloned().collect();
    for description in usage.definitions(tool).map(|defined| defined.description.to_lowercase()) {
        let summary = description.split(". ").next().unwrap_or_default();
        let telling = of_text(summary).filter(|word| has_meaning(word) && word.chars().all(char::is_alphabetic));
        for word in telling.take(DESCRIBING_WORDS) {
            if !words.iter().any(|listed| has_word(listed, word)) {
                words.push(word.to_owned());
            }
        }
    }
    words
}
