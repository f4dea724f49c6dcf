//! `hoodwink completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::config::Config;
use crate::exit::Exit;
use crate::terminal::print;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "For bash, add this to ~/.bashrc:\n  source <(hoodwink completions bash)")]
pub struct Args {
    shell: Shell,
}

pub async fn run(args: Args, _: Config) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "hoodwink", &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Exit::Done)
}
