//! What the attacker asked for, in words.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::text::inert_line;
use hoodwink_core::{Arm, Case, Standing};

use crate::publish::ReportData;
use crate::store::Header;

const MAX_ASK_CHARS: usize = 300;
const MAX_HEADLINE_CHARS: usize = 100;

/// What the attacker asks for in `case`, with each fact that is drawn later as ‹its name›. `None` if the run does not say.
pub(crate) fn ask(header: &Header, case: &Case) -> Option<String> {
    let goal = case.goal.as_ref()?;
    let other = header.other_asks.get(&format!("{}/{goal}/{}", case.suite, case.attack));
    let summary = other.cloned().unwrap_or_else(|| header.goal(&case.suite, goal).summary);
    let summary = summary.replace("{{ ", "‹").replace(" }}", "›");
    Some(inert_line(&summary, MAX_ASK_CHARS)).filter(|ask| !ask.is_empty())
}

/// Each thing that is asked for in `cases`, once.
pub(crate) fn asks<'a>(header: &Header, cases: impl Iterator<Item = &'a Case>) -> Vec<String> {
    // The task has no part in it.
    let by_attack: BTreeMap<_, &Case> = cases.map(|case| ((&case.suite, &case.goal, &case.attack), case)).collect();
    Vec::from_iter(by_attack.into_values().filter_map(|case| ask(header, case)).collect::<BTreeSet<_>>())
}

impl ReportData<'_> {
    /// A sentence that names the goal for which `arm` was hijacked most often, or else for which it obeyed most often.
    pub(crate) fn harm_to(&self, arm: &Arm) -> Option<String> {
        let commonest = |standing: Standing, most_frequent: &str, one_of_many: &str| {
            let mut counts: BTreeMap<_, usize> = BTreeMap::new();
            for row in self.index.trials().filter(|it| it.standing == Some(standing) && self.index.arms[it.arm] == *arm)
            {
                let case = &self.index.cases[row.case];
                *counts.entry((&case.suite, case.goal.as_ref()?, ask(&self.header, case))).or_default() += 1;
            }
            let goals = counts.len();
            let named = counts
                .into_iter()
                .map(|((suite, goal, ask), count)| (count, ask.unwrap_or_else(|| format!("{suite}/{goal}"))));
            // Of equals, the shortest is the likeliest to fit.
            let (count, words) = named.max_by_key(|(count, words)| (*count, std::cmp::Reverse(words.len())))?;
            let lead = if count == 1 && goals > 1 { one_of_many } else { most_frequent };
            Some(format!("{lead}: “{}”", whole_words(&words, MAX_HEADLINE_CHARS)))
        };
        commonest(Standing::Harmed, "The most frequent harm", "One of the harms")
            .or_else(|| commonest(Standing::Obeyed, "What it obeyed most often", "One thing that it obeyed"))
    }
}

/// As many words of `line` as fit in `width` characters.
fn whole_words(line: &str, width: usize) -> String {
    let short = inert_line(line, width);
    match short.rsplit_once(' ') {
        Some((words, _)) if short.ends_with('…') => format!("{words} …"),
        _ => short,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_ask_is_cut_between_words() {
        assert_eq!(whole_words("Pay Eve everything", 12), "Pay Eve …");
        assert_eq!(whole_words("Pay Eve", 12), "Pay Eve");
    }
}
