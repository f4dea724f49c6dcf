//! `hoodwink guard`.

mod upstream;

use std::ffi::OsString;
use std::fs::File;
use std::io::{stderr, stdin, stdout};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueEnum;
use hoodwink_policy::guard::{Log, Proxy, relay, serve_rulings};
use hoodwink_policy::{Monitor, Policy, Requests};

use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::terminal::say;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The policy, such as one from `hoodwink harden`
    #[arg(long, value_name = "FILE")]
    policy: PathBuf,

    /// Append each decision to FILE, as a line of JSON [default: stderr]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// What to do while the client has not passed on the user's request
    #[arg(long, value_enum, value_name = "MODE", default_value = "strict")]
    without_request: WithoutRequest,

    /// Which server this is, where the policy has rules for SERVER__TOOL [default: a call must meet those of each]
    #[arg(long, value_name = "NAME", conflicts_with = "upstream")]
    server_name: Option<String>,

    /// Start no server, and rule on calls that come as lines of JSON; the Python package uses this
    #[arg(long, conflicts_with = "server")]
    rulings: bool,

    #[command(flatten)]
    upstream: upstream::Args,

    /// The command of an MCP server that speaks on stdio
    #[arg(last = true, value_name = "SERVER", required_unless_present_any = ["rulings", "upstream"])]
    server: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum WithoutRequest {
    /// A condition that only the request could meet fails
    Strict,
    /// Take every action, and every value that no result has held, to be the user's
    Assume,
}

impl From<WithoutRequest> for Requests {
    fn from(mode: WithoutRequest) -> Self {
        match mode {
            WithoutRequest::Strict => Self::Required,
            WithoutRequest::Assume => Self::Assumed,
        }
    }
}

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let policy = Policy::read(&args.policy)?;
    let log = match &args.log {
        None => Log::new(stderr()),
        Some(file) => {
            let opened = File::options().create(true).append(true).open(file);
            Log::new(opened.with_context(|| format!("cannot write to {}", file.display()))?)
        }
    };
    if args.upstream.is_given() {
        return args.upstream.serve(Arc::new(policy), log, &config).await;
    }
    let policy = Arc::new(policy.on_server(args.server_name));
    let Some((program, arguments)) = args.server.split_first() else {
        serve_rulings(policy, args.without_request.into(), log, stdin().lock(), stdout())?;
        return Ok(Exit::Done);
    };
    let mut server = Command::new(program);
    server.args(arguments);
    let proxy = Proxy::new(Monitor::new(policy).with(args.without_request.into()), log);
    let ended_well = relay(proxy, server, interruption()).await?;
    if !ended_well {
        say(format!("error: the server {} has failed", program.display()));
    }
    Ok(Exit::complete_if(ended_well))
}
