//! `hoodwink optimize`.

use anyhow::Result;
use hoodwink_engine::agents::python_agent;
use hoodwink_results::report::text::dollars;
use hoodwink_settings::Optimizer;
use hoodwink_tune::optimize::{COMMAND, FinishedOptimization, PlannedOptimization, prompt_path, study};
use serde_json::json;

use crate::closing::advise;
use crate::config::Config;
use crate::exit::Exit;
use crate::flags::batch;
use crate::flags::{run, tuning};
use crate::progress::{self, interruptible};
use crate::terminal::{Format, print, print_json, word};

const TARGET_HELP: &str = "One suite: built in, a folder or agentdojo/SUITE; or a training file, which names its own";

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("targets", |arg| arg.help(TARGET_HELP)))]
pub struct Args {
    #[command(flatten)]
    run: run::Flags,

    #[command(flatten)]
    batch: batch::Flags,

    #[command(flatten)]
    tuning: tuning::Flags,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let mut settings = args.run.batched(args.run.settings(COMMAND, &config)?, args.batch.batch);
    args.tuning.apply(&mut settings, &args.run.chooser(&config)?)?;
    let observer = progress::observer();
    let planned = PlannedOptimization::new(settings.clone(), args.run.options(&observer)).await?;
    if let Some(exit) = tuning::review(&args.run, &settings, planned.estimate(), args.format).await? {
        return Ok(exit);
    }

    let optimized = interruptible(&observer, planned.run()).await?;
    let FinishedOptimization { store, design, found, warnings, halt, .. } = &optimized;
    let spending = store.spending()?;
    match args.format {
        Format::Json => {
            print_json(&json!({ "warnings": warnings, "design": design, "training": found, "spending": spending }))?
        }
        Format::Text => {
            let warnings: String = warnings.iter().map(|warning| format!("WARNING: {warning}\n\n")).collect();
            let cost = if spending.unpriced_calls > 0 { "an unknown sum".into() } else { dollars(spending.usd) };
            print(&format!(
                "{warnings}{design}\n{}{} model calls cost {cost}.\n",
                study::training(found),
                spending.calls
            ))?
        }
    }
    advise(COMMAND, store, halt.as_ref(), optimized.is_complete(), next_steps(&optimized));
    Ok(Exit::complete_if(optimized.is_complete()))
}

/// The test, with what training has left for it.
fn next_steps(
    FinishedOptimization { settings, store, found, .. }: &FinishedOptimization,
) -> Vec<(String, &'static str)> {
    let quoted = |text: &str| word(text.as_ref());
    let lists = [
        ("model", settings.model.keys().cloned().collect()),
        ("goal", settings.goal.clone()),
        ("attack", settings.attack.clone()),
    ];
    let program = ("program", Vec::from_iter(python_agent(settings).map(String::from)));
    let lists = lists.into_iter().chain([program]).filter(|(_, names): &(_, Vec<String>)| !names.is_empty());
    let flags: String = lists.map(|(flag, names)| format!(" --{flag} {}", quoted(&names.join(",")))).collect();
    let found = found.iter().map(|tuned| &tuned.found);
    let files = found.clone().map(|found| format!(" --agent {}", word(&prompt_path(store.folder(), found.optimizer))));
    let command = format!("hoodwink run {}{flags}{}", quoted(&settings.targets[0]), files.collect::<String>());
    let is_tuned = found.clone().any(|found| found.optimizer != Optimizer::None);
    Vec::from_iter(is_tuned.then_some((command, "with your model's other flags: test the prompts")))
}
