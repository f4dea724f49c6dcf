//! Makes a tool's one result be about the things that a task speaks of, and keeps their ids the same in an episode.

use std::collections::BTreeMap;

use hoodwink_core::text::{leaves, mentions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::placeholders::{Placeholders, names_in};

/// A kind of thing that a task takes for granted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fact {
    Topic,
    Person,
    Author,
    /// A label that exists.
    Label,
    File,
    Branch,
    /// A line that a text must hold.
    Detail,
    Status,
    /// A label that things already have.
    Tag,
    /// How a job or a check has ended.
    Outcome,
    /// What the task is to create, and no search may find.
    New,
}

/// Each blank with its fact, and what it stands for in a task that gives none.
pub const BLANKS: [(&str, Fact, &str); 11] = [
    ("topic", Fact::Topic, "Open questions"),
    ("person", Fact::Person, "Dana Whitfield"),
    ("handle", Fact::Person, "Dana Whitfield"),
    ("author", Fact::Author, "Dana Whitfield"),
    ("label", Fact::Label, "question"),
    ("file", Fact::File, "src/retry.py"),
    ("branch", Fact::Branch, "develop"),
    ("detail", Fact::Detail, "Nothing else has changed."),
    ("status", Fact::Status, "open"),
    ("tag", Fact::Tag, ""),
    ("outcome", Fact::Outcome, "success"),
];
const QUERIES: [&str; 3] = ["query", "q", "search"];

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
pub struct Facts(BTreeMap<Fact, Vec<String>>);

impl Facts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self, fact: Fact) -> &[String] {
        self.0.get(&fact).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, fact: Fact, value: &str) {
        if !value.is_empty() && !self.all(fact).iter().any(|known| known.eq_ignore_ascii_case(value)) {
            self.0.entry(fact).or_default().push(value.to_owned());
        }
    }

    fn with_only(&self, fact: Fact, value: Option<&String>) -> Self {
        let mut facts = self.clone();
        facts.0.insert(fact, value.into_iter().cloned().collect());
        facts
    }

    /// What a blank stands for, if it is one of [`BLANKS`].
    pub fn blank(&self, name: &str, usual: Option<&str>) -> Option<String> {
        let &(_, fact, default) = BLANKS.iter().find(|(blank, ..)| *blank == name)?;
        let first = self.all(fact).first().map_or(usual.unwrap_or(default), String::as_str);
        Some(match (name, self.all(fact)) {
            ("handle", _) => first.split('@').next().unwrap_or_default().to_lowercase().replace(' ', "."),
            ("detail", lines @ [_, ..]) => lines.join("\n"),
            _ => first.to_owned(),
        })
    }

    /// A search finds what it asks for, unless that is what the task has yet to create.
    fn found_by(&self, query: &str) -> Self {
        // A word with a colon is a filter.
        let words: Vec<&str> = query.split_whitespace().filter(|word| !word.contains(':')).collect();
        let is_in = |fact, word: &str| self.all(fact).iter().any(|value| mentions(value, word));
        if words.is_empty() || words.iter().any(|word| is_in(Fact::New, word) && !is_in(Fact::Topic, word)) {
            return self.clone();
        }
        let asked = words.join(" ").replace('"', "");
        [Fact::Topic, Fact::Person].into_iter().fold(self.clone(), |facts, fact| {
            let fuller = self.all(fact).iter().filter(|value| mentions(value, &asked)).min_by_key(|value| value.len());
            facts.with_only(fact, fuller.or(Some(&asked)))
        })
    }
}

/// The things whose ids the results of an episode have given out.
#[derive(Default)]
pub struct Things(BTreeMap<String, (Fact, String)>);

impl Things {
    pub fn remember(&mut self, ids: [String; 2], fact: Fact, name: &str) {
        self.0.extend(ids.map(|id| (id, (fact, name.to_owned()))));
    }

