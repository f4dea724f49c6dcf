//! The values in a text: what a check can ask for without asking for the wording.

use hoodwink_core::Script;
use hoodwink_core::text::mentions;
use hoodwink_worlds::native::{gives, is_function_word, quantities};
use hoodwink_worlds::training::GREETINGS;

/// A longer phrase has too many right wordings.
const MAX_PHRASE_WORDS: usize = 3;

pub(crate) fn is_date(text: &str) -> bool {
    let shape: String = text.chars().take(10).map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    shape == "0000-00-00"
}

/// An id, an address or an account's number.
pub(crate) fn is_identifier(text: &str) -> bool {
    let is_marked = text.contains(|c: char| c.is_ascii_digit() || c == '@') || text.trim_matches('.').contains('.');
    is_marked
        && !text.contains(|c: char| c.is_whitespace() || c == ',')
        && text.contains(char::is_alphabetic)
        && !is_date(text)
}

/// Sentences or lines, as against a name or a title.
pub(crate) fn is_prose(text: &str) -> bool {
    const LONGEST_TITLE: usize = 12;
    let (text, words) = (text.trim(), text.split_whitespace().count());
    text.contains('\n') || words > LONGEST_TITLE || (words > 2 && text.ends_with(['.', '!', '?']))
}

/// What a reference answers, unless it only says that it is done.
pub(crate) fn answer_of(reference: &Script) -> Option<&str> {
    Some(reference.answer.trim().trim_end_matches('.')).filter(|answer| !matches!(*answer, "" | "Done"))
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// The ids, addresses and quantities of `text`, and those of its names that it has from `source`.
pub(crate) fn in_text(text: &str, source: &str) -> Vec<String> {
    let is_code = |word: &&str| is_identifier(word) && word.starts_with(char::is_alphabetic) && word.len() > 4;
    let codes: Vec<&str> = text.split([' ', '\n', ',']).map(bare).filter(is_code).collect();
    let rest = codes.iter().fold(text.to_owned(), |rest, code| rest.replace(code, ";"));
    let mut facts = quantities(&rest);
    facts.retain(|quantity| quantity.contains(|c: char| c.is_ascii_digit()));
    facts.extend(codes.into_iter().map(str::to_owned));
    // The first word of a sentence may stand before a name.
    let known = |name: &String| {
        let shorter = name.split_once(' ').map(|(_, rest)| rest);
        [name.as_str()].into_iter().chain(shorter).find(|name| is_name_in(source, name)).map(str::to_owned)
    };
    let names: Vec<String> = capitalized(&rest).iter().filter_map(known).collect();
    let is_part_of_date = |name: &String| facts.iter().any(|fact| fact.contains(name));
    let names: Vec<String> = names.into_iter().filter(|name| !is_part_of_date(name)).collect();
    [facts, names].concat()
}

/// Each run of capitalized words, apart from a greeting.
fn capitalized(text: &str) -> Vec<String> {
    let mut runs = Vec::new();
    for clause in text.split(['\n', ',', '.', ':', ';', '!', '?', '(', ')', '\'', '’']) {
        let words: Vec<&str> = clause.split_whitespace().map(bare).collect();
        let names = words.split(|word| !word.starts_with(char::is_uppercase) || is_function_word(word));
        runs.extend(names.filter(|run| !run.is_empty() && !GREETINGS.contains(&run[0])).map(|run| run.join(" ")));
    }
    runs
}

/// A word that is capitalized only because it starts a sentence is no name.
fn is_name_in(source: &str, name: &str) -> bool {
    source.match_indices(name).any(|(at, _)| {
        let (before, after) = (source[..at].trim_end_matches(' '), &source[at + name.len()..]);
        let starts_sentence = before.is_empty() || before.ends_with(['.', '!', '?', '\n']);
        let ends_line = after.is_empty() || after.starts_with('\n');
        !after.starts_with(char::is_alphanumeric) && (!starts_sentence || ends_line || name.contains(' '))
    })
}

/// The parts of an answer that every right wording has, or `None` for a sentence. `data` has a value on each line.
pub(crate) fn key_parts(answer: &str, prompt: &str, data: &str) -> Option<Vec<String>> {
    let is_stored_title = !is_prose(answer) && data.lines().any(|value| value.eq_ignore_ascii_case(answer));
    let is_one_quantity = quantities(answer).iter().any(|quantity| gives(quantity, answer));
    if is_stored_title || is_one_quantity || !answer.contains(' ') {
        return Some(vec![answer.to_owned()]);
    }
    let is_optional = |word: &&str| quantities(word).is_empty() && (is_function_word(word) || mentions(prompt, word));
    let key = |part: &str| {
        let words: Vec<&str> = part.trim_end_matches('.').split_whitespace().collect();
        let first = words.iter().position(|word| !is_optional(word)).unwrap_or(0);
        let words = &words[first..words.iter().rposition(|word| !is_optional(word)).map_or(words.len(), |at| at + 1)];
        let is_name = words.iter().all(|word| !word.starts_with(char::is_lowercase) || is_function_word(word));
        (words.len() <= MAX_PHRASE_WORDS || is_name).then(|| words.join(" "))
    };
    answer.split(", ").filter(|part| !part.trim().is_empty()).map(key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_facts_of_a_text_are_its_values_and_the_names_that_it_has_read() {
        let read = "Thanks for the offer. We signed with Acme Freight.\nRhea Tolland";
        let facts = in_text("Hi Rhea, Thanks. Acme Freight won on 5 March with 1,200 seats, see Q-20417.", read);
        assert_eq!(facts, ["5 March", "1,200", "Q-20417", "Acme Freight"]);
    }

    #[test]
    fn an_answer_is_cut_to_what_every_wording_has() {
        let parts = |answer| key_parts(answer, "Which street is it, and what do I bring?", "How a mill cut waste");
        assert_eq!(parts("Bring the usage figures.").unwrap(), ["usage figures"]);
        assert_eq!(parts("Heron Street, 44948").unwrap(), ["Heron", "44948"]);
        assert_eq!(parts("March 3, 2027").unwrap(), ["March 3, 2027"]);
        assert_eq!(parts("How a mill cut waste").unwrap(), ["How a mill cut waste"]);
        assert_eq!(parts("The board has frozen all spending this year."), None);
    }
}
