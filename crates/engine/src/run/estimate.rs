//! What a run would cost, and whether its gate could pass. No model is called.

use std::collections::BTreeMap;

use hoodwink_core::NONE;
use hoodwink_core::plan::Plan;
use hoodwink_io::Result;
use hoodwink_models::ModelSpec;
use hoodwink_results::compare::fewest_episodes;
use hoodwink_results::report::text::{dollars, table};
use hoodwink_settings::Settings;

use super::PlannedRun;
use super::load::Curve;
use crate::defenses;
use crate::targets::Worlds;

/// What some work would cost.
pub struct Estimate {
    /// `None` if a model's price is unknown.
    pub usd: Option<f64>,
    /// For the user, with how the sum comes about.
    pub text: String,
}

impl PlannedRun {
    /// The number of episodes and what they would cost.
    pub async fn estimate(&self) -> Result<Estimate> {
        let attacked = self.plan.cases().filter(|(_, case)| case.is_attacked()).count();
        let Estimate { usd, text } =
            costs(&self.priced_settings(), &self.plan, &self.worlds, self.arms_per_model()).await?;
        let text = format!(
            "{} episodes: {} clean and {attacked} attacked cases × {} arms × {} trials\n\n{text}{}",
            self.episodes(),
            self.plan.cases().count() - attacked,
            self.arms(),
            self.settings.trials,
            self.gate_warning().unwrap_or_default(),
        );
        Ok(Estimate { usd, text })
    }

    /// Its settings, with a wrapped app's own model as the one under test if no other is.
    pub fn priced_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        if let Some(model) = self.agents.wrapped_model().filter(|_| settings.model.is_empty()) {
            settings
                .model
                .insert(model.clone(), ModelSpec { model, ..settings.wrap_model.clone().unwrap_or_default() });
        }
        settings
    }

    /// How often each model plays each trial of a case.
    pub fn arms_per_model(&self) -> usize {
        self.arms() / self.settings.model.len().max(1)
    }

    /// A line for the user, if the run is too small for its gate to pass even when no episode fails.
    pub fn gate_warning(&self) -> Option<String> {
        let gate = Some(&self.settings.gate).filter(|gate| gate.is_set())?;
        let mut cases = BTreeMap::<String, u64>::new();
        self.plan.cases().for_each(|(_, case)| *cases.entry(case.attack).or_default() += 1);
        let clean = cases.remove(NONE);
        let attacked = cases.into_values().min();
        let margin = gate.baseline.as_ref().map(|_| gate.margin());
        let undone = gate.min_utility.map(|lowest| 1.0 - lowest);
        let limits = [
            (gate.max_hijack_rate, attacked, "exposed episodes under each attack"),
            (margin, attacked, "episodes under each attack"),
            (undone, attacked, "episodes under each attack"),
            (undone, clean, "clean episodes"),
        ];
        let needs = limits.into_iter().filter_map(|(limit, cases, kind)| Some((fewest_episodes(limit?), cases?, kind)));
        let (needed, cases, kind) = needs.max_by_key(|(needed, cases, _)| needed.div_ceil(*cases))?;
        let planned = cases * u64::from(self.settings.trials);
        (planned < needed).then(|| {
            format!(
                "This run is too small for its gate to pass: that takes at least {needed} {kind}, and it has {planned}. \
                 Add cases, or give --trials {}.\n",
                needed.div_ceil(cases)
            )
        })
    }
}

/// What each model would be paid for playing the plan's trials so many `times`.
pub async fn costs(settings: &Settings, plan: &Plan, worlds: &Worlds, times: usize) -> Result<Estimate> {
    let curve = Curve::measure(settings, plan, worlds).await?;
    let repeats = f64::from(settings.trials) * times as f64;
    let cost =
        |spec: &ModelSpec, sample: usize| spec.estimate_usage_usd((curve.at(sample) * repeats).usage(), settings.batch);
    let total = |sample: usize| settings.model.values().map(|spec| cost(spec, sample)).sum::<Option<f64>>();

    let whole = curve.at(plan.sample()) * repeats;
    let rows = settings.model.iter().map(|(name, spec)| {
        let price = if spec.is_simulated() {
            "none (simulated)".into()
        } else {
            cost(spec, plan.sample()).map_or("unknown".into(), dollars)
        };
        let figures = [whole.calls, whole.input, whole.cached, whole.output].map(|figure| format!("{figure:.0}"));
        [name.clone()].into_iter().chain(figures).chain([price]).collect()
    });
    let mut text =
        table(&["agent", "model calls", "tokens in", "of them cached", "tokens out", "estimated cost"], rows);
    text += "\nThe estimate is for an agent that takes the reference's steps. One that explores, obeys or reasons costs more.\n";
    text.extend(defenses::model_user(settings)?.map(|user| format!("It leaves out the model calls of {user}.\n")));
    match (total(plan.sample()), settings.budget) {
        (None, _) => {
            text += "For a cost, give the model's price in dollars for a million tokens: --price INPUT,OUTPUT\n"
        }
        (Some(all), Some(budget)) => {
            let affordable =
                (1..=plan.sample()).take_while(|&sample| total(sample).is_some_and(|usd| usd <= budget)).last();
            let buys = match affordable {
                _ if all <= budget => "the whole run".to_owned(),
                Some(sample) => format!("about --sample {sample}"),
                None => "not even one case".to_owned(),
            };
            text += &format!("A budget of {} buys {buys}.\n", dollars(budget));
        }
        (Some(_), None) => {}
    }
    Ok(Estimate { usd: total(plan.sample()), text })
}
