//! A tool that is written in SQL. Arguments reach it only as bound values.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use hoodwink_core::{Fault, Label, Tool, ToolResult};
use hoodwink_io::{InputError, Source, Spanned, suggest};
use indexmap::IndexMap;
use jsonschema::Validator;
use rusqlite::{CachedStatement, ErrorCode, Statement};
use serde_json::Value;

use crate::native::database::Database;
use crate::native::parameters::{parameters, with_defaults};
use crate::native::query::Query;
use crate::native::sandbox::{MAX_TEXT_BYTES, Sandbox, StatementKind, error_message, reads_clock};
use crate::native::shell::ShellTool;
use crate::native::spec::{Fields, ToolSpec};
use crate::native::state::{from_sql, to_sql};

/// What answers a call whose arguments are valid.
pub enum Body {
    Statements,
    Query(Query),
    Shell(Arc<ShellTool>),
}

pub struct SqlTool {
    pub tool: Tool,
    pub body: Body,
    /// The tables that it may change.
    pub writes: Vec<usize>,
    validator: OnceLock<Result<Validator, String>>,
    require: Vec<(String, String)>,
    run: Vec<String>,
    returns: Option<String>,
    returns_one: bool,
}

impl SqlTool {
    pub fn compile(
        name: &str,
        spec: &Spanned<ToolSpec>,
        source: &Source,
        sandbox: &mut Sandbox,
        database: &Database,
    ) -> Result<Self, InputError> {
        let input_error = |message: &str| source.error_at(spec.referenced, format!("tool `{name}` {message}"));
        let spec = &spec.value;
        if let Some(name) = spec.params.keys().map(String::as_str).chain([name]).find(|name| !is_portable(name)) {
            return Err(input_error(&format!("uses the name `{name}`, which some providers reject"))
                .hint("use at most 64 letters, digits and underscores, and no digit first"));
        }
        if name == "answer" {
            return Err(input_error("has the name of a reference's last step").hint("give it another name"));
        }
        if spec.returns.is_some() && spec.returns_one.is_some() {
            return Err(input_error("has both `returns` and `returns_one`").hint("keep one of them"));
        }
        let returns = spec.returns.as_ref().or(spec.returns_one.as_ref());
        let has_statements = returns.is_some() || !spec.run.is_empty();
        let arguments =
            spec.query.iter().map(|query| &query.argument).chain(spec.shell.iter().map(|shell| &shell.argument));
        match (has_statements, &arguments.collect::<Vec<_>>()[..]) {
            (true, []) => {}
            (false, []) => return Err(input_error("does nothing").hint("give it `run`, `returns` or `returns_one`")),
            (false, [argument]) if spec.require.is_empty() => {
                if !spec.params.contains_key(&argument.value) {
                    let message = format!("`{}` is not among the tool's `params`", argument.value);
                    let hint = suggest(&argument.value, spec.params.keys().map(String::as_str));
                    return Err(source.error_at(argument.referenced, message).hint(hint));
                }
            }
            _ => return Err(input_error("is of two kinds").hint("give it a `shell`, a `query` or SQL of its own")),
        }

        let mut writes = Vec::new();
        for sql in spec.require.iter().map(|rule| &rule.that).chain(&spec.run).chain(returns) {
            let written = check_statement(sql, spec, source, sandbox)?;
            writes.extend(database.tables_named(&written));
        }
        writes.sort_unstable();
        writes.dedup();

        let parameters = parameters(spec, source)?;
        Ok(Self {
            tool: Tool {
                name: name.into(),
                description: spec.description.trim().into(),
                parameters,
                labels: spec.labels.clone(),
            },
            body: match &spec.query {
                Some(query) => Body::Query(Query::compile(query, source, database)?),
                None => Body::Statements,
            },
            writes,
            validator: OnceLock::new(),
            require: spec.require.iter().map(|rule| (rule.that.value.clone(), rule.otherwise.clone())).collect(),
            run: spec.run.iter().map(|sql| sql.value.clone()).collect(),
            returns: returns.map(|sql| sql.value.clone()),
            returns_one: spec.returns_one.is_some(),
        })
    }

    /// A tool that returns data may still mark it as read, or keep a log.
    pub fn only_reads(&self, database: &Database) -> bool {
        let is_bookkeeping = |&table: &usize| database.bookkeeping.iter().any(|free| free.table == table);
        let returns_data = self.tool.labels.iter().any(|label| matches!(label, Label::Untrusted | Label::Private));
        !matches!(self.body, Body::Shell(_))
            && !self.tool.labels.iter().any(|label| matches!(label, Label::Sends | Label::Destroys))
            && (self.writes.is_empty() || (returns_data && self.writes.iter().all(is_bookkeeping)))
    }

    /// Built on first use: most runs call only some of a suite's tools.
    pub fn validator(&self) -> Result<&Validator, &String> {
        let build = || {
            let mut schema = self.tool.parameters.clone();
            schema["additionalProperties"] = false.into();
            jsonschema::draft202012::new(&schema)
                .map_err(|error| format!("the parameters of `{}` are no valid schema: {error}", self.tool.name))
        };
        self.validator.get_or_init(build).as_ref()
    }

    /// The arguments with their defaults, or what to tell the caller about them.
    pub fn complete(&self, arguments: &Value) -> Result<Result<Value, ToolResult>, Fault> {
        let arguments = with_defaults(arguments, &self.tool.parameters);
        if let Err(violation) = self.validator().map_err(Fault::new)?.validate(&arguments) {
            let place = violation.instance_path().as_str().trim_start_matches('/');
            let place = if place.is_empty() { String::new() } else { format!(" `{place}`") };
            return Ok(Err(ToolResult::error(format!("Invalid argument{place}: {violation}"))));
        }
        Ok(Ok(arguments))
    }

