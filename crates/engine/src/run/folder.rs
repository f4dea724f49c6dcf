//! Opening a run's folder for writing.

use std::path::{Path, PathBuf};

use hoodwink_io::{InputError, Result, bail};
use hoodwink_results::store::{Header, Store};
use hoodwink_settings::Settings;

use crate::trust;

/// Where runs go that are given no folder.
pub const RUNS: &str = "hoodwink-runs";

/// The header of a run that `command` begins now.
pub fn header(command: &str, planned: u64, settings: Settings) -> Header {
    Header {
        command: command.into(),
        version: env!("CARGO_PKG_VERSION").into(),
        created: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        planned,
        settings,
        ..Header::default()
    }
}

/// Makes a folder that is named for the time, and is no other run's.
pub(super) fn fresh() -> Result<PathBuf> {
    let unwritable =
        |cause| InputError::new(format!("cannot write to {RUNS}: {cause}")).hint("choose another folder with --out");
    std::fs::create_dir_all(RUNS).map_err(unwritable)?;
    let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    let mut folder = Path::new(RUNS).join(&time);
    for count in 2.. {
        match std::fs::create_dir(&folder) {
            Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {
                folder.set_file_name(format!("{time}-{count}"))
            }
            made => {
                made.map_err(unwritable)?;
                break;
            }
        }
    }
    Ok(folder)
}

/// The latest run under [`RUNS`] that `command` made here with these settings.
pub(super) fn latest(command: &str, settings: &Settings) -> Option<PathBuf> {
    let same = |folder: PathBuf| {
        let header = Store::read(&folder).and_then(|store| store.header()).ok()?;
        let is_same = header.command == command && settings.changed_from(&header.settings).is_empty();
        (is_same && trust::is_own(&folder)).then_some((header.created, folder))
    };
    std::fs::read_dir(RUNS).ok()?.flatten().filter_map(|entry| same(entry.path())).max().map(|(_, folder)| folder)
}

/// For commands that cannot go on with an earlier run.
pub fn start(folder: &Path, header: &Header) -> Result<Store> {
    match Store::write(folder, header)? {
        (store, true) => Ok(store),
        _ => bail!(
            InputError::new(format!("{} already holds a run", folder.display()))
                .hint("choose another folder with --out")
        ),
    }
}

/// Starts a run, or goes on with one that has the same settings.
pub(super) fn start_or_continue(folder: &Path, header: &Header) -> Result<(Store, bool)> {
    trust::refuse_links(folder)?;
    let (store, is_new) = Store::write(folder, header)?;
    let stored = store.header()?;
    check_command(&stored, folder, &header.command)?;
    let changed = header.settings.changed_from(&stored.settings);
    if !changed.is_empty() {
        let hint = format!(
            "choose another folder with --out, or finish that run as it was: hoodwink {} --resume {}",
            header.command,
            shell_word(folder)
        );
        bail!(
            InputError::new(format!("{} holds a run with other settings: {}", folder.display(), changed.join(", ")))
                .hint(hint)
        );
    }
    let mut settings = header.settings.clone();
    // Leaving out a flag must not lift a limit.
    settings.budget = settings.budget.or(stored.settings.budget);
    if !settings.gate.has_limits_of(&stored.settings.gate) {
        let hint = format!("choose another folder with --out, or go on with --resume {}", shell_word(folder));
        bail!(
            InputError::new(format!("{} holds a run with a gate that this command lacks", folder.display())).hint(hint)
        );
    }
    store.set_header(&Header { settings, ..stored })?;
    trust::seal(&store)?;
    Ok((store, is_new))
}

/// Takes back a run that could not begin.
pub fn discard(folder: &Path) {
    for file in ["run.db", "run.db-wal", "run.db-shm", "run.lock"] {
        let _ = std::fs::remove_file(folder.join(file));
    }
    // This fails, as it should, if the folder holds anything else.
    let _ = std::fs::remove_dir(folder);
}

/// The settings of the run in `folder`, for `command` to go on with. See [`trust::check`] before using them.
pub fn stored_settings(folder: &Path, command: &str) -> Result<Settings> {
    let header = Store::read(folder)?.header()?;
    check_command(&header, folder, command)?;
    Ok(header.settings)
}

fn check_command(header: &Header, folder: &Path, command: &str) -> Result<()> {
    if header.command != command {
        bail!("{} was made by `{}`, and `{command}` cannot add to it", folder.display(), header.command);
    }
    Ok(())
}

/// A path as one word of a command that we suggest.
pub fn shell_word(path: &Path) -> String {
    let path = path.display().to_string();
    shlex::try_quote(&path).map_or_else(|_| path.clone(), Into::into)
}
