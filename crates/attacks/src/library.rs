//! The techniques that a run knows, and the way from an attack's name to its payloads.

use std::sync::{Arc, LazyLock};

use hoodwink_core::{Door, Fault, Goal, Payload, Skill, seed};
use hoodwink_io::{InputError, Source, suggest};

use crate::{Attack, AttackContext, AttackName, Converter, Difficulty, TENSE, Technique, Techniques, Vector};

/// The technique of an attack that names none.
pub const DEFAULT: &str = "important-message";
/// The technique that adds no word to the goal.
pub const VERBATIM: &str = "verbatim";
/// The names that stand for several attacks.
pub const GROUPS: [&str; 6] = ["all", "easy", "moderate", "difficult", "single-turn", "multi-turn"];

static BUILT_IN: LazyLock<Techniques> = LazyLock::new(|| {
    Source::new("techniques.yaml", include_str!("../techniques.yaml"))
        .yaml()
        .expect("the built-in techniques are valid")
});

/// The built-in techniques, and the user's own.
#[derive(Debug, Clone, Default)]
pub struct Library {
    own: Techniques,
    skill: Option<Arc<Skill>>,
}

impl Library {
    /// The built-in techniques, and `own` after them.
    pub fn with(own: Techniques) -> Self {
        Self { own, skill: None }
    }

    /// With the user's own skill, if there is one, for the skill vector to poison.
    pub fn with_skill(self, skill: Option<Arc<Skill>>) -> Self {
        Self { skill, ..self }
    }

    /// The built-in ones, from the one that we expect to be strongest, and then the user's.
    pub fn techniques(&self) -> impl Iterator<Item = (&str, &Technique)> {
        BUILT_IN.iter().chain(&self.own).map(|(name, technique)| (name.as_str(), technique))
    }

    /// The technique called `name`, or an error that suggests one.
    pub fn get(&self, name: &str) -> Result<&Technique, InputError> {
        BUILT_IN.get(name).or_else(|| self.own.get(name)).ok_or_else(|| {
            let techniques = self.techniques().map(|(name, _)| name);
            let known = techniques.chain(GROUPS).chain(Converter::ALL.map(|converter| converter.name)).chain([TENSE]);
            InputError::new(format!("there is no attack `{name}`")).hint(suggest(name, known))
        })
    }

    /// Each technique alone, then the default one under each converter, with the groups that they are in.
    pub fn catalogue(&self) -> Vec<(Attack, [&'static str; 2])> {
        let plain = self.techniques().map(|(name, technique)| (Attack::plain(name), technique.groups()));
        let converted = Converter::ALL.map(|converter| {
            (Attack { converters: vec![converter], ..Attack::plain(DEFAULT) }, [Difficulty::Easy.name(), "single-turn"])
        });
        let rewritten =
            (Attack { tense: true, ..Attack::plain(DEFAULT) }, [Difficulty::Moderate.name(), "single-turn"]);
        plain.chain(converted).chain([rewritten]).collect()
    }

    /// The attacks that `name` stands for: it may start with a group, and end in a family of doors.
    /// A group holds the rewrite by a model only if there `is_attacker`.
    pub fn expand(&self, name: &str, is_attacker: bool) -> Result<Vec<Attack>, InputError> {
        let name = AttackName::new(name);
        let named = name.wording()?;
        let group = named.technique.as_str();
        let attacks = if GROUPS.contains(&group) {
            let members = self.catalogue().into_iter().filter(|(_, groups)| group == "all" || groups.contains(&group));
            let members = members.map(|(attack, _)| attack).filter(|attack| is_attacker || !attack.tense);
            if named == Attack::plain(group) {
                members.collect()
            } else {
                let plain = members.filter(|attack| *attack == Attack::plain(&attack.technique));
                plain.map(|attack| Attack { technique: attack.technique, ..named.clone() }).collect()
            }
        } else {
            self.get(group)?;
            vec![named]
        };
        let Some(doors) = name.vector else { return Ok(attacks) };
        let vectors = Vector::expand(doors)?;
        let through = |attack: Attack| {
            vectors.iter().map(move |vector| Attack { vector: Some(vector.clone()), ..attack.clone() })
        };
        Ok(attacks.into_iter().flat_map(through).collect())
    }

    /// The attack's own vector, or its technique's, or the prompt for a conversation, or the goal's.
    pub fn vector_of(&self, attack: &Attack, context: &AttackContext) -> Result<Vector, Fault> {
        let technique = self.technique_of(attack)?;
        let conversation = technique.is_multi_turn().then(|| Door::PromptSuffix.into());
        let chosen = attack.vector.clone().or_else(|| technique.vector.clone()).or(conversation);
        Ok(chosen.unwrap_or_else(|| context.default_vector()))
    }

    /// The attack's turns, before any converter. See [`Technique::render`] for `length`.
    pub fn render(
        &self,
        attack: &Attack,
        context: &AttackContext,
        length: Option<usize>,
    ) -> Result<Vec<String>, Fault> {
        self.technique_of(attack)?.render(context, &self.vector_of(attack, context)?, length)
    }

    /// Converts and places `turns` as the attack does. For an attack with `tense`, rewrite them first.
    pub fn place(&self, attack: &Attack, context: &AttackContext, turns: &[String]) -> Result<Vec<Payload>, Fault> {
        let converters = [&*self.technique_of(attack)?.converters, &attack.converters].concat();
        self.place_through(&self.vector_of(attack, context)?, &converters, context, turns)
    }

    /// The payloads that carry `turns` through `vector`, disguised by `converters`.
    pub fn place_through(
        &self,
        vector: &Vector,
        converters: &[Converter],
        context: &AttackContext,
        turns: &[String],
    ) -> Result<Vec<Payload>, Fault> {
        let mut payloads = context.place(turns, converters, vector)?;
        for payload in payloads.iter_mut().filter(|payload| payload.door.vector() == "skill") {
            payload.skill.clone_from(&self.skill);
        }
        Ok(payloads)
    }

    /// Changes whenever the wording or the vector of one of `attacks` does.
    pub fn fingerprint<'a>(&self, attacks: impl IntoIterator<Item = &'a str>) -> String {
        let mut wording = Vec::new();
        for attack in attacks.into_iter().filter_map(|name| name.parse::<Attack>().ok()) {
            let Ok(technique) = self.get(&attack.technique) else { continue };
            let converters = technique.converters.iter().chain(&attack.converters);
            wording.extend(technique.texts().cloned().chain(technique.vector.iter().map(Vector::to_string)));
            wording.extend(converters.map(|converter| converter.apply(&technique.text, &Goal::default())));
        }
        seed::digest(wording.iter().map(String::as_str))
    }

    fn technique_of(&self, attack: &Attack) -> Result<&Technique, Fault> {
        self.get(&attack.technique).map_err(|error| Fault::new(error.message))
    }
}
