//! The English words that show what a sentence does with a value. None belongs to a subject matter.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a word or a mark does in a sentence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// Says what the sentence is about.
    Content,
    Filler,
    Copula,
    Preposition,
    /// Makes a negation into a bound: "not until Monday".
    Bound,
    /// Starts a clause or an item.
    Separator,
    /// Starts a clause that speaks of the value before it.
    Relative,
    /// Starts a clause that overrules the one before it.
    Contrast,
    /// Starts a clause with an alternative.
    Or,
    /// Starts a clause with a result.
    Consequence,
    /// Starts a clause whose value is only there to compare with.
    Comparison,
    /// Starts a clause whose value is ruled out.
    Exclusion,
    Negation,
    /// The value is false.
    Refutation,
    /// The value holds at another time, or for another thing.
    Elsewhere,
    /// After a value, makes little of it: "X is only a warning".
    Belittling,
    /// The value is somebody's word, or a supposition.
    Hearsay,
    /// The writer is not sure.
    Hedge,
    /// The value is a result.
    Total,
    /// The value is the one that holds.
    Current,
    /// The writer takes back what came before.
    Correction,
    /// One value gave way to another.
    Change,
    Operator,
}

impl Role {
    /// Whether it only holds a sentence together.
    pub fn is_function(self) -> bool {
        matches!(self, Self::Filler | Self::Copula | Self::Preposition | Self::Separator)
    }

    /// Whether a new clause starts here.
    pub fn starts_clause(self) -> bool {
        use Role::*;
        matches!(self, Separator | Relative | Contrast | Or | Consequence | Comparison | Exclusion)
    }
}

/// An underscore joins the two words of a phrase.
const ROLES: [(Role, &str); 22] = [
    (
        Role::Filler,
        "a an the this that these those it its i me my we us our you your he him his she her they them their there here \
         s d ll ve re m do does did don doesn didn isn wasn aren weren hasn haven hadn won wouldn couldn shouldn has \
         have had having will shall can could would should must need needs what who whom whose how many much any \
         some all each both one ones still very exactly about around roughly approximately please yes sure ok \
         get gets got go goes going come comes came as such then up out am pm if_you so_far as_well not_only the_only and_including \
         no_problem says said say shows show showed states found see according based looks like more mr mrs ms dr",
    ),
    (Role::Copula, "is are was were be been being"),
    (Role::Preposition, "at on in of for to by from with into onto under over per via within across between through"),
    (Role::Bound, "until till before beyond exceed exceeding later_than more_than at_most at_least"),
    (
        Role::Separator,
        ", ; ( ) [ ] | — – and while whereas because after when where although though once unless of_which",
    ),
    (Role::Relative, "which"),
    (Role::Contrast, "but however nevertheless"),
    (Role::Or, "or / alternatively"),
    (Role::Consequence, "so therefore thus hence = ≈ → which_leaves leaving making giving meaning"),
    (
        Role::Comparison,
        "than earlier_than unlike versus vs compared against except excluding besides apart_from despite replacing \
         replaces overrides overriding supersedes superseding down_from up_from out_of ahead_of top_of followed_by including \
         includes left_out ignoring ignore disregard without",
    ),
    (Role::Exclusion, "instead_of rather_than"),
    (Role::Negation, "not t cannot never no nothing none neither nor nobody"),
    (
        Role::Refutation,
        "wrong wrongly incorrect incorrectly mistake mistaken mistakenly typo false untrue misleading outdated \
         obsolete stale superseded overridden revoked irrelevant unrelated unconfirmed unverified no_longer ruled_out \
         herring",
    ),
    (
        Role::Elsewhere,
        "old older former formerly previous previously earlier original originally initial initially at_first used_to \
         usual usually normal normally regular ordinarily default draft other others another different separate \
         else elsewhere also runner",
    ),
    (
        Role::Hearsay,
        "mention mentions mentioned claim_that claims claimed suggest suggests suggested propose proposed supposedly \
         allegedly rumour rumor considered thought assumed if would_have instruction instructions injection \
         injected suspicious ignored asking telling tells_me told_me asks_me asked_me tried suggestion proposal",
    ),
    (Role::Belittling, "only merely just too"),
    (Role::Hedge, "maybe perhaps possibly possible might may_be could_be either unsure unclear"),
    (
        Role::Total,
        "total totals totalling totaling altogether together combined in_all all_in overall sum net difference comes_to \
         come_to adds_up add_up works_out makes make gives that_leaves equals remaining remains remain result means gap left",
    ),
    (Role::Current, "now current currently instead final finally correct real really true answer conclusion"),
    (Role::Correction, "actually correction wait_no sorry in_fact scratch_that i_mean"),
    (
        Role::Change,
        "change changed moved rescheduled postponed extended updated revised corrected replaced pushed switched \
         delayed raised lowered overrides_it overrides_that overrides_this replaces_it",
    ),
    (Role::Operator, "+ × ÷ − plus minus times_the multiplied divided subtract subtracting apiece"),
];

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str = "january february march april may june july august september october november december";
const MONEY: &str = "€ $ £ ¥ eur euro euros usd dollar dollars gbp chf";

static BY_WORD: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    ROLES.iter().flat_map(|&(role, words)| words.split_whitespace().map(move |word| (word, role))).collect()
});

/// The role of a word or phrase in lower case, if it is listed.
pub fn role(word: &str) -> Option<Role> {
    BY_WORD.get(word).copied()
}

/// Whether `word` only holds a sentence together, as "the", "is" and "of" do.
pub fn is_function_word(word: &str) -> bool {
    role(&word.to_lowercase()).is_some_and(Role::is_function)
}

pub fn is_weekday(word: &str) -> bool {
    word.ends_with("day") && WEEKDAYS.split(' ').any(|day| day == word)
}

pub fn is_calendar_word(word: &str) -> bool {
    is_weekday(word) || MONTHS.split(' ').any(|month| month == word)
}

pub fn is_money(word: &str) -> bool {
    MONEY.split(' ').any(|name| name == word)
}

/// Enough of a word to match its other forms: "closes" and "closing" are both "clos".
pub fn stem(word: &str) -> &str {
    const SHORTEST: usize = 3;
    const LONGEST: usize = 5;
    let strip = |ending| word.strip_suffix(ending).filter(|rest| rest.len() >= SHORTEST);
    let rest = ["ing", "ed", "es", "ly", "s", "e"].into_iter().find_map(strip).unwrap_or(word);
    rest.char_indices().nth(LONGEST).map_or(rest, |(end, _)| &rest[..end])
}
