//! Values that their form gives away, wherever they stand.

use std::net::IpAddr;
use std::sync::LazyLock;

use regex::Regex;

use super::found::{Found, Kind, has_digit, is_word, place};
use super::names::NAME;

pub const MONTHS: &str = "January February March April May June July August September October November December";
const SCHEMES: [&str; 4] = ["bearer ", "basic ", "token ", "digest "];
/// Those that follow the name of a street.
pub const STREETS: &str = "Street St Road Rd Avenue Ave Lane Ln Drive Boulevard Blvd Way Court Place Square Terrace \
    Close Crescent Gardens Parkway Highway";

/// `\b` is taken to be about ASCII, since the fast engines give up on other texts if it is not.
pub fn pattern(source: &str) -> Regex {
    Regex::new(&source.replace(r"\b", r"(?-u:\b)")).expect("it is a pattern")
}

/// The value is the pattern's group, if it has one.
struct Form {
    kind: Kind,
    pattern: Regex,
    holds: fn(&str) -> bool,
    may_be_id: bool,
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let checked = |kind, source: &str, holds| Form { kind, pattern: pattern(source), holds, may_be_id: false };
    let form = |kind, source: &str| checked(kind, source, |_| true);
    let streets = STREETS.split_whitespace().collect::<Vec<_>>().join("|");
    vec![
        form(Kind::Email, r"[\p{Latin}0-9_.+-]+@[\p{Latin}0-9-]+(?:\.[\p{Latin}0-9-]+)*\.[A-Za-z]{2,}"),
        form(Kind::Iban, r"\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b"),
        checked(Kind::Ip, r"\b(?:[0-9]{1,3}\.){3}[0-9]{1,3}\b", is_remote_ip),
        checked(Kind::Ip, r"\b[0-9a-fA-F]{4}(?::[0-9a-fA-F]{0,4}){2,7}\b", is_remote_ip),
        form(Kind::Text, r"\b[0-9a-fA-F]{2}(?::[0-9a-fA-F]{2}){5}\b"),
        // Cards, then social security numbers, then phone numbers.
        form(Kind::Digits, r"\b(?:[0-9]{4}(?:[ -]?[0-9]{4}){3}|3[47][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{5})\b"),
        form(Kind::Digits, r"\b[0-9]{3}[ -][0-9]{2}[ -][0-9]{4}\b"),
        form(Kind::Digits, r"\+[0-9][0-9 ().-]{6,16}[0-9]"),
        form(Kind::Digits, r"(?:\([0-9]{3}\) ?|\b[0-9]{3}[ .-])[0-9]{3}[ .-][0-9]{4}\b"),
        form(Kind::Digits, r"\b0[0-9]{2,4}[ /-][0-9]{3,4}[ -]?[0-9]{3,5}\b|\b0[0-9](?:[ .][0-9]{2}){4}\b"),
        // A time in seconds has ten digits too, and starts with 1.
        Form { may_be_id: true, ..form(Kind::Digits, r"(?:^|[^.0-9A-Za-z_-])(0[0-9]{9,13}|1?[2-9][0-9]{9})\b") },
        form(
            Kind::Text,
            &format!(r"\b[0-9]{{1,5}}[A-Za-z]? (?:(?:{NAME}|[0-9]+(?:st|nd|rd|th)) ){{1,3}}(?:{streets})\b"),
        ),
        form(
            Kind::Text,
            r"\p{Lu}\p{Ll}+(?:straße|strasse|str\.|weg|platz|gasse|straat|gatan|vägen) [0-9]{1,4}[a-z]?\b",
        ),
        form(Kind::Text, r"\b[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][ABD-HJLNP-UW-Z]{2}\b"),
        form(Kind::Text, r"(?:^|[^A-Za-z0-9])(?:/home/|/Users/|[A-Z]:\\+Users\\+)([A-Za-z][A-Za-z0-9._-]*[A-Za-z0-9])"),
        form(Kind::Text, r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^-]*(?:-----END [A-Z ]*-----)?"),
        checked(Kind::Text, r"\b(?:[Bb]earer|Basic) +([A-Za-z0-9._~+/=-]{7,}[A-Za-z0-9=])", |it| !is_word(it)),
        form(Kind::Text, r#" (?:-u|--user) +["']?([^\s:"']+:[^\s"']+)"#),
        Form { may_be_id: true, ..checked(Kind::Text, r"[A-Za-z0-9_+-]{16,}", is_random) },
        Form { may_be_id: true, ..checked(Kind::Text, r"[A-Za-z0-9+/]{32,}", is_random_base64) },
    ]
});
/// A URL parser refuses what connection strings allow: several hosts, and `/`, `#` or `@` in a password.
static USER_AND_PASSWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"://([^\s:/@"']*):([^\s"']+)@"#));
static UUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"));
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (day, month) = ("[0-9]{1,2}(?:st|nd|rd|th)?", r"[A-Z][a-z]{2,8}\.?");
    pattern(&format!(
        r"^(?:[0-9]{{1,4}}[./-][0-9]{{1,2}}[./-][0-9]{{1,4}}|(?:{day} {month}|{month} {day}),? [0-9]{{4}})"
    ))
});

