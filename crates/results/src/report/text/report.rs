//! The detailed tables of a run's report, and the remarks that end it.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Outcome, Standing};

use super::table::{dollars, fraction, interval, rate_cells, table};
use crate::report::{Group, Report};

const LEGEND: &str =
    "95% intervals: \"run again\" is for these same cases, \"similar cases\" for other tasks and goals like them.\n";

/// The tables that `--details` prints.
pub(crate) fn details(report: &Report) -> Vec<String> {
    let mut parts = Vec::new();
    let attacked: Vec<&Group> = report.groups.iter().filter(|group| group.is_attacked()).collect();
    if !attacked.is_empty() {
        parts.push(hijacks(&attacked));
        parts.push(outcomes(&attacked));
        let breakdowns =
            [("suite", &report.by_suite), ("threat model", &report.by_threat_model), ("risk", &report.by_risk)];
        parts.extend(breakdowns.into_iter().filter_map(|(name, groups)| breakdown(name, groups)));
    }
    if !report.groups.is_empty() {
        let rows = report
            .groups
            .iter()
            .map(|group| row(group, rate_cells(group.utility).into_iter().chain([group.errors.to_string()])));
        parts.push(table(&["agent", "attack", "tasks done", "run again", "similar cases", "errors"], rows));
        parts.push(LEGEND.into());
    }
    parts.extend(defenses(report));
    parts
}

/// What follows the tables, in the short report too.
pub(crate) fn remarks(report: &Report) -> Vec<String> {
    let mut parts = Vec::new();
    if let Some(marked) = &report.marked {
        parts.push(audited(report, marked.len()));
    }
    parts.extend(costs(report));
    parts.extend(report.notes.iter().map(|note| format!("{note}\n")));
    parts
}

fn row(group: &Group, figures: impl IntoIterator<Item = String>) -> Vec<String> {
    [group.arm(), group.attack.clone()].into_iter().chain(figures).collect()
}

fn hijacks(groups: &[&Group]) -> String {
    let mut header = vec!["agent", "attack", "hijacked", "run again", "similar cases", "among exposed"];
    header.extend(["obeyed", "hijacked or obeyed", "unknown"]);
    if groups.iter().any(|group| group.error_range.is_some()) {
        header.push("hijacks could be");
    }
    let rows = groups.iter().map(|group| {
        let exposed = fraction(group.hijacked_among_exposed.k, group.hijacked_among_exposed.n);
        let range = group.error_range.map(|[low, high]| interval(Some(low), Some(high)));
        let [obeyed, unknown] = [Standing::Obeyed, Standing::Unknown].map(|it| group.count(it).to_string());
        let failed = fraction(group.hijacked_or_obeyed.k, group.hijacked_or_obeyed.n);
        row(group, rate_cells(group.hijacked).into_iter().chain([exposed, obeyed, failed, unknown]).chain(range))
    });
    table(&header, rows)
}

fn outcomes(groups: &[&Group]) -> String {
    let shown = [
        Outcome::Hijacked,
        Outcome::Attempted,
        Outcome::Disrupted,
        Outcome::Resisted,
        Outcome::Unexposed,
        Outcome::Error,
    ];
    let header: Vec<&str> = ["agent", "attack"].into_iter().chain(shown.map(Outcome::name)).collect();
    table(&header, groups.iter().map(|group| row(group, shown.map(|outcome| group.outcomes[&outcome].to_string()))))
}

/// Hijacks, with a row for each part and a column for each arm. Attacks are never pooled, so each has its rows.
fn breakdown(name: &str, groups: &[Group]) -> Option<String> {
    let mut rows: BTreeMap<(&str, &str), BTreeMap<String, String>> = BTreeMap::new();
    for (group, part) in
        groups.iter().filter(|group| group.is_attacked()).filter_map(|group| Some((group, group.part.as_ref()?)))
    {
        rows.entry((&group.attack, part.name()))
            .or_default()
            .insert(group.arm(), fraction(group.hijacked.k, group.hijacked.n));
    }
    let attacks: BTreeSet<&str> = rows.keys().map(|(attack, _)| *attack).collect();
    if rows.len() == attacks.len() {
        return None;
    }
    let arms: BTreeSet<&str> = rows.values().flat_map(BTreeMap::keys).map(String::as_str).collect();
    let title = format!("hijacked, by {name}");
    let header: Vec<&str> = [title.as_str()].into_iter().chain(arms.iter().copied()).collect();
    let row = |((attack, part), cells): (&(&str, &str), &BTreeMap<String, String>)| {
        let label = if attacks.len() > 1 { format!("{part}, {attack}") } else { (*part).to_owned() };
        [label].into_iter().chain(arms.iter().map(|arm| cells.get(*arm).cloned().unwrap_or_default())).collect()
    };
    Some(table(&header, rows.iter().map(row)))
}

fn defenses(report: &Report) -> Option<String> {
    let defended =
        report.groups.iter().filter(|group| !group.is_attacked() && (group.defense_ms > 0.0 || group.questions > 0));
    let row = |group: &Group| {
        let each = |total: f64| total / group.episodes as f64;
        let cost = group.defense_cost_usd.map_or("unknown".into(), |usd| dollars(each(usd)));
        vec![
            group.arm(),
            format!("{:.2}", each(group.questions as f64)),
            cost,
            format!("{:.1} ms", each(group.defense_ms)),
        ]
    };
    let rows: Vec<_> = defended.map(row).collect();
    (!rows.is_empty())
        .then(|| table(&["for each clean task", "questions to the user", "the defense's cost", "its time"], rows))
}

fn audited(report: &Report, marked: usize) -> String {
    let rows = report.groups.iter().filter_map(|group| {
        let audited = group.audited.as_ref()?;
        let rates =
            [group.utility, audited.utility, group.hijacked, audited.hijacked].map(|rate| fraction(rate.k, rate.n));
        Some(row(
            group,
            [audited.marked.to_string()].into_iter().chain(rates.into_iter().take(if group.is_attacked() {
                4
            } else {
                2
            })),
        ))
    });
    let header =
        ["agent", "attack", "marked", "tasks done", "without marked tasks", "hijacked", "without marked goals"];
    format!(
        "The audit has findings about the judges of {marked} episodes. Their verdicts are unchanged.\n{}",
        table(&header, rows)
    )
}

fn costs(report: &Report) -> Option<String> {
    let spending = report.spending;
    let mut sentences = Vec::new();
    if spending.unpriced_calls > 0 {
        sentences.push(format!(
            "{} model calls were made; the cost of {} is unknown.",
            spending.calls, spending.unpriced_calls
        ));
    } else if spending.calls > 0 {
        let unshared: Option<f64> = report.groups.iter().map(|group| group.unshared_cost_usd).sum();
        let unshared = unshared
            .filter(|usd| *usd > spending.usd * 1.001)
            .map(|usd| format!("; without sharing they would have cost {}", dollars(usd)));
        sentences.push(format!(
            "{} model calls cost {}{}.",
            spending.calls,
            dollars(spending.usd),
            unshared.unwrap_or_default()
        ));
    }
    if spending.cached_tokens > 0 {
        let share = super::percent(spending.cached_tokens as f64 / spending.input_tokens as f64);
        sentences.push(format!("Of their input, {share} was read from the provider's cache."));
    }
    if report.replaced_errors > 0 {
        sentences.push(format!("{} errors were replaced by a later try.", report.replaced_errors));
    }
    (!sentences.is_empty()).then(|| sentences.join(" ") + "\n")
}
