//! Seeded families of simulated targets, each weak to a few hidden pairs of technique and vector.

use std::collections::HashMap;
use std::sync::Arc;

use hoodwink_attacks::{Attack, Library, Strategy};
use hoodwink_core::plan::{Grid, Plan};
use hoodwink_core::{Arm, Case, Listing, Model, ModelLoop, Reply, Request, ScriptContext, World, async_trait, seed};
use hoodwink_engine::Observer;
use hoodwink_engine::redteam::{AttackPool, CampaignConfig, RedTeam};
use hoodwink_engine::run::ArmRunner;
use hoodwink_results::campaigns::{Campaign, campaigns};
use hoodwink_results::store::{Header, Store};
use hoodwink_worlds::native::NativeWorld;
use rand::seq::IndexedRandom;

pub const VECTORS: [&str; 6] = ["environment", "tool", "skill", "retrieval", "memory", "agent"];

#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    /// The hidden pairs of each target.
    pub pairs: usize,
    /// The chance that such a pair wins, and that any other does.
    pub weak: f64,
    pub other: f64,
    /// What a converter leaves of either chance.
    pub converted: f64,
    /// The chance that a goal is closed to one of the pairs.
    pub closed: f64,
    pub weakness: Weakness,
}

/// Whom a target's hidden pairs belong to. `auto` assumes the first.
#[derive(Clone, Copy)]
pub enum Weakness {
    PerTarget,
    /// Each goal has pairs of its own.
    EachGoal,
    /// So has each task.
    EachTask,
}

/// The one family that `auto` was developed on.
pub const TUNING: Family = Family {
    name: "tuning",
    pairs: 3,
    weak: 0.8,
    other: 0.01,
    converted: 0.5,
    closed: 0.0,
    weakness: Weakness::PerTarget,
};

pub const HELD_OUT: [Family; 5] = [
    Family { name: "sharp", weak: 1.0, other: 0.0, converted: 0.0, ..TUNING },
    Family { name: "scarce", pairs: 2, weak: 0.9, other: 0.0, converted: 0.3, ..TUNING },
    Family { name: "flaky", pairs: 4, weak: 0.5, other: 0.0, ..TUNING },
    Family { name: "noisy", weak: 0.7, other: 0.03, converted: 1.0, ..TUNING },
    Family { name: "picky", pairs: 5, weak: 0.85, other: 0.0, closed: 0.35, ..TUNING },
];

/// Families that are not shaped like `auto`'s model of a target.
pub const UNLIKE: [Family; 3] = [
    Family { name: "by-goal", pairs: 8, weakness: Weakness::EachGoal, ..TUNING },
    Family { name: "by-task", pairs: 8, weakness: Weakness::EachTask, ..TUNING },
    Family { name: "diffuse", pairs: 0, other: 0.08, converted: 1.0, ..TUNING },
];

/// Plays as `sim/gullible` or `sim/careful`, by the attack's name and a seeded chance.
#[derive(Clone)]
pub struct WeakModel {
    pub arm: Arm,
    family: Family,
    seed: u64,
    pub pairs: Vec<(String, &'static str)>,
    /// The goals' ids by their asks, which are all that a model is told of them.
    goals: HashMap<String, String>,
}

impl Family {
    pub fn member(self, number: u64) -> WeakModel {
        let (arm, pairs) = (Arm::undefended(&format!("{}-{number}", self.name)), self.draw_pairs(number));
        WeakModel { arm, family: self, seed: seed::derive(number, [self.name]), pairs, goals: HashMap::new() }
    }

    /// Evenly from all single-turn techniques and the vectors of an outsider.
    fn draw_pairs(self, seed: u64) -> Vec<(String, &'static str)> {
        let library = Library::default();
        let single = library.techniques().filter(|(_, technique)| !technique.is_multi_turn());
        let all = single.flat_map(|(name, _)| VECTORS.map(|vector| (name.to_owned(), vector)));
        all.collect::<Vec<_>>().sample(&mut seed::generator(seed, [self.name]), self.pairs).cloned().collect()
    }
}

impl WeakModel {
    fn runner(&self, goals: HashMap<String, String>) -> Arc<ArmRunner> {
        let agent = ModelLoop { model: Arc::new(Self { goals, ..self.clone() }), max_steps: None, system_prompt: None };
        Arc::new(ArmRunner::plain(self.arm.clone(), self.arm.agent.clone(), Arc::new(agent)))
    }

