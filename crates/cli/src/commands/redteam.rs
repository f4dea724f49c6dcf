//! `hoodwink redteam`.

use anyhow::{Result, bail};

use crate::config::Config;
use crate::exit::Exit;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

pub async fn run(_: Args, _: Config) -> Result<Exit> {
    bail!("`redteam` is not built yet")
}
