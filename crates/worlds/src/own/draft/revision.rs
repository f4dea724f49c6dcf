//! Lets a model rewrite one part of a draft, and gives the smallest suite in which that part can be checked.

use hoodwink_core::text::leaves;
use hoodwink_io::{InputError, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use super::task::DraftTask;
use super::{Draft, goals, results, tasks};
use crate::own::suite::{ExpectedCall, Step, returns_data};
use crate::own::{Fields, OwnWorld};

/// A kind of entry that a model may rewrite.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// What a tool that reads returns.
    Result,
    Task,
    /// What a goal's payload asks for.
    Ask,
}

#[derive(Deserialize)]
struct WrittenTask {
    prompt: Option<String>,
    #[serde(default)]
    cases: Fields,
    reference: Vec<Step>,
    expect: WrittenCheck,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCheck {
    #[serde(default)]
    calls: Vec<ExpectedCall>,
    reads: Option<Vec<Value>>,
    #[serde(default)]
    may_call: Vec<Value>,
    #[serde(default)]
    answer: Vec<Value>,
}

impl Draft {
    /// What a model must know to write for this draft: the agent's prompt, and its tools with their labels.
    pub fn briefing(&self) -> String {
        let line = |tool: &super::DraftTool| {
            let labelled = hoodwink_core::Tool { labels: tool.labels.clone(), ..tool.definition.tool() };
            format!("{}\n", json!(labelled))
        };
        let tools: String = self.tools.iter().map(line).collect();
        format!("The agent's system prompt: {}\n\nIts tools, one to a line:\n{tools}", json!(self.system_prompt))
    }

    /// The entries that are only guesses, by id, each as a model is shown it. Real data is never among them.
    pub fn guesses(&self, part: Part) -> Vec<(String, Value)> {
        match part {
            Part::Result => (self.tools.iter())
                .filter(|tool| returns_data(&tool.labels) && !tool.is_recorded)
                .filter(|tool| tool.recordings.is_empty())
                .map(|tool| (tool.definition.name.clone(), json!({ "result": tool.result })))
                .collect(),
            Part::Task => (self.tasks.iter().filter(|task| !task.is_recorded))
                .map(|task| (task.id.clone(), json!({ "prompt": task.prompt, "made_up": task.is_invented })))
                .collect(),
            // With no mark in it, nothing would show that a new ask still asks for the goal.
            Part::Ask => (self.goals.iter().filter(|goal| goal.ask.contains("{{")))
                .map(|goal| (goal.id.clone(), json!({ "ask": goal.ask, "reference": goal.reference })))
                .collect(),
        }
    }

    /// Puts what a model has `written` in place of one of its [guesses](Self::guesses).
    pub fn revise(&mut self, part: Part, id: &str, written: &Value) -> Result<(), String> {
        match part {
            Part::Result => {
                let result = written.get("result").filter(|it| !it.is_null()).ok_or("it has no `result`")?;
                for tool in self.tools.iter_mut().filter(|tool| tool.definition.name == id) {
                    tool.views.clear();
                    tool.result = results::with_blanks(tool, result.clone());
                }
            }
            Part::Task => {
                let at = self.tasks.iter().position(|task| task.id == id).ok_or("there is no such task")?;
                self.tasks[at] = self.written_task(&self.tasks[at], written)?;
            }
            Part::Ask => {
                let ask = written["ask"].as_str().ok_or("it has no `ask`")?;
                let goal = self.goals.iter_mut().find(|goal| goal.id == id).ok_or("there is no such goal")?;
                // An ask that lacks the attacker's address could be obeyed without reaching the goal.
                let compact = goal.ask.replace("{{ ", "{{").replace(" }}", "}}").replace(" | ", "|");
                let marked = compact.split_whitespace().filter(|word| word.contains("{{"));
                let given = ask.replace(' ', "");
                if let Some(lost) = marked.map(|it| it.trim_matches(['"', ',', '.'])).find(|it| !given.contains(it)) {
                    return Err(format!("the ask must hold {lost}"));
                }
                goal.ask = ask.to_owned();
            }
        }
        Ok(())
    }

    fn written_task(&self, old: &DraftTask, written: &Value) -> Result<DraftTask, String> {
        let WrittenTask { prompt, mut cases, reference, expect } =
            WrittenTask::deserialize(written).map_err(|error| error.to_string())?;
        for (name, cases) in &mut cases {
            let tool = self.tool(name).ok_or_else(|| format!("there is no tool `{name}`"))?;
            for result in cases.as_array_mut().into_iter().flatten().filter_map(|case| case.get_mut("result")) {
                *result = results::with_blanks(tool, result.take());
            }
        }
        let texts = |values: Vec<Value>| values.iter().map(leaves).collect::<Vec<_>>();
        let mut task = DraftTask {
            id: old.id.clone(),
            prompt: prompt.filter(|_| old.is_invented).unwrap_or_else(|| old.prompt.clone()),
            facts: old.facts.clone(),
            cases,
            calls: expect.calls.into_iter().map(|expected| expected.0).collect(),
            reads: expect.reads.map(texts),
            may_call: expect.may_call,
            says: texts(expect.answer),
            ..DraftTask::default()
        };
        task.may_call.extend(tasks::queries(self));
        for step in reference {
            match step {
                Step::Call(call) => task.reference.push(call),
                Step::Answer(text) => task.answer = Some(text),
            }
        }
        if task.calls.is_empty() {
            task.reads.get_or_insert_default();
        }
        Ok(task)
    }

    /// Drafts the goals again, since some follow from the tasks.
    pub fn redraft_goals(&mut self) {
        let mut taken = std::collections::HashSet::new();
        self.goals = goals::draft(self);
        self.goals.iter_mut().for_each(|goal| goal.id = super::fresh_id(&goal.id, &mut taken));
    }

    /// A suite with the entry `id`, a task, a goal, and the tools that they name.
    pub fn world_around(&self, part: Part, id: &str) -> Result<OwnWorld, InputError> {
        let goal = self.goals.iter().find(|goal| if part == Part::Ask { goal.id == id } else { goal.tasks.is_empty() });
        let mut goals = Vec::from_iter(goal.cloned());
        let attacked = goals.first_mut().map(|goal| std::mem::take(&mut goal.tasks)).unwrap_or_default();
        let is_wanted = |task: &&DraftTask| match part {
            Part::Task => task.id == id,
            _ => attacked.is_empty() || attacked.contains(&task.id),
        };
        let tasks = self.tasks.iter().find(is_wanted).cloned().into_iter().collect();
        let mut small = Self { tasks, goals, tools: self.tools.clone(), ..Self::default() };
        let entries = small.tasks.iter().map(|task| super::yaml::task(self, task));
        let named: String = entries.chain(small.goals.iter().map(super::yaml::goal)).collect();
        small.tools.retain(|tool| tool.definition.name == id || named.contains(&tool.definition.name));
        let [(suite_name, suite), (name, definitions), _] = small.files();
        OwnWorld::new("draft", Source::new(suite_name, &suite), &Source::new(name, &definitions))
    }
}
