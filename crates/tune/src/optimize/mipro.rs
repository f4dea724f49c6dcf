//! `miprov2`: proposed instructions and bootstrapped demonstrations, and a Bayesian search for the best pair.

use std::collections::BTreeMap;

use hoodwink_core::seed::{self, Generator};
use hoodwink_core::{Case, Fault};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::optimize::parzen::Point;
use crate::optimize::search::{best, mean};
use crate::optimize::{Demonstration, Effort, Parzen, Prompt, Search, bootstrap, proposer};

pub(crate) const MINIBATCH: usize = 20;
/// After so many trials, the most promising pair is played on all validation cases.
pub(crate) const TRIALS_PER_VALIDATION: usize = 5;
const SUCCESSES_SHOWN: usize = 3;

pub(crate) fn trials(effort: Effort) -> usize {
    3 * effort.candidates
}

pub(crate) fn max_episodes(effort: Effort, validation: usize) -> usize {
    trials(effort) * MINIBATCH.min(validation) + trials(effort).div_ceil(TRIALS_PER_VALIDATION) * validation
}

pub(crate) async fn optimize(search: &Search<'_>) -> Result<Prompt, Fault> {
    let mut generator = seed::generator(search.seed, ["miprov2"]);
    // Even with no demonstrations wanted, the proposer is shown some.
    let pool = bootstrap::gather(search, (3 * search.effort.demos).max(SUCCESSES_SHOWN)).await?;
    let sets = demonstration_sets(&pool, search.effort, &mut generator);
    let instructions = propose(search, &pool, &mut generator).await?;
    let candidate = |[first, second]: Point| Prompt {
        demonstrations: sets[second].clone(),
        ..Prompt::instructing(instructions[first].clone())
    };

    let start = search.validate(&Prompt::default()).await?;
    let mut parzen = Parzen::new([instructions.len(), sets.len()], start, &mut generator);
    let mut validated = vec![([0, 0], start)];
    let mut tried: BTreeMap<Point, Vec<f64>> = BTreeMap::new();
    let trials = trials(search.effort);
    for trial in 1..=trials {
        let point = parzen.suggest(&mut generator);
        let batch: Vec<Case> = search.case_split.validation.sample(&mut generator, MINIBATCH).cloned().collect();
        let score = mean(&search.scores(&candidate(point), &batch).await?);
        parzen.observe(point, score);
        tried.entry(point).or_default().push(score);

        let open = tried.iter().filter(|(point, _)| validated.iter().all(|(done, _)| done != *point));
        if (trial % TRIALS_PER_VALIDATION == 0 || trial == trials)
            && let Some(promising) = best(open.map(|(point, scores)| (*point, mean(scores))))
        {
            let score = search.validate(&candidate(promising)).await?;
            parzen.observe(promising, score);
            validated.push((promising, score));
        }
    }
    Ok(candidate(best(validated).unwrap_or_default()))
}

/// None, then a full set, then sets of any size.
fn demonstration_sets(pool: &[Demonstration], effort: Effort, generator: &mut Generator) -> Vec<Vec<Demonstration>> {
    let mut sets = vec![Vec::new()];
    for number in (1..effort.candidates).filter(|_| effort.demos > 0) {
        let size = if number == 1 { effort.demos } else { generator.random_range(1..=effort.demos) };
        let set: Vec<Demonstration> = pool.sample(generator, size).cloned().collect();
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets
}

/// None, then the distinct proposals.
async fn propose(search: &Search<'_>, pool: &[Demonstration], generator: &mut Generator) -> Result<Vec<String>, Fault> {
    let task_summary = proposer::summarize_tasks(search).await?;
    let mut all = vec![String::new()];
    for number in 0..search.effort.candidates - 1 {
        let successes: Vec<Demonstration> = pool.sample(generator, SUCCESSES_SHOWN).cloned().collect();
        let proposal = proposer::propose(search, &task_summary, &successes, number).await?;
        all.extend(proposal.filter(|proposal| !all.contains(proposal)));
    }
    Ok(all)
}
