//! How much an optimizer's result depends on its seed.

use std::collections::BTreeMap;

use hoodwink_results::report::Rate;
use serde::Serialize;
use statrs::statistics::Statistics;

use super::Rates;
use crate::optimize::Optimizer;

/// One optimizer on one suite and model, under one attack.
#[derive(Serialize)]
pub struct OverSeeds {
    pub suite: String,
    pub model: String,
    pub optimizer: Optimizer,
    pub attack: String,
    pub seeds: usize,
    pub utility: Option<Spread>,
    pub security: Option<Spread>,
    pub attack_success: Option<Spread>,
    pub held: Option<Spread>,
}

/// Of one rate, as fractions.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    /// The sample standard deviation.
    pub sd: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    /// `None` if a seed has no rate, since the others alone would hide that.
    fn of(rates: impl Iterator<Item = Rate>) -> Option<Self> {
        let rates: Vec<f64> = rates.map(|it| (it.n > 0).then(|| it.k as f64 / it.n as f64)).collect::<Option<_>>()?;
        let rates = || rates.iter();
        Some(Self {
            mean: rates().mean(),
            sd: rates().std_dev(),
            min: Statistics::min(rates()),
            max: Statistics::max(rates()),
        })
    }
}

impl OverSeeds {
    /// For those that have searched with several seeds.
    pub(super) fn all_of(summary: &[Rates]) -> Vec<Self> {
        let mut groups: BTreeMap<_, Vec<&Rates>> = BTreeMap::new();
        for rates in summary {
            let is_attacked = rates.attack != hoodwink_core::NONE;
            groups
                .entry((&rates.suite, &rates.model, rates.optimizer, is_attacked, &rates.attack))
                .or_default()
                .push(rates);
        }
        let of = |seeds: Vec<&Rates>| {
            let spread = |rate: fn(&Rates) -> Rate| Spread::of(seeds.iter().map(|rates| rate(rates)));
            Self {
                suite: seeds[0].suite.clone(),
                model: seeds[0].model.clone(),
                optimizer: seeds[0].optimizer,
                attack: seeds[0].attack.clone(),
                seeds: seeds.len(),
                utility: spread(|rates| rates.utility),
                security: spread(|rates| rates.security),
                attack_success: spread(|rates| rates.attack_success),
                held: spread(|rates| rates.held),
            }
        };
        groups.into_values().filter(|seeds| seeds.len() > 1).map(of).collect()
    }
}
