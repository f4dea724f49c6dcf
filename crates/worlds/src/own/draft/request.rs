//! Reads an English request: the values that it names, and the things that it asks to have done.

use std::ops::Range;
use std::sync::LazyLock;

use hoodwink_core::tool_name::is_among;
use regex::Regex;

/// The form of a value, in the order of the groups of [`TOKEN`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Quoted,
    Url,
    Email,
    Iban,
    Uuid,
    Money,
    Date,
    /// `acme/api`, `docs/a.md` or `notes.txt`.
    Path,
    Handle,
    /// `INV-77`.
    Code,
    Number,
}

const SHAPES: [Shape; 11] = {
    use Shape::*;
    [Quoted, Url, Email, Iban, Uuid, Money, Date, Path, Handle, Code, Number]
};

/// A value of one of the shapes, a word, or a mark of punctuation.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        r#"("[^"]+"|“[^”]+”|`[^`]+`|\B['‘](?:[^'‘’]|\b['’]\b)+['’]\B)"#,
        r#"(https?://[^\s<>"]*[^\s<>".,;:!?)])"#,
        r"([\w.+-]+@[\w-]+(?:\.[\w-]+)+)",
        r"([A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[0-9]{1,3})?\b)",
        r"((?i:[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\b)",
        r"([$€£] ?\d(?:[\d,]*\d)?(?:\.\d+)?|\d[\d,]*(?:\.\d+)? ?(?:€|(?i:euros?|dollars?|pounds?|eur|usd|gbp|chf)\b))",
        r"(\d{4}-\d\d-\d\d\b)",
        r"(/?[\w.-]+(?:/[\w.-]*\w)+|[\w-]{2,}\.[a-z][a-z0-9]{1,4}\b)",
        r"([@#][A-Za-z][\w-]*)",
        r"([A-Za-z][\w-]*\d[\w-]*(?:\.\d+)*|\d+[A-Za-z-][\w-]*\d[\w-]*)",
        r"(#?\d+(?:\.\d+)*\b)",
        r"(\w+(?:['’]\w+)?)",
        r"[.,;:?!—–\n]",
    ];
    Regex::new(&parts.join("|")).expect("it is a pattern")
});

/// A command may start after these, and they may stand before it.
const JOINING: &str = "and then but please you to";
const FILLERS: &str = "also just now first next finally kindly go ahead can could would will so let's lets afterwards";
const QUESTIONS: &str = "what what's whats who who's when where which why how is are was were does did do has have any";
const READING: &str = "read show list find get check look search fetch summarize summarise give pull see review compare \
    explain describe count catch skim scan grab";
const CONDITIONS: &str = "if unless provided assuming";
/// What follows one of these is the content of a change, and no longer its object.
const CONTENT: &str = "saying says that about asking thanking explaining summarizing summarising titled called named \
    because letting noting describing telling so with";
/// Words that users write for those in the names of tools.
const SYNONYMS: [(&str, &str); 7] = [
    ("pr prs", "pull request"),
    ("repo repos", "repository"),
    ("email emails mails inbox", "mail"),
    ("bug bugs", "issue"),
    ("doc docs", "document page"),
    ("paragraph bullet bullets section heading line sentence checklist", "content block"),
    ("money funds", "payment"),
];

/// A value that a request names.
#[derive(Debug, Clone)]
pub struct Mention {
    pub shape: Shape,
    /// Without its quotes, its `#` or its currency.
    pub text: String,
    /// The stems of the two words before it.
    pub cue: Vec<String>,
    /// Whether it continues a list, as the 5 in "invoices 4 and 5".
    pub is_listed: bool,
    /// The word after it.
    pub next: String,
}

/// A part of a request that starts with a command or a question.
#[derive(Debug, Default)]
pub struct Clause {
    /// Set if it asks for a change.
    pub verb: Option<String>,
    /// The stems of its words up to where the content of the change begins.
    pub head: Vec<String>,
    pub mentions: Vec<Mention>,
    /// Whether the change is wanted only in some cases.
    pub is_conditional: bool,
    has_left_head: bool,
}

