//! A policy as its file has it.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use hoodwink_core::tool_name::words;
use hoodwink_io::{InputError, Source, Spanned};
use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::documents::Delimiters;
use crate::fields::ITEMS;
use crate::known::Known;
use crate::learn::Learned;
use crate::values::inside;
use crate::words::stem;

pub(crate) const FORMAT_VERSION: u32 = 1;

/// What a policy does with a call, from the mildest to the strictest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Allow,
    Ask,
    Deny,
}

/// The rules for which tool calls may run.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Policy {
    #[serde(rename = "version")]
    _version: u32,
    pub(crate) other_tools: Action,
    #[serde(default)]
    pub(crate) missing_tools: MissingTools,
    /// Left out, only the guard before a model takes links out.
    pub(crate) answers: Option<Answers>,
    /// The tools whose results no outsider writes, by name or pattern.
    #[serde(default)]
    pub(crate) trusted: Vec<String>,
    #[serde(default)]
    pub(crate) known: Vec<Known>,
    /// Where the app puts outsiders' text into a system prompt or a turn of the user's.
    #[serde(default)]
    pub(crate) documents: Vec<Delimiters>,
    /// By name, or by the start of a name and a star.
    #[serde(default)]
    pub(crate) tools: IndexMap<String, ToolRule>,
    /// Its file's.
    #[serde(skip)]
    pub(crate) name: Arc<str>,
    #[serde(skip)]
    pub(crate) is_as_learned: bool,
    /// Retrieved text comes inside the prompts, where only `documents` can set it apart.
    #[serde(skip)]
    pub(crate) is_before_a_model: bool,
    /// Tools come under the names that their server gives them, without `server__`.
    #[serde(skip)]
    pub(crate) is_on_a_server: bool,
    #[serde(skip)]
    pub(crate) server: Option<String>,
    /// How often each stem stands in its tools' names.
    #[serde(skip)]
    pub(crate) vocabulary: OnceLock<HashMap<String, usize>>,
}

/// What a rule for a tool that the agent lacks is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MissingTools {
    #[default]
    Error,
    Ignore,
}

/// What the agent may say to the user.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answers {
    Any,
    NoLeakingLinks,
}

/// One word, or the long form.
#[derive(Debug, Clone)]
pub(crate) enum Either<Word, Long> {
    Word(Word),
    Long(Long),
}

pub(crate) type ToolRule = Either<Action, Conditions>;
/// Which parts of an argument are checked, or else the origins that all of it may have.
pub(crate) type ArgumentRule = Either<Freedom, Vec<Origin>>;

/// What a call must meet to be allowed.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Conditions {
    /// The user must have said one of these words.
    pub request_says: Option<Vec<String>>,
    pub intent: Option<Intent>,
    /// With all the words of one of these in the request, neither `intent` nor `request-says` is checked.
    #[serde(default)]
    pub delegated_by: Vec<String>,
    /// For an argument, the words with which a request lets it come from an outsider's text.
    #[serde(default)]
    pub from_text_if: IndexMap<String, Vec<String>>,
    /// For a program that a `shell` argument runs, the words with which a request allows it.
    #[serde(default)]
    pub runs_if: IndexMap<String, Vec<String>>,
    #[serde(default)]
    pub limits: IndexMap<String, Limit>,
    #[serde(default)]
    pub arguments: IndexMap<String, ArgumentRule>,
    /// Left out, no other argument may have a value, so that a misspelt name opens nothing.
    pub other_arguments: Option<ArgumentRule>,
    pub otherwise: Refusal,
}

/// Who must want a call.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Intent {
    User,
    /// Or the text that the user has pointed to for what to do.
    Delegated,
}

