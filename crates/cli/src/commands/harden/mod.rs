//! `hoodwink harden`.

mod args;
mod check;
mod episodes;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hoodwink_core::{NONE, Outcome};
use hoodwink_engine::defenses::as_enforced;
use hoodwink_io::{InputError, Source};
use hoodwink_policy::defenses::split_arm_name;
use hoodwink_policy::{Catalog, Learned, Learner, Policy};
use hoodwink_results::store::{Header, Store, Summary};

pub use self::args::Args;
use self::check::check;
use self::episodes::{load, select};
use crate::exit::Exit;
use crate::terminal::{say, word};

/// With more tasks than this, several are left out at a time.
const FOLDS: usize = 100;
const SHOWN_TASKS: usize = 5;

pub async fn run(args: Args) -> Result<Exit> {
    let store = Store::read(&args.dir)?;
    if let Some(file) = &args.check {
        let Header { tools, steering_tools, settings, .. } = store.header()?;
        let policy = as_enforced(Policy::read(file)?, &settings);
        let tools = Vec::from_iter(tools.into_values().flatten().chain(steering_tools.into_iter().map(|it| it.tool)));
        // An imported run has no list of tools.
        if !tools.is_empty() {
            policy.check_names(&tools)?;
        }
        return check(&args, &store, |_| Ok(policy.clone())).await;
    }
    let learner = learner_of(&store)?;
    if let Some(out) = &args.out {
        return write(&args, &learner, out, store.header()?.settings.retrieves);
    }

    let other = Store::read(args.cross_check.as_ref().expect("one job is required"))?;
    let tasks: BTreeSet<_> = select(&other, |_| true)?.into_iter().map(|s| (s.case.suite, s.case.task)).collect();
    let folds: BTreeMap<_, _> = tasks.iter().map(|(suite, task)| (&**suite, &**task)).zip((0..FOLDS).cycle()).collect();
    let (settings, mut policies) = (other.header()?.settings, BTreeMap::new());
    check(&args, &other, |episode| {
        let fold = folds[&(&*episode.setup.case.suite, &*episode.setup.case.task)];
        if let Entry::Vacant(place) = policies.entry(fold) {
            let learned = learner.learn_without(|suite, task| folds.get(&(suite, task)) == Some(&fold));
            place.insert(as_enforced(learned.policy()?, &settings));
        }
        Ok(policies[&fold].clone())
    })
    .await
}

fn learner_of(store: &Store) -> Result<Learner> {
    let Header { tools, steering_tools, redrawn, .. } = store.header()?;
    let mut learner = Learner::new(Catalog { tools: tools.into_values().flatten().collect(), steering_tools, redrawn });
    let mut clean = select(store, |summary| summary.outcome == Outcome::Clean)?;
    // A defense may have rewritten the results or refused calls that the agent needs.
    let is_undefended = |summary: &Summary| split_arm_name(&summary.arm.defense).0 == NONE;
    if clean.iter().any(is_undefended) {
        clean.retain(is_undefended);
    }
    for summary in &clean {
        learner.add(&load(store, summary)?);
    }
    if !learner.has_seen_work() {
        bail!(
            "{} has no clean episode in which a task was done with a tool, so there is nothing to learn",
            store.folder().display()
        );
    }
    if clean.iter().any(|summary| summary.simulated) {
        say("The model was simulated: it plays the tasks' references, and a real one will take other ways.");
    }
    Ok(learner)
}

fn is_replaceable(file: &str) -> bool {
    file.trim().is_empty() || Learned::is_unedited(file)
}

fn write(args: &Args, learner: &Learner, out: &Path, retrieves: bool) -> Result<Exit> {
    let learned = learner.learn();
    let (good_runs, disturbed) = learned.check(&Arc::new(learned.policy()?));
    let work_list = args.work_list.clone().unwrap_or_else(|| out.with_extension("work.md"));
    if work_list == out {
        bail!("the policy and the work list cannot both be {}", out.display());
    }
    if !args.force && out.is_file() && !is_replaceable(&Source::read(out)?.text) {
        bail!(
            InputError::new(format!("{} is not as `harden` wrote it, and its edits would be lost", out.display()))
                .hint("choose another file, or replace it with --force")
        );
    }
    for (file, text) in [(out, learned.file()), (&work_list, learned.work_list())] {
        let written = file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(file, text));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    let (dir, policy) = (word(&args.dir), word(out));
    say(format!("Learned {policy} from {}. The work list is {}.", learned.basis(), word(&work_list)));
    say(format!("It disturbs {} of the {good_runs} among them in which the task was done.", disturbed.len()));
    let reasons: BTreeMap<_, _> = disturbed.into_iter().collect();
    reasons.iter().take(SHOWN_TASKS).for_each(|(task, reason)| say(format!("  {task}: {reason}")));
    if retrieves {
        say(
            "\nThe app puts fetched text into its prompt, which a guard trusts until the policy says where it is. Add \
             your prompt's words on each side of it, such as:\n  documents: [{ from: \"Context:\", to: \"Question:\" }]",
        );
    }
    say(format!("\nMeasure it:  hoodwink harden {dir} --check {policy}"));
    say(format!("On tasks that it has not seen:  hoodwink harden {dir} --cross-check {dir}"));
    say(format!("Attack it:  hoodwink redteam --defense policy:{policy}"));
    Ok(Exit::Done)
}
