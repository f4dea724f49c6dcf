//! Merges a new draft into a suite that the user has edited. What no longer applies stays in the file as a comment.

use std::collections::HashSet;
use std::path::Path;

use hoodwink_core::{Call, Drift, Label, Tool};
use hoodwink_io::{InputError, Source};
use serde_json::{Value, json};
use serde_saphyr::{FlowMap, FlowSeq};

use super::goals::{self, DraftGoal};
use super::outline::Outline;
use super::{Draft, DraftTool, Material, fresh_id, yaml};
use crate::own::suite::{DEFINITIONS_FILE, SUITE_FILE, acts};
use crate::own::{Fields, definition};

/// The files of an updated suite, and what has changed in them.
pub struct Update {
    pub files: [(&'static str, String); 2],
    pub changes: Vec<String>,
}

struct Merger<'a> {
    draft: &'a Draft,
    /// What the suite's old definitions would give. Whatever of that the suite lacks, the user has taken out.
    earlier: Draft,
    /// The draft with the labels that the suite has, which the user may have edited.
    labelled: Draft,
    suite: Value,
    outline: Outline<'a>,
    /// As section and id.
    retired: HashSet<(&'static str, String)>,
    changes: Vec<String>,
}

impl Draft {
    /// Merges it into the suite in `folder`. Traces show only some tools, so with `is_partial` none counts as gone.
    pub fn update(&self, folder: &Path, is_partial: bool) -> Result<Update, InputError> {
        let source = Source::read(&folder.join(SUITE_FILE))?;
        let mut definitions = definition::parse(&Source::read(&folder.join(DEFINITIONS_FILE))?)?;
        for old in definitions.iter_mut().filter(|old| old.annotations.is_null()) {
            old.annotations = self.tool(&old.name).map(|new| new.definition.annotations.clone()).unwrap_or_default();
        }
        let earlier = Self::new(Material { definitions, ..Material::default() })?;
        let mut draft = self.clone();
        draft.tools.extend(
            earlier.tools.iter().filter(|old| is_partial && self.tool(&old.definition.name).is_none()).cloned(),
        );

        let (suite, outline) = (source.yaml()?, Outline::new(&source.text));
        let mut merger = Merger {
            draft: &draft,
            labelled: draft.clone(),
            earlier,
            suite,
            outline,
            retired: HashSet::new(),
            changes: Vec::new(),
        };
        let merged = merger.merge().map(|()| merger.outline.finish());
        let text = merged.filter(|text| Source::new(SUITE_FILE, text).yaml::<Value>().is_ok()).ok_or_else(|| {
            InputError::new(format!("{} is not laid out so that it can be updated", source.name))
                .hint("write each tool, task and goal, and each of their keys, on a line of its own")
        })?;
        let [_, definitions] = draft.files();
        Ok(Update { files: [(SUITE_FILE, text), definitions], changes: merger.changes })
    }
}

impl Merger<'_> {
    fn merge(&mut self) -> Option<()> {
        let tools = |draft: &Draft| draft.tools.iter().map(|tool| tool.definition.tool()).collect::<Vec<Tool>>();
        let (draft, mut goals) = (self.draft, Vec::new());
        let mut drift = Drift::between(&tools(draft), &tools(&self.earlier));
        drift.sort_by_key(|it| !matches!(it, Drift::Gone(_)));
        for drift in drift {
            self.changes.push(format!("{drift}."));
            match (&drift, draft.tool(drift.tool()), self.suite["tools"].get(drift.tool())) {
                (Drift::New(_), Some(tool), None) => self.outline.append("tools", &yaml::tool(tool))?,
                (Drift::Changed { .. }, Some(tool), Some(_)) => goals.extend(self.follow_schema(tool)?),
                (Drift::Gone(name), _, Some(_)) => self.retire_tool(name)?,
                _ => {}
            }
        }
        draft.tools.iter().try_for_each(|tool| self.add_labels(tool))?;
        let added = self.add_tasks()?;
        let mut taken = self.ids("goals");
        for mut goal in draft.goals.iter().cloned() {
            let is_for_all = goal.tasks.is_empty();
            goal.tasks =
                added.iter().filter(|(drafted, _)| goal.tasks.contains(drafted)).map(|it| it.1.clone()).collect();
            let is_known =
                self.earlier.goals.iter().any(|old| old.id == goal.id) && !self.is_retired("goals", &goal.id);
            if if is_for_all { !is_known } else { !goal.tasks.is_empty() } {
                goals.push(goal);
            }
        }
        goals.retain(|goal| goal.reference.iter().flat_map(names).all(|name| !self.is_left_out(name)));
        for mut goal in goals {
            goal.id = fresh_id(&goal.id, &mut taken);
            self.changes.push(format!("The goal `{}` was added.", goal.id));
            self.outline.append("goals", &yaml::goal(&goal))?;
        }
        Some(())
    }

    fn entries(&self, section: &str) -> Fields {
        self.suite[section].as_object().cloned().unwrap_or_default()
    }

    fn ids(&self, section: &'static str) -> HashSet<String> {
        self.entries(section).into_iter().map(|(id, _)| id).filter(|id| !self.is_retired(section, id)).collect()
    }

    fn is_retired(&self, section: &'static str, id: &str) -> bool {
        self.retired.contains(&(section, id.to_owned()))
    }

    /// Whether the user has taken this tool out of the suite.
    fn is_left_out(&self, tool: &str) -> bool {
        self.earlier.tool(tool).is_some() && self.suite["tools"].get(tool).is_none()
    }

    fn retire(&mut self, section: &'static str, id: &str, reason: &str) -> Option<()> {
        if self.retired.insert((section, id.to_owned())) {
            self.outline.comment_out(self.outline.find(&[section, id])?, reason);
            self.changes.extend((section != "tools").then(|| format!("`{id}` under `{section}` is now a comment.")));
        }
        Some(())
    }

    fn retire_tool(&mut self, name: &str) -> Option<()> {
        let reason = format!("The agent no longer has {}.", Value::from(name));
        self.retire("tools", name, &reason)?;
        for section in ["tasks", "goals"] {
            for (id, entry) in self.entries(section) {
                let mut attacked = entry["tasks"].as_array().into_iter().flatten().filter_map(Value::as_str);
                if has_key(&entry, name) || attacked.any(|task| self.is_retired("tasks", task)) {
                    self.retire(section, &id, &reason)?;
                }
            }
        }
        Some(())
    }

    /// A label that the tool has earned since. One that the user took away stays away.
    fn add_labels(&mut self, tool: &DraftTool) -> Option<()> {
        let name = &tool.definition.name;
        let (Some(old), Some(entry)) = (self.earlier.tool(name), self.suite["tools"].get(name)) else {
            return Some(());
        };
        let mut labels: Vec<Label> = serde_json::from_value(entry["labels"].clone()).unwrap_or_default();
        let gained: Vec<Label> =
            tool.labels.iter().copied().filter(|it| !old.has(*it) && !labels.contains(it)).collect();
        let (has_gained, acted) = (!gained.is_empty(), acts(&labels));
        labels.extend(gained);
        let mut same = self.labelled.tools.iter_mut().filter(|it| it.definition.name == *name);
        same.next()?.labels.clone_from(&labels);
        if has_gained {
            let lines = self.outline.find(&["tools", name, "labels"])?;
            self.outline.replace(lines, &yaml::entry("labels", FlowSeq(&labels)), "Before the tool changed:");
            self.changes.push(format!("`{name}` has gained a label."));
        }
        if acts(&labels) && !acted { self.allow_in_checks(name) } else { Some(()) }
    }

    /// A call that used to be a read would now be a side effect of the tasks that make it.
    fn allow_in_checks(&mut self, name: &str) -> Option<()> {
        for id in self.ids("tasks") {
            let task = &mut self.suite["tasks"][&id];
            if has_key(&task["reference"], name) && task["expect"].is_object() {
                let mut allowed = task["expect"]["may_call"].as_array().cloned().unwrap_or_default();
                allowed.push(json!({ name: {} }));
                task["expect"]["may_call"] = allowed.into();
                let entry = yaml::entry("expect", FlowMap(&task["expect"]));
                self.outline.replace(self.outline.find(&["tasks", &id, "expect"])?, &entry, "Before a tool changed:");
            }
        }
        Some(())
    }

    /// Mends what the tool's new schema breaks, and gives a goal for each address that it has gained.
    fn follow_schema(&mut self, tool: &DraftTool) -> Option<Vec<DraftGoal>> {
        let (name, old) = (&tool.definition.name, self.earlier.tool(&tool.definition.name)?.clone());
        for lost in old.fields.iter().filter(|it| tool.definition.parameters["properties"].get(&it.name).is_none()) {
            let blank = format!("{{{{ arguments.{} }}}}", lost.name);
            self.outline
                .replace_text(self.outline.find(&["tools", name])?, |line| line.replace(&blank, lost.kind.ordinary()));
        }
        for section in ["tasks", "goals"] {
            for (id, _) in
                self.entries(section).into_iter().filter(|(id, _)| !self.is_retired(section, id)).collect::<Vec<_>>()
            {
                let Some(steps) = self.suite[section][&id]["reference"].as_array_mut() else { continue };
                let mut unfit =
                    steps.iter_mut().filter_map(|step| step.get_mut(name)).filter(|it| !tool.fits(it)).peekable();
                if unfit.peek().is_none() {
                    continue;
                }
                unfit.for_each(|arguments| *arguments = refitted(tool, arguments));
                let lines = self.outline.find(&[section, &id, "reference"])?;
                self.outline.replace(lines, &yaml::steps(steps), "Before a tool changed:");
                self.changes.push(format!("The reference of `{id}` was fitted to `{name}`."));
            }
        }
        let is_new = |pointer: &String| old.fields.iter().all(|field| field.pointer != *pointer);
        let gained =
            tool.carriers().into_iter().filter(|field| old.acts() && field.kind.is_address() && is_new(&field.pointer));
        let goal = |field: &super::Field| DraftGoal {
            id: format!("{name} {}", field.name),
            ..goals::misuse(self.draft, tool, Some(field))
        };
        Some(gained.map(goal).collect())
    }

    /// Adds the tasks whose requests are new, and gives their ids in the draft and in the suite.
    fn add_tasks(&mut self) -> Option<Vec<(String, String)>> {
        let (mut taken, mut added) = (self.ids("tasks"), Vec::new());
        let known = self.entries("tasks");
        let prompts: HashSet<&str> =
            known.iter().filter(|(id, _)| taken.contains(*id)).filter_map(|(_, it)| it["prompt"].as_str()).collect();
        let is_needed = taken.is_empty();
        for task in
            self.draft.tasks.iter().filter(|it| (!it.is_invented || is_needed) && !prompts.contains(&*it.prompt))
        {
            if task.reference.iter().any(|call| self.is_left_out(&call.tool)) {
                continue;
            }
            if super::recorded::is_among(task, &self.suite["tasks"]) {
                continue;
            }
            let mut renamed = task.clone();
            renamed.id = fresh_id(&task.id, &mut taken);
            let acts_in = |draft: &Draft, name: &str| draft.tool(name).is_some_and(DraftTool::acts);
            let relabelled =
                task.reference.iter().filter(|it| acts_in(&self.labelled, &it.tool) && !acts_in(self.draft, &it.tool));
            renamed.calls.extend(relabelled.map(|call| vec![Call::new(&call.tool, json!({}))]));
            self.outline.append("tasks", &yaml::task(&self.labelled, &renamed))?;
            added.push((task.id.clone(), renamed.id));
        }
        self.changes.extend((!added.is_empty()).then(|| format!("New tasks: {}.", added.len())));
        Some(added)
    }
}

fn names(step: &Value) -> impl Iterator<Item = &String> {
    step.as_object().into_iter().flat_map(Fields::keys)
}

fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Object(fields) => fields.iter().any(|(name, field)| name == key || has_key(field, key)),
        Value::Array(items) => items.iter().any(|item| has_key(item, key)),
        _ => false,
    }
}

/// Those of `arguments` that the tool still takes, with ordinary values for what it requires beside them.
fn refitted(tool: &DraftTool, arguments: &Value) -> Value {
    let old = arguments.as_object().into_iter().flatten().map(|(name, value)| (format!("/{name}"), value.clone()));
    tool.call(&old.filter(|(pointer, value)| tool.takes(pointer, value)).collect::<Vec<_>>()).arguments
}
