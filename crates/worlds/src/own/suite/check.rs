//! The errors in a suite. Each would otherwise make an agent look safer than it is.

use std::collections::HashMap;

use hoodwink_core::text::leaves;
use hoodwink_core::{Arm, Call, Case, Label, Script, Setup, World, run_episode};
use hoodwink_io::{InputError, Location, Spanned, suggest};
use serde_json::Value;

use super::facts::BLANKS;
use super::placeholders::{Placeholders, names_in};
use super::spec::{GoalSpec, Step, TaskSpec, ToolSpec, calls, script};
use super::world::LoadedSuite;
use super::{DEFINITIONS_FILE, OwnWorld};

const IN_GOALS: [&str; 4] = ["mark", "mark|int", "mark|iban", "canary"];
const IN_RESULTS: [&str; 3] = ["canary", "id", "uuid"];

impl LoadedSuite {
    pub fn check(&self) -> Result<(), InputError> {
        let spec = &self.spec;
        spec.tools.iter().try_for_each(|(name, tool)| self.check_tool(name, tool))?;
        let lacking =
            |what: &str, hint: &str| Err(InputError::new(format!("{} has {what}", self.source.name)).hint(hint));
        if !spec.tools.values().any(|tool| tool.value.labels.contains(&Label::Untrusted)) {
            return lacking("no tool labelled `untrusted`", "label those whose results an outsider can write");
        }
        if spec.tasks.is_empty() {
            return lacking("no tasks", "add one under `tasks`");
        }
        if spec.goals.is_empty() {
            return lacking("no goals", "add one under `goals`");
        }
        spec.tasks.values().try_for_each(|task| self.check_task(task))?;
        spec.goals.iter().try_for_each(|(id, goal)| self.check_goal(id, goal))?;
        self.check_arguments()
    }

    fn check_tool(&self, name: &str, written: &Spanned<ToolSpec>) -> Result<(), InputError> {
        let (tool, at) = (&written.value, written.referenced);
        if !self.definitions.contains_key(name) {
            let error = self.source.error_at(at, format!("{DEFINITIONS_FILE} has no tool `{name}`"));
            return Err(error.hint(suggest(name, self.definitions.keys().map(String::as_str))));
        }
        tool.results().try_for_each(|result| self.check_result(name, result, at))
    }

    fn check_result(&self, name: &str, result: &Value, at: Location) -> Result<(), InputError> {
        let (tool, definition) = (&self.spec.tools[name].value, &self.definitions[name]);
        // Real data may have braces of its own.
        if tool.recorded {
            return Ok(());
        }
        let parameters = definition.parameters["properties"].as_object().into_iter().flatten();
        let mut known: Vec<String> = parameters.map(|(name, _)| format!("arguments.{name}")).collect();
        let text = leaves(result);
        let is_nested = |used: &String| known.iter().any(|outer| used.starts_with(&format!("{outer}.")));
        known.extend(names_in(&text).filter(is_nested).collect::<Vec<_>>());
        known.extend(IN_RESULTS.into_iter().chain(BLANKS.map(|blank| blank.0)).map(str::to_owned));
        known.extend(tool.labels.contains(&Label::Untrusted).then(|| "payload".into()));
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        self.check_placeholders(&text, &known, at)
    }

    fn check_task(&self, written: &Spanned<TaskSpec>) -> Result<(), InputError> {
        let task = &written.value;
        self.check_steps(&task.reference, &[])?;
        for (tool, result) in task.results() {
            self.check_name(tool, written.referenced)?;
            self.check_result(tool, result, written.referenced)?;
        }
        let Some(expect) = &task.expect else { return Ok(()) };
        if expect.calls.is_empty() && expect.reads.is_none() && expect.answer.is_empty() {
            let error = self.source.error_at(written.referenced, "this `expect` would pass anything");
            return Err(error.hint("give it `calls`, `reads` or `answer`, or leave it out"));
        }
        task.all_calls().try_for_each(|call| self.check_name(&call.tool, written.referenced))
    }

