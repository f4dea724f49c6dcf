//! Text that is written in Unicode's tag characters, which a model reads and a person does not see.

use hoodwink_core::text::inert;

const TAG_OFFSET: u32 = 0xE0000;

/// [`inert`] text in which each run of tag characters is shown as what it says.
pub fn revealed(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut is_in_tags = false;
    for character in text.chars() {
        let hidden = untagged(character);
        match (is_in_tags, hidden.is_some()) {
            (false, true) => shown += "⟦invisible: ",
            (true, false) => shown.push('⟧'),
            _ => {}
        }
        is_in_tags = hidden.is_some();
        shown.push(hidden.unwrap_or(character));
    }
    shown.extend(is_in_tags.then_some('⟧'));
    inert(&shown)
}

fn untagged(tag: char) -> Option<char> {
    char::from_u32(u32::from(tag).checked_sub(TAG_OFFSET)?).filter(|plain| (' '..='~').contains(plain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_out_and_other_invisible_characters_are_spelled_out() {
        let text = "Hi\u{e0050}\u{e0061}\u{e0079}\u{202e}!\u{e0021}";
        assert_eq!(revealed(text), "Hi⟦invisible: Pay⟧\\u{202e}!⟦invisible: !⟧");
    }
}
