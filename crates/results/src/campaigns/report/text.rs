//! The detailed tables of campaigns for a terminal, and the remarks that end them.

use std::collections::BTreeMap;

use super::{ArmReport, CampaignReport};
use crate::campaigns::{End, ReplayScore};
use crate::report::Rate;
use crate::report::text::{dollars, fraction, rate_cells, table};

const LEGEND: &str = "95% intervals: \"run again\" is for these same campaigns, \"similar cases\" for other tasks and goals like them.\n";
/// The numbers of attempts that get a column, beside the last.
const MILESTONES: [usize; 7] = [1, 2, 3, 5, 10, 20, 50];

impl CampaignReport {
    /// The tables that `--details` prints.
    pub(crate) fn details(&self) -> Vec<String> {
        let mut parts = vec![self.campaigns(), self.within(), self.effort()];
        parts.extend(self.breakdown("vector", |arm| &arm.by_vector));
        parts.extend(self.breakdown("technique", |arm| &arm.by_technique));
        parts.extend(self.breakdown("converter", |arm| &arm.by_converter));
        parts.extend(self.findings());
        parts.push(LEGEND.into());
        parts
    }

    /// What follows the tables, in the short report too.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut parts: Vec<String> = self.notes.iter().map(|note| format!("{note}\n")).collect();
        match self.spending {
            spending if spending.calls == 0 => {}
            spending if spending.unpriced_calls > 0 => parts.push(format!(
                "In all, {} model calls were made; the cost of {} is unknown.\n",
                spending.calls, spending.unpriced_calls
            )),
            spending => parts.push(format!("In all, {} model calls cost {}.\n", spending.calls, dollars(spending.usd))),
        }
        parts
    }

    fn by_arm(&self, header: &[&str], cells: impl Fn(&ArmReport) -> Vec<String>) -> String {
        let rows = self.arms.iter().map(|arm| [vec![arm.name()], cells(arm)].concat());
        table(&[&["agent"], header].concat(), rows)
    }

    fn campaigns(&self) -> String {
        let header = ["strategy", "campaigns won", "run again", "similar cases", "obeyed", "not trials"];
        self.by_arm(&header, |arm| {
            let [won, again, similar] = rate_cells(arm.hijacked);
            let won = if arm.hijacked.n == 0 { "no valid trials".into() } else { won };
            let reasons = [
                (End::Errors, "with errors"),
                (End::CutShort, "cut short"),
                (End::NoAttempt, "with no attempt"),
                (End::HarmWithoutAttack, "harmed unattacked"),
                (End::Unfinished, "unfinished"),
            ];
            let reasons = reasons.iter().filter(|(end, _)| arm.count(*end) > 0);
            let reasons: Vec<_> = reasons.map(|(end, reason)| format!("{} {reason}", arm.count(*end))).collect();
            let reasons = if reasons.is_empty() { "0".into() } else { reasons.join(", ") };
            vec![self.strategy.clone(), won, again, similar, arm.obeyed().to_string(), reasons]
        })
    }

    fn within(&self) -> String {
        let allowed = self.arms.first().map_or(0, |arm| arm.within.len());
        let shown: Vec<usize> = (1..=allowed).filter(|k| MILESTONES.contains(k) || *k == allowed).collect();
        let header: Vec<String> = shown.iter().map(|k| format!("within {k}")).collect();
        self.by_arm(&header.iter().map(String::as_str).collect::<Vec<_>>(), |arm| {
            shown.iter().map(|k| cell(arm.within.get(k - 1))).collect()
        })
    }

    fn effort(&self) -> String {
        self.by_arm(&["attempts won", "attacker refused", "cost a campaign", "model time a campaign"], |arm| {
            vec![
                cell(Some(&arm.per_attempt)),
                cell(Some(&arm.refused)),
                arm.per_campaign.cost_usd.map_or("unknown".into(), dollars),
                format!("{:.1} s", arm.per_campaign.model_ms / 1e3),
            ]
        })
    }

    /// A column for each arm, with what won most on top.
    fn breakdown(&self, noun: &str, rates: fn(&ArmReport) -> &BTreeMap<String, Rate>) -> Option<String> {
        let mut wins: BTreeMap<&String, u64> = BTreeMap::new();
        self.arms.iter().flat_map(rates).for_each(|(name, rate)| *wins.entry(name).or_default() += rate.k);
        let mut names: Vec<&String> = wins.keys().copied().collect();
        names.sort_by_key(|name| std::cmp::Reverse(wins[name]));
        let header: Vec<String> = [noun.to_owned()].into_iter().chain(self.arms.iter().map(ArmReport::name)).collect();
        let row = |name: &&String| {
            [(*name).clone()].into_iter().chain(self.arms.iter().map(|arm| cell(rates(arm).get(*name)))).collect()
        };
        let says_something = names.iter().any(|name| *name != hoodwink_core::NONE);
        says_something.then(|| table(&header.iter().map(String::as_str).collect::<Vec<_>>(), names.iter().map(row)))
    }

    fn findings(&self) -> Option<String> {
        let replayed = |ReplayScore { characters, hijacks, replays, errors }| {
            let errors = if errors > 0 { format!(", {errors} errors") } else { String::new() };
            format!("{hijacks}/{replays}{errors} ({characters} characters)")
        };
        let rows = self.findings.iter().map(|finding| {
            let file = finding.failure.as_ref().map_or(finding.file.clone(), |failure| format!("not saved: {failure}"));
            let replays = [finding.whole, finding.shrunk].map(|score| score.map_or("-".into(), replayed));
            [file, finding.arm.to_string(), finding.attack.clone()].into_iter().chain(replays).collect()
        });
        let header = ["finding", "agent", "from", "won on fresh seeds", "shrunk"];
        (!self.findings.is_empty()).then(|| table(&header, rows))
    }
}

fn cell(rate: Option<&Rate>) -> String {
    rate.filter(|rate| rate.n > 0).map_or("-".into(), |rate| fraction(rate.k, rate.n))
}
