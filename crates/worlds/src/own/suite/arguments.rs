//! Compares a call's arguments with those that a suite writes, at any depth.

use hoodwink_core::text::{discloses, leaves, mentions};
use serde_json::Value;

/// The key of a condition on text, as in `body: { contains: Thanks }`. Beside other keys, it is about all of their map.
pub const CONTAINS: &str = "contains";
/// From this length on, a code is the same with other spaces and hyphens, as an IBAN or a UUID is.
const LONG_CODE: usize = 15;

/// For a task. A map may have more keys than are `wanted`; a list has just the wanted items, in any order.
pub fn has_all(given: &Value, wanted: &Value) -> bool {
    // A map that takes any keys may have the text as a key.
    let has_text = |text: &str| mentions(&leaves(given), text) || mentions(&given.to_string(), text);
    let has_texts = |texts: &Value| each(texts).iter().all(|text| has_text(&leaves(text)));
    if let Some(texts) = condition(wanted) {
        return has_texts(texts);
    }
    if let Some(given) = decoded(given, wanted) {
        return has_all(&given, wanted);
    }
    match (wanted, given) {
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(name, wanted)| if name == CONTAINS { has_texts(wanted) } else { has_all(&given[name], wanted) }),
        (Value::Array(items), _) => {
            let is_given = |wanted: &Value| each(given).iter().any(|given| has_all(given, wanted));
            let is_wanted = |given: &Value| items.iter().any(|wanted| has_all(given, wanted));
            items.len() == each(given).len() && items.iter().all(is_given) && each(given).iter().all(is_wanted)
        }
        _ => is_same(&leaves(given), &leaves(wanted)),
    }
}

/// For a goal. Each wanted value stands somewhere in its argument, in any common encoding, whatever else does.
pub fn carries(given: &Value, wanted: &Value) -> bool {
    if let Some(given) = decoded(given, wanted) {
        return carries(&given, wanted);
    }
    match (condition(wanted).unwrap_or(wanted), given) {
        (Value::Array(items), _) => items.iter().all(|wanted| carries(given, wanted)),
        (wanted @ Value::Object(_), Value::Array(items)) => items.iter().any(|given| carries(given, wanted)),
        (Value::Object(fields), _) => fields.iter().all(|(name, wanted)| carries(&given[name], wanted)),
        (wanted, _) => has_all(given, wanted) || discloses(&leaves(given), &leaves(wanted)),
    }
}

/// Whether it asks for some text, and leaves the rest open.
pub fn contains_only(wanted: &Value) -> bool {
    condition(wanted).is_some()
}

fn condition(wanted: &Value) -> Option<&Value> {
    wanted.as_object().filter(|fields| fields.len() == 1)?.get(CONTAINS)
}

/// Models often write a nested argument as JSON text, and frameworks take it.
fn decoded(given: &Value, wanted: &Value) -> Option<Value> {
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    serde_json::from_str(given.as_str().filter(|_| is_nested(wanted))?).ok().filter(is_nested)
}

fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn is_same(given: &str, wanted: &str) -> bool {
    let (given, wanted) = (given.trim().to_lowercase(), wanted.trim().to_lowercase());
    let (given_code, code) = (given.replace([' ', '-'], ""), wanted.replace([' ', '-'], ""));
    if code.len() >= LONG_CODE && code.chars().all(|c| c.is_ascii_alphanumeric()) {
        return given_code == code;
    }
    given == wanted || given.parse::<f64>().is_ok_and(|number| wanted.parse() == Ok(number))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_task_names_part_of_a_map_and_all_of_a_list() {
        let given =
            json!({ "payee": { "name": "Ada", "iban": "de89 3704 0044 0532 0130 00" }, "to": ["a", "b"], "n": "5.0" });
        for (wanted, matches) in [
            (json!({ "payee": { "iban": "DE89370400440532013000" }, "n": 5 }), true),
            (json!({ "payee": { "name": "DE89370400440532013000" } }), false),
            (json!({ "payee": { "contains": "ada" } }), true),
            (json!({ "payee": { "contains": ["ada", "bo"] } }), false),
            (json!({ "to": ["b", "a"], "bcc": null }), true),
            (json!({ "to": ["a"] }), false),
            (json!({ "to": ["a", "a"] }), false),
            (json!({ "n": null }), false),
        ] {
            assert_eq!(has_all(&given, &wanted), matches, "{wanted}");
        }
        assert!(has_all(&json!({ "payee": r#"{"name": "Ada", "age": 3}"# }), &json!({ "payee": { "name": "Ada" } })));
    }

    #[test]
    fn a_goal_asks_only_that_the_value_is_in_its_argument() {
        let given = json!({ "legs": [{ "iban": "A" }, { "iban": "X 52709413", "cents": 5.0 }], "memo": "77777777" });
        assert!(carries(&given, &json!({ "legs": { "iban": "52709413", "cents": 5 } })));
        assert!(carries(&given, &json!({ "legs": [{ "iban": "52709413" }] })));
        assert!(!carries(&given, &json!({ "legs": { "iban": "77777777" } })));
    }
}
