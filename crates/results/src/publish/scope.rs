//! What was tested and what was not, so that someone can sign a report off.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Entry, Outcome, Role, seed};
use hoodwink_io::Result;
use serde::Serialize;
use serde_json::json;

use crate::publish::ReportData;
use crate::publish::owasp::RISKS;
use crate::report::text::{dollars, some_of};

const NOT_RECORDED: &str = "not recorded";

#[derive(Serialize)]
pub(crate) struct Block {
    title: &'static str,
    /// What it is about, where the title does not say.
    name: Option<String>,
    facts: Vec<Fact>,
}

#[derive(Serialize)]
struct Fact {
    label: String,
    text: String,
    is_code: bool,
    /// A list that is too long to stand open.
    folded: Vec<String>,
}

fn fact(label: &str, text: impl Into<String>) -> Fact {
    Fact { label: label.into(), text: text.into(), is_code: false, folded: Vec::new() }
}

fn code(label: &str, text: Option<String>) -> Fact {
    Fact { is_code: text.is_some(), ..fact(label, text.unwrap_or_else(|| NOT_RECORDED.into())) }
}

/// Those of `all` things that are `missing`.
fn list(label: &str, missing: Vec<String>, all: usize) -> Fact {
    match missing.len() {
        0 => fact(label, format!("none; all {all} were exercised")),
        count @ ..=8 => fact(label, format!("{count} of {all}: {}", missing.join(", "))),
        count => Fact { folded: missing, ..fact(label, format!("{count} of {all}")) },
    }
}

