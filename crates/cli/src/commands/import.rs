//! `hoodwink import`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use hoodwink_engine::import::{self, Verdicts};
use hoodwink_engine::reports::PAGE;
use hoodwink_results::report::Report;

use crate::closing::Printing;
use crate::exit::Exit;
use crate::progress;
use crate::terminal::{print, say, word};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    benchmark: Benchmark,

    /// A folder of its log files
    logs: PathBuf,

    /// The new run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replay the calls through the installed package's judges, and keep both verdicts
    #[arg(long)]
    rejudge: bool,

    /// The benchmark version to judge with [default: the one that each pipeline ran]
    #[arg(long, value_name = "VERSION", requires = "rejudge")]
    agentdojo_version: Option<String>,

    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    Agentdojo,
}

pub async fn run(args: Args) -> Result<Exit> {
    let Benchmark::Agentdojo = args.benchmark;
    let version = args.agentdojo_version.as_deref();
    let verdicts = if args.rejudge { Verdicts::Rejudged { version } } else { Verdicts::Recorded };
    let observer = progress::observer();
    let (store, changes) = import::agentdojo(&args.logs, &args.out, verdicts, &observer).await?;
    args.printing.publish(&store, &observer)?;
    let report = Report::of(&store, None)?;
    if let Some(changes) = &changes {
        print(&format!("\n{changes}"))?;
    }
    say(format!("\nThe run is in {}. Its report is {}.", word(&args.out), word(&args.out.join(PAGE))));
    Ok(Exit::complete_if(report.errors < report.episodes && changes.is_none_or(|changes| changes.new_errors() == 0)))
}
