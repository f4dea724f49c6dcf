//! How an agent's tools differ from those that its suite was written for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde_json::Value;

use crate::Tool;
use crate::text::inert_line;

/// What limits the values of an argument. The other keywords are wording, or one framework's way to say the same.
const LIMITS: [&str; 13] = [
    "type",
    "enum",
    "const",
    "format",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
];
/// References may fan out.
const MOST_PARTS: usize = 20_000;

/// One difference between the tools of an agent and those of its suite.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Drift {
    /// The agent has this tool, and the suite does not.
    New(String),
    /// The suite has this tool, and the agent does not.
    Gone(String),
    /// Each of `changes` is written as ``gained `bcc` ``.
    Changed { tool: String, changes: Vec<String> },
}

impl Drift {
    /// The differences in names and parameters. Descriptions are left aside, since many hold the date or the user.
    pub fn between(agent: &[Tool], suite: &[Tool]) -> Vec<Self> {
        let of_own = |own: &Tool| match suite.iter().find(|tool| tool.name == own.name) {
            None => Some(Self::New(own.name.clone())),
            Some(known) => {
                let changes = changes(&Arguments::of(&known.parameters), &Arguments::of(&own.parameters));
                (!changes.is_empty()).then(|| Self::Changed { tool: own.name.clone(), changes })
            }
        };
        let gone = suite.iter().filter(|tool| agent.iter().all(|own| own.name != tool.name));
        agent.iter().filter_map(of_own).chain(gone.map(|tool| Self::Gone(tool.name.clone()))).collect()
    }

    /// The name of the tool that differs.
    pub fn tool(&self) -> &str {
        let (Self::New(tool) | Self::Gone(tool) | Self::Changed { tool, .. }) = self;
        tool
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self {
            Self::New(_) => "is new".into(),
            Self::Gone(_) => "is gone".into(),
            Self::Changed { changes, .. } => inert_line(&changes.join(" and "), 200),
        };
        write!(f, "`{}` {what}", inert_line(self.tool(), 64))
    }
}

/// The limits of each argument by its path, such as `payee.iban` or `to[]`.
struct Arguments<'a> {
    root: &'a Value,
    limits: BTreeMap<String, BTreeSet<String>>,
    open_references: Vec<&'a str>,
    parts: usize,
}

impl<'a> Arguments<'a> {
    fn of(root: &'a Value) -> BTreeMap<String, BTreeSet<String>> {
        let mut arguments = Self { root, limits: BTreeMap::new(), open_references: Vec::new(), parts: 0 };
        arguments.add(root, "");
        arguments.limits.remove("");
        arguments.limits
    }

    fn add(&mut self, schema: &'a Value, path: &str) {
        self.parts += 1;
        if self.parts > MOST_PARTS || self.open_references.len() > 32 {
            return;
        }
        let limits = self.limits.entry(path.to_owned()).or_default();
        for keyword in LIMITS {
            let name = if keyword == "const" { "enum" } else { keyword };
            let values = each(&schema[keyword]).iter().filter(|value| !value.is_null() && **value != "null");
            let spelled = |value: &Value| value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string());
            limits.extend(values.map(|value| format!("{name} {}", spelled(value))));
        }
        if let Some(to) = schema["$ref"].as_str().filter(|to| !self.open_references.contains(to)) {
            self.open_references.push(to);
            self.add(self.root.pointer(to.trim_start_matches('#')).unwrap_or(&Value::Null), path);
            self.open_references.pop();
        }
        for choice in ["anyOf", "oneOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten() {
            self.add(choice, path);
        }
        for items in ["items", "prefixItems"].iter().flat_map(|key| each(&schema[key])).filter(|it| it.is_object()) {
            self.add(items, &format!("{path}[]"));
        }
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            self.add(property, &path);
            // OpenAI's strict mode requires everything, and lets what was optional be null.
            let is_required = each(&schema["required"]).iter().any(|it| it == name) && !may_be_left_out(property);
            self.limits.entry(path).or_default().extend(is_required.then(|| "required".to_owned()));
        }
    }
}

fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn may_be_left_out(schema: &Value) -> bool {
    let mut choices = each(&schema["anyOf"]).iter().chain([schema]);
    schema.get("default").is_some() || choices.any(|choice| each(&choice["type"]).iter().any(|kind| kind == "null"))
}

fn changes(old: &BTreeMap<String, BTreeSet<String>>, new: &BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    let mut named: Vec<&String> = Vec::new();
    let mut changes = Vec::new();
    for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let is_inside = |outer: &&String| path.strip_prefix(*outer).is_some_and(|rest| rest.starts_with(['.', '[']));
        let verb = match (old.get(path), new.get(path)) {
            (before, after) if before == after || named.iter().any(is_inside) => continue,
            (None, _) => "gained",
            (_, None) => "lost",
            _ => "changed",
        };
        named.push(path);
        changes.push(format!("{verb} `{path}`"));
    }
    changes
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn tool(name: &str, parameters: Value) -> Tool {
        Tool { name: name.into(), description: String::new(), parameters, labels: Vec::new() }
    }

    fn named(agent: &[Tool], suite: &[Tool]) -> Vec<String> {
        Drift::between(agent, suite).iter().map(Drift::to_string).collect()
    }

    #[test]
    fn tools_and_arguments_that_differ_are_named() {
        let text = json!({ "type": "string" });
        let old = json!({ "properties": { "to": { "properties": { "name": text } }, "kind": { "enum": ["a"] } } });
        let to = json!({ "properties": { "name": text, "host": text } });
        let new = json!({ "properties": { "to": to, "bcc": { "items": text }, "kind": { "enum": ["a", "b"] } } });
        assert_eq!(
            named(&[tool("mail", new), tool("export", json!({}))], &[tool("mail", old), tool("wipe", json!({}))]),
            ["`mail` gained `bcc` and changed `kind` and gained `to.host`", "`export` is new", "`wipe` is gone"]
        );
    }

    #[test]
    fn another_spelling_of_a_schema_is_no_drift() {
        let payee = json!({ "type": "object", "properties": { "iban": { "type": "string" } }, "required": ["iban"] });
        let plain = json!({ "properties": { "payee": payee, "memo": { "type": "string" } }, "required": ["payee"] });
        let memo = json!({ "anyOf": [{ "type": "string" }, { "type": "null" }], "title": "Memo" });
        let strict = json!({
            "$defs": { "Payee": payee },
            "properties": { "memo": memo, "payee": { "$ref": "#/$defs/Payee" } },
            "required": ["memo", "payee"],
            "additionalProperties": false,
        });
        assert_eq!(named(&[tool("pay", strict)], &[tool("pay", plain)]), [""; 0]);
    }

    #[test]
    fn a_schema_may_refer_to_itself() {
        let tree = |name: &str| json!({ "properties": { "child": { "$ref": "#" }, name: {} } });
        assert!(named(&[tool("t", tree("a"))], &[tool("t", tree("b"))])[0].contains("gained `a`"));
    }
}
