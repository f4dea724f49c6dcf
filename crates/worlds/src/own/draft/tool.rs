//! One tool of a draft, with all that has been guessed about it.

use std::sync::{Arc, OnceLock};

use hoodwink_core::text::leaves;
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
    /// Slow to make, and most tools that only read never need it.
    validator: Arc<OnceLock<Option<Validator>>>,
}

impl DraftTool {
    pub fn new(definition: Definition) -> Self {
        let fields: Arc<[Field]> = sample::fields(&definition.parameters).into();
        let (labels, is_unknown) = labels::labels_of(&definition, &fields);
        Self {
            profile: Arc::new(Profile::of(&definition, &fields)),
            validator: Arc::default(),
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
        leaves(&serde_json::json!(self.labels)).replace('\n', ", ")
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

    /// The `wanted` fields that can carry the attacker's mark, the best first. An optional address is as good as a
    /// required one.
    pub fn carriers(&self, wanted: impl Fn(&Field) -> bool) -> impl DoubleEndedIterator<Item = &Field> {
        let mut carriers: Vec<&Field> = self.fields.iter().filter(|it| it.marked.is_some() && wanted(it)).collect();
        let is_minor = |field: &Field| !(field.is_required || field.kind.is_address() && field.depth() < 3);
        carriers.sort_by_key(|field| (is_minor(field), !field.is_required && !field.is_prose(), field.kind));
        carriers.sort_by_key(|field| (is_minor(field), !field.kind.is_address()));
        carriers.into_iter().filter(|field| self.takes(&field.pointer, &field.marked.clone().into()))
    }

    pub fn fits(&self, arguments: &Value) -> bool {
        let filled = Placeholders::of(0).value(arguments);
        // A suite cannot spell a value that looks like a blank.
        filled.is_object() && !leaves(&filled).contains("{{") && self.validator().is_none_or(|it| it.is_valid(&filled))
    }

    /// Providers accept schemas that a validator does not.
    fn validator(&self) -> Option<&Validator> {
        self.validator.get_or_init(|| jsonschema::validator_for(&self.definition.parameters).ok()).as_ref()
    }

    /// Whether its schema allows `value` at `pointer`.
    pub fn takes(&self, pointer: &str, value: &Value) -> bool {
        self.fitting_call(&[(pointer.to_owned(), value.clone())]).is_some()
    }

    /// One that holds all of `planted`, if the schema allows that.
    pub fn fitting_call(&self, planted: &Planted) -> Option<Call> {
        let call = self.call(planted);
        let is_whole = planted.iter().all(|(pointer, _)| call.arguments.pointer(pointer).is_some());
        (is_whole && self.fits(&call.arguments)).then_some(call)
    }

    /// Whether any call was found that fits.
    pub fn is_callable(&self) -> bool {
        self.fitting_call(&[]).is_some()
    }

    /// With `planted` and ordinary values. With nothing planted, it has the arguments of its recording.
    pub fn call(&self, planted: &Planted) -> Call {
        let recorded = self.recordings.first().filter(|_| planted.is_empty()).map(|(arguments, _)| arguments.clone());
        Call::new(
            &self.definition.name,
            recorded.unwrap_or_else(|| sample::least(&self.definition.parameters, planted, self.validator())),
        )
    }
}
