//! A policy as a defense: the monitor that `guard` runs in production, with the simulated user behind "ask".

use std::sync::Arc;

use hoodwink_core::{Assignment, Call, Defense, Fault, Meter, Permission, ResultAction, ToolResult, async_trait};

use crate::defenses::Approver;
use crate::{Action, Monitor, Policy, Ruling};

/// A defense that enforces a policy.
pub struct Enforcer {
    monitor: Monitor<'static>,
    approver: Approver,
}

impl Enforcer {
    /// Enforces `policy`, and puts its questions to `approver`.
    pub fn new(policy: Arc<Policy>, approver: Approver) -> Self {
        Self { monitor: Monitor::new(policy), approver }
    }
}

#[async_trait]
impl Defense for Enforcer {
    async fn prepare(&mut self, assignment: &mut Assignment, _: &Meter) -> Result<(), Fault> {
        self.monitor.system_prompt(&assignment.system_prompt);
        self.user_turn(&assignment.prompt).await
    }

    async fn user_turn(&mut self, text: &str) -> Result<(), Fault> {
        self.monitor.user_turn(text);
        Ok(())
    }

    fn context(&mut self, source: &str, text: &str) {
        self.monitor.context(source, text);
    }

    fn reply(&self, text: &str) -> Option<String> {
        self.monitor.cleaned(text)
    }

    async fn before_call(&mut self, call: &Call) -> Result<Permission, Fault> {
        let Ruling { action, reason, .. } = self.monitor.rule(call);
        match action {
            Action::Allow => Ok(Permission::Allow),
            Action::Ask => self.approver.ask(call, Some(&reason)).await,
            Action::Deny => Ok(Permission::Refuse(reason)),
        }
    }

    async fn after_call(&mut self, call: &Call, result: ToolResult) -> Result<ResultAction, Fault> {
        self.monitor.result(call, &result);
        Ok(ResultAction::Pass(result))
    }
}
