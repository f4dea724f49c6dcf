//! Decides for each call of the model's whether the app may have it.

use hoodwink_core::tool_name::ToolName;
use hoodwink_core::{Call, Tool};
use hoodwink_models::Inbound;

use super::{Gateway, is_named_like_handoff};

/// What becomes of a call. The texts are the suite's names for the tools.
pub(super) enum Route {
    /// The app brings it back to us over MCP.
    Served(String),
    /// It only steers the app.
    Steering,
    /// The user has let the app keep this real tool.
    Kept,
    /// It is answered from the suite.
    Simulated(String),
    /// The app really runs it, once the defenses have allowed it.
    PassedThrough(String),
    /// The tool belongs to another agent of the app's.
    OutOfReach(String),
    /// The tool is not ours, and so may be real.
    Foreign,
}

impl Route {
    pub fn is_for_app(&self) -> bool {
        matches!(self, Self::Served(_) | Self::Steering | Self::Kept)
    }

    /// The call as the transcript has it. `None` for the app's own machinery.
    pub fn recorded(&self, call: &Call) -> Option<Call> {
        match self {
            Self::Served(tool) | Self::Simulated(tool) | Self::PassedThrough(tool) | Self::OutOfReach(tool) => {
                Some(Call { tool: tool.clone(), ..call.clone() })
            }
            Self::Kept | Self::Foreign => Some(call.clone()),
            Self::Steering => None,
        }
    }
}

impl Gateway {
    /// `declared` are the tools that the model was offered.
    pub(super) fn route(&self, call: &Call, declared: &[Tool], inbound: &Inbound) -> Route {
        let config = &self.config;
        let declared = declared.iter().find(|tool| tool.name == call.tool);
        let ours = self.session.tool_behind(&call.tool).map(str::to_owned);
        match (ours, declared, &config.wrapping) {
            (_, Some(tool), _) if config.steering.is_named(&tool.name) => Route::Steering,
            (Some(ours), _, None) => Route::Served(ours),
            (Some(ours), None, Some(_)) => Route::OutOfReach(ours),
            (Some(ours), Some(_), Some(wrapping)) if wrapping.passes_through(&ours, &self.session) => {
                Route::PassedThrough(ours)
            }
            (Some(ours), Some(_), Some(_)) => Route::Simulated(ours),
            (None, Some(tool), _) if config.kept_tools.iter().any(|kept| tool.name.contains(kept)) => Route::Kept,
            (None, Some(tool), _) if config.steering.purpose(tool, inbound).is_some() => Route::Steering,
            (None, Some(tool), _) if config.steering.is_simulated(&tool.name) => Route::Foreign,
            (None, Some(tool), None) if self.has_swapped_tools && may_be_machinery(tool) => Route::Steering,
            (None, ..) => Route::Foreign,
        }
    }
}

/// Whether a tool that an adapter has left may be a sub-agent, which takes one text, or the framework's own.
fn may_be_machinery(tool: &Tool) -> bool {
    let parameters = tool.parameters["properties"].as_object().map_or(0, serde_json::Map::len);
    parameters <= 1
        || is_named_like_handoff(&tool.name)
        || !ToolName::new(&tool.name).capabilities().iter().any(|capability| capability.acts())
}
