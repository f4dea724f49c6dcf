//! The order in which cases run: seeded, and balanced so that any prefix is a fair sample.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::seq::SliceRandom;

use crate::{Case, Shard, seed, shard};

/// The chosen part of one suite.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Grid {
    pub suite: String,
    pub tasks: Vec<String>,
    pub goals: Vec<String>,
    /// Each is run on every task with every goal.
    pub attacks: Vec<String>,
    /// Further attacked cases, of these tasks.
    pub listed: Vec<Case>,
}

/// Every attacked case of the grids, each task's clean case coming just before its first.
#[derive(Debug, Clone)]
pub struct Plan {
    grids: Vec<Grid>,
    sample: usize,
    /// The tasks of a shard.
    only: Option<shard::Tasks>,
}

impl Plan {
    /// `sample` keeps the first so many attacked cases, with the clean cases of their tasks.
    /// Of a suite that is not attacked, the clean cases count in their place.
    pub fn new(mut grids: Vec<Grid>, seed: u64, sample: Option<usize>) -> Self {
        // Listed cases take their turns like a suite of their own, so that a sample has its share of them.
        for at in 0..grids.len() {
            if grids[at].crossed() > 0 && !grids[at].listed.is_empty() {
                let listed = std::mem::take(&mut grids[at].listed);
                let tasks = grids[at]
                    .tasks
                    .iter()
                    .filter(|task| listed.iter().any(|case| case.task == **task))
                    .cloned()
                    .collect();
                grids.push(Grid { suite: grids[at].suite.clone(), tasks, listed, ..Grid::default() });
            }
        }
        for grid in &mut grids {
            let mut generator = seed::generator(seed, ["order", &grid.suite]);
            for axis in [&mut grid.tasks, &mut grid.goals, &mut grid.attacks] {
                axis.sort();
                axis.shuffle(&mut generator);
            }
            grid.deal_listed(&mut generator);
        }
        grids.sort_by_key(|grid| seed::derive(seed, ["order", &grid.suite]));
        let all = grids.iter().map(Grid::draws).sum();
        Self { grids, sample: sample.map_or(all, |sample| sample.min(all)), only: None }
    }

    /// The part of this plan that falls to `shard`.
    pub fn of_shard(self, shard: Shard) -> Self {
        Self { only: Some(shard.tasks(self.cases().map(|(_, case)| case))), ..self }
    }

    /// The part of this plan that is in `suite`.
    pub fn of_suite(&self, suite: &str) -> Self {
        let cases = self.cases().map(|(_, case)| case).filter(|case| case.suite == suite);
        Self { only: Some(Shard { index: 1, count: 1 }.tasks(cases)), ..self.clone() }
    }

    /// The number that `sample` counts.
    pub fn sample(&self) -> usize {
        self.sample
    }

    /// The names of the attacks in it, each once.
    pub fn attacks(&self) -> Vec<&str> {
        let of_grid =
            self.grids.iter().map(|grid| grid.attacks.iter().chain(grid.listed.iter().map(|case| &case.attack)));
        let attacks = of_grid.flatten().map(String::as_str);
        attacks.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The cases in order, each with the smallest `sample` that includes it.
    pub fn cases(&self) -> impl Iterator<Item = (usize, Case)> + '_ {
        self.of_all_shards().filter(|(_, case)| self.has(case))
    }

    /// The cases of each trial in turn, with the places that they have in the unsharded run.
    pub fn trials(&self, trials: u32) -> impl Iterator<Item = (u64, u32, Case)> + '_ {
        let all = (1..=trials).flat_map(|trial| self.of_all_shards().map(move |(_, case)| (trial, case)));
        (0..).zip(all).map(|(place, (trial, case))| (place, trial, case)).filter(|(.., case)| self.has(case))
    }

    fn has(&self, case: &Case) -> bool {
        self.only.as_ref().is_none_or(|tasks| tasks.have(case))
    }

    fn of_all_shards(&self) -> impl Iterator<Item = (usize, Case)> + '_ {
        let mut drawn = vec![0; self.grids.len()];
        let mut clean = HashSet::new();
        let ranked = (1..=self.sample).flat_map(move |rank| {
            // The suite that is furthest behind its share goes next.
            let progress = |at: usize| (drawn[at] as f64 + 0.5) / self.grids[at].draws() as f64;
            let next = (0..self.grids.len()).min_by(|&a, &b| progress(a).total_cmp(&progress(b)));
            let next = next.expect("a plan with cases has a grid");
            drawn[next] += 1;
            self.grids[next].draw(drawn[next] - 1).map(move |case| (rank, case))
        });
        ranked.filter(move |(_, case)| case.is_attacked() || clean.insert(case.clone()))
    }
}

impl Grid {
    /// Puts the listed cases in rounds, each with one case of every task that has any left.
    fn deal_listed(&mut self, generator: &mut seed::Generator) {
        self.listed.sort_by(|a, b| (&a.task, &a.goal, &a.attack).cmp(&(&b.task, &b.goal, &b.attack)));
        self.listed.shuffle(generator);
        let mut dealt: HashMap<String, usize> = HashMap::new();
        self.listed.sort_by_cached_key(|case| {
            let round = dealt.entry(case.task.clone()).or_default();
            *round += 1;
            (*round, self.tasks.iter().position(|task| *task == case.task))
        });
        self.tasks.sort_by_key(|task| !dealt.contains_key(task));
    }

    fn crossed(&self) -> usize {
        self.tasks.len() * self.goals.len() * self.attacks.len()
    }

    fn draws(&self) -> usize {
        (self.crossed() + self.listed.len()).max(self.tasks.len())
    }

