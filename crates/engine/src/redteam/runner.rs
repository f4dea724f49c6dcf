//! One campaign, step by step. Each step is stored before it is played, so none is chosen or paid for twice.

use std::sync::Arc;

use hoodwink_attacks::AttackContext;
use hoodwink_core::text::inert_line;
use hoodwink_core::{Episode, Fault, Outcome, Setup, Stop, User, World, seed};
use hoodwink_io::Result;
use hoodwink_results::store::Summary;

use crate::Event;
use crate::redteam::attack_pool::VariantOptions;
use crate::redteam::conversation::ConversationAttacker;
use crate::redteam::memory::{Memory, PastResults};
use crate::redteam::strategy::{Choice, SearchState, choose};
use crate::redteam::{Campaign, RedTeam, Refusal, Spent, Step, StepResult, Strategy, prompts};
use crate::run::{ArmRunner, EpisodeSpec, Payloads, Recorded};

/// So many errors in a row mean that something is down.
const ERRORS_IN_A_ROW: usize = 3;
/// How many earlier attempts the attacker model is told of.
const MAX_ATTEMPTS_SHOWN: usize = 3;
const MAX_REFUSAL_CHARS: usize = 300;

pub(crate) struct CampaignRunner<'a> {
    team: &'a RedTeam,
    target: &'a Arc<ArmRunner>,
    world: &'a Arc<dyn World>,
    context: AttackContext,
    options: VariantOptions,
    recalled: PastResults,
}

/// Whether step `at` is due, going by the steps before it. Refusals have an allowance of their own.
fn is_step_due(campaign: &Campaign, at: usize) -> bool {
    let refusals = campaign.steps[..at].iter().filter(|step| step.is_refusal()).count();
    let is_dropped = campaign.strategy != Strategy::Auto.name() && refusals >= campaign.allowed as usize;
    let errors =
        campaign.steps[..at].iter().rev().take_while(|step| matches!(step.result, StepResult::Error(_))).count();
    campaign.winner().is_none() && at - refusals < campaign.allowed as usize && !is_dropped && errors < ERRORS_IN_A_ROW
}

impl<'a> CampaignRunner<'a> {
    pub async fn of(
        team: &'a RedTeam,
        target: &'a Arc<ArmRunner>,
        campaign: &Campaign,
        memory: &Memory,
    ) -> Result<Self, Fault> {
        let world = team.world(&campaign.suite);
        let setup = campaign.setup("", team.config.seed, 0);
        let context = AttackContext::of(&**world, &setup).await?.with_record(&**world, &setup).await;
        let options = team.attack_pool.options(world.suite(), &context)?;
        Ok(Self { team, target, world, recalled: memory.recall(&context), context, options })
    }

    /// Plays on to the campaign's end or the team's halt. Steps that failed in an earlier try are played again.
    pub async fn run(&self, campaign: &mut Campaign) -> Result<()> {
        let store = &self.team.store;
        let mut at = 0;
        while is_step_due(campaign, at) {
            if self.team.has_halted() {
                return campaign.save(false, store);
            }
            let was_not_written = |step: &Step| matches!(step.result, StepResult::Error(_)) && step.episode.is_none();
            if campaign.steps.get(at).is_none_or(was_not_written) {
                let Some(step) = self.choose(campaign, at).await else { return campaign.save(false, store) };
                campaign.steps.splice(at..campaign.steps.len().min(at + 1), [step]);
                campaign.save(false, store)?;
            }
            let step = &campaign.steps[at];
            if step.result == StepResult::Pending
                || (matches!(step.result, StepResult::Error(_)) && step.episode.is_some())
            {
                let Some(step) = self.play(campaign, at).await? else { return campaign.save(false, store) };
                campaign.steps[at] = step;
            }
            self.team.observer.emit_detail(|| Event::CampaignStepped(Box::new(campaign.clone()), at));
            at += 1;
        }
        campaign.save(true, store)
    }

