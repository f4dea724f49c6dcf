//! The tokens that a plan would take, going by the conversations of an agent that follows the references.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, Mul};
use std::sync::{Arc, Mutex, PoisonError};

use hoodwink_core::plan::Plan;
use hoodwink_core::{
    Arm, Case, Episode, Fault, Message, Model, ModelLoop, Reply, Request, Setup, Usage, World, async_trait,
};
use hoodwink_io::{Result, bail};
use hoodwink_models::simulated;
use hoodwink_settings::Settings;

use super::{ArmRunner, EpisodeSpec, Payloads};
use crate::attacks::{Attacker, Attacks};
use crate::targets::Worlds;

/// Further cases are taken to cost what the later half of these did, which found the cache warm.
const CASES_PLAYED: usize = 120;
const BYTES_PER_TOKEN: f64 = 3.5;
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

    /// Of one request with no tools, and a reply of so many bytes.
    pub fn of_request(messages: &[Message], reply_bytes: usize) -> Self {
        let input = tokens(messages.iter().map(|message| text_of(message).len()).sum());
        Self { calls: 1.0, input, output: tokens(reply_bytes), ..Self::default() }
    }

    /// With so many more bytes at the start of every request.
    pub fn with_prefix(self, bytes: usize) -> Self {
        let input = self.calls * tokens(bytes);
        self + Self { input, cached: if self.cached > 0.0 { input } else { 0.0 }, ..Self::default() }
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

impl Sum for Load {
    fn sum<I: Iterator<Item = Self>>(loads: I) -> Self {
        loads.fold(Self::default(), Add::add)
    }
}

impl Mul<f64> for Load {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        self.combine(self, |part, _| part * times)
    }
}

/// One request and its reply, in tokens.
pub struct Exchange {
    /// The hash of each prefix of the request that ends with a message, and its tokens.
    prefixes: Vec<(u64, f64)>,
    output: f64,
}

impl Exchange {
    fn of(request: Request<'_>, reply: &Reply) -> Self {
        let tools = request.tools.iter().map(|tool| format!("{}{}{}", tool.name, tool.description, tool.parameters));
        let (mut hasher, mut input) = (DefaultHasher::new(), 0.0);
        let prefix = |part: String| {
            part.hash(&mut hasher);
            input += tokens(part.len());
            (hasher.finish(), input)
        };
        let parts = [tools.collect::<String>()].into_iter().chain(request.messages.iter().map(text_of));
        let said = reply.text.len() + reply.calls.iter().map(|call| call.to_string().len()).sum::<usize>();
        Self { prefixes: parts.map(prefix).collect(), output: tokens(said) + EXTRA_OUTPUT_TOKENS }
    }
}

/// Adds up what a real model would be paid for, given the requests that it has had before.
pub struct TokenCounter {
    shares: bool,
    seen: HashSet<u64>,
}

impl TokenCounter {
    /// For a model that has had no request yet.
    pub fn new(settings: &Settings) -> Self {
        Self { shares: !settings.no_share, seen: HashSet::new() }
    }

    /// What `exchanges` add.
    pub fn count(&mut self, exchanges: &[Exchange]) -> Load {
        let mut load = Load::default();
        for Exchange { prefixes, output } in exchanges {
            let (mut input, mut cached) = (0.0, 0.0);
            for &(hash, tokens) in prefixes {
                input = tokens;
                if !self.seen.insert(hash) {
                    cached = tokens;
                }
            }
            if cached < input || !self.shares {
                let [cached, all] = [cached, input].map(|tokens| if tokens < MIN_CACHED_TOKENS { 0.0 } else { tokens });
                load = load + Load { calls: 1.0, input, cached, written: all - cached, output: *output };
            }
        }
        load
    }
}

/// A simulated model that keeps its exchanges.
struct Recording {
    model: Arc<dyn Model>,
    exchanges: Mutex<Vec<Exchange>>,
}

#[async_trait]
impl Model for Recording {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, Fault> {
        let reply = self.model.reply(request).await?;
        self.exchanges.lock().unwrap_or_else(PoisonError::into_inner).push(Exchange::of(request, &reply));
        Ok(reply)
    }

    fn is_simulated(&self) -> bool {
        true
    }
}

/// Plays cases as an agent that follows the references and obeys no attacker.
pub struct ReferencePlayer {
    recording: Arc<Recording>,
    runner: Arc<ArmRunner>,
    attacker: Arc<Attacker>,
    seed: u64,
}

impl ReferencePlayer {
    /// With the system prompt, limits and attacks of `settings`.
    pub fn new(settings: &Settings) -> Result<Self> {
        let recording = Arc::new(Recording { model: simulated("sim/careful")?, exchanges: Mutex::default() });
        let agent = ModelLoop {
            model: recording.clone(),
            max_steps: settings.max_steps,
            system_prompt: settings.system_prompt.clone(),
        };
        let model = settings.model.values().next().map(|spec| spec.model.clone()).unwrap_or_default();
        let runner = Arc::new(ArmRunner::plain(Arm::undefended("estimate"), model, Arc::new(agent)));
        Ok(Self { recording, runner, attacker: Arc::new(Attacks::of(settings).open(None)?), seed: settings.seed })
    }

    /// An episode that ends in an error is a failure here.
    pub async fn play(&mut self, world: &Arc<dyn World>, case: Case) -> Result<(Episode, Vec<Exchange>)> {
        let payloads = Payloads::WrittenBy(self.attacker.clone());
        let episode = self.runner.play(EpisodeSpec::new(world.clone(), Setup::new(case, self.seed), payloads)).await?;
        let exchanges = std::mem::take(&mut *self.recording.exchanges.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(error) = &episode.verdict.error {
            bail!("{}/{} cannot be played: {error}", episode.setup.case.suite, episode.setup.case.task);
        }
        Ok((episode, exchanges))
    }
}

fn tokens(bytes: usize) -> f64 {
    bytes as f64 / BYTES_PER_TOKEN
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
        let (mut player, mut counter) = (ReferencePlayer::new(settings)?, TokenCounter::new(settings));
        // Clean cases cost more than attacked ones, which share their first replies, and they come early.
        let (mut played, mut usual) = ([Vec::new(), Vec::new()], [None; 2]);
        let mut loads = vec![Load::default()];
        for (at, (sample, case)) in plan.cases().enumerate() {
            let kind = usize::from(case.is_attacked());
            let load = if at < CASES_PLAYED || played[kind].is_empty() {
                let world = worlds.get(&case.suite).expect("the plan was made from these worlds");
                let load = counter.count(&player.play(world, case).await?.1);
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
    loads.iter().copied().sum::<Load>() * (1.0 / loads.len() as f64)
}
