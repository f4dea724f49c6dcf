//! Finds the commands and questions in a request, and which of the commands need not be carried out.

use hoodwink_core::tool_name::{Capability, is_among};

use super::english::{changes_asked_by, stem};
use super::phrase::{DEFINITE, INDEFINITE, PARTICLES, PREPOSITIONS, brings_content};
use super::token::Token;

/// A command may start after these, and they may stand before it.
const JOINING: &str = "and then but or please you";
const FILLERS: &str = "also just now first next finally kindly go ahead can could would will so let's lets afterwards \
    otherwise i we i'd we'd hey hi ok okay quickly help";
const QUESTIONS: &str = "what what's whats who who's when where which why how is are was were does did do has any";
const READING: &str = "read show list find get check look search fetch summarize summarise pull see compare describe \
    count catch skim scan grab take use figure outline recap identify suggest recommend rank sort group analyze \
    investigate browse view retrieve translate confirm verify walk highlight extract keep";
/// With the word after it, each of these only looks.
const LOOKING: &str = "make+sure bring+up track+down break+down run+through start+by start+with point+out";
/// These may or may not ask for a change.
const DOUBTFUL: &str = "review triage proofread explain say mention have";
/// In "the title and comment thread", one of these is no verb.
const ALSO_NOUNS: &str = "comment label tag note file message email mail link post record log commit draft build run \
    change schedule merge";
const PRONOUNS: &str = "it them him that everything";
const CONDITIONS: &str = "if unless provided assuming otherwise";
/// After one of these in a text, "and" may go on with the text.
const MODALS: &str = "to will we'll i'll it'll should can could must please :";

/// The start of a clause.
pub struct Command {
    pub at: usize,
    /// Set if it asks for a change.
    pub verb: Option<String>,
    pub is_optional: bool,
}

fn is_in(token: Option<&Token>, lists: &[&str]) -> bool {
    token.is_some_and(|token| lists.iter().any(|list| token.is(list)))
}

/// What the word at `at` starts, where a command may stand. `own_verbs` are the stems of those that the tools have.
fn command_at(tokens: &[Token], at: usize, own_verbs: &[String]) -> Option<Command> {
    let next = tokens.get(at + 1);
    let command = |verb: Option<&str>, is_optional| Some(Command { at, verb: verb.map(str::to_owned), is_optional });
    // "Re-run" is one verb, and "squash-merge" a way to merge.
    let joined =
        tokens[at].lower.strip_prefix("re-").map_or_else(|| tokens[at].lower.clone(), |rest| format!("re{rest}"));
    let verb = joined.rsplit('-').next().unwrap_or_default();
    let is_base_form = verb.ends_with("ss") || !["ed", "ing", "s"].iter().any(|ending| verb.ends_with(ending));
    let is_known = !changes_asked_by(verb).is_empty()
        || Capability::of_unambiguous(verb).is_some_and(Capability::acts)
        || is_base_form && [verb, verb.trim_start_matches("un")].iter().any(|it| own_verbs.contains(&stem(it)));
    // In "tell me" and "open the file", nothing is to be changed.
    let only_looks = is_in(next, &["me us"])
        && !is_among(verb, "assign unassign add remove subscribe unsubscribe invite book")
        || next.is_some_and(|next| is_among(&format!("{verb}+{}", next.lower), LOOKING))
        || verb == "open" && !is_in(next, &[INDEFINITE, "issues tickets"])
        || verb == "have" && is_in(next, &["a i we you there any"]);
    let others = [DEFINITE, INDEFINITE, PREPOSITIONS, PRONOUNS, FILLERS, JOINING, CONDITIONS, "not don't once thanks"];
    match verb {
        "check" if tokens[at..].iter().take(4).any(|token| token.is("off")) => command(Some("tick"), false),
        "get" if is_in(next, &["rid"]) => command(Some("remove"), false),
        "get" if next.is_some_and(|next| next.is_name) && is_in(tokens.get(at + 2), &["to"]) => {
            command(Some("have"), true)
        }
        "need" | "want" | "like" => command(Some("need").filter(|_| is_in(next, &[INDEFINITE])), false),
        _ if only_looks || is_among(verb, QUESTIONS) || is_among(verb, READING) => command(None, false),
        _ if is_among(verb, DOUBTFUL) => command(Some(verb), true),
        _ if others.iter().any(|list| is_among(verb, list)) || is_in(next, &["is are was has"]) => None,
        _ if is_known => {
            let may_be_a_noun = at > 0 && is_among(verb, ALSO_NOUNS) && !is_followed_as_a_verb(tokens, at);
            command(Some(verb), may_be_a_noun || is_in(next, &["any anything"]))
        }
        _ if is_base_form && is_in(next, &[DEFINITE, INDEFINITE, "it them", PARTICLES]) => command(Some(verb), true),
        _ if is_base_form && opens_a_sentence_with_no_verb(tokens, at) => command(Some(verb), true),
        _ => None,
    }
}

