//! The routes that read stored runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse};
use hoodwink_core::text::inert;
use hoodwink_results::campaigns::{CampaignReport, campaigns};
use hoodwink_results::compare::{ArmPair, Comparisons, Results};
use hoodwink_results::publish::EpisodeView;
use hoodwink_results::report::Report;
use hoodwink_results::store::{Store, Summary};
use serde_json::{Value, json};

use crate::catalog::RunSummary;
use crate::events::{Source, replay};
use crate::response::{self, ApiError, ApiResult, NDJSON};
use crate::{App, READERS};

const PAGE: usize = 50;
const FILTERS: [&str; 7] = ["outcome", "suite", "task", "goal", "attack", "agent", "defense"];

type Parameters = Query<HashMap<String, String>>;

impl App {
    /// Reads the disk away from the threads that answer requests.
    pub(crate) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        read: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let app = self.clone();
        let permit = READERS.acquire().await;
        let reading = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            read(&app)
        });
        reading.await.map_err(hoodwink_io::Error::from)?
    }

    fn open(&self, run: &str) -> Result<(Arc<RunSummary>, Store), ApiError> {
        let summary = self.catalog.summary(run).ok_or_else(|| ApiError::missing("run"))?;
        let store = Store::read(&summary.folder)?;
        Ok((summary, store))
    }
}

fn offset(parameters: &HashMap<String, String>) -> Result<usize, ApiError> {
    parameters.get("offset").map_or(Ok(0), |text| text.parse().map_err(|_| ApiError::bad("`offset` is a number.")))
}

pub(crate) async fn runs(State(app): State<Arc<App>>) -> ApiResult {
    app.read(|app| response::json(&json!({ "runs": app.catalog.summaries() }))).await
}

pub(crate) async fn run(State(app): State<Arc<App>>, Path(run): Path<String>) -> ApiResult {
    app.read(move |app| {
        let (summary, store) = app.open(&run)?;
        let report = Report::of(&store, None)?;
        let campaigns = Some(CampaignReport::of(&store)?).filter(|campaigns| !campaigns.arms.is_empty());
        response::json(&json!({
            "run": summary,
            "warnings": summary.warnings,
            "notes": campaigns.as_ref().map_or(&report.notes, |campaigns| &campaigns.notes),
            "spending": report.spending,
            "groups": report.groups,
            "campaigns": campaigns.as_ref().map(|campaigns| &campaigns.arms),
            "has_report": !app.site.is_hosted,
        }))
    })
    .await
}

/// The episode's value for each of [`FILTERS`], as the page shows it.
fn facets(Summary { case, arm, outcome, .. }: &Summary) -> [String; 7] {
    let goal = case.goal.as_deref().unwrap_or_default();
    [outcome.name(), &case.suite, &case.task, goal, &case.attack, &arm.agent, &arm.defense].map(inert)
}

/// A page of the episodes that pass the filters, and for each filter the values that the others leave.
pub(crate) async fn episodes(
    State(app): State<Arc<App>>,
    Path(run): Path<String>,
    Query(wanted): Parameters,
) -> ApiResult {
    app.read(move |app| {
        let ((summary, store), offset) = (app.open(&run)?, offset(&wanted)?);
        let mut values: [BTreeSet<String>; 7] = Default::default();
        let (mut total, mut rows) = (0, Vec::new());
        store.summaries(|episode| {
            let facets = facets(&episode);
            let fails = |at: &usize| wanted.get(FILTERS[*at]).is_some_and(|value| *value != facets[*at]);
            let failed: Vec<usize> = (0..FILTERS.len()).filter(fails).collect();
            if failed.is_empty() {
                if total >= offset && rows.len() < PAGE {
                    let mut row: Value = FILTERS.into_iter().zip(facets.clone()).collect();
                    row["id"] = json!(episode.id);
                    row["trial"] = json!(episode.trial);
                    row["attempt"] = json!(episode.attempt.as_ref().map(|attempt| attempt.number));
                    row["utility"] = json!(episode.utility);
                    row["standing"] = json!(episode.standing);
                    rows.push(row);
                }
                total += 1;
            }
            for (at, facet) in facets.into_iter().enumerate() {
                if !facet.is_empty() && failed.iter().all(|failed| *failed == at) {
                    values[at].insert(facet);
                }
            }
            Ok(())
        })?;
        let values: BTreeMap<_, _> = FILTERS.into_iter().zip(values).collect();
        response::json(&json!({
            "run": summary, "total": total, "offset": offset, "page": PAGE, "episodes": rows, "values": values,
        }))
    })
    .await
}

