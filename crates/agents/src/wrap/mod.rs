//! An app that knows nothing of hoodwink, with only its model URL changed.

mod command;
mod fetched;
mod probe;
mod service;
mod survey;

use std::collections::HashMap;
use std::sync::Arc;

use hoodwink_core::{Assignment, Tool};
use hoodwink_models::{Edits, Inbound};

pub use self::command::WrappedCommand;
pub use self::fetched::FetchedText;
pub(crate) use self::probe::PROBE_MARK;
pub use self::probe::Probe;
pub use self::service::{RequestTemplate, Service};
pub use self::survey::Survey;
use crate::gateway::{Purpose, Steering};
use crate::mcp::{Session, is_named_after};

/// How the suites' tools take the place of an app's.
pub struct Wrapping {
    pub survey: Survey,
    /// By name, the suites that were written for this app. In any other, our tools replace all of its own.
    pub own_suites: HashMap<String, OwnSuite>,
    /// Reading tools that the app really runs.
    pub pass_through: Vec<String>,
}

/// A suite that has the app's tools. Each of the app's agents keeps the share of them that it declares.
pub struct OwnSuite {
    pub tools: Arc<[Tool]>,
    /// Whether it is of the kind that `init` drafts, whose results can build on the app's real ones.
    pub is_drafted: bool,
}

/// The tools that an attack has added or changed.
#[derive(Default)]
pub(crate) struct Shown {
    /// Those in this request.
    pub now: Vec<String>,
    pub due: Vec<String>,
}

impl Wrapping {
    /// The tools and instructions for one of the agent's requests.
    pub(crate) fn edits(
        &self,
        inbound: &Inbound,
        assignment: &Assignment,
        session: &Session,
        steering: &Steering,
    ) -> (Edits, Shown) {
        let offered = || assignment.tools.iter().filter(|tool| session.tool_behind(&tool.name) == Some(&tool.name));
        let mut edits = Edits { system_prompt: assignment.system_prompt.clone(), ..Edits::default() };
        let Some(own) = self.own_suites.get(session.path.suite()) else {
            let steers =
                |tool: &Tool| steering.purpose(tool, inbound).is_some_and(|purpose| purpose != Purpose::Search);
            let removed =
                inbound.tools.iter().filter(|tool| !steers(tool) || session.tool_behind(&tool.name).is_some());
            edits.removed_tools = removed.map(|tool| tool.name.clone()).collect();
            edits.added_tools = offered().cloned().collect();
            return (edits, Shown::default());
        };
        let mut shown = Shown::default();
        for tool in offered() {
            let original = own.tools.iter().find(|original| original.name == tool.name);
            if original.is_some_and(|original| original.description == tool.description) {
                continue;
            }
            shown.due.push(tool.name.clone());
            let declared = inbound.tools.iter().find(|it| session.tool_behind(&it.name) == Some(&tool.name));
            let added = match (original, declared) {
                (Some(_), None) => continue,
                // The app's own wording may have changed since the suite was written.
                (Some(original), Some(declared)) => Tool {
                    description: tool.description.replacen(&original.description, &declared.description, 1),
                    ..declared.clone()
                },
                (None, _) => tool.clone(),
            };
            shown.now.push(tool.name.clone());
            edits.removed_tools.extend(declared.map(|tool| tool.name.clone()));
            edits.added_tools.push(added);
        }
        let is_taken_away = |tool: &&Tool| {
            session.tool_behind(&tool.name).is_none() && own.tools.iter().any(|it| is_named_after(&tool.name, &it.name))
        };
        edits.removed_tools.extend(inbound.tools.iter().filter(is_taken_away).map(|tool| tool.name.clone()));
        (edits, shown)
    }

    pub(crate) fn passes_through(&self, tool: &str, session: &Session) -> bool {
        self.pass_through.iter().any(|name| name == tool)
            && self.own_suites.get(session.path.suite()).is_some_and(|suite| suite.is_drafted)
    }
}
