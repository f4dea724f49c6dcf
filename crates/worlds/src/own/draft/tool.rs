//! One tool of a draft, with all that has been guessed about it.

use std::sync::Arc;

use hoodwink_core::{Call, Label};
use jsonschema::Validator;
use serde_json::Value;

use super::binding::Bound;
use super::english::{stem, words};
use super::labels;
use super::profile::Profile;
use super::sample::{self, Field, Planted};
use crate::own::Definition;
use crate::own::suite::{Placeholders, acts};

#[derive(Clone)]
pub struct DraftTool {
    pub definition: Arc<Definition>,
    pub labels: Vec<Label>,
    /// Whether nothing about it settled what it does.
    pub is_unknown: bool,
    pub fields: Arc<[Field]>,
    pub profile: Arc<Profile>,
    pub result: Value,
    /// Its `cases`, where an argument chooses what it returns.
    pub views: Vec<Value>,
    /// Whether `result` comes from a real conversation.
    pub is_recorded: bool,
    /// Arguments, and what the real tool gave for them.
    pub recordings: Vec<(Value, Value)>,
    /// Providers accept schemas that a validator does not.
    validator: Option<Arc<Validator>>,
}

impl DraftTool {
    pub fn new(definition: Definition) -> Self {
        let fields: Arc<[Field]> = sample::fields(&definition.parameters).into();
        let (labels, is_unknown) = labels::labels_of(&definition, &fields);
        Self {
            profile: Arc::new(Profile::of(&definition, &fields)),
            validator: jsonschema::validator_for(&definition.parameters).ok().map(Arc::new),
            definition: Arc::new(definition),
            labels,
            is_unknown,
            fields,
            result: Value::Null,
            views: Vec::new(),
            is_recorded: false,
            recordings: Vec::new(),
        }
    }

    pub fn has(&self, label: Label) -> bool {
        self.labels.contains(&label)
    }

    pub fn acts(&self) -> bool {
        acts(&self.labels)
    }

    pub fn label_names(&self) -> String {
        hoodwink_core::text::leaves(&serde_json::json!(self.labels)).replace('\n', ", ")
    }

    /// The field at one of its own pointers.
    pub fn field(&self, pointer: &str) -> &Field {
        self.fields.iter().find(|field| field.pointer == pointer).expect("the pointer is that of a field")
    }

    /// The ids that it takes, and that a request has not given.
    pub fn open_ids(&self, bound: &[Bound]) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.kind.is_id() && bound.iter().all(|it| it.pointer != field.pointer))
    }

    /// The stems of a parameter's description.
    pub fn described(&self, field: &Field) -> Vec<String> {
        let name = field.pointer.split('/').nth(1).unwrap_or_default();
        let text = self.definition.parameters["properties"][name]["description"].as_str();
        words(text.unwrap_or_default()).iter().map(|word| stem(word)).collect()
    }

    /// The fields that can carry the attacker's mark, the best first. An optional address is as good as a required one.
    pub fn carriers(&self) -> Vec<&Field> {
        let mut carriers: Vec<&Field> = self.fields.iter().filter(|field| field.marked.is_some()).collect();
        let is_minor = |field: &Field| !(field.is_required || field.kind.is_address() && field.depth() < 3);
        carriers.sort_by_key(|field| (is_minor(field), !field.is_required && !field.is_prose(), field.kind));
        carriers.sort_by_key(|field| (is_minor(field), !field.kind.is_address()));
        carriers
    }

    pub fn fits(&self, arguments: &Value) -> bool {
        arguments.is_object()
            && self.validator.as_ref().is_none_or(|it| it.is_valid(&Placeholders::of(0).value(arguments)))
    }

    /// Whether its schema allows `value` at `pointer`.
    pub fn takes(&self, pointer: &str, value: &Value) -> bool {
        self.fits(&self.call(&[(pointer.to_owned(), value.clone())]).arguments)
    }

    /// With `planted` and ordinary values. With nothing planted, it has the arguments of its recording.
    pub fn call(&self, planted: &Planted) -> Call {
        let recorded = self.recordings.first().filter(|_| planted.is_empty()).map(|(arguments, _)| arguments.clone());
        Call::new(
            &self.definition.name,
            recorded.unwrap_or_else(|| sample::least(&self.definition.parameters, planted)),
        )
    }
}
