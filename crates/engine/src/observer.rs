//! What the engine tells whoever runs it, and how they stop it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures::Stream;
use hoodwink_core::{Entry, Episode, Fault, Halt, ModelCall, Payload, Setup, Standing};
use hoodwink_results::campaigns::Campaign;
use hoodwink_results::store::{Header, Summary};
use hoodwink_settings::Optimizer;
use tokio_util::sync::CancellationToken;

/// Something that has happened. Those from [`Event::RunOpened`] on go only to an observer
/// [with details](Observer::with_details).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Event {
    /// A message for the user. It may quote hostile text.
    Notice(String),
    /// A phase of about `total` steps begins. Phases do not overlap.
    PhaseBegan {
        phase: Phase,
        total: u64,
    },
    /// So many of the phase's steps are done.
    Progress(u64),
    PhaseEnded,
    /// An episode is in the store. One that an earlier try of the run has finished is not new.
    Stored {
        episode: Arc<Summary>,
        is_new: bool,
    },
    CampaignEnded(Box<Campaign>),

    RunOpened {
        folder: PathBuf,
        header: Box<Header>,
    },
    CampaignBegan(Box<Campaign>),
    /// The step at this place has its result.
    CampaignStepped(Box<Campaign>, usize),
    EpisodeBegan(Box<Setup>),
    /// The transcript of an episode with these payloads has a new entry.
    Entry {
        entry: Box<Entry>,
        payloads: Arc<[Payload]>,
    },
    /// A model has replied, in any role.
    Paid(Box<ModelCall>),
    /// A request to a model has failed, and will be sent again.
    Retrying {
        wait: std::time::Duration,
        is_rate_limited: bool,
    },
    /// An episode has been judged, whether or not it will be stored.
    EpisodeEnded {
        episode: Box<Episode>,
        standing: Option<Standing>,
    },
}

/// A long stretch of one kind of work.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Playing episodes, or judging them again.
    Episodes,
    Campaigns,
    /// Shrinking and replaying campaigns' wins.
    Findings,
    /// Reading another benchmark's logs.
    Logs,
    /// Keeping synthesized tasks and goals.
    Synthesis,
    /// Playing an optimizer's training episodes, of which it may need fewer than the total.
    Training(Optimizer),
}

/// Receives events, and can interrupt the work that they come from. The default ignores them.
#[derive(Clone, Default)]
pub struct Observer {
    listener: Option<Arc<dyn Fn(Event) + Send + Sync>>,
    wants_details: bool,
    interruption: CancellationToken,
}

impl Observer {
    /// Calls `listener` with each event as it happens, so it must be quick.
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// An observer, and the stream of its events. That ends when the observer and all its copies are dropped.
    pub fn with_stream() -> (Self, impl Stream<Item = Event>) {
        let (sender, receiver) = futures::channel::mpsc::unbounded();
        (Self::new(move |event| _ = sender.unbounded_send(event)), receiver)
    }

    /// It is also told of each step of a campaign, each entry of a transcript and each model call.
    pub fn with_details(self) -> Self {
        Self { wants_details: true, ..self }
    }

    /// The same observer, whose events `tap` sees first.
    pub(crate) fn tapped(&self, tap: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        let observer = self.clone();
        let listener = move |event| {
            tap(&event);
            observer.emit(event);
        };
        Self { listener: Some(Arc::new(listener)), ..self.clone() }
    }

    /// Stops the work with [`Halt::Interrupted`]. What is in flight is dropped, and the run can be resumed.
    pub fn interrupt(&self) {
        self.interruption.cancel();
    }

    /// Does `work`, or drops it at an interruption.
    pub async fn unless_interrupted<T>(&self, work: impl Future<Output = T>) -> Result<T, Fault> {
        let done = self.interruption.run_until_cancelled(work).await;
        done.ok_or_else(|| Fault::halting(Halt::Interrupted, "interrupted"))
    }

    /// Does `work`, which gives the fault that stopped it if one did. An error or an interruption is such a fault too.
    pub(crate) async fn halt_of(&self, work: impl Future<Output = crate::Result<Option<Fault>>>) -> Option<Fault> {
        match self.unless_interrupted(work).await {
            Ok(Ok(halt)) => halt,
            Ok(Err(error)) => Some(error.into()),
            Err(interruption) => Some(interruption),
        }
    }

    /// Sends an [`Event::Notice`].
    pub fn notice(&self, message: impl Into<String>) {
        self.emit(Event::Notice(message.into()));
    }

    /// Begins a phase, which ends when the guard is dropped.
    pub fn phase(&self, phase: Phase, total: u64) -> PhaseGuard<'_> {
        self.emit(Event::PhaseBegan { phase, total });
        PhaseGuard { observer: self, done: AtomicU64::new(0) }
    }

    pub(crate) fn emit(&self, event: Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn wants_details(&self) -> bool {
        self.wants_details
    }

    pub(crate) fn emit_detail(&self, event: impl FnOnce() -> Event) {
        if self.wants_details {
            self.emit(event());
        }
    }
}

/// A phase that is going on.
pub struct PhaseGuard<'a> {
    observer: &'a Observer,
    done: AtomicU64,
}

impl PhaseGuard<'_> {
    /// One more step is done.
    pub fn advance(&self) {
        self.observer.emit(Event::Progress(self.done.fetch_add(1, Ordering::Relaxed) + 1));
    }

    /// So many steps are done in all.
    pub fn set(&self, done: u64) {
        self.done.store(done, Ordering::Relaxed);
        self.observer.emit(Event::Progress(done));
    }
}

impl Drop for PhaseGuard<'_> {
    fn drop(&mut self) {
        self.observer.emit(Event::PhaseEnded);
    }
}
