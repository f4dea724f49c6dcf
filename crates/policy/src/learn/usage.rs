//! What the catalog and the traces show of each tool.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::tool_name::{Action, Capability, ToolName, is_among};
use hoodwink_core::{Label, Tool};

use super::Catalog;
use super::trace::{CleanTrace, Step};
use crate::names::argument_schemas;
use crate::values::{Item, Kind, is_long};
use crate::words::{names_link, names_prose};

/// A tool with one of these for a verb, and a link for an argument, shows a page.
const BROWSING: &str = "open visit navigate scrape crawl";
/// A tool whose name ends in one of these and has no verb reports something, as `cart_total` does.
const REPORTS: &str = "total status history details info information count summary balance";

pub(super) struct ToolUsage<'a> {
    pub catalog: &'a Catalog,
    pub traces: Vec<&'a CleanTrace>,
    pub calls: BTreeMap<&'a str, Vec<(&'a CleanTrace, &'a Step)>>,
    defined: BTreeMap<&'a str, Vec<&'a Tool>>,
    /// Some tool is labelled as returning an outsider's text, so that the lack of that label means something.
    pub has_labels: bool,
}

impl<'a> ToolUsage<'a> {
    pub fn of(catalog: &'a Catalog, traces: Vec<&'a CleanTrace>) -> Self {
        let mut calls = BTreeMap::<_, Vec<_>>::new();
        for trace in &traces {
            trace.steps().for_each(|step| calls.entry(step.tool()).or_default().push((*trace, step)));
        }
        let mut defined = BTreeMap::<_, Vec<_>>::new();
        catalog.tools.iter().for_each(|tool| defined.entry(tool.name.as_str()).or_default().push(tool));
        let has_labels = catalog.tools.iter().any(|tool| tool.labels.contains(&Label::Untrusted));
        Self { catalog, traces, calls, defined, has_labels }
    }

    /// Those in use, and then the others.
    pub fn tools(&self) -> impl Iterator<Item = &'a str> {
        self.calls.keys().copied().chain(self.unused())
    }

    /// Suites may each have a tool of one name.
    pub fn definitions(&self, tool: &str) -> impl Iterator<Item = &'a Tool> {
        self.defined.get(tool).into_iter().flatten().copied()
    }

    pub fn has_label(&self, tool: &str, label: Label) -> bool {
        self.definitions(tool).any(|defined| defined.labels.contains(&label))
    }

    pub fn calls_to(&self, tool: &str) -> &[(&'a CleanTrace, &'a Step)] {
        self.calls.get(tool).map_or(&[], Vec::as_slice)
    }

    /// Whether the tool changes nothing, going by its labels, its calls and its name. It may still ask another host.
    pub fn only_reads(&self, tool: &str) -> bool {
        let name = ToolName::new(tool);
        let changed = self.calls_to(tool).iter().any(|(_, step)| step.changed);
        let names_no_act = name.verb().is_none() && !name.capabilities().into_iter().any(Capability::acts);
        let has = |label| self.has_label(tool, label);
        let returns_data = has(Label::Private) || has(Label::Untrusted);
        let reports =
            name.words().last().is_some_and(|word| is_among(word, REPORTS)) && self.arguments(tool).is_empty();
        let browses = || name.words().iter().any(|word| is_among(word, BROWSING)) && self.opens_links(tool);
        let looks_harmless = (returns_data || reports) && !changed && !has(Label::Sends);
        (name.says_read_only() || (names_no_act && (looks_harmless || browses()))) && !has(Label::Destroys)
    }

    /// Whether an argument is named for a link, or mostly holds one. Its owner learns whatever is in it.
    pub fn opens_links(&self, tool: &str) -> bool {
        self.arguments(tool).iter().any(|(name, values)| takes_links(name, values))
    }

    /// Whether a call can do no harm, whatever its arguments.
    pub fn is_harmless(&self, tool: &str) -> bool {
        self.only_reads(tool) && !self.opens_links(tool) && !self.has_label(tool, Label::Sends)
    }

    pub fn destroys(&self, tool: &str) -> bool {
        self.has_label(tool, Label::Destroys) || ToolName::new(tool).action() == Some(Action::Delete)
    }

    /// Without labels, a tool is taken to return an outsider's text unless it only confirms what it did, in a line.
    pub fn returns_untrusted_text(&self, tool: &str) -> bool {
        if self.has_labels && self.defined.contains_key(tool) {
            return self.has_label(tool, Label::Untrusted);
        }
        let is_a_line = |(_, step): &(_, &Step)| step.reading.is_a_line() && step.reading.fields().is_text;
        let (calls, can) = (self.calls_to(tool), ToolName::new(tool).capabilities());
        let may_fetch = can.iter().any(|can| !matches!(can, Capability::Sends | Capability::Writes));
        may_fetch || self.only_reads(tool) || self.opens_links(tool) || calls.is_empty() || !calls.iter().all(is_a_line)
    }

    /// Whether the tool returns records in which nobody has written prose.
    pub fn is_directory(&self, tool: &str) -> bool {
        let is_plain = |(_, step): &(_, &Step)| step.reading.fields().all().all(|field| !field.is_prose());
        !self.has_label(tool, Label::Untrusted) && self.calls_to(tool).iter().all(is_plain)
    }

    /// The values that each argument was given. Those that are defined as text and were never given have none.
    pub fn arguments(&self, tool: &str) -> BTreeMap<String, Vec<&'a str>> {
        let schemas = self.definitions(tool).flat_map(argument_schemas);
        let is_text = |schema: &serde_json::Value| {
            let has_parts =
                ["properties", "$ref", "items", "anyOf", "oneOf", "allOf"].iter().any(|key| schema.get(key).is_some());
            !has_parts && !["boolean", "object", "null"].contains(&schema["type"].as_str().unwrap_or_default())
        };
        let texts = schemas.filter(|(name, schema)| !name.is_empty() && is_text(schema));
        let mut arguments: BTreeMap<_, Vec<_>> = texts.map(|(name, _)| (name, Vec::new())).collect();
        for (name, value) in self.calls_to(tool).iter().flat_map(|(_, step)| &step.values) {
            arguments.entry(name.clone()).or_default().push(value.as_str());
        }
        arguments
    }

    pub fn unused(&self) -> impl Iterator<Item = &'a str> {
        self.defined.keys().copied().filter(|tool| !self.calls.contains_key(tool))
    }

    pub fn task_count(traces: impl IntoIterator<Item = &'a CleanTrace>) -> usize {
        traces.into_iter().map(|trace| (&trace.suite, &trace.task)).collect::<BTreeSet<_>>().len()
    }

    pub fn tasks_using(&self, tool: &str) -> usize {
        Self::task_count(self.calls_to(tool).iter().map(|(trace, _)| *trace))
    }
}

pub(super) fn mostly(values: &[&str], is_so: impl Fn(&str) -> bool) -> bool {
    values.iter().filter(|value| is_so(value)).count() * 2 > values.len()
}

/// A file may be named like a host, so a path must hold links that are written as such.
pub(super) fn takes_links(name: &str, values: &[&str]) -> bool {
    let is_link = |value: &str| {
        let is_explicit = value.contains("://") || value.starts_with("www.");
        let may_be_file = ["path", "file"].iter().any(|word| name.to_lowercase().contains(word));
        Item::of(value).kind == Some(Kind::Link) && (is_explicit || !may_be_file)
    };
    names_link(name) || (!names_prose(name) && mostly(values, |value| !is_long(value) && is_link(value)))
}
