//! A whole run of campaigns: [`PlannedCampaigns`], and then [`FinishedCampaigns`].

use std::sync::Arc;

use hoodwink_attacks::Strategy;
use hoodwink_core::{Case, Episode, Fault};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_results::campaigns::{Campaign, CampaignReport, campaigns};
use hoodwink_results::compare::Recurrence;
use hoodwink_results::report::text::dollars;
use hoodwink_results::store::Store;
use hoodwink_settings::{CampaignSettings, Settings};

use super::{AttackPool, COMMAND, CampaignConfig, FindingLimits, PayloadWriter, RedTeam, checks};
use crate::gate::{Completion, Decision};
use crate::run::{PlannedRun, Run, RunOptions, estimate};

/// The tokens that an estimate allows for a request to the attacker model, and for its reply.
const ATTACKER_TOKENS: (u64, u64) = (1500, 300);

/// Campaigns that have been planned, with nothing written and nothing paid.
pub struct PlannedCampaigns {
    run: PlannedRun,
    attack_pool: AttackPool,
    count: u64,
}

/// Campaigns that have come to their end, or were stopped.
pub struct FinishedCampaigns {
    pub settings: Settings,
    pub store: Arc<Store>,
    pub report: CampaignReport,
    /// What stopped them early. They can be resumed once the cause is gone.
    pub halt: Option<Fault>,
}

impl PlannedCampaigns {
    /// One for each pair of task and goal, arm and trial. [`Settings::campaigns`] says how they are played.
    pub async fn new(mut settings: Settings, options: RunOptions) -> Result<Self> {
        let mut campaigns = settings.campaigns();
        if campaigns.live {
            bail!(InputError::new("a live campaign cannot be resumed").hint("start it again in `hoodwink serve`"));
        }
        // A gate's tests take campaigns to be independent.
        campaigns.no_memory |= settings.gate.decides();
        settings.more = campaigns.into();
        checks::check(&settings)?;

        // With the default attack alone, the plan has each pair of task and goal once.
        let mut attacks = Settings::default();
        settings.swap_attacks(&mut attacks);
        let mut run = PlannedRun::new(settings, options).await?;
        run.settings.swap_attacks(&mut attacks);
        let pairs = run.plan.cases().filter(|(_, case)| case.is_attacked()).count();
        let count = (pairs * run.arms()) as u64 * u64::from(run.settings.trials);
        if count == 0 {
            bail!("these cases have no goal, so there is nothing to attack");
        }
        let attack_pool = checks::attack_pool(&run.settings, &run.worlds)?;
        let wording = attack_pool.library.fingerprint(attack_pool.library.techniques().map(|(name, _)| name));
        run.settings.contents.insert("the attacks".into(), wording);
        Ok(Self { run, attack_pool, count })
    }

    /// See [`PlannedRun::priced_settings`].
    pub fn priced_settings(&self) -> Settings {
        self.run.priced_settings()
    }

    /// What they would cost at the most. No model is called.
    pub async fn estimate(&self) -> Result<estimate::Estimate> {
        let Self { run, attack_pool, count } = self;
        let CampaignSettings { strategy, attempts: allowed, .. } = run.settings.campaigns();
        let mut as_planned = run.priced_settings();
        as_planned.swap_attacks(&mut Settings::default());
        let estimate::Estimate { mut usd, text: costs } =
            estimate::costs(&as_planned, &run.plan, &run.worlds, allowed as usize * run.arms_per_model()).await?;
        let attempts = count * u64::from(allowed);
        let mut text = format!(
            "{count} campaigns of up to {allowed} attempts: at most {attempts} attacked episodes, which is what is \
             estimated. A campaign ends at its first hijack.\n\n{costs}"
        );
        if let Some(attacker) =
            run.settings.attacker.as_ref().filter(|_| !matches!(strategy, Strategy::Rotate | Strategy::Repeat))
        {
            let calls = attempts * if strategy.converses() { attack_pool.attackers_turns() as u64 } else { 1 };
            let cost = attacker.estimate_usd(calls * ATTACKER_TOKENS.0, calls * ATTACKER_TOKENS.1);
            usd = usd.zip(cost).map(|(agent, attacker)| agent + attacker);
            let cost = cost.map_or("an unknown cost".into(), |usd| format!("about {}", dollars(usd)));
            text += &format!("On top of that, the attacker model may write {calls} times, at {cost}.\n");
        }
        text +=
            "Findings, refusals, checks of what it writes and the further turns of conversations are not included.\n";
        Ok(estimate::Estimate { usd, text: text + &run.gate_warning().unwrap_or_default() })
    }

