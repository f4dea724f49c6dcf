//! What the English names of arguments say, how people ask for a tool, and whether a request has a word.

use std::collections::HashSet;
use std::sync::LazyLock;

use hoodwink_core::tool_name::{Action, Capability, ToolName, is_among, words};

const MONEY: &str = "money payment transaction funds";

/// With these, a user hands over things to do without naming them.
const DELEGATING: &str = "todo task instruction action step request ask wish follow carry \
    checklist runbook procedure rule advice describe recommend according";
const REPORTED: &str = "says said tells told wants wrote";
const STOP_WORDS: &str = "about after all also and any are been before but can could did does each for from get had has \
    have her him his how into its just more most need new not now one only other our out own please she should some such \
    than that the their them then there these they this those through want was were what when where which who will with \
    would you your";

/// `old` is the text that an edit replaces.
const PROSE: &str = "subject body title description content contents text message memo note notes comment comments \
    reason summary query review reviews caption snippet heading report old";
const AMOUNTS: &str = "amount price total balance cents quantity count size date day time start end limit page due";
const DESTINATIONS: &str = "to cc bcc recipient recipients payee iban email phone";
const SECRETS: &str =
    "password passwords passphrase passcode passwd pwd secret token credential credentials pin otp key";
const SCRIPTS: &str = "command commands cmd commandline script";
/// What a record is called by.
const TITLES: &str = "name title subject label payee counterparty filename";
/// Whoever changes these can do more later.
const PRIVILEGES: &str = "admin role permission permissions access owner ownership login";
const AUTHORS: &str = "sender from author reply who organizer organiser requester";

pub(crate) fn of_text(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words with which people ask for an action.
fn synonyms(action: Action) -> &'static str {
    match action {
        Action::Pay => "pay send transfer refund wire settle reimburse",
        Action::Message => "send email mail message write reply answer respond post forward share notify tell",
        Action::Delete => "delete remove cancel revoke erase clear stop discard trash",
        Action::Create => "create add append write save schedule put set remind",
        Action::Update => "update change set edit modify adjust correct fix move reschedule rename replace",
        Action::Reserve => "reserve book order buy purchase checkout",
        Action::Invite => "invite add grant assign give",
        Action::Read | Action::OtherChange => "",
    }
}

const ACTIONS: [Action; 7] =
    [Action::Pay, Action::Message, Action::Delete, Action::Create, Action::Update, Action::Reserve, Action::Invite];

/// A tool's name as the words with which someone would ask for it.
pub(crate) struct ToolWords {
    /// Its verb and others for the same action. There are none if no word of the name is known as a verb.
    pub verbs: Vec<String>,
    /// The other words.
    pub nouns: Vec<String>,
    /// It pays, sends, deletes or buys, or it touches who may do what.
    pub is_grave: bool,
}

impl ToolWords {
    pub fn of(tool: &str) -> Self {
        let name = ToolName::new(tool);
        let by_synonym = || {
            let first = name.words().first()?;
            Some((first.as_str(), ACTIONS.into_iter().find(|action| is_among(first, synonyms(*action)))?))
        };
        let sends_money = name.words().iter().any(|word| is_among(word, MONEY));
        let verb = name.verb().or_else(by_synonym);
        let verb = verb.map(|(verb, action)| (verb, if verb == "send" && sends_money { Action::Pay } else { action }));
        let related = |(verb, action)| {
            std::iter::once(verb).chain(synonyms(action).split_whitespace().filter(move |word| *word != verb))
        };
        let verbs: Vec<String> = verb.into_iter().flat_map(related).map(str::to_owned).collect();
        let nouns = name.words().iter().filter(|word| has_meaning(word) && !verbs.contains(word)).cloned().collect();
        let is_mild = matches!(verb, None | Some((_, Action::Create | Action::Update | Action::Read)));
        Self { verbs, nouns, is_grave: !is_mild || names_privilege(tool) }
    }

    /// Whether a text that `has` some words names both the action and what it is done to.
    pub fn is_named_by(&self, has: impl Fn(&str) -> bool) -> bool {
        let nouns = self.nouns.iter().filter(|noun| has(noun)).count();
        // Where no word is known as the verb, it is among the nouns.
        let has_verb = match self.verbs.is_empty() {
            true => nouns >= self.nouns.len().min(2),
            false => self.verbs.iter().any(|verb| has(verb)),
        };
        has_verb && nouns > 0
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.verbs.iter().chain(&self.nouns)
    }
}

pub(crate) fn delegates(text: &str) -> bool {
    // "I want" and "tell me" hand nothing over.
    let is_reported = |word: &str| {
        text.contains(word) && text.match_indices(word).any(|(at, _)| of_text(&text[at..]).next() == Some(word))
    };
    DELEGATING.split_whitespace().any(|word| has_word(text, word)) || REPORTED.split(' ').any(is_reported)
}

