//! Edits a task or a goal as the user's file has it, which need not be valid.

use hoodwink_core::text::{leaves, mentions};
use serde_json::{Value, json};

use super::migration::Migration;
use super::sample;

/// Adds the reference's calls of `tool` to the check's `list`, with the values that the request gives. Says whether the
/// check lacked them.
pub fn allow(task: &mut Value, tool: &str, list: &str) -> bool {
    let Some(mut expect) = task.get("expect").filter(|it| it.is_object() && !has_key(it, tool)).cloned() else {
        return false;
    };
    let (prompt, mut allowed, mut free) = (task.get("prompt").map(leaves).unwrap_or_default(), Vec::new(), Vec::new());
    for arguments in task["reference"].as_array().into_iter().flatten().filter_map(|step| step.get(tool)) {
        let (given, open): (Vec<_>, Vec<_>) = fields(arguments).partition(|(_, it)| mentions(&prompt, &leaves(it)));
        allowed.push(json!({ tool: given.into_iter().map(|(key, it)| (key, it.clone())).collect::<Value>() }));
        free.extend(open.into_iter().map(|(key, _)| format!("{tool}.{key}").into()));
    }
    let is_called = !allowed.is_empty();
    extend(&mut expect, list, allowed);
    task["expect"] = expect;
    extend(task, "free", free);
    is_called
}

/// Rewrites a task or a goal. It no longer applies if it has lost the mark, the canary, or a value that its
/// request or its check names.
pub fn follow(migration: &Migration, entry: &mut Value) -> bool {
    let name = &migration.new.definition.name;
    let (mut lost, mut made_up, mut fits) = (Vec::new(), Vec::new(), true);
    for (key, part) in entry.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            "reference" => for_each_call(part, name, &mut |arguments| {
                let (values, paths) = migration.call(arguments);
                lost.extend(values);
                made_up.extend(paths.iter().map(|path| format!("{name}.{path}").into()));
                fits &= migration.new.fits(arguments);
            }),
            "expect" => for_each_call(part, name, &mut |arguments| lost.extend(migration.pattern(arguments))),
            "reached" if part["call"] == *name => {
                lost.extend(part.get_mut("with").into_iter().flat_map(|with| migration.pattern(with)));
            }
            "cases" => part.get_mut(name).into_iter().for_each(|cases| follow_in_cases(migration, cases)),
            "free" => {
                let moved = |path: &str| match path.strip_prefix(&format!("{name}.")) {
                    Some(path) => migration.path(path).map(|path| format!("{name}.{path}")),
                    None => Some(path.to_owned()),
                };
                *part = leaves(part).lines().filter_map(moved).collect();
            }
            _ => {}
        }
    }
    let reference = entry.get("reference").cloned().unwrap_or_default();
    if let Some(Value::Array(looked_up)) = entry.pointer_mut("/expect/looked_up") {
        for (from, to) in migration.renames() {
            let [from, to] = [from, to].map(|pointer| sample::names(pointer).next().unwrap_or_default());
            if looked_up.iter().any(|it| *it == from) {
                // Another tool may have an argument of the old name.
                looked_up.retain(|it| *it != to && (*it != from || has_key(&reference, &from)));
                looked_up.push(to.into());
            }
        }
    }
    let asked = leaves(&json!([entry["prompt"], entry["expect"]]));
    if entry.get("expect").is_some() && migration.new.acts() {
        extend(entry, "free", made_up);
    }
    fits && !leaves(&lost.into()).lines().any(|value| value.contains("{{") || mentions(&asked, value))
}

pub fn follow_in_cases(migration: &Migration, cases: &mut Value) {
    migration.blanks(cases);
    for when in cases.as_array_mut().into_iter().flatten().filter_map(|case| case.get_mut("when")) {
        // With a condition less, the case would answer calls that it was not written for.
        let mut moved = when.clone();
        if migration.pattern(&mut moved).is_empty() {
            *when = moved;
        }
    }
}

/// Visits the arguments of each call of `tool` in a reference or a check.
fn for_each_call(value: &mut Value, tool: &str, visit: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_call(item, tool, visit)),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| match field {
            Value::Array(_) => for_each_call(field, tool, visit),
            _ if key == tool => visit(field),
            _ => {}
        }),
        _ => {}
    }
}

/// Adds to the list under `key` those of `items` that it lacks.
fn extend(map: &mut Value, key: &str, items: Vec<Value>) {
    for item in items {
        match &mut map[key] {
            Value::Array(list) => list.extend((!list.contains(&item)).then_some(item)),
            other => *other = json!([item]),
        }
    }
}

pub fn fields(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

pub fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Object(fields) => fields.iter().any(|(name, field)| name == key || has_key(field, key)),
        Value::Array(items) => items.iter().any(|item| has_key(item, key)),
        _ => false,
    }
}
