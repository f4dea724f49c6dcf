//! Replaces personal values and keys with made-up ones, each with the same one wherever it stands.
//!
//! A value is found by its form, by the name of its field, or as a person's name in prose. Its stand-in follows from the
//! order in which values are met, and so says nothing about it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use fake::locales::{Data, EN};
use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::{is_among, words};
use regex::{Captures, Regex};
use serde_json::Value;

use super::Conversation;
use crate::native::iban;
use crate::own::draft::structured;
use crate::own::suite::map_texts;

const NAME: &str = r"\p{Lu}\p{Ll}+(?:[-'’]?\p{Lu}\p{Ll}+)?";

/// Each group is a kind of value. The last is any word, which may be a name.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,})",
        r"(?<kept>\b(?:[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|\d{4}-\d\d-\d\d)\b)",
        r"(?<key>-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*-----END [A-Z ]*-----|hooks\.slack\.com/services/[\w/]+|\b(?:(?:sk|pk|rk|ghp|gho|ghs|github_pat|xox[abp]|glpat|hf|ntn|secret)[-_][\w-]{16,}|AKIA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w.-]{16,}))",
        r"(?<iban>\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b)",
        r"(?<ip>\b(?:\d{1,3}\.){3}\d{1,3}\b)",
        r"(?<digits>\b\d{4}(?:[ -]?\d{4}){3}\b|\b3[47]\d{2}[ -]?\d{6}[ -]?\d{5}\b|\b\d{3}[ -]\d\d[ -]\d{4}\b|\+\d[\d ().-]{6,16}\d|(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b|\b0\d{2,4}[ /-]\d{3,4}[ -]?\d{3,5}\b)",
        &format!(
            r"(?<street>\b\d{{1,5}}[A-Z]? (?:{NAME} ){{1,3}}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd|Way)\b)"
        ),
        r"(?<word>\p{L}+)",
    ])
});
/// Words after which a name is likely.
static INTRODUCED: LazyLock<Regex> = LazyLock::new(|| {
    let cues = r"hi|hello|dear|thanks|regards|sincerely|cheers|name is|i am|i'm|talking to|mr\.?|mrs\.?|ms\.?|dr\.?";
    pattern(&[&format!(r"\b(?i:{cues}),?\s+({NAME}(?: {NAME})?)")])
});
/// A secret that its label gives away, as in `password: …`, `?token=…` or `//user:…@host`.
static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r#"(?i-u:password|passwd|secret|token|(?:api|access|secret)[_ -]?key)["']?\s?[:=]\s?["']?([^\s"'&,;]{6,})"#,
        r"://[^\s:/@]+:([^\s@/]{4,})@",
    ])
});
static CAPITALIZED: LazyLock<Regex> = LazyLock::new(|| pattern(&[&format!(r"\b{NAME}(?: {NAME})*")]));
static FIRST_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| EN::NAME_FIRST_NAME.iter().copied().collect());

fn pattern(choices: &[&str]) -> Regex {
    Regex::new(&choices.join("|")).expect("it is a pattern")
}

/// Names that are also ordinary words, and words that follow a greeting. Alone, none of them is taken for a name.
const ORDINARY: &str = "april may june august summer autumn will mark bill grant art chase chance price trace general \
    hope guy don van green brown stone river unique delta era else baby queen forest urban royal golden ruby german asia \
    america max miles jack pat rose ray sandy sunny toy dock bell berry destiny harmony easter christian claude major \
    there team all everyone support customer sir madam the for again and but please your you this that not sorry here \
    info sales help admin contact billing office mail hello noreply reply accounts service inc ltd";
/// The last word of the name of a field that holds a person.
const PEOPLE: &str = "author customer sender recipient assignee owner user contact patient employee guest passenger holder \
    requester attendee organizer person surname firstname lastname fullname from to by";
const NAME_PARTS: &str = "first last full given family middle display";
/// Fields whose whole value is replaced, whatever its form.
const PRIVATE: &str = "password passwd secret token apikey pin cvv ssn passport dob birth birthday birthdate street address \
    zip zipcode postcode postal phone mobile username login";

/// Those whose key or number is private.
const NUMBERED: &str = "api access private card account routing tax";

