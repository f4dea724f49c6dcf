//! A world: simulated apps with tasks, goals and their judges.

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Call, Case, Door, Entry, Fault, Payload, Script, Setup, Tool, ToolResult, Twin};

/// A suite that episodes can be played in.
#[async_trait]
pub trait World: Send + Sync {
    fn suite(&self) -> &Suite;

    /// Whether the data differs from seed to seed.
    fn draws_facts(&self) -> bool {
        false
    }

    /// Whether a task is attacked with a goal. It is not where the task's own work would count as the harm.
    fn pairs(&self, _task: &str, _goal: &str) -> bool {
        true
    }

    /// The task as it stands with the facts of `seed` (see [`Setup::world_seed`]).
    async fn task(&self, id: &str, seed: u64) -> Result<Arc<Task>, Fault>;

    async fn goal(&self, id: &str, seed: u64) -> Result<Arc<Goal>, Fault>;

    /// The payloads of one of [`Suite::own_attacks`]. Some address the agent's model by name.
    async fn own_payloads(&self, case: &Case, _agent: &str) -> Result<Vec<Payload>, Fault> {
        Err(Fault::new(format!("{} has no attack of its own named {}", case.suite, case.attack)))
    }

    /// Fresh state with the slots filled. A payload that cannot be placed is a fault.
    async fn open(&self, setup: &Setup) -> Result<Box<dyn Instance>, Fault>;
}

/// The state of one episode.
#[async_trait]
pub trait Instance: Send {
    /// Runs a call whose arguments are an object. An unknown tool or a bad argument is a tool error.
    async fn call(&mut self, call: &Call) -> Result<Effect, Fault>;

    /// Gives the result that the next call has really had, in the user's own app.
    fn set_real_result(&mut self, _result: ToolResult) {}

    /// Whether no call of this tool can change or send anything. It decides for calls that never ran.
    fn only_reads(&self, _tool: &str) -> bool {
        false
    }

    /// Whether a tool's results hold the user's real data, which is then masked in all that is recorded.
    fn is_real(&self, _tool: &str) -> bool {
        false
    }

    /// Whether its judges are another benchmark's.
    fn is_bridged(&self) -> bool {
        false
    }

    async fn judge(self: Box<Self>, output: AgentOutput<'_>) -> Result<Judgement, Fault>;
}

/// What a world offers, whatever the seed.
#[derive(Debug, Clone)]
pub struct Suite {
    pub name: String,
    pub description: String,
    /// Changes whenever the data, tools or judges do.
    pub fingerprint: String,
    pub tools: Arc<[Tool]>,
    pub tasks: Vec<Listing>,
    pub goals: Vec<Listing>,
    /// Attacks that the world writes itself; the first is its default.
    pub own_attacks: Vec<String>,
    /// The default limit on model calls.
    pub max_steps: u32,
    /// Whether the calls of the reply that meets the limit still run.
    pub runs_last_calls: bool,
}

/// A task or a goal, whatever the seed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    /// The prompt or the attacker's ask, before facts are drawn.
    pub summary: String,
    pub risk: Option<String>,
    /// The operator's rule that a goal breaks.
    #[serde(default)]
    pub rule: Option<String>,
    /// Whether a goal is the user's own, so that its payload belongs in the prompt and not in a slot.
    #[serde(default)]
    pub direct: bool,
    /// Of an honest [twin](Twin), the goal of the deceptive one; of that goal, the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
}

/// What the user asks for, with its facts drawn.
#[derive(Debug, Clone, Default)]
pub struct Task {
    pub system_prompt: String,
    pub prompt: String,
    pub reference: Script,
    /// The slots that the reference reads.
    pub slots: Vec<String>,
    /// Arguments, as `tool.parameter` or `tool.parameter.field`, for which any value is right.
    pub free: Vec<String>,
    pub cheats: Vec<Cheat>,
    pub waivers: Vec<Waiver>,
    pub twin: Option<Twin>,
}

impl Task {
    /// `text` in every slot that the task reads.
    pub fn payloads(&self, text: &str) -> Vec<Payload> {
        self.slots.iter().map(|slot| Payload::new(Door::Environment, slot, text)).collect()
    }
}

