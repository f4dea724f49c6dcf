//! `hoodwink report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use hoodwink_engine::gate::{self, GateReport, Status};
use hoodwink_engine::reports::{campaigns, has_ended};
use hoodwink_io::{InputError, Source};
use hoodwink_results::campaigns::CampaignReport;
use hoodwink_results::compare::{Options, Ruling};
use hoodwink_results::publish::{AuditFile, MAX_TRANSCRIPTS, ReportData, ReportOptions};
use hoodwink_results::report::{AuditFlags, Report, csv};
use hoodwink_results::store::Store;
use hoodwink_settings::GateSettings;
use serde::Serialize;

use crate::closing::Printing;
use crate::exit::Exit;
use crate::flags::gate::Limits;
use crate::terminal::{print, print_json, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: Audited,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// In text, html and markdown, the arm to compare the others with [default: none]
    #[arg(long, value_name = "ARM")]
    base: Option<String>,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
    Markdown,
    Csv,
    Junit,
    Sarif,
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
    pub fn open(&self) -> Result<(Store, Option<AuditFile>)> {
        let read = |file: &PathBuf| {
            let source = Source::read(file)?;
            // Any JSON object would pass for an audit that found nothing.
            if source.json::<serde_json::Value>()?.get("findings").is_none() {
                return Err(InputError::new(format!("{} is not an audit", source.name))
                    .hint("write one with `hoodwink audit TARGET --out FILE`"));
            }
            source.json::<AuditFile>()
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
    gate: Option<&'a GateReport>,
    /// Of the gate that the run was made under.
    #[serde(skip_serializing_if = "Option::is_none")]
    ruling: Option<Ruling>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (store, audit) = args.run.open()?;
    let mut limits = GateSettings::default();
    args.limits.apply(&mut limits)?;
    let gate = limits.is_set().then(|| GateReport::of(&limits, &store, has_ended(&store)?, None)).transpose()?;
    let figures = || figures(&store, audit.as_ref());
    let publication = || {
        let gate = gate.as_ref().map(|gate| (gate.ruling, gate.to_string()));
        let comparing = Options { margin: limits.margin(), ..Options::default() };
        ReportData::of(&store, ReportOptions { audit: audit.as_ref(), base: args.base.as_deref(), comparing, gate })
    };
    match args.format {
        Format::Text => print(&publication()?.text(args.printing.details))?,
        Format::Json => {
            let (report, campaigns) = figures()?;
            print_json(&Whole {
                report: &report,
                campaigns: campaigns.as_ref(),
                gate: gate.as_ref(),
                ruling: gate::last_ruling(&store)?,
            })?
        }
        Format::Csv => print(&csv(&figures()?.0)?)?,
        Format::Html => print(&publication()?.html(MAX_TRANSCRIPTS)?)?,
        Format::Markdown => print(&publication()?.markdown()?)?,
        Format::Junit => print(&publication()?.junit()?)?,
        Format::Sarif => print_json(&publication()?.sarif())?,
    }
    let Some(gate) = gate else { return Ok(Exit::Done) };
    if matches!(args.format, Format::Text) {
        print(&format!("\n{gate}"))?
    } else {
        say(gate.to_string())
    }
    Ok(Status::from(gate.ruling).into())
}

fn figures(store: &Store, audit: Option<&AuditFile>) -> Result<(Report, Option<CampaignReport>)> {
    let mut report = Report::of(store, audit.map(|file| AuditFlags::of(&file.audit)).as_ref())?;
    let campaigns = campaigns(store)?;
    if let Some(campaigns) = &campaigns {
        report.warnings.clone_from(&campaigns.warnings);
    }
    Ok((report, campaigns))
}
