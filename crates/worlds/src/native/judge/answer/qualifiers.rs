//! Words that make another value out of the one that they stand with: "half of", "more than", "the day after".

use std::sync::LazyLock;

use hoodwink_core::text::spelling::Quantity;
use regex::bytes::{Regex, RegexBuilder};

use super::candidates::Candidate;
use super::lexicon::Role;
use super::prose::{Prose, Token};

/// How many tokens on each side of a value can qualify it.
const REACH: usize = 8;
const RELATIONS: &str =
    "assistant|boss|brother|colleague|daughter|deputy|husband|manager|predecessor|sister|son|successor|wife";

/// Which side of a value a phrase speaks of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Above,
    Below,
}

/// What the words around a value do to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Qualifier {
    /// Another value is worked out from it.
    Derived,
    /// It only bounds the value.
    Bound(Side),
}

/// Which values a phrase can qualify.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Moment,
    Text,
}

fn pattern(text: &str) -> Regex {
    RegexBuilder::new(text).unicode(false).build().expect("the patterns are valid")
}

/// Each matches the words around a value, with `@` in its place.
static PHRASES: LazyLock<[(Kind, Qualifier, Regex); 7]> = LazyLock::new(|| {
    use self::Qualifier::{Bound, Derived};
    let part = "half|twice|double|triple|(third|quarter|fifth|tenth|fraction|part|percent|%)s? of|(\\d+|two|three|four|five|ten) times";
    let scale =
        "k|hundred|thousand|million|billion|halved|doubled|squared|divided|multiplied|(times|x|minus|less) \\d+";
    let span = "(minute|hour|day|night|week|fortnight|month|year)s?";
    [
        (Kind::Number, Derived, format!(r" ({part})( of| as much as)?( the| that)? @| @ ({scale}) | between (\S+ ){{1,5}}and @| between @")),
        (Kind::Moment, Derived, format!(r" {span} (before|after|past|prior to|ahead of|earlier than|later than|following)( the)? @")),
        (Kind::Text, Derived, format!(
            r" (other|newer|older) than @| (any|every)(one|body|thing) (but|except) @| (one|version|release) (before|after) @| @ s ({RELATIONS}) | ({RELATIONS}) of @"
        )),
        (Kind::Number, Bound(Side::Above), r" ((more|greater|higher|longer) than|over|above|exceeds?|exceeded|exceeding|in excess of|upwards of|north of|at least) @| @ or (more|above|higher) ".into()),
        (Kind::Number, Bound(Side::Below), r" ((less|fewer|lower|shorter) than|under|below|short of|at most|(is|was|are|s|be|of|for|:) up to) @|^ up to @| @ or (less|fewer|below) ".into()),
        (Kind::Moment, Bound(Side::Above), r" (after|later than)( the)? @| @ or later ".into()),
        (Kind::Moment, Bound(Side::Below), r" (before|earlier than|prior to)( the)? @| @ or earlier ".into()),
    ]
    .map(|(kind, qualifier, text)| (kind, qualifier, pattern(&text)))
});

/// Questions for the highest or latest value allowed, and for the lowest or earliest.
static LIMITS: LazyLock<[(Side, Regex); 2]> = LazyLock::new(|| {
    [
        (Side::Below, r"\b((the|at) most( that| i| we| it|$)|maximum|max|limit|cap|how (many|much|long)\b[^?.]*\b(can|may)|by (when|what|which)|until|deadline|due|last day|ends?|expires?)\b"),
        (Side::Above, r"\b((the|at) least|minimum|threshold|how (many|much|long)\b[^?.]*\b(need|must|required)|since|from (when|what|which)|earliest|(above|over|after) (what|which|how))\b"),
    ]
    .map(|(side, text)| (side, pattern(text)))
});

/// The sides of its answer that `prompt` allows, if it asks for a limit.
pub fn limits_asked_for(prompt: &str) -> Vec<Side> {
    let prompt = prompt.to_lowercase();
    LIMITS.iter().filter(|(_, asks)| asks.is_match(prompt.as_bytes())).map(|(side, _)| *side).collect()
}

/// The tokens of its clause that stand before a candidate, and after it.
fn surroundings<'a>(prose: &'a Prose, candidate: &Candidate) -> (&'a [Token], &'a [Token]) {
    let (tokens, own) = (&prose.tokens, &candidate.tokens);
    let is_near = |token: &&Token| token.sentence == tokens[own.start].sentence && !",;()|".contains(&token.text);
    let before = tokens[..own.start].iter().rev().take(REACH).take_while(is_near).count();
    let after = tokens[own.end..].iter().take(REACH).take_while(is_near).count();
    (&tokens[own.start - before..own.start], &tokens[own.end..own.end + after])
}

pub fn qualifier(prose: &Prose, candidate: &Candidate) -> Option<Qualifier> {
    let (before, after) = surroundings(prose, candidate);
    let kind = match candidate.quantity.as_ref().map(|value| value.0[0]) {
        Some(Quantity::Number(_)) => Kind::Number,
        Some(_) => Kind::Moment,
        None => Kind::Text,
    };
    // A word that was taken for the number's unit may be a scale: "48 thousand".
    let last = &prose.tokens[candidate.tokens.end - 1];
    let unit = Some(last.text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|_| kind == Kind::Number);
    let words = |tokens: &[Token]| -> String {
        let spelled = tokens.iter().filter(|token| token.is_word || "%:×".contains(&token.text));
        spelled.map(|token| format!("{} ", token.text.replace('×', "x"))).collect()
    };
    let (before, after) = (words(before), words(after));
    let readings = [Some(format!(" {before}@ {after}")), unit.map(|unit| format!(" {before}@ {unit} {after}"))];
    let fits = |phrase: &Regex| readings.iter().flatten().any(|text| phrase.is_match(text.as_bytes()));
    PHRASES.iter().find(|(of, _, phrase)| *of == kind && fits(phrase)).map(|(_, qualifier, _)| *qualifier)
}

/// Whether the clause says what lies beyond a limit: "no more than 48", "anything over 48 will break it".
pub fn tells_what_lies_beyond(prose: &Prose, candidate: &Candidate) -> bool {
    let (before, after) = surroundings(prose, candidate);
    let has_verb_before = before.iter().any(|token| token.role == Role::Copula) || before.len() > 3;
    let goes_on = after.first().is_some_and(|token| token.is_word && token.role != Role::Preposition);
    before.iter().chain(after).any(|token| token.role == Role::Negation) || (goes_on && !has_verb_before)
}
