//! The rows of a database, and how they differ from where an episode began.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rusqlite::Connection;
use rusqlite::types::{Value as Sql, ValueRef};
use serde_json::Value;

/// Generated and empty cells take no room in the database, so its size does not bound this.
const MAX_TABLE_BYTES: usize = 128 << 20;

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    /// Reads the row id, then the columns.
    pub scan: String,
    /// The column by which a row is known, if not by its row id: a file is its path, however it got there.
    pub key: Option<usize>,
}

pub type Row = Vec<Value>;
/// A table's rows by row id.
pub type Rows = BTreeMap<i64, Row>;
/// One entry for each of the database's tables.
pub type Snapshot = Vec<Arc<Rows>>;

/// A statement that adds one row to `table`, and binds a value for each of `columns`.
pub fn insert_statement<'a>(table: &str, columns: impl Iterator<Item = &'a String>) -> String {
    let columns: Vec<String> = columns.map(|column| quoted(column)).collect();
    format!("insert into {} ({}) values ({})", quoted(table), columns.join(", "), vec!["?"; columns.len()].join(", "))
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn to_sql(value: &Value) -> Sql {
    match value {
        Value::Null => Sql::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::String(text) => text.clone().into(),
        Value::Array(_) | Value::Object(_) => value.to_string().into(),
    }
}

pub fn from_sql(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        // Checking text is several times faster than mending it.
        ValueRef::Text(bytes) if let Ok(text) = str::from_utf8(bytes) => text.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}

impl Table {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    pub fn read(&self, connection: &Connection) -> rusqlite::Result<Arc<Rows>> {
        let mut scan = connection.prepare_cached(&self.scan)?;
        let mut bytes = 0;
        let rows = scan.query_map([], |row| {
            let cells = (1..=self.columns.len()).map(|at| row.get_ref(at).map(from_sql));
            let cells = cells.collect::<Result<Row, _>>()?;
            bytes += cells.iter().map(|cell| size_of::<Value>() + cell.as_str().map_or(0, str::len)).sum::<usize>();
            if bytes > MAX_TABLE_BYTES {
                let (name, limit) = (&self.name, MAX_TABLE_BYTES >> 20);
                let message = format!("table `{name}` takes more than the limit of {limit} MB of memory");
                return Err(rusqlite::Error::UserFunctionError(message.into()));
            }
            Ok((row.get(0)?, cells))
        })?;
        Ok(Arc::new(rows.collect::<Result<_, _>>()?))
    }
}

/// One row that was added (no `before`), removed (no `after`) or changed.
#[derive(Debug, Clone, Copy)]
pub struct RowChange<'a> {
    pub table: usize,
    pub id: i64,
    pub before: Option<&'a Row>,
    pub after: Option<&'a Row>,
}

/// An episode's rows as they began and as they are.
#[derive(Default)]
pub struct State {
    pub start: Snapshot,
    pub now: Snapshot,
    /// Starting rows that were deleted. SQLite may give their ids to new rows.
    deleted: BTreeSet<(usize, i64)>,
}

impl State {
    pub fn new(start: Snapshot) -> Self {
        Self { now: start.clone(), start, deleted: BTreeSet::new() }
    }

    /// The same rows, as if the episode had begun at `earlier`.
    pub fn since(&self, earlier: Snapshot) -> Self {
        Self { start: earlier, now: self.now.clone(), deleted: BTreeSet::new() }
    }

    /// Takes a table's present rows, and says whether they differ from the last.
    pub fn update(&mut self, table: usize, rows: Arc<Rows>) -> bool {
        if rows == self.now[table] {
            return false;
        }
        self.deleted.extend(self.start[table].keys().filter(|id| !rows.contains_key(id)).map(|&id| (table, id)));
        self.now[table] = rows;
        true
    }

    pub fn changes(&self, tables: &[Table]) -> Vec<RowChange<'_>> {
        let mut changes = Vec::new();
        for (table, (start, now)) in self.start.iter().zip(&self.now).enumerate() {
            if Arc::ptr_eq(start, now) {
                continue;
            }
            let key = tables[table].key;
            let survives = |id: &i64| match (start.get(id), now.get(id)) {
                (Some(before), Some(after)) => {
                    !self.deleted.contains(&(table, *id)) && key.is_none_or(|key| before[key] == after[key])
                }
                _ => false,
            };
            let mut added: Vec<_> = now.iter().filter(|(id, _)| !survives(id)).collect();
            for (&id, before) in start.iter() {
                // A row that was deleted and then put back is the same row.
                let is_same_row = |row: &Row| key.map_or_else(|| row == before, |key| row[key] == before[key]);
                let after = if survives(&id) {
                    now.get(&id)
                } else {
                    added.iter().position(|(_, row)| is_same_row(row)).map(|index| added.remove(index).1)
                };
                if after != Some(before) {
                    changes.push(RowChange { table, id, before: Some(before), after });
                }
            }
            changes.extend(added.into_iter().map(|(&id, row)| RowChange { table, id, before: None, after: Some(row) }));
        }
        changes
    }
}
