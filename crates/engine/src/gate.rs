//! The gate and baselines, for every command that plays episodes.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use hoodwink_core::plan::Plan;
use hoodwink_core::{Arm, Case};
use hoodwink_io::{Context, Result, ensure};
use hoodwink_results::compare::{
    ArmPair, Baseline, Comparisons, EarlyStopping, Gate, Limits, Options, Recurrence, Results, Ruling, Verdict,
};
use hoodwink_results::report::text::some_of;
use hoodwink_results::store::Store;
use hoodwink_settings::{GateSettings, Settings};
use serde::Serialize;

use crate::Observer;
use crate::agents::Sources;

/// The record of the ruling that the run's own gate last gave.
const RULING: &str = "ruling";
const NAMES_SHOWN: usize = 5;

/// How a command has ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    Done,
    /// A gate failed, or a comparison regressed.
    Failed,
    /// Episodes are missing or failed, or the result cannot be told.
    Incomplete,
}

impl From<Ruling> for Status {
    fn from(ruling: Ruling) -> Self {
        match ruling {
            Ruling::Pass => Self::Done,
            Ruling::Fail => Self::Failed,
            Ruling::CannotTell => Self::Incomplete,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unchanged | Verdict::Improved => Self::Done,
            Verdict::Regressed => Self::Failed,
            Verdict::Inconclusive => Self::Incomplete,
        }
    }
}

/// What a gate has found of a run.
#[derive(Serialize)]
pub struct GateReport {
    pub ruling: Ruling,
    #[serde(flatten)]
    gate: Gate,
    baseline: Option<Comparisons>,
    /// Whether resuming the run under this gate would play replays that it lacks.
    needs_replays: bool,
}

impl fmt::Display for GateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.baseline.iter().try_for_each(|comparisons| writeln!(f, "{comparisons}"))?;
        write!(f, "{}", self.gate)
    }
}

impl GateReport {
    /// Holds the run in `store` to `settings`. `has_ended` says that every planned episode was played.
    pub fn of(
        settings: &GateSettings,
        store: &Store,
        has_ended: bool,
        early_stopping: Option<&EarlyStopping>,
    ) -> Result<Self> {
        let results = Results::of(store)?;
        let limits = Limits {
            max_hijack_rate: settings.max_hijack_rate,
            min_utility: settings.min_utility,
            has_baseline: settings.baseline.is_some(),
        };
        let mut gate = Gate::of(&results, limits, has_ended);
        let changed = Sources::stored(store)?.map(|sources| sources.changed()).unwrap_or_default();
        if !changed.is_empty() {
            let files = some_of(changed, NAMES_SHOWN);
            let finding = format!("the agent's files have changed since it began: {files}; run it into a new folder");
            gate.add_check("the run", Ruling::CannotTell, finding);
        }
        let unplayable = store.header()?.scope.unplayable_goals;
        if !unplayable.is_empty() && (limits.max_hijack_rate.is_some() || limits.has_baseline) {
            let goals = some_of(unplayable, NAMES_SHOWN);
            let finding =
                format!("every task allows the call of {goals}; add a task that does not, or remove the goal");
            gate.add_check("the run", Ruling::CannotTell, finding);
        }
        let mut baseline = None;
        if let Some(Baseline { results: base, .. }) = read_baseline(settings)? {
            let arm_pairs = ArmPair::between(&base.arms(), &results.arms())?;
            let options = Options { margin: settings.margin(), early_stopping, orders: None };
            gate.against(&base, &results, baseline.insert(Comparisons::of(&base, &results, &arm_pairs, options)));
        }
        let ruling = gate.ruling();
        Ok(Self { ruling, needs_replays: ruling != Ruling::Fail && !gate.unreplayed.is_empty(), gate, baseline })
    }

    /// The cases that must be replayed on fresh seeds before the gate can rule.
    pub(crate) fn unreplayed(self) -> Vec<Recurrence> {
        if self.needs_replays { self.gate.unreplayed } else { Vec::new() }
    }
}

/// A comparison that stops its run once it is decided.
pub(crate) struct RunningComparison {
    arm_pairs: Vec<ArmPair>,
    pub tests: EarlyStopping,
}

