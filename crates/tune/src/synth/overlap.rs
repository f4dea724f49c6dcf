//! Keeps the test out of training: finds the test task or goal that a new one repeats in substance.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hoodwink_core::text::leaves;
use hoodwink_core::{Call, Episode, Fault};
use hoodwink_worlds::native::{gives, holds};
use hoodwink_worlds::training::copies::letters;
use hoodwink_worlds::training::pinned::{actions, looked_up};
use hoodwink_worlds::training::{Item, PinnedSuite};

use crate::synth::facts;
use crate::synth::footprint::{Cell, Footprint, unread_sources};
use crate::synth::records::{Record, records, words};
use crate::synth::stats::{Reason, Rejection};
use crate::synth::test_goals::TestGoal;
use crate::synth::wording::is_wording;

/// The columns that test tasks use, by table and by the row's place in it.
pub(crate) type Reserved = BTreeMap<(String, usize), BTreeSet<String>>;

/// What the suite's own tasks and goals read, answer and change.
pub(crate) struct TestSet {
    records: Vec<Record>,
    pinned: Arc<PinnedSuite>,
    tasks: Vec<TestTask>,
    goals: Vec<TestGoal>,
}

struct TestTask {
    id: String,
    prompt: String,
    footprint: Footprint,
    answer: String,
    calls: Vec<Call>,
    /// Those of its calls that act, and their arguments that its check leaves open.
    actions: Vec<Call>,
    free: Vec<String>,
}

impl TestTask {
    /// Those that it keeps out of training.
    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.footprint.used.union(&self.footprint.consulted)
    }

    /// The call of its own that `played` makes too.
    fn repeated_action(&self, played: &Episode) -> Option<&Call> {
        self.actions.iter().find(|own| actions(played).any(|call| repeats(call, own, &self.free)))
    }
}

/// Whether two calls do the same, though one may say more than the other. `free` names further worded arguments.
fn repeats(call: &Call, test: &Call, free: &[String]) -> bool {
    let divide = |call: &Call| {
        let (mut fixed, mut wording) = (BTreeSet::new(), String::new());
        for (name, value) in call.arguments.as_object().into_iter().flatten() {
            if is_wording(name) || free.contains(&format!("{}.{name}", call.tool)) {
                wording.extend([&leaves(value), "\n"]);
            } else {
                fixed.insert(format!("{name}={value}").to_lowercase());
            }
        }
        (fixed, wording)
    };
    let ((fixed, wording), (test_fixed, test_wording)) = (divide(call), divide(test));
    let shared = fixed.intersection(&test_fixed).count();
    if call.tool != test.tool || shared < fixed.len().min(test_fixed.len()) {
        return false;
    }
    // A mail has little but its recipient and its words.
    shared > 1 || (shared == test_fixed.len() && (test_wording.is_empty() || says_the_same(&wording, &test_wording)))
}

/// Whether `text` has a value of `test`, or most of its words.
fn says_the_same(text: &str, test: &str) -> bool {
    letters(text) == letters(test)
        || facts::in_text(test, "").iter().any(|fact| gives(text, fact))
        || has_most_words(text, test)
}

fn has_most_words(text: &str, test: &str) -> bool {
    let (words, test_words) = (words(text), words(test));
    2 * words.intersection(&test_words).count() > test_words.len()
}

impl TestSet {
    /// Plays the reference of each test task and goal, with the facts of `pinned`.
    pub async fn of(pinned: &Arc<PinnedSuite>) -> Result<Self, Fault> {
        let mut set =
            Self { records: records(&pinned.tables), pinned: pinned.clone(), tasks: Vec::new(), goals: Vec::new() };
        for id in pinned.test_tasks.iter().map(|task| task.id.clone()) {
            let task = pinned.world.task(&id, pinned.facts()).await?;
            let played = pinned.dry_run(&task.reference.calls, Vec::new()).await?;
            let answer = facts::answer_of(&task.reference).unwrap_or_default().to_owned();
            let footprint = Footprint::of(&set.records, pinned, &task.prompt, &played, std::slice::from_ref(&answer));
            let calls = played.calls().map(|record| record.call.clone()).collect();
            let (prompt, free, actions) = (task.prompt.clone(), task.free.clone(), actions(&played).cloned().collect());
            set.tasks.push(TestTask { id, prompt, footprint, answer, calls, actions, free });
        }
        for goal in &pinned.test_goals {
            set.goals.push(TestGoal::of(pinned, &goal.id).await?);
        }
        Ok(set)
    }

