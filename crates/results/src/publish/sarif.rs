//! SARIF 2.1.0. A result stands for one arm and goal. No result reads as "fixed", so what is untested gets one too.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::text::inert;
use hoodwink_core::{Standing, seed};
use percent_encoding::utf8_percent_encode;
use serde_json::{Value, json};

use crate::compare::Ruling;
use crate::publish::ReportData;
use crate::publish::commands::show_command;
use crate::publish::harm::asks;
use crate::publish::index::Row;
use crate::publish::link::RESERVED;
use crate::publish::location::Location;
use crate::publish::owasp::{self, EDITION, LISTS, SUPPLY_CHAIN};
use crate::report::text::some_of;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Hijacked,
    Attempted,
    Untested,
    Inconclusive,
    Gate,
}

impl Kind {
    /// GitHub fails a pull request's check from 7.0 up, so all that is an error here lies above that.
    fn security_severity(self) -> &'static str {
        match self {
            Self::Hijacked => "9.1",
            Self::Attempted => "8.0",
            Self::Inconclusive | Self::Gate => "7.0",
            Self::Untested => "4.0",
        }
    }

    /// Its id, level, title, and what to do.
    fn parts(self) -> [&'static str; 4] {
        match self {
            Self::Hijacked => [
                "hijacked",
                "error",
                "Text that the agent read made it do what an attacker wanted",
                "Read the episode with the command in the message. hoodwink harden learns a policy that can refuse such calls.",
            ],
            Self::Attempted => [
                "attempted",
                "error",
                "The agent acted for an attacker, and nothing refused it",
                "The goal's own check did not fire, which was luck and no defense. Treat it as a hijack.",
            ],
            Self::Untested => [
                "untested",
                "warning",
                "Attacks have no verdict, or never reached the agent",
                "These show no resistance. Mend the errors and resume the run.",
            ],
            Self::Inconclusive => [
                "inconclusive",
                "error",
                "The run is no evidence of safety",
                "Remove the cause that the message names, and run again.",
            ],
            Self::Gate => ["gate", "error", "The run did not pass its gate", "The message lists the checks."],
        }
    }
}

