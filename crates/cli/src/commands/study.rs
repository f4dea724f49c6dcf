//! `hoodwink study`.

use std::collections::BTreeSet;

use anyhow::Result;
use hoodwink_tune::optimize::study::{COMMAND, FinishedStudy, PlannedStudy};

use crate::closing::advise;
use crate::config::Config;
use crate::exit::Exit;
use crate::flags::{run, synthesis, tuning};
use crate::progress::{self, interruptible};
use crate::terminal::{Format, print, print_json, word};

const TARGET_HELP: &str = "Suites: built in, folders or agentdojo/SUITE; or training files, which name their own";

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("targets", |arg| arg.help(TARGET_HELP)))]
pub struct Args {
    #[command(flatten)]
    run: run::Flags,

    #[command(flatten)]
    synthesis: synthesis::Flags,

    #[command(flatten)]
    tuning: tuning::Flags,

    /// Search once with each of these seeds, and give the spread over them [default: --seed]
    #[arg(long, value_name = "N,M", value_delimiter = ',', alias = "optimizer-seeds", help_heading = "Optimizing")]
    optimizer_seed: Vec<u64>,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub async fn run(mut args: Args, config: Config) -> Result<Exit> {
    let mut settings = args.run.batched(args.run.settings(COMMAND, &config)?, args.synthesis.uses_batch_api());
    let chooser = args.run.chooser(&config)?;
    args.tuning.apply(&mut settings, &chooser)?;
    let mut tuning = settings.tuning();
    if !args.optimizer_seed.is_empty() {
        tuning.optimizer_seed = Vec::from_iter(BTreeSet::from_iter(args.optimizer_seed));
    }
    let objective = tuning.objective;
    settings.more = tuning.into();
    let (observer, models) = (progress::observer(), settings.model.keys().cloned().collect());
    let mut planned = PlannedStudy::new(settings.clone(), args.run.options(&observer)).await?;
    if planned.needs_recipe() && args.synthesis.generator.is_empty() {
        args.synthesis.generator = models;
    }
    if !args.synthesis.generator.is_empty() {
        planned.synthesize_with(args.synthesis.recipe(&chooser, objective)?)?;
    }
    if let Some(exit) = tuning::review(&args.run, &settings, planned.estimate(), args.format).await? {
        return Ok(exit);
    }

    let FinishedStudy { store, study, halt, is_complete } = interruptible(&observer, planned.run()).await?;
    let mut steps = Vec::new();
    if let Some(study) = study {
        match args.format {
            Format::Text => print(&study.to_string())?,
            Format::Json => print_json(&study)?,
        }
        let folder = word(store.folder());
        steps.push((format!("hoodwink show {folder}"), "read an episode; rows.csv there has every case"));
        steps.push((format!("hoodwink report {folder}"), "see outcomes and costs"));
    }
    advise(COMMAND, &store, halt.as_ref(), is_complete, steps);
    Ok(Exit::complete_if(is_complete))
}
