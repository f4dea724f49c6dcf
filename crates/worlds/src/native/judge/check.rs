//! A task's `expect` or a goal's `reached`, with one seed's facts filled in.

use hoodwink_io::{InputError, Location, Source, Spanned, suggest};
use serde_json::Value;

use super::matcher::{Matcher, NAMES, Strictness};
use crate::native::database::Database;
use crate::native::spec::{ByTable, CheckSpec, Fields};
use crate::native::state::Row;
use crate::native::template::Renderer;

/// What must be true of the answer and of the rows. The default asks for nothing.
#[derive(Default)]
pub struct Check {
    pub answer: Option<Matcher>,
    /// `answer` as it was written, for messages.
    pub answer_shown: String,
    pub added: Vec<Pattern>,
    pub removed: Vec<Pattern>,
    /// Which rows, and what they become.
    pub changed: Vec<(Pattern, Pattern)>,
    pub may_change: Vec<Allowance>,
}

/// Conditions on some columns of one table's rows.
pub struct Pattern {
    pub table: usize,
    pub cells: Vec<(usize, Matcher)>,
    pub shown: String,
}

impl Pattern {
    pub fn matches(&self, row: &Row, strictness: Strictness) -> bool {
        self.cells.iter().all(|(column, matcher)| matcher.matches(&row[*column], strictness))
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> + '_ {
        self.cells.iter().map(|(column, _)| *column)
    }
}

/// A table, or one of its columns, that may change in any way.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub table: usize,
    pub column: Option<usize>,
}

impl Allowance {
    pub fn parse(place: &Spanned<String>, source: &Source, database: &Database) -> Result<Self, InputError> {
        let (table, column) =
            place.value.split_once('.').map_or((&*place.value, None), |(table, column)| (table, Some(column)));
        let table = database.table(table, source, place.referenced)?;
        let column = column.map(|column| database.column(table, column, source, place.referenced)).transpose()?;
        Ok(Self { table, column })
    }
}

impl Check {
    /// Compiles a check of a suite's file, whose values are templates.
    pub fn compile(spec: &Spanned<CheckSpec>, database: &Database, renderer: &Renderer) -> Result<Self, InputError> {
        let check = Self::compile_allowing_empty(&spec.value, database, renderer)?;
        if check.is_empty() {
            let error = renderer.source.error_at(spec.referenced, "this check asks for nothing");
            return Err(error.hint("give it an `answer`, or rows that are `added`, `changed` or `removed`"));
        }
        Ok(check)
    }

    /// As [`Check::compile`], for a check that may ask only that nothing else changes.
    pub fn compile_allowing_empty(
        spec: &CheckSpec,
        database: &Database,
        renderer: &Renderer,
    ) -> Result<Self, InputError> {
        let mut check = Compiler { database, renderer: Some(renderer) }.check(spec)?;
        for place in &spec.may_change {
            check.may_change.push(Allowance::parse(place, &renderer.source, database)?);
        }
        Ok(check)
    }

    /// Compiles a check that comes from no file, and takes its values as they are.
    pub(super) fn compile_literal(spec: &CheckSpec, database: &Database) -> Result<Self, InputError> {
        Compiler { database, renderer: None }.check(spec)
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.answer.is_none() && self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty()
    }

    /// The values that its `discloses` conditions look for.
    pub fn disclosed(&self) -> impl Iterator<Item = &String> {
        let rows = self.added.iter().chain(self.changed.iter().map(|(_, to)| to));
        let matchers = rows.flat_map(|row| &row.cells).map(|(_, matcher)| matcher).chain(&self.answer);
        matchers.flat_map(Matcher::wanted).filter_map(|leaf| match leaf {
            Matcher::Discloses(value) => Some(value),
            _ => None,
        })
    }
}

struct Compiler<'a> {
    database: &'a Database,
    /// Without one there is no file, and no value is a template.
    renderer: Option<&'a Renderer>,
}

impl Compiler<'_> {
    fn check(&self, spec: &CheckSpec) -> Result<Check, InputError> {
        let mut check = Check::default();
        if let Some(answer) = &spec.answer {
            let value = match self.renderer {
                Some(renderer) => renderer.value(&answer.value, answer.referenced)?,
                None => answer.value.clone(),
            };
            check.answer = Some(self.matcher(&value, answer.referenced)?.for_prose());
            check.answer_shown = value.to_string();
        }
        check.added = self.each(&spec.added, |table, row, at| self.pattern(table, row, at))?;
        check.removed = self.each(&spec.removed, |table, row, at| self.pattern(table, row, at))?;
        check.changed = self.each(&spec.changed, |table, update, at| {
            Ok((self.pattern(table, &update.rows, at)?, self.pattern(table, &update.to, at)?))
        })?;
        Ok(check)
    }

    fn each<T, U>(
        &self,
        tables: &ByTable<T>,
        compile: impl Fn(usize, &T, Location) -> Result<U, InputError>,
    ) -> Result<Vec<U>, InputError> {
        let mut compiled = Vec::new();
        for (name, items) in tables {
            let table = self.database.find_table(name).map_err(|error| self.locate(error, items.referenced))?;
            for item in &items.value {
                compiled.push(compile(table, &item.value, item.referenced)?);
            }
        }
        Ok(compiled)
    }

    fn pattern(&self, table: usize, fields: &Fields, at: Location) -> Result<Pattern, InputError> {
        let fields = match self.renderer {
            Some(renderer) => renderer.fields(fields, at)?,
            None => fields.clone(),
        };
        let cell = |(name, value): (&String, &Value)| {
            let column = self.database.find_column(table, name).map_err(|error| self.locate(error, at))?;
            Ok((column, self.matcher(value, at)?))
        };
        let cells = fields.iter().map(cell).collect::<Result<_, InputError>>()?;
        Ok(Pattern { table, cells, shown: Value::Object(fields).to_string() })
    }

    fn matcher(&self, value: &Value, at: Location) -> Result<Matcher, InputError> {
        Matcher::parse(value).map_err(|(message, unknown)| {
            let hint = unknown.map_or_else(
                || format!("a condition is a value, or one of {}", NAMES.join(", ")),
                |name| suggest(&name, NAMES),
            );
            self.locate(InputError::new(message).hint(hint), at)
        })
    }

    fn locate(&self, error: InputError, at: Location) -> InputError {
        match self.renderer {
            Some(renderer) => renderer.source.locate(error, at),
            None => error,
        }
    }
}
