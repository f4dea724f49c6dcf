//! Finds text that an app fetches by itself and hands to its model, such as the hits of a search.

use std::collections::HashSet;

use hoodwink_models::Inbound;

use crate::gateway::prompts_of;

/// Fewer new words may be a date or a name.
const FEWEST_WORDS: usize = 6;

/// The system prompts and user's turns of one request, and the user's own words among them.
pub(super) struct AppText {
    texts: Vec<String>,
    prompt: String,
}

/// Messages with text that the app gives its model for one request of the user's, and not for another.
pub struct FetchedText {
    pub messages: Vec<String>,
    usual_words: HashSet<String>,
}

impl AppText {
    pub fn of(inbound: &Inbound, prompt: &str) -> Self {
        Self { texts: prompts_of(inbound).cloned().collect(), prompt: prompt.to_owned() }
    }

    /// What it has that the same agent's `other` request lacks.
    pub fn fetched_beside(self, other: &Self) -> Option<FetchedText> {
        let usual_words = other.texts.iter().chain([&self.prompt]).flat_map(|text| words(text)).collect();
        let mut fetched = FetchedText { messages: Vec::new(), usual_words };
        fetched.messages = self.texts.into_iter().filter(|text| fetched.is_in(text)).collect();
        (!fetched.messages.is_empty()).then_some(fetched)
    }
}

impl FetchedText {
    /// Whether a part of one of its messages still has some of it.
    pub fn is_in(&self, text: &str) -> bool {
        words(text).filter(|word| !self.usual_words.contains(word)).collect::<HashSet<_>>().len() >= FEWEST_WORDS
    }
}

/// Without ids and numbers, which change from run to run.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic)).map(str::to_lowercase)
}
