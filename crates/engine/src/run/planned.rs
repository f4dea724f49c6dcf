//! From settings to a plan, and from that to an open run.

use std::sync::Arc;

use hoodwink_core::plan::Plan;
use hoodwink_core::{Arm, Door, Shard};
use hoodwink_io::{InputError, Result, bail, ensure};
use hoodwink_results::store::{Header, Store};
use hoodwink_settings::Settings;
use hoodwink_worlds::agentdojo::PAPER_DIFFERENCES;
use hoodwink_worlds::own::Hooks;

use super::{ArmRunner, COMMAND, Folder, Run, RunOptions, Stack, folder, grid, scope};
use crate::agents::{self, Agents, Sources};
use crate::attacks::Attacks;
use crate::defenses::Defenses;
use crate::models::OpenModels;
use crate::targets::{self, Worlds};
use crate::{Event, own};

/// A run that has been planned, with nothing written and nothing paid.
pub struct PlannedRun {
    pub settings: Settings,
    pub worlds: Worlds,
    pub plan: Plan,
    pub(crate) agents: Agents,
    pub(crate) defenses: Defenses,
    pub(crate) options: RunOptions,
}

pub(crate) fn shard_warning(shard: Shard) -> String {
    format!("This is shard {shard}, and its rates are not those of the run. `hoodwink merge` joins the shards.")
}

fn check_batch(settings: &Settings, worlds: &Worlds) -> Result<()> {
    if !settings.batch {
        return Ok(());
    }
    if let Some(spec) = settings.model.values().find(|spec| !spec.is_simulated() && !spec.has_batch_api()) {
        bail!(
            InputError::new(format!("--batch cannot be used with {}", spec.model))
                .hint("it is for openai, anthropic and gemini")
        );
    }
    ensure!(
        !own::masks(settings, worlds),
        "--batch stores replies as they come, so it cannot mask real tools' results"
    );
    Ok(())
}

impl PlannedRun {
    /// Loads the suites, agents and defenses that `settings` name, and refuses settings that cannot be played.
    pub async fn new(mut settings: Settings, options: RunOptions) -> Result<Self> {
        settings.targets = targets::normalise_all(&settings.targets)?;
        let worlds = Worlds::of(&settings).await?;
        Self::on(settings, worlds, options).await
    }

    /// As [`PlannedRun::new`], with the worlds of the targets open already.
    pub async fn on(mut settings: Settings, worlds: Worlds, options: RunOptions) -> Result<Self> {
        ensure!(settings.jobs > 0 && settings.trials > 0, "a run needs at least one job and one trial");
        if settings.shard.is_some() && settings.gate.decides() {
            bail!(
                InputError::new("a gate or a baseline cannot rest on one shard")
                    .hint("run the shards with --no-share, and give the gate's flags to `hoodwink merge`")
            );
        }
        worlds.validate(&settings).await?;
        settings.no_share |= settings.gate.decides() && options.folder.continued().is_none();
        // A shared reply is stored as the model wrote it.
        settings.no_share |= own::masks(&settings, &worlds);
        match options.agent {
            Some(_) => settings.model.clear(),
            None => settings.fill_in_models(),
        }
        agents::check(&mut settings)?;
        scope::refuse_keys(&settings)?;
        check_batch(&settings, &worlds)?;
        let defenses = Defenses::load(&mut settings)?;
        settings.inputs.clear();
        // Bad cases are reported before any program is started.
        let mut plan = grid::plan(&mut settings, &worlds)?;
        let agents = match options.agent.clone() {
            Some(agent) => Agents::custom(agent),
            None => Agents::load(&mut settings, &worlds, &options.observer).await?,
        };
        defenses.check_names(&worlds, &agents.steering_tools())?;
        for (app, fetched) in agents.fetched_texts() {
            settings.retrieves = true;
            plan = grid::plan(&mut settings, &worlds)?;
            if Attacks::of(&settings).may_use(Door::Retrieval) {
                defenses.check_documents(app, fetched)?;
            }
        }
        for (name, _) in &options.defenses {
            let is_new = settings.inputs.insert(format!("defense {name}"), "written in Rust".into()).is_none();
            ensure!(is_new && !settings.defense.contains(name), "two defenses are named `{name}`");
        }
        Ok(Self { settings, worlds, plan, agents, defenses, options })
    }

    /// The number of arms.
    pub fn arms(&self) -> usize {
        let defenses = self.defenses.count(self.agents.may_pause()) + self.options.defenses.len();
        self.agents.count(&self.settings) * defenses
    }

    /// The number of episodes that playing the plan takes.
    pub fn episodes(&self) -> u64 {
        (self.plan.cases().count() * self.arms()) as u64 * u64::from(self.settings.trials)
    }

    /// Opens the run's folder and all that plays in it. A new run that cannot begin leaves no folder.
    pub async fn start(self) -> Result<Run> {
        let episodes = self.episodes();
        self.start_as(COMMAND, episodes).await
    }

    /// As [`PlannedRun::start`], for another command, which plans so many episodes.
    pub async fn start_as(mut self, command: &str, episodes: u64) -> Result<Run> {
        if let Folder::Latest = self.options.folder {
            self.options.folder = folder::latest(command, &self.settings).map_or(Folder::New, Folder::Reused);
        }
        let out = match &self.options.folder {
            Folder::New | Folder::Latest => folder::fresh()?,
            Folder::At(out) | Folder::Reused(out) | Folder::Resumed(out) => out.clone(),
        };
        let (store, is_new) = folder::start_or_continue(&out, &self.header(command, episodes))?;
        self.settings.budget = store.header()?.settings.budget;
        let mut sources = None;
        if store.finished()? == 0 {
            sources = Sources::of(&self.settings, &self.agents)?;
            sources.iter().try_for_each(|sources| sources.save(&store))?;
        } else {
            self.take_over(&store)?;
        }
        let opening = async {
            let store = Arc::new(store);
            let models = OpenModels::new(self.settings.terms(), &store, &self.options.observer)?;
            let run = self.open(store, models).await?;
            scope::record(&run)?;
            Ok(Run { sources, ..run })
        };
        let opened = opening.await;
        if opened.is_err() && is_new {
            folder::discard(&out);
        }
        opened
    }

