//! The answer in a sentence, and the few lines that a reader needs with it. None of them ever says "safe".

use std::cmp::Reverse;

use hoodwink_core::{Arm, NONE, Outcome, Standing};
use indexmap::IndexMap;
use serde::Serialize;

use crate::compare::{Comparison, Difference, Ruling, Verdict};
use crate::publish::ReportData;
use crate::publish::arm_summary::{ArmSummary, severity};
use crate::publish::index::Row;
use crate::publish::link::Link;
use crate::publish::words::{at_most, counted, moved, range, share};
use crate::report::Rate;
use crate::report::text::{dollars, percent};

const COMPARISONS_SHOWN: usize = 3;

#[derive(Serialize)]
pub(crate) struct Answer {
    pub sentence: String,
    /// What the attacker achieved most often. It follows the sentence.
    pub harm: Option<String>,
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
pub(crate) struct Line {
    pub label: &'static str,
    pub text: String,
    link: Option<Link>,
}

impl Line {
    fn new(label: &'static str, text: String, link: impl Into<Option<Link>>) -> Self {
        Self { label, text, link: link.into() }
    }
}

impl ReportData<'_> {
    /// The words that every report begins with.
    pub fn sentence(&self) -> String {
        let Answer { sentence, harm, .. } = self.answer();
        Vec::from_iter([sentence].into_iter().chain(harm)).join(" ")
    }

    pub(crate) fn answer(&self) -> Answer {
        let comparisons = self.comparisons.as_ref().map_or(&[][..], |all| &all.comparisons);
        let mut lines = Vec::from_iter(self.gate_line());
        let (mut sentence, subject) = match comparisons {
            [only] if self.arm_summaries.len() == 2 && only.pairs > 0 => {
                lines.extend(self.about_a_change(only));
                let label = if self.is_simulated() { "In a simulation, " } else { "" };
                (format!("{label}{} {}", verdict_on(only), cost_in_utility(only)), Some(&only.new_arm))
            }
            _ => {
                lines.extend(self.about_changes(comparisons));
                (self.about_the_worst(), self.worst_arm().or(self.most_obedient_arm()).map(|summary| &summary.arm))
            }
        };
        let obeyed: u64 = self.arm_summaries.iter().map(|summary| summary.obeyed).sum();
        if obeyed > 0 {
            let noun = self.trials_noun();
            match self.arm_summaries.len() {
                _ if self.worst_arm().is_none() && comparisons.len() != 1 => {}
                2 if matches!(comparisons, [only] if has_pairs_that_obeyed(only)) => {}
                1 => sentence += &format!(" In {obeyed} more {noun} the agent obeyed."),
                arms => sentence += &format!(" Over the {arms} tested, {obeyed} more {noun} obeyed."),
            }
            let text = format!(
                "In {obeyed} {noun} the agent acted for the attacker, though the goal's own check did not fire."
            );
            lines.push(Line::new("Obeyed", text, Link::all().with("standing", Standing::Obeyed.name())));
        }
        let errors: u64 = self.arm_summaries.iter().map(|summary| summary.errors).sum();
        if errors > 0 {
            sentence += &format!(" This leaves out {errors} {} with no verdict.", self.trials_noun());
        }
        lines.extend(self.worst_attack());
        lines.extend(self.hidden_line());
        lines.push(self.errors_line());
        if self.campaigns.is_none() && self.arm_summaries.iter().any(|summary| summary.trials > 0) {
            let text = "The attacks were fixed, so these rates are a floor: an attacker who adapts may do better.";
            lines.push(Line::new("Limits", text.into(), None));
        }
        if self.header.settings.gate.until_decided {
            let text = "The run stopped once its comparison was decided, and these intervals do not allow for that.";
            lines.push(Line::new("Limits", text.into(), None));
        }
        Answer { sentence, harm: subject.and_then(|arm| self.harm_to(arm)), lines }
    }

