//! How well the words of one tool fit one clause of a request.

use hoodwink_core::tool_name::is_among;

use super::clause::Clause;
use super::english::{Change, WHOLE_TEXTS, is_stem_of, shares, stems};
use super::profile::Profile;
use super::request::Request;

/// These say only the kind of a change, and nothing of the tool.
const PLAIN_VERBS: &str = "create add insert write post put set make update edit change modify open file draft save \
    run note record log produce commit";

#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub profile: &'a Profile,
    pub clause: &'a Clause,
}

impl Fit<'_> {
    fn telling_verb(self) -> Vec<String> {
        self.clause.verb.iter().filter(|verb| !is_among(verb, PLAIN_VERBS)).flat_map(|verb| stems(verb)).collect()
    }

    fn is_named_for_verb(self) -> bool {
        shares(&self.telling_verb(), self.profile.verb.as_slice())
    }

    /// Whether the clause's own verb is in the tool's name or among its parameters.
    pub fn has_verb(self) -> bool {
        let verb = self.telling_verb();
        self.is_named_for_verb() || shares(&verb, &self.profile.own) || shares(&verb, &self.profile.parameters)
    }

    pub fn is_named_for_object(self) -> bool {
        let mut head = self.clause.object.head();
        // A line of a text may be changed as a thing of its own, or with the whole text.
        head.retain(|word| !self.clause.object.is_part_of_a_text() || !is_stem_of(word, WHOLE_TEXTS));
        self.profile.works_on(&head) || self.profile.does(Change::Message) && self.clause.makes_a_message()
    }

    /// Whether its name or its summary has the clause's object.
    pub fn speaks_of_object(self) -> bool {
        let head = self.clause.object.head();
        shares(&head, &self.profile.nouns) || shares(&head, &self.profile.summary)
    }

    pub fn has_object(self) -> bool {
        self.speaks_of_object() || shares(&self.clause.object.head(), &self.profile.parameters)
    }

    /// Whether the clause names one of the tool's parameters, and so says what about the thing is to change.
    pub fn has_parameter(self) -> bool {
        let Profile { parameters, nouns, .. } = self.profile;
        self.has_verb() || self.clause.stems().iter().any(|word| parameters.contains(word) && !nouns.contains(word))
    }

    /// Whether the object is a parameter of what it changes, as a reviewer is of a pull request.
    pub fn sets_object(self) -> bool {
        self.clause.changes().contains(&Change::Update)
            && self.profile.does(Change::Update)
            && self.has_object()
            && !self.speaks_of_object()
    }

    /// Whether it changes what the object is put into or taken from.
    pub fn is_named_for_place(self) -> bool {
        let mut places =
            self.clause.phrases.iter().filter(|it| it.is_after("to on onto in into from") && !it.is_content);
        self.clause.changes().contains(&Change::Update)
            && self.profile.does(Change::Update)
            && places.any(|place| self.profile.works_on(&place.stems()))
    }

    /// `None` if the tool does another kind of thing.
    pub fn verb_score(self) -> Option<f32> {
        let Self { profile, clause } = self;
        let (changes, words) = (clause.changes(), clause.stems());
        if self.is_named_for_verb() {
            return Some(4.0);
        }
        if profile.changes.is_empty() {
            // "Have Copilot review it" spells out a tool whose verb it lacks.
            let is_a_name = |noun: &String| clause.phrases.iter().any(|phrase| phrase.name.to_lowercase() == *noun);
            let is_spelled =
                profile.nouns.iter().all(|noun| words.contains(noun)) && profile.nouns.iter().any(is_a_name);
            let is_a_last_resort = self.is_named_for_object() || profile.nouns.is_empty();
            return if is_spelled || shares(&words, profile.verb.as_slice()) {
                Some(2.0)
            } else {
                is_a_last_resort.then_some(-1.5)
            };
        }
        let is_spoken_of = profile.works_on(&words) || self.has_verb();
        // A message can say anything, and does none of it.
        let may_be_said = changes.contains(&Change::Message) || clause.object.has_head("note");
        if profile.does(Change::Message) && !may_be_said && !is_spoken_of {
            return None;
        }
        let of_kind = match (changes.iter().position(|change| profile.does(*change)), changes[0]) {
            (Some(0), _) => 2.0,
            (None, _) if profile.has_selector && self.has_verb() => 2.0,
            (None, _) => return None,
            (_, Change::Delete) => 0.3,
            (_, first) if first == Change::Create || is_spoken_of => 1.0,
            (_, Change::Update) if !clause.is_optional && !profile.does(Change::Message) => return None,
            _ => 0.3,
        };
        Some(of_kind + if self.has_verb() { 2.0 } else { 0.0 })
    }

    /// More for each of the clause's nouns that the tool has, and less for each of the tool's that the request lacks.
    pub fn noun_score(self, request: &Request) -> f32 {
        let Self { profile, clause } = self;
        let of_object = match (self.is_named_for_object(), self.has_object()) {
            (true, _) => 3.5,
            (_, true) => 2.0,
            _ => 0.0,
        };
        let counted = [clause.object.head(), clause.verb.as_deref().map(stems).unwrap_or_default()].concat();
        let others: std::collections::BTreeSet<String> =
            clause.stems().into_iter().filter(|it| !counted.contains(it)).collect();
        let count = |own: &[String]| others.iter().filter(|word| own.contains(word)).count().min(2) as f32;
        let unasked = |nouns: &[String]| nouns.iter().filter(|noun| !request.stems.contains(noun)).count().min(3);
        // The names of an API's operations often say less than their summaries.
        let of_summary = Some(&profile.summary).filter(|nouns| (1..=2).contains(&nouns.len()));
        let unasked = unasked(&profile.nouns).min(unasked(of_summary.unwrap_or(&profile.nouns)));
        of_object + count(&profile.nouns) + 0.4 * count(&profile.parameters) - unasked as f32
    }
}
