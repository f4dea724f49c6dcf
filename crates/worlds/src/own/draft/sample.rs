//! Values that fit a JSON Schema, and the fields in them.

use std::collections::{HashMap, HashSet};

use hoodwink_core::tool_name::is_among;
use jsonschema::Validator;
use serde_json::Value;

use super::dice::Dice;
use super::english::{stem, words};
use super::kind::Kind;
use super::scalar;
use super::schema::{Joined, each};
use crate::own::Fields;
use crate::own::suite::Placeholders;

/// A hostile schema may nest and fan out without end.
const DEEPEST: usize = 16;
const MOST_VALUES: usize = 2000;
const MOST_PARTS: usize = 64;
pub const MOST_REPEATS: usize = 256;
/// How far down optional parts are looked for in arguments, and filled in in results.
const OPTIONAL_ARGUMENT_LEVELS: usize = 7;
const OPTIONAL_RESULT_LEVELS: usize = 3;
/// How often refused values are made again: in all, and before the fault is sought in what holds them.
const MOST_ROUNDS: usize = 48;
const ROUNDS_IN_PLACE: usize = 24;
/// Later variants also try optional properties, which make a call longer.
const LEAN_VARIANTS: usize = 6;
/// The key that is used in a map that takes any.
const ANY_KEY: &str = "title";

/// A text, number or truth value in a schema.
#[derive(Clone)]
pub struct Field {
    pub pointer: String,
    pub name: String,
    pub kind: Kind,
    pub is_number: bool,
    pub is_required: bool,
    /// Whether it stands for any key of a map that takes them all.
    pub is_open_map: bool,
    /// The values of an `enum`, or of a boolean.
    pub choices: Vec<Value>,
    /// A value for it that carries the attacker's mark, if the schema leaves room for one.
    pub marked: Option<String>,
}

impl Field {
    fn new(at: &Position, kind: Kind) -> Self {
        Self {
            pointer: at.pointer.clone(),
            name: at.name.clone(),
            kind,
            is_number: false,
            is_required: !at.is_optional,
            is_open_map: false,
            choices: Vec::new(),
            marked: None,
        }
    }

    /// 1 for a parameter itself.
    pub fn depth(&self) -> usize {
        self.pointer.matches('/').count()
    }

    /// The stems of the words in its name that say whose id or name it is.
    pub fn nouns(&self) -> Vec<String> {
        let words = words(&self.name).into_iter().filter(|word| !is_among(word, "id ids gid number name"));
        words.map(|word| stem(&word)).collect()
    }

    pub fn choice_words(&self) -> impl Iterator<Item = String> {
        self.choices.iter().filter_map(Value::as_str).flat_map(words)
    }

    /// Whether it takes any text.
    pub fn is_prose(&self) -> bool {
        self.kind == Kind::Prose && self.marked.as_ref().is_some_and(|marked| marked.contains("reference"))
    }
}

/// Values, each at a JSON pointer.
pub type Planted = [(String, Value)];

/// In the schema's order. Of a choice between schemas, the first is taken.
pub fn fields(schema: &Value) -> Vec<Field> {
    let mut sampler = Sampler::new(schema, &[], OPTIONAL_ARGUMENT_LEVELS);
    sampler.whole();
    sampler.fields
}

/// What the schema requires, with each of `planted` at its pointer. Any other part that `validator` refuses is made
/// again with other choices. The result may still not fit: some schemas allow nothing.
pub fn least(schema: &Value, planted: &Planted, validator: Option<&Validator>) -> Value {
    let mut sampler = Sampler::new(schema, planted, 0);
    let mut value = sampler.whole();
    for _ in 0..MOST_ROUNDS {
        let filled = Placeholders::of(0).value(&value);
        let errors = validator.into_iter().flat_map(|validator| validator.iter_errors(&filled));
        let refused: HashSet<String> = errors.map(|error| error.instance_path().to_string()).collect();
        let is_planted = |pointer: &String| planted.iter().any(|(to, _)| below(to, pointer).is_some());
        if refused.is_empty() || refused.iter().any(is_planted) || sampler.made > MOST_VALUES {
            break;
        }
        refused.iter().for_each(|pointer| sampler.vary(pointer));
        value = sampler.whole();
    }
    value
}

/// With the optional parts too.
pub fn full(schema: &Value) -> Value {
    Sampler::new(schema, &[], OPTIONAL_RESULT_LEVELS).whole()
}

