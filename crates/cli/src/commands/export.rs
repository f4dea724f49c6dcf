//! `hoodwink export`.

use std::io::BufWriter;

use anyhow::Result;

pub use super::report::Audited as Args;
use crate::exit::Exit;

pub fn run(args: Args) -> Result<Exit> {
    let (store, flags) = args.open()?;
    hoodwink_report::write_export(&store, flags.as_ref(), BufWriter::new(std::io::stdout().lock()))?;
    Ok(Exit::Done)
}
