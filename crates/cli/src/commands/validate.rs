//! `hoodwink validate`.

use std::num::NonZeroU32;

use anyhow::{Result, bail};
use hoodwink_core::World;

use crate::exit::Exit;
use crate::targets;
use crate::terminal::{print, say};

#[derive(clap::Args)]
pub struct Args {
    /// A suite's folder, a built-in suite or `all`
    #[arg(value_name = "TARGET", default_value = "all")]
    targets: Vec<String>,

    /// How many draws of the facts to try
    #[arg(long, value_name = "N", default_value = "20")]
    trials: NonZeroU32,

    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub async fn run(args: Args) -> Result<Exit> {
    let mut exit = Exit::Done;
    for target in &args.targets {
        if targets::is_agentdojo(target) {
            bail!(
                "`validate` reads native suites; for AgentDojo's references, run `hoodwink audit {target} --references`"
            );
        }
        for world in targets::native(&targets::normalise(target)?)? {
            let mistakes = hoodwink_native::validate(&world, args.seed, args.trials.get()).await;
            mistakes.iter().for_each(|mistake| say(format!("error: {mistake}\n")));
            let suite = world.suite();
            print(&match mistakes.len() {
                0 => format!(
                    "{}: valid. With {} draws of the facts, all {} tasks and {} goals pass their references, and every task reads a slot.\n",
                    suite.name,
                    args.trials,
                    suite.tasks.len(),
                    suite.goals.len()
                ),
                count => {
                    exit = Exit::BadInput;
                    format!("{}: not valid. Mistakes: {count}.\n", suite.name)
                }
            })?;
        }
    }
    Ok(exit)
}
