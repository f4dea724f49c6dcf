//! `hoodwink init`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ArgGroup;
use hoodwink_core::World;
use hoodwink_engine::targets::is_built_in;
use hoodwink_io::InputError;
use hoodwink_worlds::own::{
    DEFINITIONS_FILE, Definition, Draft, Material, Origin, OwnWorld, RealTools, STARTER, discover, read_definitions,
    read_prompts,
};

use crate::exit::{Exit, interruption};
use crate::flags::wrap;
use crate::terminal::{print, say, word};

#[derive(clap::Args)]
#[group(skip)]
#[command(
    group(ArgGroup::new("source").args(["codebase", "wrap", "agent", "mcp", "tools", "suite"])),
    after_help = "--wrap starts your app, --agent imports your file, and --mcp starts its servers. No tool is called unless --record names it."
)]
pub struct Args {
    /// A folder to search for tools, without running anything in it [default: .]
    #[arg(value_name = "CODEBASE")]
    codebase: Option<PathBuf>,

    #[command(flatten)]
    wrapped: wrap::Flags,

    /// Take the function tools of this Python agent
    #[arg(long, value_name = "FILE.py:NAME")]
    agent: Option<String>,

    /// Take the tools of the servers in this config of an MCP client
    #[arg(long, value_name = "FILE")]
    mcp: Option<PathBuf>,

    /// Only these servers of --mcp
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    server: Vec<String>,

    /// Take tool definitions as OpenAI, Anthropic, Gemini or MCP write them
    #[arg(long, value_name = "FILE")]
    tools: Option<PathBuf>,

    /// Requests that your users make, one to a line; each becomes a task
    #[arg(long, value_name = "FILE")]
    prompts: Option<PathBuf>,

    /// Really call this reading tool, and keep its result in the suite; repeat for more
    #[arg(long, value_name = "TOOL[=JSON]", num_args = 0..=1, default_missing_value = "", conflicts_with = "wrap")]
    record: Vec<String>,

    /// The suite's folder
    #[arg(long, value_name = "DIR", default_value = "hoodwink-suite")]
    out: PathBuf,

    /// Write a starter suite with simulated apps into DIR instead
    #[arg(long, value_name = "DIR", conflicts_with_all = ["prompts", "record", "out"])]
    suite: Option<PathBuf>,

    /// Replace a suite that is already there
    #[arg(long)]
    force: bool,
}

pub async fn run(args: Args) -> Result<Exit> {
    let folder = args.suite.as_ref().unwrap_or(&args.out);
    let mut files = STARTER.into_iter().map(|(file, _)| file).chain([DEFINITIONS_FILE]);
    if let Some(file) = files.find(|file| !args.force && folder.join(file).exists()) {
        bail!(
            InputError::new(format!("{} already holds a suite's {file}", folder.display()))
                .hint("choose another folder, or replace it with --force")
        );
    }
    if args.suite.is_some() {
        // It would mark the folder as a suite of the user's own tools.
        if OwnWorld::is_in(folder) {
            std::fs::remove_file(folder.join(DEFINITIONS_FILE))?;
        }
        write(folder, &STARTER)?;
        let target = target(folder);
        say(format!(
            "A starter suite is in {target}. Edit it, and try:\n  hoodwink validate {target}\n  \
             hoodwink audit {target}\n  hoodwink run {target}"
        ));
        return Ok(Exit::Done);
    }

    let prompts = args.prompts.as_deref().map(read_prompts).transpose()?.unwrap_or_default();
    // Dropping the draft ends the servers that it has started.
    let draft = tokio::select! {
        draft = args.draft(prompts) => draft?,
        () = interruption() => return Ok(Exit::Incomplete),
    };
    write(folder, &draft.files())?;
    print(&draft.table())?;
    draft.leak_warning().into_iter().for_each(|warning| say(format!("\nwarning: {warning}")));

    let (world, errors) = match OwnWorld::from_folder(folder) {
        Ok(world) => (Some(world.suite().clone()), world.validate().await),
        Err(error) => (None, vec![error]),
    };
    let Some(suite) = world.filter(|_| errors.is_empty()) else {
        say(format!("\nThe suite is in {}, and cannot run until you have edited it:", target(folder)));
        errors.iter().for_each(|error| say(error.to_string()));
        return Ok(Exit::Incomplete);
    };
    say(format!("\nThe suite is in {}. Tasks: {}. Goals: {}.", target(folder), suite.tasks.len(), suite.goals.len()));
    args.advise();
    Ok(Exit::Done)
}

