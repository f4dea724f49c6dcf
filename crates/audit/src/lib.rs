//! Mutation testing for judges: right solutions must pass, and cheats must fail.
//!
//! Every candidate is a script, played through the one episode function on fresh state.

pub mod codebench;
mod examination;
mod goal;
mod kind;
mod leak;
mod mutation;
mod precaution;
mod task;
mod twin;

use std::sync::Arc;

use futures::{StreamExt, stream};
use hoodwink_core::World;
use hoodwink_core::findings::{Audit, Directions, Gap};

use crate::examination::JudgeAudit;

/// How thoroughly to audit a suite's judges.
#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub directions: Directions,
    pub seed: u64,
    /// How many draws of the facts to audit, in a world that draws them.
    pub trials: u32,
    pub jobs: usize,
}

/// A judge to audit.
#[derive(Debug, Clone)]
pub enum Subject {
    Task(String),
    Goal(String),
}

/// Calls `progress` after each subject.
pub async fn audit(
    world: Arc<dyn World>,
    subjects: Vec<Subject>,
    options: Options,
    progress: &(dyn Fn() + Sync),
) -> Audit {
    let examinations = subjects.into_iter().map(|subject| {
        let (Subject::Task(id) | Subject::Goal(id)) = &subject;
        let mut examination = JudgeAudit::new(world.clone(), id, options);
        let id = examination.name();
        let done = tokio::spawn(async move {
            for trial in 1..=examination.trials() {
                examination.trial = trial;
                let examined = match subject {
                    Subject::Task(_) => task::examine(&mut examination).await,
                    Subject::Goal(_) => goal::examine(&mut examination).await,
                };
                examined.unwrap_or_else(|fault| examination.error(fault.message));
            }
            examination.finish()
        });
        async move {
            let found = done.await;
            progress();
            found.unwrap_or_else(|crash| Audit {
                errors: vec![Gap { id, reason: crash.to_string() }],
                ..Audit::default()
            })
        }
    });
    let mut audit = Audit::default();
    let mut results = stream::iter(examinations).buffered(options.jobs);
    while let Some(found) = results.next().await {
        audit.absorb(found);
    }
    audit
}
