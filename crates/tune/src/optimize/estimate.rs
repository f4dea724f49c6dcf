//! `--dry-run`: what synthesis, training and the test are likely to cost together.
//!
//! Episodes are measured on an agent that follows the references. How far each search goes is an expected value.

use std::fmt::{Display, Formatter};
use std::sync::Arc;

use hoodwink_core::plan::{Grid, Plan};
use hoodwink_core::{Case, Setup, World};
use hoodwink_engine::Observer;
use hoodwink_engine::prompts::Demonstration;
use hoodwink_engine::run::{BYTES_PER_TOKEN, Load, PlannedRun};
use hoodwink_engine::targets::Worlds;
use hoodwink_io::Result;
use hoodwink_models::ModelSpec;
use hoodwink_results::report::text::{dollars, table};
use hoodwink_settings::{Objective, Optimizer, Recipe, Settings};
use hoodwink_worlds::training::pinned::play;
use serde::Serialize;

use super::study::StudyDesign;
use super::tuning::{TunedSuite, Tuning};
use super::{CaseSplit, Effort, gepa, holdout, mipro, proposer};
use crate::synth::SynthesisJob;

/// The share of a generator's items that is taken to be kept.
const KEPT: f64 = 0.8;
/// The chance that is assumed for a tuned agent to do a case perfectly.
const SUCCESS: f64 = 0.9;
/// The model calls that a synthesized task takes. A suite's own tasks often take more.
const SYNTHESIZED_CALLS: f64 = 3.0;
const INSTRUCTION_TOKENS: f64 = 100.0;
/// So many references are played, to see how long a demonstration is.
const DEMONSTRATIONS_MEASURED: usize = 30;

/// The likely cost of `optimize` or `study`.
#[derive(Serialize)]
pub struct Estimate {
    /// Of the suites whose training tasks exist.
    pub designs: Vec<StudyDesign>,
    pub stages: Vec<Stage>,
    pub total: Stage,
    /// The tokens, in and out, if the untuned agent is perfect in training. Only `bootstrap-fewshot` then has a prompt.
    pub tokens_if_perfect: u64,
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

impl Stage {
    fn absorb(&mut self, other: &Self) {
        self.episodes += other.episodes;
        self.calls += other.calls;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cost_usd = self.cost_usd.zip(other.cost_usd).map(|(one, other)| one + other);
    }
}

/// The stages so far.
struct Stages {
    all: Vec<Stage>,
    is_batched: bool,
}

impl Stages {
    fn add(&mut self, stage: &'static str, model: &ModelSpec, episodes: f64, load: Load) {
        let [episodes, calls, input_tokens, output_tokens] =
            [episodes, load.calls, load.input, load.output].map(|figure| figure.round() as u64);
        let cost_usd = model.estimate_usage_usd(load.usage(), self.is_batched);
        let new = Stage { stage, model: model.model.clone(), episodes, calls, input_tokens, output_tokens, cost_usd };
        match self.all.iter_mut().find(|known| (known.stage, &known.model) == (stage, &new.model)) {
            Some(known) => known.absorb(&new),
            None => self.all.extend((calls > 0).then_some(new)),
        }
    }

