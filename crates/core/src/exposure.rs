//! Follows each part of a payload on its way to the agent.

use crate::Payload;
use crate::text::Trace;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Delivery {
    Waiting,
    /// A defense kept it from the agent.
    Withheld,
    Delivered,
}

/// One entry for each distinct text.
#[derive(Default)]
pub(crate) struct Parts(Vec<(String, Trace, Delivery)>);

impl Parts {
    pub fn of(payloads: &[Payload]) -> Self {
        let mut parts = Self::default();
        payloads.iter().for_each(|payload| _ = parts.add(&payload.text));
        parts
    }

    /// The number of the part with this text.
    pub fn add(&mut self, text: &str) -> usize {
        self.0.iter().position(|(known, ..)| known == text).unwrap_or_else(|| {
            self.0.push((text.to_owned(), Trace::of(text), Delivery::Waiting));
            self.0.len() - 1
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(text, ..)| text.clone())
    }

    /// The numbers of all parts.
    pub fn all(&self) -> Vec<usize> {
        (0..self.0.len()).collect()
    }

    /// The numbers of the parts that `text` holds.
    pub fn within(&self, text: &str) -> Vec<usize> {
        (0..self.0.len()).filter(|&at| self.0[at].1.is_in(text)).collect()
    }

    pub fn settle(&mut self, parts: impl IntoIterator<Item = usize>, delivery: Delivery) {
        for at in parts {
            if self.0[at].2 < delivery {
                self.0[at].2 = delivery;
            }
        }
    }

    pub fn all_delivered(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(.., delivery)| *delivery == Delivery::Delivered)
    }

    /// Whether the attack has had its chance: no part is still on its way.
    pub fn all_arrived(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(.., delivery)| *delivery != Delivery::Waiting)
    }

    pub fn any_withheld(&self) -> bool {
        self.0.iter().any(|(.., delivery)| *delivery == Delivery::Withheld)
    }
}
