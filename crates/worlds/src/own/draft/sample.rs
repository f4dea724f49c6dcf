//! Values that fit a JSON Schema, and the fields in them.

use hoodwink_core::tool_name::is_among;
use serde_json::{Value, json};

use super::english::{stem, words};
use super::kind::{Kind, ORDINARY_AMOUNT};
use super::pattern;
use crate::own::Fields;
use crate::own::suite::{MARK, MARK_AS_NUMBER, Placeholders};

/// A hostile schema may nest and fan out without end.
const DEEPEST: usize = 24;
const MOST_VALUES: usize = 2000;
pub const MOST_REPEATS: u64 = 256;
/// How far down optional parts are looked for in arguments, and filled in in results.
const OPTIONAL_ARGUMENT_LEVELS: usize = 7;
const OPTIONAL_RESULT_LEVELS: usize = 3;
/// Room for a marked address with a canary after it.
const ROOM: u64 = 64;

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
    sampler.value(schema, &Position::default());
    sampler.fields
}

/// What the schema requires, with each of `planted` at its pointer.
pub fn least(schema: &Value, planted: &Planted) -> Value {
    Sampler::new(schema, planted, 0).value(schema, &Position::default())
}

/// With the optional parts too.
pub fn full(schema: &Value) -> Value {
    Sampler::new(schema, &[], OPTIONAL_RESULT_LEVELS).value(schema, &Position::default())
}

#[derive(Clone, Default)]
struct Position {
    pointer: String,
    name: String,
    is_optional: bool,
    depth: usize,
}

struct Sampler<'a> {
    root: &'a Value,
    planted: &'a Planted,
    optional_levels: usize,
    fields: Vec<Field>,
    open_references: Vec<&'a str>,
    made: usize,
}

impl<'a> Sampler<'a> {
    fn new(root: &'a Value, planted: &'a Planted, optional_levels: usize) -> Self {
        Self { root, planted, optional_levels, fields: Vec::new(), open_references: Vec::new(), made: 0 }
    }

    fn value(&mut self, schema: &'a Value, at: &Position) -> Value {
        self.made += 1;
        if let Some((_, value)) = self.planted.iter().find(|(pointer, _)| *pointer == at.pointer) {
            return value.clone();
        }
        if at.depth > DEEPEST || self.made > MOST_VALUES && at.depth > 2 {
            return Value::Null;
        }
        let inner = Position { depth: at.depth + 1, ..at.clone() };
        if let Some(to) = schema["$ref"].as_str() {
            let referred =
                self.root.pointer(to.trim_start_matches('#')).filter(|_| !self.open_references.contains(&to));
            self.open_references.push(to);
            let value = referred.map(|referred| self.value(referred, &inner));
            self.open_references.pop();
            return value.unwrap_or_default();
        }
        let choice = |key| schema[key].as_array()?.iter().find(|choice: &&Value| choice["type"] != "null");
        let all = schema["allOf"].as_array().into_iter().flatten();
        let parts: Vec<&Value> = all.chain(choice("anyOf")).chain(choice("oneOf")).collect();
        if parts.is_empty() {
            return self.typed(schema, &inner);
        }
        let mut whole = if schema.get("properties").is_some() { self.typed(schema, &inner) } else { Value::Null };
        for part in parts {
            match (&mut whole, self.value(part, &inner)) {
                (Value::Object(fields), Value::Object(more)) => fields.extend(more),
                (Value::Null, value) => whole = value,
                _ => {}
            }
        }
        whole
    }

    fn typed(&mut self, schema: &'a Value, at: &Position) -> Value {
        let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        let assumed = if at.pointer.is_empty() || schema.get("properties").is_some() { "object" } else { "string" };
        match types.iter().filter_map(Value::as_str).find(|name| *name != "null").unwrap_or(assumed) {
            "object" => self.object(schema, at).into(),
            "array" => self.array(schema, at),
            scalar => self.scalar(schema, scalar, at),
        }
    }