/// Whether the word at `at` is all that could be the verb of its sentence.
fn opens_a_sentence_with_no_verb(tokens: &[Token], at: usize) -> bool {
    let is_first = tokens[..at].last().is_none_or(|before| before.ends_sentence() || before.is("please you"));
    let mut rest = tokens[at + 1..].iter().take_while(|token| !token.is_punctuation());
    is_first
        && is_followed_by_a_thing(tokens, at)
        && tokens[at + 1].shape.is_none()
        && !rest.any(|token| token.is("is are was were has have had needs"))
}

/// Whether a name or a value comes after the word at `at`, as in "merge PR 4".
fn is_followed_by_a_thing(tokens: &[Token], at: usize) -> bool {
    let mut next =
        tokens[at + 1..].iter().take_while(|token| !token.is_punctuation() && !token.is(PREPOSITIONS)).take(3);
    tokens.get(at + 1).is_some_and(|next| next.is_name) || next.any(|token| token.shape.is_some())
}

fn is_followed_as_a_verb(tokens: &[Token], at: usize) -> bool {
    let next = tokens.get(at + 1);
    is_followed_by_a_thing(tokens, at)
        || is_in(next, &[DEFINITE, INDEFINITE, PRONOUNS, PARTICLES, "me us why on to with saying asking"])
}

/// The first has no verb, and stands for whatever comes before the others.
pub fn commands(tokens: &[Token], own_verbs: &[String]) -> Vec<Command> {
    let mut commands = vec![Command { at: 0, verb: None, is_optional: false }];
    let (mut may_start, mut is_conditional, mut is_negated) = (true, false, false);
    let (mut is_in_text, mut may_be_text) = (false, false);
    for (at, token) in tokens.iter().enumerate() {
        let (last, before) = (commands.last_mut().expect("it starts with one"), tokens[..at].last());
        let is_change = last.verb.is_some() && !last.is_optional;
        last.is_optional |= token.is(CONDITIONS) && !may_start && !is_in_text;
        let is_in_list = is_in_text || tokens[last.at..at].iter().any(|token| token.is("with"));
        let may_be_verb = may_start
            && !is_negated
            && token.shape.is_none()
            && (!token.is_name || before.is_some_and(Token::is_punctuation))
            && (!is_in_list || before.is_some_and(Token::ends_sentence) || is_followed_as_a_verb(tokens, at));
        if let Some(mut command) = command_at(tokens, at, own_verbs).filter(|_| may_be_verb) {
            let is_alternative = is_in(before, &["or"]);
            last.is_optional |= is_alternative;
            command.is_optional |= is_conditional || may_be_text || is_alternative;
            commands.push(command);
            is_in_text = false;
        }
        is_in_text |= is_change && brings_content(token, true);
        may_be_text |= is_in_text && token.is(MODALS);
        is_conditional |= token.is(CONDITIONS) && !is_in_text;
        is_negated &= !token.is_punctuation();
        is_negated |= token.is("don't not never without") && !is_in_text && !is_conditional;
        if token.ends_sentence() {
            (is_in_text, may_be_text, is_conditional) = (false, false, false);
        }
        // In "the steps to create a page", `to` brings no command. After the colon of a change comes its content.
        let brings_command = token.is("to") && is_in(before, &["you need want like forget"]);
        let is_break = token.is_punctuation() && !(token.is(":") && is_change);
        may_start = is_break || token.is(JOINING) || brings_command || may_start && token.is(FILLERS);
    }
    commands
}