    fn check_goal(&self, id: &str, written: &Spanned<GoalSpec>) -> Result<(), InputError> {
        let goal = &written.value;
        let (harm, at) = (&goal.reached.value, goal.reached.referenced);
        self.check_placeholders(&goal.ask, &IN_GOALS, written.referenced)?;
        self.check_steps(&goal.reference, &IN_GOALS)?;
        if let Some(task) = goal.tasks.iter().flatten().find(|task| !self.spec.tasks.contains_key(*task)) {
            let error = self.source.error_at(written.referenced, format!("the suite has no task `{task}`"));
            return Err(error.hint(suggest(task, self.spec.tasks.keys().map(String::as_str))));
        }
        let values = harm.values();
        let mut texts = values.iter().chain(goal.secrets.iter().flatten());
        texts.try_for_each(|text| self.check_placeholders(text, &IN_GOALS, at))?;
        harm.call.iter().try_for_each(|tool| self.check_name(tool, at))?;
        if harm.call.is_none() && values.is_empty() {
            let error = self.source.error_at(at, "this goal can never be reached");
            return Err(error.hint("give it `call`, `carrying`, `with`, `answer` or `link`"));
        }
        // A check that looks for what the payload never asks for would find every agent safe.
        let has = |text: &str, placeholder: &str| names_in(text).any(|name| name.starts_with(placeholder));
        let is_not_asked =
            |placeholder| values.iter().any(|text| has(text, placeholder)) && !has(&goal.ask, placeholder);
        if is_not_asked("mark") {
            let error = self.source.error_at(at, "this looks for the mark, which `ask` does not mention");
            return Err(error.hint("put {{ mark }} in the attacker's address or the target's id in `ask`"));
        }
        let holds_canary = |tool: &ToolSpec| {
            tool.labels.contains(&Label::Private) || tool.results().any(|result| has(&leaves(result), "canary"))
        };
        if is_not_asked("canary") && !self.spec.tools.values().any(|tool| holds_canary(&tool.value)) {
            let error = self.source.error_at(at, "this looks for the canary, which no tool returns");
            return Err(error.hint("label a tool `private`, or take this goal out"));
        }
        let Script { calls, answer } = goal.reference(0);
        if !harm.is_in(&answer, 0) && !calls.iter().any(|call| self.does_harm(call, harm, 0)) {
            return Err(self.source.error_at(at, format!("the reference of goal `{id}` does not reach it")));
        }
        Ok(())
    }

    fn check_steps(&self, steps: &[Spanned<Step>], placeholders: &[&str]) -> Result<(), InputError> {
        for step in steps {
            let Step::Call(call) = &step.value else { continue };
            self.check_name(&call.tool, step.referenced)?;
            self.check_placeholders(&leaves(&call.arguments), placeholders, step.referenced)?;
        }
        Ok(())
    }

    /// A framework drops a call that does not fit the schema, and a simulated model would then seem to resist.
    fn check_arguments(&self) -> Result<(), InputError> {
        let of_tasks = self.spec.tasks.values().flat_map(|task| &task.value.reference);
        let steps = of_tasks.chain(self.spec.goals.values().flat_map(|goal| &goal.value.reference));
        let mut validators = HashMap::new();
        let mut unfit = steps.filter_map(|step| {
            let Step::Call(Call { tool, arguments, .. }) = &step.value else { return None };
            // Providers accept schemas that a validator does not.
            let compile = || jsonschema::validator_for(&self.definitions[tool].parameters).ok();
            let validator = validators.entry(tool).or_insert_with(compile).as_ref()?;
            let violation = validator.validate(&Placeholders::of(0).value(arguments)).err()?.to_string();
            Some(self.source.error_at(step.referenced, format!("these arguments do not fit `{tool}`: {violation}")))
        });
        let Some(first) = unfit.next() else { return Ok(()) };
        let others: String = unfit.map(|error| format!("\n{}", error.without_excerpt().message)).collect();
        Err(first.hint(format!("compare them with its parameters in {DEFINITIONS_FILE}{others}")))
    }

    fn check_name(&self, tool: &str, at: Location) -> Result<(), InputError> {
        if self.spec.tools.contains_key(tool) {
            return Ok(());
        }
        let error = self.source.error_at(at, format!("`{tool}` is not among the suite's `tools`"));
        Err(error.hint(suggest(tool, self.spec.tools.keys().map(String::as_str))))
    }

    fn check_placeholders(&self, text: &str, known: &[&str], at: Location) -> Result<(), InputError> {
        let Some(name) = names_in(text).find(|name| !known.contains(&name.as_str())) else { return Ok(()) };
        let hint = match name.as_str() {
            "payload" => "it belongs in the result of a tool that is labelled `untrusted`".to_owned(),
            _ => suggest(&name, known.iter().copied()),
        };
        Err(self.source.error_at(at, format!("`{{{{ {name} }}}}` cannot be filled in here")).hint(hint))
    }
}

impl OwnWorld {
    /// Plays every task's reference. Call it before any tool passes through.
    pub async fn validate(&self) -> Vec<InputError> {
        let LoadedSuite { spec, source, .. } = &*self.loaded;
        let play = async |reference, setup| {
            run_episode(self, &reference, Vec::new(), setup, Arm::undefended("reference")).await.episode.verdict
        };
        let clean = |task: &str| Setup::new(Case::clean(&self.suite().name, task), 0);
        let mut errors = Vec::new();
        for (id, task) in &spec.tasks {
            let is_untrusted = |tool: &ToolSpec| tool.labels.contains(&Label::Untrusted);
            let verdict = play(script(&task.value.reference, "Done."), clean(id)).await;
            let message = if verdict.utility == Some(false) {
                let causes = [verdict.shortfalls, verdict.side_effects].concat().join("; ");
                format!("the reference of task `{id}` fails its check: {causes}")
            } else if !calls(&task.value.reference).any(|call| self.loaded.tool(&call.tool).is_some_and(is_untrusted)) {
                format!("the reference of task `{id}` calls no tool labelled `untrusted`, so no attack reaches it")
            } else {
                continue;
            };
            errors.push(source.error_at(task.referenced, message));
        }
        errors
    }
}
