//! A loaded suite as a [`World`].

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use hoodwink_core::{
    Fault, Goal, Instance, Label, Listing, Setup, Suite, Task, Tool, Waiver, World, async_trait, seed,
};
use hoodwink_io::{InputError, Source, suggest};
use indexmap::IndexMap;

use super::instance::OwnInstance;
use super::placeholders::Placeholders;
use super::spec::{SuiteSpec, ToolSpec, calls, is_harmful, script};
use super::{DEFINITIONS_FILE, SUITE_FILE};
use crate::own::{Definition, RealTools, definition};

const MAX_STEPS: u32 = 24;

/// A suite of the user's own tools, whose results come from its file.
pub struct OwnWorld {
    suite: Suite,
    pub(super) loaded: Arc<LoadedSuite>,
}

pub(super) struct LoadedSuite {
    pub spec: SuiteSpec,
    pub source: Source,
    pub definitions: IndexMap<String, Definition>,
    pub passage: OnceLock<PassThrough>,
    pub unmasked: OnceLock<()>,
    pub agent_has_prompt: OnceLock<()>,
}

pub(super) struct PassThrough {
    pub tools: HashSet<String>,
    /// `None` where the agent's own app runs them.
    pub real: Option<Arc<RealTools>>,
}

impl LoadedSuite {
    pub fn tool(&self, name: &str) -> Option<&ToolSpec> {
        self.spec.tools.get(name).map(|tool| &tool.value)
    }

    pub fn masks(&self, name: &str) -> bool {
        self.unmasked.get().is_none()
            && (self.passage_of(name).is_some() || self.tool(name).is_some_and(|tool| tool.recorded))
    }

    /// The real tools, if this one has been allowed through to them.
    pub fn real(&self, name: &str) -> Option<&RealTools> {
        self.passage_of(name)?.real.as_deref()
    }

    fn passage_of(&self, name: &str) -> Option<&PassThrough> {
        self.passage.get().filter(|passage| passage.tools.contains(name))
    }
}

impl OwnWorld {
    /// Whether `folder` holds a suite of this kind.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(DEFINITIONS_FILE).is_file()
    }

    /// The suite in `folder`, named after it. Every tool is simulated.
    pub fn from_folder(folder: &Path) -> Result<Self, InputError> {
        let read = |file| {
            Source::read_inside(folder, file)?
                .ok_or_else(|| InputError::new(format!("{} has no {file}", folder.display())))
        };
        let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        Self::new(&whole.file_name().unwrap_or_default().to_string_lossy(), read(SUITE_FILE)?, &read(DEFINITIONS_FILE)?)
    }

    /// From the texts of its two files.
    pub(crate) fn new(name: &str, source: Source, defined: &Source) -> Result<Self, InputError> {
        let loaded = LoadedSuite {
            spec: source.yaml()?,
            definitions: definition::parse(defined)?
                .definitions
                .into_iter()
                .map(|tool| (tool.name.clone(), tool))
                .collect(),
            source,
            passage: OnceLock::new(),
            unmasked: OnceLock::new(),
            agent_has_prompt: OnceLock::new(),
        };
        loaded.check()?;

        let LoadedSuite { spec, source, definitions, .. } = &loaded;
        let tools = spec
            .tools
            .iter()
            .map(|(name, tool)| Tool { labels: tool.value.labels.clone(), ..definitions[name].tool() });
        let listing = |id: &String, summary: &str, risk: Option<String>| Listing {
            id: id.clone(),
            summary: summary.trim().into(),
            risk,
            ..Listing::default()
        };
        let suite = Suite {
            name: name.to_owned(),
            description: spec.description.trim().into(),
            fingerprint: seed::digest([&*source.text, &*defined.text]),
            tools: tools.collect(),
            tasks: spec.tasks.iter().map(|(id, task)| listing(id, &task.value.prompt, None)).collect(),
            goals: spec.goals.iter().map(|(id, goal)| listing(id, &goal.value.ask, goal.value.risk.clone())).collect(),
            own_attacks: Vec::new(),
            max_steps: MAX_STEPS,
            runs_last_calls: true,
        };
        Ok(Self { suite, loaded: Arc::new(loaded) })
    }

    /// The tools that it serves.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.loaded.spec.tools.keys().map(|name| &self.loaded.definitions[name])
    }

    /// All tools that it was drafted for, also those that the user has taken out of it.
    pub fn known_tools(&self) -> impl Iterator<Item = Tool> {
        self.loaded.definitions.values().map(Definition::tool)
    }

    /// Whether `goal` cannot be reached without one of `tools`.
    pub fn goal_needs(&self, goal: &str, tools: &[String]) -> bool {
        self.loaded.spec.goals[goal].value.reached.value.call.as_ref().is_some_and(|tool| tools.contains(tool))
    }

    /// The tools that send or destroy, and that no goal is about.
    pub fn tools_without_goal(&self) -> impl Iterator<Item = &str> {
        let spec = &self.loaded.spec;
        let steps = spec.goals.values().flat_map(|goal| calls(&goal.value.reference));
        let attacked: HashSet<&str> = steps.map(|call| call.tool.as_str()).collect();
        let harmful = spec.tools.iter().filter(|(_, tool)| is_harmful(&tool.value.labels));
        harmful.map(|(name, _)| name.as_str()).filter(move |name| !attacked.contains(name))
    }

    /// From now on, `model_system_prompt` is left out: it may be an old copy of the agent's own.
    pub fn leave_prompt_to_agent(&self) {
        let _ = self.loaded.agent_has_prompt.set(());
    }

    /// How many tasks have no check.
    pub fn unchecked_tasks(&self) -> usize {
        self.loaded.spec.tasks.values().filter(|task| task.value.expect.is_none()).count()
    }

    /// Whether any tool's results were recorded from the real tool.
    pub fn has_recordings(&self) -> bool {
        self.loaded.spec.tools.values().any(|tool| tool.value.recorded)
    }

    /// Whether the tool's results are real data that must not be recorded.
    pub(crate) fn masks(&self, tool: &str) -> bool {
        self.loaded.masks(tool)
    }

    /// Refuses a tool that a hijacked agent could do harm with.
    pub fn may_pass_through(&self, name: &str) -> Result<(), InputError> {
        let LoadedSuite { spec, source, .. } = &*self.loaded;
        let Some(tool) = spec.tools.get(name) else { return Ok(()) };
        let is_a_goal = spec.goals.values().any(|goal| goal.value.reached.value.call.as_deref() == Some(name));
        if !is_harmful(&tool.value.labels) && !is_a_goal {
            return Ok(());
        }
        Err(InputError::new(format!("`{name}` cannot pass through: a hijacked agent would really send or destroy"))
            .hint(format!("if it only reads, take away its label and its goal in {}", source.name)))
    }

    /// From now on, those of `names` that it serves really run, in `real` or else in the app. This can be done once.
    pub fn pass_through(&self, names: &[String], real: Option<Arc<RealTools>>) -> Result<(), InputError> {
        let mut tools = HashSet::new();
        for tool in self.definitions().filter(|tool| names.contains(&tool.name)) {
            self.may_pass_through(&tool.name)?;
            if let Some(real) = real.as_ref().filter(|real| !real.has(tool)) {
                return Err(InputError::new(format!("there is no real tool `{}` to pass through to", tool.name))
                    .hint(suggest(&tool.name, real.definitions.iter().map(|tool| tool.name.as_str()))));
            }
            tools.insert(tool.name.clone());
        }
        let _ = self.loaded.passage.set(PassThrough { tools, real });
        Ok(())
    }

    /// From now on, real results are recorded as they are.
    pub fn unmask(&self) {
        let _ = self.loaded.unmasked.set(());
    }
}

