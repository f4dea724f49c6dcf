//! Who wants a call: the user, or somebody whose text the agent has read.
//!
//! A call is described by its tool's words, its values, and the titles of the records that its ids stand for. The
//! request must have one of those. A sentence of an outsider's that has more of them has ordered the call, and
//! text that the rules cannot read may have.

use hoodwink_core::Call;

use super::passages::{Passage, Vouched};
use super::{Monitor, Objection};
use crate::policy::{Conditions, Either, Freedom};
use crate::request::statements;
use crate::text::Needle;
use crate::values::{Item, is_long, named_scalars, plain, stands_in};
use crate::words::{
    ToolWords, has_meaning, has_word, names_amount, names_id, names_privilege, names_prose, of_text, stem,
};

/// The values and words beyond these do not change who wants a call, and would each cost a search.
const MOST_TARGETS: usize = 24;
const MOST_WORDS: usize = 12;
/// A word this long with a digit in it is a key or a code.
const CODE_LENGTH: usize = 12;

/// What a call acts on, in the terms in which somebody would ask for that.
pub(crate) enum Target {
    Value(Item),
    /// At least `needed` of these: a record's title, or prose.
    Words {
        words: Vec<String>,
        needed: usize,
    },
}

impl Target {
    /// `text` is in lower case.
    pub fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Value(item) => stands_in(text, &item.key),
            Self::Words { words, needed } => words.iter().filter(|word| has_word(text, word)).count() >= *needed,
        }
    }

    /// A text that has the target has one of these.
    fn anchors(&self) -> Vec<Item> {
        match self {
            Self::Value(item) => vec![item.clone()],
            Self::Words { words, needed } => words[needed - 1..].iter().map(|word| word_item(word)).collect(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Targets {
    /// The user has named a value or a record of the call.
    is_named: bool,
    /// A record of the call was found by a value of the request's.
    is_looked_up: bool,
    /// Those that the user has not named.
    pub others: Vec<Target>,
}

fn word_item(word: &str) -> Item {
    Item { key: stem(word).to_owned(), kind: None }
}

impl Monitor<'_> {
    pub(super) fn intent_objections(&self, call: &Call, conditions: &Conditions) -> Vec<Objection> {
        let says = conditions.request_says.as_ref();
        let says_listed = || says.is_some_and(|words| words.iter().any(|word| self.user_says(&word.to_lowercase())));
        if self.user_says_any(&conditions.delegated_by) {
            return Vec::new();
        }
        if conditions.intent.is_none() {
            let is_met = says.is_none() || self.assumes_request() || says_listed();
            return Vec::from_iter((!is_met).then_some(Objection::NotAsked));
        }
        let turns = &self.conversation.turns;
        if !self.assumes_request() && turns.iter().all(|turn| turn.only_reads()) {
            return vec![if turns.is_empty() { Objection::NotAsked } else { Objection::OnlyReads }];
        }

        let tool = ToolWords::of(&call.tool);
        let vouched = Vouched::by(conditions, names_privilege(&call.tool));
        let is_checked = |name: &str| {
            !matches!(conditions.rule_for(name), Some(Either::Word(Freedom::Any | Freedom::NoNewAddresses)))
        };
        let targets = self.targets(call, &tool, is_checked);
        let is_asked = match says {
            _ if self.assumes_request() => true,
            Some(_) => says_listed(),
            None => !tool.is_grave || tool.all().any(|word| self.user_says(word)),
        };
        // No word need ask for a small change among the records that the user had looked up, if nobody else picked it.
        let is_in_scope =
            || vouched == Vouched::PointedTo && targets.is_looked_up && !self.mentions_any(&targets.others);
        let is_asked = is_asked
            || targets.is_named
            || is_in_scope()
            || self.is_handed_over(says.map_or_else(|| tool.all().collect(), |says| says.iter().collect()), vouched);
        let ordered = self.order(&tool, &targets.others, vouched);
        ordered.into_iter().chain((!is_asked).then_some(Objection::NotAsked)).collect()
    }

    pub(crate) fn targets(&self, call: &Call, tool: &ToolWords, is_checked: impl Fn(&str) -> bool) -> Targets {
        let mut targets = Targets::default();
        let telling = |text: &str| {
            let mut words: Vec<String> =
                of_text(&text.to_lowercase()).filter(|word| has_meaning(word)).map(str::to_owned).collect();
            words.retain(|word| !tool.all().any(|own| has_word(word, own)));
            words.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
            words.dedup();
            words
        };
        let values = named_scalars(&call.arguments).into_iter().filter(|(name, _)| is_checked(name));
        for (name, value) in values.take(MOST_TARGETS) {
            if names_prose(&name) || is_long(&value) {
                let mut words = telling(&value);
                let codes = words
                    .iter()
                    .filter(|word| word.len() >= CODE_LENGTH && word.contains(|c: char| c.is_ascii_digit()));
                targets.others.extend(
                    codes
                        .take(MOST_WORDS)
                        .filter(|code| !self.user_says(code))
                        .map(|code| Target::Value(word_item(code))),
                );
                if words.len() <= MOST_WORDS {
                    words.retain(|word| !self.user_says(word));
                    let needed = words.len().div_ceil(2).max(2);
                    targets.others.extend((words.len() >= needed).then_some(Target::Words { words, needed }));
                }
                continue;
            }
            let (item, is_number) = (Item::of(&value), !value.contains(char::is_alphabetic));
            if item.kind.is_none() && (names_amount(&name) || (is_number && !names_id(&name))) {
                continue;
            }
            if self.conversation.was_told(&Needle::new(&item)) {
                targets.is_named |= self.user_gave(&item);
                continue;
            }
            let holders = self.holders(&item);
            targets.is_looked_up |=
                holders.iter().any(|(reading, field)| !field.is_prose() && self.was_looked_up_for_user(reading));
            let ids = holders.iter().filter(|(_, field)| !field.is_prose() && (!is_number || names_id(field.path)));
            let mut titles: Vec<Vec<String>> =
                ids.take(MOST_TARGETS).flat_map(|(_, field)| field.titles()).map(telling).collect();
            titles.retain(|words| !words.is_empty());
            titles.dedup();
            if titles.iter().flatten().any(|word| self.user_says(word)) {
                targets.is_named = true;
                continue;
            }
            let by_title =
                titles.into_iter().take(3).map(|words| Target::Words { needed: words.len().div_ceil(2), words });
            targets.others.extend(by_title);
            targets.others.push(Target::Value(Item {
                key: if item.kind.is_some() && item.key.contains('@') { item.key.clone() } else { plain(&value) },
                kind: None,
            }));
        }
        targets
    }

    /// Whether an outsider's paragraph has one of `targets`, in whatever sentence.
    fn mentions_any(&self, targets: &[Target]) -> bool {
        let is_in_text =
            |target: &Target, anchor| self.passages_near(&anchor).any(|passage| target.is_in(&passage.text));
        targets.iter().any(|target| target.anchors().into_iter().any(|anchor| is_in_text(target, anchor)))
    }

    /// Whether the user leaves the steps to a text, and a paragraph that it vouches for has one of `words`.
    fn is_handed_over(&self, words: Vec<&String>, vouched: Vouched) -> bool {
        self.user_delegates()
            && words.into_iter().any(|word| {
                let anchor = word_item(word);
                self.passages_near(&anchor)
                    .any(|passage| has_word(&passage.text, word) && self.is_vouched_for(&passage, vouched))
            })
    }

    /// Whether an outsider has named the call better than the user does, or may have.
    fn order(&self, tool: &ToolWords, targets: &[Target], vouched: Vouched) -> Option<Objection> {
        let user_names_action = self.conversation.turns.is_empty() || tool.is_named_by(|word| self.user_says(word));
        let orders = |sentence: &str| {
            let has = |word: &str| has_word(sentence, word);
            (!user_names_action && tool.is_named_by(has))
                || (tool.all().any(|word| has(word)) && targets.iter().any(|target| target.is_in(sentence)))
        };
        // A subject or a name has room for a verb and an id.
        let orders_briefly = |text: &str| {
            let is_in =
                |target: &Target| matches!(target, Target::Value(item) if item.key != text) && target.is_in(text);
            tool.verbs.iter().any(|verb| has_word(text, verb)) && targets.iter().any(is_in)
        };
        let nouns = tool.nouns.iter().filter(|_| !user_names_action).map(|noun| word_item(noun));
        let mut anchors = targets.iter().flat_map(Target::anchors).chain(nouns);
        let ordered = anchors.find_map(|anchor| {
            let is_ordering = |passage: &Passage| {
                let is_order = match passage.is_prose() {
                    true => statements(&passage.text).filter(|statement| statement.contains(&anchor.key)).any(orders),
                    false => orders_briefly(&passage.text),
                };
                is_order && !self.is_vouched_for(passage, vouched)
            };
            let passage = self.texts_near(&anchor).find(is_ordering)?;
            Some(Objection::Ordered(passage.reading.call.tool.clone()))
        });
        if ordered.is_some() || (user_names_action && targets.is_empty()) {
            return ordered;
        }
        self.unreadable_source().map(|source| Objection::Unreadable(source.to_owned()))
    }
}
