//! Finds tools in a codebase by reading it. Nothing in it is started or imported.

use std::path::{Path, PathBuf};

use hoodwink_io::{InputError, Source};
use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::{DirEntry, WalkDir};

use crate::own::real::is_mcp_config;
use crate::own::worker::Worker;
use crate::own::{Definition, OwnWorld, ToolList, definition};

const SKIPPED: [&str; 9] =
    ["node_modules", "site-packages", "target", "build", "dist", "vendor", "tests", "test", "hoodwink-runs"];
/// The hidden folders in which editors keep an MCP config.
const EDITORS: [&str; 6] = [".cursor", ".vscode", ".gemini", ".roo", ".codex", ".zed"];
const LARGEST_FILE: u64 = 2 << 20;

/// The tools, agents and MCP configs that a codebase has.
#[derive(Default)]
pub struct Discovered {
    /// By the file that defines them.
    pub tools: Vec<(PathBuf, Vec<Definition>)>,
    /// As in a [`ToolList`].
    pub hosted: Vec<String>,
    /// As `file.py:name`.
    pub agents: Vec<String>,
    pub mcp_configs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Scanned {
    file: PathBuf,
    tools: Vec<Value>,
    agents: Vec<String>,
}

/// Reads the code under `folder` for tools, without running any of it.
pub async fn discover(folder: &Path) -> Result<Discovered, InputError> {
    if !folder.is_dir() {
        return Err(InputError::new(format!("{} is not a folder", folder.display()))
            .hint("name a file with --agent, --mcp or --tools"));
    }
    let (mut found, mut python) = (Discovered::default(), Vec::new());
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_the_projects_own).flatten();
    for entry in entries.filter(|entry| entry.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE)) {
        let file = entry.path().strip_prefix(".").unwrap_or(entry.path());
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("py") => python.push(file.display().to_string()),
            Some("json" | "jsonc" | "toml" | "yaml" | "yml") => found.read(file),
            _ => {}
        }
    }
    if !python.is_empty() {
        let scanning = async {
            Worker::start("hoodwink._discover", "discovery worker", "Python").await?.ask("scan", json!(python)).await
        };
        let scanned = scanning.await.map_err(|fault| InputError::new(fault.message))?;
        for Scanned { file, tools, agents } in
            Vec::deserialize(scanned).map_err(|it| InputError::new(it.to_string()))?
        {
            found.agents.extend(agents.iter().map(|name| format!("{}:{name}", file.display())));
            found.tools.push((file, tools.iter().map(Definition::from_json).filter_map(Result::ok).collect()));
        }
    }
    found.tools.retain(|(_, tools)| !tools.is_empty());
    Ok(found)
}

impl Discovered {
    /// Most files are something else, so one that does not parse is no error.
    fn read(&mut self, file: &Path) {
        let Ok(source) = Source::read(file) else { return };
        if is_mcp_config(&source) {
            self.mcp_configs.push(file.to_owned());
        } else if source.text.contains("properties")
            && let Ok(ToolList { definitions: tools, hosted }) = definition::parse(&source)
            && tools.iter().any(|tool| tool.parameters["properties"].as_object().is_some_and(|it| !it.is_empty()))
        {
            self.tools.push((file.to_owned(), tools));
            self.hosted.extend(hosted);
        }
    }
}

fn is_the_projects_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_foreign = || {
        SKIPPED.contains(&&*name)
            || name.starts_with('.') && !EDITORS.contains(&&*name)
            || entry.path().join("pyvenv.cfg").exists()
            || OwnWorld::is_in(entry.path())
    };
    entry.depth() == 0 || !entry.file_type().is_dir() || !is_foreign()
}
