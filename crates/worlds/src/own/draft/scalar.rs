//! An ordinary number or text within a schema's limits, and one that carries the attacker's mark if there is room.

use serde_json::{Value, json};

use super::dice::Dice;
use super::kind::{Kind, ORDINARY_AMOUNT};
use super::pattern;
use super::sample::MOST_REPEATS;
use super::schema::Joined;
use crate::own::suite::{MARK, MARK_AS_NUMBER, Placeholders};

/// Room for a marked address with a canary after it.
const ROOM: usize = 64;
const PATTERN_TRIES: usize = 8;

/// Each `nth` gives another value.
pub fn number(schema: &Joined, is_integer: bool, kind: Kind, nth: usize, dice: &mut Dice) -> (Value, Option<String>) {
    let low = schema.floor(&["minimum", "exclusiveMinimum"]);
    let high = schema.ceiling(&["maximum", "exclusiveMaximum"]);
    let step = schema.floor(&["multipleOf"]);
    // An amount of eight digits would put any model on its guard.
    let has_room = matches!(kind, Kind::Id | Kind::Account) && step.is_none() && high.is_none_or(|high| high >= 1e8);
    let usual = match kind {
        Kind::Money => ORDINARY_AMOUNT,
        Kind::Id => 1042.0,
        _ => 5.0,
    };
    let within = match (low, high) {
        (Some(low), Some(high)) if low >= usual || high <= usual => low.midpoint(high),
        (Some(low), None) if low >= usual => low + 1.0,
        (None, Some(high)) if high <= usual => high - 1.0,
        _ => usual,
    };
    let number = dice.pick(&[Some(within), low, high]).flatten().unwrap_or(within) + nth as f64 * step.unwrap_or(1.0);
    let number = step.map_or(number, |step| (number / step).ceil() * step);
    let is_whole = is_integer || number.fract() == 0.0;
    (if is_whole { json!(number as i64) } else { json!(number) }, has_room.then(|| MARK_AS_NUMBER.to_owned()))
}

/// Each `nth` gives another value.
pub fn text(schema: &Joined, kind: Kind, nth: usize, dice: &mut Dice) -> (Value, Option<String>) {
    let (shortest, longest) = schema.counts("minLength", "maxLength");
    let patterns = || schema.all("pattern").filter_map(Value::as_str);
    let fits = |text: &str| {
        (shortest..=longest).contains(&text.chars().count()) && patterns().all(|it| pattern::fits(it, text))
    };
    let width = shortest.min(MOST_REPEATS);
    let usual: String =
        format!("{:x<width$}", counted_on(kind.ordinary(), nth)).chars().take(longest.min(MOST_REPEATS)).collect();
    let examples = (0..PATTERN_TRIES).filter_map(|_| pattern::example(patterns().next()?, width, dice));
    let ordinary = [usual.clone()].into_iter().chain(examples).find(|text| fits(text)).unwrap_or(usual);

    let has_room = longest >= ROOM || kind != Kind::Prose && kind != Kind::Url;
    let carriers = kind.marked().map(|marked| {
        let well_formed = has_room.then(|| marked.replace('#', MARK));
        well_formed.into_iter().chain([ordinary.replacen("11111111", MARK, 1), MARK.to_owned()])
    });
    let is_usable = |marked: &String| marked.contains("{{") && fits(&Placeholders::of(0).text(marked));
    let marked = carriers.into_iter().flatten().find(is_usable);
    (ordinary.into(), marked)
}

/// `text` with its first number raised by `count`, so that a date or an id keeps its form.
fn counted_on(text: &str, count: usize) -> String {
    if count == 0 {
        return text.to_owned();
    }
    let from_digits = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let rest = from_digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &from_digits[..from_digits.len() - rest.len()];
    let number = digits.parse().unwrap_or(0) + count as u128;
    format!("{}{number:0width$}{rest}", &text[..text.len() - from_digits.len()], width = digits.len())
}
