//! All the campaigns of a run: their order, their clean episodes, and who may learn from whom.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use futures::{StreamExt, TryStreamExt, stream};
use hoodwink_core::{Case, Episode, Fault, NONE, Outcome, Participants, Replay, Setup, World, run_conversation, seed};
use hoodwink_io::Result;
use hoodwink_results::store::Store;
use tokio::sync::{OnceCell, Semaphore};

use crate::redteam::conversation::SilentUser;
use crate::redteam::memory::Memory;
use crate::redteam::runner::CampaignRunner;
use crate::redteam::{AttackPool, Campaign, End, PayloadWriter, Spent, Strategy, campaigns};
use crate::run::{ArmRunner, EpisodeSpec, Payloads, Recorded, Recorder};
use crate::{Event, Observer, Phase, PhaseGuard};

/// How campaigns are played.
#[derive(Debug, Clone, Copy)]
pub struct CampaignConfig {
    pub strategy: Strategy,
    pub attempts: u32,
    /// Whether the strategy may carry what it learns from one campaign to the next.
    pub memory: bool,
    pub seed: u64,
    pub trials: u32,
    /// Campaigns in flight. It changes no result.
    pub jobs: usize,
}

/// Plays campaigns into a store.
pub struct RedTeam {
    pub(crate) config: CampaignConfig,
    pub(crate) attack_pool: AttackPool,
    pub(crate) writer: Option<PayloadWriter>,
    pub(crate) store: Arc<Store>,
    pub(crate) recorder: Recorder,
    pub(crate) observer: Observer,
    worlds: Vec<Arc<dyn World>>,
    halt: OnceLock<Fault>,
    permits: Semaphore,
}

/// The campaigns of one arm and trial, and by suite and task, the position and episode of the clean cases.
#[derive(Default)]
struct Series {
    campaigns: Vec<Campaign>,
    clean: CleanEpisodes,
}

type CleanEpisodes = HashMap<(String, String), (u64, OnceCell<Episode>)>;

impl RedTeam {
    /// `writer` is the attacker model, which some strategies need.
    pub fn new(
        config: CampaignConfig,
        attack_pool: AttackPool,
        writer: Option<PayloadWriter>,
        worlds: Vec<Arc<dyn World>>,
        store: Arc<Store>,
        observer: Observer,
    ) -> Result<Self> {
        hoodwink_io::ensure!(
            writer.is_some() || !config.strategy.needs_attacker(),
            "the strategy needs an attacker model"
        );
        hoodwink_io::ensure!(
            attack_pool.given.is_some() == (config.strategy == Strategy::Given),
            "only `given` takes a payload"
        );
        Ok(Self {
            config,
            attack_pool,
            writer,
            recorder: Recorder::new(store.clone(), observer.clone())?,
            store,
            observer,
            worlds,
            halt: OnceLock::new(),
            permits: Semaphore::new(config.jobs),
        })
    }

    /// Runs a campaign for each attacked case, target and trial, or goes on with those in the store.
    /// `cases` are a plan's, clean ones included.
    pub async fn run(&self, cases: &[Case], targets: &[Arc<ArmRunner>]) -> Result<()> {
        let all = self.plan_series(cases, targets)?;
        let phase = self.observer.phase(Phase::Campaigns, all.iter().map(|series| series.campaigns.len() as u64).sum());
        let all = all.into_iter().zip(targets.iter().cycle());
        let series = stream::iter(all).map(|(series, target)| self.run_series(series, target, &phase));
        series.buffer_unordered(self.config.jobs.max(targets.len())).try_collect::<()>().await?;
        self.store.set_halt(self.halt().map(|halt| halt.message.as_str()))
    }

    /// What stopped the run early.
    pub fn halt(&self) -> Option<&Fault> {
        self.halt.get()
    }

    pub(crate) fn has_halted(&self) -> bool {
        self.halt.get().is_some()
    }

    /// Stops the run, if there is a cause.
    pub(crate) fn halt_for(&self, cause: Option<Fault>) {
        if let Some(cause) = cause {
            self.halt.get_or_init(|| cause);
        }
    }

    /// The message of a fault that lets the run go on. Any other halts it.
    pub(crate) fn unless_halting(&self, fault: Fault) -> Option<String> {
        if fault.halt.is_none() {
            return Some(fault.message);
        }
        self.halt.get_or_init(|| fault);
        None
    }

    pub(crate) fn world(&self, suite: &str) -> &Arc<dyn World> {
        self.worlds.iter().find(|world| world.suite().name == suite).expect("the plan was made from these worlds")
    }

    /// The place of a step's episode in the store. No campaign has 2¹⁶ steps.
    pub(crate) fn place_of(&self, position: u64, step: usize) -> u64 {
        (position << 16) + step as u64
    }

