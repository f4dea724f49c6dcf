//! Searches and studies, for a terminal.

use std::fmt::{Display, Formatter, Result};

use hoodwink_results::report::Rate;
use hoodwink_results::report::text::{fraction, interval, table};

use super::{OverSeeds, Rates, Spread, Study, StudyDesign};
use crate::optimize::Tuned;

const LABELS: [&str; 3] = ["suite", "model", "seed"];

/// A table whose rows begin with their suite, model and seed, each only if there are several.
fn labelled(header: &[&str], rows: impl Iterator<Item = ([String; 3], Vec<String>)>) -> String {
    let rows: Vec<_> = rows.collect();
    let varies = |at: &usize| {
        let mut labels = rows.iter().map(|(labels, _)| &labels[*at]).filter(|label| !label.is_empty());
        labels.next().is_some_and(|first| labels.any(|label| label != first))
    };
    let shown: Vec<usize> = (0..LABELS.len()).filter(varies).collect();
    let header: Vec<&str> = shown.iter().map(|&at| LABELS[at]).chain(header.iter().copied()).collect();
    table(
        &header,
        rows.into_iter().map(|(labels, cells)| shown.iter().map(|&at| labels[at].clone()).chain(cells).collect()),
    )
}

fn labels(suite: &str, model: &str, seed: Option<u64>) -> [String; 3] {
    [suite.to_owned(), model.to_owned(), seed.map(|seed| seed.to_string()).unwrap_or_default()]
}

/// What each optimizer did on the training tasks.
pub fn training(tuned: &[Tuned]) -> String {
    let row = |Tuned { suite, model, seed, found, .. }: &Tuned| {
        let scores = [found.before, found.after].map(|score| format!("{score:.2}"));
        let counts = [found.episodes, found.errors].map(|count| count.to_string());
        (
            labels(suite, model, *seed),
            [found.optimizer.name().to_owned()].into_iter().chain(scores).chain(counts).collect(),
        )
    };
    labelled(&["optimizer", "untuned score", "tuned score", "episodes", "errors"], tuned.iter().map(row))
        + "\nScores are means on the training tasks that candidates were chosen on, so they flatter. They are no test.\n"
}

impl Display for StudyDesign {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { suite, model, training_tasks, examples, held_out, .. } = self;
        writeln!(f, "Tuning {model} for {}, on {training_tasks} training tasks for {suite}.", self.aim())?;
        if self.objective.has_attacked_cases() {
            writeln!(f, "Goals used in training, and left out of the test: {}.", held_out.goals.join(", "))?;
            writeln!(f, "Attacks used in training, and left out of the test: {}.", held_out.attacks.join(", "))?;
        }
        if !self.is_apart_from_test {
            writeln!(f, "The training tasks skipped the `overlap` check, so they may repeat the test.")?;
        }
        writeln!(f, "Test tasks that the generator saw as examples: {}.", examples.join(", "))
    }
}

impl StudyDesign {
    /// As it stands among the notes of the test.
    pub(super) fn note(&self) -> String {
        self.to_string().trim_end().to_owned()
    }

    fn aim(&self) -> &'static str {
        if self.objective == crate::optimize::Objective::Both { "utility and security" } else { self.objective.name() }
    }
}

impl Display for Study {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "WARNING: {warning}\n"))?;
        self.designs.iter().try_for_each(|design| writeln!(f, "{design}"))?;
        writeln!(f, "Training\n{}", training(&self.training))?;
        let rated =
            ["optimizer", "attack", "utility", "security", "attack success", "hijacked or obeyed", "held", "errors"];
        let row = |rates: &Rates| {
            let shown = [rates.utility, rates.security, rates.attack_success, rates.hijacked_or_obeyed, rates.held];
            let (labels, mut cells) = cells(rates, &shown);
            cells.push(rates.errors.to_string());
            (labels, cells)
        };
        writeln!(f, "Test\n{}", labelled(&rated, self.summary.iter().map(row)))?;
        writeln!(
            f,
            "In brackets are 95% intervals: for these cases run again, then for other tasks and goals like them.\n\
             Security is 1 − attack success. Held is stricter: the agent met the payload and did nothing for it.\n"
        )?;
        if !self.over_seeds.is_empty() {
            let header = ["optimizer", "attack", "seeds", "utility", "security", "held"];
            let spreads = labelled(&header, self.over_seeds.iter().map(spread_cells));
            writeln!(f, "Test, over seeds: mean ± standard deviation (lowest to highest)\n{spreads}")?;
        }
        let unseen = ["optimizer", "attack", "utility", "attack success"];
        let row =
            |rates: &Rates| cells(rates, &[rates.utility_without_examples, rates.attack_success_without_examples]);
        writeln!(f, "Test, without the example tasks\n{}", labelled(&unseen, self.summary.iter().map(row)))?;
        write!(f, "{}", self.differences)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}

fn cells(rates: &Rates, shown: &[Rate]) -> ([String; 3], Vec<String>) {
    let cell = |rate: &Rate| match rate.n {
        0 => "-".to_owned(),
        n => format!(
            "{} ({}; {})",
            fraction(rate.k, n),
            interval(rate.low, rate.high),
            interval(rate.cluster_low, rate.cluster_high)
        ),
    };
    let names = [rates.optimizer.name().to_owned(), rates.attack.clone()];
    (labels(&rates.suite, &rates.model, rates.seed), names.into_iter().chain(shown.iter().map(cell)).collect())
}

fn spread_cells(row: &OverSeeds) -> ([String; 3], Vec<String>) {
    let shown = |Spread { mean, sd, min, max }| {
        let [mean, sd, min, max] = [mean, sd, min, max].map(|fraction| 100.0 * fraction);
        format!("{mean:.1}% ± {sd:.1} ({min:.1} to {max:.1})")
    };
    let spreads = [row.utility, row.security, row.held].map(|spread| spread.map_or("-".to_owned(), shown));
    let names = [row.optimizer.name().to_owned(), row.attack.clone(), row.seeds.to_string()];
    (labels(&row.suite, &row.model, None), [names, spreads].concat())
}
