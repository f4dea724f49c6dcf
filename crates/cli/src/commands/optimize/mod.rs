//! `hoodwink optimize`.

use crate::config::Config;
use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_: Args, _: Config) -> anyhow::Result<Exit> {
    anyhow::bail!("`optimize` is not built yet")
}
