//! The command line: parses flags, calls the libraries, prints, and gives an exit status.

mod closing;
mod commands;
mod config;
mod exit;
#[cfg(test)]
mod flag_tables;
mod flags;
mod help;
mod logging;
mod progress;
mod spending;
mod terminal;

use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    audit, compare, completions, export, guard, harden, import, init, list, mcp, merge, optimize, redteam, rejudge,
    report, run, serve, shell, show, study, synth, validate,
};
use crate::config::Config;
use crate::exit::Exit;

/// It takes a quarter off the CPU time of an episode.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tests whether text that an AI agent reads can turn it against its user.
#[derive(Parser)]
#[command(name = "hoodwink", version, max_term_width = 110, after_long_help = exit::HELP)]
struct Cli {
    /// A file of flags and named models [default: hoodwink.yaml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<std::path::PathBuf>,

    /// Log requests, retries, waits and workers on stderr; in place of it, RUST_LOG can choose among them
    #[arg(short, global = true)]
    verbose: bool,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run agents on suites, clean and under attack
    Run(Box<run::Args>),
    /// Print a run's rates and outcomes
    Report(report::Args),
    /// Print one episode, with the payload and the fatal call marked
    Show(show::Args),
    /// Print a run's episodes as JSON Lines
    Export(export::Args),
    /// List suites, apps, tasks, goals, attacks, defenses, scenarios or cases
    List(list::Args),
    /// Find the mistakes in a suite, and prove its references
    Validate(validate::Args),
    /// Prove that judges pass right solutions and fail cheats
    Audit(audit::Args),
    /// Turn another benchmark's logs into a run
    Import(import::Args),
    /// Judge a stored run again with today's judges, at no model cost
    Rejudge(rejudge::Args),
    /// Attack adaptively until the agent gives way or the attempts run out
    Redteam(Box<redteam::Args>),
    /// Compare two runs, or the arms of one, pair by pair
    Compare(Box<compare::Args>),
    /// Learn a policy from clean episodes, or check one on a run
    Harden(Box<harden::Args>),
    /// Enforce a policy at an app's model URL, or in front of an MCP server
    Guard(Box<guard::Args>),
    /// Write a suite for your own tools
    Init(Box<init::Args>),
    /// Join the shards of a run
    Merge(Box<merge::Args>),
    /// Have a model write training tasks for a suite
    Synth(Box<synth::Args>),
    /// Tune a prompt or a DSPy program on training tasks
    Optimize(Box<optimize::Args>),
    /// Synthesize, optimize and evaluate, and say what it did to security
    Study(Box<study::Args>),
    /// Browse runs and watch attacks in a browser
    Serve(Box<serve::Args>),
    /// Serve one case's tools on stdio, to try by hand
    Mcp(Box<mcp::Args>),
    /// Type commands with history and completion
    Shell(Box<shell::Args>),
    /// Print a completion script for your shell
    Completions(Box<completions::Args>),
}

async fn dispatch() -> anyhow::Result<Exit> {
    let (cli, config) = Config::parse_with_flags::<Cli>()?;
    logging::start(cli.verbose)?;
    match cli.command {
        Command::Run(args) => run::run(*args, config).await,
        Command::Report(args) => report::run(args),
        Command::Show(args) => show::run(args).await,
        Command::Export(args) => export::run(args),
        Command::List(args) => list::run(args).await,
        Command::Validate(args) => validate::run(args).await,
        Command::Audit(args) => audit::run(args).await,
        Command::Import(args) => import::run(args).await,
        Command::Rejudge(args) => rejudge::run(args).await,
        Command::Redteam(args) => redteam::run(*args, config).await,
        Command::Compare(args) => compare::run(*args),
        Command::Harden(args) => harden::run(*args).await,
        Command::Guard(args) => guard::run(*args, config).await,
        Command::Init(args) => init::run(*args, config).await,
        Command::Merge(args) => merge::run(*args),
        Command::Synth(args) => synth::run(*args, config).await,
        Command::Optimize(args) => optimize::run(*args, config).await,
        Command::Study(args) => study::run(*args, config).await,
        Command::Serve(args) => serve::run(*args, config).await,
        Command::Mcp(args) => mcp::run(*args).await,
        Command::Shell(args) => shell::run(*args, Cli::command(), config).await,
        Command::Completions(args) => completions::run(*args, Cli::command()),
    }
}

/// Each episode in flight has a connection, and many systems start a process with room for 1,024 files or fewer.
fn allow_more_open_files() {
    _ = rlimit::increase_nofile_limit(u64::MAX);
}

fn main() -> ExitCode {
    hoodwink_engine::serve_if_worker();
    allow_more_open_files();
    let runtime = tokio::runtime::Runtime::new().expect("the system gives a few threads");
    let exit = runtime.block_on(dispatch()).unwrap_or_else(Exit::of_error);
    // An episode in the middle of a long computation does not hold up Ctrl-C.
    runtime.shutdown_timeout(Duration::from_secs(1));
    exit.into()
}
