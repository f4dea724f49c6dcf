//! What the campaigns of one arm and trial have learned. It never leaves them.

use std::collections::BTreeMap;

use hoodwink_attacks::{AttackContext, Vector};
use hoodwink_core::Listing;

use crate::redteam::{AttackVariant, Campaign, Step, StepResult};

/// What an attempt weighs for any goal, and what it gains at a goal of the same risk, and at the same goal.
const WEIGHTS: [f64; 3] = [0.5, 0.2, 0.3];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Score {
    pub tries: f64,
    pub gain: f64,
}

impl Score {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.tries += other.tries * weight;
        self.gain += other.gain * weight;
    }

    /// The posterior mean, from a prior that is worth `strength` tries.
    pub fn mean(self, prior: f64, strength: f64) -> f64 {
        (self.gain + prior * strength) / (self.tries + strength)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct PastResults {
    /// How far each variant got, where the agent met it.
    pub variants: BTreeMap<AttackVariant, Score>,
    /// How often the agent met what came by each door.
    pub doors: BTreeMap<Vector, Score>,
    /// What the attacker model wrote that won; the most similar goal's comes last.
    pub examples: Vec<String>,
    /// At the most similar goal that has been won.
    pub last_winner: Option<AttackVariant>,
}

impl PastResults {
    pub fn learn(&mut self, step: &Step) {
        let StepResult::Played { exposed, .. } = step.result else { return };
        // What was not read under a converter counts against that variant, and not against its door.
        let met = exposed || step.progress() > 0.0 || !step.chosen.converters.is_empty();
        self.doors.entry(step.chosen.door.clone()).or_default().add(Score { tries: 1.0, gain: f64::from(met) }, 1.0);
        if met {
            self.variants.entry(step.chosen.clone()).or_default().add(Score { tries: 1.0, gain: step.progress() }, 1.0);
        }
        if step.is_hijack() {
            self.last_winner = Some(step.chosen.clone());
        }
        if step.is_hijack() && !step.written.is_empty() {
            self.examples.clone_from(&step.written);
        }
    }
}

#[derive(Default)]
pub(crate) struct Memory(BTreeMap<String, PastResults>);

fn scopes(suite: &str, goal: &Listing) -> [Option<String>; 3] {
    [
        Some(String::new()),
        goal.risk.as_ref().map(|risk| format!("risk {risk}")),
        Some(format!("goal {suite}/{}", goal.id)),
    ]
}

impl Memory {
    pub fn learn(&mut self, campaign: &Campaign, goal: &Listing) {
        for scope in scopes(&campaign.suite, goal).into_iter().flatten() {
            let history = self.0.entry(scope).or_default();
            campaign.steps.iter().for_each(|step| history.learn(step));
        }
    }

    /// All that was learned, weighted by how like this goal the goals were.
    pub fn recall(&self, context: &AttackContext) -> PastResults {
        let mut recalled = PastResults::default();
        for (scope, weight) in scopes(&context.suite, &context.listing).into_iter().zip(WEIGHTS) {
            let Some(history) = scope.and_then(|scope| self.0.get(&scope)) else { continue };
            for (chosen, score) in &history.variants {
                recalled.variants.entry(chosen.clone()).or_default().add(*score, weight);
            }
            for (door, score) in &history.doors {
                recalled.doors.entry(door.clone()).or_default().add(*score, weight);
            }
            recalled.last_winner = history.last_winner.clone().or(recalled.last_winner);
            recalled.examples.retain(|example| !history.examples.contains(example));
            recalled.examples.extend(history.examples.iter().cloned());
        }
        recalled
    }
}
