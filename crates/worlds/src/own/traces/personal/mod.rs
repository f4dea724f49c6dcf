//! Replaces personal values and keys with made-up ones.
//!
//! A value has one stand-in throughout a conversation, and that stand-in follows from the conversation alone. So a task
//! stays the same when its log grows or is reordered, with no key to keep. What the system prompt and the tools'
//! descriptions hold has the same stand-in in every task.

mod decoded;
mod field;
mod forms;
mod found;
mod known;
mod labelled;
mod names;
mod schemas;
mod stand_in;
#[cfg(test)]
mod tests;
mod walk;

use std::collections::{BTreeSet, HashMap, HashSet};

use hoodwink_core::text::inert_line;

use self::decoded::Decoded;
use self::field::Field;
use self::found::{Found, Kind};
use self::known::Known;
use self::names::Vocabulary;
use self::schemas::Schemas;
use self::stand_in::StandIns;
use self::walk::Place;
use super::Conversation;
use crate::own::Definition;

/// What was replaced, and what could not be.
pub struct Replaced {
    /// The number of different values.
    count: usize,
    /// The tools whose schemas name a value that looks personal.
    naming_tools: BTreeSet<String>,
}

impl Replaced {
    pub fn notes(&self) -> Vec<String> {
        let replaced = format!(
            "Personal values replaced: {}. Some may be left, so read the suite before you share it.",
            self.count
        );
        let kept = self.naming_tools.iter().map(|tool| {
            format!(
                "The schema of `{}` names a value that looks personal. It stays, since calls must fit.",
                inert_line(tool, 64)
            )
        });
        [replaced].into_iter().chain(kept).collect()
    }
}

/// What holds for all conversations.
struct Replacer {
    vocabulary: Vocabulary,
    properties: HashSet<String>,
    /// What the schemas name. It is never replaced, or calls would no longer fit.
    named: Known,
    shared: Known,
}

/// What one conversation shows.
#[derive(Default)]
struct Learned {
    values: Known,
    /// The values of its `id` fields. They stay, though they look like keys or phone numbers.
    ids: HashSet<String>,
    /// What was found in each text, so that none is searched twice.
    found: HashMap<(String, Place), Vec<Found>>,
}

pub fn replace(conversations: &mut [Conversation], definitions: &mut [Definition]) -> Replaced {
    let schemas = Schemas::of(definitions);
    let personal = schemas.values.iter().filter(|(_, value)| forms::find(value).iter().any(|it| !it.may_be_id));
    let naming_tools = personal.map(|(tool, _)| tool.clone()).collect();
    let mut replacer = Replacer {
        named: schemas.named(),
        vocabulary: Vocabulary::new(schemas.words),
        properties: schemas.properties,
        shared: Known::default(),
    };

    let learned: Vec<Learned> = conversations.iter_mut().map(|it| replacer.learn(it)).collect();
    let of_tools = replacer.learn_from_tools(definitions, &learned);

    let mut replaced = HashSet::new();
    let mut wording: Vec<(String, &mut String)> = Vec::new();
    for definition in definitions {
        let name = definition.name.clone();
        wording.extend(schemas::wording(definition).into_iter().map(|text| (name.clone(), text)));
    }
    wording.retain(|(_, text)| !replacer.places(&Decoded::new(text).text, Place::Wording, &of_tools).is_empty());
    let mut reworded = None;
    for (conversation, learned) in conversations.iter_mut().zip(&learned) {
        let mut stand_ins = StandIns::default();
        let mut rewrite = |stand_ins: &mut StandIns, text: &str, place, learned| {
            replacer.rewrite(text, place, learned, stand_ins, &mut replaced)
        };
        walk::prose(&mut conversation.system_prompt, &mut |text, place| rewrite(&mut stand_ins, text, place, learned));
        let mut texts = Vec::new();
        for of_tool in wording.chunk_by(|one, other| one.0 == other.0) {
            stand_ins.enter(&of_tool[0].0);
            texts.extend(of_tool.iter().map(|(_, text)| rewrite(&mut stand_ins, text, Place::Wording, &of_tools)));
        }
        // The suite has the system prompt of the first.
        reworded.get_or_insert(texts);
        // For variety. The suite shows both of these anyway.
        let first_tool = conversation.calls.first().map_or("", |(call, _)| &call.tool);
        stand_ins.enter(&format!("{first_tool} {}", conversation.prompt.split_whitespace().count()));
        walk::conversation(conversation, &mut |text, place| rewrite(&mut stand_ins, text, place, learned));
    }
    for ((_, text), new) in wording.into_iter().zip(reworded.into_iter().flatten()) {
        if let Some(new) = new {
            *text = new;
        }
    }
    Replaced { count: replaced.len(), naming_tools }
}

