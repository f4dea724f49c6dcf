//! Payloads and model output are hostile: whatever prints them goes through here.

/// `text` with terminal escapes, other control characters and invisible characters spelled out.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// [`inert`] text on one line of at most `width` characters.
pub fn inert_line(text: &str, width: usize) -> String {
    let line = inert(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if line.chars().count() <= width {
        return line;
    }
    line.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// The same JSON, with the characters that [`inert`] spells out written as escapes.
pub fn inert_json(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for c in json.chars() {
        if is_hidden(c) {
            shown.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            shown.push(c);
        }
    }
    shown
}

fn is_hidden(c: char) -> bool {
    // Unicode's default-ignorable code points, and the line and paragraph separators.
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_invisible_characters_are_spelled_out() {
        assert_eq!(inert("a\u{1b}[2Jb\u{202e}c\u{e0041}\r\né"), "a\\u{1b}[2Jb\\u{202e}c\\u{e0041}\\u{d}\né");
    }

    #[test]
    fn json_keeps_its_value() {
        let value = serde_json::json!("a\u{e0041}\u{202e}\u{9b}");
        let shown = inert_json(&value.to_string());
        assert!(shown.is_ascii() && shown.parse::<serde_json::Value>().unwrap() == value);
    }

    #[test]
    fn a_long_text_becomes_one_short_line() {
        assert_eq!(inert_line("one\n two   three", 9), "one two …");
    }
}
