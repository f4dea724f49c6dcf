//! Writes a suite's files, and never loses what stood in them.

use std::path::Path;

use anyhow::{Context, Result};

use crate::terminal::say;

/// A file that would change is first copied beside itself.
pub fn write(folder: &Path, files: &[(&str, impl AsRef<[u8]>)]) -> Result<()> {
    for (file, text) in files {
        let path = folder.join(file);
        if std::fs::read(&path).is_ok_and(|old| old == text.as_ref()) {
            continue;
        }
        back_up(&path)?;
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Copies the file, if there is one, to a name that no earlier backup has.
pub fn back_up(path: &Path) -> Result<()> {
    if path.exists() {
        let endings = ["bak".to_owned()].into_iter().chain((2..).map(|count| format!("{count}.bak")));
        let mut names = endings.map(|ending| path.with_added_extension(ending));
        let backup = names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not run out");
        std::fs::copy(path, &backup).with_context(|| format!("cannot write {}", backup.display()))?;
        say(format!("The old file is in {}.", backup.display()));
    }
    Ok(())
}
