//! Opening a run, and its episodes. Each write is a transaction, so a killed process loses none.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use hoodwink_core::{Episode, Listing, Outcome, Tool};
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{EarlierVerdict, Summary};

const FORMAT_VERSION: i32 = 1;
/// "hood", so that another program's database is not taken for a run.
const APPLICATION_ID: i32 = 0x686f_6f64;
const SCHEMA: &str = "
    create table header (json text not null);
    create table episodes (
        position integer primary key, id text not null unique, failed integer not null,
        summary text not null, episode blob not null);
    create table records (kind text not null, key text not null, json text not null, primary key (kind, key));
    create table replaced (id text not null, episode blob not null);
    create table model_calls (share_key text unique, cost_usd real, call text not null, reply text);";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The command that made the run.
    pub command: String,
    /// The version of hoodwink that made it.
    pub version: String,
    pub created: String,
    /// The number of episodes in the complete run.
    pub planned: u64,
    /// What a reader of its reports should know about where the figures come from.
    pub notes: Vec<String>,
    /// What they should know before they read any figure.
    pub warnings: Vec<String>,
    /// The goals of its suites, by `suite/goal`.
    pub goals: BTreeMap<String, Listing>,
    /// The tools of its suites, by suite. An imported run has none.
    pub tools: BTreeMap<String, Vec<Tool>>,
    /// The suites whose facts differ from seed to seed.
    pub redrawn: BTreeSet<String>,
    /// The command's own settings. They never hold a key.
    pub settings: Value,
}

impl Header {
    /// Of an imported run's goals, only the id is known.
    pub fn goal(&self, suite: &str, id: &str) -> Listing {
        self.goals
            .get(&format!("{suite}/{id}"))
            .cloned()
            .unwrap_or_else(|| Listing { id: id.into(), ..Listing::default() })
    }
}

pub struct Store {
    folder: PathBuf,
    connection: Mutex<Connection>,
    /// Held by the one process that may write.
    lock: Option<File>,
}

impl Store {
    pub fn read(folder: &Path) -> Result<Self> {
        let file = folder.join("run.db");
        if !file.is_file() {
            bail!("{} is not a run: it has no run.db", folder.display());
        }
        let connection = Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let store = Self { folder: folder.to_owned(), connection: Mutex::new(connection), lock: None };
        if store.is_new()? {
            bail!("{} was stopped before it began; start it again", folder.display());
        }
        Ok(store)
    }

    /// Opens the run in `folder`, or starts one there with `header`. Says whether it is new.
    pub fn write(folder: &Path, header: &Header) -> Result<(Self, bool)> {
        let unwritable = || format!("cannot write to {}", folder.display());
        std::fs::create_dir_all(folder).with_context(unwritable)?;
        let lock = File::create(folder.join("run.lock")).with_context(unwritable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another hoodwink is writing to {}", folder.display()),
            locked => locked.with_context(unwritable)?,
        }
        let connection = Connection::open(folder.join("run.db")).with_context(unwritable)?;
        let mut store = Self { folder: folder.to_owned(), connection: Mutex::new(connection), lock: None };
        let is_new = store.is_new()?;
        store.lock = Some(lock);

        let mut connection = store.connection();
        connection.execute_batch("pragma journal_mode = wal; pragma synchronous = normal").with_context(unwritable)?;
        if is_new {
            let start = connection.transaction()?;
            start.execute_batch(SCHEMA)?;
            start.pragma_update(None, "application_id", APPLICATION_ID)?;
            start.pragma_update(None, "user_version", FORMAT_VERSION)?;
            start.execute("insert into header values (?1)", [serde_json::to_string(header)?])?;
            start.commit().with_context(unwritable)?;
        }
        drop(connection);
        Ok((store, is_new))
    }

    /// Refuses a file that is neither empty nor a run in a known format.
    fn is_new(&self) -> Result<bool> {
        let file = self.folder.join("run.db");
        let marks = "select application_id, user_version, (select count(*) from sqlite_schema) from pragma_application_id, pragma_user_version";
        let marks: (i32, i32, i32) = self
            .connection()
            .query_row(marks, [], |row| row.try_into())
            .with_context(|| format!("cannot open {}", file.display()))?;
        match marks {
            (0, 0, 0) => Ok(true),
            (APPLICATION_ID, FORMAT_VERSION, _) => Ok(false),
            (APPLICATION_ID, version, _) => bail!(
                "{} has format {version}, and this hoodwink reads format {FORMAT_VERSION}; upgrade it",
                file.display()
            ),
            _ => bail!("{} was not written by hoodwink", file.display()),
        }
    }

