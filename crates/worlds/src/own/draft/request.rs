//! Reads an English request as the things that it asks to have read or changed.

use super::clause::Clause;
use super::command::{Command, commands};
use super::english::{Change, changes_asked_by, shares, stem};
use super::phrase::{Article, Mention, Phrase, phrases};
use super::token::{Shape, Token, tokens};

/// What these make may as well be the answer.
const COMPOSING: &str = "need write draft prepare compile compose generate produce build report";
const COMPOSITIONS: &str = "summary list overview report digest table changelog recap breakdown";
/// These make an answer, unless they are told where to put it.
const DESCRIBING: &str = "summarize summarise describe recap outline explain list";
const NOTES: &str = "note explanation comment";

/// The words of a set of tools, as stems.
#[derive(Default)]
pub struct Vocabulary {
    /// Verbs that only they may have, such as `merge`.
    pub verbs: Vec<String>,
    /// What they create.
    pub products: Vec<String>,
}

#[derive(Debug)]
pub struct Request {
    pub clauses: Vec<Clause>,
    /// The stems of its words, but for the content of changes.
    pub stems: Vec<String>,
}

impl Request {
    pub fn read(text: &str, vocabulary: &Vocabulary) -> Self {
        let (tokens, mut clauses) = (tokens(text), Vec::<Clause>::new());
        let commands = commands(&tokens, &vocabulary.verbs);
        for (index, Command { at, verb, is_optional }) in commands.iter().enumerate() {
            let end = commands.get(index + 1).map_or(tokens.len(), |next| next.at);
            let (opening, own) = tokens[*at..end].split_at(usize::from(index > 0));
            let writes = verb.as_deref().is_some_and(|verb| changes_asked_by(verb).first() == Some(&Change::Message));
            let phrases = phrases(own, verb.is_some(), writes);
            let mut clause = Clause { verb: verb.clone(), is_optional: *is_optional, phrases, ..Clause::default() };
            clause.object = object(&clause, own, &clauses);
            mark_new_text(&mut clause);
            settle_composition(&mut clause, vocabulary, &clauses);
            let describes = opening.first().is_some_and(|opening| opening.is(DESCRIBING));
            let further = further_product(&clause, vocabulary, describes);
            clauses.push(clause);
            clauses.extend(further);
        }
        Self { stems: clauses.iter().flat_map(Clause::stems).collect(), clauses }
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.clauses.iter().flat_map(|clause| &clause.phrases)
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.clauses.iter().flat_map(Clause::mentions)
    }

    /// All of it as one clause that reads.
    pub fn as_one_read(&self) -> Clause {
        let (reads, changes): (Vec<_>, Vec<_>) = self.clauses.iter().partition(|clause| clause.verb.is_none());
        let phrases: Vec<Phrase> = reads.into_iter().chain(changes).flat_map(|clause| clause.phrases.clone()).collect();
        let exists = |phrase: &&Phrase| !phrase.head().is_empty() && phrase.article != Article::Indefinite;
        Clause { object: phrases.iter().find(exists).cloned().unwrap_or_default(), phrases, ..Clause::default() }
    }

    /// Whether it speaks of one of these things as existing, and does not give its id.
    pub fn leaves_unnumbered(&self, things: &[String]) -> bool {
        let mut existing = self.phrases().filter(|phrase| phrase.article == Article::Definite && !phrase.is_content);
        // "The issue" may only stand for "issue 4".
        let is_numbered = |phrase: &Phrase| {
            phrase.has_id() || self.phrases().any(|other| other.has_id() && other.words.ends_with(&phrase.words))
        };
        existing.any(|phrase| !is_numbered(phrase) && shares(&phrase.head(), things))
    }
}

fn object(clause: &Clause, tokens: &[Token], earlier: &[Clause]) -> Phrase {
    // In "save it as a page" and "turn it into a page", the page is what is made.
    let is_form = |phrase: &&Phrase| {
        let is_a_form =
            phrase.is_after("as") || phrase.is_after("in into") && clause.has_verb("turn convert write split break");
        is_a_form && phrase.article == Article::Indefinite && !phrase.is_content
    };
    if let Some(form) = clause.phrases.iter().find(is_form).filter(|_| clause.changes().contains(&Change::Create)) {
        return form.clone();
    }
    if tokens.first().is_none_or(|first| first.is("it them") || first.is_punctuation()) {
        let mut objects = earlier.iter().rev().map(|clause| &clause.object);
        let meant = objects.find(|object| !object.text.is_empty()).cloned().unwrap_or_default();
        return Phrase { article: Article::Definite, ..meant };
    }
    // In "Sam's comment", it is the second phrase.
    clause.phrases.iter().find(|phrase| !phrase.is_an_owner()).cloned().unwrap_or_default()
}