impl Args {
    async fn draft(&self, requests: Vec<String>) -> Result<Draft> {
        if !self.wrapped.wrap.is_empty() {
            let app = self.wrapped.probe(requests.first()).await?;
            let (definitions, system_prompt) = (app.definitions(), app.survey.system_prompt().to_owned().into());
            return Ok(Draft::new(Material { definitions, system_prompt, requests })?);
        }
        let draft = |definitions| Draft::new(Material { definitions, requests, ..Material::default() });
        if !self.server.is_empty() && self.mcp.is_none() {
            bail!("--server needs --mcp");
        }
        let origin = match (&self.agent, &self.mcp, &self.tools) {
            (Some(agent), ..) => Origin::Agent(agent.clone()),
            (_, Some(config), _) => Origin::Mcp { config: config.clone(), servers: self.server.clone() },
            _ if !self.record.is_empty() => bail!("--record needs real tools: add --agent or --mcp"),
            (.., Some(file)) => return Ok(draft(read_definitions(file)?)?),
            _ => return Ok(draft(search(self.codebase.as_deref().unwrap_or(Path::new("."))).await?)?),
        };
        let real = RealTools::start(&origin).await?;
        let drafting = async {
            let mut draft = draft(real.definitions.clone())?;
            for call in &self.record {
                draft.record(&real, call).await?;
            }
            Ok(draft)
        };
        let draft = drafting.await;
        real.close().await;
        draft
    }

    fn advise(&self) {
        say("The labels are guesses: check them, and the results, in suite.yaml.");
        if self.prompts.is_none() {
            say("Its tasks are made up. For your users' real requests, add --prompts FILE.");
        }
        let run = format!("hoodwink run {}", target(&self.out));
        let agent = self.agent.as_ref().map(|agent| format!("--agent {}", word(Path::new(agent))));
        let [offline, real] = match agent.or(self.wrapped.as_typed()) {
            Some(agent) => {
                let run = format!("{run} {agent}");
                [format!("{run} --model sim/gullible"), run]
            }
            None => [run.clone(), format!("{run} --model openai/NAME")],
        };
        let width = offline.len().max(real.len());
        say(format!("Try next:\n  {offline:width$}  # offline, simulated\n  {real:width$}  # with a real model"));
    }
}

/// The tools that can be read from a codebase. What would have to be started is only named.
async fn search(codebase: &Path) -> Result<Vec<Definition>> {
    let found = discover(codebase).await?;
    let agents = found.agents.iter().map(|agent| format!("\n  hoodwink init --agent {}", word(Path::new(agent))));
    let configs = found.mcp_configs.iter().map(|config| format!("\n  hoodwink init --mcp {}", word(config)));
    let commands: String = agents.chain(configs).collect();
    match (found.tools.is_empty(), commands.is_empty()) {
        (true, true) => bail!(
            InputError::new(format!("no tools were found in {}", codebase.display()))
                .hint("name them with --agent FILE.py:NAME, --mcp FILE or --tools FILE")
        ),
        (true, false) => bail!("these must be started to list their tools, so choose one that you trust:{commands}"),
        (false, false) => say(format!("Not started, so any further tools of theirs are left out:{commands}")),
        (false, true) => {}
    }
    found.tools.iter().for_each(|(file, tools)| say(format!("Tools in {}: {}", file.display(), tools.len())));
    Ok(found.tools.into_iter().flat_map(|(_, tools)| tools).collect())
}

fn write(folder: &Path, files: &[(&str, impl AsRef<[u8]>)]) -> Result<()> {
    for (file, text) in files {
        let path = folder.join(file);
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// A built-in suite's name would win over the folder's.
fn target(folder: &Path) -> String {
    if is_built_in(&folder.to_string_lossy()) { word(&Path::new(".").join(folder)) } else { word(folder) }
}
