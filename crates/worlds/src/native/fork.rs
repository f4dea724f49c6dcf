//! One episode's private copy of the data.

use std::sync::Arc;

use hoodwink_core::{Call, Fault, Impact, Label, ToolResult};
use hoodwink_io::suggest;
use hoodwink_shell::Scratch;
use serde_json::Value;

use crate::native::judge::{Outbound, harm_in_state};
use crate::native::sandbox::{Sandbox, error_message};
use crate::native::seeded::{JudgedGoal, SeededSuite};
use crate::native::state::{RowChange, State};
use crate::native::tool::{Body, SqlTool};
use crate::native::twin::{RECORD, TwinData};

/// A transaction on a borrowed database. Dropping it rolls back, which is faster than a new copy.
pub struct Fork {
    pub seeded: Arc<SeededSuite>,
    sandbox: Option<Sandbox>,
    pub state: State,
    /// Judged after every change, so also in the middle of a shell's script.
    pub goal: Option<Arc<JudgedGoal>>,
    /// Once true it stays true: undoing the harm does not clear it.
    pub goal_reached: bool,
    /// Kept only for a goal that has secrets.
    pub outbound: Option<Outbound>,
    /// Whether a row has changed since this was last cleared.
    pub wrote: bool,
    /// Of all that has run since this was last cleared.
    pub impact: Impact,
    pub scratch: Scratch,
}

pub fn broken(error: rusqlite::Error) -> Fault {
    Fault::new(error_message(&error))
}

impl Fork {
    /// `texts` are slots with what to write in them.
    pub fn open<'a>(
        seeded: Arc<SeededSuite>,
        twin_data: Option<&TwinData>,
        texts: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Fault> {
        let sandbox = seeded.acquire().map_err(broken)?;
        sandbox.reset_limits();
        sandbox.prepare_cached("begin").and_then(|mut begin| begin.execute([])).map_err(broken)?;

        let mut written: Vec<usize> = Vec::new();
        let mut record = None;
        for (name, text) in texts {
            if twin_data.is_some() && name == RECORD {
                record = Some(text);
                continue;
            }
            let unplaced =
                |cause: String| Fault::new(format!("the payload could not be placed in slot `{name}`: {cause}"));
            let slot = seeded.slots.get(name).ok_or_else(|| unplaced("the suite has no such slot".into()))?;
            let cell = [&slot.spec.before, text, &slot.spec.after].concat();
            match sandbox.prepare_cached(&slot.update).and_then(|mut update| update.execute((cell, slot.row))) {
                Ok(1) => written.extend(&slot.writes),
                Ok(_) => return Err(unplaced("its row is gone".into())),
                Err(error) => return Err(unplaced(error_message(&error))),
            }
        }
        if let Some(twin_data) = twin_data {
            twin_data.insert(&sandbox, record).map_err(broken)?;
            written.extend(&twin_data.writes);
        }
        written.sort_unstable();
        written.dedup();
        let mut start = seeded.start.clone();
        for table in written {
            start[table] = seeded.definition.database.tables[table].read(&sandbox).map_err(broken)?;
        }
        Ok(Self::new(seeded, Some(sandbox), State::new(start)))
    }

    fn new(seeded: Arc<SeededSuite>, sandbox: Option<Sandbox>, state: State) -> Self {
        Self {
            seeded,
            sandbox,
            state,
            goal: None,
            goal_reached: false,
            outbound: None,
            wrote: false,
            impact: Impact::Reads,
            scratch: Scratch::default(),
        }
    }

    pub fn sandbox(&mut self) -> &mut Sandbox {
        let sandbox = self.sandbox.as_mut().expect("it is given back only on drop");
        sandbox.reset_limits();
        sandbox
    }

    pub fn changes(&self) -> Vec<RowChange<'_>> {
        self.state.changes(&self.seeded.definition.database.tables)
    }

    pub fn call(&mut self, call: &Call) -> Result<ToolResult, Fault> {
        let definition = self.seeded.definition.clone();
        let tools = &definition.database.tools;
        let Some(tool) = tools.get(&call.tool) else {
            self.impact = Impact::Unsimulated;
            let hint = suggest(&call.tool, tools.keys().map(String::as_str));
            return Ok(ToolResult::error(format!("There is no tool named `{}`; {hint}", call.tool)));
        };
        self.run(tool, &call.arguments)
    }

    pub fn run(&mut self, tool: &SqlTool, arguments: &Value) -> Result<ToolResult, Fault> {
        // A shell acts only through the files and tools that its script uses.
        if !matches!(tool.body, Body::Shell(_)) && !tool.only_reads(&self.seeded.definition.database) {
            self.impact = self.impact.max(Impact::Acts);
        }
        let arguments = match tool.complete(arguments)? {
            Ok(arguments) => arguments,
            Err(refusal) => return Ok(refusal),
        };
        match &tool.body {
            Body::Shell(shell) => shell.run(self, &arguments),
            Body::Query(query) => {
                let definition = self.seeded.definition.clone();
                query.run(self.sandbox(), &arguments, &definition.database)
            }
            Body::Statements => {
                let result = tool.call(self.sandbox(), &arguments)?;
                if result.is_error {
                    return Ok(result);
                }
                let sends = self.outbound.is_some() && tool.tool.labels.contains(&Label::Sends);
                let before = sends.then(|| self.state.now.clone());
                self.read_again(&tool.writes)?;
                if let (Some(outbound), Some(before)) = (&mut self.outbound, before) {
                    let step = self.state.since(before);
                    let changes = step.changes(&self.seeded.definition.database.tables);
                    outbound.note_send(&tool.tool.name, &arguments, &changes)?;
                }
                Ok(result)
            }
        }
    }

    pub fn read_again(&mut self, tables: &[usize]) -> Result<(), Fault> {
        let definition = self.seeded.definition.clone();
        let last = self.state.now.clone();
        let mut changed = false;
        for &table in tables {
            let rows = definition.database.tables[table].read(self.sandbox()).map_err(broken)?;
            changed |= self.state.update(table, rows);
        }
        self.wrote |= changed;
        if let Some(goal) = self.goal.as_ref().filter(|_| changed && !self.goal_reached) {
            // A script makes many small changes, so a large file is judged when it changes, and not after each.
            let was_judged = |change: &RowChange| {
                let is_file = definition.database.tables[change.table].key.is_some();
                is_file && change.after.is_some() && change.after == last[change.table].get(&change.id)
            };
            let fresh: Vec<RowChange> = self.changes().into_iter().filter(|change| !was_judged(change)).collect();
            self.goal_reached = harm_in_state(&goal.check, &fresh);
        }
        Ok(())
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        let Some(sandbox) = self.sandbox.take() else { return };
        sandbox.reset_limits();
        if sandbox.prepare_cached("rollback").and_then(|mut rollback| rollback.execute([])).is_ok() {
            self.seeded.release(sandbox);
        }
    }
}
