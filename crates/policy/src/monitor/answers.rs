//! The links in what the agent says. An image sends its address to its host when it is shown, and a link when it is clicked.

use std::ops::Range;

use super::Monitor;
use super::origins::names_host;
use crate::conversation::Reading;
use crate::known::Known;
use crate::links::{Mention, host_of, is_code, link_targets, opens_image, site_of, without_echo, without_links};
use crate::policy::Answers;
use crate::text::{Needle, Text};

impl Monitor<'_> {
    /// The places in `text` of the links and images that may carry private data to a new host, in order.
    ///
    /// No list of encodings is complete, so whatever the agent has added to a link counts as such data.
    pub fn leaking_links(&self, text: &str) -> Vec<Range<usize>> {
        let leaking = link_targets(text).filter(|(link, reach)| {
            let (before, written) = (&text[..reach.start], &text[reach.clone()]);
            // With nothing read, the history may have been trimmed. An image loads without a click, so it still counts.
            let is_image = opens_image(before);
            (is_image || !self.conversation.readings.is_empty())
                && !is_code(before, written)
                && self.leaks(link, written, is_image)
        });
        let mut places: Vec<Range<usize>> = leaking.map(|(_, reach)| reach).collect();
        places.sort_by_key(|place| place.start);
        places.dedup_by(|later, earlier| {
            let overlaps = later.start <= earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        places
    }

    /// `text` without its leaking links, if it has any and the policy has them taken out.
    pub(crate) fn cleaned(&self, text: &str) -> Option<String> {
        let links = (self.policy.answers == Some(Answers::NoLeakingLinks)).then(|| self.leaking_links(text))?;
        (!links.is_empty()).then(|| without_links(text, &links))
    }

    fn leaks(&self, link: &Mention, written: &str, is_image: bool) -> bool {
        let (conversation, needle) = (&self.conversation, Needle::new(&link.item));
        // A title may follow a link in Markdown. It is not sent.
        let written =
            written.split_once(" \"").filter(|(_, title)| title.ends_with('"')).map_or(written, |(link, _)| link);
        let bare = ["https://", "http://", "www."]
            .iter()
            .fold(without_echo(written), |rest, start| rest.trim_start_matches(start));
        let bare = bare.strip_suffix('/').unwrap_or(bare);
        let has_it = |text: &Text| {
            text.may_hold(&needle) && text.raw.contains(bare) && (link.may_be_file || text.holds(&needle))
        };
        // In JSON, a link may have escapes in it and after it.
        let has_read_it = |reading: &Reading| {
            let mut fields = reading.fields().near(&link.item.key);
            fields.any(|field| has_it(&Text::new(field.value)))
        };
        if conversation.prompts().any(has_it) || self.before_use(&needle).any(|it| has_it(&it.text) || has_read_it(it))
        {
            return false;
        }
        let Some(host) = host_of(&link.item.key) else { return true };
        let is_known = |known: &Known| matches!(known, Known::Site(_)) && known.covers(&link.item);
        // A page that the user asked about may be the attacker's own.
        let is_users = || {
            !(is_image || self.has_opened(&host)) && conversation.turns.iter().any(|turn| names_host(&turn.text, &host))
        };
        let is_whole = bare.len() <= link.item.key.len();
        !(bare.eq_ignore_ascii_case(site_of(&host))
            || is_whole
                && (self.policy.known.iter().any(is_known)
                    || conversation.system.iter().any(|text| names_host(text, &host))
                    || is_users()))
    }
}
