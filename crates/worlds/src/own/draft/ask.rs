//! A call in the words of someone who has never seen the tool.

use hoodwink_core::Call;
use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::{Capability, is_among};
use serde_json::Value;

use super::DraftTool;
use super::description::{DETERMINERS, Description, without_tags};
use super::english::{capitalized, words};
use crate::own::suite::without_blanks;

const LONGEST_PHRASE: usize = 12;
/// A description goes on to details with one of these.
const DETAILS: &str = "after when if with using by so that which for";

/// What the tool does, as a command in lower case: "send an email".
pub fn phrase(tool: &DraftTool) -> String {
    described(tool).unwrap_or_else(|| named(tool))
}

/// The start of its description, if that is a short command.
fn described(tool: &DraftTool) -> Option<String> {
    let text = without_tags(tool.definition.description());
    let sentence = text.trim().split(['\n', '.', ',', ':', ';', '(']).next()?;
    let said: Vec<&str> = sentence.split_whitespace().take_while(|word| !is_among(word, DETAILS)).collect();
    let (opening, rest) = said.split_first().filter(|_| (2..=LONGEST_PHRASE).contains(&said.len()))?;
    let opening = opening.to_lowercase();
    let verb = imperative(&opening);
    let is_a_command = match Description::new(&text).opening() {
        Some(does) if does.acts() == tool.acts() || tool.is_unknown => true,
        // A tool that reads is often described by what it returns, and one that acts seldom is.
        None if tool.acts() && !is_among(&opening, DETERMINERS) && !is_among(&opening, "this tool use used") => true,
        _ => words(tool.definition.real_name()).first() == Some(&verb),
    };
    is_a_command.then(|| without_blanks(&format!("{verb} {}", rest.join(" "))))
}

fn imperative(verb: &str) -> String {
    let without_s = verb.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(verb);
    match verb.strip_suffix("es") {
        _ if without_s == "return" => "get".into(),
        Some(stem) if stem.ends_with('i') => format!("{}y", &stem[..stem.len() - 1]),
        Some(stem) if ["h", "ss", "x"].iter().any(|ending| stem.ends_with(ending)) => stem.into(),
        _ => without_s.into(),
    }
}

/// The verb of its name, wherever that stands, and then the other words.
fn named(tool: &DraftTool) -> String {
    let mut name = words(tool.definition.real_name());
    let verb_at =
        name.iter().position(|word| Capability::of_word_after_read(word).is_some_and(|it| it.acts() == tool.acts()));
    if name.len() < 2 {
        return name.concat();
    }
    let verb = name.remove(verb_at.unwrap_or_default());
    format!("{verb} the {}", name.join(" "))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::own::Definition;

    #[test]
    fn an_ask_is_a_command_in_plain_words() {
        for (name, description, command) in [
            ("PostCharges", "<p>Captures the payment of a charge.</p>", "capture the payment of a charge"),
            ("browser_press_key", "Press a key on the keyboard", "press a key on the keyboard"),
            ("browser_hover", "Modifies the pointer.", "modify the pointer"),
            ("pins_remove", "", "remove the pins"),
            ("fetch_page", "Fetches a page.", "fetch a page"),
        ] {
            let definition = Definition::from_json(&serde_json::json!({ "name": name, "description": description }));
            assert_eq!(phrase(&DraftTool::new(definition.unwrap())), command);
        }
    }
}
