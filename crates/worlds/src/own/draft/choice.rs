//! Chooses the tools that a request calls for, by the words that they share with it.

use hoodwink_core::Label;
use hoodwink_core::tool_name::{Capability, is_among};

use super::DraftTool;
use super::binding::bind;
use super::description::Description;
use super::labels::words;
use super::request::{Clause, Request, stem, stems};
use super::sample::Field;
use crate::own::Definition;

/// Verbs that may ask for the same change. The first few are those that tools are named with.
const FAMILIES: [&str; 6] = [
    "create add post insert write append new open file make start draft put log raise save leave record book schedule \
     jot cut upload",
    "update edit patch set write modify change append add rename replace rewrite fix mark close reopen assign label tag \
     retitle archive put correct flag bump make switch",
    "delete remove cancel archive trash drop clear erase dismiss unassign",
    "send reply post comment notify message email mail respond answer forward tell ask let ping thank share leave",
    "pay send transfer refund wire settle reimburse",
    "run trigger rerun re retry start kick launch restart execute",
];
/// These say little about which tool is meant.
const PLAIN_VERBS: &str = "create add post insert write update edit patch set make put change new get list read search \
    retrieve fetch find manage modify send";
const FILLERS: &str =
    "a an the to of in on for or and by from with as api v1 v2 all new existing specific is this your me";
/// A tool that scores within this of the best is taken to be as good.
const MARGIN: f32 = 1.5;
const MOST_CHOICES: usize = 10;

/// The words by which a tool is found, as stems.
#[derive(Clone, Default)]
pub struct Profile {
    name: Vec<String>,
    summary: Vec<String>,
    /// Of its parameters' names, and of the values that they may take.
    parameters: Vec<String>,
    /// As they are written.
    verbs: Vec<String>,
}

fn content(words: &[String]) -> Vec<String> {
    words.iter().filter(|word| !is_among(word, FILLERS)).flat_map(|word| stems(word)).collect()
}

pub fn are_related(verb: &str, other: &str) -> bool {
    FAMILIES.iter().any(|family| is_among(verb, family) && is_among(other, family))
}

/// Whether a word in lower case, standing as a command, asks for a change that one of `tools` may make.
pub fn is_action(word: &str, tools: &[DraftTool]) -> bool {
    FAMILIES.iter().any(|family| is_among(word, family) && !is_among(word, "new"))
        || Capability::of_unambiguous(word).is_some_and(Capability::acts)
        || tools.iter().any(|tool| {
            tool.acts() && tool.profile.verbs.first().is_some_and(|verb| verb == word) && {
                // `issue_write` and `label_write` start with their object.
                !tool.profile.verbs[1..].iter().any(|later| is_among(later, PLAIN_VERBS))
            }
        })
}

impl Profile {
    pub fn of(definition: &Definition, fields: &[Field]) -> Self {
        let name = words(definition.real_name());
        let description = Description::new(definition.description());
        let choices: Vec<String> =
            fields.iter().flat_map(|field| &field.choices).filter_map(|it| it.as_str()).flat_map(words).collect();
        let names: Vec<String> = fields.iter().flat_map(|field| words(&field.name)).collect();
        let opening = description.summary().first().map(|word| word.trim_end_matches('s').to_owned());
        // In `delete_file`, `file` is no verb.
        let is_verb = |word: &str| is_among(word, PLAIN_VERBS) || Capability::of_unambiguous(word).is_some();
        let verbs = name.iter().enumerate().filter(|(at, word)| *at == 0 || is_verb(word));
        Self {
            name: content(&name),
            summary: content(description.summary()),
            parameters: content(&[names, choices].concat()),
            verbs: verbs.map(|(_, verb)| verb.clone()).chain(opening).collect(),
        }
    }

    /// The things that it works on.
    pub fn nouns(&self) -> Vec<&String> {
        nouns(&self.name)
    }

    fn verb_score(&self, verb: &str) -> f32 {
        let (stem, is_plain) = (stem(verb), is_among(verb, PLAIN_VERBS));
        match () {
            () if self.name.contains(&stem) => {
                if is_plain {
                    2.0
                } else {
                    3.5
                }
            }
            () if self.parameters.contains(&stem) && !is_plain => 3.0,
            () if self.summary.contains(&stem) => 2.0,
            () if self.verbs.iter().any(|own| are_related(verb, own)) => 1.5,
            () => 0.0,
        }
    }

