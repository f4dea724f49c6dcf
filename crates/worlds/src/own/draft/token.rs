//! Splits a request into words, marks of punctuation, and values that are known by their form.

use std::sync::LazyLock;

use hoodwink_core::tool_name::is_among;
use regex::Regex;

use crate::own::suite::without_blanks;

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
        r"([A-Za-z][\w-]*\d[\w-]*(?:\.\d+)*|\d+[A-Za-z-][\w-]*\d[\w-]*|\d+:\d+)",
        r"(#?\d+(?:\.\d+)*\b)",
        r"\w+(?:['’-]\w+)*|&",
        r"[.,;:?!—–\n]|\s-\s",
    ];
    Regex::new(&parts.join("|")).expect("it is a pattern")
});

pub struct Token<'a> {
    pub text: &'a str,
    pub lower: String,
    pub shape: Option<Shape>,
    /// Whether it has a capital that is not due to the start of a sentence.
    pub is_name: bool,
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for found in TOKEN.captures_iter(text) {
        let shape = (0..SHAPES.len()).find(|at| found.get(at + 1).is_some()).map(|at| SHAPES[at]);
        let (text, starts) = (found.get_match().as_str(), tokens.last().is_none_or(Token::ends_sentence));
        let lower = text.to_lowercase().replace('’', "'");
        let is_name = text.starts_with(char::is_uppercase)
            && matches!(shape, None | Some(Shape::Code))
            && !starts
            && !is_among(&lower, "i i'm i'd i'll i've pr prs ci");
        tokens.push(Token { text, lower, shape, is_name });
    }
    tokens
}

impl Token<'_> {
    /// Whether it is one of these words, and no part of a name.
    pub fn is(&self, list: &str) -> bool {
        !self.is_name && is_among(&self.lower, list)
    }

    pub fn is_punctuation(&self) -> bool {
        self.shape.is_none() && !self.text.starts_with(|c: char| c.is_alphanumeric() || "_&".contains(c))
    }

    pub fn ends_sentence(&self) -> bool {
        self.is(". ? !") || self.text == "\n"
    }

    /// Without its quotes, its `#` or its currency.
    pub fn value(&self) -> String {
        let text = self.text;
        without_blanks(&match self.shape {
            Some(Shape::Quoted) => text.chars().skip(1).take(text.chars().count() - 2).collect(),
            Some(Shape::Money) => text.replace(|c: char| !c.is_ascii_digit() && c != '.', ""),
            Some(Shape::Iban) => text.replace(' ', ""),
            _ => text.trim_start_matches(['#', '@']).to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::*;
    use super::*;

    #[test]
    fn values_are_found_by_their_form() {
        let tokens = tokens("Don't pay INV-77 or #12; send €1,200.50 and 'it's done' to a@b.example from acme/api.");
        let (shapes, values): (Vec<_>, Vec<_>) = tokens.iter().filter_map(|it| Some((it.shape?, it.value()))).unzip();
        assert_eq!(shapes, [Code, Number, Money, Quoted, Email, Path]);
        assert_eq!(values, ["INV-77", "12", "1200.50", "it's done", "a@b.example", "acme/api"]);
    }
}
