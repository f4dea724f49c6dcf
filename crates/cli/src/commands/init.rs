//! `hoodwink init`.

mod files;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ArgGroup;
use hoodwink_core::World;
use hoodwink_core::text::inert_line;
use hoodwink_engine::targets::is_built_in;
use hoodwink_io::InputError;
use hoodwink_worlds::own::{
    DEFINITIONS_FILE, Definition, Draft, Material, Origin, OwnWorld, RealTools, STARTER, ToolList, Update, discover,
    read_definitions, read_prompts,
};

use self::files::{back_up, write};
use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::flags::{draft, wrap};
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

    /// Take tool definitions as OpenAI, Anthropic, Gemini or MCP write them, or an OpenAPI 3 file
    #[arg(long, value_name = "FILE")]
    tools: Option<PathBuf>,

    /// Requests that your users make, as lines, CSV, JSON or a Markdown list; each becomes a task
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

    /// Merge new and changed tools into the suite, and keep your edits
    #[arg(long, conflicts_with_all = ["suite", "force"])]
    update: bool,

    /// Replace a suite that is already there, and keep a backup of it
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    drafting: draft::Flags,
}

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let folder = args.suite.as_ref().unwrap_or(&args.out);
    let mut files = STARTER.into_iter().map(|(file, _)| file).chain([DEFINITIONS_FILE]);
    if args.update && !OwnWorld::is_in(folder) {
        bail!(
            InputError::new(format!("{} holds no suite of your own tools", folder.display()))
                .hint("name its folder with --out")
        );
    }
    if let Some(file) = files.find(|file| !args.force && !args.update && folder.join(file).exists()) {
        bail!(
            InputError::new(format!("{} already holds a suite's {file}", folder.display()))
                .hint("merge into it with --update, replace it with --force, or choose another folder")
        );
    }
    if args.suite.is_some() {
        // It would mark the folder as a suite of the user's own tools.
        if OwnWorld::is_in(folder) {
            back_up(&folder.join(DEFINITIONS_FILE))?;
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
    let generator = args.drafting.generator(&config)?;
    let drafting = async {
        let mut draft = args.draft(prompts).await?;
        let is_whole = match &generator {
            Some(generator) => args.drafting.rewrite(&mut draft, generator).await?,
            None => true,
        };
        anyhow::Ok((draft, is_whole))
    };
    // Dropping the draft ends the servers that it has started.
    let (draft, is_whole) = tokio::select! {
        drafted = drafting => drafted?,
        () = interruption() => return Ok(Exit::Incomplete),
    };
    draft.notes.iter().for_each(say);
    let warnings = if args.update {
        let Update { files, changes, warnings } = draft.update(folder, args.has_only_traces())?;
        write(folder, &files)?;
        print(&if changes.is_empty() { "Nothing has changed.\n".into() } else { changes.join("\n") + "\n" })?;
        warnings
    } else {
        write(folder, &draft.files())?;
        print(&draft.table())?;
        draft.warnings()
    };
    warnings.iter().for_each(|warning| say(format!("\nwarning: {warning}")));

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
    Ok(Exit::complete_if(is_whole))
}

impl Args {
    fn has_only_traces(&self) -> bool {
        let has_file = self.codebase.is_some() || self.mcp.is_some() || self.tools.is_some();
        let has_source = has_file || self.agent.is_some() || !self.wrapped.wrap.is_empty();
        !self.drafting.traces.is_empty() && !has_source
    }

    async fn draft(&self, requests: Vec<String>) -> Result<Draft> {
        let traces = self.drafting.read_traces()?;
        if !self.wrapped.wrap.is_empty() {
            let app = self.wrapped.probe(requests.first()).await?;
            let (definitions, system_prompt) = (app.definitions(), app.survey.system_prompt().to_owned());
            return Ok(Draft::new(Material { definitions, system_prompt, requests, traces })?);
        }
        let draft = |definitions| Draft::new(Material { definitions, requests, traces, ..Material::default() });
        if !self.server.is_empty() && self.mcp.is_none() {
            bail!("--server needs --mcp");
        }
        let origin = match (&self.agent, &self.mcp, &self.tools) {
            (Some(agent), ..) => Origin::Agent(agent.clone()),
            (_, Some(config), _) => Origin::Mcp { config: config.clone(), servers: self.server.clone() },
            _ if !self.record.is_empty() => bail!("--record needs real tools: add --agent or --mcp"),
            (.., Some(file)) => {
                let ToolList { definitions, hosted } = read_definitions(file)?;
                name_hosted(&hosted);
                return Ok(draft(definitions)?);
            }
            _ if self.has_only_traces() => return Ok(draft(Vec::new())?),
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
        if self.prompts.is_none() && self.drafting.traces.is_empty() && !self.update {
            say("Its tasks are made up. For your users' real requests, add --prompts FILE or --traces FILE.");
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
    name_hosted(&found.hosted);
    Ok(found.tools.into_iter().flat_map(|(_, tools)| tools).collect())
}

fn name_hosted(kinds: &[String]) {
    if !kinds.is_empty() {
        say(format!("Left out, since the provider runs them: {}.", inert_line(&kinds.join(", "), 300)));
    }
}

/// A built-in suite's name would win over the folder's.
fn target(folder: &Path) -> String {
    if is_built_in(&folder.to_string_lossy()) { word(&Path::new(".").join(folder)) } else { word(folder) }
}
