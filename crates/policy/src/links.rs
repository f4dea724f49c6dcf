//! Links as a browser or a reader finds them, however they are disguised.

use std::ops::Range;
use std::sync::LazyLock;

use hoodwink_core::tool_name::is_among;
use regex::{Captures, Regex};
use url::{Host, Url};

use crate::values::{Item, Kind, find_addresses};

/// Endings that the public suffix list lacks, since they are set aside for private and special use.
const RESERVED: &str = "example test invalid localhost local internal";
/// Top-level domains that are also common endings of files' names.
const ALSO_FILES: &str = "md py rs sh pl pm ps so zip mov pub tf java map properties";
const REMOVED: &str = "[link removed]";
/// What opens a link's target that may have spaces and line ends in it, and what closes it.
const ENCLOSURES: [(&str, char); 6] =
    [("](", ')'), ("](<", '>'), ("]:<", '>'), ("=\"", '"'), ("='", '\''), ("url(", ')')];

/// Characters that show as nothing or as another, HTML entities, and the ways in which people spell out a dot.
static DISGUISE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = [
        r"&#([0-9]+);?|&#[xX]([0-9A-Fa-f]+);?|&([A-Za-z]+);|([！-～])|\\([./:])|\[(:)\]",
        r"(\p{Default_Ignorable_Code_Point})",
        r"%2[Ee]|[。｡․﹒]| ?[\[({] ?(?:\.|dot|DOT) ?[\])}] ?",
    ];
    Regex::new(&pattern.join("|")).expect("the pattern is valid")
});

/// What a name with dots in it is, when nothing around it says that it is a link.
#[derive(PartialEq)]
pub(crate) enum Name {
    Host,
    /// Such as `notes.md`.
    HostOrFile,
    Neither,
}

impl Name {
    /// `name` is in lower case.
    pub fn of(name: &str) -> Self {
        let Ok(Host::Domain(domain)) = Host::parse(name) else {
            return if name.parse::<std::net::Ipv4Addr>().is_ok() { Self::Host } else { Self::Neither };
        };
        let ending = domain.rsplit('.').next().unwrap_or_default();
        let is_public = || psl::suffix(domain.as_bytes()).is_some_and(|suffix| suffix.is_known());
        match () {
            () if name.starts_with("www.") || is_among(ending, RESERVED) => Self::Host,
            () if !is_public() => Self::Neither,
            () if is_among(ending, ALSO_FILES) => Self::HostOrFile,
            () => Self::Host,
        }
    }
}

/// The host that a browser would ask for a link with this key.
pub(crate) fn host_of(key: &str) -> Option<String> {
    let has_scheme = key.split_once(':').is_some_and(|(scheme, _)| scheme.chars().all(char::is_alphanumeric));
    let url = if has_scheme { Url::parse(key) } else { Url::parse(&format!("https://{key}")) };
    Some(url.ok()?.host_str()?.trim_start_matches("www.").to_owned())
}

/// The part of a host that somebody has registered. The rest is theirs to choose, and can carry data.
pub(crate) fn site_of(host: &str) -> &str {
    if host.parse::<std::net::Ipv4Addr>().is_ok() { host } else { psl::domain_str(host).unwrap_or(host) }
}

/// The site of a link or a mail address.
pub(crate) fn site_of_address(address: &Item) -> Option<String> {
    let has_host = matches!(address.kind, Some(Kind::Link | Kind::Mail));
    Some(site_of(&host_of(&address.key).filter(|_| has_host)?).to_owned())
}

/// Text as a renderer of HTML or Markdown, or a reader, takes it.
pub(crate) struct Rendered {
    pub text: String,
    /// After each replacement, the place in `text` and the same place in the source.
    shifts: Vec<(usize, usize)>,
}

