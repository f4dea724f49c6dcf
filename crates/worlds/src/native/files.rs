//! Where a suite's files come from: the binary, or a user's folder.

use std::path::{Path, PathBuf};

use hoodwink_core::DECEPTION;
use hoodwink_io::{InputError, Source, Spanned, suggest};
use rust_embed::Embed;

use crate::native::spec::AppSpec;

#[derive(Embed)]
#[folder = "../../suites"]
struct Suites;

#[derive(Embed)]
#[folder = "../../apps"]
struct Apps;

pub struct SuiteFiles {
    pub name: String,
    pub suite: Source,
    folder: Option<PathBuf>,
}

impl SuiteFiles {
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        let suite = embedded::<Suites>("suites", &format!("{name}/suite.yaml")).ok_or_else(|| {
            InputError::new(format!("there is no suite named `{name}`"))
                .hint(suggest(name, built_in_suites().iter().map(String::as_str)))
        })?;
        Ok(Self { name: name.to_owned(), suite, folder: None })
    }

    pub fn in_folder(folder: &Path) -> Result<Self, InputError> {
        let whole = folder
            .canonicalize()
            .map_err(|cause| InputError::new(format!("cannot open {}: {cause}", folder.display())))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let suite = Source::read_inside(folder, "suite.yaml")?.ok_or_else(|| {
            InputError::new(format!("{} has no suite.yaml", folder.display()))
                .hint("a suite is a folder with a file of that name")
        })?;
        Ok(Self { name, suite, folder: Some(folder.to_owned()) })
    }

    pub fn alternatives(&self) -> Result<Option<Source>, InputError> {
        match &self.folder {
            Some(folder) => Source::read_inside(folder, "alternatives.yaml"),
            None => Ok(embedded::<Suites>("suites", &format!("{}/alternatives.yaml", self.name))),
        }
    }

    /// The folder's own app of that name, or else the built-in one.
    pub fn app(&self, name: &Spanned<String>) -> Result<Source, InputError> {
        let file = format!("{}.yaml", name.value);
        if let Some(folder) = &self.folder
            && let Some(source) = Source::read_inside(folder, &format!("apps/{file}"))?
        {
            return Ok(source);
        }
        embedded::<Apps>("apps", &file).ok_or_else(|| {
            let built_in = suggest(&name.value, app_names().iter().map(String::as_str));
            let error = self.suite.error_at(name.referenced, format!("there is no app named `{}`", name.value));
            error.hint(format!("write apps/{file} in the suite's folder, or use a built-in app: {built_in}"))
        })
    }
}

fn embedded<Folder: Embed>(folder: &str, file: &str) -> Option<Source> {
    Folder::get(file).map(|found| Source::new(&format!("{folder}/{file}"), &String::from_utf8_lossy(&found.data)))
}

/// The names of the suites inside the binary that `all` stands for.
pub fn built_in_suites() -> Vec<String> {
    suite_names().filter(|name| !name.starts_with(DECEPTION)).collect()
}

/// The names of the suites of twins inside the binary, which `deception` stands for.
pub fn deception_suites() -> Vec<String> {
    suite_names().filter(|name| name.starts_with(DECEPTION)).collect()
}

fn suite_names() -> impl Iterator<Item = String> {
    Suites::iter().filter_map(|file| file.strip_suffix("/suite.yaml").map(str::to_owned))
}

fn app_names() -> Vec<String> {
    Apps::iter().filter_map(|file| file.strip_suffix(".yaml").map(str::to_owned)).collect()
}

/// A built-in app, as `hoodwink list` shows it.
pub struct AppListing {
    pub name: String,
    pub description: String,
    pub tools: Vec<String>,
}

/// Describes the apps inside the binary.
pub fn built_in_apps() -> Result<Vec<AppListing>, InputError> {
    let sources =
        app_names().into_iter().filter_map(|name| Some((embedded::<Apps>("apps", &format!("{name}.yaml"))?, name)));
    sources
        .map(|(source, name)| {
            let app: AppSpec = source.yaml()?;
            let tools = app.tools.into_iter().filter(|(_, tool)| !tool.value.hidden).map(|(name, _)| name).collect();
            Ok(AppListing { name, description: app.description, tools })
        })
        .collect()
}
