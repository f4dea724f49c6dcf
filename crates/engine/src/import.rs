//! Turns AgentDojo's logs into a run.

use std::collections::BTreeMap;
use std::path::Path;

use hoodwink_core::{Arm, Episode};
use hoodwink_io::{Result, bail};
use hoodwink_results::store::{Header, PackedEpisode, Provenance, Scope, Store};
use hoodwink_settings::Settings;
use hoodwink_worlds::agentdojo::{Imported, Logs};

use crate::imported_goals::ImportedGoals;
use crate::rejudging::{Changes, Rejudging};
use crate::run::folder;
use crate::targets::AGENTDOJO;
use crate::{Observer, Phase};

/// Episodes to a commit.
const BATCH: usize = 256;

/// Whose verdicts imported episodes get.
#[derive(Debug, Clone, Copy)]
pub enum Verdicts<'a> {
    Recorded,
    /// Those of the installed package's judges, in this benchmark version or the one that each pipeline ran.
    Rejudged {
        version: Option<&'a str>,
    },
}

/// Makes a run in `out` of the logs in `folder`. If they are judged again, it also gives the verdicts that changed.
pub async fn agentdojo(
    folder: &Path,
    out: &Path,
    verdicts: Verdicts<'_>,
    observer: &Observer,
) -> Result<(Store, Option<Changes>)> {
    let logs = Logs::find(folder)?;
    let (is_rejudged, given_version) = match verdicts {
        Verdicts::Recorded => (false, None),
        Verdicts::Rejudged { version } => (true, version),
    };
    let version = |arm: &Arm| given_version.unwrap_or(logs.likely_version_of(arm)).to_owned();
    let settings = Settings {
        targets: vec![AGENTDOJO.into()],
        agentdojo_version: given_version.unwrap_or(logs.likely_version()).into(),
        versions_by_arm: logs.arms().map(|arm| (arm.clone(), version(arm))).collect(),
        imported: true,
        ..Settings::default()
    };
    let rejudging = if is_rejudged { Some(Rejudging::start(&settings).await?) } else { None };
    // Until the last log is read, the run must not pass for complete.
    let header = folder::header("import", logs.file_count() as u64, settings.clone());
    let store = folder::start(out, &header)?;

    let phase = observer.phase(Phase::Logs, logs.file_count() as u64);
    let mut skipped: BTreeMap<&str, (usize, String)> = BTreeMap::new();
    let mut goals = ImportedGoals::default();
    let episodes = logs.episodes().inspect(|_| phase.advance()).filter_map(|imported| match imported {
        Ok(Imported::Episode { episode, .. }) => {
            goals.add(&episode);
            Some(Ok(*episode))
        }
        Ok(Imported::Skipped { file, reason }) => {
            skipped.entry(reason).or_insert((0, file)).0 += 1;
            None
        }
        Err(error) => Some(Err(error.into())),
    });
    let changes = match &rejudging {
        Some(rejudging) => Some(rejudging.copy(episodes, &store).await?),
        None => copy(episodes, &store).map(|()| None)?,
    };
    drop(phase);
    for (reason, (count, example)) in skipped {
        observer.notice(format!("Skipped {count} files, such as {example}: {reason}."));
    }
    let planned = store.stored()?;
    if planned == 0 {
        bail!("{} holds no episode", folder.display());
    }

    let verdicts = if is_rejudged {
        "were judged again, and the export has both verdicts"
    } else {
        "keep the verdicts that were recorded"
    };
    let notes = vec![format!("These episodes come from AgentDojo's logs. They {verdicts}.")];
    let provenance = |arm: &Arm| {
        let flags = ["--agentdojo-version", &version(arm), "--model", "PROVIDER/NAME"].map(String::from);
        (arm.agent.clone(), Provenance { flags: Some(flags.into()), ..Provenance::default() })
    };
    let agents = logs.arms().map(provenance).collect();
    let scope = Scope { targets: settings.targets.clone(), agents, ..Scope::default() };
    let (goals, other_asks) = (goals.listings(), goals.other_asks());
    store.set_header(&Header { planned, notes, scope, goals, other_asks, ..header })?;
    Ok((store, changes))
}

fn copy(episodes: impl Iterator<Item = Result<Episode>>, store: &Store) -> Result<()> {
    let mut packed =
        (0..).zip(episodes).map(|(position, episode)| PackedEpisode::new(position, &episode?, None)).peekable();
    while packed.peek().is_some() {
        store.put_all(&packed.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}
