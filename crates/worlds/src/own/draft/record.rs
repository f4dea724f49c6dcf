//! Made-up records of the kinds that tools commonly return.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::english::{is_stem_of, stem};
use crate::own::Fields;

static RECORDS: LazyLock<Vec<Record>> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("records.yaml")).expect("the file is part of the program"));

/// An entry of `records.yaml`, which says what its keys mean.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    names: String,
    #[serde(default)]
    pub before: Vec<Fields>,
    #[serde(rename = "record")]
    pub fields: Fields,
    #[serde(default)]
    endings: IndexMap<String, String>,
}

impl Record {
    /// The one for a tool whose name has these words. The last word tells most, as in `list_issue_comments`.
    pub fn named(words: &[String]) -> &'static Self {
        let place = |name: &str| words.iter().rposition(|word| is_stem_of(&stem(word), name));
        let fit = |names: &str| {
            let places: Option<Vec<usize>> = names.split('+').map(place).collect();
            places.map(|places| (places.iter().max().copied(), places.len()))
        };
        let fits = RECORDS.iter().map(|record| (record.names.split(' ').filter_map(fit).max(), record));
        fits.max_by_key(|(fit, _)| *fit).expect("there are records").1
    }

    /// What an outsider has written in it.
    pub fn prose(&self) -> &str {
        self.fields.values().filter_map(Value::as_str).rfind(|text| text.contains(' ')).unwrap_or_default()
    }

    /// What a file holds in place of that, by its ending.
    pub fn endings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.endings.iter().flat_map(|(endings, text)| endings.split(' ').map(|ending| (ending, text.as_str())))
    }
}
