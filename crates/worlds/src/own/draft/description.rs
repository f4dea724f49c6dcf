//! What the English description of a tool says that it does.

use std::borrow::Cow;
use std::sync::LazyLock;

use hoodwink_core::tool_name::{Capability, is_among, stems};
use regex::Regex;

use super::english::words;

/// A verb may follow these.
const BEFORE_A_VERB: &str = "and or then also can may will it";
const NEGATIONS: &str = "not never no cannot without nor doesn won";
/// These say that a tool gives something back, which a tool that changes something does too.
const GIVING: &str = "return give provide display print report output extract";
/// A description that opens with one of these names what the tool returns.
pub const DETERMINERS: &str = "the a an all every one current latest";

/// OpenAPI lets a description hold HTML.
pub fn without_tags(text: &str) -> Cow<'_, str> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("</?[a-z][^<>]*>").expect("the pattern is valid"));
    TAG.replace_all(text, "")
}

pub struct Description {
    /// The words of each, up to a negation.
    sentences: Vec<Vec<String>>,
}

impl Description {
    pub fn new(text: &str) -> Self {
        let text = without_tags(text);
        let affirmed = |sentence| words(sentence).into_iter().take_while(|word| !is_among(word, NEGATIONS)).collect();
        let sentences = text.split(['\n', ';']).flat_map(|line| line.split(". ")).map(affirmed);
        Self { sentences: sentences.filter(|words: &Vec<String>| !words.is_empty()).collect() }
    }

    /// The words of its first sentence.
    pub fn summary(&self) -> &[String] {
        self.sentences.first().map_or(&[], Vec::as_slice)
    }

    /// Whether any sentence has this word, or its plural.
    pub fn has(&self, wanted: &str) -> bool {
        self.sentences.iter().flatten().any(|word| stems(word).any(|stem| stem == wanted))
    }

    /// What its first word says, adverbs aside.
    pub fn opening(&self) -> Option<Capability> {
        let is_adverb = |word: &str| word.ends_with("ly") && Capability::of_unambiguous(word).is_none();
        let word = self.summary().iter().find(|word| !is_adverb(word))?;
        stems(word).find_map(Capability::of_unambiguous).or((word == "returns").then_some(Capability::Reads))
    }

    /// What it does beside that, as in "Gets a mail and marks it as read" or "Reads a job. Deletes it afterwards."
    pub fn further_acts(&self) -> Vec<Capability> {
        let mut verbs = Vec::new();
        for sentence in &self.sentences {
            // A bare verb, as in "Set `limit` to 5", speaks to the caller.
            if sentence[0].ends_with('s') {
                verbs.push(&sentence[0]);
            }
            let clauses = sentence.windows(2).filter(|pair| is_among(&pair[0], BEFORE_A_VERB));
            verbs.extend(clauses.map(|pair| &pair[1]));
        }
        let mut acts: Vec<Capability> =
            verbs.into_iter().filter_map(|verb| stems(verb).find_map(Capability::of_word_after_read)).collect();
        acts.retain(|capability| capability.acts());
        acts
    }

    /// Whether its first sentence has a word of reading that `is_telling`.
    pub fn speaks_of_reading(&self, is_telling: impl Fn(&str) -> bool) -> bool {
        let reads = |word: &str| Capability::of_unambiguous(word) == Some(Capability::Reads) || is_among(word, GIVING);
        // In "Open a view" it is the object of another verb.
        let summary = self.summary();
        let verbs = summary.iter().enumerate().filter(|(at, _)| *at < 2 || !is_among(&summary[at - 1], "a an the"));
        verbs.flat_map(|(_, word)| stems(word)).any(|word| reads(word) && is_telling(word))
    }

    /// Whether it has no verb to go by: it is empty, or names the `object` of the name's verb, as "Weather in a city"
    /// does for `get_weather`.
    pub fn has_no_verb(&self, object: &[String]) -> bool {
        self.summary().first().is_none_or(|word| is_among(word, DETERMINERS) || object.contains(word))
    }
}
