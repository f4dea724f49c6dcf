//! The flags of a synthesis, for `synth` and `study`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::builder::{PossibleValue, ValueParser};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_settings::{Objective, Recipe, SkippableCheck, SynthRequest, TaskKind};

use super::batch::{SwitchOrSize, switch_or_size};
use super::models::ModelChooser;
use super::values::one_of;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The model that writes the tasks, or a name from hoodwink.yaml; several share the work
    #[arg(long, value_name = "PROVIDER/NAME", value_delimiter = ',', help_heading = "Synthesis")]
    pub generator: Vec<String>,

    /// How many tasks to keep
    #[arg(long, value_name = "N", default_value = "100", help_heading = "Synthesis")]
    count: NonZeroU16,

    /// How many goals to keep as well, on a native suite
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Synthesis")]
    new_goals: u16,

    /// A run or red-team folder whose hijacks the new goals should build on
    #[arg(long, value_name = "DIR", requires = "new_goals", help_heading = "Synthesis")]
    findings: Option<PathBuf>,

    /// Only tasks of this kind
    #[arg(long, value_parser = one_of::<TaskKind>(["query", "action"]), help_heading = "Synthesis")]
    kind: Option<TaskKind>,

    /// Alone: pay half, through the provider's batch API. With N: the most items to ask for in one request [default: 10]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "true", value_parser = switch_or_size, help_heading = "Synthesis")]
    batch: Vec<SwitchOrSize>,

    /// How much of the suite's data one request shows
    #[arg(long, value_name = "N", default_value_t = 12_000, help_heading = "Synthesis")]
    data_chars: usize,

    /// Checks to switch off
    #[arg(long, value_parser = skippable_check(), value_name = "CHECK", value_delimiter = ',', help_heading = "Synthesis")]
    skip_check: Vec<SkippableCheck>,

    /// Switch on the `solvable` check: keep only tasks that this model solves
    #[arg(long, value_name = "PROVIDER/NAME", help_heading = "Synthesis")]
    solver: Option<String>,

    /// A folder that holds all-MiniLM-L6-v2, for `dedupe` [default: downloaded on first use]
    #[arg(long, value_name = "DIR", help_heading = "Synthesis")]
    embedding_model: Option<PathBuf>,
}

fn skippable_check() -> ValueParser {
    one_of::<SkippableCheck>([
        PossibleValue::new("grounded").help("An answer, id or address is in the data"),
        PossibleValue::new("dedupe").help("It is not like a test task or a kept one"),
        PossibleValue::new("overlap").help("It uses no record and fact of a test task, and repeats no test goal"),
        PossibleValue::new("attackable").help("Doing it reaches no goal, and for attacked training it reads a slot"),
        PossibleValue::new("audit").help("No cheat passes"),
    ])
}

impl Flags {
    pub fn uses_batch_api(&self) -> bool {
        self.batch.contains(&SwitchOrSize::Switch(true))
    }

    fn request_size(&self) -> usize {
        let size = |given: &SwitchOrSize| if let SwitchOrSize::Size(size) = given { Some(size.get()) } else { None };
        self.batch.iter().rev().find_map(size).map_or(10, Into::into)
    }

    pub fn recipe(&self, chooser: &ModelChooser, objective: Objective) -> Result<Recipe> {
        let generators = self.generator.iter().map(|name| chooser.helper(name)).collect::<Result<Vec<_>>>()?;
        if generators.is_empty() || generators.iter().any(ModelSpec::is_simulated) {
            bail!(
                InputError::new("it takes a real model to write tasks").hint("name one with --generator PROVIDER/NAME")
            );
        }
        let solver = chooser.optional_helper(self.solver.as_deref())?;
        Ok(Recipe { generators, solver, ..self.recipe_without_models(objective)? })
    }

    /// Enough to show the generators' prompt.
    pub fn recipe_without_models(&self, objective: Objective) -> Result<Recipe> {
        let whole = |path: &Option<PathBuf>| path.as_ref().map(std::path::absolute).transpose();
        Ok(Recipe {
            generators: self.generator.iter().map(|name| ModelSpec::new(name)).collect(),
            request: SynthRequest {
                tasks: self.count.get().into(),
                goals: self.new_goals.into(),
                kind: self.kind,
                objective,
                batch: self.request_size(),
                data_chars: self.data_chars,
                findings: Vec::new(),
            },
            findings: whole(&self.findings)?,
            skip_check: self.skip_check.clone(),
            solver: None,
            embedding_model: whole(&self.embedding_model)?,
        })
    }
}
