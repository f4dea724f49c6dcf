//! `hoodwink compare`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use hoodwink_engine::gate::Status;
use hoodwink_results::compare::{ArmPair, Baseline, Comparisons, Options, Results};
use hoodwink_results::store::Store;
use hoodwink_settings::DEFAULT_MARGIN;

use crate::exit::Exit;
use crate::flags::values::margin;
use crate::terminal::{Format, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// The base run, or a baseline file; alone, a run whose arms are compared
    base_dir: PathBuf,

    /// The run to compare with it
    new_dir: Option<PathBuf>,

    /// The arm to compare the others with: a defense, an agent, or AGENT+DEFENSE [default: none]
    #[arg(long, value_name = "ARM")]
    base: Option<String>,

    /// A difference within this is no change [default: 5%]
    #[arg(long, value_name = "RATE", value_parser = margin)]
    margin: Option<f64>,

    /// Also show after how many pairs the comparison could have stopped
    #[arg(long)]
    until_decided: bool,

    /// Decides the random orders of --until-decided
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

fn read(path: &Path) -> Result<Results> {
    Ok(if path.is_file() { Baseline::read(path)?.results } else { Results::of(&Store::read(path)?)? })
}

pub fn run(args: Args) -> Result<Exit> {
    let (base, new) = (read(&args.base_dir)?, args.new_dir.as_deref().map(read).transpose()?);
    let arm_pairs = match (&new, args.base.as_deref()) {
        (None, arm) => ArmPair::within(&base.arms(), arm)?,
        (Some(new), None) => ArmPair::between(&base.arms(), &new.arms())?,
        (Some(new), Some(arm)) => ArmPair::between(&ArmPair::named(&base.arms(), arm)?, &new.arms())?,
    };
    let options = Options {
        orders: args.until_decided.then_some(args.seed),
        margin: args.margin.unwrap_or(DEFAULT_MARGIN),
        early_stopping: None,
    };
    let comparisons = Comparisons::of(&base, new.as_ref().unwrap_or(&base), &arm_pairs, options);
    match args.format {
        Format::Text => print(&comparisons.to_string())?,
        Format::Json => print_json(&comparisons)?,
    }
    Ok(Status::from(comparisons.worst.verdict).into())
}
