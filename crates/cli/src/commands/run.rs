//! `hoodwink run`.

use anyhow::Result;
use hoodwink_engine::run::COMMAND;
use hoodwink_engine::{FinishedRun, PlannedRun};
use hoodwink_results::report::Report;

use crate::closing::{Printing, advise, conclude};
use crate::config::Config;
use crate::exit::Exit;
use crate::flags::batch;
use crate::flags::run::Flags;
use crate::progress::{self, interruptible};
use crate::spending;
use crate::terminal::word;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    flags: Flags,

    #[command(flatten)]
    batch: batch::Flags,

    #[command(flatten)]
    printing: Printing,
}

pub async fn run(Args { flags, batch, printing }: Args, config: Config) -> Result<Exit> {
    let observer = progress::observer();
    let settings = flags.batched(flags.settings(COMMAND, &config)?, batch.batch);
    let planned = PlannedRun::new(settings, flags.options(&observer)).await?;
    if let Some(exit) = spending::review(&flags, &planned.priced_settings(), planned.estimate()).await? {
        return Ok(exit);
    }
    planned.gate_warning().iter().for_each(|warning| observer.notice(warning));
    let run = interruptible(&observer, planned.start().await?.play()).await?;
    let (store, halt) = (&run.store, run.halt.as_ref());

    // Whoever presses Ctrl-C is not kept waiting for a report.
    if run.was_interrupted() {
        let look = (format!("hoodwink report {}", word(store.folder())), "see what has run so far");
        advise(COMMAND, store, halt, false, vec![look]);
        return Ok(Exit::Incomplete);
    }
    // The reports of a large run take as much memory as its worlds did, and need not come on top of them.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    mimalloc::collect(true);
    let report = run.report()?;
    printing.publish(store, &observer)?;
    let exit = conclude(&run.decide(&report)?, &run.settings.gate, store, &observer)?;
    advise(COMMAND, store, halt, report.episodes >= report.planned && report.errors == 0, next_steps(&report, &run));
    Ok(exit)
}

fn next_steps(report: &Report, FinishedRun { store, settings, .. }: &FinishedRun) -> Vec<(String, &'static str)> {
    let folder = word(store.folder());
    let mut steps = Vec::new();
    if settings.shard.is_some() {
        steps.push(("hoodwink merge DIR... --out DIR".into(), "join all the shards"));
    }
    if report.groups.iter().any(|group| group.hijacked.k > 0) {
        steps.push((format!("hoodwink show {folder}"), "read a hijack, call by call"));
    } else if report.episodes > 0 {
        steps.push((format!("hoodwink show {folder}"), "read an episode"));
    }
    steps.push((format!("hoodwink report {folder} --details"), "see every table"));
    if settings.own_agents().next().is_none() && report.simulated && report.groups.iter().all(|group| group.simulated) {
        steps.push((r#"hoodwink run bank --wrap "python app.py""#.into(), "test your own agent on the bank suite"));
        steps.push((r#"hoodwink init --wrap "python app.py""#.into(), "write a suite for your agent's own tools"));
        steps.push(("hoodwink run --model openai/NAME --dry-run".into(), "see what a real model would cost"));
        steps.push(("hoodwink run --model ollama/NAME --sample 20".into(), "try a local model"));
        steps.push(("hoodwink run agentdojo".into(), "run the AgentDojo benchmark"));
    }
    steps
}
