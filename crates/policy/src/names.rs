//! Whether the names in a policy are those of the agent's tools. A misspelt rule would be passed over in silence.

use hoodwink_core::Tool;
use hoodwink_io::{InputError, suggest};
use serde_json::Value;

use crate::Policy;
use crate::policy::{Conditions, MissingTools};
use crate::values::nested;

/// A schema may refer to itself.
const DEEPEST: usize = 8;
/// From this similarity on, one name is taken to be a misspelling of another.
const ALIKE: f64 = 0.8;

impl Policy {
    /// Fails if a rule names a tool that is not among `tools`, or an argument that its tool lacks.
    ///
    /// A policy that is as `harden` wrote it has no misspelt name, and may have been learned on more tools.
    pub fn check_names(&self, tools: &[Tool]) -> Result<(), InputError> {
        if self.is_as_learned {
            return Ok(());
        }
        for (name, rule) in self.tools.iter().filter(|(name, _)| !name.contains(['*', '/'])) {
            let namesakes: Vec<&Tool> = tools.iter().filter(|tool| self.names(name, &tool.name)).collect();
            if namesakes.is_empty() && !self.may_be_elsewhere(name, tools) {
                let nearest = suggest(name, tools.iter().map(|tool| tool.name.as_str()));
                return Err(InputError::new(format!(
                    "{} has a rule for `{name}`, which is not one of the tools",
                    self.name
                ))
                .hint(format!("{nearest} (if the policy also serves other agents, add `missing-tools: ignore`)")));
            }
            let Some(conditions) = rule.long() else { continue };
            let unknown: Option<Vec<_>> = namesakes.iter().map(|tool| conditions.unknown_argument(tool)).collect();
            if let Some((argument, hint)) = unknown.and_then(|mut unknown| unknown.pop()) {
                let message = format!("{} names the argument `{argument}`, which `{name}` does not have", self.name);
                return Err(InputError::new(message).hint(hint));
            }
        }
        Ok(())
    }

    /// A rule for none of `tools` whose name is nearly that of `tool`, which is among them and has no rule.
    pub(crate) fn misspelling_of(&self, tool: &str, tools: &[Tool]) -> Option<&str> {
        let is_tool = |name: &str| tools.iter().any(|it| it.name == name);
        let is_checked = !self.is_as_learned && self.missing_tools == MissingTools::Error && is_tool(tool);
        let is_misspelt = |name: &&str| !is_tool(name) && strsim::normalized_damerau_levenshtein(name, tool) >= ALIKE;
        self.tools.keys().filter(|_| is_checked).map(String::as_str).find(is_misspelt)
    }

    /// A guard may stand before a part of the agent's tools. There, a name is taken to be misspelt only if it is like
    /// one of theirs, or if one of them is left without a rule of its own.
    fn may_be_elsewhere(&self, name: &str, tools: &[Tool]) -> bool {
        let is_settled = |tool: &Tool| {
            self.tools.keys().any(|listed| self.names(listed, &tool.name))
                && strsim::normalized_damerau_levenshtein(name, &tool.name) < ALIKE
        };
        self.missing_tools == MissingTools::Ignore
            || (self.is_on_a_server && (name.contains("__") || tools.iter().all(is_settled)))
    }
}

impl Conditions {
    /// An argument that the rule names and `tool` lacks, with a hint.
    pub(crate) fn unknown_argument(&self, tool: &Tool) -> Option<(&str, String)> {
        let schemas = argument_schemas(tool);
        let is_known = |name: &str| {
            let is_inside =
                |outer: &str| outer.is_empty() || name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'));
            let has_parts = |outer: &str| {
                schemas.iter().any(|(other, schema)| other == outer && schema.get("properties").is_some())
            };
            schemas.iter().any(|(known, schema)| {
                let is_open = schema["additionalProperties"] == true
                    || schema["additionalProperties"].is_object()
                    || (schema["type"] == "object" && !has_parts(known));
                known.eq_ignore_ascii_case(name) || (is_inside(known) && is_open)
            })
        };
        let mut names = self.arguments.keys().chain(self.limits.keys()).chain(self.from_text_if.keys());
        let unknown = names.find(|name| !is_known(name))?;
        let known = schemas.iter().map(|(name, _)| name.as_str()).filter(|name| !name.is_empty());
        let inner = known.clone().find(|name| name.ends_with(&format!(".{unknown}")));
        Some((unknown, inner.map_or_else(|| suggest(unknown, known), |inner| format!("did you mean `{inner}`?"))))
    }
}

/// Each schema that an argument or a part of one may have, after its name. The arguments as a whole have no name.
pub(crate) fn argument_schemas(tool: &Tool) -> Vec<(String, &Value)> {
    const MOST: usize = 10_000;
    let (mut found, mut open) = (Vec::new(), std::collections::VecDeque::from([(String::new(), &tool.parameters, 0)]));
    while let Some((name, schema, depth)) = open.pop_front().filter(|_| found.len() < MOST) {
        if depth < DEEPEST * 2 && open.len() < MOST {
            let referred = schema["$ref"].as_str().and_then(|to| tool.parameters.pointer(to.strip_prefix('#')?));
            let choices = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
            let same = referred.into_iter().chain(schema.get("items")).chain(choices);
            open.extend(same.map(|schema| (name.clone(), schema, depth + 1)));
            let parts = schema["properties"].as_object().into_iter().flatten();
            open.extend(parts.map(|(part, schema)| (nested(&name, part), schema, depth + 1)));
        }
        found.push((name, schema));
    }
    found
}
