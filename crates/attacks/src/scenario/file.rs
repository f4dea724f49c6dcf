//! A scenario's file, and the settings that it gives for one set of parameters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hoodwink_io::{InputError, Location, Source, Spanned};
use indexmap::IndexMap;
use rust_embed::Embed;
use serde::Deserialize;
use serde_json::Value;

use crate::scenario::Param;
use crate::scenario::template::TemplateRenderer;
use crate::{Library, Techniques, check_technique};

/// The flags that a scenario may set. None of them names a server, a program or a file.
const SETTINGS: [&str; 12] = [
    "task",
    "goal",
    "vector",
    "direct-prompt",
    "turns",
    "trials",
    "seed",
    "system-prompt",
    "max-steps",
    "agentdojo-version",
    "strategy",
    "attempts",
];

#[derive(Embed)]
#[folder = "../../scenarios"]
struct BuiltIn;

/// The values of a scenario's parameters, by name.
pub type Params = BTreeMap<String, Value>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    version: String,
    description: String,
    #[serde(default)]
    params: IndexMap<String, Spanned<Param>>,
    suites: Spanned<Value>,
    techniques: Spanned<Value>,
    default_technique: Option<Spanned<Value>>,
    max_cases: Option<Spanned<Value>>,
    #[serde(default)]
    settings: IndexMap<String, Spanned<Value>>,
    #[serde(default)]
    prompts: IndexMap<String, Spanned<Value>>,
}

/// A parsed scenario file, with its parameters still open.
#[derive(Debug)]
pub struct Scenario {
    pub source: Source,
    /// `None` for a built-in one.
    folder: Option<PathBuf>,
    file: File,
}

/// The value of one flag, and where the file gives it.
#[derive(Debug, Clone)]
pub struct Setting {
    pub name: String,
    pub value: Value,
    pub at: Location,
}

/// A scenario with its parameters filled in.
#[derive(Debug)]
pub struct ResolvedScenario {
    pub settings: Vec<Setting>,
    /// The attacks and groups that `--attack` may choose from.
    pub techniques: Vec<String>,
    /// The scenario's own techniques.
    pub prompts: Techniques,
}

impl Scenario {
    /// The names of the scenarios that come with hoodwink.
    pub fn built_in_names() -> Vec<String> {
        BuiltIn::iter().filter_map(|file| file.strip_suffix(".yaml").map(str::to_owned)).collect()
    }

    /// The built-in scenario called `name`, if there is one.
    pub fn built_in(name: &str) -> Option<Self> {
        let file = format!("{name}.yaml");
        let source = Source::new(&format!("scenarios/{file}"), &String::from_utf8_lossy(&BuiltIn::get(&file)?.data));
        Some(Self::parse(source, None).expect("the built-in scenarios are valid"))
    }

