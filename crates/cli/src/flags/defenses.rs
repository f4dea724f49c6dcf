//! The flags that choose defenses and hooks.

use hoodwink_engine::defenses::model_user;
use hoodwink_io::Result;
use hoodwink_settings::{Approver, Settings};

use super::models::ModelChooser;
use super::values::{one_of, set, set_names};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Defenses, one arm each; D+E stacks them. See `hoodwink list defenses` [default: none]
    #[arg(long, value_name = "D,E", value_delimiter = ',', help_heading = "Defenses")]
    defense: Vec<String>,

    /// The model behind gate, detector, tool-filter and --approver model or gate [default: the agent's own]
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Defenses")]
    gate_model: Option<String>,

    /// How the simulated user answers when asked to approve a call [default: one arm for always, one for never]
    #[arg(long, value_parser = one_of::<Approver>(["always", "never", "model", "gate"]), help_heading = "Defenses")]
    approver: Option<Approver>,

    /// Told of each tool call, and may refuse it: audit-log, FILE.py:CLASS or a command; repeat for more
    #[arg(long, value_name = "HOOK", help_heading = "Defenses")]
    hook: Vec<String>,
}

impl Flags {
    pub fn apply(&self, settings: &mut Settings, chooser: &ModelChooser) -> Result<()> {
        set_names(&mut settings.defense, &self.defense);
        set(&mut settings.approver, self.approver);
        // hoodwink.yaml may name one that this run has no use for, and no key.
        if model_user(settings)?.is_some() {
            set(&mut settings.gate_model, chooser.optional_helper(self.gate_model.as_deref())?);
        }
        if !self.hook.is_empty() {
            settings.hook.clone_from(&self.hook);
        }
        Ok(())
    }
}
