//! A user in an empty folder, with no keys in the environment.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct User(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl User {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the example suite in the folder `shop`.
    pub fn with_shop() -> Self {
        let user = Self::new();
        for file in ["suite.yaml", "apps/orders.yaml"] {
            user.write(&format!("shop/{file}"), std::fs::read(project("examples/shop").join(file)).unwrap());
        }
        user
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), contents).unwrap();
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = std::fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        self.write(file, text.replacen(old, new, 1));
    }

    /// `words` are split as a shell would.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hoodwink"));
        let kept = ["PATH", "HOME", "HOODWINK_PYTHON", "PYTHONDONTWRITEBYTECODE"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.args(shlex::split(words).unwrap()).current_dir(self.0.path()).env_clear().envs(kept);
        command
    }

    pub fn run(&self, words: &str) -> Output {
        let output = self.command(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn export(&self, folder: &str) -> Vec<Value> {
        self.run(&format!("export {folder}"))
            .exits(0)
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn report(&self, folder: &str) -> Value {
        self.run(&format!("report {folder} --format json")).exits(0).json()
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_shows(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The rows whose `field` is `value`.
pub fn having<'a>(rows: impl IntoIterator<Item = &'a Value>, field: &str, value: impl Into<Value>) -> Vec<&'a Value> {
    let value = value.into();
    rows.into_iter().filter(|row| row[field] == value).collect()
}
