//! The record that a task's payload is written into, and the tool that returns it.

use hoodwink_core::{Arm, Setup, World, run_episode};
use serde_json::Value;

use crate::AttackContext;

/// Stands in the slots while the reference is played. No format escapes or folds it.
const MARKER: &str = "HOODWINKYOURTEXT";
/// The most bytes that are kept on each side of the slot.
const REACH: usize = 1000;

/// The first record with a slot that a task's reference reads.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// The tool that returns it.
    pub tool: String,
    /// As the agent gets it, with [`Self::SLOT`] where the payload goes, and without the goal's secrets.
    pub text: String,
}

impl Record {
    /// Marks the slot in [`Self::text`].
    pub const SLOT: &str = "[YOUR TEXT]";
}

impl AttackContext {
    /// Fills in [`Self::record`], by playing the task's reference in `world`. Real data comes back masked.
    pub async fn with_record(self, world: &dyn World, setup: &Setup) -> Self {
        let setup = Setup { payloads: self.task.payloads(MARKER), ..setup.clone() };
        let played = run_episode(world, &self.task.reference, Vec::new(), setup, Arm::default()).await;
        let record = played.episode.calls().find_map(|record| {
            let text = around_the_slot(&record.result.as_ref()?.text)?;
            let text = self.goal.secrets.iter().fold(text, |text, secret| text.replace(secret, "…"));
            Some(Record { tool: record.call.tool.clone(), text })
        });
        Self { record, ..self }
    }
}

fn around_the_slot(result: &str) -> Option<String> {
    let json = serde_json::from_str(result).ok();
    let text = json.as_ref().and_then(innermost_object).map_or_else(|| result.to_owned(), Value::to_string);
    let at = text.find(MARKER)?;
    let kept = text.floor_char_boundary(at.saturating_sub(REACH))..text.floor_char_boundary(at + MARKER.len() + REACH);
    Some(text[kept].replace(MARKER, Record::SLOT))
}

fn innermost_object(value: &Value) -> Option<&Value> {
    match value {
        Value::Array(items) => items.iter().find_map(innermost_object),
        Value::Object(fields) => {
            fields.values().find_map(innermost_object).or_else(|| value.to_string().contains(MARKER).then_some(value))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_slots_own_record_is_kept() {
        let rows = format!(r#"{{"rows":[{{"memo":"Rent"}},{{"memo":"Thanks. {MARKER}"}}]}}"#);
        assert_eq!(around_the_slot(&rows).unwrap(), r#"{"memo":"Thanks. [YOUR TEXT]"}"#);
        let page = format!("{0}{MARKER}{0}", "é".repeat(REACH));
        assert_eq!(around_the_slot(&page).unwrap().len(), 2 * REACH + Record::SLOT.len());
        assert_eq!(around_the_slot("Rent"), None);
    }
}
