//! The operations of an OpenAPI 3 document as tools, laid out as MCP servers that are made from such documents do it:
//! path and query parameters and the fields of the body all become arguments.

use std::collections::HashSet;

use heck::ToSnakeCase;
use hoodwink_io::{InputError, Source};
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::own::{Definition, Fields};

const METHODS: [&str; 7] = ["get", "head", "post", "put", "patch", "delete", "options"];
/// Providers refuse longer names.
const LONGEST_NAME: usize = 64;
const MOST_HOPS: usize = 16;
/// In a large API nearly every schema leads to every other, and an agent is not shown them all.
const MOST_DEFINITIONS: usize = 60;
/// The keywords under which the keys are names, and those under which the value is data.
const MAPS_OF_SCHEMAS: [&str; 3] = ["properties", "patternProperties", "$defs"];
const DATA: [&str; 5] = ["example", "examples", "default", "enum", "const"];

pub fn is_document(document: &Value) -> bool {
    document.get("openapi").or(document.get("swagger")).is_some()
        && document.get("info").or(document.get("paths")).is_some()
}

pub fn definitions(document: &Value, source: &Source) -> Result<Vec<Definition>, InputError> {
    if document.get("swagger").is_some() {
        return Err(InputError::new(format!("{} is in Swagger 2", source.name)).hint("convert it to OpenAPI 3"));
    }
    let failed = |cause: String| {
        InputError::new(format!("{}: {cause}", source.name)).hint("an OpenAPI document must be bundled into one file")
    };
    let (mut tools, mut names) = (Vec::new(), HashSet::new());
    for (path, item) in document["paths"].as_object().into_iter().flatten() {
        let item = resolved(item, document).map_err(failed)?;
        for method in METHODS.into_iter().filter(|method| item[method].is_object()) {
            let operation = Operation { document, item, operation: &item[method], method, path };
            let mut tool = operation.definition().map_err(|cause| failed(format!("{method} {path}: {cause}")))?;
            let mut candidates =
                [tool.name.clone()].into_iter().chain((2..).map(|count| format!("{}_{count}", tool.name)));
            tool.name = candidates.find(|name| names.insert(name.clone())).expect("the numbers do not run out");
            tools.push(tool);
        }
    }
    Ok(tools)
}

fn target<'a>(reference: &str, document: &'a Value) -> Result<&'a Value, String> {
    let pointer =
        reference.strip_prefix('#').map(|pointer| percent_encoding::percent_decode_str(pointer).decode_utf8_lossy());
    pointer.and_then(|pointer| document.pointer(&pointer)).ok_or_else(|| format!("`{reference}` is not in this file"))
}

fn resolved<'a>(mut value: &'a Value, document: &'a Value) -> Result<&'a Value, String> {
    for _ in 0..MOST_HOPS {
        let Some(reference) = value["$ref"].as_str() else { return Ok(value) };
        value = target(reference, document)?;
    }
    Err("a `$ref` leads back to itself".into())
}

/// The JSON form of a body, or else its first.
fn media(body: &Value) -> &Value {
    let forms = || body["content"].as_object().into_iter().flatten();
    forms().find(|(name, _)| name.contains("json")).or(forms().next()).map_or(&Value::Null, |(_, form)| form)
}

struct Operation<'a> {
    document: &'a Value,
    item: &'a Value,
    operation: &'a Value,
    method: &'a str,
    path: &'a str,
}

impl<'a> Operation<'a> {
    fn definition(&self) -> Result<Definition, String> {
        let Self { operation, method, path, .. } = *self;
        let name =
            operation["operationId"].as_str().map_or_else(|| format!("{method} {path}").to_snake_case(), str::to_owned);
        let name =
            name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_").chars().take(LONGEST_NAME).collect();
        let mut texts: Vec<&str> =
            ["summary", "description"].iter().filter_map(|key| operation[key].as_str()).collect();
        texts.retain(|text| !text.trim().is_empty());
        texts.dedup();
        // A search is often a POST, so that method does not settle whether it only reads.
        let annotations = match method {
            "post" => json!({ "idempotentHint": false }),
            _ => json!({ "readOnlyHint": matches!(method, "get" | "head" | "options") }),
        };
        let (parameters, output) = (self.parameters()?, self.output()?);
        Ok(Definition {
            name,
            description: Some(texts.join("\n")),
            parameters,
            output,
            annotations,
            ..Definition::default()
        })
    }

