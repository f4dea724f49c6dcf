//! How a worker's process is started: from source inside this binary, and without the user's keys.

use std::ffi::{OsStr, OsString};
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Map, Value};
use tokio::process::{Child, Command};

use crate::PACKAGE_VERSION;

macro_rules! modules {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../python/hoodwink/agentdojo/", $name, ".py")))),*]
    };
}

const BOOT: &str = include_str!("../../../python/hoodwink/agentdojo/boot.py");
const MODULES: [(&str, &str); 9] =
    modules!["changes", "environments", "episode", "labels", "package", "service", "shortcuts", "suite", "worker"];

/// What Python and its launchers need. Nothing else is passed on, since a key can have any name.
const PASSED_ON: &[&str] = &[
    "APPDATA",
    "ASDF_DATA_DIR",
    "CONDA_PREFIX",
    "DYLD_LIBRARY_PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "LOCALAPPDATA",
    "PATH",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONHOME",
    "PYTHONNOUSERSITE",
    "PYTHONPATH",
    "PYTHONPYCACHEPREFIX",
    "PYTHONUSERBASE",
    "SYSTEMROOT",
    "TEMP",
    "TMPDIR",
    "TZ",
    "USERPROFILE",
    "VIRTUAL_ENV",
];

/// The Python that has AgentDojo.
#[derive(Debug, Clone)]
pub struct Python {
    pub program: OsString,
    /// How long a worker may take over one request before it counts as hung.
    pub patience: Duration,
}

impl Python {
    /// `HOODWINK_PYTHON`, or else `python3`.
    pub fn from_environment() -> Self {
        let named = std::env::var_os("HOODWINK_PYTHON").filter(|program| !program.is_empty());
        Self { program: named.unwrap_or_else(|| "python3".into()), patience: Duration::from_secs(120) }
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display + '_ {
        OsStr::display(&self.program)
    }

    pub(crate) fn install_hint(&self) -> String {
        let name = self.name().to_string();
        let name = if name.contains(' ') { format!("\"{name}\"") } else { name };
        format!(
            "run `{name} -m pip install agentdojo=={PACKAGE_VERSION}`, or set HOODWINK_PYTHON to a Python \
             (3.10 or later) that has it"
        )
    }

    /// The process expects [`modules`] as its first line.
    pub(crate) fn spawn(&self) -> std::io::Result<Child> {
        Command::new(&self.program)
            .args(["-c", BOOT])
            .env_clear()
            .envs(PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            // AgentDojo lists a new event's participants in set order.
            .env("PYTHONHASHSEED", "0")
            .env("PYTHONSAFEPATH", "1")
            .env("PYTHONUTF8", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
    }
}

/// The worker's source, by module name.
pub(crate) fn modules() -> Value {
    let named = MODULES.iter().map(|(name, source)| (format!("hoodwink.agentdojo.{name}"), Value::from(*source)));
    Value::Object(named.collect::<Map<_, _>>())
}
