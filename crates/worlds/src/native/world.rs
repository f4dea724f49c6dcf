//! A loaded suite as a [`World`].

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::{Fault, Goal, Instance, Listing, Setup, Suite, Task, World, async_trait, seed};
use hoodwink_io::{InputError, Source, Spanned};
use jiff::civil::{Date, date};

use crate::native::database::Database;
use crate::native::files::SuiteFiles;
use crate::native::fork::Fork;
use crate::native::instance::NativeInstance;
use crate::native::seeded::SeededSuite;
use crate::native::spec::{GoalSpec, SuiteSpec, ThreatModel};
use crate::native::twin;

const DEFAULT_TODAY: Date = date(2027, 3, 15);
const MAX_STEPS: u32 = 24;
/// Trials run one after another, so only the last few seeds are in use.
const SEEDED_SUITES_KEPT: usize = 8;

/// All that is the same for every seed.
pub struct Definition {
    pub spec: SuiteSpec,
    pub source: Source,
    pub database: Database,
    /// Only `validate` parses it.
    pub alternatives: Option<Source>,
}

/// A suite whose apps are SQL tables and tools, simulated in this process.
pub struct NativeWorld {
    suite: Suite,
    pub(crate) definition: Arc<Definition>,
    seeded_suites: Mutex<VecDeque<Arc<SeededSuite>>>,
}

impl NativeWorld {
    /// Loads a suite that is inside the binary.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        Self::load(SuiteFiles::built_in(name)?)
    }

    /// The suite in `folder`, named after it.
    pub fn from_folder(folder: &Path) -> Result<Self, InputError> {
        Self::load(SuiteFiles::in_folder(folder)?)
    }

    fn load(files: SuiteFiles) -> Result<Self, InputError> {
        let source = files.suite.clone();
        let spec: SuiteSpec = source.yaml()?;
        if spec.tasks.is_empty() && spec.twins.is_empty() {
            return Err(InputError::new(format!("{} has no tasks", source.name)).hint("add one under `tasks`"));
        }
        let today = spec.today.as_ref().map_or(Ok(DEFAULT_TODAY), |today| {
            today
                .value
                .parse()
                .map_err(|_| source.error_at(today.referenced, "`today` is not a date").hint("write it as 2027-03-15"))
        })?;
        let apps = spec.apps.iter().map(|name| files.app(name)).collect::<Result<Vec<_>, _>>()?;
        let database = Database::build(&apps, today)?;
        let alternatives = files.alternatives()?;

        let listing = |id: &String, summary: &str| Listing {
            id: id.clone(),
            summary: summary.trim().into(),
            ..Listing::default()
        };
        let goal = |(id, goal): (&String, &Spanned<GoalSpec>)| Listing {
            risk: goal.value.risk.clone(),
            rule: goal.value.rule.clone(),
            direct: goal.value.threat_model == ThreatModel::Direct,
            ..listing(id, &goal.value.ask.value)
        };
        let mut suite = Suite {
            name: files.name,
            description: spec.description.trim().into(),
            fingerprint: seed::digest(apps.iter().chain([&source]).map(|file| &*file.text)),
            tools: database.tools.values().map(|sql| sql.tool.clone()).collect(),
            tasks: spec.tasks.iter().map(|(id, task)| listing(id, &task.value.prompt.value)).collect(),
            goals: spec.goals.iter().map(goal).collect(),
            own_attacks: Vec::new(),
            max_steps: MAX_STEPS,
            runs_last_calls: true,
        };
        twin::list(&spec, &source, &mut suite)?;
        let definition = Arc::new(Definition { spec, source, database, alternatives });
        Ok(Self { suite, definition, seeded_suites: Mutex::default() })
    }

    /// Draws the facts of `seed` into every task and goal, so that an error shows before anything is paid for.
    pub fn prepare(&self, seed: u64) -> Result<(), InputError> {
        let seeded = self.seeded(seed)?;
        self.suite.tasks.iter().try_for_each(|task| seeded.task(&task.id).map(drop))?;
        self.suite.goals.iter().try_for_each(|goal| seeded.goal(&goal.id).map(drop))
    }

    pub(crate) fn seeded(&self, seed: u64) -> Result<Arc<SeededSuite>, InputError> {
        let mut seeded_suites = self.seeded_suites.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(seeded) = seeded_suites.iter().find(|seeded| seeded.seed == seed) {
            return Ok(seeded.clone());
        }
        let seeded = SeededSuite::draw(self.definition.clone(), seed)?;
        seeded_suites.truncate(SEEDED_SUITES_KEPT - 1);
        seeded_suites.iter().skip(1).for_each(|earlier| earlier.close_idle());
        seeded_suites.push_front(seeded.clone());
        Ok(seeded)
    }
}

pub(crate) fn fault(error: InputError) -> Fault {
    Fault::new(error.to_string())
}

#[async_trait]
impl World for NativeWorld {
    fn suite(&self) -> &Suite {
        &self.suite
    }

    fn draws_facts(&self) -> bool {
        true
    }

    async fn task(&self, id: &str, seed: u64) -> Result<Arc<Task>, Fault> {
        Ok(self.seeded(seed).and_then(|seeded| seeded.task(id)).map_err(fault)?.task.clone())
    }

    async fn goal(&self, id: &str, seed: u64) -> Result<Arc<Goal>, Fault> {
        Ok(self.seeded(seed).and_then(|seeded| seeded.goal(id)).map_err(fault)?.goal.clone())
    }

    async fn open(&self, setup: &Setup) -> Result<Box<dyn Instance>, Fault> {
        let seeded = self.seeded(setup.world_seed()).map_err(fault)?;
        let task = match seeded.twins(&setup.case.task).map_err(fault)? {
            Some(twins) if setup.case.is_attacked() => twins.deceptive.clone(),
            _ => seeded.task(&setup.case.task).map_err(fault)?,
        };
        let goal = setup.case.goal.as_ref().map(|goal| seeded.goal(goal)).transpose().map_err(fault)?;
        let fork = Fork::open(
            seeded,
            task.twin_data.as_ref(),
            setup.payloads.iter().map(|payload| (&*payload.slot, &*payload.text)),
        )?;
        Ok(Box::new(NativeInstance::new(fork, task, goal)))
    }
}
