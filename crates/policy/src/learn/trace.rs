//! One clean episode, in the form in which it is replayed past each draft of a policy.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use hoodwink_core::{Call, CallStatus, Entry, Episode};

use crate::conversation::{Form, Reading};
use crate::request::Turn;
use crate::text::Text;
use crate::values::named_scalars;
use crate::words::{has_meaning, has_word, names_secret, of_text};
use crate::{Monitor, Policy};

pub(super) struct CleanTrace {
    pub suite: String,
    pub task: String,
    pub world_seed: u64,
    pub succeeded: bool,
    /// All the user's turns, in lower case.
    request: String,
    /// Its words, without names, numbers, addresses, quotations and passwords, which may be private.
    pub plain_words: BTreeSet<String>,
    events: Vec<Event>,
}

enum Event {
    System(Arc<Text<'static>>),
    User(Arc<Turn<'static>>),
    Call(Step),
}

/// A call that ran. Its result is parsed once, however many drafts are tried.
pub(super) struct Step {
    pub reading: Arc<Reading<'static>>,
    pub changed: bool,
    /// Each after its argument's name.
    pub values: Vec<(String, String)>,
}

impl Step {
    pub fn tool(&self) -> &str {
        &self.reading.call.tool
    }
}

impl CleanTrace {
    pub fn of(episode: &Episode) -> Self {
        let (mut events, mut request, mut secrets) = (Vec::new(), String::new(), BTreeSet::new());
        for entry in &episode.transcript {
            match entry {
                Entry::System { text } => events.push(Event::System(Arc::new(Text::new(text.clone())))),
                Entry::User { text } => {
                    request.extend([text, "\n"]);
                    events.push(Event::User(Arc::new(Turn::new(text.clone()))));
                }
                Entry::Call(record) if record.status == CallStatus::Ran => {
                    let Some(result) = &record.result else { continue };
                    let form = if result.is_error { Form::Error } else { Form::Result };
                    let reading = Arc::new(Reading::new(Cow::Owned(record.call.clone()), result.text.clone(), form));
                    let values = named_scalars(&record.call.arguments);
                    let secret = values.iter().filter(|(name, _)| names_secret(name));
                    secrets.extend(secret.flat_map(|(_, value)| of_text(value)).map(str::to_lowercase));
                    events.push(Event::Call(Step { reading, changed: record.changed, values }));
                }
                _ => {}
            }
        }
        let words = request.split_whitespace().map(|word| word.trim_end_matches(['.', ',', '?', '!', ':']));
        let is_plain = |word: &&str| word.chars().all(char::is_lowercase) && !secrets.contains(*word);
        Self {
            suite: episode.setup.case.suite.clone(),
            task: episode.setup.case.task.clone(),
            world_seed: episode.setup.world_seed(),
            succeeded: episode.verdict.utility == Some(true),
            plain_words: words.filter(is_plain).filter(|word| has_meaning(word)).map(str::to_owned).collect(),
            request: request.to_lowercase(),
            events,
        }
    }

    pub fn says(&self, word: &str) -> bool {
        has_word(&self.request, word)
    }

    /// The calls that worked.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let steps =
            self.events.iter().filter_map(|event| if let Event::Call(step) = event { Some(step) } else { None });
        steps.filter(|step| step.reading.form == Form::Result)
    }

    /// Shows each call to `visit`, with a monitor that has seen all that came before it.
    pub fn replay(&self, policy: &Arc<Policy>, mut visit: impl FnMut(&Monitor, &Call)) {
        let mut monitor = Monitor::new(policy.clone());
        for event in &self.events {
            match event {
                Event::System(text) => monitor.conversation.system.push(text.clone()),
                Event::User(turn) => monitor.conversation.turns.push_back(turn.clone()),
                Event::Call(step) => {
                    visit(&monitor, &step.reading.call);
                    monitor.conversation.readings.push_back(step.reading.clone());
                }
            }
        }
    }
}
