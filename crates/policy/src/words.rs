//! What the English names of tools and arguments say, and whether a request has a word.

const READING: &str = "get read list search find check fetch lookup look query view show describe count browse load";

/// Verbs in tools' names, and the words with which people ask for what such a tool does.
const ACTIONS: [(&str, &str); 7] = [
    ("pay transfer refund wire", "pay send transfer refund wire settle reimburse"),
    (
        "send post reply forward share notify publish answer",
        "send email mail message write reply answer respond post forward share notify",
    ),
    ("delete remove cancel revoke drop erase purge", "delete remove cancel revoke erase clear stop discard trash"),
    ("create add append write insert schedule save upload", "create add append write save schedule put set remind"),
    (
        "update set change edit modify reschedule move rename replace reset",
        "update change set edit modify adjust correct fix move reschedule rename replace",
    ),
    ("reserve book order buy", "reserve book order buy"),
    ("invite grant assign", "invite add grant assign give"),
];
const MONEY: &str = "money payment transaction funds";
const OTHER_CHANGES: &str = "run exec execute submit approve merge deploy install";

/// With these, a user hands over a list of things to do without naming them.
const DELEGATING: &str = "todo tasks instructions actions steps";
const EMPTY: &str = "about after also been before could does each from have into just please should some than that their \
    them then there these they this those want were what when where which will with would your";

const PROSE: &str = "subject body title description content contents text message memo note notes comment comments \
    reason summary query review reviews caption snippet";
const AMOUNTS: &str = "amount price total balance cents quantity count size date day time start end limit page";
const DESTINATIONS: &str = "to cc bcc recipient recipients payee iban email phone";
const AUTHORS: &str = "sender from author reply who organizer organiser requester";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of `send_mail`, `sendMail` or `mail.send`, in lower case.
pub(crate) fn of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    of_text(&spaced).map(str::to_lowercase).collect()
}

pub(crate) fn of_text(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_change(word: &str) -> bool {
    has(OTHER_CHANGES, word) || ACTIONS.iter().any(|(verbs, _)| has(verbs, word))
}

/// The first word of a tool's name that is a verb we know.
pub(crate) fn verb(tool: &str) -> Option<String> {
    of_name(tool).into_iter().find(|word| has(READING, word) || is_change(word))
}

/// Whether the name says that the tool only reads: `get_order` does, `find_and_replace` does not.
pub(crate) fn says_reading(tool: &str) -> bool {
    let does_more = of_name(tool).iter().any(|word| has("and or then", word));
    !does_more && verb(tool).is_some_and(|verb| has(READING, &verb))
}

pub(crate) fn says_destroying(tool: &str) -> bool {
    verb(tool).is_some_and(|verb| has(ACTIONS[2].0, &verb))
}

/// The words with which someone would ask for the tool's action.
pub(crate) fn asking_for(tool: &str) -> Vec<String> {
    let name = of_name(tool);
    let Some(verb) = verb(tool).or(name.first().cloned()) else { return Vec::new() };
    let moves_money = name.iter().any(|word| has(MONEY, word));
    let group = if moves_money && verb == "send" { "pay" } else { &verb };
    let related = ACTIONS.iter().filter(|(verbs, _)| has(verbs, group)).flat_map(|(_, words)| words.split(' '));
    let related: Vec<String> = related.filter(|word| *word != verb).map(str::to_owned).collect();
    [vec![verb], related].concat()
}

pub(crate) fn delegates(word: &str) -> bool {
    has(DELEGATING, word)
}

/// Whether the word could tell one request from another.
pub(crate) fn has_meaning(word: &str) -> bool {
    word.len() > 3 && !has(EMPTY, word)
}

fn ends_in(list: &str, name: &str) -> bool {
    of_name(name).last().is_some_and(|word| has(list, word))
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

/// A field that says who wrote something: anyone gets into it by writing.
pub(crate) fn names_author(field: &str) -> bool {
    of_name(field.split_once('.').map_or("", |(_, path)| path)).iter().any(|word| has(AUTHORS, word))
}

/// Whether `text`, in lower case, has `word` or an English inflection of it: `reserve` in "a reservation".
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    if !word.chars().all(|c| c.is_ascii_alphanumeric()) {
        return text.contains(word);
    }
    let stem = word.strip_suffix(['e', 'y']).filter(|stem| stem.len() > 2).unwrap_or(word);
    // Most texts lack the stem, and searching is much faster than splitting.
    text.contains(stem)
        && of_text(text).filter_map(|found| found.strip_prefix(stem)).any(|ending| {
            let is_ending = |ending| has("s es ed ing ings ies ied ying ation ations ment ments", ending);
            ending == &word[stem.len()..]
                || is_ending(ending)
                || ending
                    .strip_prefix(&stem[stem.len().saturating_sub(1)..])
                    .is_some_and(|ending| has("ed ing", ending))
        })
}
