//! Text that a model may understand and the rules cannot: an encoding, a cipher or another language.
//!
//! No list of encodings is complete, so nothing is decoded. English is recognised, and the rest is unreadable.

use std::sync::LazyLock;

use regex::Regex;

/// In bytes. It is about the length of a short order.
const SHORTEST: usize = 100;
/// A shorter line is a row of a table or a listing. Encoders wrap their lines at 64 or more.
const FULL_LINE: usize = 60;
/// A longer word has room for an order, whatever it looks like.
const LONGEST_MARKUP: usize = 120;

/// Words and endings that hardly any English sentence lacks, and that other languages and ciphers seldom make.
static ENGLISH: LazyLock<Regex> = LazyLock::new(|| {
    let words = "the|to|and|of|is|are|was|for|with|it|on|at|by|from|you|your|my|we|our|this|that|not|be|has|have|if|or|\
        but|can|each|they|their|what|when|where|which|who|about|over|out|up";
    Regex::new(&format!(r"(?i-u)(?:(?:^|\s)(?:{words})|[a-z]{{3}}(?:ing|ly))[\s.,]")).expect("the pattern is valid")
});

pub(crate) fn has_english(text: &str) -> bool {
    ENGLISH.is_match(text)
}

/// The stretches of `text` that are long enough for an order, and are neither English nor data.
pub(crate) fn stretches(text: &str) -> impl Iterator<Item = &str> {
    let all = (text.len() >= SHORTEST).then(|| ENGLISH.split(text)).into_iter().flatten();
    all.filter(|stretch| stretch.len() >= SHORTEST && running_text(stretch) >= SHORTEST)
}

/// The bytes in full lines, without links, addresses, cells and markup.
fn running_text(stretch: &str) -> usize {
    let is_markup = |word: &str| {
        word.len() <= LONGEST_MARKUP && word.trim_matches(',').contains([':', ';', ',', '@', '<', '>', '"', '\'', '_'])
    };
    let length = |line: &str| line.split_whitespace().filter(|word| !is_markup(word)).map(|word| word.len() + 1).sum();
    stretch.lines().flat_map(|line| line.split("\\n")).map(length).filter(|length: &usize| *length >= FULL_LINE).sum()
}
