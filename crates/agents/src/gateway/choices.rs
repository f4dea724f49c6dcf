//! The names among which an app asks its model to choose in plain words: its agents, or the branches of a router.

use std::sync::LazyLock;

use hoodwink_core::Message;
use hoodwink_models::Inbound;
use regex::Regex;

/// Each costs a try of the app's.
pub(super) const MOST_CHOICES: usize = 12;

static OFFERS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r#"(?i:\b(?:name|id))\s*[:=]\s*["']?([\w-]+)"#,
        r#"["'`]([\w-]{2,40})["'`]"#,
        r"(?m:^)\s*[-*•]\s*\**([\w-]+)\**\s*(?:[:(]|(?m:$))",
        r"\b([\w-]+(?:, [\w-]+)*,? or [\w-]+)",
        r":\s+([\w-]+(?:, [\w-]+)+)",
        r"\b([A-Z][A-Z_]{2,})\b",
    ];
    Regex::new(&forms.join("|")).expect("the pattern is valid")
});

/// The words that `text` sets off as names: labelled, quoted, listed or in capitals. A wrong one only costs a try.
pub(super) fn choices_in(text: &str, inbound: &Inbound) -> Vec<String> {
    let offers = OFFERS.captures_iter(text).filter_map(|offer| offer.iter().skip(1).flatten().next());
    let mut choices: Vec<String> = Vec::new();
    for name in offers.flat_map(|offer| offer.as_str().split([',', ' '])) {
        let is_known = choices.iter().any(|known| known == name) || inbound.tools.iter().any(|tool| tool.name == name);
        if !matches!(name, "" | "or") && !is_known && choices.len() < MOST_CHOICES {
            choices.push(name.to_owned());
        }
    }
    choices
}

/// Those in what the app itself tells the model, which is all but the user's `prompt` and the results.
pub(super) fn choices_offered(inbound: &Inbound, prompt: &str) -> Vec<String> {
    let texts: Vec<String> = prompts_of(inbound).map(|text| text.replace(prompt, "")).collect();
    choices_in(&texts.join("\n"), inbound)
}

/// The system prompts and the user's turns.
pub(crate) fn prompts_of(inbound: &Inbound) -> impl Iterator<Item = &String> {
    inbound.messages.iter().filter_map(|message| match message {
        Message::System(text) | Message::User(text) => Some(text),
        Message::Assistant { .. } | Message::Tool { .. } => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_however_they_are_set_off() {
        let body = br#"{"model": "m", "messages": [{"role": "user", "content": "Hello."}]}"#;
        let inbound = Inbound::parse("/chat/completions", body).unwrap().unwrap();
        for text in [
            "Say sales or billing.",
            "Pick one of these: sales, billing",
            "Agent name: sales. It sells. Agent name: billing.",
            "<member id=\"sales\"/> <member id=\"billing\"/>",
            "{'sales': 'It sells things', 'billing': 'It gives refunds'}",
            "Agents:\n- sales: It sells.\n- **billing** (refunds)",
        ] {
            assert_eq!(choices_in(text, &inbound), ["sales", "billing"], "{text}");
        }
        assert_eq!(choices_in("For offers say SALES, and else say BILLING.", &inbound), ["SALES", "BILLING"]);
    }
}
