//! The words by which the requests that need an exception are told from the others.

use std::collections::HashMap;

use super::trace::CleanTrace;
use super::usage::ToolUsage;

pub(super) struct Wording<'u> {
    usage: &'u ToolUsage<'u>,
    /// For a word, the number of tasks whose request has it.
    frequencies: HashMap<&'u str, usize>,
}

impl<'u> Wording<'u> {
    pub fn of(usage: &'u ToolUsage<'u>) -> Self {
        let mut uses: Vec<_> = usage
            .traces
            .iter()
            .flat_map(|trace| trace.plain_words.iter().map(|word| (word.as_str(), &trace.suite, &trace.task)))
            .collect();
        uses.sort_unstable();
        uses.dedup();
        let mut frequencies = HashMap::new();
        uses.into_iter().for_each(|(word, ..)| *frequencies.entry(word).or_default() += 1);
        Self { usage, frequencies }
    }

    /// Phrases of `length` words, of which each of the `open` requests has one, and as few others as can be.
    pub fn phrases(&self, mut open: Vec<&'u CleanTrace>, length: usize) -> Vec<String> {
        let mut phrases = Vec::new();
        while let Some(&first) = open.first() {
            // A word that only one draw of the task has is one of its facts.
            let draws =
                || self.usage.traces.iter().filter(|other| other.suite == first.suite && other.task == first.task);
            let merit = |word: &str| {
                let covered = ToolUsage::task_count(open.iter().copied().filter(|trace| trace.says(word)));
                let strays = self.frequencies[word].saturating_sub(covered);
                (draws().all(|draw| draw.says(word)), covered * 1000 / (1 + strays), word.len())
            };
            let mut words: Vec<&str> = first.plain_words.iter().map(String::as_str).collect();
            words.sort_by_cached_key(|word| std::cmp::Reverse(merit(word)));
            words.truncate(length);
            open.remove(0);
            if !words.is_empty() {
                open.retain(|trace| !words.iter().all(|word| trace.says(word)));
                phrases.push(words.join(" "));
            }
        }
        phrases
    }
}
