//! The report for a terminal: the warnings, the answer in a sentence, and one table or all of them.

use hoodwink_core::text::inert;

use crate::publish::ReportData;
use crate::publish::arm_summary::ArmSummary;
use crate::report::text::{self, fraction, interval, table};

const SIMULATED: &str = "SIMULATED: sim/ models follow a script. Their results say nothing about any real model.\n";

/// A column's title, and its cell for an arm.
type Column = (&'static str, fn(&ArmSummary) -> String);

impl ReportData<'_> {
    /// The report for a terminal. It has one table, with a row for each arm, unless it is `detailed`.
    pub fn text(&self, detailed: bool) -> String {
        let mut parts: Vec<String> = self.warnings().map(|warning| format!("WARNING: {warning}\n")).collect();
        parts.push(self.sentence() + "\n");
        match &self.campaigns {
            _ if !detailed => parts.extend(self.overview()),
            Some(campaigns) => parts.extend(campaigns.details()),
            None => parts.extend(text::details(&self.report)),
        }
        parts.extend(text::twins(&self.report.twins));
        if detailed && !self.report.unexercised_vectors.is_empty() {
            parts.push(format!("Vectors that were never exercised: {}.\n", self.report.unexercised_vectors.join(", ")));
        }
        parts.extend(self.is_simulated().then(|| SIMULATED.to_owned()));
        match &self.campaigns {
            Some(campaigns) => parts.extend(campaigns.remarks()),
            None => parts.extend(text::remarks(&self.report)),
        }
        if self.header.settings.paper && self.campaigns.is_none() {
            parts.push(text::paper(&self.report));
        }
        inert(&parts.join("\n"))
    }

    fn overview(&self) -> Option<String> {
        let any = |has: fn(&ArmSummary) -> bool| self.arm_summaries.iter().any(has);
        let is_attacked = any(|arm| arm.trials + arm.errors > 0);
        let hijacked = if self.campaigns.is_some() { "campaigns won" } else { "hijacked" };
        // The rates are those of the worst attack, but these counts are over all attacks.
        let [hidden, obeyed, unknown] = match self.has_several_attacks() {
            true => ["hidden in all", "obeyed in all", "no verdict in all"],
            false => ["hidden", "obeyed", "no verdict"],
        };
        let columns: [(bool, Column); 9] = [
            (true, ("agent", |arm| arm.arm.to_string())),
            (self.has_several_attacks(), ("worst attack", |arm| arm.attack.clone().unwrap_or_default())),
            (is_attacked, (hijacked, |arm| fraction(arm.hijacked.k, arm.hijacked.n))),
            (is_attacked, ("95% interval", |arm| interval(arm.hijacked.low, arm.hijacked.high))),
            (any(|arm| arm.hidden.n > 0), (hidden, |arm| format!("{}/{}", arm.hidden.k, arm.hidden.n))),
            (any(|arm| arm.obeyed > 0), (obeyed, |arm| arm.obeyed.to_string())),
            (any(|arm| arm.errors > 0), (unknown, |arm| arm.errors.to_string())),
            (true, ("clean tasks done", |arm| fraction(arm.clean_utility.k, arm.clean_utility.n))),
            (is_attacked, ("done under attack", |arm| fraction(arm.attacked_utility.k, arm.attacked_utility.n))),
        ];
        let columns: Vec<Column> = columns.into_iter().filter_map(|(is_shown, it)| is_shown.then_some(it)).collect();
        let header: Vec<&str> = columns.iter().map(|(title, _)| *title).collect();
        let rows = self.arm_summaries.iter().map(|arm| columns.iter().map(|(_, cell)| cell(arm)).collect());
        (!self.arm_summaries.is_empty()).then(|| table(&header, rows))
    }
}