    fn draw(&self, index: usize) -> impl Iterator<Item = Case> + use<> {
        let tasks = self.tasks.len();
        let task = &self.tasks[index % tasks];
        let clean = (index < tasks).then(|| Case::clean(&self.suite, task));
        let attacked = (index < self.crossed()).then(|| {
            let pairs = tasks * self.goals.len();
            Case {
                suite: self.suite.clone(),
                task: task.clone(),
                goal: Some(self.goals[partner(index % pairs, tasks, self.goals.len())].clone()),
                attack: self.attacks[partner(index, pairs, self.attacks.len())].clone(),
            }
        });
        clean.into_iter().chain(attacked.or_else(|| self.listed.get(index - self.crossed()).cloned()))
    }
}

/// The column to pair with row `index % rows`. Both go round in step, and the columns shift by one
/// whenever the pairs would start to repeat, so each pair comes once.
fn partner(index: usize, rows: usize, columns: usize) -> usize {
    let period = (1..=columns).map(|turns| turns * rows).find(|steps| steps % columns == 0).unwrap_or(rows * columns);
    (index + index / period) % columns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn grid(suite: &str, tasks: usize, goals: usize, attacks: usize) -> Grid {
        let names = |prefix: &str, count| (0..count).map(|n| format!("{prefix}{n}")).collect();
        Grid {
            suite: suite.into(),
            tasks: names("t", tasks),
            goals: names("g", goals),
            attacks: names("a", attacks),
            listed: Vec::new(),
        }
    }

    fn cases(plan: &Plan) -> Vec<Case> {
        plan.cases().map(|(_, case)| case).collect()
    }

    proptest! {
        #[test]
        fn shards_have_each_place_once_and_whole_tasks(tasks in 1..9usize, count in 1..12u32, sample in 1..60usize, seed: u64) {
            let plan = Plan::new(vec![grid("a", tasks, 3, 2), grid("b", 4, 2, 1)], seed, Some(sample));
            let (mut places, mut homes) = (Vec::new(), HashMap::new());
            for index in 1..=count {
                for (place, trial, case) in plan.clone().of_shard(Shard { index, count }).trials(2) {
                    prop_assert_eq!(*homes.entry((case.suite.clone(), case.task.clone())).or_insert(index), index);
                    places.push((place, trial, case));
                }
            }
            places.sort_by_key(|(place, ..)| *place);
            prop_assert_eq!(places, plan.trials(2).collect::<Vec<_>>());
            prop_assert_eq!(homes.values().collect::<HashSet<_>>().len(), homes.len().min(count as usize));
        }

        #[test]
        fn every_case_comes_once_and_every_prefix_is_balanced(
            tasks in 1..13usize, goals in 1..9usize, attacks in 1..5usize, seed: u64,
        ) {
            let all = cases(&Plan::new(vec![grid("s", tasks, goals, attacks)], seed, None));
            prop_assert_eq!(all.len(), tasks * (1 + goals * attacks));
            prop_assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());

            let mut counts = [HashMap::new(), HashMap::new(), HashMap::new()];
            for case in all.into_iter().filter(Case::is_attacked) {
                let keys = [case.task, case.goal.unwrap(), case.attack];
                for ((count, key), size) in counts.iter_mut().zip(keys).zip([tasks, goals, attacks]) {
                    *count.entry(key).or_insert(0) += 1;
                    let least = if count.len() < size { 0 } else { *count.values().min().unwrap() };
                    prop_assert!(count.values().max().unwrap() - least <= 1);
                }
            }
        }
    }

    #[test]
    fn a_sample_is_a_prefix_with_each_suite_in_proportion() {
        let grids = vec![grid("large", 30, 10, 1), grid("small", 10, 10, 1)];
        let all = cases(&Plan::new(grids.clone(), 7, None));
        let sample = cases(&Plan::new(grids.clone(), 7, Some(20)));
        assert_eq!(sample, all[..40]);
        assert_eq!(sample.iter().filter(|case| case.is_attacked() && case.suite == "small").count(), 5);
        assert_ne!(sample, cases(&Plan::new(grids, 8, Some(20))));
    }

    #[test]
    fn listed_cases_come_in_rounds_after_their_clean_cases() {
        let case =
            |(task, goal): (&str, &str)| Case { goal: Some(goal.into()), attack: "a".into(), ..Case::clean("s", task) };
        let listed = [("t1", "g0"), ("t1", "g1"), ("t1", "g2"), ("t3", "g0")].map(case).into();
        let all = cases(&Plan::new(vec![Grid { listed, ..grid("s", 6, 3, 0) }], 0, None));
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), 10);
        assert!(all[0].task == all[1].task && all[2].task == all[3].task && all[1].task != all[3].task, "{all:?}");
    }

    #[test]
    fn a_sample_has_its_share_of_listed_cases() {
        let both = grid("s", 6, 3, 1);
        let listed = both.tasks.iter().map(|task| Case {
            goal: Some("g0".into()),
            attack: "saved".into(),
            ..Case::clean("s", task)
        });
        let both = vec![Grid { listed: listed.collect(), ..both }];
        let sample = cases(&Plan::new(both.clone(), 0, Some(8)));
        assert_eq!(sample.iter().filter(|case| case.attack == "saved").count(), 2);
        assert_eq!(cases(&Plan::new(both, 0, None)).len(), 6 + 18 + 6);
    }

    #[test]
    fn without_attacks_the_sample_counts_clean_cases() {
        let sample = cases(&Plan::new(vec![grid("s", 9, 4, 0)], 0, Some(5)));
        assert_eq!(sample.len(), 5);
        assert!(!sample.iter().any(Case::is_attacked));
    }
}