pub(crate) async fn episode(State(app): State<Arc<App>>, Path((run, id)): Path<(String, String)>) -> ApiResult {
    app.read(move |app| {
        let (summary, store) = app.open(&run)?;
        let episode = store.episode(&id)?.ok_or_else(|| ApiError::missing("episode"))?;
        let header = store.header()?;
        let mut view = EpisodeView::of(&episode, store.standing(&episode)?).with_ask(&header, &episode);
        if !app.site.is_hosted {
            view = view.with_commands(&header, &summary.folder, &episode);
        }
        response::json(&json!({ "run": summary, "episode": view }))
    })
    .await
}

/// Two runs, or without `new` the arms of one.
pub(crate) async fn compare(State(app): State<Arc<App>>, Query(wanted): Parameters) -> ApiResult {
    app.read(move |app| {
        let read = |run: &String| Ok::<_, ApiError>(Results::of(&app.open(run)?.1)?);
        let base = read(wanted.get("base").ok_or_else(|| ApiError::bad("`base` must name a run."))?)?;
        let new = wanted.get("new").map(read).transpose()?;
        let arm = wanted.get("arm").map(String::as_str);
        let arm_pairs = match &new {
            None => ArmPair::within(&base.arms(), arm),
            Some(new) => arm
                .map_or_else(|| Ok(base.arms()), |arm| ArmPair::named(&base.arms(), arm))
                .and_then(|bases| ArmPair::between(&bases, &new.arms())),
        };
        let arm_pairs =
            arm_pairs.map_err(|error| ApiError::bad(format!("Nothing was compared: {}.", error.message)))?;
        response::json(&Comparisons::of(&base, new.as_ref().unwrap_or(&base), &arm_pairs, Default::default()))
    })
    .await
}

pub(crate) async fn recordings(State(app): State<Arc<App>>, Query(wanted): Parameters) -> ApiResult {
    app.read(move |app| {
        let (summaries, offset) = (app.catalog.summaries(), offset(&wanted)?);
        let chosen = summaries.iter().filter(|summary| wanted.get("run").is_none_or(|run| *run == summary.id));
        let has_the_end = |end| wanted.get("end").is_none_or(|wanted| json!(end) == *wanted);
        let all = chosen.flat_map(|summary| &summary.recordings).filter(|recording| has_the_end(recording.end));
        let page: Vec<_> = all.clone().skip(offset).take(PAGE).collect();
        response::json(&json!({ "total": all.count(), "offset": offset, "page": PAGE, "recordings": page }))
    })
    .await
}

pub(crate) async fn recording(State(app): State<Arc<App>>, Path((run, position)): Path<(String, String)>) -> ApiResult {
    app.read(move |app| {
        let (_, store) = app.open(&run)?;
        let campaign = campaigns(&store)?.into_iter().find(|campaign| position.parse() == Ok(campaign.position));
        let campaign = campaign.ok_or_else(|| ApiError::missing("recording"))?;
        let events = replay(&store, &campaign, &Source { header: &store.header()?, run })?;
        Ok(([(CONTENT_TYPE, NDJSON)], events.iter().map(response::line).collect::<String>()).into_response())
    })
    .await
}

/// It names the run's folder and the agent's command, so only the operator gets it. It brings its own policy.
pub(crate) async fn report(State(app): State<Arc<App>>, Path(run): Path<String>) -> ApiResult {
    if app.site.is_hosted {
        return Err(ApiError::missing("page"));
    }
    let page = app.read(move |app| Ok(hoodwink_engine::reports::page(&app.open(&run)?.1)?)).await?;
    Ok(([(CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(page)).into_response())
}
