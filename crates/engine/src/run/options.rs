//! What a run is given beside its settings. None of it is stored.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hoodwink_core::{Agent, Defense};

use super::Stack;
use crate::Observer;
use crate::agents::CustomAgent;

/// Where a run is kept.
#[derive(Debug, Clone, Default)]
pub enum Folder {
    /// A new one under `hoodwink-runs`.
    #[default]
    New,
    /// As [`Folder::Reused`] for the latest run under `hoodwink-runs` with the same settings, or else a new one.
    Latest,
    /// A run with the same settings that is there already is added to, unless a gate would rest on its old episodes.
    At(PathBuf),
    /// It holds a run that the same command began. If that is complete, nothing shows that the agent is still the same.
    Reused(PathBuf),
    /// It holds a run that is to be finished.
    Resumed(PathBuf),
}

impl Folder {
    /// The folder whose stored settings hold, if there is one. See [`super::folder::stored_settings`].
    pub fn continued(&self) -> Option<&Path> {
        match self {
            Self::New | Self::Latest | Self::At(_) => None,
            Self::Reused(folder) | Self::Resumed(folder) => Some(folder),
        }
    }
}

/// Where a run is kept, who follows it, and the parts of it that are written in Rust.
#[derive(Clone, Default)]
pub struct RunOptions {
    pub folder: Folder,
    pub observer: Observer,
    pub(crate) agent: Option<CustomAgent>,
    /// By the names of their arms.
    pub(crate) defenses: Vec<(String, Stack)>,
}

impl RunOptions {
    /// For a run in `folder` that nobody follows.
    pub fn new(folder: Folder) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Has `observer` told of what happens.
    pub fn with_observer(self, observer: Observer) -> Self {
        Self { observer, ..self }
    }

    /// Tests `agent` in place of the agents and models of the settings.
    pub fn with_agent(self, name: &str, agent: impl Agent + 'static) -> Self {
        Self { agent: Some(CustomAgent { name: name.to_owned(), agent: Arc::new(agent) }), ..self }
    }

    /// Adds an arm for each agent, beside those of the settings' defenses. `make` is called once for each episode.
    pub fn with_defense<D: Defense + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> D + Send + Sync + 'static,
    ) -> Self {
        self.defenses.push((name.to_owned(), Arc::new(move |_| vec![Box::new(make())])));
        self
    }
}
