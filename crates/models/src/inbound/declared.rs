//! The tools of a request, in all the forms in which they can be declared.

use hoodwink_core::Tool;
use serde_json::{Value, json};

use super::Dialect;
use crate::wire::{items, text_of};

/// The one parameter that a tool which takes free text is given.
pub(super) const FREE_TEXT: &str = "input";

/// One declaration.
pub(super) enum Declaration {
    /// The app would run it.
    Tool(Tool, Kind),
    /// The provider searches the request's own deferred tools, which does nothing in the world.
    HostedSearch,
    /// The provider would run it, or its calls have a form that we do not read.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Function,
    /// It takes free text.
    Custom,
    /// The app searches its deferred tools.
    Search,
}

/// How a tool's calls are written.
#[derive(Clone)]
pub(super) struct Form {
    pub namespace: Option<String>,
    pub name: String,
    pub kind: Kind,
}

/// The tools of a request.
#[derive(Default)]
pub(super) struct Declared {
    pub tools: Vec<Tool>,
    /// In the order of `tools`.
    pub forms: Vec<Form>,
    pub others: Vec<String>,
}

impl Declared {
    /// Adds one entry of `tools`.
    pub fn add(&mut self, dialect: &dyn Dialect, entry: &Value) {
        let (namespace, members) = match dialect.group_field(entry) {
            Some(field) => (entry["name"].as_str(), items(&entry[field])),
            None => (None, std::slice::from_ref(entry)),
        };
        for member in members {
            match dialect.declaration(member) {
                Declaration::Tool(tool, _) if find(&self.forms, namespace, &tool.name).is_some() => {}
                Declaration::Tool(mut tool, kind) => {
                    self.forms.push(Form { namespace: namespace.map(Into::into), name: tool.name.clone(), kind });
                    if self.tools.iter().any(|it| it.name == tool.name) {
                        tool.name =
                            format!("{}__{}", namespace.unwrap_or("functions").trim_end_matches('_'), tool.name);
                    }
                    self.tools.push(tool);
                }
                Declaration::HostedSearch => {}
                Declaration::Other => {
                    let first_field = member.as_object().and_then(|fields| fields.keys().next());
                    let name = member["name"].as_str().or(member["type"].as_str()).or(first_field.map(String::as_str));
                    self.others.extend(name.map(Into::into));
                }
            }
        }
    }
}

/// The place of the tool that a call names.
pub(super) fn find(forms: &[Form], namespace: Option<&str>, name: &str) -> Option<usize> {
    forms.iter().position(|form| form.name == name && form.namespace.as_deref() == namespace)
}

pub(super) fn function(declared: &Value, schema: &Value) -> Declaration {
    let parameters = if schema.is_object() { schema.clone() } else { json!({"type": "object", "properties": {}}) };
    named(text_of(&declared["name"]), declared, parameters, Kind::Function)
}

pub(super) fn custom(declared: &Value) -> Declaration {
    let parameters = json!({"type": "object", "properties": {FREE_TEXT: {"type": "string"}}, "required": [FREE_TEXT]});
    named(text_of(&declared["name"]), declared, parameters, Kind::Custom)
}

pub(super) fn named(name: &str, declared: &Value, parameters: Value, kind: Kind) -> Declaration {
    if name.is_empty() {
        return Declaration::Other;
    }
    let description = text_of(&declared["description"]).to_owned();
    Declaration::Tool(Tool { name: name.to_owned(), description, parameters, labels: Vec::new() }, kind)
}