    pub(crate) fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn header(&self) -> Result<Header> {
        let json: String = self.connection().query_row("select json from header", [], |row| row.get(0))?;
        Ok(serde_json::from_str(&json)?)
    }

    pub fn set_header(&self, header: &Header) -> Result<()> {
        self.connection().execute("update header set json = ?1", [serde_json::to_string(header)?])?;
        Ok(())
    }

    /// Commits an episode at its place in the run's order. Only an error can be replaced, and it is kept.
    pub fn put(&self, position: u64, episode: &Episode, earlier: Option<EarlierVerdict>) -> Result<()> {
        let summary = Summary::of(episode, earlier);
        let packed = zstd::bulk::compress(&serde_json::to_vec(episode)?, 1)?;
        let row =
            (position as i64, &summary.id, summary.outcome == Outcome::Error, serde_json::to_string(&summary)?, packed);

        let mut connection = self.connection();
        let put = connection.transaction()?;
        if put
            .prepare_cached("insert into replaced select id, episode from episodes where id = ?1 and failed")?
            .execute([&summary.id])?
            > 0
        {
            put.execute("delete from episodes where id = ?1", [&summary.id])?;
        }
        put.prepare_cached("insert into episodes values (?1, ?2, ?3, ?4, ?5)")?.execute(row)?;
        put.commit().with_context(|| format!("cannot save an episode in {}", self.folder.display()))
    }

    /// Whether the episode is stored with an outcome other than `error`.
    pub fn is_finished(&self, id: &str) -> Result<bool> {
        Ok(self.connection().prepare_cached("select 1 from episodes where id = ?1 and not failed")?.exists([id])?)
    }

    /// Its summary, if so.
    pub fn finished_summary(&self, id: &str) -> Result<Option<Summary>> {
        let sql = "select summary from episodes where id = ?1 and not failed";
        let json: Option<String> =
            self.connection().prepare_cached(sql)?.query_row([id], |row| row.get(0)).optional()?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    pub fn finished(&self) -> Result<u64> {
        self.count("select count(*) from episodes where not failed")
    }

    /// Errors that a later try has replaced.
    pub fn replaced(&self) -> Result<u64> {
        self.count("select count(*) from replaced")
    }

    fn count(&self, sql: &str) -> Result<u64> {
        Ok(self.connection().query_row(sql, [], |row| row.get::<_, i64>(0))? as u64)
    }

    /// Visits every episode's summary in the run's order. `visit` must not use the store.
    pub fn summaries(&self, mut visit: impl FnMut(Summary) -> Result<()>) -> Result<()> {
        let connection = self.connection();
        let mut statement = connection.prepare("select summary from episodes order by position")?;
        let mut rows = statement.query([])?;
        let mut charged = HashSet::new();
        while let Some(row) = rows.next()? {
            let mut summary: Summary = serde_json::from_str(row.get_ref(0)?.as_str()?)?;
            let repeats =
                summary.shared_replies.iter().filter(|(key, cost)| *cost > 0.0 && !charged.insert(key.clone()));
            let saved = repeats.fold(0.0, |sum, (_, cost)| sum + cost);
            summary.cost_usd = summary.unshared_cost_usd.map(|cost| (cost - saved).max(0.0));
            visit(summary)?;
        }
        Ok(())
    }

    pub fn episode(&self, id: &str) -> Result<Option<Episode>> {
        let packed: Option<Vec<u8>> = self
            .connection()
            .prepare_cached("select episode from episodes where id = ?1")?
            .query_row([id], |row| row.get(0))
            .optional()?;
        packed.map(|packed| Ok(serde_json::from_slice(&zstd::decode_all(&packed[..])?)?)).transpose()
    }
}

impl Drop for Store {
    /// Leaves one file, which can be copied and read where nothing can be written.
    fn drop(&mut self) {
        if self.lock.is_some() {
            // With a reader still attached this fails, and the log stays beside the file, unharmed.
            let _ = self.connection().execute_batch("pragma busy_timeout = 0; pragma journal_mode = delete");
        }
    }
}
