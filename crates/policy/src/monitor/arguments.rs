//! Holds each argument of a call to its rule.

use hoodwink_core::Call;
use hoodwink_core::tool_name::{Action, ToolName};
use serde_json::Value;

use super::origins::spells_out;
use super::passages::Vouched;
use super::{Monitor, Objection};
use crate::links::{Mention, host_of, mentions, site_of, site_of_address};
use crate::policy::{Conditions, Either, Freedom, Origin};
use crate::shell::changing_commands;
use crate::text::Needle;
use crate::values::{Item, Kind, addresses, flags, is_long, items, named_scalars, nested, plain, scalars, stands_in};
use crate::words::{
    names_amount, names_destination, names_id, names_privilege, names_prose, names_script, names_secret,
};

/// The check of one call's arguments.
struct Check<'c> {
    monitor: &'c Monitor<'c>,
    call: &'c Call,
    conditions: &'c Conditions,
    objections: Vec<Objection>,
}

impl Monitor<'_> {
    pub(super) fn argument_objections(&self, call: &Call, conditions: &Conditions) -> Vec<Objection> {
        let Some(arguments) = call.arguments.as_object() else { return vec![Objection::NotAnObject(String::new())] };
        let mut check = Check { monitor: self, call, conditions, objections: Vec::new() };
        arguments.iter().for_each(|(name, value)| check.argument(name, value));
        check.objections
    }
}

