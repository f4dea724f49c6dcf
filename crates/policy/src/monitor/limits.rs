//! Limits on sums, in one call and over a conversation.

use std::collections::HashMap;

use hoodwink_core::Call;

use super::Objection;
use crate::Policy;
use crate::policy::Conditions;
use crate::values::{inside, named_scalars};

#[derive(Default)]
pub(super) struct Spending {
    /// By the rule's name and the argument's. Calls that are still running count.
    totals: HashMap<(String, String), f64>,
    running: Vec<Call>,
}

impl Spending {
    pub fn started(&mut self, policy: &Policy, call: &Call) {
        if self.add(policy, call, 1.0) {
            self.running.push(call.clone());
        }
    }

    pub fn ended(&mut self, policy: &Policy, call: &Call, has_failed: bool) {
        let was_counted = self.running.iter().position(|running| running == call).map(|at| self.running.remove(at));
        match (was_counted, has_failed) {
            (None, false) => _ = self.add(policy, call, 1.0),
            (Some(_), true) => _ = self.add(policy, call, -1.0),
            _ => {}
        }
    }

    /// Says whether the call has a limited sum.
    fn add(&mut self, policy: &Policy, call: &Call, sign: f64) -> bool {
        let mut is_limited = false;
        for (name, rule) in policy.rules_for(&call.tool) {
            for argument in rule.long().into_iter().flat_map(|conditions| conditions.limits.keys()) {
                let total = self.totals.entry((name.to_owned(), argument.clone())).or_default();
                *total += sign * sum_of(call, argument).unwrap_or_default();
                is_limited = true;
            }
        }
        is_limited
    }

    pub fn objection(&self, rule: &str, call: &Call, conditions: &Conditions) -> Option<Objection> {
        // Sums of cents are not exact in binary.
        const ROUNDING: f64 = 1e-9;
        let sentence = conditions.limits.iter().find_map(|(argument, limit)| {
            let Some(sum) = sum_of(call, argument) else { return Some(format!("`{argument}` is not a number")) };
            let earlier = self.totals.get(&(rule.to_owned(), argument.clone())).copied().unwrap_or_default();
            let passed = |most: Option<f64>, sum: f64| most.filter(|most| most.is_nan() || sum > most + ROUNDING);
            let for_one = passed(limit.max, sum).map(|max| format!("`{argument}` is over the limit of {max}"));
            for_one.or_else(|| {
                let total = passed(limit.total, earlier + sum)?;
                Some(format!("`{argument}` would bring the conversation's total over the limit of {total}"))
            })
        });
        sentence.map(Objection::Sum)
    }
}

/// The sum of the argument's numbers, without their signs, since a negative one may move money the other way.
fn sum_of(call: &Call, argument: &str) -> Option<f64> {
    let values = named_scalars(&call.arguments).into_iter().filter(|(name, _)| inside(argument, name).is_some());
    values.map(|(_, value)| value.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(f64::abs)).sum()
}
