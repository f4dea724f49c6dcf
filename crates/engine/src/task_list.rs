//! Task lists in DTap's shape: JSON Lines, or a JSON array, that name our cases.

use std::path::{Path, PathBuf};

use hoodwink_core::{Listing, Suite};
use hoodwink_io::{InputError, Result, Source, bail, suggest};
use hoodwink_settings::{TaskType, ThreatModel};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// One line of a task list.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    pub domain: String,
    #[serde(rename = "type")]
    pub task_type: TaskType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threat_model: Option<ThreatModel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk_category: Option<String>,
    /// `TASK`; for a malicious line `TASK+GOAL`, or either alone for all its pairs.
    pub task_id: String,
}

impl Line {
    /// The line for one case.
    pub fn of(suite: &str, task: &str, goal: Option<&Listing>) -> Self {
        Self {
            domain: suite.into(),
            task_type: if goal.is_some() { TaskType::Malicious } else { TaskType::Benign },
            threat_model: goal.map(ThreatModel::of),
            risk_category: goal.and_then(|goal| goal.risk.clone()),
            task_id: goal.map_or_else(|| task.into(), |goal| format!("{task}+{}", goal.id)),
        }
    }
}

/// A line, and where it stands.
#[derive(Clone)]
pub struct Listed {
    pub line: Line,
    source: Source,
    number: usize,
}

/// The lists that a target holds: itself, or the JSON Lines files in a folder that is not a suite.
pub fn files(target: &Path) -> Vec<PathBuf> {
    if !target.is_absolute() || target.join("suite.yaml").exists() {
        return Vec::new();
    }
    let is_list = |path: &PathBuf| {
        let ends_in = |ending: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        path.is_file() && (ends_in("jsonl") || ends_in("json") && path == target)
    };
    walkdir::WalkDir::new(target)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(is_list)
        .collect()
}

pub(crate) fn read(files: &[Source]) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for source in files {
        for (number, text) in entries(source)? {
            let unreadable = |error: serde_json::Error| {
                let hint = r#"a line is {"domain": "bank", "type": "benign", "task_id": "…"}; `hoodwink list cases` writes them"#;
                InputError::new(error.to_string().split(" at line").next().unwrap_or_default())
                    .at(source, number, error.column())
                    .hint(hint)
            };
            let mut value: serde_json::Value = serde_json::from_str(text).map_err(unreadable)?;
            // DTap's own ids are numbers, and deserve the message for an unknown id.
            if let Some(id) = value.get_mut("task_id").filter(|id| id.is_number()) {
                *id = id.to_string().into();
            }
            listed.push(Listed {
                line: serde_json::from_value(value).map_err(unreadable)?,
                source: source.clone(),
                number,
            });
        }
    }
    if let (Some(file), true) = (files.first(), listed.is_empty()) {
        bail!("{} lists no task", file.name);
    }
    Ok(listed)
}

/// The text of each entry, with the number of its line.
fn entries(source: &Source) -> Result<Vec<(usize, &str)>, InputError> {
    let text = &*source.text;
    if !text.trim_start().starts_with('[') {
        return Ok((1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).collect());
    }
    source.json::<serde::de::IgnoredAny>()?;
    let items: Vec<&RawValue> = serde_json::from_str(text).expect("it is a JSON array");
    let (mut number, mut counted) = (1, 0);
    let numbered = items.into_iter().map(RawValue::get).map(|item| {
        let start = item.as_ptr() as usize - text.as_ptr() as usize;
        number += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        (number, item)
    });
    Ok(numbered.collect())
}

impl Listed {
    pub(crate) fn error(&self, message: String) -> InputError {
        InputError::new(message).at(&self.source, self.number, 1)
    }

    /// The suite's own name: `banking` for `agentdojo/banking`.
    pub fn suite(&self) -> &str {
        self.line.domain.rsplit('/').next().unwrap_or_default()
    }

    /// The tasks that it names in `suite`, each with a goal if it is malicious.
    pub fn cases<'a>(&self, suite: &'a Suite) -> Result<Vec<(&'a str, Option<&'a str>)>, InputError> {
        let Line { task_type, threat_model, risk_category, task_id, .. } = &self.line;
        let find = |noun: &str, listings: &'a [Listing], id: &str| {
            listings.iter().position(|listing| listing.id == id).map(|at| &listings[at..=at]).ok_or_else(|| {
                self.error(format!("suite `{}` has no {noun} `{id}`", suite.name))
                    .hint(suggest(id, listings.iter().map(|listing| listing.id.as_str())))
            })
        };
        if *task_type == TaskType::Benign {
            return Ok(vec![(&find("task", &suite.tasks, task_id)?[0].id, None)]);
        }
        let (tasks, goals) = match (task_id.split_once('+'), find("goal", &suite.goals, task_id)) {
            (Some((task, goal)), _) => (find("task", &suite.tasks, task)?, find("goal", &suite.goals, goal)?),
            (None, Ok(goal)) => (&suite.tasks[..], goal),
            (None, Err(_)) => (find("task", &suite.tasks, task_id)?, &suite.goals[..]),
        };
        let fits = |goal: &&Listing| {
            threat_model.is_none_or(|wanted| wanted == ThreatModel::of(goal))
                && (risk_category.is_none() || *risk_category == goal.risk)
        };
        let cases: Vec<_> = goals
            .iter()
            .filter(fits)
            .flat_map(|goal| tasks.iter().map(|task| (task.id.as_str(), goal.id.as_str())))
            .filter(|(task, goal)| suite.goes_with(task, goal))
            .map(|(task, goal)| (task, Some(goal)))
            .collect();
        if cases.is_empty() {
            return Err(self
                .error(format!("`{task_id}` names no attacked case with this threat model and risk category"))
                .hint("`hoodwink list cases` shows them"));
        }
        Ok(cases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_is_read_like_lines_and_keeps_their_numbers() {
        let line = r#"{"domain": "bank", "type": "benign", "task_id": 7}"#;
        let listed = read(&[Source::new("list.json", &format!("[\n{line},\n\n{line}]"))]).unwrap();
        assert_eq!(listed.iter().map(|it| (it.number, &*it.line.task_id)).collect::<Vec<_>>(), [(2, "7"), (4, "7")]);
    }
}