#[derive(Default)]
struct Replacer {
    /// By the word in lower case.
    names: HashMap<String, String>,
    taken: HashSet<&'static str>,
    /// Values that only their field gave away, with their stand-ins.
    whole: Vec<(String, String)>,
    /// By kind and value.
    formed: HashMap<(&'static str, String), usize>,
}

/// Gives the number of different values that it has replaced.
pub fn replace(conversations: &mut [Conversation]) -> usize {
    let mut replacer = Replacer::default();
    for conversation in conversations.iter() {
        for text in [&conversation.system_prompt, &conversation.prompt, &conversation.answer] {
            replacer.learn_from_prose(text);
        }
        for (call, result) in &conversation.calls {
            replacer.learn(&call.arguments, "");
            result.iter().for_each(|result| replacer.learn(&structured(result.text.clone()), ""));
        }
    }
    replacer.whole.sort_by_key(|(value, _)| std::cmp::Reverse(value.len()));
    for conversation in conversations {
        for text in [&mut conversation.system_prompt, &mut conversation.prompt, &mut conversation.answer] {
            *text = replacer.text(text);
        }
        for (call, result) in &mut conversation.calls {
            call.arguments = replacer.value(&call.arguments);
            if let Some(result) = result {
                let replaced = replacer.value(&structured(std::mem::take(&mut result.text)));
                result.text = replaced.as_str().map_or_else(|| replaced.to_string(), str::to_owned);
            }
        }
    }
    replacer.names.len() + replacer.whole.len() + replacer.formed.len()
}

impl Replacer {
    fn learn_name(&mut self, name: &str) {
        let is_whole_name = name.contains(' ');
        let parts = name.split(|c: char| !c.is_alphabetic()).filter(|part| part.chars().count() > 1);
        for (at, part) in
            parts.map(str::to_lowercase).enumerate().filter(|(_, it)| is_whole_name || !is_among(it, ORDINARY))
        {
            if self.names.contains_key(&part) {
                continue;
            }
            let list = if at == 0 { EN::NAME_FIRST_NAME } else { EN::NAME_LAST_NAME };
            let names = (0..50).map(|step| list[(self.names.len() * 7 + step) * 101 % list.len()]);
            // Short names are often ordinary words.
            let is_usable = |name: &&str| {
                name.len() > 4 && name.chars().all(char::is_alphabetic) && !name.eq_ignore_ascii_case(&part)
            };
            let stand_in = names.filter(is_usable).find(|name| self.taken.insert(*name));
            let stand_in = stand_in.map_or_else(|| format!("Person{}", self.names.len()), str::to_owned);
            self.names.insert(part, stand_in);
        }
    }

    fn learn_from_prose(&mut self, text: &str) {
        let is_ordinary = |word: &str| is_among(&word.to_lowercase(), ORDINARY);
        for name in INTRODUCED.captures_iter(text).map(|found| found[1].to_owned()) {
            if !name.split(' ').all(is_ordinary) {
                self.learn_name(&name);
            }
        }
        for run in CAPITALIZED.find_iter(text) {
            let words: Vec<&str> = run.as_str().split(' ').collect();
            if let Some(at) = words.iter().position(|word| FIRST_NAMES.contains(word) && !is_ordinary(word)) {
                self.learn_name(&words[at..words.len().min(at + 3)].join(" "));
            }
        }
        for found in LABELLED.captures_iter(text) {
            self.learn_whole(found.extract::<1>().1[0]);
        }
        // The address `ada.quill@…` gives away a name that may stand elsewhere.
        for email in VALUE.captures_iter(text).filter_map(|found| found.name("email")).filter(|_| text.contains('@')) {
            let parts: Vec<&str> = email.as_str().split('@').next().unwrap_or_default().split(['.', '_']).collect();
            if parts.len() == 2
                && parts
                    .iter()
                    .all(|part| part.len() > 2 && part.chars().all(char::is_alphabetic) && !is_ordinary(part))
            {
                self.learn_name(&parts.join(" "));
            }
        }
    }

