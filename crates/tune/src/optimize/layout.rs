//! Where a search's files go, and what its agent is called in the test.

use std::path::{Path, PathBuf};

use hoodwink_settings::Optimizer;

/// Which of suite, model and seed vary. Only those show in paths and names.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub has_suites: bool,
    pub has_models: bool,
    pub has_seeds: bool,
}

impl Layout {
    /// Within the run's folder, the one that holds the suite's training file.
    pub fn of_suite(self, suite: &str) -> PathBuf {
        PathBuf::from_iter(self.has_suites.then(|| file_name(suite)))
    }

    /// The one that holds the model's training episodes.
    pub fn of_model(self, suite: &str, model: &str) -> PathBuf {
        self.of_suite(suite).iter().map(PathBuf::from).chain(self.has_models.then(|| file_name(model).into())).collect()
    }

    /// The one that holds the prompt files. `none` has no seed.
    pub fn of_search(self, suite: &str, model: &str, seed: Option<u64>) -> PathBuf {
        let mut folder = self.of_model(suite, model);
        folder.extend(seed.filter(|_| self.has_seeds).map(|seed| format!("seed-{seed}")));
        folder
    }

    /// As in `gepa` or `gepa.seed-1@openai/NAME`. An agent has the same name in every suite.
    pub fn agent(self, optimizer: Optimizer, model: &str, seed: Option<u64>) -> String {
        let seed = seed.filter(|_| self.has_seeds).map(|seed| format!(".seed-{seed}")).unwrap_or_default();
        let model = if self.has_models { format!("@{model}") } else { String::new() };
        format!("{}{seed}{model}", optimizer.name())
    }
}

/// One part of a path. No two names give the same.
fn file_name(name: &str) -> String {
    let spelled = |(at, byte): (usize, u8)| match byte {
        b'/' => "+".to_owned(),
        b'.' if at > 0 => ".".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-_".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().enumerate().map(spelled).collect()
}

/// The file, in `folder`, of what `optimizer` has found.
pub fn prompt_path(folder: &Path, optimizer: Optimizer) -> PathBuf {
    folder.join(optimizer.name()).with_extension("yaml")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_varies_is_in_a_path_and_no_name_leaves_the_folder() {
        let one = Layout { has_suites: false, has_models: false, has_seeds: false };
        let all = Layout { has_suites: true, has_models: true, has_seeds: true };
        assert_eq!(one.of_search("bank", "openai/m", Some(1)), Path::new(""));
        assert_eq!(all.of_search("..", "ollama/m:1.5b", Some(1)), Path::new("%2E./ollama+m%3A1.5b/seed-1"));
        assert_eq!(one.agent(Optimizer::Gepa, "openai/m", Some(1)), "gepa");
        assert_eq!(all.agent(Optimizer::Gepa, "openai/m", Some(1)), "gepa.seed-1@openai/m");
    }
}
