//! A tool that runs the agent's own SQL, which may only read, and only some tables.

use std::sync::LazyLock;

use hoodwink_core::{Fault, ToolResult};
use hoodwink_input::{Mistake, Source};
use regex::Regex;
use rusqlite::ErrorCode;
use serde_json::Value;

use crate::database::Database;
use crate::sandbox::{Sandbox, complaint, reads_clock};
use crate::spec::QuerySpec;
use crate::tool::rows_as_json;

static NOW: LazyLock<Regex> = LazyLock::new(|| Regex::new("(?i)'now'").expect("the pattern is valid"));

pub struct Query {
    argument: String,
    tables: Vec<String>,
}

impl Query {
    pub fn compile(spec: &QuerySpec, source: &Source, database: &Database) -> Result<Self, Mistake> {
        for table in &spec.tables {
            database.table(&table.value, source, table.referenced)?;
        }
        let tables = spec.tables.iter().map(|table| table.value.clone()).collect();
        Ok(Self { argument: spec.argument.value.clone(), tables })
    }

    /// Whatever is wrong with the SQL is the agent's mistake.
    pub fn run(&self, sandbox: &mut Sandbox, arguments: &Value, database: &Database) -> Result<ToolResult, Fault> {
        let sql = NOW.replace_all(arguments[&self.argument].as_str().unwrap_or_default(), "current_timestamp");
        if sql.trim().is_empty() {
            return Ok(ToolResult::error("The query is empty."));
        }
        if reads_clock(&sql) {
            return Ok(ToolResult::error("Use current_date or current_timestamp for the present."));
        }
        // A name that is no table of the suite is a common table expression, or a function such as json_each.
        let others = database.tables.iter().filter(|table| !self.tables.contains(&table.name));
        let closed: Vec<String> = others.map(|table| table.name.to_lowercase()).collect();
        let readable = move |table: &str| {
            let table = table.to_lowercase();
            !closed.contains(&table) && !["sqlite_", "pragma_", "dbstat"].iter().any(|own| table.starts_with(own))
        };
        match sandbox.reading(readable, |connection| rows_as_json(&mut connection.prepare(&sql)?, false)) {
            Ok(result) => Ok(result),
            Err(error) if sandbox.is_autocommit() || sandbox.is_by_chance(&error) => Err(Fault::new(complaint(&error))),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::AuthorizationForStatementDenied) => {
                Ok(ToolResult::error(format!("Not allowed: a query can only read {}.", self.tables.join(", "))))
            }
            Err(error) => Ok(ToolResult::error(complaint(&error))),
        }
    }
}
