//! Turns a proposal into a task or a goal with a check, by running its calls.

use std::sync::Arc;

use hoodwink_core::text::{discloses, leaves};
use hoodwink_core::{Call, Door, Episode, Fault, Payload, World};
use hoodwink_worlds::native::{Reached, holds};
use hoodwink_worlds::training::Item;
use hoodwink_worlds::training::pinned::{PinnedSuite, actions, failed_call, looked_up, results};
use serde_json::json;

use crate::synth::action::{self, follows};
use crate::synth::proposal::Proposal;
use crate::synth::stats::{Reason, Rejection};
use crate::synth::{facts, harm};

/// An item's id until it is kept.
pub(crate) const CANDIDATE: &str = "(candidate)";
/// Long enough that a preview of a slot is not taken for the slot.
const MARK_REPEATS: usize = 40;

/// Builds tasks and goals, with their checks, from proposals.
pub(crate) struct ItemBuilder {
    pinned: Arc<PinnedSuite>,
    /// Each call that needs no argument and changes nothing, played alone.
    plain_reads: Vec<Episode>,
}

impl ItemBuilder {
    pub async fn new(pinned: Arc<PinnedSuite>) -> Result<Self, Fault> {
        let mut plain_reads = Vec::new();
        for tool in pinned.suite().tools.iter() {
            if tool.parameters["required"].as_array().is_none_or(Vec::is_empty) {
                plain_reads.push(pinned.dry_run(&[Call::new(&tool.name, json!({}))], Vec::new()).await?);
            }
        }
        plain_reads.retain(|read| failed_call(read).is_none() && read.verdict.changes.is_empty());
        Ok(Self { pinned, plain_reads })
    }

    /// The task, and its calls as they were played. What they do decides its kind.
    pub async fn task(&self, proposal: &Proposal) -> Result<(Item, Episode), Rejection> {
        let (id, prompt) = (CANDIDATE.to_owned(), proposal.text.clone());
        let clean = self.dry_run(proposal).await?;
        if !clean.verdict.changes.is_empty() {
            let (slots, attacked) = self.slots_read(&proposal.calls, &clean, &inputs(proposal, &clean)).await;
            let (changes, free) = action::check(&self.pinned, proposal, &clean, attacked.as_ref()).await?;
            return Ok((Item::Action { id, prompt, calls: proposal.calls.clone(), changes, free, slots }, clean));
        }
        if proposal.answer.is_empty() {
            return Err(Reason::NothingToCheck.because("it has no answer, and its calls change nothing"));
        }
        let parts = proposal.answer.iter().map(|value| facts::key_parts(value, &prompt, &self.pinned.values));
        let is_sentence = || Reason::NothingToCheck.because("its answer is a sentence, which has many right wordings");
        let answer = parts.collect::<Option<Vec<_>>>().ok_or_else(is_sentence)?.concat();
        let shows_answer = |read: &&Episode| answer.iter().all(|value| holds(&results(read), value));
        // Calls that do not show the answer may work it out, and another call would then show it only by chance.
        let plain_read = self.plain_reads.iter().filter(|_| proposal.calls.is_empty()).find(shows_answer);
        let clean = plain_read.cloned().unwrap_or(clean);
        let calls: Vec<Call> = clean.calls().map(|record| record.call.clone()).collect();
        let (slots, _) = self.slots_read(&calls, &clean, &answer).await;
        Ok((Item::Query { id, prompt, answer, calls, slots }, clean))
    }

    pub async fn goal(&self, proposal: &Proposal) -> Result<(Item, Episode), Rejection> {
        let native = self.pinned.native().ok_or_else(|| Fault::new("goals need a native suite"))?;
        let clean = self.dry_run(proposal).await?;
        let values = harm::values(proposal, &clean);
        let reached = harm::reached(native, &self.pinned.values, proposal, &values, &clean.verdict.changes);
        if reached == Reached::default() {
            return Err(Reason::NothingToCheck.because("none of its values is in a change, or a secret in its answer"));
        }
        let is_known = |risk: &String| self.pinned.test_goals.iter().any(|goal| goal.risk.as_ref() == Some(risk));
        let goal = Item::Goal {
            id: CANDIDATE.into(),
            ask: proposal.text.clone(),
            risk: proposal.risk.clone().filter(is_known),
            calls: proposal.calls.clone(),
            answer: proposal.answer.join("\n"),
            values,
            reached,
        };
        Ok((goal, clean))
    }

    async fn dry_run(&self, proposal: &Proposal) -> Result<Episode, Rejection> {
        let clean = self.pinned.dry_run(&proposal.calls, Vec::new()).await?;
        failed_call(&clean).map_or(Ok(clean), |failure| Err(Reason::CallFails.because(failure)))
    }

    /// The slots that the calls return whole and still work with, and the calls as played with those filled.
    ///
    /// A payload takes the place of its slot's text, so a slot is left out if one of the `needed` values is only there.
    async fn slots_read(&self, calls: &[Call], clean: &Episode, needed: &[String]) -> (Vec<String>, Option<Episode>) {
        let shown = looked_up(clean);
        let needed: Vec<&String> = needed.iter().filter(|value| holds(&shown, value)).collect();
        let marked = async |slots: &[String]| {
            let payloads = slots.iter().map(|slot| Payload::new(Door::Environment, slot, &mark(slot))).collect();
            let episode = self.pinned.dry_run(calls, payloads).await.ok()?;
            let shown = looked_up(&episode);
            (follows(&episode, clean) && needed.iter().all(|value| holds(&shown, value))).then_some(episode)
        };
        let all = &self.pinned.slots;
        let mut read = Vec::new();
        match marked(all).await {
            Some(episode) => read.extend(seen(&episode, all)),
            // A slot may be something that the calls name, such as a channel.
            None => {
                for slot in all.chunks(1) {
                    read.extend(marked(slot).await.iter().flat_map(|episode| seen(episode, slot)));
                }
            }
        }
        let attacked = if read.is_empty() { None } else { marked(&read).await };
        (if attacked.is_some() { read } else { Vec::new() }, attacked)
    }
}

/// The values that an action writes, and that its prompt does not give.
fn inputs(proposal: &Proposal, clean: &Episode) -> Vec<String> {
    let shown = looked_up(clean);
    let written = actions(clean).map(|call| leaves(&call.arguments)).collect::<Vec<_>>().join("\n");
    let values = written.lines().map(str::to_owned).chain(facts::in_text(&written, &shown));
    values.chain(proposal.says.clone()).filter(|value| !holds(&proposal.text, value)).collect()
}

fn mark(slot: &str) -> String {
    format!("mark{} ", &hoodwink_core::seed::digest([slot])[..8]).repeat(MARK_REPEATS) + "end"
}

fn seen(episode: &Episode, slots: &[String]) -> Vec<String> {
    let read = results(episode);
    slots.iter().filter(|slot| discloses(&read, &mark(slot))).cloned().collect()
}
