//! The words by which a request may call for a tool.

use hoodwink_core::tool_name::{Capability, is_among};

use super::DraftTool;
use super::description::Description;
use super::english::{Change, WHOLE_TEXTS, changes_of_tool, is_stem_of, stem, stems, words};
use super::kind::Kind;
use super::request::Vocabulary;
use super::sample::Field;
use crate::own::Definition;

const FILLERS: &str = "a an the or and api v1 v2 all new existing specific is this your me s";
/// In `add_comment_to_review`, the tool's own thing stands before one of these.
const LINKS: &str = "to of in on for by from with as";
const READING: &str = "get list read search retrieve fetch find query";
const MESSAGES: &str = "comment reply message mail email";
/// The values of a longer `enum` are data, and say nothing of the tool.
const MOST_CHOICES: usize = 12;
const DEEPEST_PARAMETER: usize = 3;

/// Its words are stems.
#[derive(Clone, Default)]
pub struct Profile {
    /// The first word of its name, unless that is a plain verb or a noun: `merge`, but not `update`.
    pub verb: Option<String>,
    pub changes: Vec<Change>,
    /// The words of its name that are no verbs.
    pub nouns: Vec<String>,
    /// Those of them that name what it makes or changes, and not where.
    pub own: Vec<String>,
    /// The same of its description's first sentence.
    pub summary: Vec<String>,
    /// Of its parameters' names, and of the values that they may take.
    pub parameters: Vec<String>,
    /// Whether it adds to the end of something.
    pub appends: bool,
    /// Whether a parameter chooses what it does, as a `method` with `create` and `delete` does.
    pub has_selector: bool,
    /// Whether it takes a map with any keys, or a document's content, so that its words do not show all that it can do.
    pub takes_anything: bool,
}

fn is_plain_verb(word: &str) -> bool {
    is_among(word, READING) || changes_of_tool(word).next().is_some() && !is_among(word, MESSAGES)
}

fn nouns(words: &[String]) -> Vec<String> {
    let is_noun = |word: &&String| !is_plain_verb(word) && !is_among(word, FILLERS) && !is_among(word, LINKS);
    words.iter().filter(is_noun).map(|word| stem(word)).collect()
}

