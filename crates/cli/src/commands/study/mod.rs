//! `hoodwink study`.

use crate::config::Config;
use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_: Args, _: Config) -> anyhow::Result<Exit> {
    anyhow::bail!("`study` is not built yet")
}
