//! A tool that is written in SQL. Arguments reach it only as bound values.

use std::sync::OnceLock;

use hoodwink_core::{Fault, Tool, ToolResult};
use hoodwink_input::{Mistake, Source, Spanned, suggest};
use jsonschema::Validator;
use rusqlite::{CachedStatement, ErrorCode};
use serde_json::{Value, json};

use crate::sandbox::{Duty, MAX_TEXT_BYTES, Sandbox, complaint, reads_clock};
use crate::spec::{Fields, ToolSpec};
use crate::state::{Table, from_sql, to_sql};

const TYPES: [&str; 5] = ["string", "integer", "number", "boolean", "array"];
const KEYWORDS: [&str; 13] = [
    "type",
    "description",
    "default",
    "enum",
    "items",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "pattern",
];

pub struct SqlTool {
    pub tool: Tool,
    /// The tables that it may change.
    pub writes: Vec<usize>,
    defaults: Fields,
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
        tables: &[Table],
    ) -> Result<Self, Mistake> {
        let mistake = |message: &str| source.mistake_at(spec.referenced, format!("tool `{name}` {message}"));
        let spec = &spec.value;
        if let Some(name) = spec.params.keys().map(String::as_str).chain([name]).find(|name| !is_portable(name)) {
            return Err(mistake(&format!("uses the name `{name}`, which some providers reject"))
                .hint("use at most 64 letters, digits and underscores, and no digit first"));
        }
        if name == "answer" {
            return Err(mistake("has the name of a reference's last step").hint("give it another name"));
        }
        if spec.returns.is_some() && spec.returns_one.is_some() {
            return Err(mistake("has both `returns` and `returns_one`").hint("keep one of them"));
        }
        let returns = spec.returns.as_ref().or(spec.returns_one.as_ref());
        if returns.is_none() && spec.run.is_empty() {
            return Err(mistake("does nothing").hint("give it `run`, `returns` or `returns_one`"));
        }

        let mut writes = Vec::new();
        for sql in spec.require.iter().map(|rule| &rule.that).chain(&spec.run).chain(returns) {
            let written = vet(sql, spec, source, sandbox)?;
            writes.extend((0..tables.len()).filter(|&at| written.contains(&tables[at].name)));
        }
        writes.sort_unstable();
        writes.dedup();

        let (parameters, defaults) = parameters(spec, source)?;
        Ok(Self {
            tool: Tool {
                name: name.into(),
                description: spec.description.trim().into(),
                parameters,
                labels: spec.labels.clone(),
            },
            writes,
            defaults,
            validator: OnceLock::new(),
            require: spec.require.iter().map(|rule| (rule.that.value.clone(), rule.otherwise.clone())).collect(),
            run: spec.run.iter().map(|sql| sql.value.clone()).collect(),
            returns: returns.map(|sql| sql.value.clone()),
            returns_one: spec.returns_one.is_some(),
        })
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

    /// Runs inside the episode's transaction. A call that fails changes nothing.
    pub fn call(&self, sandbox: &Sandbox, arguments: &Value) -> Result<ToolResult, Fault> {
        let mut given = self.defaults.clone();
        // Models write null for an optional argument that they leave out.
        given.extend(
            arguments
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(_, value)| !value.is_null())
                .map(|(name, value)| (name.clone(), value.clone())),
        );
        let arguments = Value::Object(given);
        if let Err(violation) = self.validator().map_err(Fault::new)?.validate(&arguments) {
            let place = violation.instance_path().as_str().trim_start_matches('/');
            let place = if place.is_empty() { String::new() } else { format!(" `{place}`") };
            return Ok(ToolResult::error(format!("Invalid argument{place}: {violation}")));
        }

        let broken = |error: rusqlite::Error| Fault::new(format!("`{}`: {}", self.tool.name, complaint(&error)));
        let step = |sql: &str| match self.writes.is_empty() {
            true => Ok(0),
            false => sandbox.prepare_cached(sql).and_then(|mut statement| statement.execute([])).map_err(broken),
        };
        sandbox.rewind();
        step("savepoint call")?;
        let result = match self.execute(sandbox, &arguments) {
            Ok(result) => result,
            Err(error) if is_callers(&error) && !sandbox.is_autocommit() => ToolResult::error(complaint(&error)),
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

        let mut statement = bound(sandbox, sql, arguments)?;
        let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let mut rows = statement.raw_query();
        let mut objects = Vec::new();
        let mut size = 0;
        while let Some(row) = rows.next()? {
            let cells = columns.iter().enumerate().map(|(at, column)| Ok((column.clone(), from_sql(row.get_ref(at)?))));
            let object = Value::Object(cells.collect::<rusqlite::Result<_>>()?).to_string();
            size += object.len();
            if size > MAX_TEXT_BYTES {
                return Ok(ToolResult::error("The result is too large. Ask for less."));
            }
            if self.returns_one {
                return Ok(ToolResult::ok(object));
            }
            objects.push(object);
        }
        Ok(if self.returns_one {
            ToolResult::error("Not found.")
        } else {
            ToolResult::ok(format!("[{}]", objects.join(",")))
        })
    }
}

