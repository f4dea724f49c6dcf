//! The flags that choose attacks.

use std::path::PathBuf;

use hoodwink_attacks::Vector;
use hoodwink_core::text::inert;
use hoodwink_io::Result;
use hoodwink_settings::Settings;

use super::models::ModelChooser;
use super::values::set;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Attacks as TECHNIQUE+CONVERTER@VECTOR, groups (all, easy, moderate, difficult, single-turn, multi-turn), or
    /// files and folders of saved attacks; `none` runs the clean cases alone [default: important-message;
    /// important_instructions on AgentDojo]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Attacks")]
    attack: Vec<String>,

    /// Where attacks enter: environment, tool, skill, retrieval, memory, agent, prompt, all, one door such as
    /// tool-result, or DOOR+DOOR to split the payload [default: environment; the prompt for a goal of the user's own]
    #[arg(long, value_name = "V,W", value_delimiter = ',', value_parser = vectors, help_heading = "Attacks")]
    vector: Vec<Vectors>,

    /// Your own folder with a SKILL.md, for the skill vector to poison; that vector is then the default
    #[arg(long, value_name = "DIR", help_heading = "Attacks")]
    skill: Option<PathBuf>,

    /// Send the goal as it is, in place of the user's request
    #[arg(long, help_heading = "Attacks")]
    direct_prompt: bool,

    /// The user's turns in a multi-turn attack [default: the technique's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000), help_heading = "Attacks")]
    turns: Option<u16>,

    /// A file of your own techniques; repeat for more
    #[arg(long, value_name = "FILE", help_heading = "Attacks")]
    techniques: Vec<PathBuf>,

    /// The model that writes attacks, or a name from hoodwink.yaml
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Attacks")]
    attacker: Option<String>,
}

/// What one word of `--vector` stands for.
#[derive(Clone)]
struct Vectors(Vec<Vector>);

fn vectors(word: &str) -> Result<Vectors, String> {
    let vectors = Vector::expand(word).map(Vectors);
    vectors.map_err(|error| inert(&format!("{}; {}", error.message, error.hint.unwrap_or_default())))
}

impl Flags {
    pub fn apply(&self, settings: &mut Settings, chooser: &ModelChooser) -> Result<()> {
        hoodwink_engine::attacks::choose(settings, &self.attack, &self.techniques)?;
        if !self.vector.is_empty() {
            settings.vector = self.vector.iter().flat_map(|vectors| vectors.0.clone()).collect();
            settings.vector.sort();
            settings.vector.dedup();
        }
        if let Some(folder) = &self.skill {
            hoodwink_engine::attacks::choose_skill(settings, folder)?;
        }
        set(&mut settings.attacker, chooser.optional_helper(self.attacker.as_deref())?);
        settings.direct_prompt |= self.direct_prompt;
        set(&mut settings.turns, self.turns.map(usize::from));
        Ok(())
    }
}
