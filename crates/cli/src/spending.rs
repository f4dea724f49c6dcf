//! What the user is told, and asked, before a command pays for models.

use std::io::{BufRead, IsTerminal};

use anyhow::Result;
use hoodwink_engine::run::estimate::Estimate;
use hoodwink_results::report::text::dollars;
use hoodwink_settings::Settings;

use crate::exit::Exit;
use crate::flags::run::Flags;
use crate::terminal::{print, say};

/// Above this, a user at a terminal who has set no budget is asked.
const ASK_ABOVE_USD: f64 = 5.0;

/// Prints the `estimate` of a dry run, or announces it before a paid one. Gives a status if the command is to end.
pub async fn review(
    flags: &Flags,
    settings: &Settings,
    estimate: impl Future<Output = hoodwink_io::Result<Estimate>>,
) -> Result<Option<Exit>> {
    if flags.dry_run {
        print(&estimate.await?.text)?;
        return Ok(Some(Exit::Done));
    }
    let helpers = [&settings.attacker, &settings.gate_model].into_iter().flatten();
    let is_paid = settings.model.values().chain(helpers).any(|spec| spec.estimate_usd(1, 1) > Some(0.0));
    if !is_paid || flags.goes_on() {
        return Ok(None);
    }
    // A case that a simulated model cannot play does not keep a real one from it.
    Ok(announce(estimate.await.ok().and_then(|estimate| estimate.usd), settings.budget))
}

/// Says what a paid command will cost, and asks if that is much or unknown. Gives a status if the user declines.
pub fn announce(usd: Option<f64>, budget: Option<f64>) -> Option<Exit> {
    let cost =
        usd.map_or("The cost cannot be estimated".into(), |usd| format!("The estimated cost is {}", dollars(usd)));
    let limit = budget.map_or("no budget".into(), |budget| format!("a budget of {}", dollars(budget)));
    say(format!("{cost}, with {limit}. A model that explores or reasons costs more."));
    let is_attended = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    if budget.is_some() || usd.is_some_and(|usd| usd <= ASK_ABOVE_USD) || !is_attended {
        return None;
    }
    say("Go on? [y/N]");
    let answer = std::io::stdin().lock().lines().next().and_then(Result::ok).unwrap_or_default();
    if ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
        return None;
    }
    say("Nothing was run. --budget USD sets a limit, and --dry-run shows what that buys.");
    Some(Exit::Incomplete)
}
