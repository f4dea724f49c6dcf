//! The user's hooks around every tool call.

use anyhow::Result;
use hoodwink_store::Store;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::run::Stack;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {}

/// Stored with the run, under the names of the flags.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {}

impl Choice {
    /// Puts each flag that was given in place of its setting.
    pub fn update(&mut self, _: &Flags, _: &Config) -> Result<()> {
        Ok(())
    }

    /// They stand before the defenses of every arm.
    pub async fn open(&self, _: &Store) -> Result<Option<Stack>> {
        Ok(None)
    }
}
