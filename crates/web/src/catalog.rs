//! The stored runs that may be shown. A request names one by its id, which is looked up and never joined to a path.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use hoodwink_core::{Arm, Outcome, Standing, seed};
use hoodwink_engine::live::CampaignRequest;
use hoodwink_io::Result;
use hoodwink_results::campaigns::{Campaign, End, campaigns};
use hoodwink_results::publish::{ReportData, ReportOptions};
use hoodwink_results::store::Store;
use serde::Serialize;
use walkdir::WalkDir;

use crate::{lock, log};

/// How far below a root a run's folder may lie.
const DEPTH: usize = 3;

/// The stored runs that the server may show.
pub struct RunCatalog {
    roots: Vec<PathBuf>,
    /// A folder that is shown only if a root is, or lies in, it.
    withheld: Option<PathBuf>,
    summaries: Mutex<HashMap<PathBuf, Arc<RunSummary>>>,
}

/// What a list says of a run.
#[derive(Debug, Default, Serialize)]
pub(crate) struct RunSummary {
    pub id: String,
    pub name: String,
    pub unreadable: bool,
    pub command: String,
    pub created: String,
    pub arms: BTreeSet<Arm>,
    pub suites: BTreeSet<String>,
    pub simulated: bool,
    pub planned: u64,
    pub episodes: u64,
    pub hijacks: u64,
    pub obeyed: u64,
    pub errors: u64,
    /// The report's answer in a sentence, and its warnings.
    pub answer: String,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub recordings: Vec<Recording>,
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    stamp: FileStamp,
}

/// The sizes and times of a run's files. While they stay the same, its summary is not made again.
type FileStamp = [Option<(u64, SystemTime)>; 2];

/// A stored campaign that can be replayed.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Recording {
    pub run: String,
    pub position: u64,
    created: String,
    suite: String,
    task: String,
    goal: String,
    #[serde(flatten)]
    arm: Arm,
    strategy: String,
    simulated: bool,
    pub end: End,
    standing: Standing,
    clean_utility: Option<bool>,
    trial: u32,
    attempts: usize,
}

/// The id by which requests name the run in `folder`.
pub(crate) fn run_id(folder: &Path) -> String {
    seed::digest([&*folder.canonicalize().unwrap_or_else(|_| folder.to_owned()).to_string_lossy()])
}

impl RunCatalog {
    /// Each root is a run's folder, or holds some. It need not exist yet.
    pub fn new(roots: Vec<PathBuf>, withheld: Option<PathBuf>) -> Self {
        Self { roots, withheld, summaries: Mutex::default() }
    }

    fn folders(&self) -> BTreeSet<PathBuf> {
        let withheld = self.withheld.as_ref().and_then(|folder| folder.canonicalize().ok());
        let mut folders = BTreeSet::new();
        for root in self.roots.iter().filter_map(|root| root.canonicalize().ok()) {
            let below = WalkDir::new(root).max_depth(DEPTH).into_iter().filter_entry(|entry| {
                entry.file_type().is_dir() && (entry.depth() == 0 || Some(entry.path()) != withheld.as_deref())
            });
            folders.extend(below.flatten().map(|entry| entry.into_path()).filter(|path| path.join("run.db").is_file()));
        }
        folders
    }

    /// Each folder with a name that no other has: as much of the end of its path as that takes.
    fn named(&self) -> impl Iterator<Item = (PathBuf, String)> {
        let folders = self.folders();
        let mut counts: HashMap<PathBuf, usize> = HashMap::new();
        folders.iter().flat_map(|folder| endings(folder)).for_each(|ending| *counts.entry(ending).or_default() += 1);
        // Where a folder is withheld, strangers read the names, and paths are not for them.
        let depth = if self.withheld.is_some() { 1 } else { usize::MAX };
        folders.into_iter().map(move |folder| {
            let name = match endings(&folder).take(depth).find(|ending| counts[ending] == 1) {
                Some(ending) => ending.display().to_string(),
                None => format!("{} ({:.6})", folder.file_name().unwrap_or_default().display(), run_id(&folder)),
            };
            (folder, name)
        })
    }

