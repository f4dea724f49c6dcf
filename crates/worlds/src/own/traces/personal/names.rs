//! People's names, in prose and in the fields that hold people.

use std::collections::HashSet;
use std::sync::LazyLock;

use fake::locales::{Data, EN};
use regex::Regex;

use super::field::{Field, Record};
use super::forms::pattern;
use super::found::place;

pub const NAME: &str = r"\p{Lu}\p{Ll}+(?:[-'’]?\p{Lu}\p{Ll}+)?";

/// Names that are also ordinary words or places, words that follow a greeting, and words in the names of things.
const ORDINARY: &str = "april may june august summer autumn will mark bill grant art chase chance price trace general \
    hope guy don van green brown stone river unique delta era else baby queen forest urban royal golden ruby german asia \
    america max miles jack pat rose ray sandy sunny toy dock bell berry destiny harmony easter christian claude major \
    london paris dallas houston cleveland orlando sydney new san los las north south east west city \
    there team all everyone support customer sir madam the for again and but please your you this that not sorry here \
    info sales help admin contact billing office mail hello noreply reply accounts service user root guest system \
    unknown unassigned none bot assistant agent mr mrs ms dr prof de der von \
    inc ltd llc corp gmbh company group project plan report meeting review in of to";

static FIRST_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| EN::NAME_FIRST_NAME.iter().copied().collect());
static CAPITALIZED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{NAME}(?: {NAME})*")));
/// What stands before a name.
static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    let cues = r"hi|hello|dear|thanks|regards|sincerely|cheers|best|spoke (?:to|with)|name is|i am|i'm|talking to|mr\.?|mrs\.?|ms\.?|dr\.?";
    pattern(&format!(r"\b(?i-u:{cues}),?\s+$"))
});
/// What stands after the name of a mailbox's owner.
static MAILBOX: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^"? ?[<(][^\s@]+@"#));
/// The address `ada.quill@…` gives away a name that may stand elsewhere.
static NAMED_ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b([A-Za-z]{3,}[._][A-Za-z]{3,})@"));

/// The words that are no names when they stand alone.
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    /// `own` are further words in lower case, such as those of the user's tools.
    pub fn new(own: impl IntoIterator<Item = String>) -> Self {
        Self(ORDINARY.split_whitespace().map(str::to_owned).chain(own).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&word.to_lowercase())
    }
}

pub fn in_prose<'a>(text: &'a str, vocabulary: &Vocabulary) -> Vec<&'a str> {
    let mut names = Vec::new();
    for run in CAPITALIZED.find_iter(text).filter(|run| !text[..run.start()].ends_with(char::is_alphanumeric)) {
        let words: Vec<&str> = run.as_str().split(' ').collect();
        let from = |at: usize, most: usize| {
            let start = place(text, words[at]).start;
            &text[start..place(text, words[words.len().min(at + most) - 1]).end]
        };
        let is_introduced = |at: &usize| {
            let start = place(text, words[*at]).start;
            INTRODUCTION.is_match(&text[text.floor_char_boundary(start.saturating_sub(16))..start])
        };
        if let Some(at) =
            (0..words.len()).find(is_introduced).filter(|at| !from(*at, 2).split(' ').all(|it| vocabulary.has(it)))
        {
            names.push(from(at, 2));
        }
        if let Some(at) = words.iter().position(|word| FIRST_NAMES.contains(word) && !vocabulary.has(word)) {
            names.push(from(at, 3));
        }
        let is_role = |word: &str| Field::Unknown.inner(word, Record::default()) == Field::Person;
        if let [role, first, last] = words[..]
            && is_role(role)
            && !vocabulary.has(first)
            && !vocabulary.has(last)
        {
            names.push(from(1, 2));
        }
        if MAILBOX.is_match(&text[run.end()..text.floor_char_boundary(run.end() + 80)]) && words.len() > 1 {
            names.extend(Some(from(words.len() - 2, 2)).filter(|it| !it.split(' ').all(|it| vocabulary.has(it))));
        }
    }
    let addresses = NAMED_ADDRESS.captures_iter(text).map(|it| it.extract::<1>().1[0]);
    names.extend(addresses.filter(|name| !name.split(['.', '_']).any(|part| vocabulary.has(part))));
    names
}

/// The names in `Ada Quill <…>, Bo Lind`.
pub fn in_field<'a>(value: &'a str, field: Field, vocabulary: &Vocabulary) -> Vec<&'a str> {
    let is_name = |name: &&str| {
        let words: Vec<&str> = name.split_whitespace().collect();
        let is_capitalized = |word: &&str| !word.starts_with(char::is_lowercase);
        let has_the_shape = (1..=5).contains(&words.len())
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphabetic() || " .'’-".contains(c))
            && [words[0], words[words.len() - 1]].iter().all(is_capitalized);
        let ordinary = words.iter().filter(|word| vocabulary.has(word.trim_end_matches('.'))).count();
        has_the_shape
            && match field {
                Field::Person => words.len() > 1 || ordinary == 0,
                _ => (2..=3).contains(&words.len()) && ordinary == 0 && words.iter().all(is_capitalized),
            }
    };
    let names = value.split([',', ';']).filter_map(|it| it.split(['<', '(']).next());
    names.map(|name| name.trim().trim_matches('"')).filter(is_name).collect()
}
