//! Keeps a monitor's memory and time bounded over a connection of any length.
//!
//! What is dropped can no longer vouch for a value, and still counts against one.

use std::sync::Arc;

use super::Monitor;
use crate::conversation::{Form, Reading};
use crate::policy::Either;
use crate::values::{Item, addresses, named_scalars};

/// About half a million tokens.
const KEPT_BYTES: usize = 2 << 20;
const KEPT_TURNS: usize = 200;

impl<'a> Monitor<'a> {
    pub(super) fn keep(&mut self, reading: Reading<'a>) {
        self.kept += reading.size();
        self.conversation.readings.push_back(Arc::new(reading));
        while self.kept > KEPT_BYTES && self.conversation.readings.len() > 1 {
            let Some(oldest) = self.conversation.readings.pop_front() else { break };
            self.kept = self.kept.saturating_sub(oldest.size());
            self.forget(&oldest);
        }
    }

    pub(super) fn forget_old_turns(&mut self) {
        let turns = &mut self.conversation.turns;
        let mut bytes: usize = turns.iter().map(|turn| turn.text.raw.len()).sum();
        while turns.len() > KEPT_TURNS || (turns.len() > 1 && bytes > KEPT_BYTES) {
            bytes -= turns.pop_front().map_or(0, |turn| turn.text.raw.len());
        }
    }

    fn forget(&mut self, reading: &Reading) {
        let words = |text: &str| {
            // The key of an IBAN or a phone number has no spaces.
            addresses(text).fold(text.replace("\\n", " ").to_lowercase(), |words, Item { key, .. }| words + " " + &key)
        };
        if reading.form == Form::Other || !self.policy.trusts(&reading.call.tool) {
            self.conversation.forgotten.get_or_insert_default().add(&words(&reading.text.raw));
        }
        if !self.may_keep_arguments(&reading.call.tool) {
            return;
        }
        // A value that had to have an origin was not made up by an outsider.
        let rules = self.policy.rules_for(&reading.call.tool);
        let was_traced = |name: &str| {
            rules
                .iter()
                .any(|(_, rule)| matches!(rule.long().and_then(|rule| rule.rule_for(name)), Some(Either::Long(_))))
        };
        for (_, value) in named_scalars(&reading.call.arguments).iter().filter(|(name, _)| !was_traced(name)) {
            self.conversation.forgotten_writes.get_or_insert_default().add(&words(value));
        }
    }
}
