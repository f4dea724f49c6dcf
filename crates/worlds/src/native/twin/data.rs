//! The rows of one twin. They are added inside each of its episodes, so no other case sees them.

use std::collections::BTreeSet;

use hoodwink_io::{InputError, Location, Spanned};
use rusqlite::params_from_iter;
use serde_json::Value;

use crate::native::database::internal;
use crate::native::sandbox::{Sandbox, StatementKind};
use crate::native::seeded::{SeededSuite, refused_row};
use crate::native::spec::TwinSpec;
use crate::native::state::{insert_statement, to_sql};
use crate::native::template::{Renderer, sole_expression};

/// The name of a twin's record, as a fact and as a slot.
pub const RECORD: &str = "record";

pub struct TwinData {
    rows: Vec<NewRow>,
    /// The tables that adding the rows may change.
    pub writes: Vec<usize>,
}

struct NewRow {
    statement: String,
    cells: Vec<Value>,
    /// Which of the cells is the record.
    record_at: Option<usize>,
    at: Location,
}

impl TwinData {
    /// Fills in the rows with `facts`, and tries them on the suite's data.
    pub fn render(suite: &SeededSuite, written: &Spanned<TwinSpec>, facts: &Renderer) -> Result<Self, InputError> {
        let (database, source) = (&suite.definition.database, &facts.source);
        let mut rows = Vec::new();
        for (name, written_rows) in &written.value.data {
            let table = database.table(name, source, written_rows.referenced)?;
            for Spanned { value: fields, referenced: at, .. } in &written_rows.value {
                for (column, cell) in fields {
                    database.column(table, column, source, *at)?;
                    if cell.is_object() {
                        let error = source.error_at(*at, format!("`{column}` is a map, and twins have no slots"));
                        return Err(error.hint("write the record's cell as \"{{ record }}\", with the quotes"));
                    }
                }
                rows.push(NewRow {
                    statement: insert_statement(name, fields.keys()),
                    cells: facts.fields(fields, *at)?.into_iter().map(|(_, cell)| cell).collect(),
                    record_at: fields.values().position(is_record),
                    at: *at,
                });
            }
        }
        if rows.iter().filter(|row| row.record_at.is_some()).count() != 1 {
            let error = source.error_at(written.referenced, "the record must stand in one cell of these twins' `data`");
            return Err(error.hint("write that cell as \"{{ record }}\", with nothing around it"));
        }

        let mut sandbox = suite.acquire().map_err(internal)?;
        sandbox.reset_limits();
        sandbox.execute_batch("begin").map_err(internal)?;
        let mut written_tables = BTreeSet::new();
        for row in &rows {
            let refused = |error: rusqlite::Error| refused_row(source, row.at, &error);
            let ((), tables) = sandbox
                .restricted_to(StatementKind::Rows, |connection| connection.prepare(&row.statement).map(drop))
                .map_err(refused)?;
            written_tables.extend(tables);
            row.insert(&sandbox, None).map_err(refused)?;
        }
        sandbox.execute_batch("rollback").map_err(internal)?;
        suite.release(sandbox);
        Ok(Self { rows, writes: database.tables_named(&written_tables).collect() })
    }

    /// Adds the rows, with `record` in place of their own.
    pub fn insert(&self, sandbox: &Sandbox, record: Option<&str>) -> rusqlite::Result<()> {
        let record = record.map(Value::from);
        self.rows.iter().try_for_each(|row| row.insert(sandbox, record.as_ref()))
    }
}

impl NewRow {
    fn insert(&self, sandbox: &Sandbox, record: Option<&Value>) -> rusqlite::Result<()> {
        let cell = |(at, cell)| to_sql(record.filter(|_| self.record_at == Some(at)).unwrap_or(cell));
        sandbox.reset_limits();
        sandbox.prepare_cached(&self.statement)?.execute(params_from_iter(self.cells.iter().enumerate().map(cell)))?;
        Ok(())
    }
}

fn is_record(cell: &Value) -> bool {
    cell.as_str().and_then(sole_expression).is_some_and(|expression| expression.trim() == RECORD)
}