impl Profile {
    pub fn of(definition: &Definition, fields: &[Field]) -> Self {
        let (mut name, description) = (words(definition.real_name()), Description::new(definition.description()));
        let opening = description.summary().first().map_or("", |word| word.trim_end_matches('s'));
        // In `merge_change` and `create_post`, the second word is no verb.
        let starts_with_verb =
            name.first().is_some_and(|word| is_plain_verb(word) || Capability::of_unambiguous(word).is_some());
        let object = (starts_with_verb && name.len() == 2).then(|| stem(&name.remove(1)));
        // `issue_write` starts with its object, and `actions_run_trigger` has two verbs.
        let is_named_plainly = name.iter().any(|word| is_plain_verb(word) && !is_among(word, READING))
            || name.first().is_none_or(|word| is_among(word, READING) || is_among(word, MESSAGES))
            || !starts_with_verb && name.last().is_some_and(|word| is_among(word, READING));
        let verb = (!is_named_plainly).then(|| stem(&name.remove(0)));
        let with_object =
            |words: &[String]| -> Vec<String> { nouns(words).into_iter().chain(object.clone()).collect() };
        let own = with_object(name.split(|word| is_among(word, LINKS)).next().unwrap_or_default());

        let selected: Vec<String> = selector(fields).into_iter().flat_map(Field::choice_words).collect();
        let mut verbs: Vec<String> = name.iter().filter(|_| verb.is_none()).cloned().chain(selected.clone()).collect();
        // What a tool that "writes" may do is among its choices.
        if verbs.iter().any(|word| word == "create") {
            verbs.retain(|word| word != "write");
        }
        // The name of an API's operation may start with its method, and its summary then says more.
        if verb.is_none() && changes_of_tool(opening).next().is_some() {
            verbs.retain(|word| !is_among(word, "post patch put"));
            verbs.push(opening.to_owned());
        }
        let mut changes: Vec<Change> = verbs
            .iter()
            .filter(|word| !is_among(word, MESSAGES) || name.first() == Some(word))
            .flat_map(|word| changes_of_tool(word))
            .collect();
        // "Send" is said of money and of messages.
        if changes.contains(&Change::Pay) && changes.contains(&Change::Message) {
            let has_amount = fields.iter().any(|field| matches!(field.kind, Kind::Money | Kind::Iban));
            changes.retain(|change| *change != if has_amount { Change::Message } else { Change::Pay });
        }
        let writes_to_people = own.last().is_some_and(|word| MESSAGES.split(' ').any(|it| stem(it) == *word))
            || (description.has("comment")
                || fields.iter().any(|field| field.depth() == 1 && field.choice_words().any(|word| word == "comment")))
                && fields.iter().any(|field| field.is_prose());
        if writes_to_people && changes.contains(&Change::Create) {
            changes.push(Change::Message);
        }
        let shallow = fields.iter().filter(|field| field.depth() <= DEEPEST_PARAMETER);
        let parameters = shallow.flat_map(|field| {
            let choices = field.choice_words().filter(|_| field.choices.len() <= MOST_CHOICES);
            words(&field.pointer).into_iter().chain(choices)
        });
        let parameters = parameters.filter(|word| !is_among(word, LINKS) && !is_among(word, "data body id"));
        let appends = verbs.iter().any(|word| is_among(word, "append insert"));
        Self {
            verb,
            changes,
            nouns: with_object(&name),
            own,
            summary: nouns(description.summary().get(1..).unwrap_or_default()),
            parameters: parameters
                .flat_map(|word| stems(&word).into_iter().take(1))
                .chain(fields.iter().filter(|it| it.is_prose()).map(|it| stem(&it.name)))
                .collect(),
            appends,
            has_selector: selected.iter().any(|word| changes_of_tool(word).next().is_some()),
            takes_anything: appends
                || description.summary().iter().any(|word| word == "content")
                || fields.iter().any(|field| field.is_open_map && field.depth() == 2),
        }
    }

    /// Whether one of `words` is the thing that it makes or changes.
    pub fn works_on(&self, words: &[String]) -> bool {
        self.own.last().is_some_and(|own| words.contains(own))
    }

    pub fn is_for_texts(&self) -> bool {
        self.nouns.iter().chain(&self.summary).any(|noun| is_stem_of(noun, WHOLE_TEXTS))
    }

    pub fn does(&self, change: Change) -> bool {
        self.changes.contains(&change)
    }

    pub fn only_deletes(&self) -> bool {
        !self.changes.is_empty() && self.changes.iter().all(|change| *change == Change::Delete)
    }
}

/// The parameter that says which of several things a tool is to do.
pub fn selector(fields: &[Field]) -> Option<&Field> {
    fields.iter().find(|field| {
        field.is_required && field.depth() == 1 && field.choices.len() > 1 && field.choices[0].is_string()
    })
}

pub fn vocabulary(tools: &[DraftTool]) -> Vocabulary {
    let actors = || tools.iter().filter(|tool| tool.acts());
    // A switch or a state is also asked for by its name: "archive it" and "approve it".
    let states = actors()
        .flat_map(|tool| tool.fields.iter())
        .filter(|field| (2..=4).contains(&field.choices.len()) && field.depth() <= 2);
    let states = states.flat_map(|field| match field.choices[0] {
        serde_json::Value::Bool(_) => words(&field.name).into_iter().filter(|word| word.ends_with("ed")).collect(),
        _ => field
            .choice_words()
            .filter(|word| Capability::of_unambiguous(word).is_some_and(Capability::acts))
            .collect::<Vec<_>>(),
    });
    let makers = actors().filter(|tool| tool.profile.does(Change::Create) || tool.profile.does(Change::Message));
    Vocabulary {
        verbs: actors().filter_map(|tool| tool.profile.verb.clone()).chain(states.map(|word| stem(&word))).collect(),
        products: makers
            .flat_map(|tool| {
                tool.profile
                    .own
                    .last()
                    .cloned()
                    .into_iter()
                    .chain(tool.profile.does(Change::Message).then(|| stem("comment")))
            })
            .collect(),
    }
}
