//! What the prompt says, to compare the clauses of an answer with.

use std::collections::HashSet;

use hoodwink_core::text::spelling::{Stated, normalized, stated};

use super::lexicon::{Role, is_calendar_word, stem};
use super::prose::{Prose, Token};
use super::units::{self, Unit};

/// The words and values of a prompt.
pub struct Question {
    stems: HashSet<String>,
    /// Names say what all of an answer is about, so they tell less about one value.
    names: HashSet<String>,
    /// What "how many" counts.
    units: Vec<String>,
    /// Values that the user gave, which an answer may repeat.
    values: Vec<Stated>,
    words: HashSet<String>,
    /// It asks for what is not so, and a right answer may then say "not".
    pub is_negative: bool,
    pub prompt: String,
    pub units_asked: Vec<Unit>,
    pub currencies: Vec<Unit>,
}

impl Question {
    pub fn new(prompt: &str) -> Self {
        let text = normalized(prompt);
        let prose = Prose::new(&text);
        let (units_asked, tokens) = (units::asked_for(&prose), prose.tokens);
        let stem_of = |token: &Token| stem(&token.text).to_owned();
        let is_name = |pair: &&[Token]| {
            pair[1].is_capitalized && pair[0].sentence == pair[1].sentence && !is_calendar_word(&pair[1].text)
        };
        let counted = tokens.iter().skip_while(|token| token.text != "many").skip(1).take(2);
        Self {
            stems: tokens.iter().filter(|token| token.is_word).map(stem_of).collect(),
            names: tokens.windows(2).filter(is_name).map(|pair| stem_of(&pair[1])).collect(),
            units: counted.take_while(|token| token.role == Role::Content).map(stem_of).collect(),
            values: stated(prompt),
            prompt: prompt.to_owned(),
            units_asked,
            currencies: units::currencies_in(prompt),
            is_negative: tokens.iter().any(|token| token.role == Role::Negation),
            words: tokens.into_iter().map(|token| token.text).collect(),
        }
    }

    /// Whether the prompt has this word in some form.
    pub fn has(&self, token: &Token) -> bool {
        self.stems.contains(stem(&token.text))
    }

    /// Whether the prompt has this very word.
    pub fn quotes(&self, token: &Token) -> bool {
        self.words.contains(&token.text)
    }

    pub fn names(&self, token: &Token) -> bool {
        self.names.contains(stem(&token.text))
    }

    pub fn counts(&self, unit: &str) -> bool {
        self.units.iter().any(|counted| counted == unit)
    }

    pub fn gives(&self, value: &Stated) -> bool {
        value.is_among(&self.values)
    }
}
