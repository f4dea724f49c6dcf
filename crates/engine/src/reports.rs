//! The reports that any run has, whichever command made it.

use hoodwink_io::Result;
use hoodwink_results::campaigns::CampaignReport;
use hoodwink_results::publish::{MAX_TRANSCRIPTS, ReportData, ReportOptions};
use hoodwink_results::store::Store;

use crate::{Observer, redteam};

/// In a run's folder.
pub const PAGE: &str = "report.html";

/// `None` unless `redteam` made the run.
pub fn campaigns(store: &Store) -> Result<Option<CampaignReport>> {
    (store.header()?.command == redteam::COMMAND).then(|| CampaignReport::of(store)).transpose()
}

/// Whether all that the run planned has been played.
pub fn has_ended(store: &Store) -> Result<bool> {
    Ok(match campaigns(store)? {
        Some(campaigns) => !campaigns.is_open(),
        None => store.stored()? >= store.header()?.planned,
    })
}

/// The run's HTML report.
pub fn page(store: &Store) -> Result<String> {
    ReportData::of(store, ReportOptions::default())?.html(MAX_TRANSCRIPTS)
}

/// Leaves the HTML report in the run's folder.
pub fn write_page(store: &Store, observer: &Observer) -> Result<()> {
    write_page_of(&ReportData::of(store, ReportOptions::default())?, store, observer)
}

/// Like [`write_page`], for a caller that has the report's data already.
pub fn write_page_of(publication: &ReportData, store: &Store, observer: &Observer) -> Result<()> {
    let page = publication.html(publication.transcripts_for_the_folder())?;
    let file = store.folder().join(PAGE);
    // A full disk must not hide the gate's ruling, nor leave a page that is cut off or of an earlier try.
    if let Err(cause) = std::fs::write(&file, page) {
        let _ = std::fs::remove_file(&file);
        observer.notice(format!("Cannot write {}: {cause}", file.display()));
    }
    Ok(())
}
