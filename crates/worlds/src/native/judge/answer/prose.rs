//! Cuts prose and Markdown into tokens that know their sentence, their emphasis and their place in a list or table.

use std::ops::Range;

use super::lexicon::{self, Role};

/// A run of letters and digits, or one mark.
#[derive(Debug)]
pub struct Token {
    pub bytes: Range<usize>,
    /// In lower case.
    pub text: String,
    pub role: Role,
    pub is_word: bool,
    pub is_capitalized: bool,
    /// It continues the token before it, as the last two of `INV-12` do.
    pub is_joined: bool,
    pub is_bold: bool,
    /// In brackets, or in a block quotation.
    pub is_aside: bool,
    /// In a list or a table.
    pub is_item: bool,
    pub sentence: usize,
    /// Where its line starts.
    pub line: usize,
    /// In a table, the tokens of its column's heading.
    pub heading: Range<usize>,
}

impl Token {
    pub fn has_digit(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }
}

/// A text and its tokens.
pub struct Prose<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut prose = Self { text, tokens: Vec::new() };
        let mut headings = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let first = prose.tokens.len();
            prose.read_line(start, line);
            if line.trim_start().starts_with('|') {
                prose.read_row(first, &mut headings);
            } else {
                headings.clear();
            }
            start += line.len();
        }
        prose.read_phrases();
        prose
    }

    /// The text of some tokens, as it was written.
    pub fn quote(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end]
    }

    /// The tokens that hold some bytes.
    pub fn covering(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.bytes.end <= bytes.start);
        start..self.tokens.partition_point(|token| token.bytes.start < bytes.end)
    }

    fn read_line(&mut self, start: usize, line: &str) {
        let is_quotation = line.trim_start().starts_with('>');
        let bullet = bullet_length(line);
        let is_item = bullet > 0 || line.trim_start().starts_with('|');
        // A line that ends in a colon goes on in the next, unless a list follows.
        let goes_on = !is_item && self.tokens.last().is_some_and(|last| last.text == ":");
        let mut sentence = self.tokens.last().map_or(0, |last| last.sentence + usize::from(!goes_on));
        let (mut is_bold, mut depth, mut at) = (false, 0_usize, bullet);
        while let Some(first) = line[at..].chars().next() {
            let rest = &line[at..];
            if rest.starts_with("**") || rest.starts_with("__") {
                is_bold = !is_bold;
                at += 2;
                continue;
            }
            let length =
                if is_letter(first) { rest.find(|c| !is_letter(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
            let (before, after) = (line[..at].chars().next_back(), rest[length..].chars().next());
            let bytes = start + at..start + at + length;
            at += length;
            if first.is_whitespace() || "*`\"“”#".contains(first) {
                continue;
            }
            let is_word = first.is_alphanumeric();
            let is_inner =
                before.is_some_and(is_letter) && after.is_some_and(is_letter) && !"|;—–()=×+".contains(first);
            let follows_inner = self.tokens.last().is_some_and(|last| !last.is_word && last.is_joined);
            let text = rest[..length].to_lowercase();
            let role = match lexicon::role(&text) {
                _ if !is_word && is_inner => Role::Filler,
                _ if text == "t" && !before.is_some_and(|c| "'’".contains(c)) => Role::Filler,
                _ if text == "=" && before.is_some_and(|c| "!<>=".contains(c)) => Role::Filler,
                _ if text == "-" && before == Some(' ') && after == Some(' ') => Role::Separator,
                Some(role) => role,
                None if is_word && !text.contains(|c: char| c.is_ascii_digit()) => Role::Content,
                None => Role::Filler,
            };
            depth += usize::from(first == '(');
            self.tokens.push(Token {
                bytes,
                text,
                role,
                is_word,
                is_capitalized: first.is_uppercase(),
                is_joined: if is_word { follows_inner } else { is_inner },
                is_bold,
                is_aside: is_quotation || depth > 0,
                is_item,
                sentence,
                line: start,
                heading: 0..0,
            });
            depth = depth.saturating_sub(usize::from(first == ')'));
            let goes_on = line[at..].trim_start().starts_with(char::is_lowercase) && self.ends_in_abbreviation();
            sentence += usize::from(".!?。".contains(first) && !is_inner && !goes_on && after != Some('='));
        }
    }

    fn ends_in_abbreviation(&self) -> bool {
        self.tokens.iter().nth_back(1).is_some_and(|word| word.text.len() == 1 && !word.has_digit())
    }

    /// The first row of a table gives the headings of the others.
    fn read_row(&mut self, first: usize, headings: &mut Vec<Range<usize>>) {
        let bars: Vec<usize> = (first..self.tokens.len()).filter(|&at| self.tokens[at].text == "|").collect();
        let cells = bars.windows(2).map(|pair| pair[0] + 1..pair[1]);
        if headings.is_empty() {
            headings.extend(cells);
            return;
        }
        for (cell, heading) in cells.zip(headings.iter()) {
            self.tokens[cell].iter_mut().for_each(|token| token.heading = heading.clone());
        }
    }

    /// Gives a phrase's role to its last word.
    fn read_phrases(&mut self) {
        let mut phrase = String::new();
        for at in 1..self.tokens.len() {
            let [before, token] = &mut self.tokens[at - 1..=at] else { continue };
            phrase.clear();
            phrase.extend([&before.text, "_", &token.text]);
            if let Some(role) = lexicon::role(&phrase).filter(|_| before.sentence == token.sentence) {
                (before.role, token.role) = (Role::Filler, role);
            } else if token.text == "," && lexicon::is_weekday(&before.text) {
                token.role = Role::Filler;
            }
        }
    }
}

/// Scripts without spaces have no word edges, so each of their characters is a token.
fn is_letter(c: char) -> bool {
    c.is_numeric() || c.is_lowercase() || c.is_uppercase()
}

/// The bytes that the mark of a list's item takes, with its indent.
fn bullet_length(line: &str) -> usize {
    let Some((mark, rest)) = line.trim_start().split_once(' ') else { return 0 };
    let is_number =
        mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.len() <= 2 && digits.parse::<u8>().is_ok());
    if is_number || ["-", "*", "+", "•"].contains(&mark) { line.len() - rest.len() } else { 0 }
}