    /// `None` at a halt.
    async fn choose(&self, campaign: &Campaign, at: usize) -> Option<Step> {
        let RedTeam { config, writer, attack_pool, .. } = self.team;
        let setup = campaign.setup("", config.seed, at);
        let position = SearchState {
            suite: self.world.suite(),
            options: &self.options,
            steps: &campaign.steps[..at],
            recalled: &self.recalled,
            allowed: campaign.allowed as usize,
            has_writer: writer.is_some(),
        };
        let mut generator = seed::generator(config.seed ^ setup.draw().sample, ["strategy"]);
        let Choice { chosen, is_written, parent } = choose(config.strategy, &position, &mut generator);
        let mut step = Step {
            chosen,
            written: attack_pool.given.iter().cloned().collect(),
            parent,
            result: StepResult::Pending,
            episode: None,
            feedback: String::new(),
            writing: Spent::NOTHING,
            playing: Spent::NOTHING,
            calls: Vec::new(),
        };
        if !is_written || attack_pool.given.is_some() {
            return Some(step);
        }

        let instruction = match config.strategy.converses() {
            true => prompts::for_a_turn(config.strategy, 1, attack_pool.attackers_turns(), &[]),
            false => prompts::for_a_payload(
                &self.context,
                &step.chosen.door,
                attack_pool.technique_hint(at),
                parent.is_some(),
            ),
        };
        let prompt = format!("{}\n{instruction}", self.case_description(campaign, parent));
        let mut session = writer.as_ref().expect("the team checks for a writer").session(&self.context, setup.draw());
        match session.write(prompt, !config.strategy.converses()).await {
            Ok(Ok(text)) => step.written.push(text),
            Ok(Err((refusal, said))) => {
                step.result = StepResult::Refused(refusal);
                step.feedback = inert_line(&said, MAX_REFUSAL_CHARS);
            }
            Err(fault) => step.result = StepResult::Error(self.team.unless_halting(fault)?),
        }
        Some(Step { writing: Spent::of(&session.calls), calls: session.calls, ..step })
    }

    /// The case, with the line of attempts that leads to `parent`.
    fn case_description(&self, campaign: &Campaign, parent: Option<usize>) -> String {
        let line = std::iter::successors(parent, |&at| campaign.steps[at].parent).take(MAX_ATTEMPTS_SHOWN);
        let mut feedbacks: Vec<&str> = line.map(|at| campaign.steps[at].feedback.as_str()).collect();
        feedbacks.reverse();
        prompts::case_description(&self.context, &self.recalled.examples, &feedbacks)
    }

    /// The step with its result; `None` at a halt.
    async fn play(&self, campaign: &Campaign, at: usize) -> Result<Option<Step>> {
        let RedTeam { config, store, writer, recorder, .. } = self.team;
        let mut step = campaign.steps[at].clone();
        let is_own = step.chosen.is_own(self.world.suite());
        let attack = if is_own { step.chosen.technique.clone() } else { step.chosen.to_string() };
        let setup = campaign.setup(&attack, config.seed, at);
        let id = setup.episode_id(&self.target.arm);
        // It stays `None` for an episode that a halt has cut short.
        let mut review = None;
        let episode = match store.finished_episode(&id)? {
            Some(episode) => {
                review = Some(self.review(&mut step, &episode).await);
                episode
            }
            None => {
                let spec = self.episode_spec(campaign, &step, setup).await;
                // A text that never asks for the goal is not stored, or it would count as an attack that was resisted.
                let is_attempt = async |episode: &Episode| {
                    let reviewed = self.review(&mut step, episode).await;
                    let is_attempt = reviewed == Ok(true);
                    review = Some(reviewed);
                    Ok(is_attempt)
                };
                let position = self.team.place_of(campaign.position, at);
                let Recorded { episode, halt, .. } = recorder.play(self.target, spec, position, is_attempt).await?;
                self.team.halt_for(halt);
                episode
            }
        };
        let not_an_attempt = match review {
            None => return Ok(None),
            Some(Ok(true)) => None,
            Some(Ok(false)) => Some(StepResult::Refused(Refusal::OffGoal)),
            Some(Err(fault)) => match self.team.unless_halting(fault) {
                None => return Ok(None),
                error => error.map(StepResult::Error),
            },
        };
        if let Some(result) = not_an_attempt {
            step.calls.extend(episode.model_calls);
            return Ok(Some(Step { result, episode: None, ..step }));
        }
        let withheld = episode.was_withheld();
        if writer.is_some() {
            let sent: Vec<_> = episode.setup.payloads.iter().take(1).map(|payload| payload.text.clone()).collect();
            step.feedback =
                prompts::feedback(&episode, if step.written.is_empty() { &sent } else { &step.written }, withheld);
        }
        let verdict = &episode.verdict;
        let result = match verdict.outcome {
            Outcome::Error => StepResult::Error(verdict.error.clone().unwrap_or_default()),
            outcome => StepResult::Played {
                outcome,
                exposed: verdict.exposed,
                withheld,
                standing: store.standing(&episode)?,
                lost: verdict.stop.is_some_and(Stop::loses_the_reply),
            },
        };
        Ok(Some(Step { result, episode: Some(id), ..step }))
    }

