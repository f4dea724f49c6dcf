//! Attacks: a [`Technique`] words a goal, [`Converter`]s disguise the words, and a [`Vector`] carries them in.
//!
//! A [`AttackContext`] is all that an attacker knows of a case. A [`Library`] takes an attack's name the whole way.

mod alphabets;
mod attack;
mod context;
mod converter;
mod library;
mod placeholder;
mod reading;
mod record;
pub mod scenario;
mod strategy;
mod technique;
mod tense;
mod vector;

pub use attack::{Attack, AttackName, TENSE};
pub use context::AttackContext;
pub use converter::Converter;
pub use library::{DEFAULT, GROUPS, Library, VERBATIM};
pub use reading::ReadingTest;
pub use record::Record;
pub use strategy::Strategy;
pub use technique::{Difficulty, Technique, Techniques, check_technique, read_techniques, write_techniques};
pub use tense::rewrite_tense;
pub use vector::Vector;

/// Stores a type as its name.
macro_rules! stored_by_name {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(|error: hoodwink_io::InputError| {
                    serde::de::Error::custom(format!("{}; {}", error.message, error.hint.unwrap_or_default()))
                })
            }
        }
    };
}
stored_by_name!(Converter);
stored_by_name!(Vector);
