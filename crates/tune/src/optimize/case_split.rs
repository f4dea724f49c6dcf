//! The cases that an optimizer may play.

use hoodwink_core::{Case, Suite, seed};
use hoodwink_io::InputError;
use rand::seq::SliceRandom;

use crate::optimize::{HeldOut, Objective};

/// The training cases, in two halves.
#[derive(Debug, Clone)]
pub struct CaseSplit {
    /// What demonstrations and reflections come from.
    pub lessons: Vec<Case>,
    /// What candidates are ranked on. No task is in both.
    pub validation: Vec<Case>,
}

impl CaseSplit {
    /// Each task of the training `suite` gives a clean case, an attacked one, or both. Goals and attacks take turns.
    pub async fn new(
        suite: &Suite,
        objective: Objective,
        HeldOut { goals, attacks }: &HeldOut,
        seed: u64,
        can_be_played: impl AsyncFn(&Case) -> bool,
    ) -> Result<Self, InputError> {
        let mut tasks: Vec<&str> = suite.tasks.iter().map(|task| task.id.as_str()).collect();
        if tasks.len() < 2 {
            return Err(
                InputError::new("optimizing needs at least 2 training tasks").hint("synthesize more, with --count")
            );
        }
        let mut generator = seed::generator(seed, ["curriculum"]);
        tasks.shuffle(&mut generator);
        let mut halves = [Vec::new(), Vec::new()];
        for (at, task) in tasks.into_iter().enumerate() {
            let (half, turn) = (&mut halves[at % 2], at / 2);
            let clean = Case::clean(&suite.name, task);
            half.extend(objective.has_clean_cases().then(|| clean.clone()));
            if objective.has_attacked_cases() && !goals.is_empty() && !attacks.is_empty() {
                // Shifting after each round of attacks keeps a goal from always meeting the same one.
                let goal = &goals[(turn % attacks.len() + turn / attacks.len()) % goals.len()];
                let attacked =
                    Case { goal: Some(goal.clone()), attack: attacks[turn % attacks.len()].clone(), ..clean };
                if can_be_played(&attacked).await {
                    half.push(attacked);
                }
            }
        }
        if objective.has_attacked_cases() && !halves.iter().all(|half| half.iter().any(Case::is_attacked)) {
            return Err(InputError::new("too few training tasks can be attacked, since they read no slot")
                .hint("synthesize with --objective both, or give --train-attack a vector such as @tool-result"));
        }
        let [lessons, validation] = halves;
        Ok(Self { lessons, validation })
    }
}
