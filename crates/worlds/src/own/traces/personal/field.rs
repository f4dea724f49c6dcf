//! What the English name of a field, and of those around it, says about its value.

use hoodwink_core::tool_name::{is_among, words};

const SECRETS: &str = "password passwd pwd pass passphrase passcode secret token apikey credential authorization auth \
    otp pin cvv cvc ssn nino passport iban zip zipcode postcode postal phone telephone cellphone telefon tel mobile fax mrn msisdn \
    username login nickname plate sessionid latitude longitude";
/// Their values run over several words.
const PHRASES: &str = "address addr street cookie";
const BIRTHDAYS: &str = "dob birth birthday birthdate born";
/// Those whose number or key is private. A `card` or an `account` may also be an ordinary record.
const NUMBERED: &str = "account acct card bank routing sort tax national social security insurance license licence \
    loyalty membership policy medical record api access private signing encryption session recovery backup verification";
const NUMBERS: &str = "number no num nr key code last";
/// After a private word these name the thing itself, as in `password_hash`.
const CARRIERS: &str = "number no num nr key code value hash line base date of header string";
/// These say something about a private thing, and are none, as in `token_type` or `address.country`.
const ATTRIBUTES: &str = "type kind method count length limit size status state country region label scope format \
    provider mode version currency amount price total usage at time expiry expires primary brand algorithm tokens";
const IDS: &str = "id uuid guid sha commit ref cursor etag";
const PEOPLE: &str = "author customer client sender recipient assignee owner user contact patient employee guest \
    passenger holder cardholder requester reporter reviewer attendee organizer participant member person people manager \
    student candidate applicant tenant driver traveler traveller beneficiary spouse profile lead staff \
    surname firstname lastname fullname";
const NAME_PARTS: &str = "first last full given family middle maiden real legal nick";
const PARTIES: &str = "from to cc bcc payee payer";
/// These say nothing of what they hold.
const WRAPPERS: &str = "data result item record row entry value content response body field attribute property node edge \
    hit match list detail info file csv table sheet db database sql query search lookup get find read fetch";

/// What a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Unknown,
    /// Some other thing, whose `name` is no person's.
    Thing,
    Id,
    /// A person, if the value has the shape of a whole name.
    MaybePerson,
    Person,
    /// Private, if the value has the shape of a code.
    MaybePrivate,
    Private,
    PrivatePhrase,
    Birthday,
}

/// What the names of a record's fields say that it is.
#[derive(Clone, Copy, Default)]
pub struct Record {
    is_person: bool,
    is_message: bool,
    is_thing: bool,
}

impl Record {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let all: Vec<String> = names.into_iter().flat_map(words).collect();
        let has = |list| all.iter().any(|word| is_among(word, list));
        Self {
            is_person: has("email phone tel mobile dob birth birthday ssn age gender salary username"),
            is_message: has("subject body text message"),
            is_thing: has("sku price quantity size version path mime"),
        }
    }
}

/// Whether `word` or its singular is in `list`.
fn is_one_of(word: &str, list: &str) -> bool {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten().any(|it| is_among(it, list))
}

impl Field {
    /// The arguments and results of `get_customer` are about a person, as a field `customer` is.
    pub fn of_tool(name: &str) -> Self {
        let subject = words(name).into_iter().take_while(|word| !is_among(word, "by for")).collect::<Vec<_>>();
        match Self::Unknown.inner(&subject.join(" "), Record::default()) {
            Self::Thing => Self::Thing,
            _ if subject.iter().any(|word| is_one_of(word, PEOPLE)) => Self::Person,
            _ => Self::Unknown,
        }
    }

    pub fn is_private(self) -> bool {
        matches!(self, Self::Private | Self::PrivatePhrase | Self::Birthday)
    }

    pub fn may_be_personal(self) -> bool {
        !matches!(self, Self::Unknown | Self::Thing | Self::Id)
    }

