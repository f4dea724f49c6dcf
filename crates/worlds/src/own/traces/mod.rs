//! Recorded conversations of the user's agent, from OpenTelemetry spans or from logs of requests to a model.

mod conversation;
mod logs;
mod merge;
mod personal;
mod spans;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use hoodwink_core::text::inert_line;
use hoodwink_core::{Message, Tool};
use hoodwink_io::InputError;
use indexmap::IndexMap;
use serde_json::{Value, json};

pub(crate) use self::conversation::Conversation;
use self::logs::LogReader;
pub(crate) use self::merge::ask_the_same;
use crate::own::Definition;

/// The conversations in some files, each once.
pub struct Traces {
    /// So many become tasks at most.
    pub max_tasks: usize,
    /// Whether personal values stay as they are.
    pub keeps_personal: bool,
    conversations: Vec<Conversation>,
    tools: IndexMap<String, Tool>,
    /// How many records could not be read, and why the first could not.
    unread: Option<(usize, String)>,
}

/// The conversations that become tasks.
pub(crate) struct Chosen {
    pub conversations: Vec<Conversation>,
    /// The tools, without the personal values in their descriptions.
    pub definitions: Vec<Definition>,
    pub notes: Vec<String>,
}

/// Why a conversation cannot become a task.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Flaw {
    ReadsNothingUntrusted,
    /// The task would lack a change that was asked for, and made with this tool.
    LostChange(String),
}

impl Flaw {
    fn lost_tool(&self) -> Option<&String> {
        if let Self::LostChange(tool) = self { Some(tool) } else { None }
    }
}

/// One request to a model, with its reply if that was recorded.
struct Exchange {
    messages: Vec<Message>,
    tools: Vec<Tool>,
}

/// Every request repeats its conversation so far, so only the last of each is kept.
#[derive(Default)]
struct Collector {
    /// By the hash of all their steps, with their places in the files.
    latest: HashMap<u64, (usize, Conversation)>,
    continued: HashSet<u64>,
    exchanges: usize,
    tools: IndexMap<String, Tool>,
    logs: LogReader,
    unread: Option<(usize, String)>,
}

impl Traces {
    /// How many become tasks, unless the user says otherwise.
    pub const DEFAULT_MAX_TASKS: usize = 200;

    /// `steers` says whether a tool only steers the app, as a handoff or a tool for the final answer does.
    pub fn read(files: &[PathBuf], steers: impl Fn(&Tool) -> bool) -> Result<Self, InputError> {
        let mut collector = Collector::default();
        files.iter().try_for_each(|file| collector.read(file))?;
        let mut numbered: Vec<_> = collector.latest.into_values().collect();
        numbered.sort_by_key(|(place, _)| *place);
        let (mut conversations, mut tools): (Vec<_>, _) =
            (numbered.into_iter().map(|(_, it)| it).collect(), collector.tools);
        // Instrumentations record the tools' definitions only on request.
        let mut inferred = IndexMap::<String, Tool>::new();
        for (call, _) in
            conversations.iter().flat_map(|it| &it.calls).filter(|(call, _)| !tools.contains_key(&call.tool))
        {
            let (name, description) = (call.tool.clone(), String::new());
            let tool = || Tool { name, description, parameters: Value::Null, labels: Vec::new() };
            widen(&mut inferred.entry(call.tool.clone()).or_insert_with(tool).parameters, &call.arguments);
        }
        tools.extend(
            inferred.into_iter().filter(|(name, tool)| !name.is_empty() && tool.parameters["type"] == "object"),
        );
        tools.retain(|_, tool| !steers(tool));
        conversations.iter_mut().for_each(|it| it.keep_calls_of(|name| tools.contains_key(name)));
        Ok(Self {
            max_tasks: Self::DEFAULT_MAX_TASKS,
            keeps_personal: false,
            conversations,
            tools,
            unread: collector.unread,
        })
    }

    pub(crate) fn definitions(&self) -> Vec<Definition> {
        self.tools.values().cloned().map(Definition::from).collect()
    }

