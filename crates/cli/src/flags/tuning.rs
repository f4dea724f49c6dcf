//! The flags that `optimize` and `study` have beside those of `run`.

use std::path::PathBuf;

use clap::value_parser;
use hoodwink_engine::run::estimate;
use hoodwink_io::{Context, Result};
use hoodwink_settings::{Objective, Optimizer, Settings};
use hoodwink_tune::optimize::Estimate;

use super::models::ModelChooser;
use super::run;
use super::values::{one_of, set, set_names};
use crate::exit::Exit;
use crate::spending;
use crate::terminal::{Format, print_json};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The training tasks: a file from `synth`; in a study, repeat for more suites
    #[arg(long, value_name = "FILE", help_heading = "Optimizing")]
    training: Vec<PathBuf>,

    /// The optimizers to run [default: all]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        value_parser = one_of::<Optimizer>(Optimizer::ALL.map(Optimizer::name)),
        help_heading = "Optimizing"
    )]
    optimizer: Vec<Optimizer>,

    /// What to tune for; security and both add attacked training episodes [default: utility]
    #[arg(
        long,
        value_name = "NAME",
        value_parser = one_of::<Objective>(Objective::ALL.map(Objective::name)),
        help_heading = "Optimizing"
    )]
    objective: Option<Objective>,

    /// The goals to train against, which the test leaves out [default: those outside --goal, or a third]
    #[arg(long, value_name = "ID", value_delimiter = ',', help_heading = "Optimizing")]
    train_goal: Vec<String>,

    /// The attacks to train against, whose techniques the test leaves out [default: four outside --attack]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Optimizing")]
    train_attack: Vec<String>,

    /// How wide miprov2 and gepa search; the cost grows with it [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..=200), help_heading = "Optimizing")]
    candidates: Option<u16>,

    /// The most demonstrations in a prompt [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=100), help_heading = "Optimizing")]
    demos: Option<u16>,

    /// The model that writes instructions [default: --model]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Optimizing")]
    proposer: Option<String>,

    /// A model that may accept a training answer that the match rejects [default: the match alone]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Optimizing")]
    judge_model: Option<String>,
}

impl Flags {
    pub fn apply(&self, settings: &mut Settings, chooser: &ModelChooser) -> Result<()> {
        let mut tuning = settings.tuning();
        let whole = |file: &PathBuf| -> Result<String> {
            Ok(file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?.display().to_string())
        };
        set_names(&mut tuning.training, &self.training.iter().map(whole).collect::<Result<Vec<_>>>()?);
        if !self.optimizer.is_empty() {
            tuning.optimizer = Optimizer::ALL.into_iter().filter(|it| self.optimizer.contains(it)).collect();
        }
        set(&mut tuning.objective, self.objective);
        set_names(&mut tuning.train_goal, &self.train_goal);
        set_names(&mut tuning.train_attack, &self.train_attack);
        set(&mut tuning.candidates, self.candidates);
        set(&mut tuning.demos, self.demos);
        set(&mut tuning.proposer, chooser.optional_helper(self.proposer.as_deref())?);
        set(&mut tuning.judge_model, chooser.optional_helper(self.judge_model.as_deref())?);
        settings.more = tuning.into();
        Ok(())
    }
}

/// As [`spending::review`], with the estimate of a dry run in `format`.
pub async fn review(
    flags: &run::Flags,
    settings: &Settings,
    estimate: impl Future<Output = Result<Estimate>>,
    format: Format,
) -> anyhow::Result<Option<Exit>> {
    if flags.dry_run && format == Format::Json {
        print_json(&estimate.await?)?;
        return Ok(Some(Exit::Done));
    }
    let summed = async { estimate.await.map(|it| estimate::Estimate { usd: it.total.cost_usd, text: it.to_string() }) };
    spending::review(flags, settings, summed).await
}
