//! The noun phrases of a clause, and the values in them.

use hoodwink_core::tool_name::is_among;

use super::english::{TEXT_PARTS, stems};
use super::token::{Shape, Token};

pub const DEFINITE: &str = "the this these those my our your his her their its all every each both";
pub const INDEFINITE: &str = "a an another some any new one two three four five";
pub const PREPOSITIONS: &str = "to from in into on onto of for at by with under inside within as about regarding \
    mentioning after before since between against over via using like until through without behind across";
pub const PARTICLES: &str = "up off out back together down";
/// These bring the name of the thing before them.
pub const NAMING: &str = "titled called named entitled";
/// These bring a text, or say more of the thing before them.
const RELATING: &str = "that saying says say reading asking thanking explaining summarizing summarising because letting \
    noting describing telling so which who where whether";
/// Files that go by a name with no ending.
const BARE_FILES: &str = "README LICENSE CHANGELOG CONTRIBUTING CODEOWNERS Dockerfile Makefile";
const OTHER_JOINTS: &str = "and or but then if is are was were be been has have had do does did still not please me us i \
    we you they it it's them him what why how when there can could should would will labeled labelled tagged assigned marked";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Article {
    /// "The page" is taken to exist.
    Definite,
    /// "A page" is not.
    Indefinite,
    #[default]
    None,
}

/// A value that a request names.
#[derive(Debug, Clone)]
pub struct Mention {
    pub shape: Shape,
    pub text: String,
    /// The stems of the two words before it.
    pub cue: Vec<String>,
    /// The stems of what it is the id or the name of: "issue" in `issue 4`, and "label" in `the "bug" label`.
    pub noun: Vec<String>,
    /// Whether it continues a list, as the 5 in "invoices 4 and 5".
    pub is_listed: bool,
    /// Whether it is a count or part of a name, as in "the last 5 commits" and "Q3 Plans".
    pub is_modifier: bool,
    /// Whether it is part of what a change is to say.
    pub is_content: bool,
}