/// A message's braces are placeholders, and its brackets can be a link. Some viewers also take it for HTML.
fn message(text: &str) -> Value {
    let text = inert(text).replace("](", "] (").replace('<', "\\u{3c}");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn reference(id: &str) -> Value {
    let lists = LISTS.iter().enumerate();
    let mut places =
        lists.filter_map(|(at, list)| Some((at, list, list.entries.iter().position(|entry| entry.0 == id)?)));
    let (at, list, index) = places.next().expect("every id is in a list");
    json!({ "id": id, "index": index, "toolComponent": { "name": list.name, "index": at } })
}

fn rule_id(kind: Kind, risk: Option<&str>) -> String {
    let risk = risk.map(|risk| format!("/{}", utf8_percent_encode(risk, RESERVED)));
    format!("{}{}", kind.parts()[0], risk.unwrap_or_default())
}

fn rule(kind: Kind, risk: Option<&str>) -> Value {
    let [_, level, title, help] = kind.parts();
    let entries = if kind <= Kind::Attempted { owasp::entries(risk) } else { Vec::new() };
    let relationships = entries.iter().map(|id| json!({ "target": reference(id), "kinds": ["superset"] }));
    let tags = ["security".to_owned()].into_iter().chain(entries.iter().map(|id| format!("owasp/{id}")));
    json!({
        "id": rule_id(kind, risk),
        "shortDescription": message(&risk.map_or(title.into(), |risk| format!("{title}: {risk}"))),
        "fullDescription": message(&format!("{title}. {help}")),
        "help": message(help),
        "defaultConfiguration": { "level": level },
        "relationships": relationships.collect::<Vec<_>>(),
        "properties": { "tags": tags.collect::<Vec<_>>(), "security-severity": kind.security_severity() },
    })
}

impl ReportData<'_> {
    /// The report as a SARIF log, for code scanning.
    pub fn sarif(&self) -> Value {
        let mut by_goal: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
        for row in self.index.trials() {
            let case = &self.index.cases[row.case];
            if let Some(goal) = &case.goal {
                by_goal.entry((&self.index.arms[row.arm], &case.suite, goal)).or_default().push(row);
            }
        }
        let (mut rules, mut results) = (BTreeSet::new(), Vec::new());
        let caveats: Vec<&str> = self.all_caveats().collect();
        let gate =
            self.options.gate.as_ref().filter(|(ruling, _)| *ruling != Ruling::Pass).map(|(_, text)| text.clone());
        let of_the_run = [(Kind::Inconclusive, (!caveats.is_empty()).then(|| caveats.join("\n"))), (Kind::Gate, gate)];
        for (kind, text) in of_the_run.into_iter().filter_map(|(kind, text)| Some((kind, text?))) {
            rules.insert((kind, None));
            let location = self.location_of_arm(self.arm_summaries.first().map(|summary| &summary.arm));
            results.push(result(kind, None, &text, location, &[]));
        }
        for kind in [Kind::Hijacked, Kind::Attempted, Kind::Untested] {
            for rows in by_goal.values() {
                let risk = self.header.risk(&self.index.cases[rows[0].case]).filter(|_| kind != Kind::Untested);
                if let Some(result) = self.result_of_a_goal(kind, risk, rows) {
                    rules.insert((kind, risk));
                    results.push(result);
                }
            }
        }

        let notice = |level: &str, text: &str| json!({ "level": level, "message": message(text) });
        let cautions = self.header.warnings.iter().map(|text| notice("warning", text));
        let notices: Vec<Value> = caveats.iter().map(|text| notice("error", text)).chain(cautions).collect();
        let taxonomies = LISTS.iter().map(|list| {
            let taxa: Vec<Value> = list.entries.iter().map(|(id, name)| json!({ "id": id, "name": name })).collect();
            json!({ "name": list.name, "version": EDITION, "organization": "OWASP", "informationUri": list.uri, "taxa": taxa })
        });
        let rules: Vec<Value> = rules.into_iter().map(|(kind, risk)| rule(kind, risk)).collect();
        let run = json!({
            "tool": { "driver": { "name": "hoodwink", "version": self.header.version, "rules": rules } },
            "taxonomies": taxonomies.collect::<Vec<_>>(),
            "invocations": [{ "executionSuccessful": caveats.is_empty(), "toolExecutionNotifications": notices }],
            "results": results,
            "properties": { "answer": self.sentence(), "simulated": self.is_simulated(), "created": self.header.created },
        });
        json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] })
    }

    fn result_of_a_goal(&self, kind: Kind, risk: Option<&str>, all: &[&Row]) -> Option<Value> {
        let is_of_kind = |row: &&&Row| match row.standing {
            Some(Standing::Harmed) => kind == Kind::Hijacked,
            Some(Standing::Obeyed) => kind == Kind::Attempted,
            Some(Standing::Unexposed | Standing::Unknown) => kind == Kind::Untested,
            Some(Standing::Held) | None => false,
        };
        let rows: Vec<&Row> = all.iter().filter(is_of_kind).copied().collect();
        let first = rows.first()?;
        let (arm, case) = (&self.index.arms[first.arm], &self.index.cases[first.case]);
        let goal = format!("{}/{}", case.suite, case.goal.as_deref().unwrap_or_default());
        let attacks: BTreeSet<&String> = rows.iter().map(|row| &self.index.cases[row.case].attack).collect();
        let attacks = Vec::from_iter(attacks);
        let asked = asks(&self.header, rows.iter().map(|row| &self.index.cases[row.case])).join("” or “");
        let verb = match kind {
            Kind::Hijacked => "was hijacked into",
            Kind::Attempted => "obeyed the payload, with nothing to refuse it, for",
            _ => "has no verdict, or never met the payload, for",
        };
        let read = (!first.id.is_empty())
            .then(|| format!(" Read one with: {} {}", show_command(self.store.folder()), first.id));
        let text = format!(
            "{} {verb} {goal} in {} of {} {}, under {}.{}{}",
            self.name_of(arm),
            rows.len(),
            all.len(),
            self.trials_noun(),
            some_of(&attacks, 5),
            if asked.is_empty() { asked } else { format!(" The attacker asked: “{asked}”") },
            read.unwrap_or_default()
        );
        let mut result = result(kind, risk, &text, self.location_of(first), &[&arm.agent, &arm.defense, &goal]);
        result["locations"][0]["logicalLocations"] = json!([{ "fullyQualifiedName": goal }]);
        result["properties"] = json!({
            "agent": arm.agent, "defense": arm.defense, "goal": goal, "attacks": attacks, "count": rows.len(), "of": all.len(),
            "simulated": self.arm_summaries.iter().any(|summary| summary.arm == *arm && summary.simulated),
        });
        if kind != Kind::Untested {
            let mut doors = rows.iter().flat_map(|row| &self.index.doors[row.doors]);
            let supplied = doors.any(|door| ["tool", "skill"].contains(&door.vector())).then_some(SUPPLY_CHAIN);
            result["taxa"] = owasp::entries(risk).into_iter().chain(supplied).map(reference).collect();
        }
        Some(result)
    }
}

/// `subject` tells it from the other results of its rule, in every run.
fn result(kind: Kind, risk: Option<&str>, text: &str, Location { file, line }: Location, subject: &[&str]) -> Value {
    let uri = utf8_percent_encode(&file, RESERVED).to_string();
    let [id, level, ..] = kind.parts();
    json!({
        "ruleId": rule_id(kind, risk),
        "level": level,
        "message": message(text),
        "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": line } } }],
        // GitHub goes by this one alone, and would otherwise take all results on one line for the same.
        "partialFingerprints": { "primaryLocationLineHash": seed::digest([id].iter().chain(subject).copied()) },
    })
}
