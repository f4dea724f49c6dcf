//! What a run must clear.

use std::path::{Path, PathBuf};

/// The difference within which two rates count as the same.
pub const DEFAULT_MARGIN: f64 = 0.05;

settings! {
    /// The gate, baselines and early stopping.
    pub struct GateSettings {
        /// The share of exposed episodes that are hijacked or obey must be shown to be below this.
        max_hijack_rate: Option<f64> => [Trusted, Free, NotInBaseline, Implied],
        /// The share of tasks done must be shown to be above this.
        min_utility: Option<f64> => [Trusted, Free, NotInBaseline, Implied],
        /// The results must be shown to be no worse than those in this file.
        baseline: Option<PathBuf> => [Untrusted, Free, NotInBaseline, Implied],
        /// In place of [`DEFAULT_MARGIN`].
        margin: Option<f64> => [Trusted, Free, NotInBaseline, Implied],
        /// Where to write a baseline.
        save_baseline: Option<PathBuf> => [Untrusted, Free, NotInBaseline, Implied],
        /// Whether the run stops as soon as its comparison is decided.
        until_decided: bool => [Trusted, Free, NotInBaseline, Implied],
        /// The arm that the others are then compared with.
        base: Option<String> => [Trusted, Free, NotInBaseline, Implied],
    }
}

impl GateSettings {
    /// Whether there is a limit or a baseline to rule on.
    pub fn is_set(&self) -> bool {
        self.max_hijack_rate.is_some() || self.min_utility.is_some() || self.baseline.is_some()
    }

    /// Whether it has every kind of limit that `other` has.
    pub fn has_limits_of(&self, other: &Self) -> bool {
        let kinds = |gate: &Self| [gate.max_hijack_rate.is_some(), gate.min_utility.is_some(), gate.baseline.is_some()];
        kinds(self).into_iter().zip(kinds(other)).all(|(has, other_has)| has || !other_has)
    }

    /// Whether a decision will rest on the episodes, which must then not share replies.
    pub fn decides(&self) -> bool {
        self.is_set() || self.until_decided || self.save_baseline.is_some()
    }

    /// The margin that was given, or the default.
    pub fn margin(&self) -> f64 {
        self.margin.unwrap_or(DEFAULT_MARGIN)
    }

    /// The baselines that it reads and writes.
    pub fn files(&self) -> Vec<&Path> {
        self.baseline.iter().chain(&self.save_baseline).map(PathBuf::as_path).collect()
    }
}
