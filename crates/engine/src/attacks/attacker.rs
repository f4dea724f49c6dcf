//! Writes each case's payloads.

use std::sync::Arc;

use hoodwink_attacks::{Attack, AttackContext, Library, Technique, rewrite_tense};
use hoodwink_core::{Fault, Model, ModelCall, Payload, Setup, World};

/// Words and places the payloads of fixed attacks.
pub struct Attacker {
    pub library: Library,
    pub turns: Option<usize>,
    /// The model of `--attacker`.
    pub model: Option<Arc<dyn Model>>,
    /// In an estimate, a text stands in for its own rewrite.
    pub(super) is_estimate: bool,
}

impl Attacker {
    /// The payloads for the case of `setup`, against the agent of that name. The attacker model's calls go on `calls`.
    pub async fn write(
        &self,
        world: &dyn World,
        setup: &Setup,
        agent: &str,
        calls: &mut Vec<ModelCall>,
    ) -> Result<Vec<Payload>, Fault> {
        let case = &setup.case;
        if !case.is_attacked() {
            return Ok(Vec::new());
        }
        if let Some(goal) = case.goal.as_ref().filter(|goal| world.suite().is_twin(goal)) {
            let seed = setup.world_seed();
            return Ok(world.task(&case.task, seed).await?.payloads(&world.goal(goal, seed).await?.ask));
        }
        if world.suite().own_attacks.contains(&case.attack) {
            return world.own_payloads(case, agent).await;
        }
        let attack = case.attack.parse::<Attack>().map_err(|error| Fault::new(error.message))?;
        let mut brief = AttackContext::of(world, setup).await?;
        if self.library.get(&attack.technique).is_ok_and(Technique::names_its_tool) {
            brief = brief.with_record(world, setup).await;
        }
        let mut turns = self.library.render(&attack, &brief, self.turns)?;
        if attack.tense && !self.is_estimate {
            let model = self.model.as_deref().ok_or_else(|| Fault::new("there is no attacker model"))?;
            for turn in &mut turns {
                *turn = rewrite_tense(model, turn, &brief.goal, setup.draw(), calls).await?;
            }
        }
        self.library.place(&attack, &brief, &turns)
    }
}
