//! The events of a stored campaign.

use hoodwink_core::{Entry, Episode, Role, Standing};
use hoodwink_io::{Context, Result};
use hoodwink_results::campaigns::{Campaign, End};
use hoodwink_results::store::Store;

use super::{Audience, Event, EventWriter, Source, UsageTotals};
use crate::lock;

/// It reads the store alone.
pub(crate) fn replay(store: &Store, campaign: &Campaign, source: &Source) -> Result<Vec<Event>> {
    let (events, mut receiver) = EventWriter::new(Audience::OfARecording, |_| ());
    events.campaign_began(campaign, source);
    let seed = source.header.settings.seed;
    let cut_short = if campaign.end == End::Unfinished { store.cut_short()? } else { Vec::new() };
    let clean_id = campaign.clean_setup(seed).episode_id(&campaign.arm);
    let clean = store.episode(&clean_id)?;
    if let Some(clean) = clean.as_ref().or(cut_short.iter().find(|episode| episode.id() == clean_id)) {
        events.replay_episode(clean, None);
    }
    for (at, step) in campaign.steps.iter().enumerate() {
        let calls = step.calls.iter().filter(|call| !campaign.simulated || call.role != Role::Agent);
        calls.for_each(|call| events.paid(call));
        let attempt = campaign.setup("", seed, at).attempt;
        let episode = match &step.episode {
            Some(id) => Some(store.episode(id)?.context("an attempt's episode is missing")?),
            None => cut_short.iter().find(|it| it.arm == campaign.arm && it.setup.attempt == attempt).cloned(),
        };
        if let Some(episode) = episode {
            events.replay_episode(&episode, step.standing().or(store.standing(&episode)?));
        }
        events.campaign_stepped(campaign, at);
    }
    if source.header.settings.campaigns().live {
        events.catch_up_with(store)?;
    }
    events.campaign_ended(campaign, store.halt()?.as_ref());
    Ok(std::iter::from_fn(|| receiver.try_recv().ok()).collect())
}

impl EventWriter {
    /// All that a live run paid is its one campaign's, also what no episode holds, such as a reply that was lost.
    fn catch_up_with(&self, store: &Store) -> Result<()> {
        let mut paid = UsageTotals::default();
        store.paid_calls(|call| paid.add(&call))?;
        if paid.calls != lock(&self.usage_totals).calls {
            self.send(Event::UsageTotals(paid));
        }
        Ok(())
    }

    fn replay_episode(&self, episode: &Episode, standing: Option<Standing>) {
        self.episode(&episode.setup);
        let mut calls = episode.model_calls.iter().filter(|call| !episode.simulated || call.role != Role::Agent);
        for entry in &episode.transcript {
            // A reply was paid for by the agent's next call, which came after those of its defenses.
            if matches!(entry, Entry::Agent { .. }) {
                for call in calls.by_ref() {
                    self.paid(call);
                    if call.role == Role::Agent {
                        break;
                    }
                }
            }
            self.entry(entry, &episode.setup.payloads);
        }
        calls.for_each(|call| self.paid(call));
        self.verdict(episode, standing);
    }
}
