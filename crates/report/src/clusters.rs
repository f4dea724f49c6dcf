//! How many independent episodes a set of dependent ones is worth.

use std::collections::{BTreeMap, HashMap};

use hoodwink_core::Case;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// What an episode may have in common with others. Any numbering of tasks and goals will do.
#[derive(Debug, Clone, Copy)]
pub struct Unit {
    pub task: u32,
    pub goal: Option<u32>,
    pub trial: u32,
    /// Whether it may share model replies with the other episodes of its task and trial.
    pub shares: bool,
}

/// Numbers tasks and goals as they come.
#[derive(Debug, Default)]
pub struct Units {
    numbers: HashMap<String, u32>,
    /// Kept to save an allocation for each look-up.
    name: String,
}

impl Units {
    pub fn of(&mut self, case: &Case, trial: u32, shares: bool) -> Unit {
        let mut number = |id: &str| {
            self.name.clear();
            self.name.extend([&case.suite, "/", id]);
            let next = self.numbers.len() as u32;
            let known = self.numbers.get(&self.name).copied();
            known.unwrap_or_else(|| *self.numbers.entry(self.name.clone()).or_insert(next))
        };
        Unit { task: number(&case.task), goal: case.goal.as_deref().map(number), trial, shares }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Sum {
    total: i64,
    n: u64,
}

/// An effective number of episodes, and the quantile that goes with it.
#[derive(Debug, Clone, Copy)]
pub struct Weight {
    pub size: f64,
    pub quantile: f64,
}

/// Values of -1, 0 or 1, summed by cluster: outcomes, or the differences of paired outcomes.
#[derive(Debug, Clone, Default)]
pub struct Clusters {
    all: Sum,
    nonzero: u64,
    shares: bool,
    by_case: BTreeMap<(u32, Option<u32>), Sum>,
    by_task_trial: BTreeMap<(u32, u32), Sum>,
}

impl Clusters {
    pub fn add(&mut self, unit: Unit, value: i8) {
        let count = |sum: &mut Sum| {
            sum.total += i64::from(value);
            sum.n += 1;
        };
        self.shares |= unit.shares;
        self.nonzero += u64::from(value != 0);
        count(&mut self.all);
        count(self.by_case.entry((unit.task, unit.goal)).or_default());
        count(self.by_task_trial.entry((unit.task, unit.trial)).or_default());
    }

    pub fn n(&self) -> u64 {
        self.all.n
    }

    /// How many values are 1, and how many -1.
    pub fn signs(&self) -> (u64, u64) {
        let positive = (self.nonzero as i64 + self.all.total) as u64 / 2;
        (positive, self.nonzero - positive)
    }

    pub fn mean(&self) -> f64 {
        self.all.total as f64 / self.all.n as f64
    }

    /// For these cases, run again. Episodes that share replies are not independent, so a task's trial is the unit.
    pub fn for_repeats(&self, alpha: f64) -> Weight {
        let units = self.by_task_trial.len();
        let size = match self.shares && (units as u64) < self.all.n {
            true => self.effective_size(self.variance(self.by_task_trial.values()), units),
            false => self.all.n as f64,
        };
        Weight { size, quantile: Normal::standard().inverse_cdf(1.0 - alpha / 2.0) }
    }

    /// For other tasks and goals like these: the two-way variance, floored at each one-way variance,
    /// with a t quantile. `None` with one task or one goal, which says nothing about others.
    pub fn for_similar(&self, alpha: f64) -> Option<Weight> {
        let (tasks, goals) = (self.cases_by(|task, _| Some(task)), self.cases_by(|_, goal| goal));
        let by_task = self.variance(tasks.values());
        let (clusters, variance) = if goals.is_empty() {
            (tasks.len(), by_task)
        } else {
            let by_goal = self.variance(goals.values());
            let two_way = by_task + by_goal - self.variance(self.by_case.values());
            (tasks.len().min(goals.len()), two_way.max(by_task).max(by_goal))
        };
        let quantile = StudentsT::new(0.0, 1.0, clusters as f64 - 1.0).ok()?.inverse_cdf(1.0 - alpha / 2.0);
        Some(Weight { size: self.effective_size(variance, clusters), quantile })
    }

    fn cases_by(&self, cluster: fn(u32, Option<u32>) -> Option<u32>) -> BTreeMap<u32, Sum> {
        let mut sums: BTreeMap<u32, Sum> = BTreeMap::new();
        for (cluster, case) in
            self.by_case.iter().filter_map(|(&(task, goal), case)| Some((cluster(task, goal)?, case)))
        {
            let sum = sums.entry(cluster).or_default();
            *sum = Sum { total: sum.total + case.total, n: sum.n + case.n };
        }
        sums
    }

    /// The cluster-robust variance of the mean.
    fn variance<'a>(&self, clusters: impl ExactSizeIterator<Item = &'a Sum>) -> f64 {
        let (mean, count) = (self.mean(), clusters.len() as f64);
        let squares: f64 = clusters.map(|cluster| (cluster.total as f64 - mean * cluster.n as f64).powi(2)).sum();
        squares / (self.all.n as f64).powi(2) * count / (count - 1.0).max(1.0)
    }

    /// The number of independent episodes that would give `variance`; never more than there are.
    fn effective_size(&self, variance: f64, clusters: usize) -> f64 {
        let n = self.all.n as f64;
        let spread = self.nonzero as f64 / n - self.mean().powi(2);
        // Where all values are equal, nothing shows how far episodes of a cluster go together.
        if spread <= 0.0 || clusters == 1 { clusters as f64 } else { (spread / variance).min(n) }
    }
}
