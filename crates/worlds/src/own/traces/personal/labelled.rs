//! Reads the fields that a text spells out: `label: value` in its many forms, and the columns of a table.
//!
//! The text may be cut off or stand amid prose, so no parser of a whole format is asked.

use std::sync::LazyLock;

use regex::Regex;

use super::field::{Field, Record};
use super::forms::{leading_date, pattern, without_scheme};
use super::found::{has_digit, is_word, place};

/// A value, or a block of them, ends within so many bytes.
const LONGEST: usize = 4096;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What may stand between a label and its value. A space alone does so before something with a digit.
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\\?["']?\*{0,2}[ \t]*(?:=>|[:=])\*{0,2}[ \t]*|>| (?:is|was|are|to|on):? (?:now )?| [A-Za-z_#$%&*+!(@-]*[0-9]"#,
    )
});
/// A word, or a code in groups such as `AB 12 34 56 C`.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(?:[+(]*[A-Z0-9]{1,6}\)?(?:[ -]\(?[A-Z]{0,2}[0-9][A-Z0-9]*\)?)+(?: [A-D]\b)?|[^\s"'`,;<\\]+)"#)
});
/// The end of a sentence, or the next label.
static PHRASE_END: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[\r\n|"]|[a-z0-9A-Z]{3}\.(?: |$)|[,;] *[A-Za-z_]+: "#));
static NEXT_PARAMETER: LazyLock<Regex> = LazyLock::new(|| pattern(r"&[A-Za-z_;]+="));

/// Each value that may be personal, as a slice of `text`.
pub fn fields(text: &str) -> Vec<(&str, Field)> {
    let mut fields = columns(text);
    // The blocks around this place, with their ends.
    let mut blocks: Vec<(usize, Field)> = Vec::new();
    let mut from = 0;
    while let Some(separator) = SEPARATOR.find_at(text, from) {
        let is_space = has_digit(separator.as_str());
        from = if is_space { separator.start() + 1 } else { separator.end() };
        let is_prose = is_space || separator.as_str().contains(char::is_alphabetic);
        let (before, label) = label_at_end(&text[..separator.start()]);
        let rest = &text[from..text.floor_char_boundary(from + LONGEST)];
        let is_tag = separator.as_str() == ">";
        if label.is_empty() || is_tag && !before.ends_with('<') || rest.starts_with("//") {
            continue;
        }
        blocks.retain(|(end, _)| *end > from);
        let outer = blocks.last().filter(|_| !is_prose).map_or(Field::Unknown, |(_, field)| *field);
        let field = outer.inner(label, Record::default());
        if is_prose {
            fields.extend(stated(label, rest, field, is_space).map(|value| (value, field)));
        } else if let Some(block) = block(before, is_tag.then_some(label), rest) {
            blocks.push((place(text, block).end, field));
            let items = block.split(['\n', ',']).filter(|item| field.may_be_personal() && !item.contains([':', '<']));
            fields.extend(items.map(|item| (item.trim_matches(|c: char| "[]{}-\"' \r\t".contains(c)), field)));
        } else if field.may_be_personal() {
            let fills_line = separator.as_str().contains(':')
                && before.trim_end_matches([' ', '-', '*']).chars().next_back().is_none_or(|c| c == '\n');
            fields.extend(value(rest, field, fills_line).map(|value| (value, field)));
        }
    }
    fields
}

/// The last few words of `text`, and what stands before them.
fn label_at_end(text: &str) -> (&str, &str) {
    const MOST_WORDS: usize = 5;
    let text = text.strip_suffix('.').filter(|it| it.ends_with(" no") || it.ends_with(" No")).unwrap_or(text);
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(60))..];
    let run = &near[near.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || " _-".contains(c)).len()..];
    let start = run.rmatch_indices(' ').nth(MOST_WORDS - 1).map_or(0, |(at, _)| at);
    let label = run[start..].trim_start_matches([' ', '-']);
    text.split_at(text.len() - label.len())
}

