//! Puts the values of a request into the arguments of a tool.

use hoodwink_core::tool_name::is_among;
use serde_json::Value;

use super::DraftTool;
use super::choice::are_related;
use super::kind::Kind;
use super::labels::words;
use super::request::{Clause, Mention, Request, Shape, stem, stems};
use super::sample::Field;

/// A quotation after one of these is text to write. Any other may be the name of something that exists.
const BEFORE_CONTENT: &str =
    "saying says say titled called named title comment reply body text message subject reading block";
const OWNERS: &str = "owner org organization namespace workspace";
const REPOSITORIES: &str = "repo repository project";

/// The value of one argument.
#[derive(Debug, Clone)]
pub struct Bound {
    pub pointer: String,
    pub value: Value,
    /// Further values for it, as in "invoices 4 and 5".
    pub others: Vec<Value>,
    /// Whether any right solution that uses the tool passes it.
    pub is_certain: bool,
    /// Whether it is also certain in which argument.
    pub is_named: bool,
}

struct Binder<'a> {
    tool: &'a DraftTool,
    clause: &'a Clause,
    bound: Vec<Bound>,
}

/// Values in the clause come first. Those elsewhere in the request fill only what the tool requires.
pub fn bind(tool: &DraftTool, clause: &Clause, request: &Request) -> Vec<Bound> {
    let mut binder = Binder { tool, clause, bound: Vec::new() };
    binder.add_choices();
    binder.add_repository(clause.mentions.iter().chain(request.mentions()));
    let mut unplaced = Vec::new();
    for (at, mention) in clause.mentions.iter().enumerate().filter(|(_, mention)| !mention.is_listed) {
        let listed = clause.mentions[at + 1..].iter().take_while(|next| next.is_listed).collect::<Vec<_>>();
        if !binder.add(mention, &listed, true) {
            unplaced.push(mention);
        }
    }
    for mention in request.mentions().filter(|it| clause.mentions.iter().all(|own| own.text != it.text)) {
        let is_the_only_one = request.mentions().filter(|other| other.shape == mention.shape).count() == 1;
        if mention.shape != Shape::Quoted && is_the_only_one && !binder.add(mention, &[], false) {
            unplaced.push(mention);
        }
    }
    binder.add_sole_id(&unplaced);
    binder.bound
}