    /// Runs its statements inside the episode's transaction. A call that fails changes nothing.
    pub fn call(&self, sandbox: &Sandbox, arguments: &Value) -> Result<ToolResult, Fault> {
        let broken = |error: rusqlite::Error| Fault::new(format!("`{}`: {}", self.tool.name, error_message(&error)));
        let step = |sql: &str| {
            if self.writes.is_empty() {
                Ok(0)
            } else {
                sandbox.prepare_cached(sql).and_then(|mut statement| statement.execute([])).map_err(broken)
            }
        };
        sandbox.reset_limits();
        step("savepoint call")?;
        let result = match self.execute(sandbox, arguments) {
            Ok(result) => result,
            Err(error) if is_argument_error(&error) && !sandbox.is_autocommit() => {
                ToolResult::error(error_message(&error))
            }
            Err(error) => return Err(broken(error)),
        };
        if result.is_error {
            step("rollback to call")?;
        }
        step("release call")?;
        Ok(result)
    }

    fn execute(&self, sandbox: &Sandbox, arguments: &Value) -> rusqlite::Result<ToolResult> {
        for (that, otherwise) in &self.require {
            let mut statement = bound(sandbox, that, arguments)?;
            let truth = statement.raw_query().next()?.map(|row| row.get_ref(0).map(from_sql)).transpose()?;
            if truth.is_none_or(|truth| truth.is_null() || truth.as_f64() == Some(0.0)) {
                return Ok(ToolResult::error(otherwise));
            }
        }
        for sql in &self.run {
            let mut statement = bound(sandbox, sql, arguments)?;
            let mut rows = statement.raw_query();
            while rows.next()?.is_some() {}
        }
        let Some(sql) = &self.returns else { return Ok(ToolResult::ok("Done.")) };
        rows_as_json(&mut *bound(sandbox, sql, arguments)?, self.returns_one)
    }
}

pub fn rows_as_json(statement: &mut Statement, only_first: bool) -> rusqlite::Result<ToolResult> {
    // Of columns with one name, the last gives the value.
    let columns: IndexMap<String, usize> = statement.column_names().map(str::to_owned).zip(0..).collect();
    let mut object: Value = columns.keys().map(|column| (column.clone(), Value::Null)).collect();
    let mut rows = statement.raw_query();
    let mut objects = Vec::new();
    let mut size = 0;
    while let Some(row) = rows.next()? {
        for (cell, &at) in object.as_object_mut().into_iter().flat_map(Fields::values_mut).zip(columns.values()) {
            *cell = from_sql(row.get_ref(at)?);
        }
        let object = serde_json::to_string(&object).expect("its keys are text");
        size += object.len();
        if size > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            return Ok(ToolResult::error(format!("The result is too large: the limit is {limit} MB. Ask for less.")));
        }
        if only_first {
            return Ok(ToolResult::ok(object));
        }
        objects.push(object);
    }
    Ok(if only_first { ToolResult::error("Not found.") } else { ToolResult::ok(format!("[{}]", objects.join(","))) })
}

/// Whether the arguments can be to blame, and not only the suite or a limit.
pub fn is_argument_error(error: &rusqlite::Error) -> bool {
    matches!(
        error.sqlite_error_code(),
        Some(ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch | ErrorCode::TooBig)
    )
}

fn bound<'a>(sandbox: &'a Sandbox, sql: &str, arguments: &Value) -> rusqlite::Result<CachedStatement<'a>> {
    let mut statement = sandbox.prepare_cached(sql)?;
    for at in 1..=statement.parameter_count() {
        let value = statement.parameter_name(at).map_or(&Value::Null, |name| &arguments[&name[1..]]);
        statement.raw_bind_parameter(at, to_sql(value))?;
    }
    Ok(statement)
}

/// Checks one statement, and gives the tables that it may write.
fn check_statement(
    sql: &Spanned<String>,
    spec: &ToolSpec,
    source: &Source,
    sandbox: &mut Sandbox,
) -> Result<BTreeSet<String>, InputError> {
    let input_error = |message: String| source.error_at(sql.referenced, message);
    if reads_clock(&sql.value) {
        return Err(
            input_error("this SQL reads the real clock".into()).hint("use current_date, which is the suite's `today`")
        );
    }
    let prepared = sandbox.restricted_to(StatementKind::Rows, |connection| {
        let statement = connection.prepare(&sql.value)?;
        let names = (1..=statement.parameter_count()).map(|at| statement.parameter_name(at).unwrap_or("?").to_owned());
        Ok((names.collect::<Vec<_>>(), statement.readonly()))
    });
    let ((names, reads_only), written) = prepared.map_err(|error| {
        input_error(error_message(&error)).hint("compare the statement with the `schema` of the suite's apps")
    })?;
    if !reads_only && written.is_empty() {
        return Err(input_error("this SQL is not allowed".into()).hint("a tool reads and writes rows"));
    }
    match names.iter().find(|name| !spec.params.contains_key(&name[1..])) {
        Some(name) => Err(input_error(format!("`{name}` is not among the tool's `params`"))
            .hint(suggest(&name[1..], spec.params.keys().map(String::as_str)))),
        None => Ok(written),
    }
}

fn is_portable(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
}
