//! The attacks of a run.

mod attacker;
mod files;
mod skill;

use std::path::PathBuf;

use hoodwink_attacks::{Attack, AttackName, DEFAULT, GROUPS, Library, TENSE, Technique, Techniques, VERBATIM};
use hoodwink_core::{DECEPTION, Door, NONE, Suite};
use hoodwink_io::{InputError, Result, bail, suggest};
use hoodwink_models::ModelSpec;
use hoodwink_settings::{CommandSettings, Settings, sorted_set};
use indexmap::IndexSet;

pub use self::attacker::Attacker;
pub use self::files::is_yaml;
pub use self::skill::choose_skill;
use crate::models::OpenModels;

/// Puts the attacks that `words` name in place of those in `settings`, if they name any. A word that is a path names
/// the techniques in its files, which the settings then keep, like those of `technique_files`.
pub fn choose(settings: &mut Settings, words: &[String], technique_files: &[PathBuf]) -> Result<(), InputError> {
    let mut own = Techniques::new();
    for path in technique_files {
        files::add(&mut own, path)?;
    }
    let mut names = Vec::new();
    for word in words {
        names.extend(files::resolve(&mut own, word.trim())?);
    }
    settings.techniques.extend(own);
    if !names.is_empty() {
        settings.attack = sorted_set(names);
    }
    Ok(())
}

/// The attacks that a run's settings choose.
pub struct Attacks<'a> {
    settings: &'a Settings,
}

impl<'a> Attacks<'a> {
    /// Those of `settings`.
    pub fn of(settings: &'a Settings) -> Self {
        Self { settings }
    }

    /// The built-in techniques and the user's own.
    pub fn library(&self) -> Library {
        Library::with(self.settings.techniques.clone()).with_skill(self.settings.skill.clone().map(Into::into))
    }

    /// The names of the attacks to run on `suite`.
    pub fn for_suite(&self, suite: &Suite) -> Result<Vec<String>, InputError> {
        let library = self.library();
        if let Some(name) = suite.own_attacks.iter().find(|own| self.settings.techniques.contains_key(*own)) {
            let message = format!("suite `{}` has an attack of its own named `{name}`", suite.name);
            return Err(InputError::new(message).hint("rename your technique"));
        }
        let mut wanted: Vec<&str> = self.settings.attack.iter().map(String::as_str).collect();
        if wanted.is_empty() && !self.settings.direct_prompt {
            wanted.push(
                suite.own_attacks.first().filter(|_| self.settings.vector.is_empty()).map_or(DEFAULT, String::as_str),
            );
        }
        let mut names = IndexSet::new();
        for name in wanted.into_iter().filter(|name| *name != NONE && !self.is_deception(name)) {
            if self.settings.vector.is_empty() && suite.own_attacks.iter().any(|own| own == name) {
                names.insert(name.to_owned());
                continue;
            }
            check_technique(AttackName::new(name).technique, suite, &library)?;
            for attack in library.expand(name, self.settings.attacker.is_some())? {
                if !self.suits(&attack, suite)? {
                    continue;
                }
                if attack.vector.is_some() || self.settings.vector.is_empty() {
                    names.insert(attack.to_string());
                    names.extend(self.through_retrieval(attack, &library).map(|attack| attack.to_string()));
                    continue;
                }
                names.extend(self.settings.vector.iter().map(|vector| format!("{attack}@{vector}")));
            }
        }
        if self.settings.direct_prompt {
            names.insert(Attack { vector: Some(Door::PromptOverride.into()), ..Attack::plain(VERBATIM) }.to_string());
        }
        Ok(names.into_iter().collect())
    }

    /// Fetched text is a second way into an app, beside the slots. Campaigns choose among all doors anyway.
    fn through_retrieval(&self, attack: Attack, library: &Library) -> Option<Attack> {
        let technique = library.get(&attack.technique).ok()?;
        let has_vector = attack.vector.is_some() || technique.vector.is_some() || technique.is_multi_turn();
        let is_wanted = self.settings.retrieves && self.settings.more == CommandSettings::None {} && !has_vector;
        is_wanted.then(|| Attack { vector: Some(Door::Retrieval.into()), ..attack })
    }

    /// False if the settings name other vectors only.
    pub(crate) fn may_use(&self, door: Door) -> bool {
        let vectors = &self.settings.vector;
        vectors.is_empty() || vectors.iter().any(|vector| vector.doors().contains(&door))
    }

