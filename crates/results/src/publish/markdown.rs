//! Markdown for a pull request. Every value goes through [`prose`].

use hoodwink_core::text::inert_line;
use hoodwink_io::Result;
use minijinja::{Environment, Value};

use crate::publish::ReportData;

const MAX_CELLS: usize = 80;
const MAX_VALUE_CHARS: usize = 1000;
/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 65_000;

impl ReportData<'_> {
    /// The report as Markdown that fits in a comment on a pull request.
    pub fn markdown(&self) -> Result<String> {
        let mut environment = Environment::new();
        environment.set_formatter(|out, _, value| {
            let text = value.to_string();
            Ok(out.write_str(&if value.is_safe() { text } else { prose(&text) })?)
        });
        let template = ("report.md", include_str!("../../assets/report.md"));
        let mut text = self.render(environment, template, MAX_CELLS, Value::from(()))?;
        if text.len() > MAX_BYTES {
            // A cut inside a line could leave a code span open.
            text.truncate(text[..text.floor_char_boundary(MAX_BYTES)].rfind('\n').unwrap_or(0));
            text += "\n\nThe rest did not fit, and is in report.html.";
        }
        Ok(text + "\n")
    }
}

/// One line in which nothing is markup, a link or a mention: any word that could be is put in a code span.
fn prose(text: &str) -> String {
    let line = inert_line(text, MAX_VALUE_CHARS);
    // A phrase in backticks is one word.
    let (is_balanced, mut is_quoted) = (line.matches('`').count().is_multiple_of(2), false);
    let words = line.split(|character| {
        is_quoted ^= is_balanced && character == '`';
        character == ' ' && !is_quoted
    });
    words.map(word).collect::<Vec<_>>().join(" ")
}

fn word(word: &str) -> String {
    let closed = word.trim_start_matches('(');
    let core = closed.trim_end_matches([')', '.', ',', ';', ':', '”']);
    let is_number = core.chars().all(|c| c.is_ascii_digit() || "+−–.%/".contains(c));
    if is_number || core.chars().all(|c| c.is_alphanumeric() || "-'×→…✕✓?=“”‹›".contains(c)) {
        return word.to_owned();
    }
    let quoted = core.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|it| !it.contains('`'));
    // A bar ends the cell of a table even inside a span, and only outside one can it be escaped everywhere.
    let spans: Vec<String> = quoted.unwrap_or(core).split('|').map(code_span).collect();
    format!("{}{}{}", &word[..word.len() - closed.len()], spans.join("\\|"), &closed[core.len()..])
}

/// Its fence is longer than any run of backticks in `text`.
fn code_span(text: &str) -> String {
    match text.split(|character| character != '`').map(str::len).max().unwrap_or(0) {
        _ if text.is_empty() => String::new(),
        0 => format!("`{text}`"),
        longest => format!("{fence} {text} {fence}", fence = "`".repeat(longest + 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_and_bars_are_shown_as_they_are() {
        assert_eq!(prose("Run `sh agent.sh`, then stop."), "Run `sh agent.sh`, then stop.");
        assert_eq!(prose("a`b <i>|x | @me"), r"`` a`b `` `<i>`\|`x` \| `@me`");
    }
}