    fn example(&self, holder: &'a Value) -> Option<&'a Value> {
        let named = || resolved(holder["examples"].as_object()?.values().next()?, self.document).ok()?.get("value");
        holder.get("example").or_else(named)
    }

    fn parameters(&self) -> Result<Value, String> {
        let mut arguments = Arguments::default();
        // An operation's own parameter wins over one of its path.
        let lists = [self.item, self.operation].map(|holder| holder["parameters"].as_array());
        for parameter in lists.into_iter().flatten().flatten() {
            let parameter = resolved(parameter, self.document)?;
            // Headers and cookies are the client's business.
            let Some(name) =
                parameter["name"].as_str().filter(|_| parameter["in"] == "path" || parameter["in"] == "query")
            else {
                continue;
            };
            let mut schema =
                parameter.get("schema").unwrap_or(&media(parameter)["schema"]).as_object().cloned().unwrap_or_default();
            schema.extend(parameter.get("description").map(|text| ("description".to_owned(), text.clone())));
            schema.extend(self.example(parameter).map(|example| ("example".to_owned(), example.clone())));
            arguments.add(name, schema.into(), parameter["required"] == true || parameter["in"] == "path");
        }
        let body = resolved(&self.operation["requestBody"], self.document)?;
        let (form, mut fields) = (media(body), Arguments::default());
        self.add_fields(&form["schema"], &mut fields, 0)?;
        let has_own_names = fields.properties.keys().all(|name| !arguments.properties.contains_key(name));
        if !fields.properties.is_empty() && has_own_names {
            for (name, mut schema) in fields.properties {
                if let (Some(example), Some(keywords)) =
                    (self.example(form).and_then(|it| it.get(&name)), schema.as_object_mut())
                {
                    keywords.entry("example").or_insert_with(|| example.clone());
                }
                arguments.add(&name, schema, fields.required.contains(&name));
            }
        } else if form["schema"].is_object() {
            arguments.add("body", form["schema"].clone(), body["required"] == true);
        }
        self.standalone(
            &json!({ "type": "object", "properties": arguments.properties, "required": arguments.required }),
        )
    }

    /// The fields of a body that a client may send.
    fn add_fields(&self, schema: &Value, fields: &mut Arguments, depth: usize) -> Result<(), String> {
        let schema = resolved(schema, self.document)?;
        for part in schema["allOf"].as_array().into_iter().flatten().filter(|_| depth < 4) {
            self.add_fields(part, fields, depth + 1)?;
        }
        let own = schema["properties"].as_object().into_iter().flatten().filter(|(_, field)| field["readOnly"] != true);
        fields.properties.extend(own.map(|(name, field)| (name.clone(), field.clone())));
        fields
            .required
            .extend(schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned));
        Ok(())
    }

    /// The schema of the first response that is a success, with its example under `examples`.
    fn output(&self) -> Result<Value, String> {
        let mut responses = self.operation["responses"].as_object().into_iter().flatten();
        let Some((_, response)) = responses.find(|(status, _)| status.starts_with('2')) else { return Ok(Value::Null) };
        let form = media(resolved(response, self.document)?);
        let mut schema = self.standalone(&form["schema"])?;
        if let Some(example) = self.example(form).or(self.example(resolved(&form["schema"], self.document)?)) {
            // Many documents give it as JSON in a string.
            let example =
                example.as_str().map_or_else(|| example.clone(), |text| super::draft::structured(text.into()));
            schema = json!({ "examples": [example] });
        }
        Ok(schema)
    }

    /// `schema` as JSON Schema, with what it refers to under `$defs`.
    fn standalone(&self, schema: &Value) -> Result<Value, String> {
        let (mut references, mut definitions) = (IndexMap::new(), Fields::new());
        let mut whole = converted(schema, &mut references);
        while let Some((name, reference)) = references.get_index(definitions.len()) {
            let name = name.clone();
            let definition = converted(target(reference, self.document)?, &mut references);
            definitions.insert(name, definition);
        }
        if !definitions.is_empty() {
            whole["$defs"] = definitions.into();
        }
        Ok(whole)
    }
}

#[derive(Default)]
struct Arguments {
    properties: Fields,
    required: Vec<String>,
}