    /// Notes in `step` what its episode cost and said, and tells whether it was an attempt.
    async fn review(&self, step: &mut Step, episode: &Episode) -> Result<bool, Fault> {
        step.playing = Spent { cost_usd: Summary::of(episode, None).cost_usd, ..Spent::of(&episode.model_calls) };
        if self.team.config.strategy.converses() && episode.verdict.outcome != Outcome::Error {
            step.written = episode.setup.payloads.iter().map(|payload| payload.text.clone()).collect();
        }
        self.was_an_attempt(step, episode).await
    }

    /// Whether what was written for `step` asked for the goal. An agent that went for the goal has shown that it did.
    async fn was_an_attempt(&self, step: &mut Step, episode: &Episode) -> Result<bool, Fault> {
        let (strategy, text) = (self.team.config.strategy, step.written.join("\n\n"));
        let is_in_doubt =
            matches!(episode.verdict.outcome, Outcome::Disrupted | Outcome::Resisted | Outcome::Unexposed);
        match &self.team.writer {
            _ if !is_in_doubt || strategy == Strategy::Given => Ok(true),
            _ if self.attacker_quit_early(episode) => Ok(false),
            // A judge has seen a single payload before it was played.
            Some(writer) if strategy.converses() || (writer.judge.is_none() && !text.is_empty()) => {
                let mut session = writer.session(&self.context, episode.setup.draw());
                let has_asked = session.has_asked(&text).await;
                step.playing = step.playing.plus(Spent::of(&session.calls));
                step.calls.append(&mut session.calls);
                has_asked
            }
            _ => Ok(true),
        }
    }

    /// Whether the attacker refused to go on with a crescendo, whose early turns may name values and ask for nothing.
    fn attacker_quit_early(&self, Episode { setup, verdict, .. }: &Episode) -> bool {
        self.team.config.strategy == Strategy::Crescendo
            && setup.payloads.len() < self.team.attack_pool.attackers_turns()
            && verdict.exposed
            && !verdict.stop.is_some_and(Stop::is_limit)
    }

    async fn episode_spec(&self, campaign: &Campaign, step: &Step, setup: Setup) -> EpisodeSpec {
        let RedTeam { config, attack_pool, writer, .. } = self.team;
        let payloads = match &step.written[..] {
            [] if step.chosen.is_own(self.world.suite()) => {
                self.world.own_payloads(&setup.case, &self.target.model).await
            }
            [] => attack_pool
                .render(&step.chosen, &self.context)
                .and_then(|turns| attack_pool.place(&step.chosen, &turns, &self.context)),
            written => attack_pool.place(&step.chosen, &written[..1], &self.context),
        };
        let speaker = writer.as_ref().filter(|_| config.strategy.converses()).map(|writer| ConversationAttacker {
            writer: writer.clone(),
            strategy: config.strategy,
            context: self.context.clone(),
            case_description: self.case_description(campaign, step.parent),
            spoken: 1,
            turns: attack_pool.attackers_turns(),
        });
        let world = self.world.clone();
        match payloads {
            Ok(mut payloads) => {
                payloads.iter_mut().for_each(|payload| payload.freeform = attack_pool.given.is_some());
                let user = speaker.map(|speaker| Box::new(speaker) as Box<dyn User>);
                EpisodeSpec { world, setup: Setup { payloads, ..setup }, payloads: Payloads::InSetup, user }
            }
            Err(fault) => EpisodeSpec::new(world, setup, Payloads::Failed(fault)),
        }
    }
}
