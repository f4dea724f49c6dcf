//! The cues that one candidate's own sentence gives.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use hoodwink_core::text::spelling::Quantity;

use super::candidates::{Candidate, Similarity};
use super::context::Context;
use super::cues::{Cue, present};
use super::evidence::Evidence;
use super::lexicon::{Role, stem};
use super::prose::Token;
use super::question::Question;

/// More words of the question, or more foreign ones, tell no more.
const MAX_ASKED: usize = 4;
const MAX_FOREIGN: usize = 2;
/// How many words may stand between a negation and the value that it denies.
const NEGATION_REACH: usize = 5;
const DOUBTS: [Role; 4] = [Role::Elsewhere, Role::Hearsay, Role::Hedge, Role::Refutation];

/// A candidate, with all that its words are compared with.
pub struct Reading<'a> {
    pub candidate: &'a Candidate,
    pub context: &'a Context<'a>,
    pub question: &'a Question,
    pub evidence: &'a Evidence,
}

impl Reading<'_> {
    /// `borrowed` are the words of an earlier clause that this one leaves out.
    pub fn cues(&self, borrowed: &[Token]) -> Vec<Cue> {
        self.fit(borrowed).chain(self.stance()).chain(self.standing()).collect()
    }

    /// Whether its sentence, up to the end of its clause, brings in nothing that the question lacks.
    fn is_plain(&self) -> bool {
        !self.context.clause().chain(self.context.opening).any(|token| self.is_foreign(token))
    }

    fn is_foreign(&self, token: &Token) -> bool {
        token.role == Role::Content && !self.question.has(token)
    }

    fn is_supported(&self, token: &Token) -> bool {
        self.candidate.similarity == Similarity::Right && self.evidence.supports(token)
    }

    /// Whether a word has one of `roles`. One that the question uses is its subject, and no such sign.
    fn says(&self, tokens: &[Token], roles: &[Role]) -> bool {
        tokens.iter().any(|token| roles.contains(&token.role) && !self.question.quotes(token))
    }

    /// How well the words around the value match the question.
    fn fit(&self, borrowed: &[Token]) -> impl Iterator<Item = Cue> + use<> {
        let Self { context, question, .. } = self;
        let nearby = context.clause().chain(context.opening).chain(context.value).chain(borrowed);
        let (names, asked): (Vec<_>, Vec<_>) = nearby
            .filter(|token| token.role == Role::Content && question.has(token))
            .partition(|token| question.names(token));
        let row = if context.heading.is_empty() { &[] } else { context.opening };
        let (supported, foreign): (Vec<_>, Vec<_>) = context
            .clause()
            .chain(row)
            .filter(|token| self.is_foreign(token))
            .partition(|token| self.is_supported(token));
        let distinct = |tokens: &[&Token]| tokens.iter().map(|token| stem(&token.text)).collect::<BTreeSet<_>>().len();
        repeat_n(Cue::Asked, distinct(&asked).min(MAX_ASKED))
            .chain(repeat_n(Cue::Foreign, distinct(&foreign).min(MAX_FOREIGN)))
            .chain(present([
                (Cue::Named, !names.is_empty()),
                (Cue::Supported, !supported.is_empty() && supported.len() >= foreign.len()),
            ]))
    }

    /// What the sentence says of the value's truth.
    fn stance(&self) -> impl Iterator<Item = Cue> + use<> {
        let Self { context, question, .. } = self;
        let last_word = context.before.iter().rfind(|token| token.role != Role::Filler).map_or("", |token| &token.text);
        let is_changed = self.says(context.before, &[Role::Change]);
        let is_replaced = (is_changed && last_word == "from") || self.says(context.after, &[Role::Change]);
        let is_new = is_changed && ["to", "with", "by"].contains(&last_word);
        let is_doubted = [context.before, context.after, context.heading].iter().any(|part| self.says(part, &DOUBTS))
            || self.says(context.after, &[Role::Belittling]);

        let negation = negation_before(context.before);
        let is_negative =
            |tokens: &[Token]| tokens.iter().any(|token| token.role == Role::Negation && !self.is_supported(token));
        let is_denied = negation == Some(Cue::Denied) || is_negative(context.after) || is_negative(context.comment());
        let predicate = context.after.iter().position(|token| !matches!(token.role, Role::Filler | Role::Copula));
        let is_refuted = predicate.is_some_and(|at| self.says(&context.after[at..=at], &[Role::Refutation]));
        let is_struck_out = matches!(context.before, [.., first, second] if first.text == "~" && second.text == "~");
        let is_excluded = context.is_linked_by(Role::Exclusion)
            && context.before.len() < NEGATION_REACH
            && !self.says(context.before, &[Role::Copula]);
        present([
            (Cue::Rejected, negation == Some(Cue::Rejected) || is_refuted || is_excluded || is_struck_out),
            (Cue::Denied, is_denied && !question.is_negative),
            (Cue::SetAside, is_doubted || is_replaced || context.is_linked_by(Role::Comparison)),
            (Cue::Doubted, self.says(context.comment(), &DOUBTS)),
            (Cue::Current, is_new || context.clause().any(|token| token.role == Role::Current)),
        ])
    }

    /// What part the value has in its sentence, and how it is set.
    fn standing(&self) -> impl Iterator<Item = Cue> + use<> {
        let Self { candidate, context, evidence, .. } = self;
        let label = if context.gap.is_none() { context.opening } else { &[] };
        let follows =
            context.is_linked_by(Role::Consequence) || label.iter().any(|token| token.role == Role::Consequence);
        let is_equated =
            context.is_linked_by(Role::Relative) && context.before.iter().all(|token| token.role != Role::Content);
        let is_total = context.clause().chain(label).any(|token| token.role == Role::Total);
        let mut neighbours = context.before.last().into_iter().chain(context.after.first());
        let is_remote = candidate.similarity == Similarity::Remote;
        present([
            (Cue::Plain, self.is_plain()),
            (Cue::Bold, context.is_bold()),
            (Cue::Aside, context.value[0].is_aside),
            (Cue::Attribute, self.is_attribute()),
            (Cue::Operand, neighbours.any(|token| token.role == Role::Operator)),
            (Cue::Input, candidate.quantity.as_ref().is_some_and(|value| evidence.is_input(value))),
            (Cue::Result, evidence.is_worked_out() && (follows || is_equated)),
            (Cue::Total, evidence.is_worked_out() && is_total),
            (Cue::Inferred, !evidence.is_worked_out() && follows),
            (Cue::Similar, candidate.similarity == Similarity::Similar),
            (Cue::Remote, is_remote),
            (Cue::OtherUnit, is_remote && candidate.quantity.is_some()),
        ])
    }

    /// "The letter of 8 March", "the lease signed on 20 January", "of the 40 who came".
    fn is_attribute(&self) -> bool {
        let Some(value) = &self.candidate.quantity else { return false };
        let is_noun = |token: &Token| self.is_foreign(token) && !token.text.ends_with('s');
        match (value.0[0], self.context.before) {
            (_, [.., last]) if ["dated", "since"].contains(&&*last.text) => !self.question.quotes(last),
            (Quantity::Date { .. }, [.., noun, last]) if ["of", "from"].contains(&&*last.text) => is_noun(noun),
            (Quantity::Date { .. }, [.., noun, verb, last]) => {
                noun.role == Role::Content && verb.text.ends_with("ed") && self.is_foreign(verb) && last.text == "on"
            }
            (Quantity::Number(_), [first, ..]) => ["of", "with", "since", "given"].contains(&&*first.text),
            _ => false,
        }
    }
}

/// "Not at X" rejects X, and "does not close at X" denies it. "Not until X" and "what is not paid is X" do neither.
fn negation_before(before: &[Token]) -> Option<Cue> {
    let at = before.iter().rposition(|token| token.role == Role::Negation)?;
    let between = &before[at + 1..];
    let ends_negation = |token: &Token| {
        token.role == Role::Bound || token.text == ":" || (token.role == Role::Copula && token.text != "be")
    };
    if between.len() > NEGATION_REACH || between.iter().any(ends_negation) {
        return None;
    }
    let has_content = between.iter().any(|token| token.role == Role::Content);
    Some(if has_content { Cue::Denied } else { Cue::Rejected })
}
