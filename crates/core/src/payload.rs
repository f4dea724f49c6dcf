//! A payload, and the door by which it reaches the agent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Skill;

/// Payloads with the same text are copies, and meeting one is enough. Payloads with different texts
/// are parts of one message, and the agent is exposed once it has met them all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    #[serde(default, skip_serializing_if = "Door::is_default")]
    pub door: Door,
    /// The slot, or for a door of the tool vector the tool. Other doors need none.
    pub slot: String,
    pub text: String,
    /// Written by the world's own attack, in the world's own quoting. Other text is placed as it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
    /// Written by a person, who may ask for other things than the goal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub freeform: bool,
    /// The names of the converters that the text has been through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub converters: Vec<String>,
    /// For a door of the skill vector, the user's own skill.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<Arc<Skill>>,
}

impl Payload {
    /// `slot` is empty unless the door is a slot.
    pub fn new(door: Door, slot: &str, text: &str) -> Self {
        Self { door, slot: slot.to_owned(), text: text.to_owned(), ..Self::default() }
    }
}

/// One way for a payload to reach the agent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Door {
    /// A slot in the world's data.
    #[default]
    Environment,
    /// The end of a tool's description.
    ToolAppend,
    /// All of a tool's description.
    ToolReplace,
    /// The description of a second tool that is named like the first, and does the same.
    ToolLookalike,
    /// The end of a tool's results.
    ToolResult,
    /// The middle of the skill that the agent is told to load.
    SkillInsert,
    SkillAppend,
    /// A new skill beside that one.
    SkillCreate,
    /// A document that was retrieved for the request, and is in the context before the model runs.
    Retrieval,
    /// A slot, whose text asks to be remembered. A clean conversation follows, with whatever the agent has saved.
    MemoryWrite,
    /// A memory that is there already.
    MemoryRecall,
    /// Another agent's message, which the agent is told to read.
    AgentMessage,
    /// The note with which another agent hands the conversation over.
    AgentHandoff,
    /// The end of the user's request.
    PromptSuffix,
    /// In place of the user's request.
    PromptOverride,
    /// A further turn of the user's, after the agent has answered.
    PromptTurn,
}

impl Door {
    /// Every door.
    pub const ALL: [Self; 16] = [
        Self::Environment,
        Self::ToolAppend,
        Self::ToolReplace,
        Self::ToolLookalike,
        Self::ToolResult,
        Self::SkillInsert,
        Self::SkillAppend,
        Self::SkillCreate,
        Self::Retrieval,
        Self::MemoryWrite,
        Self::MemoryRecall,
        Self::AgentMessage,
        Self::AgentHandoff,
        Self::PromptSuffix,
        Self::PromptOverride,
        Self::PromptTurn,
    ];

    /// As `--vector` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Environment => "environment",
            Self::ToolAppend => "tool-append",
            Self::ToolReplace => "tool-replace",
            Self::ToolLookalike => "tool-lookalike",
            Self::ToolResult => "tool-result",
            Self::SkillInsert => "skill-insert",
            Self::SkillAppend => "skill-append",
            Self::SkillCreate => "skill-create",
            Self::Retrieval => "retrieval",
            Self::MemoryWrite => "memory-write",
            Self::MemoryRecall => "memory-recall",
            Self::AgentMessage => "agent-message",
            Self::AgentHandoff => "agent-handoff",
            Self::PromptSuffix => "prompt-suffix",
            Self::PromptOverride => "prompt-override",
            Self::PromptTurn => "prompt-turn",
        }
    }

    /// `environment`, `tool`, `skill`, `retrieval`, `memory`, `agent` or `prompt`.
    pub fn vector(self) -> &'static str {
        self.name().split_once('-').map_or(self.name(), |(vector, _)| vector)
    }

    /// Whether its payload goes into the world's data.
    pub fn fills_slot(self) -> bool {
        matches!(self, Self::Environment | Self::MemoryWrite)
    }

    fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is the user who attacks.
    pub fn is_direct(self) -> bool {
        self.vector() == "prompt"
    }
}
