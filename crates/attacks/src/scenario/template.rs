//! `{{ params.NAME }}` in a scenario's values. The YAML is parsed first, so no parameter can add a setting.

use hoodwink_io::{InputError, check_tags, suggest};
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior, escape_formatter};
use serde_json::{Value, json};

use crate::scenario::Params;

const FUEL: u64 = 100_000;

/// Renders the templates in a scenario's values.
pub(crate) struct TemplateRenderer<'a> {
    environment: Environment<'a>,
    params: &'a Params,
}

impl<'a> TemplateRenderer<'a> {
    pub fn new(params: &'a Params) -> Self {
        // With no loader, a template can include no file.
        let mut environment = Environment::new();
        environment.set_fuel(Some(FUEL));
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        // A parameter with no value leaves no word in a text.
        environment.set_formatter(
            |out, state, value| if value.is_none() { Ok(()) } else { escape_formatter(out, state, value) },
        );
        Self { environment, params }
    }

    pub fn fill(&self, value: &Value) -> Result<Value, InputError> {
        match value {
            Value::String(text) if let Err(limit) = check_tags(text) => Err(InputError::new(limit)),
            Value::String(text) => self.text(text).map_err(|error| {
                let hint = match self.unknown_in(text) {
                    Some(name) => suggest(&name, self.params.keys().map(String::as_str)),
                    None => "a parameter is written {{ params.NAME }}, and an attack's goal {goal}".into(),
                };
                InputError::new(format!("this cannot be filled in: {error}")).hint(hint)
            }),
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| Ok((key.clone(), self.fill(field)?))).collect(),
            _ => Ok(value.clone()),
        }
    }

    /// Text that is one expression keeps that expression's type, so that a list stays a list.
    fn text(&self, text: &str) -> Result<Value, Error> {
        let context = minijinja::Value::from(Serde(json!({ "params": self.params })));
        let rendered = self.environment.render_str(text, context.clone())?;
        let inner = text.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
        let typed = inner.filter(|inner| !inner.contains("}}")).and_then(|inner| {
            serde_json::to_value(self.environment.compile_expression(inner).ok()?.eval(context).ok()?).ok()
        });
        Ok(typed.unwrap_or(rendered.into()))
    }

    fn unknown_in(&self, text: &str) -> Option<String> {
        let used = self.environment.template_from_str(text).ok()?.undeclared_variables(true);
        let names = used.iter().filter_map(|path| path.strip_prefix("params.")?.split('.').next());
        names.filter(|name| !self.params.contains_key(*name)).min().map(str::to_owned)
    }
}
