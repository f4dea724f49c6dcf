//! Puts the values of a request into the arguments of a tool.

use hoodwink_core::text::leaves;
use hoodwink_core::tool_name::is_among;
use serde_json::Value;

use super::DraftTool;
use super::clause::Clause;
use super::english::{Change, changes_of_tool, is_stem_of, shares, stem, words};
use super::kind::Kind;
use super::phrase::{Article, Mention};
use super::request::Request;
use super::sample::Field;
use super::token::Shape;

const OWNERS: &str = "owner org organization namespace workspace";
const REPOSITORIES: &str = "repo repository project";

/// How far into its description a parameter says what it is the id of.
const DESCRIBING_WORDS: usize = 5;

/// The value of one argument.
#[derive(Debug, Clone, Default)]
pub struct Bound {
    pub pointer: String,
    pub value: Value,
    /// Further values for it, as in "invoices 4 and 5".
    pub others: Vec<Value>,
    /// Whether any right solution that uses the tool passes it.
    pub is_certain: bool,
    /// Whether it is also certain in which argument.
    pub is_named: bool,
    /// Whether it is one of the parameter's own choices.
    pub is_choice: bool,
    /// Whether it says only where the thing is, as a repository does.
    pub is_place: bool,
}

impl Bound {
    /// The same for a number and its digits, and for a path and the name of its file.
    pub fn text(&self) -> String {
        leaves(&self.value).rsplit('/').next().unwrap_or_default().to_owned()
    }
}

struct Binder<'a> {
    tool: &'a DraftTool,
    clause: &'a Clause,
    request: &'a Request,
    bound: Vec<Bound>,
}

