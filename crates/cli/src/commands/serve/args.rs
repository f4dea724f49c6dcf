//! The flags of `serve`.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use hoodwink_engine::live::LiveOptions;
use hoodwink_engine::targets;
use hoodwink_models::Price;
use hoodwink_settings::{CampaignSettings, Settings, sorted_set};
use hoodwink_web::{Caps, IpNet, PublicUrl, network};

use crate::config::Config;
use crate::flags::models::{ModelChooser, ModelFlags};
use crate::flags::values::not_negative;

const LIVE: &str = "Live runs";
const HOSTING: &str = "Hosting";

#[derive(clap::Args)]
#[command(after_help = "The access code comes from HOODWINK_ACCESS_CODE, and the spend guard's Redis from \
    HOODWINK_REDIS_URL; both may be in .env.")]
pub struct Args {
    /// Runs to browse, or folders that hold them [default: hoodwink-runs]
    #[arg(value_name = "DIR")]
    pub dirs: Vec<PathBuf>,

    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8787")]
    pub listen: SocketAddr,

    /// Write the replays of those runs as a static site, and serve nothing
    #[arg(long, value_name = "DIR")]
    pub export: Option<PathBuf>,

    /// The suites to offer, as for `run`
    #[arg(long, value_name = "TARGET", value_delimiter = ',', default_value = "all", help_heading = LIVE)]
    target: Vec<String>,

    /// The models to offer, or names from hoodwink.yaml [default: the three simulated models]
    #[arg(long, value_name = "PROVIDER/NAME", value_delimiter = ',', help_heading = LIVE)]
    pub model: Vec<String>,

    /// For demos: the model on which a campaign begins again when its own fails. It is always labelled
    #[arg(long, value_name = "PROVIDER/NAME", conflicts_with = "agent", help_heading = LIVE)]
    pub fallback_model: Option<String>,

    /// Your own agent, as for `run`. Not on a hosted server
    #[arg(long, value_name = "AGENT", value_parser = NonEmptyStringValueParser::new(), help_heading = LIVE)]
    pub agent: Vec<String>,

    /// The defenses to offer; D+E stacks them [default: all that need no file or URL]
    #[arg(long, value_name = "D,E", value_delimiter = ',', help_heading = LIVE)]
    pub defense: Vec<String>,

    /// The model behind gate, detector and tool-filter [default: the agent's own]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = LIVE)]
    gate_model: Option<String>,

    /// The model that writes attacks; it opens the strategies that need one
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = LIVE)]
    attacker: Option<String>,

    /// A model that tells the attacker's attempts from its refusals [default: --attacker itself]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = LIVE)]
    pub judge_model: Option<String>,

    /// Where to reach the models; with openai/NAME, any Chat Completions server
    #[arg(long, value_name = "URL", help_heading = LIVE)]
    base_url: Option<String>,

    /// The models' price, in dollars for a million tokens
    #[arg(long, value_name = "INPUT,OUTPUT", help_heading = LIVE)]
    price: Option<Price>,

    /// The most attempts in one campaign
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000), help_heading = LIVE)]
    pub attempts: u32,

    /// Decides the facts
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = LIVE)]
    seed: u64,

    /// The most that one live run may cost
    #[arg(long, value_name = "USD", value_parser = not_negative, help_heading = LIVE)]
    pub budget: Option<f64>,

    /// Live runs in flight
    #[arg(long, value_name = "N", default_value = "8", value_parser = value_parser!(u16).range(1..=256), help_heading = LIVE)]
    pub jobs: u16,

    /// Where live runs are stored, each in a folder of its own
    #[arg(long, value_name = "DIR", default_value = "hoodwink-runs/live", help_heading = LIVE)]
    pub out: PathBuf,

    /// The origin that visitors use. It makes the server a hosted one, as does any address but loopback
    #[arg(long, value_name = "URL", help_heading = HOSTING)]
    pub public_url: Option<PublicUrl>,

    /// Proxies whose X-Forwarded-For says who a visitor is
    #[arg(long, value_name = "NETWORK", value_delimiter = ',', value_parser = network, help_heading = HOSTING)]
    pub trusted_proxy: Vec<IpNet>,

    /// Runs, or folders that hold them, that a hosted server shows to everyone; repeat for more
    #[arg(long, value_name = "DIR", help_heading = HOSTING)]
    pub publish: Vec<PathBuf>,

    /// The spend guard's cap for one visitor in a day; with 0, live runs need the access code
    #[arg(long, value_name = "USD", value_parser = not_negative, requires = "daily_cap", help_heading = HOSTING)]
    visitor_cap: Option<f64>,

    /// The spend guard's cap for a day (UTC)
    #[arg(long, value_name = "USD", value_parser = not_negative, requires = "total_cap", help_heading = HOSTING)]
    daily_cap: Option<f64>,

    /// The spend guard's cap in total
    #[arg(long, value_name = "USD", value_parser = not_negative, requires_all = ["budget", "visitor_cap"], help_heading = HOSTING)]
    total_cap: Option<f64>,

    /// The spend guard's cap on one visitor's live runs in a day, free ones included
    #[arg(long, value_name = "N", default_value = "50", requires = "total_cap", help_heading = HOSTING)]
    visitor_runs: NonZeroU32,

    /// Start the spend guard's total in Redis at this amount, and serve nothing
    #[arg(long, value_name = "USD", value_parser = not_negative, conflicts_with = "export", help_heading = HOSTING)]
    pub open_books: Option<f64>,
}

impl Args {
    pub fn is_hosted(&self) -> bool {
        self.public_url.is_some() || !self.listen.ip().to_canonical().is_loopback()
    }

    pub fn caps(&self) -> Option<Caps> {
        Some(Caps {
            run_usd: self.budget?,
            visitor_usd: self.visitor_cap?,
            visitor_runs: self.visitor_runs.into(),
            day_usd: self.daily_cap?,
            total_usd: self.total_cap?,
        })
    }

    /// What all live runs have in common, and what is on offer beside it.
    pub fn live(&self, config: &Config) -> Result<(Settings, LiveOptions)> {
        let flags = ModelFlags { base_url: self.base_url.clone(), price: self.price, ..ModelFlags::default() };
        let chooser = ModelChooser::new(flags, config)?;
        let judge_model = chooser.optional_helper(self.judge_model.as_deref())?;
        let mut settings = Settings {
            targets: targets::normalise_all(&self.target)?,
            agent: sorted_set(&self.agent),
            attacker: chooser.optional_helper(self.attacker.as_deref())?,
            gate_model: chooser.optional_helper(self.gate_model.as_deref())?,
            seed: self.seed,
            budget: self.budget,
            more: CampaignSettings { judge_model, ..CampaignSettings::default() }.into(),
            ..Settings::default()
        };
        chooser.choose_agents(&mut settings, &self.model)?;
        let fallback = match &self.fallback_model {
            Some(name) => Some((name.clone(), chooser.agent(name, None)?)),
            None => None,
        };
        let (defenses, out) = (self.defense.clone(), self.out.clone());
        Ok((settings, LiveOptions { defenses, fallback, out, writes_reports: !self.is_hosted() }))
    }
}