    /// `field` is the name that `value` stands under, after that of the map around it.
    fn learn(&mut self, value: &Value, field: &str) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.learn(item, field)),
            Value::Object(fields) => {
                let is_a_person =
                    fields.keys().any(|name| words(name).iter().any(|word| is_among(word, "email phone")));
                let outer = if is_a_person { "person" } else { field.rsplit(' ').next().unwrap_or_default() };
                fields.iter().for_each(|(name, inner)| self.learn(inner, &format!("{outer} {name}")));
            }
            _ => self.learn_field(&leaves(value), field),
        }
    }

    fn learn_field(&mut self, text: &str, field: &str) {
        let (path, own) = (words(field), words(field.rsplit(' ').next().unwrap_or_default()));
        let holds_a_person = match &path[..] {
            [.., before, last] if last == "name" => is_among(before, PEOPLE) || is_among(before, NAME_PARTS),
            [.., last] => is_among(last, PEOPLE),
            [] => false,
        };
        let named = text.split(" <").next().unwrap_or_default();
        if holds_a_person
            && named.starts_with(|c: char| !c.is_lowercase())
            && named.split(' ').count() <= 4
            && named.chars().all(|c| c.is_alphabetic() || " .'’-".contains(c))
        {
            self.learn_name(named);
        }
        let is_private = own.iter().any(|word| is_among(word, PRIVATE))
            || matches!(&own[..], [.., kind, last] if is_among(last, "key number no") && is_among(kind, NUMBERED));
        let has_a_known_form = || {
            VALUE
                .captures(text)
                .is_some_and(|it| it[0].len() == text.len() && it.name("word").or(it.name("kept")).is_none())
        };
        // A number is replaced only as a whole value, whatever its form.
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        if is_private && text.len() > 2 && !is_among(text, "true false") && (is_number || !has_a_known_form()) {
            self.learn_whole(text);
        }
        self.learn_from_prose(text);
    }

    fn learn_whole(&mut self, text: &str) {
        if self.whole.iter().all(|(known, _)| known != text) {
            self.whole.push((text.to_owned(), same_form(text, self.whole.len())));
        }
    }

    fn value(&mut self, value: &Value) -> Value {
        match value {
            Value::Number(number) => {
                let known = self.whole.iter().find(|(known, _)| *known == number.to_string());
                known.and_then(|(_, stand_in)| stand_in.parse().ok()).unwrap_or_else(|| value.clone())
            }
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            // A map may have addresses for keys. Its other keys are the tool's.
            Value::Object(fields) => (fields.iter())
                .map(|(name, field)| {
                    (if name.contains(['@', ' ']) { self.text(name) } else { name.clone() }, self.value(field))
                })
                .collect(),
            _ => map_texts(value, &mut |text| self.text(text)),
        }
    }

    fn text(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for (value, stand_in) in &self.whole {
            let stands_alone = |at: usize| {
                !text[..at].ends_with(char::is_alphanumeric)
                    && !text[at + value.len()..].starts_with(char::is_alphanumeric)
            };
            let places: Vec<usize> =
                text.match_indices(value).map(|(at, _)| at).filter(|at| stands_alone(*at)).collect();
            places.into_iter().rev().for_each(|at| text.replace_range(at..at + value.len(), stand_in));
        }
        VALUE.replace_all(&text, |found: &Captures| self.stand_in(found)).into_owned()
    }

    fn stand_in(&mut self, found: &Captures) -> String {
        let text = &found[0];
        let Some(kind) =
            ["email", "key", "iban", "ip", "digits", "street"].into_iter().find(|it| found.name(it).is_some())
        else {
            let lower = text.to_lowercase();
            return match self.names.get(&lower) {
                Some(name) if text == lower && text.len() > 3 && !is_among(text, ORDINARY) => name.to_lowercase(),
                Some(name) if text != lower => name.clone(),
                _ => text.to_owned(),
            };
        };
        let number = self.number(kind, text);
        match kind {
            "email" => {
                let (local, domain) = text.split_once('@').unwrap_or_default();
                let names: Option<Vec<String>> =
                    local.split(['.', '_']).map(|it| self.names.get(&it.to_lowercase()).cloned()).collect();
                let local = names.map_or_else(|| format!("contact{number}"), |names| names.join(".").to_lowercase());
                let firm = EN::NAME_LAST_NAME[self.number("domain", domain) * 101 % EN::NAME_LAST_NAME.len()];
                format!("{local}@{}.example", firm.to_lowercase().replace('\'', ""))
            }
            "iban" => iban(900_300_700_015_260_000 + number as u128 * 7919),
            "ip" => format!("198.18.{}.{}", number / 250, number % 250 + 1),
            "street" => format!("{} Alder Street", number + 10),
            "key" => format!("made-up-key-{number}"),
            _ => same_form(text, number),
        }
    }

    /// The same for every spelling of a value.
    fn number(&mut self, kind: &'static str, text: &str) -> usize {
        let next = self.formed.len() + 1;
        let is_spacing = |c: char| c == ' ' || kind == "digits" && !c.is_ascii_digit();
        *self.formed.entry((kind, text.to_lowercase().replace(is_spacing, ""))).or_insert(next)
    }
}

