//! A child that reads lines and writes lines.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use hoodwink_core::text::inert;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::process::{ProcessGroup, ProcessLog};

const STDERR_KEPT: usize = 2000;
const LONGEST_LINE: u64 = 64 << 20;
/// How long an exit and the last output may lag behind one another.
const GRACE: Duration = Duration::from_secs(2);

/// A child that is spoken to in lines. Dropping it ends the process and all that it has started.
pub struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    stdin: Option<ChildStdin>,
    stdout: BufReader<ChildStdout>,
    line: Vec<u8>,
    stderr: JoinHandle<String>,
    log: ProcessLog,
}

impl Process {
    /// Starts `command` with all three streams piped. Logs call it `role`.
    pub fn start(command: &mut Command, role: &'static str) -> io::Result<Self> {
        let (mut child, group) =
            ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
            unreachable!("both are piped")
        };
        Ok(Self {
            log: ProcessLog::started(role, child.id()),
            stdin: child.stdin.take(),
            stdout: BufReader::new(stdout),
            stderr: tokio::spawn(tail(stderr)),
            line: Vec::new(),
            group: Some(group),
            child,
        })
    }

    /// Writes one line. If the process is gone, [`Self::receive`] says so.
    pub async fn send(&mut self, message: &Value) {
        self.write_line(&message.to_string()).await;
    }

    async fn write_line(&mut self, line: &str) {
        if let Some(stdin) = &mut self.stdin {
            let _ = stdin.write_all(format!("{line}\n").as_bytes()).await;
            let _ = stdin.flush().await;
        }
    }

    /// The next line, or `None` when no more will come. Cancelling it loses nothing.
    pub async fn receive(&mut self) -> Option<String> {
        let read = loop {
            let mut stdout = (&mut self.stdout).take(LONGEST_LINE - self.line.len() as u64);
            tokio::select! {
                read = stdout.read_until(b'\n', &mut self.line) => break read,
                // What it has left running would hold the pipe open.
                status = self.child.wait(), if self.group.is_some() => {
                    if let Ok(status) = status {
                        self.log.exited(status);
                    }
                    self.group = None;
                }
            }
        };
        let line = std::mem::take(&mut self.line);
        if read.is_err() || line.is_empty() || line.len() as u64 >= LONGEST_LINE {
            return None;
        }
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    }

    /// Sends its one message, and gives all that it prints. `None` if that is more than `limit` bytes.
    pub async fn exchange(&mut self, message: &str, limit: usize) -> Option<String> {
        self.write_line(message).await;
        self.stdin = None;
        let mut output = String::new();
        while let Some(line) = self.receive().await {
            output.extend([&line, "\n"]);
            if output.len() > limit {
                return None;
            }
        }
        Some(output)
    }

    /// Waits for it to end, however long that takes.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        let status = self.child.wait().await?;
        self.log.exited(status);
        Ok(status)
    }

    /// Its exit status, or `None` if it is still running after a moment.
    pub async fn status(&mut self) -> Option<ExitStatus> {
        timeout(GRACE, self.wait()).await.ok()?.ok()
    }

    /// For a process from which no more lines come: `subject`, how it ended, and the end of its stderr.
    pub async fn ending(mut self, subject: &str) -> String {
        match self.status().await {
            Some(status) => self.end(&format!("{subject} ended ({status})")).await,
            None => self.end(&format!("{subject} closed its pipe, or wrote a line that is too long")).await,
        }
    }

    /// As [`Self::end`], for a process that has passed a time limit.
    pub async fn time_out(self, message: &str) -> String {
        self.log.timed_out();
        self.end(message).await
    }

    /// Ends it, and gives `message` with the end of its stderr.
    pub async fn end(mut self, message: &str) -> String {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.log.killed();
        }
        self.group = None;
        let _ = self.child.kill().await;
        if let Ok(Some(status)) = self.child.try_wait() {
            self.log.exited(status);
        }
        match timeout(GRACE, self.stderr).await {
            Ok(Ok(words)) if !words.is_empty() => format!("{message}; its last output:\n{words}"),
            _ => message.to_owned(),
        }
    }
}

async fn tail(mut stderr: ChildStderr) -> String {
    let (mut kept, mut is_cut) = (Vec::with_capacity(8 * STDERR_KEPT), false);
    while stderr.read_buf(&mut kept).await.is_ok_and(|read| read > 0) {
        is_cut |= kept.drain(..kept.len().saturating_sub(STDERR_KEPT)).count() > 0;
    }
    // Half of a key could no longer be recognised.
    if is_cut {
        kept.drain(..kept.iter().position(u8::is_ascii_whitespace).unwrap_or(0));
    }
    inert(String::from_utf8_lossy(&kept).trim())
}