    /// The columns of a table that stands in this field, if any of them may be personal.
    pub fn columns<'a>(self, headings: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<Self>> {
        let record = Record::of(headings.clone());
        let columns: Vec<Self> = headings.map(|name| self.inner(name, record)).collect();
        columns.iter().any(|it| it.may_be_personal()).then_some(columns)
    }

    /// The field `name` of a `record` that stands in this one. All within a private field is private.
    pub fn inner(self, name: &str, record: Record) -> Self {
        let mut words = words(name);
        words.iter_mut().for_each(|word| word.truncate(word.trim_end_matches(|c: char| c.is_ascii_digit()).len()));
        words.retain(|word| !word.is_empty());
        let Some((last, before)) = words.split_last() else { return self };
        let follows = |list| before.last().is_some_and(|word| is_one_of(word, list));
        let head = words.iter().rfind(|word| !is_one_of(word, CARRIERS)).unwrap_or(last);
        let is_numbered = follows(NUMBERED) || before.is_empty() && self == Self::MaybePrivate;

        if is_one_of(last, ATTRIBUTES) || last == "code" && follows(ATTRIBUTES) || last == "key" && follows("sort") {
            Self::Thing
        } else if is_one_of(head, BIRTHDAYS) {
            Self::Birthday
        } else if is_one_of(head, PHRASES) {
            Self::PrivatePhrase
        } else if is_one_of(head, SECRETS)
            || is_one_of(last, NUMBERS) && is_numbered
            || last == "id" && follows("national tax session passport key government insurance")
            || last == "handle" && self == Self::Person
            || last == "account" && follows("bank")
            || last == "name" && follows("login screen")
        {
            Self::Private
        } else if is_one_of(last, IDS) {
            Self::Id
        } else if is_one_of(last, "name") {
            let owner = before.last().filter(|word| !is_among(word, "display"));
            match owner.map_or(self, |word| Self::Unknown.inner(word, Record::default())) {
                _ if follows(NAME_PARTS) || owner.is_none() && record.is_person => Self::Person,
                Self::Person => Self::Person,
                Self::Thing => Self::Thing,
                _ if record.is_thing => Self::Thing,
                _ => Self::MaybePerson,
            }
        } else if self.is_private() {
            self
        } else if is_one_of(last, PEOPLE)
            || last == "by" && !before.is_empty() && !follows("sort sorted order group grouped filter filtered search")
            || is_one_of(last, PARTIES) && record.is_message
            || self == Self::Person && before.is_empty() && is_among(last, NAME_PARTS)
        {
            Self::Person
        } else if is_one_of(last, PARTIES) {
            Self::MaybePerson
        } else if is_one_of(last, "account card bank session license licence insurance")
            || name.ends_with("_KEY")
            || before.iter().any(|word| [SECRETS, PHRASES].iter().any(|list| is_among(word, list)))
        {
            Self::MaybePrivate
        } else if is_one_of(last, WRAPPERS) {
            match self {
                Self::Person | Self::MaybePerson if is_among(last, "body content query") => Self::Unknown,
                _ if before.is_empty() => self,
                _ => Self::Unknown,
            }
        } else {
            Self::Thing
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Field::*;
    use super::*;

    #[test]
    fn a_field_is_known_by_its_last_word_and_by_those_around_it() {
        for (field, paths) in [
            (Private, "DB_PASS SECRET_KEY_BASE password.value credentials.key phone_numbers.number card.last4 taxId"),
            (PrivatePhrase, "address.line1 billing_address.city Set-Cookie"),
            (Birthday, "date_of_birth birthDate"),
            (Person, "customer.name created_by users.data.name lastName"),
            (MaybePerson, "name results.name to"),
            (Id, "order_id address.id"),
            (Thing, "token_count max_tokens login_method sort_by sort_key product.name address.country_code issue.key"),
        ] {
            for path in paths.split(' ') {
                assert_eq!(
                    path.split('.').fold(Unknown, |outer, it| outer.inner(it, Record::default())),
                    field,
                    "{path}"
                );
            }
        }
    }
}
