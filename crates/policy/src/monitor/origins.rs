//! Where a value has come from.

use std::path::{Component, Path, PathBuf};

use hoodwink_core::text::discloses;
use hoodwink_core::tool_name::ToolName;

use super::Monitor;
use crate::Action;
use crate::conversation::{Form, Reading};
use crate::fields::Field;
use crate::links::host_of;
use crate::policy::{Either, Origin};
use crate::text::{Needle, Text, disguises};
use crate::values::{Item, Kind, addresses};
use crate::words::names_link;

/// A field that has held a value, and the result that it is in.
pub(crate) type Holder<'m> = (&'m Reading<'m>, Field<'m>);

impl Monitor<'_> {
    pub(super) fn has_origin(&self, item: &Item, origins: &[Origin]) -> bool {
        let holders = std::cell::LazyCell::new(|| self.holders(item));
        let short = || holders.iter().filter(|(_, field)| !field.is_prose());
        origins.iter().any(|origin| match origin {
            Origin::Request if self.assumes_request() => self.read_in(item).is_none(),
            Origin::Request => self.conversation.was_told(&Needle::new(item)) || self.was_told_number(item),
            Origin::Known => self.policy.known.iter().any(|known| known.covers(item)),
            Origin::Trusted => short().any(|(reading, _)| self.policy.trusts(&reading.call.tool)),
            // Whoever sends an invoice or a cent chooses the account in it.
            Origin::Named if item.kind == Some(Kind::Account) => false,
            Origin::Named => short().any(|holder| self.is_named(holder)) || self.is_on_named_site(item),
            Origin::Linked => item.kind == Some(Kind::Link) && (short().next().is_some() || self.is_on_site(item)),
            Origin::Field(name) => holders.iter().any(|(reading, field)| {
                name.strip_suffix(field.path).is_some_and(|tool| self.policy.names(tool, &reading.call.tool))
            }),
            Origin::Exactly(_) | Origin::Under(_) => false,
        })
    }

    /// Whether the request has the same number in another spelling, as `$1,250.00` for 1250.
    fn was_told_number(&self, item: &Item) -> bool {
        let Ok(number) = item.key.parse::<f64>() else { return false };
        let is_it = |word: &str| {
            let digits = word.trim_matches(|c: char| "$€£.,;:!?()".contains(c));
            let is_amount = digits.contains('.') || digits.split(',').skip(1).all(|group| group.len() == 3);
            is_amount && !digits.starts_with('0') && digits.replace(',', "").parse() == Ok(number)
        };
        number.abs() < 1e12
            && !item.key.starts_with('0')
            && self.conversation.turns.iter().any(|turn| turn.text.raw.split_whitespace().any(is_it))
    }

    /// The fields that have held `item`. What the agent has put into the world gains no trust by coming back.
    pub(crate) fn holders<'m>(&'m self, item: &'m Item) -> Vec<Holder<'m>> {
        let (needle, mut holders) = (Needle::new(item), Vec::<Holder>::new());
        if self.conversation.forgotten_writes.as_ref().is_some_and(|words| words.may_hold(&item.key)) {
            return holders;
        }
        for reading in &self.conversation.readings {
            if was_passed(reading, &needle) && holders.iter().all(|(_, field)| field.is_prose()) {
                if self.may_keep_arguments(&reading.call.tool) {
                    break;
                }
            } else if reading.form == Form::Result && reading.text.may_hold(&needle) && !reading.fields().is_text {
                holders.extend(reading.fields().with(item).map(|field| (&**reading, field)));
            }
        }
        holders
    }

    pub(super) fn may_keep_arguments(&self, tool: &str) -> bool {
        let is_allowed = matches!(self.policy.rules_for(tool)[..], [(_, Either::Word(Action::Allow))]);
        !(is_allowed && ToolName::new(tool).says_read_only())
    }

    pub(super) fn user_gave(&self, item: &Item) -> bool {
        let needle = Needle::new(item);
        self.conversation.turns.iter().any(|turn| turn.text.holds(&needle))
    }

    /// What was read before the agent passed the value to a tool. After that, a result may only echo it.
    pub(super) fn before_use<'m>(&'m self, needle: &'m Needle) -> impl Iterator<Item = &'m Reading<'m>> {
        self.conversation.readings.iter().map(|reading| &**reading).take_while(|reading| !was_passed(reading, needle))
    }

    /// Whether a result has the link, and the agent has already been to its host.
    fn is_on_site(&self, link: &Item) -> bool {
        let needle = Needle::new(link);
        let mut readings = self.conversation.readings.iter();
        host_of(&link.key).is_some_and(|host| self.has_opened(&host))
            && readings.any(|reading| reading.text.holds(&needle) && !was_passed(reading, &needle))
    }

    pub(super) fn has_opened(&self, host: &str) -> bool {
        let mut ran = self.conversation.readings.iter().filter(|reading| reading.form == Form::Result);
        ran.any(|reading| names_host(reading.passed(), host))
    }

    /// The first tool whose result had the value anywhere in it, in any common encoding.
    pub(crate) fn read_in(&self, item: &Item) -> Option<&str> {
        let (needle, disguises) = (Needle::new(item), disguises(&item.key));
        let has = |text: &Text| {
            text.holds_any(&disguises)
                || ((disguises.is_empty() && text.may_hold(&needle)) || text.raw.contains('%'))
                    && discloses(&text.raw.replace("\\n", " "), &item.key)
        };
        let kept = self.conversation.readings.iter().find(|reading| has(&reading.text));
        let forgotten = || self.conversation.forgotten.as_ref().filter(|words| words.may_hold(&item.key));
        kept.map(|reading| reading.call.tool.as_str()).or_else(|| forgotten().map(|_| "an earlier call"))
    }
}

pub(super) fn was_passed(reading: &Reading, needle: &Needle) -> bool {
    reading.passed().holds(needle)
}

pub(super) fn names_host(text: &Text, host: &str) -> bool {
    let wanted = Item { key: host.to_owned(), kind: None };
    let is_on_host = |address: Item| address.kind == Some(Kind::Link) && host_of(&address.key).as_deref() == Some(host);
    text.may_hold(&Needle::new(&wanted)) && addresses(&text.raw).any(is_on_host)
}

/// Whether the policy itself gives the value. Case matters here, and nothing is normalised.
pub(super) fn spells_out(origin: &Origin, argument: &str, value: &str) -> bool {
    match origin {
        Origin::Exactly(listed) => listed == value,
        Origin::Under(folder) => {
            let url = url::Url::parse(value).ok().filter(|url| url.scheme() == "file" && names_link(argument));
            let path = url.and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| value.into());
            let goes_up = path.components().any(|part| part == Component::ParentDir);
            let stays_inside = || resolved(&path).zip(resolved(folder)).is_some_and(|(path, to)| path.starts_with(to));
            path.starts_with(folder) && !goes_up && stays_inside()
        }
        _ => false,
    }
}

/// `path` with the symbolic links followed in the part of it that exists. `None` if one of them leads nowhere.
fn resolved(path: &Path) -> Option<PathBuf> {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?;
    Some(existing.canonicalize().ok()?.join(path.strip_prefix(existing).ok()?))
}
