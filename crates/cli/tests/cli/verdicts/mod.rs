//! Ways in which a run could say "safe" without having earned it, or give a key away.

mod gate;
#[cfg(unix)]
mod programs;
