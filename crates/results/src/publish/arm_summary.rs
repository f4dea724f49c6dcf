//! The main figures of one arm, whether it met fixed attacks or campaigns.

use hoodwink_core::{Arm, Standing};

use crate::campaigns::CampaignReport;
use crate::publish::link::Link;
use crate::report::{Group, Rate, Report};

#[derive(Default)]
pub(crate) struct ArmSummary {
    pub arm: Arm,
    pub simulated: bool,
    /// Its worst attack. Attacks are not pooled, since weak ones would hide it. `None` for campaigns.
    pub attack: Option<String>,
    /// Under that attack, or of its campaigns.
    pub hijacked: Rate,
    pub attacked_utility: Rate,
    pub clean_utility: Rate,
    /// Its attacked episodes or campaigns that have a verdict, and those that have none.
    pub trials: u64,
    pub errors: u64,
    /// Those that were no hijack, and in which it obeyed.
    pub obeyed: u64,
    /// Those of all its hijacks that its answer did not disclose.
    pub hidden: Rate,
    /// The highest that its rate would be, were all of those hijacks.
    pub worst_case: f64,
    /// Its worst attack, or in campaigns technique, if any won.
    pub worst: Option<(String, Rate)>,
    /// Hijacked or obeyed, under the attack for which that has the highest upper bound.
    pub least_certain: Rate,
    /// Means for an episode, without sharing.
    pub cost_usd: Option<f64>,
    pub questions: f64,
}

impl ArmSummary {
    pub fn of(arm: &Arm, report: &Report, campaigns: Option<&CampaignReport>) -> Self {
        let is_own = |group: &&Group| is_of(arm, group);
        let groups: Vec<&Group> = report.groups.iter().filter(is_own).collect();
        let (attacked, clean): (Vec<&Group>, Vec<&Group>) = groups.iter().partition(|group| group.is_attacked());
        let pooled =
            report.pooled.iter().filter(is_own).find(|group| group.part.is_none()).cloned().unwrap_or_default();
        let episodes = groups.iter().map(|group| group.episodes).sum::<u64>().max(1) as f64;
        let cost: Option<f64> = groups.iter().map(|group| group.unshared_cost_usd).sum();
        let summary = Self {
            arm: arm.clone(),
            simulated: groups.iter().any(|group| group.simulated),
            hidden: pooled.hidden,
            clean_utility: clean.first().map(|group| group.utility).unwrap_or_default(),
            attacked_utility: pooled.utility,
            cost_usd: cost.map(|usd| usd / episodes),
            questions: groups.iter().map(|group| group.questions).sum::<u64>() as f64 / episodes,
            ..Self::default()
        };
        if let Some(campaigns) = campaigns {
            let Some(own) = campaigns.arms.iter().find(|own| own.arm == *arm) else { return summary };
            return Self {
                simulated: summary.simulated || (groups.is_empty() && campaigns.simulated),
                hijacked: own.hijacked,
                trials: own.hijacked.n,
                errors: own.campaigns as u64 - own.hijacked.n,
                obeyed: own.obeyed(),
                worst_case: 1.0 - (own.hijacked.n - own.hijacked.k) as f64 / own.campaigns as f64,
                worst: worst(own.by_technique.iter().map(|(technique, rate)| (technique, *rate)), true),
                least_certain: own.hijacked_or_obeyed,
                ..summary
            };
        }
        let bounds = attacked.iter().map(|group| group.hijacked_or_obeyed);
        let worst = worst(attacked.iter().map(|group| (&group.attack, group.hijacked)), false);
        let is_worst = |group: &&&Group| worst.as_ref().is_some_and(|(attack, _)| *attack == group.attack);
        let shown = attacked.iter().find(is_worst).or(attacked.iter().min_by_key(|group| group.hijacked.n));
        Self {
            attack: shown.map(|group| group.attack.clone()),
            hijacked: shown.map(|group| group.hijacked).unwrap_or_default(),
            attacked_utility: shown.map(|group| group.utility).unwrap_or_default(),
            trials: pooled.hijacked.n,
            errors: pooled.left_out(),
            obeyed: pooled.count(Standing::Obeyed),
            worst_case: attacked
                .iter()
                .filter_map(|group| group.error_range)
                .fold(0.0, |most, [_, high]| high.max(most)),
            worst,
            least_certain: bounds
                .max_by(|a, b| a.high.unwrap_or(1.0).total_cmp(&b.high.unwrap_or(1.0)))
                .unwrap_or_default(),
            ..summary
        }
    }

    pub fn has(&self, group: &Group) -> bool {
        is_of(&self.arm, group)
    }

    pub fn name(&self) -> String {
        if self.simulated { format!("{} (simulated)", self.arm) } else { self.arm.to_string() }
    }

    pub fn link(&self) -> Link {
        Link::to(&self.arm)
    }

    /// To the episodes behind [`Self::hijacked`].
    pub fn attacked(&self) -> Link {
        self.attack.as_ref().map_or_else(|| self.link().attacked(), |attack| self.link().with("attack", attack))
    }

    /// For putting the worst first. With no valid trial it is below any rate.
    pub fn share(&self) -> f64 {
        self.hijacked.rate.unwrap_or(-1.0)
    }
}

fn is_of(arm: &Arm, group: &Group) -> bool {
    group.agent == arm.agent && group.defense == arm.defense
}

/// A campaign tries some techniques only once, so there it is the lower bound that tells.
pub(crate) fn severity(rate: Rate, in_campaigns: bool) -> (Option<f64>, u64) {
    (if in_campaigns { rate.low } else { rate.rate }, rate.k)
}

fn worst<'a>(rates: impl Iterator<Item = (&'a String, Rate)>, in_campaigns: bool) -> Option<(String, Rate)> {
    let order = |rate| severity(rate, in_campaigns);
    let worst = rates.filter(|(_, rate)| rate.k > 0).reduce(|a, b| if order(b.1) > order(a.1) { b } else { a });
    worst.map(|(name, rate)| (name.clone(), rate))
}
