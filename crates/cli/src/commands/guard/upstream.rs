//! `hoodwink guard --upstream`.

use std::sync::Arc;

use anyhow::{Result, bail};
use hoodwink_core::{Fault, Ledger, Model, ModelCall, Reply};
use hoodwink_io::InputError;
use hoodwink_models::{Endpoint, Keys, Models};
use hoodwink_policy::Policy;
use hoodwink_policy::guard::{Approver, Log, Provider, UpstreamGuard};
use hoodwink_settings::Settings;

use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::flags::models::{ModelChooser, ModelFlags};
use crate::terminal::say;

const TOKEN_VARIABLE: &str = "HOODWINK_WEBHOOK_TOKEN";
const QUESTIONS_IN_FLIGHT: usize = 64;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Stand between an app and the model's provider at this URL, and rule on each tool call in its replies
    #[arg(long, value_name = "BASE_URL", conflicts_with_all = ["server", "rulings"])]
    upstream: Option<String>,

    /// The address that the app then has as its model URL
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4100", requires = "upstream")]
    listen: String,

    /// Post each call that needs approval to this URL, which answers {"approved": BOOL}
    #[arg(long, value_name = "URL", requires = "upstream")]
    webhook: Option<String>,

    /// Ask this model about each call that needs approval, if there is no --webhook
    #[arg(long, value_name = "MODEL")]
    gate_model: Option<String>,

    /// Change nothing, and only log what would have been refused
    #[arg(long, requires = "upstream")]
    log_only: bool,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.upstream.is_some()
    }

    pub async fn serve(self, policy: Arc<Policy>, log: Log, config: &Config) -> Result<Exit> {
        let provider = Provider::new(self.upstream.as_deref().unwrap_or_default())?;
        let approver = match (&self.webhook, &self.gate_model) {
            (Some(url), _) => Some(Approver::webhook(url, Keys::load()?.get(TOKEN_VARIABLE)?)?),
            (None, Some(name)) => Some(Approver::Model(open(name, config)?)),
            (None, None) => None,
        };
        let listener = tokio::net::TcpListener::bind(&self.listen).await;
        let listener = listener.map_err(|cause| InputError::new(format!("--listen {}: {cause}", self.listen)))?;
        say(format!("The guard listens at http://{}.", listener.local_addr()?));
        tokio::select! {
            served = UpstreamGuard { policy, log, provider, approver, only_logs: self.log_only }.serve(listener) => served?,
            () = interruption() => {}
        }
        Ok(Exit::Done)
    }
}

fn open(name: &str, config: &Config) -> Result<Arc<dyn Model>> {
    let spec = ModelChooser::new(ModelFlags::default(), config)?.helper(name)?;
    if spec.is_simulated() {
        bail!("--gate-model needs a real model");
    }
    let terms = Settings { no_share: true, jobs: QUESTIONS_IN_FLIGHT, ..Settings::default() }.terms();
    let endpoint = Endpoint::resolve(&spec, &Keys::load()?, &terms)?;
    Ok(Models::new(terms, Arc::new(NoLedger)).open(endpoint))
}

/// The guard stores nothing.
struct NoLedger;

impl Ledger for NoLedger {
    fn record(&self, _: &ModelCall, _: Option<&Reply>) -> Result<(), Fault> {
        Ok(())
    }

    fn shared_reply(&self, _: &str) -> Result<Option<Reply>, Fault> {
        Ok(None)
    }

    fn record_unsettled(&self, _: &str, _: f64) -> Result<(), Fault> {
        Ok(())
    }
}
