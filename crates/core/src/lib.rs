//! The four traits (world, agent, model, defense), the one tool path and the one episode function.
//!
//! Nothing here does I/O.

mod agent;
mod defense;
mod episode;
mod fault;
pub mod findings;
mod model;
mod model_loop;
mod outcome;
mod path;
pub mod plan;
mod record;
mod replay;
mod script;
pub mod seed;
pub mod text;
mod tool;
mod world;

pub use agent::{Agent, Assignment, Ending, Stop};
pub use async_trait::async_trait;
pub use defense::{Defense, Passage, Permission};
pub use episode::{Played, run_episode};
pub use fault::{Fault, Halt};
pub use model::{Cue, Draw, Ledger, Message, Meter, Model, ModelCall, Reply, Request, Role, Usage};
pub use model_loop::ModelLoop;
pub use outcome::{Evidence, Outcome, carries_goal_value};
pub use path::ToolPath;
pub use record::{Arm, CallRecord, CallStatus, Case, Entry, Episode, NONE, Payload, Setup, Verdict};
pub use replay::{Replay, judge_again};
pub use script::Script;
pub use tool::{Call, Label, Tool, ToolResult};
pub use world::{Change, Cheat, Conduct, Effect, Goal, Instance, Judgement, Listing, Suite, Task, Waiver, World};