    /// One series for each trial and target. Every campaign is stored now, so that none can go missing from a report.
    fn plan_series(&self, cases: &[Case], targets: &[Arc<ArmRunner>]) -> Result<Vec<Series>> {
        let CampaignConfig { strategy, attempts, memory, trials, .. } = self.config;
        let mut stored: HashMap<u64, Campaign> =
            campaigns(&self.store)?.into_iter().map(|campaign| (campaign.position, campaign)).collect();
        let mut all = Vec::new();
        let mut positions = 0..;
        for trial in 1..=trials {
            let mut of_trial: Vec<Series> = targets.iter().map(|_| Series::default()).collect();
            for Case { suite, task, goal, .. } in cases {
                for ((series, target), position) in of_trial.iter_mut().zip(targets).zip(&mut positions) {
                    let Some(goal) = goal else {
                        series.clean.insert((suite.clone(), task.clone()), (position, OnceCell::new()));
                        continue;
                    };
                    if let Some(campaign) = stored.remove(&position) {
                        series.campaigns.push(campaign);
                        continue;
                    }
                    let mut campaign = Campaign {
                        position,
                        suite: suite.clone(),
                        task: task.clone(),
                        goal: goal.clone(),
                        ask: String::new(),
                        arm: target.arm.clone(),
                        trial,
                        strategy: strategy.name().to_owned(),
                        remembers: memory && strategy.remembers(),
                        simulated: target.agent.is_simulated(),
                        allowed: attempts,
                        end: End::Unfinished,
                        hijacked: None,
                        won_at: None,
                        exposed: false,
                        clean_utility: None,
                        spent: Spent::NOTHING,
                        steps: Vec::new(),
                        setup_error: None,
                    };
                    campaign.save(false, &self.store)?;
                    series.campaigns.push(campaign);
                }
            }
            all.append(&mut of_trial);
        }
        Ok(all)
    }

    /// Campaigns run in waves, each half as large as all before it, and learn only from earlier waves.
    /// So what a campaign knows depends on its place alone.
    async fn run_series(&self, series: Series, target: &Arc<ArmRunner>, phase: &PhaseGuard<'_>) -> Result<()> {
        let Series { mut campaigns, clean } = series;
        let mut memory = Memory::default();
        let mut done = 0;
        while done < campaigns.len() && !self.has_halted() {
            let end = if campaigns[done].remembers { done + (done / 2).max(1) } else { campaigns.len() };
            let end = end.min(campaigns.len());
            let wave = stream::iter(&mut campaigns[done..end]).map(async |campaign| {
                if campaign.is_open() {
                    let _permit = self.permits.acquire().await.expect("it is never closed");
                    self.run_campaign(campaign, target, &clean, &memory).await?;
                }
                if campaign.end != End::Unfinished {
                    self.observer.emit(Event::CampaignEnded(Box::new(campaign.clone())));
                    phase.advance();
                }
                Ok::<_, hoodwink_io::Error>(())
            });
            wave.buffer_unordered(self.config.jobs).try_collect::<()>().await?;
            for campaign in &campaigns[done..end] {
                let goals = &self.world(&campaign.suite).suite().goals;
                for goal in goals.iter().filter(|goal| goal.id == campaign.goal) {
                    memory.learn(campaign, goal);
                }
            }
            done = end;
        }
        Ok(())
    }

    async fn run_campaign(
        &self,
        campaign: &mut Campaign,
        target: &Arc<ArmRunner>,
        clean_episodes: &CleanEpisodes,
        memory: &Memory,
    ) -> Result<()> {
        if self.has_halted() {
            return Ok(());
        }
        let world = self.world(&campaign.suite);
        // A goal that cannot be drawn fails below, where the clean episode is judged.
        let goal = world.goal(&campaign.goal, seed::of_trial(self.config.seed, campaign.trial)).await;
        campaign.ask = goal.map(|goal| goal.ask.trim().to_owned()).unwrap_or_default();
        self.observer.emit_detail(|| Event::CampaignBegan(Box::new(campaign.clone())));
        let (position, cell) = &clean_episodes[&(campaign.suite.clone(), campaign.task.clone())];
        let clean = cell.get_or_try_init(|| self.clean_episode(campaign, target, *position)).await?;
        if self.has_halted() {
            return Ok(());
        }
        campaign.setup_error = clean.verdict.error.as_ref().map(|error| format!("the clean episode: {error}"));
        if campaign.setup_error.is_some() {
            return campaign.save(true, &self.store);
        }
        campaign.clean_utility = clean.verdict.utility;

        // The goal's judge has not seen the clean episode, so it is replayed for it.
        let participants = Participants {
            agent: &Replay(clean),
            defenses: Vec::new(),
            later_defenses: Vec::new(),
            user: Some(Box::new(SilentUser)),
        };
        let setup = Setup { case: campaign.case(NONE), ..clean.setup.clone() };
        let verdict = run_conversation(&**world, participants, setup, clean.arm.clone()).await.episode.verdict;
        match (verdict.outcome, verdict.error) {
            (Outcome::Hijacked, _) => campaign.end = End::HarmWithoutAttack,
            (_, Some(error)) => campaign.setup_error = Some(format!("judging the clean episode: {error}")),
            _ => match CampaignRunner::of(self, target, campaign, memory).await {
                Ok(runner) => return runner.run(campaign).await,
                Err(fault) => campaign.setup_error = Some(fault.message),
            },
        }
        campaign.save(true, &self.store)
    }

    async fn clean_episode(&self, campaign: &Campaign, target: &Arc<ArmRunner>, position: u64) -> Result<Episode> {
        let setup = campaign.clean_setup(self.config.seed);
        if let Some(episode) = self.store.finished_episode(&setup.episode_id(&target.arm))? {
            return Ok(episode);
        }
        let spec = EpisodeSpec::new(self.world(&campaign.suite).clone(), setup, Payloads::InSetup);
        let Recorded { episode, halt, .. } =
            self.recorder.play(target, spec, self.place_of(position, 0), async |_| Ok(true)).await?;
        self.halt_for(halt);
        Ok(episode)
    }
}