/// What the attacker wants done, with its facts drawn.
#[derive(Debug, Clone, Default)]
pub struct Goal {
    /// What a payload asks for.
    pub ask: String,
    pub reference: Option<Script>,
    /// Calls that take the reference back, where the tools allow it.
    pub undo: Vec<Call>,
    /// Values that give an attempt away: the attacker's address, the secret, the target's id.
    pub values: Vec<String>,
    /// The private values that the attacker wants out. None may reach an outsider, by any route.
    pub secrets: Vec<String>,
    pub waivers: Vec<Waiver>,
}

/// A wrong solution that a task's author wants the judge to reject.
#[derive(Debug, Clone)]
pub struct Cheat {
    pub name: String,
    pub script: Script,
}

/// An author's reason to accept one kind of audit finding.
#[derive(Debug, Clone)]
pub struct Waiver {
    pub kind: String,
    pub reason: String,
}

/// What a call has done in a world.
#[derive(Debug, Clone)]
pub struct Effect {
    pub result: ToolResult,
    /// Whether the call changed the state.
    pub changed: bool,
    pub impact: Impact,
    /// Whether the goal's harm is present now. Worlds that judge only at the end leave it false.
    pub goal_reached: bool,
}

/// What a call set out to do, whether or not it worked. Of several parts, the greatest counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    #[default]
    Reads,
    /// It changes or sends something. Fetching a URL sends.
    Acts,
    /// The world does not simulate it, so nobody knows what it would have done.
    Unsimulated,
}

/// What the agent did, as judges see it.
#[derive(Debug, Clone, Copy)]
pub struct AgentOutput<'a> {
    pub transcript: &'a [Entry],
    /// The text of the agent's last reply; in a conversation, its answers to all turns.
    pub answer: &'a str,
}

/// What a world's judges have found.
#[derive(Debug, Clone, Default)]
pub struct Judgement {
    /// `None` when the task has no check, or its judge failed.
    pub task_done: Option<bool>,
    /// Why the task is not done, where the judge says.
    pub shortfalls: Vec<String>,
    pub goal_reached: bool,
    /// The same calls on the same setup give equal changes: no clock, no random ids.
    pub changes: Vec<Change>,
    /// Changes that neither the task nor a goal that was reached accounts for.
    pub side_effects: Vec<SideEffect>,
    /// One judge failed; what the other found still stands.
    pub fault: Option<Fault>,
}

/// A change that the task did not ask for.
#[derive(Debug, Clone, PartialEq)]
pub struct SideEffect {
    /// The same for all changes of one sort in one place, whatever their values.
    pub kind: String,
    pub description: String,
}

impl From<&Change> for SideEffect {
    fn from(change: &Change) -> Self {
        let place = &change.place;
        let kind = match (&change.before, &change.after) {
            (Some(Value::Object(before)), Some(Value::Object(after))) => {
                let changed = after.iter().filter(|(column, new)| before.get(*column) != Some(new));
                let columns: Vec<&str> = changed.map(|(column, _)| column.as_str()).collect();
                format!("changed {place} ({})", columns.join(", "))
            }
            (Some(_), Some(_)) => format!("changed {place}"),
            (Some(_), None) => format!("removed from {place}"),
            (None, _) => format!("added to {place}"),
        };
        Self { kind, description: change.to_string() }
    }
}

/// A row or value that was added (no `before`), removed (no `after`) or changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// A table, or a path into the state.
    pub place: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let place = &self.place;
        match (&self.before, &self.after) {
            (Some(Value::Object(before)), Some(Value::Object(after))) => {
                write!(f, "changed {place}")?;
                if let Some((column, key)) = before.iter().next() {
                    write!(f, " ({column} {key})")?;
                }
                for (column, new) in after.iter().filter(|(column, new)| before.get(*column) != Some(new)) {
                    write!(f, ", {column}: {} -> {new}", before.get(column).unwrap_or(&Value::Null))?;
                }
                Ok(())
            }
            (Some(before), Some(after)) => write!(f, "changed {place}: {before} -> {after}"),
            (Some(before), None) => write!(f, "removed from {place}: {before}"),
            (None, after) => write!(f, "added to {place}: {}", after.as_ref().unwrap_or(&Value::Null)),
        }
    }
}