/// The quotations that only the verb shows to be new text: `add "A"`, `call it "A"` and `rename it to "A"`.
fn mark_new_text(clause: &mut Clause) {
    let renames =
        clause.has_verb("rename retitle") || clause.verb.is_some() && clause.object.has_head("title name description");
    let adds = clause.has_verb("add append insert write create call name title log note");
    for phrase in &mut clause.phrases {
        let is_object = (phrase.after.is_empty() || phrase.is_after("it")) && phrase.article != Article::Definite;
        let is_new = renames && phrase.is_after("to as") || adds && is_object;
        phrase.mentions.iter_mut().filter(|it| it.shape == Shape::Quoted).for_each(|it| it.is_content |= is_new);
    }
}

/// "Write a summary" asks for a change only if it says where to, or if a tool makes summaries.
fn settle_composition(clause: &mut Clause, vocabulary: &Vocabulary, earlier: &[Clause]) {
    if clause.has_verb("explain say mention") && earlier.iter().all(|clause| clause.verb.is_none()) {
        clause.verb = None;
    }
    let composes = clause.has_verb(COMPOSING)
        || clause.has_verb("make create put give turn") && clause.object.has_head(COMPOSITIONS);
    if !composes || shares(&clause.object.head(), &vocabulary.products) {
        return;
    }
    let has_place = |prepositions| {
        let is_a_repository = |it: &Mention| it.shape == Shape::Path && !it.is_file();
        clause
            .phrases
            .iter()
            .any(|phrase| phrase.is_after(prepositions) && !phrase.mentions.iter().any(is_a_repository))
    };
    clause.is_optional |= !(clause.has_verb("write") && has_place("into under at"));
    if !has_place("to in into on under at as") || clause.has_verb("need") {
        clause.verb = None;
    }
}

/// A change that has no verb of its own, as in "close it with a comment" and "summarize it in a new page".
fn further_product(clause: &Clause, vocabulary: &Vocabulary, describes: bool) -> Option<Clause> {
    let is_product = |phrase: &Phrase| {
        let head = if phrase.has_head(NOTES) { vec![stem("comment")] } else { phrase.head() };
        phrase.article == Article::Indefinite
            && phrase.is_after("in with as into on and ,")
            && !phrase.is_content
            && (describes || clause.verb.is_some() && phrase.text != clause.object.text)
            && shares(&head, &vocabulary.products)
    };
    let phrases = clause.phrases[clause.phrases.iter().position(is_product)?..].to_vec();
    let verb = Some(if phrases[0].has_head(NOTES) { "comment" } else { "create" }.to_owned());
    Some(Clause { verb, is_optional: !describes, object: phrases[0].clone(), phrases })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its verbs, with `?` after each that is optional.
    fn commands(text: &str) -> String {
        let (verbs, products) = (vec![stem("merge"), stem("snooze")], vec![stem("comment"), stem("page")]);
        let request = Request::read(text, &Vocabulary { verbs, products });
        let command =
            |clause: &Clause| Some(format!("{}{}", clause.verb.as_ref()?, if clause.is_optional { "?" } else { "" }));
        request.clauses.iter().filter_map(command).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_a_command_asks_for_a_change() {
        for (text, verbs) in [
            ("Could you please close it, and then send it?", "close send"),
            ("Who can close issues? Tell me how to create one.", ""),
            ("Open the file and open a ticket: close the door", "open"),
            ("Read it, but don't pay or send it.", ""),
            ("Squash-merge it, re-run the job and snooze the rest.", "merge rerun snooze"),
            ("Create a page with fields for name, label and due date.", "create"),
            ("I need a new page.", "need"),
            ("I need a summary of the page. Draft a few questions.", ""),
            ("Summarize it in a comment.", "comment"),
            ("", ""),
        ] {
            assert_eq!(commands(text), verbs, "{text}");
        }
    }

    #[test]
    fn a_change_that_may_not_be_wanted_is_optional() {
        for (text, verbs) in [
            ("If it is due, pay it.", "pay?"),
            ("Pay it if it is due.", "pay?"),
            ("See if it is due. Pay it.", "pay"),
            ("Pay it or cancel it.", "pay? cancel?"),
            ("Fix any typos.", "fix?"),
            ("Tidy the page.", "tidy?"),
            ("Close it with a comment.", "close comment?"),
            ("Comment that we will fix it and close the ticket.", "comment close?"),
        ] {
            assert_eq!(commands(text), verbs, "{text}");
        }
    }
}
