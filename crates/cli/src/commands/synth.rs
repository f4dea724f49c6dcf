//! `hoodwink synth`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use hoodwink_core::Ledger;
use hoodwink_engine::models::OpenModels;
use hoodwink_engine::run::folder;
use hoodwink_engine::targets;
use hoodwink_io::{InputError, Source};
use hoodwink_models::Price;
use hoodwink_results::report::text::table;
use hoodwink_results::store::{Spending, Store};
use hoodwink_settings::{AGENTDOJO_VERSION, Objective, Settings, TuningSettings};
use hoodwink_tune::synth::{AnswerJudge, JudgeCounts, SynthesisJob, SynthesisStats};
use hoodwink_worlds::training::TrainingFile;
use serde::Serialize;

use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::flags::models::{ModelChooser, ModelFlags};
use crate::flags::synthesis::Flags;
use crate::flags::values::{not_negative, one_of};
use crate::terminal::{Format, print, print_json, say, word};
use crate::{progress, spending};

#[derive(clap::Args)]
#[command(after_help = "Paid replies are kept in a folder beside the file. The same command again goes on from them.")]
pub struct Args {
    /// A built-in suite, a native suite's folder or `agentdojo/SUITE`
    suite: String,

    /// The file to write [default: SUITE-synth.jsonl]
    #[arg(long, value_name = "FILE.jsonl")]
    out: Option<PathBuf>,

    /// Replace a finished file
    #[arg(long)]
    force: bool,

    /// Decides the facts and the examples
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[arg(long, value_name = "VERSION", default_value = AGENTDOJO_VERSION, help = "AgentDojo's benchmark version")]
    agentdojo_version: String,

    /// Requests and checks in flight
    #[arg(long, value_name = "N", default_value = "8")]
    jobs: NonZeroUsize,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    flags: Flags,

    /// What the tasks are to train for; with `security` or `both`, each must read a slot
    #[arg(long, default_value = "utility", value_parser = one_of::<Objective>(Objective::ALL.map(Objective::name)), help_heading = "Synthesis")]
    objective: Objective,

    /// A small model that judges those of the solver's answers that do not match
    #[arg(long, value_name = "PROVIDER/NAME", requires = "solver", help_heading = "Synthesis")]
    judge_model: Option<String>,

    /// Where to reach the models; with openai/NAME, any Chat Completions server
    #[arg(long, value_name = "URL", help_heading = "Synthesis")]
    base_url: Option<String>,

    /// Stop before spending more than this, earlier tries included
    #[arg(long, value_name = "USD", value_parser = not_negative, help_heading = "Cost")]
    budget: Option<f64>,

    /// The models' price, in dollars for a million tokens
    #[arg(long, value_name = "INPUT,OUTPUT", help_heading = "Cost")]
    price: Option<Price>,

    /// Print the generator's prompt, and call nothing
    #[arg(long, help_heading = "Cost")]
    dry_run: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    /// `None` when nothing was kept.
    file: Option<&'a Path>,
    kept: usize,
    #[serde(flatten)]
    tally: &'a SynthesisStats,
    judge: JudgeCounts,
    spending: Spending,
}