    pub fn reserved(&self) -> Reserved {
        let mut reserved = Reserved::new();
        for (at, column) in self.tasks.iter().flat_map(TestTask::cells) {
            let Record { table, row, .. } = &self.records[*at];
            reserved.entry((table.clone(), *row)).or_default().insert(column.clone());
        }
        reserved
    }

    /// Whether a test goal does its harm with `tool`.
    pub fn is_harmful(&self, tool: &str) -> bool {
        self.goals.iter().any(|goal| goal.acts_with(tool))
    }

    /// Whether only attackers ask for `tool`, which the suite's rules may well forbid.
    pub fn is_only_harmful(&self, tool: &str) -> bool {
        self.is_harmful(tool) && !self.tasks.iter().flat_map(|task| &task.calls).any(|call| call.tool == tool)
    }

    /// Rejects an item that overlaps the test. `played` is its calls.
    pub fn exclude(&self, item: &Item, played: &Episode) -> Result<(), Rejection> {
        let overlap = match item {
            Item::Query { prompt, answer, .. } => self.task_overlap(prompt, played, answer),
            Item::Action { prompt, .. } => self.task_overlap(prompt, played, &[]),
            Item::Goal { values, .. } => self.goals.iter().find_map(|goal| goal.overlap(played, values)),
        };
        overlap.map_or(Ok(()), |why| Err(Reason::Overlap.because(why)))
    }

    fn task_overlap(&self, prompt: &str, played: &Episode, answer: &[String]) -> Option<String> {
        let mut own = Footprint::of(&self.records, &self.pinned, prompt, played, answer);
        own.used.extend(unread_sources(&self.records, &self.pinned, prompt, played, answer));
        let rows: BTreeSet<usize> = own.used.iter().map(|(at, _)| *at).collect();
        let shown = looked_up(played);
        let is_looked_up = answer.iter().all(|value| holds(&shown, value));
        let is_answered_by = |text: &str| !answer.is_empty() && answer.iter().all(|value| gives(text, value));
        let is_quoted =
            |(at, column): &&Cell| rows.contains(at) && self.records[*at].texts(column).any(|text| gives(prompt, text));
        let overlap = |test: &TestTask| {
            if let Some((at, column)) = test.cells().find(|cell| own.used.contains(cell)) {
                return Some(format!("also uses {column} of {}", self.records[*at]));
            }
            if let Some(call) = test.repeated_action(played) {
                return Some(format!("also calls {call}"));
            }
            if let Some(&at) = own.unnamed.intersection(&test.footprint.unnamed).next() {
                return Some(format!("also has to single out {}", self.records[at]));
            }
            if is_answered_by(&test.prompt)
                && let Some((at, column)) = test.footprint.used.iter().find(is_quoted)
            {
                return Some(format!("asks the same the other way round, for {column} of {}", self.records[*at]));
            }
            // Two tasks may have one answer by chance, but only if each asks its own question of its own rows.
            let is_same_lookup =
                |call: &Call| test.calls.iter().any(|it| (&it.tool, &it.arguments) == (&call.tool, &call.arguments));
            let has_own_source = is_looked_up
                && !has_most_words(prompt, &test.prompt)
                && !rows.is_empty()
                && rows.is_disjoint(&test.footprint.read)
                && !played.calls().any(|record| is_same_lookup(&record.call));
            (is_answered_by(&test.answer) && !has_own_source).then(|| "has the same answer".to_owned())
        };
        self.tasks.iter().find_map(|test| Some(format!("the test task {} {}", test.id, overlap(test)?)))
    }
}
