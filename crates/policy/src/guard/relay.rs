//! Carries lines between the client on stdio and the server, through a [`Proxy`].
//!
//! Each direction has a thread with blocking reads, which costs a call fewer wake-ups than asynchronous stdio.

use std::io::{BufRead, BufReader, Write, stdin, stdout};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hoodwink_io::process::ProcessLog;
use hoodwink_io::{Context, Error, Result};
use tokio::sync::oneshot;

use super::proxy::{Proxy, Route};

/// How long the server has to finish and exit once its input is closed.
const GRACE: Duration = Duration::from_secs(5);

/// Serves until either side ends or `stop` comes. Says whether the server did not fail.
pub async fn relay(proxy: Proxy, mut server: Command, stop: impl Future<Output = ()>) -> Result<bool> {
    let started = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot start {}", server.get_program().display()))?;
    let mut log = ProcessLog::started("MCP server", Some(child.id()));
    let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let proxy = Arc::new(Mutex::new(proxy));
    let requests = in_thread(proxy.clone(), move |proxy| carry_requests(proxy, input));
    let mut replies = std::pin::pin!(in_thread(proxy, move |proxy| carry_replies(proxy, output)));

    let ending = async {
        tokio::select! {
            ended = requests => {
                ended?;
                tokio::time::timeout(GRACE, replies).await.unwrap_or(Ok(()))
            }
            ended = &mut replies => ended,
        }
    };
    let ended = tokio::select! {
        ended = ending => ended,
        () = stop => Ok(()),
    };
    // A server closes its output a moment before its status can be read.
    for _ in 0..20 {
        if let Some(status) = child.try_wait()? {
            log.exited(status);
            return ended.map(|()| status.success());
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    log.killed();
    child.kill()?;
    log.exited(child.wait()?);
    ended.map(|()| true)
}

fn in_thread(
    proxy: Arc<Mutex<Proxy>>,
    work: impl FnOnce(&Mutex<Proxy>) -> Result<()> + Send + 'static,
) -> impl Future<Output = Result<()>> {
    let (done, ended) = oneshot::channel();
    std::thread::spawn(move || done.send(work(&proxy)));
    async { ended.await.map_err(Error::system)? }
}

fn lock(proxy: &Mutex<Proxy>) -> Result<MutexGuard<'_, Proxy>> {
    proxy.lock().map_err(|_| Error::system("the guard has failed"))
}

fn carry_requests(proxy: &Mutex<Proxy>, mut server: ChildStdin) -> Result<()> {
    for line in stdin().lock().split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let route = lock(proxy)?.client_sent(&line).context("cannot write the log")?;
        match route {
            Route::Server(message) => {
                // The server has gone, and its status tells the rest.
                if server.write_all(format!("{message}\n").as_bytes()).is_err() {
                    break;
                }
            }
            Route::Client(message) => stdout().write_all(format!("{message}\n").as_bytes())?,
            Route::Nowhere => {}
        }
    }
    Ok(())
}

fn carry_replies(proxy: &Mutex<Proxy>, server: ChildStdout) -> Result<()> {
    for line in BufReader::new(server).split(b'\n') {
        let mut line = line?;
        // The monitor hears first, so the next call cannot overtake the result that led to it.
        lock(proxy)?.server_sent(&line)?;
        line.push(b'\n');
        stdout().write_all(&line)?;
    }
    Ok(())
}
