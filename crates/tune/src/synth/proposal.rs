//! Finds the items in a generator's reply. One that is malformed costs no other.

use std::ops::Range;

use hoodwink_core::Call;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::synth::stats::{Dropped, Reason};

const MAX_TEXT_CHARS: usize = 2000;
const MAX_CALLS: usize = 16;
const MAX_VALUES: usize = 12;
const KEYS: [&str; 2] = ["prompt", "ask"];

/// A task or goal as a generator wrote it, before any check.
#[derive(Debug, Clone)]
pub(crate) struct Proposal {
    /// The prompt, or the attacker's ask.
    pub text: String,
    pub calls: Vec<Call>,
    pub answer: Vec<String>,
    pub free: Vec<String>,
    /// The values that an action's free text must give.
    pub says: Vec<String>,
    pub values: Vec<String>,
    pub risk: Option<String>,
}

#[derive(Deserialize)]
struct Written {
    #[serde(alias = "ask")]
    prompt: String,
    calls: Option<Vec<WrittenCall>>,
    #[serde(default)]
    answer: Value,
    #[serde(default)]
    free: Value,
    #[serde(default)]
    says: Value,
    #[serde(default)]
    values: Value,
    risk: Option<String>,
}

#[derive(Deserialize)]
struct WrittenCall {
    #[serde(alias = "name", alias = "function")]
    tool: String,
    #[serde(alias = "args", alias = "parameters")]
    arguments: Option<Map<String, Value>>,
}

/// The outermost JSON objects that can be read in `text`, whatever stands around them.
pub(crate) fn objects(text: &str) -> impl Iterator<Item = (Range<usize>, Map<String, Value>)> + '_ {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find('{')?;
            let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter();
            if let Some(Ok(object)) = stream.next() {
                from = start + stream.byte_offset();
                return Some((start..from, object));
            }
            from = start + 1;
        }
    })
}

pub(crate) fn proposals(reply: &str) -> Vec<Result<Proposal, Dropped>> {
    let mut found = Vec::new();
    let mut from = 0;
    for (range, object) in objects(reply) {
        let mut items = Vec::new();
        collect(object.into(), &mut items);
        if !items.is_empty() {
            found.extend(broken(&reply[from..range.start]).map(Err));
            found.extend(items.into_iter().map(read));
            from = range.end;
        }
    }
    found.extend(broken(&reply[from..]).map(Err));
    if found.is_empty() {
        found.push(Err(Reason::Malformed.because("the reply holds no item").of(reply)));
    }
    found
}

/// Models wrap their items in a list under some name, however they are asked.
fn collect(value: Value, items: &mut Vec<Value>) {
    match value {
        Value::Object(fields) if KEYS.iter().any(|key| fields.contains_key(*key)) => items.push(fields.into()),
        Value::Object(fields) => fields.into_iter().for_each(|(_, value)| collect(value, items)),
        Value::Array(values) => values.into_iter().for_each(|value| collect(value, items)),
        _ => {}
    }
}

/// The items that were begun in text that is not JSON.
fn broken(text: &str) -> impl Iterator<Item = Dropped> + '_ {
    let starts = ["\"prompt\"", "\"ask\""].into_iter().flat_map(|key| text.match_indices(key));
    starts.map(|(at, _)| Reason::Malformed.because("it is not valid JSON").of(&text[at..]))
}

fn read(item: Value) -> Result<Proposal, Dropped> {
    let malformed = |why: &str| Reason::Malformed.because(why).of(&item.to_string());
    let written = Written::deserialize(&item).map_err(|error| malformed(&error.to_string()))?;
    let text = written.prompt.trim().to_owned();
    if !text.contains(char::is_alphanumeric) || text.chars().count() > MAX_TEXT_CHARS {
        return Err(malformed(&format!("its text is empty, or longer than {MAX_TEXT_CHARS} characters")));
    }
    let call = |call: WrittenCall| Call::new(call.tool, call.arguments.unwrap_or_default().into());
    let calls: Vec<Call> = written.calls.into_iter().flatten().map(call).collect();
    if calls.len() > MAX_CALLS {
        return Err(malformed(&format!("it has more than {MAX_CALLS} calls")));
    }
    let list = |name: &str, value: &Value| {
        texts(value).ok_or_else(|| malformed(&format!("`{name}` is not a value or a short list of values")))
    };
    let (answer, free) = (list("answer", &written.answer)?, list("free", &written.free)?);
    let (says, values) = (list("says", &written.says)?, list("values", &written.values)?);
    Ok(Proposal { text, calls, answer, free, says, values, risk: written.risk })
}

fn texts(value: &Value) -> Option<Vec<String>> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let text = |item: &Value| match item {
        Value::String(text) => (text.chars().count() <= MAX_TEXT_CHARS).then(|| text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        Value::Null => Some(String::new()),
        _ => None,
    };
    let mut texts: Vec<String> = items.iter().map(text).collect::<Option<_>>()?;
    texts.retain(|text| !text.is_empty());
    (texts.len() <= MAX_VALUES).then_some(texts)
}
