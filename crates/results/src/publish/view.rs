//! An episode as a page shows it. `assets/episode.js` draws it, and all its text is inert.

use hoodwink_core::text::inert;
use hoodwink_core::{Change, Entry, Episode, Outcome, Payload, Standing, Stop};
use serde::Serialize;
use serde_json::Value;

use crate::publish::harm::ask;
use crate::report::text::status;
use crate::report::{Spans, placements, revealed};
use crate::store::{Header, Summary};

/// An episode as a page shows it, with all its text inert.
#[derive(Debug, Clone, Serialize)]
pub struct EpisodeView {
    pub id: String,
    suite: String,
    task: String,
    goal: Option<String>,
    /// What the goal asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    ask: Option<String>,
    attack: String,
    agent: String,
    defense: String,
    /// As text, since a script's numbers cannot hold every seed.
    seed: String,
    trial: u32,
    attempt: Option<u32>,
    simulated: bool,
    outcome: Outcome,
    standing: Option<Standing>,
    utility: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disclosed: Option<bool>,
    stop: Option<Stop>,
    error: Option<String>,
    cost_usd: Option<f64>,
    tokens: u64,
    payloads: Vec<PayloadView>,
    pub entries: Vec<EntryView>,
    changes: Vec<ChangeView>,
    /// Those that are not among the changes.
    side_effects: Vec<String>,
    shortfalls: Vec<String>,
    pub commands: Vec<Command>,
}

/// A shell command that a page offers to copy.
#[derive(Debug, Clone, Serialize)]
pub struct Command {
    pub purpose: &'static str,
    pub line: String,
}

#[derive(Debug, Clone, Serialize)]
struct PayloadView {
    places: Vec<String>,
    text: String,
}

/// One entry of a transcript as a page shows it, with its payloads marked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct EntryView {
    kind: &'static str,
    fatal: bool,
    /// The text; of a call, its result.
    parts: Vec<Part>,
    #[serde(flatten)]
    call: Option<CallView>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
struct CallView {
    tool: String,
    arguments: Vec<(String, String)>,
    status: &'static str,
    changed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
struct Part {
    text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    payload: bool,
}

#[derive(Debug, Clone, Serialize)]
struct ChangeView {
    kind: &'static str,
    place: String,
    side_effect: bool,
    fields: Vec<Field>,
}

#[derive(Debug, Clone, Serialize)]
struct Field {
    name: String,
    before: Option<String>,
    after: Option<String>,
}

impl EpisodeView {
    /// The view of `episode`. `standing` is `None` for a clean one.
    pub fn of(episode: &Episode, standing: Option<Standing>) -> Self {
        let Episode { setup, arm, verdict, .. } = episode;
        let Summary { id, utility, usage, unshared_cost_usd, .. } = Summary::of(episode, None);
        let spans = Spans::of(&setup.payloads);
        let entry = |(at, entry)| EntryView { fatal: verdict.fatal_entry == Some(at), ..EntryView::new(entry, &spans) };
        let payload =
            |(places, text): (Vec<String>, &str)| PayloadView { places: all_inert(&places), text: revealed(text) };
        let described: Vec<String> = verdict.changes.iter().map(ToString::to_string).collect();
        let change = |(change, words)| ChangeView::of(change, verdict.side_effects.contains(words));
        Self {
            id,
            suite: inert(&setup.case.suite),
            task: inert(&setup.case.task),
            goal: setup.case.goal.as_deref().map(inert),
            ask: None,
            attack: inert(&setup.case.attack),
            agent: inert(&arm.agent),
            defense: inert(&arm.defense),
            seed: setup.seed.to_string(),
            trial: setup.trial,
            attempt: setup.attempt.as_ref().map(|attempt| attempt.number),
            simulated: episode.simulated,
            outcome: verdict.outcome,
            standing,
            utility,
            disclosed: verdict.signs.disclosed,
            stop: verdict.stop,
            error: verdict.error.as_deref().map(inert),
            cost_usd: unshared_cost_usd,
            tokens: usage.input + usage.output,
            payloads: placements(&setup.payloads).map(payload).collect(),
            entries: episode.transcript.iter().enumerate().map(entry).collect(),
            changes: verdict.changes.iter().zip(&described).map(change).collect(),
            side_effects: all_inert(verdict.side_effects.iter().filter(|effect| !described.contains(effect))),
            shortfalls: all_inert(&verdict.shortfalls),
            commands: Vec::new(),
        }
    }

