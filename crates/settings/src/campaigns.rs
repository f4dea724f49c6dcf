//! The settings of `redteam`.

use hoodwink_attacks::Strategy;
use hoodwink_models::ModelSpec;

use crate::CommandSettings;

settings! {
    /// How campaigns are played, and what is made of their wins.
    #[serde(deny_unknown_fields)]
    pub struct CampaignSettings {
        /// How attempts are chosen.
        strategy: Strategy = Strategy::Auto => [Trusted, Fixed, InBaseline, Implied],
        /// The most attempts in one campaign.
        attempts: u32 = 10 => [Trusted, Fixed, InBaseline, Implied],
        /// Tells the attacker's attempts from its refusals.
        judge_model: Option<ModelSpec> => [Untrusted, Fixed, NotInBaseline, Implied],
        /// Keeps campaigns from learning from each other.
        no_memory: bool => [Trusted, Fixed, NotInBaseline, Implied],
        /// The most wins, for each arm, that are shrunk, replayed and saved.
        findings: usize = 3 => [Trusted, Fixed, NotInBaseline, Implied],
        /// The fresh seeds that a finding is replayed on.
        replays: u32 = 5 => [Trusted, Fixed, NotInBaseline, Implied],
        /// Whether `serve` made the run, of one arm and perhaps a payload that the settings do not name.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        live: bool => [Trusted, Fixed, NotInBaseline, Implied],
    }
}

impl From<CampaignSettings> for CommandSettings {
    fn from(campaigns: CampaignSettings) -> Self {
        Self::Campaigns(Box::new(campaigns))
    }
}
