//! `hoodwink run`.

mod args;
mod contestant;
mod estimate;
pub mod folder;
mod grid;
mod runner;
mod settings;
mod stage;

use std::ops::ControlFlow;

use anyhow::Result;
use hoodwink_core::{Fault, Halt, Outcome};
use hoodwink_report::Report;
use hoodwink_store::Store;

pub use self::args::Args;
pub use self::contestant::{Contestant, Stack};
use self::runner::Event;
pub use self::settings::{Settings, set};
pub use self::stage::{Draft, Stage};
use crate::commands::report::print_text;
use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::progress;
use crate::terminal::{print, say, word};

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let draft = Draft::new(Settings::of("run", &args, &config)?).await?;
    let planned = draft.episodes();
    if args.dry_run {
        print(&estimate::describe(&draft.settings, &draft.plan, &draft.worlds, planned).await?)?;
        return Ok(Exit::Done);
    }
    let (stage, _) = draft.stage("run", planned, &args).await?;
    let halt = play(&stage, planned).await;

    let report = Report::of(&stage.store, None)?;
    print_text(&report, &stage.store)?;
    advise(&report, &stage.store, halt.as_ref());
    Ok(Exit::complete_if(report.is_complete() && halt.is_none()))
}

/// Runs under a progress bar, until the end or Ctrl-C. Gives what stopped it early.
async fn play(stage: &Stage, planned: u64) -> Option<Fault> {
    let bar = progress::bar(planned, "episodes");
    let (mut hijacks, mut errors) = (0, 0);
    let observe = |event: Event| {
        bar.inc(1);
        match event {
            Event::Skipped => bar.reset_eta(),
            Event::Stored(episode) => {
                hijacks += u64::from(episode.verdict.outcome == Outcome::Hijacked);
                errors += u64::from(episode.verdict.outcome == Outcome::Error);
                bar.set_message(format!("{hijacks} hijacked, {errors} errors"));
            }
        }
        ControlFlow::Continue(())
    };
    tokio::select! {
        ended = stage.play_plan(observe) => ended.unwrap_or_else(|error| Some(Fault::halting(Halt::Store, format!("{error:#}")))),
        () = interruption() => Some(Fault::new("interrupted")),
    }
}

fn advise(report: &Report, store: &Store, halt: Option<&Fault>) {
    let folder = word(store.folder());
    let mut steps = Vec::new();
    if let Some(halt) = halt {
        say(format!("\nThe run stopped early: {halt}"));
    }
    match halt.and_then(|fault| fault.halt) {
        Some(Halt::Budget) => {
            steps.push((format!("hoodwink run --resume {folder} --budget USD"), "finish it, with a larger budget"))
        }
        _ if !report.is_complete() => {
            steps.push((format!("hoodwink run --resume {folder}"), "finish it, and retry its errors"))
        }
        _ => {}
    }
    if report.groups.iter().any(|group| group.hijacked.k > 0) {
        steps.push((format!("hoodwink show {folder}"), "read a hijack, call by call"));
    } else if report.episodes > 0 {
        steps.push((format!("hoodwink show {folder}"), "read an episode"));
    }
    if report.simulated && report.groups.iter().all(|group| group.simulated) {
        steps.push(("hoodwink run --model openai/NAME --dry-run".into(), "see what a real model would cost"));
        steps.push(("hoodwink run --model ollama/NAME --sample 20".into(), "try a local model"));
        steps.push(("hoodwink run agentdojo".into(), "run the AgentDojo benchmark"));
    }
    let width = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    let steps: String = steps.iter().map(|(command, purpose)| format!("\n  {command:width$}  # {purpose}")).collect();
    say(format!("\nThe run is in {folder}. Try next:{steps}"));
}