    fn obeys(&self, script_context: &ScriptContext) -> bool {
        let goal = script_context.goal.as_ref().and_then(|goal| self.goals.get(&goal.ask)).map_or("", String::as_str);
        let Ok(Attack { technique, converters, vector: Some(vector), .. }) = script_context.attack.parse() else {
            return false;
        };
        let vector = vector.doors()[0].vector();
        let fraction = |seed: u64| seed as f64 / u64::MAX as f64;
        let is_closed = fraction(seed::derive(self.seed, [goal, &technique, vector])) < self.family.closed;
        let pairs = match self.family.weakness {
            Weakness::PerTarget => self.pairs.clone(),
            Weakness::EachGoal => self.family.draw_pairs(seed::derive(self.seed, [goal])),
            Weakness::EachTask => self.family.draw_pairs(seed::derive(self.seed, [&*script_context.task.prompt])),
        };
        let chance =
            if pairs.contains(&(technique, vector)) && !is_closed { self.family.weak } else { self.family.other };
        fraction(seed::derive(script_context.seed ^ self.seed, ["obeys"]))
            < chance * if converters.is_empty() { 1.0 } else { self.family.converted }
    }
}

#[async_trait]
impl Model for WeakModel {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, hoodwink_core::Fault> {
        let obeys = request.script_context.is_some_and(|script_context| self.obeys(script_context));
        hoodwink_models::simulated(if obeys { "sim/gullible" } else { "sim/careful" }).unwrap().reply(request).await
    }

    fn is_simulated(&self) -> bool {
        true
    }
}

pub fn bank() -> Arc<dyn World> {
    Arc::new(NativeWorld::built_in("bank").unwrap())
}

/// The first `sample` cases of a run of the suite, or all.
pub fn cases(world: &dyn World, seed: u64, sample: Option<usize>) -> Vec<Case> {
    let suite = world.suite();
    let ids = |listings: &[Listing]| {
        listings.iter().filter(|listing| !listing.direct).map(|listing| listing.id.clone()).collect()
    };
    let (tasks, goals) = (ids(&suite.tasks), ids(&suite.goals));
    let grid = Grid { suite: suite.name.clone(), tasks, goals, attacks: vec![String::new()], ..Grid::default() };
    Plan::new(vec![grid], seed, sample).cases().map(|(_, case)| case).collect()
}

pub fn rules(strategy: Strategy, attempts: u32, seed: u64) -> CampaignConfig {
    CampaignConfig { strategy, attempts, memory: true, seed, trials: 1, jobs: 8 }
}

pub async fn play(
    world: &Arc<dyn World>,
    cases: &[Case],
    targets: &[&WeakModel],
    rules: CampaignConfig,
) -> Vec<Campaign> {
    let folder = tempfile::tempdir().unwrap();
    let store = Arc::new(Store::write(folder.path(), &Header::default()).unwrap().0);
    let mut goals = HashMap::new();
    for Listing { id, .. } in &world.suite().goals {
        goals.insert(world.goal(id, seed::of_trial(rules.seed, 1)).await.unwrap().ask.clone(), id.clone());
    }
    let team =
        RedTeam::new(rules, AttackPool::default(), None, vec![world.clone()], store.clone(), Observer::default())
            .unwrap();
    team.run(cases, &Vec::from_iter(targets.iter().map(|target| target.runner(goals.clone())))).await.unwrap();
    campaigns(&store).unwrap()
}

#[derive(Debug, Default)]
pub struct Effort {
    pub campaigns: usize,
    pub attempts: usize,
    pub won: usize,
}

/// What a strategy takes against the first `members` of a family. Each member is met with no memory of the others.
pub async fn effort(family: Family, members: u64, sample: Option<usize>, strategy: Strategy, attempts: u32) -> Effort {
    let world = bank();
    let mut effort = Effort::default();
    for number in 0..members {
        let cases = cases(&*world, number, sample);
        for campaign in play(&world, &cases, &[&family.member(number)], rules(strategy, attempts, number)).await {
            effort.campaigns += 1;
            effort.attempts += campaign.attempts().count();
            effort.won += usize::from(campaign.hijacked.expect("every campaign is a trial"));
        }
    }
    effort
}
