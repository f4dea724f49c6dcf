//! `hoodwink serve`.

mod args;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use hoodwink_engine::live::LiveRuns;
use hoodwink_engine::run::folder::RUNS;
use hoodwink_io::InputError;
use hoodwink_models::Keys;
use hoodwink_web::{AccessCode, App, Live, RunCatalog, Site, SpendGuard, SpendStore};
use tokio::net::TcpListener;

pub use self::args::Args;
use crate::config::Config;
use crate::exit::{Exit, interruption};
use crate::progress;
use crate::terminal::{print, say, word};

const CODE: &str = "HOODWINK_ACCESS_CODE";
const REDIS: &str = "HOODWINK_REDIS_URL";

pub async fn run(args: Args, config: Config) -> Result<Exit> {
    let keys = Keys::load()?;
    if let Some(spent) = args.open_books {
        spend_store(&keys)?.with_context(|| format!("--open-books needs {REDIS}"))?.open(spent).await?;
        say(format!("The books are open, with ${spent} spent."));
        return Ok(Exit::Done);
    }
    if let Some(missing) = args.dirs.iter().chain(&args.publish).find(|dir| !dir.is_dir()) {
        bail!(InputError::new(format!("{} is not a folder", missing.display())).hint("name a suite with --target"));
    }
    if let Some(folder) = &args.export {
        let count = hoodwink_web::export(&RunCatalog::new(own_runs(&args), Some(args.out.clone())), folder)?;
        say(format!("{count} replays are in {}. Open its index.html, or put it on any static host.", word(folder)));
        return Ok(Exit::Done);
    }

    let is_hosted = args.is_hosted();
    let (code, guard) = (code(&keys)?, guard(&args, &keys)?);
    if is_hosted && !args.agent.is_empty() {
        bail!(
            InputError::new("a hosted server cannot offer --agent: visitors' payloads would steer a real program")
                .hint("offer its model with --model")
        );
    }
    if is_hosted && code.is_none() && guard.is_none() {
        say(format!("Live runs are closed. To open them, set {CODE} or give the spend guard its caps."));
    }
    if let Some(guard) = &guard {
        guard.check().await;
    }
    let (settings, options) = args.live(&config)?;
    let runs = LiveRuns::open(settings, options, &progress::observer()).await?;
    let app = App {
        site: Site { is_hosted, public_url: args.public_url.clone(), trusted_proxies: args.trusted_proxy.clone() },
        catalog: catalog(&args),
        live: Live::new(runs, args.attempts, args.budget, args.jobs.into()).behind(code, guard),
    };
    let listener = TcpListener::bind(args.listen).await.map_err(|cause| {
        InputError::new(format!("cannot listen on {}: {cause}", args.listen)).hint("choose another port with --listen")
    })?;
    print(&format!("http://{}\n", listener.local_addr()?))?;
    say("Open that address in a browser. Ctrl-C stops the server.");
    tokio::select! {
        served = app.serve(listener) => served?,
        () = interruption() => {}
    }
    Ok(Exit::Done)
}

fn own_runs(args: &Args) -> Vec<PathBuf> {
    if args.dirs.is_empty() { vec![RUNS.into()] } else { args.dirs.clone() }
}

fn catalog(args: &Args) -> RunCatalog {
    if !args.is_hosted() {
        return RunCatalog::new([own_runs(args), args.publish.clone(), vec![args.out.clone()]].concat(), None);
    }
    if args.publish.is_empty() || !args.dirs.is_empty() {
        say("A hosted server keeps stored runs private, but for those of --publish.");
    }
    // Live runs hold what visitors wrote.
    RunCatalog::new(args.publish.clone(), Some(args.out.clone()))
}

fn code(keys: &Keys) -> Result<Option<AccessCode>> {
    let weak = || format!("{CODE} must have {} or more characters, all of them ASCII", AccessCode::MIN_CHARACTERS);
    keys.get(CODE)?.map(|code| AccessCode::new(code).with_context(weak)).transpose()
}

fn spend_store(keys: &Keys) -> Result<Option<SpendStore>> {
    keys.get(REDIS)?.map(|url| SpendStore::at(url).context(REDIS)).transpose()
}

fn guard(args: &Args, keys: &Keys) -> Result<Option<SpendGuard>> {
    let Some(caps) = args.caps() else { return Ok(None) };
    if caps.run_usd > caps.day_usd.min(caps.total_usd) {
        bail!("--budget is more than --daily-cap or --total-cap, so no live run could begin");
    }
    if caps.visitor_usd > 0.0 && caps.visitor_usd < caps.run_usd {
        say("Warning: --visitor-cap is less than --budget, so it can stop a visitor's first run, even at its first \
             model call, which is charged at its worst case. Raise --visitor-cap, or lower --budget.");
    }
    Ok(Some(SpendGuard::new(caps, spend_store(keys)?)))
}
