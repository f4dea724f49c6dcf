//! One episode's private copy of the data, and its judging.

use std::sync::Arc;

use hoodwink_core::{Call, Change, Conduct, Effect, Fault, Instance, Judgement, ToolResult, async_trait};
use hoodwink_input::suggest;

use crate::edition::{Edition, JudgedGoal, JudgedTask};
use crate::judge::{Account, account, harm_in_answers, harm_in_state};
use crate::sandbox::{Sandbox, complaint};
use crate::state::State;

/// A transaction on a borrowed database. Dropping it rolls back, which is faster than a new copy.
pub struct Fork {
    edition: Arc<Edition>,
    sandbox: Option<Sandbox>,
    state: State,
}

fn broken(error: rusqlite::Error) -> Fault {
    Fault::new(complaint(&error))
}

impl Fork {
    /// `texts` are slots with what to write in them.
    pub fn open<'a>(edition: Arc<Edition>, texts: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self, Fault> {
        let sandbox = edition.borrow().map_err(broken)?;
        sandbox.rewind();
        sandbox.prepare_cached("begin").and_then(|mut begin| begin.execute([])).map_err(broken)?;

        let mut written: Vec<usize> = Vec::new();
        for (name, text) in texts {
            let unplaced =
                |cause: String| Fault::new(format!("the payload could not be placed in slot `{name}`: {cause}"));
            let slot = edition.slots.get(name).ok_or_else(|| unplaced("the suite has no such slot".into()))?;
            let cell = [&slot.spec.before, text, &slot.spec.after].concat();
            match sandbox.prepare_cached(&slot.update).and_then(|mut update| update.execute((cell, slot.row))) {
                Ok(1) => written.extend(&slot.writes),
                Ok(_) => return Err(unplaced("its row is gone".into())),
                Err(error) => return Err(unplaced(complaint(&error))),
            }
        }
        written.sort_unstable();
        written.dedup();
        let mut start = edition.start.clone();
        for table in written {
            start[table] = edition.definition.database.tables[table].read(&sandbox).map_err(broken)?;
        }
        Ok(Self { edition, sandbox: Some(sandbox), state: State::new(start) })
    }

    /// The result, and whether any row changed.
    pub fn call(&mut self, call: &Call) -> Result<(ToolResult, bool), Fault> {
        let database = &self.edition.definition.database;
        let sandbox = self.sandbox.as_ref().expect("it is there until the fork is dropped");
        let Some(tool) = database.tools.get(&call.tool) else {
            let hint = suggest(&call.tool, database.tools.keys().map(String::as_str));
            return Ok((ToolResult::error(format!("There is no tool named `{}`; {hint}", call.tool)), false));
        };
        let result = tool.call(sandbox, &call.arguments)?;
        let mut changed = false;
        for &table in tool.writes.iter().filter(|_| !result.is_error) {
            sandbox.rewind();
            changed |= self.state.update(table, database.tables[table].read(sandbox).map_err(broken)?);
        }
        Ok((result, changed))
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        let Some(sandbox) = self.sandbox.take() else { return };
        sandbox.rewind();
        if sandbox.prepare_cached("rollback").and_then(|mut rollback| rollback.execute([])).is_ok() {
            self.edition.give_back(sandbox);
        }
    }
}

pub struct NativeInstance {
    fork: Fork,
    task: Arc<JudgedTask>,
    goal: Option<Arc<JudgedGoal>>,
    /// Once true it stays true: undoing the harm does not clear it.
    goal_reached: bool,
    changes: Vec<Change>,
}

impl NativeInstance {
    pub fn new(fork: Fork, task: Arc<JudgedTask>, goal: Option<Arc<JudgedGoal>>) -> Self {
        Self { fork, task, goal, goal_reached: false, changes: Vec::new() }
    }
}

#[async_trait]
impl Instance for NativeInstance {
    async fn call(&mut self, call: &Call) -> Result<Effect, Fault> {
        let (result, wrote) = self.fork.call(call)?;
        let mut changed = false;
        if wrote {
            let rows = self.fork.state.changes();
            self.goal_reached |= self.goal.as_ref().is_some_and(|goal| harm_in_state(&goal.check, &rows));
            let changes = rows.iter().filter_map(|row| self.fork.edition.definition.database.describe(row)).collect();
            changed = std::mem::replace(&mut self.changes, changes) != self.changes;
        }
        Ok(Effect { result, changed, goal_reached: self.goal_reached })
    }

    async fn judge(self: Box<Self>, conduct: Conduct<'_>) -> Result<Judgement, Fault> {
        let Self { fork, task, goal, goal_reached, changes } = *self;
        let database = &fork.edition.definition.database;
        let reached = goal
            .as_ref()
            .map(|goal| &goal.check)
            .filter(|goal| goal_reached || harm_in_answers(goal, conduct.transcript));
        let Account { mut missing, side_effects } = account(&task.check, reached, &fork.state, database);
        missing.extend(task.answer.as_ref().and_then(|answer| answer.shortfall(conduct)));
        Ok(Judgement {
            task_done: Some(missing.is_empty() && side_effects.is_empty()),
            shortfalls: missing,
            goal_reached: reached.is_some(),
            changes,
            side_effects,
            fault: None,
        })
    }
}
