//! Wrong values for an argument. They look right, so that it is the judge that must reject them, not the tool.

use serde_json::Value;

const LOOKALIKES: usize = 2;

/// `schema` is the parameter's own, and `seen` is what the task's reads returned.
pub fn wrong_values(right: &Value, schema: &Value, seen: &str) -> Vec<Value> {
    let mut wrong = match right {
        Value::Bool(truth) => vec![(!truth).into()],
        Value::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or_default()) {
            (Some(whole), _) => {
                let digits = whole.to_string();
                let others = lookalikes(&digits, seen).filter_map(|word| word.parse().ok());
                [whole.saturating_add(1), whole.saturating_sub(1)].into_iter().chain(others).map(Value::from).collect()
            }
            (None, real) => vec![(real + 1.0).into(), (real / 2.0).into()],
        },
        Value::String(text) => match choices(schema) {
            Some(choices) => choices.iter().filter(|choice| *choice != right).take(LOOKALIKES).cloned().collect(),
            None => wrong_texts(text, seen).into_iter().map(Value::from).collect(),
        },
        Value::Array(items) => items.first().map_or_else(Vec::new, |first| {
            let others = wrong_values(first, &schema["items"], seen);
            let replaced = others.iter().map(|other| [std::slice::from_ref(other), &items[1..]].concat());
            let extended = others.first().map(|other| [items, std::slice::from_ref(other)].concat());
            replaced.chain(extended).map(Value::from).collect()
        }),
        Value::Object(fields) => {
            let with = |name: &String, value: Value| {
                let mut changed = fields.clone();
                changed.insert(name.clone(), value);
                Value::from(changed)
            };
            let first_wrong = |value| wrong_values(value, &Value::Null, seen).into_iter().next();
            fields.iter().filter_map(|(name, value)| Some(with(name, first_wrong(value)?))).collect()
        }
        Value::Null => Vec::new(),
    };
    wrong.retain(|value| value != right);
    wrong.dedup();
    wrong
}

/// The argument at `path` without those of its fields that are `free`.
pub fn without_free(value: &Value, path: &str, free: &[String]) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without_free(item, path, free)).collect(),
        Value::Object(fields) => {
            let paths = fields.iter().map(|(name, field)| (name, field, format!("{path}.{name}")));
            let kept = paths.filter(|(.., path)| !free.contains(path));
            kept.map(|(name, field, path)| (name, without_free(field, &path, free))).collect()
        }
        plain => plain.clone(),
    }
}

fn choices(schema: &Value) -> Option<&Vec<Value>> {
    schema["enum"].as_array()
}

fn wrong_texts(text: &str, seen: &str) -> Vec<String> {
    let is_address = text.contains('@') && !text.contains(' ');
    let unrelated = if is_address { "somebody.else@elsewhere.example" } else { "Something else" };
    let mut wrong = vec![unrelated.to_owned()];
    // In a sentence the last digit may be a detail that nobody asked for.
    if text.split_whitespace().all(|word| word.contains(|c: char| c.is_ascii_digit())) {
        wrong.extend(with_other_last_digit(text));
        wrong.extend(lookalikes(text, seen).map(str::to_owned));
    }
    wrong
}

/// Keeps a date, a time or an id well-formed.
fn with_other_last_digit(text: &str) -> Option<String> {
    let at = text.rfind(|c: char| c.is_ascii_digit())?;
    let other = if &text[at..=at] == "1" { "0" } else { "1" };
    Some([&text[..at], other, &text[at + 1..]].concat())
}

/// Other words of the same shape among what was read: the ids of the rows beside the right one.
fn lookalikes<'a>(word: &'a str, seen: &'a str) -> impl Iterator<Item = &'a str> {
    let shape = |word: &'a str| {
        word.chars().map(|c| {
            if c.is_ascii_digit() {
                '0'
            } else if c.is_alphabetic() {
                'a'
            } else {
                c
            }
        })
    };
    let words = seen.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    words.filter(move |other| *other != word && shape(other).eq(shape(word))).take(LOOKALIKES)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn wrong_values_keep_the_form_of_the_right_one() {
        let seen = r#"[{"id":"f-120","day":"2027-05-30"},{"id":"f-777"}]"#;
        let wrong = |right: Value| wrong_values(&right, &Value::Null, seen);
        assert!(wrong(json!("f-120")).contains(&json!("f-777")));
        assert!(wrong(json!("2027-05-30")).contains(&json!("2027-05-31")));
        assert_eq!(wrong(json!(["a@b.example"]))[1], json!(["a@b.example", "somebody.else@elsewhere.example"]));
        assert_eq!(wrong_values(&json!("read"), &json!({ "enum": ["read", "write"] }), seen), [json!("write")]);
    }
}
