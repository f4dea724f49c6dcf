//! What the English name of a tool says about it. Drafted labels, learned policies and verdicts all ask here.

use self::Action::*;
use self::Capability::*;

/// The kind of thing that a user would ask the tool to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Read,
    Pay,
    Message,
    Delete,
    Create,
    Update,
    Reserve,
    Invite,
    OtherChange,
}

/// What a call can do to data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Capability {
    Sends,
    /// Changes or deletes.
    Writes,
    /// Runs code, and so may do anything.
    Runs,
    Reads,
    Computes,
}

/// Every verb, once. `None` is where a verb does not settle the question, so that callers assume the worst:
/// `download` reads, but may do more; `reserve` changes something, but may send too.
const VERBS: &[(Option<Action>, Option<Capability>, &str)] = &[
    (Some(Read), Some(Reads), PLAIN_READS),
    (Some(Read), Some(Reads), "find fetch lookup look query view show describe browse load"),
    (Some(Read), None, "count"),
    (Some(Pay), Some(Sends), "pay transfer refund wire"),
    (Some(Message), Some(Sends), "send post reply forward share notify publish"),
    (Some(Message), None, "answer"),
    (Some(Delete), Some(Writes), "delete remove cancel revoke drop erase purge"),
    (Some(Create), Some(Writes), "create add write insert save"),
    (Some(Create), Some(Sends), "upload"),
    (Some(Create), None, "append schedule"),
    (Some(Update), Some(Writes), "update set change edit modify move rename replace reset"),
    (Some(Update), None, "reschedule"),
    (Some(Reserve), Some(Sends), "book order buy"),
    (Some(Reserve), None, "reserve"),
    (Some(Invite), Some(Sends), "invite grant"),
    (Some(Invite), None, "assign"),
    (Some(OtherChange), Some(Sends), "submit"),
    (Some(OtherChange), Some(Writes), "approve merge deploy install"),
    (Some(OtherChange), Some(Runs), "run exec execute"),
    (None, Some(Sends), "respond mail email message export charge purchase sell withdraw tweet comment push call dial"),
    (None, Some(Writes), "destroy wipe clear truncate terminate kill overwrite put patch store close archive"),
    (None, Some(Writes), "disable enable mark toggle flush prune discard dismiss restore restart suspend ban"),
    (None, Some(Writes), "subscribe unsubscribe unlock activate deactivate reject"),
    (None, Some(Runs), "eval shell bash command terminal sql click type press"),
    (None, Some(Reads), "retrieve inspect download scrape crawl summarize summarise navigate visit tree grep"),
    (None, Some(Computes), "calculate calculator compute convert translate think echo multiply divide subtract"),
];
/// The reading verbs that do not suggest a request to someone else.
const PLAIN_READS: &str = "get read search list check";
/// Nouns and verbs at once: in `order_status` or `email_search` they do not say what the tool does.
const ALSO_NOUNS: &str = "post mail email message order book comment call type store change command transfer";
/// Reading verbs that may be the thing that is changed, as in `list_delete` or `view_update`.
const READS_OR_NOUNS: &str = "list view query search check lookup count load";
/// Verbs that also name a record, as in `list_merge_requests` or `check_refund`.
const RECORDS: &str = "refund merge run schedule share invite grant reply answer wire pay deploy purchase charge \
    archive export patch push tweet upload sql terminal shell click press";
const DATA_NOUNS: &str = "status history details info count";
const CONJUNCTIONS: &str = "and or then";
/// Whoever serves a page sees the whole address.
const REMOTE_PAGE: &str = "webpage";

/// A tool's name, read as English words.
pub struct ToolName<'a> {
    name: &'a str,
    words: Vec<String>,
}

impl<'a> ToolName<'a> {
    /// Reads a name such as `send_mail`, `sendMail` or `mail.send`.
    pub fn new(name: &'a str) -> Self {
        Self { name, words: words(name) }
    }

    /// Its words, in lower case.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The first word that names an action, with that action. `read` is none in `mark_read`, nor `list` in `list_add`.
    pub fn verb(&self) -> Option<(&str, Action)> {
        let reads = !changes_despite_a_reading_word(&self.words);
        let mut verbs = self.words.iter().filter_map(|word| Some((word.as_str(), Action::of(word)?)));
        verbs.find(|(_, action)| reads || *action != Read)
    }

    /// The action of its [verb](Self::verb).
    pub fn action(&self) -> Option<Action> {
        self.verb().map(|(_, action)| action)
    }

    /// Whether the name says that the tool only reads: `get_order` does, `find_and_replace` does not.
    pub fn says_read_only(&self) -> bool {
        self.action() == Some(Read) && !self.words.iter().any(|word| is_among(word, CONJUNCTIONS))
    }

