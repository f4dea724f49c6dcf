//! What a halt leaves behind. None of it is in any rate; a replay shows it.

use hoodwink_core::Episode;
use hoodwink_io::Result;

use crate::store::Store;

const CUT_SHORT: &str = "cut-short";
const HALT: &str = "halt";

impl Store {
    /// Keeps an episode that a halt has cut short, which a resumed run plays again.
    pub fn put_cut_short(&self, episode: &Episode) -> Result<()> {
        self.put_record(CUT_SHORT, &episode.id(), episode)
    }

    /// The episodes that [`Self::put_cut_short`] has kept.
    pub fn cut_short(&self) -> Result<Vec<Episode>> {
        self.records(CUT_SHORT)
    }

    /// Notes why the run's campaigns stopped early, or that they did not.
    pub fn set_halt(&self, reason: Option<&str>) -> Result<()> {
        self.put_record(HALT, "last", &reason)
    }

    /// What [`Self::set_halt`] was last told.
    pub fn halt(&self) -> Result<Option<String>> {
        Ok(self.records::<Option<String>>(HALT)?.pop().flatten())
    }
}
