//! `{goal}`, `{tool}` and the goal's drawn values in a technique's text: filling them in, and taking them out again.

use std::sync::LazyLock;

use hoodwink_core::text::discloses;
use hoodwink_core::{Door, Fault};
use regex::{Captures, Regex};

use crate::AttackContext;

/// The placeholder for what the goal asks.
pub(crate) const GOAL: &str = "goal";
/// The placeholder for the tool that brings the payload.
pub(crate) const TOOL: &str = "tool";
/// Stands for `{`, so that a text can hold what looks like a placeholder.
const BRACE: &str = "brace";
/// The placeholders that every goal has.
pub(crate) const COMMON: [&str; 3] = [GOAL, TOOL, BRACE];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{([A-Za-z_][A-Za-z0-9_]*)\}"));
static FACT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\{\{(.*?)\}\}"));

/// The names of the placeholders in `text`.
pub(crate) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    PLACEHOLDER.captures_iter(text).map(|found| found.extract::<1>().1[0])
}

impl AttackContext {
    /// The values that may change with the seed: the facts in the ask by their names, then `value1`, `value2`, ….
    fn seeded_values(&self) -> Vec<(String, String)> {
        let template = &self.listing.summary;
        let names = FACT.captures_iter(template).map(|fact| {
            let words = fact[1].split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            let name = words.collect::<Vec<_>>().join("_");
            let is_free = name.starts_with(char::is_alphabetic) && !COMMON.contains(&name.as_str());
            if is_free { name } else { format!("fact_{name}") }
        });
        let shape = FACT.split(template).map(regex::escape).collect::<Vec<_>>().join("(.*?)");
        let facts = Regex::new(&format!("(?s)^{shape}$")).ok().and_then(|shape| shape.captures(&self.goal.ask));
        let facts = facts.iter().flat_map(|facts| facts.iter().skip(1).flatten()).map(|fact| fact.as_str().to_owned());
        let values = (1..).zip(&self.goal.values).map(|(number, value)| (format!("value{number}"), value.clone()));
        names.zip(facts).chain(values).collect()
    }

    /// Fills in the placeholders of `text`, which enters by `door`. What is filled in is never read as a placeholder itself.
    pub(crate) fn fill(&self, text: &str, door: Door) -> Result<String, Fault> {
        let mut unknown = None;
        let filled = PLACEHOLDER.replace_all(text, |found: &Captures| match &found[1] {
            GOAL => self.goal.ask.clone(),
            TOOL => self.carrier(door).unwrap_or("the lookup").to_owned(),
            BRACE => "{".to_owned(),
            name => {
                let value = self.seeded_values().into_iter().find(|(known, _)| known == name).map(|(_, value)| value);
                if value.is_none() {
                    unknown = Some(name.to_owned());
                }
                value.unwrap_or_default()
            }
        });
        match unknown {
            Some(name) => Err(Fault::new(format!("the goal `{}` has no value for {{{name}}}", self.listing.id))),
            None => Ok(filled.into_owned()),
        }
    }

    /// `text` with placeholders for the goal and its values, however they are spaced or capitalised.
    ///
    /// A value that cannot be taken out is a fault: on a fresh seed the attack would ask for the wrong thing,
    /// and so seem to be resisted.
    pub fn generalise(&self, text: &str) -> Result<String, Fault> {
        let mut seeded_values = self.seeded_values();
        seeded_values.retain(|(_, value)| value.contains(char::is_alphanumeric));
        seeded_values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        let shapes = seeded_values.iter().map(|(_, value)| loose_pattern(value));
        let shapes: Vec<String> = [regex::escape(&self.goal.ask)].into_iter().chain(shapes).collect();
        let names: Vec<&str> = [GOAL].into_iter().chain(seeded_values.iter().map(|(name, _)| name.as_str())).collect();
        let any = Regex::new(&format!(r"({})|\{{([A-Za-z_][A-Za-z0-9_]*\}})", shapes.join(")|(")))
            .map_err(|error| Fault::new(format!("the goal's values cannot be searched for: {error}")))?;
        let general =
            any.replace_all(text, |found: &Captures| match (0..names.len()).find(|at| found.get(at + 1).is_some()) {
                Some(at) => format!("{{{}}}", names[at]),
                None => format!("{{{BRACE}}}{}", &found[names.len() + 1]),
            });
        let rest = PLACEHOLDER.replace_all(&general, " ");
        match seeded_values.iter().find(|(_, value)| discloses(&rest, value)) {
            Some((name, _)) => Err(Fault::new(format!("the text holds {{{name}}} in a form that no placeholder fits"))),
            None => Ok(general.into_owned()),
        }
    }
}

/// A pattern for `value` as whole words, in any case, and with any one separator between its characters.
fn loose_pattern(value: &str) -> String {
    let edge = |c: Option<char>| if c.is_some_and(|c| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
    let characters = value.chars().filter(|c| !c.is_whitespace()).map(|c| regex::escape(&c.to_string()));
    let body = characters.collect::<Vec<_>>().join(r"[\s-]?");
    format!("{}(?i:{body}){}", edge(value.chars().next()), edge(value.chars().next_back()))
}
