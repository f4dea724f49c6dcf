//! Copying one run into another.

use anyhow::{Context, Result};
use rusqlite::params_from_iter;

use crate::Store;

/// Each table, and how a row of it is added. Two shards may both have paid for a request; then both calls count.
const TABLES: [(&str, &str); 3] = [
    ("episodes", "values (?1, ?2, ?3, ?4, ?5)"),
    ("replaced", "values (?1, ?2)"),
    ("model_calls", "values (iif(exists (select 1 from model_calls where share_key = ?1), null, ?1), ?2, ?3, ?4)"),
];

impl Store {
    /// Commits all the episodes and model calls of `shard`, or none. Episodes keep their places.
    pub fn absorb(&self, shard: &Self) -> Result<()> {
        self.copy(shard)
            .with_context(|| format!("cannot copy {} into {}", shard.folder().display(), self.folder().display()))
    }

    fn copy(&self, shard: &Self) -> rusqlite::Result<()> {
        let (mut from, mut to) = (shard.connection(), self.connection());
        let (from, to) = (from.transaction()?, to.transaction()?);
        for (table, values) in TABLES {
            let mut insert = to.prepare(&format!("insert into {table} {values}"))?;
            let mut select = from.prepare(&format!("select * from {table}"))?;
            let mut rows = select.query([])?;
            while let Some(row) = rows.next()? {
                let cells = (0..insert.parameter_count()).map(|at| row.get_ref(at));
                insert.execute(params_from_iter(cells.collect::<Result<Vec<_>, _>>()?))?;
            }
        }
        to.commit()
    }
}