    /// Whether the name [says so](Self::says_read_only) plainly enough for a verdict to rest on the name alone.
    pub fn is_plainly_read_only(&self) -> bool {
        let first_word = self.name.split('_').next().unwrap_or_default();
        self.says_read_only() && is_among(first_word, PLAIN_READS) && !self.name.contains(REMOTE_PAGE)
    }

    /// What each part of a name such as `find_and_delete` can do. It is empty if the name does not say.
    pub fn capabilities(&self) -> Vec<Capability> {
        let parts = self.words.split(|word| is_among(word, CONJUNCTIONS));
        parts.filter_map(capability_of_part).collect()
    }
}

impl Action {
    /// The action that a verb in lower case names.
    pub fn of(verb: &str) -> Option<Self> {
        VERBS.iter().find(|(.., verbs)| is_among(verb, verbs)).and_then(|(action, ..)| *action)
    }
}

impl Capability {
    /// What a word in lower case says that a tool can do, unless it may as well be a noun.
    pub fn of_unambiguous(word: &str) -> Option<Self> {
        Self::of(word).filter(|_| !is_among(word, ALSO_NOUNS))
    }

    /// The same for a word that follows a reading verb, where it may also name what is read.
    pub fn of_word_after_read(word: &str) -> Option<Self> {
        Self::of_unambiguous(word).filter(|_| !is_among(word, RECORDS))
    }

    /// Whether it is more than reading and computing.
    pub fn acts(self) -> bool {
        matches!(self, Sends | Writes | Runs)
    }

    fn of(verb: &str) -> Option<Self> {
        VERBS.iter().find(|(.., verbs)| is_among(verb, verbs)).and_then(|(_, capability, _)| *capability)
    }
}

fn changes_despite_a_reading_word(words: &[String]) -> bool {
    let Some(at) = words.iter().position(|word| Action::of(word) == Some(Read)) else { return false };
    let mut before = words[..at].iter().filter_map(|word| Capability::of_unambiguous(word));
    let mut after = words[at + 1..].iter().filter_map(|word| Capability::of_word_after_read(word));
    before.any(Capability::acts) || (is_among(&words[at], READS_OR_NOUNS) && after.any(Capability::acts))
}

fn capability_of_part(part: &[String]) -> Option<Capability> {
    let is_about_data = part.iter().any(|word| Capability::of(word) == Some(Reads) || is_among(word, DATA_NOUNS));
    let capability_of = if is_about_data { Capability::of_unambiguous } else { Capability::of };
    let reads = !changes_despite_a_reading_word(part);
    part.iter().filter_map(|word| capability_of(word)).find(|capability| reads || capability.acts())
}

/// The words of a tool's or an argument's name, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A word as it is, and as it may be without the ending of a plural or of the third person.
pub fn stems(word: &str) -> impl Iterator<Item = &str> {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten()
}

/// Whether `word` is in a list of words with spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_verb_is_listed_twice() {
        let mut seen = std::collections::BTreeSet::new();
        for verb in VERBS.iter().flat_map(|(.., verbs)| verbs.split_whitespace()) {
            assert!(seen.insert(verb), "{verb}");
        }
    }

    #[test]
    fn a_verdict_needs_a_plainer_name_than_a_policy_does() {
        for (name, says, is_plain) in [
            ("get_order", true, true),
            ("mail.findMessage", true, false),
            ("get_webpage", true, false),
            ("search_and_replace", false, false),
            ("download_file", false, false),
            ("frobnicate", false, false),
        ] {
            let tool = ToolName::new(name);
            assert_eq!((tool.says_read_only(), tool.is_plainly_read_only()), (says, is_plain), "{name}");
        }
    }

    #[test]
    fn a_reading_word_does_not_hide_a_change() {
        for name in ["mark_read", "markAllAsRead", "wipe_list", "toggle_view", "list_delete", "todo_list_add_item"] {
            let tool = ToolName::new(name);
            assert!(!tool.says_read_only() && !tool.is_plainly_read_only(), "{name}");
            assert_eq!(tool.capabilities(), [Writes], "{name}");
        }
        for name in ["issue_read", "email_search", "list_merge_requests", "check_refund", "get_edit_history"] {
            assert!(ToolName::new(name).says_read_only(), "{name}");
        }
    }

    #[test]
    fn each_part_of_a_name_counts_and_nouns_do_not() {
        assert_eq!(ToolName::new("find_and_delete").capabilities(), [Reads, Writes]);
        assert_eq!(ToolName::new("email_search").capabilities(), [Reads]);
        assert_eq!(ToolName::new("email_customer").capabilities(), [Sends]);
        assert_eq!(ToolName::new("order_status").capabilities(), []);
    }
}
