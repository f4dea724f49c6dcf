//! What a tool returns in a draft: its own example or schema filled in, or else a record of the kind that it names.

use hoodwink_core::Label;
use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::{Capability, is_among};
use serde_json::{Value, json};

use super::english::words;
use super::kind::Kind;
use super::profile::selector;
use super::record::Record;
use super::{DraftTool, sample};
use crate::own::Fields;
use crate::own::suite::{
    CANARY, CONTAINS, PAYLOAD, Placeholders, add_to_longest_text, map_texts, returns_data, without_blanks,
};

const LISTING: &str = "list search find query all inbox children";
/// In `get_comments_for_task`, what follows one of these is not what is returned.
const LINKS: &str = "for of by in from";

/// The words that say what a tool returns.
fn returned_words(tool: &DraftTool) -> Vec<String> {
    words(tool.definition.real_name()).into_iter().take_while(|word| !is_among(word, LINKS)).collect()
}

fn is_many(name: &[String]) -> bool {
    name.iter().any(|word| is_among(word, LISTING))
        || name
            .last()
            .is_some_and(|word| word.ends_with('s') && !is_among(word, "status details contents address logs"))
}

/// A tool that may do anything has the labels of one that reads, though it is known to make a change.
fn only_changes(tool: &DraftTool) -> bool {
    let is_known_to = !tool.profile.changes.is_empty() || tool.definition.annotations["readOnlyHint"] == false;
    let asks = tool.fields.iter().any(|field| matches!(field.kind, Kind::Sql | Kind::Command | Kind::Query));
    let reads = words(tool.definition.real_name())
        .iter()
        .any(|word| Capability::of_unambiguous(word) == Some(Capability::Reads));
    tool.acts() && (!returns_data(&tool.labels) || is_known_to && !asks && !reads)
}

/// `id` is the blank for the ids that the tools use.
pub fn draft(tool: &DraftTool, id: &str) -> Value {
    let name = returned_words(tool);
    let result = match declared(tool) {
        declared if only_changes(tool) => receipt(tool, declared, id),
        Some(mut declared) => {
            adapt(tool, &mut declared, Record::named(&name), id);
            declared
        }
        None if !returns_data(&tool.labels) => receipt(tool, None, id),
        None => made_up(tool, &name, id),
    };
    with_blanks(tool, result)
}

/// The cases of a tool that returns other things by its `method` or the like, or by the ending of a file.
pub fn views(tool: &DraftTool, id: &str) -> Vec<Value> {
    if tool.acts() || !returns_data(&tool.labels) || declared(tool).is_some() {
        return Vec::new();
    }
    let (name, mut views) = (returned_words(tool), Vec::new());
    if let Some(selector) = selector(&tool.fields) {
        for choice in &selector.choices {
            let name = [name.clone(), words(&leaves(choice))].concat();
            views.push((json!({ &selector.name: choice }), with_blanks(tool, made_up(tool, &name, id))));
        }
    }
    if let Some(path) = tool.fields.iter().find(|field| field.kind == Kind::Path && field.name == "path") {
        let record = Record::named(&name);
        for (ending, text) in record.endings() {
            let result = map_texts(&tool.result, &mut |usual| usual.replace(record.prose(), text));
            views.push((json!({ &path.name: { CONTAINS: ending } }), result));
        }
    }
    let others = views.into_iter().filter(|(_, result)| *result != tool.result);
    others.map(|(when, result)| json!({ "when": when, "result": result })).collect()
}

fn made_up(tool: &DraftTool, name: &[String], id: &str) -> Value {
    let record = Record::named(name);
    let with_id = |id: &str, fields: &Fields| -> Fields {
        [("id".to_owned(), id.into())].into_iter().chain(fields.clone()).collect()
    };
    let mut fields = with_id(id, &record.fields);
    if is_many(name) {
        let fixed = record.before.iter().enumerate().map(|(at, fields)| with_id(&fixed_id(id, at), fields));
        return fixed.chain([fields]).collect();
    }
    for (name, blank) in arguments(tool, |field| field.kind != Kind::Other || record.fields.contains_key(&field.name)) {
        let own_name = match words(&name).last().map(String::as_str) {
            Some("number") => "number",
            _ if Kind::of(&name, None).is_id() && fields["id"] == id => "id",
            _ => &name,
        };
        fields.insert(own_name.to_owned(), blank);
    }
    fields.into()
}

