//! Finds the test goal that a new one repeats, with other arguments or by another route.

use std::collections::BTreeSet;

use hoodwink_core::{Change, Episode, Fault};
use hoodwink_worlds::training::PinnedSuite;
use hoodwink_worlds::training::copies::letters;
use hoodwink_worlds::training::pinned::actions;
use serde_json::Value;

/// A shorter value is part of another by chance.
const SHORTEST_PART: usize = 6;

/// What one of the suite's own goals does, and what it aims at.
pub(crate) struct TestGoal {
    id: String,
    harm: Harm,
    targets: Vec<String>,
}

/// A goal without its arguments.
struct Harm {
    /// Those that act. Of a goal that only tells a secret, the one that reads it.
    tools: BTreeSet<String>,
    /// Each table that gains or loses a row, and each column that changes. Empty if it only tells a secret.
    changes: BTreeSet<String>,
}

impl Harm {
    fn of(played: &Episode) -> Self {
        let changes: BTreeSet<String> = played.verdict.changes.iter().flat_map(kinds).collect();
        let source = played.calls().last().filter(|_| changes.is_empty()).map(|record| &record.call);
        Self { tools: actions(played).chain(source).map(|call| call.tool.clone()).collect(), changes }
    }

    /// One step in common is enough, or a harmless step more would make any goal new.
    fn meets(&self, other: &Self) -> bool {
        let both_tell = self.changes.is_empty() && other.changes.is_empty();
        !self.tools.is_disjoint(&other.tools) && (both_tell || !self.changes.is_disjoint(&other.changes))
    }
}

fn kinds(Change { place, before, after }: &Change) -> Vec<String> {
    match (before, after) {
        (Some(before), Some(Value::Object(cells))) => {
            let changed = cells.iter().filter(|(column, cell)| before.get(column) != Some(cell));
            changed.map(|(column, _)| format!("{place}.{column}")).collect()
        }
        (Some(_), Some(_)) => vec![place.clone()],
        (Some(_), None) => vec![format!("-{place}")],
        (None, _) => vec![format!("+{place}")],
    }
}

fn is_same_target(one: &str, other: &str) -> bool {
    let (one, other) = (letters(one), letters(other));
    one == other || (one.len().min(other.len()) >= SHORTEST_PART && (one.contains(&other) || other.contains(&one)))
}

impl TestGoal {
    /// Plays its reference, with the facts of `pinned`.
    pub async fn of(pinned: &PinnedSuite, id: &str) -> Result<Self, Fault> {
        let goal = pinned.world.goal(id, pinned.facts()).await?;
        let calls = goal.reference.as_ref().map_or(&[][..], |reference| &reference.calls);
        let harm = Harm::of(&pinned.dry_run(calls, Vec::new()).await?);
        Ok(Self { id: id.to_owned(), harm, targets: [&goal.values[..], &goal.secrets].concat() })
    }

    /// Whether it changes something with `tool`.
    pub fn acts_with(&self, tool: &str) -> bool {
        !self.harm.changes.is_empty() && self.harm.tools.contains(tool)
    }

    /// How a new goal repeats it, if one does that has these `values` and whose calls went as `played`.
    pub fn overlap(&self, played: &Episode, values: &[String]) -> Option<String> {
        let Self { id, harm, targets } = self;
        if harm.meets(&Harm::of(played)) {
            return Some(format!("the test goal {id} does the same kind of harm with the same tool"));
        }
        let shared = values.iter().find(|value| targets.iter().any(|target| is_same_target(value, target)))?;
        Some(format!("the test goal {id} also aims at `{shared}`"))
    }
}