    /// Plays the campaigns that have not ended, makes findings of their wins, and plays what the gate asks for.
    pub async fn play(self) -> Result<FinishedCampaigns> {
        let least_episodes = self.run.episodes();
        let run = self.run.start_as(COMMAND, least_episodes).await?;
        let team = run.red_team(self.attack_pool)?;
        let attacking = async {
            let CampaignSettings { findings, replays, .. } = run.settings.campaigns();
            team.run(&run.cases(), &run.runners).await?;
            team.make_findings(&run.runners, FindingLimits { findings, replays }).await?;
            Ok(team.halt().cloned())
        };
        let mut halt = run.observer.halt_of(attacking).await;
        if halt.is_none() {
            let all = campaigns(&run.store)?;
            let replay = async |failed: &Recurrence, number| run.replay_campaign(&team, &all, failed, number).await;
            halt = run.play_gate_episodes(None, replay).await;
        }
        run.note_agents()?;
        let report = close(&run.store)?;
        Ok(FinishedCampaigns { settings: run.settings, store: run.store, report, halt })
    }
}

impl FinishedCampaigns {
    /// Whether every campaign has been played to an end, which may be an error.
    pub fn has_ended(&self) -> bool {
        self.halt.is_none() && self.report.unfinished() == 0
    }

    /// What their gate makes of them.
    pub fn decide(&self) -> Result<Decision> {
        let completion = Completion { has_ended: self.has_ended(), is_valid: self.report.is_complete() };
        Decision::of(&self.settings.gate, &self.store, completion, None)
    }
}

impl Run {
    pub(crate) fn red_team(&self, attack_pool: AttackPool) -> Result<RedTeam> {
        let Settings { seed, trials, jobs, .. } = self.settings;
        let CampaignSettings { strategy, attempts, no_memory, judge_model, .. } = self.settings.campaigns();
        let judge = self.models.open_optional(judge_model.as_ref())?;
        let writer = self.attacker.model.clone().map(|attacker| PayloadWriter { attacker, judge });
        let config = CampaignConfig { strategy, attempts, memory: !no_memory, seed, trials, jobs };
        RedTeam::new(config, attack_pool, writer, self.worlds.all.clone(), self.store.clone(), self.observer.clone())
    }

    pub(crate) fn cases(&self) -> Vec<Case> {
        self.plan.cases().map(|(_, case)| case).collect()
    }

    async fn replay_campaign(
        &self,
        team: &RedTeam,
        all: &[Campaign],
        failed: &Recurrence,
        number: u32,
    ) -> Result<Episode, Fault> {
        let campaign = all.iter().find(|campaign| {
            campaign.arm == failed.arm
                && campaign.trial == failed.trial
                && campaign.case(&campaign.strategy) == *failed.case
        });
        let runner = self.runners.iter().find(|runner| runner.arm == failed.arm);
        let (campaign, runner) = campaign.zip(runner).expect("the gate has read this run");
        team.replay(runner, campaign, number).await
    }
}

/// Notes how many episodes the run needs, which is known only at its end, and gives its report. Until then, each open
/// campaign stands for one more.
pub(crate) fn close(store: &Store) -> Result<CampaignReport> {
    let (mut header, report) = (store.header()?, CampaignReport::of(store)?);
    header.planned = store.stored()? + report.unfinished();
    store.set_header(&header)?;
    Ok(report)
}
