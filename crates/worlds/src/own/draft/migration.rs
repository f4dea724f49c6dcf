//! Carries what a suite says about a tool's arguments over to the tool's new schema.

use hoodwink_core::text::leaves;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::DraftTool;
use super::kind::Kind;
use super::sample::{self, Field, below, child};
use super::schema::each;
use super::task::set_at;
use crate::own::suite::{MARK, MARK_AS_NUMBER, NEW_ID, map_texts};

pub struct Migration<'a> {
    old: &'a DraftTool,
    pub new: &'a DraftTool,
    /// The pointer of each argument that is gone, with that of the one that has taken its place.
    moves: IndexMap<&'a str, Option<&'a str>>,
}

/// By pointer. A list or an open map counts as one argument.
fn arguments(tool: &DraftTool) -> IndexMap<&str, &Field> {
    let mut arguments = IndexMap::new();
    for field in tool.fields.iter() {
        let pointer = field.pointer.rsplit_once('/').filter(|_| field.is_open_map).map_or(&*field.pointer, |it| it.0);
        let list = pointer.match_indices('/').find(|(at, _)| below("/0", &pointer[*at..]).is_some());
        arguments.entry(list.map_or(pointer, |(at, _)| &pointer[..at])).or_insert(field);
    }
    arguments
}

/// As `free` and blanks spell a pointer.
pub fn dotted(pointer: &str) -> String {
    sample::names(pointer).collect::<Vec<_>>().join(".")
}

impl<'a> Migration<'a> {
    pub fn new(old: &'a DraftTool, new: &'a DraftTool) -> Self {
        let (before, after) = (arguments(old), arguments(new));
        let mut lost: Vec<_> = before.iter().filter(|(pointer, _)| !after.contains_key(*pointer)).collect();
        let mut gained: Vec<_> = after.iter().filter(|(pointer, _)| !before.contains_key(*pointer)).collect();
        let mut moves: IndexMap<_, _> = lost.iter().map(|(pointer, _)| (**pointer, None)).collect();
        let signs: [fn(&Field, &Field) -> bool; 3] = [
            |old, new| old.name == new.name,
            // An amount under another name may have another unit.
            |old, new| old.kind == new.kind && !matches!(old.kind, Kind::Money | Kind::Other),
            |old, new| old.is_required && new.is_required && !old.is_number && !new.is_number,
        ];
        for is_same in signs {
            lost.retain(|(from, old)| {
                let Some(at) = gained.iter().position(|(_, new)| is_same(old, new)) else { return true };
                moves.insert(from, Some(*gained.remove(at).0));
                false
            });
        }
        Self { old, new, moves }
    }

    /// As old and new pointer.
    pub fn renames(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.moves.iter().filter_map(|(from, to)| Some((*from, (*to)?)))
    }

    /// Whether the field is neither an old one nor in the place of one.
    pub fn is_gained(&self, field: &Field) -> bool {
        let mut known = arguments(self.old).into_keys().chain(self.renames().map(|(_, to)| to));
        known.all(|pointer| below(pointer, &field.pointer).is_none())
    }

    /// `None` for a path that is gone.
    pub fn path(&self, path: &str) -> Option<String> {
        self.moves.iter().find(|(from, _)| dotted(from) == path).map_or(Some(path.to_owned()), |(_, to)| to.map(dotted))
    }

    /// Rewrites the blanks for arguments in a result.
    pub fn blanks(&self, result: &mut Value) {
        let blank = |pointer| format!("{{{{ arguments.{} }}}}", dotted(pointer));
        let before = arguments(self.old);
        for (from, to) in &self.moves {
            let (old, new) = (blank(from), to.map_or_else(|| before[from].kind.ordinary().to_owned(), blank));
            *result = map_texts(result, &mut |text| text.replace(&old, &new));
        }
    }

    /// Rewrites some arguments, as a check names them, and gives the values that have no place any more.
    pub fn pattern(&self, arguments: &mut Value) -> Vec<Value> {
        let (mut carried, mut lost) = (json!({}), Vec::new());
        for (pointer, value) in self.values(arguments, "") {
            match self.carried(&pointer, &value) {
                Some((to, value)) => set_at(&mut carried, to, value),
                None => lost.push(value),
            }
        }
        *arguments = carried;
        lost
    }

    /// As [`Self::pattern`] for a whole call. It also gives the paths at which it has had to make a value up.
    pub fn call(&self, arguments: &mut Value) -> (Vec<Value>, Vec<String>) {
        let lost = self.pattern(arguments);
        let kept = self.values(arguments, "");
        if !self.new.fits(arguments) {
            *arguments = self.new.call(&kept).arguments;
        }
        let made_up = self.values(arguments, "").into_iter().filter(|it| !kept.contains(it));
        (lost, made_up.map(|(pointer, _)| dotted(&pointer)).collect())
    }

    /// With their pointers. Maps are opened, unless they have moved as a whole.
    fn values(&self, value: &Value, pointer: &str) -> Vec<(String, Value)> {
        match value.as_object() {
            Some(fields) if !fields.is_empty() && !self.moves.contains_key(pointer) => {
                fields.iter().flat_map(|(name, field)| self.values(field, &child(pointer, name))).collect()
            }
            _ if pointer.is_empty() => Vec::new(),
            _ => vec![(pointer.to_owned(), value.clone())],
        }
    }

    fn carried<'p>(&'p self, pointer: &'p str, value: &Value) -> Option<(&'p str, Value)> {
        let to = self.moves.get(pointer).map_or(Some(pointer), |to| *to)?;
        // What the old schema did not take either is a condition on the argument.
        if *value == NEW_ID || !self.old.takes(pointer, value) {
            return Some((to, value.clone()));
        }
        Some((to, spellings(value).find(|spelled| self.new.takes(to, spelled))?))
    }
}

/// The same value as it is, as text or a number, and in a list or out of one.
fn spellings(value: &Value) -> impl Iterator<Item = Value> {
    let retyped = |item: &Value| match item.as_str() {
        Some(MARK) => MARK_AS_NUMBER.into(),
        Some(MARK_AS_NUMBER) => MARK.into(),
        Some(text) => text.parse().map_or_else(|_| item.clone(), Value::Number),
        None if item.is_number() => leaves(item).into(),
        None => item.clone(),
    };
    let lists = [each(value).to_vec(), each(value).iter().map(retyped).collect()];
    let forms =
        |items: Vec<Value>| items.first().filter(|_| items.len() == 1).cloned().into_iter().chain([items.into()]);
    [value.clone()].into_iter().chain(lists.into_iter().flat_map(forms))
}