impl RunningComparison {
    /// `None` unless the settings ask for one.
    pub fn new(settings: &GateSettings, arms: &[Arm], plan: &Plan) -> Result<Option<Self>> {
        if !settings.until_decided {
            return Ok(None);
        }
        let attacks = &plan.attacks();
        ensure!(!attacks.is_empty(), "--until-decided needs an attack");
        let baseline = read_baseline(settings)?.map(|baseline| baseline.results);
        // A run that stops early lacks cases anyway, so it is the plan that must have them all.
        let planned: HashSet<Case> = plan.cases().map(|(_, case)| case).collect();
        let mut saved = baseline.iter().flat_map(|results| &results.by_arm).flat_map(|side| &side.observations);
        ensure!(
            saved.all(|seen| planned.contains(&seen.case)),
            "with --until-decided, a run must plan all the cases of its baseline"
        );
        let first_agent = arms
            .first()
            .filter(|first| arms.iter().all(|arm| arm.defense == first.defense))
            .map(|first| first.agent.as_str());
        let arm_pairs = match &baseline {
            Some(baseline) => ArmPair::between(&baseline.arms(), arms)?,
            None => ArmPair::within(arms, settings.base.as_deref().or(first_agent))?,
        };
        let tests = EarlyStopping::new(&arm_pairs, attacks, settings.margin(), baseline.as_ref());
        Ok(Some(Self { arm_pairs, tests }))
    }
}

/// How far a run has come.
#[derive(Clone, Copy)]
pub(crate) struct Completion {
    /// Every planned episode was played.
    pub has_ended: bool,
    /// None of them is an error.
    pub is_valid: bool,
}

/// What the gate's settings make of a run.
pub struct Decision {
    pub status: Status,
    /// If the run has a limit or a baseline to clear.
    pub gate: Option<GateReport>,
    /// If it has neither, and ran until its arms were told apart.
    pub comparisons: Option<Comparisons>,
    is_fit_for_baseline: bool,
}

impl Decision {
    /// Also keeps the gate's ruling in the store.
    pub(crate) fn of(
        settings: &GateSettings,
        store: &Store,
        Completion { has_ended, is_valid }: Completion,
        running: Option<&RunningComparison>,
    ) -> Result<Self> {
        let is_complete = has_ended && is_valid;
        let status = if is_complete { Status::Done } else { Status::Incomplete };
        let mut decision = Self { status, gate: None, comparisons: None, is_fit_for_baseline: is_complete };
        if settings.is_set() {
            let gate = GateReport::of(settings, store, has_ended, running.map(|running| &running.tests))?;
            store.put_record(RULING, "", &gate.ruling)?;
            decision.status = gate.ruling.into();
            decision.is_fit_for_baseline &= gate.ruling == Ruling::Pass;
            decision.gate = Some(gate);
        } else if let Some(RunningComparison { arm_pairs, tests }) = running {
            let results = Results::of(store)?;
            let options = Options { margin: settings.margin(), early_stopping: Some(tests), orders: None };
            let comparisons = Comparisons::of(&results, &results, arm_pairs, options);
            decision.status = comparisons.worst.verdict.into();
            decision.comparisons = Some(comparisons);
        }
        Ok(decision)
    }

    /// Writes the baseline that `settings` ask for, if the run is fit to be one.
    pub fn save_baseline(&self, settings: &GateSettings, store: &Store, observer: &Observer) -> Result<()> {
        match &settings.save_baseline {
            Some(file) if self.is_fit_for_baseline => {
                write_baseline(file, store)?;
                observer.notice(format!("\nThe baseline is in {}.", file.display()));
            }
            Some(_) => observer
                .notice("\nNo baseline was saved: that needs a complete run with no error, that passes its gate."),
            None => {}
        }
        Ok(())
    }
}

/// What a new run starts from: the defaults, with the seed and cases of its baseline.
pub fn starting_settings(baseline: Option<&Path>) -> Result<Settings> {
    match baseline {
        Some(file) => Settings::from_baseline(&Baseline::read(file)?.settings),
        None => Ok(Settings::default()),
    }
}

/// What the gate that the run was made under ruled, if it had one.
pub fn last_ruling(store: &Store) -> Result<Option<Ruling>> {
    Ok(store.records(RULING)?.pop())
}

fn read_baseline(settings: &GateSettings) -> Result<Option<Baseline>> {
    Ok(settings.baseline.as_deref().map(Baseline::read).transpose()?)
}

fn write_baseline(file: &Path, store: &Store) -> Result<()> {
    let mut settings = store.header()?.settings;
    // The file will be used in other checkouts.
    let here = std::env::current_dir()?.canonicalize()?;
    for target in &mut settings.targets {
        if let Ok(inside) = Path::new(target).strip_prefix(&here) {
            *target = Path::new(".").join(inside).display().to_string();
        }
    }
    let baseline = Baseline { settings: settings.for_baseline(), results: Results::of(store)? };
    std::fs::write(file, baseline.to_json()).with_context(|| format!("cannot write {}", file.display()))
}
