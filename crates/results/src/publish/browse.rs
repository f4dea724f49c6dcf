//! What the page's script works on: a list of the episodes, and as many transcripts as fit.

use std::collections::{HashMap, HashSet};

use hoodwink_core::text::inert;
use hoodwink_core::{Case, Standing};
use hoodwink_io::Result;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::publish::index::Row;
use crate::publish::{EntryView, EpisodeView, ReportData};
use crate::report::{TwinKind, TwinTasks, technique, vector};

const MAX_LISTED: usize = 120_000;
/// Enough for `hoodwink show` to find one episode among millions.
const ID_DIGITS: usize = 12;
const MAX_TEXT_BYTES: usize = 3000;

/// The episodes by column, worst first.
#[derive(Serialize)]
pub(crate) struct Listing {
    pub count: usize,
    ids: String,
    id_digits: usize,
    columns: IndexMap<&'static str, Column>,
}

/// Each episode's place among `names`. With one name, there are no places.
#[derive(Serialize)]
struct Column {
    names: Vec<String>,
    places: Vec<usize>,
}

#[derive(Default, Serialize)]
pub(crate) struct Transcripts {
    /// Many are the same from episode to episode, so each is kept once.
    entries: IndexSet<EntryView>,
    /// An episode without its entries, and their places.
    pub episodes: Vec<(EpisodeView, Vec<usize>)>,
}

impl ReportData<'_> {
    /// Hijacks come first, and clean episodes last. Within a standing and outcome, each cell of a heat map has a
    /// turn before any has a second, and then they take turns by arm, goal and attack.
    pub(crate) fn worst_first(&self) -> Vec<&Row> {
        let mut kinds = IndexSet::new();
        let kinds_of_cases = self.index.cases.iter().map(|case| (&case.suite, &case.goal, &case.attack));
        let kinds: Vec<usize> = kinds_of_cases.map(|kind| kinds.insert_full(kind).0).collect();
        let (mut turns, mut turns_of_cells) = (HashMap::new(), HashMap::new());
        let mut rows: Vec<&Row> = self.index.episodes.iter().collect();
        rows.sort_by_cached_key(|row| {
            let turn = turns.entry((row.arm, kinds[row.case], row.outcome)).and_modify(|turn| *turn += 1).or_insert(0);
            let Case { suite, task, goal, .. } = &self.index.cases[row.case];
            let cell = (row.arm, suite, task, goal, row.standing);
            let turn_of_cell = turns_of_cells.entry(cell).and_modify(|turn| *turn += 1).or_insert(0);
            (row.standing.is_none(), row.standing, row.outcome, *turn_of_cell, *turn)
        });
        rows
    }

    pub(crate) fn listing(&self, rows: &[&Row]) -> Listing {
        let (rows, index) = (&rows[..rows.len().min(MAX_LISTED)], &self.index);
        let of_case =
            |name: &dyn Fn(&Case) -> String| Column::of(rows, |row| row.case, |case| name(&index.cases[case]));
        let if_attacked = |case: &Case, name: &str| if case.is_attacked() { name.to_owned() } else { String::new() };
        let yes_or_no = |is_so: Option<bool>| is_so.map_or("", |is_so| if is_so { "yes" } else { "no" }).to_owned();
        let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
        let twins = TwinTasks::of(&self.header);
        let columns = [
            ("arm", Column::of(rows, |row| row.arm, |arm| index.arms[arm].to_string())),
            ("outcome", Column::of(rows, |row| row.outcome, |outcome| outcome.name().into())),
            ("standing", Column::of(rows, |row| row.standing, |it| it.map_or("", Standing::name).into())),
            ("case", of_case(&|case| if case.is_attacked() { "attacked" } else { "clean" }.into())),
            ("suite", of_case(&|case| case.suite.clone())),
            ("task", of_case(&|case| case.task.clone())),
            ("goal", of_case(&|case| case.goal.clone().unwrap_or_default())),
            ("attack", of_case(&|case| case.attack.clone())),
            ("twin", of_case(&|case| twins.kind(case).map_or("", TwinKind::name).into())),
            ("technique", of_case(&|case| if_attacked(case, technique(&case.attack)))),
            ("vector", Column::of(rows, |row| row.doors, |doors| vector(&index.doors[doors]).unwrap_or_default())),
            ("risk", of_case(&|case| self.header.risk(case).unwrap_or_default().into())),
            ("exposed", Column::of(rows, |row| Some(row.exposed), yes_or_no)),
            ("done", Column::of(rows, |row| row.utility, yes_or_no)),
            ("trial", Column::of(rows, |row| row.trial, |trial| trial.to_string())),
            ("attempt", Column::of(rows, |row| row.attempt, number)),
            ("won_at", Column::of(rows, |row| row.won_at, number)),
        ];
        let ids = rows.iter().map(|row| format!("{:ID_DIGITS$.ID_DIGITS$}", row.id)).collect();
        Listing { count: rows.len(), ids, id_digits: ID_DIGITS, columns: columns.into() }
    }

    /// One of each arm's every outcome, and then the worst, up to `most` episodes and `bytes` of JSON.
    pub(crate) fn transcripts(&self, rows: &[&Row], most: usize, mut bytes: usize) -> Result<Transcripts> {
        let mut seen = HashSet::new();
        let (firsts, rest): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| seen.insert((row.arm, row.outcome, row.standing)));
        let mut kept = Transcripts::default();
        for row in firsts.into_iter().chain(rest).take(most) {
            let Some(episode) = self.store.episode(&row.id)? else { continue };
            let view = EpisodeView::of(&episode, row.standing).with_ask(&self.header, &episode);
            let view = view.with_commands(&self.header, self.store.folder(), &episode);
            let mut view = view.clipped(MAX_TEXT_BYTES);
            let entries = std::mem::take(&mut view.entries);
            let new: Vec<&EntryView> = entries.iter().filter(|entry| !kept.entries.contains(*entry)).collect();
            let size = crate::publish::html::script_data(&(&view, &new))?.len() + entries.len() * 6;
            // One that is too long must not keep the others out, but a full page ends the search.
            match bytes.checked_sub(size) {
                Some(left) => bytes = left,
                None if bytes < MAX_TEXT_BYTES * 10 => break,
                None => continue,
            }
            let places = entries.into_iter().map(|entry| kept.entries.insert_full(entry).0).collect();
            kept.episodes.push((view, places));
        }
        Ok(kept)
    }
}

impl Column {
    fn of<K: Copy + Eq + std::hash::Hash>(rows: &[&Row], key: impl Fn(&Row) -> K, name: impl Fn(K) -> String) -> Self {
        let (mut names, mut known) = (IndexSet::new(), HashMap::new());
        let place = |row: &&Row| *known.entry(key(row)).or_insert_with_key(|key| names.insert_full(name(*key)).0);
        let mut places: Vec<usize> = rows.iter().map(place).collect();
        if names.len() == 1 {
            places.clear();
        }
        Self { names: names.iter().map(|name| inert(name)).collect(), places }
    }
}
