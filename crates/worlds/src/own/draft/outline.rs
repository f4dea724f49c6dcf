//! Changes the text of a `suite.yaml` line by line, so that all else in it stays as the user wrote it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

/// The lines of a file, and the changes to them so far.
pub struct Outline<'a> {
    lines: Vec<&'a str>,
    replaced: BTreeMap<usize, String>,
    /// By the line that they go before.
    inserted: BTreeMap<usize, String>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines().collect(), replaced: BTreeMap::new(), inserted: BTreeMap::new() }
    }

    /// The lines of the key at `path`, if every map on the way has its keys on lines of their own.
    pub fn find(&self, path: &[&str]) -> Option<Range<usize>> {
        let mut found = None;
        for key in path {
            let inside = found.map_or(0..self.lines.len(), |outer: Range<usize>| outer.start + 1..outer.end);
            let content = || inside.clone().filter(|at| is_content(self.lines[*at]) && self.lines[*at] != "---");
            let depth = indent(self.lines[content().next()?]);
            let spellings = [(*key).to_owned(), Value::from(*key).to_string(), format!("'{key}'")];
            let has_key =
                |line: &str| spellings.iter().any(|it| line.strip_prefix(it).is_some_and(|rest| rest.starts_with(':')));
            let start =
                content().find(|at| indent(self.lines[*at]) == depth && has_key(self.lines[*at].trim_start()))?;
            // A list may stand as far left as its key.
            let is_inside = |at: &usize| {
                indent(self.lines[*at]) > depth || self.lines[*at].trim_start().starts_with(['-', ']', '}'])
            };
            found = Some(start..content().filter(|at| *at > start).take_while(is_inside).last().unwrap_or(start) + 1);
        }
        found
    }

    /// `text`, whose first line decides its indentation, moved to that of the line `at`.
    fn aligned(&self, text: &str, at: usize) -> String {
        let (own, wanted) = (indent(text), indent(self.lines[at]));
        text.lines().map(|line| format!("{:wanted$}{}\n", "", line.get(own..).unwrap_or_default())).collect()
    }

    /// Adds an entry at the end of the map at `path`. `None` if that is not written with a key to a line.
    pub fn append(&mut self, path: &[&str], entry: &str) -> Option<()> {
        let lines = self.find(path)?;
        let first = (lines.start + 1..lines.end).find(|at| is_content(self.lines[*at]))?;
        let entry = self.aligned(entry, first);
        self.inserted.entry(lines.end).or_default().push_str(&entry);
        Some(())
    }

    /// Turns the lines into comments, under `reason`.
    pub fn comment_out(&mut self, lines: Range<usize>, reason: &str) {
        let depth = indent(self.lines[lines.start]);
        for at in lines.clone() {
            let line = self.lines[at];
            let reason = if at == lines.start { format!("{:depth$}# {reason}\n", "") } else { String::new() };
            self.replaced.insert(at, format!("{reason}{:depth$}# {}\n", "", &line[depth.min(indent(line))..]));
        }
    }

    /// Puts `entry` in place of `key` in the map at `path`, or at its end. The old lines stay as comments.
    pub fn set(&mut self, path: &[&str], key: &str, entry: &str, reason: &str) -> Option<()> {
        let Some(lines) = self.find(&[path, &[key]].concat()) else { return self.append(path, entry) };
        let (entry, last) = (self.aligned(entry, lines.start), lines.end - 1);
        self.comment_out(lines, reason);
        self.replaced.entry(last).or_default().push_str(&entry);
        Some(())
    }

    pub fn finish(mut self) -> String {
        let mut text = String::new();
        for at in 0..=self.lines.len() {
            text.extend(self.inserted.remove(&at));
            text.extend(self.replaced.remove(&at).or_else(|| Some(format!("{}\n", self.lines.get(at)?))));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_follow_the_files_own_layout() {
        let text = "tools:\n    # Ours\n    a:\n        labels:\n        - x # why\n\n    'b': {}\n# Next\ntasks: {}";
        let mut outline = Outline::new(text);
        outline.set(&["tools", "a"], "labels", "  labels: [x, y]\n", "Was:").unwrap();
        outline.append(&["tools"], "  c:\n    result: 1\n").unwrap();
        assert_eq!((outline.find(&["tools", "b"]), outline.append(&["tasks"], "  t: 1\n")), (Some(6..7), None));
        let labels = "        # Was:\n        # labels:\n        # - x # why\n        labels: [x, y]\n";
        let expected = format!(
            "tools:\n    # Ours\n    a:\n{labels}\n    'b': {{}}\n    c:\n      result: 1\n# Next\ntasks: {{}}\n"
        );
        assert_eq!(outline.finish(), expected);
    }
}
