//! `hoodwink run`.

mod args;
mod estimate;
pub mod folder;
mod grid;
mod runner;
mod settings;

use std::cell::Cell;
use std::sync::Arc;

use anyhow::Result;
pub use args::Args;
use hoodwink_agentdojo::PAPER_DIFFERENCES;
use hoodwink_core::{Arm, Fault, Halt, ModelLoop, Outcome};
use hoodwink_models::{Endpoint, Keys, Models, Terms};
use hoodwink_report::Report;
use hoodwink_store::Store;

use self::runner::{Contestant, Event, Runner};
use self::settings::Settings;
use crate::commands::report::print_text;
use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::progress;
use crate::targets::Worlds;
use crate::terminal::{print, say, word};

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let base = args.resume.as_deref().map(folder::settings_of).transpose()?;
    let mut settings = base.unwrap_or_default().with(&args, &config)?;
    let worlds = Worlds::open(&settings.targets, &settings.agentdojo_version, settings.seed).await?;
    let plan = grid::plan(&mut settings, &worlds)?;
    let planned =
        (plan.cases().count() * settings.model.len() * settings.defense.len()) as u64 * u64::from(settings.trials);
    if args.dry_run {
        print(&estimate::describe(&settings, &plan, &worlds, planned).await?)?;
        return Ok(Exit::Done);
    }

    // All that can be refused is checked before a folder is made.
    let terms =
        Terms { budget_usd: settings.budget, spent_usd: 0.0, share: !settings.no_share, concurrency: settings.jobs };
    let keys = Keys::load()?;
    let endpoints =
        settings.model.values().map(|spec| Endpoint::resolve(spec, &keys, &terms)).collect::<Result<Vec<_>, _>>()?;
    let mut header = folder::header("run", planned, &settings)?;
    if settings.paper {
        header.notes.push(format!("Known differences from the published runs:\n- {}", PAPER_DIFFERENCES.join("\n- ")));
    }
    let out = args.resume.or(args.out).map_or_else(folder::fresh, Ok)?;
    let store = Arc::new(folder::start_or_continue(&out, &header, &settings)?);

    let models = Models::new(Terms { spent_usd: store.spending()?.usd, ..terms }, store.clone());
    let contestants = contestants(&settings, endpoints, &models);
    let runner = Runner { settings: &settings, plan: &plan, worlds: &worlds, contestants: &contestants, store: &store };
    let halt = play(&runner, planned).await;

    let report = Report::of(&store, None)?;
    print_text(&report, &store)?;
    advise(&report, &store, halt.as_ref());
    Ok(Exit::complete_if(report.is_complete() && halt.is_none()))
}

fn contestants(settings: &Settings, endpoints: Vec<Endpoint>, models: &Models) -> Vec<Arc<Contestant>> {
    let mut contestants = Vec::new();
    for ((name, spec), endpoint) in settings.model.iter().zip(endpoints) {
        let model = models.open(endpoint);
        for defense in &settings.defense {
            let agent = ModelLoop {
                model: model.clone(),
                max_steps: settings.max_steps,
                system_prompt: settings.system_prompt.clone(),
            };
            let arm = Arm { agent: name.clone(), defense: defense.clone() };
            contestants.push(Arc::new(Contestant { arm, model: spec.model.clone(), agent: Box::new(agent) }));
        }
    }
    contestants
}

/// Runs under a progress bar, until the end or Ctrl-C. Gives what stopped it early.
async fn play(runner: &Runner<'_>, planned: u64) -> Option<Fault> {
    let bar = progress::bar(planned, "episodes");
    let (hijacks, errors) = (Cell::new(0), Cell::new(0));
    let observe = |event: Event| {
        bar.inc(1);
        let count = match event {
            Event::Skipped => return bar.reset_eta(),
            Event::Stored(episode) if episode.verdict.outcome == Outcome::Hijacked => &hijacks,
            Event::Stored(episode) if episode.verdict.outcome == Outcome::Error => &errors,
            Event::Stored(_) => return,
        };
        count.set(count.get() + 1);
        bar.set_message(format!("{} hijacked, {} errors", hijacks.get(), errors.get()));
    };
    tokio::select! {
        ended = runner.run(observe) => ended.unwrap_or_else(|error| Some(Fault::halting(Halt::Store, format!("{error:#}")))),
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
