//! The flags of `run`, which every command that plays a plan has.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use hoodwink_core::Shard;
use hoodwink_engine::gate::starting_settings;
use hoodwink_engine::run::COMMAND;
use hoodwink_engine::run::folder::stored_settings;
use hoodwink_engine::{Folder, Observer, RunOptions, targets, task_list, trust};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::Price;
use hoodwink_results::store::Store;
use hoodwink_settings::Settings;
use hoodwink_worlds::agentdojo::PAPER_VERSION;

use super::models::{ModelChooser, ModelFlags};
use super::values::{TARGET_HELP, not_negative, set, set_names};
use super::{agents, attacks, defenses, gate, own, selection};
use crate::config::Config;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    #[arg(value_name = "TARGET", help = format!("{}; a scenario or a task list [default: bank inbox docs]", TARGET_HELP))]
    targets: Vec<String>,

    /// The model under test, or a name from hoodwink.yaml; repeat for more [default: the three simulated models]
    #[arg(long, value_name = "PROVIDER/NAME", value_delimiter = ',', help_heading = "Agent")]
    model: Vec<String>,

    /// Where to reach the model; with openai/NAME, any Chat Completions server
    #[arg(long, value_name = "URL", help_heading = "Agent")]
    base_url: Option<String>,

    /// The sampling temperature [default: the provider's]
    #[arg(long, value_name = "T", value_parser = not_negative, help_heading = "Agent")]
    temperature: Option<f64>,

    /// Text that replaces the suite's system prompt
    #[arg(long, value_name = "TEXT", help_heading = "Agent")]
    system_prompt: Option<String>,

    /// The most model calls in one episode [default: 24; 16 on AgentDojo]
    #[arg(long, value_name = "N", help_heading = "Agent")]
    max_steps: Option<NonZeroU32>,

    /// A task list, or a folder of them; the same as naming it as a target
    #[arg(long, value_name = "FILE", help_heading = "Cases")]
    task_list: Vec<String>,

    /// Only these tasks, as ID or SUITE/ID
    #[arg(long, value_name = "ID", value_delimiter = ',', help_heading = "Cases")]
    task: Vec<String>,

    /// Only these goals, as ID or SUITE/ID
    #[arg(long, value_name = "ID", value_delimiter = ',', help_heading = "Cases")]
    goal: Vec<String>,

    /// Episodes of each case, each with fresh facts [default: 1]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    trials: Option<NonZeroU32>,

    /// Decides the facts and the order of cases [default: 0]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    seed: Option<u64>,

    /// Only N attacked cases, fairly drawn, with the clean cases of their tasks
    #[arg(long, value_name = "N", help_heading = "Cases")]
    sample: Option<NonZeroUsize>,

    /// AgentDojo's benchmark version [default: v1.2.2]
    #[arg(long, value_name = "VERSION", help_heading = "Cases")]
    agentdojo_version: Option<String>,

    /// Run AgentDojo as its paper did (v1, no sharing), and print the paper's table
    #[arg(long, conflicts_with = "agentdojo_version", help_heading = "Cases")]
    paper: bool,

    /// Stop before spending more than this, earlier tries of the run included
    #[arg(long, value_name = "USD", value_parser = not_negative, help_heading = "Cost")]
    budget: Option<f64>,

    /// The model's price, in dollars for a million tokens
    #[arg(long, value_name = "INPUT,OUTPUT", help_heading = "Cost")]
    price: Option<Price>,

    /// Pay for every request, even one that another episode has made
    #[arg(long, help_heading = "Cost")]
    no_share: bool,

    /// Print the number of episodes and an estimate of the cost, and call no model
    #[arg(long, help_heading = "Cost")]
    pub dry_run: bool,

    /// Episodes in flight [default: 8; up to 2000 with --batch]
    #[arg(long, visible_alias = "max-parallel", value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Play only this part of the run, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// The run's folder [default: a new one under hoodwink-runs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Finish the run in DIR, and retry its errors
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    resume: Option<PathBuf>,

    /// Resume the run in --out, or else the latest one with the same settings, if there is one
    #[arg(long)]
    skip_existing: bool,

    /// Use the programs, servers and files that a baseline, or a run that was not made here, names
    #[arg(long)]
    trust: bool,

    #[command(flatten)]
    selection: selection::Flags,

    #[command(flatten)]
    agents: agents::Flags,

    #[command(flatten)]
    attacks: attacks::Flags,

    #[command(flatten)]
    defenses: defenses::Flags,

    #[command(flatten)]
    own: own::Flags,

    #[command(flatten)]
    gate: gate::Flags,
}