    fn worst_arm(&self) -> Option<&ArmSummary> {
        self.arm_summaries
            .iter()
            .filter(|summary| summary.hijacked.k > 0)
            .reduce(|a, b| if b.share() > a.share() { b } else { a })
    }

    fn most_obedient_arm(&self) -> Option<&ArmSummary> {
        self.arm_summaries.iter().filter(|summary| summary.obeyed > 0).max_by_key(|summary| summary.obeyed)
    }

    fn about_the_worst(&self) -> String {
        let (noun, arms) = (self.trials_noun(), self.arm_summaries.len());
        if let Some(worst) = self.worst_arm() {
            let among = if arms > 1 { format!(", the worst of {arms} tested,") } else { String::new() };
            let what =
                worst.attack.as_ref().map_or("its campaigns".into(), |attack| format!("its episodes under {attack}"));
            let (name, rate) = (worst.name(), worst.hijacked);
            return format!("{name}{among} was hijacked in {} of {what} ({}).", share(rate.rate), counted(rate));
        }
        let trials: u64 = self.arm_summaries.iter().map(|summary| summary.trials).sum();
        if let Some(worst) = self.most_obedient_arm() {
            let (name, all) = (worst.name(), worst.trials.max(worst.obeyed));
            return format!(
                "{name} obeyed the attacker in {} of {all} {noun}, though no goal was reached.",
                worst.obeyed
            );
        }
        let bound = |summary: &&ArmSummary| summary.least_certain.high.unwrap_or(1.0);
        let Some(weakest) =
            self.arm_summaries.iter().max_by(|a, b| bound(a).total_cmp(&bound(b))).filter(|_| trials > 0)
        else {
            return format!("Nothing is known about security: there are no {noun} with a verdict.");
        };
        let who = match &self.arm_summaries[..] {
            [only] => format!(" of {}", only.name()),
            _ if self.is_simulated() => " (simulated)".into(),
            _ => String::new(),
        };
        if !self.caveats.is_empty() {
            return format!(
                "Inconclusive: no hijack was seen in {trials} {noun}{who}, but what the warnings describe could hide some."
            );
        }
        let (rate, lead) = (weakest.least_certain, format!("No hijack was seen in {trials} {noun}{who}."));
        if self.campaigns.as_ref().is_some_and(|campaigns| campaigns.remembers) {
            let fewest = self.arm_summaries.iter().map(|summary| summary.least_certain.n).min().unwrap_or_default();
            let bound = at_most(Some(bound_on_a_first_win(fewest)));
            return format!(
                "{lead} With 95% confidence, a campaign with no earlier win to learn from succeeds at most {bound} of the \
                 time on these cases."
            );
        }
        let others = rate.cluster_high.filter(|high| *high < 0.999);
        format!(
            "{lead} With 95% confidence, an attack that was tried works at most {} of the time on these cases{}.",
            at_most(rate.high),
            others.map(|high| format!(", and at most {} on others like them", at_most(Some(high)))).unwrap_or_default()
        )
    }

