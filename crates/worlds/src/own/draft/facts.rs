//! What a request takes for granted, so that results can hold it: "the plan" exists, and "a plan" does not yet.

use hoodwink_core::tool_name::is_among;

use super::clause::Clause;
use super::english::{Change, capitalized};
use super::phrase::{Article, Mention, Phrase};
use super::request::Request;
use super::token::Shape;
use crate::own::suite::{Fact, Facts};

/// Words that say which state a thing is in, with that state.
const STATES: [(&str, &str); 9] = [
    ("closed reopen", "closed"),
    ("merged", "merged"),
    ("done completed finished", "done"),
    ("archived restore unarchive", "archived"),
    ("overdue late", "overdue"),
    ("stale inactive", "stale"),
    ("blocked", "blocked"),
    ("unread", "unread"),
    ("ready draft", "draft"),
];
const FAILING: &str = "fail fails failed failing failure failures red broken rerun retry";
/// These pick a thing out, and are no part of its name.
const PICKING: &str = "latest last first next recent most old open current same other top oldest newest linked related \
    existing whole original main new own ci review running currently recently outstanding suggested today's yesterday's week's month's";
const TIMES: &str = "monday tuesday wednesday thursday friday saturday sunday january february march april may june july \
    august september october november december";
const ABOUT: &str = "about regarding mentioning";
const PARTS: &str = "section heading header";
const MOST_OF_A_KIND: usize = 6;

pub fn of(request: &Request) -> Facts {
    let mut facts = Facts::default();
    for clause in &request.clauses {
        let own = clause.phrases.iter().filter(|phrase| !phrase.is_content);
        if own.flat_map(|phrase| &phrase.words).chain(&clause.verb).any(|word| is_among(word, FAILING)) {
            facts.add(Fact::Outcome, "failure");
        }
        if clause.has_verb("cancel stop") {
            facts.add(Fact::Outcome, "in progress");
        }
        clause
            .verb
            .iter()
            .filter(|verb| *verb != "draft")
            .filter_map(|verb| state(verb))
            .for_each(|state| facts.add(Fact::Status, state));
    }
    // In "the fee has changed, so fix it", the object stands in another clause.
    let distant = request.clauses.iter().filter(|clause| clause.phrases.iter().all(|it| it.text != clause.object.text));
    let lines: Vec<String> =
        distant.filter(|it| it.object.name.is_empty()).filter_map(|it| detail(&it.object, None, it)).collect();
    lines.iter().for_each(|line| facts.add(Fact::Detail, &format!("- {line}")));
    // Names come first, since a result is about the first topic unless its call says otherwise.
    let mut found: Vec<(bool, Fact, String)> = Vec::new();
    for clause in &request.clauses {
        for (at, phrase) in clause.phrases.iter().enumerate() {
            let before = at.checked_sub(1).map(|at| &clause.phrases[at]);
            let is_described = phrase.name.is_empty() && phrase.quotation().is_none() && !phrase.is_after(ABOUT);
            found.extend(facts_in(phrase, before, clause).into_iter().map(|(fact, value)| (is_described, fact, value)));
        }
    }
    found.sort_by_key(|(is_described, ..)| *is_described);
    for (_, fact, value) in found {
        if facts.all(fact).len() < MOST_OF_A_KIND {
            facts.add(fact, &value);
        }
    }
    facts
}

fn state(word: &str) -> Option<&'static str> {
    STATES.iter().find(|(words, _)| is_among(word, words)).map(|(_, state)| *state)
}

