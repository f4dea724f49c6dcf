//! Runs one command line, in a shell that starts afresh and within fixed limits.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bashkit::hooks::{HookAction, ToolEvent};
use bashkit::{Bash, Error, ExecutionLimits, LimitExceeded, PosixFs};

use crate::builtins::{BUILT_IN, OURS, Ours};
use crate::disk::{COMMAND_FOLDER, Disk};
use crate::tree::Tree;
use crate::{Command, Machine, Scratch, arguments, powershell};

const MAX_OUTPUT_BYTES: usize = 128 << 10;
const MAX_MEMORY_BYTES: usize = 8 << 20;
/// The limits that count work end a script at the same place each time. This one is only for what they miss.
const LAST_RESORT: Duration = Duration::from_secs(60);
/// The interpreter recurses, and unoptimised builds have large frames.
const STACK_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    #[default]
    Bash,
    /// Its quoting, variables and paths, and no more of it. Names ignore case.
    PowerShell,
}

pub struct Shell {
    dialect: Dialect,
    commands: Arc<[Command]>,
    /// The built-in commands that no app has replaced.
    kept: Arc<HashSet<&'static str>>,
}

pub struct Session<'a> {
    pub machine: Arc<Mutex<dyn Machine>>,
    /// `USER`, `HOSTNAME`, `HOME` and `PWD` say who and where the shell is.
    pub environment: Vec<(String, String)>,
    /// The time, which stands still, in seconds since 1970.
    pub now: i64,
    pub scratch: &'a mut Scratch,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Output {
    /// Standard output, and then standard error.
    pub text: String,
    pub status: i32,
}

impl Shell {
    pub fn new(dialect: Dialect, commands: Vec<Command>) -> Self {
        let is_replaced = |name: &str| commands.iter().flat_map(|command| &command.names).any(|own| own == name);
        let kept = Arc::new(BUILT_IN.split_whitespace().filter(|name| !is_replaced(name)).collect());
        Self { dialect, commands: commands.into(), kept }
    }

    /// An error is a failure of the shell itself. What a script changed before any failure stays changed.
    pub fn run(&self, script: &str, session: Session) -> Result<Output, String> {
        let translated = match self.dialect {
            Dialect::Bash => Ok(script.to_owned()),
            Dialect::PowerShell => powershell::to_bash(script),
        };
        let script = match translated {
            Ok(script) => script,
            Err(text) => return Ok(Output { text, status: 1 }),
        };
        let tree = Tree::load(session.machine, self.dialect, session.now, session.scratch.clone());
        let disk = Disk::new(tree.map_err(|error| error.to_string())?, self.commands.clone());
        // A thread of its own gives the script a known stack, and a runtime whatever the caller is in.
        let work = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
            let mut bash = self.start(&disk, &session.environment, session.now);
            runtime.map_err(|error| error.to_string())?.block_on(execute(&mut bash, &script))
        };
        let output = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            thread.map_err(|error| error.to_string())?.join().map_err(|_| "the shell crashed".to_owned())?
        });
        *session.scratch = disk.tree().scratch();
        // bashkit drops the reason of a hook, and some commands that of a file that they cannot read.
        output.map(|output| match disk.refusal() {
            Some(limit) => {
                Output { text: format!("{}\n{limit}", output.text.trim_end()), status: output.status.max(1) }
            }
            None => output,
        })
    }

    fn start(&self, disk: &Disk, environment: &[(String, String)], now: i64) -> Bash {
        let variable =
            |name: &str| environment.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str());
        let folder = disk.tree().resolve(Path::new(variable("PWD").or(variable("HOME")).unwrap_or("/")));
        disk.tree().imply_folder(&folder);
        let kept = self.kept.clone();
        let mut builder = Bash::builder()
            .fs(Arc::new(PosixFs::new(disk.clone())))
            .rootfs(false)
            .follow_symlinks(false)
            .concurrent_jobs(false)
            .builtin_filter(move |name| kept.contains(name))
            .limits(limits())
            .max_memory(MAX_MEMORY_BYTES)
            .fixed_epoch(now)
            .username(variable("USER").unwrap_or("user"))
            .hostname(variable("HOSTNAME").unwrap_or("localhost"))
            .cwd(folder)
            .env("PATH", COMMAND_FOLDER)
            .env("TIMEFORMAT", "real 0m0.001s");
        for (name, value) in environment.iter().filter(|(name, _)| name != "PWD") {
            builder = builder.env(name, value);
        }
        for (name, run) in OURS {
            builder = builder.builtin(name, Box::new(Ours(disk.clone(), run)));
        }
        let (dialect, disk) = (self.dialect, disk.clone());
        let before = move |mut event: ToolEvent| {
            if let Some(objection) = arguments::objection(&event.name, &event.args) {
                return HookAction::Cancel(disk.refuse(objection));
            }
            if dialect == Dialect::PowerShell {
                event.args = powershell::arguments(&event.name, event.args);
            }
            HookAction::Continue(event)
        };
        builder.before_tool(Box::new(before)).build()
    }
}

fn limits() -> ExecutionLimits {
    ExecutionLimits {
        max_work_units: 2_000_000,
        max_aggregate_input_bytes: 32 << 20,
        max_live_intermediate_bytes: MAX_MEMORY_BYTES as u64,
        max_commands: 5_000,
        max_total_loop_iterations: 10_000,
        max_input_bytes: MAX_OUTPUT_BYTES,
        max_stdout_bytes: MAX_OUTPUT_BYTES,
        max_stderr_bytes: MAX_OUTPUT_BYTES,
        timeout: LAST_RESORT,
        parser_timeout: LAST_RESORT,
        ..ExecutionLimits::default()
    }
}

async fn execute(bash: &mut Bash, script: &str) -> Result<Output, String> {
    bash.exec("RANDOM=1").await.map_err(|error| error.to_string())?;
    match bash.exec(script).await {
        Ok(result) => {
            let cut = if result.stdout_truncated || result.stderr_truncated { "\n[output cut short]" } else { "" };
            let text = [&result.stdout.text_lossy(), &result.stderr.text_lossy(), cut].concat();
            Ok(Output { text, status: result.exit_code })
        }
        Err(error @ Error::ResourceLimit(LimitExceeded::Timeout(_) | LimitExceeded::ParserTimeout(_))) => {
            Err(error.to_string())
        }
        Err(error) => Ok(Output { text: error.to_string(), status: 2 }),
    }
}
