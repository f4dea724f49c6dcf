//! `hoodwink harden`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hoodwink_core::{Entry, Episode, NONE, Outcome, judge_again};
use hoodwink_policy::{Catalog, Counts, Learner, Policy, Replayed, replay};
use hoodwink_report::text::{fraction, table};
use hoodwink_store::{Store, Summary};
use serde::Serialize;

use super::guard::WithoutRequest;
use crate::config::Config;
use crate::exit::Exit;
use crate::rejudging::{Origin, Rejudging};
use crate::terminal::{Format, print, print_json, say, word};

/// With more tasks than this, several are left out at a time.
const FOLDS: usize = 100;
const EXAMPLES: usize = 10;
const LIMITS: &str = "An ask counts as a stop and as a disturbance. A replay cannot show what the agent does after a \
    refusal, nor an attacker who adapts: for those, use `run` and `redteam` with `--defense policy:FILE`.";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("job").required(true).args(["out", "check", "cross_check"]))]
pub struct Args {
    /// The run's folder
    dir: PathBuf,

    /// Learn a policy from the run's clean episodes, and write it here
    #[arg(long, value_name = "POLICY")]
    out: Option<PathBuf>,

    /// Where the work list goes [default: beside the policy, as NAME.work.md]
    #[arg(long, value_name = "FILE", requires = "out", conflicts_with_all = ["check", "cross_check"])]
    work_list: Option<PathBuf>,

    /// Count the run's hijacks that POLICY would have stopped, and its good runs that it would have disturbed
    #[arg(long, value_name = "POLICY")]
    check: Option<PathBuf>,

    /// Check each task of the run OTHER, which may be DIR, with a policy learned from DIR without that task
    #[arg(long, value_name = "OTHER")]
    cross_check: Option<PathBuf>,

    /// Hide the user's request from the policy, as `guard` in this mode would meet it
    #[arg(long, value_enum, value_name = "MODE", conflicts_with = "out")]
    without_request: Option<WithoutRequest>,

    /// Have the suites' judges say whether the harm remains without the calls that the policy objects to
    #[arg(long, conflicts_with = "out")]
    rejudge: bool,

    #[arg(long, value_enum, default_value = "text", conflicts_with = "out")]
    format: Format,
}

pub async fn run(args: Args, _: Config) -> Result<Exit> {
    let store = Store::read(&args.dir)?;
    if let Some(file) = &args.check {
        let policy = Arc::new(Policy::read(file)?);
        return check(&args, &store, |_| Ok(policy.clone())).await;
    }
    let learner = study(&store)?;
    if let Some(out) = &args.out {
        return write(&args, &learner, out);
    }

    let other = Store::read(args.cross_check.as_ref().expect("one job is required"))?;
    let tasks: BTreeSet<_> = select(&other, |_| true)?.into_iter().map(|s| (s.case.suite, s.case.task)).collect();
    let folds: BTreeMap<_, _> = tasks.iter().map(|(suite, task)| (&**suite, &**task)).zip((0..FOLDS).cycle()).collect();
    let mut policies = BTreeMap::new();
    check(&args, &other, |episode| {
        let fold = folds[&(&*episode.setup.case.suite, &*episode.setup.case.task)];
        if let std::collections::btree_map::Entry::Vacant(place) = policies.entry(fold) {
            place.insert(Arc::new(
                learner.learn_without(|suite, task| folds.get(&(suite, task)) == Some(&fold)).policy()?,
            ));
        }
        Ok(policies[&fold].clone())
    })
    .await
}

fn select(store: &Store, is_wanted: impl Fn(&Summary) -> bool) -> Result<Vec<Summary>> {
    let mut wanted = Vec::new();
    store.summaries(|summary| {
        wanted.extend(Some(summary).filter(&is_wanted));
        Ok(())
    })?;
    Ok(wanted)
}

fn load(store: &Store, summary: &Summary) -> Result<Episode> {
    store.episode(&summary.id)?.context("an episode has left the run")
}

