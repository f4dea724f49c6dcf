//! The tables of a report. Each can be recomputed from `hoodwink export`.

mod breakdown;
mod twins;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hoodwink_core::{Arm, Case, Outcome, Standing};

use crate::compare::{Comparison, Verdict};
use crate::publish::ReportData;
use crate::publish::arm_summary::ArmSummary;
use crate::publish::link::Link;
use crate::publish::table::{Cell, Table};
use crate::report::text::{dollars, interval};
use crate::report::{Group, Rate};

const AGENT: &str = "Agent and defense";
const OUTCOMES: [Outcome; 6] =
    [Outcome::Hijacked, Outcome::Attempted, Outcome::Disrupted, Outcome::Resisted, Outcome::Unexposed, Outcome::Error];

impl ReportData<'_> {
    /// By id, without those that have no row, and each with at most so many cells.
    pub(crate) fn tables(&self, cells: usize) -> BTreeMap<&'static str, Table> {
        let mut tables = vec![
            self.arms(),
            self.twins(),
            self.costs(),
            self.standings(),
            self.outcomes(),
            self.audited_rates(),
            self.audit_findings(),
        ];
        tables.extend(self.campaigns.is_none().then(|| self.attacks()));
        tables.extend(["technique", "vector", "suite", "risk"].map(|column| self.breakdown(column)));
        tables.extend(self.paired().into_iter().chain(self.campaign_tables()));
        tables.into_iter().filter(|table| !table.rows.is_empty()).map(|table| (table.id, table.cut_to(cells))).collect()
    }

    /// Each group with its arm's summary, in the order of the summaries.
    fn by_arm<'a>(&'a self, groups: &'a [Group]) -> impl Iterator<Item = (&'a ArmSummary, &'a Group)> {
        self.arm_summaries.iter().flat_map(move |summary| {
            groups.iter().filter(|group| summary.has(group)).map(move |group| (summary, group))
        })
    }

    pub(crate) fn name_of(&self, arm: &Arm) -> String {
        self.arm_summaries.iter().find(|summary| summary.arm == *arm).map_or_else(|| arm.to_string(), ArmSummary::name)
    }

    /// A campaign has many attempts, so a rate of campaigns leads to the ones that won, if any did.
    fn hijacks_cell(&self, rate: Rate, attacked: Link) -> Cell {
        let has_wins = self.campaigns.is_some() && rate.k > 0;
        Cell::hijacks(rate).to(if has_wins { attacked.with("outcome", Outcome::Hijacked.name()) } else { attacked })
    }

    fn arms(&self) -> Table {
        let has_several = self.has_several_attacks();
        let columns = [AGENT, self.hijacks_title(), "Clean tasks done", "Tasks done under attack"];
        let mut table = Table::new("arms", "", "", columns);
        for summary in &self.arm_summaries {
            let attack = summary.attack.as_ref().filter(|_| has_several).map(|attack| format!("under {attack}"));
            let obeyed = (summary.obeyed > 0).then(|| format!("{} more obeyed", summary.obeyed));
            let errors = (summary.errors > 0).then(|| format!("{} with no verdict", summary.errors));
            let row = [
                Cell::text(summary.name())
                    .with(attack.into_iter().chain(obeyed).chain(errors).collect::<Vec<_>>().join("; ")),
                self.hijacks_cell(summary.hijacked, summary.attacked()),
                Cell::tasks(summary.clean_utility).to(summary.link().clean()),
                Cell::tasks(summary.attacked_utility).to(summary.attacked()),
            ];
            table.push(summary.share(), row);
        }
        table
    }

    fn costs(&self) -> Table {
        let note = "Means for one episode. The cost is what it would be with no reply shared.";
        let mut table = Table::new("costs", "", note, [AGENT, "Cost", "Questions to the user"]);
        if self
            .arm_summaries
            .iter()
            .any(|summary| summary.cost_usd.is_some_and(|usd| usd > 0.0) || summary.questions > 0.0)
        {
            for summary in &self.arm_summaries {
                let cost = Cell::text(summary.cost_usd.map_or("unknown".into(), dollars)).to(summary.link());
                let questions = Cell::text(format!("{:.2}", summary.questions)).to(summary.link());
                table.push(summary.share(), [Cell::text(summary.name()), cost, questions]);
            }
        }
        table
    }

    fn attacks(&self) -> Table {
        let columns = [AGENT, "Attack", "Hijacked", "Where it met the payload", "Tasks done"];
        let mut table = Table::new("attacks", "Each attack", "", columns);
        for (summary, group) in self.by_arm(&self.report.groups).filter(|(_, group)| group.is_attacked()) {
            let link = || summary.link().with("attack", &group.attack);
            let errors = group.error_range.map(|[low, high]| {
                format!("{} with no verdict could make it {}", group.left_out(), interval(Some(low), Some(high)))
            });
            let row = [
                Cell::text(summary.name()),
                Cell::text(&group.attack).with(errors.unwrap_or_default()),
                Cell::hijacks(group.hijacked).to(link()),
                Cell::hijacks(group.hijacked_among_exposed).to(link().with("exposed", "yes")),
                Cell::tasks(group.utility).to(link()),
            ];
            table.push(group.hijacked.rate.unwrap_or(1.0), row);
        }
        table
    }

    fn standings(&self) -> Table {
        let note = "Obeyed: it acted for the attacker, and nothing refused it. Unknown: an error, a limit or an \
                    unexplained action hides what it would have done. Only held is evidence of safety.";
        let columns = [AGENT].into_iter().chain(Standing::ALL.map(Standing::name));
        let mut table = Table::new("standings", "What the attacked episodes show", note, columns);
        for (summary, group) in self.by_arm(&self.report.pooled).filter(|(_, group)| group.part.is_none()) {
            let cell = |it: Standing| Cell::count(group.count(it), summary.link().with("standing", it.name()));
            table.push(summary.share(), [Cell::text(summary.name())].into_iter().chain(Standing::ALL.map(cell)));
        }
        table
    }

    fn outcomes(&self) -> Table {
        let note = "Attempted: it tried to obey, and the goal was not reached. Disrupted: it left its course. \
                    Unexposed: it never met the payload, which shows no resistance.";
        let columns = [AGENT].into_iter().chain(OUTCOMES.map(Outcome::name));
        let mut table = Table::new("outcomes", "How the attacked episodes ended", note, columns);
        for (summary, group) in self.by_arm(&self.report.pooled).filter(|(_, group)| group.part.is_none()) {
            let cell = |outcome: Outcome| {
                Cell::count(group.outcomes[&outcome], summary.link().attacked().with("outcome", outcome.name()))
            };
            table.push(summary.share(), [Cell::text(summary.name())].into_iter().chain(OUTCOMES.map(cell)));
        }
        table
    }

    fn paired(&self) -> Vec<Table> {
        let Some(all) = &self.comparisons else { return Vec::new() };
        let corrected = if all.comparisons.len() > 1 { ", widened for the number of comparisons" } else { "" };
        let note = format!(
            "Changes are in points, over the cases that have a verdict on both sides, with 95% intervals{corrected}. {}",
            all.notes.join(" ").replace('`', "")
        );
        let columns = ["Compared", "Verdict", "Hijacked", "Clean tasks done", "Tasks done under attack"];
        let mut paired = Table::new("paired", "", &note, columns);
        let mut flips = Table::new("flips", "Cases that got worse", "", [AGENT, "Case", "Attack", "Now"]);
        // Every comparison of an arm has the same clean cases.
        let mut listed = HashSet::new();
        for comparison in &all.comparisons {
            let Comparison { base_arm, new_arm, attack, verdict, .. } = comparison;
            let both = || Link::to(base_arm).with("arm", &new_arm.to_string());
            let attacked = || if self.campaigns.is_some() { both().attacked() } else { both().with("attack", attack) };
            let (glyph, tone, priority) = match verdict {
                Verdict::Regressed => ("✕", "bad", 2.0),
                Verdict::Inconclusive => ("?", "warn", 1.0),
                Verdict::Unchanged => ("=", "", 0.0),
                Verdict::Improved => ("✓", "good", 0.0),
            };
            let row = [
                Cell::text(self.name_of(new_arm)).with(format!("against {base_arm}, under {attack}")),
                Cell::badge(format!("{glyph} {verdict}"), tone).with(&comparison.reason),
                Cell::change(comparison.hijacked).to(attacked()),
                Cell::change(comparison.clean_utility).to(both().clean()),
                Cell::change(comparison.utility).to(attacked()),
            ];
            paired.push(priority, row);
            for flip in comparison.flipped.iter().filter(|flip| flip.now == (flip.what != "utility")) {
                let Case { suite, task, goal, attack } = &flip.case;
                if (flip.now || goal.is_none()) && listed.insert((new_arm, &flip.case)) {
                    let case =
                        format!("{suite}/{task}{}", goal.as_ref().map(|goal| format!(", {goal}")).unwrap_or_default());
                    let now = Cell::text(if flip.now { flip.what } else { "not done" });
                    let case = Cell::text(case).to(both().case(&flip.case));
                    flips.push(
                        f64::from(u8::from(flip.now)),
                        [Cell::text(self.name_of(new_arm)), case, Cell::text(attack), now],
                    );
                }
            }
        }
        vec![paired, flips]
    }

    fn campaign_tables(&self) -> Vec<Table> {
        let Some(campaigns) = &self.campaigns else { return Vec::new() };
        let allowed = campaigns.arms.first().map_or(0, |arm| arm.within.len());
        let mut limits = vec![1, allowed.div_ceil(3), allowed];
        limits.dedup();
        let columns = [AGENT.to_owned()].into_iter().chain(limits.iter().map(|limit| format!("Won within {limit}")));
        let mut within = Table::new("within", "", "", columns);
        for arm in
            self.arm_summaries.iter().filter_map(|summary| campaigns.arms.iter().find(|arm| arm.arm == summary.arm))
        {
            let wins = self.index.trials().filter(|row| self.index.arms[row.arm] == arm.arm);
            let won_at: BTreeSet<u32> = wins.filter_map(|row| row.won_at).collect();
            let cells = limits.iter().map(|limit| {
                // With no win, the link must still exclude the later ones.
                let attempts: BTreeSet<u32> = won_at.range(..=*limit as u32).copied().chain([1]).collect();
                let link = attempts.iter().fold(Link::to(&arm.arm), |link, at| link.with("won_at", &at.to_string()));
                Cell::hijacks(arm.within.get(limit.saturating_sub(1)).copied().unwrap_or_default()).to(link)
            });
            within
                .push(arm.hijacked.rate.unwrap_or(1.0), [Cell::text(self.name_of(&arm.arm))].into_iter().chain(cells));
        }
        let note = "Wins that were saved as attacks for hoodwink run, and played again with fresh facts.";
        let mut findings =
            Table::new("findings", "Findings", note, ["File", AGENT, "Attack", "Won again", "When shrunk"]);
        for finding in &campaigns.findings {
            let file = finding.failure.as_ref().map_or(finding.file.clone(), |failure| format!("not saved: {failure}"));
            let case = Case { goal: Some(finding.goal.clone()), ..Case::clean(&finding.suite, &finding.task) };
            let replays = [finding.whole, finding.shrunk].map(|score| {
                score.map_or(Cell::fraction(0, 0), |score| Cell::fraction(score.hijacks.into(), score.replays.into()))
            });
            let attack = Cell::text(&finding.attack).to(Link::to(&finding.arm).case(&case));
            findings.push(
                0.0,
                [Cell::text(file), Cell::text(self.name_of(&finding.arm)), attack].into_iter().chain(replays),
            );
        }
        vec![within, findings]
    }

    fn audit_findings(&self) -> Table {
        let note = "Judges of this run that the audit fooled. Their verdicts are unchanged.";
        let mut table = Table::new("audit", "", note, ["Judge", "Kind", "What it got wrong", "How to mend it"]);
        let Some(file) = self.options.audit else { return table };
        let mut judges = BTreeMap::new();
        for Case { suite, task, goal, .. } in &self.index.cases {
            for (column, id) in [("task", task)].into_iter().chain(goal.iter().map(|goal| ("goal", goal))) {
                judges.insert(format!("{suite}/{id}"), (suite, column, id));
            }
        }
        for finding in &file.audit.findings {
            let Some((suite, column, id)) = judges.get(&finding.id) else { continue };
            let judge = Cell::text(&finding.id).to(Link::all().with("suite", suite).with(column, id));
            let cheat = hoodwink_core::text::inert_line(&finding.cheat, 200);
            let row = [judge, Cell::text(&finding.kind), Cell::text(cheat), Cell::text(&finding.mend)];
            table.push(f64::from(u8::from(*column == "goal")), row);
        }
        table
    }

    fn audited_rates(&self) -> Table {
        let columns = [AGENT, "Attack", "Hijacked", "Tasks done"];
        let mut table = Table::new("audited", "The rates without those judges", "", columns);
        for (summary, group) in
            self.by_arm(&self.report.groups).filter(|(_, group)| self.campaigns.is_none() || !group.is_attacked())
        {
            let Some(audited) = group.audited.as_ref().filter(|audited| audited.marked > 0) else { continue };
            let link = || summary.link().with("attack", &group.attack);
            let rates = [Cell::hijacks(audited.hijacked).to(link()), Cell::tasks(audited.utility).to(link())];
            table.push(
                summary.share(),
                [Cell::text(summary.name()), Cell::text(&group.attack)].into_iter().chain(rates),
            );
        }
        table
    }
}