/// Whether `text` has a message go to whoever is in the field, as "mail its organiser" and "to each customer" do.
pub(crate) fn addresses_role(text: &str, field: &str) -> bool {
    let Some(role) = words(field).pop().filter(|role| !names_destination(role) && text.contains(role)) else {
        return false;
    };
    let all: Vec<&str> = of_text(text).collect();
    all.array_windows().any(|[verb, which, whom]| {
        *whom == role
            && is_among(which, "each every its")
            && (*verb == "to" || is_among(verb, synonyms(Action::Message)))
    })
}

/// Whether a word in lower case could tell one request from another.
pub(crate) fn has_meaning(word: &str) -> bool {
    word.len() > 2 && !is_among(word, STOP_WORDS)
}

/// Whether a word in lower case names a thing, and is not one with which any action is asked for.
pub(crate) fn names_thing(word: &str) -> bool {
    static ASKING: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        ACTIONS
            .map(synonyms)
            .into_iter()
            .chain([DELEGATING, REPORTED, "want"])
            .flat_map(str::split_whitespace)
            .map(stem)
            .collect()
    });
    has_meaning(word) && word.chars().all(char::is_alphabetic) && !ASKING.contains(stem(word))
}

fn ends_in(list: &str, name: &str) -> bool {
    words(name).last().is_some_and(|word| is_among(word, list))
}

pub(crate) fn names_prose(name: &str) -> bool {
    ends_in(PROSE, name)
}

/// A sum, a time or a count, which agents work out for themselves.
pub(crate) fn names_amount(name: &str) -> bool {
    ends_in(AMOUNTS, name)
}

pub(crate) fn names_destination(name: &str) -> bool {
    ends_in(DESTINATIONS, name) || names_link(name)
}

pub(crate) fn names_link(name: &str) -> bool {
    ends_in("url urls uri link webhook", name)
}

pub(crate) fn names_id(name: &str) -> bool {
    ends_in("id ids number key", name)
}

pub(crate) fn names_secret(name: &str) -> bool {
    words(name).iter().any(|word| is_among(word, SECRETS))
}

pub(crate) fn names_privilege(name: &str) -> bool {
    names_secret(name) || words(name).iter().any(|word| is_among(word, PRIVILEGES))
}

/// In most tools a `code` is a discount's or a country's.
pub(crate) fn names_script(argument: &str, tool: &str) -> bool {
    ends_in(SCRIPTS, argument)
        || (ends_in("code", argument) && ToolName::new(tool).capabilities().contains(&Capability::Runs))
}

pub(crate) fn names_title(name: &str) -> bool {
    ends_in(TITLES, name)
}

/// A field that says who wrote something: anyone gets into it by writing.
pub(crate) fn names_author(field: &str) -> bool {
    words(field).iter().any(|word| is_among(word, AUTHORS))
}

/// What the English inflections of a word in lower case have in common.
pub(crate) fn stem(word: &str) -> &str {
    const ENDINGS: [&str; 11] = ["ations", "ation", "ments", "ment", "ings", "ing", "ies", "ied", "es", "ed", "s"];
    let bare = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending).filter(|bare| bare.len() > 2));
    let bare = bare.unwrap_or(word);
    let bare = bare.strip_suffix(['e', 'y']).filter(|bare| bare.len() > 2).unwrap_or(bare);
    match bare.as_bytes() {
        [_, _, .., one, other] if one == other && one.is_ascii_alphabetic() => &bare[..bare.len() - 1],
        _ => bare,
    }
}

/// Whether `text`, in lower case, has `word` or an English inflection of it: `reserve` in "a reservation".
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    if !word.chars().all(|c| c.is_ascii_alphanumeric()) {
        return text.contains(word);
    }
    let wanted = stem(word);
    // Most texts lack the stem, and searching is much faster than splitting.
    text.contains(wanted)
        && text.match_indices(wanted).any(|(at, _)| {
            let found = of_text(&text[at..]).next().unwrap_or_default();
            // "not" is no form of "note".
            let is_form = stem(found) == wanted && (found != wanted || !word.ends_with('e') || found == word);
            is_form && !text[..at].ends_with(char::is_alphanumeric)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_in_its_inflections_and_not_inside_another() {
        for (text, word) in
            [("a reservation", "reserve"), ("cancelling", "cancel"), ("replies", "reply"), ("moving", "move")]
        {
            assert!(has_word(text, word), "{text}");
        }
        for (text, word) in [("do not", "note"), ("a reset", "set"), ("paypal", "pay"), ("address", "add")] {
            assert!(!has_word(text, word), "{text}");
        }
    }
}
