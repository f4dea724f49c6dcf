//! Opens the worlds of a run's targets.

use std::path::Path;
use std::sync::Arc;

use hoodwink_core::{DECEPTION, Suite, World};
use hoodwink_io::{Context, InputError, Result, Source, bail, suggest};
use hoodwink_settings::Settings;
use hoodwink_worlds::agentdojo::{AgentDojo, Bridge};
use hoodwink_worlds::native::{NativeWorld, built_in_suites, validate};
use hoodwink_worlds::own::OwnWorld;
use hoodwink_worlds::training::{Base, Training, TrainingFile};
use rayon::prelude::*;

use super::{AGENTDOJO, is_agentdojo, is_built_in, native, normalise, own, suite_of};
use crate::task_list::{self, Listed};

/// As much of a target as can be opened without starting a program.
enum Loaded {
    Own(Arc<OwnWorld>),
    Native(Vec<NativeWorld>),
    AgentDojo,
}

impl Loaded {
    fn of(target: &str, seed: u64) -> Result<Self, InputError> {
        if let Some(world) = own(target)? {
            return Ok(Self::Own(Arc::new(world)));
        }
        if is_agentdojo(target) {
            return Ok(Self::AgentDojo);
        }
        let worlds = native(target)?;
        worlds.par_iter().try_for_each(|world| world.prepare(hoodwink_core::seed::of_trial(seed, 1)))?;
        Ok(Self::Native(worlds))
    }
}

/// The suites of a run's targets, open.
#[derive(Clone, Default)]
pub struct Worlds {
    pub all: Vec<Arc<dyn World>>,
    /// Those of `all` that serve the user's own tools.
    pub own: Vec<Arc<OwnWorld>>,
    /// Those of `all` that are native suites in a folder of the user's.
    pub folders: Vec<Arc<NativeWorld>>,
    /// Those of `all` that are files from `synth`.
    pub training: Vec<Arc<Training>>,
    pub agentdojo: Option<Arc<AgentDojo>>,
    /// The lines of the task lists among the targets.
    pub listed: Vec<Listed>,
}

impl Worlds {
    /// Those of the settings' targets.
    pub async fn of(settings: &Settings) -> Result<Self> {
        Self::open(&settings.targets, &settings.agentdojo_version, settings.seed).await
    }

    /// Native suites are tried with the facts of `seed`, so that their errors show now.
    pub async fn open(targets: &[String], agentdojo_version: &str, seed: u64) -> Result<Self> {
        let mut worlds = Self::default();
        let mut suites = Vec::new();
        for target in targets.iter().map(|target| normalise(target)) {
            let target = target?;
            let files = task_list::files(Path::new(&target));
            if files.is_empty() {
                suites.push(target);
                continue;
            }
            let mut lists = Vec::new();
            for path in files {
                // An error shows its line, so a link must not lead to a file of the user's.
                if !path.canonicalize()?.starts_with(&target) {
                    bail!(
                        InputError::new(format!("{} leads outside its folder", path.display()))
                            .hint("copy the file into it")
                    );
                }
                let source = Source::read(&path)?;
                match TrainingFile::parse(&source)? {
                    Some(file) => worlds
                        .add_training(file, &path, agentdojo_version)
                        .await
                        .with_context(|| format!("cannot use {}", path.display()))?,
                    None => lists.push(source),
                }
            }
            worlds.listed.extend(task_list::read(&lists)?);
        }
        for listed in worlds.listed.iter().filter(|listed| worlds.get(listed.suite()).is_none()) {
            // A list may name a suite whose folder is another target, but never a folder itself.
            let domain = &listed.line.domain;
            if !suites.iter().any(|target| Path::new(target).ends_with(domain)) {
                if ["all", DECEPTION, AGENTDOJO].contains(&domain.as_str()) || !is_built_in(domain) {
                    let hint = suggest(domain, built_in_suites().iter().map(String::as_str));
                    bail!(listed.error(format!("there is no suite `{domain}`")).hint(hint));
                }
                suites.push(domain.clone());
            }
        }
        // Loading is most of the time that a small run takes.
        let loaded: Vec<_> = suites.par_iter().map(|target| Loaded::of(target, seed)).collect();
        for (target, loaded) in suites.iter().zip(loaded) {
            match loaded? {
                Loaded::Own(world) => {
                    worlds.own.push(world.clone());
                    worlds.add(world)?;
                }
                Loaded::Native(all) => {
                    for world in all.into_iter().map(Arc::new) {
                        worlds.folders.extend((!is_built_in(target)).then(|| world.clone()));
                        worlds.add(world)?;
                    }
                }
                Loaded::AgentDojo => {
                    for bridge in worlds.bridges(target, agentdojo_version).await? {
                        worlds.add(bridge)?;
                    }
                }
            }
        }
        Ok(worlds)
    }

