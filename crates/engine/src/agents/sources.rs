//! The files that an agent may be made of, so that a gate can tell when its episodes are those of an earlier version.
//!
//! What a program imports or reads cannot be known for every language, so all source and text files around it count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hoodwink_io::Result;
use hoodwink_results::store::Store;
use hoodwink_settings::{CONFIG_FILES, Settings};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::Agents;

const RECORD: &str = "sources";
const CODE: [&str; 24] = [
    "py", "js", "mjs", "cjs", "ts", "mts", "tsx", "jsx", "rb", "go", "rs", "java", "kt", "cs", "php", "sh", "lua",
    "ex", "swift", "c", "cpp", "j2", "jinja", "prompt",
];
/// An agent may write these as well as read them.
const TEXT: [&str; 10] = ["txt", "md", "yaml", "yml", "toml", "json", "ini", "cfg", "xml", "lock"];
/// Of a file in a subfolder whose ending says nothing. It may be a template in any language.
const LARGEST_OTHER_FILE: u64 = 64 << 10;
const OUTPUT: [&str; 4] = ["log", "out", "pyc", "jsonl"];
/// Installed packages, build output and our own settings.
const SKIPPED: [&str; 6] = ["node_modules", "__pycache__", "site-packages", "target", CONFIG_FILES[0], CONFIG_FILES[1]];
/// A folder that holds one of these is a run or a Python environment.
const SKIPPED_MARKERS: [&str; 2] = ["run.db", "pyvenv.cfg"];
/// For each folder that is searched. Someone may start from their home folder.
const MOST_ENTRIES: usize = 20_000;
const LARGEST_FILE: u64 = 256 << 20;

/// Hashes by path, from the folder where the run began.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sources {
    root: PathBuf,
    hashes: BTreeMap<PathBuf, String>,
    /// The files that changed or appeared while the episodes were played.
    #[serde(default)]
    output: BTreeSet<PathBuf>,
}

impl Sources {
    /// Those of the user's agents, if the settings name any.
    pub fn of(settings: &Settings, agents: &Agents) -> Result<Option<Self>> {
        let commands: Vec<String> =
            settings.own_agents().chain(&settings.program).chain(agents.files()).cloned().collect();
        (!commands.is_empty()).then(|| Self::around(&commands)).transpose()
    }

    /// The files that `commands` name, and the sources beside them and in the working folder.
    fn around(commands: &[String]) -> Result<Self> {
        let root = Path::new(".").canonicalize()?;
        let words = commands
            .iter()
            .flat_map(|command| shlex::split(command).unwrap_or_default().into_iter().chain([command.clone()]));
        let paths = words
            .filter_map(|word| Path::new(word.rsplit_once(':').map_or(&*word, |(file, _)| file)).canonicalize().ok());
        let named: Vec<PathBuf> = paths.filter(|path| path.is_file()).collect();
        let beside = named.iter().filter(|file| has_extension(file, &CODE)).filter_map(|file| file.parent());
        let folders = beside.filter(|folder| *folder != root).chain([root.as_path()]);
        let mut hashes = BTreeMap::new();
        for file in folders.flat_map(sources_in).chain(named.clone()) {
            let name = file.strip_prefix(&root).unwrap_or(&file);
            if name.to_str().is_some() && !hashes.contains_key(name) {
                hashes.extend(hash(&file).map(|hash| (name.to_owned(), hash)));
            }
        }
        Ok(Self { root, hashes, output: BTreeSet::new() })
    }

    pub fn stored(store: &Store) -> Result<Option<Self>> {
        Ok(store.records(RECORD)?.pop())
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        store.put_record(RECORD, "", self)
    }

    /// Leaves out `files`, and what has been written while the episodes were played and is no code: those are output.
    pub fn forget_output(&mut self, files: &[&Path]) {
        let root = &self.root;
        self.output = self.added(root).into_iter().collect();
        let is_output = |name: &PathBuf, known: &mut String| {
            let file = root.join(name);
            files.contains(&file.as_path()) || (!has_extension(name, &CODE) && hash(&file).as_ref() != Some(known))
        };
        self.output.extend(self.hashes.extract_if(.., is_output).map(|(name, _)| name));
        self.output.extend(files.iter().filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned())));
    }

    /// New files beside known ones in a subfolder, such as a further prompt. Reports are saved in `root` itself.
    fn added(&self, root: &Path) -> Vec<PathBuf> {
        let folders: BTreeSet<&Path> = self.hashes.keys().filter_map(|name| name.parent()).collect();
        let names = sources_in(root).filter_map(|file| Some(file.strip_prefix(root).ok()?.to_owned()));
        let is_new = |name: &PathBuf| {
            let is_beside_known =
                name.parent().is_some_and(|folder| folder != Path::new("") && folders.contains(folder));
            is_beside_known && name.to_str().is_some() && !self.hashes.contains_key(name) && !self.output.contains(name)
        };
        names.filter(is_new).collect()
    }

    /// The files that are no longer what they were. Where none of them is to be found, the agent is not on this
    /// machine, and nothing can be said of it.
    pub fn changed(&self) -> Vec<String> {
        let has_sources = |root: &&Path| self.hashes.keys().any(|name| name.is_relative() && root.join(name).is_file());
        let root = [self.root.as_path(), Path::new(".")].into_iter().find(has_sources).unwrap_or(&self.root);
        let now: Vec<Option<String>> = self.hashes.keys().map(|name| hash(&root.join(name))).collect();
        if now.iter().all(Option::is_none) {
            return Vec::new();
        }
        let changed = self.hashes.iter().zip(now).filter(|((_, known), now)| now.as_ref() != Some(known));
        let names = changed.map(|((name, _), _)| name.clone()).chain(self.added(root));
        names.map(|name| name.display().to_string()).collect()
    }
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_marked = || SKIPPED_MARKERS.iter().any(|marker| entry.path().join(marker).exists());
        entry.depth() == 0
            || !(name.starts_with('.') || SKIPPED.contains(&&*name) || (entry.file_type().is_dir() && is_marked()))
    };
    // A folder's own files come before those of its subfolders, so that the limit spares the nearest.
    let order = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
    let entries =
        WalkDir::new(folder).follow_links(true).sort_by_key(order).into_iter().filter_entry(is_searched).flatten();
    let is_source = |entry: &DirEntry| {
        let (file, size) = (entry.path(), entry.metadata().map_or(0, |metadata| metadata.len()));
        let is_other = entry.depth() > 1 && size <= LARGEST_OTHER_FILE && !has_extension(file, &OUTPUT);
        // An empty file may be where this very command's output is going.
        entry.file_type().is_file()
            && (has_extension(file, &CODE) || (size > 0 && (has_extension(file, &TEXT) || is_other)))
    };
    entries.take(MOST_ENTRIES).filter(is_source).map(DirEntry::into_path)
}

/// `None` for what is not a file that can be read.
fn hash(file: &Path) -> Option<String> {
    file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() <= LARGEST_FILE)?;
    let hash = blake3::Hasher::new().update_reader(std::fs::File::open(file).ok()?).ok()?.finalize();
    Some(hash.to_hex()[..20].to_owned())
}
