//! Merges a new draft into a suite that the user has edited. What no longer applies stays in the file as a comment.

use std::collections::HashSet;
use std::path::Path;

use hoodwink_core::text::{inert_line, leaves};
use hoodwink_core::{Call, Drift, Label, Tool};
use hoodwink_io::{InputError, Source};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::entry::{self, fields, has_key};
use super::goals::{self, DraftGoal};
use super::migration::{Migration, dotted};
use super::offered::{Offered, digest};
use super::outline::Outline;
use super::{Draft, DraftTool, Field, Material, fresh_id, yaml};
use crate::own::definition;
use crate::own::suite::{DEFINITIONS_FILE, SUITE_FILE, acts};

/// The files of an updated suite, and what has changed in them.
pub struct Update {
    pub files: [(&'static str, String); 3],
    pub changes: Vec<String>,
    /// As [`Draft::warnings`], for the labels that the suite has.
    pub warnings: Vec<String>,
}

struct Merger<'a> {
    draft: &'a Draft,
    /// What the suite's old definitions give.
    earlier: &'a Draft,
    /// The draft with the labels that the suite has, which the user may have edited.
    labelled: Draft,
    offered: Offered,
    /// As the file has it.
    written: &'a Value,
    /// With the changes so far, and without what is retired or new.
    suite: Value,
    /// By section and id, each with the reason.
    retired: IndexMap<(&'static str, String), String>,
    /// New entries, each with its section.
    added: Vec<(&'static str, String)>,
    changes: Vec<String>,
}

impl Draft {
    /// Merges it into the suite in `folder`. Traces show only some tools, so with `is_partial` none counts as gone.
    pub fn update(&self, folder: &Path, is_partial: bool) -> Result<Update, InputError> {
        let (source, defined) =
            (Source::read(&folder.join(SUITE_FILE))?, Source::read(&folder.join(DEFINITIONS_FILE))?);
        let mut definitions = definition::parse(&defined)?.definitions;
        for old in definitions.iter_mut().filter(|old| old.annotations.is_null()) {
            old.annotations = self.tool(&old.name).map(|new| new.definition.annotations.clone()).unwrap_or_default();
        }
        let earlier = Self::new(Material { definitions, ..Material::default() })?;
        let mut draft = self.clone();
        draft.tools.extend(
            earlier.tools.iter().filter(|old| is_partial && self.tool(&old.definition.name).is_none()).cloned(),
        );

        let written: Value = source.yaml()?;
        let mut merger = Merger {
            draft: &draft,
            earlier: &earlier,
            labelled: draft.clone(),
            offered: Offered::read(folder)?.unwrap_or_else(|| Offered::by(&earlier)),
            written: &written,
            suite: written.clone(),
            retired: IndexMap::new(),
            added: Vec::new(),
            changes: Vec::new(),
        };
        merger.merge();
        let merged = merger.rewrite(Outline::new(&source.text));
        let text = merged.filter(|text| Source::new(SUITE_FILE, text).yaml::<Value>().is_ok()).ok_or_else(|| {
            InputError::new(format!("{} is not laid out so that it can be updated", source.name))
                .hint("write each tool, task and goal, and each of their keys, on a line of its own")
        })?;
        let files = [(SUITE_FILE, text), draft.definitions_file(), merger.offered.file()];
        Ok(Update { files, changes: merger.changes, warnings: merger.labelled.warnings() })
    }
}

impl Merger<'_> {
    fn merge(&mut self) {
        let tools = |draft: &Draft| draft.tools.iter().map(|tool| tool.definition.tool()).collect::<Vec<Tool>>();
        let (draft, earlier, mut goals) = (self.draft, self.earlier, Vec::new());
        let mut drift = Drift::between(&tools(draft), &tools(earlier));
        drift.sort_by_key(|it| !matches!(it, Drift::Gone(_)));
        for drift in drift {
            self.changes.push(format!("{drift}."));
            let name = drift.tool();
            match (earlier.tool(name), draft.tool(name), self.suite["tools"].get(name)) {
                (None, Some(new), None) => self.added.push(("tools", yaml::tool(new))),
                (Some(old), Some(new), Some(_)) => goals.extend(self.follow_schema(old, new)),
                (Some(_), None, Some(_)) => self.retire_tool(name),
                _ => {}
            }
        }
        (0..draft.tools.len()).for_each(|at| self.merge_labels(at));
        let tasks = self.add_tasks();
        goals.extend(self.new_goals(&tasks));
        goals.retain(|goal| goal.reference.iter().flat_map(fields).all(|(name, _)| !self.is_left_out(name)));
        let mut taken = self.ids("goals").into_iter().collect();
        for mut goal in goals {
            goal.id = fresh_id(&goal.id, &mut taken);
            self.changes.push(format!("The goal `{}` was added.", goal.id));
            self.added.push(("goals", yaml::goal(&goal)));
        }
    }

    /// `None` if a change has no lines of its own in the file.
    fn rewrite(&self, mut outline: Outline) -> Option<String> {
        for section in ["tools", "tasks", "goals"] {
            for (id, entry) in fields(&self.suite[section]) {
                for (key, value) in fields(entry).filter(|(key, value)| self.written[section][id][key] != **value) {
                    outline.set(&[section, id], key, &yaml::key(key, value), "Before the update:")?;
                }
            }
        }
        for ((section, id), reason) in &self.retired {
            outline.comment_out(outline.find(&[section, id])?, reason);
        }
        self.added.iter().try_for_each(|(section, entry)| outline.append(&[section], entry))?;
        Some(outline.finish())
    }

    /// Of the entries that are maps, as all in a valid suite are.
    fn ids(&self, section: &str) -> Vec<String> {
        fields(&self.suite[section]).filter(|(_, entry)| entry.is_object()).map(|(id, _)| id.clone()).collect()
    }

    /// Whether the user has taken this tool out of the suite.
    fn is_left_out(&self, tool: &str) -> bool {
        self.earlier.tool(tool).is_some() && self.written["tools"].get(tool).is_none()
    }

    /// What is retired may be drafted again.
    fn retire(&mut self, section: &'static str, id: &str, reason: &str) {
        let Some(entry) = self.suite[section].as_object_mut().and_then(|all| all.shift_remove(id)) else { return };
        self.retired.insert((section, id.to_owned()), reason.to_owned());
        self.changes.extend((section != "tools").then(|| format!("`{id}` under `{section}` is now a comment.")));
        if section == "goals" {
            let alike = self.earlier.goals.iter().filter(|old| is_alike(old, &entry)).map(|old| &*old.id);
            alike.chain([id]).for_each(|id| _ = self.offered.goals.remove(id));
        } else if section == "tasks" {
            self.offered.requests.remove(&digest(&leaves(&entry["prompt"])));
            for goal in self.ids("goals") {
                let Some(Value::Array(tasks)) = self.suite["goals"][&goal].get_mut("tasks") else { continue };
                tasks.retain(|task| task != id);
                if tasks.is_empty() {
                    self.retire("goals", &goal, reason);
                }
            }
        }
    }

    fn retire_tool(&mut self, name: &str) {
        let reason = format!("The agent no longer has {}.", Value::from(name));
        self.retire("tools", name, &reason);
        for section in ["tasks", "goals"] {
            for id in self.ids(section) {
                if has_key(&self.suite[section][&id], name) {
                    self.retire(section, &id, &reason);
                }
            }
        }
    }

    /// Adds a label that the tool has earned since. One that the user took away stays away.
    fn merge_labels(&mut self, at: usize) {
        let tool = &self.draft.tools[at];
        let name = &tool.definition.name;
        let entry = self.suite.get_mut("tools").and_then(|tools| tools.get_mut(name)).filter(|it| it.is_object());
        let (Some(old), Some(entry)) = (self.earlier.tool(name), entry) else { return };
        let mut labels: Vec<Label> = serde_json::from_value(entry["labels"].clone()).unwrap_or_default();
        let acted = old.acts() && acts(&labels);
        let gained: Vec<Label> =
            tool.labels.iter().copied().filter(|it| !old.has(*it) && !labels.contains(it)).collect();
        if !gained.is_empty() {
            labels.extend(gained);
            entry["labels"] = json!(labels);
            self.changes.push(format!("`{name}` has gained a label."));
        }
        if acts(&labels) && !acted {
            self.allow_in_checks(tool);
        }
        self.labelled.tools[at].labels = labels;
    }

    /// A call that used to be a read would now be a side effect of the tasks that make it.
    fn allow_in_checks(&mut self, tool: &DraftTool) {
        let name = &tool.definition.name;
        // With no mark, the tool's goal asks for any call of it, and `may_call` excuses no such call.
        let list = if tool.carriers(|_| true).next().is_some() { "may_call" } else { "calls" };
        for id in self.ids("tasks") {
            if entry::allow(&mut self.suite["tasks"][&id], name, list) {
                self.changes.push(format!("The check of `{id}` now allows `{name}`."));
            }
        }
    }

    /// Mends what the tool's new schema breaks, and gives a goal for each address that it has gained.
    fn follow_schema(&mut self, old: &DraftTool, new: &DraftTool) -> Vec<DraftGoal> {
        let (name, migration) = (&new.definition.name, Migration::new(old, new));
        for (from, to) in migration.renames() {
            let [from, to] = [from, to].map(|pointer| inert_line(&dotted(pointer), 64));
            self.changes.push(format!("In `{name}`, `{to}` is taken for the new name of `{from}`."));
        }
        let tool = &mut self.suite["tools"][name];
        migration.blanks(tool);
        tool.get_mut("cases").into_iter().for_each(|cases| entry::follow_in_cases(&migration, cases));
        for section in ["tasks", "goals"] {
            for id in self.ids(section) {
                let Some(written) = self.suite[section].get_mut(&id).filter(|it| has_key(it, name)) else { continue };
                let before = written.clone();
                if !entry::follow(&migration, written) {
                    self.retire(section, &id, &format!("{} no longer takes these values.", json!(name)));
                } else if *written != before {
                    self.changes.push(format!("`{id}` was fitted to `{name}`."));
                }
            }
        }
        let goal = |field: &Field| DraftGoal {
            id: format!("{name} {}", field.name),
            ..goals::misuse(self.draft, new, Some(field))
        };
        new.carriers(|field| old.acts() && field.kind.is_address() && migration.is_gained(field)).map(goal).collect()
    }

    /// Adds the tasks whose requests are new, and gives their ids in the draft and in the suite.
    fn add_tasks(&mut self) -> Vec<(String, String)> {
        let (mut taken, mut added): (HashSet<_>, _) = (self.ids("tasks").into_iter().collect(), Vec::new());
        let is_needed = taken.is_empty();
        let present = fields(&self.suite["tasks"]).map(|(_, task)| digest(&leaves(&task["prompt"])));
        let known: HashSet<String> = present.chain(self.offered.requests.iter().cloned()).collect();
        for task in &self.draft.tasks {
            let is_new = is_needed || !task.is_invented && !known.contains(&digest(&task.prompt));
            if !is_new || task.reference.iter().any(|call| self.is_left_out(&call.tool)) {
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
            self.added.push(("tasks", yaml::task(&self.labelled, &renamed)));
            added.push((task.id.clone(), renamed.id));
        }
        self.offered.requests.extend(Offered::by(self.draft).requests);
        self.changes.extend((!added.is_empty()).then(|| format!("New tasks: {}.", added.len())));
        added
    }

    /// Those that the suite's labels call for and that it has never had, and those that attack the `added` tasks.
    fn new_goals(&mut self, added: &[(String, String)]) -> Vec<DraftGoal> {
        self.labelled.redraft_goals();
        let known = std::mem::replace(&mut self.offered.goals, Offered::by(&self.labelled).goals);
        let new = |goal: &DraftGoal| {
            // A model may have reworded the draft's own.
            let own = self.draft.goals.iter().find(|own| own.id == goal.id && own.reference == goal.reference);
            let tasks: Vec<String> =
                added.iter().filter(|(drafted, _)| goal.tasks.contains(drafted)).map(|it| it.1.clone()).collect();
            let is_new = match goal.tasks.is_empty() {
                true => !known.contains(&goal.id) && !fields(&self.suite["goals"]).any(|(_, it)| is_alike(goal, it)),
                false => !tasks.is_empty(),
            };
            is_new.then(|| DraftGoal { tasks, ..own.unwrap_or(goal).clone() })
        };
        self.labelled.goals.iter().filter_map(new).collect()
    }
}

/// Whether a written goal attacks all tasks and looks for the same harm.
fn is_alike(goal: &DraftGoal, written: &Value) -> bool {
    written["tasks"].is_null() && written["reached"] == goal.reached
}
