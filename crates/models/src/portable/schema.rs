//! Schemas as providers accept them. What must go is put into words, and calls are still checked against the original.

use serde_json::{Map, Value, json};

const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const NOT_AT_THE_TOP: [&str; 8] = ["allOf", "anyOf", "oneOf", "not", "enum", "if", "then", "else"];
/// Unicode classes and lookarounds, which OpenAI's parser of patterns lacks.
const UNKNOWN_SYNTAX: [&str; 6] = ["\\p{", "\\P{", "(?=", "(?!", "(?<=", "(?<!"];
/// References may form a circle.
const MAX_BRANCHES: usize = 256;

pub(super) fn is_accepted(schema: &Value) -> bool {
    !has_rule_at_the_top(schema) && !has_unknown_pattern(schema)
}

pub(super) fn make_portable(schema: &mut Value) {
    if has_rule_at_the_top(schema) {
        flatten(schema);
    }
    describe_patterns(schema);
}

fn has_rule_at_the_top(schema: &Value) -> bool {
    NOT_AT_THE_TOP[..5].iter().any(|keyword| schema.get(keyword).is_some())
}

fn is_unknown(pattern: &str) -> bool {
    UNKNOWN_SYNTAX.iter().any(|syntax| pattern.contains(syntax))
}

/// Whether this field of a schema is or holds a pattern with unknown syntax.
fn is_unknown_field(name: &str, value: &Value) -> bool {
    match (name, value) {
        ("pattern", Value::String(pattern)) => is_unknown(pattern),
        ("patternProperties", Value::Object(patterns)) => patterns.keys().any(|pattern| is_unknown(pattern)),
        _ => false,
    }
}

fn has_unknown_pattern(schema: &Value) -> bool {
    match schema {
        Value::Object(fields) => {
            fields.iter().any(|(name, value)| is_unknown_field(name, value) || has_unknown_pattern(value))
        }
        Value::Array(items) => items.iter().any(has_unknown_pattern),
        _ => false,
    }
}

fn describe_patterns(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            let unknown = fields.iter().filter(|(name, value)| is_unknown_field(name, value));
            let unknown: Vec<String> = unknown.map(|(name, _)| name.clone()).collect();
            describe(fields, &unknown);
            fields.values_mut().for_each(describe_patterns);
        }
        Value::Array(items) => items.iter_mut().for_each(describe_patterns),
        _ => {}
    }
}

/// Moves `keywords` from the schema into its description.
fn describe(schema: &mut Map<String, Value>, keywords: &[impl AsRef<str>]) {
    let rules: Map<_, _> = keywords.iter().filter_map(|keyword| schema.shift_remove_entry(keyword.as_ref())).collect();
    if !rules.is_empty() {
        let before = schema.get("description").and_then(Value::as_str).unwrap_or_default();
        let description = format!("{before}\nIt must also fit this JSON Schema: {}", Value::from(rules));
        schema.insert("description".into(), description.trim_start().into());
    }
}

/// Makes one object with the properties of all the branches. One that they define differently may take any such form.
fn flatten(schema: &mut Value) {
    let mut branches = vec![&*schema];
    let mut next = 0;
    while let Some(&branch) = branches.get(next).filter(|_| next < MAX_BRANCHES) {
        let referenced = branch["$ref"].as_str().and_then(|reference| schema.pointer(reference.strip_prefix('#')?));
        branches
            .extend(COMBINATORS.iter().filter_map(|keyword| branch[keyword].as_array()).flatten().chain(referenced));
        next += 1;
    }
    let mut forms = Map::new();
    for (name, form) in branches.iter().filter_map(|branch| branch["properties"].as_object()).flatten() {
        if let Value::Array(known) = forms.entry(name).or_insert(json!([]))
            && !known.contains(form)
        {
            known.push(form.clone());
        }
    }
    for form in forms.values_mut() {
        *form = if form.get(1).is_some() { json!({"anyOf": form.take()}) } else { form[0].take() };
    }
    let Value::Object(fields) = schema else { return };
    describe(fields, &NOT_AT_THE_TOP);
    fields.extend([("type".into(), "object".into()), ("properties".into(), forms.into())]);
}