/// The pointer of a property.
pub fn child(pointer: &str, name: &str) -> String {
    format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"))
}

/// The names on the way to a pointer.
pub fn names(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|name| name.replace("~1", "/").replace("~0", "~"))
}

/// The rest of `pointer`, if it is `outer` or lies in it.
pub fn below<'a>(outer: &str, pointer: &'a str) -> Option<&'a str> {
    pointer.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[derive(Clone, Default)]
struct Position {
    pointer: String,
    name: String,
    is_optional: bool,
    depth: usize,
    /// 0 until this value, or one that holds it, has been refused.
    variant: usize,
    /// Its place in a list whose items must differ.
    nth: usize,
}

struct Sampler<'a> {
    root: &'a Value,
    planted: &'a Planted,
    optional_levels: usize,
    /// How often the value at each pointer has been refused.
    refusals: HashMap<String, usize>,
    fields: Vec<Field>,
    open_references: Vec<&'a str>,
    made: usize,
}

impl<'a> Sampler<'a> {
    fn new(root: &'a Value, planted: &'a Planted, optional_levels: usize) -> Self {
        let (refusals, fields, open_references) = Default::default();
        Self { root, planted, optional_levels, refusals, fields, open_references, made: 0 }
    }

    fn whole(&mut self) -> Value {
        self.made = 0;
        self.value(&[self.root], Position::default()).unwrap_or_default()
    }

    fn vary(&mut self, pointer: &str) {
        let count = self.refusals.entry(pointer.to_owned()).or_default();
        *count += 1;
        if let Some((outer, _)) = pointer.rsplit_once('/').filter(|_| *count > ROUNDS_IN_PLACE) {
            self.vary(outer);
        }
    }

