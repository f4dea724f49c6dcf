//! How a worker's process is started: from source inside this binary, and without the user's keys.

use std::ffi::{OsStr, OsString};
use std::process::Stdio;
use std::time::Duration;

pub(crate) use hoodwink_python::sources as modules;
use tokio::process::Child;

use crate::PACKAGE_VERSION;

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
        Self { program: hoodwink_python::Python::from_environment().program, patience: Duration::from_secs(120) }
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
        hoodwink_python::Python { program: self.program.clone() }
            .command("hoodwink.agentdojo.worker")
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
