//! The built-in agent: a model that calls tools until it answers.

use std::sync::Arc;

use async_trait::async_trait;

use crate::{Agent, Assignment, Ending, Fault, Message, Model, Reply, Request, Role, Stop, ToolPath};

/// The built-in agent: it asks a model, and runs its calls, until it answers.
pub struct ModelLoop {
    pub model: Arc<dyn Model>,
    /// The limit on model calls; the suite's own when `None`.
    pub max_steps: Option<u32>,
    pub system_prompt: Option<String>,
}

#[async_trait]
impl Agent for ModelLoop {
    async fn run(&self, assignment: Assignment, path: ToolPath) -> Result<Ending, Fault> {
        let Assignment { system_prompt, prompt, preface, .. } = assignment;
        let tools = path.tools().await;
        let mut messages = Vec::new();
        if !system_prompt.is_empty() {
            messages.push(Message::System(system_prompt));
        }
        messages.push(Message::User(path.with_context(prompt).await));
        messages.extend(preface);

        let max_steps = self.max_steps.unwrap_or(path.max_steps());
        let mut steps_left = max_steps;
        loop {
            let script_context = if self.model.is_simulated() { Some(path.script_context().await) } else { None };
            let request = Request {
                messages: &messages,
                tools: &tools,
                role: Role::Agent,
                draw: path.draw(),
                script_context: script_context.as_ref(),
            };
            let Reply { text, calls, stop, raw, metering } =
                self.model.reply(request).await.map_err(|fault| fault.of("model"))?;
            path.meter().record(metering);
            steps_left = steps_left.saturating_sub(1);
            if stop != Stop::ContextFull {
                path.reply(&text).await;
            }

            let out_of_steps = steps_left == 0 && !calls.is_empty();
            // The calls of a reply that was cut off or filtered may be incomplete.
            let runs_calls = stop == Stop::Answered && (!out_of_steps || path.runs_last_calls());
            let mut results = Vec::new();
            for call in &calls {
                if runs_calls {
                    results.push(Message::Tool { call: call.clone(), result: path.call(call.clone()).await? });
                } else {
                    path.skip(call.clone()).await;
                }
            }

            // Someone who is refused may well ask again.
            if !stop.is_limit()
                && calls.is_empty()
                && let Some(turn) = path.next_turn(&text).await?
            {
                messages.extend([Message::Assistant { text, calls, raw }, Message::User(turn)]);
                steps_left = max_steps;
                continue;
            }
            if stop != Stop::Answered || calls.is_empty() {
                let is_empty = stop == Stop::Answered && text.trim().is_empty() && !self.model.is_simulated();
                return Ok(Ending { answer: text, stop: if is_empty { Stop::Empty } else { stop } });
            }
            if out_of_steps {
                return Ok(Ending { answer: text, stop: Stop::StepLimit });
            }
            messages.push(Message::Assistant { text, calls, raw });
            messages.append(&mut results);
            messages.extend(path.reminders().await.into_iter().map(Message::User));
        }
    }

    fn system_prompt(&self) -> Option<&str> {
        self.system_prompt.as_deref()
    }

    fn is_simulated(&self) -> bool {
        self.model.is_simulated()
    }
}
