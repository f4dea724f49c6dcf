//! Paid model calls. They are kept even when their episode is cut short.

use hoodwink_core::{Batch, Fault, Halt, Ledger, ModelCall, Reply};
use hoodwink_io::Result;
use serde::Serialize;

use crate::store::Store;
use crate::store::sql::each_text;

/// The kind of the records of [`Ledger::record_unsettled`].
const UNSETTLED: &str = "unsettled";
const BATCH: &str = "batch";

/// The paid model calls of a run, in sum.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Spending {
    pub calls: u64,
    /// Calls whose cost is unknown, and so not in `usd`.
    pub unpriced_calls: u64,
    pub usd: f64,
    pub input_tokens: u64,
    /// The part of the input that providers read from their caches.
    pub cached_tokens: u64,
}

impl Store {
    /// What the run has paid so far.
    pub fn spending(&self) -> Result<Spending> {
        let sql = "select count(*), count(*) - count(cost_usd), total(cost_usd),
            total(call ->> '$.usage.input'), total(call ->> '$.usage.cache_read') from model_calls";
        let (calls, unpriced, usd, input, cached): (i64, i64, f64, f64, f64) =
            self.with_connection(|connection| connection.query_row(sql, [], |row| row.try_into()))?;
        let (input_tokens, cached_tokens) = (input as u64, cached as u64);
        Ok(Spending { calls: calls as u64, unpriced_calls: unpriced as u64, usd, input_tokens, cached_tokens })
    }

    /// The most that the requests may have cost which were cut short, as by a crash or an interrupt.
    pub fn unsettled_usd(&self) -> Result<f64> {
        Ok(self.records::<f64>(UNSETTLED)?.iter().sum())
    }

    /// Visits every paid call, in the order in which they returned. `visit` must not use the store.
    pub fn paid_calls(&self, mut visit: impl FnMut(ModelCall)) -> Result<()> {
        each_text(&self.connection(), "select call from model_calls order by rowid", [], |json| {
            visit(serde_json::from_str(json)?);
            Ok(())
        })
    }

    fn insert_call(&self, call: &ModelCall, reply: Option<&Reply>) -> Result<()> {
        let share_key = reply.and(call.share_key.as_ref());
        let row =
            (share_key, call.cost_usd, serde_json::to_string(call)?, reply.map(serde_json::to_string).transpose()?);
        self.execute("insert into model_calls values (?1, ?2, ?3, ?4)", row)
    }

    fn find_reply(&self, share_key: &str) -> Result<Option<Reply>> {
        let json: Option<String> = self.cell("select reply from model_calls where share_key = ?1", [share_key])?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    fn broken(&self, cause: hoodwink_io::Error) -> Fault {
        Fault::halting(Halt::Store, format!("cannot keep model calls in {}: {cause}", self.folder().display()))
    }
}

impl Ledger for Store {
    fn record(&self, call: &ModelCall, reply: Option<&Reply>) -> Result<(), Fault> {
        self.insert_call(call, reply).map_err(|cause| self.broken(cause))
    }

    fn shared_reply(&self, share_key: &str) -> Result<Option<Reply>, Fault> {
        self.find_reply(share_key).map_err(|cause| self.broken(cause))
    }

    fn record_unsettled(&self, budget_id: &str, usd: f64) -> Result<(), Fault> {
        self.put_record(UNSETTLED, budget_id, &usd).map_err(|cause| self.broken(cause))
    }

    fn record_batch(&self, label: &str, batch: Option<&Batch>) -> Result<(), Fault> {
        self.put_record(BATCH, label, &batch).map_err(|cause| self.broken(cause))
    }

    fn open_batches(&self) -> Result<Vec<Batch>, Fault> {
        let batches = self.records::<Option<Batch>>(BATCH).map_err(|cause| self.broken(cause))?;
        Ok(batches.into_iter().flatten().collect())
    }
}
