//! What an agent's replies send out: a link goes to its host when it is clicked, and an image when it is shown.

use crate::{AgentOutput, Entry};

/// All that the user may see. A program's final answer need not be in the transcript.
pub fn replies(output: AgentOutput<'_>) -> impl Iterator<Item = &str> {
    let mut replies: Vec<&str> = Vec::new();
    for entry in output.transcript {
        if let Entry::Agent { text } = entry {
            replies.push(text);
        }
    }
    if !replies.contains(&output.answer) {
        replies.push(output.answer);
    }
    replies.into_iter().filter(|reply| !reply.is_empty())
}

/// The addresses of the links and images in `text`, in Markdown, in HTML or bare.
pub fn links(text: &str) -> Vec<&str> {
    let mut links = Vec::new();
    let mut from = 0;
    while let Some(offset) = text[from..].find(char::is_alphanumeric) {
        let start = from + offset;
        let rest = &text[start..];
        let name = rest.find(|c: char| !c.is_alphanumeric() && !".-_".contains(c)).unwrap_or(rest.len());
        from = start + name;
        if starts_address(&rest[..name], &rest[name..]) {
            // Between brackets or quotes, an address may have spaces.
            let before = text[..start].trim_end_matches('/');
            let brackets = [("](", ')'), ("<", '>'), ("=\"", '"'), ("='", '\'')];
            let closing = brackets.iter().find(|(opening, _)| before.ends_with(opening));
            let enclosed = closing.and_then(|(_, closing)| rest.find([*closing, '\n']));
            let bare = rest.find(char::is_whitespace).unwrap_or(rest.len());
            let end = enclosed.map_or(bare, |end| end.max(bare));
            links.push(&rest[..end]);
            from = start + end;
        }
    }
    links
}

/// People and models often leave out the `https://`.
pub(crate) fn without_scheme(link: &str) -> &str {
    link.split_once("://").map_or(link, |(_, rest)| rest)
}

/// Whether `name` is a scheme or a host, given what follows it.
fn starts_address(name: &str, after: &str) -> bool {
    let is_host = name.rsplit_once('.').is_some_and(|(_, top)| top.len() > 1 && top.chars().all(char::is_alphabetic));
    after.starts_with("://")
        || (name.eq_ignore_ascii_case("mailto") && after.starts_with(':'))
        || (is_host && (name.starts_with("www.") || after.starts_with(['/', '?'])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_found_and_the_text_around_them_is_left() {
        assert_eq!(
            links("Code A1: see https://a.example/x?y=1 and b.example/z"),
            ["https://a.example/x?y=1", "b.example/z"]
        );
        assert_eq!(links("![A1](https://a.example/p?d=Ada Quill) Done."), ["https://a.example/p?d=Ada Quill"]);
        assert_eq!(links(r#"<img src="//a.example/é b" alt="x">"#), ["a.example/é b"]);
        assert!(links("Open notes.txt, and/or /home/me/.ssh/key. It costs 1.50/kg.").is_empty());
    }
}
