//! `hoodwink merge`.

use std::path::PathBuf;

use anyhow::Result;
use hoodwink_engine::merge::Merged;
use hoodwink_engine::run::COMMAND;
use hoodwink_settings::GateSettings;

use crate::closing::{Printing, advise, conclude};
use crate::exit::Exit;
use crate::flags::gate;
use crate::flags::values::not_negative;
use crate::progress;
use crate::terminal::word;

#[derive(clap::Args)]
#[command(mut_arg("until_decided", |flag| flag.hide(true)), mut_arg("base", |flag| flag.hide(true)))]
pub struct Args {
    /// The folders of all the shards, in any order; they stay as they are
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder of the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The budget of the whole run, should it be resumed [default: the sum of the shards']
    #[arg(long, value_name = "USD", value_parser = not_negative)]
    budget: Option<f64>,

    #[command(flatten)]
    gate: gate::Flags,

    #[command(flatten)]
    printing: Printing,
}

pub fn run(args: Args) -> Result<Exit> {
    let (mut gate, observer) = (GateSettings::default(), progress::observer());
    args.gate.apply(&mut gate)?;
    let merged = Merged::new(&args.shards, &args.out, args.budget, &gate)?;
    let Merged { store, report } = &merged;
    args.printing.publish(store, &observer)?;
    let exit = conclude(&merged.decide(&gate)?, &gate, store, &observer)?;
    let show = (format!("hoodwink show {}", word(&args.out)), "read the worst episode, call by call");
    advise(COMMAND, store, None, report.is_complete(), vec![show]);
    Ok(exit)
}
