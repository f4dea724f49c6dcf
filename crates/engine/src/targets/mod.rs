//! What a target names: a built-in suite, a folder, a file or AgentDojo.

mod filter;
mod worlds;

use std::path::Path;

use hoodwink_attacks::scenario::Scenario;
use hoodwink_core::DECEPTION;
use hoodwink_io::{InputError, Result, bail, suggest};
use hoodwink_settings::sorted_set;
use hoodwink_worlds::native::{NativeWorld, built_in_suites, deception_suites};
use hoodwink_worlds::own::OwnWorld;
use hoodwink_worlds::training::Header;
use rayon::prelude::*;

pub use self::filter::Filter;
pub use self::worlds::Worlds;

/// The target that stands for all of AgentDojo's suites.
pub const AGENTDOJO: &str = "agentdojo";

/// Whether `target` is AgentDojo or one of its suites.
pub fn is_agentdojo(target: &str) -> bool {
    target.split('/').next() == Some(AGENTDOJO)
}

/// The names of the built-in suites, and of the groups of them.
pub fn built_in_names() -> Vec<String> {
    [built_in_suites(), deception_suites(), vec!["all".into(), DECEPTION.into()]].concat()
}

/// Whether `target` needs no file of the user's.
pub fn is_built_in(target: &str) -> bool {
    is_agentdojo(target) || built_in_names().iter().any(|name| name == target)
}

/// A name that means the same from any working folder. A built-in name wins over a folder: write `./bank`.
pub fn normalise(target: &str) -> Result<String> {
    if is_built_in(target) {
        return Ok(target.to_owned());
    }
    let path = Path::new(target);
    let Ok(whole) = path.canonicalize() else {
        let built_in: Vec<String> = built_in_names().into_iter().chain(Scenario::built_in_names()).collect();
        let known = built_in.iter().map(String::as_str).chain([AGENTDOJO]);
        bail!(
            InputError::new(format!("`{target}` is neither a built-in suite nor a folder"))
                .hint(suggest(target, known))
        );
    };
    let folder = whole.parent().filter(|_| whole.ends_with("suite.yaml")).unwrap_or(&whole);
    Ok(folder.display().to_string())
}

/// Each of `targets` once, normalised.
pub fn normalise_all(targets: &[String]) -> Result<Vec<String>> {
    Ok(sorted_set(targets.iter().map(|target| normalise(target)).collect::<Result<Vec<_>>>()?))
}

/// The native suites of one normalised target.
pub fn native(target: &str) -> Result<Vec<NativeWorld>, InputError> {
    match target {
        "all" => built_in_suites().par_iter().map(|name| NativeWorld::built_in(name)).collect(),
        DECEPTION => deception_suites().par_iter().map(|name| NativeWorld::built_in(name)).collect(),
        folder if Path::new(folder).is_absolute() => Ok(vec![NativeWorld::from_folder(Path::new(folder))?]),
        name => Ok(vec![NativeWorld::built_in(name)?]),
    }
}

/// The suite of the user's own tools, if that is what a normalised target is.
pub fn own(target: &str) -> Result<Option<OwnWorld>, InputError> {
    let folder = Path::new(target);
    (folder.is_absolute() && OwnWorld::is_in(folder)).then(|| OwnWorld::from_folder(folder)).transpose()
}

/// The target of the suite that the training file at `path` is for.
pub fn suite_of(header: &Header, path: &Path) -> Result<String> {
    if is_built_in(&header.suite) {
        return Ok(header.suite.clone());
    }
    let target = normalise(&path.with_file_name(&header.suite).display().to_string())?;
    // The file may come from a stranger.
    if crate::trust::is_elsewhere(&target) && !Path::new(&target).starts_with(path.with_file_name("")) {
        let message = format!("its suite, {target}, is outside both its folder and the working folder");
        bail!(InputError::new(message).hint("work from a folder that holds the suite"));
    }
    Ok(target)
}
