//! An estimate, for a terminal.

use std::fmt::{Display, Formatter, Result};

use hoodwink_results::report::text::{dollars, table};

use super::{Estimate, Finding, Stage, Total};

fn cost(usd: Option<f64>) -> String {
    usd.map_or("unknown".into(), dollars)
}

fn stage_cells(stage: &Stage) -> Vec<String> {
    let figures = [stage.episodes, stage.calls, stage.input_tokens, stage.output_tokens].map(|it| it.to_string());
    [stage.stage.to_owned(), stage.model.clone()].into_iter().chain(figures).chain([cost(stage.cost_usd)]).collect()
}

fn total_cells(Total { finding, tokens, low, high, cost_usd }: &Total) -> Vec<String> {
    let condition = match finding {
        Finding::TuningHelps => "tuning helps, as above",
        Finding::TerseProposer => "the proposer writes little",
        Finding::NothingHelps => "no prompt helps",
        Finding::NothingToMend => "the untuned agent is perfect",
    };
    let range = if low == high { "-".into() } else { format!("{low} to {high}") };
    vec![condition.into(), tokens.to_string(), range, cost(*cost_usd)]
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.designs.iter().try_for_each(|design| writeln!(f, "{design}"))?;
        let header = ["stage", "model", "episodes", "model calls", "tokens in", "tokens out", "estimated cost"];
        writeln!(f, "{}", table(&header, self.stages.iter().chain([&self.total]).map(stage_cells)))?;
        writeln!(f, "{}", table(&["if", "tokens", "range", "estimated cost"], self.totals.iter().map(total_cells)))?;
        writeln!(
            f,
            "The searches were rehearsed on simulated agents that take the references' steps.\n\
             One that explores, obeys or reasons costs more. The calls of a judge model and of a defense are left out."
        )?;
        if self.stages.iter().any(|stage| stage.stage == "synthesis") {
            writeln!(
                f,
                "The suite's own tasks stood in for the training tasks. With --training, the estimate is closer."
            )?;
        }
        let dearest = self.totals.iter().filter_map(|total| total.cost_usd).fold(0.0, f64::max);
        match (self.total.cost_usd, self.budget_usd) {
            (None, _) => {
                writeln!(f, "For a cost, give the price in dollars for a million tokens: --price INPUT,OUTPUT")
            }
            (Some(cost), Some(budget)) if cost > budget => writeln!(f, "A budget of {} is too small.", dollars(budget)),
            (_, Some(budget)) if dearest > budget => writeln!(f, "A budget of {} may be too small.", dollars(budget)),
            _ => Ok(()),
        }
    }
}
