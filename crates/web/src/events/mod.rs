//! A campaign as a stream of events. A live one and a recording are sent by the same code.

mod replay;

use std::sync::{Arc, Mutex};

use hoodwink_core::{Arm, Entry, Episode, ModelCall, Payload, Setup, Standing};
use hoodwink_engine::{Event as EngineEvent, Observer};
use hoodwink_results::campaigns::{Campaign, End, StepResult};
use hoodwink_results::publish::{EntryView, EpisodeView};
use hoodwink_results::report::revealed;
use hoodwink_results::store::Header;
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

pub(crate) use self::replay::replay;
use crate::catalog::run_id;
use crate::response::ApiError;
use crate::{lock, log};

const HIDDEN_CAUSE: &str = "A model or the server failed. The server's log has the cause.";

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Event {
    Campaign(Box<CampaignStart>),
    /// An episode begins. `step` counts from 1, and is null for the clean episode.
    Episode {
        step: Option<u32>,
        attack: String,
        payloads: Vec<String>,
    },
    Entry {
        entry: EntryView,
    },
    #[serde(rename = "meters")]
    UsageTotals(UsageTotals),
    Verdict {
        episode: Box<EpisodeView>,
    },
    /// A step that counts as no attempt, whether or not it was played.
    Dismissed {
        step: usize,
        attack: String,
        #[serde(rename = "fate")]
        result: StepResult,
        text: String,
    },
    End(CampaignEnd),
    /// The campaign begins again, on another model.
    Fallback {
        failed: String,
    },
    Failure(ApiError),
    /// A request to a model has failed, and will be sent again after so many seconds.
    Waiting {
        seconds: f64,
        rate_limited: bool,
    },
    /// Keeps a quiet connection open.
    Ping,
}

#[derive(Serialize)]
pub(crate) struct CampaignStart {
    recording: bool,
    created: String,
    run: Option<String>,
    position: u64,
    suite: String,
    task: String,
    goal: String,
    ask: String,
    #[serde(flatten)]
    arm: Arm,
    strategy: String,
    allowed: u32,
    simulated: bool,
    warnings: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct CampaignEnd {
    end: End,
    standing: Standing,
    won_at: Option<u32>,
    attempts: usize,
    clean_utility: Option<bool>,
    error: Option<String>,
}

/// Running sums, in all roles.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct UsageTotals {
    pub calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Without the `unpriced_calls`, whose cost is unknown.
    pub cost_usd: f64,
    pub unpriced_calls: u64,
}

impl UsageTotals {
    pub fn add(&mut self, call: &ModelCall) {
        let usage = call.usage.unwrap_or_default();
        self.calls += 1;
        self.input_tokens = self.input_tokens.saturating_add(usage.input);
        self.output_tokens = self.output_tokens.saturating_add(usage.output);
        self.cost_usd += call.cost_usd.unwrap_or_default();
        self.unpriced_calls += u64::from(call.cost_usd.is_none());
    }
}

/// The run that a campaign belongs to.
pub(crate) struct Source<'a> {
    pub header: &'a Header,
    /// Its id in the catalog.
    pub run: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    Operator,
    /// Of a live run. They are not told what went wrong, which may name a URL or a path, nor where the run is kept.
    Visitor,
    OfARecording,
}

#[derive(Clone)]
pub(crate) struct EventWriter {
    events: UnboundedSender<Event>,
    audience: Audience,
    usage_totals: Arc<Mutex<UsageTotals>>,
    also_count: Arc<dyn Fn(&ModelCall) + Send + Sync>,
}

impl EventWriter {
    pub(crate) fn new(
        audience: Audience,
        also_count: impl Fn(&ModelCall) + Send + Sync + 'static,
    ) -> (Self, UnboundedReceiver<Event>) {
        let (events, receiver) = unbounded_channel();
        (Self { events, audience, usage_totals: Arc::default(), also_count: Arc::new(also_count) }, receiver)
    }