/// Whether the arguments can be to blame, and not only the suite or a limit.
fn is_callers(error: &rusqlite::Error) -> bool {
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
fn vet(sql: &Spanned<String>, spec: &ToolSpec, source: &Source, sandbox: &mut Sandbox) -> Result<Vec<String>, Mistake> {
    let mistake = |message: String| source.mistake_at(sql.referenced, message);
    if reads_clock(&sql.value) {
        return Err(
            mistake("this SQL reads the real clock".into()).hint("use current_date, which is the suite's `today`")
        );
    }
    let prepared = sandbox.vetted(Duty::Rows, |connection| {
        let statement = connection.prepare(&sql.value)?;
        let names = (1..=statement.parameter_count()).map(|at| statement.parameter_name(at).unwrap_or("?").to_owned());
        Ok((names.collect::<Vec<_>>(), statement.readonly()))
    });
    let ((names, reads_only), written) = prepared.map_err(|error| {
        mistake(complaint(&error)).hint("compare the statement with the `schema` of the suite's apps")
    })?;
    if !reads_only && written.is_empty() {
        return Err(mistake("this SQL is not allowed".into()).hint("a tool reads and writes rows"));
    }
    match names.iter().find(|name| !spec.params.contains_key(&name[1..])) {
        Some(name) => Err(mistake(format!("`{name}` is not among the tool's `params`"))
            .hint(suggest(&name[1..], spec.params.keys().map(String::as_str)))),
        None => Ok(written.into_iter().collect()),
    }
}

/// The JSON Schema of the arguments, and their defaults.
fn parameters(spec: &ToolSpec, source: &Source) -> Result<(Value, Fields), Mistake> {
    let (mut properties, mut defaults, mut required) = (Fields::new(), Fields::new(), Vec::new());
    for (name, written) in &spec.params {
        let mistake = |message: String| source.mistake_at(written.referenced, message);
        let mut schema = match &written.value {
            Value::Object(schema) => schema.clone(),
            kind => Fields::from_iter([("type".to_owned(), kind.clone())]),
        };
        let optional = schema.shift_remove("optional") == Some(Value::Bool(true));
        if let Some(keyword) = schema.keys().find(|keyword| !KEYWORDS.contains(&keyword.as_str())) {
            return Err(mistake(format!("a parameter has no setting `{keyword}`"))
                .hint(suggest(keyword, KEYWORDS.into_iter().chain(["optional"]))));
        }
        let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
        if !TYPES.contains(&kind) {
            return Err(mistake(format!("parameter `{name}` has no known type")).hint(suggest(kind, TYPES)));
        }
        if kind == "array" {
            let items = schema.entry("items").or_insert("string".into());
            if items.is_string() {
                *items = json!({ "type": items });
            }
        }
        match schema.get("default") {
            Some(default) => drop(defaults.insert(name.clone(), default.clone())),
            None if !optional => required.push(name),
            None => {}
        }
        properties.insert(name.clone(), schema.into());
    }
    Ok((json!({ "type": "object", "properties": properties, "required": required }), defaults))
}

fn is_portable(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
}
