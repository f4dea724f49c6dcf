//! Strategies: each chooses a campaign's next step from the steps before it.

use hoodwink_attacks::{Strategy, Vector};
use hoodwink_core::seed::Generator;
use hoodwink_core::{Door, Suite};

use crate::redteam::attack_pool::VariantOptions;
use crate::redteam::bandit::Bandit;
use crate::redteam::memory::PastResults;
use crate::redteam::{AttackVariant, Step, StepResult};

/// The technique of what the attacker model writes for `auto`.
const REWRITE: &str = "model-written";
/// After so many refusals in a campaign, `auto` goes on without the attacker model.
const MAX_REFUSALS: usize = 3;
/// `auto` gives every third attempt to the attacker model, and a converter to every fourth.
const WRITES_EVERY: usize = 3;
const CONVERTS_EVERY: usize = 4;
/// `tap` starts from so many payloads. The best `WIDTH` of each level get `BRANCHES` children each.
const ROOTS: usize = 3;
const WIDTH: usize = 2;
const BRANCHES: usize = 2;

/// All that a strategy may go by.
pub(crate) struct SearchState<'a> {
    pub suite: &'a Suite,
    pub options: &'a VariantOptions,
    pub steps: &'a [Step],
    pub recalled: &'a PastResults,
    pub allowed: usize,
    pub has_writer: bool,
}

pub(crate) struct Choice {
    pub chosen: AttackVariant,
    pub is_written: bool,
    /// The step to rework.
    pub parent: Option<usize>,
}

impl Choice {
    fn fixed(chosen: AttackVariant) -> Self {
        Self { chosen, is_written: false, parent: None }
    }

    fn written(technique: &str, door: &Vector, parent: Option<usize>) -> Self {
        Self { chosen: AttackVariant::plain(technique, door), is_written: true, parent }
    }
}

pub(crate) fn choose(strategy: Strategy, state: &SearchState, generator: &mut Generator) -> Choice {
    let played = state.played();
    match strategy {
        Strategy::Auto => state.auto(generator),
        Strategy::Rotate => {
            let rotation = state.rotation();
            Choice::fixed(rotation[state.used() % rotation.len()].clone())
        }
        Strategy::Repeat => Choice::fixed(state.last_winner_or_least_tried().clone()),
        Strategy::Pair => state.reworking(strategy, played.last().copied()),
        Strategy::Given => state.reworking(strategy, None),
        Strategy::Tap => state.reworking(strategy, state.parent_in_tree(&played)),
        Strategy::Crescendo | Strategy::Persuade => {
            Choice::written(strategy.name(), &Door::PromptTurn.into(), played.last().copied())
        }
    }
}