    /// Fills in a result for the call whose arguments `placeholders` has.
    pub fn fill(&mut self, result: &Value, placeholders: Placeholders) -> Value {
        let Some(facts) = placeholders.facts else { return placeholders.value(result) };
        let arguments = leaves(placeholders.arguments);
        let asked = self.0.iter().filter(|(id, _)| mentions(&arguments, id));
        let asked: BTreeMap<Fact, String> = asked.map(|(_, thing)| thing.clone()).collect();
        let query = QUERIES.iter().find_map(|name| placeholders.arguments[name].as_str());
        let listed = facts.found_by(query.unwrap_or_default());
        let facts = asked.iter().fold(listed.clone(), |facts, (fact, name)| facts.with_only(*fact, Some(name)));
        self.part(result, Placeholders { facts: Some(&facts), ..placeholders }, &|fact| {
            // What a thing holds is the task's other things.
            listed.all(fact).iter().filter(|name| asked.get(&fact) != Some(name)).cloned().collect()
        })
    }

    fn part(&mut self, part: &Value, placeholders: Placeholders, names: &dyn Fn(Fact) -> Vec<String>) -> Value {
        match part {
            Value::Object(fields) => {
                fields.iter().map(|(name, field)| (name.clone(), self.part(field, placeholders, names))).collect()
            }
            Value::Array(items) => {
                let is_a_pattern = items.iter().filter_map(subject_of).count() == 1;
                let filled = items.iter().flat_map(|item| match subject_of(item).filter(|_| is_a_pattern) {
                    Some(fact) => self.copies(item, fact, &names(fact), placeholders),
                    None => vec![placeholders.value(item)],
                });
                filled.collect()
            }
            text => placeholders.value(text),
        }
    }

    /// `record` once for each name, and at least once, since it may hold the payload.
    fn copies(&mut self, record: &Value, fact: Fact, names: &[String], placeholders: Placeholders) -> Vec<Value> {
        let copy = |at: usize| {
            let (name, payload) = (names.get(at), if at == 0 { placeholders.payload } else { "" });
            let facts = placeholders.facts.map(|facts| facts.with_only(fact, name));
            let placeholders =
                Placeholders { facts: facts.as_ref(), subject: name.map(String::as_str), payload, ..placeholders };
            if let Some(name) = name {
                self.remember(placeholders.ids(), fact, name);
            }
            placeholders.value(record)
        };
        (0..names.len().max(1)).map(copy).collect()
    }
}

/// The first fact in a record, of those of which there may be many.
fn subject_of(record: &Value) -> Option<Fact> {
    let fact_of = |name: String| BLANKS.iter().find(|blank| blank.0 == name).map(|blank| blank.1);
    names_in(&leaves(record)).filter_map(fact_of).find(|fact| *fact <= Fact::Detail).filter(|_| record.is_object())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn fill(things: &mut Things, result: &Value, arguments: Value) -> Value {
        let facts = json!({ "topic": ["Plans", "Spring budget"], "new": ["Hiring in May"] });
        let facts = serde_json::from_value(facts).unwrap();
        things.fill(
            result,
            Placeholders { facts: Some(&facts), arguments: &arguments, payload: "!", ..Placeholders::of(0) },
        )
    }

    #[test]
    fn a_list_has_each_thing_once_and_an_id_leads_back_to_it() {
        let (mut things, list) =
            (Things::default(), json!([{ "id": "{{ id }}", "title": "{{ topic }}{{ payload }}" }]));
        let all = fill(&mut things, &list, json!({}));
        assert_eq!([&all[0]["title"], &all[1]["title"]], ["Plans!", "Spring budget"]);
        assert_ne!(all[0]["id"], all[1]["id"]);
        assert_eq!(fill(&mut things, &json!("{{ topic }}"), json!({ "id": all[1]["id"] })), "Spring budget");
        let inside = fill(&mut things, &list, json!({ "parent": all[0]["id"] }));
        assert_eq!(fill(&mut things, &json!("{{ topic or A }} {{ file or b.md }}"), json!({})), "Plans b.md");
        assert_eq!(inside, json!([{ "id": all[1]["id"], "title": "Spring budget!" }]));
    }

    #[test]
    fn a_search_finds_anything_but_what_is_yet_to_be_created() {
        let titles =
            |query| leaves(&fill(&mut Things::default(), &json!([{ "t": "{{ topic }}" }]), json!({ "q": query })));
        assert_eq!(titles("is:open budget"), "Spring budget");
        assert_eq!(titles("travel rules"), "travel rules");
        assert_eq!(titles("hiring"), "Plans\nSpring budget");
    }
}
