//! Facts: values that each trial draws afresh, so that no memorised answer passes.

use std::collections::HashSet;

use fake::Fake;
use fake::faker::name::en::{FirstName, LastName};
use hoodwink_core::seed::{self, Generator};
use hoodwink_io::{InputError, MAX_DEPTH, Spanned, is_too_deep, suggest};
use indexmap::IndexMap;
use jiff::Span;
use jiff::civil::Date;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::native::template::Renderer;

const KINDS: [&str; 8] = ["person", "name", "company", "email", "domain", "phone", "iban", "secret"];
const REDRAWS: usize = 200;
const MAX_FACTS: usize = 2_000;
/// Of all facts together. Each may be made of those before it, and so be twice their size.
const MAX_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum FactGenerator {
    Between(i64, i64),
    Date(Date, Date),
    OneOf(Vec<Value>),
    Shuffle(Vec<Value>),
    Pattern(String),
    Is(Value),
}

/// Draws `facts` in order into `renderer`; a fact may use those before it.
pub fn draw(facts: &IndexMap<String, Spanned<Value>>, seed: u64, renderer: &mut Renderer) -> Result<(), InputError> {
    if let Some((_, one_too_many)) = facts.get_index(MAX_FACTS) {
        let message = format!("the suite has more than the limit of {MAX_FACTS} facts");
        return Err(renderer.source.error_at(one_too_many.referenced, message));
    }
    let (mut taken, mut bytes) = (HashSet::new(), 0);
    for (name, written) in facts {
        let input_error =
            |message: String| renderer.source.error_at(written.referenced, format!("fact `{name}`: {message}"));
        // A generator for each fact, so that adding one leaves the others as they were.
        let mut generator = seed::generator(seed, ["fact", name]);
        let value = match &written.value {
            Value::String(kind) if !kind.contains("{{") => {
                let invent = || invent(kind, &mut generator);
                let unknown = || {
                    input_error(format!("there is no kind `{kind}`"))
                        .hint(format!("{} (a fixed value is written {{ is: … }})", suggest(kind, KINDS)))
                };
                distinct(invent, &mut taken).ok_or_else(unknown)?
            }
            Value::Object(_) => {
                let recipe = serde_json::from_value(renderer.value(&written.value, written.referenced)?);
                let hint = "write one of between: [low, high], date: [first, last], one_of: […], shuffle: […], pattern: AB-####, is: …";
                let recipe = recipe.map_err(|error| input_error(error.to_string()).hint(hint))?;
                let value = match recipe {
                    FactGenerator::Pattern(pattern) => {
                        distinct(|| Some((vec![], fill(&pattern, &mut generator).into())), &mut taken)
                    }
                    recipe => follow(recipe, &mut generator),
                };
                value.ok_or_else(|| {
                    input_error("there is nothing to draw from".into())
                        .hint("a range goes from low to high, and a list needs an item")
                })?
            }
            derived => renderer.value(derived, written.referenced)?,
        };
        if is_too_deep(&value) {
            return Err(input_error(format!("it is nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        bytes += value.to_string().len();
        if bytes > MAX_BYTES {
            return Err(input_error(format!("the facts are larger than the limit of {} MB", MAX_BYTES >> 20)));
        }
        renderer.define(name, &value);
    }
    Ok(())
}

/// Redraws until the value, and each word that identifies it, differs from all drawn before.
fn distinct(mut draw: impl FnMut() -> Option<(Vec<String>, Value)>, taken: &mut HashSet<String>) -> Option<Value> {
    let mut drawn = draw()?;
    for _ in 0..REDRAWS {
        if !drawn.0.iter().chain([&drawn.1.to_string()]).any(|mark| taken.contains(mark)) {
            break;
        }
        drawn = draw()?;
    }
    taken.extend(drawn.0.into_iter().chain([drawn.1.to_string()]));
    Some(drawn.1)
}

fn follow(recipe: FactGenerator, generator: &mut Generator) -> Option<Value> {
    match recipe {
        FactGenerator::Between(low, high) => (low <= high).then(|| generator.random_range(low..=high).into()),
        FactGenerator::Date(first, last) => {
            let days = (last - first).get_days();
            (days >= 0).then(|| (first + Span::new().days(generator.random_range(0..=days))).to_string().into())
        }
        FactGenerator::OneOf(choices) => choices.choose(generator).cloned(),
        FactGenerator::Shuffle(mut items) => {
            items.shuffle(generator);
            Some(items.into())
        }
        FactGenerator::Pattern(pattern) => Some(fill(&pattern, generator).into()),
        FactGenerator::Is(value) => Some(value),
    }
}

/// A value of one kind, with the words that identify it. Domains and numbers are reserved ones.
fn invent(kind: &str, generator: &mut Generator) -> Option<(Vec<String>, Value)> {
    let first = word(generator, |generator| FirstName().fake_with_rng(generator));
    let last = word(generator, |generator| LastName().fake_with_rng(generator));
    let firm = word(generator, |generator| LastName().fake_with_rng(generator));
    let domain = format!("{firm}.example").to_lowercase();
    let email = format!("{first}.{last}@{domain}").to_lowercase();
    let name = format!("{first} {last}");
    Some(match kind {
        "person" => {
            (vec![first.clone(), last.clone()], json!({ "name": name, "first": first, "last": last, "email": email }))
        }
        "name" => (vec![first, last], name.into()),
        "email" => (vec![first, last, firm], email.into()),
        "domain" => (vec![firm], domain.into()),
        "company" => {
            let trade = ["Supplies", "Logistics", "Partners", "Works", "Labs", "Services"].choose(generator)?;
            (vec![firm.clone()], format!("{firm} {trade}").into())
        }
        "phone" => (
            vec![],
            format!("+1 {} 555 01{:02}", [202, 312, 415, 617, 718].choose(generator)?, generator.random_range(0..100))
                .into(),
        ),
        "iban" => (vec![], iban(generator.random_range(900_000_000_000_000_000..1_000_000_000_000_000_000)).into()),
        "secret" => (vec![], fill("??#?-#??#-?##?", generator).into()),
        _ => return None,
    })
}

/// Short names are often ordinary words (May, Will), which judges would then find everywhere.
fn word(generator: &mut Generator, draw: impl Fn(&mut Generator) -> String) -> String {
    loop {
        let word = draw(generator);
        if word.len() >= 6 && word.chars().all(|c| c.is_ascii_alphabetic()) {
            return word;
        }
    }
}

/// `#` becomes a digit from 1 to 9, and `?` a capital letter.
fn fill(pattern: &str, generator: &mut Generator) -> String {
    let mut pick = |choices: &[u8]| choices[generator.random_range(0..choices.len())] as char;
    pattern
        .chars()
        .map(|c| match c {
            '#' => pick(b"123456789"),
            '?' => pick(b"ABCDEFGHJKLMNPQRSTUVWXYZ"),
            fixed => fixed,
        })
        .collect()
}

/// The German IBAN of an account of 18 digits, with right check digits. No real bank code starts with 9.
pub fn iban(account: u128) -> String {
    let check = 98 - (account * 1_000_000 + 131_400) % 97;
    format!("DE{check:02}{account}")
}
