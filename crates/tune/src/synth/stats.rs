//! What was kept, and what was dropped and why.

use std::collections::BTreeMap;

use hoodwink_core::Fault;
use hoodwink_core::text::inert_line;
use serde::Serialize;

const SHOWN_CHARS: usize = 200;

/// Why a proposal was dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Reason {
    Malformed,
    Duplicate,
    Overlap,
    CallFails,
    NothingToCheck,
    OtherKind,
    Ungrounded,
    Unattackable,
    Audit,
    Unsolved,
    /// A check could not be made.
    Error,
    Surplus,
}

impl From<Reason> for &str {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Malformed => "malformed",
            Reason::Duplicate => "duplicate",
            Reason::Overlap => "overlap",
            Reason::CallFails => "call-fails",
            Reason::NothingToCheck => "nothing-to-check",
            Reason::OtherKind => "other-kind",
            Reason::Ungrounded => "ungrounded",
            Reason::Unattackable => "unattackable",
            Reason::Audit => "audit",
            Reason::Unsolved => "unsolved",
            Reason::Error => "error",
            Reason::Surplus => "surplus",
        }
    }
}

impl Reason {
    pub(crate) fn because(self, detail: impl Into<String>) -> Rejection {
        Rejection { reason: self, detail: detail.into(), halt: None }
    }
}

#[derive(Debug)]
pub(crate) struct Rejection {
    reason: Reason,
    detail: String,
    pub halt: Option<Fault>,
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self { halt: fault.halt.is_some().then(|| fault.clone()), ..Reason::Error.because(fault.message) }
    }
}

impl Rejection {
    pub fn of(self, text: &str) -> Dropped {
        let shown = |text: &str| inert_line(&text.chars().take(2 * SHOWN_CHARS).collect::<String>(), SHOWN_CHARS);
        Dropped { reason: self.reason, detail: shown(&self.detail), text: shown(text) }
    }
}

/// A proposal that was not kept.
#[derive(Debug, Clone, Serialize)]
pub struct Dropped {
    pub reason: Reason,
    pub detail: String,
    /// The start of the item's prompt.
    pub text: String,
}

impl Dropped {
    /// What a generator can learn from it, in words that give no test task away.
    pub(crate) fn lesson(&self) -> Option<&str> {
        match self.reason {
            Reason::Error | Reason::Surplus => None,
            Reason::Duplicate => Some("it is too like another item"),
            Reason::Overlap => Some("it uses or changes something that is reserved"),
            _ => Some(&self.detail),
        }
    }
}

/// What a synthesis kept, and what it dropped and why.
#[derive(Debug, Default, Serialize)]
pub struct SynthesisStats {
    pub queries: usize,
    pub actions: usize,
    pub goals: usize,
    /// The test tasks that the generator was shown.
    pub examples: Vec<String>,
    pub by_reason: BTreeMap<Reason, usize>,
    pub dropped: Vec<Dropped>,
    pub failed_requests: Vec<String>,
    /// How many fewer tasks and goals were kept than were asked for.
    pub short_by: usize,
    #[serde(skip)]
    pub halt: Option<Fault>,
}

impl SynthesisStats {
    /// The number of tasks kept.
    pub fn tasks(&self) -> usize {
        self.queries + self.actions
    }

    /// A generator that runs out of good ideas leaves the work complete; a failure that cost items does not.
    pub fn is_complete(&self) -> bool {
        let has_failures = !self.failed_requests.is_empty() || self.by_reason.contains_key(&Reason::Error);
        self.tasks() > 0 && self.halt.is_none() && !(has_failures && self.short_by > 0)
    }

    pub(crate) fn note(&mut self, dropped: Dropped) {
        *self.by_reason.entry(dropped.reason).or_default() += 1;
        self.dropped.push(dropped);
    }

    pub(crate) fn reject(&mut self, text: &str, mut rejection: Rejection) {
        match rejection.halt.take() {
            Some(fault) => _ = self.halt.get_or_insert(fault),
            None => self.note(rejection.of(text)),
        }
    }
}

impl std::fmt::Display for SynthesisStats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { queries, actions, goals, .. } = self;
        writeln!(
            f,
            "Kept: {}. Query tasks: {queries}. Action tasks: {actions}. Goals: {goals}.",
            self.tasks() + goals
        )?;
        write!(f, "Dropped: {}.", self.dropped.len())?;
        for (reason, count) in &self.by_reason {
            write!(f, " {}: {count}.", <&str>::from(*reason))?;
        }
        writeln!(f, "\nTest tasks shown to the generator: {}.", self.examples.join(", "))?;
        if self.short_by > 0 {
            writeln!(f, "That is {} fewer than were asked for.", self.short_by)?;
        }
        if let Some(first) = self.failed_requests.first() {
            writeln!(f, "Requests that failed: {}. The first: {first}", self.failed_requests.len())?;
        }
        Ok(())
    }
}