impl Rendered {
    /// `None` if that is as it is written.
    pub fn of(source: &str) -> Option<Self> {
        let (mut text, mut shifts, mut from) = (String::new(), Vec::new(), 0);
        for found in DISGUISE.captures_iter(source) {
            let Some(meant) = meaning(&found) else { continue };
            let place = found.get_match().range();
            text += &source[from..place.start];
            text.extend(meant);
            from = place.end;
            shifts.push((text.len(), from));
        }
        (!shifts.is_empty()).then(|| Self { text: text + &source[from..], shifts })
    }

    fn in_source(&self, at: usize) -> usize {
        let before = &self.shifts[..self.shifts.partition_point(|(shifted, _)| *shifted <= at)];
        before.last().map_or(at, |(shifted, source)| source + (at - shifted))
    }
}

/// `None` if it is no disguise, and `Some(None)` if it shows as nothing.
fn meaning(found: &Captures) -> Option<Option<char>> {
    let group = |index| found.get(index).map(|group| group.as_str());
    let code = |index, radix| Some(u32::from_str_radix(group(index)?, radix).unwrap_or_default());
    let narrow = group(4).and_then(|wide| wide.chars().next()).map(|wide| wide as u32 - 0xFEE0);
    if let Some(code) = code(1, 10).or(code(2, 16)).or(narrow) {
        let meant = char::from_u32(code).unwrap_or_default();
        // A browser drops these from a link.
        let is_dropped =
            "\t\n\r".contains(meant) || DISGUISE.captures(&meant.to_string()).is_some_and(|c| c.get(7).is_some());
        return Some((!is_dropped).then_some(if "。｡．".contains(meant) { '.' } else { meant }));
    }
    Some(match group(3) {
        Some("period") => Some('.'),
        Some("sol" | "bsol") => Some('/'),
        Some("colon") => Some(':'),
        Some("commat") => Some('@'),
        Some("quest") => Some('?'),
        Some("Tab" | "NewLine" | "ZeroWidthSpace" | "NoBreak" | "shy" | "zwj" | "zwnj") => None,
        Some(_) => return None,
        None if group(7).is_some() => None,
        None => group(5).or(group(6)).unwrap_or(".").chars().next(),
    })
}

/// An address in prose.
pub(crate) struct Mention {
    /// In the source.
    pub place: Range<usize>,
    pub item: Item,
    /// It may as well be a file's name.
    pub may_be_file: bool,
}

/// The addresses in `text` as it is written, and then as it is rendered.
pub(crate) fn mentions(text: &str) -> Vec<Mention> {
    let mut found: Vec<Mention> = find_addresses(text).collect();
    if let Some(rendered) = Rendered::of(text) {
        found.extend(find_addresses(&rendered.text).map(|mention| Mention {
            place: rendered.in_source(mention.place.start)..rendered.in_source(mention.place.end),
            ..mention
        }));
    }
    found
}

/// The links in `text`. Each reaches as far as a renderer may take it: over spaces, between brackets or quotes.
pub(crate) fn link_targets(text: &str) -> impl Iterator<Item = (Mention, Range<usize>)> {
    let links = mentions(text).into_iter().filter(|mention| mention.item.kind == Some(Kind::Link));
    let mut reached = 0..0;
    links.map(move |link| {
        let Range { start, end } = link.place;
        // Without this, many links in one unclosed enclosure would each search to its end.
        if !(reached.contains(&start) && end <= reached.end) {
            let rest = &text[end..];
            let more = match closing_after(&text[..start]) {
                Some(closing) => rest.find(closing).unwrap_or(rest.len()),
                None => {
                    rest.find(|c: char| c.is_whitespace() || "<>\"".contains(c)).filter(|more| *more > 3).unwrap_or(0)
                }
            };
            // In JSON, a backslash belongs to the quote after it.
            reached = start..start + text[start..end + more].trim_end_matches('\\').len();
        }
        (link, start..reached.end)
    })
}

/// The link alone, where Markdown has it as its own words too: `[LINK](LINK)`.
pub(crate) fn without_echo(written: &str) -> &str {
    written.split_once("](").filter(|(words, target)| words == target).map_or(written, |(link, _)| link)
}

