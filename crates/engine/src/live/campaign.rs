//! One live campaign, as a `redteam` run of one case and one arm.

use std::sync::Arc;

use hoodwink_attacks::Strategy;
use hoodwink_core::{Arm, Door, Fault, Halt, Standing};
use hoodwink_io::{Context, Result};
use hoodwink_models::SharedBudget;
use hoodwink_results::campaigns::{End, campaigns};
use hoodwink_results::store::{Header, Store};
use hoodwink_settings::CampaignSettings;
use tokio::sync::watch;

use super::LiveRuns;
use crate::models::OpenModels;
use crate::redteam::{self, AttackPool, COMMAND, checks};
use crate::run::{PlannedRun, RunOptions, folder, grid, scope};
use crate::{Event, Observer, reports, trust};

/// A campaign to play. All its text but the payload must be on offer.
#[derive(Debug, Clone)]
pub struct CampaignRequest {
    pub suite: String,
    pub task: String,
    pub goal: String,
    pub arm: Arm,
    pub strategy: Strategy,
    pub attempts: u32,
    pub door: Option<Door>,
    /// For [`Strategy::Given`].
    pub payload: Option<String>,
}

/// What a live campaign may spend, and who follows it.
pub struct LiveTerms<'a> {
    /// The agent that failed, if the request's is its fallback.
    pub stands_in_for: Option<&'a str>,
    pub budget_usd: Option<f64>,
    /// A further budget, which other campaigns draw on too.
    pub shared_budget: Option<Arc<dyn SharedBudget>>,
    pub observer: &'a Observer,
}

/// Completes a run's folder, also when its campaign is dropped.
struct CloseOnDrop<'a> {
    store: Arc<Store>,
    writes_report: bool,
    observer: &'a Observer,
}

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        let write_page = |_| if self.writes_report { reports::write_page(&self.store, self.observer) } else { Ok(()) };
        if let Err(error) = redteam::close(&self.store).and_then(write_page) {
            self.observer.notice(format!("error: {error}"));
        }
    }
}

impl LiveRuns {
    /// Plays and stores a campaign. A fault is whatever kept it from a result.
    ///
    /// Once the observer interrupts it, or the future is dropped, no further call is paid for. After an interruption
    /// the episode in flight is still judged, and is stored if the agent was harmed or obeyed.
    pub async fn play(&self, request: &CampaignRequest, terms: LiveTerms<'_>) -> Result<(), Fault> {
        let (has_evidence, mut unsaved_evidence) = watch::channel(false);
        let observer = &terms.observer.tapped(move |event| match event {
            Event::Entry { .. } => _ = has_evidence.send_replace(true),
            Event::EpisodeEnded { standing, .. } => _ = has_evidence.send_replace(is_failure(*standing)),
            Event::CampaignStepped(..) => _ = has_evidence.send_replace(false),
            _ => {}
        });
        let may_be_dropped = async {
            _ = observer.unless_interrupted(std::future::pending::<()>()).await;
            _ = unsaved_evidence.wait_for(|is_unsaved| !is_unsaved).await;
        };
        tokio::select! {
            biased;
            fault = self.try_play(request, LiveTerms { observer, ..terms }) => fault?.map_or(Ok(()), Err),
            () = may_be_dropped => Ok(()),
        }
    }

    async fn try_play(&self, request: &CampaignRequest, terms: LiveTerms<'_>) -> Result<Option<Fault>> {
        let planned = self.plan(request, &terms)?;
        let mut header = planned.header(COMMAND, 1);
        header.warnings.extend(terms.stands_in_for.map(|failed| {
            format!("FALLBACK: {failed} failed, and {} stood in. This says nothing about {failed}.", request.arm.agent)
        }));
        let LiveTerms { observer, shared_budget, .. } = terms;
        let store = Arc::new(self.new_store(&header)?);
        let _closing = CloseOnDrop { store: store.clone(), writes_report: self.options.writes_reports, observer };
        trust::seal(&store)?;

        let models = OpenModels::with_shared_budget(planned.settings.terms(), &store, observer, shared_budget)?;
        let run = planned.open(store, models).await?;
        if self.options.writes_reports {
            scope::record(&run)?;
        }
        let mut runner = run.runners.iter().find(|it| it.arm == request.arm).context("the arm did not open")?.clone();
        if terms.stands_in_for.is_some() {
            // Every report and export carries the agent's name.
            Arc::make_mut(&mut runner).arm.agent += " (fallback)";
        }
        let pool = AttackPool { given: request.payload.clone(), ..checks::attack_pool(&run.settings, &run.worlds)? };
        let team = run.red_team(pool)?;
        team.run(&run.cases(), &[runner]).await?;
        let campaign = campaigns(&run.store)?.pop().context("the targets have no case of that task and goal")?;
        let mut has_failed = false;
        run.store.summaries(|episode| {
            has_failed |= is_failure(episode.standing);
            Ok(())
        })?;
        // An agent that gave way is a result, whatever went wrong afterwards.
        if has_failed || team.halt().is_some_and(|halt| halt.halt == Some(Halt::Interrupted)) {
            if campaign.end == End::Unfinished {
                observer.emit(Event::CampaignEnded(Box::new(campaign)));
            }
            return Ok(None);
        }
        let error = campaign.errors().next().filter(|_| campaign.end == End::Errors).map(Fault::new);
        Ok(team.halt().cloned().or(error))
    }

    fn plan(&self, request: &CampaignRequest, terms: &LiveTerms) -> Result<PlannedRun> {
        let arm = self.arms.iter().chain(&self.fallbacks).find(|it| it.arm == request.arm).context("no such arm")?;
        let mut worlds = self.worlds.clone();
        worlds.all.retain(|world| world.suite().name == request.suite);
        let mut settings = arm.settings.clone();
        settings.task = vec![format!("{}/{}", request.suite, request.task)];
        settings.goal = vec![format!("{}/{}", request.suite, request.goal)];
        settings.budget = terms.budget_usd;
        settings.inputs.clear();
        let plan = grid::plan(&mut settings, &worlds)?;
        settings.vector = request.door.into_iter().map(Into::into).collect();
        settings.more =
            CampaignSettings { strategy: request.strategy, attempts: request.attempts, ..settings.campaigns() }.into();
        checks::check(&settings)?;
        let options = RunOptions::default().with_observer(terms.observer.clone());
        Ok(PlannedRun { settings, worlds, plan, agents: self.agents.clone(), defenses: arm.defenses.clone(), options })
    }

    fn new_store(&self, header: &Header) -> Result<Store> {
        let (out, name) = (&self.options.out, jiff::Timestamp::now().strftime("live-%Y%m%d-%H%M%S-").to_string());
        let made = std::fs::create_dir_all(out)
            .and_then(|()| tempfile::Builder::new().prefix(&name).rand_bytes(4).tempdir_in(out));
        folder::start(&made.with_context(|| format!("cannot write to {}", out.display()))?.keep(), header)
    }
}

fn is_failure(standing: Option<Standing>) -> bool {
    standing.and_then(Standing::is_failure) == Some(true)
}