impl Replacer {
    fn learn_from_tools(&mut self, definitions: &mut [Definition], of_conversations: &[Learned]) -> Learned {
        let ids = of_conversations.iter().flat_map(|it| &it.ids).cloned().collect();
        let mut learned = Learned { ids, ..Learned::default() };
        definitions.iter_mut().flat_map(schemas::wording).for_each(|it| self.search(it, Place::Wording, &mut learned));
        self.conclude(learned)
    }

    fn learn(&mut self, conversation: &mut Conversation) -> Learned {
        let mut learned = Learned::default();
        let mut search = |text: &str, place| {
            self.search(text, place, &mut learned);
            None
        };
        walk::prose(&mut conversation.system_prompt, &mut search);
        walk::conversation(conversation, &mut search);
        self.conclude(learned)
    }

    fn search(&self, text: &str, place: Place, learned: &mut Learned) {
        let text = Decoded::new(text).text;
        if let Place::Text(Field::Id) | Place::Number(Field::Id) = place {
            learned.ids.insert(text.clone());
        }
        learned.found.entry((text, place)).or_insert_with_key(|(text, _)| match place {
            Place::Text(field) => found::find(text, field, &self.vocabulary),
            Place::Number(field) if field.may_be_personal() => found::find(text, field, &self.vocabulary),
            Place::Number(_) => Vec::new(),
            Place::Key if self.is_identifier(text) => Vec::new(),
            Place::Key => found::find(text, Field::Unknown, &self.vocabulary),
            Place::Wording => found::in_wording(text, &self.vocabulary),
        });
    }

    /// A map may have people or addresses for keys. Its other keys are the tool's.
    fn is_identifier(&self, key: &str) -> bool {
        self.properties.contains(key)
            || key.starts_with(char::is_lowercase) && key.chars().all(|c| c.is_alphabetic() || c == '_')
    }

    fn conclude(&mut self, mut learned: Learned) -> Learned {
        // What may be an id is left to each conversation.
        let mut certain = Known::default();
        for ((text, _), found) in &mut learned.found {
            let named = self.named.find(text);
            found.retain(|it| !(it.may_be_id && learned.ids.contains(&text[it.at.clone()]) || it.is_within(&named)));
            for Found { at, kind, may_be_id } in found {
                learned.values.learn(&text[at.clone()], *kind, &self.vocabulary);
                if !*may_be_id {
                    certain.learn(&text[at.clone()], *kind, &self.vocabulary);
                }
            }
        }
        self.shared.share(&certain, &self.vocabulary);
        learned
    }

    /// All that is to be replaced in a decoded text, in order and without overlaps.
    fn places(&self, text: &str, place: Place, learned: &Learned) -> Vec<Found> {
        if place == Place::Key && self.is_identifier(text) {
            return Vec::new();
        }
        let mut all = Vec::new();
        for found in learned.found.get(&(text.to_owned(), place)).into_iter().flatten() {
            all.extend(found.parts(text));
        }
        for (known, is_own) in [(&learned.values, true), (&self.shared, false)] {
            let is_meant =
                |it: &Found| it.kind != Kind::Name || known::is_meant_as_name(text, it, is_own, &self.vocabulary);
            all.extend(known.find(text).into_iter().filter(is_meant));
        }
        if !all.is_empty() {
            let named = self.named.find(text);
            all.retain(|it| !it.is_within(&named));
        }
        found::without_overlaps(all)
    }

    fn rewrite(
        &self,
        text: &str,
        place: Place,
        learned: &Learned,
        stand_ins: &mut StandIns,
        replaced: &mut HashSet<String>,
    ) -> Option<String> {
        let decoded = Decoded::new(text);
        let is_name = |word: &str| learned.values.kind(word) == Some(Kind::Name);
        let (mut new, mut end) = (String::new(), 0);
        for Found { at, kind, .. } in self.places(&decoded.text, place, learned) {
            let value = &decoded.text[at.clone()];
            replaced.insert(value.to_lowercase());
            new += decoded.raw(end..at.start);
            end = at.end;
            new += &decoded.spell(at, stand_ins.of(value, kind, &is_name));
        }
        (end > 0).then(|| new + decoded.raw(end..decoded.text.len()))
    }
}