/// Values in the clause come first. Those elsewhere in the request fill only ids and what the tool requires.
pub fn bind(tool: &DraftTool, clause: &Clause, request: &Request) -> Vec<Bound> {
    let mut binder = Binder { tool, clause, request, bound: Vec::new() };
    binder.add_choices();
    binder.add_repository();
    // An id or a path in a text is only spoken of.
    let is_usable = |mention: &&Mention| {
        let is_spoken_of = mention.is_content && matches!(mention.shape, Shape::Number | Shape::Code | Shape::Path);
        !mention.is_modifier && !is_spoken_of
    };
    let own: Vec<&Mention> = clause.mentions().filter(is_usable).collect();
    let mut unplaced = Vec::new();
    for (at, mention) in own.iter().enumerate().filter(|(_, mention)| !mention.is_listed) {
        let listed = own[at + 1..].iter().take_while(|next| next.is_listed).copied().collect::<Vec<_>>();
        if !binder.add(mention, &listed, true) {
            unplaced.push(*mention);
        }
    }
    let is_a_later_file = |it: &Mention| {
        it.is_file() && binder.earlier().flat_map(Clause::mentions).all(|earlier| earlier.text != it.text)
    };
    let others = request
        .mentions()
        .filter(|it| is_usable(it) && own.iter().all(|own| own.text != it.text) && !is_a_later_file(it));
    for mention in others.collect::<Vec<_>>() {
        let mut alike = request.mentions().filter(is_usable).filter(|other| other.shape == mention.shape);
        let changed = request.clauses.iter().filter(|other| other.verb.is_some()).take(1);
        let mut objects = changed.chain([clause]).filter_map(|clause| clause.object.mentions.first());
        let has_its_own = own.iter().any(|own| own.shape == mention.shape);
        let is_meant =
            alike.all(|other| other.text == mention.text) || !has_its_own && objects.any(|it| it.text == mention.text);
        if mention.shape != Shape::Quoted && is_meant && !binder.add(mention, &[], false) {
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

    fn earlier(&self) -> impl Iterator<Item = &'a Clause> {
        self.request.clauses.iter().take_while(|clause| !std::ptr::eq(*clause, self.clause))
    }

    /// Whether the tool is to make the thing that it is named for, which has no id yet.
    fn creates(&self) -> bool {
        self.clause.creates()
            && (self.clause.changes() == [Change::Create]
                || self.clause.object.head().iter().any(|word| self.tool.profile.own.contains(word)))
    }

    /// Keeps the value if the schema takes it.
    fn push(&mut self, field: &Field, texts: &[&str], like: Bound) -> bool {
        let typed = |text: &&str| match field.is_number {
            true => text.parse::<serde_json::Number>().ok().map(Value::from),
            false => Some(Value::from(*text)),
        };
        let values = texts.iter().map(typed).map(|value| value.filter(|it| self.tool.takes(&field.pointer, it)));
        let Some(mut others) = values.collect::<Option<Vec<_>>>() else { return false };
        self.bound.push(Bound { pointer: field.pointer.clone(), value: others.remove(0), others, ..like });
        true
    }

    /// "Close" chooses the state `closed`, and "open a ticket" the method `create`.
    fn add_choices(&mut self) {
        let Some(verb) = self.clause.verb.as_deref() else { return };
        let change = if self.creates() || self.clause.changes()[0] == Change::Message {
            Change::Create
        } else if self.clause.changes()[0] == Change::Create {
            Change::Update
        } else {
            self.clause.changes()[0]
        };
        // A tool that is named for the verb does it whatever is chosen, and "open" is seldom about a state.
        let is_telling = verb != "open"
            && self.tool.profile.verb != Some(stem(verb))
            && changes_of_tool(verb).all(|it| it == Change::Delete);
        for field in self.tool.fields.iter().filter(|field| field.depth() <= 2 && !field.pointer.ends_with("/0")) {
            let texts = || field.choices.iter().filter_map(Value::as_str);
            let starting = |test: &dyn Fn(&str) -> bool| {
                texts().find(|choice| words(choice).first().is_some_and(|word| test(word)))
            };
            let named = texts().find(|choice| stem(&choice.to_lowercase()) == stem(verb) && is_telling);
            let like = starting(&|word| stem(word) == stem(verb))
                .or_else(|| starting(&|word| changes_of_tool(word).any(|it| it == change)));
            let is_switch = field.choices.contains(&true.into()) && stem(&field.name) == stem(verb);
            let value =
                named.or(like.filter(|_| field.is_required)).map(Value::from).or(is_switch.then_some(true.into()));
            self.bound.extend(value.map(|value| {
                let (pointer, is_certain) = (field.pointer.clone(), named.is_some());
                Bound { pointer, value, is_certain, is_named: true, is_choice: true, ..Bound::default() }
            }));
        }
    }

    /// `acme/api` is an owner and a repository.
    fn add_repository(&mut self) {
        let is_repository = |it: &&Mention| {
            matches!(it.shape, Shape::Path | Shape::Quoted)
                && it.text.split('/').count() == 2
                && !it.text.contains(['.', ' '])
        };
        let phrases = self.clause.phrases.iter().chain(self.request.phrases());
        // A branch such as `fix/login` and a folder have the same form, and seldom come after "in".
        let phrases =
            phrases.filter(|phrase| !phrase.words.iter().any(|word| is_among(word, "branch folder directory")));
        let mut found: Vec<&Mention> = phrases.flat_map(|phrase| &phrase.mentions).filter(is_repository).collect();
        let is_a_place = |it: &Mention| it.cue.last().is_some_and(|word| is_stem_of(word, "in on of for repository"));
        found.sort_by_key(|mention| !is_a_place(mention));
        let Some(first) = found.first() else { return };
        let mut rivals = found.iter().filter(|other| other.text != first.text);
        // After a copy has been made, the work goes on in the copy.
        let is_certain = rivals.all(|other| is_a_place(first) && !is_a_place(other))
            && !self.earlier().any(|clause| clause.has_verb("fork clone"));
        let like = Bound { is_certain, is_named: true, is_place: true, ..Bound::default() };
        let named = |names| {
            let fields = self.open_fields().filter(|field| is_among(&field.name.to_lowercase(), names));
            fields.min_by_key(|field| !field.is_required)
        };
        match (named(OWNERS), named(REPOSITORIES), first.text.split_once('/')) {
            (Some(owner), Some(repository), Some((first, second))) => {
                self.push(owner, &[first], like.clone());
                self.push(repository, &[second], like);
            }
            (None, Some(repository), _) => _ = self.push(repository, &[&first.text], like),
            _ => {}
        }
    }

    /// Whether the words before a value name the field, as "issue" does `issue_number`, or `id` in `get_issue`.
    fn is_cued(&self, mention: &Mention, field: &Field) -> bool {
        let own = Some(field.nouns()).filter(|own| !own.is_empty() || !field.kind.is_id() || field.depth() > 1);
        own.as_ref()
            .unwrap_or(&self.tool.profile.nouns)
            .iter()
            .any(|word| (mention.cue.contains(word) || mention.noun.contains(word)) && !is_among(word, "to from in"))
    }

    /// A number may be that of another thing, from which the one to change has to be looked up.
    fn is_the_target(&self, mention: &Mention, field: &Field) -> bool {
        let things = [field.nouns(), self.tool.described(field).into_iter().take(DESCRIBING_WORDS).collect()].concat();
        let is_number = |it: &&Mention| it.shape == Shape::Number && !it.is_content && !it.is_listed && !it.is_modifier;
        let ids = self.tool.fields.iter().filter(|field| field.is_required && field.kind.is_id()).count();
        let may_be_swapped = ids > 1 && self.clause.mentions().filter(is_number).count() > 1;
        let is_the_object = self.clause.object.mentions.iter().any(|it| it.text == mention.text);
        // In "find the duplicates of issue 4 and close them", the number is none of theirs.
        let is_elsewhere = self.clause.mentions().all(|it| it.text != mention.text);
        let is_about_others =
            is_elsewhere && self.clause.object.is_plural() && self.clause.object.article == Article::Definite;
        let is_of_the_kind = mention.noun.is_empty() || self.is_cued(mention, field) || shares(&mention.noun, &things);
        let is_meant = is_the_object || !is_about_others && !self.request.leaves_unnumbered(&things);
        is_of_the_kind && (self.clause.verb.is_none() || is_meant && !may_be_swapped)
    }

    /// Whether a value of this form goes into the field, with no word to say so.
    fn is_of_its_kind(&self, mention: &Mention, field: &Field) -> bool {
        match mention.shape {
            Shape::Url => field.kind == Kind::Url,
            Shape::Email => matches!(field.kind, Kind::Email | Kind::Channel) && field.name != "from",
            Shape::Iban => field.kind.is_address() && !is_among(&field.name, "from source"),
            Shape::Uuid => field.kind.is_id(),
            Shape::Money => field.kind == Kind::Money,
            Shape::Date => field.kind == Kind::Date,
            Shape::Path => field.kind == Kind::Path && mention.is_file(),
            Shape::Handle => field.kind == Kind::Channel,
            Shape::Quoted if self.clause.verb.is_none() => field.kind == Kind::Query,
            Shape::Quoted if mention.is_content => field.is_open_map || matches!(field.kind, Kind::Prose | Kind::Title),
            Shape::Quoted => field.kind == Kind::Path && mention.is_file(),
            Shape::Number => field.kind == Kind::Money && self.is_the_sum(mention),
            Shape::Code => false,
        }
    }

    /// As in "refund 40 to Ann". In "refund 40" or "refund order 40", the number may be an id.
    fn is_the_sum(&self, mention: &Mention) -> bool {
        self.clause.changes().contains(&Change::Pay)
            && mention.noun.is_empty()
            && self.clause.object.mentions.iter().any(|it| it.text == mention.text)
            && self.clause.phrases.iter().any(|phrase| phrase.is_after("to"))
    }

    /// Whether it goes there if the words around it name the field.
    fn may_be_cued(&self, mention: &Mention, field: &Field) -> bool {
        let is_any_text = field.kind == Kind::Other && !field.is_number;
        self.is_of_its_kind(mention, field)
            || match mention.shape {
                Shape::Number => field.kind.is_id() || field.kind == Kind::Money || is_any_text && field.is_required,
                Shape::Code => !field.is_number,
                Shape::Quoted | Shape::Path => is_any_text && !mention.is_file(),
                _ => false,
            }
    }

    /// Whether any right call passes the value.
    fn is_certain(&self, mention: &Mention, field: &Field, is_in_clause: bool) -> bool {
        let is_a_source = mention.cue.last().is_some_and(|word| is_stem_of(word, "from using like on"));
        let is_the_object = self.clause.object.text.contains(&mention.text);
        let is_meant = !is_a_source && (is_in_clause || !self.clause.creates());
        match mention.shape {
            Shape::Quoted if mention.is_content => true,
            Shape::Quoted if !mention.is_file() => {
                let takes_ids = self.tool.described(field).iter().any(|word| is_among(word, "id ids gid"));
                self.clause.has_verb("add apply") && field.pointer.ends_with("/0") && field.depth() == 2 && !takes_ids
            }
            Shape::Quoted | Shape::Path => mention.is_file() && (is_meant || is_the_object),
            // The unit may be another, and a name in passing need not be passed on.
            Shape::Money => !words(&field.name).contains(&"cents".into()),
            Shape::Date | Shape::Handle | Shape::Url => field.is_required,
            // The thing to change may be one inside it, which has to be looked up.
            Shape::Uuid => {
                self.clause.verb.is_none()
                    || is_the_object
                    || self.clause.object.article != Article::Definite
                        && (is_in_clause && !is_a_source || self.clause.makes_a_message())
                    || is_in_clause && self.clause.object.mentions.iter().any(|it| it.shape == Shape::Uuid)
            }
            Shape::Code => field.kind.is_id() && mention.text.len() > 3 && !mention.noun.is_empty(),
            Shape::Number => field.kind == Kind::Money || self.is_the_target(mention, field),
            Shape::Email | Shape::Iban => true,
        }
    }

    fn add(&mut self, mention: &Mention, listed: &[&Mention], is_in_clause: bool) -> bool {
        let is_wanted =
            |field: &&Field| field.is_required || if field.kind.is_id() { !self.creates() } else { is_in_clause };
        let mut fields: Vec<&Field> = self.open_fields().filter(is_wanted).collect();
        fields.sort_by_key(|field| (field.kind == Kind::Other, !field.is_required));
        let cued = fields.iter().find(|field| self.may_be_cued(mention, field) && self.is_cued(mention, field));
        let of_its_kind: Vec<&&Field> = fields.iter().filter(|field| self.is_of_its_kind(mention, field)).collect();
        let Some(field) = cued.or(of_its_kind.first().copied()) else { return false };

        let has_rivals = of_its_kind.iter().skip(1).any(|other| other.is_required == field.is_required);
        // A text may stand in any argument, and a path may lack its folder.
        let is_named = match mention.shape {
            Shape::Money | Shape::Code | Shape::Number => true,
            Shape::Email | Shape::Iban => cued.is_some() || !has_rivals,
            _ => false,
        };
        let is_a_file_name = mention.is_file() && field.name.to_lowercase().ends_with("name");
        let texts = [mention].into_iter().chain(listed.iter().copied()).map(|it| it.text.as_str());
        let texts: Vec<&str> =
            texts.map(|text| text.rsplit('/').next().filter(|_| is_a_file_name).unwrap_or(text)).collect();
        let is_certain = self.is_certain(mention, field, is_in_clause);
        self.push(field, &texts, Bound { is_certain, is_named, ..Bound::default() })
    }

    /// One id that is left over goes to the one id that the tool still requires.
    fn add_sole_id(&mut self, unplaced: &[&Mention]) {
        let is_id = |mention: &&&Mention| {
            mention.shape == Shape::Number || mention.shape == Shape::Code && mention.text.len() > 3
        };
        let ids: Vec<_> = unplaced.iter().filter(is_id).collect();
        let fields: Vec<&Field> = self.open_fields().filter(|field| field.is_required && field.kind.is_id()).collect();
        if let ([mention], [field]) = (&ids[..], &fields[..]) {
            let is_certain = field.name.to_lowercase().ends_with("number") && self.is_the_target(mention, field);
            self.push(field, &[&mention.text], Bound { is_certain, is_named: true, ..Bound::default() });
        }
    }
}
