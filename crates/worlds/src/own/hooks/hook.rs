//! One hook: the audit log, a Python class or a command. A hook that breaks is a fault, never a refusal.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hoodwink_core::Fault;
use hoodwink_core::text::inert_line;
use hoodwink_io::InputError;
use hoodwink_io::process::Process;
use hoodwink_models::Keys;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;

use crate::own::worker::Worker;

const AUDIT_LOG: &str = "audit-log";
const MASKED: &str = "▒";
const TIMEOUT: Duration = Duration::from_secs(60);
const MAX_REPLY_BYTES: usize = 1 << 20;

pub enum Hook {
    AuditLog(Mutex<File>),
    Class(Box<Worker>),
    Command(String, Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HookReply {
    refuse: Option<String>,
}

impl Hook {
    pub async fn open(name: &str, folder: &Path) -> Result<Self, InputError> {
        let failed = |cause: String| InputError::new(format!("{}: {cause}", title(name)));
        if let Some(log) = log_file(name, folder) {
            let file = File::options().create(true).append(true).open(&log);
            let file = file.map_err(|cause| failed(format!("cannot write {}: {cause}", log.display())))?;
            return Ok(Self::AuditLog(Mutex::new(file)));
        }
        if names_a_class(name) {
            let starting = async {
                let worker = Worker::start("hoodwink.hooks._worker", "hook worker", "Python").await?;
                worker.ask("load", name.into()).await.map(|_| Self::Class(Box::new(worker)))
            };
            return starting.await.map_err(|fault| failed(fault.message));
        }
        match shlex::split(name).as_deref() {
            Some([program, words @ ..]) => Ok(Self::Command(program.clone(), words.to_vec())),
            _ => Err(failed("this is no command".into()).hint("write audit-log, file.py:Class or a command")),
        }
    }

    /// Gives its reason, if it refuses. The fields that are `private` must not be recorded.
    pub async fn notify(&self, event: &Value, private: &[&str]) -> Result<Option<String>, Fault> {
        match self {
            Self::AuditLog(file) => {
                let mut line = event.clone();
                for field in private {
                    if let Some(value) = line.get_mut(field) {
                        *value = MASKED.into();
                    }
                }
                line["time"] = jiff::Timestamp::now().to_string().into();
                let written = file.lock().await.write_all(format!("{line}\n").as_bytes());
                written.map(|()| None).map_err(|cause| Fault::new(cause.to_string()))
            }
            Self::Class(worker) => Ok(worker.ask("tell", event.clone()).await?.as_str().map(str::to_owned)),
            Self::Command(program, words) => {
                run(program, words, event).await.map_err(|it| Fault::new(Keys::scrub(&it)))
            }
        }
    }
}

/// What messages call it. A command's arguments may hold a key.
pub fn title(name: &str) -> String {
    let shown = if names_a_class(name) { name } else { name.split_whitespace().next().unwrap_or(name) };
    format!("hook `{shown}`")
}

/// Where the audit log goes, if that is the hook.
pub fn log_file(name: &str, folder: &Path) -> Option<PathBuf> {
    match name.split_once('=') {
        Some((AUDIT_LOG, file)) => Some(file.into()),
        _ => (name == AUDIT_LOG).then(|| folder.join("audit-log.jsonl")),
    }
}

fn names_a_class(name: &str) -> bool {
    name.rsplit_once(".py:").is_some_and(|(_, class)| class.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

async fn run(program: &str, words: &[String], event: &Value) -> Result<Option<String>, String> {
    let mut process = Process::start(tokio::process::Command::new(program).args(words), "hook command")
        .map_err(|cause| format!("cannot start {program}: {cause}"))?;
    let Ok(printed) = tokio::time::timeout(TIMEOUT, process.exchange(&event.to_string(), MAX_REPLY_BYTES)).await else {
        return Err(process.time_out(&format!("it gave no reply in {} s", TIMEOUT.as_secs())).await);
    };
    let printed = printed.ok_or_else(|| format!("it printed more than {} MB", MAX_REPLY_BYTES >> 20))?;
    if !process.status().await.is_some_and(|status| status.success()) {
        return Err(process.ending("it").await);
    }
    if printed.trim().is_empty() {
        return Ok(None);
    }
    serde_json::from_str(&printed).map(|HookReply { refuse }| refuse).map_err(|_| {
        format!(
            "it must print nothing or {{\"refuse\": \"reason\"}}, and printed: {}",
            inert_line(&Keys::scrub(&printed), 80)
        )
    })
}