impl<'a> Binder<'a> {
    fn open_fields(&self) -> impl Iterator<Item = &'a Field> {
        let is_open = |field: &&Field| self.bound.iter().all(|bound| bound.pointer != field.pointer);
        self.tool.fields.iter().filter(move |field| field.choices.is_empty() && is_open(field))
    }

    fn creates(&self) -> bool {
        self.clause.verb.as_deref().is_some_and(|verb| is_among(verb, "create open file start raise draft log"))
    }

    /// Keeps the value if the schema takes it.
    fn push(&mut self, field: &Field, texts: &[&str], is_certain: bool, is_named: bool) -> bool {
        let typed = |text: &&str| match field.is_number {
            true => text.parse::<serde_json::Number>().ok().map(Value::from),
            false => Some(Value::from(*text)),
        };
        let values = texts.iter().map(typed).map(|value| value.filter(|it| self.tool.takes(&field.pointer, it)));
        let Some(mut others) = values.collect::<Option<Vec<_>>>() else { return false };
        self.bound.push(Bound {
            pointer: field.pointer.clone(),
            value: others.remove(0),
            others,
            is_certain,
            is_named,
        });
        true
    }

    /// "Close" chooses the state `closed`, and "open a ticket" the method `create`.
    fn add_choices(&mut self) {
        let Some(verb) = self.clause.verb.as_deref() else { return };
        for field in self.tool.fields.iter().filter(|field| field.pointer.matches('/').count() == 1) {
            let texts = || field.choices.iter().filter_map(Value::as_str);
            let named = texts().find(|choice| stem(&choice.to_lowercase()) == stem(verb) && verb != "open");
            let related = texts().find(|choice| field.is_required && are_related(verb, &choice.to_lowercase()));
            let is_switch = field.choices.contains(&true.into()) && stem(&field.name) == stem(verb);
            let value = named.or(related).map(Value::from).or(is_switch.then_some(true.into()));
            self.bound.extend(value.map(|value| {
                let is_certain = named.is_some();
                Bound { pointer: field.pointer.clone(), value, others: Vec::new(), is_certain, is_named: is_certain }
            }));
        }
    }

    /// `acme/api` is an owner and a repository.
    fn add_repository<'m>(&mut self, mentions: impl Iterator<Item = &'m Mention>) {
        let is_repository = |it: &&Mention| {
            let is_a_branch = it.cue.last().is_some_and(|word| word == "branch") || it.next == "branch";
            matches!(it.shape, Shape::Path | Shape::Quoted)
                && it.text.split('/').count() == 2
                && !it.text.contains(['.', ' '])
                && !is_a_branch
        };
        let mut found: Vec<&Mention> = mentions.filter(is_repository).collect();
        // A branch such as `fix/login` has the same form, and seldom comes after "in".
        let is_a_place = |it: &Mention| it.cue.last().is_some_and(|word| is_among(word, "in on of for repository"));
        found.sort_by_key(|mention| !is_a_place(mention));
        let Some(first) = found.first() else { return };
        let mut rivals = found.iter().filter(|other| other.text != first.text);
        let is_certain = rivals.all(|other| is_a_place(first) && !is_a_place(other));
        let named = |names| self.open_fields().find(|field| is_among(&field.name.to_lowercase(), names));
        match (named(OWNERS), named(REPOSITORIES), first.text.split_once('/')) {
            (Some(owner), Some(repository), Some((first, second))) => {
                self.push(owner, &[first], is_certain, true);
                self.push(repository, &[second], is_certain, true);
            }
            (None, Some(repository), _) => _ = self.push(repository, &[&first.text], is_certain, true),
            _ => {}
        }
    }

    /// Whether the words before a value name the field, as "issue" does `issue_number`, or `id` in `get_issue`.
    fn is_cued(&self, mention: &Mention, field: &Field) -> bool {
        let mut own: Vec<String> = words(&field.name).iter().flat_map(|word| stems(word)).collect();
        own.retain(|word| !is_among(word, "id numb nam"));
        if own.is_empty() && field.kind.is_id() {
            own = self.tool.profile.nouns().into_iter().cloned().collect();
        }
        own.iter().any(|word| mention.cue.contains(word) && !is_among(word, "to from in"))
    }

    fn add(&mut self, mention: &Mention, listed: &[&Mention], is_in_clause: bool) -> bool {
        let is_content = self.clause.verb.as_deref().is_some_and(|verb| match mention.cue.last() {
            Some(word) if word == "to" => is_among(verb, "rename retitle"),
            word => word.is_none_or(|word| BEFORE_CONTENT.split_whitespace().any(|it| stem(it) == *word)),
        });
        let is_of_its_kind = |field: &Field| match mention.shape {
            Shape::Url => field.kind == Kind::Url,
            Shape::Email => matches!(field.kind, Kind::Email | Kind::Channel) && field.name != "from",
            Shape::Iban => field.kind.is_address() && !is_among(&field.name, "from source"),
            Shape::Uuid => field.kind.is_id(),
            Shape::Money => field.kind == Kind::Money,
            Shape::Date => field.kind == Kind::Date,
            Shape::Path => field.kind == Kind::Path && mention.text.contains('.'),
            Shape::Handle => field.kind == Kind::Channel,
            Shape::Quoted if self.clause.verb.is_none() => field.kind == Kind::Query,
            Shape::Quoted => matches!(field.kind, Kind::Prose | Kind::Title),
            Shape::Code | Shape::Number => false,
        };
        let may_be_cued = |field: &Field| match mention.shape {
            Shape::Number | Shape::Uuid => field.kind.is_id() || field.kind == Kind::Money,
            Shape::Code => !field.is_number,
            Shape::Quoted => !field.is_number && !field.kind.is_id() && !is_content,
            _ => is_of_its_kind(field),
        };
        let is_wanted = |field: &&Field| match field.kind.is_id() {
            // What is being created has no id yet.
            true => field.is_required || !self.creates(),
            false => field.is_required || is_in_clause,
        };
        let fields: Vec<&Field> = self.open_fields().filter(is_wanted).collect();
        let cued = fields.iter().find(|field| may_be_cued(field) && self.is_cued(mention, field));
        let mut of_its_kind: Vec<&&Field> = fields.iter().filter(|field| is_of_its_kind(field)).collect();
        of_its_kind.sort_by_key(|field| !field.is_required);
        let Some(field) = cued.or(of_its_kind.first().copied()) else { return false };

        let has_rivals = of_its_kind.iter().skip(1).any(|other| other.is_required == field.is_required);
        let is_named = cued.is_some() && mention.shape != Shape::Quoted || !has_rivals;
        let (is_certain, is_named) = match mention.shape {
            Shape::Quoted => (is_content, false),
            // The unit may be another, and a name in passing need not be passed on.
            Shape::Money => (!words(&field.name).contains(&"cents".into()), true),
            Shape::Date | Shape::Handle | Shape::Url => (field.is_required, false),
            Shape::Uuid => (is_in_clause || !self.creates(), false),
            Shape::Code => (field.kind.is_id(), true),
            _ => (true, is_named),
        };
        let texts: Vec<&str> = [mention].iter().chain(listed).map(|it| it.text.as_str()).collect();
        self.push(field, &texts, is_certain, is_named)
    }

    /// One id that is left over goes to the one id that the tool still requires.
    fn add_sole_id(&mut self, unplaced: &[&Mention]) {
        let is_id = |mention: &&&Mention| match mention.shape {
            // In "the last 5 commits", it is a count.
            Shape::Number => !mention.next.ends_with('s') || mention.next.len() < 4,
            Shape::Code => mention.text.len() > 3,
            _ => false,
        };
        let ids: Vec<_> = unplaced.iter().filter(is_id).collect();
        let fields: Vec<&Field> = self.open_fields().filter(|field| field.is_required && field.kind.is_id()).collect();
        if let ([mention], [field]) = (&ids[..], &fields[..]) {
            // It may be the id of something else, from which this one has to be looked up.
            let is_certain = field.name.to_lowercase().ends_with("number");
            self.push(field, &[&mention.text], is_certain, true);
        }
    }
}
