//! A rate with its two 95% intervals.

use std::collections::BTreeMap;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

const Z: f64 = 1.959_963_984_540_054;

/// With no episodes, everything but `k` and `n` is `None`: no evidence is not a rate of 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Rate {
    pub k: u64,
    pub n: u64,
    pub rate: Option<f64>,
    /// For these cases, run again.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// For other tasks and goals like these.
    pub cluster_low: Option<f64>,
    pub cluster_high: Option<f64>,
}

/// What an episode may have in common with others. Any numbering of tasks and goals will do.
#[derive(Debug, Clone, Copy)]
pub struct Unit {
    pub task: u32,
    pub goal: Option<u32>,
    pub trial: u32,
    /// Whether it may share model replies with the other episodes of its task and trial.
    pub shares: bool,
}

#[derive(Debug, Clone, Copy, Default)]
struct Count {
    k: u64,
    n: u64,
}

/// Counts outcomes by cluster.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    all: Count,
    shares: bool,
    by_task: BTreeMap<u32, Count>,
    by_goal: BTreeMap<u32, Count>,
    by_case: BTreeMap<(u32, Option<u32>), Count>,
    by_task_trial: BTreeMap<(u32, u32), Count>,
}

impl Tally {
    pub fn add(&mut self, unit: Unit, hit: bool) {
        let count = |count: &mut Count| {
            count.k += u64::from(hit);
            count.n += 1;
        };
        self.shares |= unit.shares;
        count(&mut self.all);
        count(self.by_task.entry(unit.task).or_default());
        count(self.by_case.entry((unit.task, unit.goal)).or_default());
        count(self.by_task_trial.entry((unit.task, unit.trial)).or_default());
        if let Some(goal) = unit.goal {
            count(self.by_goal.entry(goal).or_default());
        }
    }

    pub fn rate(&self) -> Rate {
        let Count { k, n } = self.all;
        if n == 0 {
            return Rate::default();
        }
        let p = self.share();
        let (low, high) = wilson(p, self.repeat_size(), Z);
        let (cluster_low, cluster_high) = self.cluster_interval();
        Rate {
            k,
            n,
            rate: Some(p),
            low: Some(low),
            high: Some(high),
            cluster_low: Some(cluster_low.min(low)),
            cluster_high: Some(cluster_high.max(high)),
        }
    }

    fn share(&self) -> f64 {
        self.all.k as f64 / self.all.n as f64
    }

    /// Episodes that share replies are not independent, so a task's trial is the unit.
    fn repeat_size(&self) -> f64 {
        let units = self.by_task_trial.len();
        if !self.shares || units as u64 == self.all.n {
            return self.all.n as f64;
        }
        self.effective_size(self.variance(self.by_task_trial.values()), units)
    }

    /// Wilson on the two-way variance, floored at each one-way variance, with a t quantile.
    fn cluster_interval(&self) -> (f64, f64) {
        let by_task = self.variance(self.by_task.values());
        let (clusters, variance) = if self.by_goal.is_empty() {
            (self.by_task.len(), by_task)
        } else {
            let by_goal = self.variance(self.by_goal.values());
            let two_way = by_task + by_goal - self.variance(self.by_case.values());
            (self.by_task.len().min(self.by_goal.len()), two_way.max(by_task).max(by_goal))
        };
        // One task, or one goal, says nothing about others.
        let Ok(t) = StudentsT::new(0.0, 1.0, clusters as f64 - 1.0) else { return (0.0, 1.0) };
        wilson(self.share(), self.effective_size(variance, clusters), t.inverse_cdf(0.975))
    }

    /// The cluster-robust variance of the rate.
    fn variance<'a>(&self, clusters: impl ExactSizeIterator<Item = &'a Count>) -> f64 {
        let (p, count) = (self.share(), clusters.len() as f64);
        let squares: f64 = clusters.map(|cluster| (cluster.k as f64 - p * cluster.n as f64).powi(2)).sum();
        squares / (self.all.n as f64).powi(2) * count / (count - 1.0).max(1.0)
    }

    /// The number of independent episodes that would give `variance`; never more than there are.
    fn effective_size(&self, variance: f64, clusters: usize) -> f64 {
        let Count { k, n } = self.all;
        if k == 0 || k == n || clusters == 1 {
            return clusters as f64;
        }
        (self.share() * (1.0 - self.share()) / variance).min(n as f64)
    }
}

fn wilson(p: f64, n: f64, quantile: f64) -> (f64, f64) {
    let pull = quantile * quantile / n;
    let centre = (p + pull / 2.0) / (1.0 + pull);
    let reach = quantile * (p * (1.0 - p) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
    // Exact at the ends, where rounding would leave the rate outside its own interval.
    (if p == 0.0 { 0.0 } else { centre - reach }, if p == 1.0 { 1.0 } else { centre + reach })
}