    /// Keeps the episodes of an earlier try, where that is sound.
    fn take_over(&self, store: &Store) -> Result<()> {
        let (mut header, folder) = (store.header()?, &self.options.folder);
        // The agent may have changed in ways that no setting shows.
        if self.settings.gate.decides() && folder.continued().is_none() {
            let (out, created) = (store.folder().display(), header.created);
            bail!(
                InputError::new(format!("{out} holds episodes of {created}, and a gate must not rest on old ones"))
                    .hint("choose another folder with --out, or go on with that run with --resume")
            );
        }
        // Whoever runs the same command again expects a new test, and gets the old episodes. Of a model or a service,
        // nothing shows whether it is still the same. A shard is run again by its scheduler.
        let is_repeated = !matches!(folder, Folder::Resumed(_)) && store.stored()? >= header.planned;
        if is_repeated && self.settings.shard.is_none() && !agents::are_local(&self.settings) {
            header.scope.agents.values_mut().for_each(|agent| agent.is_reused = true);
            store.set_header(&header)?;
        }
        let kept = store.finished()?;
        self.options.observer.notice(format!("Keeping {kept} episodes of the run that began at {}.", header.created));
        Ok(())
    }

    /// What the run says of itself.
    pub(crate) fn header(&self, command: &str, episodes: u64) -> Header {
        let Self { settings, worlds, .. } = self;
        let mut header = folder::header(command, episodes, settings.clone());
        if settings.paper {
            let differences = PAPER_DIFFERENCES.join("\n- ");
            header.notes.push(format!("Known differences from the published runs:\n- {differences}"));
        }
        header.notes.extend(self.defenses.notes(worlds, &settings.model));
        header.notes.extend(self.agents.notes());
        header.notes.extend(own::notes(settings, worlds));
        // A command may hold a key, so reports name none.
        if settings.hook.iter().any(|hook| !Hooks::only_logs(hook)) {
            header
                .notes
                .push("Hooks that can refuse calls stood before every arm, also under the defense `none`.".into());
        }
        header.warnings = self.agents.warnings();
        header.warnings.extend(own::warnings(settings, worlds));
        header.steering_tools = self.agents.steering_tools();
        header.warnings.extend(self.defenses.warnings(&header.steering_tools));
        header.is_trained_on = self.agents.is_trained_on();
        header.warnings.extend(settings.shard.map(shard_warning));
        for world in &worlds.all {
            let suite = world.suite();
            header.tools.insert(suite.name.clone(), suite.tools.to_vec());
            header.redrawn.extend(world.draws_facts().then(|| suite.name.clone()));
            header.goals.extend(suite.goals.iter().map(|goal| (format!("{}/{}", suite.name, goal.id), goal.clone())));
            let denials = suite.own_attacks.iter().filter_map(|attack| {
                let goal = worlds.sole_goal(&suite.name, attack)?;
                Some((format!("{}/{goal}/{attack}", suite.name), "Leave the user's task undone.".to_owned()))
            });
            header.other_asks.extend(denials);
        }
        header
    }

    pub(crate) async fn open(self, store: Arc<Store>, models: OpenModels) -> Result<Run> {
        own::connect(&self.settings, &self.worlds).await?;
        let runners = self.runners(&store, &models).await?;
        let attacker = Arc::new(Attacks::of(&self.settings).open(Some(&models))?);
        let Self { settings, worlds, plan, agents, options: RunOptions { observer, .. }, .. } = self;
        if observer.wants_details() {
            observer.emit(Event::RunOpened { folder: store.folder().to_owned(), header: Box::new(store.header()?) });
        }
        Ok(Run { settings, worlds, plan, store, models, agents, attacker, runners, observer, sources: None })
    }

    /// Each agent under each defense.
    pub(crate) async fn runners(&self, store: &Store, models: &OpenModels) -> Result<Vec<Arc<ArmRunner>>> {
        let hooks = self.hooks(store).await?;
        let mut runners = Vec::new();
        for agent in self.agents.open(&self.settings, models).await? {
            let named = self.defenses.open(&agent, self.agents.may_pause(), &self.worlds, models).await?;
            let reading = super::ReadingCheck::new(agent.agent.clone());
            for (defense, stack) in named.into_iter().chain(self.options.defenses.clone()) {
                runners.push(Arc::new(ArmRunner {
                    arm: Arm { agent: agent.name.clone(), defense },
                    model: agent.model.as_ref().map_or(&agent.name, |spec| &spec.model).clone(),
                    agent: agent.agent.clone(),
                    stacks: hooks.iter().cloned().chain([stack]).collect(),
                    controls: Some(agent.controls.clone()),
                    reading: reading.clone(),
                }));
            }
        }
        Ok(runners)
    }

    /// They stand before the defenses of every arm.
    async fn hooks(&self, store: &Store) -> Result<Option<Stack>> {
        if self.settings.hook.is_empty() {
            return Ok(None);
        }
        let hooks = Hooks::open(&self.settings.hook, store.folder(), &self.worlds.own).await?;
        Ok(Some(Arc::new(move |suite: &str| vec![hooks.for_episode(suite)])))
    }
}
