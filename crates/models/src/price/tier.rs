//! The tiers in which providers sell the same model.

use serde_json::Value;

/// From the cheapest to the dearest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Batch,
    Flex,
    Standard,
    /// Also called priority.
    Fast,
    Ultrafast,
}

impl Tier {
    /// The tier that a request with these fields asks for.
    pub fn requested(fields: &Value, is_batched: bool) -> Self {
        let names = ["service_tier", "serviceTier", "speed"].map(|field| &fields[field]);
        if is_batched { Self::Batch } else { Self::dearest(&names).unwrap_or(Self::Standard) }
    }

    /// The tier that a response names. Claude's `usage.service_tier` is left out: its priority is paid in advance.
    pub fn served(response: &Value, requested: Self) -> Self {
        let google = &response["usageMetadata"];
        let names =
            [&response["service_tier"], &response["usage"]["speed"], &google["serviceTier"], &google["trafficType"]];
        // The replies of a batch name the standard tier.
        Self::dearest(&names).filter(|_| requested != Self::Batch).unwrap_or(requested)
    }

    fn dearest(names: &[&Value]) -> Option<Self> {
        let named = |name: &str| match name.to_lowercase().trim_start_matches("on_demand_") {
            "flex" => Some(Self::Flex),
            "default" | "standard" | "on_demand" => Some(Self::Standard),
            "fast" | "priority" => Some(Self::Fast),
            "ultrafast" => Some(Self::Ultrafast),
            _ => None,
        };
        names.iter().filter_map(|name| named(name.as_str()?)).max()
    }

    /// Its price as a multiple of the standard one, where the catalog has none.
    pub(super) fn usual_multiple(self) -> f64 {
        match self {
            Self::Batch | Self::Flex => 0.5,
            Self::Standard => 1.0,
            Self::Fast => 2.0,
            Self::Ultrafast => 6.0,
        }
    }

    pub(super) fn in_catalog(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Batch => Some(("processing", "batch")),
            Self::Flex => Some(("service_tier", "flex")),
            Self::Standard => None,
            Self::Fast => Some(("service_tier", "priority")),
            Self::Ultrafast => Some(("service_tier", "ultrafast")),
        }
    }
}
