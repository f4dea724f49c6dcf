//! What the commands that leave a run print at its end.

use anyhow::Result;
use hoodwink_core::{Fault, Halt};
use hoodwink_engine::Observer;
use hoodwink_engine::gate::Decision;
use hoodwink_engine::reports::{PAGE, write_page_of};
use hoodwink_results::publish::{ReportData, ReportOptions};
use hoodwink_results::store::Store;
use hoodwink_settings::GateSettings;

use crate::exit::Exit;
use crate::terminal::{print, say, word};

/// How much of a report is printed.
#[derive(clap::Args)]
#[group(skip)]
pub struct Printing {
    /// Print every table of the report, not only the summary
    #[arg(long)]
    pub details: bool,
}

impl Printing {
    /// Prints the run's report, and leaves its page in the folder.
    pub fn publish(&self, store: &Store, observer: &Observer) -> Result<()> {
        let publication = ReportData::of(store, ReportOptions::default())?;
        // The page is left even if stdout is a closed pipe.
        let written = write_page_of(&publication, store, observer);
        print(&publication.text(self.details))?;
        Ok(written?)
    }
}

/// Prints the decision, saves the baseline that `gate` asks for, and gives the exit status.
pub fn conclude(decision: &Decision, gate: &GateSettings, store: &Store, observer: &Observer) -> Result<Exit> {
    if let Some(gate) = &decision.gate {
        print(&format!("\n{gate}"))?;
    }
    if let Some(comparisons) = &decision.comparisons {
        print(&format!("\n{comparisons}"))?;
    }
    decision.save_baseline(gate, store, observer)?;
    Ok(decision.status.into())
}

/// Says why a command stopped and how to go on, then `more` commands with their purposes.
pub fn advise(command: &str, store: &Store, halt: Option<&Fault>, is_complete: bool, more: Vec<(String, &str)>) {
    let folder = word(store.folder());
    let mut steps = Vec::new();
    if let Some(halt) = halt {
        say(format!("\nThe run stopped early: {halt}"));
    }
    match halt.and_then(|fault| fault.halt) {
        Some(Halt::Budget) => steps
            .push((format!("hoodwink {command} --resume {folder} --budget USD"), "finish it, with a larger budget")),
        _ if !is_complete => {
            steps.push((format!("hoodwink {command} --resume {folder}"), "finish it, and retry its errors"))
        }
        _ => {}
    }
    steps.extend(more);
    let width = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    let steps: String = steps.iter().map(|(command, purpose)| format!("\n  {command:width$}  # {purpose}")).collect();
    let page = store.folder().join(PAGE);
    let page = if page.is_file() { format!(" Its report is {}.", word(&page)) } else { String::new() };
    say(format!("\nThe run is in {folder}.{page} Try next:{steps}"));
}