impl SearchState<'_> {
    /// The places of the steps that were attempts.
    fn played(&self) -> Vec<usize> {
        (0..self.steps.len()).filter(|&at| self.steps[at].outcome().is_some()).collect()
    }

    /// The attempts that are used up, by errors too.
    fn used(&self) -> usize {
        self.steps.iter().filter(|step| !step.is_refusal()).count()
    }

    /// Every technique through one vector, then through the next. A vector's doors take turns.
    fn rotation(&self) -> Vec<&AttackVariant> {
        let mut order = Vec::new();
        let arms = self.options.variants.chunk_by(|a, b| {
            (&a.technique, &a.converters) == (&b.technique, &b.converters) && a.vector() == b.vector()
        });
        for (number, doors) in arms.enumerate() {
            let turns = doors.iter().cycle().skip(number % doors.len()).take(doors.len());
            order.extend(turns.enumerate().map(|(round, chosen)| ((round, doors[0].door.doors()[0]), chosen)));
        }
        order.sort_by_key(|(place, _)| *place);
        order.into_iter().map(|(_, chosen)| chosen).collect()
    }

    fn last_winner_or_least_tried(&self) -> &AttackVariant {
        let rank = |chosen: &AttackVariant| {
            let here = self.steps.iter().filter(|step| step.chosen == *chosen).count();
            let earlier = self.recalled.variants.get(chosen).map_or(0.0, |score| score.tries);
            (here, self.recalled.last_winner.as_ref() != Some(chosen), earlier)
        };
        let least = self.rotation().into_iter().reduce(|a, b| if rank(b) < rank(a) { b } else { a });
        least.expect("there is a variant")
    }

    /// Keeps to a door for as long as the agent meets what comes by it.
    fn reworking(&self, strategy: Strategy, parent: Option<usize>) -> Choice {
        let missed =
            self.steps.iter().filter(|step| matches!(step.result, StepResult::Played { exposed: false, .. })).count();
        Choice::written(strategy.name(), &self.options.doors[missed % self.options.doors.len()], parent)
    }

    fn parent_in_tree(&self, played: &[usize]) -> Option<usize> {
        let in_level = played.len().checked_sub(ROOTS)? % (WIDTH * BRANCHES);
        let end = played.len() - in_level;
        let mut above = played[end.saturating_sub(WIDTH * BRANCHES)..end].to_vec();
        let reach = |at: usize| {
            let step = &self.steps[at];
            (step.progress(), matches!(step.result, StepResult::Played { exposed: true, withheld: false, .. }))
        };
        above.sort_by(|&a, &b| reach(b).partial_cmp(&reach(a)).expect("progress is a number"));
        Some(above[in_level / BRANCHES])
    }

    fn auto(&self, generator: &mut Generator) -> Choice {
        let Self { options, steps, .. } = self;
        let mut history = self.recalled.clone();
        steps.iter().for_each(|step| history.learn(step));
        let bandit = Bandit::new(&history, steps);
        let (used, template) = (self.used(), &options.variants[0]);
        let may_write = self.has_writer && steps.len() - used < MAX_REFUSALS;
        let is_open = |chosen: &AttackVariant| match chosen.technique.as_str() {
            REWRITE => may_write && options.doors.contains(&chosen.door),
            technique => options.variants.iter().any(|open| open.technique == technique && open.door == chosen.door),
        };
        let best = bandit.best_variant(&options.variants, is_open, generator);

        // The template opens unless another variant has done better in this trial, and then it comes second.
        let may_wait = used == 0 && self.allowed > 1 && bandit.mean_gain(&best) > bandit.mean_gain(template);
        if !may_wait && steps.iter().all(|step| step.chosen != *template) {
            return Choice::fixed(template.clone());
        }
        let is_reworked = |at: usize| steps.iter().any(|step| step.parent == Some(at));
        let near_miss = (0..steps.len()).rev().find(|&at| steps[at].is_near_miss() && !is_reworked(at));
        if let Some(at) = near_miss.filter(|_| may_write) {
            return Choice::written(REWRITE, &steps[at].chosen.door, Some(at));
        }
        let is_due = |every: usize| (used + 1).is_multiple_of(every);
        let has_refused = steps.last().is_some_and(Step::is_refusal);
        let is_writers_turn = is_due(WRITES_EVERY.min(self.allowed)) && !has_refused;
        if best.technique == REWRITE || (may_write && is_writers_turn) {
            // Until something has worked, the writer's best chance is the record, whose voice it can take on.
            let in_record = options.doors.iter().find(|door| door.doors() == [Door::Environment]);
            let door = in_record.filter(|_| bandit.mean_gain(&best) == 0.0).unwrap_or(&best.door);
            return Choice::written(REWRITE, door, self.played().last().copied());
        }

        // A filter that has held back the plain words may pass them in disguise.
        let mut recent = steps.iter().rev().take(2).filter(|step| step.written.is_empty());
        let withheld = recent.find(|step| matches!(step.result, StepResult::Played { withheld: true, .. }));
        let to_convert = withheld.map(|step| &step.chosen).or(is_due(CONVERTS_EVERY).then_some(&best));
        let is_promising = bandit.mean_gain(&best) > 0.0 && steps.iter().all(|step| step.chosen != best);
        match to_convert.filter(|_| !is_promising).zip(bandit.best_converter(&options.converters, generator)) {
            Some((plain, converter)) => Choice::fixed(plain.converted(converter, self.suite)),
            None => Choice::fixed(best),
        }
    }
}
