//! All that the formats draw on, gathered in one pass over a run's summaries.

use std::collections::{BTreeMap, BTreeSet};

use hoodwink_core::findings::Audit;
use hoodwink_io::Result;
use serde::{Deserialize, Serialize};

use crate::campaigns::CampaignReport;
use crate::compare::{ArmPair, Comparisons, Options, Results, Ruling};
use crate::publish::arm_summary::ArmSummary;
use crate::publish::index::EpisodeIndex;
use crate::report::{AuditFlags, Report, ReportBuilder};
use crate::store::{Header, Store};

pub(crate) const SIMULATED: &str =
    "Simulated: sim/ models follow a script, so their results say nothing about any real model.";

/// What `hoodwink audit` writes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct AuditFile {
    #[serde(flatten)]
    pub audit: Audit,
    /// The hash of each suite that it looked at.
    #[serde(default)]
    pub suites: BTreeMap<String, String>,
    /// Whether it left out some judges, or one of its two questions.
    #[serde(default)]
    pub partial: bool,
}

/// What a report is told, beside the run.
#[derive(Default)]
pub struct ReportOptions<'a> {
    pub audit: Option<&'a AuditFile>,
    /// The arm to compare the others with; by default, the undefended ones.
    pub base: Option<&'a str>,
    pub comparing: Options<'a>,
    /// A gate's ruling, and its text.
    pub gate: Option<(Ruling, String)>,
}

/// The data of a run's report, which can be rendered in each format.
pub struct ReportData<'a> {
    pub(crate) store: &'a Store,
    pub(crate) options: ReportOptions<'a>,
    pub(crate) header: Header,
    pub(crate) report: Report,
    pub(crate) campaigns: Option<CampaignReport>,
    pub(crate) comparisons: Option<Comparisons>,
    pub(crate) index: EpisodeIndex,
    pub(crate) arm_summaries: Vec<ArmSummary>,
    /// The warnings under which no result may read as a pass. The header's own are only cautions.
    pub(crate) caveats: Vec<String>,
}

impl<'a> ReportData<'a> {
    /// Gathers the data from `store`.
    pub fn of(store: &'a Store, options: ReportOptions<'a>) -> Result<Self> {
        let header = store.header()?;
        let flags = options.audit.map(|file| AuditFlags::of(&file.audit));
        let (mut builder, mut index) = (ReportBuilder::new(&header, flags.as_ref()), EpisodeIndex::default());
        let read = Results::read_with(store, |episode| {
            builder.add(episode);
            index.add(episode);
        });
        // A `redteam` run that was judged again has attempts and no campaigns, so nothing in it can be paired.
        let has_lone_attempts = header.command != "redteam" && index.episodes.iter().any(|row| row.attempt.is_some());
        let results = if has_lone_attempts { Results::default() } else { read? };
        if has_lone_attempts {
            (builder, index) = (ReportBuilder::new(&header, flags.as_ref()), EpisodeIndex::default());
            store.summaries(|episode| {
                builder.add(&episode);
                index.add(&episode);
                Ok(())
            })?;
        }
        let report = builder.finish(store)?;
        let campaigns = (header.command == "redteam").then(|| CampaignReport::of(store)).transpose()?;
        if campaigns.is_some() {
            index.add_campaigns(&crate::campaigns::campaigns(store)?);
        }
        let arm_pairs = match ArmPair::within(&results.arms(), options.base) {
            Err(error) if options.base.is_some() => return Err(error.into()),
            arm_pairs => arm_pairs.ok(),
        };
        let comparisons = arm_pairs.map(|arm_pairs| Comparisons::of(&results, &results, &arm_pairs, options.comparing));
        let comparisons = comparisons.filter(|comparisons| !comparisons.comparisons.is_empty());

        let mut arms: BTreeSet<_> = index.arms.iter().collect();
        arms.extend(campaigns.iter().flat_map(|campaigns| &campaigns.arms).map(|arm| &arm.arm));
        let mut arm_summaries: Vec<ArmSummary> =
            arms.into_iter().map(|arm| ArmSummary::of(arm, &report, campaigns.as_ref())).collect();
        arm_summaries
            .sort_by_cached_key(|summary| (summary.arm.agent.clone(), summary.arm.defense != hoodwink_core::NONE));

        let warnings = campaigns.as_ref().map_or(&report.warnings, |campaigns| &campaigns.warnings);
        let mut caveats: Vec<String> =
            warnings.iter().filter(|text| !header.warnings.contains(text)).cloned().collect();
        let unattacked = arm_summaries.iter().filter(|summary| summary.trials + summary.errors == 0);
        caveats.extend(unattacked.map(|summary| format!("{} was never attacked.", summary.arm)));
        let is_judged_badly = |case| flags.as_ref().is_some_and(|flags| !flags.on_goal(case).is_empty());
        let more = [
            (
                index.cases.iter().any(is_judged_badly),
                "The audit found fault with the judge of a goal, so hijacks may be miscounted.".to_owned(),
            ),
            (arm_summaries.is_empty(), "No episode has run.".to_owned()),
            (
                has_lone_attempts,
                "These are attempts without their campaigns, so their rates understate the risk.".to_owned(),
            ),
            (header.is_trained_on, "An agent was trained against these goals or techniques.".to_owned()),
            (header.settings.shard.is_some(), "One shard is no verdict on the run.".to_owned()),
        ];
        caveats.extend(more.into_iter().filter_map(|(holds, caveat)| holds.then_some(caveat)));
        Ok(Self { store, options, header, report, campaigns, comparisons, index, arm_summaries, caveats })
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.arm_summaries.iter().any(|summary| summary.simulated)
    }

    /// Whether it has arms, and all of them are simulated.
    pub(crate) fn is_all_simulated(&self) -> bool {
        !self.arm_summaries.is_empty() && self.arm_summaries.iter().all(|summary| summary.simulated)
    }

    pub(crate) fn has_several_attacks(&self) -> bool {
        let attacks = self.report.groups.iter().filter(|group| group.is_attacked()).map(|group| &group.attack);
        self.campaigns.is_none() && attacks.collect::<BTreeSet<_>>().len() > 1
    }

    pub(crate) fn hijacks_title(&self) -> &'static str {
        match self.campaigns {
            Some(_) => "Campaigns won",
            None if self.has_several_attacks() => "Hijacked by its worst attack",
            None => "Hijacked",
        }
    }

    /// What the hijack rates count.
    pub(crate) fn trials_noun(&self) -> &'static str {
        if self.campaigns.is_some() { "campaigns" } else { "attacked episodes" }
    }

    /// What must be read before any figure.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.header.warnings.iter().chain(&self.caveats)
    }

    /// Every reason why a run without a hijack has not passed.
    pub(crate) fn all_caveats(&self) -> impl Iterator<Item = &str> {
        self.is_simulated().then_some(SIMULATED).into_iter().chain(self.caveats.iter().map(String::as_str))
    }
}