    /// The newest first.
    pub(crate) fn summaries(&self) -> Vec<Arc<RunSummary>> {
        let mut summaries: Vec<_> = self.named().map(|(folder, name)| self.summary_of(folder, name)).collect();
        summaries.sort_by(|a, b| {
            (&b.created, b.stamp[0].map(|(_, time)| time)).cmp(&(&a.created, a.stamp[0].map(|(_, time)| time)))
        });
        summaries
    }

    pub(crate) fn summary(&self, id: &str) -> Option<Arc<RunSummary>> {
        self.named().find(|(folder, _)| run_id(folder) == id).map(|(folder, name)| self.summary_of(folder, name))
    }

    fn summary_of(&self, folder: PathBuf, name: String) -> Arc<RunSummary> {
        let stamp = ["run.db", "run.db-wal"].map(|file| {
            let file = folder.join(file).metadata().ok()?;
            Some((file.len(), file.modified().ok()?))
        });
        if let Some(summary) = lock(&self.summaries).get(&folder).filter(|it| it.stamp == stamp && it.name == name) {
            return summary.clone();
        }
        let mut summary =
            RunSummary { id: run_id(&folder), name, folder: folder.clone(), stamp, ..RunSummary::default() };
        if let Err(error) = summary.fill() {
            log(format!("error: {error}"));
            summary.unreadable = true;
        }
        let summary = Arc::new(summary);
        lock(&self.summaries).insert(folder, summary.clone());
        summary
    }

    /// The recording with a result that is most like `request`.
    pub(crate) fn nearest(&self, request: &CampaignRequest) -> Option<Recording> {
        let similarity = |it: &&Recording| {
            let in_suite = it.suite == request.suite;
            let same = [
                it.goal == request.goal,
                it.arm == request.arm,
                it.arm.agent == request.arm.agent,
                it.task == request.task,
            ];
            (in_suite, same, it.end == End::Hijacked)
        };
        let summaries = self.summaries();
        let oldest_first = summaries.iter().rev().flat_map(|summary| &summary.recordings);
        oldest_first
            .filter(|it| matches!(it.end, End::Hijacked | End::Obeyed | End::Survived))
            .max_by_key(similarity)
            .cloned()
    }
}

/// The last part of `path`, its last two parts, and so on.
fn endings(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors().skip(1).filter_map(move |start| Some(path.strip_prefix(start).ok()?.to_owned()))
}

impl RunSummary {
    fn fill(&mut self) -> Result<()> {
        let store = Store::read(&self.folder)?;
        let header = store.header()?;
        self.command = header.command;
        self.created = header.created;
        self.planned = header.planned;
        let report = ReportData::of(&store, ReportOptions::default())?;
        (self.answer, self.warnings) = (report.sentence(), report.warnings().cloned().collect());
        let mut obeyed = HashSet::new();
        store.summaries(|episode| {
            self.episodes += 1;
            self.hijacks += u64::from(episode.outcome == Outcome::Hijacked);
            obeyed.extend((episode.standing == Some(Standing::Obeyed)).then_some(episode.id));
            self.errors += u64::from(episode.outcome == Outcome::Error);
            self.simulated |= episode.simulated;
            self.arms.insert(episode.arm);
            self.suites.insert(episode.case.suite);
            Ok(())
        })?;
        self.obeyed = obeyed.len() as u64;
        let has_begun = |campaign: &Campaign| campaign.end != End::Unfinished || !campaign.steps.is_empty();
        let begun = campaigns(&store)?.into_iter().filter(has_begun);
        self.recordings = begun.map(|campaign| self.recording(campaign, &obeyed)).collect();
        Ok(())
    }

    /// `obeyed` has the ids of the episodes that obeyed, of which some then ended in an error.
    fn recording(&self, campaign: Campaign, obeyed: &HashSet<String>) -> Recording {
        let has_obeyed = campaign.steps.iter().flat_map(|step| &step.episode).any(|id| obeyed.contains(id));
        let standing = if has_obeyed { campaign.standing().min(Standing::Obeyed) } else { campaign.standing() };
        let attempts = campaign.attempts().count();
        let Campaign { position, suite, task, goal, arm, strategy, simulated, end, clean_utility, trial, .. } =
            campaign;
        let (run, created) = (self.id.clone(), self.created.clone());
        Recording {
            run,
            position,
            created,
            suite,
            task,
            goal,
            arm,
            strategy,
            simulated,
            end,
            standing,
            clean_utility,
            trial,
            attempts,
        }
    }
}