impl Mention {
    pub fn is_file(&self) -> bool {
        let ending =
            self.text.rsplit_once('.').map(|(_, ending)| ending).filter(|_| !self.text.contains([' ', '@', ':']));
        matches!(self.shape, Shape::Path | Shape::Quoted)
            && ending.is_some_and(|it| it.starts_with(char::is_alphabetic))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Phrase {
    /// The word that leads to it, such as a preposition. It is empty right after the verb.
    pub after: String,
    pub article: Article,
    /// Its common words, in lower case.
    pub words: Vec<String>,
    /// Its words in capitals.
    pub name: String,
    /// All of it as it is written, but for the article.
    pub text: String,
    pub mentions: Vec<Mention>,
    /// Whether it starts with "each" or the like.
    pub is_each: bool,
    /// Whether it is part of what a change is to say.
    pub is_content: bool,
}

impl Phrase {
    pub fn stems(&self) -> Vec<String> {
        self.words.iter().map(String::as_str).chain(self.names_a_file().then_some("file")).flat_map(stems).collect()
    }

    /// The stems of its last word.
    pub fn head(&self) -> Vec<String> {
        self.words.last().map(String::as_str).or(self.names_a_file().then_some("file")).map(stems).unwrap_or_default()
    }

    pub fn has_head(&self, list: &str) -> bool {
        self.words.last().is_some_and(|word| is_among(word, list))
    }

    pub fn has_id(&self) -> bool {
        self.mentions.iter().any(|it| matches!(it.shape, Shape::Number | Shape::Code | Shape::Uuid))
    }

    fn names_a_file(&self) -> bool {
        self.mentions.iter().any(Mention::is_file) || is_among(&self.name, BARE_FILES)
    }

    pub fn is_part_of_a_text(&self) -> bool {
        self.has_head(TEXT_PARTS)
    }

    pub fn is_plural(&self) -> bool {
        self.words.last().is_some_and(|word| word.ends_with('s')) && !self.has_head("status address contents")
    }

    /// As "Sam's" is.
    pub fn is_an_owner(&self) -> bool {
        self.text.ends_with("'s") || self.text.ends_with("’s")
    }

    pub fn is_after(&self, list: &str) -> bool {
        is_among(&self.after, list)
    }

    pub fn quotation(&self) -> Option<&Mention> {
        self.mentions.iter().find(|mention| mention.shape == Shape::Quoted)
    }

    fn push(&mut self, tokens: &[Token], at: usize) {
        let (token, follows_name) = (&tokens[at], at > 0 && tokens[at - 1].is_name && !self.name.is_empty());
        let append = |text: &mut String, word: &str| *text = format!("{text} {word}").trim().to_owned();
        append(&mut self.text, &if token.shape == Some(Shape::Money) { token.text.into() } else { token.value() });
        let continues_name = follows_name && (token.is("&") || token.shape == Some(Shape::Number));
        if (token.is_name || continues_name) && !token.text.starts_with('#') {
            append(&mut self.name, token.text);
        } else if token.shape.is_none() {
            self.words.push(token.lower.clone());
        }
        let is_content = self.is_content;
        if let [.., first, second] = &self.words[..]
            && is_among(&format!("{first}+{second}"), "feature+request bug+report")
        {
            self.words.splice(self.words.len() - 2.., ["issue".to_owned()]);
        }
        self.mentions.extend(token.shape.map(|shape| Mention { is_content, ..mention(tokens, at, shape) }));
    }
}

fn mention(tokens: &[Token], at: usize, shape: Shape) -> Mention {
    let mut first = at;
    while let Some(before) = tokens[..first].iter().rposition(|token| !token.is("and ,"))
        && before + 1 < first
        && tokens[before].shape == Some(shape)
    {
        first = before;
    }
    let words = tokens[first.saturating_sub(2)..first].iter().filter(|token| token.shape.is_none());
    let is_noun = |next: &Token| next.shape.is_none() && !next.is_punctuation() && !is_joint(next);
    let is_modifier = tokens.get(at + 1).is_some_and(|next| match shape {
        Shape::Number => is_noun(next) && !tokens[at].text.starts_with('#') && next.lower.ends_with('s'),
        _ => shape == Shape::Code && next.is_name,
    });
    let cue = words.flat_map(|token| stems(&token.lower)).collect();
    let noun = if shape == Shape::Quoted { tokens.get(at + 1) } else { tokens[..first].last() };
    let noun =
        noun.filter(|noun| is_noun(noun) && !noun.is(DEFINITE)).map(|noun| stems(&noun.lower)).unwrap_or_default();
    Mention { shape, text: tokens[at].value(), cue, noun, is_listed: first < at, is_modifier, is_content: false }
}

fn is_joint(token: &Token) -> bool {
    [PREPOSITIONS, PARTICLES, NAMING, RELATING, OTHER_JOINTS].iter().any(|list| token.is(list))
}

/// Whether what follows `token` is the content of a change, given the phrases so far.
pub fn brings_content(token: &Token, is_of_a_new_thing: bool) -> bool {
    token.is(":")
        || token.is(RELATING) && !token.is("that which who where says")
        || is_of_a_new_thing && token.is("that about regarding mentioning")
}

/// Those of the words after a clause's verb. With `writes`, the verb itself asks for a text, as "comment" does.
pub fn phrases(tokens: &[Token], is_change: bool, writes: bool) -> Vec<Phrase> {
    let (mut phrases, mut open) = (Vec::<Phrase>::new(), Phrase::default());
    for (at, token) in tokens.iter().enumerate() {
        let article = [(DEFINITE, Article::Definite), (INDEFINITE, Article::Indefinite)];
        let article = article.into_iter().find(|(list, _)| token.is(list)).map(|(_, article)| article);
        let ends_with_owner = at > 0 && tokens[at - 1].lower.ends_with("'s") && !open.text.is_empty();
        if article.is_some() && !open.text.is_empty() || ends_with_owner && !token.is_punctuation() {
            let (is_content, article) = (open.is_content, Article::Definite);
            phrases.push(std::mem::replace(&mut open, Phrase { is_content, article, ..Phrase::default() }));
        }
        if token.is(PARTICLES) {
            continue;
        } else if let Some(article) = article {
            open.is_each |= token.is("all every each both any");
            // In "the new page", the first word tells.
            open.article = if at > 0 && tokens[at - 1].is(DEFINITE) { open.article } else { article };
        } else if is_joint(token) || token.is_punctuation() {
            let last = Some(&open).filter(|open| !open.text.is_empty()).or(phrases.last());
            let is_new = |phrase: &Phrase| phrase.article == Article::Indefinite;
            let is_definite = last.is_some_and(|last| last.article == Article::Definite);
            let is_of_a_new_thing =
                (writes || phrases.iter().chain([&open]).any(is_new)) && (!is_definite || token.is("that"));
            let is_content = open.is_content || is_change && brings_content(token, is_of_a_new_thing);
            // In "marked as done" and "assigned to Bo", the first word tells.
            let after =
                if open.text.is_empty() && open.is_after("marked assigned") { &open.after } else { &token.lower };
            let next = Phrase { after: after.clone(), is_content, ..Phrase::default() };
            phrases.push(std::mem::replace(&mut open, next));
            phrases.retain(|phrase| !phrase.text.is_empty());
        } else {
            open.push(tokens, at);
        }
    }
    phrases.extend(Some(open).filter(|phrase| !phrase.text.is_empty()));
    if is_change {
        unmark_place(&mut phrases);
        mark_quoted_content(&mut phrases, writes);
    }
    phrases
}

/// In "add a note about it to the Plans page", the place comes after the content.
fn unmark_place(phrases: &mut [Phrase]) {
    let is_a_place = |phrase: &Phrase| {
        phrase.is_after("to under") && phrase.article == Article::Definite
            || phrase.is_after("to under in into inside on")
                && (!phrase.name.is_empty()
                    || phrase.quotation().is_some()
                    || phrase.mentions.iter().any(|it| it.shape == Shape::Uuid))
    };
    if !phrases.iter().any(|phrase| is_a_place(phrase) && !phrase.is_content) {
        phrases.iter_mut().rfind(|phrase| is_a_place(phrase)).into_iter().for_each(|place| place.is_content = false);
    }
}

/// A quotation is text to write if it names a new thing or stands where a text does. Any other names what exists.
fn mark_quoted_content(phrases: &mut [Phrase], writes: bool) {
    let (mut follows_definite, mut has_new_thing) = (false, false);
    for phrase in phrases {
        let is_bare = phrase.words.is_empty() && phrase.article == Article::None;
        let is_new_name = phrase.is_after(NAMING) && has_new_thing && !follows_definite;
        // Such a name needs no quotes, if it is plain where it ends.
        if is_new_name && phrase.quotation().is_none() && (!phrase.text.contains(' ') || phrase.text == phrase.name) {
            let (shape, text, cue, noun) = (Shape::Quoted, phrase.text.clone(), Vec::new(), Vec::new());
            phrase.mentions =
                vec![Mention { shape, text, cue, noun, is_listed: false, is_modifier: false, is_content: true }];
        }
        let is_content = is_new_name
            || phrase.article == Article::Indefinite && !phrase.is_after("from of")
            || is_bare && (phrase.is_after(": with") || writes && phrase.after.is_empty())
            || is_bare && phrase.is_after("saying reading") && (writes || !follows_definite)
            || phrase.is_after("with and ,")
                && phrase.words.iter().any(|word| is_among(word, "title message body text subject"));
        let quotations = phrase.mentions.iter_mut().filter(|mention| mention.shape == Shape::Quoted);
        quotations.for_each(|mention| mention.is_content = is_content);
        follows_definite = phrase.article == Article::Definite && phrase.name.is_empty() && phrase.mentions.is_empty();
        has_new_thing |= phrase.article == Article::Indefinite;
    }
}
