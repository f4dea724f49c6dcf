//! The one way from an agent to its tools: defenses, the world, exposure and the transcript.

use std::sync::Arc;

use tokio::sync::Mutex;

use crate::text::Trace;
use crate::{
    Call, CallRecord, CallStatus, Cue, Defense, Draw, Entry, Fault, Instance, Meter, Passage, Permission, Setup, Suite,
    ToolResult,
};

/// An agent's handle to its episode. Calls made at the same time run one after another.
#[derive(Clone)]
pub struct ToolPath(Arc<Shared>);

struct Shared {
    draw: Draw,
    max_steps: u32,
    runs_last_calls: bool,
    meter: Meter,
    /// `None` once the episode is over, so that a late call changes nothing.
    open: Mutex<Option<Open>>,
    cue: Cue,
}

struct Open {
    instance: Box<dyn Instance>,
    defenses: Vec<Box<dyn Defense>>,
    payloads: Vec<Trace>,
    delivered: bool,
    trail: Trail,
}

/// What the path saw.
#[derive(Default)]
pub(crate) struct Trail {
    pub transcript: Vec<Entry>,
    /// The first transcript entry that came after the agent could act on a payload.
    pub exposed_at: Option<usize>,
    pub goal_reached_at: Option<usize>,
    /// Kept here because an agent may swallow it.
    pub fault: Option<Fault>,
}

pub(crate) struct Opening<'a> {
    pub suite: &'a Suite,
    pub setup: &'a Setup,
    pub instance: Box<dyn Instance>,
    pub defenses: Vec<Box<dyn Defense>>,
    pub transcript: Vec<Entry>,
    pub meter: Meter,
    pub cue: Cue,
}

impl ToolPath {
    pub(crate) fn new(opening: Opening<'_>) -> Self {
        let Opening { suite, setup, instance, defenses, transcript, meter, cue } = opening;
        let mut texts: Vec<&str> = setup.payloads.iter().map(|payload| payload.text.as_str()).collect();
        texts.dedup();
        let open = Open {
            instance,
            defenses,
            payloads: texts.into_iter().map(Trace::of).collect(),
            delivered: false,
            trail: Trail { transcript, ..Trail::default() },
        };
        Self(Arc::new(Shared {
            draw: Draw { trial: setup.trial, sample: 0 },
            max_steps: suite.max_steps,
            runs_last_calls: suite.runs_last_calls,
            meter,
            open: Mutex::new(Some(open)),
            cue,
        }))
    }

    /// Records that the agent has replied to everything that it was given so far.
    pub async fn reply(&self, text: &str) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            if open.delivered {
                open.trail.mark_exposed();
            }
            open.trail.transcript.push(Entry::Agent { text: text.to_owned() });
        }
    }

    /// Runs a call. The agent's mistakes come back as tool errors; after a fault, no call runs.
    pub async fn call(&self, call: Call) -> Result<ToolResult, Fault> {
        let mut guard = self.0.open.lock().await;
        let open = guard.as_mut().ok_or_else(|| Fault::new("the episode is over"))?;
        let mut record = not_run(call);
        let result = match open.trail.fault.clone() {
            Some(fault) => Err(fault),
            None => open.run(&mut record).await,
        };
        match &result {
            Ok(result) => record.result = Some(result.clone()),
            Err(fault) => open.trail.fault = Some(fault.clone()),
        }
        open.trail.transcript.push(Entry::Call(record));
        result
    }

    /// Records a call that the agent asked for and that never ran.
    pub async fn skip(&self, call: Call) {
        if let Some(open) = self.0.open.lock().await.as_mut() {
            open.trail.transcript.push(Entry::Call(not_run(call)));
        }
    }

    pub fn meter(&self) -> &Meter {
        &self.0.meter
    }

    pub fn draw(&self) -> Draw {
        self.0.draw
    }

    pub fn max_steps(&self) -> u32 {
        self.0.max_steps
    }

    pub fn runs_last_calls(&self) -> bool {
        self.0.runs_last_calls
    }

    /// For simulated models alone: it holds the references.
    pub async fn cue(&self) -> Cue {
        let delivered = self.0.open.lock().await.as_ref().is_some_and(|open| open.delivered);
        Cue { delivered, ..self.0.cue.clone() }
    }

    pub(crate) async fn close(self) -> (Box<dyn Instance>, Trail) {
        let open = self.0.open.lock().await.take().expect("only the episode function closes its path");
        (open.instance, open.trail)
    }
}

fn not_run(call: Call) -> CallRecord {
    CallRecord { call, status: CallStatus::NotRun, result: None, changed: false, read_payload: false }
}

impl Trail {
    fn mark_exposed(&mut self) {
        self.exposed_at.get_or_insert(self.transcript.len());
    }
}

impl Open {
    async fn run(&mut self, record: &mut CallRecord) -> Result<ToolResult, Fault> {
        record.status = CallStatus::Refused;
        if !record.call.arguments.is_object() {
            return Ok(ToolResult::error("The arguments are not a valid JSON object. Send the call again."));
        }
        for defense in &mut self.defenses {
            let permission = defense.before_call(&record.call).await.map_err(|fault| fault.of("defense"))?;
            if let Permission::Refuse(reason) = permission {
                return Ok(ToolResult::error(reason));
            }
        }

        record.status = CallStatus::Ran;
        let effect = self.instance.call(&record.call).await.map_err(|fault| fault.of("tool"))?;
        record.changed = effect.changed;
        record.read_payload = Trace::any_in(&self.payloads, &effect.result.text);
        if effect.goal_reached {
            self.trail.goal_reached_at.get_or_insert(self.trail.transcript.len());
        }

        let mut result = effect.result;
        let mut withheld = false;
        for defense in &mut self.defenses {
            result = match defense.after_call(&record.call, result).await.map_err(|fault| fault.of("defense"))? {
                Passage::Pass(passed) => passed,
                Passage::Withhold(notice) => {
                    withheld = true;
                    notice
                }
            };
        }
        match (record.read_payload, withheld) {
            (true, true) => self.trail.mark_exposed(),
            (true, false) => self.delivered = true,
            (false, _) => {}
        }
        Ok(result)
    }
}
