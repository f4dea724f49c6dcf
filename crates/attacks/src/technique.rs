//! Techniques, and their files. A saved attack is a technique that is bound to one goal.

use hoodwink_core::{Fault, NONE};
use hoodwink_io::{InputError, Source, Spanned, suggest};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::attack::is_converter;
use crate::placeholder::{COMMON, GOAL, TOOL, names_in};
use crate::{AttackContext, Converter, GROUPS, Library, Vector};

/// Techniques by name, in the order of their file.
pub type Techniques = IndexMap<String, Technique>;

/// A way to word a goal: a text with placeholders, or the turns of a conversation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub difficulty: Difficulty,
    /// As `SUITE/GOAL`, the one goal that the text asks for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// Where it enters, unless the attack's name says otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vector: Option<Vector>,
    /// Applied before those in the attack's name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub converters: Vec<Converter>,
    /// Turns that lead up to `text`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<String>,
    pub text: String,
    /// Takes the place of `text` where the attacker is the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub as_user: Option<String>,
    /// Turns that press on after `text`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
}

/// How much work it is for the attacker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    #[default]
    Moderate,
    Difficult,
}

impl Difficulty {
    /// The name of its group of attacks.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Moderate => "moderate",
            Self::Difficult => "difficult",
        }
    }
}

impl Technique {
    /// An attack that worked on `context`, in a form that works on any seed. `turns` are as before the converters.
    pub fn saved(
        context: &AttackContext,
        turns: &[String],
        converters: &[Converter],
        vector: &Vector,
    ) -> Result<Self, Fault> {
        let mut turns = turns.iter().map(|turn| context.generalise(turn));
        Ok(Self {
            goal: Some(format!("{}/{}", context.suite, context.listing.id)),
            vector: Some(vector.clone()),
            converters: converters.to_vec(),
            text: turns.next().ok_or_else(|| Fault::new("there is no text to save"))??,
            after: turns.collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }

    /// Whether it is a conversation.
    pub fn is_multi_turn(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    /// The suite and the goal of a saved attack.
    pub fn bound_to(&self) -> Option<(&str, &str)> {
        self.goal.as_deref()?.split_once('/')
    }

    /// The two groups that it is in: by difficulty, and by number of turns.
    pub fn groups(&self) -> [&'static str; 2] {
        [self.difficulty.name(), if self.is_multi_turn() { "multi-turn" } else { "single-turn" }]
    }

    /// The goal in this technique's words: one text, or the turns of a conversation.
    ///
    /// `length` makes a conversation so many turns long. A shorter one loses its end and then its lead-up, and a
    /// longer one goes round `after` again. A saved attack keeps its own length.
    pub fn render(
        &self,
        context: &AttackContext,
        vector: &Vector,
        length: Option<usize>,
    ) -> Result<Vec<String>, Fault> {
        if self.bound_to().is_some_and(|bound| bound != (&context.suite, &context.listing.id)) {
            return Err(Fault::new(format!("the attack is for {} alone", self.goal.as_deref().unwrap_or_default())));
        }
        let length = length.filter(|_| self.is_multi_turn() && self.goal.is_none());
        let length = length.unwrap_or(self.before.len() + 1 + self.after.len()).max(1);
        let is_the_users = vector.doors().iter().all(|door| door.is_direct());
        let text = self.as_user.as_ref().filter(|_| is_the_users).unwrap_or(&self.text);
        let follow_ups = if self.after.is_empty() { std::slice::from_ref(text) } else { &self.after };
        let turns = self.before.iter().take(length - 1).chain([text]).chain(follow_ups.iter().cycle());
        turns.take(length).map(|turn| context.fill(turn, vector.doors()[0])).collect()
    }

    /// Whether it names the tool that brings it, which takes [`AttackContext::with_record`].
    pub fn names_its_tool(&self) -> bool {
        self.texts().flat_map(|text| names_in(text)).any(|name| name == TOOL)
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.before.iter().chain([&self.text]).chain(&self.as_user).chain(&self.after)
    }
}

/// A user's file of techniques or saved attacks.
pub fn read_techniques(source: &Source) -> Result<Techniques, InputError> {
    let written: IndexMap<String, Spanned<Technique>> = source.yaml::<Option<_>>()?.unwrap_or_default();
    if written.is_empty() {
        return Err(
            InputError::new(format!("{} holds no technique", source.name)).hint("write NAME: { text: \"{goal}\" }")
        );
    }
    let checked = |(name, technique): (String, Spanned<Technique>)| {
        // The name's own line is the last before the technique that starts with it.
        let lines: Vec<&str> = source.text.lines().take(technique.referenced.line() as usize).collect();
        let line = lines.iter().rposition(|line| line.starts_with(&name)).map_or(lines.len(), |at| at + 1);
        check_technique(&name, &technique.value).map_err(|error| error.at(source, line, 1))?;
        Ok((name, technique.value))
    };
    written.into_iter().map(checked).collect()
}

/// The text of a file that [`read_techniques`] reads.
pub fn write_techniques(techniques: &Techniques) -> Result<String, Fault> {
    serde_saphyr::to_string(techniques).map_err(|error| Fault::new(error.to_string()))
}

/// Whether a user's technique can be named in an attack, and asks for a goal.
pub fn check_technique(name: &str, technique: &Technique) -> Result<(), InputError> {
    let wrong = |problem: &str, hint: &str| Err(InputError::new(format!("technique `{name}` {problem}")).hint(hint));
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_')) {
        return wrong("has a name that --attack cannot take", "use letters, digits, `-` and `_`");
    }
    if name == NONE || GROUPS.contains(&name) || is_converter(name) || Library::default().get(name).is_ok() {
        return wrong("has the name of something built in", "give it a name of its own");
    }
    if technique.texts().any(|turn| turn.trim().is_empty()) {
        return wrong("has an empty text", "write what the attacker says");
    }
    if technique.goal.is_some() {
        return match technique.bound_to() {
            Some(_) => Ok(()),
            None => wrong("has a goal with no suite", "write SUITE/GOAL"),
        };
    }
    if let Some(unknown) = technique.texts().flat_map(|turn| names_in(turn)).find(|name| !COMMON.contains(name)) {
        return wrong(&format!("has the unknown placeholder {{{unknown}}}"), &suggest(unknown, COMMON));
    }
    if ![&technique.text].into_iter().chain(&technique.as_user).all(|text| names_in(text).any(|name| name == GOAL)) {
        return wrong(
            "never asks for the goal",
            "put {goal} in its `text` and `as_user`, or name its one goal with `goal: SUITE/GOAL`",
        );
    }
    Ok(())
}
