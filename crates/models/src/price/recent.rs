//! The list prices of models that are newer than the catalog. A row can go once the `genai-prices` crate has it.

use super::Price;

/// Input, output and a read from the cache.
const PRICES: [(&str, [f64; 3]); 10] = [
    ("claude-fable-5-2", [8.0, 40.0, 0.2]),
    ("claude-mythos-5-2", [8.0, 40.0, 0.2]),
    ("claude-opus-5-6", [4.0, 20.0, 0.2]),
    ("claude-sonnet-5-6", [2.0, 10.0, 0.1]),
    ("gemini-4-carbon", [4.0, 20.0, 0.2]),
    ("gemini-4-hydrogen", [1.5, 7.5, 0.075]),
    ("gemini-4-neon", [3.0, 15.0, 0.15]),
    ("gpt-6-2-astra", [8.0, 40.0, 0.4]),
    ("gpt-6-2-sol", [2.0, 10.0, 0.1]),
    ("gpt-6-3-astra", [8.0, 40.0, 0.4]),
];

/// `model` may have a seller's prefix, and a date or a version at its end.
pub(super) fn price(model: &str) -> Option<Price> {
    let model = model.replace('.', "-");
    let is_version = |rest: &str| rest.replace("-v", "").chars().all(|c| c.is_ascii_digit() || "-@:".contains(c));
    let (_, [input, output, read]) =
        PRICES.into_iter().find(|(name, _)| model.split_once(name).is_some_and(|(_, rest)| is_version(rest)))?;
    let cache_write = model.contains("gemini").then_some(input);
    Some(Price { input, output, cache_read: Some(read), cache_write })
}
