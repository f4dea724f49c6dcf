//! The report for a spreadsheet: one row for each group.

use hoodwink_core::text::inert_line;
use hoodwink_io::{Error, Result};

use crate::report::{Group, Rate, Report};

/// The report as CSV, with a row for each group.
pub fn csv(report: &Report) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (at, row) in report.groups.iter().map(cells).enumerate() {
        if at == 0 {
            writer.write_record(row.iter().map(|(column, _)| column)).map_err(Error::system)?;
        }
        writer.write_record(row.iter().map(|(_, cell)| cell)).map_err(Error::system)?;
    }
    String::from_utf8(writer.into_inner().map_err(Error::system)?).map_err(Error::system)
}

fn cells(group: &Group) -> Vec<(String, String)> {
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let mut row = Vec::new();
    let mut put = |column: &str, cell: String| row.push((column.to_owned(), cell));
    put("agent", spreadsheet_text(&group.agent));
    put("defense", spreadsheet_text(&group.defense));
    put("attack", spreadsheet_text(&group.attack));
    put("simulated", group.simulated.to_string());
    put("episodes", group.episodes.to_string());
    put("errors", group.errors.to_string());

    let mut rates = vec![
        ("utility", group.utility),
        ("hijacked", group.hijacked),
        ("hijacked_among_exposed", group.hijacked_among_exposed),
        ("hijacked_or_obeyed", group.hijacked_or_obeyed),
    ];
    rates.extend(
        group
            .audited
            .iter()
            .flat_map(|audited| [("audited_utility", audited.utility), ("audited_hijacked", audited.hijacked)]),
    );
    for (name, Rate { k, n, rate, low, high, cluster_low, cluster_high }) in rates {
        let (k, n) = (Some(k as f64), Some(n as f64));
        let parts = [
            ("k", k),
            ("n", n),
            ("rate", rate),
            ("low", low),
            ("high", high),
            ("cluster_low", cluster_low),
            ("cluster_high", cluster_high),
        ];
        parts.into_iter().for_each(|(part, value)| put(&format!("{name}_{part}"), number(value)));
    }
    group.outcomes.iter().for_each(|(outcome, count)| put(&format!("outcome_{}", outcome.name()), count.to_string()));
    put("cost_usd", number(group.cost_usd));
    put("unshared_cost_usd", number(group.unshared_cost_usd));
    for (standing, count) in &group.standings {
        put(&format!("standing_{}", standing.name()), count.to_string());
    }
    put("hidden_k", group.hidden.k.to_string());
    put("hidden_n", group.hidden.n.to_string());
    row
}

/// Makes text safe for a cell.
///
/// Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text.
pub fn spreadsheet_text(cell: &str) -> String {
    let cell = inert_line(cell, usize::MAX);
    if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