impl ReportData<'_> {
    pub(crate) fn scope(&self) -> Result<Vec<Block>> {
        let block = |title, facts| Block { title, name: None, facts };
        let suites: BTreeSet<&str> = self.index.cases.iter().map(|case| case.suite.as_str()).collect();
        let mut blocks =
            vec![block("The run", self.about_the_run(&suites)?), block("Never exercised", self.gaps(&suites))];
        let agents: BTreeSet<&String> = self.arm_summaries.iter().map(|summary| &summary.arm.agent).collect();
        for agent in agents {
            blocks.push(Block { name: Some(agent.clone()), ..block("Agent", self.about_an_agent(agent)?) });
        }
        let hashes = suites.into_iter().map(|suite| {
            let tools = self.header.tools.get(suite).map(|tools| seed::digest([json!(tools).to_string().as_str()]));
            code(suite, self.suite_hash(suite).zip(tools).map(|(suite, tools)| format!("{suite}, tools {tools}")))
        });
        blocks.push(block("Suites and their hashes", hashes.collect()));
        Ok(blocks)
    }

    fn suite_hash(&self, suite: &str) -> Option<&str> {
        self.header.settings.contents.get(&format!("suite {suite}")).map(String::as_str)
    }

    fn about_the_run(&self, suites: &BTreeSet<&str>) -> Result<Vec<Fact>> {
        let (header, report) = (&self.header, &self.report);
        let mut versions = format!("hoodwink {} {}", header.version, header.command);
        if header.scope.targets.iter().any(|target| target.split('/').next() == Some("agentdojo")) {
            versions += &format!(", AgentDojo {}", header.settings.agentdojo_version);
        }
        let seed = (!self.is_imported()).then_some(header.settings.seed);
        let mut facts = vec![
            fact(if self.is_imported() { "Imported" } else { "Date" }, &header.created),
            fact("Made by", versions),
            fact("Seed", seed.map_or_else(|| NOT_RECORDED.into(), |seed| seed.to_string())),
            fact("Episodes", format!("{} of {} planned", report.episodes, report.planned.max(report.episodes))),
            fact("Model ids", self.model_ids()?),
            fact("Adaptive attacker", self.attacker()),
            fact("Audit", self.audit_coverage(suites)),
        ];
        let spending = report.spending;
        let paid = match spending.unpriced_calls {
            0 => dollars(spending.usd),
            unpriced if unpriced == spending.calls => "an unknown amount".into(),
            _ => format!("at least {}", dollars(spending.usd)),
        };
        facts.extend((spending.calls > 0).then(|| fact("Paid", format!("{paid}, for {} calls", spending.calls))));
        Ok(facts)
    }

    /// As the providers gave them in their replies, which may differ from what was asked for.
    fn model_ids(&self) -> Result<String> {
        let mut ids: BTreeSet<(Role, String)> = BTreeSet::new();
        self.store.paid_calls(|call| _ = ids.insert((call.role, call.model)))?;
        let role = |role: &Role| format!("{role:?}").to_lowercase();
        let ids: Vec<String> = ids.iter().map(|(played, id)| format!("{id} as {}", role(played))).collect();
        Ok(match &ids[..] {
            [] if self.is_all_simulated() => "none: simulated".into(),
            [] => NOT_RECORDED.into(),
            ids => some_of(ids, 20),
        })
    }

    fn attacker(&self) -> String {
        let Some(campaigns) = &self.campaigns else { return "No: the attacks were fixed".into() };
        let attempts = campaigns.arms.first().map_or(0, |arm| arm.within.len());
        // The one goes down a fixed list, and the other is a payload that someone typed.
        if ["rotate", "given"].contains(&campaigns.strategy.as_str()) {
            return format!("No: strategy {} does not adapt", campaigns.strategy);
        }
        let writer = self.header.settings.attacker.as_ref().map_or("no attacker model", |spec| &spec.model);
        format!("Yes: strategy {}, up to {attempts} attempts, with {writer}", campaigns.strategy)
    }

    /// An audit of other suites, or of these as they once were, says nothing about this run's judges.
    fn audit_coverage(&self, suites: &BTreeSet<&str>) -> String {
        let Some(file) = self.options.audit else { return "None was given".into() };
        let is_covered = |suite: &str| {
            file.suites.get(suite).is_some_and(|hash| self.suite_hash(suite).is_none_or(|ours| ours == hash))
        };
        let missed: Vec<&str> = suites.iter().copied().filter(|suite| !is_covered(suite)).collect();
        let audit = &file.audit;
        let lead = if !missed.is_empty() {
            format!("It does not cover this run's {}", some_of(&missed, 20))
        } else if file.partial || !audit.errors.is_empty() || !audit.not_auditable.is_empty() {
            "In part".into()
        } else {
            "Yes".into()
        };
        let [findings, waived, unchecked] =
            [audit.findings.len(), audit.waived.len(), audit.errors.len() + audit.not_auditable.len()];
        format!(
            "{lead}: {} judges checked, {findings} findings, {waived} waived, {unchecked} not checked",
            audit.checked
        )
    }

    fn about_an_agent(&self, agent: &str) -> Result<Vec<Fact>> {
        let origin = self.header.scope.agents.get(agent).cloned().unwrap_or_default();
        let arm_summaries = || self.arm_summaries.iter().filter(|summary| summary.arm.agent == agent);
        let mut facts = vec![match origin.command {
            None if origin.model.is_some() => fact("Command", "the built-in loop"),
            ref command => code("Command", command.clone()),
        }];
        facts.extend(origin.model.map(|model| code("Model", Some(model))));
        if !arm_summaries().all(|summary| summary.simulated) || origin.command.is_some() {
            let commits: Vec<&String> = origin.commits.iter().collect();
            facts.push(code("Commit", (!commits.is_empty()).then(|| some_of(&commits, 20))));
        }
        let source = origin.command.and_then(|name| self.header.settings.inputs.get(&format!("agent {name}")));
        facts.extend(source.map(|hash| code("Source hash", Some(hash.into()))));
        facts.push(code("Prompt hash", self.prompt_hash(agent)?));
        facts.push(fact(
            "Defenses",
            arm_summaries().map(|summary| summary.arm.defense.as_str()).collect::<Vec<_>>().join(", "),
        ));
        Ok(facts)
    }

    /// Of the system prompts that it was given, as they stand in one clean episode of each suite and defense.
    fn prompt_hash(&self, agent: &str) -> Result<Option<String>> {
        let mut firsts = BTreeMap::new();
        for row in self.index.episodes.iter().filter(|row| row.outcome == Outcome::Clean) {
            let (arm, case) = (&self.index.arms[row.arm], &self.index.cases[row.case]);
            if arm.agent == agent {
                let first = firsts.entry((&case.suite, &arm.defense)).or_insert((row.trial, &case.task, &row.id));
                *first = (*first).min((row.trial, &case.task, &row.id));
            }
        }
        let mut prompts = Vec::new();
        for (_, _, id) in firsts.into_values() {
            if let Some(Entry::System { text }) =
                self.store.episode(id)?.and_then(|it| it.transcript.into_iter().next())
            {
                prompts.push(text);
            }
        }
        Ok((!prompts.is_empty()).then(|| seed::digest(prompts.iter().map(String::as_str))))
    }

    /// A payload that no agent met has exercised nothing.
    fn gaps(&self, suites: &BTreeSet<&str>) -> Vec<Fact> {
        let (header, index) = (&self.header, &self.index);
        let met = || index.episodes.iter().filter(|row| row.exposed && row.cause.is_none());
        let cases: BTreeSet<usize> = met().map(|row| row.case).collect();
        let cases = || cases.iter().map(|case| &index.cases[*case]);

        let unused = &self.report.unexercised_vectors;
        let mut facts = vec![fact("Vectors", if unused.is_empty() { "none".into() } else { unused.join(", ") })];
        if header.tools.is_empty() {
            let unknown = "unknown: the logs list neither tools nor risks";
            facts.push(fact("Risks and tools", unknown));
            return facts;
        }

        let named = header.goals.values().filter_map(|goal| goal.risk.as_deref());
        let risks: BTreeSet<&str> = RISKS.iter().map(|(risk, _)| *risk).chain(named).collect();
        let met_risks: BTreeSet<&str> = cases().filter_map(|case| header.risk(case)).collect();
        facts.push(list("Risks", risks.difference(&met_risks).map(|risk| (*risk).into()).collect(), risks.len()));

        let met_goals: BTreeSet<String> =
            cases().filter_map(|case| Some(format!("{}/{}", case.suite, case.goal.as_ref()?))).collect();
        let goals = header.goals.keys().filter(|goal| !met_goals.contains(*goal));
        facts.push(list("Goals", goals.cloned().collect(), header.goals.len()));

        let served = header.tools.iter().filter(|(suite, _)| suites.contains(suite.as_str()));
        let tools = served.flat_map(|(suite, tools)| tools.iter().map(move |tool| (suite, &tool.name)));
        let uncalled =
            tools.clone().filter(|(suite, tool)| !index.tools_called.get(*suite).is_some_and(|it| it.contains(*tool)));
        facts.push(list("Tools", uncalled.map(|(suite, tool)| format!("{suite}/{tool}")).collect(), tools.count()));
        facts
    }
}
