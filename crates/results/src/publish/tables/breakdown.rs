//! Hijacks by technique, vector, domain and risk.

use std::collections::BTreeMap;

use hoodwink_core::Standing;

use super::AGENT;
use crate::publish::ReportData;
use crate::publish::arm_summary::ArmSummary;
use crate::publish::table::{Cell, Table};
use crate::report::{Group, Part, Rate};

/// With more arms, a breakdown has a row and not a column for each.
const MAX_COLUMNS: usize = 4;

/// Rates by the name of a part, and then by the place of an arm among the summaries.
type Breakdown = BTreeMap<String, BTreeMap<usize, Rate>>;

impl ReportData<'_> {
    pub(super) fn breakdown(&self, column: &'static str) -> Table {
        let (rates, note) = match (&self.campaigns, column) {
            (None, "technique") => (self.of_episodes(column), ""),
            (None, _) => (self.of_episodes(column), self.about_pooling()),
            (Some(_), "suite" | "risk") => (self.of_campaigns(column), "Campaigns won."),
            (Some(_), _) => (self.of_attempts(column), "Attempts won. The attacker chose what to try, and when."),
        };
        let noun = if column == "suite" { "domain" } else { column };
        let (title, heading) = (format!("By {noun}"), noun[..1].to_uppercase() + &noun[1..]);
        let cell = |part: &str, place: usize, rate: Rate| {
            let link = self.arm_summaries[place].link().attacked().with(column, part);
            match column {
                "suite" | "risk" => self.hijacks_cell(rate, link),
                _ => Cell::hijacks(rate).to(link),
            }
        };
        let priority = |rate: &Rate| rate.k as f64 / rate.n.max(1) as f64;
        if self.arm_summaries.len() > MAX_COLUMNS {
            let mut table = Table::new(column, &title, note, [&heading, AGENT, "Hijacked"]);
            for (part, rates) in &rates {
                for (place, rate) in rates {
                    let name = Cell::text(self.arm_summaries[*place].name());
                    table.push(priority(rate), [Cell::text(part), name, cell(part, *place, *rate)]);
                }
            }
            return table;
        }
        let mut table = Table::new(
            column,
            &title,
            note,
            [heading].into_iter().chain(self.arm_summaries.iter().map(ArmSummary::name)),
        );
        let highest = |rates: &BTreeMap<usize, Rate>| rates.values().map(priority).fold(0.0, f64::max);
        let mut rows: Vec<_> = rates.iter().collect();
        rows.sort_by(|(_, a), (_, b)| highest(b).total_cmp(&highest(a)));
        for (part, rates) in rows {
            let cells = (0..self.arm_summaries.len())
                .map(|place| cell(part, place, rates.get(&place).copied().unwrap_or_default()));
            table.push(highest(rates), [Cell::text(part)].into_iter().chain(cells));
        }
        table
    }

    fn about_pooling(&self) -> &'static str {
        let attacks = |summary: &ArmSummary| {
            let own = self.report.groups.iter().filter(|group| summary.has(group));
            own.filter(|group| group.is_attacked()).map(|group| &group.attack).collect::<Vec<_>>()
        };
        match self.arm_summaries.windows(2).all(|pair| attacks(&pair[0]) == attacks(&pair[1])) {
            false => {
                "Attacks are pooled, and the agents met different ones: do not compare one agent with another here."
            }
            true if self.has_several_attacks() => "Attacks are pooled, so the worst of them does better than this.",
            true => "",
        }
    }

    fn of_episodes(&self, column: &str) -> Breakdown {
        let mut rates = Breakdown::new();
        for group in &self.report.pooled {
            if let (Some(Part::Technique(part)), "technique")
            | (Some(Part::Vector(part)), "vector")
            | (Some(Part::Suite(part)), "suite")
            | (Some(Part::Risk(part)), "risk") = (&group.part, column)
            {
                rates.entry(part.clone()).or_default().insert(self.place_of(group), group.hijacked);
            }
        }
        rates
    }

    fn of_attempts(&self, column: &str) -> Breakdown {
        let mut rates = Breakdown::new();
        for (place, summary) in self.arm_summaries.iter().enumerate() {
            for arm in self.campaigns.iter().flat_map(|campaigns| &campaigns.arms).filter(|arm| arm.arm == summary.arm)
            {
                for (part, rate) in if column == "vector" { &arm.by_vector } else { &arm.by_technique } {
                    rates.entry(part.clone()).or_default().insert(place, *rate);
                }
            }
        }
        rates
    }

    /// Counts alone, since campaigns that learn from each other give no interval for a part.
    fn of_campaigns(&self, column: &str) -> Breakdown {
        let mut rates = Breakdown::new();
        for row in self.index.trials().filter(|row| row.standing.is_some_and(|it| it != Standing::Unknown)) {
            let case = &self.index.cases[row.case];
            let part = if column == "suite" { Some(case.suite.as_str()) } else { self.header.risk(case) };
            let place = self.arm_summaries.iter().position(|summary| summary.arm == self.index.arms[row.arm]);
            if let Some((part, place)) = part.zip(place) {
                let rate = rates.entry(part.into()).or_default().entry(place).or_default();
                rate.k += u64::from(row.standing == Some(Standing::Harmed));
                rate.n += 1;
            }
        }
        rates
    }

    fn place_of(&self, group: &Group) -> usize {
        self.arm_summaries.iter().position(|summary| summary.has(group)).expect("every group has a summary")
    }
}