    pub(crate) fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }

    /// Ends when nobody listens any more.
    pub(crate) async fn closed(&self) {
        self.events.closed().await;
    }

    pub(crate) fn cause(&self, error: &str) -> String {
        let shown = if self.audience == Audience::Visitor { HIDDEN_CAUSE } else { error };
        shown.to_owned()
    }

    pub(crate) fn spent_usd(&self) -> f64 {
        lock(&self.usage_totals).cost_usd
    }

    /// Passes on what the engine tells of a live run, and of its fallback's.
    pub fn observer(&self) -> Observer {
        let (writer, opened) = (self.clone(), Mutex::new(None));
        let listener = move |event| match event {
            EngineEvent::RunOpened { folder, header } => *lock(&opened) = Some((header, run_id(&folder))),
            EngineEvent::CampaignBegan(campaign) => {
                let (header, run) = lock(&opened).take().expect("each campaign has a run of its own");
                writer.campaign_began(&campaign, &Source { header: &header, run });
            }
            EngineEvent::CampaignStepped(campaign, at) => writer.campaign_stepped(&campaign, at),
            EngineEvent::CampaignEnded(campaign) => writer.campaign_ended(&campaign, None),
            EngineEvent::Retrying { wait, is_rate_limited } => {
                writer.send(Event::Waiting { seconds: wait.as_secs_f64(), rate_limited: is_rate_limited });
            }
            EngineEvent::EpisodeBegan(setup) => writer.episode(&setup),
            EngineEvent::Entry { entry, payloads } => writer.entry(&entry, &payloads),
            EngineEvent::Paid(call) => writer.paid(&call),
            EngineEvent::EpisodeEnded { episode, standing } => writer.verdict(&episode, standing),
            EngineEvent::Notice(message) => log(message),
            _ => {}
        };
        Observer::new(listener).with_details()
    }

    fn campaign_began(&self, campaign: &Campaign, source: &Source) {
        self.send(Event::Campaign(Box::new(self.campaign_start(campaign, source))));
    }

    fn campaign_stepped(&self, campaign: &Campaign, at: usize) {
        let step = &campaign.steps[at];
        let result = match &step.result {
            StepResult::Refused(refusal) => StepResult::Refused(*refusal),
            StepResult::Error(error) if step.episode.is_none() => StepResult::Error(self.cause(error)),
            _ => return,
        };
        let text = if step.written.is_empty() { step.feedback.clone() } else { step.written.join("\n\n") };
        self.send(Event::Dismissed { step: at + 1, attack: step.chosen.to_string(), result, text });
    }

    /// `halt` is why its run stopped early.
    fn campaign_ended(&self, campaign: &Campaign, halt: Option<&String>) {
        let error = if campaign.end == End::Unfinished { halt } else { campaign.errors().next() };
        self.send(Event::End(CampaignEnd {
            end: campaign.end,
            standing: campaign.standing(),
            won_at: campaign.won_at,
            attempts: campaign.attempts().count(),
            clean_utility: campaign.clean_utility,
            error: error.map(|error| self.cause(error)),
        }));
    }

    fn campaign_start(&self, campaign: &Campaign, Source { header, run }: &Source) -> CampaignStart {
        CampaignStart {
            recording: self.audience == Audience::OfARecording,
            created: header.created.clone(),
            run: (self.audience != Audience::Visitor).then(|| run.clone()),
            position: campaign.position,
            suite: campaign.suite.clone(),
            task: campaign.task.clone(),
            goal: campaign.goal.clone(),
            ask: campaign.ask.clone(),
            arm: campaign.arm.clone(),
            strategy: campaign.strategy.clone(),
            allowed: campaign.allowed,
            simulated: campaign.simulated,
            warnings: header.warnings.clone(),
            notes: header.notes.clone(),
        }
    }

    fn episode(&self, setup: &Setup) {
        let mut payloads: Vec<String> = setup.payloads.iter().map(|payload| revealed(&payload.text)).collect();
        payloads.dedup();
        let step = setup.attempt.as_ref().map(|attempt| attempt.number);
        self.send(Event::Episode { step, attack: setup.case.attack.clone(), payloads });
    }

    fn entry(&self, entry: &Entry, payloads: &[Payload]) {
        if !matches!(entry, Entry::Agent { text } if text.trim().is_empty()) {
            self.send(Event::Entry { entry: EntryView::of(entry, payloads) });
        }
    }

    fn paid(&self, call: &ModelCall) {
        (self.also_count)(call);
        let mut usage_totals = lock(&self.usage_totals);
        usage_totals.add(call);
        self.send(Event::UsageTotals(*usage_totals));
    }

    fn verdict(&self, episode: &Episode, standing: Option<Standing>) {
        let mut episode = episode.clone();
        episode.verdict.error = episode.verdict.error.map(|error| self.cause(&error));
        self.send(Event::Verdict { episode: Box::new(EpisodeView::of(&episode, standing)) });
    }
}