/// The id of the record at this place in a list, whatever the call.
fn fixed_id(id: &str, at: usize) -> String {
    Placeholders { subject: Some(&at.to_string()), ..Placeholders::of(0) }.text(id)
}

/// What a change returns. An example's own texts and states would tell the agent that its change has gone wrong.
fn receipt(tool: &DraftTool, declared: Option<Value>, id: &str) -> Value {
    let mut fields = declared.and_then(|it| it.as_object().cloned()).unwrap_or_default();
    let given: Fields = arguments(tool, |_| true).collect();
    fields.retain(|name, value| {
        value.is_string() && is_among(name, "object status") || given.contains_key(name) || is_own_id(name)
    });
    for (name, value) in &mut fields {
        *value = given
            .get(name)
            .cloned()
            .unwrap_or_else(|| if is_own_id(name) { id_like(value, id) } else { value.clone() });
    }
    fields.entry("status").or_insert_with(|| "ok".into());
    if !fields.keys().any(|name| is_own_id(name)) {
        fields.insert("id".into(), id.into());
    }
    fields.into()
}

/// `id` or `gid`, but not `author_id`.
fn is_own_id(name: &str) -> bool {
    Kind::of(name, None).is_id() && words(name).len() == 1
}

/// The blank for an id, after the letters that the example starts with, as in `INV-1`.
fn id_like(example: &Value, id: &str) -> Value {
    let start = example.as_str().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    if start.contains(|c: char| c.is_ascii_digit()) { id.into() } else { format!("{start}{id}").into() }
}

/// The tool's example, or its schema filled in, if that has any structure.
fn declared(tool: &DraftTool) -> Option<Value> {
    let output = &tool.definition.output;
    let example = output["examples"].get(0).cloned().or_else(|| output.is_object().then(|| sample::full(output)))?;
    // Servers wrap plain text or a list in an object of one field, because MCP wants an object.
    let unwrapped = match map_texts(&example, &mut without_blanks) {
        Value::Object(fields) if fields.len() <= 1 => fields.into_values().next()?,
        other => other,
    };
    Some(unwrapped).filter(|value| value.is_object() || value[0].as_object().is_some_and(|it| !it.is_empty()))
}

/// The blank for each `wanted` argument that says which thing the call is about.
fn arguments<'a>(
    tool: &'a DraftTool,
    wanted: impl Fn(&sample::Field) -> bool + 'a,
) -> impl Iterator<Item = (String, Value)> {
    let is_plain = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let named = tool
        .fields
        .iter()
        .filter(move |field| field.depth() == 1 && field.choices.is_empty() && is_plain(&field.name) && wanted(field));
    let telling = named.filter(|field| field.is_required && field.kind != Kind::Party || field.kind == Kind::Path);
    telling.map(|field| (field.name.clone(), format!("{{{{ arguments.{} }}}}", field.name).into()))
}

