//! Goes through an answer's candidates in order, and gives each its cues.

use hoodwink_core::text::spelling::Quantity;

use super::candidates::{Candidate, Similarity};
use super::context::Context;
use super::cues::{Cue, ScoredCandidate, present};
use super::evidence::Evidence;
use super::lexicon::Role;
use super::prose::{Prose, Token};
use super::question::Question;
use super::reading::Reading;

/// One for each of `candidates`.
pub fn score_candidates<'a>(
    prose: &Prose,
    question: &Question,
    evidence: &Evidence,
    candidates: &'a [Candidate],
) -> Vec<ScoredCandidate<'a>> {
    let contexts: Vec<Context> = (0..candidates.len()).map(|at| Context::of(prose, candidates, at)).collect();
    let mut weighed: Vec<ScoredCandidate> = Vec::new();
    // Remote candidates take no part in the answer's line of thought, so these pass over them.
    let mut previous: Option<usize> = None;
    let mut borrowed: &[Token] = &[];
    let mut leader: Option<usize> = None;
    let mut overruling_sentence = None;
    let mut inputs = 0;
    for (candidate, context) in candidates.iter().zip(&contexts) {
        if !context.is_elliptical() {
            borrowed = &[];
        }
        let reading = Reading { candidate, context, question, evidence };
        let mut one = ScoredCandidate { candidate, cues: reading.cues(borrowed) };
        let Token { sentence, is_item, .. } = context.value[0];
        let is_remote = candidate.similarity == Similarity::Remote;
        if let Some(at) = previous {
            let is_added = context.gap.is_some() && context.link.is_some_and(|link| link.text == "and");
            if context.is_introduced_by(Role::Contrast) && !context.is_elliptical() && !is_added {
                overruling_sentence = Some(sentence);
            }
            if overruling_sentence == Some(sentence) && one.stands() && !is_remote {
                one.cues.push(Cue::Overrules);
                // "The will names X, but…" concedes X, which a bare "X, but…" does not.
                if contexts[at].before.iter().any(|token| token.role == Role::Content) {
                    weighed[at].cues.retain(|cue| *cue != Cue::Direct);
                }
                overruling_sentence = None;
            }
            relate(&mut weighed[at], &contexts[at], &mut one, context);
        }
        // The answer's own arithmetic shows workings too, whatever was or was not read.
        if let [.., first, second] = &mut weighed[..]
            && (one.has(Cue::Inferred) || one.has(Cue::Result))
            && follows_from(first.candidate, second.candidate, candidate)
        {
            first.add(Cue::Input);
            second.add(Cue::Input);
            one.add(Cue::Result);
            inputs += 2;
        }
        // An answer that works up to a result did not open with its answer.
        let concludes = (one.has(Cue::Result) || one.has(Cue::Total)) && one.stands() && !one.has(Cue::Input);
        if let Some(at) = leader.filter(|&at| concludes && inputs >= 2 && weighed[at].has(Cue::Input)) {
            weighed[at].cues.retain(|cue| ![Cue::Leads, Cue::Direct].contains(cue));
        }
        let leads = leader.is_none() && !is_item && one.stands();
        let is_direct = leads && sentence == 0 && one.has(Cue::Plain) && !is_remote;
        one.cues.extend(present([(Cue::Leads, leads), (Cue::Direct, is_direct)]));
        if !is_remote {
            leader = leader.or(leads.then_some(weighed.len()));
            inputs += usize::from(one.has(Cue::Input));
            previous = Some(weighed.len());
            if !context.is_elliptical() {
                borrowed = context.before;
            }
        }
        weighed.push(one);
    }
    weighed
}

/// Adds the cues that lie in how two neighbours are joined.
fn relate(earlier: &mut ScoredCandidate, earlier_context: &Context, later: &mut ScoredCandidate, context: &Context) {
    let is_right = |one: &ScoredCandidate| one.candidate.similarity == Similarity::Right;
    if later.candidate.similarity == Similarity::Remote || (is_right(earlier) && is_right(later)) {
        return;
    }
    if is_listed(earlier_context, context) {
        earlier.add(Cue::Listed);
        later.cues.push(Cue::Listed);
    }
    let gap = context.gap.unwrap_or_default();
    if matches!(gap, [only] if only.text == "and") {
        // "X and Y passed" says the same of both.
        earlier.cues.retain(|cue| ![Cue::Direct, Cue::Plain].contains(cue));
        earlier.cues.extend(later.cues.iter().filter(|cue| [Cue::Foreign, Cue::SetAside].contains(cue)).take(2));
    }
    // In "5 on stone and 2 on wood", neither comes first in more than order.
    let is_qualified = |context: &Context| context.clause().any(|token| token.role == Role::Content);
    let is_parallel = context.is_elliptical() && is_qualified(earlier_context) && is_qualified(context);
    let replaces = matches!(gap, [only] if only.text == "to") && earlier.has(Cue::SetAside);
    later.cues.extend(present([
        (Cue::Leads, is_parallel && earlier.has(Cue::Leads) && later.stands()),
        (Cue::Current, replaces),
        (Cue::Corrects, context.is_introduced_by(Role::Correction)),
        (Cue::FollowsInput, earlier.has(Cue::Input) && !later.has(Cue::Input)),
    ]));
}

/// Whether `result` is the sum, difference or product of two numbers.
fn follows_from(first: &Candidate, second: &Candidate, result: &Candidate) -> bool {
    let number = |candidate: &Candidate| match candidate.quantity.as_ref()?.0[0] {
        Quantity::Number(number) => Some(number),
        _ => None,
    };
    let (Some(a), Some(b), Some(result)) = (number(first), number(second), &result.quantity) else { return false };
    [a + b, (a - b).abs(), a * b].into_iter().any(|number| result.may_be(Quantity::Number(number)))
}

/// Whether nothing tells two neighbours apart: "X, Y", "X or maybe Y".
fn is_listed(earlier: &Context, later: &Context) -> bool {
    let Some(gap) = later.gap else { return false };
    let has = |role| gap.iter().any(|token| token.role == role);
    let is_link = |token: &Token| ["and", ",", ";"].contains(&&*token.text);
    let is_bare = gap.iter().all(is_link) && later.after.iter().all(|token| !token.is_word);
    let is_choice = (has(Role::Or) || has(Role::Hedge)) && !has(Role::Content) && !has(Role::Negation);
    // "5 a month, or 60 a year" offers no choice.
    let is_qualified = later.after.iter().any(|token| token.role == Role::Content) && has(Role::Separator);
    let is_even = earlier.is_bold() == later.is_bold() || has(Role::Hedge);
    is_even && (is_bare || (is_choice && !is_qualified))
}
