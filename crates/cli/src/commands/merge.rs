//! `hoodwink merge`.

use crate::config::Config;
use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_: Args, _: Config) -> anyhow::Result<Exit> {
    anyhow::bail!("`merge` is not built yet")
}