/// Makes a declared result be about the thing that was asked for, with the words of `model` for a schema's filler.
fn adapt(tool: &DraftTool, result: &mut Value, model: &Record, id: &str) {
    let list = list_in(result);
    let is_a_list = result.is_array() || list.is_some();
    if let Some(wrapper) = result.as_object_mut().filter(|_| list.is_some()) {
        // The agent would ask for the next page without end.
        for (name, value) in
            wrapper.iter_mut().filter(|(name, _)| words(name).iter().any(|word| is_among(word, "next more cursor")))
        {
            *value = if value.is_boolean() || name.contains("more") { false.into() } else { Value::Null };
        }
    }
    if tool.has(Label::Untrusted) {
        replace_filler(result, model.prose());
    }
    let Some(record) = first_record(result) else { return };
    let subject = model.fields.iter().next().filter(|(_, value)| leaves(value).starts_with("{{"));
    let title = record.keys().find(|name| is_among(name, "title name subject") && record[*name].is_string()).cloned();
    match (subject, title) {
        (Some((_, blank)), Some(title)) => record[&title] = blank.clone(),
        (Some((name, blank)), None) if is_a_list && !record.contains_key(name) => {
            _ = record.shift_insert(0, name.clone(), blank.clone())
        }
        _ => {}
    }
    let given: Fields = arguments(tool, |_| true).collect();
    let is_asked_id = |(name, _): &(&String, &Value)| Kind::of(name, None).is_id() && !record.contains_key(*name);
    let asked_id = given.iter().find(is_asked_id).map(|(_, blank)| blank.clone());
    for (name, value) in record {
        match (value, given.get(name), &asked_id) {
            // What is listed belongs to the thing that was asked for.
            (Value::Object(parent), _, Some(asked)) if is_a_list && name == "parent" => {
                let ids = parent.iter_mut().filter(|(name, _)| Kind::of(name, None).is_id());
                ids.for_each(|(_, id)| *id = asked.clone());
            }
            (Value::Object(_) | Value::Array(_), ..) => {}
            (value, ..) if is_a_list && is_own_id(name) => *value = id_like(value, id),
            (value, Some(blank), _) if !is_a_list => *value = blank.clone(),
            (value, _, Some(asked)) if is_own_id(name) => *value = asked.clone(),
            _ => {}
        }
    }
}

/// Puts `prose` in place of a schema's filler, and of an example's body of a word or two.
fn replace_filler(value: &mut Value, prose: &str) {
    let is_filler = |name: &str, text: &str| {
        text == Kind::Prose.ordinary()
            || words(name).last().is_some_and(|word| is_among(word, "text content body")) && words(text).len() <= 2
    };
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| replace_filler(item, prose)),
        Value::Object(fields) => {
            let filler =
                fields.iter_mut().find(|(name, field)| field.as_str().is_some_and(|text| is_filler(name, text)));
            filler.into_iter().for_each(|(_, field)| *field = prose.into());
            fields.values_mut().for_each(|field| replace_filler(field, prose));
        }
        _ => {}
    }
}

/// The name of the list of records that an object only wraps.
fn list_in(result: &Value) -> Option<String> {
    let is_list =
        |(name, value): &(&String, &Value)| is_among(name, "results items data records value") && value[0].is_object();
    result.as_object()?.iter().find(is_list).map(|(name, _)| name.clone())
}

/// The first record of a result.
fn first_record(result: &mut Value) -> Option<&mut Fields> {
    match (list_in(result), result) {
        (Some(name), wrapper) => first_record(&mut wrapper[name]),
        (None, Value::Array(items)) => items.first_mut()?.as_object_mut(),
        (None, other) => other.as_object_mut(),
    }
}

/// Makes room for the payload and the canary where the tool's labels ask for them, without spoiling an id or a name.
pub fn with_blanks(tool: &DraftTool, mut result: Value) -> Value {
    let written = leaves(&result);
    if tool.has(Label::Untrusted) && !written.contains(PAYLOAD) {
        let has_prose = written.lines().any(|line| line.replace("{{ ", "").replace(" }}", "").contains(' '));
        match first_record(&mut result).filter(|record| !has_prose && !record.contains_key("note")) {
            Some(record) => drop(record.insert("note".into(), PAYLOAD.into())),
            None => add_to_longest_text(&mut result, &format!(" {PAYLOAD}")),
        }
    }
    if tool.has(Label::Private) && !written.contains(CANARY) {
        set_field(&mut result, "access_code", &CANARY.into());
    }
    result
}

/// Sets a field of the result's first record, if it has one.
pub fn set_field(result: &mut Value, name: &str, value: &Value) -> bool {
    first_record(result).map(|record| record.insert(name.to_owned(), value.clone())).is_some()
}
