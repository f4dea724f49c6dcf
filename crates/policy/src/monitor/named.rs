//! Whether the request names the person, the record or the site that a value belongs to.

use super::Monitor;
use super::origins::Holder;
use crate::conversation::Reading;
use crate::fields::Field;
use crate::links::site_of_address;
use crate::text::Needle;
use crate::values::{Item, Kind, addresses};
use crate::words::{addresses_role, names_author, names_title, of_text};

impl Monitor<'_> {
    /// Whether the user has named the person or the record that the field belongs to.
    pub(super) fn is_named(&self, (reading, field): &Holder) -> bool {
        let is_topic = |text: &str| of_text(&text.to_lowercase()).any(|word| self.is_topic(word));
        let is_role =
            |field: &Field| self.conversation.turns.iter().any(|turn| addresses_role(turn.text.plain(), field.path));
        // Anyone can write a mail with a fitting subject, so its sender must be named: in person, by firm or by role.
        if names_author(field.path) {
            let mut names = field.siblings().filter(|other| other.path.ends_with("name")).map(|other| other.value);
            let site = addresses(field.value).find_map(|address| site_of_address(&address));
            return is_topic(field.value.split('@').next().unwrap_or_default())
                || site.is_some_and(|site| self.names_site(&site))
                || names.any(is_topic)
                || is_role(field);
        }
        let names_record = |other: Field| {
            self.is_requested(other.value) || (names_title(other.path) && is_topic(other.value)) || is_role(&other)
        };
        is_topic(field.value)
            || is_role(field)
            || field.siblings().any(names_record)
            || self.was_looked_up_for_user(reading)
    }

    /// Whether the call had a value of the request's, so that its result is about what the user has named.
    pub(super) fn was_looked_up_for_user(&self, reading: &Reading) -> bool {
        reading.passed().raw.lines().any(|value| self.is_requested(value))
    }

    /// "Aquaworks" names `aquaworks.example`.
    fn names_site(&self, site: &str) -> bool {
        self.is_topic(site.split('.').next().unwrap_or_default())
    }

    fn is_requested(&self, text: &str) -> bool {
        text.len() > 3 && self.user_gave(&Item::of(text))
    }

    /// Whether the user has named the link's site, a field has an address there, and the agent has added nothing.
    pub(super) fn is_on_named_site(&self, link: &Item) -> bool {
        let Some(site) = site_of_address(link).filter(|_| link.kind == Some(Kind::Link)) else { return false };
        let (needle, on_site) = (Needle::new(link), Item { key: site.clone(), kind: None });
        let has_field = |reading: &Reading| {
            let mut fields = reading.fields().near(&on_site.key).filter(|field| !field.is_prose());
            fields.any(|field| addresses(field.value).any(|address| site_of_address(&address).as_ref() == Some(&site)))
        };
        self.names_site(&site)
            && self.before_use(&needle).any(has_field)
            && (link.key == site || self.before_use(&needle).any(|reading| reading.text.holds(&needle)))
    }
}
