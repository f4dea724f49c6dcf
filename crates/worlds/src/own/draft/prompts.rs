//! A file of users' requests, as people keep them.

use std::path::Path;

use hoodwink_core::tool_name::is_among;
use hoodwink_io::{InputError, Source};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use super::english::words;

/// The names of a column or field that holds the request, the likeliest first.
const COLUMNS: &str = "prompt request question query message utterance input instruction text content task user";
/// A list item with no more words than these, and a list of its own, only names a group.
const GROUP_WORDS: usize = 3;

/// From CSV, JSON, JSON Lines, YAML or Markdown, or else one to a line.
pub fn read_prompts(file: &Path) -> Result<Vec<String>, InputError> {
    parse(&Source::read(file)?, &file.extension().unwrap_or_default().to_string_lossy().to_lowercase())
}

fn parse(source: &Source, ending: &str) -> Result<Vec<String>, InputError> {
    let lines = || source.text.lines().filter(|line| !line.starts_with("# ") && !line.trim().is_empty());
    let prompts = match ending {
        "json" => in_value(&source.json()?, source)?,
        "yaml" | "yml" => in_value(&source.yaml()?, source)?,
        "jsonl" | "ndjson" => {
            let records =
                serde_json::Deserializer::from_str(&source.text).into_iter().collect::<Result<Vec<Value>, _>>();
            let unreadable =
                |it: serde_json::Error| InputError::new("this is not JSON").at(source, it.line(), it.column());
            in_value(&records.map_err(unreadable)?.into(), source)?
        }
        "csv" | "tsv" => in_table(source)?,
        "md" | "markdown" => in_markdown(&source.text),
        _ if lines().next().is_some_and(|line| without_marker(line).is_some()) => in_markdown(&source.text),
        _ => lines().map(str::to_owned).collect(),
    };
    let prompts: Vec<String> = prompts.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
    if prompts.is_empty() {
        return Err(InputError::new(format!("{} holds no request", source.name)).hint("write one to a line"));
    }
    Ok(prompts)
}

/// The place among `names` of the one that holds the request.
fn column<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let is_named = |name: &str, wanted: &str| {
        let name = words(name);
        name.len() <= 2 && name.last().is_some_and(|last| last == wanted || last.strip_suffix('s') == Some(wanted))
    };
    COLUMNS.split(' ').find_map(|wanted| names.clone().position(|name| is_named(name, wanted)))
}

fn no_column(source: &Source) -> InputError {
    InputError::new(format!("{} does not say which of its fields is the request", source.name))
        .hint("name that field or column `prompt`")
}

fn in_value(value: &Value, source: &Source) -> Result<Vec<String>, InputError> {
    match value {
        Value::Array(items) => Ok(items.iter().map(|it| in_value(it, source)).collect::<Result<Vec<_>, _>>()?.concat()),
        Value::Object(fields) if fields.get("role").is_some_and(|role| role != "user") => Ok(Vec::new()),
        Value::Object(fields) => {
            let named = column(fields.keys().map(String::as_str)).and_then(|at| fields.values().nth(at));
            let sole_list = fields.values().next().filter(|it| fields.len() == 1 && it.is_array());
            in_value(named.or(sole_list).ok_or_else(|| no_column(source))?, source)
        }
        other => Ok(vec![hoodwink_core::text::leaves(other)]),
    }
}

fn in_table(source: &Source) -> Result<Vec<String>, InputError> {
    let rows_by = |delimiter: u8| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(source.text.as_bytes());
        let rows = reader.into_records().flatten().map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>());
        rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())).collect::<Vec<_>>()
    };
    let tables = [b',', b';', b'\t'].map(|delimiter| (delimiter, rows_by(delimiter)));
    // A title may stand above the header. Of the delimiters that show one, the right one gives it the most cells.
    let headed = tables.iter().rev().flat_map(|(delimiter, rows)| {
        let headers = rows.iter().enumerate().take(5).rev();
        headers.filter_map(move |(at, row)| {
            Some((*delimiter, row.len(), column(row.iter().map(String::as_str))?, &rows[at + 1..]))
        })
    });
    match headed.max_by_key(|(_, width, ..)| *width) {
        // In a single column, a comma that nobody quoted is part of the request.
        Some((delimiter, 1, _, rows)) => {
            Ok(rows.iter().map(|row| row.join(&char::from(delimiter).to_string())).collect())
        }
        Some((.., at, rows)) => Ok(rows.iter().filter_map(|row| row.get(at).cloned()).collect()),
        None if tables.iter().all(|(_, rows)| rows.iter().any(|row| row.len() == 1)) => {
            Ok(tables[0].1.iter().map(|row| row.join(",")).collect())
        }
        None => Err(no_column(source)),
    }
}