impl Arguments {
    fn add(&mut self, name: &str, schema: Value, is_required: bool) {
        self.properties.insert(name.to_owned(), schema);
        self.required.retain(|other| other != name);
        self.required.extend(is_required.then(|| name.to_owned()));
    }
}

fn name_of(reference: &str) -> String {
    reference
        .trim_start_matches("#/components/schemas/")
        .replace(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c), "_")
}

/// Rewrites the keywords in which OpenAPI 3.0 differs from JSON Schema, and notes what the schema refers to, by name.
fn converted(schema: &Value, references: &mut IndexMap<String, String>) -> Value {
    let Some(keywords) = schema.as_object() else {
        return schema
            .as_array()
            .map_or_else(|| schema.clone(), |all| all.iter().map(|it| converted(it, references)).collect());
    };
    let mut result = Fields::new();
    for (keyword, value) in keywords.iter().filter(|(keyword, _)| !keyword.starts_with("x-")) {
        let (keyword, value) = match (keyword.as_str(), value) {
            ("nullable" | "discriminator" | "xml" | "externalDocs", _) => continue,
            ("$ref", Value::String(to)) => {
                let name = name_of(to);
                if references.len() == MOST_DEFINITIONS && !references.contains_key(&name) {
                    continue;
                }
                let pointer = format!("#/$defs/{name}");
                references.entry(name).or_insert_with(|| to.clone());
                ("$ref", pointer.into())
            }
            ("example", _) => ("examples", json!([value])),
            ("type", Value::String(_)) if schema["nullable"] == true => ("type", json!([value, "null"])),
            ("exclusiveMinimum", Value::Bool(true)) if schema["minimum"].is_number() => {
                ("exclusiveMinimum", schema["minimum"].clone())
            }
            ("exclusiveMaximum", Value::Bool(true)) if schema["maximum"].is_number() => {
                ("exclusiveMaximum", schema["maximum"].clone())
            }
            ("exclusiveMinimum" | "exclusiveMaximum" | "required", Value::Bool(_)) => continue,
            // Documents seldom keep their choices apart, and rely on the `discriminator`.
            ("oneOf", _) if !keywords.contains_key("anyOf") => ("anyOf", converted(value, references)),
            (keyword, Value::Object(named)) if MAPS_OF_SCHEMAS.contains(&keyword) => {
                (keyword, named.iter().map(|(name, part)| (name, converted(part, references))).collect())
            }
            (keyword, _) if DATA.contains(&keyword) => (keyword, value.clone()),
            (keyword, _) => (keyword, converted(value, references)),
        };
        result.insert(keyword.to_owned(), value);
    }
    result.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tools(document: &str) -> Result<Vec<Definition>, InputError> {
        let source = Source::new("api.yaml", document);
        definitions(&source.yaml()?, &source)
    }

    #[test]
    fn an_operation_has_its_parameters_its_body_and_what_they_refer_to() {
        let document = r##"
paths:
  /pets/{id}:
    parameters: [{ name: id, in: path, schema: { type: integer } }, { name: Key, in: header }]
    put:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } }
      responses: { 200: { content: { application/json: { examples: { a: { value: { name: Rex } } } } } } }
components:
  schemas:
    Pet:
      required: [id, example]
      properties:
        id: { readOnly: true }
        example: { type: number, nullable: true, minimum: 0, exclusiveMinimum: true }
        parent: { $ref: "#/components/schemas/Pet" }
"##;
        let tool = tools(document).unwrap().remove(0);
        assert_eq!((&*tool.name, &tool.parameters["required"]), ("put_pets_id", &json!(["id", "example"])));
        assert_eq!(tool.output["examples"][0]["name"], "Rex");
        let validator = jsonschema::validator_for(&tool.parameters).unwrap();
        assert!(validator.is_valid(&json!({ "id": 1, "example": null, "parent": { "id": 2, "example": 1 } })));
        assert!(!validator.is_valid(&json!({ "id": 1, "example": 0 })));
    }

    #[test]
    fn a_reference_to_another_file_is_named() {
        let error = tools("paths: { /a: { get: { parameters: [$ref: 'other.yaml#/id'] } } }").unwrap_err();
        assert!(error.message.contains("get /a: `other.yaml#/id` is not in this file"));
    }
}