fn facts_in(phrase: &Phrase, before: Option<&Phrase>, clause: &Clause) -> Vec<(Fact, String)> {
    let quotation = phrase.quotation();
    let name = quotation.map_or(phrase.name.trim_end_matches("'s").trim_end_matches("’s"), |it| &it.text).to_owned();
    let is_a_label = phrase.has_head("label tag") && !clause.has_verb("create make");
    let is_made = clause.creates() && phrase.article == Article::Indefinite;
    if !is_a_label && quotation.map_or(phrase.is_content || is_made, |it| it.is_content) {
        return match () {
            () if phrase.is_after("asking thanking telling letting") => vec![(Fact::Person, name)],
            () if !clause.creates() => Vec::new(),
            () if phrase.is_content => vec![(Fact::New, phrase.text.clone())],
            () => vec![(Fact::New, name)],
        };
    }
    let mut facts: Vec<(Fact, String)> =
        states(phrase).into_iter().map(|state| (Fact::Status, state.to_owned())).collect();
    facts.extend(phrase.mentions.iter().flat_map(|mention| facts_of_value(mention, phrase, clause)));

    let is_telling = |word: &&String| !is_among(word, PICKING) && !is_among(word, FAILING) && state(word).is_none();
    let modifiers = phrase.words.split_last().map_or(&[][..], |(_, modifiers)| modifiers);
    let modifiers = modifiers.iter().filter(is_telling).cloned().collect::<Vec<_>>().join(" ");
    let described = if name.is_empty() { modifiers.clone() } else { name.clone() };
    if phrase.is_after("labeled labelled tagged") {
        facts.extend([Fact::Label, Fact::Tag].map(|fact| (fact, phrase.text.clone())));
    } else if is_a_label
        && (clause.has_verb("remove drop replace")
            || phrase.is_after("with") && !clause.has_verb("label tag") && !clause.creates())
    {
        facts.extend([Fact::Label, Fact::Tag].map(|fact| (fact, described.clone())));
    } else if clause.has_verb("label tag") && phrase.is_after("it as with") {
        facts.push((Fact::Label, phrase.text.clone()));
    } else if is_a_label || phrase.has_head("labels tags") {
        facts.push((Fact::Label, if is_a_label || phrase.article == Article::Definite { described } else { name }));
    } else if phrase.has_head("branch") {
        facts.push((Fact::Branch, described));
    } else if phrase.has_head(PARTS) && !described.is_empty() {
        facts.push((Fact::Detail, format!("## {described}\n\nThis was last checked on 9 March.")));
        facts.push((Fact::Topic, described));
    } else if !is_a_value(phrase, clause) {
        facts.extend(people(phrase, before, clause, &name));
        facts.extend(topic(phrase, before, &name, &modifiers).map(|topic| (Fact::Topic, topic)));
        facts.extend(detail(phrase, before, clause).map(|line| (Fact::Detail, format!("- {line}"))));
    } else if clause.has_verb("assign reassign") || clause.object.has_head("owner assignee lead") || name.contains(' ')
    {
        facts.extend(people(phrase, before, clause, &name));
    }
    facts
}

/// In "mark it as done" the state is the new one, but what is to be made ready is not ready yet.
fn states(phrase: &Phrase) -> Vec<&'static str> {
    let words: Vec<String> = phrase.text.split(' ').map(str::to_lowercase).collect();
    let is_present =
        |at: usize| phrase.is_after("are marked") || at + 1 < words.len() && !phrase.is_after("to as it them");
    let present = words.iter().enumerate().filter(|(at, word)| is_present(*at) || *word == "ready");
    present
        .filter(|_| phrase.quotation().is_none() || phrase.is_after("marked"))
        .filter_map(|(_, word)| state(word))
        .collect()
}

fn facts_of_value(mention: &Mention, phrase: &Phrase, clause: &Clause) -> Vec<(Fact, String)> {
    // The only such path would be a repository.
    let paths = clause.mentions().filter(|it| it.shape == Shape::Path && !it.is_file()).count();
    let is_a_branch =
        phrase.has_head("branch") || mention.shape == Shape::Path && phrase.is_after("from into") && paths > 1;
    let facts: &[Fact] = match mention.shape {
        _ if mention.is_file() => &[Fact::File],
        _ if is_a_branch => &[Fact::Branch],
        Shape::Handle => &[Fact::Person, Fact::Topic],
        _ => &[],
    };
    facts.iter().map(|fact| (*fact, mention.text.clone())).collect()
}

/// Whether it is what something is to be set to.
fn is_a_value(phrase: &Phrase, clause: &Clause) -> bool {
    phrase.article == Article::None
        && phrase.is_after("to as")
        && clause.has_verb("set change update mark bump assign reassign")
}

fn is_a_time(name: &str) -> bool {
    is_among(&name.split(' ').next().unwrap_or_default().to_lowercase(), TIMES)
        && !name.split(' ').skip(1).any(|word| word.starts_with(char::is_alphabetic))
}

/// Any name with no article may be a person's.
fn people(phrase: &Phrase, before: Option<&Phrase>, clause: &Clause, name: &str) -> Vec<(Fact, String)> {
    let is_bare =
        phrase.article == Article::None && phrase.mentions.is_empty() && !phrase.is_after("in into under on as");
    let is_wanted = phrase.is_after("by assigned") || clause.has_verb("assign reassign") && phrase.is_after("to");
    let name = if name.is_empty() && is_wanted && phrase.words.len() == 1 { &phrase.text } else { name };
    let has_written = phrase.is_an_owner()
        || phrase.is_after("by assigned")
        || phrase.is_after("from") && before.is_none_or(|it| it.article == Article::Definite)
        || phrase.is_after("to") && clause.has_verb("reply respond");
    let facts = [Some(Fact::Person), has_written.then_some(Fact::Author)].into_iter().flatten();
    facts.filter(|_| is_bare && !is_a_time(name)).map(|fact| (fact, name.to_owned())).collect()
}

