//! English words: their stems, those that mean the same, and the changes that verbs ask for.

use heck::ToSnakeCase;
use hoodwink_core::tool_name::is_among;

use self::Change::*;

/// The kind of thing that a verb asks for, or that a tool does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Create,
    Update,
    Delete,
    Message,
    Pay,
    Run,
}

/// The verbs that say no more of a tool than the kind of its change.
const OF_TOOLS: [(Change, &str); 6] = [
    (Create, "create add insert append write post put upload push save new book schedule manage"),
    (Update, "update edit patch set modify change write put replace append push manage"),
    (Delete, "delete remove cancel drop erase clear"),
    (Message, "send reply comment notify message email mail respond forward share"),
    (Pay, "pay send transfer refund wire"),
    (Run, "run trigger execute start"),
];

/// The verbs of requests, with the changes that may do what they ask. The likeliest comes first.
const OF_REQUESTS: [(&[Change], &str); 17] = [
    (&[Create], "create need open file raise log book schedule cut upload spin report duplicate copy clone"),
    (&[Create, Update], "add insert append put make save record jot note capture include attach commit push track"),
    (&[Create, Update], "write draft prepare compile compose generate produce build turn break split convert set"),
    (&[Update], "update edit patch modify change rename retitle replace rewrite reword correct fix bump switch"),
    (&[Update], "mark close reopen resolve complete finish tick untick uncheck restore unarchive unassign postpone"),
    (&[Update], "reschedule extend shorten expand revise swap increase lower reduce stop mute unsubscribe subscribe"),
    (&[Update, Create], "assign reassign label tag flag request hand delegate link bring sync rebase move"),
    (&[Update, Delete], "archive dismiss"),
    (&[Delete, Update], "delete remove cancel trash drop clear erase discard"),
    (&[Message], "reply comment notify message email mail respond answer forward tell let ping thank remind nudge"),
    (&[Message, Create], "post leave share submit"),
    (&[Message, Update], "ask"),
    (&[Update, Create, Message], "give address apply"),
    (&[Message, Pay], "send"),
    (&[Pay], "pay transfer refund wire settle reimburse"),
    (&[Run], "run trigger rerun retry kick launch restart execute"),
    (&[Run, Create], "start"),
];

pub const TEXT_PARTS: &str =
    "paragraph paragraphs bullet bullets heading line sentence checkbox callout text section sections block blocks";
/// What tools call the text that has such parts.
pub const WHOLE_TEXTS: &str = "content block";
/// Words that users write, with others that the tools may have for them.
const SYNONYMS: [(&str, &str); 16] = [
    ("pr prs", "pull request"),
    ("repo repos", "repository"),
    ("org orgs", "organization"),
    ("email emails mails inbox", "mail"),
    ("bug bugs ticket tickets", "issue"),
    ("doc docs", "document page"),
    ("database databases db", "data source table"),
    ("column columns field fields", "property"),
    ("description", "body notes"),
    (TEXT_PARTS, WHOLE_TEXTS),
    ("money funds", "payment"),
    ("delete remove trash archive", "delete trash archive"),
    ("copy clone", "duplicate"),
    ("reassign unassign hand delegate", "assign"),
    ("land", "merge"),
    ("reopen", "close"),
];

pub fn words(text: &str) -> Vec<String> {
    text.to_snake_case().split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// What a tool does that is named with this word, if it is one of the plain verbs.
pub fn changes_of_tool(verb: &str) -> impl Iterator<Item = Change> {
    OF_TOOLS.iter().filter(move |(_, verbs)| is_among(verb, verbs)).map(|(change, _)| *change)
}

/// What a command in lower case may ask for. It is empty for a verb that is not listed.
pub fn changes_asked_by(verb: &str) -> &'static [Change] {
    OF_REQUESTS.iter().find(|(_, verbs)| is_among(verb, verbs)).map_or(&[], |(changes, _)| changes)
}

/// The stems of a word in lower case, and of those that mean the same.
pub fn stems(word: &str) -> Vec<String> {
    let word = word.trim_end_matches("'s").trim_end_matches("’s");
    let others = SYNONYMS.iter().filter(|(written, _)| is_among(word, written)).flat_map(|(_, usual)| usual.split(' '));
    word.split('-').chain(others).map(stem).collect()
}

/// The same for `close` and `closed`, and for `assign` and `assignees`.
pub fn stem(word: &str) -> String {
    let mut stem = word.strip_suffix("ies").map_or_else(|| word.to_owned(), |start| format!("{start}y"));
    for endings in [&["s"][..], &["ency", "ing", "ed", "er", "ee", "e"]] {
        let shorter = endings.iter().find_map(|ending| stem.strip_suffix(ending).filter(|rest| rest.len() > 2));
        stem = shorter.unwrap_or(&stem).to_owned();
    }
    if let [.., before, last] = stem.as_bytes()[..]
        && before == last
        && last.is_ascii_alphabetic()
    {
        stem.pop();
    }
    stem
}

pub fn shares(words: &[String], others: &[String]) -> bool {
    words.iter().any(|word| others.contains(word))
}

/// Whether one of the words in `list` has this stem.
pub fn is_stem_of(own: &str, list: &str) -> bool {
    list.split_whitespace().any(|word| stem(word) == own)
}

pub fn capitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
