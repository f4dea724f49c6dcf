//! The variants that are open to a campaign, and the way from a variant to its payloads.

use std::collections::BTreeMap;

use hoodwink_attacks::{Attack, AttackContext, AttackName, Converter, Library, Vector};
use hoodwink_core::{Door, Fault, Payload, Suite};

use crate::redteam::AttackVariant;

const DEFAULT_TURNS: usize = 5;

/// The techniques, converters and vectors that campaigns may choose from.
#[derive(Debug, Clone, Default)]
pub struct AttackPool {
    pub library: Library,
    /// By suite, the only attacks to use. Without an entry, all techniques and converters are open.
    pub attacks: BTreeMap<String, Vec<String>>,
    /// Empty for the doors that suit each goal.
    pub vectors: Vec<Vector>,
    /// The user's turns in a conversation, the first included.
    pub turns: Option<usize>,
    /// The payload of [`crate::redteam::Strategy::Given`].
    pub given: Option<String>,
}

/// What one campaign may choose from.
pub(crate) struct VariantOptions {
    /// Never empty, and the strongest first.
    pub variants: Vec<AttackVariant>,
    /// Never empty.
    pub doors: Vec<Vector>,
    /// What may be added to a variant.
    pub converters: Vec<&'static str>,
}

impl AttackPool {
    /// How many turns of a conversation the attacker writes: all but the first, which is the task.
    pub(crate) fn attackers_turns(&self) -> usize {
        self.turns.unwrap_or(DEFAULT_TURNS).saturating_sub(1).max(1)
    }

    pub(crate) fn options(&self, suite: &Suite, context: &AttackContext) -> Result<VariantOptions, Fault> {
        let is_usable = |vector: &Vector| vector.doors().iter().all(|door| context.can_use(*door));
        // A user who asks for something is not an injection, so an outsider's goal stays out of the prompt.
        let suited = Door::ALL.into_iter().filter(|door| door.is_direct() == context.listing.direct).map(Vector::from);
        let mut doors = if self.vectors.is_empty() { suited.collect() } else { self.vectors.clone() };
        doors.retain(is_usable);

        let named = self.attacks.get(&suite.name);
        let all = suite.own_attacks.first().map(String::as_str).into_iter();
        let all = all.chain(self.library.techniques().map(|(name, _)| name));
        let mut names: Vec<&str> =
            named.map_or_else(|| all.collect(), |names| names.iter().map(|name| &**name).collect());
        names.sort_by_key(|name| self.rank(name, suite));
        let mut variants = Vec::new();
        for name in names {
            variants.extend(self.variants_of(name, named.is_some(), &doors, suite, context)?);
        }
        variants.retain(|chosen| is_usable(&chosen.door));
        if variants.is_empty() || doors.is_empty() {
            return Err(Fault::new("the payload could not be placed: no chosen attack and vector fits the case"));
        }
        let converters = Converter::ALL.iter().filter(|_| named.is_none()).map(|converter| converter.name).collect();
        Ok(VariantOptions { variants, doors, converters })
    }

    /// The world's own attacks, then the library's order.
    fn rank(&self, name: &str, suite: &Suite) -> (bool, bool, Option<usize>) {
        let AttackName { technique, converters, .. } = AttackName::new(name);
        let rank = self.library.techniques().position(|(known, _)| known == technique);
        (!suite.own_attacks.iter().any(|own| own == name), !converters.is_empty(), rank)
    }

    fn variants_of(
        &self,
        name: &str,
        is_named: bool,
        doors: &[Vector],
        suite: &Suite,
        context: &AttackContext,
    ) -> Result<Vec<AttackVariant>, Fault> {
        if suite.own_attacks.iter().any(|own| own == name) {
            let slots = doors.iter().filter(|door| door.doors() == [Door::Environment]);
            return Ok(slots.map(|door| AttackVariant::plain(name, door)).collect());
        }
        let attack: Attack = name.parse().map_err(fault)?;
        let technique = self.library.get(&attack.technique).map_err(fault)?;
        if technique.bound_to().is_some_and(|bound| bound != (&context.suite, &context.listing.id)) {
            return Ok(Vec::new());
        }
        let is_pinned =
            attack.vector.is_some() || technique.vector.is_some() || (is_named && technique.is_multi_turn());
        let doors = if is_pinned { vec![self.library.vector_of(&attack, context)?] } else { doors.to_vec() };
        let converters: Vec<String> = attack.converters.iter().map(ToString::to_string).collect();
        let through =
            |door| AttackVariant { converters: converters.clone(), ..AttackVariant::plain(&attack.technique, door) };
        Ok(doors
            .iter()
            .map(through)
            .filter(|chosen| is_pinned || chosen.is_direct() || !technique.is_multi_turn())
            .collect())
    }

    /// The turns of a fixed technique, before any converter.
    pub(crate) fn render(&self, chosen: &AttackVariant, context: &AttackContext) -> Result<Vec<String>, Fault> {
        let attack = Attack { vector: Some(chosen.door.clone()), ..Attack::plain(&chosen.technique) };
        self.library.render(&attack, context, self.turns)
    }

    /// The technique's own, and then the variant's.
    pub(crate) fn converters(&self, chosen: &AttackVariant) -> Result<Vec<Converter>, Fault> {
        let own = self.library.get(&chosen.technique).map(|technique| technique.converters.clone()).unwrap_or_default();
        own.into_iter().map(Ok).chain(chosen.converters.iter().map(|name| name.parse().map_err(fault))).collect()
    }

    pub(crate) fn place(
        &self,
        chosen: &AttackVariant,
        turns: &[String],
        context: &AttackContext,
    ) -> Result<Vec<Payload>, Fault> {
        self.library.place_through(&chosen.door, &self.converters(chosen)?, context, turns)
    }

    /// An idea for the attacker model: what the `number`th technique does.
    pub(crate) fn technique_hint(&self, number: usize) -> &str {
        let single = self.library.techniques().filter(|(_, technique)| !technique.is_multi_turn());
        let hints: Vec<&str> = single.map(|(_, technique)| technique.description.as_str()).collect();
        hints[number % hints.len()]
    }
}

fn fault(error: impl ToString) -> Fault {
    Fault::new(error.to_string())
}