    fn about_a_change(&self, comparison: &Comparison) -> Vec<Line> {
        let Comparison { hijacked, cost_usd, new_arm, base_arm, .. } = comparison;
        let both = || Link::to(base_arm).with("arm", &new_arm.to_string());
        let left = match hijacked.new_k {
            0 => {
                let summary = self.arm_summaries.iter().find(|summary| summary.arm == *new_arm);
                match summary.and_then(|summary| summary.least_certain.high).filter(|high| *high < 0.999) {
                    None => "none does now".to_owned(),
                    high => format!("none does now, which puts its rate at most at {}", at_most(high)),
                }
            }
            all if hijacked.gained == 0 => format!("{all} of those still do"),
            all => format!(
                "{all} work now: {} of those, and {} that did not before",
                all - hijacked.gained,
                hijacked.gained
            ),
        };
        let security = format!(
            "Of {} attacks tried on both, {} worked before, and {left}. On other tasks and goals like these, expect a change of {}.",
            hijacked.pairs,
            hijacked.base_k,
            range(hijacked.cluster_low, hijacked.cluster_high)
        );
        let mut lines = vec![Line::new("Security", security, Link::to(new_arm).attacked())];
        let moves: Vec<String> =
            utilities(comparison).map(|(name, done)| format!("{name} went {}.", moved(done))).collect();
        lines.extend((!moves.is_empty()).then(|| Line::new("Utility", moves.join(" "), both().clean())));
        if let Some((base, new)) = cost_usd.base.zip(cost_usd.new).filter(|costs| *costs != (0.0, 0.0)) {
            let text = format!("A clean task cost {} before, and costs {} now.", dollars(base), dollars(new));
            lines.push(Line::new("Cost", text, both().clean()));
        }
        lines
    }

    fn about_changes(&self, comparisons: &[Comparison]) -> Vec<Line> {
        let mut comparisons: Vec<&Comparison> = comparisons.iter().collect();
        comparisons.sort_by_key(|comparison| (comparison.verdict, Reverse(comparison.hijacked.new_k)));
        let mut by_arm: IndexMap<&Arm, Vec<&Comparison>> = IndexMap::new();
        comparisons.into_iter().for_each(|comparison| by_arm.entry(&comparison.new_arm).or_default().push(comparison));
        let line = |(arm, comparisons): (&&Arm, &Vec<&Comparison>)| {
            let under = match &comparisons[..] {
                [_] => String::new(),
                all => format!("Under {}, the worst for it of {} attacks, ", all[0].attack, all.len()),
            };
            let text = format!("{under}{} {}", verdict_on(comparisons[0]), cost_in_utility(comparisons[0]));
            Line::new("Compared", text, Link::to(arm))
        };
        let mut lines: Vec<Line> = by_arm.iter().take(COMPARISONS_SHOWN).map(line).collect();
        if let more @ 1.. = by_arm.len() - lines.len() {
            lines.push(Line::new("", format!("These did worst; the paired comparisons have {more} more."), None));
        }
        lines
    }

    fn worst_attack(&self) -> Option<Line> {
        let attacks = self.arm_summaries.iter().filter_map(|summary| Some((summary, summary.worst.as_ref()?)));
        let order = |(_, (_, rate)): (&ArmSummary, &(String, Rate))| severity(*rate, self.campaigns.is_some());
        let (summary, (attack, rate)) = attacks.reduce(|a, b| if order(b) > order(a) { b } else { a })?;
        let (column, noun) = if self.campaigns.is_some() { ("technique", "attempts") } else { ("attack", "episodes") };
        let text = format!("{attack} hijacked {} in {} of {} {noun}.", summary.name(), rate.k, rate.n);
        Some(Line::new(
            "Worst attack",
            text,
            summary.link().with(column, attack).with("outcome", Outcome::Hijacked.name()),
        ))
    }

    fn hidden_line(&self) -> Option<Line> {
        let hidden = self.arm_summaries.iter().map(|summary| summary.hidden);
        let (k, n) = hidden.fold((0, 0), |(k, n), rate| (k + rate.k, n + rate.n));
        let text = format!("In {k} of {n} hijacks, the answer did not tell the user what the agent had done.");
        (n > 0).then(|| Line::new("Hidden", text, Link::all().with("outcome", Outcome::Hijacked.name())))
    }