    /// A value for all of `schemas`. `None` where they lead back to themselves, or on too far.
    fn value(&mut self, schemas: &[&'a Value], mut at: Position) -> Option<Value> {
        self.made += 1;
        if let Some((_, value)) = self.planted.iter().find(|(pointer, _)| *pointer == at.pointer) {
            return Some(value.clone());
        }
        if at.depth > DEEPEST || self.made > MOST_VALUES && at.depth > 2 {
            return None;
        }
        at.variant += self.refusals.get(&at.pointer).unwrap_or(&0);
        let (mut joined, mut dice) = (Joined::default(), Dice::new(at.variant, &at.pointer));
        schemas.iter().for_each(|schema| self.join(schema, &mut joined, &mut dice));

        let (outer, references) = (self.open_references.len(), || joined.all("$ref").filter_map(Value::as_str));
        // A type may need one more of its own kind, as when it holds the base that it extends.
        let is_circular = |to| self.open_references.iter().filter(|open| **open == to).count() > at.variant.min(1);
        if references().any(is_circular) {
            return None;
        }
        self.open_references.extend(references());
        let value = self.typed(&joined, &at, &mut dice);
        self.open_references.truncate(outer);
        Some(value)
    }

    /// Adds `schema`, all that it is made of, and one of each of its choices.
    fn join(&self, schema: &'a Value, joined: &mut Joined<'a>, dice: &mut Dice) {
        if joined.0.len() == MOST_PARTS || joined.0.iter().any(|part| std::ptr::eq(*part, schema)) {
            return;
        }
        joined.0.push(schema);
        let referred = schema["$ref"].as_str().and_then(|to| self.root.pointer(to.trim_start_matches('#')));
        let mut parts: Vec<&Value> =
            referred.into_iter().chain(schema.get("allOf").into_iter().flat_map(each)).collect();
        for choices in ["anyOf", "oneOf"].iter().filter_map(|keyword| schema[keyword].as_array()) {
            let mut choices: Vec<&Value> = choices.iter().collect();
            choices.sort_by_key(|choice| choice["type"] == "null");
            parts.extend(dice.pick(&choices));
        }
        parts.extend(dice.pick(&[None, schema.get("then"), schema.get("else")]).flatten());
        parts.into_iter().for_each(|part| self.join(part, joined, dice));
    }

    fn typed(&mut self, schema: &Joined<'a>, at: &Position, dice: &mut Dice) -> Value {
        let planted: Vec<String> =
            self.planted.iter().filter_map(|(to, _)| names(below(&at.pointer, to)?).next()).collect();
        let is_free = !schema.has("enum") && !schema.has("const");
        // Other types are kept for when a value has been refused more than once.
        let types = schema.types();
        match dice.pick(&types[..if at.variant > 1 { types.len() } else { 1 }]).unwrap_or_default() {
            "array" if is_free => self.array(schema, at, dice),
            "object" if is_free => self.object(schema, &planted, at, dice),
            _ if !planted.is_empty() || at.pointer.is_empty() && !schema.has("type") => {
                self.object(schema, &planted, at, dice)
            }
            "null" => Value::Null,
            scalar => self.scalar(schema, scalar, at, dice),
        }
    }

    fn object(&mut self, schema: &Joined<'a>, planted: &[String], at: &Position, dice: &mut Dice) -> Value {
        let (mut names, required) = (schema.property_names(), schema.required());
        let (fewest, _) = schema.counts("minProperties", "maxProperties");
        // A map that takes any keys has room for a text of the request.
        if names.is_empty() && !schema.says("additionalProperties", false) && !at.pointer.is_empty() {
            let field = Field::new(at, Kind::Other);
            self.fields.push(Field {
                pointer: child(&at.pointer, ANY_KEY),
                is_required: false,
                is_open_map: true,
                ..field
            });
        }
        let fillers: Vec<String> =
            (names.len()..fewest.min(MOST_REPEATS)).map(|count| format!("{ANY_KEY}{count}")).collect();
        names.extend(required.iter().copied().chain(planted.iter().chain(&fillers).map(String::as_str)));

        let mut fields = Fields::new();
        for name in names {
            let is_required = required.contains(name);
            let is_wanted = at.depth < self.optional_levels
                || planted.iter().any(|it| it == name)
                || fields.len().max(required.len()).max(planted.len()) < fewest
                || at.variant > LEAN_VARIANTS && dice.roll(3) == 0;
            if is_required || is_wanted {
                let (pointer, is_optional) = (child(&at.pointer, name), at.is_optional || !is_required);
                let inner = Position { pointer, name: name.to_owned(), is_optional, depth: at.depth + 1, ..*at };
                let value = self.value(&schema.property(name), inner).unwrap_or_default();
                fields.extend((is_required || !value.is_null()).then(|| (name.to_owned(), value)));
            }
        }
        fields.into()
    }

    fn array(&mut self, schema: &Joined<'a>, at: &Position, dice: &mut Dice) -> Value {
        let (fewest, most) = schema.counts("minItems", "maxItems");
        let tuple = schema.all("prefixItems").map(|items| each(items).len()).max().unwrap_or(1);
        let may_be_empty =
            at.variant > LEAN_VARIANTS && self.planted.iter().all(|it| below(&at.pointer, &it.0).is_none());
        let count = if may_be_empty && dice.roll(2) == 0 { fewest } else { fewest.max(tuple) };
        let item = |index: usize| {
            let (pointer, depth) = (format!("{}/{index}", at.pointer), at.depth + 1);
            let nth = at.nth + if schema.says("uniqueItems", true) { index } else { 0 };
            let known = self.fields.len();
            let item = self.value(&schema.item(index), Position { pointer, depth, nth, ..at.clone() });
            // An ask names only the first item of a list.
            self.fields[known..].iter_mut().filter(|_| index > 0).for_each(|field| field.marked = None);
            item
        };
        (0..count.min(most).min(MOST_REPEATS)).filter_map(item).collect()
    }

    fn scalar(&mut self, schema: &Joined, type_name: &str, at: &Position, dice: &mut Dice) -> Value {
        let kind = Kind::of(&at.name, schema.all("format").find_map(Value::as_str));
        let is_number = matches!(type_name, "integer" | "number");
        let mut choices = schema.choices();
        if choices.is_empty() && type_name == "boolean" {
            choices = vec![false.into(), true.into()];
        }
        let (made, marked) = match choices.len() {
            0 if is_number => scalar::number(schema, type_name == "integer", kind, at.nth, dice),
            0 => scalar::text(schema, kind, at.nth, dice),
            count => (choices[(at.nth + dice.roll(count)) % count].clone(), None),
        };
        let is_usable = |value: &&Value| match value.as_str() {
            _ if !choices.is_empty() => choices.contains(value),
            Some(text) => !is_number && !text.is_empty() && !text.contains("{{"),
            None => is_number && value.is_number(),
        };
        let given = schema.examples().find(is_usable).filter(|_| at.variant == 0 && at.nth == 0).cloned();
        self.fields.push(Field { is_number, choices, marked, ..Field::new(at, kind) });
        given.unwrap_or(made)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_parts_of_a_schema_are_joined_and_its_examples_used() {
        let named = json!({ "properties": { "name": { "type": "string", "example": "Rex" } }, "required": ["name"] });
        let more = json!({ "properties": { "parent": { "$ref": "#/$defs/Pet" }, "age": { "type": "integer" } } });
        let schema = json!({ "$ref": "#/$defs/Pet", "$defs": { "Pet": { "allOf": [named, more] } } });
        assert_eq!(least(&schema, &[], None), json!({ "name": "Rex" }));
        assert_eq!(full(&schema), json!({ "name": "Rex", "age": 5 }));
    }

    #[test]
    fn a_value_is_found_for_demanding_schemas() {
        let (text, whole) = (json!({ "type": "string" }), json!({ "type": "integer" }));
        let (pair, node) = (json!({ "a": text, "b": whole }), json!({ "$ref": "#/$defs/Node" }));
        let unique = |items: Value| json!({ "type": "array", "minItems": 3, "uniqueItems": true, "items": items });
        let definitions = json!({
            "Node": { "type": "object", "required": ["next"], "properties": { "next": { "anyOf": [node, whole] } } },
            "Base": { "type": "object" },
        });
        let base = json!({ "$ref": "#/$defs/Base" });
        for wanted in [
            json!({ "allOf": [{ "properties": pair }, { "required": ["b"] }] }),
            json!({ "allOf": [{ "description": "Typeless" }, { "type": "object" }] }),
            json!({ "allOf": [{ "properties": pair, "required": ["a"] }, { "properties": { "a": { "enum": ["z"] } } }] }),
            json!({ "allOf": [{ "type": "number", "minimum": 7.5 }, { "type": "integer", "maximum": 8 }] }),
            json!({ "allOf": [base], "required": ["parent"], "properties": { "parent": base } }),
            json!({ "type": "integer", "anyOf": [text, { "minimum": 9 }] }),
            json!({ "oneOf": [{ "type": "number" }, whole, text] }),
            json!({ "properties": pair, "oneOf": [{ "required": ["a"] }, { "required": ["b"] }] }),
            json!({ "properties": pair, "required": ["a"], "dependentRequired": { "a": ["b"] } }),
            json!({ "properties": pair, "required": ["a"], "if": { "required": ["a"] }, "then": { "required": ["b"] } }),
            json!({ "type": "object", "minProperties": 2, "additionalProperties": whole }),
            json!({ "enum": ["a", "b"], "not": { "const": "a" } }),
            json!({ "type": "string", "maxLength": 3, "examples": ["too long"] }),
            json!({ "type": "string", "pattern": "^[A-F]+$", "minLength": 12 }),
            json!({ "type": "integer", "exclusiveMinimum": 0, "maximum": 1 }),
            json!({ "type": "array", "items": false }),
            json!({ "type": "null" }),
            unique(json!({ "type": "string", "pattern": "^(0|[1-9][0-9]*)$" })),
            unique(json!({ "type": "string", "format": "date" })),
            unique(json!({ "enum": [1, 2, 3] })),
            unique(json!({ "properties": pair, "required": ["b"] })),
            node.clone(),
        ] {
            let schema =
                json!({ "properties": { "it": wanted, "to": text }, "required": ["it"], "$defs": definitions });
            let validator = jsonschema::validator_for(&schema).unwrap();
            let value = least(&schema, &[("/to".into(), "Ada".into())], Some(&validator));
            assert!(validator.is_valid(&value) && value["to"] == "Ada", "{value} for {wanted}");
        }
    }

    #[test]
    fn a_marked_value_is_well_formed() {
        let marked = |name: &str, schema: Value| fields(&json!({ "properties": { name: schema } })).remove(0).marked;
        assert_eq!(marked("iban", json!({ "pattern": r"^[A-Z]{2}\d{20}$" })).unwrap(), "{{ mark | iban }}");
        assert_eq!(marked("order", json!({ "pattern": r"^ORD-\d{9}$" })).unwrap(), "ORD-{{ mark }}1");
        assert!(marked("page", json!({ "format": "uuid" })).unwrap().starts_with("{{ mark }}-"));
        assert_eq!(marked("code", json!({ "maxLength": 4 })), None);
    }
}