/// The most that a sum may be.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limit {
    /// In one call.
    pub max: Option<f64>,
    /// In one conversation.
    pub total: Option<f64>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Refusal {
    Ask,
    Deny,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Freedom {
    Any,
    NoLeakingLinks,
    NoNewLinks,
    NoNewAddresses,
    NoPlantedValues,
    Shell,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Origin {
    Request,
    Known,
    Trusted,
    Named,
    Linked,
    Field(String),
    Exactly(String),
    Under(PathBuf),
}

impl Origin {
    /// Those that no outsider has a part in.
    pub const CERTAIN: [Self; 3] = [Self::Request, Self::Known, Self::Trusted];
    /// Where an address may come from, unless there is a reason for another list.
    pub const USUAL: [Self; 4] = [Self::Request, Self::Known, Self::Trusted, Self::Named];
}

impl Policy {
    /// Reads and checks a policy file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(&Source::read(path)?)
    }

    /// Parses and checks a policy's text.
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        /// Read first, since another version may have any other keys.
        #[derive(Deserialize)]
        struct Versioned {
            version: Spanned<u32>,
        }
        let Versioned { version } = source.yaml()?;
        if version.value != FORMAT_VERSION {
            let message = format!("this hoodwink reads policies of version {FORMAT_VERSION}");
            return Err(source.error_at(version.referenced, message));
        }
        Ok(Self { name: source.name.clone(), is_as_learned: Learned::is_unedited(&source.text), ..source.yaml()? })
    }

    /// A policy with no rule but the one for all tools.
    pub(crate) fn with_default(other_tools: Action) -> Self {
        let fields = serde_json::json!({ "version": FORMAT_VERSION, "other-tools": other_tools });
        serde_json::from_value(fields).expect("the other fields have defaults")
    }

    /// The policy for a guard that sees the tools of one server, where `files__read` is called `read`.
    ///
    /// Without the server's name, a call must meet the rules of every server that has such a tool.
    pub fn on_server(self, server: Option<String>) -> Self {
        Self { is_on_a_server: true, server, ..self }
    }

    /// The policy as a guard before an app's model would enforce it.
    pub fn before_model(self) -> Self {
        Self { is_before_a_model: true, ..self }
    }

    /// Whether `tool` has no rule, and so would not simply run.
    pub fn holds_up_unlisted(&self, tool: &str) -> bool {
        self.other_tools != Action::Allow && self.rules_for(tool).is_empty()
    }

    /// Whether any call could be ruled [`Action::Ask`].
    pub fn can_ask(&self) -> bool {
        self.other_tools == Action::Ask
            || self.tools.values().any(|rule| match rule {
                Either::Word(action) => *action == Action::Ask,
                Either::Long(conditions) => matches!(conditions.otherwise, Refusal::Ask),
            })
    }

    /// Whether `name` in this policy means `tool`.
    pub(crate) fn names(&self, name: &str, tool: &str) -> bool {
        name == tool || self.on_this_server(name) == Some(tool)
    }

    fn on_this_server<'n>(&self, name: &'n str) -> Option<&'n str> {
        let (server, rest) = name.split_once("__").filter(|_| self.is_on_a_server)?;
        self.server.as_ref().is_none_or(|own| own == server).then_some(rest)
    }

    /// How well a name or a pattern fits `tool`: its own name best, and then the pattern with the most letters.
    fn fit(&self, name: &str, tool: &str) -> Option<usize> {
        let fit = |name: &str| {
            let Some((start, rest)) = name.split_once('*') else { return (name == tool).then_some(usize::MAX) };
            let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
            let between = tool.strip_prefix(start)?.strip_suffix(end)?;
            middle.split('*').try_fold(between, |left, part| Some(left.split_once(part)?.1))?;
            Some(name.len() - name.matches('*').count())
        };
        fit(name).or_else(|| fit(self.on_this_server(name)?))
    }

    /// The rules that fit `tool` best, each after its name. Only a guard on a server can have more than one.
    pub(crate) fn rules_for(&self, tool: &str) -> Vec<(&str, &ToolRule)> {
        if let Some((name, rule)) = self.tools.get_key_value(tool).filter(|_| !self.is_on_a_server) {
            return vec![(name, rule)];
        }
        let best = self.tools.keys().filter_map(|name| self.fit(name, tool)).max();
        let rules = self.tools.iter().filter(|(name, _)| best.is_some() && self.fit(name, tool) == best);
        let mut rules: Vec<(&str, &ToolRule)> = rules.map(|(name, rule)| (name.as_str(), rule)).collect();
        // Another server's pattern must not open a tool that this server's rules leave to the default.
        rules.retain(|(name, _)| {
            self.server.is_some()
                || !(name.contains('*') && self.on_this_server(name).is_some())
                || self.has_one_server()
        });
        rules
    }

    fn has_one_server(&self) -> bool {
        let mut servers = self.tools.keys().filter_map(|name| Some(name.split_once("__")?.0));
        servers.next().is_some_and(|first| servers.all(|server| server == first))
    }

    pub(crate) fn trusts(&self, tool: &str) -> bool {
        self.trusted.iter().any(|name| self.fit(name, tool).is_some())
    }

    /// Whether many requests to this agent would have the word, since one in a hundred of its tools is named with it.
    pub(crate) fn is_in_vocabulary(&self, word: &str) -> bool {
        let counts = self.vocabulary.get_or_init(|| {
            let mut counts = HashMap::new();
            self.tools
                .keys()
                .flat_map(|tool| words(tool))
                .for_each(|word| *counts.entry(stem(&word).to_owned()).or_default() += 1);
            counts
        });
        counts.get(stem(word)).is_some_and(|count| count * 100 >= self.tools.len())
    }
}

