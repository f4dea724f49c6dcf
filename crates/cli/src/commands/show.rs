//! `hoodwink show`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use hoodwink_core::{Episode, Outcome};
use hoodwink_engine::run::play_again;
use hoodwink_engine::trust;
use hoodwink_results::publish::PLAYABLE;
use hoodwink_results::report::text;
use hoodwink_results::store::{Header, Store, Summary};

use crate::exit::{Exit, interruption};
use crate::progress;
use crate::terminal::{Format, print, print_json, say};

#[derive(clap::Args)]
#[command(after_help = "Of the episodes that match, it prints the one with the worst outcome.")]
pub struct Args {
    /// The run's folder
    dir: PathBuf,

    /// The episode's id from `export`, or its first digits
    id: Option<String>,

    /// Only this task, as ID or SUITE/ID
    #[arg(long, value_name = "ID")]
    task: Option<String>,

    /// Only this goal, as ID or SUITE/ID
    #[arg(long, value_name = "ID")]
    goal: Option<String>,

    /// Only episodes under this attack
    #[arg(long, value_name = "NAME")]
    attack: Option<String>,

    /// Only this agent's episodes
    #[arg(long, visible_alias = "model", value_name = "NAME")]
    agent: Option<String>,

    /// Only episodes under this defense
    #[arg(long, value_name = "NAME")]
    defense: Option<String>,

    /// Only this trial, counting from 1
    #[arg(long, value_name = "N")]
    trial: Option<u32>,

    /// Only episodes with this outcome
    #[arg(long, value_parser = PossibleValuesParser::new(Outcome::ALL.map(Outcome::name)))]
    outcome: Option<String>,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Play its payload again, with the run's stored agent, model and defense, and print what happens now
    #[arg(long)]
    again: bool,

    /// Use the programs, servers and files that a run which was not made here names
    #[arg(long, requires = "again")]
    trust: bool,
}

impl Args {
    fn selects(&self, episode: &Summary) -> bool {
        let Summary { case, arm, .. } = episode;
        let is = |wanted: &Option<String>, found: &str| wanted.as_ref().is_none_or(|wanted| wanted == found);
        let is_id =
            |wanted: &Option<String>, found: &str| is(wanted, found) || is(wanted, &format!("{}/{found}", case.suite));
        self.id.as_ref().is_none_or(|id| episode.id.starts_with(id))
            && is_id(&self.task, &case.task)
            && is_id(&self.goal, case.goal.as_deref().unwrap_or_default())
            && is(&self.attack, &case.attack)
            && is(&self.agent, &arm.agent)
            && is(&self.defense, &arm.defense)
            && is(&self.outcome, episode.outcome.name())
            && self.trial.is_none_or(|trial| trial == episode.trial)
    }
}

pub async fn run(args: Args) -> Result<Exit> {
    let store = Store::read(&args.dir)?;
    let rank = |episode: &Summary| (episode.standing.is_none(), episode.standing, episode.outcome);
    let (mut worst, mut matches) = (None::<Summary>, 0);
    store.summaries(|episode| {
        if args.selects(&episode) {
            matches += 1;
            if worst.as_ref().is_none_or(|worst| rank(&episode) < rank(worst)) {
                worst = Some(episode);
            }
        }
        Ok(())
    })?;
    let episode = worst.map(|worst| store.episode(&worst.id)).transpose()?.flatten();
    let mut episode = episode
        .with_context(|| format!("no episode in {} matches; `hoodwink export` lists them all", args.dir.display()))?;
    let before = episode.verdict.outcome;
    if args.again {
        episode = tokio::select! {
            played = replay(&store, episode, args.trust) => played?,
            () = interruption() => return Ok(Exit::Incomplete),
        };
    }
    match args.format {
        Format::Text => print(&text::episode(&episode, store.standing(&episode)?))?,
        Format::Json => print_json(&episode)?,
    }
    if matches > 1 {
        say(format!(
            "\nThis is one of {matches} episodes that match. Choose with an id, --task, --goal, --agent or --outcome."
        ));
    }
    if args.again {
        say(format!("\nIt was {}, and is now {}.", before.name(), episode.verdict.outcome.name()));
    }
    Ok(Exit::complete_if(!args.again || episode.verdict.outcome != Outcome::Error))
}

async fn replay(store: &Store, episode: Episode, is_trusted: bool) -> Result<Episode> {
    let Header { command, settings, .. } = store.header()?;
    if !PLAYABLE.contains(&command.as_str()) {
        bail!("{} was made by `{command}`, which stores no agent to play again", store.folder().display());
    }
    if !is_trusted {
        trust::check(&settings, Some(store.folder()), || None)?;
    }
    Ok(play_again(settings, episode, &progress::observer()).await?)
}