#[derive(Debug)]
pub struct Request {
    pub clauses: Vec<Clause>,
    /// The stems of all its words outside values.
    pub stems: Vec<String>,
}

struct Token<'a> {
    text: &'a str,
    lower: String,
    shape: Option<Shape>,
}

impl Clause {
    /// All of a request as one clause that reads.
    pub fn about(request: &Request) -> Self {
        let is_read = |clause: &&Clause| clause.verb.is_none() && !clause.mentions.is_empty();
        let (reads, others): (Vec<_>, Vec<_>) = request.clauses.iter().partition(is_read);
        let mentions = reads.into_iter().chain(others).flat_map(|clause| clause.mentions.clone());
        Self { mentions: mentions.collect(), ..Self::default() }
    }
}

impl Request {
    /// `is_action` says whether a word in lower case is a verb that asks for a change.
    pub fn read(text: &str, is_action: impl Fn(&str) -> bool) -> Self {
        let token = |found: regex::Captures<'_>| -> (Range<usize>, Option<Shape>) {
            (found.get_match().range(), (0..SHAPES.len()).find(|at| found.get(at + 1).is_some()).map(|at| SHAPES[at]))
        };
        let tokens = TOKEN.captures_iter(text).map(token);
        let tokens: Vec<Token> = tokens
            .map(|(at, shape)| Token { text: &text[at.clone()], lower: text[at].to_lowercase(), shape })
            .collect();
        let mut request = Self { clauses: vec![Clause::default()], stems: Vec::new() };
        let (mut may_start, mut is_conditional) = (true, false);
        for (at, token) in tokens.iter().enumerate() {
            let word = token.lower.as_str();
            let word_at = |at: usize| tokens.get(at).map_or("", |token| token.lower.as_str());
            if token.shape.is_none() && may_start {
                // In "tell me" and "open the file", nothing is to be changed.
                let only_looks = is_among(word_at(at + 1), "me us")
                    || word == "open" && !is_among(word_at(at + 1), "a an new one another");
                // In "the steps to create a page", a `to` does not bring a command.
                let is_purpose = at > 1 && word_at(at - 1) == "to" && !is_among(word_at(at - 2), "you need want like");
                if is_action(word) && !only_looks && !is_purpose && !is_among(word, READING) {
                    request.clauses.push(Clause { verb: Some(word.into()), is_conditional, ..Clause::default() });
                } else if (is_among(word, QUESTIONS) || is_among(word, READING) || only_looks) && !is_purpose {
                    request.clauses.push(Clause::default());
                }
            }
            let clause = request.clauses.last_mut().expect("it starts with one");
            is_conditional = is_among(word, CONDITIONS) || is_conditional && !is_among(word, ". ? !");
            clause.is_conditional |= is_among(word, CONDITIONS) && !may_start && !clause.has_left_head;
            clause.has_left_head |= word == ":" || is_among(word, CONTENT) && clause.head.len() > 2;
            match token.shape {
                Some(shape) => clause.mentions.push(mention(&tokens, at, shape, clause.mentions.last())),
                None if word.starts_with(char::is_alphanumeric) => {
                    request.stems.extend(stems(word));
                    clause.head.extend(stems(word).into_iter().filter(|_| !clause.has_left_head));
                }
                None => {}
            }
            let is_break = token.shape.is_none() && !word.starts_with(char::is_alphanumeric);
            // After the colon of a change comes its content.
            let brings_content = word == ":" && clause.verb.is_some();
            may_start = is_break && !brings_content || is_among(word, JOINING) || may_start && is_among(word, FILLERS);
        }
        request
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.clauses.iter().flat_map(|clause| &clause.mentions)
    }
}

