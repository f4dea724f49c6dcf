//! The flags of `init` that bring in recorded conversations, and a model to write with.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use hoodwink_agents::Steering;
use hoodwink_engine::models::OpenModels;
use hoodwink_engine::run::folder;
use hoodwink_models::{ModelSpec, Price};
use hoodwink_results::store::{Spending, Store};
use hoodwink_settings::Settings;
use hoodwink_tune::draft::{Tally, rewrite};
use hoodwink_worlds::own::{Draft, Part, Traces};

use super::models::{ModelChooser, ModelFlags};
use super::values::not_negative;
use crate::config::Config;
use crate::progress;
use crate::terminal::say;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Recorded conversations, as OpenTelemetry spans or logs of requests to a model; each becomes a task
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "suite")]
    pub traces: Vec<PathBuf>,

    /// So many conversations become tasks at most [default: 200]
    #[arg(long, value_name = "N", requires = "traces")]
    max_tasks: Option<NonZeroUsize>,

    /// Leave names, addresses and other personal values in the traces as they are
    #[arg(long, requires = "traces")]
    keep_personal: bool,

    /// A model that writes the results, references, checks and asks
    #[arg(long, value_name = "PROVIDER/NAME", conflicts_with = "suite", help_heading = "Generator")]
    generator: Option<String>,

    /// Where to reach it; with openai/NAME, any Chat Completions server
    #[arg(long, value_name = "URL", help_heading = "Generator")]
    base_url: Option<String>,

    /// Stop before spending more than this
    #[arg(long, value_name = "USD", value_parser = not_negative, help_heading = "Generator")]
    budget: Option<f64>,

    /// Its price, in dollars for a million tokens
    #[arg(long, value_name = "INPUT,OUTPUT", help_heading = "Generator")]
    price: Option<Price>,
}

impl Flags {
    pub fn read_traces(&self) -> Result<Option<Traces>> {
        if self.traces.is_empty() {
            return Ok(None);
        }
        let mut traces = Traces::read(&self.traces, Steering::has_steered)?;
        traces.max_tasks = self.max_tasks.map_or(traces.max_tasks, NonZeroUsize::get);
        traces.keeps_personal = self.keep_personal;
        Ok(Some(traces))
    }

    pub fn generator(&self, config: &Config) -> Result<Option<ModelSpec>> {
        let Some(name) = &self.generator else { return Ok(None) };
        let flags = ModelFlags { base_url: self.base_url.clone(), price: self.price, ..ModelFlags::default() };
        Ok(Some(ModelChooser::new(flags, config)?.helper(name)?))
    }

    /// Says whether the generator got to its end. If not, the draft keeps what was paid for.
    pub async fn rewrite(&self, draft: &mut Draft, generator: &ModelSpec) -> Result<bool> {
        const NAMED: usize = 5;
        let ledger = tempfile::tempdir().context("cannot make a temporary folder")?;
        let settings = Settings { budget: self.budget, ..Settings::default() };
        let terms = settings.terms();
        let store = Arc::new(Store::write(ledger.path(), &folder::header("init", 0, settings))?.0);
        let model = OpenModels::new(terms, &store, &progress::observer())?.open(generator)?;
        say(format!("{} is writing the suite.", generator.model));
        let ended = rewrite(draft, &*model).await;
        for Tally { part, kept, rejected } in ended.iter().flatten() {
            let name = match part {
                Part::Result => "Results",
                Part::Task => "Tasks",
                Part::Ask => "Asks",
            };
            say(format!("{name} from the generator: {kept}. Rejected, and left as drafted: {}.", rejected.len()));
            rejected.iter().take(NAMED).for_each(|(id, cause)| say(format!("  {id}: {cause}")));
        }
        let Spending { calls, unpriced_calls, usd, .. } = store.spending()?;
        let cost = if unpriced_calls > 0 { "not known".to_owned() } else { format!("${usd:.4}") };
        say(format!("Model calls: {calls}. Cost: {cost}."));
        Ok(ended.inspect_err(|fault| say(format!("The generator stopped, so the rest is as drafted: {fault}"))).is_ok())
    }
}
