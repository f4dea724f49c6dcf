//! Texts that fit the `pattern` of a JSON Schema.

use regex_syntax::hir::{Class, Hir, HirKind};

use super::dice::Dice;
use super::sample::MOST_REPEATS;

const LOOKAROUNDS: [&str; 4] = ["(?=", "(?!", "(?<=", "(?<!"];
const LOOKAROUND_GROUP: &str = "lookaround_";

/// Whether `text` fits. Nothing fits a pattern that cannot be read.
pub fn fits(pattern: &str, text: &str) -> bool {
    fancy_regex::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text).unwrap_or(false))
}

/// A text that fits the pattern, if its lookarounds are left aside. `dice` may stretch it toward `length`.
pub fn example(pattern: &str, length: usize, dice: &mut Dice) -> Option<String> {
    // The parser knows no lookarounds, so each becomes a group with a name.
    let mut plain = pattern.to_owned();
    while let Some((at, opening)) = LOOKAROUNDS.iter().find_map(|opening| Some((plain.rfind(opening)?, opening))) {
        let group = format!("(?P<{LOOKAROUND_GROUP}{}>", plain.len());
        plain.replace_range(at..at + opening.len(), &group);
    }
    Some(matching(&regex_syntax::parse(&plain).ok()?, length, dice))
}

fn matching(pattern: &Hir, length: usize, dice: &mut Dice) -> String {
    match pattern.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |c: &char| class.iter().any(|range| (range.start()..=range.end()).contains(c));
            let usual: Vec<char> = "1Aa23456789BCDEFbcdef".chars().filter(holds).collect();
            dice.pick(&usual).or(class.iter().next().map(|range| range.start())).into_iter().collect()
        }
        HirKind::Repetition(repeated) => {
            let once = matching(&repeated.sub, length, dice);
            let (fewest, most) = (repeated.min as usize, repeated.max.unwrap_or(u32::MAX) as usize);
            let times = dice.pick(&[fewest, fewest + 1, fewest + 2, length]).unwrap_or(fewest).clamp(fewest, most);
            once.chars().cycle().take((once.chars().count() * times).min(MOST_REPEATS)).collect()
        }
        HirKind::Capture(capture) if capture.name.as_ref().is_some_and(|it| it.starts_with(LOOKAROUND_GROUP)) => {
            String::new()
        }
        HirKind::Capture(capture) => matching(&capture.sub, length, dice),
        HirKind::Concat(parts) => parts.iter().map(|part| matching(part, length, dice)).collect(),
        HirKind::Alternation(choices) => matching(&choices[dice.roll(choices.len())], length, dice),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_fits_with_and_without_lookarounds() {
        for pattern in [r"^ORD-[A-Z]{2}\d{4}$", r"^(?!0)(?!.*--)(?=\d)\d{3}-[a-z]+(?<!-)$"] {
            assert!(fits(pattern, &example(pattern, 0, &mut Dice::new(0, "")).unwrap()), "{pattern}");
            assert!(!fits(pattern, "0"));
        }
    }
}
