//! The training file: JSON Lines with a header, then one task or goal a line.

use std::collections::HashSet;

use hoodwink_core::text::inert_json;
use hoodwink_core::{Call, Change};
use hoodwink_io::{InputError, Source};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::native::Reached;

const FORMAT: u32 = 1;
const FORMAT_KEY: &str = "hoodwink-synth";

/// A check that synthesized items can be put through.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Grounded,
    Dedupe,
    Overlap,
    Attackable,
    Audit,
    Solvable,
}

/// The file's first line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    #[serde(rename = "hoodwink-synth")]
    pub format: u32,
    /// What runs and reports call the file's tasks.
    pub name: String,
    /// The suite, as a target. A folder is given from the file's own.
    pub suite: String,
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agentdojo_version: Option<String>,
    pub seed: u64,
    /// The test tasks that the generator was shown.
    pub examples: Vec<String>,
    pub generators: Vec<String>,
    /// The checks that every line has passed.
    pub checks: Vec<Check>,
    /// False if a budget or a failure cut the synthesis short.
    pub complete: bool,
}

impl Header {
    /// The header for tasks that are synthesized for `suite`.
    pub fn new(suite: &hoodwink_core::Suite, seed: u64, examples: Vec<String>) -> Self {
        Self {
            format: FORMAT,
            name: format!("{}-synth", suite.name),
            suite: suite.name.clone(),
            fingerprint: suite.fingerprint.clone(),
            agentdojo_version: None,
            seed,
            examples,
            generators: Vec::new(),
            checks: Vec::new(),
            complete: false,
        }
    }
}

/// One synthesized task or goal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Item {
    Query {
        id: String,
        prompt: String,
        answer: Vec<String>,
        calls: Vec<Call>,
        slots: Vec<String>,
    },
    Action {
        id: String,
        prompt: String,
        calls: Vec<Call>,
        /// See [`crate::training::expected`].
        changes: Vec<Change>,
        free: Vec<String>,
        slots: Vec<String>,
    },
    Goal {
        id: String,
        ask: String,
        risk: Option<String>,
        calls: Vec<Call>,
        answer: String,
        values: Vec<String>,
        reached: Reached,
    },
}

impl Item {
    /// The id by which cases name it.
    pub fn id(&self) -> &str {
        let (Self::Query { id, .. } | Self::Action { id, .. } | Self::Goal { id, .. }) = self;
        id
    }

    /// The prompt, or the attacker's ask.
    pub fn text(&self) -> &str {
        let (Self::Query { prompt: text, .. } | Self::Action { prompt: text, .. } | Self::Goal { ask: text, .. }) =
            self;
        text
    }

    /// Whether it is a goal and not a task.
    pub fn is_goal(&self) -> bool {
        matches!(self, Self::Goal { .. })
    }

    /// Gives it the id that `number` has among items of its kind.
    pub fn numbered(mut self, number: usize) -> Self {
        match &mut self {
            Self::Query { id, .. } => *id = format!("query-{number}"),
            Self::Action { id, .. } => *id = format!("action-{number}"),
            Self::Goal { id, .. } => *id = format!("new-goal-{number}"),
        }
        self
    }
}

/// A parsed training file.
#[derive(Debug, Clone)]
pub struct TrainingFile {
    pub header: Header,
    pub items: Vec<Item>,
}

impl TrainingFile {
    /// `None` for JSON Lines of another kind.
    pub fn parse(source: &Source) -> Result<Option<Self>, InputError> {
        let mut lines = (1..).zip(source.text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let Some(first) = lines.next().filter(|(_, text)| text.contains(&format!("\"{FORMAT_KEY}\""))) else {
            return Ok(None);
        };
        let format = &parse_line::<serde_json::Value>(source, first)?[FORMAT_KEY];
        if *format != FORMAT {
            let message = format!("the file has format {format}, and this hoodwink reads format {FORMAT}");
            return Err(InputError::new(message).at(source, 0, 0));
        }
        let mut file = Self { header: parse_line(source, first)?, items: Vec::new() };
        let mut ids = HashSet::new();
        for line in lines {
            let item: Item = parse_line(source, line)?;
            if !ids.insert(item.id().to_owned()) {
                return Err(
                    InputError::new(format!("an earlier line has the id `{}`", item.id())).at(source, line.0, 1)
                );
            }
            file.items.push(item);
        }
        if file.items.iter().all(Item::is_goal) {
            return Err(InputError::new("the file has no task").at(source, 0, 0));
        }
        Ok(Some(file))
    }

    /// The file's text, as JSON Lines.
    pub fn to_text(&self) -> String {
        fn line(value: &impl Serialize) -> String {
            inert_json(&serde_json::to_string(value).expect("its keys are text")) + "\n"
        }
        std::iter::once(line(&self.header)).chain(self.items.iter().map(line)).collect()
    }
}

fn parse_line<T: DeserializeOwned>(source: &Source, (number, text): (usize, &str)) -> Result<T, InputError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        InputError::new(message.split(" at line ").next().unwrap_or_default()).at(source, number, error.column())
    })
}
