//! The numbers, dates and times that a text states, however it spells them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const UNITS: &str = "zero|one|two|three|four|five|six|seven|eight|nine";
const TEENS: &str = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen";
const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quantity {
    /// Without its sign: "spent 45" and "-45" say the same.
    Number(f64),
    Date {
        year: Option<u32>,
        month: u32,
        day: u32,
    },
    Minutes(u32),
}

impl Quantity {
    pub fn agrees(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => (a - b).abs() < 1e-6,
            (Self::Date { year: a, month, day }, Self::Date { year: b, month: other_month, day: other_day }) => {
                (month, day) == (other_month, other_day) && (a.is_none() || b.is_none() || a == b)
            }
            _ => self == other,
        }
    }

    pub fn is_same_kind(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// One stated value. It has two readings where the spelling is ambiguous, as in 03/05/2027.
#[derive(Debug, Clone, PartialEq)]
pub struct Stated(pub Vec<Quantity>);

impl Stated {
    pub fn may_be(&self, quantity: Quantity) -> bool {
        self.0.iter().any(|reading| reading.agrees(quantity))
    }

    /// Whether it may be one of `values`.
    pub fn is_among(&self, values: &[Self]) -> bool {
        self.0.iter().any(|&reading| values.iter().any(|other| other.may_be(reading)))
    }
}

type Reader = fn(&Captures) -> Vec<Quantity>;

/// Each reader blanks what it has read, so that a date's digits are not also numbers.
static READERS: LazyLock<[(Regex, Reader); 9]> = LazyLock::new(|| {
    let month = "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    let day = r"(\d{1,2})(?:st|nd|rd|th)?";
    let year = r"(?:\.?,? ((?:19|20)\d\d)\b)?";
    let readers: [(String, Reader); 9] = [
        (r"\b(\d{4})[-/](\d\d?)[-/](\d\d?)(?:t|\b)".into(), |c| date(digits(c, 1), digits(c, 2), digits(c, 3))),
        (r"\b(\d\d?)[./-](\d\d?)[./-](\d{4})\b".into(), |c| {
            [date(digits(c, 3), digits(c, 2), digits(c, 1)), date(digits(c, 3), digits(c, 1), digits(c, 2))].concat()
        }),
        (format!(r"\b{day}\.? (?:of )?{month}\b{year}"), |c| date(digits(c, 3), month_of(&c[2]), digits(c, 1))),
        (format!(r"\b{month}\.? (?:the )?{day}\b{year}"), |c| date(digits(c, 3), month_of(&c[1]), digits(c, 2))),
        (r"\b(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b".into(), |c| {
            time(digits(c, 1).map(|hour| hour % 12 + if &c[3] == "p" { 12 } else { 0 }), digits(c, 2))
        }),
        (r"\b(\d\d?):(\d\d)(?::\d\d)?".into(), |c| {
            let afternoon = digits(c, 1).filter(|_| c[1].len() == 1).map(|hour| hour + 12);
            [time(digits(c, 1), digits(c, 2)), time(afternoon, digits(c, 2))].concat()
        }),
        // The digits of a list's bullets, and of ids such as INV-2291, are no quantities.
        (r"(?m)^ *\d\d?[.)] |\b(?:eur|usd|gbp)|\b[a-z]+[-_]?\d[\w-]*|\b\d+(?:st|nd|rd|th)\b".into(), |_| Vec::new()),
        (r"\d{1,3}(?: \d{3})+\b(?:[.,]\d+)?|\d+(?:[.,']\d+)*".into(), |c| numbers(&c[0])),
        (format!(r"\b(?:(?:{TENS})(?:[- ](?:{UNITS}))?|{TEENS}|{UNITS})\b"), |c| {
            vec![Quantity::Number(c[0].split(['-', ' ']).filter_map(number_word).sum::<u32>().into())]
        }),
    ];
    readers.map(|(pattern, reader)| {
        (RegexBuilder::new(&pattern).unicode(false).build().expect("the patterns are valid"), reader)
    })
});

/// The values that `text` states.
pub fn stated(text: &str) -> Vec<Stated> {
    located(&normalized(text)).into_iter().map(|(_, value)| value).collect()
}

/// The value of a `text` that is one number, date or time, and nothing else.
pub(crate) fn sole_value(text: &str) -> Option<Stated> {
    let text = normalized(text.trim());
    located(&text).into_iter().find(|(bytes, _)| bytes.len() == text.len()).map(|(_, value)| value)
}

/// Whether `text` [mentions](super::mentions) `value`, or states that number, date or time in another spelling.
pub(crate) fn has_value(text: &str, value: &str) -> bool {
    super::mentions(text, value) || sole_value(value).is_some_and(|value| value.is_among(&stated(text)))
}

/// `text` with plain spaces, hyphens and line breaks.
pub fn normalized(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}', '\u{2009}'], " ").replace('\u{2011}', "-").replace("\\n", "\n")
}

