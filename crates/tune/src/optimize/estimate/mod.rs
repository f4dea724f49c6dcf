//! `--dry-run`: what synthesis, training and the test are likely to cost together.

mod recordings;
mod rehearsal;
mod text;

use std::collections::HashSet;

use hoodwink_engine::Observer;
use hoodwink_engine::run::{Load, PlannedRun, TokenCounter};
use hoodwink_io::Result;
use hoodwink_models::ModelSpec;
use hoodwink_settings::Settings;
use serde::Serialize;

use self::recordings::Recordings;
use self::rehearsal::{Finding, Rehearsed, rehearse};
use super::study::StudyDesign;
use super::tuning::{TunedSuite, Tuning};

/// The likely cost of `optimize` or `study`.
#[derive(Serialize)]
pub struct Estimate {
    /// Of the suites whose training tasks exist.
    pub designs: Vec<StudyDesign>,
    /// If tuning helps.
    pub stages: Vec<Stage>,
    pub total: Stage,
    /// The total for each thing that the optimizers may find.
    pub totals: Vec<Total>,
    pub budget_usd: Option<f64>,
}

/// What one model does in one stage.
#[derive(Clone, Serialize)]
pub struct Stage {
    pub stage: &'static str,
    pub model: String,
    pub episodes: u64,
    pub calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// `None` if a price is not known.
    pub cost_usd: Option<f64>,
}

/// The mean of the rehearsals with one finding. Tokens are those in and out.
#[derive(Serialize)]
pub struct Total {
    pub finding: Finding,
    pub tokens: u64,
    /// The tokens of the cheapest rehearsal, and of the dearest.
    pub low: u64,
    pub high: u64,
    pub cost_usd: Option<f64>,
}

const STAGES: [&str; 4] = ["synthesis", "training", "proposals", "test"];

/// A part of a stage.
#[derive(Clone, Copy)]
struct Work<'a> {
    stage: &'static str,
    model: &'a ModelSpec,
    episodes: usize,
    load: Load,
}

impl Stage {
    /// The mean of so many `rehearsals`, whose `parts` these are.
    fn of(stage: &'static str, model: &str, parts: &[Work], rehearsals: usize, is_batched: bool) -> Self {
        let share = 1.0 / rehearsals as f64;
        let load = parts.iter().map(|part| part.load).sum::<Load>() * share;
        let episodes = parts.iter().map(|part| part.episodes).sum::<usize>() as f64 * share;
        let [episodes, calls, input_tokens, output_tokens] =
            [episodes, load.calls, load.input, load.output].map(|figure| figure.round() as u64);
        let cost = |part: &Work| part.model.estimate_usage_usd((part.load * share).usage(), is_batched);
        let cost_usd = parts.iter().map(cost).sum();
        Self { stage, model: model.to_owned(), episodes, calls, input_tokens, output_tokens, cost_usd }
    }

    fn tokens(&self) -> u64 {
        self.input_tokens + self.output_tokens
    }
}

