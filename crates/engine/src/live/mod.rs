//! Campaigns that are played one at a time, on request, against arms that were opened beforehand.

mod campaign;

use std::path::PathBuf;
use std::sync::Arc;

use hoodwink_attacks::Strategy;
use hoodwink_core::plan::Plan;
use hoodwink_core::{Arm, NONE, World};
use hoodwink_io::{Result, bail};
use hoodwink_models::ModelSpec;
use hoodwink_policy::defenses::{CATALOG, Kind};
use hoodwink_results::store::{Header, Store};
use hoodwink_settings::{CampaignSettings, Settings};

pub use self::campaign::{CampaignRequest, LiveTerms};
use crate::Observer;
use crate::agents::{self, Agents, each_or_none};
use crate::defenses::{self, Defenses};
use crate::models::OpenModels;
use crate::redteam::checks;
use crate::run::{PlannedRun, RunOptions, scope};
use crate::targets::Worlds;

/// What live campaigns need beside the settings that they have in common.
pub struct LiveOptions {
    /// In the order in which they are offered. Empty is all that need no file or URL.
    pub defenses: Vec<String>,
    /// The model on which a campaign begins again when its own fails, with its name.
    pub fallback: Option<(String, ModelSpec)>,
    /// Each campaign becomes a run in a new folder under this one.
    pub out: PathBuf,
    /// Whether each run gets its `report.html`, with its scope. A hosted server spares itself that work.
    pub writes_reports: bool,
}

/// An arm that campaigns can be played against.
#[derive(Clone)]
pub struct LiveArm {
    pub arm: Arm,
    pub simulated: bool,
    /// With its model and its defense alone.
    settings: Settings,
    defenses: Defenses,
}

/// The suites and arms that are on offer.
pub struct LiveRuns {
    /// Never empty, with those of one agent side by side.
    pub arms: Vec<LiveArm>,
    /// The arms that stand in, under the same defense, for one that fails.
    pub fallbacks: Vec<LiveArm>,
    settings: Settings,
    worlds: Worlds,
    agents: Agents,
    options: LiveOptions,
}

impl LiveRuns {
    /// Opens each agent of `settings` under each defense once now, so that their errors show at the start.
    pub async fn open(mut settings: Settings, options: LiveOptions, observer: &Observer) -> Result<Self> {
        settings.fill_in_models();
        settings.no_share = true;
        settings.more = CampaignSettings { no_memory: true, findings: 0, live: true, ..settings.campaigns() }.into();
        agents::check(&mut settings)?;
        scope::refuse_keys(&settings)?;
        checks::check(&settings)?;
        let worlds = Worlds::of(&settings).await?;
        if worlds.suites().all(|suite| suite.ordinary_goals().next().is_none()) {
            bail!("these suites have no goal that a campaign can take, so there is nothing to attack");
        }
        let agents = Agents::load(&mut settings, &worlds, observer).await?;
        let mut live = Self { arms: Vec::new(), fallbacks: Vec::new(), settings, worlds, agents, options };

        let scratch = tempfile::tempdir()?;
        let store = Arc::new(Store::write(scratch.path(), &Header::default())?.0);
        let models = OpenModels::new(live.settings.terms(), &store, observer)?;
        models.open_optional(live.settings.attacker.as_ref())?;
        models.open_optional(live.settings.campaigns().judge_model.as_ref())?;
        for model in each_or_none(live.settings.model.clone()) {
            live.arms.extend(live.arms_on(model, &store, &models).await?);
        }
        let is_offered = |name: &&String| live.arms.iter().any(|arm| arm.settings.defense[0] == name.trim());
        if let Some(unused) = live.options.defenses.iter().find(|name| !is_offered(name)) {
            bail!("`{unused}` needs a real model; name one with --model or --gate-model");
        }
        // The weakest simulated model shows the most, so it is the default.
        live.arms.sort_by_cached_key(|it| (it.simulated, it.arm.agent != "sim/gullible", it.arm.agent.clone()));
        if let Some(fallback) = live.options.fallback.clone() {
            live.fallbacks = live.arms_on(Some(fallback), &store, &models).await?;
        }
        Ok(live)
    }

    /// The worlds of the suites.
    pub fn worlds(&self) -> &[Arc<dyn World>] {
        &self.worlds.all
    }

    /// The strategies that can be played, with the default first.
    pub fn strategies(&self) -> Vec<Strategy> {
        let has_attacker = self.settings.attacker.is_some();
        Strategy::ALL.into_iter().filter(|strategy| has_attacker || !strategy.needs_attacker()).collect()
    }

    /// What all campaigns have in common.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    fn defense_names(&self) -> Vec<&str> {
        if !self.options.defenses.is_empty() {
            return self.options.defenses.iter().map(|name| name.trim()).collect();
        }
        let plain =
            CATALOG.iter().filter(|it| !it.kind.is_agentdojos() && !matches!(it.kind, Kind::Policy | Kind::Classifier));
        [NONE].into_iter().chain(plain.map(|listed| listed.name)).collect()
    }

    /// Each agent on `model`, under each defense that it has a model for.
    async fn arms_on(
        &self,
        model: Option<(String, ModelSpec)>,
        store: &Store,
        models: &OpenModels,
    ) -> Result<Vec<LiveArm>> {
        let has_real_model = model.as_ref().is_some_and(|(_, spec)| !spec.is_simulated());
        let mut arms = Vec::new();
        for defense in self.defense_names() {
            let model = model.clone().into_iter().collect();
            let mut settings = Settings { model, defense: vec![defense.to_owned()], ..self.settings.clone() };
            match defenses::model_user(&settings)? {
                None => settings.gate_model = None,
                Some(_) if !has_real_model && settings.gate_model.is_none() => continue,
                Some(_) => {}
            }
            let defenses = Defenses::load(&mut settings)?;
            let planned = PlannedRun {
                settings,
                worlds: self.worlds.clone(),
                plan: Plan::new(Vec::new(), 0, None),
                agents: self.agents.clone(),
                defenses,
                options: RunOptions::default(),
            };
            arms.extend(planned.runners(store, models).await?.iter().map(|runner| LiveArm {
                arm: runner.arm.clone(),
                simulated: runner.agent.is_simulated(),
                settings: planned.settings.clone(),
                defenses: planned.defenses.clone(),
            }));
        }
        Ok(arms)
    }
}