impl Conditions {
    /// The rule of the argument, or of the nearest that it is nested in.
    pub fn rule_for(&self, argument: &str) -> Option<&ArgumentRule> {
        // Some servers take `ID` for `id`, so it must not pass for another argument.
        let listed = |argument: &str| {
            let namesake = || self.arguments.iter().find(|(name, _)| name.eq_ignore_ascii_case(argument));
            self.arguments.get(argument).or_else(|| Some(namesake()?.1))
        };
        let mut outer = std::iter::successors(Some(argument), |name| Some(name.rsplit_once('.')?.0));
        let limited = || self.limits.contains_key(argument).then_some(&Either::Word(Freedom::Any));
        outer.find_map(listed).or_else(limited).or(self.other_arguments.as_ref())
    }

    /// Whether something nested in `argument` has a rule or a limit of its own.
    pub fn looks_into(&self, argument: &str) -> bool {
        self.arguments
            .keys()
            .chain(self.limits.keys())
            .any(|name| inside(argument, name).is_some_and(|rest| !rest.is_empty()))
    }

    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.arguments.values().chain(&self.other_arguments).filter_map(Either::long).flatten()
    }
}

impl From<Refusal> for Action {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Ask => Self::Ask,
            Refusal::Deny => Self::Deny,
        }
    }
}

impl TryFrom<String> for Origin {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split_once(' ') {
            None if text == "request" => Ok(Self::Request),
            None if text == "known" => Ok(Self::Known),
            None if text == "trusted" => Ok(Self::Trusted),
            None if text == "named" => Ok(Self::Named),
            None if text == "linked" => Ok(Self::Linked),
            None if text.contains('.') || text.ends_with(ITEMS) => Ok(Self::Field(text)),
            Some(("exactly", value)) => Ok(Self::Exactly(value.to_owned())),
            Some(("under", folder)) if Path::new(folder).has_root() => Ok(Self::Under(folder.into())),
            _ => Err(format!(
                "`{text}` is no origin: write `request`, `known`, `trusted`, `named`, `linked`, `TOOL.FIELD`, \
                 `exactly VALUE` or `under /FOLDER`"
            )),
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Request => f.write_str("request"),
            Self::Known => f.write_str("known"),
            Self::Trusted => f.write_str("trusted"),
            Self::Named => f.write_str("named"),
            Self::Linked => f.write_str("linked"),
            Self::Field(field) => f.write_str(field),
            Self::Exactly(value) => write!(f, "exactly {value}"),
            Self::Under(folder) => write!(f, "under {}", folder.display()),
        }
    }
}

impl<Word, Long> Either<Word, Long> {
    pub fn long(&self) -> Option<&Long> {
        if let Self::Long(long) = self { Some(long) } else { None }
    }
}

/// An untagged enum would lose the line and the cause of an error.
impl<'de, Word: Deserialize<'de>, Long: Deserialize<'de>> Deserialize<'de> for Either<Word, Long> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Form<Word, Long>(PhantomData<(Word, Long)>);

        impl<'de, Word: Deserialize<'de>, Long: Deserialize<'de>> Visitor<'de> for Form<Word, Long> {
            type Value = Either<Word, Long>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a rule")
            }

            fn visit_str<E: serde::de::Error>(self, word: &str) -> Result<Self::Value, E> {
                Word::deserialize(word.into_deserializer()).map(Either::Word)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                Long::deserialize(SeqAccessDeserializer::new(items)).map(Either::Long)
            }

            fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
                Long::deserialize(MapAccessDeserializer::new(entries)).map(Either::Long)
            }
        }
        deserializer.deserialize_any(Form(PhantomData))
    }
}