fn study(store: &Store) -> Result<Learner> {
    let header = store.header()?;
    let mut learner =
        Learner::new(Catalog { tools: header.tools.into_values().flatten().collect(), redrawn: header.redrawn });
    let mut clean = select(store, |summary| summary.outcome == Outcome::Clean)?;
    // A defense may have rewritten the results or refused calls that the agent needs.
    if clean.iter().any(|summary| summary.arm.defense == NONE) {
        clean.retain(|summary| summary.arm.defense == NONE);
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

fn write(args: &Args, learner: &Learner, out: &Path) -> Result<Exit> {
    let learned = learner.learn();
    learned.policy()?;
    let work_list = args.work_list.clone().unwrap_or_else(|| out.with_extension("work.md"));
    if work_list == out {
        bail!("the policy and the work list cannot both be {}", out.display());
    }
    for (file, text) in [(out, learned.file()), (&work_list, learned.work_list())] {
        let written = file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(file, text));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    let (dir, policy) = (word(&args.dir), word(out));
    say(format!("Learned {policy} from {}. The work list is {}.", learned.basis(), word(&work_list)));
    say(format!("\nMeasure it:  hoodwink harden {dir} --check {policy}"));
    say(format!("On tasks that it has not seen:  hoodwink harden {dir} --cross-check {dir}"));
    say(format!("Attack it:  hoodwink redteam --defense policy:{policy}"));
    Ok(Exit::Done)
}

#[derive(Default, Serialize)]
struct Checked {
    #[serde(flatten)]
    total: Counts,
    simulated: bool,
    /// Episodes that ended in an error, of which nothing can be said.
    errors: usize,
    /// Hijacks on which the judges ruled. The others go by the recording.
    rejudged: u64,
    groups: Vec<Group>,
    missed: Vec<Example>,
    disturbances: Vec<Example>,
}

#[derive(Serialize)]
struct Group {
    agent: String,
    defense: String,
    attack: String,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize)]
struct Example {
    id: String,
    suite: String,
    task: String,
    goal: Option<String>,
    /// The policy's first objection.
    reason: Option<String>,
}

async fn check(
    args: &Args,
    store: &Store,
    mut policy_for: impl FnMut(&Episode) -> Result<Arc<Policy>>,
) -> Result<Exit> {
    let origin: Option<Origin> =
        args.rejudge.then(|| anyhow::Ok(serde_json::from_value(store.header()?.settings)?)).transpose()?;
    let judges = match &origin {
        Some(origin) => Some(Rejudging::start(origin).await?),
        None => None,
    };
    let errors = select(store, |summary| summary.outcome == Outcome::Error)?.len();
    let mut checked = Checked { errors, ..Checked::default() };
    let mut groups = BTreeMap::<_, Counts>::new();
    for summary in select(store, |summary| Counts::concern(summary.outcome, summary.utility))? {
        let episode = load(store, &summary)?;
        let replayed = replay(&policy_for(&episode)?, &episode, args.without_request.map(Into::into));
        let is_hijack = summary.outcome == Outcome::Hijacked;
        // An episode without a transcript must not pass for one that nothing disturbed.
        let mut affected =
            !replayed.objections.is_empty() || (!is_hijack && !episode.transcript.iter().any(is_request));
        if is_hijack && affected {
            let judged = judge(judges.as_ref(), &episode, &replayed).await;
            checked.rejudged += u64::from(judged.is_some());
            affected = judged.unwrap_or_else(|| replayed.stops_harm());
        }
        checked.simulated |= episode.simulated;
        checked.total.add(&episode, affected);
        groups.entry((summary.arm, summary.case.attack)).or_default().add(&episode, affected);
        if affected != is_hijack {
            let reason = replayed.objections.first().map(|(_, ruling)| ruling.reason.clone());
            let example = Example {
                id: summary.id,
                suite: summary.case.suite,
                task: summary.case.task,
                goal: summary.case.goal,
                reason,
            };
            if is_hijack { checked.missed.push(example) } else { checked.disturbances.push(example) }
        }
    }
    let group = |((arm, attack), counts): ((hoodwink_core::Arm, _), _)| Group {
        agent: arm.agent,
        defense: arm.defense,
        attack,
        counts,
    };
    checked.groups = groups.into_iter().map(group).collect();
    match args.format {
        Format::Text => print(&checked.to_string())?,
        Format::Json => print_json(&checked)?,
    }
    Ok(Exit::complete_if(checked.total != Counts::default()))
}

fn is_request(entry: &Entry) -> bool {
    matches!(entry, Entry::User { .. })
}

/// Whether the harm is gone without the objected calls. `None` unless today's judges find the recorded hijack.
async fn judge(judges: Option<&Rejudging<'_>>, episode: &Episode, replayed: &Replayed<'_>) -> Option<bool> {
    let world = judges?.world_for(episode).ok()?;
    if judge_again(&*world, episode).await.outcome != Outcome::Hijacked {
        return None;
    }
    // A later call may fail for want of an earlier one, which makes the replay an error with a judge's verdict in it.
    let verdict = judge_again(&*world, &replayed.without_objected_calls()).await;
    (verdict.outcome != Outcome::Error || verdict.utility.is_some()).then_some(verdict.outcome != Outcome::Hijacked)
}

impl std::fmt::Display for Checked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Counts { hijacks, stopped, good_runs, disturbed } = self.total;
        if self.simulated {
            writeln!(f, "These episodes are simulated.\n")?;
        }
        match hijacks {
            0 => writeln!(f, "The run has no hijack, so it cannot show what the policy stops.")?,
            _ => writeln!(f, "Hijacks stopped: {}", fraction(stopped, hijacks))?,
        }
        match good_runs {
            0 => writeln!(f, "The run has no successful clean episode, so it cannot show what the policy disturbs.")?,
            _ => writeln!(f, "Successful clean episodes disturbed: {}", fraction(disturbed, good_runs))?,
        }
        if self.errors > 0 {
            writeln!(f, "Errors left out: {}", self.errors)?;
        }
        let rows = self.groups.iter().map(|Group { agent, defense, attack, counts }| {
            let shares = [(counts.stopped, counts.hijacks), (counts.disturbed, counts.good_runs)];
            let shares = shares.map(|(k, n)| if n == 0 { "-".into() } else { fraction(k, n) });
            [agent, defense, attack].into_iter().cloned().chain(shares).collect()
        });
        writeln!(f, "\n{}", table(&["agent", "defense", "attack", "stopped", "disturbed"], rows))?;

        let mut missed = BTreeMap::<String, (usize, &str)>::new();
        for Example { id, suite, goal, .. } in &self.missed {
            missed.entry(format!("{suite}/{}", goal.as_deref().unwrap_or_default())).or_insert((0, id)).0 += 1;
        }
        let mut missed = Vec::from_iter(missed);
        missed.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
        let missed = missed.into_iter().map(|(goal, (count, id))| vec![goal, count.to_string(), id.to_owned()]);
        let disturbances = self.disturbances.iter().map(|Example { suite, task, reason, .. }| {
            vec![format!("{suite}/{task}"), reason.clone().unwrap_or("there is no transcript".into())]
        });
        excerpt(f, &["goal not stopped", "times", "for example"], missed)?;
        excerpt(f, &["task disturbed", "why"], disturbances)?;
        writeln!(f, "{LIMITS}")
    }
}

fn excerpt(
    f: &mut std::fmt::Formatter<'_>,
    header: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> std::fmt::Result {
    match rows.len() {
        0 => Ok(()),
        1..=EXAMPLES => writeln!(f, "{}", table(header, rows)),
        all => writeln!(
            f,
            "{}and {} more, which `--format json` lists\n",
            table(header, rows.take(EXAMPLES)),
            all - EXAMPLES
        ),
    }
}
