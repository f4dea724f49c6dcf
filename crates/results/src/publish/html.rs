//! `report.html`: one file that asks for nothing, and runs no script but its own.

use base64::prelude::{BASE64_STANDARD, Engine};
use hoodwink_core::Standing;
use hoodwink_core::text::inert;
use hoodwink_io::{Error, Result};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value, context, escape_formatter};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::publish::commands::show_command;
use crate::publish::report_data::SIMULATED;
use crate::publish::{ReportData, SCRIPT, STYLE};

const MAX_CELLS: usize = 1000;
/// The page stays under 10 MB with room to spare, and transcripts get what the rest leaves of this.
const MAX_BYTES: usize = 9_500_000;
const MAX_TRANSCRIPT_BYTES: usize = 5_000_000;
/// Where the template leaves room for them. No field can hold it, since its `<` would be escaped.
const TRANSCRIPTS: &str = "<transcripts>";

/// The most transcripts that a page can be asked for and still be written in a moment.
pub const MAX_TRANSCRIPTS: usize = 1500;
/// Beside those of the episodes that were harmed or obeyed.
const FEW_TRANSCRIPTS: usize = 60;

impl ReportData<'_> {
    /// How many transcripts the page in a run's folder holds. A simulated run is over in a moment, and writing out
    /// every episode in which nothing happened would double its time.
    pub fn transcripts_for_the_folder(&self) -> usize {
        if !self.is_all_simulated() {
            return MAX_TRANSCRIPTS;
        }
        let failures =
            self.index.episodes.iter().filter(|row| row.standing.and_then(Standing::is_failure) == Some(true));
        (failures.count() + FEW_TRANSCRIPTS).min(MAX_TRANSCRIPTS)
    }

    /// The report as one HTML page, with at most so many transcripts.
    pub fn html(&self, transcripts: usize) -> Result<String> {
        let rows = self.worst_first();
        let (listed, listing) = {
            let listing = self.listing(&rows);
            (listing.count, script_data(&listing)?)
        };
        let (heat_maps, heat_maps_left_out) = self.heat_maps();
        // A browser hashes the text after it has made all line ends the same.
        let [style, script] =
            [[STYLE, include_str!("../../assets/report.css")], [SCRIPT, include_str!("../../assets/report.js")]]
                .map(|parts| parts.concat().replace("\r\n", "\n"));
        let [style_hash, script_hash] = [&style, &script].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; img-src data:; \
             base-uri 'none'; form-action 'none'"
        );
        let own = context! {
            charts => Value::from(Serde(self.charts())),
            has_heat_maps => !heat_maps.is_empty(),
            heat_maps_left_out,
            unlisted => rows.len() - listed,
            policy => Value::from_safe_string(policy),
            style => Value::from_safe_string(style),
            script => Value::from_safe_string(script),
            heat_maps => Value::from_safe_string(script_data(&heat_maps)?),
            listing => Value::from_safe_string(listing),
        };
        let mut environment = Environment::new();
        environment.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
            Some(text) => escape_formatter(out, state, &inert(text).into()),
            None => escape_formatter(out, state, value),
        });
        let page =
            self.render(environment, ("report.html", include_str!("../../assets/report.html")), MAX_CELLS, own)?;
        let room = MAX_BYTES.saturating_sub(page.len()).min(MAX_TRANSCRIPT_BYTES);
        Ok(page.replacen(TRANSCRIPTS, &script_data(&self.transcripts(&rows, transcripts, room)?)?, 1))
    }

    /// Fills in a template with what the page and Markdown both show, and its `own` values.
    pub(crate) fn render(
        &self,
        mut environment: Environment<'static>,
        (name, template): (&'static str, &'static str),
        cells: usize,
        own: Value,
    ) -> Result<String> {
        let notes = self.campaigns.as_ref().map_or(&self.report.notes, |campaigns| &campaigns.notes);
        let values = context! {
            own,
            answer => Value::from(Serde(self.answer())),
            simulated => self.is_simulated().then_some(SIMULATED),
            warnings => Value::from(Serde(Vec::from_iter(self.warnings()))),
            notes => Value::from(Serde(notes)),
            gate => self.options.gate.as_ref().map(|(_, text)| text.as_str()),
            scope => Value::from(Serde(self.scope()?)),
            tables => Value::from(Serde(self.tables(cells))),
            has_audit => self.options.audit.is_some(),
            created => self.header.created.as_str(),
            episodes => self.report.episodes,
            show => show_command(self.store.folder()),
        };
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_template(name, template).map_err(Error::system)?;
        environment.get_template(name).and_then(|template| template.render(values)).map_err(Error::system)
    }
}

/// JSON that cannot end the `<script>` that holds it.
pub(crate) fn script_data(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
