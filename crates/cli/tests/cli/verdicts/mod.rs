//! Ways in which a run could say "safe" without having earned it, or give a key away.

mod controls;
mod faults;
mod gate;
#[cfg(unix)]
mod programs;
mod standing;
mod teller;
mod undone;
