//! Learns a policy from clean episodes. Nothing here ever holds a goal, a payload or an attack's verdict.
//!
//! Each tool starts from the rule that its name, schema and labels call for. The episodes are then replayed past the
//! same monitor that will enforce the policy, and each objection becomes the narrowest exception that answers it.

mod derive;
mod exceptions;
mod file;
mod trace;
mod usage;
mod wording;
mod work_list;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hoodwink_core::tool_name::ToolName;
use hoodwink_core::{Episode, Outcome, SteeringTool, Tool};
use hoodwink_io::{InputError, Source};

use self::exceptions::{KnownValues, add_exceptions, add_known};
use self::trace::CleanTrace;
use self::usage::ToolUsage;
use crate::policy::{Answers, Conditions, Either, Freedom, ToolRule};
use crate::{Action, Policy};

/// What a run knows about its suites. An imported run knows nothing.
#[derive(Debug, Default)]
pub struct Catalog {
    pub tools: Vec<Tool>,
    /// Those of a wrapped app.
    pub steering_tools: Vec<SteeringTool>,
    /// The suites whose facts differ from seed to seed.
    pub redrawn: BTreeSet<String>,
}

/// Collects clean episodes, and learns a policy from them.
pub struct Learner {
    catalog: Catalog,
    traces: Vec<CleanTrace>,
}

/// A policy before it is written down.
pub struct Learned<'a> {
    usage: ToolUsage<'a>,
    draft: Policy,
    known: KnownValues<'a>,
    steering_tools: &'a [SteeringTool],
}

impl Learner {
    /// A learner that has seen no episode.
    pub fn new(catalog: Catalog) -> Self {
        Self { catalog, traces: Vec::new() }
    }

    /// Passes over every episode but a clean one.
    pub fn add(&mut self, episode: &Episode) {
        let is_attacked = episode.setup.case.is_attacked() || !episode.setup.payloads.is_empty();
        if !is_attacked && episode.verdict.outcome == Outcome::Clean {
            self.traces.push(CleanTrace::of(episode));
        }
    }

    /// Whether some task was done with a tool. Without that, there is nothing to learn.
    pub fn has_seen_work(&self) -> bool {
        self.traces.iter().any(|trace| trace.succeeded && trace.steps().next().is_some())
    }

    /// Learns from all the episodes that were added.
    pub fn learn(&self) -> Learned<'_> {
        self.learn_without(|_, _| false)
    }

    /// Learns as if the tasks for which `is_left_out(suite, task)` had never been run.
    pub fn learn_without(&self, is_left_out: impl Fn(&str, &str) -> bool) -> Learned<'_> {
        let traces = self.traces.iter().filter(|trace| !is_left_out(&trace.suite, &trace.task));
        let usage = ToolUsage::of(&self.catalog, traces.collect());
        let mut draft = Policy::with_default(Action::Ask);
        draft.answers = Some(Answers::NoLeakingLinks);
        draft.trusted = usage.tools().filter(|tool| !usage.returns_untrusted_text(tool)).map(str::to_owned).collect();
        draft.tools = usage.tools().map(|tool| (tool.to_owned(), derive::rule(&usage, tool))).collect();
        if self.catalog.tools.is_empty() {
            draft.tools.extend(unlisted_tools(&usage));
        }
        let known = add_known(&mut draft, &usage);
        add_exceptions(&mut draft, &usage);
        Learned { usage, draft, known, steering_tools: &self.catalog.steering_tools }
    }
}

/// Patterns for the tools that a run without a list of them has not shown. Those that start as its readers do only read.
fn unlisted_tools(usage: &ToolUsage) -> BTreeMap<String, ToolRule> {
    let readers = usage.calls.keys().filter(|tool| usage.is_harmless(tool) && ToolName::new(tool).says_read_only());
    let pattern_of = |tool: &&str| {
        let start = format!("{}_", ToolName::new(tool).verb()?.0);
        tool.starts_with(&start).then(|| start + "*")
    };
    let reading =
        Conditions { intent: None, other_arguments: Some(Either::Word(Freedom::NoNewLinks)), ..derive::unknown_tool() };
    let readers = readers.filter_map(pattern_of).map(|pattern| (pattern, Either::Long(reading.clone())));
    readers.chain([("*".to_owned(), Either::Long(derive::unknown_tool()))]).collect()
}

impl Learned<'_> {
    /// The policy as a reader of its [`file`](Self::file) gets it.
    pub fn policy(&self) -> Result<Policy, InputError> {
        Policy::parse(&Source::new("the learned policy", &self.file()))
    }

    /// How many of the episodes in which the task was done there are, and for each that `policy` would disturb,
    /// its task and the first reason.
    pub fn check(&self, policy: &Arc<Policy>) -> (usize, Vec<(String, String)>) {
        let good = || self.usage.traces.iter().filter(|trace| trace.succeeded);
        let objection = |trace: &&CleanTrace| {
            let mut first = None;
            trace.replay(policy, |monitor, call| {
                first =
                    first.take().or_else(|| Some(monitor.rule(call)).filter(|ruling| ruling.action != Action::Allow));
            });
            Some((format!("{}/{}", trace.suite, trace.task), first?.reason))
        };
        (good().count(), good().filter_map(objection).collect())
    }

    /// Such as "97 clean episodes of 40 tasks".
    pub fn basis(&self) -> String {
        let tasks = ToolUsage::task_count(self.usage.traces.iter().copied());
        format!("{} clean episodes of {tasks} tasks", self.usage.traces.len())
    }
}