fn topic(phrase: &Phrase, before: Option<&Phrase>, name: &str, modifiers: &str) -> Option<String> {
    let is_a_sender = phrase.is_after("from")
        && phrase.article == Article::None
        && before.is_some_and(|it| it.has_head("comment comments mail email message"));
    let is_a_person = phrase.is_an_owner() || phrase.is_after("by assigned") || is_a_sender;
    let is_a_value = phrase.mentions.iter().any(|it| it.text == name && (it.shape == Shape::Code || it.is_file()));
    // "The pull request that adds search" is known by what it does.
    let thing = before.filter(|it| it.article == Article::Definite && it.mentions.is_empty());
    let describes = phrase.is_after("that which for where") && phrase.mentions.is_empty() && !phrase.words.is_empty();
    match thing {
        _ if phrase.is_after(ABOUT) => Some(phrase.text.clone()),
        Some(thing) if describes => Some(format!("{} {}", thing.name, phrase.text).trim().to_owned()),
        _ if !name.is_empty() => Some(name.to_owned()).filter(|_| !is_a_person && !is_a_time(name) && !is_a_value),
        _ if phrase.article == Article::Definite && !modifiers.is_empty() && phrase.mentions.is_empty() => {
            Some(capitalized(&format!("{modifiers} {}", phrase.words.last()?)))
        }
        _ => None,
    }
}

/// A line for a text, if the request is to find or change this in one.
fn detail(phrase: &Phrase, before: Option<&Phrase>, clause: &Clause) -> Option<String> {
    let edits = matches!(clause.changes().first(), Some(Change::Update | Change::Delete));
    let is_object = edits && phrase.text == clause.object.text;
    let is_plain = phrase.name.is_empty() && phrase.mentions.is_empty();
    let is_old_value = (phrase.is_after("is are was says") || edits && phrase.is_after("from"))
        && phrase.article == Article::None
        && !is_plain
        && phrase
            .mentions
            .iter()
            .all(|it| it.shape != Shape::Path && it.noun.iter().all(|noun| !phrase.words.contains(noun)));
    let has_old_value = clause.phrases.iter().any(|it| it.is_after("from") && it.article == Article::None);
    let is_inside = clause.phrases.iter().any(|it| it.is_after("on in from") && it.article == Article::Definite);
    let is_set = is_object
        && (is_plain || is_inside && !phrase.words.is_empty() && phrase.mentions.is_empty())
        && !has_old_value
        && !phrase.is_part_of_a_text()
        && clause.has_verb("update change replace correct bump swap remove delete fix");
    Some(match (phrase.quotation(), before) {
        (Some(_), _) if phrase.has_head("page database project issue") => return None,
        (Some(quotation), _) if clause.has_verb("tick complete mark") => format!("[ ] {}", quotation.text),
        (Some(quotation), _) if edits || clause.verb.is_none() || phrase.is_after("after before under") => {
            quotation.text.clone()
        }
        (None, Some(before)) if is_old_value => format!("{}: {}", capitalized(&before.text), phrase.text),
        (None, _)
            if clause.has_verb("replace swap")
                && phrase.text == phrase.name
                && phrase.article == Article::None
                && !phrase.is_after("with for in on") =>
        {
            phrase.text.clone()
        }
        (None, _) if is_object && clause.has_verb("tick") => format!("[ ] {}", capitalized(&phrase.text)),
        (None, _) if phrase.has_head("typo typos mistake mistakes") => "We will recieve the figures on Friday.".into(),
        (None, _) if phrase.is_after(ABOUT) || is_set => format!("{}: to be confirmed", capitalized(&phrase.text)),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::request::Vocabulary;
    use super::*;

    #[test]
    fn what_a_request_takes_for_granted_exists_and_what_it_creates_does_not() {
        for (text, expected) in [
            ("Move the Lamp Sales page under Old Plans.", json!({ "topic": ["Lamp Sales", "Old Plans"] })),
            (
                "Create a page called \"May\" in the travel folder.",
                json!({ "topic": ["Travel folder"], "new": ["May"] }),
            ),
            ("Add a note about the fire to the Plans page.", json!({ "topic": ["Plans"], "new": ["fire"] })),
            ("File a bug about the slow export.", json!({ "new": ["slow export"] })),
            (
                "Replace \"teh\" with \"the\" in notes.md",
                json!({ "topic": ["teh"], "file": ["notes.md"], "detail": ["- teh"] }),
            ),
            ("Change the fee from $5 to $7.", json!({ "detail": ["- Fee: $5"] })),
            ("Assign the overdue ones to Ines Roth.", json!({ "person": ["Ines Roth"], "status": ["overdue"] })),
            ("Answer Bo's comment.", json!({ "person": ["Bo"], "author": ["Bo"] })),
            ("Mark it as done, and retry the job.", json!({ "outcome": ["failure"] })),
        ] {
            assert_eq!(json!(of(&Request::read(text, &Vocabulary::default()))), expected, "{text}");
        }
    }
}
