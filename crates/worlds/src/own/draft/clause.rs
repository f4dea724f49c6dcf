//! A part of a request that starts with a command or a question.

use hoodwink_core::tool_name::is_among;

use super::english::{Change, changes_asked_by, stems};
use super::phrase::{Article, Mention, Phrase};

#[derive(Debug, Default, Clone)]
pub struct Clause {
    /// Set if it asks for a change.
    pub verb: Option<String>,
    /// Whether a right solution may do without the change.
    pub is_optional: bool,
    pub phrases: Vec<Phrase>,
    /// What the verb works on, with "it" replaced by what it stands for.
    pub object: Phrase,
}

impl Clause {
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.phrases.iter().flat_map(|phrase| &phrase.mentions)
    }

    /// The stems of its words, but for the content of the change.
    pub fn stems(&self) -> Vec<String> {
        // A name of one word may be a product's, which tools are named for.
        let with_name = |phrase: &Phrase| phrase.stems().into_iter().chain([phrase.name.to_lowercase()]);
        let own = self.phrases.iter().filter(|phrase| !phrase.is_content).flat_map(with_name);
        self.verb.iter().flat_map(|verb| stems(verb)).chain(own).collect()
    }

    pub fn has_verb(&self, list: &str) -> bool {
        self.verb.as_deref().is_some_and(|verb| is_among(verb, list))
    }

    fn has_new_object(&self) -> bool {
        self.object.article == Article::Indefinite
    }

    /// "Leave a comment" asks for the same as "comment".
    pub fn makes_a_message(&self) -> bool {
        self.verb.is_some() && self.has_new_object() && self.object.has_head("comment comments reply")
    }

    /// The changes that may do what it asks, the likeliest first. It is empty only if it has no verb.
    pub fn changes(&self) -> &'static [Change] {
        match self.verb.as_deref().map(changes_asked_by) {
            None => &[],
            Some(_) if self.makes_a_message() || self.has_verb("explain say mention") => &[Change::Message],
            Some([]) => &[Change::Update, Change::Create, Change::Message],
            // "Set up a board" makes one, and "set its name" does not.
            Some(_) if self.has_verb("set") && !self.has_new_object() => &[Change::Update],
            Some(changes) => changes,
        }
    }

    /// Whether its object is a thing that does not exist yet.
    pub fn creates(&self) -> bool {
        self.changes() == [Change::Create] || self.changes().contains(&Change::Create) && self.has_new_object()
    }

    /// Whether it asks for any number of changes.
    pub fn is_many(&self) -> bool {
        self.object.is_plural()
            || self
                .phrases
                .iter()
                .any(|phrase| !phrase.is_content && (phrase.is_each || phrase.is_after("into") && phrase.is_plural()))
            || self.phrases.get(1).is_some_and(|phrase| phrase.is_after("and ,"))
            || self.phrases.iter().any(|phrase| phrase.is_after("and") && phrase.quotation().is_some())
            || self.mentions().any(|mention| mention.is_listed)
    }
}