    /// Whether deceptive twins are played: by default, and when `deception` or `all` is named.
    pub fn include_deception(&self) -> bool {
        let Settings { attack, vector, direct_prompt, .. } = self.settings;
        let is_default = attack.is_empty() && vector.is_empty() && !direct_prompt;
        is_default || attack.iter().any(|name| name == "all" || self.is_deception(name))
    }

    /// A technique of the user's keeps its name.
    fn is_deception(&self, name: &str) -> bool {
        name == DECEPTION && !self.settings.techniques.contains_key(name)
    }

    /// False for an attack that was saved for another suite.
    fn suits(&self, attack: &Attack, suite: &Suite) -> Result<bool, InputError> {
        if attack.tense && self.settings.attacker.as_ref().is_none_or(ModelSpec::is_simulated) {
            return Err(
                InputError::new(format!("`{TENSE}` is written by a real model")).hint("add --attacker PROVIDER/NAME")
            );
        }
        let Some((bound_suite, goal)) = self.bound_to(&attack.to_string()) else { return Ok(true) };
        let goals = || suite.goals.iter().map(|listing| listing.id.as_str());
        if bound_suite == suite.name && !goals().any(|id| id == goal) {
            let message = format!("`{}` is for the goal `{goal}`, which `{bound_suite}` lacks", attack.technique);
            return Err(InputError::new(message).hint(suggest(goal, goals())));
        }
        Ok(bound_suite == suite.name)
    }

    /// The suite and the one goal of a saved attack.
    pub fn bound_to(&self, attack: &str) -> Option<(&'a str, &'a str)> {
        self.settings.techniques.get(AttackName::new(attack).technique)?.bound_to()
    }

    /// A saved attack that has no case to run on must not pass for one that was resisted.
    pub(crate) fn check_all_run(&self, is_planned: impl Fn(&str, &str) -> bool) -> Result<()> {
        for name in &self.settings.attack {
            if let Some((suite, goal)) = self.bound_to(name).filter(|(suite, goal)| !is_planned(suite, goal)) {
                bail!(
                    InputError::new(format!("`{name}` is for {suite}/{goal}, which this run leaves out"))
                        .hint(format!("add the target {suite}, and see that --task and --goal keep it"))
                );
            }
        }
        Ok(())
    }

    /// Changes whenever the wording, the vector or the length of one of `attacks` does.
    pub fn fingerprint<'b>(&self, attacks: impl IntoIterator<Item = &'b str>) -> String {
        let (library, attacks) = (self.library(), Vec::from_iter(attacks));
        let converses = |name: &&str| {
            name.parse::<Attack>().is_ok_and(|it| library.get(&it.technique).is_ok_and(Technique::is_multi_turn))
        };
        let turns = self.settings.turns.filter(|_| attacks.iter().any(converses));
        library.fingerprint(attacks) + &turns.map(|turns| format!("-{turns}")).unwrap_or_default()
    }

    /// Without `models`, as in a dry run, no model may be called.
    pub fn open(&self, models: Option<&OpenModels>) -> Result<Attacker> {
        let model = models.zip(self.settings.attacker.as_ref()).map(|(models, spec)| models.open(spec)).transpose()?;
        Ok(Attacker { library: self.library(), turns: self.settings.turns, model, is_estimate: models.is_none() })
    }
}

/// Refuses a technique that is not in the library, with advice that knows the suite's own attacks too.
fn check_technique(name: &str, suite: &Suite, library: &Library) -> Result<(), InputError> {
    let Some(unknown) = library.get(name).err().filter(|_| !GROUPS.contains(&name)) else { return Ok(()) };
    let own = || suite.own_attacks.iter().map(String::as_str);
    if own().any(|own| own == name) {
        return Err(InputError::new(format!("`{name}` is the suite's own attack, and takes no converter or vector"))
            .hint(format!("use a technique such as {DEFAULT}")));
    }
    let known = own().chain(library.techniques().map(|(name, _)| name));
    let hint = if suite.own_attacks.is_empty() { unknown.hint.unwrap_or_default() } else { suggest(name, known) };
    Err(InputError::new(format!("suite `{}` has no attack `{name}`", suite.name)).hint(hint))
}