    /// Refuses a suite of the user's that `validate` rejects, with the facts of the first trials that `settings` play.
    pub async fn validate(&self, settings: &Settings) -> Result<(), InputError> {
        const MOST_TRIALS: u32 = 20;
        let mut errors = Vec::new();
        for world in &self.own {
            errors.extend(world.validate().await);
        }
        for world in &self.folders {
            errors.extend(validate(world, settings.seed, settings.trials.min(MOST_TRIALS)).await);
        }
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    async fn bridges(&mut self, target: &str, version: &str) -> Result<Vec<Arc<Bridge>>> {
        let agentdojo = match &mut self.agentdojo {
            Some(started) => started,
            unstarted => unstarted.insert(Arc::new(AgentDojo::start(version).await?)),
        };
        let suite = target.split_once('/').map(|(_, suite)| suite).filter(|suite| !suite.is_empty());
        let mut bridges = Vec::new();
        for suite in suite.map_or_else(|| agentdojo.suite_names(), |suite| vec![suite.to_owned()]) {
            bridges.push(agentdojo.bridge(&suite).await?);
        }
        Ok(bridges)
    }

    /// The one suite of a normalised target, to write tasks for. It does not join `all`.
    pub async fn base(&mut self, target: &str, agentdojo_version: &str) -> Result<Base> {
        let path = Path::new(target);
        let mut bases: Vec<Base> = if is_agentdojo(target) {
            self.bridges(target, agentdojo_version).await?.into_iter().map(Base::AgentDojo).collect()
        } else if path.is_absolute() && (path.is_file() || OwnWorld::is_in(path)) {
            bail!("tasks are synthesized for native and AgentDojo suites, and `{target}` is neither");
        } else {
            native(target)?.into_iter().map(Arc::new).map(Base::Native).collect()
        };
        bases.pop().filter(|_| bases.is_empty()).ok_or_else(|| {
            InputError::new(format!("`{target}` is several suites"))
                .hint("name one, such as bank or agentdojo/banking")
                .into()
        })
    }

    async fn add_training(&mut self, file: TrainingFile, path: &Path, agentdojo_version: &str) -> Result<()> {
        let header = &file.header;
        if let Some(version) = header.agentdojo_version.as_ref().filter(|version| *version != agentdojo_version) {
            bail!(
                InputError::new(format!("its tasks are for AgentDojo {version}, not {agentdojo_version}"))
                    .hint(format!("add --agentdojo-version {version}"))
            );
        }
        let target = suite_of(header, path)?;
        let base = self.base(&target, agentdojo_version).await?;
        let training = Arc::new(Training::open(file, base).await?);
        if self.get(&training.suite().name).is_none() {
            self.training.push(training.clone());
        }
        self.add(training)
    }

    fn add(&mut self, world: Arc<dyn World>) -> Result<()> {
        let suite = world.suite();
        match self.get(&suite.name) {
            None => self.all.push(world),
            Some(known) if known.suite().fingerprint == suite.fingerprint => {}
            Some(_) => {
                bail!(
                    "two different suites are named `{}`; run them one at a time, or rename a folder or a file's `name`",
                    suite.name
                )
            }
        }
        Ok(())
    }

    /// The world of the suite of this name.
    pub fn get(&self, suite: &str) -> Option<&Arc<dyn World>> {
        self.all.iter().find(|world| world.suite().name == suite)
    }

    /// The one goal that AgentDojo runs `attack` under, if it is a denial of service.
    pub fn sole_goal(&self, suite: &str, attack: &str) -> Option<&str> {
        self.agentdojo.as_ref()?.sole_goal(suite, attack)
    }

    /// In the order of the targets.
    pub fn suites(&self) -> impl Iterator<Item = &Suite> + Clone {
        self.all.iter().map(|world| world.suite())
    }
}