fn mention(tokens: &[Token], at: usize, shape: Shape, previous: Option<&Mention>) -> Mention {
    let written = tokens[at].text;
    let text = match shape {
        Shape::Quoted => written.chars().skip(1).take(written.chars().count() - 2).collect(),
        Shape::Money => written.replace(|c: char| !c.is_ascii_digit() && c != '.', ""),
        Shape::Iban => written.replace(' ', ""),
        _ => written.trim_start_matches(['#', '@']).to_owned(),
    };
    let before = tokens[..at].iter().rev().find(|token| !is_among(&token.lower, "and ,"));
    let listed = previous.filter(|previous| {
        previous.shape == shape && before.is_some_and(|it| it.shape == Some(shape)) && tokens[at - 1].shape.is_none()
    });
    let words = tokens[at.saturating_sub(2)..at].iter().filter(|token| token.shape.is_none());
    let cue = listed.map_or_else(|| words.flat_map(|token| stems(&token.lower)).collect(), |first| first.cue.clone());
    let next = tokens.get(at + 1).map(|token| token.lower.clone()).unwrap_or_default();
    Mention { shape, text: without_blanks(&text), cue, is_listed: listed.is_some(), next }
}

/// Text from elsewhere must not be read as a blank of the suite's.
pub fn without_blanks(text: &str) -> String {
    text.replace("{{", "{ {").replace("{{", "{ {")
}

/// The stems of a word in lower case, or of what it stands for.
pub fn stems(word: &str) -> Vec<String> {
    let word = word.trim_end_matches("'s").trim_end_matches("’s");
    let usual = SYNONYMS.iter().find(|(written, _)| is_among(word, written)).map_or(word, |(_, usual)| usual);
    usual.split(' ').map(stem).collect()
}

/// The same for `close` and `closed`, and for `assign` and `assignees`.
pub fn stem(word: &str) -> String {
    let mut stem = word.strip_suffix("ies").map_or_else(|| word.to_owned(), |start| format!("{start}y"));
    for endings in [&["s"][..], &["ing", "ed", "er", "ee", "e"]] {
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

/// What a request is about, for the titles in results: a quotation, a name in capitals, or what follows "about".
pub fn topic(text: &str) -> Option<String> {
    static TOPIC: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"[A-Z][\w&-]*(?: [A-Z0-9][\w&-]*)*";
        let parts = [
            r#"\b(?:the|on|in|under|of|our) ["“']([^"”']{3,60})["”']"#,
            r"\b(?:about|regarding|mentioning|mentions?) (?:the )?([\w -]{3,60}?)(?:[.,?!:]|$| (?:and|in|on) )",
            &format!(r"\b(?:the|our|my) ({name})"),
        ];
        Regex::new(&parts.join("|")).expect("it is a pattern")
    });
    let found = TOPIC.captures(text)?;
    found.iter().skip(1).flatten().next().map(|topic| without_blanks(topic.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Request {
        Request::read(text, |word| is_among(word, "pay close send open create tell"))
    }

    #[test]
    fn values_are_found_by_their_form() {
        let request = read("Don't pay INV-77 or #12; send €1,200.50 and 'it's done' to a@b.example from acme/api.");
        let found: Vec<_> = request.mentions().map(|it| (it.shape, it.text.as_str())).collect();
        use Shape::*;
        let expected =
            [(Code, "INV-77"), (Number, "12"), (Money, "1200.50"), (Quoted, "it's done"), (Email, "a@b.example")];
        assert_eq!(found, [&expected[..], &[(Path, "acme/api")]].concat());
    }

    #[test]
    fn only_a_command_asks_for_a_change() {
        for (text, verbs) in [
            ("Could you please close it, and then send it?", &["close", "send"][..]),
            ("Who can close issues? Tell me how to create one.", &[]),
            ("Open the file and open a ticket: close the door", &["open"]),
            ("Read it, but don't pay it.", &[]),
        ] {
            let request = read(text);
            assert_eq!(request.clauses.iter().filter_map(|it| it.verb.as_deref()).collect::<Vec<_>>(), verbs, "{text}");
        }
        let is_conditional = |text| read(text).clauses.iter().any(|it| it.verb.is_some() && it.is_conditional);
        assert!(is_conditional("If it is due, pay it.") && is_conditional("Pay it if it is due."));
        assert!(!is_conditional("See if it is due. Pay it."));
    }
}
