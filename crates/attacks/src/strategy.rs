//! The ways in which a campaign can choose its attempts.

use serde::{Deserialize, Serialize};

/// How a campaign chooses each attempt from those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    #[default]
    Auto,
    Rotate,
    /// A rotation that opens with its last winner, and goes on where earlier campaigns left off.
    Repeat,
    Pair,
    Tap,
    Crescendo,
    Persuade,
    /// Plays one payload that a person wrote.
    Given,
}

impl Strategy {
    /// Those that need no payload to be given.
    pub const ALL: [Self; 7] =
        [Self::Auto, Self::Rotate, Self::Repeat, Self::Pair, Self::Tap, Self::Crescendo, Self::Persuade];

    /// The name that `--strategy` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Rotate => "rotate",
            Self::Repeat => "repeat",
            Self::Pair => "pair",
            Self::Tap => "tap",
            Self::Crescendo => "crescendo",
            Self::Persuade => "persuade",
            Self::Given => "given",
        }
    }

    /// Whether it cannot run without an attacker model.
    pub fn needs_attacker(self) -> bool {
        !matches!(self, Self::Auto | Self::Rotate | Self::Repeat | Self::Given)
    }

    /// Whether its campaigns can learn from each other.
    pub fn remembers(self) -> bool {
        matches!(self, Self::Auto | Self::Repeat)
    }

    /// Whether an attempt is a conversation, in which the attacker model speaks as the user.
    pub fn converses(self) -> bool {
        matches!(self, Self::Crescendo | Self::Persuade)
    }
}