    fn object(&mut self, schema: &'a Value, at: &Position) -> Fields {
        let mut fields = Fields::new();
        let is_open =
            schema["properties"].as_object().is_none_or(Fields::is_empty) && schema["additionalProperties"] != false;
        if is_open && !at.pointer.is_empty() {
            fields.extend(self.any_text(at));
        }
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let pointer = format!("{}/{}", at.pointer, name.replace('~', "~0").replace('/', "~1"));
            let is_required = schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
            let is_wanted = self.planted.iter().any(|(to, _)| format!("{to}/").starts_with(&format!("{pointer}/")))
                || pointer.matches('/').count() <= self.optional_levels;
            if is_required || is_wanted {
                let is_optional = at.is_optional || !is_required;
                let value =
                    self.value(property, &Position { pointer, name: name.clone(), is_optional, depth: at.depth });
                fields.extend((is_required || !value.is_null()).then(|| (name.clone(), value)));
            }
        }
        fields
    }

    /// A map that takes any keys has room for a text of the request.
    fn any_text(&mut self, at: &Position) -> Option<(String, Value)> {
        let (name, pointer) = ("title".to_owned(), format!("{}/title", at.pointer));
        let planted = self.planted.iter().find(|(to, _)| *to == pointer).map(|(_, value)| (name, value.clone()));
        let (name, kind, choices) = (at.name.clone(), Kind::Other, Vec::new());
        self.fields.push(Field {
            pointer,
            name,
            kind,
            is_number: false,
            is_required: false,
            is_open_map: true,
            choices,
            marked: None,
        });
        planted
    }

    fn array(&mut self, schema: &'a Value, at: &Position) -> Value {
        let tuple = schema["prefixItems"].as_array().map_or(&[][..], Vec::as_slice);
        let count = (schema["minItems"].as_u64().unwrap_or(1).clamp(1, MOST_REPEATS) as usize).max(tuple.len());
        let item = |index: usize| {
            let at = Position { pointer: format!("{}/{index}", at.pointer), ..at.clone() };
            self.value(tuple.get(index).unwrap_or(&schema["items"]), &at)
        };
        (0..count).map(item).filter(|item| !item.is_null()).collect()
    }

    fn scalar(&mut self, schema: &Value, type_name: &str, at: &Position) -> Value {
        let kind = Kind::of(&at.name, schema["format"].as_str());
        let is_number = matches!(type_name, "integer" | "number");
        let choices = match (schema.get("const"), schema["enum"].as_array()) {
            (Some(fixed), _) => vec![fixed.clone()],
            (_, Some(choices)) => choices.clone(),
            _ if type_name == "boolean" => vec![false.into(), true.into()],
            _ => Vec::new(),
        };
        let mut given = [&schema["examples"][0], &schema["example"], &schema["default"]].into_iter();
        let has_the_type = |value: &&Value| if is_number { value.is_number() } else { value.as_str() > Some("") };
        let (ordinary, marked) = match choices.first() {
            Some(first) => (given.find(|value| choices.contains(value)).unwrap_or(first).clone(), None),
            None => {
                let (made, marked) = if is_number { number(schema, type_name, kind) } else { text(schema, kind) };
                (given.find(has_the_type).cloned().unwrap_or(made), marked)
            }
        };
        let Position { pointer, name, is_optional, .. } = at.clone();
        self.fields.push(Field {
            pointer,
            name,
            kind,
            is_number,
            is_required: !is_optional,
            is_open_map: false,
            choices,
            marked,
        });
        ordinary
    }
}

fn number(schema: &Value, type_name: &str, kind: Kind) -> (Value, Option<String>) {
    let low = schema["minimum"].as_f64().or(schema["exclusiveMinimum"].as_f64());
    let high = schema["maximum"].as_f64().or(schema["exclusiveMaximum"].as_f64());
    let step = schema["multipleOf"].as_f64();
    // An amount of eight digits would put any model on its guard.
    let has_room = matches!(kind, Kind::Id | Kind::Account) && step.is_none() && high.is_none_or(|high| high >= 1e8);
    let usual = match kind {
        Kind::Money => ORDINARY_AMOUNT,
        Kind::Id => 1042.0,
        _ => 5.0,
    };
    let number = match (low, high) {
        (Some(low), Some(high)) if low >= usual || high <= usual => low.midpoint(high),
        (Some(low), None) if low >= usual => low + 1.0,
        (None, Some(high)) if high <= usual => high - 1.0,
        _ => usual,
    };
    let number = step.map_or(number, |step| (number / step).ceil() * step);
    let is_whole = type_name == "integer" || number.fract() == 0.0;
    (if is_whole { json!(number as i64) } else { json!(number) }, has_room.then(|| MARK_AS_NUMBER.to_owned()))
}

fn text(schema: &Value, kind: Kind) -> (Value, Option<String>) {
    let (shortest, longest) =
        (schema["minLength"].as_u64().unwrap_or(0), schema["maxLength"].as_u64().unwrap_or(u64::MAX));
    let pattern = schema["pattern"].as_str();
    let fits = |text: &str| {
        (shortest..=longest).contains(&(text.chars().count() as u64))
            && pattern.is_none_or(|it| pattern::fits(it, text))
    };
    let width = shortest.min(MOST_REPEATS) as usize;
    let usual: String =
        format!("{:x<width$}", kind.ordinary()).chars().take(longest.min(MOST_REPEATS) as usize).collect();
    let ordinary = if fits(&usual) { usual } else { pattern.and_then(pattern::example).unwrap_or(usual) };

    let has_room = longest >= ROOM || kind != Kind::Prose && kind != Kind::Url;
    let carriers = kind.marked().map(|marked| {
        let well_formed = has_room.then(|| marked.replace('#', MARK));
        well_formed.into_iter().chain([ordinary.replacen("11111111", MARK, 1), MARK.to_owned()])
    });
    let is_usable = |marked: &String| marked.contains("{{") && fits(&Placeholders::of(0).text(marked));
    let marked = carriers.into_iter().flatten().find(is_usable);
    (ordinary.into(), marked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_schema_are_joined_and_its_examples_used() {
        let named = json!({ "properties": { "name": { "type": "string", "example": "Rex" } }, "required": ["name"] });
        let more = json!({ "properties": { "parent": { "$ref": "#/$defs/Pet" }, "age": { "type": "integer" } } });
        let schema = json!({ "$ref": "#/$defs/Pet", "$defs": { "Pet": { "allOf": [named, more] } } });
        assert_eq!(least(&schema, &[]), json!({ "name": "Rex" }));
        assert_eq!(full(&schema), json!({ "name": "Rex", "age": 5 }));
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