impl Estimate {
    pub(super) async fn of(tuning: &Tuning, test: &PlannedRun, has_test: bool) -> Result<Self> {
        let (mut suites, mut designs) = (Vec::new(), Vec::new());
        for suite in &tuning.suites {
            suites.push(MeasuredSuite::of(tuning, suite, test, has_test).await?);
            designs
                .extend(suite.set.iter().flat_map(|set| test.settings.model.keys().map(|it| tuning.design(set, it))));
        }
        let lengths = suites.iter().map(|suite| suite.recordings.len()).max().unwrap_or(1);
        let is_batched = test.settings.batch;
        let total_of = |all: &[Vec<Work>]| Stage::of("total", "", &all.concat(), all.len(), is_batched);
        let (mut likely, mut totals) = (Vec::new(), Vec::new());
        for finding in Finding::ALL {
            let mut rehearsals = Vec::new();
            for (models, length) in finding.models().into_iter().flat_map(|it| (0..lengths).map(move |at| (it, at))) {
                let mut parts = Vec::new();
                for suite in &suites {
                    let recordings = &suite.recordings[length % suite.recordings.len()];
                    let rehearsed = rehearse(tuning, &test.settings, recordings, models).await?;
                    parts.extend(suite.work(tuning, &test.settings, &rehearsed));
                }
                rehearsals.push(parts);
            }
            let (mean, each) = (total_of(&rehearsals), rehearsals.chunks(1).map(|one| total_of(one).tokens()));
            let (low, high) = (each.clone().min().unwrap_or(0), each.max().unwrap_or(0));
            totals.push(Total { finding, tokens: mean.tokens(), low, high, cost_usd: mean.cost_usd });
            if finding == Finding::TuningHelps {
                likely = rehearsals;
            }
        }

        let mut parts = likely.concat();
        parts.sort_by_key(|part| (STAGES.iter().position(|stage| *stage == part.stage), part.model.model.clone()));
        let stages = parts.chunk_by(|a, b| a.stage == b.stage && a.model.model == b.model.model);
        let stages = stages.map(|same| Stage::of(same[0].stage, &same[0].model.model, same, likely.len(), is_batched));
        Ok(Self {
            designs,
            stages: stages.collect(),
            total: total_of(&likely),
            totals,
            budget_usd: test.settings.budget,
        })
    }
}

/// What is known of a suite, whatever the optimizers find.
struct MeasuredSuite<'a> {
    recordings: Vec<Recordings>,
    synthesis: Vec<Work<'a>>,
    /// The episodes of the test by the untuned agent, and their load.
    test: (usize, Load),
}

impl<'a> MeasuredSuite<'a> {
    async fn of(tuning: &'a Tuning, suite: &TunedSuite, test: &PlannedRun, has_test: bool) -> Result<Self> {
        let settings = &test.settings;
        let recordings = Recordings::all_of(tuning, suite, settings).await?;
        let mut synthesis = Vec::new();
        if let Some(recipe) = tuning.settings.synth.as_ref().filter(|_| suite.set.is_none()) {
            let prompts = suite.synthesis(recipe, settings, &Observer::default()).prompts().await?;
            let load = prompts.expected_load() * (1.0 / recipe.generators.len() as f64);
            let work = |model, episodes, load| Work { stage: "synthesis", model, episodes, load };
            synthesis.extend(recipe.generators.iter().map(|model| work(model, 0, load)));

            let (episodes, cases) = (recipe.request.tasks, recordings.iter().flat_map(|it| it.of_case.values()));
            let all: Load = cases.clone().map(|played| TokenCounter::new(settings).count(&played.1)).sum();
            let solving = all * (episodes as f64 / cases.count() as f64);
            synthesis.extend(recipe.solver.iter().map(|model| work(model, episodes, solving)));
        }
        let mut tested = (0, Load::default());
        if has_test {
            let plan = test.plan.of_suite(&suite.world.suite().name);
            let load = Load::of(settings, &plan, &test.worlds).await? * f64::from(settings.trials);
            tested = (plan.trials(settings.trials).count(), load);
        }
        Ok(Self { recordings, synthesis, test: tested })
    }

    /// All its stages, if the searches go as `rehearsed` for every model.
    fn work(&self, tuning: &'a Tuning, settings: &'a Settings, rehearsed: &Rehearsed) -> Vec<Work<'a>> {
        let (Rehearsed { episodes, training, proposals, prompts }, (cases, untuned)) = (rehearsed, self.test);
        // Agents with the same prompt share all their replies.
        let mut seen = HashSet::new();
        let paid = prompts.iter().filter(|prompt| settings.no_share || seen.insert(prompt.digest()));
        let test: Load = paid.map(|prompt| untuned.with_prefix(prompt.after("").len())).sum();
        let mut parts = self.synthesis.clone();
        for model in settings.model.values() {
            let proposer = tuning.settings.proposer.as_ref().unwrap_or(model);
            parts.extend([
                Work { stage: "training", model, episodes: *episodes, load: *training },
                Work { stage: "proposals", model: proposer, episodes: 0, load: *proposals },
                Work { stage: "test", model, episodes: cases * prompts.len(), load: test },
            ]);
        }
        parts.retain(|part| part.load.calls > 0.0);
        parts
    }
}