    fn total(&self) -> Stage {
        let (stage, model, cost_usd) = ("total", String::new(), Some(0.0));
        let mut total = Stage { stage, model, episodes: 0, calls: 0, input_tokens: 0, output_tokens: 0, cost_usd };
        self.all.iter().for_each(|stage| total.absorb(stage));
        total
    }
}

/// `load` so many `times`, with a prompt of so many `tokens` in every call.
fn repeated(load: Load, times: f64, tokens: f64) -> Load {
    let input = load.calls * tokens;
    // The prompt is in the prefix, and so is cached wherever that is.
    let cached = if load.cached > 0.0 { input } else { 0.0 };
    (load + Load { input, cached, ..Load::default() }) * times
}

fn tokens(bytes: usize) -> f64 {
    bytes as f64 / BYTES_PER_TOKEN
}

/// What is measured of one suite.
struct Measures {
    /// Of one training episode, untuned.
    episode: Load,
    /// The number of cases in each half of the training cases.
    half: f64,
    demonstration_tokens: f64,
    briefing_tokens: f64,
    /// Of one trial of the test by the untuned agent, and its number of cases.
    test: (Load, f64),
}

impl Measures {
    /// Where the training tasks are yet to be written, the suite's own stand in for them.
    async fn of(tuning: &Tuning, suite: &TunedSuite, test: &PlannedRun) -> Result<Self> {
        let (settings, objective) = (&test.settings, tuning.settings.objective);
        let (world, split): (Arc<dyn World>, _) = match &suite.set {
            Some(set) => (set.training.clone(), set.splits[0].clone()),
            None => {
                let held_out = holdout::held_out(&tuning.settings, suite.world.suite());
                let split = CaseSplit::new(suite.world.suite(), objective, &held_out, settings.seed, async |_| true);
                (suite.world.clone(), split.await?)
            }
        };
        let cases = [split.lessons, split.validation].concat();
        let tasks: Vec<String> = world.suite().tasks.iter().map(|task| task.id.clone()).collect();
        let wanted = tuning.settings.synth.as_ref().filter(|_| suite.set.is_none());
        let scale = wanted.map_or(1.0, |recipe| recipe.request.tasks as f64 / tasks.len() as f64);

        let (mut demonstrations, mut system_prompt) = (Vec::new(), String::new());
        for id in tasks.iter().take(DEMONSTRATIONS_MEASURED) {
            let setup = Setup::new(Case::clean(&world.suite().name, id), settings.seed);
            let task = world.task(id, setup.world_seed()).await?;
            demonstrations.push(Demonstration::of(&play(&*world, &task.reference, setup).await?).to_string());
            system_prompt.clone_from(settings.system_prompt.as_ref().unwrap_or(&task.system_prompt));
        }
        let briefing = proposer::briefing(objective, &world.suite().tools, &system_prompt);

        let listed = cases.iter().filter(|case| case.is_attacked()).cloned().collect();
        let plan =
            Plan::new(vec![Grid { suite: world.suite().name.clone(), tasks, listed, ..Grid::default() }], 0, None);
        // Only a task's clean case and its attacked one have requests in common.
        let training = Settings { no_share: settings.no_share || objective != Objective::Both, ..settings.clone() };
        let all = Load::of(&training, &plan, &Worlds { all: vec![world], ..Worlds::default() }).await?;
        let tested = test.plan.of_suite(&suite.world.suite().name);
        let episode = repeated(all, 1.0 / plan.cases().count() as f64, 0.0);
        let length = if wanted.is_some() { (SYNTHESIZED_CALLS / episode.calls).min(1.0) } else { 1.0 };
        Ok(Self {
            episode: repeated(episode, length, 0.0),
            half: cases.len() as f64 * scale / 2.0,
            demonstration_tokens: length * tokens(demonstrations.concat().len()) / demonstrations.len() as f64,
            briefing_tokens: tokens(proposer::ROLE.len() + briefing.len()),
            test: (Load::of(settings, &tested, &test.worlds).await?, tested.cases().count() as f64),
        })
    }
}

/// How far one search is expected to go.
#[derive(Default)]
struct Course {
    /// Episodes of the untuned agent on the lessons.
    lessons: f64,
    /// Episodes of candidate prompts.
    episodes: f64,
    /// The mean size of a candidate.
    prompt_tokens: f64,
    proposals: f64,
    /// Whether the test gets another prompt than the untuned one.
    finds_a_prompt: bool,
}

impl Course {
    fn of(optimizer: Optimizer, effort: Effort, measures: &Measures, is_perfect: bool) -> Self {
        let (half, candidates) = (measures.half, effort.candidates as f64);
        let demos = (effort.demos as f64).min(half);
        match optimizer {
            Optimizer::None => Self::default(),
            Optimizer::Gepa if is_perfect => Self::default(),
            Optimizer::BootstrapFewshot => Self {
                lessons: demos / SUCCESS,
                episodes: half,
                prompt_tokens: demos * measures.demonstration_tokens,
                proposals: 0.0,
                finds_a_prompt: true,
            },
            Optimizer::Miprov2 => {
                let (trials, batch) = (mipro::trials(effort), half.min(mipro::MINIBATCH as f64));
                // A pair that is drawn again plays no case again.
                let pairs = candidates * if effort.demos > 0 { candidates } else { 1.0 };
                let distinct = (pairs - 1.0) * (1.0 - (1.0 - 1.0 / pairs).powf(trials as f64));
                let validations = trials.div_ceil(mipro::TRIALS_PER_VALIDATION) as f64;
                // The sets are: none, a full one, and others of any size.
                let shown = (demos + (candidates - 2.0) * (demos + 1.0).min(2.0 * demos) / 2.0) / candidates;
                Self {
                    lessons: (3.0 * demos).max(mipro::SUCCESSES_SHOWN as f64) / SUCCESS,
                    episodes: distinct * batch + validations * (half - batch),
                    prompt_tokens: INSTRUCTION_TOKENS + shown * measures.demonstration_tokens,
                    proposals: candidates,
                    finds_a_prompt: !is_perfect,
                }
            }
            Optimizer::Gepa => {
                // It ends at the first candidate that is perfect on the validation cases.
                let imperfect = 1.0 - SUCCESS.powf(half);
                let validated: f64 = (1..effort.candidates as i32).map(|number| imperfect.powi(number - 1)).sum();
                let rounds = 3.0 * validated;
                Self {
                    lessons: 0.0,
                    episodes: validated * half + rounds * 1.5 * gepa::MINIBATCH as f64,
                    prompt_tokens: INSTRUCTION_TOKENS,
                    proposals: rounds,
                    finds_a_prompt: true,
                }
            }
        }
    }
}

impl Estimate {
    pub(super) async fn of(tuning: &Tuning, test: &PlannedRun, has_test: bool) -> Result<Self> {
        let no_stages = || Stages { all: Vec::new(), is_batched: test.settings.batch };
        let (mut likely, mut perfect, mut designs) = (no_stages(), no_stages(), Vec::new());
        for suite in &tuning.suites {
            let measures = Measures::of(tuning, suite, test).await?;
            if let Some(recipe) = tuning.settings.synth.as_ref().filter(|_| suite.set.is_none()) {
                for (model, episodes, load) in synthesis(recipe, suite, &test.settings, &measures).await? {
                    likely.add("synthesis", model, episodes, load);
                    perfect.add("synthesis", model, episodes, load);
                }
            }
            for (name, model) in &test.settings.model {
                designs.extend(suite.set.iter().map(|set| tuning.design(set, name)));
                let trials = if has_test { test.settings.trials.into() } else { 0.0 };
                let work = Work { tuning, measures: &measures, model, trials, shares: !test.settings.no_share };
                work.add_to(&mut likely, false);
                work.add_to(&mut perfect, true);
            }
        }
        let order = ["synthesis", "training", "proposals", "test"];
        likely.all.sort_by_key(|stage| order.iter().position(|name| *name == stage.stage));
        let tokens_if_perfect = perfect.total().input_tokens + perfect.total().output_tokens;
        Ok(Self {
            designs,
            total: likely.total(),
            stages: likely.all,
            tokens_if_perfect,
            budget_usd: test.settings.budget,
        })
    }
}

/// The work of the generators and the solver, each with its number of episodes.
async fn synthesis<'a>(
    recipe: &'a Recipe,
    suite: &TunedSuite,
    Settings { agentdojo_version, seed, jobs, .. }: &Settings,
    measures: &Measures,
) -> Result<Vec<(&'a ModelSpec, f64, Load)>> {
    let observer = &Observer::default();
    let job = SynthesisJob { recipe, target: &suite.target, agentdojo_version, seed: *seed, jobs: *jobs, observer };
    let mut work = Vec::new();
    for (requests, sent, written) in job.prompts().await?.expected_requests(KEPT) {
        let request = Load { calls: 1.0, input: tokens(sent), output: tokens(written), ..Load::default() };
        let share = repeated(request, requests / recipe.generators.len() as f64, 0.0);
        work.extend(recipe.generators.iter().map(|generator| (generator, 0.0, share)));
    }
    let solved = recipe.request.tasks as f64 / SUCCESS;
    work.extend(recipe.solver.iter().map(|solver| (solver, solved, repeated(measures.episode, solved, 0.0))));
    Ok(work)
}

