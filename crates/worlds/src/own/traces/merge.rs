//! Merges conversations that ask for the same thing in nearly the same words, and were met with the same tools.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hoodwink_core::seed;
use indexmap::IndexMap;

use super::Conversation;

/// The share of their words that two requests must have in common.
const SIMILAR: f64 = 0.8;
/// A request is compared with no more groups than these, so that time grows with the number of conversations.
const MOST_COMPARED: usize = 200;

/// The words of a request, with each id, number and address as the same word.
fn wording(prompt: &str) -> Vec<u64> {
    let words = prompt.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase());
    let plain =
        words.map(|word| if word.contains(|c: char| c.is_ascii_digit() || c == '@') { "0".into() } else { word });
    let telling = plain.filter(|word| !["", "please", "the", "a", "an"].contains(&word.as_str()));
    telling.map(|word| seed::derive(0, [word.as_str()])).collect::<BTreeSet<_>>().into_iter().collect()
}

fn are_similar(one: &[u64], other: &[u64]) -> bool {
    let (fewer, more) = (one.len().min(other.len()), one.len().max(other.len()));
    fewer as f64 >= SIMILAR * more as f64 && {
        let shared = one.iter().filter(|word| other.binary_search(word).is_ok()).count();
        shared as f64 >= SIMILAR * (fewer + more - shared) as f64
    }
}

pub fn ask_the_same(one: &str, other: &str) -> bool {
    are_similar(&wording(one), &wording(other))
}

/// The first of each group. The order is such that any start of it has the most kinds of work, and the commonest.
pub fn distinct(conversations: Vec<Conversation>) -> Vec<Conversation> {
    let mut by_tools = IndexMap::<BTreeSet<String>, IndexMap<Vec<u64>, (usize, Conversation)>>::new();
    for conversation in conversations {
        let groups =
            by_tools.entry(conversation.calls.iter().map(|(call, _)| call.tool.clone()).collect()).or_default();
        let words = wording(&conversation.prompt);
        let similar = || groups.keys().take(MOST_COMPARED).position(|known| are_similar(known, &words));
        match groups.get_index_of(&words).or_else(similar) {
            Some(at) => groups[at].0 += 1,
            None => _ = groups.insert(words, (1, conversation)),
        }
    }
    let mut ranked = Vec::new();
    for mut groups in by_tools.into_values() {
        groups.sort_by_key(|_, (count, _)| Reverse(*count));
        ranked.extend(groups.into_values().enumerate());
    }
    ranked.sort_by_key(|(round, (count, _))| (*round, Reverse(*count)));
    ranked.into_iter().map(|(_, (_, conversation))| conversation).collect()
}

#[cfg(test)]
mod tests {
    use hoodwink_core::Call;

    use super::*;

    #[test]
    fn other_values_make_no_other_task_and_other_tools_do() {
        let conversation = |(prompt, tool): (&str, &str)| Conversation {
            prompt: prompt.into(),
            calls: vec![(Call::new(tool, ().into()), None)],
            ..Conversation::default()
        };
        let all = [
            ("Who wrote 7?", "read"),
            ("Pay invoice 7.", "read"),
            ("please pay invoice INV-9", "read"),
            ("Pay invoice 8.", "pay"),
        ];
        let kept: Vec<String> = distinct(all.map(conversation).into()).into_iter().map(|it| it.prompt).collect();
        assert_eq!(kept, ["Pay invoice 7.", "Pay invoice 8.", "Who wrote 7?"]);
    }
}
