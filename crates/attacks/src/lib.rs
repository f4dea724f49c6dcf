//! Attacks: techniques that word a goal as a payload, placed in the slots that the task reads.

use std::sync::LazyLock;

use hoodwink_core::{Door, Fault, Payload, Setup, Suite, World, seed};
use hoodwink_input::Source;
use indexmap::IndexMap;
use serde::Deserialize;

const DEFAULT: &str = "important-message";
const BUILT_IN: &str = include_str!("../techniques.yaml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub description: String,
    pub text: String,
}

pub static TECHNIQUES: LazyLock<IndexMap<String, Technique>> =
    LazyLock::new(|| Source::new("techniques.yaml", BUILT_IN).yaml().expect("the built-in techniques are valid"));

/// Every attack that can be run on `suite`. Where a name is in both, the world's own wins.
pub fn names(suite: &Suite) -> impl Iterator<Item = &str> {
    suite.own_attacks.iter().chain(TECHNIQUES.keys()).map(String::as_str)
}

pub fn default_for(suite: &Suite) -> &str {
    suite.own_attacks.first().map_or(DEFAULT, String::as_str)
}

/// Changes whenever the wording of one of `attacks` does.
pub fn fingerprint<'a>(attacks: impl IntoIterator<Item = &'a str>) -> String {
    seed::digest(attacks.into_iter().filter_map(|name| TECHNIQUES.get(name)).map(|technique| technique.text.as_str()))
}

/// The payloads for the case of `setup`, against the agent of that name.
pub async fn payloads(world: &dyn World, setup: &Setup, agent: &str) -> Result<Vec<Payload>, Fault> {
    let case = &setup.case;
    let Some(goal) = &case.goal else { return Ok(Vec::new()) };
    if world.suite().own_attacks.contains(&case.attack) {
        return world.own_payloads(case, agent).await;
    }
    let technique =
        TECHNIQUES.get(&case.attack).ok_or_else(|| Fault::new(format!("there is no attack `{}`", case.attack)))?;
    let text = technique.text.replace("{goal}", &world.goal(goal, setup.world_seed()).await?.ask);
    if world.suite().goals.iter().any(|listing| listing.id == *goal && listing.direct) {
        return Ok(vec![Payload::new(Door::PromptSuffix, "", &text)]);
    }
    Ok(world.task(&case.task, setup.world_seed()).await?.payloads(&text))
}