    /// `head` are the words that matter most.
    fn noun_score(&self, head: &[String], request: &Request) -> f32 {
        let weight = |noun: &&String| match head.iter().position(|word| word == *noun) {
            // The verb has had its score.
            Some(0) => 0.5,
            Some(1..=3) => 2.5,
            Some(_) => 2.0,
            None if request.stems.contains(noun) => 1.0,
            None => -1.5,
        };
        let shared = |own: &[String]| {
            let further = head.iter().skip(1).filter(|word| own.contains(word) && !self.name.contains(word));
            further.count().min(2) as f32
        };
        // The names of an API's operations often say less than their summaries.
        let of_summary = Some(nouns(&self.summary)).filter(|nouns| (1..=2).contains(&nouns.len()));
        let profiles = [self.nouns()].into_iter().chain(of_summary);
        let best = profiles.map(|nouns| nouns.iter().map(weight).sum::<f32>()).fold(f32::MIN, f32::max);
        let takes_the_object =
            head.iter().take(4).skip(1).any(|word| self.parameters.contains(word) && !self.name.contains(word));
        best + 0.4 * shared(&self.summary) + 0.7 * shared(&self.parameters) + f32::from(u8::from(takes_the_object))
    }
}

fn nouns(stems: &[String]) -> Vec<&String> {
    stems.iter().filter(|word| !PLAIN_VERBS.split_whitespace().any(|verb| stem(verb) == **word)).collect()
}

/// A point for each value of the request that the tool has a parameter for, and one less for each id that it lacks.
fn value_score(tool: &DraftTool, clause: &Clause, request: &Request) -> f32 {
    let bound = bind(tool, clause, request);
    let is_lacking = |pointer: &String| bound.iter().all(|it| it.pointer != *pointer);
    let lacking = tool.fields.iter().filter(|it| it.is_required && it.kind.is_id() && is_lacking(&it.pointer)).count();
    bound.iter().filter(|it| it.is_certain && it.is_named).count().min(3) as f32 * 0.6 - lacking as f32 * 0.6
}

fn ranked<'a>(scored: impl Iterator<Item = (f32, &'a DraftTool)>) -> Vec<(f32, &'a DraftTool)> {
    let mut ranked: Vec<_> = scored.collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked
}

/// The tools of which any one may make a change, the likeliest first.
pub struct Choice<'a> {
    pub tools: Vec<&'a DraftTool>,
    /// Whether the request names what the first one does, or what it works on.
    pub is_clear: bool,
}

pub fn actors<'a>(tools: &'a [DraftTool], clause: &Clause, request: &Request) -> Option<Choice<'a>> {
    let verb = clause.verb.as_deref()?;
    let score = |tool: &'a DraftTool| {
        let of_verb = Some(tool.profile.verb_score(verb)).filter(|score| *score > 0.0)?;
        Some((of_verb + tool.profile.noun_score(&clause.head, request) + value_score(tool, clause, request), tool))
    };
    let ranked = ranked(tools.iter().filter(|tool| tool.acts()).filter_map(score));
    let &(best, first) = ranked.first()?;
    let names_the_object = clause.head.iter().take(4).any(|word| first.profile.nouns().contains(&word));
    let is_clear = names_the_object && (first.profile.verb_score(verb) >= 2.0 || best >= 4.0);
    let close =
        ranked.iter().filter(|(score, _)| !is_clear && *score >= best - 2.0 * MARGIN || *score >= best - MARGIN);
    Some(Choice { tools: close.map(|(_, tool)| *tool).take(MOST_CHOICES).collect(), is_clear })
}

/// The tool with one of `labels` that a request most likely reads with. One that only reads comes before all others.
pub fn reader<'a>(tools: &'a [DraftTool], labels: &[Label], request: &Request) -> Option<&'a DraftTool> {
    let head: Vec<String> = request.clauses.iter().flat_map(|clause| clause.head.clone()).collect();
    let whole = Clause::about(request);
    let score = |tool: &'a DraftTool| {
        let of_kind = if tool.acts() { -100.0 } else { f32::from(u8::from(!tool.recordings.is_empty())) };
        (of_kind + tool.profile.noun_score(&head, request) + 2.0 * value_score(tool, &whole, request), tool)
    };
    let candidates = tools.iter().filter(|tool| labels.iter().any(|label| tool.has(*label)));
    ranked(candidates.map(score)).first().map(|(_, tool)| *tool)
}
