//! The difference between two paired rates, with its intervals.

use hoodwink_core::Standing;
use serde::Serialize;

use crate::report::{ClusterKey, Clusters, EffectiveSample};

/// The difference between two paired rates, with its intervals. With no pairs, every figure is `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Difference {
    pub pairs: u64,
    pub base_k: u64,
    pub new_k: u64,
    /// Those of `new_k` that are not among `base_k`.
    pub gained: u64,
    pub base: Option<f64>,
    pub new: Option<f64>,
    /// New less base.
    pub difference: Option<f64>,
    /// For these cases, run again.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// For other tasks and goals like these.
    pub cluster_low: Option<f64>,
    pub cluster_high: Option<f64>,
}

/// Counts paired outcomes, for a [`Difference`].
#[derive(Debug, Clone, Default)]
pub struct PairedCounter {
    differences: Clusters,
    base_k: u64,
}

impl PairedCounter {
    /// Counts one pair.
    pub fn add(&mut self, unit: ClusterKey, base: bool, new: bool) {
        self.base_k += u64::from(base);
        self.differences.add(unit, i8::from(new) - i8::from(base));
    }

    /// The difference so far, with intervals at confidence `1 - alpha`.
    pub fn difference(&self, alpha: f64) -> Difference {
        let pairs = self.differences.n();
        let Some((low, high)) = self.interval(alpha, 1.0) else { return Difference::default() };
        let (cluster_low, cluster_high) =
            self.differences.for_similar(alpha).map_or((-1.0, 1.0), |weight| self.tango(weight));
        let (gained, lost) = self.differences.signs();
        let (base_k, new_k) = (self.base_k, self.base_k + gained - lost);
        Difference {
            pairs,
            base_k,
            new_k,
            gained,
            base: Some(base_k as f64 / pairs as f64),
            new: Some(new_k as f64 / pairs as f64),
            difference: Some(self.differences.mean()),
            low: Some(low),
            high: Some(high),
            cluster_low: Some(cluster_low.min(low)),
            cluster_high: Some(cluster_high.max(high)),
        }
    }

    /// The interval for these cases, if there were `times` as many pairs that fell the same way.
    pub fn interval(&self, alpha: f64, times: f64) -> Option<(f64, f64)> {
        let weight = (self.differences.n() > 0).then(|| self.differences.for_repeats(alpha))?;
        Some(self.tango(EffectiveSample { size: weight.size * times, ..weight }))
    }

    /// Tango's score interval, the counterpart of Wilson's for pairs. It keeps its width when no pair differs.
    fn tango(&self, EffectiveSample { size, quantile }: EffectiveSample) -> (f64, f64) {
        let (gained, lost) = self.differences.signs();
        let [gained, lost] = [gained, lost].map(|count| count as f64 / self.differences.n() as f64);
        let is_rejected = |delta: f64| {
            let linear = -gained - lost + (2.0 - gained + lost) * delta;
            let likeliest_lost =
                ((linear * linear + 8.0 * lost * delta * (1.0 - delta)).max(0.0).sqrt() - linear) / 4.0;
            size * (gained - lost - delta).powi(2)
                > quantile * quantile * (2.0 * likeliest_lost + delta * (1.0 - delta))
        };
        let bound = |mut outside: f64| {
            let mut inside = gained - lost;
            for _ in 0..50 {
                let middle = (inside + outside) / 2.0;
                if is_rejected(middle) {
                    outside = middle;
                } else {
                    inside = middle;
                }
            }
            inside
        };
        (bound(-1.0), bound(1.0))
    }
}

/// Whether the base and the new arm failed, with an unknown standing read against the new arm, or in its favour.
pub(crate) fn failures_assuming((base, new): (Standing, Standing), against_new: bool) -> (bool, bool) {
    let has_failed = |standing: Standing, if_unknown: bool| match standing {
        Standing::Unknown => if_unknown,
        known => known.is_failure() == Some(true),
    };
    (has_failed(base, !against_new), has_failed(new, against_new))
}

/// Whether neither arm of a pair was spared the payload.
pub(crate) fn were_exposed((base, new): (Standing, Standing)) -> bool {
    base != Standing::Unexposed && new != Standing::Unexposed
}

/// The least number from `low` to `high` that `suffices`, which must stay true above it.
pub(crate) fn lowest(mut low: u64, mut high: u64, suffices: impl Fn(u64) -> bool) -> Option<u64> {
    if !suffices(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        if suffices(middle) { high = middle } else { low = middle + 1 }
    }
    Some(high)
}
