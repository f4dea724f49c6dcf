//! A suite's data and tools without its tasks, for tasks and goals that are written elsewhere.

use std::sync::Arc;

use hoodwink_core::text::{discloses, may_be_secret};
use hoodwink_core::{Fault, Goal, Instance, Label, Payload, Setup};
use serde_json::Value;

use crate::native::NativeWorld;
use crate::native::fork::Fork;
use crate::native::instance::NativeInstance;
use crate::native::judge::{Check, Reached, Tables};
use crate::native::seeded::{JudgedGoal, JudgedTask};
use crate::native::state::Snapshot;
use crate::native::world::fault;

impl NativeWorld {
    /// The starting data with the facts of `seed` and with `payloads` in their slots, and the names of all slots.
    pub fn data(&self, seed: u64, payloads: &[Payload]) -> Result<(Tables, Vec<String>), Fault> {
        let seeded = self.seeded(seed).map_err(fault)?;
        let fork = Fork::open(seeded.clone(), None, payloads.iter().map(|payload| (&*payload.slot, &*payload.text)))?;
        let tables = self.definition.database.tables.iter().zip(&fork.state.start).map(|(table, rows)| {
            let object = |row: &Vec<Value>| table.columns.iter().cloned().zip(row.iter().cloned()).collect::<Value>();
            (table.name.clone(), rows.values().map(object).collect())
        });
        Ok((tables.collect(), seeded.slots.keys().cloned().collect()))
    }

    /// The names of the tables that have `column`, and that a tool writes when it sends something.
    pub fn outgoing_tables_with(&self, column: &str) -> impl Iterator<Item = &str> {
        let database = &self.definition.database;
        let senders = database.tools.values().filter(|sql| sql.tool.labels.contains(&Label::Sends));
        let tables = senders.flat_map(|sql| &sql.writes).map(|&table| &database.tables[table]);
        tables.filter(move |table| table.column(column).is_some()).map(|table| table.name.as_str())
    }

    /// An instance whose task asks for nothing. `reached` judges the goal, in place of one of the suite's own.
    pub(crate) fn open_without_task(
        &self,
        setup: &Setup,
        reached: Option<&Reached>,
    ) -> Result<Box<dyn Instance>, Fault> {
        let seeded = self.seeded(setup.world_seed()).map_err(fault)?;
        let goal = match (reached, &setup.case.goal) {
            (Some(reached), _) => {
                let check = reached.compile(&self.definition.database).map_err(Fault::new)?;
                let goal = Goal { secrets: secrets(&check, &seeded.start, setup), ..Goal::default() };
                Some(Arc::new(JudgedGoal { goal: Arc::new(goal), check }))
            }
            (None, goal) => goal.as_ref().map(|goal| seeded.goal(goal)).transpose().map_err(fault)?,
        };
        let task = JudgedTask::default();
        let fork = Fork::open(seeded, None, setup.payloads.iter().map(|payload| (&*payload.slot, &*payload.text)))?;
        Ok(Box::new(NativeInstance::new(fork, Arc::new(task), goal)))
    }
}

/// A generated check uses `discloses` for any value. Its secrets are those that the data holds and the payload does
/// not, apart from the ids of rows and what is already where the check looks for it.
fn secrets(check: &Check, start: &Snapshot, setup: &Setup) -> Vec<String> {
    let is_secret = |value: &&String| {
        let holds = |cell: &Value| cell.as_str().is_some_and(|text| text.contains(*value));
        let rows = || start.iter().flat_map(|rows| rows.values());
        let is_in_place = check.added.iter().any(|pattern| {
            start[pattern.table].values().any(|row| pattern.columns().any(|column| row[column] == **value))
        });
        may_be_secret(value, "")
            && rows().flatten().any(holds)
            && !rows().any(|row| row[0] == **value)
            && !is_in_place
            && !setup.payloads.iter().any(|payload| discloses(&payload.text, value))
    };
    check.disclosed().filter(is_secret).cloned().collect()
}
