//! The currency or unit of a number. The right digits in another one are a wrong answer.

use super::candidates::Candidate;
use super::prose::{Prose, Token};

/// Units that can be mistaken for one another.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Family {
    Currency,
    Duration,
    Mass,
    Length,
    Storage,
    Temperature,
}

/// One unit, and its names. A name may also be in the plural.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit(Family, &'static str);

const UNITS: [(Family, &str); 6] = [
    (
        Family::Currency,
        "€ eur euro, $ usd dollar, £ gbp pound sterling, ¥ jpy yen, chf franc, cad, aud, ₹ inr rupee, cny yuan, \
         nok sek dkk kr krone kroner krona kronor, mxn peso, cent, pence",
    ),
    (Family::Duration, "ms millisecond, second sec, minute min, hour hr, day, week, month, year"),
    (Family::Mass, "mg milligram, g gram, kg kilo kilogram, tonne ton, lb pound, oz ounce"),
    (
        Family::Length,
        "mm millimetre millimeter, cm centimetre centimeter, metre meter, km kilometre kilometer, inch inches, ft foot feet, mile",
    ),
    (Family::Storage, "byte, kb kilobyte, mb megabyte, gb gigabyte, tb terabyte"),
    (Family::Temperature, "c celsius, f fahrenheit"),
];

fn units() -> impl Iterator<Item = Unit> {
    UNITS.into_iter().flat_map(|(family, units)| units.split(", ").map(move |names| Unit(family, names)))
}

/// The units that a word in lower case may name.
fn named(word: &str) -> impl Iterator<Item = Unit> {
    let is_word = move |name: &str| name == word || (name.len() > 1 && word.strip_suffix('s') == Some(name));
    units().filter(move |unit| unit.1.split(' ').any(is_word))
}

/// The units that the words beside a number name, each with all that it may mean.
pub fn beside(prose: &Prose, candidate: &Candidate) -> Vec<Vec<Unit>> {
    let (tokens, own) = (&prose.tokens, &candidate.tokens);
    let is_near = |at: &usize| tokens.get(*at).is_some_and(|token| token.sentence == tokens[own.start].sentence);
    let has_word_after = !tokens[own.end - 1].has_digit() && tokens[own.end - 1].is_word && own.len() > 1;
    let of = |at: usize| Vec::from_iter(named(tokens[at].text.trim_start_matches(|c: char| c.is_ascii_digit())));
    let before = own.start.checked_sub(1).filter(is_near).map(of).filter(|units| units.iter().all(Unit::is_currency));
    let after = Some(own.end).filter(|at| is_near(at) && !has_word_after).map(of);
    // After a sum of money, a word such as "minutes" starts something else.
    let mut found: Vec<Vec<Unit>> = own.clone().map(of).chain(before).filter(|units| !units.is_empty()).collect();
    let is_money = !found.is_empty();
    found.extend(after.filter(|units| !units.is_empty() && (!is_money || units.iter().any(Unit::is_currency))));
    found
}

/// The currencies that `text` names.
pub fn currencies_in(text: &str) -> Vec<Unit> {
    let text = text.to_lowercase();
    let is_named = |name: &str| {
        text.match_indices(name).any(|(at, _)| {
            let after = &text[at + name.len()..];
            let is_apart = !text[..at].ends_with(char::is_alphabetic)
                && !after.strip_prefix('s').unwrap_or(after).starts_with(char::is_alphabetic);
            is_apart || !name.starts_with(char::is_alphabetic)
        })
    };
    units().filter(|unit| unit.is_currency() && unit.1.split(' ').any(is_named)).collect()
}

/// The units that `prompt` asks for: "how many days", "in euros".
pub fn asked_for(prose: &Prose) -> Vec<Unit> {
    let leads = |word: &str| ["many", "in"].contains(&word);
    let asked = prose.tokens.windows(3).filter(|three| leads(&three[0].text));
    let after_many = |three: &[Token]| if three[0].text == "many" { 3 } else { 2 };
    asked.flat_map(|three| &three[1..after_many(three)]).flat_map(|token| named(&token.text)).collect()
}

impl Unit {
    pub fn is_currency(&self) -> bool {
        self.0 == Family::Currency
    }

    /// Data may keep sums in cents, whatever its currency.
    pub fn is_small_change(&self) -> bool {
        ["cent", "pence"].contains(&self.1)
    }
}

/// Whether a word that may mean any of `given` agrees with `known`. `None` if nothing of its family is known.
pub fn agrees(given: &[Unit], known: &[Unit]) -> Option<bool> {
    let is_comparable = known.iter().any(|known| given.iter().any(|unit| unit.0 == known.0));
    is_comparable.then(|| given.iter().any(|unit| known.contains(unit)))
}