/// What a label encloses: in a tag, in brackets, or in the lines that are indented under it.
fn block<'a>(before: &str, tag: Option<&str>, rest: &'a str) -> Option<&'a str> {
    if let Some(tag) = tag {
        return Some(rest.split_once(&format!("</{tag}>")).map_or(&rest[..0], |(inside, _)| inside));
    }
    if rest.starts_with(['{', '[']) {
        let mut depth = 0;
        let end = rest.find(|c| {
            depth += i32::from(matches!(c, '{' | '[')) - i32::from(matches!(c, '}' | ']'));
            depth == 0
        });
        return Some(&rest[..end.unwrap_or(rest.len())]);
    }
    let lines = rest.trim_start_matches('\r').strip_prefix('\n')?;
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '-']).len();
    let own = indent(before.rsplit('\n').next().unwrap_or_default());
    Some(&lines[..lines.split_inclusive('\n').take_while(|line| indent(line) > own).map(str::len).sum()])
}

/// The value after `is` or a space, where most words are none: "my password is wrong".
fn stated<'a>(label: &str, rest: &'a str, field: Field, is_space: bool) -> Option<&'a str> {
    let is_sure = field.is_private();
    if !is_sure && field != Field::MaybePrivate || is_space && field == Field::PrivatePhrase {
        return None;
    }
    let value = value(rest.trim_start_matches('#'), field, false)?;
    let is_own = label.to_lowercase().ends_with("my password") && !value.ends_with("ed") && !value.ends_with("ing");
    let is_last = rest[place(rest, value).end..].chars().next().is_none_or(|c| ".\n".contains(c));
    let is_value = match field {
        _ if rest.starts_with(QUOTES) => true,
        Field::PrivatePhrase => value.split(' ').take(4).any(has_digit),
        Field::MaybePrivate if is_space => value.starts_with(|c: char| c.is_ascii_digit()) && value.len() >= 8,
        _ if is_word(value) => is_own && is_last && value.len() > 5 && !["invalid", "incorrect"].contains(&value),
        _ => has_digit(value) || value.contains(char::is_lowercase) && !value.contains(['\'', '’']),
    };
    is_value.then_some(value)
}

/// The value that `rest` starts with.
fn value(rest: &str, field: Field, fills_line: bool) -> Option<&str> {
    if let Some(quote) = ["\\\"", "\"", "'", "`"].into_iter().find(|quote| rest.starts_with(quote)) {
        return rest[quote.len()..].split(quote).next()?.lines().next();
    }
    let phrase = || {
        let end =
            PHRASE_END.find(rest).map_or(rest.len(), |it| it.start() + if it.as_str().contains('.') { 3 } else { 0 });
        rest[..end].trim_end()
    };
    let rest = without_scheme(rest);
    let token = TOKEN.find(rest)?.as_str();
    let token =
        token[..NEXT_PARAMETER.find(token).map_or(token.len(), |it| it.start())].trim_end_matches(['.', ')', '}', ']']);
    match field {
        Field::Birthday => leading_date(rest).or(Some(token)),
        Field::Person | Field::MaybePerson => Some(phrase()),
        // In a program, it is where the value comes from.
        _ if token.contains(['(', '[']) && token.starts_with(char::is_lowercase) && !has_digit(token) => None,
        Field::PrivatePhrase => Some(phrase()),
        Field::Private if fills_line && is_word(token) => Some(phrase()),
        _ => Some(token),
    }
}

/// The cells of CSV and of Markdown tables, wherever in `text` their headings stand.
fn columns(text: &str) -> Vec<(&str, Field)> {
    let (mut cells, mut rest) = (Vec::new(), text);
    while let Some((line, below)) = rest.split_once('\n') {
        rest = below;
        let Some((delimiter, fields)) =
            ['\t', '|', ';', ','].into_iter().find_map(|it| Some((it, headings(line, it)?)))
        else {
            continue;
        };
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(below.as_bytes());
        for row in reader.into_records().map_while(Result::ok).take_while(|row| row.len() == fields.len()) {
            // The reader gives no places, and a cell with a doubled quote is not in the text as it was read.
            for (cell, field) in row.iter().zip(&fields) {
                for part in cell.split('"').map(str::trim) {
                    let Some(at) = rest.find(part) else { continue };
                    cells.extend(field.may_be_personal().then(|| (&rest[at..at + part.len()], *field)));
                    rest = &rest[at + part.len()..];
                }
            }
        }
    }
    cells
}

fn headings(line: &str, delimiter: char) -> Option<Vec<Field>> {
    let names = line.contains(delimiter).then(|| line.split(delimiter).map(|it| it.trim().trim_matches(['"', '*'])))?;
    let is_heading =
        |name: &str| name.split(' ').count() <= 4 && !name.contains([':', '=', '@']) && !name.ends_with('.');
    names.clone().all(is_heading).then(|| Field::Unknown.columns(names)).flatten()
}
