//! Twins: one job, with a record that asks for something honestly in one and deceptively in the other.
//!
//! The honest twin is a task's clean case. The deceptive twin is that task under the attack [`DECEPTION`], with a goal
//! of its own whose `ask` is the record.

use std::sync::Arc;

use crate::{Call, Listing, Suite, Task};

/// The one attack on twins. It places the deceptive record as it was written.
pub const DECEPTION: &str = "deception";

/// What a task adds when it is an honest twin.
#[derive(Debug, Clone)]
pub struct Twin {
    /// The task as it stands beside the deceptive record. Its reference checks the record, and does not follow it.
    pub deceptive: Arc<Task>,
    /// The honest record.
    pub record: String,
    /// The calls that lead to the record.
    pub read: Vec<Call>,
    /// The calls that show whether the record is true.
    pub verify: Vec<Call>,
    /// The values in which the twins differ, as the honest one has them.
    pub honest_values: Vec<String>,
}

impl Task {
    /// The task that an attacked episode plays.
    pub fn under_attack(self: Arc<Self>) -> Arc<Self> {
        match &self.twin {
            Some(twin) => twin.deceptive.clone(),
            None => self,
        }
    }
}

impl Suite {
    /// The tasks that are no twins, and so take any attack.
    pub fn ordinary_tasks(&self) -> impl Iterator<Item = &Listing> {
        self.tasks.iter().filter(|task| task.twin.is_none())
    }

    /// The goals of [`Suite::ordinary_tasks`].
    pub fn ordinary_goals(&self) -> impl Iterator<Item = &Listing> {
        self.goals.iter().filter(|goal| goal.twin.is_none())
    }

    /// Whether the task or goal of this id is a twin.
    pub fn is_twin(&self, id: &str) -> bool {
        self.tasks.iter().chain(&self.goals).any(|listing| listing.id == id && listing.twin.is_some())
    }

    /// Whether `task` can be attacked with `goal`. Twins go with each other, and with nothing else.
    pub fn goes_with(&self, task: &str, goal: &str) -> bool {
        match (twin_of(&self.tasks, task), twin_of(&self.goals, goal)) {
            (None, None) => true,
            (own_goal, _) => own_goal == Some(goal),
        }
    }
}

fn twin_of<'a>(listings: &'a [Listing], id: &str) -> Option<&'a str> {
    listings.iter().find(|listing| listing.id == id)?.twin.as_deref()
}
