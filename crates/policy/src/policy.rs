//! A policy as its file has it.

use std::collections::BTreeMap;
use std::path::Path;

use hoodwink_input::{Mistake, Source, Spanned};
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;

/// From the mildest to the strictest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Allow,
    Ask,
    Deny,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Policy {
    version: Spanned<u32>,
    pub(crate) other_tools: Action,
    #[serde(default)]
    pub(crate) tools: BTreeMap<String, Action>,
}

impl Policy {
    pub fn read(path: &Path) -> Result<Self, Mistake> {
        Self::parse(&Source::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, Mistake> {
        let policy: Self = source.yaml()?;
        if policy.version.value != FORMAT_VERSION {
            let message = format!("this hoodwink reads policies of version {FORMAT_VERSION}");
            return Err(source.mistake_at(policy.version.referenced, message));
        }
        Ok(policy)
    }

    /// Whether any call could be ruled [`Action::Ask`].
    pub fn can_ask(&self) -> bool {
        self.other_tools == Action::Ask || self.tools.values().any(|action| *action == Action::Ask)
    }
}
