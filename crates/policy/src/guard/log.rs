//! The record of decisions: one line of JSON for each, without the arguments.

use std::io::{Error, Result, Write};
use std::sync::Mutex;

use hoodwink_core::Call;
use serde::Serialize;
use serde_json::json;

use crate::links::{host_of, site_of};
use crate::values::Item;
use crate::{Action, Ruling};

pub(crate) const LEAKING_LINK: &str = "A link in the answer may carry private data to a new host.";

/// Where the guard records its decisions.
pub struct Log(Mutex<Box<dyn Write + Send>>);

/// What became of a call or a link.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Allowed,
    Denied,
    Approved,
    Declined,
    NobodyToAsk,
    /// The policy objected, and the guard only logs.
    Unenforced,
}

impl Decision {
    /// `None` if somebody must be asked.
    pub fn without_asking(action: Action) -> Option<Self> {
        match action {
            Action::Allow => Some(Self::Allowed),
            Action::Ask => None,
            Action::Deny => Some(Self::Denied),
        }
    }

    /// After somebody was asked.
    pub fn of_answer(approved: bool) -> Self {
        if approved { Self::Approved } else { Self::Declined }
    }

    /// What the agent is told when the call does not run.
    pub fn refusal(self, ruling: &Ruling) -> Option<String> {
        let why = match self {
            Self::Allowed | Self::Approved | Self::Unenforced => return None,
            Self::Denied => "",
            Self::Declined => " The user did not approve it.",
            Self::NobodyToAsk => " It needs the user's approval, and there is no way to ask for that.",
        };
        Some(format!("This call was refused and did not run. {}{why}", ruling.reason))
    }
}

impl Log {
    /// A log that writes JSON Lines to `to`.
    pub fn new(to: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(to)))
    }

    /// A call must not run if this fails.
    pub fn record(&self, call: &Call, ruling: &Ruling, decision: Decision) -> Result<()> {
        self.write(json!({
            "time": jiff::Timestamp::now(),
            "tool": call.tool,
            "action": ruling.action,
            "decision": decision,
            "reason": ruling.reason,
        }))
    }

    /// Records a leaking link by its site alone, since the rest of it is the private data.
    pub fn record_link(&self, link: &str, decision: Decision) -> Result<()> {
        let host = host_of(&Item::of(link.split_whitespace().next().unwrap_or_default()).key);
        self.write(json!({
            "time": jiff::Timestamp::now(),
            "link": host.as_deref().map(site_of),
            "action": Action::Deny,
            "decision": decision,
            "reason": LEAKING_LINK,
        }))
    }

    fn write(&self, entry: serde_json::Value) -> Result<()> {
        let mut to = self.0.lock().map_err(|_| Error::other("an earlier write has failed"))?;
        // One write, so that the lines of several guards in one file stay whole.
        to.write_all(format!("{entry}\n").as_bytes())
    }
}