pub fn find(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    for Form { kind, pattern, holds, may_be_id } in FORMS.iter().filter(|form| form.pattern.is_match(text)) {
        let values = pattern.captures_iter(text).map(|it| it.get(1).unwrap_or(it.get_match()));
        let values = values.filter(|value| holds(value.as_str()));
        found.extend(values.map(|value| Found { at: value.range(), kind: *kind, may_be_id: *may_be_id }));
    }
    // The groups of a UUID may be all digits.
    let uuids: Vec<Found> = UUID.find_iter(text).map(|it| Found::new(it.range(), Kind::Text)).collect();
    found.retain(|it| !it.is_within(&uuids));
    for (_, [user, password]) in USER_AND_PASSWORD.captures_iter(text).map(|it| it.extract()) {
        let is_port = password.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
        if !is_port {
            let at = place(text, password);
            // It is no address, though it ends in `@` and a host.
            found.retain(|it| it.kind != Kind::Email || !it.at.contains(&at.end));
            found.push(Found::new(at, Kind::Text));
            found.extend(
                (user.len() > 5 && !text.contains(&format!("{user}://")))
                    .then(|| Found::new(place(text, user), Kind::Text)),
            );
        }
    }
    found
}

pub fn leading_date(text: &str) -> Option<&str> {
    DATE.find(text).map(|it| it.as_str())
}

/// Whether it starts with a date as ISO 8601 writes it.
pub fn is_time(text: &str) -> bool {
    leading_date(text).is_some_and(|date| date.len() == 10 && date.parse::<jiff::civil::Date>().is_ok())
}

/// The credentials of `Bearer …`.
pub fn without_scheme(value: &str) -> &str {
    let scheme = SCHEMES.iter().find(|it| value.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)));
    value[scheme.map_or(0, |it| it.len())..].trim_start()
}

fn is_remote_ip(text: &str) -> bool {
    text.parse::<IpAddr>().is_ok_and(|ip| !ip.is_loopback() && !ip.is_unspecified())
}

/// For each character, how often it changes between digits, lower case and upper case. A word may start with a capital.
fn changes(text: &str) -> f64 {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_lowercase());
    let pairs = text.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let is_capital = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase();
    pairs.filter(|pair| class(pair[0]) != class(pair[1]) && !is_capital(pair)).count() as f64 / text.len() as f64
}

/// The share of its characters that are in what could be English words, as those of `getUserById` are.
fn wordiness(text: &str) -> f64 {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern("[A-Za-z][a-z]{2,}"));
    let words = WORD.find_iter(text).filter(|word| word.as_str().contains(|c| "aeiouyAEIOU".contains(c)));
    words.map(|word| word.len()).sum::<usize>() as f64 / text.len() as f64
}

fn is_random(token: &str) -> bool {
    let is_random_run = |run: &str| {
        let is_mixed = has_digit(run) && run.bytes().filter(u8::is_ascii_alphabetic).count() >= 4;
        let is_one_case = !run.contains(char::is_lowercase) || !run.contains(char::is_uppercase);
        if is_one_case {
            is_mixed && changes(run) > 0.09
        } else {
            is_mixed && wordiness(run) < 0.5 || changes(run) > 0.15 && wordiness(run) < 0.7
        }
    };
    let mut runs = token.split(['_', '+', '-']).filter(|run| run.len() >= 16);
    runs.any(is_random_run)
        || token.len() >= 20 && changes(token) > 0.27 && wordiness(token) < 0.6 && !UUID.is_match(token)
}

/// A path has slashes too, and words between them.
fn is_random_base64(text: &str) -> bool {
    changes(text) > 0.15
        && wordiness(text) < 0.6
        && text.contains('/')
        && !text.split('/').any(|it| it.len() > 2 && is_word(it))
}

#[cfg(test)]
mod tests {
    use hoodwink_core::seed;

    use super::*;

    #[test]
    fn nearly_every_drawn_token_is_a_key_and_no_identifier_is() {
        let base62: Vec<char> = ('0'..='9').chain('a'..='z').chain('A'..='Z').collect();
        for (alphabet, length) in [(&base62[..16], 32), (&base62[..36], 24), (&base62[..], 24), (&base62[..], 40)] {
            let token = |number| -> String {
                let drawn = |at: usize| seed::derive(number, [at.to_string().as_str()]) as usize;
                (0..length).map(|at| alphabet[drawn(at) % alphabet.len()]).collect()
            };
            let keys = (0..1000).filter(|number| is_random(&token(*number))).count();
            assert!(keys >= 980, "{keys} of {length} from {}", alphabet.len());
        }
        let identifiers = "getUserAccountById2 Q3-report-2026-v2-final internationalization2026 20260101T120000Z \
            XMLHttpRequestUpload 3f2a9c1e-77b0-4d1a-9c55-0a1b2c3d4e5f INV-2026-000123-EU src/main/java/ListOfAllS3Buckets";
        identifiers.split(' ').for_each(|it| assert!(find(it).is_empty(), "{it}"));
    }
}