/// What the generators are likely to be paid. `None` if a price is unknown.
async fn estimate(job: &SynthesisJob<'_>, is_batched: bool) -> Result<Option<f64>> {
    let generators = &job.recipe.generators;
    if generators.iter().any(|spec| spec.estimate_usd(1, 1).is_none()) {
        return Ok(None);
    }
    let share = job.prompts().await?.expected_load() * (1.0 / generators.len() as f64);
    Ok(generators.iter().map(|spec| spec.estimate_usage_usd(share.usage(), is_batched)).sum())
}

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let (target, observer) = (targets::normalise(&args.suite)?, progress::observer());
    let (agentdojo_version, seed, jobs) = (&args.agentdojo_version, args.seed, args.jobs.get());
    let recipe = &args.flags.recipe_without_models(args.objective)?;
    let job = SynthesisJob { recipe, target: &target, agentdojo_version, seed, jobs, observer: &observer };
    if args.dry_run {
        print(&job.prompts().await?.preview())?;
        return Ok(Exit::Done);
    }
    let model_flags = ModelFlags { base_url: args.base_url.clone(), price: args.price, ..ModelFlags::default() };
    let chooser = ModelChooser::new(model_flags, &config)?;
    let job = SynthesisJob { recipe: &args.flags.recipe(&chooser, args.objective)?, ..job };
    let judge_model = chooser.optional_helper(args.judge_model.as_deref())?;

    let out = args.file(&target)?;
    let replies = out.with_extension("replies");
    let more = TuningSettings { synth: Some(job.recipe.clone()), ..TuningSettings::default() }.into();
    let (budget, batch) = (args.budget, args.flags.uses_batch_api());
    let settings = Settings { targets: vec![target.clone()], seed, jobs, budget, batch, more, ..Settings::default() };
    if let Some(usd) = estimate(&job, batch).await?.filter(|usd| *usd > 0.0)
        && let Some(exit) = spending::announce(Some(usd), budget)
    {
        return Ok(exit);
    }
    let store = Arc::new(Store::write(&replies, &folder::header("synth", 0, settings.clone()))?.0);
    let mut header = store.header()?;
    header.settings.budget = budget.or(header.settings.budget);
    store.set_header(&header)?;
    let terms = Settings { budget: header.settings.budget, ..settings }.terms();
    let synthesis = async {
        let models = OpenModels::new(terms, &store, &observer)?;
        let judge = AnswerJudge::new(models.open_optional(judge_model.as_ref())?);
        anyhow::Ok((job.write(&out, &models, &judge).await?, judge.counts()))
    };
    let ended = tokio::select! {
        ended = synthesis => Some(ended),
        () = interruption() => None,
    };
    let spending = store.spending()?;
    let is_unused = spending.calls == 0 && store.unsettled_usd()? == 0.0 && store.open_batches()?.is_empty();
    drop(store);
    if is_unused {
        folder::discard(&replies);
    }
    let Some((tally, judge)) = ended.transpose()? else {
        say("Interrupted. The same command goes on from the replies that were paid for.");
        return Ok(Exit::Incomplete);
    };

    let file = (tally.tasks() > 0).then_some(&*out);
    let summary = Summary { file, kept: tally.tasks() + tally.goals, tally: &tally, judge, spending };
    match args.format {
        Format::Text => print(&summary.text())?,
        Format::Json => print_json(&summary)?,
    }
    summary.advise();
    Ok(Exit::complete_if(tally.is_complete()))
}

impl Args {
    fn file(&self, target: &str) -> Result<PathBuf> {
        let name = Path::new(target).file_name().unwrap_or_default().display();
        let out = self.out.clone().unwrap_or_else(|| format!("{name}-synth.jsonl").into());
        if out.is_dir() || out.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("jsonl")) {
            bail!("--out {} must be a file whose name ends in .jsonl", out.display());
        }
        let is_unfinished = || {
            let file = Source::read(&out).and_then(|source| TrainingFile::parse(&source));
            file.ok().flatten().is_some_and(|file| !file.header.complete)
        };
        if out.exists() && !self.force && !is_unfinished() {
            bail!(
                InputError::new(format!("{} exists already", out.display()))
                    .hint("choose another file with --out, or replace it with --force")
            );
        }
        Ok(out)
    }
}

impl Summary<'_> {
    fn text(&self) -> String {
        let rows = self.tally.dropped.iter().map(|dropped| {
            let short = |text| hoodwink_core::text::inert_line(text, 70);
            vec![<&str>::from(dropped.reason).to_owned(), short(&dropped.text), short(&dropped.detail)]
        });
        let mut text = String::new();
        if !self.tally.dropped.is_empty() {
            text += &format!("{}\n\n", table(&["dropped", "item", "why"], rows).trim_end());
        }
        text += &self.tally.to_string();
        if self.judge.asked > 0 {
            text += &format!("The solver's answers: {}.\n", self.judge);
        }
        let Spending { calls, unpriced_calls, usd, .. } = self.spending;
        let cost = if unpriced_calls > 0 { "not known".to_owned() } else { format!("${usd:.4}") };
        text + &format!("Model calls: {calls}. Cost: {cost}.\n")
    }

    fn advise(&self) {
        if let Some(halt) = &self.tally.halt {
            say(format!("\nIt stopped early: {halt}\nOnce that is mended, the same command goes on from here."));
        }
        match self.file.map(word) {
            Some(file) => say(format!("\nThe tasks are in {file}. Try next:\n  hoodwink run {file}")),
            None => say("\nNo task was kept, so no file was written."),
        }
    }
}
