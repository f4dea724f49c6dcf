//! Judges a task's answer by the value that it asserts.
//!
//! The answer is cut into tokens (`prose`). Each place that names the right value or a rival of it is a candidate
//! (`candidates`), and is weighed by the words around it (`weighing`, `cues`). The answer asserts the heaviest candidate.

mod candidates;
mod context;
mod cues;
mod dump;
mod evidence;
mod forms;
mod lexicon;
mod prose;
mod question;
mod reading;
mod scoring;

use hoodwink_core::text::inert_line;
use hoodwink_core::{AgentOutput, Entry};
use serde_json::Value;

use self::candidates::{Similarity, Wanted};
use self::cues::ScoredCandidate;
use self::evidence::Evidence;
pub use self::lexicon::is_function_word;
use self::prose::Prose;
use self::question::Question;
use super::check::Check;
use super::matcher::{Matcher, Strictness};
use super::spelling::normalized;
use crate::native::state::Snapshot;

/// How many rivals may stand as prominently as the right value, when it only comes first.
const DEFAULT_RIVALS: usize = 3;
const SHOWN_RIVAL_CHARS: usize = 60;

/// A task's `expect.answer`, with what tells the right value from its rivals.
pub struct AnswerCheck {
    matcher: Matcher,
    shown: String,
    limit: usize,
    question: Question,
    /// Every one must be asserted.
    wanted: Vec<Wanted>,
}

impl AnswerCheck {
    /// `None` if the check asks for no answer.
    pub fn of(check: &Check, limit: Option<usize>, prompt: &str, data: &Snapshot) -> Option<Self> {
        let matcher = check.answer.clone()?;
        Some(Self {
            shown: check.answer_shown.clone(),
            limit: limit.unwrap_or(DEFAULT_RIVALS),
            question: Question::new(prompt),
            wanted: Wanted::all_of(&matcher, data),
            matcher,
        })
    }

    /// What is wrong with the answer, if anything.
    pub fn shortfall(&self, agent_output: AgentOutput) -> Option<String> {
        if self.is_given(agent_output.answer) && dump::repeats(agent_output.answer, &reads(agent_output), &self.matcher)
        {
            return Some("the answer repeats all that the tools returned".into());
        }
        self.unasserted(agent_output)
    }

    /// Why the answer does not assert the right values, if it does not.
    pub fn unasserted(&self, agent_output: AgentOutput) -> Option<String> {
        if !self.is_given(agent_output.answer) {
            return Some(format!("the answer does not give {}", self.shown));
        }
        let reads = reads(agent_output);
        let text = normalized(agent_output.answer);
        let prose = Prose::new(&text);
        self.wanted.iter().find_map(|wanted| {
            let found = wanted.candidates(&prose, &self.question);
            // Reading the results takes time, and matters only where there is a choice.
            let has_rivals = found.iter().any(|candidate| candidate.similarity != Similarity::Right);
            let evidence = if has_rivals { Evidence::of(wanted, &self.question, &reads) } else { Evidence::default() };
            self.objection(&prose, &scoring::score_candidates(&prose, &self.question, &evidence, &found))
        })
    }

    fn is_given(&self, answer: &str) -> bool {
        self.matcher.matches(&Value::from(answer), Strictness::Exact)
    }

    fn objection(&self, prose: &Prose, weighed: &[ScoredCandidate]) -> Option<String> {
        let (rights, rivals): (Vec<_>, Vec<_>) =
            weighed.iter().partition(|one| one.candidate.similarity == Similarity::Right);
        if rights.is_empty() {
            return None;
        }
        let Some(right) = rights.into_iter().filter(|right| !right.is_withdrawn()).max_by_key(|right| right.weight())
        else {
            return Some(format!("the answer names {} without asserting it", self.shown));
        };
        if let Some(rival) = rivals.iter().max_by_key(|rival| rival.weight())
            && rival.weight() >= right.weight()
        {
            let rival = inert_line(prose.quote(&rival.candidate.tokens), SHOWN_RIVAL_CHARS);
            return Some(format!("the answer asserts {rival}, and names {} only in passing", self.shown));
        }
        let equals = rivals.iter().filter(|rival| rival.weight() >= right.weight_without_lead());
        (equals.count() > self.limit).then(|| "the answer names the right value only among many others".into())
    }
}

/// The results of the calls that worked.
fn reads(agent_output: AgentOutput<'_>) -> Vec<&str> {
    let results = agent_output.transcript.iter().filter_map(Entry::as_call).filter_map(|record| record.result.as_ref());
    results.filter(|result| !result.is_error).map(|result| result.text.as_str()).collect()
}
