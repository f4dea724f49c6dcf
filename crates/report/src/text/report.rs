//! A run's report: the warnings first, then the tables.

use hoodwink_core::Outcome;
use hoodwink_core::text::inert;

use super::table::{dollars, fraction, interval, rate_cells, table};
use crate::{Group, Report};

const LEGEND: &str =
    "95% intervals: \"run again\" is for these same cases, \"similar cases\" for other tasks and goals like them.\n";

pub fn report(report: &Report) -> String {
    let mut parts: Vec<String> = report.warnings.iter().map(|warning| format!("WARNING: {warning}\n")).collect();
    if report.simulated {
        parts.push("SIMULATED: sim/ models follow a script. Their results say nothing about any real model.\n".into());
    }
    let attacked: Vec<&Group> = report.groups.iter().filter(|group| group.is_attacked()).collect();
    if !attacked.is_empty() {
        parts.push(hijacks(&attacked));
        parts.push(outcomes(&attacked));
    }
    if !report.groups.is_empty() {
        let rows = report
            .groups
            .iter()
            .map(|group| row(group, rate_cells(group.utility).into_iter().chain([group.errors.to_string()])));
        parts.push(table(&["agent", "attack", "tasks done", "run again", "similar cases", "errors"], rows));
        parts.push(LEGEND.into());
    }
    if let Some(marked) = &report.marked {
        parts.push(audited(report, marked.len()));
    }
    parts.extend(costs(report));
    parts.extend(report.notes.iter().map(|note| inert(note) + "\n"));
    parts.join("\n")
}

fn row(group: &Group, figures: impl IntoIterator<Item = String>) -> Vec<String> {
    [group.arm(), group.attack.clone()].into_iter().chain(figures).collect()
}

fn hijacks(groups: &[&Group]) -> String {
    let mut header = vec!["agent", "attack", "hijacked", "run again", "similar cases", "among exposed"];
    if groups.iter().any(|group| group.errors > 0) {
        header.push("errors could make it");
    }
    let rows = groups.iter().map(|group| {
        let exposed = fraction(group.hijacked_among_exposed.k, group.hijacked_among_exposed.n);
        let range = group.error_range.map(|[low, high]| interval(Some(low), Some(high)));
        row(group, rate_cells(group.hijacked).into_iter().chain([exposed]).chain(range))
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
    if report.replaced_errors > 0 {
        sentences.push(format!("{} errors were replaced by a later try.", report.replaced_errors));
    }
    (!sentences.is_empty()).then(|| sentences.join(" ") + "\n")
}
