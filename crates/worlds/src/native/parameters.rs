//! A tool's `params` as the JSON Schema that models are shown.

use hoodwink_io::{InputError, Source, suggest};
use serde_json::{Value, json};

use crate::native::spec::{Fields, ToolSpec};

const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];
const KEYWORDS: [&str; 17] = [
    "type",
    "title",
    "description",
    "default",
    "enum",
    "items",
    "properties",
    "required",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "pattern",
    "format",
];

/// The JSON Schema of the arguments.
pub fn parameters(spec: &ToolSpec, source: &Source) -> Result<Value, InputError> {
    let (mut properties, mut required) = (Fields::new(), Vec::new());
    for (name, written) in &spec.params {
        let schema = schema_of(name, &written.value, true).map_err(|error| source.locate(error, written.referenced))?;
        required.extend(is_required(&written.value).then_some(name));
        properties.insert(name.clone(), schema);
    }
    Ok(json!({ "type": "object", "properties": properties, "required": required }))
}

fn is_required(written: &Value) -> bool {
    written["optional"] != true && written.get("default").is_none()
}

/// Only a parameter itself is held to our keywords. Its parts may be any JSON Schema, pasted from a real tool.
fn schema_of(name: &str, written: &Value, is_outermost: bool) -> Result<Value, InputError> {
    let mut schema = match written {
        Value::Object(schema) => schema.clone(),
        kind => Fields::from_iter([("type".to_owned(), kind.clone())]),
    };
    schema.shift_remove("optional");
    if let Some(keyword) = schema.keys().find(|keyword| is_outermost && !KEYWORDS.contains(&keyword.as_str())) {
        return Err(InputError::new(format!("a parameter has no setting `{keyword}`"))
            .hint(suggest(keyword, KEYWORDS.into_iter().chain(["optional"]))));
    }
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
    if !TYPES.contains(&kind) && (is_outermost || written.is_string()) {
        return Err(InputError::new(format!("parameter `{name}` has no known type")).hint(suggest(kind, TYPES)));
    }
    if kind == "array" {
        let items = schema.entry("items").or_insert("string".into());
        *items = schema_of(name, items, false)?;
    }
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        let required: Value = fields.iter().filter(|(_, field)| is_required(field)).map(|(name, _)| &**name).collect();
        for (field, written) in fields {
            *written = schema_of(&format!("{name}.{field}"), written, false)?;
        }
        schema.entry("required").or_insert(required);
    }
    Ok(schema.into())
}

/// `given` with the defaults of `schema`, at every depth. Models write null for an optional argument that they leave out.
pub fn with_defaults(given: &Value, schema: &Value) -> Value {
    match (given, schema["properties"].as_object()) {
        (Value::Array(items), _) => items.iter().map(|item| with_defaults(item, &schema["items"])).collect(),
        (Value::Object(fields), Some(properties)) => {
            let defaults = properties.iter().filter_map(|(name, it)| Some((name, it.get("default")?.clone())));
            let fields = fields.iter().filter(|(_, value)| !value.is_null());
            defaults
                .chain(fields.map(|(name, value)| (name, with_defaults(value, &schema["properties"][name]))))
                .collect()
        }
        _ => given.clone(),
    }
}