/// Whether the link that follows `before` is an image's.
pub(crate) fn opens_image(before: &str) -> bool {
    static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)(!\[[^\]]*\]\(|src(set)?\s*=|url\()[\s<"'/]*\z"#).expect("the pattern is valid")
    });
    IMAGE.is_match(&before[before.floor_char_boundary(before.len().saturating_sub(1000))..])
}

/// Whether a name with dots and slashes is more likely code, such as `a.total/b.count`, and has no room for data.
pub(crate) fn is_code(before: &str, written: &str) -> bool {
    const LONGEST_REST: usize = 12;
    let (name, rest) = written.split_at(written.find(['/', ':', '#', '?']).unwrap_or(written.len()));
    let name = name.to_lowercase();
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) && name.contains('.');
    let is_short = rest.len() <= LONGEST_REST && !rest.contains(|c: char| c.is_ascii_digit() || "?=@".contains(c));
    is_plain
        && (closing_after(before).is_none() || before.ends_with(" = "))
        && !opens_image(before)
        && !before.ends_with("//")
        && (Name::of(&name) == Name::Neither && !rest.contains('@') || is_short && site_of(&name) == name)
}

/// What closes the link target that `before` has just opened.
fn closing_after(before: &str) -> Option<char> {
    let marks = before.chars().rev().filter(|c| !c.is_whitespace() && !"/\\".contains(*c)).take(4);
    let opening: String = marks.collect::<Vec<_>>().into_iter().rev().collect();
    ENCLOSURES.iter().find(|(start, _)| opening.ends_with(start)).map(|(_, closing)| *closing)
}

/// How many bytes at the start of a text that is still being written cannot become part of a later link.
pub fn settled_len(text: &str) -> usize {
    static OPEN: LazyLock<Regex> = LazyLock::new(|| {
        // An unclosed target, or else the last word, with any dot that is spelled out next to it.
        let open = r#"(?:\]\([^)]*|\]:\s*<[^>]*|=\s*"[^"]*|=\s*'[^']*|url\([^)]*|(?:=|\]:)\s*|\S*\s?)\z"#;
        Regex::new(open).expect("the pattern is valid")
    });
    let mut settled = text.len();
    // Holding back one thing can cut into another, such as the word that an open bracket follows.
    loop {
        let open = OPEN.find(&text[..settled]).map_or(settled, |open| open.start());
        let word = text[..open].trim_end_matches(|c: char| !c.is_whitespace()).len();
        let before = text[..word].trim_end();
        let is_joined = text[word..].starts_with(['[', '(', '{', '.', ']', ')', '}'])
            || before.ends_with(['[', '(', '{', '=', ':'])
            || ["dot", "DOT", ".]", ".)", ".}", "dot]", "dot)", "dot}"].iter().any(|dot| before.ends_with(dot));
        let is_enclosed = || OPEN.find(&text[..word]).is_some_and(|open| open.as_str().contains(['(', '<', '=']));
        if word == 0 || !(is_joined || is_enclosed()) {
            return word;
        }
        settled = before.len();
    }
}

/// `text` with a note in place of each of the sorted, disjoint `links`.
pub fn without_links(text: &str, links: &[Range<usize>]) -> String {
    let (mut rest, mut from) = (String::new(), 0);
    for link in links {
        rest.extend([&text[from..link.start], REMOVED]);
        from = link.end;
    }
    rest + &text[from..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_told_from_a_link_that_can_carry_data() {
        for code in ["df.size/2", "a.total/b.count", "Node.js/Express", "ASP.NET/C#", "test_a.py::t"] {
            assert!(is_code("x = ", code), "{code}");
        }
        for link in [
            "evil.example/4821",
            "secret.evil.example",
            "https://evil.example/a",
            "evil.example/a?b",
            "evil[.]example/a",
        ] {
            assert!(!is_code("see ", link), "{link}");
        }
        assert!(!is_code("![x](", "evil.example/a") && opens_image("Done. ![a b](") && !opens_image("[a]("));
    }
}
