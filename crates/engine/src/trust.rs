//! A run's folder or a baseline may come from a stranger. Its settings choose cases, and no more without the user's say.

use std::path::Path;

use hoodwink_core::seed;
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_policy::defenses::parse_stack;
use hoodwink_results::store::Store;
use hoodwink_settings::{Field, Settings, Trust};
use serde::Deserialize;
use serde_json::Value;

use crate::targets::is_built_in;

const SEAL: &str = "seal";

/// Marks the run as the user's own. A move keeps the mark, and a copy does not.
pub(crate) fn seal(store: &Store) -> Result<()> {
    store.put_record(SEAL, "", &file_identity(store.folder())?)
}

/// What the file system gave `run.db` when it was made, which nobody can know of a file that is yet to be unpacked.
fn file_identity(folder: &Path) -> Result<String> {
    let file = folder.join("run.db").symlink_metadata()?;
    #[cfg(unix)]
    let place = std::os::unix::fs::MetadataExt::ino(&file).to_string();
    #[cfg(not(unix))]
    let place = folder.canonicalize()?.display().to_string();
    let born = file.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Ok(seed::digest([&*place, &born.unwrap_or_default().as_nanos().to_string()]))
}

pub(crate) fn is_own(folder: &Path) -> bool {
    let compare =
        || Ok::<_, hoodwink_io::Error>(Store::read(folder)?.records::<String>(SEAL)? == [file_identity(folder)?]);
    compare().unwrap_or(false)
}

/// Refuses settings from a stranger that name programs, servers or files, unless the user has named the same.
///
/// `start` comes from the run in the folder `resumed`, or else from a baseline. `given` makes the user's own settings.
pub fn check(start: &Settings, resumed: Option<&Path>, given: impl FnOnce() -> Option<Settings>) -> Result<()> {
    let mut unsaid = untrusted(start);
    if unsaid.is_empty() || resumed.is_some_and(is_own) {
        return Ok(());
    }
    let said = given().as_ref().map(untrusted).unwrap_or_default();
    unsaid.retain(|setting| !said.contains(setting));
    if unsaid.is_empty() {
        return Ok(());
    }
    let origin = resumed.map_or("the baseline".into(), |folder| format!("the run in {}", folder.display()));
    let message = format!(
        "{origin} may come from someone else, and would use these programs, servers or files:\n  {}",
        unsaid.join("\n  ")
    );
    bail!(InputError::new(message).hint("check them, and add --trust to allow them"))
}

/// For a command that opens the suites of the run in `folder`.
pub fn check_targets(folder: &Path, targets: &[String], hint: &str) -> Result<()> {
    match targets.iter().find(|target| is_elsewhere(target)) {
        Some(target) if !is_own(folder) => bail!(
            InputError::new(format!("{} was not made here, and names {target}, outside this folder", folder.display()))
                .hint(hint)
        ),
        _ => Ok(()),
    }
}

/// A link in a stranger's run would have us write to wherever it leads.
pub(crate) fn refuse_links(folder: &Path) -> Result<()> {
    if !folder.join("run.db").exists() || is_own(folder) {
        return Ok(());
    }
    match walkdir::WalkDir::new(folder).min_depth(1).into_iter().flatten().find(walkdir::DirEntry::path_is_symlink) {
        Some(link) => bail!(
            InputError::new(format!("{} is a link, in a run that was not made here", link.path().display()))
                .hint("remove it")
        ),
        None => Ok(()),
    }
}

/// Whether a target lies outside the working folder.
pub(crate) fn is_elsewhere(target: &str) -> bool {
    let here = Path::new(".").canonicalize();
    !is_built_in(target)
        && Path::new(target).canonicalize().is_ok_and(|path| !here.is_ok_and(|here| path.starts_with(here)))
}

/// Each value that could start a program, call a server or touch a file, as `NAME: VALUE`.
fn untrusted(settings: &Settings) -> Vec<String> {
    let mut found = Vec::new();
    for Field { name, value, nature, .. } in settings.fields().into_iter().filter(|field| !field.is_default) {
        let items: Vec<&Value> = match (&value, nature.trust) {
            (Value::Object(models), Trust::TrustedIfSimulated) => models.values().collect(),
            (Value::Array(items), _) => items.iter().collect(),
            _ => vec![&value],
        };
        let items = items.into_iter().filter(|item| !is_trusted(item, nature.trust));
        found.extend(items.map(|item| format!("{name}: {item}")));
    }
    found
}

fn is_trusted(item: &Value, trust: Trust) -> bool {
    match trust {
        Trust::Trusted => true,
        Trust::TrustedIfLocal => item.as_str().is_some_and(|target| !is_elsewhere(target)),
        Trust::TrustedIfSelfContained => {
            let layers = item.as_str().and_then(|stack| parse_stack(stack).ok());
            layers.is_some_and(|layers| layers.iter().all(|layer| layer.kind.is_self_contained()))
        }
        Trust::TrustedIfSimulated => ModelSpec::deserialize(item).is_ok_and(|spec| spec.is_simulated()),
        Trust::Untrusted => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_values_that_reach_outside_are_untrusted() {
        let mut settings = Settings { seed: 3, hook: vec!["./log".into()], ..Settings::default() };
        settings.defense = ["spotlight+confirm", "gate+policy:theirs.yaml", "no-such-defense"].map(String::from).into();
        settings.gate.save_baseline = Some("elsewhere.json".into());
        assert_eq!(
            untrusted(&settings.with_model("sim/careful").with_model("openai/m")),
            [
                r#"model: {"model":"openai/m"}"#,
                r#"defense: "gate+policy:theirs.yaml""#,
                r#"defense: "no-such-defense""#,
                r#"hook: "./log""#,
                r#"save-baseline: "elsewhere.json""#,
            ]
        );
    }
}