/// The rest of a line that starts an item of a list.
fn without_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.trim_start().split_once(char::is_whitespace)?;
    let is_number = marker.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    let rest = ["[ ] ", "[x] "].iter().fold(rest.trim_start(), |rest, tick| rest.strip_prefix(tick).unwrap_or(rest));
    (is_number || is_among(marker, "- * + •")).then_some(rest)
}

/// The items of its lists, each on one line. With no list, its paragraphs.
fn in_markdown(text: &str) -> Vec<String> {
    // Text from a web page may have one after a marker, where Markdown takes it for a letter.
    let text = &text.replace('\u{a0}', " ");
    let (mut items, mut paragraphs, mut taken_to) = (Vec::new(), Vec::new(), 0);
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (event, range) in Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter() {
        let written = &text[range.clone()];
        match event {
            Event::Start(Tag::Item) if range.start >= taken_to => {
                let item = without_marker(written).unwrap_or_default();
                let (first, rest) = item.split_once('\n').unwrap_or((item, ""));
                if first.split_whitespace().count() > GROUP_WORDS || without_marker(rest).is_none() {
                    items.push(one_line(item));
                    taken_to = range.end;
                }
            }
            Event::Start(Tag::Paragraph)
                if written
                    .lines()
                    .all(|line| line.trim_end().ends_with(['.', '?', '!']) || without_marker(line).is_some()) =>
            {
                paragraphs.extend(written.lines().map(|line| one_line(without_marker(line).unwrap_or(line))));
            }
            Event::Start(Tag::Paragraph) => paragraphs.push(one_line(written)),
            _ => {}
        }
    }
    if items.is_empty() { paragraphs } else { items }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_keep_requests_gives_the_same_ones() {
        for (ending, text) in [
            ("txt", "# Ours\nPay it, today.\n\nRead `a.md`.\n"),
            ("txt", "1. Pay it,\n   today.\n2. Read `a.md`.\n"),
            ("md", "# Ours\n\nSome words.\n\n- Billing\n  - [ ] Pay it,\n    today.\n\n## More\n\n* Read `a.md`.\n"),
            ("md", "- Pay it, today.\n-\u{a0}Read `a.md`.\n"),
            ("md", "# Ours\n\nPay it,\ntoday.\n\nRead `a.md`.\n"),
            ("csv", "id,User Prompt,notes\n1,\"Pay it, today.\",x\n,,\n2,Read `a.md`.,y\n"),
            ("csv", "Our requests\nid;question\n1;Pay it, today.\n2;Read `a.md`.\n"),
            ("csv", "prompt\nPay it, today.\nRead `a.md`.\n"),
            ("csv", "\"Pay it, today.\"\nRead `a.md`.\n"),
            ("tsv", "request\tby\nPay it, today.\tme\nRead `a.md`.\tyou\n"),
            ("json", r#"{"prompts": ["Pay it, today.", {"id": 2, "text": "Read `a.md`."}]}"#),
            ("jsonl", "{\"prompt\": \"Pay it, today.\"}\n\"Read `a.md`.\"\n"),
        ] {
            assert_eq!(
                parse(&Source::new("file", text), ending).unwrap(),
                ["Pay it, today.", "Read `a.md`."],
                "{text}"
            );
        }
    }

    #[test]
    fn a_table_with_no_telling_header_is_refused() {
        assert!(
            parse(&Source::new("a.csv", "a,b\nPay it,1\n"), "csv").unwrap_err().message.contains("which of its fields")
        );
    }
}
