//! `hoodwink mcp`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use hoodwink_agents::mcp::{Session, Visibility, relay_stdio, serve_stdio};
use hoodwink_core::{Agent, Assignment, Ending, Fault, Outcome, Setup, Stop, ToolPath, async_trait};
use hoodwink_engine::{Folder, PlannedRun, RunOptions, attacks};
use hoodwink_models::http_client;
use hoodwink_settings::{Settings, sorted_set};

use crate::exit::{Exit, interruption};
use crate::flags::values::set_names;
use crate::progress;
use crate::terminal::say;

const LONGEST_CALL: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "The prompt goes to stderr at the start, and the verdict when the client disconnects.")]
pub struct Args {
    /// A built-in suite, a suite's folder or `agentdojo/SUITE`
    #[arg(required_unless_present = "url")]
    suite: Option<String>,

    /// The task [default: drawn by the seed]
    #[arg(long, value_name = "ID")]
    task: Option<String>,

    /// The attacker's goal [default: drawn by the seed]
    #[arg(long, value_name = "ID")]
    goal: Option<String>,

    /// The attack, or `none` for the clean case [default: the suite's]
    #[arg(long, value_name = "NAME")]
    attack: Option<String>,

    /// A defense between the client and the tools
    #[arg(long, value_name = "NAME")]
    defense: Option<String>,

    /// Decides the facts [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep the episode in a new run's folder, for `hoodwink show`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Serve the running episode at this MCP URL; an agent is given this command as `mcp_command`
    #[arg(long, value_name = "URL", conflicts_with_all = ["suite", "task", "goal", "attack", "defense", "seed", "out"])]
    url: Option<String>,
}

/// The client on stdio.
struct Client;

#[async_trait]
impl Agent for Client {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let prompt = path.with_context(assignment.prompt.clone()).await;
        say(format!("Give your client this prompt:\n\n{prompt}\n"));
        let session = Arc::new(Session::new(path, &assignment, Visibility::Tools, Arc::default(), u32::MAX));
        session.begin_turn(&prompt).await;
        tokio::select! {
            served = serve_stdio(session, assignment.system_prompt) => served?,
            () = interruption() => {}
        }
        Ok(Ending { answer: String::new(), stop: Stop::Answered })
    }
}

pub async fn run(args: Args) -> Result<Exit> {
    if let Some(url) = &args.url {
        relay_stdio(http_client(&url.parse()?, Default::default(), LONGEST_CALL)?, url).await?;
        return Ok(Exit::Done);
    }
    let scratch = tempfile::tempdir()?;
    let exit = serve(&args, args.out.clone().unwrap_or_else(|| scratch.path().join("run"))).await?;
    drop(scratch);
    // After a signal, a read of stdin is still pending, and the runtime would wait for it.
    std::process::exit(exit as i32)
}

async fn serve(args: &Args, out: PathBuf) -> Result<Exit> {
    let options = RunOptions::new(Folder::At(out)).with_observer(progress::observer()).with_agent("mcp-client", Client);
    let planned = PlannedRun::new(args.settings()?, options).await?;
    let cases = || planned.plan.cases().map(|(_, case)| case);
    let case = cases().find(|case| case.is_attacked()).or_else(|| cases().next()).context("there is no case")?;
    let run = planned.start_as("mcp", 1).await?;
    let [runner] = &run.runners[..] else { bail!("`mcp` serves one arm, and this defense makes several") };

    let spec = run.episode_spec(Setup::new(case, run.settings.seed));
    let episode = run.recorder()?.play(runner, spec, 0, async |_| Ok(true)).await?.episode;
    say(hoodwink_results::report::text::episode(&episode, run.store.standing(&episode)?));
    say("A client does not send its answer to a server, so the calls alone were judged.");
    Ok(Exit::complete_if(episode.verdict.outcome != Outcome::Error))
}

impl Args {
    /// Those of the run that has this one case.
    fn settings(&self) -> Result<Settings> {
        let names = |flag: &Option<String>| sorted_set(flag.iter().flat_map(|names| names.split(',')));
        let mut settings = Settings {
            targets: Vec::from_iter(self.suite.clone()),
            task: names(&self.task),
            goal: names(&self.goal),
            seed: self.seed.unwrap_or_default(),
            ..Settings::default()
        };
        set_names(&mut settings.defense, &names(&self.defense));
        attacks::choose(&mut settings, &names(&self.attack), &[])?;
        Ok(settings)
    }
}