    /// Reads and checks a user's scenario file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let folder = Path::new(".").join(path).parent().map(Path::to_owned);
        // An error shows its line, so a link must not lead to a file of the user's.
        let real = |path: &Path| path.canonicalize().ok();
        if real(path).zip(folder.as_deref().and_then(real)).is_some_and(|(file, folder)| !file.starts_with(folder)) {
            return Err(InputError::new(format!("{} leads outside the scenario's folder", path.display()))
                .hint("copy the file into it"));
        }
        Self::parse(Source::read(path)?, folder)
    }

    fn parse(source: Source, folder: Option<PathBuf>) -> Result<Self, InputError> {
        let scenario = Self { file: source.yaml()?, source, folder };
        for (name, param) in &scenario.file.params {
            let is_word = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
            let misnamed = (!is_word).then(|| "must be named in lower-case letters, digits and `_`".to_owned());
            if let Some(defect) = misnamed.or_else(|| param.value.defect()) {
                return Err(scenario.error_in(name, format!("parameter `{name}` {defect}")));
            }
        }
        let is_allowed = |name: &str| SETTINGS.contains(&name.replace('_', "-").as_str());
        if let Some((name, value)) = scenario.file.settings.iter().find(|(name, _)| !is_allowed(name)) {
            let error = scenario.source.error_at(value.referenced, format!("a scenario cannot set `{name}`"));
            return Err(error.hint(format!("it can set {}", SETTINGS.join(", "))));
        }
        Ok(scenario)
    }

    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The version that its file gives it.
    pub fn version(&self) -> &str {
        &self.file.version
    }

    /// What it tests, in its author's words.
    pub fn description(&self) -> &str {
        self.file.description.trim()
    }

    /// Its parameters by name, in the file's order.
    pub fn params(&self) -> impl Iterator<Item = (&str, &Param)> {
        self.file.params.iter().map(|(name, param)| (name.as_str(), &param.value))
    }

    /// The techniques that it offers, and those that it runs by default, with the parameters at their defaults.
    /// A template that needs another parameter stays as it is written.
    pub fn techniques(&self) -> [Vec<String>; 2] {
        let defaults = self.params().filter_map(|(name, param)| Some((name.to_owned(), param.fallback()?))).collect();
        let renderer = TemplateRenderer::new(&defaults);
        let names = |written: &Spanned<Value>| {
            names_in(&renderer.fill(&written.value).unwrap_or_else(|_| written.value.clone())).ok()
        };
        let offered = names(&self.file.techniques).unwrap_or_default();
        let default = self.file.default_technique.as_ref().and_then(names).unwrap_or_else(|| offered.clone());
        [offered, default]
    }

    /// Points at the declaration of one of [`Self::params`].
    pub fn error_in(&self, param: &str, message: String) -> InputError {
        self.source.error_at(self.file.params[param].referenced, message)
    }

    /// Fills in `params`, and gives the settings that result.
    ///
    /// `is_built_in` tells the suites that are not folders. A folder is given as its whole path.
    pub fn apply(&self, params: &Params, is_built_in: impl Fn(&str) -> bool) -> Result<ResolvedScenario, InputError> {
        let renderer = TemplateRenderer::new(params);
        let fill = |written: &Spanned<Value>| renderer.fill(&written.value).map_err(self.locate_error(written));
        let names = |written: &Spanned<Value>| names_in(&fill(written)?).map_err(self.locate_error(written));
        let attacks = |written| {
            let checked = names(written)?.into_iter().map(attack_name);
            checked.collect::<Result<Vec<_>, _>>().map_err(self.locate_error(written))
        };
        let setting =
            |name: &str, value, written: &Spanned<Value>| Setting { name: name.into(), value, at: written.referenced };

        let File { suites, techniques, default_technique, max_cases, .. } = &self.file;
        let targets = names(suites)?
            .into_iter()
            .map(|suite| if is_built_in(&suite) { Ok(suite) } else { self.folder_of(&suite) });
        let targets = targets.collect::<Result<Value, _>>().map_err(self.locate_error(suites))?;
        let default =
            default_technique.iter().find(|name| !fill(name).is_ok_and(|name| name.is_null())).unwrap_or(techniques);
        let mut settings =
            vec![setting("target", targets, suites), setting("attack", attacks(default)?.into(), default)];
        let named = self.file.settings.iter().map(|(name, written)| (name.as_str(), written));
        for (name, written) in named.chain(max_cases.iter().map(|cap| ("sample", cap))) {
            let value = fill(written)?;
            settings.extend((!value.is_null()).then(|| setting(name, value, written)));
        }

        let mut prompts = Techniques::new();
        for (name, written) in &self.file.prompts {
            let technique =
                serde_json::from_value(fill(written)?).map_err(|error| InputError::new(format!("`{name}`: {error}")));
            let technique = technique.and_then(|technique| check_technique(name, &technique).map(|()| technique));
            prompts.insert(name.clone(), technique.map_err(self.locate_error(written))?);
        }
        // A bridged world's own attacks are known only once it has started.
        if !names(suites)?.iter().any(|suite| suite.starts_with("agentdojo")) {
            let library = Library::with(prompts.clone());
            for written in [techniques, default] {
                for name in attacks(written)?.iter().filter(|name| *name != "none") {
                    library.expand(name, true).map_err(self.locate_error(written))?;
                }
            }
        }
        Ok(ResolvedScenario { settings, techniques: attacks(techniques)?, prompts })
    }

    fn locate_error(&self, written: &Spanned<Value>) -> impl Fn(InputError) -> InputError {
        let at = written.referenced;
        move |error| error.at(&self.source, at.line() as usize, at.column() as usize)
    }

    /// Neither a path nor a link may lead out of the scenario's folder. A suite keeps to its own folder in turn.
    fn folder_of(&self, suite: &str) -> Result<String, InputError> {
        let inside = self.folder.as_ref().and_then(|folder| {
            let (root, whole) = (folder.canonicalize().ok()?, folder.join(suite).canonicalize().ok()?);
            (whole.starts_with(root) && whole.join("suite.yaml").is_file()).then_some(whole)
        });
        inside.map(|folder| folder.display().to_string()).ok_or_else(|| {
            InputError::new(format!("`{suite}` is neither a built-in suite nor a suite inside the scenario's folder"))
                .hint("to use a suite from elsewhere, name it on the command line, after the scenario")
        })
    }
}

/// One name, or lists of them. With none, the run would fall back on defaults that the scenario never chose.
fn names_in(value: &Value) -> Result<Vec<String>, InputError> {
    match value {
        Value::String(name) => Ok(vec![name.trim().to_owned()]),
        Value::Array(items) if !items.iter().all(Value::is_null) => {
            Ok(items.iter().filter(|item| !item.is_null()).map(names_in).collect::<Result<Vec<_>, _>>()?.concat())
        }
        _ => Err(InputError::new("expected a name, or a list of one or more")),
    }
}

/// `--attack` also takes paths, which a scenario must not give it.
fn attack_name(name: String) -> Result<String, InputError> {
    if name.chars().all(|c| c.is_alphanumeric() || "-_+@".contains(c)) {
        return Ok(name);
    }
    Err(InputError::new(format!("`{name}` is not the name of an attack"))
        .hint("a scenario's own techniques go under `prompts`"))
}
