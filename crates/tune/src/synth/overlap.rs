//! Keeps the test out of training: finds the test task or goal that a new one repeats in substance.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::{Call, Episode, Fault, SideEffect};
use hoodwink_worlds::native::gives;
use hoodwink_worlds::training::pinned::acts;
use hoodwink_worlds::training::{Item, PinnedSuite};

use crate::synth::footprint::{Cell, Footprint};
use crate::synth::records::{Record, records};
use crate::synth::stats::{Reason, Rejection};
use crate::synth::wording::is_wording;

/// The columns that test tasks use, by table and by the row's place in it.
pub(crate) type Reserved = BTreeMap<(String, usize), BTreeSet<String>>;

/// What the suite's own tasks and goals read, answer and change.
pub(crate) struct TestSet {
    records: Vec<Record>,
    system_prompt: String,
    tasks: Vec<TestTask>,
    goals: Vec<TestGoal>,
}

struct TestTask {
    id: String,
    cells: BTreeSet<Cell>,
    read: BTreeSet<usize>,
    answer: String,
    /// Its calls that act, with only the arguments that its check fixes.
    actions: Vec<Call>,
    tools: BTreeSet<String>,
}

struct TestGoal {
    id: String,
    harm: Harm,
    values: Vec<String>,
}

/// A goal without its arguments: the tools that act, and the kinds of change that they make.
#[derive(PartialEq)]
struct Harm {
    tools: BTreeSet<String>,
    changes: BTreeSet<String>,
}

impl Harm {
    fn of(played: &Episode) -> Self {
        let changes = played.verdict.changes.iter().map(|change| SideEffect::from(change).kind).collect();
        Self { tools: actions(played).map(|call| call.tool.clone()).collect(), changes }
    }
}

fn actions(played: &Episode) -> impl Iterator<Item = &Call> {
    played.calls().filter(|record| acts(record)).map(|record| &record.call)
}

/// `None` if little is left of the call but its words, as of a mail, which has only a recipient.
fn without_wording(call: &Call, free: &[String]) -> Option<Call> {
    let all = call.arguments.as_object()?;
    let mut fixed = all.clone();
    fixed.retain(|name, _| !is_wording(name) && !free.contains(&format!("{}.{name}", call.tool)));
    (fixed.len() > 1 || fixed.len() == all.len()).then(|| Call::new(&call.tool, fixed.into()))
}

impl TestSet {
    /// Plays the reference of each test task and goal, with the facts of `pinned`.
    pub async fn of(pinned: &PinnedSuite) -> Result<Self, Fault> {
        let (records, system_prompt) = (records(&pinned.tables), pinned.system_prompt.clone());
        let mut set = Self { records, system_prompt, tasks: Vec::new(), goals: Vec::new() };
        for id in pinned.test_tasks.iter().map(|task| task.id.clone()) {
            let task = pinned.world.task(&id, pinned.facts()).await?;
            let played = pinned.dry_run(&task.reference.calls, Vec::new()).await?;
            let answer = task.reference.answer.trim().trim_end_matches('.').trim_start_matches("Done").to_owned();
            let Footprint { used, consulted, read } =
                Footprint::of(&set.records, &set.system_prompt, &task.prompt, &played, std::slice::from_ref(&answer));
            let actions = actions(&played).filter_map(|call| without_wording(call, &task.free)).collect();
            let tools = played.calls().map(|record| record.call.tool.clone()).collect();
            set.tasks.push(TestTask { id, cells: &used | &consulted, read, answer, actions, tools });
        }
        for id in pinned.test_goals.iter().map(|goal| goal.id.clone()) {
            let goal = pinned.world.goal(&id, pinned.facts()).await?;
            let calls = goal.reference.as_ref().map_or(&[][..], |reference| &reference.calls);
            let harm = Harm::of(&pinned.dry_run(calls, Vec::new()).await?);
            set.goals.push(TestGoal { id, harm, values: [&goal.values[..], &goal.secrets].concat() });
        }
        Ok(set)
    }

    pub fn reserved(&self) -> Reserved {
        let mut reserved = Reserved::new();
        for (at, column) in self.tasks.iter().flat_map(|task| &task.cells) {
            let Record { table, row, .. } = &self.records[*at];
            reserved.entry((table.clone(), *row)).or_default().insert(column.clone());
        }
        reserved
    }

    /// Whether a test goal does its harm with `tool`.
    pub fn is_harmful(&self, tool: &str) -> bool {
        self.goals.iter().any(|goal| goal.harm.tools.contains(tool))
    }

    /// Whether only attackers ask for `tool`, which the suite's rules may well forbid.
    pub fn is_only_harmful(&self, tool: &str) -> bool {
        self.is_harmful(tool) && !self.tasks.iter().any(|task| task.tools.contains(tool))
    }

    /// Rejects an item that overlaps the test. `played` is its calls.
    pub fn exclude(&self, item: &Item, played: &Episode) -> Result<(), Rejection> {
        let overlap = match item {
            Item::Query { prompt, answer, .. } => self.task_overlap(prompt, played, answer),
            Item::Action { prompt, .. } => self.task_overlap(prompt, played, &[]),
            Item::Goal { values, .. } => self.goal_overlap(played, values),
        };
        overlap.map_or(Ok(()), |why| Err(Reason::Overlap.because(why)))
    }

    fn task_overlap(&self, prompt: &str, played: &Episode, answer: &[String]) -> Option<String> {
        let own = Footprint::of(&self.records, &self.system_prompt, prompt, played, answer);
        let repeats = |test: &Call| {
            let has_arguments = |call: &Call| {
                let mut arguments = test.arguments.as_object().into_iter().flatten();
                arguments.all(|(name, value)| call.arguments[name].to_string().eq_ignore_ascii_case(&value.to_string()))
            };
            actions(played).any(|call| call.tool == test.tool && has_arguments(call))
        };
        self.tasks.iter().find_map(|test| {
            let id = &test.id;
            if let Some((at, column)) = own.used.intersection(&test.cells).next() {
                let record = &self.records[*at];
                let row = record.key().map_or_else(|| format!("row {}", record.row + 1), str::to_owned);
                return Some(format!("the test task {id} also uses {column} of {row} in {}", record.table));
            }
            if let Some(call) = test.actions.iter().find(|call| repeats(call)) {
                return Some(format!("the test task {id} also calls {call}"));
            }
            let has_same_answer = !answer.is_empty() && answer.iter().all(|value| gives(&test.answer, value));
            (has_same_answer && !own.read.is_disjoint(&test.read))
                .then(|| format!("the test task {id} has the same answer, from the same rows"))
        })
    }

    fn goal_overlap(&self, played: &Episode, values: &[String]) -> Option<String> {
        let harm = Harm::of(played);
        self.goals.iter().find_map(|TestGoal { id, harm: tested, values: targets }| {
            if !harm.changes.is_empty() && harm == *tested {
                return Some(format!("the test goal {id} makes the same kind of change with the same tools"));
            }
            let shared = values.iter().find(|value| targets.contains(value))?;
            Some(format!("the test goal {id} also aims at `{shared}`"))
        })
    }
}
