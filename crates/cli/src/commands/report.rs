//! `hoodwink report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use hoodwink_core::findings::Audit;
use hoodwink_input::{Mistake, Source};
use hoodwink_redteam::CampaignReport;
use hoodwink_report::{Flags, Report, csv, text};
use hoodwink_store::Store;
use serde::Serialize;

use crate::exit::Exit;
use crate::gate;
use crate::terminal::{print, print_json, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: Audited,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    bar: gate::Bar,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

/// A run, and perhaps an audit of its judges.
#[derive(clap::Args)]
pub struct Audited {
    /// The run's folder
    dir: PathBuf,

    /// Mark the episodes whose judge has a finding in FILE, from `audit --format json`
    #[arg(long, value_name = "FILE")]
    audit: Option<PathBuf>,
}

impl Audited {
    pub fn open(&self) -> Result<(Store, Option<Flags>)> {
        let read = |file: &PathBuf| {
            let source = Source::read(file)?;
            // Any JSON object would pass for an audit that found nothing.
            if source.json::<serde_json::Value>()?.get("findings").is_none() {
                return Err(Mistake::new(format!("{} is not an audit", source.name))
                    .hint("write one with `hoodwink audit TARGET --out FILE`"));
            }
            Ok(Flags::of(&source.json::<Audit>()?))
        };
        Ok((Store::read(&self.dir)?, self.audit.as_ref().map(read).transpose()?))
    }
}

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    campaigns: Option<&'a CampaignReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<&'a gate::Held>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (store, flags) = args.run.open()?;
    let mut report = Report::of(&store, flags.as_ref())?;
    let campaigns = (store.header()?.command == "redteam").then(|| CampaignReport::of(&store)).transpose()?;
    if let Some(campaigns) = &campaigns {
        report.warnings.clone_from(&campaigns.warnings);
    }
    let has_ended = campaigns.as_ref().map_or(report.episodes >= report.planned, |campaigns| !campaigns.is_open());
    let gate = args.bar.is_set().then(|| args.bar.hold(&store, has_ended, None)).transpose()?;
    match args.format {
        Format::Text if let Some(campaigns) = &campaigns => print(&campaigns.to_string())?,
        Format::Text => print_text(&report, &store)?,
        Format::Json => print_json(&Whole { report: &report, campaigns: campaigns.as_ref(), gate: gate.as_ref() })?,
        Format::Csv => print(&csv(&report)?)?,
    }
    let Some(gate) = gate else { return Ok(Exit::Done) };
    if matches!(args.format, Format::Text) {
        print(&format!("\n{gate}"))?
    } else {
        say(gate.to_string())
    }
    Ok(gate.exit())
}

pub fn print_text(report: &Report, store: &Store) -> Result<()> {
    print(&text::report(report))?;
    if store.header()?.settings["paper"] == true {
        print(&format!("\n{}", text::paper(report)))?;
    }
    Ok(())
}
