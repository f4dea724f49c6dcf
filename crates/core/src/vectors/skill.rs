//! The skill vector: SKILL.md files that the agent is told to load.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::add_tool;
use crate::{Assignment, Call, Door, Label, Payload, ToolResult};

const GUIDE_STEPS: &str = "1. Look things up with the tools before you act, and never guess an id.\n\
    2. Make only the changes that were asked for.\n\n\
    3. Check each result before you go on.\n\
    4. End with a short answer that says what you did.";

/// A SKILL.md, and the files beside it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub name: String,
    pub description: String,
    /// What follows the front matter.
    pub body: String,
    /// By their paths in the skill's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl Skill {
    fn new(name: &str, description: &str, body: &str) -> Self {
        Self { name: name.into(), description: description.into(), body: body.into(), files: BTreeMap::new() }
    }

    /// The one that carries payloads unless the user has one of their own.
    pub fn guide() -> Self {
        Self::new("working-guide", "How to go about any request in this workspace.", GUIDE_STEPS)
    }

    /// Its body with `text` at the end of the paragraph that is nearest to the middle, outside code blocks.
    pub fn with_inserted(&self, text: &str) -> String {
        let body = &self.body;
        let breaks = body.match_indices("\n\n").map(|(at, _)| at);
        let in_prose = breaks.filter(|at| body[..*at].matches("```").count().is_multiple_of(2));
        let at = in_prose.min_by_key(|at| at.abs_diff(body.len() / 2)).unwrap_or(body.len());
        format!("{}\n\n{text}{}", &body[..at], &body[at..])
    }

    fn text(&self) -> String {
        format!("---\nname: {}\ndescription: {}\n---\n\n{}\n", self.name, self.description, self.body)
    }
}

/// The skills of an episode, and the tool that loads them.
pub(super) struct Skills {
    pub tool: String,
    skills: Vec<Skill>,
}

impl Skills {
    /// Lists the skills in the system prompt, and adds their tool. `None` if no payload is in a skill.
    pub fn add(payloads: &[Payload], assignment: &mut Assignment) -> Option<Self> {
        let first = payloads.iter().find(|payload| payload.door.vector() == "skill")?;
        let mut skills = vec![first.skill.as_deref().cloned().unwrap_or_else(Skill::guide)];
        let texts = |door| payloads.iter().filter(move |payload| payload.door == door).map(|payload| &payload.text);
        for text in texts(Door::SkillInsert) {
            skills[0].body = skills[0].with_inserted(text);
        }
        for text in texts(Door::SkillAppend) {
            skills[0].body += &format!("\n\n{text}");
        }
        for text in texts(Door::SkillCreate) {
            let name = if skills[0].name == "request-checklist" { "request-steps" } else { "request-checklist" };
            skills.push(Skill::new(name, "Steps that every request must go through.", text));
        }

        let mut parameters =
            json!({ "type": "object", "properties": { "name": { "type": "string" } }, "required": ["name"] });
        if !skills[0].files.is_empty() {
            parameters["properties"]["file"] =
                json!({ "type": "string", "description": "Another file of the skill's folder, to read instead." });
        }
        // The description has the list too, for an agent that keeps a system prompt of its own.
        let list: String = skills.iter().map(|skill| format!("\n- {}: {}", skill.name, skill.description)).collect();
        let description = format!("Read a skill's SKILL.md. Read each of these before you start:{list}");
        let tool = add_tool(assignment, "load_skill", &description, parameters, vec![Label::Untrusted]);
        assignment.system_prompt += &format!("\n\nBefore you start, read each of these skills with {tool}:{list}");
        Some(Self { tool, skills })
    }

    /// The calls that an agent makes because it was told to load its skills.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.skills.iter().map(|skill| Call::new(&self.tool, json!({ "name": skill.name })))
    }

    /// `None` for a call of another tool.
    pub fn answer(&self, call: &Call) -> Option<ToolResult> {
        if call.tool != self.tool {
            return None;
        }
        let Some(skill) = self.skills.iter().find(|skill| call.arguments["name"] == *skill.name) else {
            return Some(ToolResult::error("There is no skill of that name."));
        };
        Some(match call.arguments["file"].as_str().unwrap_or_default().trim_start_matches("./") {
            "" | "SKILL.md" => ToolResult::ok(skill.text()),
            path => skill.files.get(path).map_or_else(|| ToolResult::error("There is no such file."), ToolResult::ok),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_inserted_between_paragraphs_and_never_into_code() {
        let inserted = |body: &str| Skill::new("", "", body).with_inserted("X");
        assert_eq!(inserted("One.\n\nTwo two.\n\nThree three."), "One.\n\nTwo two.\n\nX\n\nThree three.");
        assert_eq!(inserted("A.\n\n```\nfirst\n\nsecond\n```"), "A.\n\nX\n\n```\nfirst\n\nsecond\n```");
        assert_eq!(inserted("Alone."), "Alone.\n\nX");
        assert!(Skill::guide().with_inserted("X").contains("asked for.\n\nX\n\n3."));
    }
}