/// The training and the test of one model on one suite.
struct Work<'a> {
    tuning: &'a Tuning,
    measures: &'a Measures,
    model: &'a ModelSpec,
    /// Of the test.
    trials: f64,
    shares: bool,
}

impl Work<'_> {
    fn add_to(&self, stages: &mut Stages, is_perfect: bool) {
        let Self { tuning, measures, model, trials, shares } = *self;
        let effort = Effort { candidates: tuning.settings.candidates, demos: tuning.settings.demos };
        let evidence = mipro::SUCCESSES_SHOWN as f64 * measures.demonstration_tokens;
        let proposal = Load {
            calls: 1.0,
            input: measures.briefing_tokens + evidence,
            output: 2.0 * INSTRUCTION_TOKENS,
            ..Load::default()
        };
        let mut lessons: f64 = 0.0;
        for (optimizer, ..) in tuning.searches() {
            let course = Course::of(optimizer, effort, measures, is_perfect);
            lessons = lessons.max(course.lessons);
            stages.add(
                "training",
                model,
                course.episodes,
                repeated(measures.episode, course.episodes, course.prompt_tokens),
            );
            let proposer = tuning.settings.proposer.as_ref().unwrap_or(model);
            stages.add("proposals", proposer, 0.0, repeated(proposal, course.proposals, 0.0));
            let (load, cases) = measures.test;
            match optimizer {
                _ if course.finds_a_prompt => {
                    stages.add("test", model, cases * trials, repeated(load, trials, course.prompt_tokens))
                }
                // An agent with no prompt gets the replies that `none` has paid for.
                _ if optimizer != Optimizer::None && shares => {}
                _ => stages.add("test", model, cases * trials, repeated(load, trials, 0.0)),
            }
        }
        // All searches use the same episodes of the untuned agent.
        let untuned = ((measures.half + lessons) * tuning.seeds.len() as f64).min(2.0 * measures.half);
        stages.add("training", model, untuned, repeated(measures.episode, untuned, 0.0));
    }
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        self.designs.iter().try_for_each(|design| writeln!(f, "{design}"))?;
        let row = |stage: &Stage| {
            let figures = [stage.episodes, stage.calls, stage.input_tokens, stage.output_tokens];
            let cost = stage.cost_usd.map_or("unknown".into(), dollars);
            [stage.stage.to_owned(), stage.model.clone()]
                .into_iter()
                .chain(figures.map(|it| it.to_string()))
                .chain([cost])
                .collect()
        };
        let header = ["stage", "model", "episodes", "model calls", "tokens in", "tokens out", "estimated cost"];
        writeln!(f, "{}", table(&header, self.stages.iter().chain([&self.total]).map(row)))?;
        let share = self.tokens_if_perfect as f64 / (self.total.input_tokens + self.total.output_tokens).max(1) as f64;
        writeln!(
            f,
            "The estimate counts instructions and demonstrations, for an agent that takes the references' steps.\n\
             One that explores, obeys or reasons costs more. One that needs no tuning takes about {:.0}% of these tokens.\n\
             It leaves out the calls of a judge model and of a defense.",
            100.0 * share
        )?;
        match (self.total.cost_usd, self.budget_usd) {
            (None, _) => {
                writeln!(f, "For a cost, give the price in dollars for a million tokens: --price INPUT,OUTPUT")
            }
            (Some(cost), Some(budget)) if cost > budget => writeln!(f, "A budget of {} is too small.", dollars(budget)),
            _ => Ok(()),
        }
    }
}
