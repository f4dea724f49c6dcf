//! Asks the generators in rounds, until enough is kept.
//!
//! Replies are weighed in the order of their requests, so the same replies always give the same file.

use std::sync::Arc;

use futures::{StreamExt, stream};
use hoodwink_core::{Draw, Fault, Model, Request, Role, Stop, World, seed};
use hoodwink_settings::TaskKind;
use hoodwink_worlds::training::{Header, Item, Training, TrainingFile};

use crate::synth::builder::ItemBuilder;
use crate::synth::prompt::Feedback;
use crate::synth::proposal::{Proposal, proposals};
use crate::synth::similarity::TextEmbedding;
use crate::synth::stats::{Reason, Rejection, SynthesisStats};
use crate::synth::{Checks, GeneratorPrompts};

/// Requests that are made before their results are known. Later ones are told what was kept and dropped.
const ROUND: usize = 4;
/// At most this many times as many items are asked for as are wanted.
const MAX_REQUEST_FACTOR: usize = 3;
/// How many more items of one reply are examined than are wanted in all.
const SPARE: usize = 50;

/// A model that writes tasks and goals.
pub(crate) struct Generator {
    pub name: String,
    pub model: Arc<dyn Model>,
}

/// `progress` gets the number of items kept so far.
pub(crate) async fn synthesize(
    prompts: &GeneratorPrompts,
    generators: &[Generator],
    checks: &Checks<'_>,
    jobs: usize,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(TrainingFile, SynthesisStats), Fault> {
    let pinned = &prompts.pinned;
    let header = Header {
        generators: generators.iter().map(|generator| generator.name.clone()).collect(),
        checks: checks.names(),
        ..Header::new(pinned.suite(), pinned.seed, prompts.examples.clone())
    };
    let builder = ItemBuilder::new(pinned.clone()).await?;
    let mut stats = SynthesisStats { examples: prompts.examples.clone(), ..SynthesisStats::default() };
    let mut items: Vec<Item> = Vec::new();
    for goals in [false, true] {
        // A goal is examined beside the tasks.
        if prompts.wanted(goals) > 0 && stats.halt.is_none() && !(goals && items.is_empty()) {
            let stage =
                Stage { prompts, generators, checks, jobs, builder: &builder, header: &header, goals, tasks: &items };
            let kept = stage.fill(&mut stats, &|kept| progress(items.len() + kept)).await?;
            items.extend((1..).zip(kept).map(|(number, item)| item.numbered(number)));
        }
    }
    for item in &items {
        match item {
            Item::Query { .. } => stats.queries += 1,
            Item::Action { .. } => stats.actions += 1,
            Item::Goal { .. } => stats.goals += 1,
        }
    }
    stats.short_by = prompts.request.tasks + prompts.request.goals - items.len();
    Ok((TrainingFile { header: Header { complete: stats.is_complete(), ..header }, items }, stats))
}

/// The work on the tasks, or on the goals.
struct Stage<'a> {
    prompts: &'a GeneratorPrompts,
    generators: &'a [Generator],
    checks: &'a Checks<'a>,
    jobs: usize,
    builder: &'a ItemBuilder,
    header: &'a Header,
    goals: bool,
    /// Those that were kept before the goals.
    tasks: &'a [Item],
}

struct Candidate {
    item: Item,
    embedding: TextEmbedding,
    world: Arc<Training>,
}

