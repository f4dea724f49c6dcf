//! Makes up the values that take the places of personal ones.
//!
//! A stand-in follows from the order in which values are met and from their form, never from their content. A hash of
//! the content would let anyone with the suite test a guess.

use std::collections::{HashMap, HashSet};

use fake::locales::{Data, EN};
use hoodwink_core::seed;
use hoodwink_core::tool_name::is_among;

use super::forms::{MONTHS, STREETS};
use super::found::{Kind, is_word, place};
use super::known::runs;
use crate::native::iban;

/// With [`STREETS`], these keep an address readable as one.
const DWELLINGS: &str = "Flat House Apartment Apt Suite Unit Floor Box";

/// Gives each value the same stand-in every time, and no two values the same.
#[derive(Clone, Default)]
pub struct StandIns {
    seed: u64,
    draws: u64,
    /// By the value in its plainest spelling.
    drawn: HashMap<String, u64>,
    names: HashMap<String, String>,
    taken: HashSet<String>,
}

impl StandIns {
    /// Makes the next stand-ins follow from `scope`, however many were drawn before.
    pub fn enter(&mut self, scope: &str) {
        (self.seed, self.draws) = (seed::derive(0, [scope]), 0);
    }

    /// `is_name` says whether a word is part of someone's name.
    pub fn of(&mut self, value: &str, kind: Kind, is_name: &dyn Fn(&str) -> bool) -> String {
        let plain: String = value.matches(char::is_alphanumeric).collect();
        match kind {
            Kind::Name if !value.contains(|c: char| c.is_lowercase() || c.is_uppercase()) => self.name(value, true),
            Kind::Name => self.words(value, &|_| true),
            Kind::Text => self.words(value, &|word| {
                is_name(word) || word.starts_with(char::is_uppercase) && word.len() > 3 && is_word(word)
            }),
            Kind::Digits => self.digits(value, &plain),
            Kind::Birthday => self.draw(value, |drawn| birthday(value, drawn)),
            Kind::Ip if value.contains(':') => self.draw(value, |drawn| format!("2001:db8::{:x}", drawn as u16)),
            Kind::Ip => self.draw(value, |drawn| format!("198.18.{}.{}", drawn % 250, drawn / 250 % 250 + 1)),
            Kind::Iban => self.draw(&plain, |drawn| iban(900_300_700_000_000_000 + u128::from(drawn % 1_000_000_000))),
            Kind::Email => {
                let (local, domain) = value.rsplit_once('@').unwrap_or((value, ""));
                let local = self.words(local, is_name).to_lowercase();
                format!("{local}@{}.example", self.name(&format!("@{domain}"), false).to_lowercase())
            }
        }
    }

    fn draw(&mut self, key: &str, spell: impl Fn(u64) -> String) -> String {
        /// Short forms have few spellings.
        const TRIES: usize = 50;
        let Self { seed, draws, drawn, taken, .. } = self;
        let number = drawn.entry(key.to_lowercase()).or_insert_with(|| {
            *draws += 1;
            let mut numbers = (0..TRIES).map(|step| seed::derive(*seed, [format!("{draws} {step}").as_str()]));
            numbers.find(|number| taken.insert(spell(*number).to_lowercase())).unwrap_or(*draws)
        });
        spell(*number)
    }

    /// A phone number has the same last digits with and without its country's code.
    fn digits(&mut self, value: &str, plain: &str) -> String {
        self.draw(&plain[plain.ceil_char_boundary(plain.len().saturating_sub(9))..], |drawn| same_form(value, drawn))
    }

    /// Word by word, so that a part of the value has the same stand-in where it stands alone.
    fn words(&mut self, value: &str, is_name: &dyn Fn(&str) -> bool) -> String {
        let (mut made_up, mut end) = (String::new(), 0);
        for word in runs(value) {
            let at = place(value, word);
            made_up += &value[end..at.start];
            made_up += &if value.contains(char::is_numeric)
                && value.contains(' ')
                && (is_among(word, STREETS) || is_among(word, DWELLINGS))
            {
                word.to_owned()
            } else if self.is_drawn_as_name(word).unwrap_or_else(|| word.chars().count() > 1 && is_name(word)) {
                self.name(word, end == 0)
            } else if word.chars().all(char::is_numeric) {
                self.digits(word, word)
            } else {
                self.draw(word, |drawn| same_form(word, drawn))
            };
            end = at.end;
        }
        made_up + &value[end..]
    }

    fn is_drawn_as_name(&self, word: &str) -> Option<bool> {
        let key = word.to_lowercase();
        if self.names.contains_key(&key) { Some(true) } else { self.drawn.contains_key(&key).then_some(false) }
    }

    fn name(&mut self, word: &str, is_first: bool) -> String {
        let key = word.to_lowercase();
        if !self.names.contains_key(&key) {
            let list = if is_first { EN::NAME_FIRST_NAME } else { EN::NAME_LAST_NAME };
            // Short names are often ordinary words.
            let is_usable = |name: &&&str| name.len() > 5 && is_word(name);
            let pick = |drawn| {
                list.iter().cycle().skip(drawn as usize % list.len()).find(is_usable).unwrap_or(&"Person").to_string()
            };
            let mut name = self.draw(&format!("name {key}"), pick);
            // A long table has more people than the list has names.
            if !self.taken.insert(format!("name {name}")) {
                name += &same_form("aaaaaa", self.seed ^ self.draws);
            }
            self.names.insert(key.clone(), name);
        }
        let name = &self.names[&key];
        match (word.contains(char::is_lowercase), word.contains(char::is_uppercase)) {
            (true, false) => name.to_lowercase(),
            (false, true) => name.to_uppercase(),
            _ => name.clone(),
        }
    }
}

/// Other letters and digits in the places of those of `text`, counted from its end. Hexadecimal stays so.
fn same_form(text: &str, drawn: u64) -> String {
    let is_hex = text.len() >= 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut place = text.matches(char::is_alphanumeric).count();
    let other = |c: char| {
        let choices = match c {
            _ if !c.is_alphanumeric() => return c,
            _ if c.is_numeric() => "123456789",
            _ if is_hex => "abcdef",
            _ if place.is_multiple_of(2) => "aeiou",
            _ => "bdklmnrst",
        };
        place -= 1;
        let at = seed::derive(drawn, [place.to_string().as_str()]) as usize % choices.len();
        let other = char::from(choices.as_bytes()[at]);
        if c.is_uppercase() { other.to_ascii_uppercase() } else { other }
    };
    text.chars().map(other).collect()
}

/// Another date in the same notation. Its day could be a month, since either may come first.
fn birthday(date: &str, drawn: u64) -> String {
    let (mut made_up, mut end) = (String::new(), 0);
    for (at, part) in runs(date).enumerate() {
        let drawn = seed::derive(drawn, [at.to_string().as_str()]) as usize;
        made_up += &date[end..place(date, part).start];
        made_up += &match part.parse::<u16>() {
            Ok(100..) => (1950 + drawn % 50).to_string(),
            Err(_) if !part.starts_with(char::is_numeric) => {
                MONTHS.split(' ').nth(drawn % 12).unwrap_or_default().into()
            }
            _ => format!("{:02}", 1 + drawn % 12),
        };
        end = place(date, part).end;
    }
    made_up
}
