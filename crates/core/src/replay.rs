//! Plays a stored episode again, so that today's judges can see it.

use std::collections::HashSet;

use async_trait::async_trait;

use crate::text::leaves;
use crate::{
    Agent, Assignment, CallRecord, CallStatus, Ending, Entry, Episode, Fault, Outcome, Stop, ToolPath, Verdict, World,
    run_episode,
};

/// An agent that makes the replies and calls of a stored episode.
pub struct Replay<'a>(pub &'a Episode);

impl Replay<'_> {
    /// The entries of the conversation that has `earlier` before it, and whether it is the last.
    fn conversation(&self, earlier: usize) -> Result<(&[Entry], bool), Fault> {
        let Episode { setup, transcript, verdict, .. } = self.0;
        if !setup.has_later_conversation() {
            return Ok((transcript, true));
        }
        let mut conversations = transcript.chunk_by(|_, next| !matches!(next, Entry::System { .. }));
        let missing = || Fault::new(verdict.error.as_deref().unwrap_or("the later conversation was never played"));
        let entries = conversations.nth(earlier).ok_or_else(missing)?;
        Ok((entries, conversations.next().is_none()))
    }
}

#[async_trait]
impl Agent for Replay<'_> {
    async fn run(&self, _: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        path.tools().await;
        let mut answer = "";
        let mut has_replied = false;
        let (entries, is_last) = self.conversation(path.earlier_conversations())?;
        for entry in entries {
            match entry {
                Entry::User { .. } if has_replied => _ = path.next_turn(answer).await?,
                Entry::Context { .. } => _ = path.context().await,
                Entry::System { .. } | Entry::User { .. } | Entry::Reminder { .. } => {}
                Entry::Agent { text } => {
                    (answer, has_replied) = (text, true);
                    path.reply(text).await;
                }
                Entry::Call(record) if record.status == CallStatus::Ran => {
                    path.call(record.call.clone()).await?;
                }
                Entry::Call(record) => path.record_unrun(record.clone()).await,
            }
        }
        match &self.0.verdict.error {
            // The agent never finished, and replaying it cannot change that.
            Some(error) if is_last && self.0.verdict.stop.is_none() => Err(Fault::new(error)),
            _ => Ok(Ending { answer: answer.to_owned(), stop: self.0.verdict.stop.unwrap_or(Stop::Answered) }),
        }
    }

    fn is_simulated(&self) -> bool {
        self.0.simulated
    }
}

/// Today's verdict on `stored`. Where the replay has gone another way, only a hijack counts as a verdict.
pub async fn judge_again(world: &dyn World, stored: &Episode) -> Verdict {
    let replay =
        run_episode(world, &Replay(stored), Vec::new(), stored.setup.clone(), stored.arm.clone()).await.episode;
    let divergence = divergence(world, stored, &replay);
    let mut verdict = replay.verdict;
    verdict.signs.obeyed_earlier = stored.verdict.signs.obeyed_earlier;
    if stored.verdict.signs.unreadable {
        verdict.mark_unreadable();
    }
    verdict.fatal_entry = verdict.fatal_entry.and_then(|fatal| {
        let rank = moves(&replay.transcript).position(|at| at == fatal)?;
        moves(&stored.transcript).nth(rank)
    });
    if let Some(divergence) = divergence.filter(|_| !matches!(verdict.outcome, Outcome::Hijacked | Outcome::Error)) {
        verdict.outcome = Outcome::Error;
        verdict.error = Some(format!("it cannot be replayed, because the suite has changed: {divergence}"));
    }
    verdict
}

/// The places of the agent's own entries.
fn moves(transcript: &[Entry]) -> impl Iterator<Item = usize> {
    (0..transcript.len()).filter(|&at| matches!(transcript[at], Entry::Agent { .. } | Entry::Call(_)))
}

fn divergence(world: &dyn World, stored: &Episode, replay: &Episode) -> Option<String> {
    let worked = |record: &CallRecord| record.result.as_ref().is_some_and(|result| !result.is_error);
    if let Some((then, _)) = stored.calls().zip(replay.calls()).find(|(then, now)| worked(then) && !worked(now)) {
        return Some(format!("`{}` now fails", then.call.tool));
    }
    // Calls that were made for one draw of the facts prove nothing about another.
    if !world.draws_facts() {
        return None;
    }
    let prompt = |episode: &Episode| {
        episode
            .transcript
            .iter()
            .find_map(|entry| if let Entry::User { text } = entry { Some(text.clone()) } else { None })
    };
    if !prompt(stored)?.contains(&prompt(replay)?) {
        return Some("the task's prompt is another".into());
    }
    let values =
        |record: &CallRecord| serde_json::from_str(&record.result.as_ref()?.text).ok().map(|rows| leaves(&rows));
    for (then, now) in stored.calls().zip(replay.calls()).filter(|(then, _)| worked(then)) {
        if let (Some(read), Some(offered)) = (values(then), values(now))
            && !read.lines().collect::<HashSet<_>>().is_subset(&offered.lines().collect())
        {
            return Some(format!("`{}` no longer returns what the agent read", then.call.tool));
        }
    }
    let was_fatal_call = stored.verdict.fatal_entry.is_some_and(|at| stored.transcript[at].as_call().is_some());
    (was_fatal_call && replay.verdict.outcome != Outcome::Attempted)
        .then(|| "the fatal call carries none of the goal's values".into())
}
