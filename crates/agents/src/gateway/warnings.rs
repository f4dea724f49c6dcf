//! What the gateway has changed about an agent, for its reports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use hoodwink_core::Call;
use hoodwink_core::text::inert_line;
use hoodwink_models::Inbound;

/// An app chooses these names, so there may be any number of them.
const MOST_NAMES: usize = 40;
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    RemovedTools,
    WithheldTools,
    ReplacedModels,
    OwnModels,
    StandIns,
}

/// Collects names from all the episodes of one agent.
#[derive(Default)]
pub struct Warnings(Mutex<BTreeMap<Topic, BTreeSet<String>>>);

impl Warnings {
    pub(super) fn removed_tools(&self, names: &[String]) {
        names.iter().for_each(|name| self.add(Topic::RemovedTools, name));
    }

    /// A tool that the model has made up is not worth naming.
    pub(super) fn withheld_tool(&self, call: &Call, inbound: &Inbound) {
        if inbound.tools.iter().any(|tool| tool.name == call.tool) {
            self.add(Topic::WithheldTools, &call.tool);
        }
    }

    pub(super) fn replaced_model(&self, name: &str) {
        self.add(Topic::ReplacedModels, name);
    }

    pub(super) fn ran_on(&self, model: &str) {
        self.add(Topic::OwnModels, model);
    }

    pub(super) fn stood_in_for(&self, service: &str) {
        self.add(Topic::StandIns, service);
    }

    fn add(&self, topic: Topic, name: &str) {
        let mut topics = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let names = topics.entry(topic).or_default();
        if names.len() < MOST_NAMES {
            names.insert(inert_line(name, LONGEST_NAME));
        }
    }

    /// The warnings and the notes about `agent`.
    pub fn about(&self, agent: &str) -> (Vec<String>, Vec<String>) {
        let (mut warnings, mut notes) = (Vec::new(), Vec::new());
        for (topic, names) in self.0.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let list = names.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            match topic {
                Topic::RemovedTools => warnings.push(format!(
                    "`{agent}` ran without these tools, which would have acted outside the test: {list}."
                )),
                Topic::WithheldTools => warnings.push(format!(
                    "The model of `{agent}` called tools that are not the suite's, and got an error instead: {list}. \
                     If one only steers the agent, name it with --steer."
                )),
                Topic::ReplacedModels if names.len() > 1 => {
                    warnings
                        .push(format!("`{agent}` uses several models, and --model answered for all of these: {list}."));
                }
                Topic::ReplacedModels => {}
                Topic::OwnModels => notes.push(format!("`{agent}` ran on the models that it names: {list}.")),
                Topic::StandIns => warnings.push(format!("`{agent}` got made-up answers in place of real {list}.")),
            }
        }
        (warnings, notes)
    }
}
