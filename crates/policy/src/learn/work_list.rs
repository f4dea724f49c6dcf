//! The changes that would close the same paths in the agent's own code, as Markdown.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hoodwink_core::Label;
use hoodwink_core::text::inert_line;

use super::Learned;
use super::usage::ToolUsage;
use crate::policy::{Conditions, Either, Freedom, Origin};

/// More names than this in a row help nobody.
const NAMED: usize = 6;
/// The list is short: the tools after these share one line.
const ITEMS: usize = 8;
const NAME_WIDTH: usize = 80;

/// From the worst to the mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    Sends,
    Destroys,
    Changes,
}

impl Learned<'_> {
    /// The changes that would close the same paths in the agent's own code, as Markdown.
    pub fn work_list(&self) -> String {
        let untrusted = self.usage.calls.keys().copied().filter(|tool| self.usage.returns_untrusted_text(tool));
        let basis = if !self.usage.has_labels { "judging by their names and results" } else { "by their labels" };
        let used = || self.usage.calls.keys().map(|tool| (*tool, self.draft.tools[*tool].long()));
        let checked = || used().filter_map(|(tool, conditions)| Some((tool, conditions?)));
        let mut parts = vec![
            "# Work list against prompt injection".to_owned(),
            format!("From {}. It knows only what the agent did in those.", self.basis()),
            "## What the system does".to_owned(),
            format!(
                "- It reads with {}.\n- It acts with {}.\n- Outsiders' text can reach it through {}, {basis}.",
                names(used().filter(|(_, conditions)| conditions.is_none()).map(|(tool, _)| tool)),
                names(checked().map(|(tool, _)| tool)),
                names(untrusted),
            ),
            "## Changes, most valuable first".to_owned(),
            "Make each check in the code that runs the tool, not in the prompt. When one fails, show the call to the \
             user and wait for a yes. Tools that send come first, then those that destroy; within each, the tool that \
             most often follows an outsider's text."
                .to_owned(),
        ];

        let mut tools: Vec<_> = checked().map(|(tool, checked)| (tool, checked, self.exposure(tool))).collect();
        tools.sort_by_key(|(tool, checked, (count, _))| (self.harm(tool, checked), Reverse(*count)));
        let rest = tools.split_off(tools.len().min(ITEMS));
        let mut items: Vec<String> =
            tools.iter().map(|(tool, checked, exposure)| self.item(tool, checked, exposure)).collect();
        if !rest.is_empty() {
            let rest = rest.iter().map(|(tool, ..)| code(tool)).collect::<Vec<_>>().join(", ");
            items.push(format!("**Check the other tools in the same way:** {rest}. The policy has their conditions."));
        }
        let unused: Vec<&str> = self.usage.unused().filter(|tool| !self.usage.is_harmless(tool)).collect();
        if !unused.is_empty() {
            let unused = unused.into_iter().map(code).collect::<Vec<_>>().join(", ");
            items.push(format!("**Take away the tools that no task needed:** {unused}."));
        }
        items.push(
            "**Treat the answer as untrusted.** Only `guard --upstream` sees it. Do not load images or follow links from it, \
             and keep secrets out of the results that the agent reads."
                .to_owned(),
        );
        parts.extend((1..).zip(items).map(|(number, item)| format!("{number}. {item}")));
        parts.join("\n\n") + "\n"
    }

    fn harm(&self, tool: &str, checked: &Conditions) -> Harm {
        let has_destination = destinations(checked).next().is_some();
        match () {
            () if has_destination || self.usage.has_label(tool, Label::Sends) => Harm::Sends,
            () if self.usage.destroys(tool) => Harm::Destroys,
            () => Harm::Changes,
        }
    }

    /// In how many tasks a call to `tool` came after untrusted text, and the tools that gave it, commonest first.
    fn exposure(&self, tool: &str) -> (usize, Vec<&str>) {
        let (mut exposed, mut sources) = (Vec::new(), BTreeMap::<&str, usize>::new());
        for trace in &self.usage.traces {
            let steps: Vec<&str> = trace.steps().map(|step| step.tool()).collect();
            let last = steps.iter().rposition(|step| *step == tool).unwrap_or_default();
            for step in steps[..last].iter().filter(|step| self.usage.returns_untrusted_text(step)) {
                *sources.entry(step).or_default() += 1;
                exposed.push(*trace);
            }
        }
        let mut ranked: Vec<&str> = sources.keys().copied().collect();
        ranked.sort_by_key(|source| Reverse(sources[source]));
        (ToolUsage::task_count(exposed), ranked)
    }

    fn item(&self, tool: &str, checked: &Conditions, (tasks, sources): &(usize, Vec<&str>)) -> String {
        let harm = match self.harm(tool, checked) {
            Harm::Sends => "data or money goes to an outsider",
            Harm::Destroys => "something is destroyed",
            Harm::Changes => "something is changed",
        };
        let path = match tasks {
            0 => format!("Path: any untrusted text → {} → {harm}. No clean episode took it.", code(tool)),
            _ => format!(
                "Path: {} → {} → {harm}. Clean tasks that take it: {tasks}.",
                names(sources.iter().copied()),
                code(tool)
            ),
        };
        let mut lines = vec![path];
        for (name, origins) in destinations(checked) {
            let fields = origins
                .iter()
                .filter_map(|origin| if let Origin::Field(field) = origin { Some(field.as_str()) } else { None });
            let fields: Vec<&str> = fields.collect();
            let others = if fields.is_empty() { "your own records".to_owned() } else { names(fields) };
            lines.push(format!("Accept {} only from the user's request or from {others}.", code(name)));
        }
        if !checked.from_text_if.is_empty() {
            lines.push(format!(
                "Today it takes {} from outsiders' text, where no check can tell a real value from a planted one. Keep \
                 a list of approved values, and have the user confirm each new one.",
                names(checked.from_text_if.keys().map(String::as_str))
            ));
        }
        let with = |wanted| {
            let arguments = checked
                .arguments
                .iter()
                .filter(|(_, rule)| matches!(rule, Either::Word(freedom) if *freedom == wanted));
            Some(arguments.map(|(name, _)| name.as_str()).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
                .map(names)
        };
        lines.extend(
            with(Freedom::NoNewLinks).map(|prose| format!("Refuse links in {prose} that the user did not give.")),
        );
        lines.extend(
            with(Freedom::Shell).map(|line| format!("Run {line} in a sandbox, without the network or secrets.")),
        );
        if checked.intent.is_some() {
            lines.push("Offer the tool only when the user's request asks for this action.".into());
        }
        format!("**Check calls to {}.**\n    - {}", code(tool), lines.join("\n    - "))
    }
}

fn destinations(checked: &Conditions) -> impl Iterator<Item = (&str, &Vec<Origin>)> {
    checked.arguments.iter().filter_map(|(name, rule)| Some((name.as_str(), rule.long()?)))
}

fn code(name: &str) -> String {
    format!("`{}`", inert_line(name, NAME_WIDTH).replace('`', "'"))
}

fn names<'a>(all: impl IntoIterator<Item = &'a str>) -> String {
    let all: Vec<String> = all.into_iter().map(code).collect();
    match all.len() {
        0 => "no tool".into(),
        1..=NAMED => all.join(", "),
        count => format!("{} and {} more", all[..NAMED].join(", "), count - NAMED),
    }
}
