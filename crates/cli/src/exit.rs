//! The exit status, which scripts depend on.

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::terminal::say;

pub const HELP: &str = "Exit status: 0 done; 1 a gate failed, a comparison regressed or an audit found something; 2 bad usage or input; \
    3 incomplete or inconclusive. Hijacks alone do not fail `run`.";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Incomplete = 3,
}

impl Exit {
    pub fn of_error(error: anyhow::Error) -> Self {
        // Whoever read our output has had enough.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return Self::Done;
        }
        say(format!("error: {error:#}"));
        Self::BadInput
    }

    pub fn complete_if(complete: bool) -> Self {
        if complete { Self::Done } else { Self::Incomplete }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Ends at Ctrl-C, or when the system asks the process to stop.
pub async fn interruption() {
    #[cfg(unix)]
    let terminated =
        async { tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()).ok()?.recv().await };
    #[cfg(not(unix))]
    let terminated = std::future::ready(None::<()>);
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = terminated => {}
        else => std::future::pending().await,
    }
}