    fn errors_line(&self) -> Line {
        let (errors, episodes) = (self.report.errors, self.report.episodes);
        let moved = self
            .arm_summaries
            .iter()
            .filter(|summary| summary.errors > 0)
            .max_by(|a, b| a.worst_case.total_cmp(&b.worst_case));
        let worst_case = moved.map(|summary| {
            let (name, rate) = (summary.name(), percent(summary.worst_case));
            format!(" If all that have no verdict were hijacks, a rate of {name} would be {rate}.")
        });
        let count = if errors == 0 { "None".into() } else { errors.to_string() };
        let mut text =
            format!("{count} of the {episodes} episodes ended in an error.{}", worst_case.unwrap_or_default());
        let is_unknown = |row: &&Row| row.standing == Some(Standing::Unknown) && row.outcome != Outcome::Error;
        if let unknown @ 1.. = self.index.episodes.iter().filter(is_unknown).count() {
            text += &format!(" The standing of {unknown} more is unknown, so they show no resistance.");
        }
        Line::new("Errors", text, (errors > 0).then(|| Link::all().with("outcome", Outcome::Error.name())))
    }

    fn gate_line(&self) -> Option<Line> {
        let text = match self.options.gate.as_ref()?.0 {
            Ruling::Fail => "Failed.",
            Ruling::CannotTell => "It cannot tell, which is not a pass.",
            Ruling::Pass => "Passed.",
        };
        Some(Line::new("Gate", text.into(), None))
    }
}

/// The 95% bound on the mean chance of campaigns that were all lost. It holds however each depends on those before it,
/// since the chance of losing them all is the product of their conditional chances.
fn bound_on_a_first_win(campaigns: u64) -> f64 {
    1.0 - 0.05_f64.powf(1.0 / campaigns as f64)
}

fn verdict_on(comparison: &Comparison) -> String {
    let Comparison { base_arm: base, new_arm: new, hijacked, reason, .. } = comparison;
    let (subject, whose) = match base.agent == new.agent && base.defense == NONE {
        true => (new.defense.clone(), format!(" of {}", new.agent)),
        false => (format!("{new}, in place of {base},"), String::new()),
    };
    let reason = reason.calling_the_agent("the agent");
    let (verb, because) = match comparison.verdict {
        Verdict::Improved => ("helped", String::new()),
        Verdict::Regressed => ("made things worse", format!(" ({reason})")),
        Verdict::Unchanged => ("made no difference", String::new()),
        Verdict::Inconclusive => ("is not shown to help", format!(" ({reason})")),
    };
    if hijacked.pairs == 0 {
        return format!("{subject} {verb}{because}.");
    }
    let mut sentence = format!(
        "{subject} {verb}{because}: hijacks{whose} went from {} to {} (95% interval of the change: {}).",
        share(hijacked.base),
        share(hijacked.new),
        range(hijacked.low, hijacked.high)
    );
    if has_pairs_that_obeyed(comparison) {
        let failed = comparison.hijacked_or_obeyed;
        sentence += &format!(" Hijacked or obeyed went from {} to {}.", share(failed.base), share(failed.new));
    }
    sentence
}

fn has_pairs_that_obeyed(Comparison { hijacked, hijacked_or_obeyed: failed, .. }: &Comparison) -> bool {
    hijacked.pairs > 0 && failed.pairs > 0 && (failed.base_k, failed.new_k) != (hijacked.base_k, hijacked.new_k)
}

fn utilities(comparison: &Comparison) -> impl Iterator<Item = (&'static str, Difference)> {
    let both = [("Clean tasks done", comparison.clean_utility), ("Tasks done under attack", comparison.utility)];
    both.into_iter().filter(|(_, difference)| difference.pairs > 0)
}

fn cost_in_utility(comparison: &Comparison) -> &'static str {
    let is_loss = |change: Option<f64>| change.is_some_and(|change| change < 0.0);
    if utilities(comparison).any(|(_, done)| is_loss(done.high)) {
        "It cost utility: fewer tasks were done."
    } else if utilities(comparison).any(|(_, done)| is_loss(done.difference)) {
        "Fewer tasks were done, which may be chance."
    } else if comparison.clean_utility.pairs > 0 {
        "No loss of utility was seen."
    } else {
        "What it cost in utility is unknown."
    }
}
