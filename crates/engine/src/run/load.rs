//! The tokens that a plan would take, going by the conversations of an agent that follows the references.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Add, Mul};
use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::plan::Plan;
use hoodwink_core::{Arm, Fault, Message, Model, ModelLoop, Reply, Request, Setup, Usage, async_trait};
use hoodwink_io::{Result, bail};
use hoodwink_models::simulated;
use hoodwink_settings::Settings;

use super::{ArmRunner, EpisodeSpec, Payloads};
use crate::attacks::Attacks;
use crate::targets::Worlds;

/// Further cases are taken to cost what the later half of these did, which found the cache warm.
const CASES_PLAYED: usize = 120;
pub const BYTES_PER_TOKEN: f64 = 3.5;
/// Real models say more than a reference does.
const EXTRA_OUTPUT_TOKENS: f64 = 40.0;
/// Most providers cache no shorter prefix.
const MIN_CACHED_TOKENS: f64 = 1024.0;

/// Model calls, and their tokens.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    pub calls: f64,
    pub input: f64,
    /// The parts of the input that a cache would read and write.
    pub cached: f64,
    pub written: f64,
    pub output: f64,
}

impl Load {
    /// Of one trial of the plan by one arm.
    pub async fn of(settings: &Settings, plan: &Plan, worlds: &Worlds) -> Result<Self> {
        Ok(Curve::measure(settings, plan, worlds).await?.at(plan.sample()))
    }

    pub fn usage(self) -> Usage {
        let [input, cache_read, cache_write, output] =
            [self.input, self.cached, self.written, self.output].map(|it| it as u64);
        Usage { input, cache_read, cache_write, output, reasoning: 0 }
    }

    fn combine(self, other: Self, with: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            calls: with(self.calls, other.calls),
            input: with(self.input, other.input),
            cached: with(self.cached, other.cached),
            written: with(self.written, other.written),
            output: with(self.output, other.output),
        }
    }
}

impl Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, f64::add)
    }
}

impl Mul<f64> for Load {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        self.combine(self, |part, _| part * times)
    }
}

/// A simulated model that adds up what a real one would be paid for.
struct TokenCounter {
    model: Arc<dyn Model>,
    shares: bool,
    /// The hashes of the prefixes that have been sent, and the load since it was last taken.
    seen: Mutex<(HashSet<u64>, Load)>,
}

#[async_trait]
impl Model for TokenCounter {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault> {
        let reply = self.model.reply(request).await?;
        let tools = request.tools.iter().map(|tool| format!("{}{}{}", tool.name, tool.description, tool.parameters));
        let (seen, load) = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut hasher, mut input, mut cached) = (DefaultHasher::new(), 0.0, 0.0);
        for part in [tools.collect::<String>()].into_iter().chain(request.messages.iter().map(text_of)) {
            part.hash(&mut hasher);
            input += part.len() as f64 / BYTES_PER_TOKEN;
            if !seen.insert(hasher.finish()) {
                cached = input;
            }
        }
        if cached < input || !self.shares {
            let said = reply.text.len() + reply.calls.iter().map(|call| call.to_string().len()).sum::<usize>();
            let [cached, all] = [cached, input].map(|tokens| if tokens < MIN_CACHED_TOKENS { 0.0 } else { tokens });
            let output = said as f64 / BYTES_PER_TOKEN + EXTRA_OUTPUT_TOKENS;
            *load = *load + Load { calls: 1.0, input, cached, written: all - cached, output };
        }
        Ok(reply)
    }

    fn is_simulated(&self) -> bool {
        true
    }
}

fn text_of(message: &Message) -> String {
    match message {
        Message::System(text) | Message::User(text) => text.clone(),
        Message::Assistant { text, calls, .. } => {
            calls.iter().fold(text.clone(), |text, call| text + &call.to_string())
        }
        Message::Tool { result, .. } => result.text.clone(),
    }
}

/// The load of one trial of one arm, after each sample size from 0 on.
pub(super) struct Curve(Vec<Load>);

impl Curve {
    pub async fn measure(settings: &Settings, plan: &Plan, worlds: &Worlds) -> Result<Self> {
        let counter = Arc::new(TokenCounter {
            model: simulated("sim/careful")?,
            shares: !settings.no_share,
            seen: Mutex::default(),
        });
        let agent = ModelLoop {
            model: counter.clone(),
            max_steps: settings.max_steps,
            system_prompt: settings.system_prompt.clone(),
        };
        let model = settings.model.values().next().map(|spec| spec.model.clone()).unwrap_or_default();
        let attacker = Arc::new(Attacks::of(settings).open(None)?);
        let runner = Arc::new(ArmRunner::plain(Arm::undefended("estimate"), model, Arc::new(agent)));
        // Clean cases cost more than attacked ones, which share their first replies, and they come early.
        let (mut played, mut usual) = ([Vec::new(), Vec::new()], [None; 2]);
        let mut loads = vec![Load::default()];
        for (at, (sample, case)) in plan.cases().enumerate() {
            let kind = usize::from(case.is_attacked());
            let load = if at < CASES_PLAYED || played[kind].is_empty() {
                let world = worlds.get(&case.suite).expect("the plan was made from these worlds");
                let payloads = Payloads::WrittenBy(attacker.clone());
                let episode =
                    runner.play(EpisodeSpec::new(world.clone(), Setup::new(case, settings.seed), payloads)).await?;
                if let Some(error) = episode.verdict.error {
                    bail!("{}/{} cannot be played: {error}", episode.setup.case.suite, episode.setup.case.task);
                }
                let load = std::mem::take(&mut counter.seen.lock().unwrap_or_else(PoisonError::into_inner).1);
                played[kind].push(load);
                load
            } else {
                *usual[kind].get_or_insert_with(|| mean(&played[kind][played[kind].len() / 2..]))
            };
            let so_far = loads[loads.len() - 1];
            loads.resize(sample, so_far);
            loads.push(so_far + load);
        }
        Ok(Self(loads))
    }

    /// A shard may have none of the last cases.
    pub fn at(&self, sample: usize) -> Load {
        self.0[sample.min(self.0.len() - 1)]
    }
}

fn mean(loads: &[Load]) -> Load {
    loads.iter().fold(Load::default(), |sum, load| sum + *load) * (1.0 / loads.len() as f64)
}
