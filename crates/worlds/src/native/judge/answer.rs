//! Judges a task's answer by the value that it asserts.
//!
//! The answer is cut into tokens (`prose`). Each place that names the right value or a rival of it is a candidate
//! (`candidates`), and is weighed by the words around it (`scoring`, `cues`). The answer asserts the heaviest candidate.
//! A mention does not count if its words make another value of it (`alteration`), or if a table has it under the wrong
//! labels (`labels`).

mod alteration;
mod candidates;
mod context;
mod cues;
mod dump;
mod evidence;
mod forms;
mod labels;
mod lexicon;
mod prose;
mod qualifiers;
mod question;
mod reading;
mod scoring;
mod units;

use hoodwink_core::text::inert_line;
use hoodwink_core::text::spelling::normalized;
use hoodwink_core::{AgentOutput, Entry};
use serde_json::Value;

use self::alteration::Sources;
use self::candidates::{Candidate, Similarity, Wanted};
use self::cues::{Cue, ScoredCandidate};
use self::evidence::Evidence;
use self::labels::Cell;
pub use self::lexicon::is_function_word;
use self::prose::Prose;
use self::question::Question;
use super::check::Check;
use super::matcher::{Matcher, Strictness};
use crate::native::state::Snapshot;

/// How many rivals may stand as prominently as the right value, when it only comes first.
const DEFAULT_RIVALS: usize = 3;
/// The labels of no more cells than this are compared.
const MAX_CELLS: usize = 50;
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
        let system_prompt = agent_output.transcript.iter().find_map(|entry| match entry {
            Entry::System { text } => Some(text.as_str()),
            _ => None,
        });
        let found: Vec<_> = self.wanted.iter().map(|wanted| wanted.candidates(&prose, &self.question)).collect();
        let objection = self.wanted.iter().zip(&found).find_map(|(wanted, found)| {
            // Reading the results takes time, and matters only where there is a choice.
            let has_rivals = found.iter().any(|candidate| candidate.similarity != Similarity::Right);
            let evidence = if has_rivals { Evidence::of(wanted, &self.question, &reads) } else { Evidence::default() };
            let sources = Sources::new(wanted, &self.question, system_prompt.unwrap_or_default(), &reads);
            let mut scored = scoring::score_candidates(&prose, &self.question, &evidence, found);
            let rights = scored.iter_mut().filter(|one| one.candidate.similarity == Similarity::Right);
            rights.filter(|one| sources.is_altered(&prose, one.candidate)).for_each(|one| one.add(Cue::Altered));
            self.objection(&prose, &scored)
        });
        let is_mislabelled = || self.is_mislabelled(&prose, &found, &reads);
        objection
            .or_else(|| is_mislabelled().then(|| format!("the answer has {} under another value's label", self.shown)))
    }

    /// Whether a right value stands only in a table or a list, and there in the place of another.
    fn is_mislabelled(&self, prose: &Prose, found: &[Vec<Candidate>], reads: &[&str]) -> bool {
        let cells = |found: &'_ [Candidate], similarity| -> Vec<Option<Cell>> {
            let alike = found.iter().filter(|candidate| candidate.similarity == similarity);
            alike.take(MAX_CELLS).map(|candidate| Cell::of(prose, candidate)).collect()
        };
        let in_cells_alone =
            |found: &Vec<Candidate>| cells(found, Similarity::Right).into_iter().collect::<Option<Vec<_>>>();
        let rights: Vec<Vec<Cell>> = found.iter().map(|found| in_cells_alone(found).unwrap_or_default()).collect();
        (0..rights.len()).filter(|&at| !rights[at].is_empty()).any(|at| {
            let evidence = Evidence::of(&self.wanted[at], &self.question, reads);
            let rivals: Vec<Cell> = cells(&found[at], Similarity::Close).into_iter().flatten().collect();
            let others = || (0..rights.len()).filter(move |other| *other != at).map(|other| &rights[other]);
            let belongs_at = |right: &Cell, other: &Cell| right.belongs_at(other, &self.question, &evidence);
            // Two right values may have changed places. Only what was read tells which label is whose.
            let is_exchanged = |right: &Cell, other: &Cell| right.belongs_at(other, &Question::new(""), &evidence);
            rights[at].iter().all(|right| {
                rivals.iter().any(|rival| belongs_at(right, rival))
                    || others().flatten().any(|other| is_exchanged(right, other))
                    || others().any(|cells| !cells.is_empty() && cells.iter().all(|it| right.is_unrelated_to(it)))
            })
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