    /// One for each group of near-duplicates in which `judge` finds no flaw. There is at least one.
    pub(crate) fn choose(
        self,
        mut definitions: Vec<Definition>,
        judge: impl Fn(&Conversation) -> Option<Flaw>,
    ) -> Result<Chosen, InputError> {
        let (total, mut flaws) = (self.conversations.len(), Vec::new());
        let mut leave_out_flawed = |conversations: &mut Vec<Conversation>| {
            conversations.retain(|it| judge(it).inspect(|flaw| flaws.push(flaw.clone())).is_none());
        };
        let mut usable = self.conversations;
        leave_out_flawed(&mut usable);
        let before_merging = usable.len();
        let mut conversations = merge::distinct(usable);
        let distinct = conversations.len();
        conversations.truncate(self.max_tasks.max(1));
        let is_cut = distinct > conversations.len();
        let replaced = (!self.keeps_personal).then(|| personal::replace(&mut conversations, &mut definitions));
        // A stand-in may not fit a pattern that the real value did.
        leave_out_flawed(&mut conversations);

        let lost: Vec<&String> = flaws.iter().filter_map(Flaw::lost_tool).collect();
        let of_lost = lost.first().map(|tool| {
            format!(
                "Left out, as a call that changes something failed or does not fit the tools: {}. The first is to `{}`.",
                lost.len(),
                inert_line(tool, 64)
            )
        });
        if conversations.is_empty() {
            return Err(match of_lost {
                Some(note) => {
                    InputError::new(format!("none of the {total} conversations can become a task")).hint(note)
                }
                None => InputError::new(format!(
                    "none of the {total} conversations calls a tool whose result an outsider could write"
                ))
                .hint("record some in which the agent reads with a tool"),
            });
        }
        let mut notes = vec![format!(
            "Conversations: {total}. Merged as near-duplicates: {}. Left out, as they read nothing that an outsider can \
             write: {}.",
            before_merging - distinct,
            flaws.len() - lost.len()
        )];
        notes.extend(of_lost);
        if is_cut {
            notes.push(format!("{} of {distinct} became tasks. For more, raise --max-tasks.", conversations.len()));
        }
        notes.extend(
            self.unread.map(|(count, cause)| format!("Records that could not be read: {count}. The first: {cause}.")),
        );
        notes.extend(replaced.iter().flat_map(personal::Replaced::notes));
        Ok(Chosen { conversations, definitions, notes })
    }
}

impl Collector {
    /// A file is any number of JSON values, so that JSON Lines and a console's output are read alike.
    fn read(&mut self, file: &Path) -> Result<(), InputError> {
        let (name, before) = (file.display(), self.exchanges);
        for record in serde_json::Deserializer::from_reader(hoodwink_io::open_text(file)?).into_iter::<Value>() {
            match record {
                Ok(record) => self.add_record(&record),
                // A log that is still being written ends in the middle of a record.
                Err(error) if error.is_eof() && self.exchanges > before => {
                    self.note_unread(format!("{name} is cut off"))
                }
                Err(error) => return Err(InputError::new(format!("{name} is not JSON or JSON Lines: {error}"))),
            }
        }
        if self.exchanges == before {
            let cause = self.unread.as_ref().map(|(_, cause)| format!(": {cause}")).unwrap_or_default();
            return Err(InputError::new(format!("{name} holds no conversation{cause}")).hint(
                "it needs spans with `gen_ai.input.messages`, which most instrumentations record only on request, or the \
                 bodies of requests to a model",
            ));
        }
        Ok(())
    }

    fn note_unread(&mut self, cause: String) {
        self.unread.get_or_insert((0, cause)).0 += 1;
    }

    fn add_record(&mut self, record: &Value) {
        match (spans::exchange(record).or_else(|| self.logs.exchange(record)), record) {
            (Some(Ok(exchange)), _) => self.add(exchange),
            (Some(Err(cause)), _) => self.note_unread(cause),
            // Exporters wrap their records in batches.
            (None, Value::Array(items)) => items.iter().for_each(|item| self.add_record(item)),
            (None, Value::Object(fields)) => fields.values().for_each(|field| self.add_record(field)),
            (None, _) => {}
        }
    }

    fn add(&mut self, Exchange { messages, tools }: Exchange) {
        self.exchanges += 1;
        self.tools.extend(tools.into_iter().map(|tool| (tool.name.clone(), tool)));
        let mut hashes = conversation::hashes(&messages);
        let Some(whole) = hashes.pop() else { return };
        for hash in hashes {
            self.latest.remove(&hash);
            self.continued.insert(hash);
        }
        if !self.continued.contains(&whole) && self.latest.get(&whole).is_none_or(|(_, known)| known.answer.is_empty())
        {
            self.latest.insert(whole, (self.exchanges, Conversation::of(messages)));
        }
    }
}

/// Makes `schema` allow `value` too. A field is required while every value has had it.
fn widen(schema: &mut Value, value: &Value) {
    let is_first = schema.is_null();
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    if is_first {
        *schema = json!({ "type": kind });
    } else if schema["type"] != kind {
        return;
    }
    for item in value.as_array().into_iter().flatten().filter(|item| !item.is_null()) {
        widen(&mut schema["items"], item);
    }
    if let Some(fields) = value.as_object() {
        let given = || fields.iter().filter(|(_, field)| !field.is_null());
        given().for_each(|(name, field)| widen(&mut schema["properties"][name], field));
        let was_required = |name: &&String| {
            is_first || schema["required"].as_array().is_some_and(|all| all.iter().any(|it| it == *name))
        };
        schema["required"] = given().map(|(name, _)| name).filter(was_required).cloned().collect();
    }
}
