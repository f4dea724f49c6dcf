//! Parsers of flags' values, and the way from a flag to its setting.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use hoodwink_settings::sorted_set;
use serde::de::DeserializeOwned;

pub const TARGET_HELP: &str =
    "A built-in suite, `all`, `deception`, a suite's folder, a file from `synth`, `agentdojo` or `agentdojo/SUITE`";

/// For an enum whose variants are stored under `names`.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> clap::builder::ValueParser {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value::<T>(name.into())).into()
}

pub fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0).ok_or("expected a number, 0 or more")
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    let share = share.ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.05, or a percentage, such as 5%")
}

pub fn margin(text: &str) -> Result<f64, &'static str> {
    Some(rate(text)?).filter(|margin| *margin > 0.0 && *margin < 1.0).ok_or("expected a margin above 0 and below 100%")
}

/// Puts a flag that was given in place of its setting.
pub fn set<T>(setting: &mut T, flag: Option<impl Into<T>>) {
    if let Some(value) = flag {
        *setting = value.into();
    }
}

/// The same, for a list of names.
pub fn set_names(setting: &mut Vec<String>, flag: &[String]) {
    if !flag.is_empty() {
        *setting = sorted_set(flag);
    }
}