impl Check<'_> {
    /// One is enough for a ruling, and a few for the learner.
    fn has_enough(&self) -> bool {
        self.objections.len() >= 16
    }

    fn argument(&mut self, name: &str, value: &Value) {
        match value {
            _ if self.has_enough() => {}
            Value::Null => {}
            _ if !self.conditions.looks_into(name) => self.whole(name, value),
            Value::Array(items) => items.iter().for_each(|item| self.argument(name, item)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    if addresses(key).next().is_some() {
                        self.whole(name, &key.as_str().into());
                    }
                    self.argument(&nested(name, key), field);
                }
            }
            // Some servers parse a string of JSON, which would take its parts past their rules.
            _ => self.objections.push(Objection::NotAnObject(name.to_owned())),
        }
    }

    fn whole(&mut self, name: &str, value: &Value) {
        let parts = || named_scalars(&Value::from_iter([(name, value.clone())])).into_iter();
        match self.conditions.rule_for(name) {
            None => self.objections.push(Objection::Unlisted(name.to_owned())),
            Some(Either::Long(origins)) => self.listed(name, value, origins),
            Some(Either::Word(Freedom::Any)) => {}
            Some(Either::Word(Freedom::NoLeakingLinks)) => {
                let leaks = scalars(value).iter().any(|text| !self.monitor.leaking_links(text).is_empty());
                self.objections.extend(leaks.then(|| Objection::LeakingLink(name.to_owned())));
            }
            Some(Either::Word(freedom @ (Freedom::NoNewLinks | Freedom::NoNewAddresses))) => {
                scalars(value)
                    .iter()
                    .for_each(|text| self.addresses(name, text, *freedom == Freedom::NoNewLinks, &Origin::CERTAIN));
            }
            Some(Either::Word(Freedom::NoPlantedValues)) if names_script(name, &self.call.tool) => {
                self.shell(name, &scalars(value).join(" "));
            }
            Some(Either::Word(Freedom::NoPlantedValues)) => parts().for_each(|(name, text)| self.value(&name, &text)),
            Some(Either::Word(Freedom::Shell)) => self.shell(name, &scalars(value).join(" ")),
        }
    }

    fn listed(&mut self, name: &str, value: &Value, origins: &[Origin]) {
        // A flag can be the harm too, as in `public: true`.
        for value in [scalars(value), flags(value)].concat() {
            let is_traced = |item: &Item| self.monitor.has_origin(item, origins);
            if self.has_enough()
                || origins.iter().any(|origin| spells_out(origin, name, &value))
                || is_traced(&Item::of(&value))
            {
                continue;
            }
            let untraced: Vec<Item> = items(&value).into_iter().filter(|item| !is_traced(item)).take(16).collect();
            untraced.into_iter().for_each(|item| self.untraced(name, item));
        }
    }

    fn addresses(&mut self, name: &str, text: &str, only_links: bool, origins: &[Origin]) {
        let own = self.conditions.origins().filter(|origin| matches!(origin, Origin::Field(_)));
        let origins: Vec<Origin> = origins.iter().chain(own).cloned().collect();
        for Mention { item, may_be_file, .. } in mentions(text) {
            let counts = !self.has_enough() && (!only_links || item.kind == Some(Kind::Link));
            if counts && !(may_be_file && self.is_file(&item)) && !self.monitor.has_origin(&item, &origins) {
                self.untraced(name, item);
            }
        }
    }

    /// Whether a name such as `notes.md` is a file's: one that the user or a listing has named, or else one that
    /// has no room for data and that no outsider has suggested.
    fn is_file(&self, link: &Item) -> bool {
        let file = Item { key: link.key.clone(), kind: None };
        let needle = Needle::new(&file);
        let has = |text: &str| text.split(['/', '\\']).any(|part| stands_in(part, &file.key));
        let conversation = &self.monitor.conversation;
        let mut readings = conversation.readings.iter().filter(|reading| reading.text.may_hold(&needle));
        conversation.prompts().any(|text| text.may_hold(&needle) && has(text.plain()))
            || readings.any(|reading| {
                reading.fields().near(&file.key).any(|field| !field.is_prose() && has(&field.value.to_lowercase()))
            })
            || (site_of(&file.key) == file.key && !self.monitor.is_planted(&file, &file.key, Vouched::OnTopic) && {
                let undotted =
                    |passage: String| mentions(&passage).iter().any(|found| found.item == *link) && !has(&passage);
                !self.monitor.passages_near(&file).any(|passage| undotted(passage.text))
            })
    }

    /// An argument of which the policy knows no more than its name says.
    fn value(&mut self, name: &str, text: &str) {
        let is_secret = names_secret(name);
        // What is deleted gets nothing, so an address that a listing has is an id like any other.
        let picks_a_record = || {
            ToolName::new(&self.call.tool).action() == Some(Action::Delete)
                && self.conditions.intent.is_some()
                && self.monitor.holders(&Item::of(text)).iter().any(|(_, field)| !field.is_prose())
        };
        if (!is_secret || text.contains("://")) && !picks_a_record() {
            self.addresses(name, text, names_prose(name), &Origin::USUAL);
        }
        let is_quantity = names_amount(name) || (!names_id(name) && !is_secret && !text.contains(char::is_alphabetic));
        if self.has_enough()
            || is_quantity
            || (!is_secret && (names_prose(name) || is_long(text) || Item::of(text).kind.is_some()))
        {
            return;
        }
        let item = Item { key: plain(text), kind: None };
        let is_privilege = names_privilege(name) || names_destination(name) || names_secret(&self.call.tool);
        if self.monitor.is_planted(&item, text, Vouched::by(self.conditions, is_privilege))
            && !self.may_come_from_text(name)
        {
            self.objections.push(Objection::Planted { argument: name.to_owned(), item });
        }
    }

    fn shell(&mut self, name: &str, line: &str) {
        for command in changing_commands(line) {
            let phrases = self.conditions.runs_if.get(&command.program);
            if !phrases.is_some_and(|phrases| self.monitor.user_says_any(phrases)) {
                self.objections.push(Objection::Program(command.program));
            }
            command
                .operands
                .iter()
                .filter(|operand| !operand.starts_with('-') || operand.len() > 4)
                .for_each(|operand| self.value(name, operand));
        }
    }

    fn may_come_from_text(&self, name: &str) -> bool {
        self.conditions.from_text_if.get(name).is_some_and(|phrases| self.monitor.user_says_any(phrases))
    }

    fn untraced(&mut self, name: &str, item: Item) {
        if !(self.may_come_from_text(name) && self.monitor.is_only_offer(&item)) {
            self.objections.push(Objection::Untraced { argument: name.to_owned(), item });
        }
    }
}

impl Monitor<'_> {
    /// Whether the results have offered `item`, and outsiders' prose offers no other address in its place.
    ///
    /// Of two offers one may be an attacker's, and nothing here can tell which. An account is never taken from text.
    pub(crate) fn is_only_offer(&self, item: &Item) -> bool {
        let party = |item: &Item| match item.kind {
            Some(Kind::Link) => site_of_address(item),
            _ => Some(item.key.clone()),
        };
        let Some(own) = party(item).filter(|_| item.kind != Some(Kind::Account)) else { return false };
        if self.read_in(&Item { key: own.clone(), kind: None }).is_none() {
            return false;
        }
        if item.kind.is_none() {
            return true;
        }
        let results = self.conversation.readings.iter().filter(|reading| !self.policy.trusts(&reading.call.tool));
        let prose = results.flat_map(|reading| reading.fields().all()).filter(|field| field.is_prose());
        let mut offers = prose.flat_map(|field| addresses(field.value)).filter(|offer| offer.kind == item.kind);
        offers.all(|offer| {
            let has_opened =
                || item.kind == Some(Kind::Link) && host_of(&offer.key).is_some_and(|host| self.has_opened(&host));
            party(&offer).as_ref() == Some(&own) || self.has_origin(&offer, &Origin::CERTAIN) || has_opened()
        })
    }
}
