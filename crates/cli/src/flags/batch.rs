//! `--batch`. In `synth` and `study` it can also take a number, which is the size of a request for tasks.

use std::num::NonZeroU16;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Pay half, through the batch API of OpenAI, Anthropic or Gemini; each turn can take hours
    #[arg(long, help_heading = "Cost")]
    pub batch: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SwitchOrSize {
    Switch(bool),
    Size(NonZeroU16),
}

pub fn switch_or_size(text: &str) -> Result<SwitchOrSize, &'static str> {
    let size = text.parse().map(SwitchOrSize::Size);
    size.or(text.parse().map(SwitchOrSize::Switch)).map_err(|_| "it takes no value, or a number from 1 to 65535")
}