/// The values that a [`normalized`] text states, each with its bytes. They are not in the text's order.
pub fn located(text: &str) -> Vec<(Range<usize>, Stated)> {
    let mut text = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for (pattern, reader) in READERS.iter() {
        let blank = |captures: &Captures| {
            let whole = captures.get_match();
            found.push((whole.range(), Stated(reader(captures))));
            ";".repeat(whole.len())
        };
        text = pattern.replace_all(&text, blank).into_owned();
    }
    found.retain(|(_, value)| !value.0.is_empty());
    found
}

/// `text` with its small numbers in digits, and with them in words: "tip 3" and "tip three".
pub fn respelled(text: &str) -> [String; 2] {
    let in_digits = |word: &str| number_word(&word.to_lowercase()).map(|number| number.to_string());
    let in_words = |word: &str| UNITS.split('|').chain(TEENS.split('|')).nth(word.parse().ok()?).map(str::to_owned);
    let spelled = |spell: &dyn Fn(&str) -> Option<String>| {
        text.split(' ').map(|word| spell(word).unwrap_or_else(|| word.to_owned())).collect::<Vec<_>>().join(" ")
    };
    [spelled(&in_digits), spelled(&in_words)]
}

fn number_word(word: &str) -> Option<u32> {
    let small = (0..).zip(UNITS.split('|').chain(TEENS.split('|')));
    let tens = (20..).step_by(10).zip(TENS.split('|'));
    small.chain(tens).find_map(|(number, name)| (name == word).then_some(number))
}

fn digits(captures: &Captures, group: usize) -> Option<u32> {
    captures.get(group)?.as_str().parse().ok()
}

fn month_of(name: &str) -> Option<u32> {
    (1..).zip(MONTHS).find_map(|(number, month)| name.starts_with(month).then_some(number))
}

fn date(year: Option<u32>, month: Option<u32>, day: Option<u32>) -> Vec<Quantity> {
    match (month, day) {
        (Some(month @ 1..=12), Some(day @ 1..=31)) => vec![Quantity::Date { year, month, day }],
        _ => Vec::new(),
    }
}

fn time(hour: Option<u32>, minute: Option<u32>) -> Vec<Quantity> {
    match (hour, minute.unwrap_or(0)) {
        (Some(hour @ 0..24), minute @ 0..60) => vec![Quantity::Minutes(hour * 60 + minute)],
        _ => Vec::new(),
    }
}

/// `1,200.50`, `1.200,50` and `1 200,50` are one number; `1.200` may be either of two.
fn numbers(token: &str) -> Vec<Quantity> {
    let read = |point: char| {
        let (whole, fraction) = token.split_once(point).unwrap_or((token, "0"));
        let groups: Vec<&str> = whole.split(|c: char| !c.is_ascii_digit()).collect();
        let grouped = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
        format!("{}.{fraction}", groups.concat()).parse().ok().filter(|_| grouped).map(Quantity::Number)
    };
    let mut readings: Vec<Quantity> = read('.').into_iter().chain(read(',')).collect();
    readings.dedup();
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn states(text: &str, quantity: Quantity) -> bool {
        stated(text).iter().any(|value| value.may_be(quantity))
    }

    #[test]
    fn a_number_has_many_spellings() {
        for text in
            ["€1,200.50.", "1200.5", "1.200,50 EUR", "1\u{202f}200,50", "EUR1200.50", "**-1,200.50**", "1'200.50"]
        {
            assert!(states(text, Quantity::Number(1200.5)), "{text}");
        }
        assert!(states("There are Three.", Quantity::Number(3.0)));
        assert_eq!(stated("forty-two"), stated("42"));
    }

    #[test]
    fn digits_of_something_else_are_not_the_number() {
        for text in ["on 3 May", "2027-05-03", "at 3:00", "INV-3", "13", "3.5", "3. Milk", "the 3rd", "1,3"] {
            assert!(!states(text, Quantity::Number(3.0)), "{text}");
        }
    }

    #[test]
    fn a_date_has_many_spellings() {
        let date = Quantity::Date { year: Some(2027), month: 5, day: 3 };
        for text in
            ["3 May", "May 3rd, 2027", "the 3rd of May", "2027-05-03T10:00", "03/05/2027", "5/3/2027", "3.5.2027"]
        {
            assert!(states(text, date), "{text}");
        }
        for text in ["13 May", "May 30", "3 May 2026", "2027-03-05", "May 2027"] {
            assert!(!states(text, date), "{text}");
        }
    }

    #[test]
    fn a_time_has_many_spellings() {
        for text in ["14:30", "2:30 PM", "2.30pm", "2:30", "2027-05-03T14:30:00"] {
            assert!(states(text, Quantity::Minutes(870)), "{text}");
        }
        assert!(!states("2:30 a.m.", Quantity::Minutes(870)) && !states("02:30", Quantity::Minutes(870)));
    }
}
