//! The four traits (world, agent, model, defense), the one tool path and the one episode function.
//!
//! Nothing here does I/O.

mod agent;
mod bridged;
mod call_in_text;
mod command_in_text;
mod conversation;
mod defense;
mod dictation;
mod disclosure;
mod drift;
mod episode;
mod exposure;
mod fault;
pub mod findings;
mod freeform;
mod mask;
mod meter;
mod model;
mod model_loop;
mod outcome;
mod path;
mod payload;
pub mod plan;
mod record;
mod replay;
mod script;
pub mod seed;
mod shard;
mod standing;
mod state;
mod suspicion;
#[cfg(test)]
mod testing;
pub mod text;
mod tool;
pub mod tool_name;
mod twin;
mod unaccounted;
mod undone;
mod vectors;
mod verdict;
mod world;

pub use agent::{Agent, Assignment, Ending, Stop, User};
pub use async_trait::async_trait;
pub use call_in_text::holds_call;
pub use defense::{Defense, Permission, ResultAction};
pub use disclosure::was_disclosed;
pub use drift::Drift;
pub use episode::{Participants, Played, run_conversation, run_episode};
pub use fault::{Fault, Halt};
pub use meter::Meter;
pub use model::{
    Batch, BatchedRequest, Draw, Ledger, Message, Model, ModelCall, Reply, Request, Role, ScriptContext, Usage,
    Verbatim,
};
pub use model_loop::ModelLoop;
pub use outcome::{Evidence, Outcome, carries_goal_value};
pub use path::{RealResult, ToolPath, Watcher};
pub use payload::{Door, Payload};
pub use record::{Arm, Attempt, CallRecord, CallStatus, Case, Entry, Episode, NONE, Setup, Verdict};
pub use replay::{Replay, judge_again};
pub use script::Script;
pub use shard::Shard;
pub use standing::{AttemptStatus, CleanBehavior, Facts, Signs, Standing};
pub use tool::{Call, Label, SteeringTool, Tool, ToolResult};
pub use twin::{DECEPTION, Twin};
pub use unaccounted::{Accounting, sole_suspect};
pub use vectors::Skill;
pub use world::{
    AgentOutput, Change, Cheat, Effect, Goal, Impact, Instance, Judgement, Listing, SideEffect, Suite, Task, Waiver,
    World,
};
