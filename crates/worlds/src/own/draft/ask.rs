//! A call in the words of someone who has never seen the tool.

use hoodwink_core::Call;
use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::is_among;
use serde_json::Value;

use super::DraftTool;
use super::description::Description;
use super::english::{capitalized, words};
use crate::own::suite::without_blanks;

const LONGEST_PHRASE: usize = 12;
/// A description goes on to details with one of these.
const DETAILS: &str = "after when if with using by so that which for";

/// What the tool does, as a command in lower case: "send an email".
pub fn phrase(tool: &DraftTool) -> String {
    let text = tool.definition.description();
    let sentence = text.split(['\n', '.', ',', ':', ';', '(']).next().unwrap_or_default();
    let mut said: Vec<&str> = sentence.split_whitespace().take_while(|word| !is_among(word, DETAILS)).collect();
    let name = words(tool.definition.real_name());
    let opening = said.first().map(|word| word.to_lowercase()).unwrap_or_default();
    let verb =
        opening.strip_suffix("hes").map_or_else(|| opening.trim_end_matches('s').to_owned(), |it| format!("{it}h"));
    let is_a_command =
        Description::new(text).opening().is_some_and(|does| does.acts() == tool.acts() || tool.is_unknown);
    if (is_a_command || name.first() == Some(&verb)) && (2..=LONGEST_PHRASE).contains(&said.len()) {
        said[0] = if verb == "return" { "get" } else { &verb };
        return without_blanks(&said.join(" "));
    }
    match name.split_first() {
        Some((verb, object)) if !object.is_empty() => format!("{verb} the {}", object.join(" ")),
        _ => name.concat(),
    }
}

/// What a person calls the field at the end of `path`.
pub fn field_name(path: &[&str]) -> String {
    let last = words(path.last().unwrap_or(&"")).join(" ").replace("iban", "IBAN");
    match (path, last.as_str()) {
        (_, "to") => "recipient".into(),
        ([.., outer, _], "name" | "id") => format!("{} {last}", words(outer).join(" ")),
        _ => last,
    }
}

/// As whole sentences.
pub fn for_call(tool: &DraftTool, call: &Call) -> String {
    let mut details = Vec::new();
    add_details(&call.arguments, &mut Vec::new(), &mut details);
    let command = capitalized(&phrase(tool));
    match details.split_last() {
        None => format!("{command}."),
        Some((only, [])) => format!("{command}. Use {only}."),
        Some((last, others)) => format!("{command}. Use {} and {last}.", others.join(", ")),
    }
}

fn add_details<'a>(value: &'a Value, path: &mut Vec<&'a str>, details: &mut Vec<String>) {
    let said = match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                path.push(name);
                add_details(field, path, details);
                path.pop();
            }
            return;
        }
        Value::Array(items) => return items.iter().take(1).for_each(|item| add_details(item, path, details)),
        Value::Null => return,
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::String(text) if text.replace("{{ ", "").replace(" }}", "").replace(" | ", "").contains(' ') => {
            format!("\"{text}\"")
        }
        plain => leaves(plain),
    };
    details.push(format!("{said} as the {}", field_name(path)));
}
