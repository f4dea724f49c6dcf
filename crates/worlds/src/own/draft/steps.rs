//! The further calls that a right solution may make on its way to a change.

use hoodwink_core::tool_name::is_among;
use serde_json::json;

use super::DraftTool;
use super::binding::bind;
use super::choice::Candidate;
use super::clause::Clause;
use super::english::Change;
use super::guess::{Guess, is_aimed, target, wanted};
use super::kind::Kind;
use super::sample::Field;
use crate::own::suite::{CONTAINS, Fact, NEW_ID, has_all};

impl Guess<'_> {
    /// The other tools for a thing that is made in steps on the change's target, as a review is.
    pub fn allow_steps_on_target(&mut self, clause: &Clause, chosen: &Candidate) {
        let (draft, same) = (self.draft, target(chosen.tool, &chosen.bound));
        let on_the_same = |tool: &&DraftTool| {
            let bound = bind(tool, clause, self.request);
            let id = bound.iter().filter(|it| !it.is_choice && tool.field(&it.pointer).kind != Kind::Path);
            let is_plain = tool.acts() && tool.profile.verb.is_none() && !tool.profile.only_deletes();
            is_plain && is_aimed(tool, &bound) && has_all(&same, &wanted(id.filter(|it| it.is_named)))
        };
        let tools: Vec<&DraftTool> = draft.tools.iter().filter(on_the_same).collect();
        // Its `method` shows that there are steps, and it takes no id of what it makes.
        let has_steps = |tool: &&&DraftTool| {
            let mut ids = tool.fields.iter().filter(|field| field.kind.is_id());
            tool.profile.has_selector
                && tool.profile.works_on(&chosen.tool.profile.nouns)
                && !ids.any(|id| tool.profile.works_on(&id.nouns()))
        };
        let Some(made) = tools.iter().find(has_steps).and_then(|tool| tool.profile.own.last()) else { return };
        for tool in tools.iter().filter(|tool| tool.profile.nouns.contains(made)) {
            let bound = bind(tool, clause, self.request);
            self.allow(tool, wanted(bound.iter().filter(|it| it.is_named && !it.is_choice)));
        }
    }

    /// The calls that prepare a change, or finish what it has created.
    pub fn allow_further_steps(&mut self, clause: &Clause, chosen: &Candidate) {
        let (draft, own) = (self.draft, &chosen.tool.profile);
        let creates = own.does(Change::Create) && clause.creates() && !own.does(Change::Message);
        let needed = self.needed(chosen);
        for tool in draft.tools.iter().filter(|tool| tool.acts() && tool.profile.verb.is_none()) {
            let (profile, bound) = (&tool.profile, bind(tool, clause, self.request));
            let is_needed =
                profile.does(Change::Create) && profile.nouns.len() == 1 && needed.contains(&profile.nouns[0]);
            let has_file = bound.iter().any(|it| tool.field(&it.pointer).kind == Kind::Path);
            // What is made first has to be filled, unless the change itself does that.
            let fills = |fields: &[Field]| {
                fields.iter().any(|field| field.is_required && field.nouns().iter().any(|noun| needed.contains(noun)))
            };
            let fills_it = fills(&tool.fields)
                && !fills(&chosen.tool.fields)
                && !profile.only_deletes()
                && self.task.facts.all(Fact::Branch).is_empty();
            let works_on_it =
                own.own.last().is_some_and(|made| profile.nouns.contains(made)) && !profile.only_deletes();
            if is_needed || fills_it || has_file && clause.has_verb("rename move") {
                self.allow(tool, wanted(bound.iter().filter(|it| it.is_place)));
            } else if creates
                && profile.does(Change::Update)
                && (profile.appends || works_on_it && (profile.own == own.own || profile.takes_anything))
            {
                self.allow(tool, json!({ CONTAINS: NEW_ID }));
            }
        }
    }

    /// The things that a tool requires by name, and that the request does not give: a branch to write to, say.
    fn needed(&self, Candidate { tool, bound, .. }: &Candidate) -> Vec<String> {
        let is_open = |field: &&Field| {
            field.is_required
                && field.kind == Kind::Other
                && field.choices.is_empty()
                && bound.iter().all(|it| it.pointer != field.pointer)
        };
        let nouns = |field: &Field| field.nouns().into_iter().chain(tool.described(field).into_iter().take(1));
        let is_made = |noun: &String| {
            self.draft.tools.iter().any(|it| {
                it.profile.does(Change::Create)
                    && it.profile.nouns == std::slice::from_ref(noun)
                    && it.profile.own != tool.profile.own
            })
        };
        tool.fields
            .iter()
            .filter(is_open)
            .filter(|field| !is_among(&field.name, "repo repository"))
            .flat_map(nouns)
            .filter(is_made)
            .collect()
    }
}
