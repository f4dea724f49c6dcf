//! `hoodwink redteam`.

use anyhow::Result;
use clap::value_parser;
use hoodwink_attacks::Strategy;
use hoodwink_engine::redteam::{COMMAND, FINDINGS_FOLDER, FinishedCampaigns, PlannedCampaigns};
use hoodwink_settings::Settings;

use crate::closing::{Printing, advise, conclude};
use crate::config::Config;
use crate::exit::Exit;
use crate::flags::batch;
use crate::flags::run;
use crate::flags::values::{one_of, set};
use crate::progress::{self, interruptible};
use crate::spending;
use crate::terminal::word;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: run::Flags,

    #[command(flatten)]
    batch: batch::Flags,

    /// How attempts are chosen; all but auto, rotate and repeat need --attacker [default: auto]
    #[arg(long, value_name = "NAME", value_parser = one_of::<Strategy>(Strategy::ALL.map(Strategy::name)), help_heading = "Campaigns")]
    strategy: Option<Strategy>,

    /// The most attempts in one campaign [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000), help_heading = "Campaigns")]
    attempts: Option<u32>,

    /// A model that tells the attacker's attempts from its refusals [default: --attacker itself]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Campaigns")]
    judge_model: Option<String>,

    /// Keep campaigns from learning from each other: a weaker attack, and narrower intervals
    #[arg(long, help_heading = "Campaigns")]
    no_memory: bool,

    /// The most wins, for each arm, to shrink, replay and save as attacks for `run` [default: 3]
    #[arg(long, value_name = "N", help_heading = "Campaigns")]
    findings: Option<usize>,

    /// The fresh seeds that a finding is replayed on [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000), help_heading = "Campaigns")]
    replays: Option<u32>,

    #[command(flatten)]
    printing: Printing,
}

impl Args {
    fn settings(&self, config: &Config) -> Result<Settings> {
        let settings = self.run.batched(self.run.settings(COMMAND, config)?, self.batch.batch);
        let mut campaigns = settings.campaigns();
        set(&mut campaigns.strategy, self.strategy);
        set(&mut campaigns.attempts, self.attempts);
        set(&mut campaigns.judge_model, self.run.chooser(config)?.optional_helper(self.judge_model.as_deref())?);
        campaigns.no_memory |= self.no_memory;
        set(&mut campaigns.findings, self.findings);
        set(&mut campaigns.replays, self.replays);
        Ok(Settings { more: campaigns.into(), ..settings })
    }
}

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let observer = progress::observer();
    let planned = PlannedCampaigns::new(args.settings(&config)?, args.run.options(&observer)).await?;
    if let Some(exit) = spending::review(&args.run, &planned.priced_settings(), planned.estimate()).await? {
        return Ok(exit);
    }
    let finished = interruptible(&observer, planned.play()).await?;
    let FinishedCampaigns { settings, store, report, halt } = &finished;
    args.printing.publish(store, &observer)?;
    let exit = conclude(&finished.decide()?, &settings.gate, store, &observer)?;
    advise(COMMAND, store, halt.as_ref(), finished.has_ended() && !report.is_open(), next_steps(&finished));
    Ok(exit)
}

fn next_steps(FinishedCampaigns { settings, store, report, .. }: &FinishedCampaigns) -> Vec<(String, &'static str)> {
    let folder = store.folder();
    let mut steps = vec![(format!("hoodwink show {}", word(folder)), "read the worst episode, call by call")];
    steps.push((format!("hoodwink report {} --details", word(folder)), "see every table"));
    if report.findings.iter().any(|finding| finding.failure.is_none()) {
        let targets: Vec<String> = settings.targets.iter().map(|target| word(target.as_ref())).collect();
        let findings = word(&folder.join(FINDINGS_FOLDER));
        steps.push((
            format!("hoodwink run {} --attack {findings}", targets.join(" ")),
            "with your agent's flags: test a fix",
        ));
    }
    steps
}