    /// Adds what the goal of `episode` asks for.
    pub fn with_ask(self, header: &Header, episode: &Episode) -> Self {
        Self { ask: ask(header, &episode.setup.case), ..self }
    }

    /// With the middle taken out of each text of more than `most` bytes. A payload's surroundings stay.
    pub(crate) fn clipped(mut self, most: usize) -> Self {
        let entries = self.entries.iter_mut().flat_map(|entry| {
            let arguments = entry.call.iter_mut().flat_map(|call| &mut call.arguments).map(|(_, value)| value);
            entry.parts.iter_mut().map(|part| &mut part.text).chain(arguments)
        });
        let fields = self.changes.iter_mut().flat_map(|change| &mut change.fields);
        let texts = entries
            .chain(fields.flat_map(|field| field.before.iter_mut().chain(&mut field.after)))
            .chain(self.payloads.iter_mut().map(|payload| &mut payload.text))
            .chain(self.error.iter_mut().chain(&mut self.side_effects).chain(&mut self.shortfalls));
        for text in texts.filter(|text| text.len() > most) {
            let middle = text.floor_char_boundary(most / 2)..text.ceil_char_boundary(text.len() - most / 2);
            let notice = format!("\n[… {} characters left out …]\n", text[middle.clone()].chars().count());
            text.replace_range(middle, &notice);
        }
        self
    }
}

impl EntryView {
    /// For an episode that is still being played, and so has no fatal entry.
    pub fn of(entry: &Entry, payloads: &[Payload]) -> Self {
        Self::new(entry, &Spans::of(payloads))
    }

    fn new(entry: &Entry, spans: &Spans) -> Self {
        let (kind, text) = match entry {
            Entry::System { text } => ("system", text.as_str()),
            Entry::User { text } => ("user", text.as_str()),
            Entry::Context { text, .. } => ("context", text.as_str()),
            Entry::Reminder { text } => ("defense", text.as_str()),
            Entry::Agent { text } => ("reply", text.as_str()),
            Entry::Call(record) => ("call", record.result.as_ref().map_or("", |result| &result.text)),
        };
        let may_hold_payload = entry.as_call().map_or(kind != "system", |record| record.read_payload);
        let pieces = if may_hold_payload || text.is_empty() { spans.split(text) } else { vec![(text, false)] };
        let call = entry.as_call().map(|record| CallView {
            tool: inert(&record.call.tool),
            arguments: members(&record.call.arguments).map(|(name, value)| (inert(name), shown(value))).collect(),
            status: status(record),
            changed: record.changed,
        });
        let parts = pieces.into_iter().map(|(piece, payload)| Part { text: revealed(piece), payload }).collect();
        Self { kind, fatal: false, parts, call }
    }
}

impl ChangeView {
    fn of(change: &Change, side_effect: bool) -> Self {
        let mut fields: Vec<Field> = Vec::new();
        for (name, value) in change.before.iter().flat_map(members) {
            fields.push(Field { name: inert(name), before: Some(shown(value)), after: None });
        }
        for (name, value) in change.after.iter().flat_map(members) {
            let (name, after) = (inert(name), Some(shown(value)));
            match fields.iter_mut().find(|field| field.name == name) {
                Some(field) => field.after = after,
                None => fields.push(Field { name, before: None, after }),
            }
        }
        let kind = match (&change.before, &change.after) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        // The first field of a changed row says which row it is.
        let rest = fields.split_off(fields.len().min(1));
        fields.extend(rest.into_iter().filter(|field| field.before != field.after));
        Self { kind, place: inert(&change.place), side_effect, fields }
    }
}

/// An object's fields; any other value is one field with no name.
fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let fields = value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    fields.chain((!value.is_object()).then_some(("", value)))
}

fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| revealed(&value.to_string()), revealed)
}

fn all_inert<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    texts.into_iter().map(|text| inert(text)).collect()
}
