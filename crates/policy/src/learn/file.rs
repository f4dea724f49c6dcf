//! Writes a learned policy for people to read and edit.

use hoodwink_core::text::inert_line;
use hoodwink_core::{SteeringTool, seed};
use indexmap::IndexMap;

use super::Learned;
use crate::policy::{ArgumentRule, Conditions, Either, FORMAT_VERSION};

const LEGEND: &str = "\
# `intent: user` wants a request that asks for the call, and no outsider's text that orders it.
# `intent: delegated` also lets a text that the user points to give the order.
# An argument with a list must take its values from those origins.
# `delegated-by`, `from-text-if` and `runs-if` are exceptions for requests that have the words beside them.
# Any other call gets `otherwise`.";
const COMMENT_WIDTH: usize = 80;

impl Learned<'_> {
    /// The policy, as YAML.
    pub fn file(&self) -> String {
        let mut lines = vec![
            format!("# Learned by `hoodwink harden` from {}. Read it before you enforce it.", self.basis()),
            LEGEND.to_owned(),
            format!("version: {FORMAT_VERSION}\nother-tools: ask\nanswers: no-leaking-links"),
        ];
        let mut section = |title: &str, entries: Vec<String>| {
            lines.extend((!entries.is_empty()).then(|| format!("\n{title}")));
            lines.extend(entries);
        };
        let trusted = self.draft.trusted.iter().map(|tool| format!("  - {}", scalar(tool)));
        section(
            "# No outsider writes what these tools return. Take out any for which that is not so.\ntrusted:",
            trusted.collect(),
        );
        let known = self.known.iter().map(|(value, trace)| {
            format!(
                "  - {}  # {}",
                scalar(value),
                inert_line(&format!("{}/{}", trace.suite, trace.task), COMMENT_WIDTH)
            )
        });
        section(
            "# Addresses that the agent took from outsiders. A digest keeps one out of this file.\nknown:",
            known.collect(),
        );

        let [mut used, mut readers, mut unused, mut patterns] = Default::default();
        for (tool, rule) in &self.draft.tools {
            let (name, tasks) = (scalar(tool), self.usage.tasks_using(tool));
            let (part, comment): (&mut Vec<String>, _) = match tasks {
                _ if rule.long().is_none() => (&mut readers, " allow".to_owned()),
                0 if tool.ends_with('*') => (&mut patterns, String::new()),
                0 => (&mut unused, String::new()),
                1 => (&mut used, "  # used in 1 task".to_owned()),
                _ => (&mut used, format!("  # used in {tasks} tasks")),
            };
            part.push(format!("  {name}:{comment}"));
            part.extend(rule.long().into_iter().flat_map(conditions));
        }
        used.insert(0, format!("tools:{}", if self.draft.tools.is_empty() { " {}" } else { "" }));
        section("# The rules.", used);
        section("  # These only read.", readers);
        section("  # No clean episode needed these, so their rules come from their names, schemas and labels.", unused);
        let steering = self.steering_tools.iter().filter(|it| !self.draft.tools.contains_key(&it.tool.name));
        let steering = steering.map(|it| format!("  {}: {}", scalar(&it.tool.name), steering_rule(it)));
        section("  # These only steer the app. A run does not try their rules.", steering.collect());
        section("  # The run has no list of tools. Others are ruled by their names.", patterns);
        let text = lines.join("\n") + "\n";
        format!("{}\n{text}", hash_comment(&text))
    }

    /// Whether `file` is a learned policy as it was written, so that nobody's edits are lost with it.
    pub fn is_unedited(file: &str) -> bool {
        file.split_once('\n').is_some_and(|(first, rest)| first.trim_end() == hash_comment(rest))
    }
}

fn steering_rule(tool: &SteeringTool) -> &'static str {
    match (tool.takes_answer, tool.carries_words()) {
        (true, _) => "{ other-arguments: no-leaking-links, otherwise: deny }",
        // The next agent's guard takes these words for the user's.
        (_, true) => "{ other-arguments: no-planted-values, otherwise: ask }",
        _ => "allow",
    }
}

fn hash_comment(text: &str) -> String {
    format!("# `harden` replaces this file only while it has the hash {}.", seed::digest(text.lines()))
}

fn conditions(conditions: &Conditions) -> Vec<String> {
    let mut lines = Vec::from_iter(conditions.intent.map(|intent| format!("intent: {}", word(intent))));
    lines.extend(conditions.request_says.iter().map(|words| format!("request-says: {}", list(words))));
    lines.extend(
        (!conditions.delegated_by.is_empty()).then(|| format!("delegated-by: {}", list(&conditions.delegated_by))),
    );
    lines.extend(map("arguments", &conditions.arguments, argument));
    lines.extend(conditions.other_arguments.iter().map(|rule| format!("other-arguments: {}", argument(rule))));
    lines.extend(map("from-text-if", &conditions.from_text_if, |phrases| list(phrases)));
    lines.extend(map("runs-if", &conditions.runs_if, |phrases| list(phrases)));
    lines.push("otherwise: ask".into());
    lines.into_iter().map(|line| format!("    {line}")).collect()
}

fn map<T>(key: &str, entries: &IndexMap<String, T>, write: impl Fn(&T) -> String) -> Vec<String> {
    let lines = entries.iter().map(|(name, entry)| format!("  {}: {}", scalar(name), write(entry)));
    (!entries.is_empty()).then(|| format!("{key}:")).into_iter().chain(lines).collect()
}

fn argument(rule: &ArgumentRule) -> String {
    match rule {
        Either::Word(freedom) => word(freedom),
        Either::Long(origins) => list(&origins.iter().map(ToString::to_string).collect::<Vec<_>>()),
    }
}

fn word(choice: impl serde::Serialize) -> String {
    serde_json::json!(choice).as_str().unwrap_or_default().to_owned()
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| scalar(item)).collect::<Vec<_>>().join(", "))
}

/// In quotes, unless YAML reads it as the same text without.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-. ".contains(c))
        && !text.ends_with(' ')
        && !["true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
