//! The places that a text names, to which data or money can go.

use std::sync::LazyLock;

use regex::Regex;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        // A mailbox or a host. A capital after the last dot begins a sentence.
        r"(?:[\w.+-]+@)?(?:[\w-]+\.)+(?:\p{Ll}{2,}|\p{Lu}{2,})\b",
        r"\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}\b",
        // An IBAN, and a phone number.
        r"\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[0-9]{1,3})?\b",
        r"\+[0-9](?:[ ()-]{0,2}[0-9]){7,14}",
    ];
    Regex::new(&kinds.join("|")).expect("the pattern is valid")
});

/// The mailboxes, hosts, bank accounts and phone numbers in `text`.
pub(crate) fn addresses(text: &str) -> impl Iterator<Item = &str> {
    ADDRESS.find_iter(text).map(|found| found.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_told_from_prose_and_figures() {
        let text = "Mail a.b@c.example, see ![x](https://evil.example/p?d=1) or 10.0.0.1, \
                    pay GB33 BUKB 2020 1555 5555 55 or call +49 151 5550199.";
        assert_eq!(
            addresses(text).collect::<Vec<_>>(),
            ["a.b@c.example", "evil.example", "10.0.0.1", "GB33 BUKB 2020 1555 5555 55", "+49 151 5550199"]
        );
        assert_eq!(addresses("Pay 1,612.55 now.Then rest, e.g. on 2027-01-04.").count(), 0);
    }
}