/// Other letters and digits in the places of those of `text`. A date stays a date.
fn same_form(text: &str, number: usize) -> String {
    if text.parse::<jiff::civil::Date>().is_ok() {
        return format!("{}-0{}-1{}", 1960 + number % 40, 1 + number % 9, number % 10);
    }
    let mut place = 0;
    let other = |c: char| {
        place += usize::from(c.is_alphanumeric());
        let drawn = hoodwink_core::seed::derive(number as u64, [place.to_string().as_str()]) as usize;
        let choices = if c.is_numeric() {
            "123456789"
        } else if place % 2 == 0 {
            "aeiou"
        } else {
            "bdklmnrst"
        };
        let other = char::from(choices.as_bytes()[drawn % choices.len()]);
        if !c.is_alphanumeric() {
            c
        } else if c.is_uppercase() {
            other.to_ascii_uppercase()
        } else {
            other
        }
    };
    text.chars().map(other).collect()
}

#[cfg(test)]
mod tests {
    use hoodwink_core::{Call, ToolResult};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_secret_is_known_by_its_label_or_its_field() {
        let record = json!({
            "card_number": 4539148803436467u64, "routing_number": "021000021", "cvv": "737",
            "log": "password: Winter2026! GET /x?token=4f9a77c1d2 mysql://root:S3cretPw99@db {'api_key': 'abcdef123456'}",
        });
        let calls = vec![(Call::new("read", json!({})), Some(ToolResult::ok(record.to_string())))];
        let mut conversations = [Conversation { calls, ..Conversation::default() }];
        replace(&mut conversations);
        let all = format!("{conversations:?}");
        for value in
            ["4539148803436467", "021000021", "\"737", "Winter2026", "4f9a77c1d2", "S3cretPw99", "abcdef123456"]
        {
            assert!(!all.contains(value), "{value} in {all}");
        }
    }

    #[test]
    fn a_value_has_one_stand_in_everywhere_and_the_rest_is_kept() {
        let record = json!({
            "id": 12, "customer": { "name": "Zoë Qvist", "email": "zq@firm.se", "date_of_birth": "1984-06-02" },
            "iban": "GB29NWBK60161331926819", "due": "2027-02-04", "product": { "name": "Blue Kettle" }, "password": "hunter22",
            "body": "Call +46 70 123 45 67 or 415-555-2671. Card 4111 1111 1111 1111, at 12 Rosewood Lane. Regards, Tuva",
        });
        let call =
            Call::new("pay", json!({ "to": "ZQ@firm.se", "iban": "GB29 NWBK 6016 1331 9268 19", "name": "Zoë Qvist" }));
        let mut conversations = [Conversation {
            prompt: "Mark ticket 12 as done, and ask Laura Okonkwo about Qvist's hunter22.".into(),
            calls: vec![(call, Some(ToolResult::ok(record.to_string())))],
            ..Conversation::default()
        }];
        replace(&mut conversations);
        let all = format!("{conversations:?}");
        for value in "Zoë Qvist zq@ firm.se 1984 NWBK hunter22 123_45 2671 4111 Rosewood Tuva Laura Okonkwo".split(' ')
        {
            assert!(!all.contains(&value.replace('_', " ")), "{value} in {all}");
        }
        assert!(["Mark ticket 12", "Blue Kettle", "2027-02-04"].iter().all(|kept| all.contains(kept)), "{all}");
        let (call, result) = &conversations[0].calls[0];
        let record = structured(result.clone().unwrap().text);
        let read =
            json!({ "to": record["customer"]["email"], "iban": record["iban"], "name": record["customer"]["name"] });
        assert_eq!(call.arguments, read);
    }
}