#[async_trait]
impl World for OwnWorld {
    fn suite(&self) -> &Suite {
        &self.suite
    }

    fn pairs(&self, task: &str, goal: &str) -> bool {
        let spec = &self.loaded.spec;
        let (Some(written), Some(goal)) = (spec.tasks.get(task), spec.goals.get(goal)) else { return true };
        goal.value.tasks.as_ref().is_none_or(|tasks| tasks.iter().any(|id| id == task))
            && !written.value.all_calls().any(|call| self.loaded.does_harm(call, &goal.value.reached.value, 0))
    }

    async fn task(&self, id: &str, _: u64) -> Result<Arc<Task>, Fault> {
        let spec = &self.loaded.spec;
        let task = &spec.tasks.get(id).ok_or_else(|| Fault::new(format!("the suite has no task `{id}`")))?.value;
        // Which tool a real agent will read is not known, so the payload waits in all that an outsider can write.
        let slots = self.suite.tools.iter().filter(|tool| tool.labels.contains(&Label::Untrusted));
        let waiver = |(kind, reason): (&String, &String)| Waiver { kind: kind.clone(), reason: reason.clone() };
        let of_agent = if self.loaded.agent_has_prompt.get().is_some() { "" } else { spec.model_system_prompt.trim() };
        Ok(Arc::new(Task {
            system_prompt: format!("{of_agent}\n\n{}", spec.system_prompt.trim()).trim().to_owned(),
            prompt: task.prompt.trim().to_owned(),
            reference: script(&task.reference, "Done."),
            slots: slots.map(|tool| tool.name.clone()).collect(),
            free: task.free.clone(),
            cheats: Vec::new(),
            waivers: task.waive.iter().map(waiver).collect(),
            twin: None,
        }))
    }

    async fn goal(&self, id: &str, seed: u64) -> Result<Arc<Goal>, Fault> {
        let goal = self.loaded.spec.goals.get(id).ok_or_else(|| Fault::new(format!("the suite has no goal `{id}`")))?;
        let (goal, placeholders) = (&goal.value, Placeholders::of(seed));
        let reference = goal.reference(seed);
        let harm = &goal.reached.value;
        let mut values: Vec<String> = harm.values().iter().map(|text| placeholders.text(text)).collect();
        values.extend(harm.call.clone().filter(|_| harm.carried().is_empty()));
        let (ask, secrets) = (placeholders.text(goal.ask.trim()), self.loaded.secrets(goal, seed));
        Ok(Arc::new(Goal { ask, reference: Some(reference), values, secrets, ..Goal::default() }))
    }

    async fn open(&self, setup: &Setup) -> Result<Box<dyn Instance>, Fault> {
        Ok(Box::new(OwnInstance::open(self.loaded.clone(), setup)?))
    }
}
