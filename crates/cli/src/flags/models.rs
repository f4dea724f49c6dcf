//! From a model's name to its settings, for all roles.

use hoodwink_io::{InputError, Result, bail, suggest};
use hoodwink_models::{Endpoint, Keys, ModelOptions, ModelSpec, Price};
use hoodwink_settings::{Settings, sorted_set};
use indexmap::IndexMap;

use crate::config::Config;

/// What the flags say of models.
#[derive(Default)]
pub struct ModelFlags {
    pub base_url: Option<String>,
    pub temperature: Option<f64>,
    pub price: Option<Price>,
    /// An estimate needs no key.
    pub is_estimate: bool,
}

/// Gives the settings that are stored with a run.
pub struct ModelChooser<'a> {
    flags: ModelFlags,
    /// From `hoodwink.yaml`.
    named: &'a IndexMap<String, ModelSpec>,
    keys: Keys,
}

impl<'a> ModelChooser<'a> {
    pub fn new(flags: ModelFlags, config: &'a Config) -> Result<Self> {
        Ok(Self { flags, named: &config.models, keys: Keys::load()? })
    }

    /// Puts the models of `names` under test. With no names, those that `settings` have stay.
    pub fn choose_agents(&self, settings: &mut Settings, names: &[String]) -> Result<()> {
        let has_names = !names.is_empty();
        if !has_names {
            settings.fill_in_models();
        }
        let names = if has_names { sorted_set(names) } else { settings.model.keys().cloned().collect() };
        let choose = |name: String| Ok((name.clone(), self.agent(&name, settings.model.get(&name))?));
        settings.model = names.into_iter().map(choose).collect::<Result<_>>()?;
        let ModelFlags { base_url, temperature, price, .. } = &self.flags;
        if !settings.wrap.is_empty() && (base_url.is_some() || temperature.is_some() || price.is_some()) {
            let stored = settings.wrap_model.take().unwrap_or_default();
            let (base_url, price) = (base_url.clone().or(stored.base_url), price.or(stored.price));
            let temperature = temperature.filter(|_| settings.model.is_empty()).or(stored.temperature);
            settings.wrap_model = Some(ModelSpec { base_url, temperature, price, ..ModelSpec::default() });
            return Ok(());
        }
        // Whoever gives a URL and no model means to test a real one, and must not get a simulated result.
        if self.flags.base_url.is_some() && !has_names && settings.model.values().all(ModelSpec::is_simulated) {
            bail!(InputError::new("--base-url needs a real model").hint("add --model openai/NAME"));
        }
        Ok(())
    }

    /// The model under test, whose settings give way to the flags. `stored` is what a resumed run has for it.
    pub fn agent(&self, name: &str, stored: Option<&ModelSpec>) -> Result<ModelSpec> {
        let mut spec = stored.cloned().map_or_else(|| self.named(name), Ok)?;
        if !spec.is_simulated() {
            spec.base_url = self.flags.base_url.clone().or(spec.base_url);
            spec.temperature = self.flags.temperature.or(spec.temperature);
            spec.price = self.flags.price.or(spec.price);
        }
        self.pinned(spec)
    }

    /// A model in another role. `--base-url` and `--price` apply unless the config names it.
    pub fn helper(&self, name: &str) -> Result<ModelSpec> {
        let mut spec = self.named(name)?;
        if !spec.is_simulated() && !self.named.contains_key(name) {
            (spec.base_url, spec.price) = (self.flags.base_url.clone(), self.flags.price);
        }
        self.pinned(spec)
    }

    /// The same, for a role that may be empty.
    pub fn optional_helper(&self, name: Option<&str>) -> Result<Option<ModelSpec>> {
        name.map(|name| self.helper(name)).transpose()
    }

    fn named(&self, name: &str) -> Result<ModelSpec> {
        let known = self.named;
        match known.get(name) {
            Some(spec) => Ok(spec.clone()),
            None if name.contains('/') => Ok(ModelSpec::new(name)),
            None if known.is_empty() => bail!(
                InputError::new(format!("`{name}` is not a model"))
                    .hint(format!("write PROVIDER/NAME, such as openai/{name}"))
            ),
            None => bail!(
                InputError::new(format!("the config names no model `{name}`"))
                    .hint(suggest(name, known.keys().map(String::as_str)))
            ),
        }
    }

    /// With the base URL that the environment gives now, so that a resumed run goes to the same server.
    fn pinned(&self, spec: ModelSpec) -> Result<ModelSpec> {
        if self.flags.is_estimate {
            return Ok(Endpoint::check(&spec, &self.keys)?);
        }
        Ok(Endpoint::resolve(&spec, &self.keys, &ModelOptions::default())?.spec().clone())
    }
}
