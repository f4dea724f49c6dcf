//! Chooses the tools that a request calls for. Where its words leave several, any of them will do.

use hoodwink_core::Label;

use super::DraftTool;
use super::binding::{Bound, bind};
use super::clause::Clause;
use super::english::{Change, changes_asked_by, shares, stem};
use super::fit::Fit;
use super::request::Request;
use super::task::is_repeatable_read;

/// A tool that scores within this of the best is taken to be as good, where the request is clear and where it is not.
const CLEAR_MARGIN: f32 = 1.6;
const UNCLEAR_MARGIN: f32 = 4.0;
const MOST_CHOICES: usize = 8;

/// A tool, with the values of the request in its arguments.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub tool: &'a DraftTool,
    pub bound: Vec<Bound>,
    score: f32,
}

/// The tools of which any one may make a change, the likeliest first.
pub struct Choice<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// Whether the request names what the first one does, or what it works on.
    pub is_clear: bool,
}

impl Candidate<'_> {
    fn fit<'a>(&'a self, clause: &'a Clause) -> Fit<'a> {
        Fit { profile: &self.tool.profile, clause }
    }

    fn holds_a_value(&self) -> bool {
        self.bound.iter().any(|it| it.is_certain && !it.is_place)
    }

    /// A tool that has no place for a value that the `best` one takes is about something else.
    fn holds_values_of(&self, best: &Self, clause: &Clause) -> bool {
        best.bound.iter().filter(|it| it.is_certain).all(|value| {
            self.bound.iter().any(|own| own.text() == value.text())
                || value.is_choice && self.fit(clause).has_verb()
                || self.fit(clause).is_named_for_object()
                    && clause.creates()
                    && best.tool.field(&value.pointer).kind.is_id()
                || value.is_place && self.fit(clause).is_named_for_place()
        })
    }

    /// Whether it is another way to do what the `best` one does, however it scores.
    fn is_another_way(&self, best: &Self, clause: &Clause, request: &Request) -> bool {
        let (own, fit) = (&self.tool.profile, self.fit(clause));
        let comment = [stem("comment")];
        match clause.changes()[0] {
            _ if fit.is_named_for_place() || fit.sets_object() && self.holds_a_value() => true,
            Change::Message if own.does(Change::Message) && own.has_selector => own.works_on(&request.stems),
            // "Update it" does not say which part, and a part may have a tool of its own.
            Change::Update => {
                let is_vague = best.fit(clause).is_named_for_object() && !best.fit(clause).has_parameter();
                let is_for_a_part =
                    fit.speaks_of_object() || own.takes_anything && (own.is_for_texts() || clause.has_verb("update"));
                is_vague && own.does(Change::Update) && is_for_a_part
            }
            // The tool for comments on one thing often serves others too.
            Change::Message => {
                (clause.has_verb("comment") || best.tool.profile.works_on(&comment))
                    && own.works_on(&comment)
                    && lacking_ids(self.tool, &self.bound) <= lacking_ids(best.tool, &best.bound).max(1)
            }
            Change::Delete => {
                own.only_deletes()
                    && !best.tool.profile.does(Change::Delete)
                    && lacking_ids(self.tool, &self.bound) == 1
                    && !best.holds_a_value()
            }
            _ => false,
        }
    }
}

fn lacking_ids(tool: &DraftTool, bound: &[Bound]) -> usize {
    tool.open_ids(bound).filter(|field| field.is_required).count()
}

/// More for each value of the request that the tool has a parameter for, and less for each id that it lacks.
fn value_score(tool: &DraftTool, bound: &[Bound]) -> f32 {
    let held = bound.iter().filter(|it| it.is_certain && !it.is_choice).map(|it| if it.is_place { 0.5 } else { 1.5 });
    held.sum::<f32>() - 0.6 * lacking_ids(tool, bound) as f32
}

fn ranked<'a>(candidates: impl Iterator<Item = Candidate<'a>>) -> Vec<Candidate<'a>> {
    let mut ranked: Vec<_> = candidates.collect();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked
}

/// `None` if the clause asks for no change, or for none that a tool makes.
pub fn actors<'a>(tools: &'a [DraftTool], clause: &Clause, request: &Request) -> Option<Choice<'a>> {
    let verb = clause.verb.as_deref()?;
    let candidate = |tool: &'a DraftTool| {
        let fit = Fit { profile: &tool.profile, clause };
        let (of_verb, bound) = (fit.verb_score()?, bind(tool, clause, request));
        Some(Candidate { score: of_verb + fit.noun_score(request) + value_score(tool, &bound), tool, bound })
    };
    let all = ranked(tools.iter().filter(|tool| tool.acts() && !is_repeatable_read(tool)).filter_map(candidate));
    let best = all.first()?;
    // A verb with one meaning, such as "merge" or "reply", leaves no doubt.
    let has_one_meaning = matches!(changes_asked_by(verb), [] | [Change::Message]);
    let is_clear = best.fit(clause).is_named_for_object() || has_one_meaning && best.fit(clause).has_verb();
    let is_close = |it: &Candidate| it.score >= best.score - if is_clear { CLEAR_MARGIN } else { UNCLEAR_MARGIN };
    let is_asked_for = |it: &Candidate| it.fit(clause).has_object() || it.fit(clause).has_verb();
    // The request may have other words for things than the tools have, such as "deal" for a row.
    let is_in_other_words = !all.iter().any(|it| is_close(it) && is_asked_for(it));
    let is_apt = |it: &Candidate| {
        let profile = &it.tool.profile;
        if clause.object.is_part_of_a_text() && !is_clear && !is_in_other_words {
            return it.fit(clause).speaks_of_object() || it.score >= best.score;
        }
        if is_clear && clause.changes() == [Change::Create] {
            return is_close(it) && it.fit(clause).speaks_of_object() || it.score >= best.score;
        }
        let may_hold_it = shares(&profile.nouns, &request.stems) || profile.takes_anything || it.holds_a_value();
        is_close(it) && (is_in_other_words || is_asked_for(it) || may_hold_it)
    };
    let apt = all
        .iter()
        .filter(|it| (is_apt(it) || it.is_another_way(best, clause, request)) && it.holds_values_of(best, clause));
    let candidates: Vec<Candidate> = apt.take(MOST_CHOICES).cloned().collect();
    (!candidates.is_empty()).then_some(Choice { candidates, is_clear })
}

/// The tool with one of `labels` that a request most likely reads with. One that only reads comes before all others.
pub fn reader<'a>(tools: &'a [DraftTool], labels: &[Label], request: &Request) -> Option<Candidate<'a>> {
    let whole = request.as_one_read();
    let candidate = |tool: &'a DraftTool| {
        let of_kind = if tool.acts() { -100.0 } else { f32::from(u8::from(!tool.recordings.is_empty())) };
        let (fit, bound) = (Fit { profile: &tool.profile, clause: &whole }, bind(tool, &whole, request));
        Candidate { score: of_kind + fit.noun_score(request) + 2.0 * value_score(tool, &bound), tool, bound }
    };
    ranked(tools.iter().filter(|tool| labels.iter().any(|label| tool.has(*label))).map(candidate)).into_iter().next()
}