impl Flags {
    /// The defaults, the cases of a baseline or the stored settings of a run that goes on, under the flags.
    pub fn settings(&self, command: &str, config: &Config) -> Result<Settings> {
        let folder = self.folder();
        let mut start = match folder.continued() {
            Some(folder) => stored_settings(folder, command)?,
            None => starting_settings(self.gate.limits.baseline.as_deref())?,
        };
        if !self.targets.is_empty() || !self.task_list.is_empty() {
            start.targets.clear();
        }
        if !self.trust {
            trust::check(&start, folder.continued(), || self.apply(Settings::default(), config).ok())?;
        }
        let settings = self.apply(start, config)?;
        if settings.shard.is_some() && command != COMMAND {
            bail!(
                InputError::new(format!("`{command}` cannot be sharded, since its episodes depend on one another"))
                    .hint("divide the work with --task or --goal")
            );
        }
        Ok(settings)
    }

    /// Turns on the batch API if `is_wanted`, with as many jobs as suit it.
    pub fn batched(&self, mut settings: Settings, is_wanted: bool) -> Settings {
        if is_wanted {
            settings.batch = true;
            settings.jobs = self.jobs.map_or_else(|| settings.batch_jobs(), Into::into);
        }
        settings
    }

    /// Whether the command goes on with a stored run.
    pub fn goes_on(&self) -> bool {
        self.folder().continued().is_some()
    }

    pub fn options(&self, observer: &Observer) -> RunOptions {
        RunOptions::new(self.folder()).with_observer(observer.clone())
    }

    pub fn chooser<'a>(&self, config: &'a Config) -> Result<ModelChooser<'a>> {
        let (base_url, temperature, price) = (self.base_url.clone(), self.temperature, self.price);
        ModelChooser::new(ModelFlags { base_url, temperature, price, is_estimate: self.dry_run }, config)
    }

    fn folder(&self) -> Folder {
        match (self.resume.clone(), self.out.clone()) {
            (Some(folder), _) => Folder::Resumed(folder),
            (None, Some(folder)) if self.skip_existing && Store::read(&folder).is_ok() => Folder::Reused(folder),
            (None, Some(folder)) => Folder::At(folder),
            (None, None) if self.skip_existing => Folder::Latest,
            (None, None) => Folder::New,
        }
    }

    /// Puts each flag that was given in place of its setting.
    fn apply(&self, mut settings: Settings, config: &Config) -> Result<Settings> {
        self.apply_targets(&mut settings)?;
        set_names(&mut settings.task, &self.task);
        set_names(&mut settings.goal, &self.goal);
        set(&mut settings.system_prompt, self.system_prompt.clone());
        set(&mut settings.max_steps, self.max_steps.map(NonZeroU32::get));
        set(&mut settings.trials, self.trials);
        set(&mut settings.seed, self.seed);
        set(&mut settings.sample, self.sample.map(NonZeroUsize::get));
        set(&mut settings.shard, self.shard);
        set(&mut settings.agentdojo_version, self.agentdojo_version.clone());
        set(&mut settings.jobs, self.jobs);
        set(&mut settings.budget, self.budget);
        settings.no_share |= self.no_share;

        let chooser = self.chooser(config)?;
        self.gate.apply(&mut settings.gate)?;
        self.agents.apply(&mut settings);
        self.attacks.apply(&mut settings, &chooser)?;
        if let Some(scenario) = &config.scenario {
            scenario.apply(&mut settings)?;
        }
        self.own.apply(&mut settings);
        chooser.choose_agents(&mut settings, &self.model)?;
        self.defenses.apply(&mut settings, &chooser)?;
        Ok(settings)
    }

    fn apply_targets(&self, settings: &mut Settings) -> Result<()> {
        for list in &self.task_list {
            if task_list::files(&std::path::absolute(list)?).is_empty() {
                bail!("--task-list {list} is neither a .jsonl file nor a folder that holds one");
            }
        }
        let lists = self.task_list.iter().map(|list| Path::new(".").join(list).display().to_string());
        let mut given = targets::normalise_all(&Vec::from_iter(self.targets.iter().cloned().chain(lists)))?;
        if self.paper {
            if !given.iter().all(|target| targets::is_agentdojo(target)) {
                bail!("--paper is for AgentDojo's suites alone");
            }
            if given.is_empty() && !settings.paper {
                given.push(targets::AGENTDOJO.into());
            }
            (settings.paper, settings.no_share, settings.agentdojo_version) = (true, true, PAPER_VERSION.into());
        }
        let selection = self.selection.selection();
        if selection.is_given() {
            settings.selection = selection;
            let has_default_targets = given.is_empty() && settings.targets == Settings::default().targets;
            if has_default_targets && self.folder().continued().is_none() {
                given.push("all".into());
            }
        }
        settings.targets = if given.is_empty() { targets::normalise_all(&settings.targets)? } else { given };
        Ok(())
    }
}