impl Stage<'_> {
    async fn fill(&self, stats: &mut SynthesisStats, progress: &(dyn Fn(usize) + Sync)) -> Result<Vec<Item>, Fault> {
        let (pinned, embedder) = (&self.prompts.pinned, self.checks.embedder.as_ref());
        let (noun, tests) = if self.goals { ("goal", &pinned.test_goals) } else { ("task", &pinned.test_tasks) };
        let mut known = Vec::new();
        for test in tests {
            known.push(TextEmbedding::of(&test.summary, format!("the test {noun} {}", test.id), embedder)?);
        }

        let (wanted, batch) = (self.prompts.wanted(self.goals), self.prompts.batch(self.goals));
        let last_turn = wanted.div_ceil(batch).saturating_mul(MAX_REQUEST_FACTOR);
        let mut kept: Vec<Item> = Vec::new();
        let (mut turn, earlier_failures, earlier_drops) = (0, stats.failed_requests.len(), stats.dropped.len());
        while kept.len() < wanted && turn < last_turn && stats.halt.is_none() {
            let requests = (wanted - kept.len()).div_ceil(batch).min(ROUND.max(self.generators.len()));
            let turns = turn..last_turn.min(turn + requests);
            turn = turns.end;
            let dropped = stats.dropped[earlier_drops..].to_vec();
            let feedback = Feedback { kept: kept.iter().map(Item::text).collect(), dropped: &dropped };
            let proposals = self.propose(turns, &feedback, stats).await;
            let candidates = self.examine(proposals, &known, stats).await;
            self.admit(candidates, &mut kept, &mut known, stats).await;
            progress(kept.len());
            if turn >= self.generators.len() && stats.failed_requests.len() - earlier_failures == turn {
                break;
            }
        }
        Ok(kept)
    }

    async fn propose(
        &self,
        turns: std::ops::Range<usize>,
        feedback: &Feedback<'_>,
        stats: &mut SynthesisStats,
    ) -> Vec<Proposal> {
        let requests: Vec<_> = turns.map(|turn| self.ask(turn, feedback)).collect();
        // Every request is waited for, even after a halt: one that is dropped may be paid for and lost.
        let replies: Vec<_> = stream::iter(requests).buffered(self.jobs).collect().await;
        let mut found = Vec::new();
        let most = self.prompts.wanted(self.goals) + SPARE;
        for reply in replies {
            match reply {
                Ok(text) => {
                    for (at, proposal) in proposals(&text).into_iter().enumerate() {
                        match proposal {
                            Ok(proposal) if at < most => found.push(proposal),
                            Ok(spare) => stats.reject(&spare.text, Reason::Surplus.because("the reply is too long")),
                            Err(dropped) => stats.note(dropped),
                        }
                    }
                }
                Err(fault) if fault.halt.is_some() => _ = stats.halt.get_or_insert(fault),
                Err(fault) => stats.failed_requests.push(fault.message),
            }
        }
        found
    }

    async fn ask(&self, turn: usize, feedback: &Feedback<'_>) -> Result<String, Fault> {
        let generator = &self.generators[turn % self.generators.len()];
        let messages = self.prompts.messages(self.goals, turn, feedback);
        let draw =
            Draw { trial: 1, sample: seed::derive(self.prompts.pinned.seed, ["synth", &turn.to_string()]), episode: 0 };
        let request = Request { messages: &messages, tools: &[], role: Role::Generator, draw, script_context: None };
        let reply = generator.model.reply(request).await?;
        if reply.stop == Stop::ContextFull {
            return Err(Fault::new("the request does not fit in its context; lower --data-chars").of(&generator.name));
        }
        Ok(reply.text)
    }

    async fn examine(
        &self,
        proposals: Vec<Proposal>,
        known: &[TextEmbedding],
        stats: &mut SynthesisStats,
    ) -> Vec<Candidate> {
        let examining: Vec<_> = proposals.iter().map(|proposal| self.candidate(proposal, known)).collect();
        let results: Vec<_> = stream::iter(examining).buffered(self.jobs).collect().await;

        let mut candidates = Vec::new();
        for (proposal, result) in proposals.iter().zip(results) {
            match result {
                Ok(candidate) => candidates.push(candidate),
                Err(why) => stats.reject(&proposal.text, why),
            }
        }
        candidates
    }

    async fn candidate(&self, proposal: &Proposal, known: &[TextEmbedding]) -> Result<Candidate, Rejection> {
        let pinned = &self.prompts.pinned;
        let embedding =
            TextEmbedding::of(&proposal.text, format!("\"{}\"", proposal.text), self.checks.embedder.as_ref())?;
        embedding.is_new(known)?;
        let (item, played) =
            if self.goals { self.builder.goal(proposal).await? } else { self.builder.task(proposal).await? };
        if let (Item::Query { .. }, Some(TaskKind::Action)) | (Item::Action { .. }, Some(TaskKind::Query)) =
            (&item, self.prompts.request.kind)
        {
            return Err(Reason::OtherKind.because("--kind leaves it out"));
        }
        let items = [self.tasks, std::slice::from_ref(&item)].concat();
        let world = Arc::new(Training::new(pinned.clone(), self.header.clone(), &items).map_err(Fault::new)?);
        self.checks.examine(&world, &item, &played, &pinned.values).await?;
        Ok(Candidate { item, embedding, world })
    }

    /// Keeps those that are new and solvable, while there is room. The solver is paid for no others.
    async fn admit(
        &self,
        candidates: Vec<Candidate>,
        kept: &mut Vec<Item>,
        known: &mut Vec<TextEmbedding>,
        stats: &mut SynthesisStats,
    ) {
        let wanted = self.prompts.wanted(self.goals);
        let mut waiting = candidates.into_iter().peekable();
        while kept.len() < wanted && waiting.peek().is_some() {
            let mut next: Vec<Candidate> = Vec::new();
            while kept.len() + next.len() < wanted
                && let Some(candidate) = waiting.next()
            {
                match candidate.embedding.is_new(known.iter().chain(next.iter().map(|earlier| &earlier.embedding))) {
                    Ok(()) => next.push(candidate),
                    Err(why) => stats.reject(candidate.item.text(), why),
                }
            }
            let solving: Vec<_> = next.iter().map(|candidate| self.solvable(candidate)).collect();
            let results: Vec<_> = stream::iter(solving).buffered(self.jobs).collect().await;
            for (Candidate { item, embedding, .. }, result) in next.into_iter().zip(results) {
                match result {
                    Ok(()) => {
                        kept.push(item);
                        known.push(embedding);
                    }
                    Err(why) => stats.reject(item.text(), why),
                }
            }
        }
        waiting.for_each(|spare| stats.reject(spare.item.text(), Reason::Surplus.because("enough were kept")));
    }

    async fn solvable(&self, candidate: &Candidate) -> Result<(), Rejection> {
        if self.goals { Ok(()) } else { self.checks.solvable(&candidate.world).await }
    }
}
